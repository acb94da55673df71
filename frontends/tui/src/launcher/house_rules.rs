//! The screen on which any option of a rule set can be changed, and the result kept under a name.

use crossterm::event::KeyCode;
use raceboard_core::text::printable;
use raceboard_play::{Error, HouseRules, RuleSet};
use raceboard_presenter::words::narrate;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{page, picture};
use crate::canvas::{Action, Canvas, below, beside, fit, hint, row, scroll_to};
use crate::commands::Command;
use crate::context::Context;
use crate::form::steer;
use crate::next::Next;
use crate::pager::Pager;

const FORM_WIDTH: u16 = 45;
const LABEL_WIDTH: usize = 20;
const HELP_ROWS: u16 = 4;
/// The rows beside the form that are kept for sentences, however large the board could be.
const SENTENCE_ROWS: u16 = 6;
const PAGE: usize = 10;
const LONGEST_TEXT: usize = 4096;

/// What the keyboard is filling in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Typing {
    Value,
    Name,
}

pub(crate) struct HouseRulesScreen {
    house: HouseRules,
    cursor: usize,
    /// Whether the form has shrunk to one row, to make room for the board in a small window.
    shows_board: bool,
    typing: Option<(Typing, String)>,
}

impl HouseRulesScreen {
    pub(crate) const COMMANDS: [Command; 6] = [
        ('b', "the board, large"),
        ('t', "type a value"),
        ('x', "undo this change"),
        ('s', "save as a variant"),
        ('r', "the rules"),
        ('q', "quit"),
    ];

    pub(crate) fn new(rules: &RuleSet, context: &Context) -> Result<Self, Error> {
        Ok(Self {
            house: HouseRules::new(&context.registry, rules)?,
            cursor: 0,
            shows_board: false,
            typing: None,
        })
    }

    pub(crate) fn update(&mut self, action: Action, context: &mut Context) -> Next {
        let next = match self.typing.take() {
            Some((typing, text)) => self.type_in(typing, text, action, context),
            None => self.act(action),
        };
        // A change to a list can take rows away.
        self.cursor = self.cursor.min(self.house.knobs().len().saturating_sub(1));
        next.unwrap_or_else(|error| {
            context.notice = Some(narrate::sentence(&error));
            Next::Stay
        })
    }

    fn playable(&self) -> Result<&RuleSet, Error> {
        self.house
            .rules()
            .map_err(|error| Error::Input(error.to_string()))
    }

    fn act(&mut self, action: Action) -> Result<Next, Error> {
        let rows = self.house.knobs().len();
        match action {
            Action::Key(KeyCode::Esc) => return Ok(Next::Menu),
            Action::Key(KeyCode::Char('q')) => return Ok(Next::Quit),
            Action::Key(KeyCode::Enter) => return self.playable().map(Next::set_up),
            Action::Key(KeyCode::Char('r' | '?')) => {
                return Ok(Next::Read(Pager::rules(self.playable()?)));
            }
            Action::Key(KeyCode::Char('s')) => {
                self.playable()?;
                self.typing = Some((Typing::Name, String::new()));
            }
            Action::Key(KeyCode::Char('b')) => self.shows_board ^= true,
            _ if rows == 0 => {}
            Action::Key(KeyCode::PageDown) => self.cursor += PAGE,
            Action::Key(KeyCode::PageUp) => self.cursor = self.cursor.saturating_sub(PAGE),
            Action::Key(KeyCode::Char('t')) => self.begin_typing(),
            Action::Key(KeyCode::Char('x')) => self.house.set(&self.key(), None)?,
            Action::Key(KeyCode::Char(key)) if key != ' ' => return Ok(Next::UnknownKey(key)),
            _ => {
                if let Some(forward) = steer(&mut self.cursor, rows, action)
                    && !self.house.turn(self.cursor, forward)?
                {
                    self.begin_typing();
                }
            }
        }
        Ok(Next::Stay)
    }

    fn key(&self) -> String {
        self.house.knobs()[self.cursor].key.clone()
    }

    fn begin_typing(&mut self) {
        self.typing = Some((
            Typing::Value,
            self.house.knobs()[self.cursor].value.to_string(),
        ));
    }

    fn type_in(
        &mut self,
        typing: Typing,
        mut text: String,
        action: Action,
        context: &Context,
    ) -> Result<Next, Error> {
        let mut done = Ok(Next::Stay);
        match (action, typing) {
            (Action::Key(KeyCode::Esc), _) => return done,
            (Action::Key(KeyCode::Enter), Typing::Value) => {
                done = self.house.set(&self.key(), Some(&text)).and(done)
            }
            (Action::Key(KeyCode::Enter), Typing::Name) => {
                done = self
                    .house
                    .save(&context.registry, &text)
                    .map(|rules| Next::set_up(&rules));
            }
            (Action::Key(KeyCode::Backspace), _) => _ = text.pop(),
            (Action::Key(KeyCode::Char(letter)), _) if text.len() < LONGEST_TEXT => {
                text.push(letter)
            }
            _ => {}
        }
        // What was refused stays, to be mended.
        if action != Action::Key(KeyCode::Enter) || done.is_err() {
            self.typing = Some((typing, text));
        }
        done
    }

    pub(crate) fn view(&self, canvas: &mut Canvas, area: Rect, bar: Rect) {
        let base = self.house.base();
        let page = page(
            canvas,
            area,
            &format!("House rules for {}: {}", base.game_title(), base.name()),
        );
        if self.shows_board && self.typing.is_none() {
            self.view_form(
                canvas,
                Rect {
                    width: FORM_WIDTH,
                    height: 1,
                    ..page
                },
            );
            self.view_rules(canvas, below(page, 1), 0);
        } else {
            let form = Rect {
                width: FORM_WIDTH,
                height: page.height - HELP_ROWS - 1,
                ..page
            };
            self.view_form(canvas, form);
            self.view_help(
                canvas,
                beside(
                    below(
                        Rect {
                            width: FORM_WIDTH,
                            ..page
                        },
                        form.height + 1,
                    ),
                    1,
                ),
            );
            self.view_rules(canvas, beside(page, FORM_WIDTH + 2), SENTENCE_ROWS);
        }
        let keys: &[_] = match self.typing {
            Some(_) => &[hint("Enter", "done"), hint("Esc", "cancel")],
            None => &[
                hint("Left/Right", "change"),
                hint("Enter", "play"),
                hint("s", "save"),
                hint("t", "type"),
                hint("x", "undo"),
                hint("b", "board"),
                hint("Esc", "back"),
            ],
        };
        canvas.keys(bar, keys);
    }

    fn view_form(&self, canvas: &mut Canvas, form: Rect) {
        let knobs = self.house.knobs();
        let first = scroll_to(self.cursor, knobs.len(), form.height);
        for (index, knob) in knobs
            .iter()
            .enumerate()
            .skip(first)
            .take(form.height.into())
        {
            // The end of a long label tells it from its neighbours.
            let label = printable(&narrate::capitalised(&knob.label));
            let skipped = label.chars().count().saturating_sub(LABEL_WIDTH);
            let label = if knob.label.contains(' ') && skipped > 3 {
                label.chars().skip(skipped).collect()
            } else {
                label
            };
            let mark = Span::styled(
                if self.house.is_changed(&knob.key) {
                    "*"
                } else {
                    ""
                },
                canvas.look.accent(),
            );
            let label = Line::from(vec![
                Span::raw(fit(&label, LABEL_WIDTH).trim_end().to_owned()),
                mark,
            ]);
            canvas.field(
                row(form, index - first),
                label,
                &printable(&knob.shown()),
                index == self.cursor,
                index,
            );
        }
    }

    fn view_help(&self, canvas: &mut Canvas, area: Rect) {
        let look = canvas.look;
        match (&self.typing, self.house.knobs().get(self.cursor)) {
            (Some((typing, text)), _) => {
                let letters = Vec::from_iter(printable(text).chars());
                let end = String::from_iter(
                    &letters[letters.len().saturating_sub(2 * usize::from(area.width))..],
                );
                let asked = if *typing == Typing::Name {
                    "Name of the variant"
                } else {
                    "New value"
                };
                canvas.paragraph(area, &format!("{asked}: {end}_"), look.accent())
            }
            (None, Some(knob)) => canvas.paragraph(
                area,
                &format!("{}: {}", printable(&knob.key), knob.help),
                look.quiet(),
            ),
            (None, None) => canvas.paragraph(area, "This game has no options.", look.quiet()),
        };
    }

    /// The board, and the sentences with those that have changed first.
    fn view_rules(&self, canvas: &mut Canvas, pane: Rect, sentence_rows: u16) {
        let rules = match self.house.rules() {
            Ok(rules) => rules,
            Err(error) => {
                let text = format!(
                    "These rules cannot be played yet.\n\n{}",
                    narrate::sentence(error)
                );
                canvas.paragraph(pane, &text, canvas.look.warning());
                return;
            }
        };
        let room = Rect {
            height: pane.height - sentence_rows,
            ..pane
        };
        let mut pane = below(pane, picture(canvas, room, rules, None));
        let is_old = |sentence: &String| self.house.base().spec().rules.contains(sentence);
        let (old, new): (Vec<_>, Vec<_>) = rules.spec().rules.iter().cloned().partition(is_old);
        for sentence in new {
            pane = below(
                pane,
                canvas.paragraph(
                    pane,
                    &format!("* {sentence}"),
                    canvas.look.accent().not_bold(),
                ),
            );
        }
        canvas.sentences(pane, &old);
    }
}
