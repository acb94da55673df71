//! What can be typed at a prompt.

use std::io;
use std::path::Path;

use raceboard_core::text::{count, quote};
use raceboard_play::{Error, Player};
use raceboard_presenter::words::{explain, narrate};
use raceboard_presenter::{Input, MAX_TREE_MOVES, Mode, Preference};

use super::{LineMode, Next};

const HELP: &str = "\
Type the square of a pawn to move it, or a move such as 12-15, whole or leg by leg. Other commands:
skip: pass, where the rules allow it
moves: list the legal moves
board: show the board; flip: turn it round; words: describe it
score: the pawns that have finished
odds: the cards unseen, or the odds of each throw
hint: the moves, ranked; chances: each side's winning chance
tutor: ask before a blunder is played, or stop asking
tips: explain each special square once, or stop that
  tree [N]: the search tree for this decision, up to 4 moves deep
debug [N]: show each computer's ranking and tree after its move, or stop that
undo, redo: back to your last real choice, with the same draw, and forward again
x: take back the last throw or card that was typed in
computer [LEVEL]: hand this seat to the computer
rules: the rules in play
position: this position, as text for --position
save [FILE]: save now, or to FILE from now on; every prompt saves too
quit: save and stop";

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
    Ok(tree_moves(text, (!now).into())? > 0)
}

/// What was found, in words, or else why it was not.
fn reply<T>(found: Option<Result<T, &Error>>, words: impl FnOnce(T) -> String) -> Option<String> {
    Some(found?.map_or_else(narrate::sentence, words))
}

impl LineMode<'_> {
    pub(super) fn obey(&mut self, line: &str) -> io::Result<Next> {
        let (word, rest) = line
            .trim()
            .split_once(char::is_whitespace)
            .unwrap_or((line.trim(), ""));
        let rest = rest.trim();
        let session = self.presenter.session();
        let answer = match word.to_lowercase().as_str() {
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
            "moves" if session.draw().is_some() => {
                return self.list_moves(true).map(|()| Next::Ask);
            }
            "hint" => return self.hint(),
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
            "words" => Ok(narrate::board(session, &session.position()).join("\n")),
            "score" => Ok(narrate::score(session)),
            "odds" | "cards" | "discards" => Ok(narrate::odds(session).join("\n")),
            "rules" => Ok(session.spec().rules.join("\n")),
            "position" => Ok(session.position().to_text(session.spec())),
            "tutor" => self.switch_tutor(rest),
            "tips" => self.switch_tips(rest),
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
        Ok(next)
    }

    fn hand_over(&mut self, player: Player) -> io::Result<Next> {
        self.send(&Input::HandOver(
            self.presenter.session().position().turn,
            player,
        ))
    }

    /// Says the answer to a question, if there is one, and closes whatever the question opened.
    fn answer(&mut self, text: Option<String>) -> io::Result<Next> {
        if matches!(self.presenter.mode(), Mode::Advising | Mode::Tree) {
            self.presenter.update(&Input::Back);
        }
        text.map_or(Ok(()), |text| self.say(&text))?;
        self.settle()
    }

    fn hint(&mut self) -> io::Result<Next> {
        self.send(&Input::Hints)?;
        let mover = self.presenter.session().position().turn;
        self.answer(reply(self.presenter.hints(), |thought| {
            self.ranking(mover, thought)
        }))
    }

    fn tree(&mut self, moves: u8) -> io::Result<Next> {
        self.send(&Input::CoachTree(moves))?;
        let mover = self.presenter.session().position().turn;
        self.answer(reply(self.presenter.tree(), |thought| {
            self.describe(mover, thought)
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

    fn switch_tutor(&mut self, text: &str) -> Result<String, Error> {
        let tutor = &mut self.presenter.profile_mut().settings.tutor;
        *tutor = switch(text, *tutor)?;
        Ok(format!(
            "The tutor is {}.",
            if *tutor {
                "on, and will ask before a blunder"
            } else {
                "off"
            }
        ))
    }

    fn switch_tips(&mut self, text: &str) -> Result<String, Error> {
        let profile = self.presenter.profile_mut();
        if switch(text, profile.settings.tips)? != profile.settings.tips {
            profile.turn(Preference::Tips, true);
        }
        Ok(format!(
            "Tips are {}.",
            Preference::Tips.value(&profile.settings)
        ))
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
