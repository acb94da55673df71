//! The game screen's panels: the players, the draw, the choices and the log.

use crossterm::event::KeyCode;
use raceboard_core::record::Played;
use raceboard_core::{Choice, Kind, Motion, Seat};
use raceboard_play::Phase;
use raceboard_text::{DrawArt, chip, narrate};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::picker::{Offer, Pick};
use super::view::Shown;
use super::{GameScreen, Pace};
use crate::canvas::{Action, Canvas, below, beside, fit, row, wrap};
use crate::context::Context;

impl GameScreen {
    fn seat_style(&self, canvas: &Canvas, seat: Seat) -> Style {
        canvas
            .look
            .ink(self.session.spec().sides[seat.index()].colour)
            .bold()
    }

    pub(super) fn view_players(&self, canvas: &mut Canvas, area: Rect, shown: &Shown) {
        let (session, spec) = (&self.session, self.session.spec());
        let columns = spec.sides.len().div_ceil(area.height.max(1).into());
        let width = area.width / columns as u16;
        // Partners stand one above the other, or in a single column next to each other.
        let mut seats: Vec<Seat> = spec.seats().collect();
        seats.sort_by_key(|&seat| (columns == 1).then(|| spec.team(seat)));
        for (index, seat) in seats.into_iter().enumerate() {
            let cell = Rect {
                width,
                ..beside(row(area, index / columns), (index % columns) as u16 * width)
            };
            let mut score = narrate::finished(spec, &shown.position, seat);
            if width < 28 && columns > 1 {
                score.truncate(score.find(' ').unwrap_or(score.len()));
            }
            let room = usize::from(width)
                .saturating_sub(score.len() + 5 + usize::from(columns > 1))
                .min(32);
            let (name, player) = (session.name(seat), session.player(seat));
            let partnered = spec.teams() < spec.sides.len();
            let note = if partnered {
                format!(" team {}", spec.team(seat).0 + 1)
            } else {
                format!(" {player}")
            };
            let note = if (partnered || !player.is_human()) && name.width() + note.width() <= room {
                note
            } else {
                String::new()
            };
            let name = fit(name, name.width().min(room));
            let note = Span::styled(fit(&note, room - name.width()), canvas.look.quiet());
            let words = [
                Span::styled(format!(" {name}"), self.seat_style(canvas, seat)),
                note,
                Span::raw(format!(" {score}")),
            ];
            canvas.draw(
                cell,
                chip(session, seat, canvas.look)
                    .into_iter()
                    .chain(words)
                    .collect::<Line>(),
            );
        }
    }

    pub(super) fn view_turn(&self, canvas: &mut Canvas, area: Rect, shown: &Shown) {
        let (session, chance, look) = (&self.session, &self.session.spec().chance, canvas.look);
        let seat = shown.draw.map_or(shown.position.turn, |(seat, _)| seat);
        let doing = match shown.draw {
            Some((_, draw)) => {
                format!(
                    " {} {}",
                    if chance.is_deck() { "drew" } else { "threw" },
                    narrate::face(session.spec(), draw)
                )
            }
            None => (if chance.is_deck() {
                " to draw"
            } else {
                " to throw"
            })
            .to_owned(),
        };
        let name = session.name(seat);
        let name = fit(
            name,
            name.width()
                .min(usize::from(area.width).saturating_sub(doing.len() + 4)),
        );
        let words = [
            Span::styled(format!(" {name}"), self.seat_style(canvas, seat)),
            Span::styled(doing, look.accent()),
        ];
        let inside = canvas.panel(
            area,
            chip(session, seat, look).into_iter().chain(words).collect(),
        );
        let Some((_, draw)) = shown.draw else { return };
        let art = DrawArt {
            outcome: chance.outcome(draw),
            look,
        };
        let height = if inside.height > 5 { 5 } else { 3 };
        canvas.draw(Rect { height, ..inside }, art);
        let words = beside(inside, art.width(height) + 1);
        let about = if session.is_over() && self.replay.is_none() {
            ""
        } else {
            &art.outcome.about
        };
        let used = canvas.paragraph(words, about, Style::new());
        if chance.is_deck() && !shown.is_past && used < inside.height {
            let last = row(inside, usize::from(inside.height) - 1);
            let left = chance.total_left(shown.position.discards) - 1;
            canvas.text(
                beside(last, art.width(height) + 1),
                &format!("{left} left, v shows"),
                look.quiet(),
            );
            canvas.on_click(last, Action::Key(KeyCode::Char('v')));
        }
    }

    pub(super) fn view_choices(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        shown: &Shown,
        context: &Context,
    ) {
        let (session, look) = (&self.session, canvas.look);
        let key =
            |key: Option<char>| Span::styled(format!("{} ", key.unwrap_or(' ')), look.accent());
        match session.phase() {
            Phase::Won(_) | Phase::Unfinished if !self.animation.is_running() => {
                self.view_result(canvas, area, context)
            }
            Phase::Draw(_) if shown.prompting => {
                let mut inside = canvas.heading(
                    area,
                    &format!("Which {}?", narrate::draw_noun(session.spec())),
                );
                let mut rest = row(inside, 0);
                for (index, (draw, letter)) in self.possible_draws().into_iter().enumerate() {
                    let mut line = Line::from_iter(letter.map(|letter| key(Some(letter))));
                    line.push_span(format!("[{}]", narrate::face(session.spec(), draw)));
                    let width = line.width() as u16 + 1;
                    if width > rest.width {
                        inside = below(inside, 1);
                        rest = row(inside, 0);
                    }
                    canvas.item(
                        Rect { width, ..rest },
                        line,
                        self.draw_cursor == Some(index),
                        index,
                    );
                    rest = beside(rest, width);
                }
            }
            _ if shown.prompting && self.advice.is_showing() => self.view_advice(canvas, area),
            _ if shown.prompting => {
                let item = |offer: &Offer| {
                    let (what, follows, hurts) = self.describe(offer);
                    let style = if hurts { look.warning() } else { look.quiet() };
                    let follows = fit(
                        &follows,
                        usize::from(area.width).saturating_sub(what.len().max(5) + 4),
                    );
                    Line::from(vec![
                        key(offer.key),
                        Span::raw(format!("{what:<5} ")),
                        Span::styled(follows, style),
                    ])
                };
                canvas.list(
                    area,
                    &self.question(),
                    self.picker.offers().iter().map(item).collect(),
                    self.picker.cursor(),
                );
            }
            _ => {
                let inside = canvas.heading(area, "Moves");
                let text = match (shown.draw, &self.thinking) {
                    _ if self.animation.is_running() => {
                        narrate::turn(session, shown.turns - 1).join(" ")
                    }
                    _ if self.pace == Pace::Paused => {
                        "Paused. Press p to go on, or . for one move.".to_owned()
                    }
                    (Some((seat, _)), Some(task)) => {
                        return canvas.waiting(
                            inside,
                            task,
                            &format!("{} is thinking...", session.name(seat)),
                        );
                    }
                    _ => String::new(),
                };
                canvas.paragraph(inside, &text, Style::new());
            }
        }
    }

    fn question(&self) -> String {
        match self.picker.settled() {
            [] if self.session.is_forced() => "Your only move".to_owned(),
            [] => "Which pawn?".to_owned(),
            [.., Pick::Pawn(_, from)] => {
                let by_steps = self
                    .picker
                    .focused()
                    .and_then(|offer| offer.key)
                    .is_some_and(|key| key.is_ascii_digit());
                format!(
                    "From {}: {}?",
                    narrate::place(self.session.spec(), *from),
                    if by_steps { "how far" } else { "where" }
                )
            }
            _ => "Then which pawn?".to_owned(),
        }
    }

    /// An offer's name, what follows from it, and whether that hurts the mover's own side.
    fn describe(&self, offer: &Offer) -> (String, String, bool) {
        let (session, spec, mover) = (
            &self.session,
            self.session.spec(),
            self.session.position().turn,
        );
        let name = |place| narrate::place(spec, place);
        let moves: Vec<&Choice> = offer
            .moves
            .iter()
            .map(|&index| &session.choices()[index])
            .collect();
        let hurts = moves
            .iter()
            .all(|choice| narrate::hurts_own_side(spec, mover, choice));
        let settled = self.picker.settled().len() / 2;
        let legs: Vec<_> = moves[0].legs().skip(settled).collect();
        let what = match (offer.pick, &moves[..]) {
            (Pick::End, _) => (if moves[0].is_pass() { "skip" } else { "stop" }).to_owned(),
            (Pick::Pawn(_, from), [_]) => {
                format!(
                    "{}{}{}",
                    name(from),
                    if legs[0].motion == Motion::Swap {
                        "x"
                    } else {
                        "-"
                    },
                    name(legs[0].to)
                )
            }
            (Pick::Pawn(_, from), _) => name(from),
            (Pick::Target(leg), _) if leg.motion == Motion::Swap => {
                format!("swap {}", name(leg.to))
            }
            (Pick::Target(leg), _) if matches!(leg.motion, Motion::Backward(_)) => {
                format!("back to {}", name(leg.to))
            }
            (Pick::Target(leg), _) if spec.board.site(leg.to).kind == Kind::Home => name(leg.to),
            (Pick::Target(leg), _) if offer.key.is_some_and(|key| key.is_ascii_digit()) => {
                format!("({}-{})", name(leg.from), name(leg.to))
            }
            (Pick::Target(leg), _) => format!("to {}", name(leg.to)),
        };
        // What earlier legs do is settled, and was shown when they were picked.
        let ahead = |choice: &Choice| {
            narrate::effects(
                session,
                mover,
                choice
                    .trips()
                    .skip_while(|trip| Some(*trip) != choice.legs().nth(settled)),
            )
        };
        let effects = ahead(moves[0]);
        let shared = moves.iter().all(|choice| ahead(choice) == effects) && !effects.is_empty();
        let onward = match (&moves[..], legs.get(1)) {
            ([_], Some(next)) => Some(format!("then {}-{}", name(next.from), name(next.to))),
            ([_], None) => None,
            _ => Some(format!("{} ways", moves.len())),
        };
        (
            what,
            onward
                .into_iter()
                .chain(shared.then_some(effects))
                .collect::<Vec<_>>()
                .join(", "),
            hurts,
        )
    }

    fn view_result(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let (session, look) = (&self.session, canvas.look);
        let mut inside = canvas.heading(
            area,
            if self.replay.is_some() {
                "Replay"
            } else {
                "Game over"
            },
        );
        let style = match session.phase() {
            Phase::Won(team) => session
                .spec()
                .members(team)
                .next()
                .map(|seat| look.pawn(session.spec().sides[seat.index()].colour)),
            _ => None,
        };
        for line in wrap(&narrate::result(session).unwrap_or_default(), inside.width) {
            canvas.text(
                inside,
                &format!("{line:^0$}", inside.width.into()),
                style.unwrap_or(look.warning()),
            );
            inside = below(inside, 1);
        }
        for (key, does) in [
            ('e', "review the game"),
            ('a', "play again"),
            ('b', "replay it"),
        ] {
            canvas.draw(
                row(inside, 0),
                Line::from(vec![
                    Span::styled(format!(" {key} "), look.accent()),
                    does.into(),
                ]),
            );
            canvas.on_click(row(inside, 0), Action::Key(KeyCode::Char(key)));
            inside = below(inside, 1);
        }
        if let Some(tally) = context.settings.tally_line(session.rules().game().name) {
            canvas.paragraph(inside, &tally, look.quiet());
        }
    }

    pub(super) fn view_log(&self, canvas: &mut Canvas, area: Rect, shown: &Shown) {
        if let Some((title, about)) = self
            .tip
            .as_ref()
            .filter(|_| shown.prompting && self.log_scroll == 0)
        {
            let inside = canvas.heading(area, title);
            let used = canvas.paragraph(inside, about, Style::new());
            if inside.height > used + 4 {
                self.view_entries(canvas, below(inside, used + 1), shown);
            }
            return;
        }
        self.view_entries(canvas, area, shown);
    }

    fn view_entries(&self, canvas: &mut Canvas, area: Rect, shown: &Shown) {
        let inside = canvas.heading(
            area,
            if self.log_scroll > 0 {
                "Log (PgDn for later)"
            } else {
                "Log"
            },
        );
        let newest_first = (0..shown.turns.saturating_sub(self.log_scroll)).rev();
        let lines = newest_first.flat_map(|index| {
            self.log_entry(canvas, index, inside.width)
                .into_iter()
                .rev()
        });
        let lines: Vec<Line> = lines.take(inside.height.into()).collect();
        for (index, line) in lines.into_iter().rev().enumerate() {
            canvas.draw(row(inside, index), line);
        }
    }

    fn log_entry(&self, canvas: &Canvas, index: usize, width: u16) -> Vec<Line<'static>> {
        let (session, look) = (&self.session, canvas.look);
        let Played {
            seat,
            draw,
            choice,
            forced,
        } = &session.turns()[index];
        let notation = match (choice.is_pass(), forced) {
            (true, true) if session.player(*seat).is_human() => {
                let reasons = session
                    .rules()
                    .why_stuck(&session.position_after(index), *draw);
                format!("no move. {}", reasons.first().map_or("", String::as_str))
            }
            (true, true) => "no move".to_owned(),
            (true, false) => "skips".to_owned(),
            (false, _) => choice.notation.clone(),
        };
        let mut head = vec![Span::styled(format!("{:>3}", index + 1), look.quiet())];
        head.extend(chip(session, *seat, look));
        head.push(Span::styled(
            format!(
                "{:>1$} ",
                narrate::face(session.spec(), *draw),
                3 - usize::from(look.fills())
            ),
            self.seat_style(canvas, *seat),
        ));
        let indent = " ".repeat(head.iter().map(Span::width).sum());
        let options = textwrap::Options::new(width.into())
            .initial_indent(&indent)
            .subsequent_indent("      ");
        let text = format!(
            "{notation} {}",
            narrate::effects(session, *seat, choice.trips())
        );
        let mut lines = textwrap::wrap(&text, options).into_iter().map(String::from);
        head.extend(
            lines
                .next()
                .map(|first| Span::raw(first.trim_start().to_owned())),
        );
        std::iter::once(Line::from(head))
            .chain(lines.map(Line::raw))
            .collect()
    }
}
