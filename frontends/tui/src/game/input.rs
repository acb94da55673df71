//! What keys and clicks do in a game.

use crossterm::event::KeyCode;
use raceboard_core::Draw;
use raceboard_play::{Phase, SaveFile};
use raceboard_text::narrate;

use super::picker::{Clicked, letter};
use super::{Animation, GameScreen, Pace, Page, TreePage};
use crate::app::{Next, Window};
use crate::canvas::{Action, cycle};
use crate::context::Context;
use crate::options::Options;
use crate::pager::Pager;

const LONGEST_TYPED: usize = 40;

const HELP: &str = "\
Choosing a move
  a b c ...      pick the pawn or target with that letter
  1 to 9         type a square's number, or how far to go in a split
  arrows, Tab    go through the choices      Enter   play, or go on
  Esc            one step back               s       skip, if allowed
  /              type a whole move           mouse   a pawn, then a target

What the computer sees
  h  t           hints; the search tree of this or the last choice
  e              at the end, the review of luck and skill
  w              this position as text, for --position

The game
  u  y           undo to my last real choice, with the same draw; redo
  r  v           the rules; the discards, or the odds of each throw
  p  .           pause or go on; one move at a time
  PgUp PgDn      scroll the log
  x              correct a throw or card that was typed in
  o              options: speed, tutor, winning chances, debug, seats
  m  q           back to the launcher; quit. The game is always saved.";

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

impl GameScreen {
    pub(crate) fn update(&mut self, action: Action, context: &mut Context) -> Next {
        if self.typed.is_some() && self.type_on(action, context) {
            return Next::Stay;
        }
        let action = match action {
            Action::Key(KeyCode::Char(letter)) => {
                Action::Key(KeyCode::Char(letter.to_ascii_lowercase()))
            }
            other => other,
        };
        if self.page.is_some() && !self.animation.is_running() {
            return self.update_page(action, context);
        }
        if let Action::Key(key) = action
            && let Some(next) = self.command(key, context)
        {
            return next;
        }
        if self.animation.is_running() {
            self.animation = Animation::default();
        } else if self.session.is_over() {
            return self.after_the_end(action, context);
        } else if let Phase::Draw(_) = self.session.phase() {
            self.choose_draw(action, context);
        } else if self.is_prompting(context) && self.advice.is_showing() {
            self.weigh_advice(action, context);
        } else if self.is_prompting(context) {
            self.choose_move(action, context);
        }
        Next::Stay
    }

    fn update_page(&mut self, action: Action, context: &mut Context) -> Next {
        match (action, &mut self.page) {
            (Action::Key(key @ KeyCode::Char('q' | 'm' | 'o' | 'r')), _) => {
                self.command(key, context).unwrap_or(Next::Stay)
            }
            (Action::Key(KeyCode::Char('?')), Some(Page::Tree(_))) => Next::Open(Window::Pager(
                Pager::new("The tree", TREE_HELP.lines().map(String::from).collect()),
            )),
            (_, Some(Page::Tree(tree))) => {
                if !tree.update(action, &self.session, context) {
                    self.page = None;
                }
                Next::Stay
            }
            _ => self.update_review(action),
        }
    }

    /// The tree of the choice on screen, or else of the last before it.
    fn open_tree(&mut self, context: &mut Context) {
        let played = self.session.turns().len();
        let newest = match self.replay {
            Some(turns) if self.turning_point().is_some() => turns + 1,
            Some(turns) => turns,
            None => played + usize::from(self.is_prompting(context)),
        };
        self.animation = Animation::default();
        self.page = TreePage::at(&self.session, (0..newest).rev(), context)
            .map(|tree| Page::Tree(tree.into()));
        if self.page.is_none() {
            context.notice = Some("Nobody has had a choice yet, so there is no tree.".to_owned());
        }
    }

    /// The keys that work at any time.
    fn command(&mut self, key: KeyCode, context: &mut Context) -> Option<Next> {
        let page = |title: &str, lines| Some(Next::Open(Window::Pager(Pager::new(title, lines))));
        let (spec, turns) = (self.session.spec(), self.session.turns().len());
        match key {
            KeyCode::Char('q') => return Some(Next::Quit),
            KeyCode::Char('m') => return Some(Next::Menu),
            KeyCode::Char('?') | KeyCode::F(1) => {
                return page("Keys", HELP.lines().map(String::from).collect());
            }
            KeyCode::Char('r') => {
                return Some(Next::Open(Window::Pager(Pager::rules(
                    self.session.rules(),
                ))));
            }
            KeyCode::Char('v') => {
                return page(
                    if spec.chance.is_deck() {
                        "The deck"
                    } else {
                        "Odds"
                    },
                    narrate::odds(&self.session),
                );
            }
            KeyCode::Char('o') => return Some(Next::Open(Window::Options(Options::default()))),
            KeyCode::Char('h') if self.is_prompting(context) => self.toggle_hints(context),
            KeyCode::Char('t') => self.open_tree(context),
            KeyCode::Char('w') => {
                let shown = self.shown(context);
                let position = self.session.position_after(shown.turns);
                context.note(
                    spec,
                    position,
                    shown.draw.filter(|_| !shown.is_past).map(|(_, draw)| draw),
                );
            }
            KeyCode::Char('u') if self.session.undo() => {
                self.start_afresh();
                self.pace = if self.session.has_humans() {
                    Pace::Running
                } else {
                    Pace::Paused
                };
            }
            KeyCode::Char('u') => {
                context.notice = Some("There is no choice to take back.".to_owned())
            }
            KeyCode::Char('y') if self.session.redo() => self.start_afresh(),
            KeyCode::Char('y') => context.notice = Some("There is nothing to redo.".to_owned()),
            KeyCode::Char('x') if self.session.retract_draw() => self.start_afresh(),
            KeyCode::Char('p') => {
                self.pace = if self.pace == Pace::Running {
                    Pace::Paused
                } else {
                    Pace::Running
                }
            }
            KeyCode::Char('.') => {
                (self.pace, self.animation) = (Pace::Stepping, Animation::default())
            }
            KeyCode::PageUp => self.log_scroll = (self.log_scroll + 3).min(turns.saturating_sub(1)),
            KeyCode::PageDown => self.log_scroll = self.log_scroll.saturating_sub(3),
            _ => return None,
        }
        Some(Next::Stay)
    }

    fn choose_move(&mut self, action: Action, context: &mut Context) {
        let (cursor, count) = (self.picker.cursor(), self.picker.offers().len());
        let mut chosen = None;
        match action {
            Action::Key(KeyCode::Down | KeyCode::Right | KeyCode::Tab) => {
                self.picker.point_at(cycle(cursor, count, true))
            }
            Action::Key(KeyCode::Up | KeyCode::Left | KeyCode::BackTab) => {
                self.picker.point_at(cycle(cursor, count, false))
            }
            Action::Key(KeyCode::Esc | KeyCode::Backspace) => _ = self.picker.back(),
            Action::Row(offer) if offer != cursor => self.picker.take(offer),
            Action::Row(_) | Action::Key(KeyCode::Enter | KeyCode::Char(' ')) => {
                chosen = self.picker.ready();
                self.picker.take(cursor);
            }
            Action::Key(KeyCode::Char(key)) => {
                match self
                    .picker
                    .offers()
                    .iter()
                    .position(|offer| offer.key == Some(key))
                {
                    Some(offer) => self.picker.take(offer),
                    None if key == 's' => context.notice = self.session.interpret("skip").err(),
                    None => self.begin_typing(key, context),
                }
            }
            Action::Place(place) => match self.picker.click(place) {
                Clicked::Move(index) => chosen = Some(index),
                Clicked::Step => {}
                Clicked::Nothing => context.notice = self.session.why_not(place),
            },
            Action::Key(_) | Action::Turn(..) => {}
        }
        if let Some(choice) = chosen.and_then(|index| self.session.choices().get(index)) {
            self.propose(choice.clone(), context);
        }
    }

    /// The draws that can be entered now, with a letter for each that has no number to type.
    pub(super) fn possible_draws(&self) -> Vec<(Draw, Option<char>)> {
        let (chance, discards) = (
            &self.session.spec().chance,
            self.session.position().discards,
        );
        let (draws, mut letters) = (
            chance.odds(discards).map(|(draw, _)| draw),
            (0..).map_while(letter),
        );
        let key = |draw| {
            (
                draw,
                chance
                    .outcome(draw)
                    .name
                    .parse::<u32>()
                    .map_or_else(|_| letters.next(), |_| None),
            )
        };
        narrate::in_order(self.session.spec(), draws)
            .into_iter()
            .map(key)
            .collect()
    }

    fn choose_draw(&mut self, action: Action, context: &mut Context) {
        let draws = self.possible_draws();
        let chosen = match action {
            Action::Key(
                key @ (KeyCode::Down | KeyCode::Up | KeyCode::Right | KeyCode::Left | KeyCode::Tab),
            ) => {
                let forward = !matches!(key, KeyCode::Up | KeyCode::Left);
                let from = self
                    .draw_cursor
                    .unwrap_or(if forward { draws.len() - 1 } else { 0 });
                self.draw_cursor = Some(cycle(from, draws.len(), forward));
                None
            }
            Action::Key(KeyCode::Enter | KeyCode::Char(' ')) => self.draw_cursor,
            Action::Row(index) => Some(index),
            Action::Key(KeyCode::Char(key)) => {
                self.begin_typing(key, context);
                draws.iter().position(|&(_, letter)| letter == Some(key))
            }
            _ => None,
        };
        if let Some(&(draw, _)) = chosen.and_then(|index| draws.get(index)) {
            self.enter_draw(
                &self.session.spec().chance.outcome(draw).name.clone(),
                context,
            );
        }
    }

    fn enter_draw(&mut self, name: &str, context: &mut Context) {
        match self.session.enter_draw(name) {
            Ok(()) => self.start_afresh(),
            Err(error) => context.notice = Some(narrate::capitalised(&format!("{error}."))),
        }
        self.draw_cursor = None;
    }

    fn begin_typing(&mut self, key: char, context: &mut Context) {
        if key == '/' || key.is_ascii_digit() {
            self.typed = Some(String::new());
        }
        if key.is_ascii_digit() {
            self.type_on(Action::Key(KeyCode::Char(key)), context);
        }
    }

    /// Goes on with what is being typed, and says whether that used the action.
    fn type_on(&mut self, action: Action, context: &mut Context) -> bool {
        let mut text = self.typed.take().unwrap_or_default();
        match action {
            Action::Key(KeyCode::Char(letter))
                if text.len() < LONGEST_TYPED && !letter.is_control() =>
            {
                text.push(letter)
            }
            Action::Key(KeyCode::Char(_)) => {}
            Action::Key(KeyCode::Backspace) if text.pop().is_some() && !text.is_empty() => {}
            Action::Key(KeyCode::Backspace | KeyCode::Esc) => return true,
            Action::Key(KeyCode::Enter) => {
                self.submit(&text, context);
                return true;
            }
            _ => return false,
        }
        if let Some(offer) = self.offer_named(&text) {
            self.picker.point_at(offer);
        }
        self.typed = Some(text);
        true
    }

    fn offer_named(&self, name: &str) -> Option<usize> {
        self.picker.offer_at(
            self.session
                .spec()
                .board
                .find(self.session.position().turn, name.trim())?,
        )
    }

    fn submit(&mut self, text: &str, context: &mut Context) {
        if let Phase::Draw(_) = self.session.phase() {
            return self.enter_draw(text, context);
        }
        if self.offer_named(text).is_some() {
            return self.choose_move(Action::Key(KeyCode::Enter), context);
        }
        match self.session.interpret(text) {
            Ok(found) if found.len() == 1 => self.propose(found[0].clone(), context),
            Ok(found) => {
                _ = found[0]
                    .legs()
                    .next()
                    .map(|leg| self.picker.click(leg.from))
            }
            Err(refusal) => context.notice = Some(refusal),
        }
    }

    fn after_the_end(&mut self, action: Action, context: &mut Context) -> Next {
        let turns = self.session.turns().len();
        let shown = self.replay.unwrap_or(turns);
        let shown = match action {
            Action::Key(KeyCode::Left | KeyCode::Up) => shown.saturating_sub(1),
            Action::Key(KeyCode::Right | KeyCode::Down | KeyCode::Char(' ')) => shown + 1,
            Action::Key(KeyCode::Home | KeyCode::Char('b')) => 0,
            Action::Key(KeyCode::Esc) if self.turning_point().is_some() => {
                self.open_review(context);
                shown
            }
            Action::Key(KeyCode::End | KeyCode::Esc) => turns,
            Action::Key(KeyCode::Char('e') | KeyCode::Enter) => {
                self.open_review(context);
                shown
            }
            Action::Key(KeyCode::Char('a')) => match self.session.rematch(context.next_seed()) {
                Ok(session) => {
                    let file = SaveFile::automatic(context.registry.home(), &session);
                    return Next::game(session, file, context);
                }
                Err(error) => {
                    context.notice = Some(error.to_string());
                    shown
                }
            },
            _ => shown,
        };
        (self.replay, self.log_scroll) = (Some(shown).filter(|&shown| shown < turns), 0);
        Next::Stay
    }
}
