//! Arguments, exit statuses and pipes.

use raceboard_tests::Sandbox;

use crate::assert_has;

#[test]
fn bad_input_gets_its_cause_and_status_2() {
    let sandbox = Sandbox::default();
    for (arguments, cause) in [
        ("play sennet", "did you mean `senet`"),
        ("play senet:ank", "did you mean `ankh`"),
        ("play senet --set pawn=3", "did you mean `pawns`"),
        (
            "play senet --set rows=11",
            "option `rows`: invalid value: integer `11`, expected a whole number from 2 to 10",
        ),
        (
            "play senet --set rows=2 --set pawns=8",
            "room for 1 to 7 pawns",
        ),
        ("play senet --set rows", "KEY=VALUE"),
        ("play senet --seat human", "2 seats, not 1"),
        ("play oops --seat human", "from 2 to 4"),
        (
            "play oops:teams --seat human --seat human",
            "teams need 4 players",
        ),
        (
            "play oops --set players=3 --seat human --seat human",
            "3 seats, not 2",
        ),
        (
            "play senet --seat human --seat exprt",
            "did you mean `expert`",
        ),
        (
            "play senet --seat human --seat search:depth=2,nodes=5",
            "only one budget",
        ),
        (
            "play senet --seat human --seat search:time=soon",
            "such as 200ms",
        ),
        (
            "play oops --seat human --seat search:eval=squares",
            "unknown Oops! evaluator",
        ),
        (
            "play senet --set pawns=1 --position '3/3 0'",
            "two pawns stand on 3",
        ),
        ("play senet --position '{\"pawns\": '", "cut short"),
        (
            "play senet --symbols xx",
            "two seats have the pawn symbol x",
        ),
        ("play senet --symbols x😀", "cannot be a pawn symbol"),
        ("resume", "no unfinished game"),
        ("resume missing.json", "missing.json: cannot read it"),
        ("", "needs a terminal"),
    ] {
        sandbox.refuses(arguments, cause);
    }
}

#[test]
fn every_rule_set_is_listed_and_names_match_in_any_case() {
    let sandbox = Sandbox::default();
    let list = sandbox.output("rules list", "");
    for id in ["senet:ankh", "senet:kendall", "oops:classic"] {
        assert_has(&list, id);
    }
    assert_has(
        &sandbox.output("play SENET:Ankh --seat Human:Ann --seat BEGINNER", ""),
        "Ann (@) is human, Lapis (#) is beginner",
    );
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let sandbox = Sandbox::default();
    for arguments in [
        "rules list",
        "play senet --seat random --seat random",
        "play oops",
        "api senet",
        "match ur random random --games 2",
        "study ur --games 2",
        "rules show ur",
        "rules schema ur",
        "--help",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        sandbox.write("input", "{\"op\": \"start\"}\n");
        let input = std::fs::File::open(sandbox.path().join("input")).unwrap();
        let output = sandbox
            .command(arguments)
            .stdin(input)
            .stdout(writer)
            .output()
            .unwrap();
        assert_eq!(
            (
                output.status.code(),
                String::from_utf8_lossy(&output.stderr).as_ref()
            ),
            (Some(0), ""),
            "{arguments}"
        );
    }
}

#[test]
fn a_shell_offers_a_flags_own_words_and_files_only_for_files() {
    let script = Sandbox::default().output("completions bash", "");
    let offered = |flag: &str| {
        script
            .split(&format!("{flag})\n"))
            .nth(1)
            .unwrap()
            .split(";;")
            .next()
            .unwrap()
    };
    assert_has(offered("--theme"), "auto dark light");
    assert!(!offered("--seed").contains("compgen -f"));
    assert_has(offered("--csv"), "compgen -f");
}
