//! An outside program's process, which cannot outlive this one.

use std::io::{self, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Duration;

use crate::storage::{Input, read_line};

pub(super) const MAX_ANSWER: usize = 64 << 10;
/// How long a bot has to exit once its input is closed.
const GRACE: Duration = Duration::from_millis(200);

/// A running bot. Its pipes are worked by a thread, so that neither a bot that never reads nor one that
/// never writes can block the game.
pub(super) struct Process {
    child: Child,
    watchdog: Option<Child>,
    /// Without it, the bot has misbehaved and gets no grace.
    pub(super) requests: Option<Sender<String>>,
    pub(super) answers: Receiver<Input>,
}

/// Splits a command into words by a POSIX shell's quotes, and puts the home folder for a leading `~`.
/// On `windows` a backslash is an ordinary character.
pub(super) fn split_words(command: &str, windows: bool) -> Option<Vec<String>> {
    // No command line can hold a NUL, so one can stand in for the backslash.
    let shielded = command.replace('\\', if windows { "\0" } else { "\\" });
    let expand = |word: String| {
        let word = word.replace('\0', "\\");
        let rest = word
            .strip_prefix('~')
            .filter(|rest| rest.chars().next().is_none_or(std::path::is_separator));
        match rest.zip(std::env::home_dir()) {
            Some((rest, home)) => format!("{}{rest}", home.display()),
            None => word,
        }
    };
    let words = shlex::split(&shielded).filter(|words| !words.is_empty())?;
    Some(words.into_iter().map(expand).collect())
}

/// Puts `bot` in a new process group, led by a watchdog that kills the group when its own input closes.
/// The system closes it however this program ends, even by `kill -9`, which no signal handler could match.
#[cfg(unix)]
fn start_watchdog(bot: &mut Command) -> io::Result<Option<Child>> {
    use std::os::unix::process::CommandExt;

    let watchdog = Command::new("/bin/sh")
        .args(["-c", "trap '' HUP INT TERM; read _; kill -s KILL 0"])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .process_group(0)
        .spawn()?;
    bot.process_group(watchdog.id().cast_signed());
    Ok(Some(watchdog))
}

/// There is no watchdog here, but a group of its own keeps Ctrl-C from the bot, which would seem to have crashed.
#[cfg(windows)]
fn start_watchdog(bot: &mut Command) -> io::Result<Option<Child>> {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    std::os::windows::process::CommandExt::creation_flags(bot, CREATE_NEW_PROCESS_GROUP);
    Ok(None)
}

#[cfg(not(any(unix, windows)))]
fn start_watchdog(_: &mut Command) -> io::Result<Option<Child>> {
    Ok(None)
}

/// Closes the watchdog's input, and waits until it has killed its group.
fn release(watchdog: Option<Child>) {
    if let Some(mut watchdog) = watchdog {
        let _ = watchdog.wait();
    }
}

impl Process {
    /// Starts the first of `words`, with its standard error shown only if it is to be `heard`.
    pub(super) fn start(words: &[String], heard: bool) -> io::Result<Self> {
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        command.stderr(if heard {
            Stdio::inherit()
        } else {
            Stdio::null()
        });
        let mut watchdog = start_watchdog(&mut command)?;
        let mut child = command.spawn().inspect_err(|_| release(watchdog.take()))?;
        let (requests, inbox) = channel::<String>();
        let (outbox, answers) = channel();
        if let (Some(mut input), Some(output)) = (child.stdin.take(), child.stdout.take()) {
            thread::spawn(move || {
                let mut output = BufReader::new(output);
                for request in inbox {
                    // A bot that has gone may still have left an answer, which says more than the broken pipe.
                    let _ = input.write_all(request.as_bytes());
                    let _ = outbox.send(read_line(&mut output, MAX_ANSWER).unwrap_or(Input::End));
                }
                // The channel closes once the bot has seen its input end, and has closed its output.
                #[cfg_attr(
                    target_family = "wasm",
                    expect(clippy::drop_non_drop, reason = "it has no pipes")
                )]
                drop(input);
                let _ = io::copy(&mut output, &mut io::sink());
            });
        }
        Ok(Self {
            child,
            watchdog,
            requests: Some(requests),
            answers,
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // A bot that has behaved sees its input close, and may take a moment to tidy up.
        if self.requests.take().is_some() {
            let _ = self.answers.recv_timeout(GRACE);
        }
        // The bot may have stopped its whole group, and then the watchdog could not act.
        #[cfg(unix)]
        if let Some(watchdog) = &self.watchdog {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(watchdog), Signal::KILL);
        }
        release(self.watchdog.take());
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[cfg(test)]
mod tests {
    use super::split_words;

    #[test]
    fn backslashes_are_kept_on_windows_alone() {
        let command = r#"C:\bots\bot.exe "D:\my games\a.json""#;
        assert_eq!(
            split_words(command, true).unwrap(),
            [r"C:\bots\bot.exe", r"D:\my games\a.json"]
        );
        assert_eq!(split_words(r"my\ bot -v", false).unwrap(), ["my bot", "-v"]);
    }

    #[test]
    fn only_a_leading_tilde_is_the_home_folder() {
        let home = std::env::home_dir().unwrap();
        let bot = format!("{}/bot", home.display());
        assert_eq!(
            split_words("~/bot ~x a~", false).unwrap(),
            [&bot, "~x", "a~"]
        );
    }
}
