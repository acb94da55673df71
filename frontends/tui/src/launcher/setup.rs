//! The second screen: options and seats.

use crossterm::event::KeyCode;
use raceboard_play::{Dial, Error, MAX_NAME, Player, RuleSet, SaveFile, Seating};
use raceboard_presenter::cursor::{cycle, turned};
use raceboard_presenter::launcher::{Form, about_player, players};
use raceboard_presenter::words::{narrate, welcome};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{page, picture};
use crate::canvas::{Action, Canvas, below, beside, fit, hint, row};
use crate::commands::Command;
use crate::context::Context;
use crate::form::steer;
use crate::next::Next;
use crate::pager::Pager;
use crate::room::Way;

const FORM_WIDTH: u16 = 43;
const LEAST_PICTURE_WIDTH: u16 = 50;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Start,
    Dial(usize),
    Seat(usize),
    Starter,
    Draws,
}

/// What the keyboard is filling in.
#[derive(Clone, Copy)]
enum Typing {
    Name(usize),
    Symbol(usize),
}

pub(crate) struct SetupScreen {
    form: Form,
    dials: Vec<Dial>,
    cursor: usize,
    typing: Option<Typing>,
}

impl SetupScreen {
    pub(crate) const COMMANDS: [Command; 7] = [
        ('f', "play it with a friend"),
        ('g', "a short guided game"),
        ('h', "house rules"),
        ('n', "name this seat"),
        ('s', "choose its symbol"),
        ('r', "the rules"),
        ('q', "quit"),
    ];

    pub(crate) fn new(id: &str, base: &RuleSet, context: &Context) -> Self {
        let form = Form::new(id, base, &context.profile.settings);
        Self {
            dials: form.rules().dials(),
            form,
            cursor: 0,
            typing: None,
        }
    }

    fn fields(&self) -> Vec<Field> {
        let dials = (0..self.dials.len()).map(Field::Dial);
        let seats = (0..self.form.chosen.seats.len()).map(Field::Seat);
        [Field::Start]
            .into_iter()
            .chain(seats)
            .chain([Field::Starter])
            .chain(dials)
            .chain([Field::Draws])
            .collect()
    }

    pub(crate) fn update(&mut self, action: Action, context: &mut Context) -> Next {
        if let Some(typing) = self.typing {
            self.type_in(typing, action, context);
            return Next::Stay;
        }
        let fields = self.fields();
        let before = self.cursor;
        let turn = steer(&mut self.cursor, fields.len(), action);
        let field = fields[self.cursor];
        let refuse = |error: Error| narrate::sentence(&error);
        match (action, field, turn) {
            (Action::Key(KeyCode::Esc), ..) => return Next::Menu,
            (Action::Key(KeyCode::Char('q')), ..) => return Next::Quit,
            (Action::Key(KeyCode::Char('g')), ..) => {
                return Next::guided(self.form.rules(), context);
            }
            (Action::Key(KeyCode::Char('f')), ..) if context.network.is_some() => {
                self.form.remember(&mut context.profile);
                return Next::Enter(Way::New(self.form.plan(false).into()));
            }
            (Action::Key(KeyCode::Char('h')), ..) => {
                return Next::HouseRules(self.form.rules().clone().into());
            }
            (Action::Key(KeyCode::Char('r' | '?')), ..) => {
                return Next::Read(Pager::rules(self.form.rules()));
            }
            (Action::Key(KeyCode::Enter), ..) | (Action::Row(_), Field::Start, _) => {
                match self.start(context) {
                    Ok(next) => return next,
                    Err(error) => context.notice = Some(refuse(error)),
                }
            }
            (Action::Key(KeyCode::Char('s')), Field::Seat(seat), _) => {
                self.typing = Some(Typing::Symbol(seat))
            }
            (_, Field::Seat(seat), _)
                if [Action::Key(KeyCode::Char('n')), Action::Row(before)].contains(&action) =>
            {
                // Whoever gets a first name is most likely a person, and the row shows it at once.
                if self.form.chosen.seats[seat].name.is_none() {
                    self.form.chosen.seats[seat].player = Player::Human;
                }
                self.typing = Some(Typing::Name(seat));
            }
            (_, Field::Seat(seat), Some(forward)) => {
                let choices = players(self.form.rules());
                let player = &mut self.form.chosen.seats[seat].player;
                *player = turned(&choices, player, forward);
            }
            (_, Field::Dial(dial), Some(forward)) => {
                context.notice = self.turn_dial(dial, forward).err().map(refuse)
            }
            (_, Field::Starter, Some(forward)) => {
                // After the last seat come lots.
                let seats = self.form.chosen.seats.len();
                let next = cycle(self.form.starter().unwrap_or(seats), seats + 1, forward);
                self.form.set_starter((next < seats).then_some(next));
            }
            (_, Field::Draws, Some(_)) => self.form.chosen.manual_draws ^= true,
            (Action::Key(KeyCode::Char(key)), _, None) => return Next::UnknownKey(key),
            _ => {}
        }
        // The rows above the cursor may have changed in number.
        self.cursor = self
            .fields()
            .iter()
            .position(|&other| other == field)
            .unwrap_or(0);
        Next::Stay
    }

    pub(crate) fn rules(&self) -> &RuleSet {
        self.form.rules()
    }

    fn turn_dial(&mut self, index: usize, forward: bool) -> Result<(), Error> {
        self.form.turn_dial(index, forward)?;
        self.dials = self.form.rules().dials();
        Ok(())
    }

    fn type_in(&mut self, typing: Typing, action: Action, context: &mut Context) {
        match (typing, action) {
            (Typing::Name(seat), Action::Key(key @ (KeyCode::Char(_) | KeyCode::Backspace))) => {
                let mut name = self.form.chosen.seats[seat].name.take().unwrap_or_default();
                match key {
                    KeyCode::Char(letter)
                        if name.chars().count() < MAX_NAME && !letter.is_control() =>
                    {
                        name.push(letter)
                    }
                    KeyCode::Backspace => _ = name.pop(),
                    _ => {}
                }
                self.form.chosen.seats[seat].name = Some(name).filter(|name| !name.is_empty());
                return;
            }
            (Typing::Symbol(seat), Action::Key(KeyCode::Char(symbol)))
                if Seating::is_symbol(symbol) =>
            {
                self.form.chosen.seats[seat].symbol = Some(symbol);
            }
            (Typing::Symbol(_), Action::Key(KeyCode::Char(_))) => {
                context.notice =
                    Some("A pawn's symbol is one narrow letter, digit or sign.".to_owned());
            }
            (Typing::Symbol(seat), Action::Key(KeyCode::Backspace)) => {
                self.form.chosen.seats[seat].symbol = None
            }
            _ => {}
        }
        self.typing = None;
    }

    fn start(&self, context: &mut Context) -> Result<Next, Error> {
        let seed = context.next_seed();
        let session = self.form.start(&mut context.profile, seed)?;
        let save = SaveFile::automatic(context.registry.home(), &session);
        Ok(Next::play((session, save), context))
    }

    pub(crate) fn view(&self, canvas: &mut Canvas, area: Rect, bar: Rect) {
        let length = self
            .rules()
            .minutes()
            .map(|minutes| format!(", {}", welcome::length(minutes)));
        let title = format!(
            "{}: {}{}",
            self.form.rules().game_title(),
            self.form.rules().name(),
            length.unwrap_or_default()
        );
        let page = page(canvas, area, &title);
        let fields = self.fields();
        let look = canvas.look;
        let mut form = Rect {
            width: FORM_WIDTH,
            ..page
        };
        let noun = narrate::draw_noun(self.form.rules().spec());
        let mut about = String::new();
        for (index, &field) in fields.iter().enumerate() {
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
                        self.form.rules().about()
                    ),
                ),
                Field::Seat(seat) if !self.form.rules().has_decisions() => (
                    self.seat_label(seat, canvas),
                    String::from(if self.form.chosen.seats[seat].player.is_human() {
                        "human"
                    } else {
                        "computer"
                    }),
                    "Luck alone decides this game, so the computer has no levels.".to_owned(),
                ),
                Field::Seat(seat) => {
                    let player = &self.form.chosen.seats[seat].player;
                    (
                        self.seat_label(seat, canvas),
                        player.to_string(),
                        about_player(player).to_owned(),
                    )
                }
                Field::Starter => {
                    let name = match self.form.starter() {
                        Some(seat) => self.form.chosen.seats[seat]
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
                    let Dial { key, value, range } = &self.dials[dial];
                    let label = narrate::capitalised(&key.replace('_', " "));
                    (
                        label.into(),
                        value.to_string(),
                        format!("From {} to {}.", range.start(), range.end()),
                    )
                }
                Field::Draws => (
                    format!("{}s", narrate::capitalised(noun)).into(),
                    (if self.form.chosen.manual_draws {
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
                    index == self.cursor,
                    index,
                );
            } else {
                canvas.field(row(form, 0), label, &value, index == self.cursor, index);
            }
            about = if index == self.cursor { help } else { about };
            form = below(form, 1);
        }
        canvas.paragraph(beside(below(form, 1), 2), &about, look.quiet());

        let mut pane = beside(page, FORM_WIDTH + 2);
        if pane.width >= LEAST_PICTURE_WIDTH {
            pane = below(pane, picture(canvas, pane, self.form.rules(), None));
        }
        canvas.sentences(pane, &self.form.rules().spec().rules);
        let keys: &[_] = match (self.typing, fields[self.cursor]) {
            (Some(Typing::Name(_)), _) => &[hint("Type", "a name"), hint("Enter", "done")],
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

    fn seat_label(&self, listed: usize, canvas: &Canvas) -> Line<'static> {
        let seating = &self.form.chosen.seats[listed];
        let side = self.form.side(listed);
        let (symbol, name) = match self.typing {
            Some(Typing::Symbol(seat)) if seat == listed => ('_', seating.name_on(side).to_owned()),
            Some(Typing::Name(seat)) if seat == listed => {
                // The end of a long name stays in view while it is typed.
                let letters: Vec<char> = seating
                    .name
                    .iter()
                    .flat_map(|name| name.chars())
                    .chain(['_'])
                    .collect();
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
