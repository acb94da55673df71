//! The program in a pseudo-terminal, with an emulator for a screen.

use std::io::{Read, Write};
use std::num::NonZero;
use std::path::Path;
use std::process::Child;
use std::time::{Duration, Instant};

use pty_process::Size;
use pty_process::blocking::{self, Command};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::tcgetattr;

use crate::{PATIENCE, Sandbox, program};

/// A running program and its screen.
pub struct Pty {
    line: Option<blocking::Pty>,
    child: Child,
    emulator: vt100::Parser,
    fresh_modes: String,
    /// Every byte that the program has written.
    pub received: Vec<u8>,
}

fn modes(line: &blocking::Pty) -> String {
    format!("{:?}", tcgetattr(line).unwrap())
}

fn lines(count: u16) -> NonZero<u16> {
    NonZero::new(count).unwrap()
}

impl Pty {
    /// Starts `raceboard` in a colourful terminal of 80 x 24.
    pub fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        Self::start_with(sandbox, &program(), arguments, &[])
    }

    /// Starts any program, with changes to the environment.
    pub fn start_with(
        sandbox: &Sandbox,
        program: &Path,
        arguments: &str,
        changes: &[(&str, &str)],
    ) -> Self {
        let (line, inner_end) = blocking::open().unwrap();
        line.resize(Size::new(24, 80)).unwrap();
        let usual = [
            ("TERM", "xterm-256color"),
            ("COLORTERM", "truecolor"),
            ("LC_ALL", "C.UTF-8"),
            ("NO_COLOR", ""),
        ];
        let command = Command::new(program)
            .args(shlex::split(arguments).unwrap())
            .current_dir(sandbox.path());
        let command = command
            .env("RACEBOARD_HOME", sandbox.path())
            .envs(usual.iter().chain(changes).copied());
        let fresh_modes = modes(&line);
        let child = command.spawn(inner_end).unwrap();
        let emulator = vt100::Parser::new(lines(24), lines(80), 0);
        Self {
            line: Some(line),
            child,
            emulator,
            fresh_modes,
            received: Vec::new(),
        }
    }

    fn line(&mut self) -> &mut blocking::Pty {
        self.line.as_mut().unwrap()
    }

    /// Takes in what the program writes within `time`, and says whether there was anything.
    pub fn listen(&mut self, time: Duration) -> bool {
        let Some(line) = &mut self.line else {
            return false;
        };
        let ready = poll(
            &mut [PollFd::new(line, PollFlags::IN)],
            Some(&Timespec::try_from(time).unwrap()),
        );
        let mut bytes = [0; 1 << 14];
        let count = if ready == Ok(1) {
            line.read(&mut bytes).unwrap_or(0)
        } else {
            0
        };
        self.emulator.process(&bytes[..count]);
        self.received.extend(&bytes[..count]);
        count > 0
    }

    /// Types some text.
    pub fn send(&mut self, keys: &str) {
        self.line().write_all(keys.as_bytes()).unwrap();
    }

    /// Clicks on the first place where the screen shows `text`.
    pub fn click_on(&mut self, text: &str) {
        let found = self
            .screen()
            .rows(0, u16::MAX)
            .enumerate()
            .find_map(|(row, line)| Some((line[..line.find(text)?].chars().count(), row)));
        let (column, row) =
            found.unwrap_or_else(|| panic!("no {text:?} to click in\n{}", self.text()));
        self.send(&format!(
            "\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m",
            column + 1,
            row + 1
        ));
    }

    /// The emulated screen.
    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    /// The text on the screen.
    pub fn text(&self) -> String {
        self.screen()
            .rows(0, u16::MAX)
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// Listens until something holds.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut holds: impl FnMut(&mut Self) -> bool) {
        let begun = Instant::now();
        while !holds(self) {
            assert!(
                begun.elapsed() < PATIENCE,
                "waited in vain for {what}:\n{}",
                self.text()
            );
            if !self.listen(Duration::from_millis(5)) {
                std::thread::sleep(Duration::from_micros(200));
            }
        }
    }

    /// Listens until the screen shows `text`.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(text, |pty| pty.text().contains(text));
    }

    /// Listens until the program ends, and returns its status unless a signal ended it.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> Option<i32> {
        self.wait_until("the program to end", |pty| {
            pty.child.try_wait().unwrap().is_some()
        });
        while self.listen(Duration::ZERO) {}
        self.child.wait().unwrap().code()
    }

    /// Changes the size of the window.
    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.emulator
            .screen_mut()
            .set_size(lines(rows), lines(columns));
        self.line().resize(Size::new(rows, columns)).unwrap();
    }

    /// The program's process id.
    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// Sends the program a signal.
    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_raw(self.pid() as i32).unwrap(), signal).unwrap();
    }

    /// Closes the terminal under the program.
    pub fn close(&mut self) {
        self.line = None;
    }

    /// Whether the modes, screen, mouse and cursor are as they were before the program began.
    pub fn is_restored(&mut self) -> bool {
        let modes = modes(self.line());
        let screen = self.screen();
        modes == self.fresh_modes
            && !screen.alternate_screen()
            && !screen.hide_cursor()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
