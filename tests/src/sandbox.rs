//! The program with a home of its own.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// The `raceboard` that was built with the running test or benchmark.
pub fn program() -> PathBuf {
    let this = std::env::current_exe().unwrap();
    let path = this
        .ancestors()
        .nth(2)
        .unwrap()
        .join("raceboard")
        .with_extension(std::env::consts::EXE_EXTENSION);
    assert!(
        path.exists(),
        "{} is missing: run the tests with `cargo test --workspace`",
        path.display()
    );
    path
}

/// A fresh folder that is both the program's home and its working directory.
pub struct Sandbox(TempDir);

/// What a finished run left.
#[derive(Debug)]
pub struct Run {
    /// The exit status, unless a signal ended it.
    pub status: Option<i32>,
    /// Standard output.
    pub out: String,
    /// Standard error.
    pub err: String,
}

impl Run {
    /// Runs a command of a [`Sandbox`] to its end.
    pub fn of(mut command: Command, input: impl AsRef<[u8]>) -> Self {
        let mut child = command.spawn().unwrap();
        let input = input.as_ref();
        let mut pipe = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // The program may rightly stop reading early.
            scope.spawn(move || pipe.write_all(input).is_ok());
            child.wait_with_output().unwrap()
        });
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Default for Sandbox {
    fn default() -> Self {
        Self(TempDir::new().unwrap())
    }
}

impl Sandbox {
    /// The folder.
    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Writes a file in the folder.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    /// Reads a file in the folder.
    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// Reads a JSON file in the folder.
    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// The program with these arguments, which are split as a shell would, and every stream piped.
    pub fn command(&self, arguments: &str) -> Command {
        self.prepare(Command::new(program()), arguments)
    }

    /// The same on one thread, with a quarter of a gigabyte of address space.
    pub fn confined(&self, arguments: &str) -> Command {
        let mut shell = Command::new("sh");
        shell
            .args(["-c", r#"ulimit -v 262144; exec "$0" --threads 1 "$@""#])
            .arg(program())
            .env("MALLOC_ARENA_MAX", "1");
        self.prepare(shell, arguments)
    }

    fn prepare(&self, mut command: Command, arguments: &str) -> Command {
        command
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.path());
        command
            .env("RACEBOARD_HOME", self.path())
            .env("LC_ALL", "C.UTF-8");
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    /// Runs the program to its end.
    pub fn run(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        Run::of(self.command(arguments), input)
    }

    /// Runs the program, which must succeed, and returns its output.
    #[track_caller]
    pub fn output(&self, arguments: &str, input: impl AsRef<[u8]>) -> String {
        let run = self.run(arguments, input);
        assert_eq!(run.status, Some(0), "{arguments}: {}", run.err);
        run.out
    }

    /// Runs the program, which must succeed and print JSON.
    #[track_caller]
    pub fn output_json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.output(arguments, "")).unwrap()
    }

    /// Runs the program, which must refuse its input with a message that holds `cause`.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, cause: &str) {
        let run = self.run(arguments, "");
        assert_eq!(run.status, Some(2), "{arguments}: {run:?}");
        assert!(
            run.err.contains(cause),
            "{arguments}: expected {cause:?} in {:?}",
            run.err
        );
    }

    /// The replies of `raceboard api` to some requests.
    pub fn api(&self, rules: &str, requests: &[Value]) -> Vec<Value> {
        let input: String = requests
            .iter()
            .map(|request| format!("{request}\n"))
            .collect();
        self.output(&format!("api {rules}"), input)
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}
