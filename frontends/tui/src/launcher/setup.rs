//! The second screen: options and seats.

use crossterm::event::KeyCode;
use raceboard_play::{Dial, MAX_NAME, Player};
use raceboard_presenter::cursor::{cycle, turned};
use raceboard_presenter::launcher::{Change, SetUp};
use raceboard_presenter::words::{narrate, welcome};
use raceboard_presenter::{about_player, players};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{page, picture};
use crate::canvas::{Action, Canvas, below, beside, fit, hint, row};
use crate::commands::Shortcut;
use crate::context::Context;
use crate::form::steer;
use crate::next::Next;
use crate::pager::Pager;

const FORM_WIDTH: u16 = 43;
const LEAST_PICTURE_WIDTH: u16 = 50;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Field {
    #[default]
    Start,
    Dial(usize),
    Seat(usize),
    Starter,
    Draws,
}

/// What the keyboard is filling in.
enum Typing {
    Name(usize, String),
    Symbol(usize),
}

#[derive(Default)]
pub(super) struct SetUpPane {
    /// It is no number, since the rows above it can change in number.
    cursor: Field,
    typing: Option<Typing>,
}

fn fields(set_up: &SetUp) -> Vec<Field> {
    let mut fields = vec![Field::Start];
    fields.extend((0..set_up.chosen().seats.len()).map(Field::Seat));
    fields.push(Field::Starter);
    fields.extend((0..set_up.rules().dials().len()).map(Field::Dial));
    fields.push(Field::Draws);
    fields
}

/// The change that turning a field makes.
fn turn(field: Field, forward: bool, set_up: &SetUp) -> Option<Change> {
    let chosen = set_up.chosen();
    Some(match field {
        Field::Start => return None,
        Field::Seat(seat) => {
            let choices = players(set_up.rules());
            Change::Player(seat, turned(&choices, &chosen.seats[seat].player, forward))
        }
        Field::Dial(dial) => Change::Dial(dial, forward),
        Field::Starter => {
            // After the last seat come lots.
            let seats = chosen.seats.len();
            let next = cycle(set_up.starter().unwrap_or(seats), seats + 1, forward);
            Change::Starter((next < seats).then_some(next))
        }
        Field::Draws => Change::ManualDraws(!chosen.manual_draws),
    })
}

impl SetUpPane {
    pub(super) const SHORTCUTS: [Shortcut; 7] = [
        ('f', "play it with a friend"),
        ('g', "a short guided game"),
        ('h', "house rules"),
        ('n', "name this seat"),
        ('s', "choose its symbol"),
        ('r', "the rules"),
        ('q', "quit"),
    ];

    pub(super) fn update(&mut self, action: Action, set_up: &SetUp, context: &Context) -> Next {
        if let Some(typing) = self.typing.take() {
            return self.type_in(typing, action);
        }
        let fields = fields(set_up);
        let before = fields
            .iter()
            .position(|&field| field == self.cursor)
            .unwrap_or(0);
        let mut row = before;
        let direction = steer(&mut row, fields.len(), action);
        self.cursor = fields[row];
        match (action, self.cursor, direction) {
            (Action::Key(KeyCode::Esc), ..) => Next::Menu,
            (Action::Key(KeyCode::Char('q')), ..) => Next::Quit,
            (Action::Key(KeyCode::Char('g')), ..) => Change::Guided.into(),
            (Action::Key(KeyCode::Char('f')), ..) if context.network.is_some() => {
                Change::Invite(false).into()
            }
            (Action::Key(KeyCode::Char('h')), ..) => Next::HouseRules(None),
            (Action::Key(KeyCode::Char('r' | '?')), ..) => Next::Read(Pager::rules(set_up.rules())),
            (Action::Key(KeyCode::Enter), ..) | (Action::Row(_), Field::Start, _) => {
                Change::Start.into()
            }
            (Action::Key(KeyCode::Char('s')), Field::Seat(seat), _) => {
                self.typing = Some(Typing::Symbol(seat));
                Next::Stay
            }
            (_, Field::Seat(seat), _)
                if [Action::Key(KeyCode::Char('n')), Action::Row(before)].contains(&action) =>
            {
                let name = set_up.chosen().seats[seat].name.clone();
                self.typing = Some(Typing::Name(seat, name.clone().unwrap_or_default()));
                // Whoever gets a first name is most likely a person, and the row shows it at once.
                name.map_or(Change::Player(seat, Player::Human).into(), |_| Next::Stay)
            }
            (_, field, Some(forward)) => {
                turn(field, forward, set_up).map_or(Next::Stay, Next::from)
            }
            (Action::Key(KeyCode::Char(key)), ..) => Next::UnknownKey(key),
            _ => Next::Stay,
        }
    }

    fn type_in(&mut self, typing: Typing, action: Action) -> Next {
        match (typing, action) {
            (
                Typing::Name(seat, mut name),
                Action::Key(key @ (KeyCode::Char(_) | KeyCode::Backspace)),
            ) => {
                let has_room = name.chars().count() < MAX_NAME;
                match key.as_char() {
                    Some(letter) => {
                        name.extend((has_room && !letter.is_control()).then_some(letter))
                    }
                    None => _ = name.pop(),
                }
                self.typing = Some(Typing::Name(seat, name.clone()));
                Change::Name(seat, name).into()
            }
            (Typing::Symbol(seat), Action::Key(key @ (KeyCode::Char(_) | KeyCode::Backspace))) => {
                Change::Symbol(seat, key.as_char()).into()
            }
            _ => Next::Stay,
        }
    }

    pub(super) fn view(&self, canvas: &mut Canvas, area: Rect, bar: Rect, set_up: &SetUp) {
        let (rules, chosen) = (set_up.rules(), set_up.chosen());
        let length = rules
            .minutes()
            .map(|minutes| format!(", {}", welcome::length(minutes)));
        let title = format!(
            "{}: {}{}",
            rules.game_title(),
            welcome::variant(rules),
            length.unwrap_or_default()
        );
        let page = page(canvas, area, &title);
        let dials = rules.dials();
        let look = canvas.look;
        let mut form = Rect {
            width: FORM_WIDTH,
            ..page
        };
        let noun = narrate::draw_noun(rules.spec());
        let mut about = String::new();
        for (index, &field) in fields(set_up).iter().enumerate() {
            if let Some(title) = [
                (Field::Seat(0), "Seats (n names one)"),
                (Field::Dial(0), "Game"),
            ]
            .iter()
            .find(|(first, _)| *first == field)
            {
                canvas.heading(beside(below(form, 1), 1), title.1);
                form = below(form, 2);
            }
            let (label, value, help) = match field {
                Field::Start => (
                    Line::default(),
                    String::new(),
                    format!(
                        "{}\n\nNew to it? Press g for a short guided game.",
                        rules.about()
                    ),
                ),
                Field::Seat(seat) if !rules.has_decisions() => (
                    self.seat_label(seat, set_up, canvas),
                    String::from(if chosen.seats[seat].player.is_human() {
                        "human"
                    } else {
                        "computer"
                    }),
                    "Luck alone decides this game, so the computer has no levels.".to_owned(),
                ),
                Field::Seat(seat) => {
                    let player = &chosen.seats[seat].player;
                    (
                        self.seat_label(seat, set_up, canvas),
                        player.to_string(),
                        about_player(player).to_owned(),
                    )
                }
                Field::Starter => {
                    let name = match set_up.starter() {
                        Some(seat) => chosen.seats[seat]
                            .name
                            .clone()
                            .unwrap_or_else(|| format!("seat {}", seat + 1)),
                        None => "draw lots".to_owned(),
                    };
                    (
                        "Who starts".into(),
                        name,
                        "Whoever starts takes the first colour.".to_owned(),
                    )
                }
                Field::Dial(dial) => {
                    let Dial { key, value, range } = &dials[dial];
                    let label = narrate::capitalised(&key.replace('_', " "));
                    (
                        label.into(),
                        value.to_string(),
                        format!("From {} to {}.", range.start(), range.end()),
                    )
                }
                Field::Draws => (
                    format!("{}s", narrate::capitalised(noun)).into(),
                    (if chosen.manual_draws {
                        "real, typed in"
                    } else {
                        "by the program"
                    })
                    .to_owned(),
                    format!("With a real set on the table, you can type in each {noun}."),
                ),
            };
            if field == Field::Start {
                canvas.item(
                    row(form, 0),
                    Line::raw(" Start the game"),
                    field == self.cursor,
                    index,
                );
            } else {
                canvas.field(row(form, 0), label, &value, field == self.cursor, index);
            }
            about = if field == self.cursor { help } else { about };
            form = below(form, 1);
        }
        canvas.paragraph(beside(below(form, 1), 2), &about, look.quiet());

        let mut pane = beside(page, FORM_WIDTH + 2);
        if pane.width >= LEAST_PICTURE_WIDTH {
            pane = below(pane, picture(canvas, pane, rules, None));
        }
        canvas.sentences(pane, &welcome::rules(rules.spec()));
        let keys: &[_] = match (&self.typing, self.cursor) {
            (Some(Typing::Name(..)), _) => &[hint("Type", "a name"), hint("Enter", "done")],
            (Some(Typing::Symbol(_)), _) => &[
                hint("Type", "one character for the pawns"),
                hint("Esc", "keep it"),
            ],
            (None, Field::Seat(_)) => &[
                hint("Enter", "start"),
                hint("Left/Right", "player"),
                hint("n", "name"),
                hint("s", "symbol"),
                hint("Esc", "back"),
            ],
            (None, _) => &[
                hint("Enter", "start"),
                hint("Arrows", "choose, change"),
                hint("r", "rules"),
                hint("h", "house rules"),
                hint("Esc", "back"),
            ],
        };
        canvas.keys(bar, keys);
    }

    fn seat_label(&self, listed: usize, set_up: &SetUp, canvas: &Canvas) -> Line<'static> {
        let seating = &set_up.chosen().seats[listed];
        let side = &set_up.rules().spec().sides[set_up.seat_of(listed).index()];
        let (symbol, name) = match self.typing {
            Some(Typing::Symbol(seat)) if seat == listed => ('_', seating.name_on(side).to_owned()),
            Some(Typing::Name(seat, ref name)) if seat == listed => {
                // The end of a long name stays in view while it is typed.
                let letters = Vec::from_iter(name.chars().chain(['_']));
                (
                    seating.symbol_on(side),
                    letters[letters.len().saturating_sub(14)..].iter().collect(),
                )
            }
            _ => (seating.symbol_on(side), fit(seating.name_on(side), 14)),
        };
        Line::from(vec![
            Span::styled(format!(" {symbol} "), canvas.look.pawn(side.colour)),
            Span::raw(format!(" {name}")),
        ])
    }
}
