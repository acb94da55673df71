//! A window of text that scrolls: the rules, the keys, the discards.

use crossterm::event::KeyCode;
use raceboard_presenter::words::welcome;
use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::canvas::{Action, Canvas, centred, hint, row};

pub(crate) struct Pager {
    title: String,
    paragraphs: Vec<String>,
    /// What each paragraph begins with.
    bullet: &'static str,
    scroll: usize,
}

impl Pager {
    pub(crate) fn new(title: impl Into<String>, lines: Vec<String>) -> Self {
        Self {
            title: title.into(),
            paragraphs: lines,
            bullet: "",
            scroll: 0,
        }
    }

    pub(crate) fn rules(rules: &raceboard_play::RuleSet) -> Self {
        Self {
            bullet: "- ",
            ..Self::new(
                format!("{}: {}", rules.game_title(), welcome::variant(rules)),
                welcome::rules(rules.spec()),
            )
        }
    }

    /// Returns whether the window stays open.
    pub(crate) fn update(&mut self, action: Action) -> bool {
        match action {
            Action::Key(KeyCode::Down) => self.scroll += 1,
            Action::Key(KeyCode::Up) => self.scroll = self.scroll.saturating_sub(1),
            Action::Key(KeyCode::PageDown | KeyCode::Char(' ')) => self.scroll += 5,
            Action::Key(KeyCode::PageUp) => self.scroll = self.scroll.saturating_sub(5),
            Action::Key(KeyCode::Esc | KeyCode::Enter | KeyCode::Char(_)) => return false,
            _ => {}
        }
        true
    }

    pub(crate) fn view(&mut self, canvas: &mut Canvas, area: Rect, bar: Rect) {
        let width = usize::from(area.width.saturating_sub(6)).clamp(1, 92);
        let indent = " ".repeat(self.bullet.len());
        let options = textwrap::Options::new(width)
            .initial_indent(self.bullet)
            .subsequent_indent(&indent);
        let lines: Vec<_> = self
            .paragraphs
            .iter()
            .flat_map(|text| textwrap::wrap(text, &options))
            .collect();
        let widest = lines
            .iter()
            .map(|line| textwrap::core::display_width(line))
            .max()
            .unwrap_or(0);
        let size = (
            widest.max(self.title.len() + 2).min(width) as u16 + 4,
            lines.len().min(500) as u16 + 2,
        );
        let inside = canvas.window(centred(area, size.0, size.1), &self.title);
        let hidden = lines.len().saturating_sub(inside.height.into());
        self.scroll = self.scroll.min(hidden);
        for (index, line) in lines
            .iter()
            .skip(self.scroll)
            .take(inside.height.into())
            .enumerate()
        {
            canvas.text(row(inside, index), line, Style::new());
        }
        let more = hint(
            "Up/Down",
            if self.scroll < hidden {
                "scroll: there is more below"
            } else {
                "scroll"
            },
        );
        canvas.keys(
            bar,
            &[hint("Esc", "close"), more][..if hidden > 0 { 2 } else { 1 }],
        );
    }
}
