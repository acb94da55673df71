//! The log of turns.

use raceboard_core::Seat;
use raceboard_core::record::Played;
use serde::Serialize;

use crate::game::Presenter;
use crate::words::narrate;

/// More turns than any screen has room for.
const ENTRIES: usize = 40;

/// One turn, in brief.
#[derive(Clone, Debug, Serialize)]
pub struct LogEntry {
    /// Its number, from 1.
    pub number: usize,
    /// Who made it.
    pub seat: Seat,
    /// The throw or card.
    pub draw: String,
    /// The move, and what followed from it.
    pub text: String,
}

impl Presenter {
    pub(super) fn log(&self) -> Vec<LogEntry> {
        let end = self.turns_shown().saturating_sub(self.moment.log_scroll);
        (end.saturating_sub(ENTRIES)..end)
            .map(|index| self.log_entry(index))
            .collect()
    }

    fn log_entry(&self, index: usize) -> LogEntry {
        let session = &self.session;
        let &Played {
            seat,
            draw,
            ref choice,
            forced,
        } = &session.turns()[index];
        let made = match (choice.is_pass(), forced) {
            (true, true) if session.player(seat).is_human() => {
                let reasons = session
                    .rules()
                    .why_stuck(&session.position_after(index), draw);
                format!("no move. {}", reasons.first().map_or("", String::as_str))
            }
            (true, true) => "no move".to_owned(),
            (true, false) => "skips".to_owned(),
            (false, _) => choice.notation.clone(),
        };
        LogEntry {
            number: index + 1,
            seat,
            draw: narrate::face(session.spec(), draw),
            text: format!("{made} {}", narrate::effects(session, seat, choice.trips())),
        }
    }
}
