//! The page that reviews a finished game.

use raceboard_play::Session;
use raceboard_presenter::view::{Loading, NotableTurn, ReviewPage};
use raceboard_text::ChanceGraph;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::canvas::{Canvas, below, beside, centred, fit, hint, row, wrap};

/// The rows for the list of turns, which scrolls, and for the reason of the one in focus.
const LIST_ROWS: usize = 5;
const REASON_ROWS: u16 = 2;
const GRAPH_HEIGHTS: (u16, u16) = (6, 18);

pub(super) fn view(
    canvas: &mut Canvas,
    area: Rect,
    session: &Session,
    summary: &str,
    review: &Loading<ReviewPage>,
) {
    let page = centred(area, 120, area.height);
    let summary = fit(summary, usize::from(page.width) - 10);
    canvas.draw(
        row(page, 0),
        Line::from(vec![
            Span::styled(" REVIEW  ", canvas.look.accent()),
            summary.into(),
        ]),
    );
    let draws = hint(
        "v",
        if session.spec().chance.is_deck() {
            "the cards"
        } else {
            "the throws"
        },
    );
    let hints = [
        hint("Up/Down", "choose"),
        hint("Enter", "show it"),
        hint("a", "try again"),
        draws,
        hint("Esc", "back"),
        hint("?", "explain"),
        hint("q", "quit"),
    ];
    canvas.keys(row(area, usize::from(area.height) - 1), &hints);
    let body = Rect {
        width: page.width - 2,
        height: page.height - 2,
        ..beside(below(page, 1), 1)
    };
    match review {
        Loading::Ready(review) => view_findings(canvas, body, session, review),
        Loading::Waiting(wait) => canvas.waiting(centred(body, 50, 4), wait),
    }
}

fn view_findings(canvas: &mut Canvas, body: Rect, session: &Session, review: &ReviewPage) {
    let ReviewPage {
        chances,
        accounts,
        turns,
        cursor,
        reason,
        verdict,
        ..
    } = review;
    let accounts = raceboard_presenter::words::table::lines(1, accounts);
    let look = canvas.look;
    let spare = usize::from(body.height.saturating_sub(22) / 2);
    let list_height = 1 + turns.len().clamp(1, LIST_ROWS + spare) as u16;
    let text_height =
        list_height + REASON_ROWS + (accounts.len() + wrap(verdict, body.width).len()) as u16;
    let graph_height = body
        .height
        .saturating_sub(text_height)
        .clamp(GRAPH_HEIGHTS.0, GRAPH_HEIGHTS.1);
    let gap = u16::from(body.height >= text_height + graph_height + 3);

    let pointer = turns.get(*cursor).map(|point| point.index);
    canvas.draw(
        Rect {
            height: graph_height,
            ..body
        },
        ChanceGraph::new(session, chances, pointer, look),
    );

    let rest = below(body, graph_height + gap);
    for (index, line) in accounts.iter().enumerate() {
        canvas.text(
            row(rest, index),
            line,
            if index == 0 {
                look.quiet()
            } else {
                Style::new()
            },
        );
    }

    let rest = below(rest, accounts.len() as u16 + gap);
    let item = |turn: &NotableTurn| {
        let mark = if turn.was_decisive { '*' } else { ' ' };
        let number = Span::styled(format!("{:>4}{mark} ", turn.index + 1), look.quiet());
        Line::from(vec![
            number,
            fit(&turn.text, usize::from(rest.width) - 7).into(),
        ])
    };
    let list = Rect {
        height: list_height,
        ..rest
    };
    canvas.list(
        list,
        "Every error, and the turns that decided it (*)",
        turns.iter().map(item).collect(),
        *cursor,
    );
    if turns.is_empty() {
        canvas.text(row(list, 1), "No single turn stands out.", look.quiet());
    }
    let why = Rect {
        height: REASON_ROWS,
        ..below(rest, list_height)
    };
    canvas.paragraph(
        why,
        reason.as_deref().unwrap_or_default(),
        look.accent().not_bold(),
    );
    canvas.paragraph(
        below(rest, list_height + REASON_ROWS + gap),
        verdict,
        look.quiet(),
    );
}
