//! Play line by line: in a pipe, on a simple terminal, or with a screen reader. It only ever appends.

mod commands;
mod editor;
mod looking_back;
mod remote;
mod room;
mod show;

pub use remote::Remote;

use std::io::{self, BufRead, Write};

use raceboard_core::text::printable;
use raceboard_play::{Error, Phase, Speed, read_line};
use raceboard_presenter::view::Prompt;
use raceboard_presenter::words::narrate;
use raceboard_presenter::{Input, Mode, News, Presenter};

use crate::Look;

/// The most bytes in a typed line.
const MAX_LINE: usize = 4096;

/// A game played through lines of text.
pub struct LineMode<'a> {
    /// The game.
    pub presenter: Presenter,
    /// How many threads its slow work may use, while the prompt waits.
    pub threads: usize,
    /// How boards are drawn.
    pub look: Look,
    /// Whether to describe the board in words, and give each event a line of its own.
    pub spoken: bool,
    /// Whether a line that is read shows by itself, as on a terminal.
    pub echoes: bool,
    /// What is typed.
    pub input: &'a mut dyn BufRead,
    /// The room that the game is in, if any. What is typed then comes from there.
    pub room: Option<Remote>,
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
        settings.facing = false;
        if !self.echoes {
            settings.explained.clear();
        }
        self.presenter.keep_a_transcript();
        let played = match self.room {
            Some(_) => self.attend(),
            None => self.play_all(),
        };
        self.presenter.save().map_err(io::Error::other)?;
        played?;
        self.tell_news()?;
        self.take_leave()
    }

    fn take_leave(&mut self) -> io::Result<()> {
        let session = self.presenter.session();
        if let Some(room) = self.presenter.room() {
            return match narrate::result(session) {
                Some(result) => self.say(&result),
                None => writeln!(
                    self.messages,
                    "{}",
                    narrate::way_back(&room.invitation.link)
                ),
            };
        }
        let Some(path) = self.presenter.path() else {
            return Ok(());
        };
        let Some(result) = narrate::result(session) else {
            let path = printable(&path.to_string_lossy());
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

    /// Goes through a game that is over already, and plays whichever game that leaves.
    fn play_all(&mut self) -> io::Result<()> {
        if self.presenter.has_game() {
            self.introduce()?;
        }
        if self.presenter.session().is_over() && self.look_back()? == Next::Quit {
            return Ok(());
        }
        while self.play()? != Next::Quit && self.offer_more()? {}
        Ok(())
    }

    /// Asks people at a terminal what follows a game, and says whether that is another.
    fn offer_more(&mut self) -> io::Result<bool> {
        let session = self.presenter.session();
        if !(self.echoes && session.has_humans() && session.can_play_on()) {
            return Ok(false);
        }
        let result = narrate::result(session).unwrap_or_default();
        if !self.agrees(&format!("{result} Play on for the next place?"))? {
            return Ok(false);
        }
        self.presenter.update(&Input::PlayOn);
        self.introduce()?;
        Ok(true)
    }

    fn agrees(&mut self, question: &str) -> io::Result<bool> {
        let answer = self.read(&format!("{question} (y/n)"))?;
        Ok(answer.is_some_and(|answer| answer.trim().to_lowercase().starts_with('y')))
    }

    /// Plays until the game is over or the player quits.
    fn play(&mut self) -> io::Result<Next> {
        self.settle()?;
        loop {
            let session = self.presenter.session();
            let name = session.name(session.position().turn).to_owned();
            let next = match (self.presenter.mode(), session.phase()) {
                (Mode::Editing, _) => self.edit()?,
                (Mode::Judged, _) => self.tell_verdict()?,
                (_, Phase::Won(_) | Phase::Unfinished) => {
                    return self.show_end().map(|()| Next::Show);
                }
                (Mode::Watching, _) => return Err(self.why_stuck()),
                (_, Phase::Draw(_)) => {
                    self.ask(&format!("{name}'s {}", narrate::draw_noun(session.spec())))?
                }
                (_, Phase::Move(..)) if let Prompt::Reveal(what) = self.presenter.prompt() => {
                    self.ask(&format!("{name}: {} with Enter", what.to_lowercase()))?
                }
                (_, Phase::Move(..)) if let Prompt::Curtain(what) = self.presenter.prompt() => {
                    self.ask(&format!("{what} Then press Enter"))?
                }
                (_, Phase::Move(seat, draw)) => {
                    self.show_decision(seat, draw)?;
                    self.ask(&name)?
                }
            };
            if next == Next::Quit {
                return Ok(next);
            }
        }
    }

    /// The error for a game that waits for nobody, as when no puzzle can be found.
    fn why_stuck(&self) -> io::Error {
        let why = match self.presenter.prompt() {
            Prompt::Watching { doing, .. } => doing.text,
            _ => "The game cannot go on.".to_owned(),
        };
        io::Error::other(Error::Input(why))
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
            for ask in self.presenter.take_messages() {
                self.room.iter().for_each(|room| (room.ask)(ask.clone()));
            }
            let jobs = self.presenter.take_jobs();
            match self.presenter.wake_in() {
                _ if !jobs.is_empty() || self.presenter.has_news() => {}
                None => return Ok(next),
                Some(wait) => {
                    std::thread::sleep(wait);
                    self.presenter.update(&Input::Tick(wait));
                }
            }
            for job in jobs {
                self.presenter.finish(job.run(self.threads));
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
                    ranking,
                } => self.show_played(index, chosen, ranking.as_deref())?,
                News::Changed(None) => {}
                News::Changed(Some(sentence))
                | News::Refused(sentence)
                | News::Roster(sentence) => self.say(&sentence)?,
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
        loop {
            write!(self.output, "{}> ", self.plain(prompt))?;
            self.output.flush()?;
            let input = self.next_input()?;
            if !self.echoes || input == raceboard_play::Input::End {
                writeln!(self.output)?;
            }
            if let Some(line) = self.line_in(input)? {
                return Ok(line);
            }
        }
    }

    fn next_input(&mut self) -> io::Result<raceboard_play::Input> {
        while let Some(room) = &mut self.room {
            match room.next(true) {
                remote::Event::Typed(input) => return input,
                remote::Event::Heard(heard) => self.presenter.hear(heard),
            }
        }
        whole_line(self.input)
    }

    /// A line, or none at the end of the input. What cannot be read is neither, and gets a message.
    fn line_in(&mut self, input: raceboard_play::Input) -> io::Result<Option<Option<String>>> {
        use raceboard_play::Input::{End, Garbled, Line, TooLong};
        match input {
            Line(line) => return Ok(Some(Some(line))),
            End => return Ok(Some(None)),
            Garbled => self.say("That line is not UTF-8 text.")?,
            TooLong => self.say(&format!("That line is longer than {MAX_LINE} bytes."))?,
        }
        Ok(None)
    }
}

/// Reads a line to its end, even one that is too long to keep.
fn whole_line(input: &mut dyn BufRead) -> io::Result<raceboard_play::Input> {
    let line = read_line(input, MAX_LINE)?;
    if line == raceboard_play::Input::TooLong {
        input.skip_until(b'\n')?;
    }
    Ok(line)
}
