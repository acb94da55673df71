//! The game screen's board and bars.

use raceboard_presenter::view::{Page, Tone};
use raceboard_presenter::words::welcome;
use raceboard_presenter::{Mode, Saved, View};
use raceboard_text::{BoardView, ChanceBar, Legend};
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::layout::{self, Layout};
use super::panels::Panels;
use super::{GameScreen, celebration, review, tree};
use crate::canvas::{Action, Canvas, beside, centred, fit, row, wrap};

/// The most rows that the status line grows to.
const STATUS_ROWS: usize = 4;

impl GameScreen {
    pub(crate) fn smallest(&self) -> Size {
        layout::smallest(self.presenter.session().spec())
    }

    /// Where the parts of the game go, unless a page covers them.
    fn layout(&self, area: Rect) -> Option<Layout> {
        let is_covered = matches!(self.presenter.mode(), Mode::Tree | Mode::Review);
        (!is_covered).then(|| Layout::new(self.presenter.session().spec(), area))
    }

    /// The area whose last row is the status line.
    pub(crate) fn notice_floor(&self, area: Rect) -> Rect {
        let above_keys = Rect {
            height: area.height - 1,
            ..area
        };
        self.layout(area)
            .map_or(above_keys, |layout| layout.header.union(layout.status))
    }

    pub(crate) fn key_bar(&self, area: Rect) -> Rect {
        let bottom = row(area, usize::from(area.height) - 1);
        self.layout(area).map_or(bottom, |layout| layout.keys)
    }

    pub(crate) fn view(&self, canvas: &mut Canvas, area: Rect) {
        let session = self.presenter.session();
        let view = self.presenter.view();
        match &view.page {
            Some(Page::Tree(page)) => {
                return tree::view(
                    canvas,
                    area,
                    session,
                    page,
                    self.presenter.profile().settings.debug,
                );
            }
            Some(Page::Review(summary, page)) => {
                return review::view(canvas, area, session, summary, page);
            }
            None => {}
        }
        let layout = Layout::new(session.spec(), area);
        self.view_header(canvas, layout.header, &view);
        self.view_board(canvas, &layout, &view);
        let panels = Panels {
            session,
            view: &view,
        };
        panels.players(canvas, layout.players);
        panels.table(canvas, layout.turn);
        panels.log(canvas, layout.log);
        panels.prompt(canvas, layout.moves);
        self.view_status(canvas, layout.status, &view);
        if let Some(won) = &view.celebration {
            celebration::view(canvas, layout.board, session, won);
        }
        canvas.keys(layout.keys, &self.hints(&view.prompt));
    }

    fn view_header(&self, canvas: &mut Canvas, area: Rect, view: &View) {
        let session = self.presenter.session();
        let look = canvas.look;
        let saved = match view.saved {
            Some(Saved::Yes) => Span::styled("saved ", look.quiet()),
            None => Span::raw(""),
            Some(Saved::Behind) => Span::raw("      "),
            Some(Saved::Failed) => Span::styled("NOT SAVED ", look.warning()),
        };
        let seed = if view.chances.is_some() || view.saved.is_none() || session.seal().is_some() {
            String::new()
        } else {
            format!("seed {}   ", session.seed())
        };
        let right = Line::from(vec![
            Span::styled(format!("{}   {seed}", view.turn), look.quiet()),
            saved,
        ]);
        let title = format!(" {}  ", session.rules().game_title().to_uppercase());
        let bar_width = area.width * 2 / 5;
        let bar_start = area
            .width
            .saturating_sub(right.width() as u16 + view.chances.map_or(0, |_| bar_width + 2));
        let name = fit(
            &welcome::variant(session.rules()),
            usize::from(bar_start).saturating_sub(title.len() + 1),
        );
        canvas.draw(
            area,
            Line::from(vec![Span::styled(title, look.accent()), Span::raw(name)]),
        );
        canvas.draw(area, right.right_aligned());
        if let Some(chances) = view.chances {
            canvas.draw(
                Rect {
                    width: bar_width,
                    ..beside(area, bar_start)
                },
                ChanceBar::new(session, chances, look),
            );
        }
    }

    fn view_board(&self, canvas: &mut Canvas, layout: &Layout, view: &View) {
        let session = self.presenter.session();
        let board = &session.spec().board;
        canvas.draw(
            layout.board,
            BoardView::of(session, &view.scene, layout.geometry, canvas.look),
        );
        let geometry = layout.geometry.turned(view.scene.quarter_turns);
        let legend = Legend::line(board, canvas.look, layout.board.width - 2);
        let edge = row(layout.board, usize::from(layout.board.height) - 1);
        canvas.draw(centred(edge, legend.width() as u16, 1), legend);
        for (place, site) in board.sites() {
            canvas.on_click(
                geometry.rect(layout.board.as_position(), site),
                Action::Place(place),
            );
        }
    }

    fn view_status(&self, canvas: &mut Canvas, bar: Rect, view: &View) {
        let (text, tone, may_be_cut) = match (&self.typed, &view.status) {
            (Some(typed), _) => (format!("Type, then Enter: {typed}_"), Tone::Accent, false),
            (None, Some(status)) => (status.text.clone(), status.tone, status.may_be_cut),
            (None, None) => return,
        };
        let style = match tone {
            Tone::Quiet => canvas.look.quiet(),
            Tone::Plain => Style::new(),
            Tone::Accent => canvas.look.accent(),
            Tone::Warning => canvas.look.warning(),
        };
        // A preview must be read whole, so a long one grows upward over the panels.
        let line = Rect {
            width: bar.width - 2,
            ..beside(bar, 1)
        };
        let height = if may_be_cut {
            1
        } else {
            wrap(&text, line.width).len().clamp(1, STATUS_ROWS) as u16
        };
        let area = Rect {
            y: line.y + 1 - height,
            height,
            ..line
        };
        canvas.wipe(Rect {
            x: bar.x,
            width: bar.width,
            ..area
        });
        if height == 1 {
            canvas.text(area, &fit(&text, area.width.into()), style);
        } else {
            canvas.paragraph(area, &text, style);
        }
    }
}
