//! The tree beside a board that follows its cursor, over the sum that gives the node its value.

use raceboard_core::text::count;
use raceboard_core::{Board, Position};
use raceboard_play::{Edge, Session, Thought, Tree, TreeNode};
use raceboard_text::explain::{self, TreeWords};
use raceboard_text::{BoardView, Geometry, Glow, narrate};
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{Row, TreePage};
use crate::canvas::{Canvas, below, beside, centred, fit, hint, row, scroll_to};

const LEAST_LIST: Size = Size::new(30, 10);
const WIDEST_LIST: u16 = 70;
/// The line of counts, and three for the sum.
const FOOT: u16 = 4;

/// The board's size and place, and the list's place: side by side, unless one over the other gives larger squares.
fn arrange(board: &Board, body: Rect) -> (Geometry, Rect, Rect) {
    let above = Geometry::fit(
        board,
        Size::new(
            body.width,
            body.height
                .saturating_sub(LEAST_LIST.height.max(body.height / 2)),
        ),
    );
    let aside = Geometry::fit(
        board,
        Size::new(
            body.width - LEAST_LIST.width.max(body.width / 3),
            body.height,
        ),
    );
    match (above, aside.unwrap_or(Geometry::smallest(board))) {
        (Some(above), aside) if above.is_better_than(aside) => {
            let (size, list) = (above.size(), below(body, above.size().height));
            (
                above,
                centred(
                    Rect {
                        height: size.height,
                        ..body
                    },
                    size.width,
                    size.height,
                ),
                centred(list, WIDEST_LIST, list.height),
            )
        }
        (_, aside) => {
            let (size, list) = (aside.size(), beside(body, aside.size().width));
            let place = Rect {
                width: size.width,
                height: size.height,
                ..body
            };
            (
                aside,
                place,
                Rect {
                    width: list.width.min(WIDEST_LIST),
                    ..list
                },
            )
        }
    }
}

impl TreePage {
    pub(in crate::game) fn view(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        session: &Session,
        debug: bool,
    ) {
        let (look, rows) = (canvas.look, self.rows());
        let body = Rect {
            height: area.height - 2 - FOOT,
            ..below(area, 1)
        };
        let foot = Rect {
            width: area.width - 2,
            height: FOOT,
            ..beside(below(area, 1 + body.height), 1)
        };
        let (geometry, board, list) = arrange(&session.spec().board, body);
        let selected = rows.get(self.cursor).map(|row| row.node);
        let position: Position =
            selected.map_or(session.position_after(self.turn), |node| node.position);
        let mut view = BoardView::of(session, position, geometry, look);
        if let Some(TreeNode {
            edge: Edge::Move(choice),
            ..
        }) = selected
        {
            for trip in choice.trips() {
                view.cue(trip.from, Glow::Trail, None);
                view.cue(
                    trip.to,
                    if trip.motion.is_chosen() {
                        Glow::Focus
                    } else {
                        Glow::Trail
                    },
                    None,
                );
            }
        }
        canvas.draw(board, view);

        let thought = self
            .thought
            .value()
            .and_then(|thought| Some((thought, thought.tree.as_ref()?)));
        let title = fit(
            &self.title(session, thought.map(|(thought, _)| thought)),
            usize::from(area.width) - 8,
        );
        canvas.draw(
            row(area, 0),
            Line::from(vec![Span::styled(" TREE  ", look.accent()), title.into()]),
        );
        if let (Some((thought, tree)), Some(node)) = (thought, selected) {
            let (words, first) = (
                TreeWords::new(session, thought.scale, tree),
                scroll_to(self.cursor, rows.len(), list.height),
            );
            for (index, entry) in rows.iter().enumerate().skip(first).take(list.height.into()) {
                let line = line(canvas, session, &words, entry, list.width - 2);
                canvas.item(row(list, index - first), line, index == self.cursor, index);
            }
            let inside = canvas.heading(foot, &self.effort(thought));
            canvas.paragraph(
                inside,
                &self.account(session, &words, tree, node),
                Style::new(),
            );
        } else {
            canvas.waiting(foot, &self.thought, "Searching...");
        }
        let hints = [
            hint("arrows", "walk"),
            hint("+/-", "depth"),
            hint("c", "cache"),
            hint("x", "pruning"),
            hint("[/]", "turn"),
            hint("w", "position"),
            hint("?", "help"),
            hint("Esc", if debug { "go on" } else { "back" }),
        ];
        canvas.keys(row(area, usize::from(area.height) - 1), &hints);
    }

    fn title(&self, session: &Session, thought: Option<&Thought>) -> String {
        let Some((position, draw)) = super::decision(session, self.turn) else {
            return String::new();
        };
        let played = session.turns().get(self.turn).map(|played| {
            let ranked = thought.and_then(|thought| {
                let ranked = thought
                    .moves
                    .iter()
                    .find(|ranked| ranked.choice.result == played.choice.result)?;
                let bound = if ranked.bound { "at most " } else { "" };
                Some(format!(
                    ", worth {bound}{}",
                    explain::value(thought.scale, ranked.value, 2)
                ))
            });
            format!(
                " and played {}{}",
                played.choice.notation,
                ranked.unwrap_or_default()
            )
        });
        format!(
            "Turn {}: {}{}.",
            self.turn + 1,
            narrate::drew(session, position.turn, draw),
            played.unwrap_or_default()
        )
    }

    fn effort(&self, thought: &Thought) -> String {
        let who = self.thinker.player.clone().map_or_else(
            || {
                let off = |flipped: bool, what| if flipped { what } else { "" };
                format!(
                    "hints{}{}",
                    off(self.thinker.flips_cache, ", no cache"),
                    off(self.thinker.flips_pruning, ", unpruned")
                )
            },
            |player| self.thinker.varied(player).to_string(),
        );
        let counts = &thought.counts;
        format!(
            "Depth {}, {}, {} cached, {} pruned ({who})",
            thought.depth,
            count(counts.nodes() as usize, "node"),
            counts.cache_hits,
            counts.cutoffs
        )
    }

    fn account(
        &self,
        session: &Session,
        words: &TreeWords,
        tree: &Tree,
        node: &TreeNode,
    ) -> String {
        // The list may have no room for the whole of a long move.
        let mv = matches!(node.edge, Edge::Move(_)).then(|| format!("After {}:", words.edge(node)));
        let mut sentences: Vec<String> = mv.into_iter().chain([words.derivation(node)]).collect();
        if self.cursor == 0 {
            sentences.push(format!(
                "All values are for {}.",
                narrate::team(session, session.spec().team(node.seat))
            ));
            sentences.extend(explain::cut_notice(tree));
        }
        sentences.join(" ")
    }
}

/// What leads to a node, in the colour of whoever did it, and then its kind and its value.
fn line(
    canvas: &Canvas,
    session: &Session,
    words: &TreeWords,
    entry: &Row,
    width: u16,
) -> Line<'static> {
    let (
        Row {
            node,
            path,
            is_unfolded,
        },
        look,
    ) = (entry, canvas.look);
    let is_wide = width > 44;
    let fold = match (node.children.is_empty(), is_unfolded) {
        (true, _) => "  ",
        (false, true) => "- ",
        (false, false) => "+ ",
    };
    let indent = " ".repeat(path.len() * if is_wide { 2 } else { 1 });
    let edge = match &node.edge {
        Edge::Draw(draw, _) if !is_wide => {
            format!(
                "{}[{}]",
                session.symbol(node.seat),
                narrate::face(session.spec(), *draw)
            )
        }
        _ => words.edge(node),
    };
    let odds = words
        .odds(node)
        .map(|odds| format!("{}{odds}", if is_wide { ", odds " } else { " " }))
        .unwrap_or_default();
    let kind = match (explain::kind_name(node.kind), words.mark(node)) {
        (kind, Some(mark)) if is_wide => format!("{kind}, {mark}"),
        (kind, mark) => mark.unwrap_or(kind).to_owned(),
    };
    let value = format!(" {:>6}", words.bounded_value(node));
    let room =
        usize::from(width).saturating_sub(indent.len() + fold.len() + kind.len() + value.len() + 1);
    let edge = fit(&edge, edge.width().min(room));
    let odds = fit(&odds, room - edge.width());
    Line::from(vec![
        Span::styled(indent + fold, look.accent()),
        Span::styled(
            edge,
            look.ink(session.spec().sides[node.seat.index()].colour),
        ),
        Span::styled(format!("{odds} {kind}"), look.quiet()),
        Span::raw(value),
    ])
}
