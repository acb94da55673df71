//! The guide of a first game: one short lesson at each of a newcomer's turns.

use std::collections::BTreeSet;

use raceboard_play::Session;

use crate::tips::{self, Tip};
use crate::words::narrate;

/// What is said beside a prompt.
#[derive(Debug, Default)]
pub(crate) struct Briefing {
    pub(crate) tip: Option<Tip>,
    /// Whether nobody has a choice left, so that the game can be run out.
    pub(crate) is_down_to_luck: bool,
}

/// How far the guide has come.
#[derive(Debug)]
pub(crate) struct Guide {
    lessons: Vec<String>,
    given: usize,
    /// The squares that it has explained, whatever earlier games did.
    explained: BTreeSet<String>,
}

impl Guide {
    /// The guide of a game, at the lesson that its turns so far have led to.
    pub(crate) fn new(session: &Session) -> Self {
        let noun = narrate::draw_noun(session.spec());
        let first = format!(
            "Each turn begins with a {noun}. Pick a marked pawn, and the place where it would land lights up."
        );
        let sentences = session
            .spec()
            .rules
            .iter()
            .flat_map(|rule| rule.split_inclusive(". "))
            .map(|sentence| sentence.trim().to_owned());
        let last = [
            "Not sure what to do? A hint ranks your moves and says why. Undo takes a move back.",
            "That is all there is to it. Now bring your pawns in first!",
        ];
        let lessons = [first]
            .into_iter()
            .chain(sentences)
            .chain(last.map(String::from));
        let moved = |turn: &&raceboard_core::record::Played| {
            session.player(turn.seat).is_human() && !turn.choice.is_pass()
        };
        Self {
            lessons: lessons.collect(),
            given: session
                .turns()
                .iter()
                .filter(moved)
                .count()
                .saturating_sub(1),
            explained: BTreeSet::new(),
        }
    }

    /// What to say at this prompt: a special square that has come into play, or else the next lesson.
    pub(crate) fn next(&mut self, session: &Session) -> Option<Tip> {
        if let Some(tip) = tips::find(session, &self.explained).filter(|_| self.given > 0) {
            self.explained.insert(tip.key.clone());
            return Some(tip);
        }
        let lesson = self.lessons.get(self.given)?.clone();
        self.given += 1;
        let title = format!("Guide {} of {}", self.given, self.lessons.len());
        Some(Tip::new(title, lesson))
    }
}
