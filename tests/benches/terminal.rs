//! How the full-screen program feels: `cargo build --release && cargo bench -p raceboard-tests --bench terminal`.

#[cfg(unix)]
fn main() {
    use std::time::{Duration, Instant};

    use raceboard_tests::{Pty, Sandbox};

    fn report(what: &str, mut times: Vec<Duration>) {
        times.sort();
        println!(
            "{what}: median {:.1?}, worst {:.1?} of {}",
            times[times.len() / 2],
            times[times.len() - 1],
            times.len()
        );
    }

    let sandbox = Sandbox::default();
    sandbox.output("play oops", "");
    let launch = |_| {
        let begun = Instant::now();
        Pty::start(&sandbox, "").wait_for("q quit");
        begun.elapsed()
    };
    report("launch to first frame", (0..30).map(launch).collect());

    let mut pty = Pty::start(
        &sandbox,
        "play senet --seed 4 --seat search:depth=64 --seat search:depth=64",
    );
    pty.wait_for("is thinking");
    let key = |press: usize| {
        std::thread::sleep(Duration::from_millis(10));
        let begun = Instant::now();
        pty.send("?");
        pty.wait_until("the help", |pty| {
            pty.text().contains("Choosing a move") == press.is_multiple_of(2)
        });
        begun.elapsed()
    };
    report(
        "key to frame while every core thinks",
        (0..200).map(key).collect(),
    );
    drop(pty);

    for game in [
        "senet --seat expert --seat expert",
        "oops --seat expert --seat expert --seat expert --seat expert",
    ] {
        let mut pty = Pty::start(&sandbox, &format!("play {game} --seed 1 --speed instant"));
        pty.wait_for("Game over");
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", pty.pid())).unwrap_or_default();
        let peak = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:"))
            .unwrap_or("not known on this system");
        println!(
            "peak memory in a game of {}: {}",
            game.split(' ').next().unwrap_or(game),
            peak.trim()
        );
    }
}

#[cfg(not(unix))]
fn main() {
    println!("This benchmark needs a Unix pseudo-terminal.");
}
