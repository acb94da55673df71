//! The hand-made evaluation `squares`.

use raceboard_core::{Game, Seat, Term};

use crate::rules::{House, Rules};
use crate::squares::Squares;
use crate::{Senet, State};

const PAWN_OFF: i32 = 2000;

/// For each byte of a set of squares, how much more its pawns score than if they were off.
#[derive(Debug)]
pub(crate) struct ScoreTable(Vec<[[i32; 256]; 4]>);

impl ScoreTable {
    pub(crate) fn new(rules: &Rules) -> Self {
        let byte = |first: u8| {
            std::array::from_fn(|pawns| {
                (0..8)
                    .filter(|bit| pawns >> bit & 1 == 1)
                    .map(|bit| worth(rules, first + bit) - PAWN_OFF)
                    .sum()
            })
        };
        let words = (0..=rules.square(House::Horus)).step_by(32);
        Self(
            words
                .map(|first| [0, 8, 16, 24].map(|offset| byte(first + offset)))
                .collect(),
        )
    }

    #[inline]
    fn difference(&self, mut ours: Squares, mut theirs: Squares) -> i32 {
        let mut lead = 0;
        for tables in &self.0 {
            let sum = |side: Squares| -> i32 {
                tables
                    .iter()
                    .zip((side.0 as u32).to_le_bytes())
                    .map(|(table, byte)| table[usize::from(byte)])
                    .sum()
            };
            lead += sum(ours) - sum(theirs);
            ours = ours >> 32;
            theirs = theirs >> 32;
        }
        lead
    }
}

/// A pawn scores the square of its steps. Just before Happiness it needs an exact 1, so it counts as two further back.
fn worth(rules: &Rules, square: u8) -> i32 {
    let awkward = rules.stop_at_happiness && square + 1 == rules.square(House::Happiness);
    (i32::from(square) - if awkward { 3 } else { 1 }).pow(2)
}

/// Seat 0's score less seat 1's.
#[inline]
pub(crate) fn lead(game: &Senet, state: &State) -> f64 {
    let lead = game.scores.difference(state.own, state.foe);
    f64::from(if state.turn == Seat(0) { lead } else { -lead })
}

pub(crate) fn terms(game: &Senet, state: &State) -> Vec<Term> {
    let mut terms = Vec::new();
    game.pawns(state, |seat, place| {
        let square = game.track.square(place);
        let points = if square == game.track.off {
            PAWN_OFF
        } else {
            worth(&game.rules, square)
        };
        terms.push(Term {
            seat,
            label: game.spec.board.name(place).to_owned(),
            points: points.into(),
        });
    });
    terms
}
