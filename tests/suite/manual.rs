//! The README and the guides say what is so.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use raceboard_tests::{Sandbox, program};

use crate::assert_has;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn pages() -> Vec<(PathBuf, String)> {
    let guides = std::fs::read_dir(root().join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = guides
        .filter(|path| path.extension().is_some_and(|end| end == "md"))
        .chain([root().join("README.md")]);
    pages
        .map(|path| (path.clone(), std::fs::read_to_string(path).unwrap()))
        .collect()
}

/// A block that opens with `json NAME` is a file for the commands after it. Those of cargo are left to `.ci/run`.
#[test]
fn every_command_in_the_manual_succeeds() {
    let path = format!(
        "{}:{}",
        program().parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let mut ran = 0;
    for (page, text) in pages() {
        let sandbox = Sandbox::default();
        sandbox.write("docs/bot.py", include_str!("../../docs/bot.py"));
        for (kind, block) in text
            .split("```")
            .skip(1)
            .step_by(2)
            .filter_map(|block| block.split_once('\n'))
        {
            kind.strip_prefix("json ")
                .inspect(|name| sandbox.write(name, block));
            for line in block
                .lines()
                .filter(|line| kind == "sh" && !line.starts_with("cargo "))
            {
                let mut shell = Command::new("sh");
                shell
                    .args(["-c", line])
                    .current_dir(sandbox.path())
                    .stdin(Stdio::null());
                let output = shell
                    .env("PATH", &path)
                    .env("RACEBOARD_HOME", sandbox.path())
                    .output()
                    .unwrap();
                let said = String::from_utf8_lossy(&output.stdout);
                assert!(
                    output.status.success()
                        && !said.contains("\"error\":\"")
                        && !said.contains("forfeit"),
                    "{page:?}: {line}: {output:?}"
                );
                ran += 1;
            }
        }
    }
    assert!(ran > 30);
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for (page, text) in pages() {
        let targets = text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next());
        for target in targets.filter(|target| !target.starts_with("https:")) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let linked = std::fs::read(page.with_file_name(file)).expect(target);
            let linked = String::from_utf8_lossy(&linked);
            let is_heading = |line: &str| {
                line.starts_with('#')
                    && line
                        .trim_start_matches(['#', ' '])
                        .to_lowercase()
                        .replace(',', "")
                        .replace(' ', "-")
                        == anchor
            };
            assert!(
                anchor.is_empty() || linked.lines().any(is_heading),
                "{page:?}: {target}"
            );
        }
    }
}

#[test]
fn the_guide_to_variants_names_every_option() {
    let registry = crate::registry(&Sandbox::default());
    for game in raceboard::built_in_games() {
        let rules = registry.load(game.info().name).unwrap();
        for option in rules.options().keys().filter(|_| !rules.is_described()) {
            assert_has(
                include_str!("../../docs/variants.md"),
                &format!("| `{option}` |"),
            );
        }
    }
}

#[test]
fn every_command_has_help_with_an_example_and_completes_in_a_shell() {
    let sandbox = Sandbox::default();
    let help = sandbox.output("--help", "");
    let script = sandbox.output("completions bash", "");
    let listed = help
        .split("To play:\n")
        .nth(1)
        .unwrap()
        .lines()
        .take_while(|line| *line != "Options:");
    let commands: Vec<&str> = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !name.is_empty())
        .collect();
    assert!(commands.len() > 10);
    for command in commands {
        assert_has(
            &sandbox.output(&format!("{command} --help"), ""),
            "\nExample",
        );
        assert_has(&script, &format!("raceboard,{command})"));
    }
    assert_has(&sandbox.output("--version", ""), env!("CARGO_PKG_VERSION"));
}
