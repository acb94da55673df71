//! Learning from moves, line by line: the turns of a finished game, and the verdict on a second try or a puzzle.

use std::io;

use raceboard_presenter::view::Prompt;
use raceboard_presenter::words::review;
use raceboard_presenter::{Input, Mode};

use super::{LineMode, Next};

const HELP: &str = "\
Enter: show this turn, and go to the next
a number: go to that turn
review: list every error, with why
hint: the moves of this turn, ranked; rollout: the best of them, played out
retry: try this turn again, as a new game
play: play on from here, as a new game
quit: stop";

impl LineMode<'_> {
    /// Goes through a finished game, until its end or until a new game branches off.
    pub(super) fn look_back(&mut self) -> io::Result<Next> {
        self.say("This game is over. Press Enter for each turn, or type help or quit.")?;
        let turns = self.presenter.session().turns().len();
        self.presenter.update(&Input::Replay(0));
        while let index = self.presenter.turns_shown()
            && index < turns
        {
            let Some(line) = self.read(&format!("Turn {}", index + 1))? else {
                break;
            };
            match line.trim().to_lowercase().as_str() {
                "quit" | "q" | "exit" => break,
                "" => {
                    self.show_turn(index, true)?;
                    self.step(&Input::Next)?;
                }
                "hint" | "rollout" if self.presenter.session().turns()[index].forced => {
                    self.say("This turn had no choice.")?
                }
                "hint" => _ = self.hint(&Input::Hints)?,
                "rollout" => {
                    self.send(&Input::Hints)?;
                    self.hint(&Input::RollOut)?;
                }
                "review" => self.list_errors()?,
                "retry" => _ = self.send(&Input::Retry)?,
                "play" => _ = self.send(&Input::PlayFrom)?,
                word => match word.parse::<usize>() {
                    Ok(turn) if (1..=turns).contains(&turn) => {
                        self.step(&Input::Replay(turn - 1))?
                    }
                    Ok(_) => self.say(&format!("The turns are 1 to {turns}."))?,
                    Err(_) => self.say(HELP)?,
                },
            }
            if self.presenter.mode() != Mode::Over {
                return Ok(Next::Show);
            }
        }
        Ok(Next::Quit)
    }

    fn step(&mut self, input: &Input) -> io::Result<()> {
        self.presenter.update(input);
        self.show_board()
    }

    fn list_errors(&mut self) -> io::Result<()> {
        let shown = self.presenter.turns_shown();
        self.send(&Input::Review)?;
        let session = self.presenter.session();
        let lines = match self.presenter.review() {
            Some(found) => review::notable_turns(session, found),
            None => vec!["The game cannot be reviewed.".to_owned()],
        };
        self.presenter.update(&Input::Back);
        self.presenter.update(&Input::Replay(shown));
        self.say(&lines.join("\n"))
    }

    /// Says how good the move that was tried is, and goes on once the player has read that.
    pub(super) fn tell_verdict(&mut self) -> io::Result<Next> {
        if let Prompt::Hints(hints) = self.presenter.prompt() {
            let why = self.presenter.status().map(|status| status.text);
            let title = hints.title.trim_end_matches('!');
            self.say(&format!("{title}. {}", why.unwrap_or_default()))?;
        }
        let ranking = self.ranked_moves();
        self.say(&ranking.unwrap_or_default())?;
        let prompt = match self.presenter.is_practice() {
            true => "Enter for the next puzzle, or quit",
            false => "Enter plays it, or type again or quit",
        };
        let line = self.read(prompt)?.map(|line| line.trim().to_lowercase());
        match line.as_deref() {
            None | Some("quit" | "q" | "exit") => Ok(Next::Quit),
            Some("again") if !self.presenter.is_practice() => self.send(&Input::Back),
            Some(_) => self.send(&Input::Confirm),
        }
    }
}
