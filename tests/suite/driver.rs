//! The full-screen app, driven without a terminal.

use std::time::Duration;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use raceboard_core::Position;
use raceboard_play::{Seating, Session, Setup, Speed, Theme};
use raceboard_tests::Sandbox;
use raceboard_text::{Colours, Terminal};
use raceboard_tui::{App, Environment, Message};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::registry;

pub(crate) struct Driver {
    pub(crate) app: App,
    pub(crate) sandbox: Sandbox,
    pub(crate) size: (u16, u16),
}

pub(crate) const FULL_COLOUR: Terminal = Terminal {
    colours: Colours::True,
    unicode: true,
    small_font: false,
    light: false,
};
pub(crate) const BARE: Terminal = Terminal {
    colours: Colours::None,
    unicode: false,
    ..FULL_COLOUR
};

/// A game to open the app in.
#[derive(Clone, Copy)]
pub(crate) struct Table<'a> {
    pub(crate) rules: &'a str,
    pub(crate) seats: &'a str,
    /// A position and its draw. Giving them makes every later draw manual.
    pub(crate) at: Option<(&'a str, &'a str)>,
    pub(crate) terminal: Terminal,
    pub(crate) speed: Speed,
}

pub(crate) const SENET: Table = Table {
    rules: "senet",
    seats: "human random",
    at: None,
    terminal: FULL_COLOUR,
    speed: Speed::Instant,
};
pub(crate) const SPLIT: Table = Table {
    rules: "oops",
    seats: "human:Ann human human casual",
    at: Some((crate::CROWDED_RING, "7")),
    ..SENET
};

fn environment(sandbox: &Sandbox, terminal: Terminal, speed: Speed) -> Environment {
    Environment {
        registry: registry(sandbox),
        terminal,
        theme: Some(Theme::Auto),
        speed: Some(speed),
        seed: Some(7),
        threads: 1,
    }
}

impl Driver {
    /// The launcher, with its cursor on the usual game even if a guided one is offered first.
    pub(crate) fn launcher(sandbox: Sandbox, terminal: Terminal) -> Self {
        let mut driver = Self::newcomer(sandbox, terminal);
        if driver.text().contains("Learn to play") {
            driver.press("↓↓");
        }
        driver
    }

    /// The launcher as it opens.
    pub(crate) fn newcomer(sandbox: Sandbox, terminal: Terminal) -> Self {
        Self {
            app: App::launcher(environment(&sandbox, terminal, Speed::Instant)),
            sandbox,
            size: (80, 24),
        }
    }

    pub(crate) fn at(table: Table) -> Self {
        let sandbox = Sandbox::default();
        let registry = registry(&sandbox);
        let mut words = table.rules.split(' ');
        let rules = registry
            .load_with(words.next().unwrap(), &words.collect::<Vec<_>>())
            .unwrap();
        let position = table
            .at
            .map(|(text, _)| Position::from_text(rules.spec(), text).unwrap());
        let seats = table
            .seats
            .split(' ')
            .map(|seat| seat.parse::<Seating>().unwrap());
        let mut setup = Setup::new(seats, 7);
        setup.position = position;
        setup.manual_draws = position.is_some();
        let mut session = Session::new(rules, setup).unwrap();
        table
            .at
            .inspect(|(_, draw)| session.enter_draw(draw).unwrap());
        Self {
            app: App::presenting(
                environment(&sandbox, table.terminal, table.speed),
                |launcher| Ok(launcher.begin(session)),
            )
            .unwrap(),
            sandbox,
            size: (80, 24),
        }
    }

    pub(crate) fn session(&self) -> &Session {
        self.app.session().unwrap()
    }

    pub(crate) fn last_move(&self) -> Option<&str> {
        self.session()
            .turns()
            .last()
            .map(|turn| turn.choice.notation.as_str())
    }

    pub(crate) fn send(&mut self, event: &Event) {
        if let Some(message) = Message::from_event(event) {
            self.app.update(message);
        }
    }

    pub(crate) fn key(&mut self, code: KeyCode) {
        self.send(&Event::Key(KeyEvent::from(code)));
    }

    /// Presses keys, and lets everything finish after each. Arrows, ⏎ and ⎋ stand for those keys, and ☰ for F2.
    pub(crate) fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.key(match key {
                '⏎' => KeyCode::Enter,
                '⎋' => KeyCode::Esc,
                '☰' => KeyCode::F(2),
                '←' => KeyCode::Left,
                '→' => KeyCode::Right,
                '↑' => KeyCode::Up,
                '↓' => KeyCode::Down,
                letter => KeyCode::Char(letter),
            });
            self.settle();
        }
        self
    }

    /// Does every job and lets every animation end.
    pub(crate) fn settle(&mut self) -> &mut Self {
        loop {
            match self.app.take_jobs() {
                jobs if !jobs.is_empty() => {
                    jobs.into_iter().for_each(|job| self.app.update(job.run()))
                }
                _ if self.app.wake_in().is_some() => {
                    self.app.update(Message::tick(Duration::from_secs(60)))
                }
                _ => return self,
            }
        }
    }

    pub(crate) fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) {
        self.send(&Event::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers: KeyModifiers::NONE,
        }));
    }

    /// Clicks on the first place where the screen shows `text`.
    pub(crate) fn click_on(&mut self, text: &str) -> &mut Self {
        let screen = self.text();
        let found = (0..)
            .zip(screen.lines())
            .find_map(|(row, line)| Some((line[..line.find(text)?].chars().count() as u16, row)));
        let (column, row) = found.unwrap_or_else(|| panic!("no {text:?} to click in\n{screen}"));
        self.mouse(MouseEventKind::Down(MouseButton::Left), column, row);
        self
    }

    pub(crate) fn frame(&mut self) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, self.size.0, self.size.1));
        self.app.view(&mut buffer);
        buffer
    }

    pub(crate) fn text(&mut self) -> String {
        let frame = self.frame();
        let row = |cells: &[ratatui::buffer::Cell]| {
            cells
                .iter()
                .map(|cell| cell.symbol())
                .collect::<String>()
                .trim_end()
                .to_owned()
        };
        frame
            .content
            .chunks(self.size.0.max(1).into())
            .map(row)
            .collect::<Vec<_>>()
            .join("\n")
    }
}
