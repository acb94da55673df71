//! The game screen's board and bars.

use raceboard_core::{Draw, Face, Motion, Position, Seat};
use raceboard_play::Phase;
use raceboard_text::{BoardView, ChanceBar, Glow, Legend, narrate, review};
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::layout::{self, Layout};
use super::picker::Pick;
use super::{GameScreen, Pace, Page, Saved, advice};
use crate::canvas::{Action, Canvas, Hint, beside, centred, fit, hint, row, wrap};
use crate::context::Context;

/// What the screen is about: the game as it stands, or a turn that is being animated or replayed.
pub(super) struct Shown {
    pub(super) position: Position,
    /// How many turns the log reaches to.
    pub(super) turns: usize,
    /// Whose draw lies on the table.
    pub(super) draw: Option<(Seat, Draw)>,
    /// Whether that draw has been played.
    pub(super) is_past: bool,
    pub(super) prompting: bool,
}

impl GameScreen {
    pub(crate) fn smallest(&self) -> Size {
        layout::smallest(self.session.spec())
    }

    /// A page waits for the move that it is about to be shown.
    fn open_page(&self) -> Option<&Page> {
        self.page.as_ref().filter(|_| !self.animation.is_running())
    }

    /// The area whose last row is the status line.
    pub(crate) fn notice_floor(&self, area: Rect) -> Rect {
        let Layout { header, status, .. } = Layout::new(self.session.spec(), area);
        if self.open_page().is_some() {
            Rect {
                height: area.height - 1,
                ..area
            }
        } else {
            header.union(status)
        }
    }

    pub(crate) fn key_bar(&self, area: Rect) -> Rect {
        let bottom = row(area, usize::from(area.height) - 1);
        if self.open_page().is_some() {
            bottom
        } else {
            Layout::new(self.session.spec(), area).keys
        }
    }

    pub(super) fn shown(&self, context: &Context) -> Shown {
        let (session, still) = (&self.session, self.animation.still());
        let turns = self.replay.unwrap_or(session.turns().len());
        let turning_point = self
            .turning_point()
            .map(|(_, index)| &session.turns()[index]);
        let is_past = (still.is_some() || session.is_over()) && turning_point.is_none();
        let draw = match session.phase() {
            _ if let Some(turn) = turning_point => Some((turn.seat, turn.draw)),
            _ if is_past => session.turns()[..turns]
                .last()
                .map(|turn| (turn.seat, turn.draw)),
            Phase::Move(seat, draw) => Some((seat, draw)),
            _ => None,
        };
        let position = still.map_or(session.position_after(turns), |still| still.position);
        Shown {
            position,
            turns,
            draw,
            is_past,
            prompting: self.is_prompting(context),
        }
    }

    pub(crate) fn view(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        match self.open_page() {
            Some(Page::Tree(tree)) => {
                return tree.view(canvas, area, &self.session, context.settings.debug);
            }
            Some(Page::Review) => return self.view_review(canvas, area),
            None => {}
        }
        let (layout, shown) = (Layout::new(self.session.spec(), area), self.shown(context));
        self.view_header(canvas, layout.header, &shown);
        self.view_board(canvas, &layout, &shown);
        self.view_players(canvas, layout.players, &shown);
        self.view_turn(canvas, layout.turn, &shown);
        self.view_log(canvas, layout.log, &shown);
        self.view_choices(canvas, layout.moves, &shown, context);
        self.view_status(canvas, &layout, &shown);
        canvas.keys(layout.keys, &self.hints(&shown));
    }

    fn view_header(&self, canvas: &mut Canvas, area: Rect, shown: &Shown) {
        let (rules, look) = (self.session.rules(), canvas.look);
        let turn = match self.replay {
            Some(turns) => format!(
                "turn {} of {}",
                turns + usize::from(!shown.is_past),
                self.session.turns().len()
            ),
            None => format!("turn {}", shown.turns + usize::from(!shown.is_past)),
        };
        let saved = match self.saved {
            Saved::Yes => Span::styled("saved ", look.quiet()),
            Saved::Behind(_) => Span::raw("      "),
            Saved::Failed => Span::styled("NOT SAVED ", look.warning()),
        };
        let seed = if self.chances.known.is_some() {
            String::new()
        } else {
            format!("seed {}   ", self.session.seed())
        };
        let right = Line::from(vec![
            Span::styled(format!("{turn}   {seed}"), look.quiet()),
            saved,
        ]);
        let title = format!(" {}  ", rules.game().title.to_uppercase());
        let bar = self.chances.known.map(|chances| {
            (
                ChanceBar::new(&self.session, chances, look),
                area.width * 2 / 5,
            )
        });
        let bar_start = area
            .width
            .saturating_sub(right.width() as u16 + bar.map_or(0, |(_, width)| width + 2));
        let room = usize::from(bar_start).saturating_sub(title.len() + 1);
        canvas.draw(
            area,
            Line::from(vec![
                Span::styled(title, look.accent()),
                Span::raw(fit(rules.name(), room)),
            ]),
        );
        canvas.draw(area, right.right_aligned());
        if let Some((bar, width)) = bar {
            canvas.draw(
                Rect {
                    width,
                    ..beside(area, bar_start)
                },
                bar,
            );
        }
    }

    fn view_board(&self, canvas: &mut Canvas, layout: &Layout, shown: &Shown) {
        let board = &self.session.spec().board;
        let mut view = BoardView::of(&self.session, shown.position, layout.geometry, canvas.look);
        if let Some(still) = self.animation.still() {
            if let Some((seat, place)) = still.flying {
                view.fly(seat, place);
            }
            if let Some(place) = still.impact {
                view.cue(place, Glow::Target, None);
            }
        } else if let Some((review, index)) = self.turning_point() {
            let (turn, played) = (&review.turns[index], &self.session.turns()[index].choice);
            played
                .legs()
                .flat_map(|leg| [leg.from, leg.to])
                .for_each(|place| view.cue(place, Glow::Trail, None));
            advice::light(
                &mut view,
                review
                    .mistake(turn)
                    .and(turn.better.as_ref())
                    .unwrap_or(played),
            );
        } else if let Some(last) = self.session.turns()[..shown.turns]
            .iter()
            .rfind(|turn| turn.choice.trips().next().is_some())
        {
            for place in last.choice.trips().flat_map(|trip| [trip.from, trip.to]) {
                view.cue(place, Glow::Trail, None);
            }
        }
        if shown.prompting && self.advice.is_showing() {
            self.advice.cue(&mut view);
        } else if shown.prompting {
            for place in self.picker.settled().iter().filter_map(|pick| pick.place()) {
                view.cue(place, Glow::Focus, None);
            }
            if let Some(focused) = self
                .picker
                .focused()
                .filter(|offer| offer.pick != Pick::End)
            {
                focused
                    .pick
                    .place()
                    .into_iter()
                    .for_each(|place| view.cue(place, Glow::Focus, focused.key));
            }
            for offer in self.picker.offers() {
                let glow = if matches!(offer.pick, Pick::Target(_)) {
                    Glow::Target
                } else {
                    Glow::None
                };
                offer
                    .pick
                    .place()
                    .into_iter()
                    .for_each(|place| view.cue(place, glow, offer.key));
            }
            let ready = self
                .picker
                .ready()
                .into_iter()
                .flat_map(|index| self.session.choices()[index].trips());
            ready
                .filter(|trip| trip.motion == Motion::Slide)
                .for_each(|slide| view.cue(slide.to, Glow::Target, None));
            self.picker
                .lit()
                .into_iter()
                .for_each(|place| view.cue(place, Glow::Target, None));
        }
        canvas.draw(layout.board, view);
        let legend = Legend::line(board, canvas.look, layout.board.width - 2);
        let edge = row(layout.board, usize::from(layout.board.height) - 1);
        canvas.draw(centred(edge, legend.width() as u16, 1), legend);
        for (place, site) in board.sites() {
            canvas.on_click(
                layout.geometry.rect(layout.board.as_position(), site),
                Action::Place(place),
            );
        }
    }

    fn view_status(&self, canvas: &mut Canvas, layout: &Layout, shown: &Shown) {
        let (session, look, mover) = (&self.session, canvas.look, shown.position.turn);
        let picked = self
            .picker
            .ready()
            .and_then(|index| session.choices().get(index));
        let ready = if self.advice.is_showing() {
            self.advice.focused()
        } else {
            picked
        }
        .filter(|_| shown.prompting);
        let (text, style) = match (&self.typed, ready, self.picker.focused()) {
            (Some(typed), ..) => (format!("Type, then Enter: {typed}_"), look.accent()),
            (_, Some(choice), _) if narrate::hurts_own_side(session.spec(), mover, choice) => (
                format!("Careful! {}", narrate::preview(session, mover, choice)),
                look.warning(),
            ),
            (_, Some(choice), _) => (narrate::preview(session, mover, choice), Style::new()),
            _ if self.advice.is_showing() => return,
            _ if let Some((found, index)) = self.turning_point() => {
                (review::turning_point(session, found, index), look.accent())
            }
            (_, _, Some(_)) if shown.prompting => (
                "Press its key or Enter to go on. Nothing is played until the end.".to_owned(),
                Style::new(),
            ),
            _ if matches!(session.phase(), Phase::Draw(_)) && shown.prompting => {
                let chance = &session.spec().chance;
                let has_blank = chance
                    .outcomes()
                    .any(|(_, outcome)| matches!(outcome.face, Face::Sticks { light: 0, .. }));
                let what = match has_blank {
                    _ if chance.is_deck() => "the card's number",
                    true => "how far the throw moves, or 0 for no light side,",
                    false => "how far the throw moves",
                };
                (format!("Type {what} and press Enter."), Style::new())
            }
            _ if self.animation.is_running() => return,
            _ if shown.turns > 0 => (
                narrate::turn(session, shown.turns - 1).join(" "),
                look.quiet(),
            ),
            _ => return,
        };
        // A preview must be read whole, so a long one grows upward over the panels.
        let line = Rect {
            width: layout.status.width - 2,
            ..beside(layout.status, 1)
        };
        let extra = if !shown.is_past {
            wrap(&text, line.width).len().clamp(1, 3) as u16 - 1
        } else {
            0
        };
        let area = Rect {
            y: line.y - extra,
            height: 1 + extra,
            ..line
        };
        canvas.wipe(Rect {
            x: layout.status.x,
            width: layout.status.width,
            ..area
        });
        if extra == 0 {
            canvas.text(area, &fit(&text, area.width.into()), style);
        } else {
            canvas.paragraph(area, &text, style);
        }
    }

    fn hints(&self, shown: &Shown) -> Vec<Hint> {
        let mut hints = match self.session.phase() {
            _ if self.typed.is_some() => return vec![hint("Enter", "done"), hint("Esc", "cancel")],
            Phase::Won(_) | Phase::Unfinished if !self.animation.is_running() => {
                vec![
                    hint("Enter", "review"),
                    hint("a", "rematch"),
                    hint("Left/Right", "step"),
                    hint("m", "menu"),
                    hint("t", "tree"),
                    hint("u", "undo"),
                ]
            }
            Phase::Draw(_) if shown.prompting => {
                vec![
                    hint("0-9", "type it"),
                    hint("x", "correct the last"),
                    hint("u", "undo"),
                ]
            }
            _ if shown.prompting && self.advice.is_showing() => self.advice.keys(),
            _ if shown.prompting => {
                let enter = hint(
                    "Enter",
                    if self.picker.ready().is_some() {
                        "play"
                    } else {
                        "go on"
                    },
                );
                let back = self.picker.can_go_back().then_some(hint("Esc", "back"));
                let pick =
                    (self.picker.offers().len() > 1).then_some(hint("letter/arrows", "pick"));
                pick.into_iter()
                    .chain([enter])
                    .chain(back)
                    .chain([hint("h", "hint"), hint("u", "undo")])
                    .collect()
            }
            _ if self.pace == Pace::Running => vec![
                hint("Enter", "hurry"),
                hint("p", "pause"),
                hint("u", "undo"),
            ],
            _ => vec![hint("p", "go on"), hint(".", "one move"), hint("u", "undo")],
        };
        let always = [
            ("r", "rules"),
            ("o", "options"),
            ("t", "tree"),
            ("m", "menu"),
            ("?", "help"),
            ("q", "quit"),
        ];
        for key in always.map(|(name, does)| hint(name, does)) {
            hints.extend((!hints.contains(&key)).then_some(key));
        }
        hints
    }
}
