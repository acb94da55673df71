//! A hand of cards, side by side.

use raceboard_presenter::view::{Hand, HeldCard};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use crate::canvas::{Action, Canvas, below, beside, row};

/// Draws the cards in as many rows as they need, and under them what is `left` of the one that is picked, or what it does.
pub(super) fn view(canvas: &mut Canvas, mut area: Rect, hand: &Hand, left: &str) {
    let mut rest = row(area, 0);
    for card in &hand.cards {
        let face = face(card, canvas);
        let width = face.width() as u16;
        if width > rest.width {
            area = below(area, 1);
            rest = row(area, 0);
        }
        let own = Rect {
            width: width.min(rest.width),
            ..rest
        };
        canvas.draw(own, face);
        canvas.on_click(own, Action::Card(card.draw));
        rest = beside(rest, width);
    }
    let in_question = hand
        .cards
        .iter()
        .find(|card| card.is_picked || card.is_focused);
    let (words, style) = match in_question {
        _ if !left.is_empty() => (left, canvas.look.accent()),
        Some(card) => (&*card.about, Style::new()),
        None if hand.cards.is_empty() => ("No cards", canvas.look.quiet()),
        None => ("v shows the discards", canvas.look.quiet()),
    };
    canvas.paragraph(below(area, u16::from(!hand.cards.is_empty())), words, style);
}

/// Its brackets tell what its style does, for a terminal without colour.
fn face(card: &HeldCard, canvas: &Canvas) -> Span<'static> {
    let (look, face) = (canvas.look, &card.face);
    match (card.is_picked, card.is_idle) {
        (true, _) => Span::styled(format!("<{face}>"), look.focus()),
        (false, true) => Span::styled(format!("({face})"), look.quiet()),
        (false, false) if card.is_focused => Span::styled(format!("[{face}]"), look.accent()),
        (false, false) => Span::styled(format!("[{face}]"), Style::new().bold()),
    }
}
