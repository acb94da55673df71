//! Play line by line: in a pipe, on a simple terminal, or with a screen reader. It only ever appends.

mod advice;
mod commands;

use std::io::{self, BufRead, Write};

use raceboard_core::{Choice, Draw, Kind, Seat};
use raceboard_play::{
    Computer, Home, Input, Phase, Player, SaveFile, Session, Settings, Watch, read_line,
};
use ratatui::layout::Size;

use crate::{BoardView, Geometry, Glow, Legend, Look, narrate, print};

/// The most bytes in a typed line.
const MAX_LINE: usize = 4096;

/// While only computers move, the game is saved once in this many turns.
const TURNS_BETWEEN_SAVES: usize = 200;

/// A game played through lines of text.
pub struct LineMode<'a> {
    /// The game.
    pub session: Session,
    /// Where it is saved at every prompt.
    pub save: SaveFile,
    /// Where the tally and further saves go.
    pub home: &'a Home,
    /// How boards are drawn.
    pub look: Look,
    /// Whether to describe the board in words, and give each event a line of its own.
    pub spoken: bool,
    /// How many moves deep each computer's tree is shown after its move. At 0 its thinking is not shown.
    pub debug: u8,
    /// Whether a blunder must be typed twice.
    pub tutor: bool,
    /// How many threads a computer may use.
    pub threads: usize,
    /// Whether a line that is read shows by itself, as on a terminal.
    pub echoes: bool,
    /// What is typed.
    pub input: &'a mut dyn BufRead,
    /// The game's own text.
    pub output: &'a mut dyn Write,
    /// News of files, which is no part of the game.
    pub messages: &'a mut dyn Write,
}

/// What the present prompt has said so far.
#[derive(Default)]
struct Prompt {
    /// The moves that were last offered by letter.
    lettered: Vec<(char, Choice)>,
    /// The move that the tutor has warned of.
    warned: Option<String>,
}

/// What to do after a line of input.
enum Next {
    /// Ask again.
    Ask,
    /// The game has moved on.
    Show,
    Quit,
}

impl LineMode<'_> {
    /// Plays until the game ends, the player quits or the input does. The game is saved however it stops, and the
    /// error is [`raceboard_play::Error`] inside an [`io::Error`] if that last save fails.
    pub fn run(mut self) -> io::Result<()> {
        let was_over = self.session.is_over();
        if let Some(notice) = self.session.notice() {
            writeln!(self.messages, "{notice}")?;
        }
        let played = if was_over {
            self.step_through()
        } else {
            self.play()
        };
        let saved = self.save.write(&self.session);
        if !was_over
            && self.session.is_over()
            && self.session.has_humans()
            && let Err(error) =
                Settings::update(self.home, |settings| settings.count(&self.session))
        {
            writeln!(self.messages, "The tally was not updated: {error}")?;
        }
        let moved = saved.map_err(io::Error::other)?;
        played?;
        match narrate::result(&self.session) {
            Some(result) => {
                if self.session.has_humans() && self.echoes {
                    writeln!(
                        self.messages,
                        "`raceboard review` tells luck from skill in this game."
                    )?;
                }
                self.say(&result)
            }
            None => {
                let path = raceboard_core::text::printable(&self.save.path().to_string_lossy());
                writeln!(
                    self.messages,
                    "{}Saved to {path}. Go on with `raceboard resume{}`.",
                    moved.map_or(String::new(), |news| news + " "),
                    if self.spoken { " --screen-reader" } else { "" }
                )
            }
        }
    }

    fn play(&mut self) -> io::Result<()> {
        self.introduce()?;
        let mut computers: Vec<Option<(Player, Computer)>> =
            self.session.spec().seats().map(|_| None).collect();
        loop {
            let next = match self.session.phase() {
                Phase::Won(_) | Phase::Unfinished => return self.show_board(),
                Phase::Draw(seat) => {
                    let prompt = format!(
                        "{}'s {}",
                        self.session.name(seat),
                        narrate::draw_noun(self.session.spec())
                    );
                    self.ask(&prompt)?
                }
                Phase::Move(seat, draw) if !self.session.player(seat).is_human() => {
                    self.let_computer_move(&mut computers[seat.index()], seat, draw)?
                }
                Phase::Move(..) if self.session.choices().iter().all(Choice::is_pass) => {
                    self.make_move("pass", true)?
                }
                Phase::Move(seat, draw) => {
                    self.show_board()?;
                    let about = &self.session.spec().chance.outcome(draw).about;
                    self.say(&format!(
                        "{}. {about}",
                        narrate::drew(&self.session, seat, draw)
                    ))?;
                    self.list_moves(false)?;
                    let prompt = self.session.name(seat).to_owned();
                    self.ask(&prompt)?
                }
            };
            if let Next::Quit = next {
                return Ok(());
            }
        }
    }

    fn introduce(&mut self) -> io::Result<()> {
        let (session, rules) = (&self.session, self.session.rules());
        let seat = |seat| {
            format!(
                "{} ({}) is {}",
                session.name(seat),
                session.symbol(seat),
                session.player(seat)
            )
        };
        let seats: Vec<String> = session.spec().seats().map(seat).collect();
        let help = if session.has_humans() {
            " Type help for the commands."
        } else {
            ""
        };
        let text = format!(
            "{}: {}. Seed {}.\n{}.{help}",
            rules.game().title,
            rules.name(),
            session.seed(),
            seats.join(", ")
        );
        self.say(&text)
    }

    fn let_computer_move(
        &mut self,
        slot: &mut Option<(Player, Computer)>,
        seat: Seat,
        draw: Draw,
    ) -> io::Result<Next> {
        if self
            .session
            .turns()
            .len()
            .is_multiple_of(TURNS_BETWEEN_SAVES)
        {
            self.autosave()?;
        }
        let session = &self.session;
        let only = session
            .is_forced()
            .then(|| session.choices()[0].notation.clone());
        if let Some(only) = only
            .as_ref()
            .filter(|_| self.debug == 0 || matches!(session.player(seat), Player::Command(_)))
        {
            return self.make_move(only, true);
        }
        let player = session.player(seat);
        let (_, computer) = match slot {
            Some(kept) if kept.0 == *player => kept,
            slot => slot.insert((
                player.clone(),
                session
                    .rules()
                    .computer(player, self.threads)
                    .map_err(io::Error::other)?,
            )),
        };
        computer.record_tree(self.debug);
        let thought = computer.think(&session.position(), draw, session.whim(), &Watch::default());
        let thought = thought.map_err(io::Error::other)?;
        let shown = (self.debug > 0).then(|| self.describe(&thought));
        let next = self.make_move(
            only.as_ref().unwrap_or(&thought.moves[0].choice.notation),
            true,
        )?;
        shown.map_or(Ok(()), |text| self.say(&text)).map(|()| next)
    }

    /// Plays a legal move and tells of it, `with_draw` unless that was shown already.
    fn make_move(&mut self, notation: &str, with_draw: bool) -> io::Result<Next> {
        self.session.play(notation).map_err(io::Error::other)?;
        let index = self.session.turns().len() - 1;
        self.tell_turn(index, with_draw)?;
        let board = &self.session.spec().board;
        if self.session.turns()[index]
            .choice
            .trips()
            .any(|trip| board.site(trip.to).kind == Kind::Home)
        {
            self.say(&narrate::score(&self.session))?;
        }
        Ok(Next::Show)
    }

    fn tell_turn(&mut self, index: usize, with_draw: bool) -> io::Result<()> {
        let turn = &self.session.turns()[index];
        let drew =
            with_draw.then(|| format!("{}.", narrate::drew(&self.session, turn.seat, turn.draw)));
        let sentences: Vec<String> = drew
            .into_iter()
            .chain(narrate::turn(&self.session, index))
            .collect();
        self.say(&sentences.join(if self.spoken { "\n" } else { " " }))
    }

    /// Replays a finished game, a turn for each line of input.
    fn step_through(&mut self) -> io::Result<()> {
        self.introduce()?;
        self.say("This game is over. Press Enter for each turn, or type quit.")?;
        for index in 0..self.session.turns().len() {
            match self.read(&format!("Turn {}", index + 1))? {
                Some(line) if !matches!(line.trim().to_lowercase().as_str(), "quit" | "q") => {}
                _ => break,
            }
            self.tell_turn(index, true)?;
            self.show_after(index + 1)?;
        }
        Ok(())
    }

    /// Prompts until a line changes the game or ends the session.
    fn ask(&mut self, prompt: &str) -> io::Result<Next> {
        self.autosave()?;
        let mut said = Prompt::default();
        loop {
            let Some(line) = self.read(prompt)? else {
                return Ok(Next::Quit);
            };
            match self.obey(&line, &mut said)? {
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
            let input = read_line(self.input, MAX_LINE)?;
            if !self.echoes || input == Input::End {
                writeln!(self.output)?;
            }
            match input {
                Input::Line(line) => return Ok(Some(line)),
                Input::End => return Ok(None),
                Input::Garbled => self.say("That line is not UTF-8 text.")?,
                Input::TooLong => {
                    self.say(&format!("That line is longer than {MAX_LINE} bytes."))?;
                    self.input.skip_until(b'\n')?;
                }
            }
        }
    }

    fn autosave(&mut self) -> io::Result<()> {
        match self.save.write(&self.session) {
            Ok(None) => Ok(()),
            Ok(Some(news)) => writeln!(self.messages, "{news}"),
            Err(error) => writeln!(self.messages, "The game is not saved: {error}"),
        }
    }

    fn plain(&self, text: &str) -> String {
        text.chars()
            .map(|letter| {
                if self.look.is_ascii() && !letter.is_ascii() {
                    '?'
                } else {
                    letter
                }
            })
            .collect()
    }

    fn say(&mut self, text: &str) -> io::Result<()> {
        writeln!(self.output, "{}", self.plain(text))
    }

    fn show_board(&mut self) -> io::Result<()> {
        self.show_after(self.session.turns().len())
    }

    fn show_after(&mut self, turns: usize) -> io::Result<()> {
        let (board, position) = (
            &self.session.spec().board,
            self.session.position_after(turns),
        );
        if self.spoken {
            return self.say(&narrate::board(&self.session, &position).join("\n"));
        }
        let geometry = [Size::new(80, 11), Size::new(80, 24)]
            .into_iter()
            .find_map(|room| Geometry::fit(board, room));
        let geometry = geometry.unwrap_or(Geometry::smallest(board));
        let mut view = BoardView::of(&self.session, position, geometry, self.look);
        for trip in self.session.turns()[..turns]
            .last()
            .into_iter()
            .flat_map(|turn| turn.choice.trips())
        {
            view.cue(
                trip.to,
                if self.look.fills() {
                    Glow::Trail
                } else {
                    Glow::None
                },
                None,
            );
        }
        print(self.output, view, geometry.size(), self.look)?;
        let legend = Legend::line(board, self.look, 80).to_string();
        if legend.is_empty() {
            Ok(())
        } else {
            self.say(legend.trim())
        }
    }

    /// Lists the moves: one by one if they are few or `all` are wanted, and otherwise by pawn.
    fn list_moves(&mut self, all: bool) -> io::Result<()> {
        const MOST_LISTED: usize = 14;
        let (session, mover) = (&self.session, self.session.position().turn);
        let is_new = |&(index, choice): &(usize, &Choice)| {
            session.choices()[..index]
                .iter()
                .all(|earlier| earlier.result != choice.result)
        };
        // Two legs in either order are mostly one move to a person, and both can still be typed.
        let listed = session
            .choices()
            .iter()
            .enumerate()
            .filter(|entry| all || entry.1.legs().count() < 2 || is_new(entry));
        let choices: Vec<&Choice> = listed.map(|(_, choice)| choice).collect();
        let text = if !all && choices.len() > MOST_LISTED {
            let mut pawns: Vec<&str> = session
                .choices()
                .iter()
                .filter_map(|choice| Some(session.spec().board.name(choice.legs().next()?.from)))
                .collect();
            pawns.dedup();
            format!(
                "There are {} moves. Type a pawn's square to list its own: {}.",
                choices.len(),
                raceboard_core::text::list(pawns, "or")
            )
        } else {
            let item = |choice: &Choice| match narrate::effects(session, mover, choice.trips()) {
                _ if self.spoken => format!(
                    "Type {}: {}",
                    choice.notation,
                    narrate::preview(session, mover, choice)
                ),
                effects if effects.is_empty() => choice.notation.clone(),
                effects => format!("{} ({effects})", choice.notation),
            };
            let items: Vec<String> = choices.into_iter().map(item).collect();
            let only_move = if session.is_forced() {
                " (Enter plays it)"
            } else {
                ""
            };
            if self.spoken {
                items.join("\n")
            } else {
                format!("Moves: {}{only_move}", items.join("  "))
            }
        };
        self.say(&text)
    }
}
