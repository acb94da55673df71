//! Drawing that all screens share, and the record of what can be clicked.

use crossterm::event::KeyCode;
use raceboard_core::{Draw, Place};
use raceboard_presenter::view::Wait;
use raceboard_text::Look;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::symbols::border;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Padding, Widget};
use unicode_width::UnicodeWidthStr;

/// The least that every screen needs.
pub(crate) const SMALLEST: Size = Size::new(80, 24);

/// A key, or a click on something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Key(KeyCode),
    /// A row of the screen's list.
    Row(usize),
    /// An arrow beside a row's value: forward or back.
    Turn(usize, bool),
    Place(Place),
    /// A click on a card of the hand.
    Card(Draw),
}

/// A key in the bottom bar: its name, what it does, and what a click on it presses.
pub(crate) type Hint = (&'static str, &'static str, Option<KeyCode>);

pub(crate) const fn hint(name: &'static str, does: &'static str) -> Hint {
    let code = match name.as_bytes() {
        b"Enter" => Some(KeyCode::Enter),
        b"Esc" => Some(KeyCode::Esc),
        [letter] => Some(KeyCode::Char(*letter as char)),
        _ => None,
    };
    (name, does, code)
}

pub(crate) struct Canvas<'a> {
    pub(crate) buffer: &'a mut Buffer,
    pub(crate) look: Look,
    /// Later ones lie on top.
    pub(crate) targets: &'a mut Vec<(Rect, Action)>,
}

/// One row of an area, which is empty if the area has no such row.
pub(crate) fn row(area: Rect, index: usize) -> Rect {
    let index = u16::try_from(index).unwrap_or(u16::MAX).min(area.height);
    Rect {
        y: area.y + index,
        height: u16::from(index < area.height),
        ..area
    }
}

/// An area without its first `rows`.
pub(crate) fn below(area: Rect, rows: u16) -> Rect {
    let rows = rows.min(area.height);
    Rect {
        y: area.y + rows,
        height: area.height - rows,
        ..area
    }
}

/// An area without its first `columns`.
pub(crate) fn beside(area: Rect, columns: u16) -> Rect {
    let columns = columns.min(area.width);
    Rect {
        x: area.x + columns,
        width: area.width - columns,
        ..area
    }
}

/// A rectangle of at most this size in the middle of an area.
pub(crate) fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let width = width.min(area.width);
    let height = height.min(area.height);
    Rect::new(
        area.x + (area.width - width) / 2,
        area.y + (area.height - height) / 2,
        width,
        height,
    )
}

/// The first row to show of a list, so that the cursor stays in view.
pub(crate) fn scroll_to(cursor: usize, length: usize, height: u16) -> usize {
    (cursor + 2)
        .min(length)
        .saturating_sub(height.into())
        .min(cursor)
}

/// `text` cut or padded to exactly `width` columns.
pub(crate) fn fit(text: &str, width: usize) -> String {
    let mut kept = text.to_owned();
    if kept.width() > width {
        // Widths do not add up letter by letter: a selector can make the sign before it wide.
        while kept.width() >= width && kept.pop().is_some() {}
        kept.extend((width > 0).then_some('~'));
    }
    let padding = " ".repeat(width - kept.width());
    kept + &padding
}

pub(crate) fn wrap(text: &str, width: u16) -> Vec<String> {
    textwrap::wrap(text, usize::from(width.max(1)))
        .into_iter()
        .map(String::from)
        .collect()
}

impl Canvas<'_> {
    pub(crate) fn draw(&mut self, area: Rect, widget: impl Widget) {
        let area = area.intersection(self.buffer.area);
        if !area.is_empty() {
            widget.render(area, self.buffer);
        }
    }

    pub(crate) fn text(&mut self, area: Rect, text: &str, style: Style) {
        self.draw(row(area, 0), Span::styled(text, style));
    }

    /// Wraps text into an area, and returns the rows that it took.
    pub(crate) fn paragraph(&mut self, area: Rect, text: &str, style: Style) -> u16 {
        let lines = wrap(text, area.width);
        for (index, line) in lines.iter().enumerate() {
            self.text(row(area, index), line, style);
        }
        lines.len().min(area.height.into()) as u16
    }

    /// Writes as many whole sentences as fit, each on a new line.
    pub(crate) fn sentences(&mut self, mut area: Rect, sentences: &[String]) {
        for sentence in sentences {
            let text = Rect {
                width: area.width.saturating_sub(3).min(90),
                ..beside(area, 2)
            };
            if wrap(sentence, text.width).len() > area.height.into() {
                break;
            }
            self.text(area, self.look.glyph("·", "-"), self.look.accent());
            area = below(area, self.paragraph(text, sentence, self.look.quiet()));
        }
    }

    /// What is being waited for, under a bar if its progress is known.
    pub(crate) fn waiting(&mut self, mut area: Rect, wait: &Wait) {
        if let Some(share) = wait.share {
            let [full, empty] = self.look.glyph(["█", "░"], ["#", "."]);
            let width = usize::from(area.width);
            let done = (share * width as f64) as usize;
            self.text(
                area,
                &(full.repeat(done) + &empty.repeat(width - done)),
                Style::new(),
            );
            area = below(area, 1);
        }
        let style = if wait.has_failed {
            self.look.warning()
        } else {
            Style::new()
        };
        self.paragraph(area, &wait.text, style);
    }

    /// A list under a heading, which says so when there is more than fits.
    pub(crate) fn list(&mut self, area: Rect, title: &str, items: Vec<Line>, cursor: usize) {
        let count = items.len();
        let room = area.height.saturating_sub(1);
        let title = if count > room.into() {
            format!("{title} {}/{count}", cursor + 1)
        } else {
            title.to_owned()
        };
        let inside = self.heading(area, &title);
        let first = scroll_to(cursor, count, room);
        for (index, line) in items.into_iter().enumerate().skip(first) {
            self.item(row(inside, index - first), line, index == cursor, index);
        }
    }

    pub(crate) fn wipe(&mut self, area: Rect) {
        self.draw(area, Clear);
        self.buffer.set_style(area, self.look.base());
    }

    pub(crate) fn on_click(&mut self, area: Rect, action: Action) {
        self.targets.push((area, action));
    }

    /// Draws a titled rule, and returns the area under it.
    pub(crate) fn panel(&mut self, area: Rect, mut title: Line) -> Rect {
        title.push_span(Span::styled(
            format!(" {}", self.look.glyph("─", "-").repeat(area.width.into())),
            self.look.rule(),
        ));
        self.draw(row(area, 0), title);
        below(area, 1)
    }

    pub(crate) fn heading(&mut self, area: Rect, title: &str) -> Rect {
        self.panel(area, Span::styled(title, self.look.accent()).into())
    }

    /// Draws a box over whatever is there, and returns its inside. Nothing beneath it can be clicked.
    pub(crate) fn window(&mut self, area: Rect, title: &str) -> Rect {
        *self.targets = vec![
            (self.buffer.area, Action::Key(KeyCode::Esc)),
            (area, Action::Key(KeyCode::Null)),
        ];
        self.frame(area, &format!(" {title} "), self.look.base())
    }

    /// The box alone, filled in a style.
    pub(crate) fn frame(&mut self, area: Rect, title: &str, style: Style) -> Rect {
        const ASCII: border::Set = border::Set {
            top_left: "+",
            top_right: "+",
            bottom_left: "+",
            bottom_right: "+",
            vertical_left: "|",
            vertical_right: "|",
            horizontal_top: "-",
            horizontal_bottom: "-",
        };
        let block = Block::bordered()
            .border_set(
                self.look
                    .rare_glyph(border::ROUNDED, self.look.glyph(border::PLAIN, ASCII)),
            )
            .border_style(if title.is_empty() {
                style
            } else {
                self.look.accent().not_bold()
            })
            .title(Span::styled(title, self.look.accent()))
            .padding(Padding::horizontal(1))
            .style(style);
        let inside = block.inner(area);
        self.draw(area, Clear);
        self.draw(area, block);
        inside
    }

    /// A row of a list. The cursor shows as a sign as well as a colour.
    pub(crate) fn item(&mut self, area: Rect, line: Line, focused: bool, index: usize) {
        self.draw(beside(area, 1), line);
        if focused {
            self.text(area, self.look.glyph("►", ">"), Style::new());
            self.buffer.set_style(area, self.look.focus());
        }
        self.on_click(area, Action::Row(index));
    }

    /// The bar of keys. Where they do not all fit, the last two stay, since they lead to help and out.
    pub(crate) fn keys(&mut self, area: Rect, hints: &[Hint]) {
        let width = |(name, does, _): &Hint| (name.width() + does.width() + 3) as u16;
        let mut hints = hints.to_vec();
        while hints.len() > 2 && hints.iter().map(width).sum::<u16>() > area.width + 1 {
            hints.remove(hints.len() - 3);
        }
        self.wipe(area);
        let mut rest = beside(area, 1);
        for hint @ &(name, does, code) in &hints {
            let spans = [
                Span::styled(name, self.look.accent()),
                Span::styled(format!(" {does}"), self.look.quiet()),
            ];
            self.draw(rest, Line::from(spans.to_vec()));
            self.on_click(
                Rect {
                    width: width(hint) - 2,
                    ..rest
                },
                Action::Key(code.unwrap_or(KeyCode::Null)),
            );
            rest = beside(rest, width(hint));
        }
    }
}
