//! The page that walks a search tree: which decision, whose search, and what is unfolded.

mod view;

use std::collections::HashSet;

use crossterm::event::KeyCode;
use raceboard_core::{Draw, Luck, Position};
use raceboard_play::coach::Coach;
use raceboard_play::{Budget, Edge, Player, Search, Session, Thought, TreeNode};

use crate::canvas::Action;
use crate::context::Context;
use crate::task::Task;

/// How many moves deep a tree is recorded, if it is not too large.
pub(super) const RECORDED_MOVES: u8 = 4;
/// The deepest search that the page offers.
const DEEPEST: u8 = 8;
const PAGE_ROWS: usize = 8;

pub(super) struct TreePage {
    /// How many turns came before the decision.
    turn: usize,
    thinker: Thinker,
    thought: Task<Thought>,
    /// The nodes that are unfolded, each as the children that lead to it. The root always is.
    unfolded: HashSet<Vec<usize>>,
    cursor: usize,
}

/// Whose search is shown.
#[derive(Clone)]
struct Thinker {
    /// The coach, if nobody else.
    player: Option<Player>,
    /// What the user has changed.
    depth: Option<u8>,
    flips_cache: bool,
    flips_pruning: bool,
}

/// A node that is in view.
struct Row<'a> {
    node: &'a TreeNode,
    path: Vec<usize>,
    is_unfolded: bool,
}

impl Thinker {
    /// The seat's own computer, if it has one that searches.
    fn of(session: &Session, turn: usize) -> Self {
        let player = session.player(session.position_after(turn).turn);
        let player = (player.eval().is_some() && *player != Player::Random).then(|| player.clone());
        Self {
            player,
            depth: None,
            flips_cache: false,
            flips_pruning: false,
        }
    }

    /// Once anything is changed, any player becomes a plain search to a fixed depth.
    fn varied(&self, player: Player) -> Player {
        let (Some(depth), Some(eval)) = (self.depth, player.eval()) else {
            return player;
        };
        let mut search = Search::new(Budget::Depth(depth));
        search.eval = eval.clone();
        if let Player::Search(own) = &player {
            (search.cache, search.prune) = (own.cache, own.prune);
        }
        (search.cache, search.prune) = (
            search.cache != self.flips_cache,
            search.prune != self.flips_pruning,
        );
        Player::Search(search)
    }
}

/// The position and the draw of the decision that follows so many turns, unless there was no choice.
fn decision(session: &Session, turn: usize) -> Option<(Position, Draw)> {
    let draw = match session.turns().get(turn) {
        Some(played) => (!played.forced).then_some(played.draw),
        None => session
            .draw()
            .filter(|_| turn == session.turns().len() && !session.is_forced()),
    };
    Some((
        session.position_after(turn.min(session.turns().len())),
        draw?,
    ))
}

impl TreePage {
    /// The tree that a computer really played by.
    pub(super) fn recorded(session: &Session, turn: usize, thought: Task<Thought>) -> Self {
        Self {
            turn,
            thinker: Thinker::of(session, turn),
            thought,
            unfolded: HashSet::new(),
            cursor: 0,
        }
    }

    /// Searches again at the first of these turns that left a choice.
    pub(super) fn at(
        session: &Session,
        mut turns: impl Iterator<Item = usize>,
        context: &mut Context,
    ) -> Option<Self> {
        let turn = turns.find(|&turn| decision(session, turn).is_some())?;
        Self::search(session, turn, Thinker::of(session, turn), context)
    }

    fn search(
        session: &Session,
        turn: usize,
        thinker: Thinker,
        context: &mut Context,
    ) -> Option<Self> {
        let ((position, draw), rules) = (decision(session, turn)?, session.rules().clone());
        let (asked, threads) = (thinker.clone(), context.threads);
        let thought = Task::start(context, move |watch| {
            let coach = || Coach::new(&rules, threads, watch).map(|coach| coach.player(0));
            let player = asked.varied(asked.player.clone().map_or_else(coach, Ok)?);
            rules.prepare(&player, threads, watch)?;
            let mut computer = rules.computer(&player, 1)?;
            computer.record_tree(RECORDED_MOVES);
            computer.think(&position, draw, Luck::new(0), watch)
        });
        Some(Self {
            thinker,
            ..Self::recorded(session, turn, thought)
        })
    }

    fn rows(&self) -> Vec<Row<'_>> {
        let root = self
            .thought
            .value()
            .and_then(|thought| thought.tree.as_ref())
            .map(|tree| (&tree.root, Vec::new()));
        let (mut rows, mut waiting) = (Vec::new(), Vec::from_iter(root));
        while let Some((node, path)) = waiting.pop() {
            let is_unfolded = path.is_empty() || self.unfolded.contains(&path);
            let children = node
                .children
                .iter()
                .enumerate()
                .rev()
                .filter(|_| is_unfolded);
            waiting.extend(children.map(|(index, child)| (child, [&path[..], &[index]].concat())));
            rows.push(Row {
                node,
                path,
                is_unfolded,
            });
        }
        rows
    }

    /// Returns whether the page stays open.
    pub(super) fn update(
        &mut self,
        action: Action,
        session: &Session,
        context: &mut Context,
    ) -> bool {
        let (mut thinker, turn) = (self.thinker.clone(), self.turn);
        let depth = thinker
            .depth
            .or(self.thought.value().map(|thought| thought.depth))
            .unwrap_or(1);
        let next = match action {
            Action::Key(KeyCode::Esc | KeyCode::Char('t')) => return false,
            Action::Key(KeyCode::Char('[')) => Self::at(session, (0..turn).rev(), context),
            Action::Key(KeyCode::Char(']')) => {
                Self::at(session, turn + 1..=session.turns().len(), context)
            }
            Action::Key(KeyCode::Char(key @ ('+' | '=' | '-' | 'c' | 'x'))) => {
                let step = i8::from(matches!(key, '+' | '=')) - i8::from(key == '-');
                thinker.depth = Some(depth.saturating_add_signed(step).clamp(1, DEEPEST));
                thinker.flips_cache ^= key == 'c';
                thinker.flips_pruning ^= key == 'x';
                Self::search(session, turn, thinker, context)
            }
            _ => {
                self.walk(action, session, context);
                None
            }
        };
        if let Some(next) = next {
            *self = next;
        }
        true
    }

    fn walk(&mut self, action: Action, session: &Session, context: &mut Context) {
        let (rows, here) = (self.rows(), self.cursor);
        let Some(Row {
            node,
            path,
            is_unfolded,
        }) = rows.get(here)
        else {
            return;
        };
        let parent = || {
            rows[..here]
                .iter()
                .rposition(|row| row.path.len() < path.len())
                .unwrap_or(0)
        };
        let (cursor, flips) = match action {
            Action::Key(KeyCode::Down | KeyCode::Tab) => (here + 1, false),
            Action::Key(KeyCode::Up | KeyCode::BackTab) => (here.saturating_sub(1), false),
            Action::Key(KeyCode::PageDown) => (here + PAGE_ROWS, false),
            Action::Key(KeyCode::PageUp) => (here.saturating_sub(PAGE_ROWS), false),
            Action::Key(KeyCode::Home) => (0, false),
            Action::Key(KeyCode::Right) => (here + usize::from(*is_unfolded), !is_unfolded),
            Action::Key(KeyCode::Left) if !is_unfolded => (parent(), false),
            Action::Key(KeyCode::Left | KeyCode::Enter | KeyCode::Char(' ')) => (here, true),
            Action::Row(row) => (row, row == here),
            Action::Key(KeyCode::Char('w')) => {
                let draw = if let Edge::Draw(draw, _) = node.edge {
                    Some(draw)
                } else {
                    None
                };
                return context.note(session.spec(), node.position, draw);
            }
            _ => return,
        };
        let flipped = (flips && !node.children.is_empty()).then(|| path.clone());
        self.cursor = cursor.min(rows.len() - 1);
        if let Some(path) = flipped.filter(|path| !self.unfolded.remove(path)) {
            self.unfolded.insert(path);
        }
    }
}
