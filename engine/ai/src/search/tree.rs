//! A recorded search as plain data, which needs no knowledge of the game's types.

use raceboard_core::{Choice, Draw, Game, Position, Seat, Team, Turn};

use super::trace::{Shortcut, Visit};
use super::utility::Utility;
use crate::{Node, Scale, Values};

/// The top of the tree that a search visited in its last round.
#[derive(Clone, Debug, PartialEq)]
pub struct Tree {
    /// The choice that the search was asked about.
    pub root: TreeNode,
    /// How many moves deep it is recorded.
    pub moves: u8,
    /// Whether that is less than was asked for, because of [`MAX_TREE_NODES`](crate::MAX_TREE_NODES).
    pub is_cut: bool,
}

/// What happens at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    /// The root mover's team chooses a move.
    Max,
    /// Another team chooses the move that is best for itself.
    Min,
    /// A throw or card is drawn. It has no children if its value was cached, or the recording ends here.
    Chance,
    /// The search stops here: the game is won, or the depth is used up.
    Leaf,
}

/// What leads to a node.
#[derive(Clone, Debug, PartialEq)]
pub enum Edge {
    /// A draw, with its probability. That of the root is 1.
    Draw(Draw, f64),
    /// A move.
    Move(Box<Choice>),
}

/// A node that a search visited.
#[derive(Clone, Debug, PartialEq)]
pub struct TreeNode {
    /// What happens here.
    pub kind: NodeKind,
    /// What leads here.
    pub edge: Edge,
    /// Who made that draw or move.
    pub seat: Seat,
    /// The position here.
    pub position: Position,
    /// What it is worth to each team.
    pub values: Values,
    /// Why it was not searched in full, if it was not.
    pub shortcut: Option<Shortcut>,
    /// Whether it has no children only because the recording ends here, while the search went on.
    pub goes_deeper: bool,
    /// The draws in their order, or the moves that were searched, the best first.
    pub children: Vec<TreeNode>,
    /// The notation of the moves that were not searched.
    pub skipped: Vec<String>,
}

/// Turns visits into nodes, by making their moves again.
pub(super) struct TreeBuilder<'a, G> {
    pub(super) game: &'a G,
    pub(super) scale: Scale,
    pub(super) root_team: Team,
}

impl<G: Game> TreeBuilder<'_, G> {
    /// The node at which `seat` chooses among those of `visits` that have this draw, with `depth` moves to go.
    pub(super) fn choice<W: Utility>(
        &self,
        (node, seat, depth): (&Node<G>, Seat, u8),
        (draw, probability): (Draw, f64),
        best: W,
        visits: &[Visit<G::Move, W>],
    ) -> TreeNode {
        let game = self.game;
        let team = self.game.spec().team(seat);
        let mut searched: Vec<_> = visits
            .iter()
            .filter_map(|visit| Some((visit.mv.filter(|_| visit.draw == draw)?, visit)))
            .collect();
        searched
            .sort_by_cached_key(|(_, visit)| (visit.value.demerit(team), visit.value.rivals(team)));
        let children: Vec<TreeNode> = searched
            .iter()
            .map(|&(mv, visit)| self.result((node, seat, depth), mv, visit))
            .collect();

        let mut moves = Vec::new();
        game.essential_moves(&node.state, draw, &mut moves);
        let is_new = |choice: &Choice| children.iter().all(|child| child.position != choice.result);
        let unsearched = moves
            .into_iter()
            .filter(|mv| searched.iter().all(|(seen, _)| seen != mv));
        let skipped = unsearched
            .map(|mv| Choice::of(game, &node.state, node.discards, draw, mv))
            .filter(is_new);
        TreeNode {
            kind: if team == self.root_team {
                NodeKind::Max
            } else {
                NodeKind::Min
            },
            edge: Edge::Draw(draw, probability),
            seat,
            position: Position::of(game, &node.state, node.discards),
            values: best.values(self.scale),
            shortcut: None,
            goes_deeper: false,
            skipped: skipped.map(|choice| choice.notation).collect(),
            children,
        }
    }

    /// The node after a move.
    fn result<W: Utility>(
        &self,
        (node, seat, depth): (&Node<G>, Seat, u8),
        mv: G::Move,
        visit: &Visit<G::Move, W>,
    ) -> TreeNode {
        let game = self.game;
        let after = node.after(self.game, visit.draw, mv);
        let mut children = Vec::new();
        let mut goes_deeper = false;
        let mut kind = NodeKind::Leaf;
        if let Turn::Draws(next) = game.turn(&after.state)
            && depth > 1
        {
            kind = NodeKind::Chance;
            let branch = |(draw, probability)| {
                let chosen = visit
                    .below
                    .iter()
                    .find(|visit| visit.draw == draw && visit.mv.is_none())?;
                Some(self.choice(
                    (&after, next, depth - 1),
                    (draw, probability),
                    chosen.value,
                    &visit.below,
                ))
            };
            children.extend(game.spec().chance.odds(after.discards).filter_map(branch));
            goes_deeper = children.is_empty() && visit.shortcut != Some(Shortcut::Cached);
        }
        let choice = Choice::of(game, &node.state, node.discards, visit.draw, mv);
        TreeNode {
            kind,
            position: choice.result,
            edge: Edge::Move(Box::new(choice)),
            seat,
            values: visit.value.values(self.scale),
            shortcut: visit.shortcut,
            goes_deeper,
            children,
            skipped: Vec::new(),
        }
    }
}
