//! The real program in a pseudo-terminal.

use std::path::Path;
use std::time::Duration;

use raceboard_tests::{Host, Pty, Sandbox, program, wait_until};
use rustix::process::Signal;

use crate::{CROWDED_RING, assert_has};

const ANKH: &str = "play senet:ankh --seed 1 --speed instant --save game.json";

fn at_second_prompt(sandbox: &Sandbox) -> Pty {
    let mut pty = Pty::start(sandbox, ANKH);
    pty.wait_for("Your only move");
    pty.send("\r");
    pty.wait_for("You to throw");
    pty.send("\r");
    pty.wait_for("Which pawn?");
    pty
}

#[test]
fn a_whole_game_of_each_is_played_from_the_launcher() {
    for (downs, title) in [(2, "SENET"), (8, "OOPS!")] {
        let sandbox = Sandbox::default();
        let mut pty = Pty::start(&sandbox, "--speed instant");
        pty.wait_for("Learn to play");
        pty.send(&format!("{}\r", "\x1b[B".repeat(downs)));
        pty.wait_for("Start the game");
        pty.send("\r");
        pty.wait_for(title);
        // An Enter too many opens the review.
        pty.wait_until("the end", |pty| {
            let is_over = ["Game over", "REVIEW", "Replay"]
                .iter()
                .any(|end| pty.text().contains(end));
            if !is_over && !pty.listen(Duration::ZERO) {
                pty.send("\r");
            }
            is_over
        });
        pty.send("q");
        assert_eq!(pty.wait_for_exit(), Some(0));
        assert!(
            pty.is_restored()
                && [" wins.", "You win."]
                    .iter()
                    .any(|end| pty.text().trim_end().ends_with(end)),
            "{}",
            pty.text()
        );
    }
}

#[test]
fn ctrl_c_and_signals_restore_the_terminal_and_the_game_resumes() {
    for signal in [
        None,
        Some(Signal::TERM),
        Some(Signal::HUP),
        Some(Signal::INT),
    ] {
        let sandbox = Sandbox::default();
        let mut pty = at_second_prompt(&sandbox);
        assert!(!pty.is_restored());
        match signal {
            Some(signal) => pty.signal(signal),
            None => pty.send("\x03"),
        }
        assert_eq!(pty.wait_for_exit(), Some(0));
        assert!(pty.is_restored(), "{signal:?}");
        let saved = sandbox.json("game.json");
        let mut resumed = Pty::start(&sandbox, "resume");
        resumed.wait_for(&format!(
            "turn {} ",
            saved["turns"].as_array().unwrap().len() + 1
        ));
        resumed.wait_for(&format!("You threw {}", saved["draw"].as_str().unwrap()));
    }
}

#[test]
fn ctrl_z_stops_the_whole_job_and_going_on_redraws() {
    stop_and_go_on(ANKH, "Your only move");
    let sandbox = Sandbox::default();
    let host = Host::start(&sandbox, "");
    let room = host.make_room("ur", &["human", "human"]);
    stop_and_go_on(&format!("join {}", host.url(&room)), "A seat is open");
}

fn stop_and_go_on(arguments: &str, shown: &str) {
    let sandbox = Sandbox::default();
    let pid_file = sandbox.path().join("pid");
    sandbox.write(
        "wrapper.sh",
        format!(
            r#"sh -c 'echo $$ > "$0"; exec "$@"' '{}' '{}' {arguments}; true"#,
            pid_file.display(),
            program().display()
        ),
    );
    let mut pty = Pty::start_with(
        &sandbox,
        Path::new("sh"),
        "-i",
        &[("PS1", "shell> "), ("ENV", "")],
    );
    pty.wait_for("shell>");
    pty.send("sh wrapper.sh\n");
    pty.wait_for(shown);
    pty.send("\x1a");
    pty.wait_for("Stopped");
    assert!(!pty.screen().alternate_screen());
    // The shell reports the wrapper, which stops a moment before the program does.
    let pid = std::fs::read_to_string(&pid_file).unwrap();
    pty.wait_until("the program to stop", |_| {
        let status = std::process::Command::new("ps")
            .args(["-o", "stat=", "-p", pid.trim()])
            .output();
        status.unwrap().stdout.trim_ascii().starts_with(b"T")
    });
    pty.send("fg\n");
    pty.wait_for(shown);
    assert!(pty.screen().alternate_screen());
    pty.send("\x03");
    pty.wait_until("the shell", |pty| !pty.screen().alternate_screen());
}

#[test]
fn ctrl_z_does_not_stop_a_program_that_no_shell_could_continue() {
    let sandbox = Sandbox::default();
    let mut pty = at_second_prompt(&sandbox);
    pty.send("\x1a");
    let entries = |pty: &mut Pty| {
        pty.received
            .windows(8)
            .filter(|bytes| bytes == b"\x1b[?1049h")
            .count()
    };
    pty.wait_until("the screen to be taken again", |pty| entries(pty) == 2);
    pty.wait_for("Which pawn?");
    pty.send("q");
    assert_eq!(pty.wait_for_exit(), Some(0));
    assert!(pty.is_restored());
}

#[test]
fn each_terminal_gets_only_codes_that_it_knows_and_a_first_frame_that_covers_it() {
    let written = |arguments: &str, term: &str, awaited: &str| {
        let sandbox = Sandbox::default();
        let mut pty = Pty::start_with(
            &sandbox,
            &program(),
            arguments,
            &[("TERM", term), ("COLORTERM", "")],
        );
        pty.wait_for(awaited);
        String::from_utf8_lossy(&pty.received).into_owned()
    };
    let sixteen = written(ANKH, "linux", "q quit");
    assert!(
        sixteen.contains("\x1b[44m") && !sixteen.contains("8;5;") && sixteen.contains("\x1b[2J")
    );
    assert!(!written(ANKH, "vt100", "q quit").contains("\x1b[44m"));
    assert_has(&written(ANKH, "xterm-kitty", "q quit"), "8;2;");
    assert_has(&written("play --nonsense", "xterm", "--help"), "\x1b[");
    assert!(!written("play --nonsense --color never", "xterm", "--help").contains('\x1b'));
}

#[test]
fn closing_the_terminal_ends_the_program_even_without_a_signal() {
    // In the second case a shell that ignores the hang-up leads the session, so no signal reaches the game.
    let shielded = format!(
        "-c 'trap \"\" HUP; \"$0\" {ANKH}; true' '{}'",
        program().display()
    );
    for (program, arguments) in [(program(), ANKH), ("sh".into(), &shielded)] {
        let sandbox = Sandbox::default();
        let mut pty = Pty::start_with(&sandbox, &program, arguments, &[]);
        pty.wait_for("Your only move");
        pty.close();
        assert!(pty.wait_for_exit().is_some());
        assert_has(&sandbox.output("resume", ""), "Moves: 10-");
    }
}

#[test]
fn resizing_in_the_middle_of_a_split_loses_nothing_and_the_mouse_finishes_it() {
    let sandbox = Sandbox::default();
    let seats = "--seat human ".repeat(4);
    let mut pty = Pty::start(
        &sandbox,
        &format!("play oops {seats} --draws manual --speed 0 --position '{CROWDED_RING}'"),
    );
    pty.wait_for("Which card?");
    pty.send("7\rb");
    pty.wait_for("how far?");
    pty.resize(30, 8);
    pty.wait_for("Too small");
    pty.resize(82, 25);
    pty.wait_for("q quit");
    pty.click_on("*2*");
    pty.wait_for("22 to 24; 8 to 13.");
    pty.click_on("13*");
    pty.wait_for("Play this move?");
    pty.send("\r");
    pty.wait_for("22-24,8-13");
}

#[test]
fn keys_work_while_the_computer_thinks() {
    let sandbox = Sandbox::default();
    let mut pty = Pty::start(
        &sandbox,
        "play senet --seed 4 --speed instant --threads 1 --seat human --seat search:depth=64",
    );
    pty.wait_for("q quit");
    pty.wait_until("the computer's turn", |pty| {
        pty.send("\r");
        pty.text().contains("Lapis is thinking")
    });
    pty.send("?");
    pty.wait_for("Choosing a move");
    pty.send("?u");
    pty.wait_for("Which pawn?");
    pty.send("q");
    assert_eq!(pty.wait_for_exit(), Some(0));
}

#[test]
fn colour_and_unicode_appear_only_where_they_are_wanted() {
    let written = |flags: &str, changes: &[(&str, &str)]| {
        let sandbox = Sandbox::default();
        let mut pty = Pty::start_with(&sandbox, &program(), &format!("{ANKH} {flags}"), changes);
        pty.wait_for("10-");
        let rows = 0..24;
        let columns = 0..80;
        let cells: Vec<_> = rows
            .flat_map(|row| columns.clone().map(move |column| (row, column)))
            .collect();
        let colours = cells
            .iter()
            .filter_map(|&(row, column)| pty.screen().cell(row, column))
            .flat_map(|cell| [cell.fgcolor(), cell.bgcolor()]);
        let richest = colours.map(|colour| match colour {
            vt100::Color::Default => 0,
            vt100::Color::Idx(0..16) => 16,
            vt100::Color::Idx(_) => 256,
            vt100::Color::Rgb(..) => 1 << 24,
        });
        (
            richest.max().unwrap(),
            pty.received.is_ascii(),
            pty.received.contains(&0x1b),
        )
    };
    assert_eq!(written("", &[]), (1 << 24, false, true));
    assert_eq!(written("", &[("COLORTERM", "")]).0, 256);
    assert_eq!(written("", &[("TERM", "linux")]).0, 16);
    assert_eq!(written("", &[("NO_COLOR", "1")]).0, 0);
    assert_eq!(written("--color never", &[]).0, 0);
    assert!(written("--ascii", &[]).1 && written("", &[("LC_ALL", "C")]).1);
    assert!(!written("", &[("TERM", "dumb")]).2 && !written("--plain", &[("NO_COLOR", "1")]).2);
}

/// Not a test by itself: the next one runs it in a terminal, where it plays until another thread panics.
#[test]
#[ignore = "started by a_panic_on_any_thread_restores_the_terminal"]
fn play_until_a_thread_panics() {
    std::thread::spawn(|| {
        wait_until("the word", || Path::new("panic now").exists());
        panic!("on purpose");
    });
    raceboard::run_with_arguments(
        raceboard::built_in_games(),
        format!("raceboard {ANKH}").split(' '),
    );
}

#[test]
fn a_panic_on_any_thread_restores_the_terminal() {
    let sandbox = Sandbox::default();
    let arguments = "--ignored --nocapture --exact terminal::play_until_a_thread_panics";
    let mut pty = Pty::start_with(
        &sandbox,
        &std::env::current_exe().unwrap(),
        arguments,
        &[("RUST_BACKTRACE", "0")],
    );
    pty.wait_for("Your only move");
    sandbox.write("panic now", "");
    assert_eq!(pty.wait_for_exit(), Some(1));
    assert!(pty.is_restored());
    assert_has(&pty.text(), "on purpose");
    assert_has(&sandbox.output("resume", ""), "Moves: 10-");
}

#[test]
fn a_qr_code_is_dark_on_light_on_any_terminal() {
    let sandbox = Sandbox::default();
    let host = Host::start(&sandbox, "");
    for (term, background) in [
        ("linux", "0;15"),
        ("linux", "15;0"),
        ("xterm-256color", "0;15"),
    ] {
        let link = host.url(&host.make_room("ur", &["human", "human"]));
        let changes = [("TERM", term), ("COLORTERM", ""), ("COLORFGBG", background)];
        let mut pty = Pty::start_with(&sandbox, &program(), &format!("join {link}"), &changes);
        pty.wait_for("A seat is open");
        pty.send("@");
        // The keys are the last row to be drawn.
        pty.wait_for("carry my seat away");
        let cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
        let cells = cells.filter_map(|(row, column)| pty.screen().cell(row, column));
        // The blocks are the light squares.
        let is_light = |cell: &&vt100::Cell| {
            cell.contents() == "▀"
                && cell.fgcolor() == vt100::Color::Idx(15)
                && cell.bgcolor() == vt100::Color::Idx(0)
        };
        assert!(
            cells.filter(is_light).count() > 30,
            "{term}:\n{}",
            pty.text()
        );
    }
}
