//! The tree beside a board that follows its cursor, over the sum that gives the node its value.

use raceboard_core::Board;
use raceboard_play::Session;
use raceboard_presenter::view::{Fold, Loading, TreePage, TreeRow};
use raceboard_text::{BoardView, Geometry, Look};
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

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
            let size = above.size();
            let list = below(body, above.size().height);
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
            let size = aside.size();
            let list = beside(body, aside.size().width);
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

pub(super) fn view(
    canvas: &mut Canvas,
    area: Rect,
    session: &Session,
    page: &TreePage,
    debug: bool,
) {
    let look = canvas.look;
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
    canvas.draw(board, BoardView::of(session, &page.scene, geometry, look));
    let title = fit(&page.title, usize::from(area.width) - 8);
    canvas.draw(
        row(area, 0),
        Line::from(vec![Span::styled(" TREE  ", look.accent()), title.into()]),
    );
    match &page.nodes {
        Loading::Ready(tree) => {
            let first = scroll_to(tree.cursor, tree.rows.len(), list.height);
            for (index, node) in tree
                .rows
                .iter()
                .enumerate()
                .skip(first)
                .take(list.height.into())
            {
                let line = line(session, node, list.width.saturating_sub(2), look);
                canvas.item(row(list, index - first), line, index == tree.cursor, index);
            }
            let inside = canvas.heading(foot, &tree.effort);
            canvas.paragraph(inside, &tree.account, Style::new());
        }
        Loading::Waiting(wait) => canvas.waiting(foot, wait),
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

/// What leads to a node, in the colour of whoever did it, and then its kind and its value.
fn line(session: &Session, node: &TreeRow, width: u16, look: Look) -> Line<'static> {
    let is_wide = width > 44;
    let fold = match node.fold {
        Fold::Childless => "  ",
        Fold::Unfolded => "- ",
        Fold::Folded => "+ ",
    };
    let indent = " ".repeat(node.level * if is_wide { 2 } else { 1 });
    let edge = if is_wide {
        &node.edge
    } else {
        &node.short_edge
    };
    let odds = match &node.odds {
        Some(odds) if is_wide => format!(", odds {odds}"),
        Some(odds) => format!(" {odds}"),
        None => String::new(),
    };
    let kind = match node.mark {
        Some(mark) if is_wide => format!("{}, {mark}", node.kind),
        mark => mark.unwrap_or(node.kind).to_owned(),
    };
    let value = format!(" {:>6}", node.value);
    let room =
        usize::from(width).saturating_sub(indent.len() + fold.len() + kind.len() + value.len() + 1);
    let edge = fit(edge, edge.width().min(room));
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
