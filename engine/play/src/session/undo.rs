//! Taking moves and draws back, and making them again.

use raceboard_core::record::Played;

use super::game::{Session, Undone};

impl Session {
    /// Goes back to the last real choice that a person made, with the same draw, or by one move if only computers
    /// play. Says whether there was one.
    pub fn undo(&mut self) -> bool {
        let was_chosen = |turn: &Played| {
            !self.has_humans() || (self.player(turn.seat).is_human() && !turn.forced)
        };
        let Some(index) = self.turns.iter().rposition(was_chosen) else {
            return false;
        };
        let draw = self.draw();
        let turns = self.turns.split_off(index);
        let again = turns[0].draw;
        self.practice |= self.is_over();
        let deals = self.deals.split_off(self.deals.len().min(index + 1));
        self.undone.push(Undone { turns, draw, deals });
        self.take_up(Some(again)).is_ok()
    }

    /// Takes back the last [`undo`](Self::undo), and says whether there was one.
    pub fn redo(&mut self) -> bool {
        let Some(Undone { turns, draw, deals }) = self.undone.pop() else {
            return false;
        };
        self.turns.extend(turns);
        self.deals.extend(deals);
        self.take_up(draw).is_ok()
    }

    /// With manual draws, takes back the last one that was typed in, with its move if that has been made. Says whether
    /// there was one.
    pub fn retract_draw(&mut self) -> bool {
        if !self.manual_draws || (self.draw().is_none() && self.turns.pop().is_none()) {
            return false;
        }
        self.practice |= self.is_over();
        self.undone.clear();
        self.take_up(None).is_ok()
    }
}
