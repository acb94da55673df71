//! What can be typed at a prompt.

use std::io;
use std::path::Path;

use raceboard_core::text::{count, quote};
use raceboard_play::{Error, Player};
use raceboard_presenter::view::Prompt;
use raceboard_presenter::words::{explain, narrate, reasons};
use raceboard_presenter::{Input, MAX_TREE_MOVES, Mode, Preference};

use super::{LineMode, Next};

const HELP: &str = "\
Type the square of a pawn to move it, or a move such as 12-15, whole or leg by leg. Other commands:
skip: pass, where the rules allow it
moves: list the legal moves
hand: where cards are held, show them. Type a card, a card and a move as in 7 12-19, give ace, or discard 3
board: show the board; flip: turn it round; words: describe it
score: the pawns that have finished
odds: the cards unseen, or the odds of each throw
hint: the moves, ranked, and why; rollout: the best of them, played out
chances: each side's winning chance
tutor: ask before a blunder is played, or stop asking
tips: explain each special square once, or stop that
guides: list the moves at each turn, or stop that
throw: wait for Enter before each of your throws or cards, or stop that
tree [N]: the search tree for this decision, up to 4 moves deep
debug [N]: show each computer's ranking and tree after its move, or stop that
undo, redo: back to your last real choice, with the same draw, and forward again
x: take back the last throw or card that was typed in
run: play to the end, once you have no choices left
resign: give the game up; computer [LEVEL]: hand this seat to the computer
edit: set up a position, to analyse or to play from
rules: the rules in play
position: this position, as text for --position
save [FILE]: save now, or to FILE from now on; every prompt saves too
quit: save and stop";

/// How many of the best moves have their reasons given.
const EXPLAINED: usize = 3;

/// A line's first word in lower case, and the rest of it.
pub(super) fn split(line: &str) -> (String, &str) {
    let line = line.trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_lowercase(), rest.trim())
}

/// How many moves deep a tree is wanted, where nothing means the `usual`.
fn tree_moves(text: &str, usual: u8) -> Result<u8, Error> {
    match text.to_lowercase().as_str() {
        "" => Ok(usual),
        "on" => Ok(LineMode::TREE_MOVES),
        "off" => Ok(0),
        _ => text
            .parse()
            .ok()
            .filter(|&moves| moves <= MAX_TREE_MOVES)
            .ok_or_else(|| {
                Error::Input(format!(
                    "{} is not on, off or a number of moves up to {MAX_TREE_MOVES}",
                    quote(text)
                ))
            }),
    }
}

/// Whether something is to be on, where nothing means the opposite of `now`.
fn switch(text: &str, now: bool) -> Result<bool, Error> {
    match text.to_lowercase().as_str() {
        "" => Ok(!now),
        "on" | "1" => Ok(true),
        "off" | "0" => Ok(false),
        _ => Err(Error::Input(format!("{} is not on or off", quote(text)))),
    }
}

/// What was found, in words, or else why it was not.
fn reply<T>(found: Option<Result<T, &Error>>, words: impl FnOnce(T) -> String) -> Option<String> {
    Some(found?.map_or_else(narrate::sentence, words))
}

impl LineMode<'_> {
    pub(super) fn obey(&mut self, line: &str) -> io::Result<Next> {
        let (word, rest) = split(line);
        let session = self.presenter.session();
        let answer = match word.as_str() {
            "run" => return self.send(&Input::RunOut),
            "resign" => return self.resign(),
            "edit" => {
                return self
                    .send(&Input::Editor)
                    .map(|_| self.after_opening_editor());
            }
            "rollout" => return self.hint(&Input::RollOut),
            "guides" => self.switch(Preference::Guides, rest),
            "throw" => self.switch(Preference::OwnDraws, rest),
            "quit" | "q" | "exit" => return Ok(Next::Quit),
            "undo" => return self.send(&Input::Undo),
            "redo" => return self.send(&Input::Redo),
            "draw" | "x" if rest.is_empty() => return self.send(&Input::Retract),
            "draw" => return self.send(&Input::Draw(rest.to_owned())),
            "flip" => {
                self.presenter.update(&Input::Flip);
                return self.show_board().map(|()| Next::Ask);
            }
            "board" => return self.show_board().map(|()| Next::Ask),
            "moves" if self.presenter.position_in_view().1.is_some() => {
                return self.list_moves(true).map(|()| Next::Ask);
            }
            "hint" => return self.hint(&Input::Hints),
            // The refusal is the same as for a hint.
            "chances" if !self.presenter.may_advise() => return self.send(&Input::Hints),
            "chances" => return self.chances(),
            "tree" => match tree_moves(rest, Self::TREE_MOVES) {
                Ok(moves) => return self.tree(moves),
                Err(error) => Err(error),
            },
            "computer" if rest.is_empty() => return self.hand_over(Player::COMPUTER),
            "computer" => match Player::try_from(rest.to_owned()) {
                Ok(player) => return self.hand_over(player),
                Err(error) => Err(error),
            },
            "help" | "?" => Ok(HELP.to_owned()),
            "words" => Ok(
                narrate::board(session, &session.position(), session.position().turn).join("\n"),
            ),
            "hand" if session.rules().has_hands() => {
                Ok(narrate::hands(session, &self.presenter.position_in_view().0).join("\n"))
            }
            "score" => Ok(narrate::score(session)),
            "odds" | "cards" | "discards" => Ok(self.presenter.odds().join("\n")),
            "rules" => Ok(session.spec().rules.join("\n")),
            "position" => Ok(self.position_as_text()),
            "tutor" => self.switch(Preference::Tutor, rest),
            "tips" => self.switch(Preference::Tips, rest),
            "debug" => self.switch_debug(rest),
            "save" => Ok(self.save(rest)),
            _ => return self.play_line(line),
        };
        self.say(&answer.unwrap_or_else(|error| narrate::sentence(&error)))?;
        self.settle()
    }

    fn play_line(&mut self, line: &str) -> io::Result<Next> {
        let next = self.send(&Input::Line(line.to_owned()))?;
        if let Some(warning) = self.presenter.warning() {
            self.say(&format!("{warning} Type it again to play it, or hint."))?;
        }
        Ok(if self.presenter.mode() == Mode::Judged {
            Next::Show
        } else {
            next
        })
    }

    fn after_opening_editor(&self) -> Next {
        if self.presenter.mode() == Mode::Editing {
            Next::Show
        } else {
            Next::Ask
        }
    }

    pub(super) fn position_as_text(&self) -> String {
        let forms = self.presenter.identifiers().into_iter();
        Vec::from_iter(forms.map(|form| form.text)).join("\n")
    }

    fn resign(&mut self) -> io::Result<Next> {
        self.send(&Input::Resign)?;
        let Prompt::Confirm(question) = self.presenter.prompt() else {
            return Ok(Next::Ask);
        };
        let answer = if self.agrees(&question)? {
            Input::Confirm
        } else {
            Input::Back
        };
        self.send(&answer)
    }

    fn switch(&mut self, preference: Preference, text: &str) -> Result<String, Error> {
        let profile = self.presenter.profile_mut();
        let was_on = preference.is_on(&profile.settings);
        let is_on = switch(text, was_on)?;
        match preference {
            _ if is_on == was_on => {}
            Preference::Tips => profile.turn(preference, true),
            // Line mode takes the others from its command line, so they hold for this run alone.
            _ => preference.set(&mut profile.settings, is_on),
        }
        let value = preference.value(&profile.settings);
        Ok(match preference {
            Preference::Tutor if is_on => {
                "The tutor is on, and will ask before a blunder.".to_owned()
            }
            Preference::Tutor => "The tutor is off.".to_owned(),
            Preference::OwnDraws => format!("{} {value}.", preference.label()),
            _ => format!("{} are {value}.", preference.label()),
        })
    }

    fn hand_over(&mut self, player: Player) -> io::Result<Next> {
        self.send(&Input::HandOver(
            self.presenter.session().position().turn,
            player,
        ))
    }

    /// Says the answer to a question, if there is one, and closes whatever the question opened.
    fn answer(&mut self, text: Option<String>) -> io::Result<Next> {
        if self.presenter.mode() == Mode::Tree {
            self.presenter.update(&Input::Back);
        }
        if matches!(self.presenter.prompt(), Prompt::Hints(_)) {
            self.presenter.update(&Input::Hints);
        }
        text.map_or(Ok(()), |text| self.say(&text))?;
        self.settle()
    }

    /// Asks for the ranked moves, or for their rollouts, and tells them.
    pub(super) fn hint(&mut self, question: &Input) -> io::Result<Next> {
        self.send(question)?;
        let is_open = matches!(self.presenter.prompt(), Prompt::Hints(_));
        self.answer(self.ranked_moves().filter(|_| is_open))
    }

    /// The ranked moves in view, with the reasons of the best and any rollouts.
    pub(super) fn ranked_moves(&self) -> Option<String> {
        let session = self.presenter.session();
        let (position, _) = self.presenter.position_in_view();
        reply(self.presenter.hints(), |ranking| {
            let mut lines = vec![self.ranking(position.turn, ranking)];
            for ranked in ranking.moves.iter().take(EXPLAINED).skip(1) {
                let why = reasons::of_ranked(session, &position, ranking, &ranked.choice);
                lines.push(format!("{}: {why}", ranked.choice.shown()));
            }
            lines.extend(reply(self.presenter.rollouts(), |rollouts| {
                explain::rollouts(ranking, rollouts).join("\n")
            }));
            lines.join("\n")
        })
    }

    fn tree(&mut self, moves: u8) -> io::Result<Next> {
        self.send(&Input::CoachTree(moves))?;
        let mover = self.presenter.session().position().turn;
        self.answer(reply(self.presenter.tree(), |ranking| {
            self.describe(mover, ranking)
        }))
    }

    fn chances(&mut self) -> io::Result<Next> {
        self.presenter.profile_mut().settings.chances = true;
        self.settle()?;
        let text = reply(self.presenter.chances(), |chances| {
            explain::chances(self.presenter.session(), chances)
        });
        self.presenter.profile_mut().settings.chances = false;
        self.answer(text)
    }

    fn switch_debug(&mut self, text: &str) -> Result<String, Error> {
        let is_on = self.presenter.profile().settings.debug;
        let moves = tree_moves(text, if is_on { 0 } else { Self::TREE_MOVES })?;
        self.presenter.set_debug(moves);
        Ok(match moves {
            0 => "Debug is off.".to_owned(),
            _ => format!(
                "Debug is on, with trees {} deep.",
                count(moves.into(), "move")
            ),
        })
    }

    fn save(&mut self, path: &str) -> String {
        if self.presenter.path().is_none() {
            return "Not saved: only a game of your own has a file.".to_owned();
        }
        let saved = if path.is_empty() {
            self.presenter.save()
        } else {
            self.presenter.save_as(Path::new(path))
        };
        saved.map_or_else(
            |error| format!("Not saved: {error}."),
            |()| "Saved.".to_owned(),
        )
    }
}
