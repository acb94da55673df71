//! The game screen's panels: the players, the draw, the prompt and the log.

use crossterm::event::KeyCode;
use raceboard_core::Seat;
use raceboard_play::Session;
use raceboard_presenter::View;
use raceboard_presenter::view::{
    DrawOption, HintRow, Hints, Loading, LogEntry, OfferRow, PlayerRow, Prompt,
};
use raceboard_text::{DrawArt, Look, chip};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::canvas::{Action, Canvas, below, beside, fit, row, scroll_to, wrap};

/// With fewer columns than this beside a draw, its words go under it.
const LEAST_WORDS: u16 = 9;

pub(super) struct Panels<'a> {
    pub(super) session: &'a Session,
    pub(super) view: &'a View,
}

fn key(key: Option<char>, look: Look) -> Span<'static> {
    Span::styled(format!("{} ", key.unwrap_or(' ')), look.accent())
}

/// `text`, cut to at most `width` columns.
fn cut(text: &str, width: usize) -> String {
    fit(text, text.width().min(width))
}

impl Panels<'_> {
    fn ink(&self, seat: Seat, look: Look) -> Style {
        look.ink(self.session.spec().sides[seat.index()].colour)
            .bold()
    }

    /// A seat's pawn, followed by its name in its colour.
    fn nameplate(&self, seat: Seat, name: &str, look: Look) -> Line<'static> {
        let mut line = Line::from(chip(self.session, seat, look));
        line.push_span(Span::styled(format!(" {name}"), self.ink(seat, look)));
        line
    }

    pub(super) fn players(&self, canvas: &mut Canvas, area: Rect) {
        let spec = self.session.spec();
        let columns = spec.sides.len().div_ceil(area.height.max(1).into());
        let width = area.width / columns as u16;
        // Partners stand one above the other, or in a single column next to each other.
        let mut players: Vec<&PlayerRow> = self.view.players.iter().collect();
        players.sort_by_key(|player| (columns == 1).then(|| spec.team(player.seat)));
        for (
            index,
            PlayerRow {
                seat,
                label: name,
                note,
                score,
                cards,
                ..
            },
        ) in players.into_iter().enumerate()
        {
            let cell = Rect {
                width,
                ..beside(row(area, index / columns), (index % columns) as u16 * width)
            };
            let is_narrow = width < 28 && columns > 1;
            let score = if is_narrow {
                score.split(' ').next().unwrap_or(score)
            } else {
                score
            };
            let score = match cards {
                Some(cards) => &format!("{}{cards} {score}", canvas.look.glyph('▮', '#')),
                None => score,
            };
            let room = usize::from(width)
                .saturating_sub(score.width() + 5 + usize::from(columns > 1))
                .min(32);
            let note = note
                .as_ref()
                .filter(|note| name.width() + note.width() < room);
            let note = note.map(|note| format!(" {note}")).unwrap_or_default();
            let name = cut(name, room);
            let mut line = self.nameplate(*seat, &name, canvas.look);
            line.push_span(Span::styled(
                fit(&note, room - name.width()),
                canvas.look.quiet(),
            ));
            line.push_span(format!(" {score}"));
            canvas.draw(cell, line);
        }
    }

    pub(super) fn table(&self, canvas: &mut Canvas, area: Rect) {
        let table = &self.view.table;
        let look = canvas.look;
        let name = cut(
            &table.who,
            usize::from(area.width).saturating_sub(table.doing.len() + 5),
        );
        let mut title = self.nameplate(table.seat, &name, look);
        title.push_span(Span::styled(format!(" {}", table.doing), look.accent()));
        let inside = canvas.panel(area, title);
        let counters =
            Vec::from_iter(table.left().into_iter().chain(table.counters.clone())).join(". ");
        if let Some(hand) = &self.view.hand {
            return super::hand::view(canvas, inside, hand, &counters);
        }
        let Some(draw) = table.draw else {
            canvas.paragraph(inside, &counters, look.accent());
            return;
        };
        let art = DrawArt {
            chance: &self.session.spec().chance,
            draw,
            look,
        };
        let height = if inside.height > 5 && art.width(5) + LEAST_WORDS < inside.width {
            5
        } else {
            3
        };
        canvas.draw(Rect { height, ..inside }, art);
        let mut words = beside(inside, art.width(height) + 1);
        if words.width < LEAST_WORDS {
            words = below(inside, height);
        }
        let mut used =
            canvas.paragraph(words, &counters, look.accent()) * u16::from(!counters.is_empty());
        used += canvas.paragraph(below(words, used), &table.about, Style::new());
        if let Some(left) = table.cards_left
            && used < inside.height
        {
            let last = row(inside, usize::from(inside.height) - 1);
            canvas.text(
                beside(last, art.width(height) + 1),
                &format!("{left} left, v shows"),
                look.quiet(),
            );
            canvas.on_click(last, Action::Key(KeyCode::Char('v')));
        }
    }

    pub(super) fn prompt(&self, canvas: &mut Canvas, area: Rect) {
        let look = canvas.look;
        let (title, wait) = match &self.view.prompt {
            Prompt::Draw {
                question,
                options,
                cursor,
            } => {
                let inside = canvas.heading(area, question);
                return draw_options(canvas, inside, options, *cursor);
            }
            Prompt::Move {
                question,
                offers,
                cursor,
                ..
            } => {
                return list_offers(canvas, area, question, offers, *cursor);
            }
            Prompt::Hints(Hints {
                title,
                moves: Loading::Ready(hints),
                cursor,
                ..
            }) => {
                let lines = (1..)
                    .zip(hints)
                    .map(|(rank, hint)| hint_line(rank, hint, area.width, look));
                return canvas.list(area, title, lines.collect(), *cursor);
            }
            Prompt::Reveal(what) => {
                let button = Line::raw(format!(" {what}"));
                return canvas.list(area, "Your turn", vec![button], 0);
            }
            Prompt::Curtain(what) => {
                let inside = canvas.heading(area, "Next player");
                let used = canvas.paragraph(inside, what, look.accent());
                return canvas.item(
                    row(below(inside, used), 0),
                    Line::raw(" Show my hand"),
                    true,
                    0,
                );
            }
            Prompt::Instruction { title, text } => {
                let inside = canvas.heading(area, title);
                canvas.paragraph(inside, text, Style::new());
                return;
            }
            Prompt::Tutor(Loading::Ready(warning)) | Prompt::Confirm(warning) => {
                let inside = canvas.heading(area, "Are you sure?");
                canvas.paragraph(inside, warning, look.warning());
                return;
            }
            Prompt::Over {
                result,
                winner,
                is_replaying,
                tally,
            } => {
                let inside =
                    canvas.heading(area, if *is_replaying { "Replay" } else { "Game over" });
                let style = winner.map_or(look.warning(), |seat| {
                    look.pawn(self.session.spec().sides[seat.index()].colour)
                });
                return ending(canvas, inside, result, style, tally.as_deref());
            }
            Prompt::Hints(Hints {
                moves: Loading::Waiting(wait),
                ..
            }) => ("Moves", wait),
            Prompt::Tutor(Loading::Waiting(wait)) => ("Tutor", wait),
            Prompt::Watching { doing, .. } => ("Moves", doing),
        };
        let inside = canvas.heading(area, title);
        canvas.waiting(inside, wait);
    }

    pub(super) fn log(&self, canvas: &mut Canvas, mut area: Rect) {
        if let Some(tip) = &self.view.tip {
            let inside = canvas.heading(area, &tip.title);
            let used = canvas.paragraph(inside, &tip.text, Style::new());
            if inside.height <= used + 4 {
                return;
            }
            area = below(inside, used + 1);
        }
        let inside = canvas.heading(
            area,
            if self.view.is_scrolled {
                "Log (PgDn for later)"
            } else {
                "Log"
            },
        );
        let newest_first = self.view.log.iter().rev();
        let lines = newest_first.flat_map(|entry| {
            self.log_lines(entry, inside.width, canvas.look)
                .into_iter()
                .rev()
        });
        let lines: Vec<Line> = lines.take(inside.height.into()).collect();
        for (index, line) in lines.into_iter().rev().enumerate() {
            canvas.draw(row(inside, index), line);
        }
    }

    fn log_lines(&self, entry: &LogEntry, width: u16, look: Look) -> Vec<Line<'static>> {
        let mut head = vec![Span::styled(format!("{:>3}", entry.number), look.quiet())];
        head.extend(chip(self.session, entry.seat, look));
        let draw = format!("{:>1$} ", entry.draw, 3 - usize::from(look.fills()));
        head.push(Span::styled(draw, self.ink(entry.seat, look)));
        let indent = " ".repeat(head.iter().map(Span::width).sum());
        let options = textwrap::Options::new(width.into())
            .initial_indent(&indent)
            .subsequent_indent("      ");
        let mut lines = textwrap::wrap(&entry.text, options)
            .into_iter()
            .map(String::from);
        head.extend(
            lines
                .next()
                .map(|first| Span::raw(first.trim_start().to_owned())),
        );
        let reason = entry
            .reason
            .iter()
            .flat_map(|reason| wrap(reason, width.saturating_sub(4)));
        std::iter::once(Line::from(head))
            .chain(lines.map(Line::raw))
            .chain(reason.map(|line| Line::styled(format!("    {line}"), look.quiet())))
            .collect()
    }
}

/// The draws side by side, in as many rows as they need.
fn draw_options(
    canvas: &mut Canvas,
    mut area: Rect,
    options: &[DrawOption],
    cursor: Option<usize>,
) {
    let mut rest = row(area, 0);
    for (index, option) in options.iter().enumerate() {
        let mut line = Line::from_iter(option.key.map(|letter| key(Some(letter), canvas.look)));
        line.push_span(format!("[{}]", option.face));
        let width = line.width() as u16 + 1;
        if width > rest.width {
            area = below(area, 1);
            rest = row(area, 0);
        }
        canvas.item(Rect { width, ..rest }, line, cursor == Some(index), index);
        rest = beside(rest, width);
    }
}

/// The offers, each on as many rows as all that follows from it needs.
fn list_offers(
    canvas: &mut Canvas,
    area: Rect,
    question: &str,
    offers: &[OfferRow],
    cursor: usize,
) {
    let look = canvas.look;
    let lines = |(index, offer)| {
        offer_lines(offer, area.width, look)
            .into_iter()
            .map(move |line| (index, line))
    };
    let rows = Vec::from_iter(offers.iter().enumerate().flat_map(lines));
    let room = area.height.saturating_sub(1);
    let title = match rows.len() > room.into() {
        true => format!("{question} {}/{}", cursor + 1, offers.len()),
        false => question.to_owned(),
    };
    let inside = canvas.heading(area, &title);
    let last_in_focus = rows
        .iter()
        .rposition(|&(index, _)| index == cursor)
        .unwrap_or(0);
    let first = scroll_to(last_in_focus, rows.len(), room);
    let mut above = None;
    for (line, (index, text)) in rows.into_iter().skip(first).enumerate() {
        let is_first = above.replace(index) != Some(index);
        canvas.item(row(inside, line), text, index == cursor && is_first, index);
        if index == cursor {
            canvas.buffer.set_style(row(inside, line), look.focus());
        }
    }
}

fn offer_lines(offer: &OfferRow, width: u16, look: Look) -> Vec<Line<'static>> {
    let style = if offer.hurts {
        look.warning()
    } else {
        look.quiet()
    };
    let name = format!("{:<5} ", offer.name);
    let indent = " ".repeat(name.width());
    let options = textwrap::Options::new(usize::from(width.saturating_sub(3)).max(1))
        .break_words(false)
        .initial_indent(&indent)
        .subsequent_indent(" ");
    let mut follows = textwrap::wrap(&offer.follows, options)
        .into_iter()
        .map(String::from);
    let first = follows.next().unwrap_or_default().trim_start().to_owned();
    let head = Line::from(vec![
        key(offer.key, look),
        Span::raw(name),
        Span::styled(first, style),
    ]);
    let rest = follows.map(|line| Line::styled(format!("  {line}"), style));
    std::iter::once(head).chain(rest).collect()
}

fn hint_line(rank: usize, hint: &HintRow, width: u16, look: Look) -> Line<'static> {
    let rank = format!("{rank}{}", if hint.was_played { '*' } else { ' ' });
    let worth = format!("{:>7}", format!(" {}", hint.worth));
    let room = usize::from(width)
        .min(44)
        .saturating_sub(rank.len() + worth.len() + 1);
    let notation = cut(&hint.notation, room);
    let room = room - notation.width();
    let effects = if hint.effects.width() < room {
        format!(" {}", hint.effects)
    } else {
        String::new()
    };
    Line::from(vec![
        Span::styled(rank, look.accent()),
        notation.into(),
        Span::styled(fit(&effects, room), look.quiet()),
        worth.into(),
    ])
}

fn ending(canvas: &mut Canvas, mut area: Rect, result: &str, style: Style, tally: Option<&str>) {
    for line in wrap(result, area.width) {
        canvas.text(area, &format!("{line:^0$}", area.width.into()), style);
        area = below(area, 1);
    }
    for (key, does) in [
        ('e', "review the game"),
        ('a', "play again"),
        ('b', "replay it"),
    ] {
        canvas.draw(
            row(area, 0),
            Line::from(vec![
                Span::styled(format!(" {key} "), canvas.look.accent()),
                does.into(),
            ]),
        );
        canvas.on_click(row(area, 0), Action::Key(KeyCode::Char(key)));
        area = below(area, 1);
    }
    canvas.paragraph(area, tally.unwrap_or_default(), canvas.look.quiet());
}
