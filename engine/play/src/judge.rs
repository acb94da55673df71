//! Any of a game's evaluators, chosen once for each search rather than for each position.

use std::path::PathBuf;
use std::sync::Arc;

use raceboard_ai::{HandMade, Progress, Table};
use raceboard_core::Game;
use raceboard_core::text::unknown;

use crate::engine::Loaded;
use crate::shelf::Shelf;
use crate::training::Learned;
use crate::{Error, Eval};

pub(crate) enum Judge {
    Progress(Progress),
    HandMade(HandMade),
    Learned(Arc<Learned>),
    Table(Box<Table>, PathBuf),
}

/// Works out `$body`, compiled once for each type that `$evaluator` can have, and fails if a table proved damaged.
macro_rules! with_evaluator {
    ($judge:expr, |$evaluator:ident| $body:expr) => {{
        let result = match $judge {
            Judge::Progress($evaluator) => $body,
            Judge::HandMade($evaluator) => $body,
            Judge::Learned(learned) => {
                let $evaluator = &learned.network;
                $body
            }
            Judge::Table(table, _) => {
                let $evaluator = &**table;
                $body
            }
        };
        $judge.check().map(|()| result)
    }};
}
pub(crate) use with_evaluator;

impl Judge {
    pub(crate) fn new<G: Game>(rules: &Loaded<G>, eval: &Eval) -> Result<Self, Error> {
        let unprepared =
            || Error::Failed("this player has not been prepared for these rules".to_owned());
        match eval {
            Eval::Progress => Ok(Self::Progress(Progress::new(rules.game.spec()))),
            Eval::Learned => rules.learned()?.map(Self::Learned).ok_or_else(unprepared),
            Eval::Table => rules
                .open_table()?
                .map(|(table, path)| Self::Table(Box::new(table), path))
                .ok_or_else(unprepared),
            Eval::HandMade(name) => {
                let own = G::HAND_SCORE.map(|score| score.name);
                let known = ["progress", "learned", "table"].into_iter().chain(own);
                let found = HandMade::of::<G>()
                    .filter(|_| own == Some(name))
                    .map(Self::HandMade);
                found.ok_or_else(|| {
                    Error::Input(unknown(
                        &format!("{} evaluator", G::INFO.title),
                        name,
                        known,
                    ))
                })
            }
        }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        match self {
            Self::Table(table, path) => table.check().map_err(|fault| Shelf::fault(path, &fault)),
            _ => Ok(()),
        }
    }
}
