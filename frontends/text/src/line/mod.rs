//! Play line by line: in a pipe, on a simple terminal, or with a screen reader. It only ever appends.

mod commands;
mod show;

use std::io::{self, BufRead, Write};

use raceboard_core::text::printable;
use raceboard_play::{Error, Phase, Speed, read_line};
use raceboard_presenter::words::narrate;
use raceboard_presenter::{Input, Mode, News, Presenter, Worker};

use crate::Look;

/// The most bytes in a typed line.
const MAX_LINE: usize = 4096;

/// A game played through lines of text.
pub struct LineMode<'a> {
    /// The game.
    pub presenter: Presenter,
    /// What does its slow work, while the prompt waits.
    pub worker: Worker,
    /// How boards are drawn.
    pub look: Look,
    /// Whether to describe the board in words, and give each event a line of its own.
    pub spoken: bool,
    /// Whether a line that is read shows by itself, as on a terminal.
    pub echoes: bool,
    /// What is typed.
    pub input: &'a mut dyn BufRead,
    /// The game's own text.
    pub output: &'a mut dyn Write,
    /// News of files, which is no part of the game.
    pub messages: &'a mut dyn Write,
}

/// What to do after a line of input.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    /// Ask again.
    Ask,
    /// The game has moved on.
    Show,
    Quit,
}

impl LineMode<'_> {
    /// How many moves deep a tree is shown unless another number is given.
    pub const TREE_MOVES: u8 = 2;

    /// Plays until the game ends, the player quits or the input does. The game is saved however it stops,
    /// and the error is an [`Error`] inside an [`io::Error`] if that last save fails.
    pub fn run(mut self) -> io::Result<()> {
        // The same seed and input give the same output, whatever the full screen has stored.
        let settings = &mut self.presenter.profile_mut().settings;
        settings.speed = Speed::Instant;
        settings.auto_forced = false;
        settings.chances = false;
        if !self.echoes {
            settings.explained.clear();
        }
        let played = if self.presenter.session().is_over() {
            self.step_through()
        } else {
            self.play_for_places()
        };
        self.presenter.save().map_err(io::Error::other)?;
        played?;
        self.tell_news()?;
        self.take_leave()
    }

    fn take_leave(&mut self) -> io::Result<()> {
        let session = self.presenter.session();
        let Some(result) = narrate::result(session) else {
            let path = printable(&self.presenter.path().to_string_lossy());
            let flag = if self.spoken { " --screen-reader" } else { "" };
            return writeln!(
                self.messages,
                "Saved to {path}. Go on with `raceboard resume{flag}`."
            );
        };
        if session.has_humans() && self.echoes {
            writeln!(
                self.messages,
                "`raceboard review` tells luck from skill in this game."
            )?;
        }
        self.say(&result)
    }

    /// Plays the game, and then, for people at a terminal who wish it, one for each further place.
    fn play_for_places(&mut self) -> io::Result<()> {
        loop {
            self.play()?;
            let session = self.presenter.session();
            if !(self.echoes && session.has_humans() && session.can_play_on()) {
                return Ok(());
            }
            let seed = session.seed().wrapping_add(1);
            let result = narrate::result(session).unwrap_or_default();
            let answer = self.read(&format!("{result} Play on for the next place? (y/n)"))?;
            if !answer.is_some_and(|answer| answer.trim().to_lowercase().starts_with('y')) {
                return Ok(());
            }
            self.presenter.update(&Input::PlayOn(seed));
        }
    }

    fn play(&mut self) -> io::Result<()> {
        self.introduce()?;
        self.settle()?;
        loop {
            let session = self.presenter.session();
            let prompt = match session.phase() {
                Phase::Won(_) | Phase::Unfinished => return self.show_board(),
                Phase::Draw(seat) => format!(
                    "{}'s {}",
                    session.name(seat),
                    narrate::draw_noun(session.spec())
                ),
                Phase::Move(seat, draw) => {
                    let name = session.name(seat).to_owned();
                    self.show_decision(seat, draw)?;
                    name
                }
            };
            if self.ask(&prompt)? == Next::Quit {
                return Ok(());
            }
        }
    }

    /// Gives the presenter an input, and tells all that follows from it.
    fn send(&mut self, input: &Input) -> io::Result<Next> {
        self.presenter.update(input);
        self.settle()
    }

    /// Lets the game go on, and does its jobs, until it needs a person.
    fn settle(&mut self) -> io::Result<Next> {
        let mut next = Next::Ask;
        loop {
            if self.tell_news()? {
                next = Next::Show;
                // A computer's tree has been printed, and need not hold the game.
                if self.presenter.mode() == Mode::Tree {
                    self.presenter.update(&Input::Back);
                }
            }
            self.presenter.advance();
            let jobs = self.presenter.take_jobs();
            if jobs.is_empty() && self.presenter.wake_in().is_none() && !self.presenter.has_news() {
                return Ok(next);
            }
            for job in jobs {
                self.presenter.finish(self.worker.run(job));
            }
        }
    }

    /// Tells what has happened, and says whether the game has moved on.
    fn tell_news(&mut self) -> io::Result<bool> {
        let mut has_moved = false;
        for news in self.presenter.take_news() {
            has_moved |= matches!(news, News::Played { .. } | News::Changed(_));
            match news {
                News::Played {
                    index,
                    chosen,
                    thought,
                } => self.show_played(index, chosen, thought.as_deref())?,
                News::Changed(None) => {}
                News::Changed(Some(sentence)) | News::Refused(sentence) => self.say(&sentence)?,
                News::Ambiguous { advice, moves } => {
                    self.say(&advice)?;
                    for (letter, preview) in moves {
                        self.say(&format!("{letter}: {preview}"))?;
                    }
                }
                News::Notice(notice) => writeln!(self.messages, "{notice}")?,
                News::ComputerFailed(cause) => return Err(io::Error::other(Error::Failed(cause))),
            }
        }
        Ok(has_moved)
    }

    /// Replays a finished game, a turn for each line of input.
    fn step_through(&mut self) -> io::Result<()> {
        self.introduce()?;
        self.say("This game is over. Press Enter for each turn, or type quit.")?;
        for index in 0..self.presenter.session().turns().len() {
            match self.read(&format!("Turn {}", index + 1))? {
                Some(line) if !matches!(line.trim().to_lowercase().as_str(), "quit" | "q") => {}
                _ => break,
            }
            self.show_turn(index, true)?;
            self.show_board_after(index + 1)?;
        }
        Ok(())
    }

    /// Prompts until a line changes the game or ends the session.
    fn ask(&mut self, prompt: &str) -> io::Result<Next> {
        loop {
            // At a terminal Ctrl-C may come at any prompt, however long the game. A failure has been told.
            if self.echoes {
                let _ = self.presenter.save();
            }
            let Some(line) = self.read(prompt)? else {
                return Ok(Next::Quit);
            };
            match self.obey(&line)? {
                Next::Ask => {}
                next => return Ok(next),
            }
        }
    }

    /// The next readable line, or `None` at the end of the input.
    fn read(&mut self, prompt: &str) -> io::Result<Option<String>> {
        use raceboard_play::Input::{End, Garbled, Line, TooLong};
        loop {
            write!(self.output, "{}> ", self.plain(prompt))?;
            self.output.flush()?;
            let input = read_line(self.input, MAX_LINE)?;
            if !self.echoes || input == End {
                writeln!(self.output)?;
            }
            match input {
                Line(line) => return Ok(Some(line)),
                End => return Ok(None),
                Garbled => self.say("That line is not UTF-8 text.")?,
                TooLong => {
                    self.say(&format!("That line is longer than {MAX_LINE} bytes."))?;
                    self.input.skip_until(b'\n')?;
                }
            }
        }
    }
}
