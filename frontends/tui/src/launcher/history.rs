//! Each person's finished games, and how their play is coming on.

use crossterm::event::KeyCode;
use raceboard_presenter::cursor::cycle;
use raceboard_presenter::launcher::{Command, HistoryView, Progress};
use raceboard_text::{LossChart, game_lines, result_lines};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::page;
use crate::canvas::{Action, Canvas, below, beside, hint, row};
use crate::commands::Shortcut;
use crate::next::Next;

const RESULTS_WIDTH: u16 = 34;

#[derive(Default)]
pub(super) struct HistoryPane {
    page: usize,
    /// How many of the newest games have been scrolled past.
    scroll: usize,
}

impl HistoryPane {
    pub(super) const SHORTCUTS: [Shortcut; 2] = [('p', "practise my errors"), ('q', "quit")];

    pub(super) fn update(&mut self, action: Action, history: &HistoryView) -> Next {
        let Action::Key(key) = action else {
            return Next::Stay;
        };
        let pages = &history.pages;
        let games = pages.get(self.page).map_or(0, |page| page.games.len());
        match key {
            KeyCode::Esc => return Next::Menu,
            KeyCode::Char('q') => return Next::Quit,
            KeyCode::Char('p') => return Command::Practise.into(),
            KeyCode::Char(key) => return Next::UnknownKey(key),
            KeyCode::Left | KeyCode::Right | KeyCode::Tab => {
                self.page = cycle(self.page, pages.len(), key != KeyCode::Left);
                self.scroll = 0;
            }
            KeyCode::Down | KeyCode::PageDown => {
                self.scroll = (self.scroll + 1).min(games.saturating_sub(1))
            }
            KeyCode::Up | KeyCode::PageUp => self.scroll = self.scroll.saturating_sub(1),
            _ => {}
        }
        Next::Stay
    }

    pub(super) fn view(&self, canvas: &mut Canvas, area: Rect, bar: Rect, history: &HistoryView) {
        let mut page = beside(page(canvas, area, "history"), 1);
        page.width -= 1;
        if let Some(warning) = &history.warning {
            page = below(page, canvas.paragraph(page, warning, canvas.look.warning()));
        }
        match history.pages.get(self.page) {
            Some(progress) => self.view_progress(canvas, page, progress, history.pages.len()),
            None => _ = canvas.paragraph(page, HistoryView::EMPTY, Style::new()),
        }
        let keys = [
            hint("Left/Right", "person and game"),
            hint("Up/Down", "scroll"),
            hint("p", "practise"),
            hint("Esc", "back"),
            hint("q", "quit"),
        ];
        canvas.keys(bar, &keys);
    }

    fn view_progress(&self, canvas: &mut Canvas, area: Rect, progress: &Progress, pages: usize) {
        let look = canvas.look;
        let title = format!(
            "{} at {} ({} of {pages})",
            progress.name,
            progress.game,
            self.page + 1
        );
        let area = canvas.heading(area, &title);
        let top = Rect {
            height: area.height * 2 / 5,
            ..area
        };
        lines(
            canvas,
            Rect {
                width: RESULTS_WIDTH,
                ..top
            },
            &result_lines(progress),
        );
        let chart = LossChart {
            points: &progress.points,
            look,
        };
        canvas.draw(beside(top, RESULTS_WIDTH - 2), chart);
        let mut rest = below(area, top.height + 1);
        for (sentence, style) in [
            (&progress.trend, Style::new()),
            (&progress.advice, look.accent()),
        ] {
            rest = below(
                rest,
                sentence
                    .as_ref()
                    .map_or(0, |it| canvas.paragraph(rest, it, style)),
            );
        }
        if !progress.games.is_empty() {
            lines(
                canvas,
                below(rest, 1),
                &game_lines(&progress.games[self.scroll..]),
            );
        }
    }
}

/// A table, with its heading in the background.
fn lines(canvas: &mut Canvas, area: Rect, lines: &[String]) {
    for (index, line) in lines.iter().enumerate() {
        let style = if index == 0 {
            canvas.look.quiet()
        } else {
            Style::new()
        };
        canvas.text(row(area, index), line, style);
    }
}
