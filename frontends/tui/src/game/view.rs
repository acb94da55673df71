//! The game screen's board and bars.

use raceboard_presenter::view::{Page, Prompt, Tone};
use raceboard_presenter::{Mode, Saved, View};
use raceboard_text::{BoardView, ChanceBar, Legend};
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::layout::{self, Layout};
use super::panels::Panels;
use super::{GameScreen, review, tree};
use crate::canvas::{Action, Canvas, Hint, beside, centred, fit, hint, row, wrap};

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
        canvas.keys(layout.keys, &self.hints(&view.prompt));
    }

    fn view_header(&self, canvas: &mut Canvas, area: Rect, view: &View) {
        let session = self.presenter.session();
        let look = canvas.look;
        let saved = match view.saved {
            Saved::Yes => Span::styled("saved ", look.quiet()),
            Saved::Behind => Span::raw("      "),
            Saved::Failed => Span::styled("NOT SAVED ", look.warning()),
        };
        let seed = if view.chances.is_some() {
            String::new()
        } else {
            format!("seed {}   ", session.seed())
        };
        let right = Line::from(vec![
            Span::styled(format!("{}   {seed}", view.turn), look.quiet()),
            saved,
        ]);
        let title = format!(" {}  ", session.rules().game().title.to_uppercase());
        let bar_width = area.width * 2 / 5;
        let bar_start = area
            .width
            .saturating_sub(right.width() as u16 + view.chances.map_or(0, |_| bar_width + 2));
        let name = fit(
            session.rules().name(),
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
        let geometry = layout.geometry.flipped(view.scene.is_flipped);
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
            wrap(&text, line.width).len().clamp(1, 3) as u16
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

    fn hints(&self, prompt: &Prompt) -> Vec<Hint> {
        let undo = hint("u", "undo");
        let mut hints = match *prompt {
            _ if self.typed.is_some() => return vec![hint("Enter", "done"), hint("Esc", "cancel")],
            Prompt::Over { .. } if self.presenter.session().can_play_on() => vec![
                hint("Enter", "review"),
                hint("n", "play for next place"),
                hint("a", "rematch"),
                hint("Left/Right", "step"),
                hint("m", "menu"),
            ],
            Prompt::Over { .. } => vec![
                hint("Enter", "review"),
                hint("a", "rematch"),
                hint("Left/Right", "step"),
                hint("m", "menu"),
                hint("t", "tree"),
                hint("u", "play on"),
            ],
            Prompt::Draw { .. } => {
                vec![hint("0-9", "type it"), hint("x", "correct the last"), undo]
            }
            Prompt::Tutor(_) => vec![
                hint("Enter", "play it anyway"),
                hint("Esc", "choose again"),
                hint("h", "hints"),
            ],
            Prompt::Hints(..) => vec![
                hint("1-9/arrows", "pick"),
                hint("Enter", "play"),
                hint("Esc", "back"),
                hint("t", "tree"),
            ],
            Prompt::Move {
                ref offers,
                is_ready,
                can_go_back,
                ..
            } => {
                let mut hints =
                    Vec::from_iter((offers.len() > 1).then_some(hint("letter/arrows", "pick")));
                hints.push(hint("Enter", if is_ready { "play" } else { "go on" }));
                hints.extend(can_go_back.then_some(hint("Esc", "back")));
                hints.extend([hint("h", "hint"), undo]);
                hints
            }
            Prompt::Watching {
                is_paused: false, ..
            } => vec![hint("Enter", "hurry"), hint("p", "pause"), undo],
            Prompt::Watching {
                is_paused: true, ..
            } => vec![hint("p", "go on"), hint(".", "one move"), undo],
        };
        let always = [
            ("r", "rules"),
            ("o", "options"),
            ("t", "tree"),
            ("m", "menu"),
            ("f", "flip"),
            ("?", "help"),
            ("q", "quit"),
        ];
        for key in always.map(|(name, does)| hint(name, does)) {
            hints.extend((!hints.contains(&key)).then_some(key));
        }
        hints
    }
}
