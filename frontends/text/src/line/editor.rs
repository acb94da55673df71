//! The position editor, line by line.

use std::io;

use raceboard_presenter::words::narrate;
use raceboard_presenter::{EditInput, Input, Mode};

use super::{LineMode, Next};

const HELP: &str = "\
12-20: move the pawn on 12 to 20; where two sides could be meant, name one first
a whole position, as `position` prints it: set all of it, counters and discards too
turn: give the turn to the next seat
draw D: set the throw or card
reset: go back to the opening position
hint: the moves, ranked; rollout: the best of them, played out
position: this position, as text for --position
play: begin a game here
done: leave the editor; quit: stop";

impl LineMode<'_> {
    /// Shows the editor's position, and takes lines until one changes it.
    pub(super) fn edit(&mut self) -> io::Result<Next> {
        self.show_edited()?;
        loop {
            let Some(line) = self.read("Edit")? else {
                return Ok(Next::Quit);
            };
            let before = self.presenter.position_in_view();
            let input = match super::commands::split(&line) {
                (word, rest) if word == "draw" => Input::Draw(rest.to_owned()),
                (word, _) => match word.as_str() {
                    "quit" | "q" | "exit" => return Ok(Next::Quit),
                    "done" if !self.presenter.has_game() => return Ok(Next::Quit),
                    "done" => Input::Editor,
                    "turn" => Input::Edit(EditInput::NextTurn),
                    "reset" => Input::Edit(EditInput::Reset),
                    "play" => Input::PlayFrom,
                    other => {
                        if !self.answer_in_editor(other)? {
                            Input::Line(line.clone())
                        } else {
                            continue;
                        }
                    }
                },
            };
            self.send(&input)?;
            if self.presenter.mode() != Mode::Editing || self.presenter.position_in_view() != before
            {
                return Ok(Next::Show);
            }
        }
    }

    /// Answers a word that changes nothing, and says whether it was one.
    fn answer_in_editor(&mut self, word: &str) -> io::Result<bool> {
        match word {
            "hint" | "analyse" => _ = self.hint(&Input::Hints)?,
            "rollout" => _ = self.hint(&Input::RollOut)?,
            "help" | "?" | "" => self.say(HELP)?,
            "position" => self.say(&self.position_as_text())?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn show_edited(&mut self) -> io::Result<()> {
        let (position, draw) = self.presenter.position_in_view();
        self.show_position(position, None)?;
        let drew = draw.map(|draw| narrate::drew(self.presenter.session(), position.turn, draw));
        let status = self.presenter.status().map(|status| status.text);
        self.say(&format!(
            "{}\n{}. Type help for the editor's commands.",
            status.unwrap_or_default(),
            drew.unwrap_or_default()
        ))
    }
}
