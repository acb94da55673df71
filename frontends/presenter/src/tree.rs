//! A walk through a search tree: which decision, whose search, and what is unfolded.

use std::collections::HashSet;

use raceboard_core::{Draw, Position};
use raceboard_play::{Player, Ranking, Session, TreeNode};

use crate::input::TreeInput;
use crate::job::{Pending, Task, Tasks, Thinker};

/// The most moves deep that a tree is recorded.
pub const MAX_TREE_MOVES: u8 = 4;
/// The deepest search that can be asked for from a tree.
const DEEPEST: u8 = 8;

#[derive(Debug)]
pub(crate) struct TreeWalk {
    /// How many turns came before the decision.
    pub(crate) turn: usize,
    pub(crate) thinker: Thinker,
    pub(crate) ranking: Pending<Ranking>,
    /// The nodes that are unfolded, each as the children that lead to it. The root always is.
    unfolded: HashSet<Vec<usize>>,
    pub(crate) cursor: usize,
}

/// A node that is in view.
pub(crate) struct Row<'a> {
    pub(crate) node: &'a TreeNode,
    pub(crate) path: Vec<usize>,
    pub(crate) is_unfolded: bool,
}

/// The seat's own computer, if it has one that searches.
fn thinker_at(session: &Session, turn: usize) -> Thinker {
    let player = session.player(session.position_after(turn).turn);
    let searches = player.eval().is_some() && !matches!(player, Player::Random | Player::Mcts(_));
    Thinker {
        player: searches.then(|| player.clone()),
        ..Thinker::default()
    }
}

/// The position and the draw that follow so many turns.
pub(crate) fn decision(session: &Session, turn: usize) -> Option<(Position, Draw)> {
    let draw = session
        .turns()
        .get(turn)
        .map(|played| played.draw)
        .or(session.draw())?;
    Some((session.position_after(turn), draw))
}

fn had_choice(session: &Session, turn: usize) -> bool {
    session
        .turns()
        .get(turn)
        .map_or_else(|| !session.is_forced(), |played| !played.forced)
}

impl TreeWalk {
    /// The tree that a computer really played by.
    pub(crate) fn recorded(session: &Session, turn: usize, ranking: Pending<Ranking>) -> Self {
        Self {
            turn,
            thinker: thinker_at(session, turn),
            ranking,
            unfolded: HashSet::new(),
            cursor: 0,
        }
    }

    /// Searches again at the first of these turns that left a choice.
    pub(crate) fn at(
        session: &Session,
        mut turns: impl Iterator<Item = usize>,
        jobs: &mut Tasks,
    ) -> Option<Self> {
        let turn = turns.find(|&turn| had_choice(session, turn))?;
        Self::search(session, turn, thinker_at(session, turn), jobs)
    }

    pub(crate) fn search(
        session: &Session,
        turn: usize,
        thinker: Thinker,
        jobs: &mut Tasks,
    ) -> Option<Self> {
        let (position, draw) = decision(session, turn)?;
        let ranking = Pending::start(Task::Tree(position, draw, thinker.clone()), jobs);
        Some(Self {
            thinker,
            ..Self::recorded(session, turn, ranking)
        })
    }

    pub(crate) fn rows(&self) -> Vec<Row<'_>> {
        let tree = self
            .ranking
            .value()
            .and_then(|ranking| ranking.tree.as_ref());
        let mut waiting = Vec::from_iter(tree.map(|tree| (&tree.root, Vec::new())));
        let mut rows = Vec::new();
        while let Some((node, path)) = waiting.pop() {
            let is_unfolded = path.is_empty() || self.unfolded.contains(&path);
            if is_unfolded {
                for (index, child) in node.children.iter().enumerate().rev() {
                    waiting.push((child, [&path[..], &[index]].concat()));
                }
            }
            rows.push(Row {
                node,
                path,
                is_unfolded,
            });
        }
        rows
    }

    pub(crate) fn step(&mut self, input: TreeInput, session: &Session, jobs: &mut Tasks) {
        let mut thinker = self.thinker.clone();
        let mut vary = |deeper: i8, mut thinker: Thinker| {
            let depth = thinker
                .depth
                .or(self.ranking.value().map(|ranking| ranking.depth));
            thinker.depth = Some(
                depth
                    .unwrap_or(1)
                    .saturating_add_signed(deeper)
                    .clamp(1, DEEPEST),
            );
            Self::search(session, self.turn, thinker, jobs)
        };
        let next = match input {
            TreeInput::Deepen(moves) => vary(moves, thinker),
            TreeInput::SwitchCache => {
                thinker.flips_cache ^= true;
                vary(0, thinker)
            }
            TreeInput::SwitchPruning => {
                thinker.flips_pruning ^= true;
                vary(0, thinker)
            }
            TreeInput::Earlier => Self::at(session, (0..self.turn).rev(), jobs),
            TreeInput::Later => Self::at(session, self.turn + 1..=session.turns().len(), jobs),
            TreeInput::Move(rows) => return self.point_at(self.cursor.saturating_add_signed(rows)),
            TreeInput::Unfold => return self.unfold(),
            TreeInput::Fold => return self.fold(),
        };
        if let Some(next) = next {
            *self = next;
        }
    }

    pub(crate) fn point_at(&mut self, row: usize) {
        self.cursor = row.min(self.rows().len().saturating_sub(1));
    }

    /// Unfolds the node under the cursor, or folds it.
    pub(crate) fn toggle(&mut self) {
        let row = self.rows().into_iter().nth(self.cursor);
        let Some(Row { path, .. }) = row.filter(|row| !row.node.children.is_empty()) else {
            return;
        };
        if !self.unfolded.remove(&path) {
            self.unfolded.insert(path);
        }
    }

    fn unfold(&mut self) {
        if self
            .rows()
            .get(self.cursor)
            .is_some_and(|row| row.is_unfolded)
        {
            self.point_at(self.cursor + 1);
        } else {
            self.toggle();
        }
    }

    fn fold(&mut self) {
        let rows = self.rows();
        match rows.get(self.cursor) {
            Some(here) if !here.is_unfolded => {
                let parent = rows[..self.cursor]
                    .iter()
                    .rposition(|row| row.path.len() < here.path.len());
                self.cursor = parent.unwrap_or(0);
            }
            _ => self.toggle(),
        }
    }
}
