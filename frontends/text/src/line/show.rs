//! What line mode prints: boards, turns, moves and rankings.

use std::io;

use raceboard_core::text::list;
use raceboard_core::{Choice, Draw, Position, Seat};
use raceboard_play::Ranking;
use raceboard_presenter::view::{Glow, Scene};
use raceboard_presenter::words::explain::{self, Branches, TreeWords};
use raceboard_presenter::words::{narrate, welcome};
use raceboard_presenter::{Input, Mode};

use super::LineMode;
use crate::{BoardView, Geometry, Legend, print};

/// With more moves than this, a prompt lists only the pawns.
const MOST_LISTED: usize = 14;

impl LineMode<'_> {
    pub(super) fn plain(&self, text: &str) -> String {
        text.chars()
            .map(|letter| self.look.letter(letter))
            .collect()
    }

    pub(super) fn say(&mut self, text: &str) -> io::Result<()> {
        writeln!(self.output, "{}", self.plain(text))
    }

    pub(super) fn introduce(&mut self) -> io::Result<()> {
        let session = self.presenter.session();
        let rules = session.rules();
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
        let seed = session
            .seal()
            .is_none()
            .then(|| format!(" Seed {}.", session.seed()));
        let title = format!(
            "{}: {}.{}",
            rules.game_title(),
            rules.name(),
            seed.unwrap_or_default()
        );
        let introduction = self.spoken_apart(&welcome::introduction(rules));
        self.say(&format!(
            "{title}\n{introduction}\n{}.{help}",
            seats.join(", ")
        ))
    }

    /// A screen reader gets a line for each sentence.
    fn spoken_apart(&self, text: &str) -> String {
        match self.spoken {
            true => text.replace(". ", ".\n"),
            false => text.to_owned(),
        }
    }

    /// The last board, and how the game was won. Who won is left for the last line.
    pub(super) fn show_end(&mut self) -> io::Result<()> {
        self.show_board()?;
        let margin = narrate::margin(self.presenter.session());
        margin.map_or(Ok(()), |margin| self.say(&margin))
    }

    pub(super) fn show_decision(&mut self, seat: Seat, draw: Draw) -> io::Result<()> {
        self.show_board()?;
        if let Some(tip) = self.presenter.tip() {
            self.say(&self.spoken_apart(&format!("{}. {}", tip.title, tip.text)))?;
        }
        if self
            .presenter
            .actions()
            .iter()
            .any(|action| action.input == Input::RunOut)
        {
            self.say("Type run to play to the end.")?;
        }
        let session = self.presenter.session();
        let about = &session.spec().chance.outcome(draw).about;
        let drawn = match draw {
            Draw::HAND => narrate::hands(session, &session.position()).join(if self.spoken {
                "\n"
            } else {
                " "
            }),
            _ => format!("{}. {about}", narrate::drew(session, seat, draw)),
        };
        self.say(&drawn)?;
        match self.presenter.has_guides() {
            true => self.list_moves(false),
            false => Ok(()),
        }
    }

    /// Tells of a move just made. Whoever has `chosen` it has seen its draw already.
    pub(super) fn show_played(
        &mut self,
        index: usize,
        chosen: bool,
        ranking: Option<&Ranking>,
    ) -> io::Result<()> {
        self.show_turn(index, !chosen)?;
        let session = self.presenter.session();
        let turn = &session.turns()[index];
        let mut lines = Vec::new();
        if turn
            .choice
            .trips()
            .any(|trip| session.spec().board.goal(trip.seat).contains(&trip.to))
        {
            lines.push(narrate::score(session));
        }
        lines.extend(ranking.map(|ranking| self.describe(turn.seat, ranking)));
        lines.iter().try_for_each(|line| self.say(line))
    }

    pub(super) fn show_turn(&mut self, index: usize, with_draw: bool) -> io::Result<()> {
        let sentences = narrate::whole_turn(self.presenter.session(), index, !with_draw);
        self.say(&sentences.join(if self.spoken { "\n" } else { " " }))
    }

    pub(super) fn show_board(&mut self) -> io::Result<()> {
        let turns = self.presenter.turns_shown();
        let session = self.presenter.session();
        let last = session.turns()[..turns]
            .last()
            .map(|turn| turn.choice.clone());
        self.show_position(session.position_after(turns), last.as_ref())
    }

    /// A board, on which the `last` move stands out.
    pub(super) fn show_position(
        &mut self,
        position: Position,
        last: Option<&Choice>,
    ) -> io::Result<()> {
        let session = self.presenter.session();
        let board = &session.spec().board;
        let mut scene = Scene::of(position);
        scene.quarter_turns = self.presenter.quarter_turns();
        if self.presenter.mode() == Mode::Editing {
            scene.viewer = self.presenter.view().scene.viewer;
        }
        if self.spoken {
            return self.say(&narrate::board(session, &scene.position, scene.viewer).join("\n"));
        }
        if let Some(last) = last.filter(|_| self.look.fills()) {
            for trip in last.trips() {
                scene.cue(trip.to, Glow::Trail, None);
            }
        }
        let geometry = Geometry::for_lines(board);
        let view = BoardView::of(session, &scene, geometry, self.look);
        print(self.output, view, geometry.size(), self.look)?;
        let mut lines = vec![Legend::line(board, self.look, 80).to_string()];
        lines.extend(narrate::pip_counts(session, &scene.position));
        lines.push(narrate::counters(session.spec(), &scene.position).join(". "));
        lines
            .iter()
            .filter(|line| !line.is_empty())
            .try_for_each(|line| self.say(line.trim()))
    }

    /// Lists the moves: one by one if they are few or `all` are wanted, and otherwise by pawn.
    pub(super) fn list_moves(&mut self, all: bool) -> io::Result<()> {
        let session = self.presenter.session();
        let mover = session.position().turn;
        // Two legs in either order are mostly one move to a person, and both can still be typed.
        let mut results = std::collections::HashSet::new();
        let is_listed =
            |choice: &&Choice| results.insert(choice.result) || all || choice.legs().count() < 2;
        let choices: Vec<&Choice> = session.choices().iter().filter(is_listed).collect();
        if !all && choices.len() > MOST_LISTED && session.rules().has_hands() {
            let mut cards = Vec::from_iter(choices.iter().filter_map(|choice| choice.card()));
            cards.dedup();
            let cards = list(
                cards
                    .into_iter()
                    .map(|card| narrate::face(session.spec(), card)),
                "or",
            );
            return self.say(&format!(
                "There are {} moves. Type a card to list its own: {cards}.",
                choices.len()
            ));
        }
        if !all && choices.len() > MOST_LISTED {
            let first_legs = session
                .orders()
                .iter()
                .filter_map(|choice| choice.legs().next());
            let mut pawns: Vec<&str> = first_legs
                .map(|leg| session.spec().board.name_for(mover, leg.from))
                .collect();
            pawns.dedup();
            let (count, pawns) = (choices.len(), list(pawns, "or"));
            return self.say(&format!(
                "There are {count} moves. Type a pawn's square to list its own: {pawns}."
            ));
        }
        let item = |choice: &Choice| match narrate::effects(session, mover, choice.trips()) {
            _ if self.spoken => format!(
                "Type {}: {}",
                choice.shown(),
                narrate::preview(session, mover, choice)
            ),
            effects if effects.is_empty() => choice.shown().to_owned(),
            effects => format!("{} ({effects})", choice.shown()),
        };
        let items: Vec<String> = choices.into_iter().map(item).collect();
        if self.spoken {
            return self.say(&items.join("\n"));
        }
        let only_move = if session.is_forced() {
            " (Enter plays it)"
        } else {
            ""
        };
        self.say(&format!(
            "Moves: {}{only_move}",
            items.join(if session.spec().board.has_tables_notation() {
                " | "
            } else {
                "  "
            })
        ))
    }

    /// A table, or for a screen reader a sentence for each move.
    pub(super) fn ranking(&self, mover: Seat, ranking: &Ranking) -> String {
        let mut lines = match self.spoken {
            true => explain::spoken_ranking(ranking),
            false => explain::ranking(self.presenter.session(), mover, ranking),
        };
        lines.push(explain::source(ranking));
        lines.join("\n")
    }

    /// A search in full. It leaves out the time, so that a seed repeats the output.
    pub(super) fn describe(&self, mover: Seat, ranking: &Ranking) -> String {
        let mut lines = vec![self.ranking(mover, ranking), explain::work(ranking) + "."];
        if let Some(tree) = &ranking.tree {
            let branches = if self.spoken {
                Branches::Spoken
            } else {
                self.look.glyph(Branches::Unicode, Branches::Ascii)
            };
            lines.extend(
                TreeWords::new(self.presenter.session(), explain::Unit::of(ranking), tree)
                    .lines(tree, branches),
            );
        }
        lines.join("\n")
    }
}
