//! The page that reviews a finished game.

use crossterm::event::KeyCode;
use raceboard_core::text::count;
use raceboard_play::coach::{Coach, Review};
use raceboard_text::{ChanceGraph, narrate, review};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{GameScreen, Page};
use crate::app::{Next, Window};
use crate::canvas::{Action, Canvas, below, beside, centred, cycle, fit, hint, row, wrap};
use crate::context::Context;
use crate::pager::Pager;
use crate::task::Task;

const GRAPH_HEIGHTS: (u16, u16) = (6, 18);

impl GameScreen {
    pub(super) fn open_review(&mut self, context: &mut Context) {
        let (session, threads) = (self.session.clone(), context.threads);
        self.page = Some(Page::Review);
        self.review.get_or_insert_with(|| {
            Task::start(context, move |watch| {
                Coach::new(session.rules(), threads, watch)?.review(&session, threads, watch)
            })
        });
    }

    fn reviewed(&self) -> Option<&Review> {
        self.review.as_ref()?.value()
    }

    /// The review and the turn's index, if the replay stands just before a turn that decided the game.
    pub(super) fn turning_point(&self) -> Option<(&Review, usize)> {
        self.reviewed()
            .zip(self.replay)
            .filter(|(review, index)| review.turning_points().contains(index))
    }

    pub(super) fn update_review(&mut self, action: Action) -> Next {
        let (session, points) = (
            &self.session,
            self.reviewed()
                .map(Review::turning_points)
                .unwrap_or_default(),
        );
        let page = |title: &str, lines| Next::Open(Window::Pager(Pager::new(title, lines)));
        match (action, self.reviewed()) {
            (Action::Key(KeyCode::Esc | KeyCode::Backspace | KeyCode::Char('e')), _) => {
                (self.page, self.replay) = (None, None)
            }
            (Action::Key(KeyCode::Char('v')), Some(found)) => {
                let lines = review::draws(session, found)
                    .into_iter()
                    .chain([String::new(), review::fairness(session, found)]);
                return page(
                    &format!(
                        "The {}s that each player got",
                        narrate::draw_noun(session.spec())
                    ),
                    lines.collect(),
                );
            }
            (Action::Key(KeyCode::Char('?')), Some(found)) => {
                return page("The review", vec![review::key(session, found)]);
            }
            (
                Action::Key(
                    key @ (KeyCode::Down
                    | KeyCode::Up
                    | KeyCode::Right
                    | KeyCode::Left
                    | KeyCode::Tab),
                ),
                _,
            ) => {
                self.review_cursor = cycle(
                    self.review_cursor,
                    points.len(),
                    !matches!(key, KeyCode::Up | KeyCode::Left),
                );
            }
            (Action::Row(row), _) if row != self.review_cursor => self.review_cursor = row,
            (Action::Row(_) | Action::Key(KeyCode::Enter), _)
                if let Some(&index) = points.get(self.review_cursor) =>
            {
                (self.page, self.replay) = (None, Some(index));
            }
            _ => {}
        }
        Next::Stay
    }

    pub(super) fn view_review(&self, canvas: &mut Canvas, area: Rect) {
        let (session, look) = (&self.session, canvas.look);
        let (page, keys) = (
            centred(area, 120, area.height),
            row(area, usize::from(area.height) - 1),
        );
        let summary = format!(
            "{}, {}. {}",
            session.rules().name(),
            count(session.turns().len(), "turn"),
            narrate::result(session).unwrap_or_default()
        );
        let summary = fit(&summary, usize::from(page.width) - 10);
        canvas.draw(
            row(page, 0),
            Line::from(vec![
                Span::styled(" REVIEW  ", look.accent()),
                summary.into(),
            ]),
        );
        let body = Rect {
            width: page.width - 2,
            height: page.height - 2,
            ..beside(below(page, 1), 1)
        };
        let draws = hint(
            "v",
            if session.spec().chance.is_deck() {
                "the cards"
            } else {
                "the throws"
            },
        );
        let hints = [
            hint("Up/Down", "choose"),
            hint("Enter", "show it"),
            draws,
            hint("Esc", "back"),
            hint("?", "explain"),
            hint("q", "quit"),
        ];
        canvas.keys(keys, &hints);
        let Some(found) = self.reviewed() else {
            return self.review.iter().for_each(|task| {
                canvas.waiting(centred(body, 50, 4), task, "Going through the game...")
            });
        };

        let (accounts, points) = (review::accounts(session, found), found.turning_points());
        let verdict = review::fairness(session, found);
        let text_height =
            (accounts.len() + 1 + points.len().max(1) + wrap(&verdict, body.width).len()) as u16;
        let graph_height = body
            .height
            .saturating_sub(text_height)
            .clamp(GRAPH_HEIGHTS.0, GRAPH_HEIGHTS.1);
        let gap = u16::from(body.height >= text_height + graph_height + 3);
        let graph = ChanceGraph::new(
            session,
            &found.chances,
            points.get(self.review_cursor).copied(),
            look,
        );
        canvas.draw(
            Rect {
                height: graph_height,
                ..body
            },
            graph,
        );

        let rest = below(body, graph_height + gap);
        let styles = std::iter::once(look.quiet()).chain(std::iter::repeat(Style::new()));
        for (index, (line, style)) in accounts.iter().zip(styles).enumerate() {
            canvas.text(row(rest, index), line, style);
        }
        let rest = below(rest, accounts.len() as u16 + gap);
        let item = |&index: &usize| {
            let words = fit(
                &review::turning_point(session, found, index),
                usize::from(rest.width) - 6,
            );
            Line::from(vec![
                Span::styled(format!("{:>4} ", index + 1), look.quiet()),
                words.into(),
            ])
        };
        let list = Rect {
            height: 1 + points.len().max(1) as u16,
            ..rest
        };
        canvas.list(
            list,
            "Turns that decided it",
            points.iter().map(item).collect(),
            self.review_cursor,
        );
        if points.is_empty() {
            canvas.text(row(list, 1), "No single turn stands out.", look.quiet());
        }
        canvas.paragraph(below(rest, list.height + gap), &verdict, look.quiet());
    }
}
