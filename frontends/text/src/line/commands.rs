//! What can be typed at a prompt.

use std::io;
use std::path::Path;

use raceboard_core::Choice;
use raceboard_play::{Error, Phase, Player, SaveFile, Watch};

use super::{LineMode, Next, Prompt};
use crate::narrate;

/// All but the one that quits.
const LETTERS: &str = "abcdefghijklmnoprstuvwxyz";

const HELP: &str = "\
Type the square of a pawn to move it, or a whole move such as 12-15. Other commands:
skip: pass, where the rules allow it
moves: list the legal moves
board: show the board; words: describe it
score: the pawns that have finished
odds: the cards unseen, or the odds of each throw
hint: the moves, ranked; chances: each side's winning chance
tutor: ask before a blunder is played, or stop asking
tree [N]: the search tree for this decision, up to 4 moves deep
debug [N]: show each computer's ranking and tree after its move, or stop that
undo, redo: back to your last real choice, with the same draw, and forward again
x: take back the last throw or card that was typed in
computer [LEVEL]: hand this seat to the computer
rules: the rules in play
position: this position, as text for --position
save [FILE]: save now, or to FILE from now on; every prompt saves too
quit: save and stop";

impl LineMode<'_> {
    pub(super) fn obey(&mut self, line: &str, said: &mut Prompt) -> io::Result<Next> {
        let (word, rest) = line
            .trim()
            .split_once(char::is_whitespace)
            .unwrap_or((line.trim(), ""));
        let (rest, session) = (rest.trim(), &mut self.session);
        let reply = match word.to_lowercase().as_str() {
            "quit" | "q" | "exit" => return Ok(Next::Quit),
            word if let Some((_, choice)) = said
                .lettered
                .iter()
                .find(|(letter, _)| word == letter.to_string()) =>
            {
                return self.propose(&choice.clone(), said);
            }
            "help" | "?" => HELP.to_owned(),
            "board" => return self.show_board().map(|()| Next::Ask),
            "moves" if session.draw().is_some() => {
                return self.list_moves(true).map(|()| Next::Ask);
            }
            "words" => narrate::board(session, &session.position()).join("\n"),
            "score" => narrate::score(session),
            "odds" | "cards" | "discards" => narrate::odds(session).join("\n"),
            "rules" => session.spec().rules.join("\n"),
            word @ ("hint" | "chances" | "tree" | "debug" | "tutor") => self
                .advise(word, rest)
                .unwrap_or_else(|error| narrate::capitalised(&format!("{error}."))),
            "position" => session.position().to_text(session.spec()),
            "undo" if session.undo() => {
                return self.say("Back to the last choice.").map(|()| Next::Show);
            }
            "undo" => "There is no choice to take back.".to_owned(),
            "redo" if session.redo() => return self.say("Forward again.").map(|()| Next::Show),
            "redo" => "There is nothing to redo.".to_owned(),
            "draw" | "x" if rest.is_empty() && session.retract_draw() => {
                let noun = narrate::draw_noun(session.spec());
                return self
                    .say(&format!(
                        "The last {noun} is taken back, with any move made by it."
                    ))
                    .map(|()| Next::Show);
            }
            "draw" | "x" if rest.is_empty() => {
                "Nothing has been typed in that could be taken back.".to_owned()
            }
            "draw" => return self.attempt(|mode| mode.session.enter_draw(rest)),
            "computer" => {
                return self.attempt(|mode| {
                    let player = if rest.is_empty() {
                        Player::COMPUTER
                    } else {
                        Player::try_from(rest.to_owned())?
                    };
                    if !player.is_human() {
                        mode.session
                            .rules()
                            .prepare(&player, mode.threads, &Watch::default())?;
                    }
                    mode.session.hand_over(mode.session.position().turn, player)
                });
            }
            "save" => match self.save_as(rest) {
                Ok(news) => news.unwrap_or_else(|| "Saved.".to_owned()),
                Err(error) => format!("Not saved: {error}."),
            },
            _ if matches!(session.phase(), Phase::Draw(_)) => {
                return self.attempt(|mode| mode.session.enter_draw(line));
            }
            "" if session.is_forced() => {
                return self.make_move(&self.session.choices()[0].notation.clone(), false);
            }
            "" => "Type a square or a move, or help.".to_owned(),
            _ => match session
                .interpret(line)
                .map(|found| found.into_iter().cloned().collect::<Vec<Choice>>())
            {
                Ok(found) if found.len() == 1 => return self.propose(&found[0], said),
                Ok(found) => {
                    let mover = session.position().turn;
                    said.lettered = LETTERS.chars().zip(found).collect();
                    let offer = |(letter, choice): &(char, Choice)| {
                        format!("\n{letter}: {}", narrate::preview(session, mover, choice))
                    };
                    format!(
                        "That can mean several moves. Type its letter.{}",
                        said.lettered.iter().map(offer).collect::<String>()
                    )
                }
                Err(refusal) => refusal,
            },
        };
        self.say(&reply).map(|()| Next::Ask)
    }

    /// Goes on if a change to the game succeeds, and otherwise says why and asks again.
    fn attempt(&mut self, change: impl FnOnce(&mut Self) -> Result<(), Error>) -> io::Result<Next> {
        match change(self) {
            Ok(()) => Ok(Next::Show),
            Err(error) => self
                .say(&narrate::capitalised(&format!("{error}.")))
                .map(|()| Next::Ask),
        }
    }

    fn save_as(&mut self, path: &str) -> Result<Option<String>, Error> {
        if path.is_empty() {
            return self.save.write(&self.session);
        }
        let mut file = SaveFile::at(self.home, Path::new(path))?;
        let news = file.write(&self.session)?;
        std::mem::replace(&mut self.save, file).supersede(&self.save);
        Ok(news)
    }
}
