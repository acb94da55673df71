//! Several pawns on one square, drawn so that they can be counted at a glance.

use raceboard_core::{Place, Seat};
use raceboard_presenter::view::{Cue, Glow};
use ratatui::text::Span;

use super::{BoardView, Pen};

impl BoardView<'_> {
    /// Each seat that has pawns on a square, with how many. One that is pinned comes first, and then whoever moves next.
    pub(super) fn stacks(&self, square: Place) -> Vec<(Seat, usize)> {
        let board = &self.spec.board;
        let stack = |seat| {
            let flying = self
                .flying
                .filter(|&(flyer, _)| flyer == seat)
                .map(|(_, over)| over);
            let places = self.position.pawns(seat).iter().copied().chain(flying);
            (
                seat,
                places.filter(|&place| board.cell(place) == square).count(),
            )
        };
        let mut stacks: Vec<_> = self
            .spec
            .seats()
            .map(stack)
            .filter(|&(_, count)| count > 0)
            .collect();
        stacks
            .sort_by_key(|&(seat, _)| (!self.is_pinned(seat, square), seat != self.position.turn));
        stacks
    }

    /// Whether a seat's pawns on a square lie under another's.
    pub(super) fn is_pinned(&self, seat: Seat, square: Place) -> bool {
        let board = &self.spec.board;
        let mut places = self.position.pawns(seat).iter();
        places.any(|&place| board.is_pinned(place) && board.cell(place) == square)
    }

    /// Writes stacks across a row: each as its symbol and its count, or as much of that as there is room for.
    pub(super) fn paint_stacks(&self, pen: &mut Pen, row: u16, stacks: &[(Seat, usize)], cue: Cue) {
        let key = match (cue.key, cue.glow) {
            (Some(key), Glow::Focus) => Some(Span::styled(key.to_string(), self.look.focus())),
            (Some(key), _) => Some(Span::styled(key.to_string(), self.look.target())),
            (None, Glow::Focus | Glow::Target) => Some(Span::styled("*", self.look.target())),
            (None, _) => None,
        };
        let width = usize::from(pen.rect.width);
        let spans = |with_counts: bool| {
            let span = |&(seat, count): &(Seat, usize)| {
                let count = if with_counts && count > 1 {
                    count.to_string()
                } else {
                    String::new()
                };
                Span::styled(
                    format!("{}{count}", self.symbols[seat.index()]),
                    self.pawn_style(seat),
                )
            };
            Vec::from_iter(key.iter().cloned().chain(stacks.iter().map(span)))
        };
        let used = |spans: &[Span]| spans.iter().map(Span::width).sum::<usize>();
        let mut spans = Some(spans(true))
            .filter(|spans| used(spans) <= width)
            .unwrap_or_else(|| spans(false));
        if used(&spans) > width {
            spans.truncate(width - 1);
            spans.push(Span::raw("+"));
        }
        // A lone pawn fills its square, to stand out among the numbers.
        if let [only] = &mut spans[..]
            && width <= 4
        {
            only.content = format!("{:^width$}", only.content).into();
        }
        pen.put(0, row, &" ".repeat(width), Default::default());
        pen.spans(((width - used(&spans)) / 2) as u16, row, &spans);
    }
}
