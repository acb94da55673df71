//! The page that reviews a finished game.

use raceboard_play::Session;
use raceboard_presenter::view::{Loading, ReviewPage, TurningPoint};
use raceboard_text::ChanceGraph;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::canvas::{Canvas, below, beside, centred, fit, hint, row, wrap};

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
        turning_points,
        cursor,
        verdict,
    } = review;
    let look = canvas.look;
    let list_height = 1 + turning_points.len().max(1) as u16;
    let text_height = list_height + (accounts.len() + wrap(verdict, body.width).len()) as u16;
    let graph_height = body
        .height
        .saturating_sub(text_height)
        .clamp(GRAPH_HEIGHTS.0, GRAPH_HEIGHTS.1);
    let gap = u16::from(body.height >= text_height + graph_height + 3);

    let pointer = turning_points.get(*cursor).map(|point| point.index);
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
    let item = |TurningPoint { index, text }: &TurningPoint| {
        let number = Span::styled(format!("{:>4} ", index + 1), look.quiet());
        Line::from(vec![number, fit(text, usize::from(rest.width) - 6).into()])
    };
    let list = Rect {
        height: list_height,
        ..rest
    };
    canvas.list(
        list,
        "Turns that decided it",
        turning_points.iter().map(item).collect(),
        *cursor,
    );
    if turning_points.is_empty() {
        canvas.text(row(list, 1), "No single turn stands out.", look.quiet());
    }
    canvas.paragraph(below(rest, list_height + gap), verdict, look.quiet());
}
