//! The sentences on pawns that meet.

use raceboard_core::text::count;

use super::{Landmarks, those};
use crate::file::{GameFile, Hit, Overtake, Own, Safe};

impl GameFile {
    pub(super) fn meeting(&self, board: &Landmarks) -> impl Iterator<Item = String> {
        let own = match (self.own, self.has_partners() && !self.hit_partners) {
            (Own::Hit, false) => {
                "A pawn that lands on one of its own side hits it, as it would an enemy."
            }
            (Own::Hit, true) => {
                "A pawn that lands on one of its own team hits it, as it would an enemy."
            }
            (Own::Refuse, false) => "A pawn may not land on one of its own side.",
            (Own::Refuse, true) => "A pawn may not land on one of its own team.",
            (Own::Share, false) => "Pawns of one side share squares.",
            (Own::Share, true) => "Pawns of one team share squares.",
            (Own::Join, false) => "Pawns of one colour that meet travel together from then on.",
            (Own::Join, true) => {
                "Pawns of one colour that meet travel together from then on. Partners share squares."
            }
        };
        let refuge = match board.has_start {
            true => format!("back to {}", self.start()),
            false => "to the rearmost empty square of its route".to_owned(),
        };
        let hit = match self.hit {
            Hit::Start => format!("Landing on an enemy sends it {refuge}."),
            Hit::Swap if board.has_one_route => {
                "Landing on an enemy sends it to where the pawn came from.".into()
            }
            Hit::Swap => format!(
                "Landing on an enemy sends it to where the pawn came from, or {refuge} if that is not on its route."
            ),
            Hit::Rearmost => {
                "Landing on an enemy sends it to the rearmost empty square of its route.".into()
            }
            Hit::FirstSquare => "Landing on an enemy sends it to the first square of its route, whoever stands there, and however many.".into(),
            Hit::Pin => "Landing on an enemy pins it: it cannot move until every pawn on top of it has left, and only \
                the team on top may land there. If pins leave nobody a move, the game begins again.".into(),
            Hit::None => "Enemies share squares, and nobody is hit.".into(),
            Hit::Refuse => "No pawn may land on an enemy.".into(),
        };
        let most = self.most_on_square.map_or(0, |most| most.get());
        those([
            (self.pawns.get() > 1 || self.has_partners(), own.to_owned()),
            (
                self.hit_partners && self.has_partners(),
                "A partner's pawn is hit as an enemy's is.".into(),
            ),
            (
                self.partners_go_to.is_some() && self.has_partners(),
                format!(
                    "A pawn that its partner hits goes to {}, and hits any pawn there. It cannot be hit so while \
                     its own colour holds that square.",
                    board.partners_go_to
                ),
            ),
            (true, hit),
            (
                self.must_hit,
                "A player who can hit with a single count must.".into(),
            ),
            (
                most > 0,
                format!(
                    "An ordinary square holds at most {}.",
                    count(most.into(), "pawn")
                ),
            ),
            (
                self.overtake == Overtake::Others,
                "No pawn may pass one of its own colour.".into(),
            ),
        ])
    }

    pub(super) fn formations(&self, board: &Landmarks) -> impl Iterator<Item = String> {
        let stack = |pawns: u8| format!("{pawns} or more pawns of one colour on a square");
        let row = |pawns: u8| match pawns {
            1 => "pawns of any number".to_owned(),
            _ => format!("{pawns} or more pawns of one colour on squares in a row"),
        };
        let safe = |pawns: String| format!("An enemy cannot hit {pawns}: {}.", self.shelter());
        let sentences = [
            self.block
                .stack
                .map(|pawns| match self.block.own {
                true => format!("No pawn may pass or land on {}, not even one of their own.", stack(pawns.get())),
                false => format!("No enemy may pass or land on {}.", stack(pawns.get())),
            }),
            (!self.block.open_on.is_empty()).then(|| {
                let throws = self.throws_in_words(&self.block.open_on);
                format!("With a {throws}, a pawn must first be moved off such a block of the player's own, if one can be.")
            }),
            self.block.apart.then(|| {
                "Two pawns that begin a move in one block may not land on each other during that move, except at home.".to_owned()
            }),
            self.block.row.map(|pawns| {
                let exception = match self.goal_squares {
                    Some(_) => "",
                    None => ", except on a move that takes it home",
                };
                format!("No enemy may pass {}{exception}.", row(pawns.get()))
            }),
            self.row_limit.as_ref().map(|limit| {
                let within = limit.up_to.as_ref().map(|_| format!(", among those up to {}", board.row_limit));
                let unless = if limit.unless_passed { ", unless a pawn of that enemy is beyond them" } else { "" };
                let squares = count(limit.most.get().into(), "square");
                format!("No pawn may land so that its colour holds more than {squares} in a row of an enemy's route{}{unless}.", within.unwrap_or_default())
            }),
            self.protect.stack.map(|pawns| safe(stack(pawns.get()))),
            self.protect.row.map(|pawns| safe(row(pawns.get()))),
        ];
        sentences.into_iter().flatten()
    }

    pub(super) fn shelter(&self) -> &'static str {
        match self.safe {
            Safe::Refuse => "no enemy may land on them",
            Safe::Share => "an enemy only shares their square",
        }
    }
}
