//! Winning chances as pictures: a bar for one moment, and a graph for a whole game.

use raceboard_core::{Seat, Team};
use raceboard_play::{Session, Values};
use raceboard_presenter::words::narrate;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::Look;
use crate::look::edge;

/// The columns left of the graph, for its scale.
const MARGIN: u16 = 5;

/// How the teams' shares are told apart: by their colours where areas are filled, and otherwise by shades.
#[derive(Clone, Copy, Debug)]
struct Palette<'a> {
    session: &'a Session,
    look: Look,
}

impl Palette<'_> {
    fn teams(self) -> usize {
        self.session.spec().teams()
    }

    fn captain(self, team: usize) -> Seat {
        self.session
            .spec()
            .members(Team(team as u8))
            .next()
            .unwrap_or_default()
    }

    fn style(self, team: usize) -> Style {
        let colour = self.session.spec().sides[self.captain(team).index()].colour;
        if self.look.fills() {
            self.look.pawn(colour)
        } else {
            Style::new()
        }
    }

    fn fill(self, team: usize) -> &'static str {
        if self.look.blocks() {
            " "
        } else {
            self.look.glyph(["█", "░", "▓", "·"], ["#", ".", "=", "'"])[team]
        }
    }

    /// The team whose share holds a point from 0 to 1, and where that share ends.
    fn holder(self, chances: &Values, point: f64) -> (usize, f64) {
        let ends = chances[..self.teams()].iter().scan(0.0, |end, chance| {
            *end += chance;
            Some(*end)
        });
        ends.enumerate()
            .find(|&(_, end)| end > point)
            .unwrap_or((self.teams() - 1, 1.0))
    }
}

/// Each team's winning chance, as its share of one row.
#[derive(Clone, Copy, Debug)]
pub struct ChanceBar<'a> {
    palette: Palette<'a>,
    chances: Values,
}

impl<'a> ChanceBar<'a> {
    /// The bar for a moment of this game.
    pub fn new(session: &'a Session, chances: Values, look: Look) -> Self {
        Self {
            palette: Palette { session, look },
            chances,
        }
    }
}

impl Widget for ChanceBar<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self { palette, chances } = self;
        let holder = |column: u16| {
            palette
                .holder(&chances, (f64::from(column) + 0.5) / f64::from(area.width))
                .0
        };
        let share = |team: usize| {
            let width = (0..area.width)
                .filter(|&column| holder(column) == team)
                .count();
            let symbol = palette.session.symbol(palette.captain(team));
            let percent = 100.0 * chances[team];
            let labels = [
                format!(" {symbol} {percent:.0}% "),
                format!("{symbol}{percent:.0}%"),
                symbol.to_string(),
            ];
            let label = labels
                .into_iter()
                .find(|label| label.chars().count() <= width)
                .unwrap_or_default();
            let spare = width - label.chars().count();
            let [left, right] =
                [spare / 2, spare - spare / 2].map(|count| palette.fill(team).repeat(count));
            Span::styled(format!("{left}{label}{right}"), palette.style(team))
        };
        (0..palette.teams())
            .map(share)
            .collect::<Line>()
            .render(area, buffer);
    }
}

/// The teams' winning chances through a game, stacked with the first team's at the bottom, over an axis and a key.
#[derive(Clone, Copy, Debug)]
pub struct ChanceGraph<'a> {
    palette: Palette<'a>,
    chances: &'a [Values],
    pointer: Option<usize>,
}

impl<'a> ChanceGraph<'a> {
    /// The graph of the chances before each turn and after the last, with a `pointer` under one turn.
    pub fn new(
        session: &'a Session,
        chances: &'a [Values],
        pointer: Option<usize>,
        look: Look,
    ) -> Self {
        Self {
            palette: Palette { session, look },
            chances,
            pointer,
        }
    }

    /// The cell that covers the chances from `floor` up to `floor + step`.
    fn cell(&self, chances: &Values, floor: f64, step: f64) -> (&'static str, Style) {
        const EIGHTHS: [&str; 8] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇"];
        let palette = self.palette;
        let [(lower, end), (middle, _), (upper, _)] = [1.0, 8.0, 15.0]
            .map(|sixteenths| palette.holder(chances, floor + step * sixteenths / 16.0));
        if lower == upper || !palette.look.blocks() {
            return (palette.fill(middle), palette.style(middle));
        }
        let eighths = ((end - floor) / step * 8.0).round().clamp(1.0, 7.0) as usize;
        (
            EIGHTHS[eighths],
            palette
                .style(upper)
                .patch(edge(palette.style(lower)))
                .not_bold(),
        )
    }

    fn key(&self) -> Line<'static> {
        let palette = self.palette;
        let entry = |team| {
            let name = narrate::team(palette.session, Team(team as u8));
            [
                Span::styled(palette.fill(team).repeat(2), palette.style(team)),
                Span::raw(format!(" {name}  ")),
            ]
        };
        (0..palette.teams()).flat_map(entry).collect()
    }
}

impl Widget for ChanceGraph<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let look = self.palette.look;
        let width = area.width.saturating_sub(MARGIN);
        let height = area.height.saturating_sub(2);
        let Some(last) = self
            .chances
            .len()
            .checked_sub(1)
            .filter(|_| width > 1 && height > 0)
        else {
            return;
        };
        let left = area.x + MARGIN;
        let step = 1.0 / f64::from(height);
        let span = usize::from(width - 1);
        for (column, row) in (0..width).flat_map(|column| (0..height).map(move |row| (column, row)))
        {
            let chances = &self.chances[(usize::from(column) * last + span / 2) / span];
            let (glyph, style) = self.cell(chances, f64::from(height - 1 - row) * step, step);
            buffer.set_string(left + column, area.y + row, glyph, style);
        }
        for (row, label) in [(0, "100%"), (height / 2, " 50%"), (height - 1, "  0%")] {
            buffer.set_string(area.x, area.y + row, label, look.quiet());
        }
        let axis = Rect::new(left, area.y + height, width, 1);
        let end = format!(" turn {last}");
        buffer.set_string(
            left,
            axis.y,
            look.glyph("─", "-").repeat(width.into()),
            look.rule(),
        );
        if let Some(turn) = self.pointer {
            buffer.set_string(
                left + (turn * span / last.max(1)) as u16,
                axis.y,
                look.glyph("▲", "^"),
                look.accent(),
            );
        }
        let below = Rect {
            y: axis.y + 1,
            ..axis
        };
        self.key().render(below, buffer);
        Line::styled(end, look.quiet()).right_aligned().render(
            Rect {
                x: below.right().saturating_sub(12).max(left),
                width: width.min(12),
                ..below
            },
            buffer,
        );
    }
}
