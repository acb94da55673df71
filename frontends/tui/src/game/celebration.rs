//! The moment of winning: a banner across the board, under confetti.

use raceboard_core::RandomStream;
use raceboard_play::Session;
use raceboard_presenter::view::Celebration;
use ratatui::layout::Rect;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use crate::canvas::{Canvas, centred, row};

/// One cell in so many has a piece of confetti.
const SPARSENESS: usize = 9;

pub(super) fn view(canvas: &mut Canvas, board: Rect, session: &Session, won: &Celebration) {
    let look = canvas.look;
    let sides = &session.spec().sides;
    let random = RandomStream::new(session.seed());
    for (number, cell) in (0..).zip(board.positions()).filter(|_| won.is_festive) {
        let random = random.branch(number);
        let is_bare = canvas
            .buffer
            .cell(cell)
            .is_some_and(|cell| cell.symbol() == " ");
        if is_bare && random.below(SPARSENESS) == 0 {
            let pieces = look.rare_glyph(["✦", "●", "◆", "·"], ["*", "o", "+", "'"]);
            let colour = sides[random.branch(1).below(sides.len())].colour;
            let style = look
                .pawn(colour)
                .bg
                .map_or(look.accent(), |fill| look.accent().fg(fill));
            let piece = pieces[random.branch(2).below(pieces.len())];
            canvas.text(Rect::new(cell.x, cell.y, 1, 1), piece, style);
        }
    }
    let spaced = Vec::from_iter(won.headline.to_uppercase().chars().map(String::from)).join(" ");
    let is_roomy = spaced.width() + 6 <= board.width.into() && won.headline.is_ascii();
    let headline = if is_roomy {
        spaced
    } else {
        won.headline.clone()
    };
    let width = headline.width().max(won.margin.width()) as u16 + 8;
    let banner = centred(board, width, 5 + 2 * u16::from(board.height > 20));
    let style = look.pawn(sides[won.winner.index()].colour);
    let inside = canvas.frame(banner, "", style);
    let first = usize::from(inside.height.saturating_sub(3) / 2);
    canvas.draw(row(inside, first), Line::raw(headline).centered());
    canvas.draw(
        row(inside, first + 2),
        Line::styled(&won.margin, style.not_bold()).centered(),
    );
}
