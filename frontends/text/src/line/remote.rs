//! Waiting for a room and for a typed line at once.

use std::io::{self, BufRead};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use raceboard_play::Input;
use raceboard_presenter::room::{ClientMessage, Heard, Wire};

pub(super) enum Event {
    Heard(Heard),
    Typed(io::Result<Input>),
}

/// A room, and the input of whoever is in it.
pub struct Remote {
    pub(super) ask: Box<dyn Fn(ClientMessage) + Send + Sync>,
    events: Receiver<Event>,
    /// Asks for one more line. None is read before it is wanted, so that a script's lines meet their prompts.
    demand: Sender<()>,
    is_reading: bool,
}

impl Remote {
    /// Listens to a wire, and to the input that `open` gives.
    pub fn new<R: BufRead>(
        Wire { ask, heard }: Wire,
        open: impl FnOnce() -> R + Send + 'static,
    ) -> Self {
        let (sender, events) = mpsc::channel();
        let (demand, demands) = mpsc::channel();
        let of_room = sender.clone();
        thread::spawn(move || {
            heard
                .into_iter()
                .all(|heard| of_room.send(Event::Heard(heard)).is_ok())
        });
        thread::spawn(move || {
            let mut input = open();
            demands.into_iter().all(|()| {
                sender
                    .send(Event::Typed(super::whole_line(&mut input)))
                    .is_ok()
            })
        });
        Self {
            ask,
            events,
            demand,
            is_reading: false,
        }
    }

    /// Whichever comes first. A line comes only if one is or was `wanted`.
    pub(super) fn next(&mut self, wants_line: bool) -> Event {
        if wants_line && !std::mem::replace(&mut self.is_reading, true) {
            let _ = self.demand.send(());
        }
        let event = self.events.recv().unwrap_or(Event::Typed(Ok(Input::End)));
        self.is_reading &= matches!(event, Event::Heard(_));
        event
    }
}
