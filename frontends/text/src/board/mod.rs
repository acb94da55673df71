//! One renderer for every game's board.

mod geometry;
mod jumps;
mod point;
mod pool;
mod signs;
mod slides;
mod square;
mod stack;

use raceboard_core::{Kind, Place, Position, Seat, Site, Spec};
use raceboard_play::Session;
use raceboard_presenter::view::{Cue, Glow, Scene};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::Widget;

pub use geometry::Geometry;
pub use signs::Legend;

use crate::Look;
use crate::look::edge;

/// A board with its pawns, as a widget.
#[derive(Clone, Debug)]
pub struct BoardView<'a> {
    spec: &'a Spec,
    title: &'a str,
    symbols: Vec<char>,
    position: Position,
    /// The seat whose names the points have.
    viewer: Seat,
    geometry: Geometry,
    look: Look,
    cues: Vec<Cue>,
    flying: Option<(Seat, Place)>,
}

/// A pawn as three characters, for lists and small squares.
pub fn chip(session: &Session, seat: Seat, look: Look) -> Vec<Span<'static>> {
    chip_of(
        session.symbol(seat),
        look.pawn(session.spec().sides[seat.index()].colour),
        look,
    )
    .to_vec()
}

fn chip_of(symbol: char, style: Style, look: Look) -> [Span<'static>; 3] {
    let (left, right, rim) = if look.blocks() {
        ("▐", "▌", edge(style))
    } else {
        ("[", "]", style)
    };
    [
        Span::styled(left, rim),
        Span::styled(symbol.to_string(), style),
        Span::styled(right, rim),
    ]
}

impl<'a> BoardView<'a> {
    /// A rule set's board, with the sides' own symbols. `title` is written in the middle if that is empty.
    pub fn new(
        spec: &'a Spec,
        title: &'a str,
        position: Position,
        geometry: Geometry,
        look: Look,
    ) -> Self {
        let symbols = spec.sides.iter().map(|side| side.symbol).collect();
        let cues = vec![Cue::default(); spec.board.sites().count()];
        Self {
            spec,
            title,
            symbols,
            position,
            viewer: position.turn,
            geometry,
            look,
            cues,
            flying: None,
        }
    }

    /// The same, with its points named as a seat knows them.
    pub(crate) fn seen_by(self, viewer: Seat) -> Self {
        Self { viewer, ..self }
    }

    /// A game's board, with its players' symbols.
    pub fn of(session: &'a Session, scene: &Scene, geometry: Geometry, look: Look) -> Self {
        let mut view = Self::new(
            session.spec(),
            session.rules().game_title(),
            scene.position,
            geometry.turned(scene.quarter_turns),
            look,
        );
        view.flying = scene.flying;
        view.viewer = scene.viewer;
        for cue in &scene.cues {
            let merged = &mut view.cues[session.spec().board.cell(cue.place).index()];
            merged.glow = merged.glow.max(cue.glow);
            merged.key = merged.key.or(cue.key);
        }
        for seat in session
            .spec()
            .seats()
            .filter(|&seat| session.symbol(seat).is_ascii() || !look.is_ascii())
        {
            view.symbols[seat.index()] = session.symbol(seat);
        }
        view
    }

    fn pawn_style(&self, seat: Seat) -> Style {
        self.look.pawn(self.spec.sides[seat.index()].colour)
    }

    fn paint_table(&self, pen: &mut Pen) {
        let felt = self.look.felt();
        let has_points = self
            .spec
            .board
            .sites()
            .any(|(_, site)| geometry::is_point(site));
        if has_points && self.look.blocks() {
            return self.paint_case(pen);
        }
        let Rect { width, height, .. } = pen.rect;
        for row in 0..height {
            match (self.look.blocks(), row) {
                (true, 0) if self.geometry.has_top() => {
                    pen.put(0, row, &"▄".repeat(width.into()), edge(felt))
                }
                (true, _) if row == height - 1 => {
                    pen.put(0, row, &"▀".repeat(width.into()), edge(felt))
                }
                _ => pen.put(0, row, &" ".repeat(width.into()), felt),
            }
        }
        // Squares are drawn over it, so it goes only where the middle is empty.
        let title: String = self
            .title
            .to_uppercase()
            .chars()
            .flat_map(|letter| [letter, ' '])
            .collect();
        let banner = Rect::new(
            pen.rect.x + width.saturating_sub(title.len() as u16) / 2,
            pen.rect.y + height / 2,
            title.len() as u16,
            1,
        );
        if self.spec.board.sites().all(|(_, site)| {
            !self
                .geometry
                .rect(pen.rect.as_position(), site)
                .intersects(banner)
        }) {
            pen.centre(height / 2, title.trim_end(), felt.bold());
        }
    }

    /// A board of points lies in a case: wood between them, and felt for the frame and wherever there are none.
    fn paint_case(&self, pen: &mut Pen) {
        pen.fill(0, self.look.felt());
        let board = &self.spec.board;
        for (_, site) in board.sites().filter(|(_, site)| geometry::is_point(site)) {
            let Rect { x, width, .. } = self.geometry.rect(pen.rect.as_position(), site);
            let rect = Rect::new(x, pen.rect.y + 1, width, pen.rect.height - 2);
            Pen {
                buffer: pen.buffer,
                rect,
            }
            .fill(0, self.look.tile(board.material(), 45));
        }
    }

    /// Outlines a place along its top and left, which it shares with its neighbours, and just outside its other edges.
    fn outline(&self, buffer: &mut Buffer, rect: Rect) {
        let mut pen = Pen {
            buffer,
            rect: Rect {
                width: rect.width + 1,
                height: rect.height + 1,
                ..rect
            },
        };
        let [corner, across, down] = self.look.glyph(["┼", "─", "│"], ["+", "-", "|"]);
        let bar = format!(
            "{corner}{}{corner}",
            across.repeat(usize::from(rect.width) - 1)
        );
        for row in 1..rect.height {
            pen.put(0, row, down, Style::new());
            pen.put(rect.width, row, down, Style::new());
        }
        pen.put(0, 0, &bar, Style::new());
        pen.put(0, rect.height, &bar, Style::new());
    }
}

impl BoardView<'_> {
    fn is_outlined(&self, site: &Site, rect: Rect) -> bool {
        !self.look.fills() && rect.height > site.area.rows.into() && !geometry::is_point(site)
    }

    fn ground(&self, place: Place) -> Style {
        let site = self.spec.board.site(place);
        let colour = site.tint.unwrap_or(self.spec.board.material());
        let is_square = site.kind == Kind::Square;
        let is_dark = is_square && (site.area.column % 2 != site.area.row % 2);
        match self.cues[place.index()].glow {
            Glow::Focus => self.look.focus(),
            Glow::Target => self.look.target(),
            // A pool that is not painted on the board is only a spot on the table.
            Glow::None | Glow::Trail if !is_square && site.tint.is_none() => self.look.felt(),
            Glow::Trail => self.look.tile(colour, 34),
            Glow::None => self.look.tile(colour, if is_dark { 11 } else { 0 }),
        }
    }
}

impl Widget for BoardView<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let board = &self.spec.board;
        let origin = area.as_position();
        let whole = Rect::from((origin, self.geometry.size()));
        self.paint_table(&mut Pen {
            buffer,
            rect: whole,
        });

        let mut places = Vec::new();
        for (place, site) in board.sites() {
            // A place that no route passes belongs to an empty side of the table.
            let is_used = self
                .spec
                .seats()
                .any(|seat| board.step(seat, place).is_some());
            let mut rect = self.geometry.rect(origin, site);
            let is_outlined = self.is_outlined(site, rect);
            if !is_used || board.cell(place) != place {
                continue;
            } else if geometry::is_point(site) {
                self.paint_point(buffer, place, rect, whole);
                continue;
            } else if is_outlined {
                self.outline(buffer, rect);
                rect.x += 1;
                rect.width -= 1;
            }
            places.push((place, rect, is_outlined));
        }
        for &(place, rect, is_outlined) in &places {
            Pen { buffer, rect }.fill(is_outlined.into(), self.ground(place));
        }
        self.paint_jumps(buffer, origin);

        let banded = self.paint_slides(buffer, origin);
        let mut signs = signs::signs(
            self.spec,
            self.position.turn,
            self.look,
            self.geometry.quarter_turns(),
        );
        for place in banded {
            signs[place.index()].take_if(|sign| !"→↓←↑".contains(*sign));
        }
        for (place, rect, is_outlined) in places {
            let pen = &mut Pen { buffer, rect };
            match board.site(place).kind {
                Kind::Square => self.paint_square(pen, place, signs[place.index()], is_outlined),
                Kind::Start | Kind::Home => self.paint_pool(pen, place),
            }
        }
    }
}

/// Writes inside one rectangle, and never outside it or the buffer.
pub(crate) struct Pen<'a> {
    pub(crate) buffer: &'a mut Buffer,
    pub(crate) rect: Rect,
}

impl Pen<'_> {
    /// Writes narrow characters. Colours that `style` leaves unset stay as they are.
    pub(crate) fn put(&mut self, column: u16, row: u16, text: &str, style: Style) {
        for (column, letter) in (column..self.rect.width)
            .zip(text.chars())
            .filter(|_| row < self.rect.height)
        {
            if let Some(cell) = self
                .buffer
                .cell_mut((self.rect.x + column, self.rect.y + row))
            {
                cell.set_char(letter).set_style(style);
            }
        }
    }

    pub(crate) fn centre(&mut self, row: u16, text: &str, style: Style) {
        self.put(
            self.rect.width.saturating_sub(text.chars().count() as u16) / 2,
            row,
            text,
            style,
        );
    }

    fn spans(&mut self, column: u16, row: u16, spans: &[Span]) {
        spans.iter().fold(column, |column, span| {
            self.put(column, row, &span.content, span.style);
            column + span.width() as u16
        });
    }

    fn fill(&mut self, first_row: u16, style: Style) {
        for row in first_row..self.rect.height {
            self.put(0, row, &" ".repeat(self.rect.width.into()), style);
        }
    }
}
