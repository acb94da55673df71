//! The log of turns.

use raceboard_core::record::Played;
use raceboard_core::{Seat, Spent};
use raceboard_play::Session;
use schemars::JsonSchema;
use serde::Serialize;

use crate::words::narrate;

/// More turns than any screen has room for.
const ENTRIES: usize = 40;

/// One turn, in brief.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct LogEntry {
    /// Its number, from 1.
    pub number: usize,
    /// Who made it.
    pub seat: Seat,
    /// The throw or card.
    pub draw: String,
    /// The move, and what followed from it.
    pub text: String,
    /// Why a person had no move. Only their latest turn says so.
    pub reason: Option<String>,
}

impl LogEntry {
    /// The latest of the turns that are `shown`, once the log has been scrolled back by so many.
    pub(crate) fn latest(session: &Session, shown: usize, scroll: usize) -> Vec<Self> {
        let end = shown.saturating_sub(scroll);
        let entry = |index| Self::of(session, index, shown);
        (end.saturating_sub(ENTRIES)..end).map(entry).collect()
    }

    fn of(session: &Session, index: usize, shown: usize) -> Self {
        let &Played {
            seat,
            draw,
            ref choice,
            forced,
        } = &session.turns()[index];
        let made = match (choice.is_pass(), forced) {
            _ if let Some(Spent::Given(_)) = choice.spent => "chooses a gift".to_owned(),
            _ if let Some(Spent::Discarded(_)) = choice.spent => "discarded".to_owned(),
            _ if let Some(Spent::Folded(cards)) = choice.spent => {
                format!("discards {}", narrate::cards(session.spec(), cards))
            }
            (true, true) if choice.is_held() => "held".to_owned(),
            (true, true) => "no move".to_owned(),
            (true, false) => "skips".to_owned(),
            (false, _) => narrate::legs(session.spec(), seat, choice),
        };
        let later = &session.turns()[index + 1..shown];
        let is_latest = later.iter().all(|turn| turn.seat != seat);
        Self {
            reason: (is_latest && session.player(seat).is_human())
                .then(|| narrate::why_no_move(session, index))
                .flatten(),
            number: index + 1,
            seat,
            draw: match choice.spent {
                Some(Spent::Played(card) | Spent::Discarded(card)) => {
                    narrate::face(session.spec(), card)
                }
                Some(Spent::Given(_) | Spent::Folded(_)) => "-".to_owned(),
                None => narrate::face(session.spec(), draw),
            },
            text: format!("{made} {}", narrate::effects(session, seat, choice.trips())),
        }
    }
}
