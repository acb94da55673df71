//! What keys and clicks do in a game.

use crossterm::event::KeyCode;
use raceboard_presenter::words::{narrate, review};
use raceboard_presenter::{Input, Mode, TreeInput};

use super::GameScreen;
use crate::canvas::Action;

use crate::context::Context;
use crate::next::Next;
use crate::pager::Pager;

const LONGEST_TYPED: usize = 400;
/// How far the page keys go: in turns of the log, and in rows of a tree.
const LOG_PAGE: isize = 3;
const TREE_PAGE: isize = 8;

const HELP: &str = "\
Choosing a move
  a b c ...      pick the card, pawn or target with that letter
  1 to 9         type a square's number, or how far to go in a split
  arrows, Tab    go through the choices      Enter   play, or go on
  Esc            one step back               s       skip, if allowed
  /              type a whole move           mouse   a pawn, then a target

What the computer sees
  h  l           hints, with reasons; play the best of them out
  t              the search tree of this or the last choice
  e              at the end, the review of luck and skill
  =  w           the position editor; this position as text
The game
  u  y           undo to my last real choice, with the same draw; redo
  r  v           the rules; the discards, or the odds of each throw
  p  .  >        pause or go on; one move; run to the end, with no choices left
  PgUp PgDn  f   scroll the log; turn the board
  x  !           correct a throw or card that was typed in; resign
  o              options: speed, guides, tutor, winning chances, seats
  m  q           back to the launcher; quit. The game is always saved.
  F2             these commands as a list, for any keyboard";

const EDITOR_HELP: &str = "\
mouse          click a pawn, and then its new place
arrows, Enter  the same: go to a pawn and lift it, then go along its route
12-20, Enter   type the same; where two sides could be meant, / and name one first
/              type a whole position, with any counters and discards
t  n           give the turn to the next seat; the next throw or card
h  l           rank the moves; play the best of them out
p              begin a game here
z  w           back to the opening position; this position as text";

const TREE_HELP: &str = "\
max      the player at the root picks the move with the highest value
min      an opponent picks the move that is best for the opponent
chance   a throw or card: the value is the sum of odds times values
leaf     the search ends, and the evaluator judges the position
cached   the position came up before, so its value was remembered
pruned   a better move was known, so the value is only a bound
deeper   the search went on, but that part is not recorded

Up Down        go through the nodes    Right Left   unfold; fold
+  -           search deeper; less deep
c  x           switch the cache; switch pruning
[  ]           the choice before; the choice after
w              the position on the board as text, for --position
o              options, where debug is turned off";

fn read(title: &str, lines: impl IntoIterator<Item = impl Into<String>>) -> Next {
    Next::Read(Pager::new(
        title,
        lines.into_iter().map(Into::into).collect(),
    ))
}

/// What a key means in an open tree.
fn tree_input(key: KeyCode) -> Option<Input> {
    Some(Input::Walk(match key {
        KeyCode::Down | KeyCode::Tab => TreeInput::Move(1),
        KeyCode::Up | KeyCode::BackTab => TreeInput::Move(-1),
        KeyCode::PageDown => TreeInput::Move(TREE_PAGE),
        KeyCode::PageUp => TreeInput::Move(-TREE_PAGE),
        KeyCode::Home => TreeInput::Move(isize::MIN),
        KeyCode::Right => TreeInput::Unfold,
        KeyCode::Left => TreeInput::Fold,
        KeyCode::Char('=') => TreeInput::Deepen(1),
        _ => return None,
    }))
}

impl GameScreen {
    pub(crate) fn update(&mut self, action: Action, context: &mut Context) -> Next {
        if self.typed.is_some() && self.type_on(action) {
            return Next::Stay;
        }
        let input = match action {
            Action::Key(KeyCode::Char(letter)) => {
                return self.press(KeyCode::Char(letter.to_ascii_lowercase()), context);
            }
            Action::Key(key) => return self.press(key, context),
            Action::Row(row) | Action::Turn(row, _) => Input::Row(row),
            Action::Place(place) => Input::Place(place),
            Action::Card(card) => Input::Card(card),
        };
        self.presenter.update(&input);
        Next::Stay
    }

    fn press(&mut self, key: KeyCode, context: &mut Context) -> Next {
        if let Some(next) = self.leave_or_read(key, context) {
            return next;
        }
        match (self.input_for(key), key) {
            (Some(input), _) => self.presenter.update(&input),
            (None, KeyCode::Char('/'))
                if self.presenter.is_prompting() || self.presenter.mode() == Mode::Editing =>
            {
                self.typed = Some(String::new())
            }
            (None, KeyCode::Char(key)) if self.presenter.begins_a_name(key) => {
                self.set_typed(key.into())
            }
            (None, KeyCode::Char(key)) => return Next::UnknownKey(key),
            (None, _) => {}
        }
        Next::Stay
    }

    /// The keys that are the screen's own business.
    fn leave_or_read(&self, key: KeyCode, context: &mut Context) -> Option<Next> {
        let session = self.presenter.session();
        let key = if key == KeyCode::F(1) {
            '?'
        } else {
            key.as_char()?
        };
        Some(match (key, self.presenter.mode()) {
            ('q', _) => Next::Quit,
            ('m', _) => Next::Menu,
            ('o', _) => Next::Options,
            ('@', _) if self.line.is_some() => Next::Room,
            ('r', _) => Next::Read(Pager::rules(session.rules())),
            ('?', Mode::Tree) => read("The tree", TREE_HELP.lines()),
            ('?', Mode::Review) => read(
                "The review",
                [review::key(session, self.presenter.review()?)],
            ),
            ('?', Mode::Editing) => read("The editor", EDITOR_HELP.lines()),
            ('?', _) => read("Keys", HELP.lines()),
            ('v', Mode::Review) => {
                let found = self.presenter.review()?;
                let mut lines = review::draws(session, found);
                lines.extend([String::new(), review::fairness(session, found)]);
                read(
                    &format!(
                        "The {}s that each player got",
                        narrate::draw_noun(session.spec())
                    ),
                    lines,
                )
            }
            ('v', _) if session.spec().chance.is_deck() => read("The deck", self.presenter.odds()),
            ('v', _) => read("Odds", self.presenter.odds()),
            ('w', _) => {
                context.note(&self.presenter);
                Next::Stay
            }
            _ => return None,
        })
    }

    fn input_for(&self, key: KeyCode) -> Option<Input> {
        let mode = self.presenter.mode();
        Some(match (key, mode) {
            (_, Mode::Tree) if let Some(input) = tree_input(key) => input,
            (KeyCode::Left, Mode::Examining) => Input::Earlier,
            (KeyCode::Right, Mode::Examining) => Input::Later,
            (KeyCode::Down | KeyCode::Right | KeyCode::Tab, _)
            | (KeyCode::Char(' '), Mode::Over) => Input::Next,
            (KeyCode::Up | KeyCode::Left | KeyCode::BackTab, _) => Input::Previous,
            (KeyCode::Enter | KeyCode::Char(' '), _) => Input::Confirm,
            (KeyCode::Esc | KeyCode::Backspace, _) => Input::Back,
            (KeyCode::PageUp, _) => Input::Scroll(LOG_PAGE),
            (KeyCode::PageDown, _) => Input::Scroll(-LOG_PAGE),
            (KeyCode::Home, Mode::Over) => Input::Replay(0),
            (KeyCode::End, Mode::Over) => Input::Replay(usize::MAX),
            (KeyCode::Char(key), _) if let Some(input) = self.action_for(key) => input,
            // These close what they opened, or else say why they do nothing now.
            (KeyCode::Char('e'), Mode::Review) => Input::Review,
            (_, Mode::Review) => return None,
            (KeyCode::Char('h'), _) if mode != Mode::Tree => Input::Hints,
            (KeyCode::Char('t'), _) => Input::Tree,
            (_, Mode::Tree) => return None,
            (KeyCode::Char('='), _) => Input::Editor,
            (KeyCode::Char('>'), _) => Input::RunOut,
            (KeyCode::Char('x'), _) => Input::Retract,
            (KeyCode::Char('p'), _) => Input::Pause,
            (KeyCode::Char('.'), _) => Input::Step,
            // While the game moves by itself, any key hurries it.
            (KeyCode::Char(key), Mode::Animating | Mode::Watching) if key.is_ascii() => {
                Input::Key(key)
            }
            (KeyCode::Char(key), _) if self.presenter.has_key(key) => Input::Key(key),
            _ => return None,
        })
    }

    fn set_typed(&mut self, text: String) {
        self.presenter.update(&Input::Point(text.clone()));
        self.typed = Some(text);
    }

    /// Goes on with what is being typed, and says whether that used the action.
    fn type_on(&mut self, action: Action) -> bool {
        let mut text = self.typed.take().unwrap_or_default();
        match action {
            Action::Key(KeyCode::Char(letter)) => {
                text.extend(
                    Some(letter)
                        .filter(|letter| text.len() < LONGEST_TYPED && !letter.is_control()),
                );
                self.set_typed(text);
            }
            Action::Key(KeyCode::Backspace) if text.pop().is_some() && !text.is_empty() => {
                self.set_typed(text)
            }
            Action::Key(KeyCode::Enter) if !text.trim().is_empty() => {
                self.presenter.update(&Input::Submit(text))
            }
            Action::Key(KeyCode::Enter | KeyCode::Backspace | KeyCode::Esc) => {}
            _ => return false,
        }
        true
    }
}
