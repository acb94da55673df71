//! Everything that can happen to the app.

use std::sync::Arc;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use raceboard_play::Error;
use raceboard_presenter::room::{Heard, Network};
use raceboard_presenter::{Answer, Profile};
use ratatui::layout::Position;

use crate::room::{Admission, Ear, Way};

/// Something that has happened.
#[derive(Debug)]
pub struct Message(pub(crate) Happening);

#[derive(Debug)]
pub(crate) enum Happening {
    Key(KeyCode),
    Click(Position),
    Tick(Duration),
    JobDone(Box<Answer>),
    /// Something from the room that this ear listens to.
    Heard(Ear, Box<Heard>),
    /// What has come of this way into a room.
    Entered(Arc<Way>, Box<Result<Admission, Error>>),
    Quit,
    /// The screen must be drawn again, and nothing else.
    Redraw,
}

impl Message {
    /// What an event from the terminal means, if anything. A key's release means nothing, so no key acts twice.
    pub fn from_event(event: &Event) -> Option<Self> {
        Some(Self(match event {
            Event::Key(key) if key.kind == KeyEventKind::Release => return None,
            // AltGr arrives as Control with Alt on Windows, and types an ordinary character.
            Event::Key(key)
                if key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT)
                    == KeyModifiers::CONTROL =>
            {
                match key.code {
                    KeyCode::Char('c') => Happening::Quit,
                    KeyCode::Char('h') => Happening::Key(KeyCode::Backspace),
                    KeyCode::Char('j') => Happening::Key(KeyCode::Enter),
                    _ => return None,
                }
            }
            Event::Key(key) => Happening::Key(key.code),
            Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => {
                    Happening::Click(Position::new(mouse.column, mouse.row))
                }
                MouseEventKind::Down(MouseButton::Right) => Happening::Key(KeyCode::Esc),
                MouseEventKind::ScrollUp => Happening::Key(KeyCode::PageUp),
                MouseEventKind::ScrollDown => Happening::Key(KeyCode::PageDown),
                _ => return None,
            },
            Event::Resize(..) => Happening::Redraw,
            _ => return None,
        }))
    }

    /// This much time has passed.
    pub fn tick(elapsed: Duration) -> Self {
        Self(Happening::Tick(elapsed))
    }
}

/// Slow work, to be done off the drawing thread.
pub struct Job(pub(crate) Work);

pub(crate) enum Work {
    /// A presenter's job, and the threads that it may use.
    Presenter(Box<raceboard_presenter::Job>, usize),
    /// Waiting for a room to speak.
    Listen(Ear),
    Enter(Arc<Way>, Arc<dyn Network>, Box<Profile>),
}

impl Job {
    /// Does the work. The app wants the message back.
    pub fn run(self) -> Message {
        Message(match self.0 {
            Work::Presenter(job, threads) => Happening::JobDone(job.run(threads).into()),
            Work::Enter(way, network, profile) => {
                let entered = Way::clone(&way).enter(&*network, &profile);
                Happening::Entered(way, entered.into())
            }
            Work::Listen(ear) => {
                let heard = ear.lock().ok().and_then(|ear| ear.recv().ok());
                heard.map_or(Happening::Redraw, |heard| {
                    Happening::Heard(ear, heard.into())
                })
            }
        })
    }
}
