//! The pages that cover a game: a search tree, and the review.

use raceboard_core::Seat;
use raceboard_core::text::count;
use raceboard_play::coach::Review;
use raceboard_play::{Edge, Ranking, Session, Tree, TreeNode, Values};
use schemars::JsonSchema;
use serde::Serialize;

use super::scene::{Glow, Scene};
use super::wait::{Loading, Wait};
use crate::tree::{Row, TreeWalk, decision};
use crate::words::explain::{self, TreeWords};
use crate::words::{narrate, review};

/// What covers the game.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub enum Page {
    /// A search tree.
    Tree(TreePage),
    /// The review, under a line about the game.
    Review(String, Loading<ReviewPage>),
}

/// A search tree beside the board.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct TreePage {
    /// The decision, and what was played.
    pub title: String,
    /// The position at the cursor.
    pub scene: Scene,
    /// The nodes.
    pub nodes: Loading<Unfolded>,
}

/// The part of a tree that is in view.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Unfolded {
    /// Each node under its parent.
    pub rows: Vec<TreeRow>,
    /// The one in focus.
    pub cursor: usize,
    /// How much was searched, and by whom.
    pub effort: String,
    /// How the node in focus came by its value.
    pub account: String,
}

/// A node of a tree.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct TreeRow {
    /// How far it lies below the root.
    pub level: usize,
    /// Whether its children are in view.
    pub fold: Fold,
    /// Who made the draw or the move that leads to it.
    pub seat: Seat,
    /// That draw or move.
    pub edge: String,
    /// The same, where there is little room.
    pub short_edge: String,
    /// The odds of the draw.
    pub odds: Option<String>,
    /// `max`, `min`, `chance` or `leaf`.
    pub kind: &'static str,
    /// Why there is less below it than one might expect.
    pub mark: Option<&'static str>,
    /// Its value.
    pub value: String,
}

/// Whether a node's children are in view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Fold {
    Childless,
    Folded,
    Unfolded,
}

/// A game taken apart.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ReviewPage {
    /// The three moves that mattered most.
    pub key_moves: Vec<NotableTurn>,
    /// Each team's chance before each turn, and after the last.
    pub chances: Vec<Values>,
    /// A table of each player's luck and errors, under its heading.
    pub accounts: Vec<Vec<String>>,
    /// What its figures mean.
    pub key: String,
    /// A table of the draws that each player got, under its heading.
    pub draws: Vec<Vec<String>>,
    /// What its cells mean.
    pub draws_key: &'static str,
    /// The seat that is called "you", if one is.
    pub reader: Option<Seat>,
    /// Every mistake, and the draws that swung the game most.
    pub turns: Vec<NotableTurn>,
    /// The one in focus.
    pub cursor: usize,
    /// Why that one was a mistake, if it was.
    pub reason: Option<String>,
    /// Whether anything about the draws was unusual.
    pub verdict: String,
}

/// A turn that mattered.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct NotableTurn {
    /// Who made it.
    pub seat: Seat,
    /// Whether it is one of the few that decided the game.
    pub was_decisive: bool,
    /// Its place among the turns, from 0.
    pub index: usize,
    /// Why it mattered.
    pub text: String,
}

impl ReviewPage {
    pub(crate) fn of(session: &Session, found: &Review, cursor: usize) -> Self {
        let decisive = found.turning_points();
        let turns = found.notable_turns();
        let in_focus = turns.get(cursor).copied();
        let notable = |index: usize| NotableTurn {
            seat: found.turns[index].seat,
            was_decisive: decisive.contains(&index),
            index,
            text: review::turning_point(session, found, index),
        };
        let key_move = |index| NotableTurn {
            text: review::key_move(session, found, index),
            ..notable(index)
        };
        Self {
            key_moves: review::key_moves(session, found)
                .into_iter()
                .map(key_move)
                .collect(),
            chances: found.chances.clone(),
            accounts: review::account_rows(session, found),
            key: review::key(session, found),
            draws: review::draw_rows(session, found),
            draws_key: review::DRAWS_KEY,
            reader: session.addressed(),
            turns: turns.into_iter().map(notable).collect(),
            reason: in_focus.and_then(|index| review::reason(session, found, index)),
            cursor,
            verdict: review::fairness(session, found),
        }
    }
}

impl TreePage {
    pub(crate) fn of(session: &Session, walk: &TreeWalk) -> Self {
        let rows = walk.rows();
        let selected = rows.get(walk.cursor).map(|row| row.node);
        let mut scene =
            Scene::of(selected.map_or(session.position_after(walk.turn), |node| node.position));
        if let Some(TreeNode {
            edge: Edge::Move(choice),
            ..
        }) = selected
        {
            scene.trail(choice.trips());
            for leg in choice.legs() {
                scene.cue(leg.to, Glow::Focus, None);
            }
        }
        let unfolded = walk.ranking.value().and_then(|ranking| {
            let tree = ranking.tree.as_ref()?;
            let words = TreeWords::new(session, explain::Unit::of(ranking), tree);
            Some(Unfolded {
                rows: rows
                    .iter()
                    .map(|row| tree_row(session, &words, row))
                    .collect(),
                cursor: walk.cursor,
                effort: effort(walk, ranking),
                account: account(session, &words, ranking, tree, selected?),
            })
        });
        Self {
            title: title(session, walk).unwrap_or_default(),
            scene,
            nodes: Loading::new(unfolded, Wait::on(&walk.ranking, "Searching...")),
        }
    }
}

fn tree_row(
    session: &Session,
    words: &TreeWords,
    &Row {
        node,
        ref path,
        is_unfolded,
    }: &Row,
) -> TreeRow {
    TreeRow {
        level: path.len(),
        fold: match is_unfolded {
            _ if node.children.is_empty() => Fold::Childless,
            true => Fold::Unfolded,
            false => Fold::Folded,
        },
        seat: node.seat,
        edge: words.edge(node),
        short_edge: match node.edge {
            Edge::Draw(draw, _) => format!(
                "{}[{}]",
                session.symbol(node.seat),
                narrate::face(session.spec(), draw)
            ),
            Edge::Move(_) => words.edge(node),
        },
        odds: words.odds(node),
        kind: explain::kind_name(node.kind),
        mark: words.mark(node),
        value: words.bounded_value(node),
    }
}

fn title(session: &Session, walk: &TreeWalk) -> Option<String> {
    let (position, draw) = decision(session, walk.turn)?;
    let mut title = format!(
        "Turn {}: {}",
        walk.turn + 1,
        narrate::drew(session, position.turn, draw)
    );
    if let Some(played) = session.turns().get(walk.turn) {
        title += &format!(
            " and played {}",
            narrate::written(session.spec(), played.seat, &played.choice)
        );
        if let Some(ranking) = walk.ranking.value()
            && let Some(ranked) = ranking
                .moves
                .iter()
                .find(|ranked| ranked.choice.result == played.choice.result)
        {
            let bound = if ranked.bound { "at most " } else { "" };
            title += &format!(
                ", worth {bound}{}",
                explain::value(explain::Unit::of(ranking), ranked.value, 2)
            );
        }
    }
    Some(title + ".")
}

fn effort(TreeWalk { thinker, .. }: &TreeWalk, ranking: &Ranking) -> String {
    let who = match &thinker.player {
        Some(player) => thinker.varied(player.clone()).to_string(),
        None => {
            let cache = if thinker.flips_cache {
                ", no cache"
            } else {
                ""
            };
            let pruning = if thinker.flips_pruning {
                ", unpruned"
            } else {
                ""
            };
            format!("hints{cache}{pruning}")
        }
    };
    let counts = &ranking.counts;
    let nodes = count(counts.nodes() as usize, "node");
    format!(
        "Depth {}, {nodes}, {} cached, {} pruned ({who})",
        ranking.depth, counts.cache_hits, counts.cutoffs
    )
}

fn account(
    session: &Session,
    words: &TreeWords,
    ranking: &Ranking,
    tree: &Tree,
    node: &TreeNode,
) -> String {
    let mut sentences = Vec::new();
    // The list may have no room for the whole of a long move.
    if let Edge::Move(choice) = &node.edge {
        sentences.push(format!("After {}:", choice.shown()));
    }
    sentences.push(words.derivation(node));
    if std::ptr::eq(node, &tree.root) {
        let team = narrate::team(session, session.spec().team(node.seat));
        sentences.push(format!("All values are for {team}."));
        sentences.extend(explain::cut_notice(tree));
        sentences.push(explain::source(ranking));
    }
    sentences.join(" ")
}
