//! Outside programs as players, and stopping a long job.

use raceboard_tests::{Sandbox, wait_until};
use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use serde_json::{Value, json};

use crate::assert_has;

/// Answers every request with the first move offered.
const OBEDIENT: &str = r#"while read -r request; do rest=${request#*\"move\":\"}; echo "{\"move\": \"${rest%%\"*}\"}"; done"#;

/// Whether every process whose id is in the file has ended. One that only awaits its parent's notice has.
fn all_ended(sandbox: &Sandbox, file: &str) -> bool {
    sandbox.read(file).split_whitespace().all(|id| {
        let is_zombie = std::fs::read_to_string(format!("/proc/{id}/stat"))
            .is_ok_and(|stat| stat.contains(") Z "));
        is_zombie || test_kill_process(Pid::from_raw(id.parse().unwrap()).unwrap()).is_err()
    })
}

#[test]
fn a_bot_is_started_once_and_asked_only_real_questions() {
    let sandbox = Sandbox::default();
    sandbox.write(
        "bot.sh",
        format!("echo $$ >> starts; tee requests | {{ {OBEDIENT}; }}"),
    );
    let report = sandbox.output_json(
        "match oops --set players=2 'cmd:sh bot.sh' random --games 2 --threads 1 --json",
    );
    assert_eq!(
        (
            &report["players"][0]["forfeits"],
            sandbox.read("starts").lines().count()
        ),
        (&json!(0), 1)
    );
    for request in sandbox
        .read("requests")
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap())
    {
        assert!(
            request["rules"] == "oops:classic players=2"
                && request["moves"].as_array().unwrap().len() > 1,
            "{request}"
        );
    }
}

#[test]
fn each_kind_of_failure_is_named_and_forfeits_only_that_game() {
    for (first_time, cause) in [
        ("exit 3", "crash"),
        ("sleep 600 & echo $! >> ids; wait", "time-out"),
        ("read -r x; echo hello; exec sleep 600", "nonsense"),
        ("exec tr -d '\\n' < /dev/zero", "nonsense"),
        (
            "read -r x; echo '{\"move\": \"1-99\"}'; exec sleep 600",
            "illegal move",
        ),
    ] {
        let sandbox = Sandbox::default();
        sandbox.write(
            "bot.sh",
            format!(
                "echo $$ >> ids; if [ ! -e failed ]; then : > failed; {first_time}; fi; {OBEDIENT}"
            ),
        );
        let patience = if cause == "time-out" { "2s" } else { "60s" };
        let report = sandbox.output(
            &format!("match ur 'cmd:sh bot.sh' random --games 3 --threads 1 --move-time {patience} --start-time 1ms --csv games.csv"),
            "",
        );
        assert_has(&report, "forfeited 1 game.");
        assert_has(&report, &format!("{cause} by seat 0"));
        assert_has(
            &sandbox.read("games.csv"),
            &format!("seat 0 forfeits: {cause},1,random,"),
        );
        wait_until("the bot's processes to end", || all_ended(&sandbox, "ids"));
    }
}

#[test]
fn among_three_sides_a_forfeit_is_nobodys_win() {
    let report = Sandbox::default()
        .output_json("match oops:quick --set players=3 cmd:true random --games 3 --json");
    assert_eq!(
        [
            &report["players"][0]["forfeits"],
            &report["players"][1]["wins"]
        ],
        [3, 0]
    );
}

#[test]
fn neither_a_save_nor_a_request_ever_starts_a_program() {
    let sandbox = Sandbox::default();
    sandbox.write("bot.sh", format!(": > started; {OBEDIENT}"));
    sandbox.output(
        "play ur --seat human --seat random --seed 1 --save game.json",
        "",
    );
    sandbox.write(
        "game.json",
        sandbox
            .read("game.json")
            .replace("\"random\"", "\"cmd:sh bot.sh\""),
    );
    sandbox.write("copy.json", sandbox.read("game.json"));
    let run = sandbox.run("resume game.json", "computer random\n");
    assert!(
        run.out.ends_with(" wins.\n") && run.err.contains("never starts a program"),
        "{run:?}"
    );
    let request = json!({"op": "analyse", "position": "a4,b1/c4,c3 0", "draw": "1", "player": "cmd:sh bot.sh"});
    assert_has(
        &sandbox.api("ur --set pawns=2", &[request])[0].to_string(),
        "only on the command line",
    );
    assert!(!sandbox.path().join("started").exists());

    sandbox.output("resume copy.json --seat random --seat 'cmd:sh bot.sh'", "");
    assert!(sandbox.path().join("started").exists());
}

#[test]
fn ctrl_c_prints_the_results_so_far() {
    let sandbox = Sandbox::default();
    let child = sandbox
        .command("match ur random random --games 1000000000 --json --csv games.csv")
        .spawn()
        .unwrap();
    wait_until("the first games", || {
        sandbox.path().join("games.csv").exists()
    });
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let report: Value = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert!(report["interrupted"] == true && report["games"].as_u64().unwrap() > 0);
    assert_eq!(
        report["games"],
        sandbox.read("games.csv").lines().count() - 1
    );
}

#[test]
fn a_bot_that_fails_gets_no_grade() {
    let run = Sandbox::default().run("grade ur --set pawns=2 cmd:false", "");
    assert_eq!((run.status, run.out.as_str()), (Some(1), ""));
    assert_has(&run.err, "crash");
}

#[test]
fn starting_has_an_allowance_of_its_own() {
    let sandbox = Sandbox::default();
    // However fast the machine is, the one answer comes too late for a move and in time for a start.
    sandbox.write("bot.sh", format!(": > started; sleep 0.01; {OBEDIENT}"));
    let command = "match backgammon 'cmd:sh bot.sh' random --games 2 --max-moves 1 --threads 1 --move-time 1ms --start-time 24h --json";
    assert_eq!(sandbox.output_json(command)["players"][0]["forfeits"], 0);
    assert!(sandbox.path().join("started").exists());
}

#[test]
fn no_way_out_leaves_a_bot_or_its_children_running() {
    for (command, signal) in [
        ("match ur", Signal::HUP),
        ("match ur", Signal::KILL),
        ("play ur --seat random --seat", Signal::INT),
    ] {
        let sandbox = Sandbox::default();
        sandbox.write(
            "bot.sh",
            "exec 2>&-; sleep 600 & echo $$ $! > draft; mv draft ids; wait",
        );
        let mut child = sandbox
            .command(&format!("--threads 1 {command} 'cmd:sh bot.sh'"))
            .spawn()
            .unwrap();
        wait_until("the bot", || sandbox.path().join("ids").exists());
        kill_process(Pid::from_child(&child), signal).unwrap();
        child.wait().unwrap();
        wait_until("the bot's processes to end", || all_ended(&sandbox, "ids"));
    }
}

#[test]
fn a_stopped_match_goes_on_to_the_result_of_one_that_was_never_stopped() {
    let sandbox = Sandbox::default();
    // The bot holds the match at its hundredth question, for as long as the file `hold` is there.
    let holding = OBEDIENT.replace(
        "do rest=",
        "do n=$((n+1)); [ $n = 100 -a -e hold ] && : > held && sleep 600; rest=",
    );
    sandbox.write("bot.sh", holding);
    let command =
        "match ur:blitz 'cmd:sh bot.sh' casual random --games 9 --move-time 10m --threads 1 --json";
    let whole = sandbox.output(&format!("{command} --csv whole.csv"), "");
    sandbox.refuses(&format!("{command} --resume"), "has been stopped");

    sandbox.write("hold", "");
    let child = sandbox
        .command(&format!("{command} --csv parts.csv"))
        .spawn()
        .unwrap();
    wait_until("the hundredth question", || {
        sandbox.path().join("held").exists()
    });
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    sandbox.write("stopped.json", child.wait_with_output().unwrap().stdout);
    assert!((1..9).contains(&sandbox.json("stopped.json")["games"].as_u64().unwrap()));
    std::fs::remove_file(sandbox.path().join("hold")).unwrap();

    for flag in ["--resume", "--resume=stopped.json"] {
        assert_eq!(
            sandbox.output(&format!("{command} --csv parts.csv {flag}"), ""),
            whole
        );
        assert_eq!(sandbox.read("parts.csv"), sandbox.read("whole.csv"));
    }
    sandbox.refuses(
        &format!("{command} --seed 1 --resume=stopped.json"),
        "another match",
    );
}
