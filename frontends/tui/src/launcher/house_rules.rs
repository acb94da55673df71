//! The screen on which any option of a rule set can be changed, and the result kept under a name.

use crossterm::event::KeyCode;
use raceboard_core::text::printable;
use raceboard_play::HouseRules;
use raceboard_presenter::launcher::{Change, SetUp};
use raceboard_presenter::words::narrate;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{page, picture};
use crate::canvas::{Action, Canvas, below, beside, fit, hint, row, scroll_to};
use crate::commands::Shortcut;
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

#[derive(Default)]
pub(super) struct HouseRulesPane {
    cursor: usize,
    /// Whether the form has shrunk to one row, to make room for the board in a small window.
    shows_board: bool,
    typing: Option<(Typing, String)>,
}

impl HouseRulesPane {
    pub(super) const SHORTCUTS: [Shortcut; 6] = [
        ('b', "the board, large"),
        ('t', "type a value"),
        ('x', "undo this change"),
        ('s', "save as a variant"),
        ('r', "the rules"),
        ('q', "quit"),
    ];

    /// Takes in that its last change has been made, and says whether it stays open.
    pub(super) fn follow(&mut self, house: &HouseRules) -> bool {
        // A change to a list can take rows away.
        self.cursor = self.cursor.min(house.knobs().len().saturating_sub(1));
        !matches!(self.typing.take(), Some((Typing::Name, _)))
    }

    pub(super) fn update(&mut self, action: Action, set_up: &SetUp) -> Next {
        if self.typing.is_some() {
            return self.type_in(action);
        }
        let knobs = set_up.house().knobs();
        match action {
            Action::Key(KeyCode::Esc) => return Next::Menu,
            Action::Key(KeyCode::Char('q')) => return Next::Quit,
            Action::Key(KeyCode::Enter | KeyCode::Char('r' | '?' | 's'))
                if let Err(problem) = set_up.playable() =>
            {
                return Next::Refuse(problem);
            }
            Action::Key(KeyCode::Enter) => return Next::Seats,
            Action::Key(KeyCode::Char('r' | '?')) => {
                return Next::Read(Pager::rules(set_up.rules()));
            }
            Action::Key(KeyCode::Char('s')) => self.typing = Some((Typing::Name, String::new())),
            Action::Key(KeyCode::Char('b')) => self.shows_board ^= true,
            _ if knobs.is_empty() => {}
            Action::Key(KeyCode::PageDown) => {
                self.cursor = (self.cursor + PAGE).min(knobs.len() - 1)
            }
            Action::Key(KeyCode::PageUp) => self.cursor = self.cursor.saturating_sub(PAGE),
            Action::Key(KeyCode::Char('t')) => self.begin_typing(set_up.house()),
            Action::Key(KeyCode::Char('x')) => {
                return Change::Type(self.cursor, String::new()).into();
            }
            Action::Key(KeyCode::Char(key)) if key != ' ' => return Next::UnknownKey(key),
            _ => {
                if let Some(forward) = steer(&mut self.cursor, knobs.len(), action) {
                    match knobs[self.cursor].neighbour(forward) {
                        Some(choice) => return Change::Choose(self.cursor, choice).into(),
                        None => self.begin_typing(set_up.house()),
                    }
                }
            }
        }
        Next::Stay
    }

    fn begin_typing(&mut self, house: &HouseRules) {
        self.typing = Some((Typing::Value, house.knobs()[self.cursor].value.to_string()));
    }

    /// The text stays until the launcher has taken it, so that what is refused can be mended.
    fn type_in(&mut self, action: Action) -> Next {
        let (Some((typing, text)), Action::Key(key)) = (&mut self.typing, action) else {
            return Next::Stay;
        };
        match (key, typing) {
            (KeyCode::Esc, _) => self.typing = None,
            (KeyCode::Enter, Typing::Value) => {
                return Change::Type(self.cursor, text.clone()).into();
            }
            (KeyCode::Enter, Typing::Name) => return Change::Keep(text.clone()).into(),
            (KeyCode::Backspace, _) => _ = text.pop(),
            (KeyCode::Char(letter), _) if text.len() < LONGEST_TEXT => text.push(letter),
            _ => {}
        }
        Next::Stay
    }

    pub(super) fn view(&self, canvas: &mut Canvas, area: Rect, bar: Rect, house: &HouseRules) {
        let base = house.base();
        let page = page(
            canvas,
            area,
            &format!("House rules for {}: {}", base.game_title(), base.name()),
        );
        if self.shows_board && self.typing.is_none() {
            self.view_form(
                canvas,
                house,
                Rect {
                    width: FORM_WIDTH,
                    height: 1,
                    ..page
                },
            );
            Self::view_rules(canvas, house, below(page, 1), 0);
        } else {
            let form = Rect {
                width: FORM_WIDTH,
                height: page.height - HELP_ROWS - 1,
                ..page
            };
            self.view_form(canvas, house, form);
            self.view_help(
                canvas,
                house,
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
            Self::view_rules(canvas, house, beside(page, FORM_WIDTH + 2), SENTENCE_ROWS);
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

    fn view_form(&self, canvas: &mut Canvas, house: &HouseRules, form: Rect) {
        let knobs = house.knobs();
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
                if house.is_changed(&knob.key) { "*" } else { "" },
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

    fn view_help(&self, canvas: &mut Canvas, house: &HouseRules, area: Rect) {
        let look = canvas.look;
        match (&self.typing, house.knobs().get(self.cursor)) {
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
    fn view_rules(canvas: &mut Canvas, house: &HouseRules, pane: Rect, sentence_rows: u16) {
        let rules = match house.rules() {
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
        let is_old = |sentence: &String| house.base().spec().rules.contains(sentence);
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
