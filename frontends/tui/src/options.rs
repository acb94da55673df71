//! The window of preferences, which in a game also hands seats over.

use crossterm::event::KeyCode;
use raceboard_core::Seat;
use raceboard_play::Session;
use raceboard_presenter::{Preference, Presenter, Profile, about_player};
use raceboard_text::chip;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::canvas::{Action, Canvas, below, centred, hint, row};
use crate::form::steer;

/// The preferences come first, and then a row for each seat.
#[derive(Default)]
pub(crate) struct Options {
    cursor: usize,
}

fn stays_open(action: Action) -> bool {
    !matches!(
        action,
        Action::Key(KeyCode::Esc | KeyCode::Enter | KeyCode::Char('o' | 'q'))
    )
}

impl Options {
    /// Returns whether the window stays open.
    pub(crate) fn update(&mut self, action: Action, profile: &mut Profile) -> bool {
        if let Some(forward) = steer(&mut self.cursor, Preference::ALL.len(), action) {
            profile.turn(Preference::ALL[self.cursor], forward);
        }
        stays_open(action)
    }

    /// The same, with the seats of a game.
    pub(crate) fn update_in_game(&mut self, action: Action, presenter: &mut Presenter) -> bool {
        let session = presenter.session();
        let seats = if presenter.has_game() {
            session.spec().sides.len()
        } else {
            0
        };
        let rows = Preference::ALL.len() + seats;
        match (
            steer(&mut self.cursor, rows, action),
            self.cursor.checked_sub(Preference::ALL.len()),
        ) {
            (None, _) => {}
            (Some(forward), None) => presenter
                .profile_mut()
                .turn(Preference::ALL[self.cursor], forward),
            (Some(forward), Some(seat)) => presenter.turn_player(Seat(seat as u8), forward),
        }
        stays_open(action)
    }

    pub(crate) fn view(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        bar: Rect,
        profile: &Profile,
        session: Option<&Session>,
    ) {
        let mut settings = profile.settings.clone();
        settings.ascii = canvas.look.is_ascii();
        let preference = |preference: Preference| {
            (
                Line::raw(preference.label()),
                preference.value(&settings),
                preference.about(),
            )
        };
        let mut fields = Vec::from(Preference::ALL.map(preference));
        if let Some(session) = session {
            for seat in session.spec().seats() {
                let mut label = Line::from(chip(session, seat, canvas.look));
                label.push_span(format!(" {}", session.name(seat)));
                fields.push((
                    label,
                    session.player(seat).to_string(),
                    about_player(session.player(seat)),
                ));
            }
        }
        let count = fields.len() as u16;
        let inside = canvas.window(centred(area, 52, count + 5), "Options");
        for (index, (label, value, about)) in fields.into_iter().enumerate() {
            canvas.field(
                row(inside, index),
                label,
                &value,
                index == self.cursor,
                index,
            );
            if index == self.cursor {
                canvas.paragraph(below(inside, count + 1), about, canvas.look.quiet());
            }
        }
        canvas.keys(
            bar,
            &[
                hint("Up/Down", "choose"),
                hint("Left/Right", "change"),
                hint("Esc", "close"),
            ],
        );
    }
}
