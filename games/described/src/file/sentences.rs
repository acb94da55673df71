//! The rules of a game file, in plain sentences.

use raceboard_core::Chance;
use raceboard_core::text::{count, list};

use super::{Branching, Finish, GameFile, Hit, Onto, Own, Safe, Squares, Stuck, Thrown};

/// What the sentences need to know of the board, already in words.
pub(crate) struct Landmarks {
    /// The order of play, and the teams.
    pub(crate) players: String,
    pub(crate) routes: Vec<String>,
    pub(crate) beginning: Vec<String>,
    pub(crate) forks: Vec<String>,
    pub(crate) has_start: bool,
    pub(crate) has_one_route: bool,
    /// Each side's entry square.
    pub(crate) entry: String,
    /// The throws that enter onto a square of their own, with each side's.
    pub(crate) leaps: Vec<(i8, String)>,
    /// Each side's square of `home_after`.
    pub(crate) threshold: String,
    /// A sentence for each kind of special square.
    pub(crate) kinds: Vec<String>,
}

/// The sentences whose condition holds.
fn those<const N: usize>(sentences: [(bool, String); N]) -> impl Iterator<Item = String> {
    sentences
        .into_iter()
        .filter_map(|(holds, sentence)| holds.then_some(sentence))
}

fn any_of(throws: &[i8]) -> String {
    list(throws, "or")
}

impl GameFile {
    /// All that one needs in order to play.
    pub(crate) fn sentences(&self, chance: &Chance, board: Landmarks) -> Vec<String> {
        let mut sentences = vec![self.aim(), board.players.clone()];
        sentences.extend(board.routes.iter().chain(&board.beginning).cloned());
        sentences.extend(self.throwing());
        sentences.push(self.odds(chance));
        sentences.extend(self.entering(&board).filter(|_| board.has_start));
        sentences.extend(self.moving(&board));
        sentences.extend(board.forks.iter().cloned().chain(self.forking()));
        sentences.extend(self.meeting(&board));
        sentences.extend(self.formations());
        sentences.extend(board.kinds);
        sentences.extend(self.repeating());
        sentences.push(self.passing());
        sentences
    }

    /// What one draw is called.
    pub(crate) fn noun(&self) -> &'static str {
        match self.draw.with {
            Thrown::Cards => "card",
            _ => "throw",
        }
    }

    fn has_partners(&self) -> bool {
        self.teams
            .is_some_and(|teams| teams.get() < self.players.get())
    }

    fn aim(&self) -> String {
        let players = self.players.get();
        let pawns = count(self.pawns.get().into(), "pawn");
        let winner = match self.pawns.get() {
            _ if self.has_partners() => "team with every pawn",
            1 => "player with its pawn",
            _ => "player with every pawn",
        };
        let goal = match self.goal_squares.map(|squares| squares.get()) {
            None => "home".to_owned(),
            Some(1) => "on the last square of its route".to_owned(),
            Some(squares) => format!("on the last {squares} squares of its route"),
        };
        format!("Each of {players} players has {pawns}. The first {winner} {goal} wins.")
    }

    /// What is thrown, and how it is read.
    fn throwing(&self) -> Option<String> {
        let number = self.draw.count.get();
        let values = &self.draw.values;
        let (thing, showing) = match self.draw.with {
            Thrown::Cards => return None,
            Thrown::Dice => {
                let faces = match values.is_empty() {
                    true => "1 to 6".to_owned(),
                    false => list(values, "and"),
                };
                return Some(match number {
                    1 => format!("Throw one die, with the faces {faces}."),
                    _ => format!(
                        "Throw {number} dice, each with the faces {faces}, and add them up."
                    ),
                });
            }
            Thrown::Sticks => ("stick", "light sides"),
            Thrown::Cowries => ("cowrie shell", "mouths"),
            Thrown::Pyramids => ("pyramid", "marked tips"),
        };
        let worth = match values.is_empty() {
            true => String::new(),
            false => format!(
                ": {} are worth {}",
                list(0..=number, "and"),
                list(values, "and")
            ),
        };
        Some(format!(
            "Throw {}, and count the {showing} that are up{worth}.",
            count(number.into(), thing)
        ))
    }

    fn odds(&self, chance: &Chance) -> String {
        let outcomes = || chance.outcomes().map(|(_, outcome)| outcome);
        let values = list(outcomes().map(|outcome| outcome.steps), "or");
        let weights = list(outcomes().map(|outcome| outcome.weight), "and");
        let total: u32 = outcomes().map(|outcome| outcome.weight).sum();
        let is_even = outcomes().all(|outcome| outcome.weight == 1);
        match self.draw.with {
            Thrown::Cards => format!(
                "Draw a card, which moves {values}. The deck of {total} holds {weights} of them, and is shuffled when all are drawn."
            ),
            _ if is_even => format!("A throw moves {values}."),
            _ => format!("A throw moves {values}, with odds of {weights} in {total}."),
        }
    }

    fn entering(&self, board: &Landmarks) -> impl Iterator<Item = String> {
        let enter = &self.enter;
        let noun = self.noun();
        let entry = &board.entry;
        let throws = match enter.on.is_empty() {
            true => format!("any {noun} that moves forward"),
            false => format!("a {}", any_of(&enter.on)),
        };
        let way = match enter.onto {
            Some(Onto::Square(_)) => format!("is put on its entry square: {entry}"),
            _ => format!("moves its count. The first step is its entry square: {entry}"),
        };
        let leaps = board.leaps.iter().map(|(throw, square)| {
            format!("With a {throw}, a pawn from Start goes straight to {square}.")
        });
        let tries = enter.tries.get();
        let otherwise = if enter.clear { "Otherwise, a" } else { "A" };
        let duties = those([
            (
                enter.first_on_any,
                format!(
                    "While all of a player's pawns are in Start, any {noun} that moves forward will do."
                ),
            ),
            (
                enter.clear,
                "While a pawn waits in Start and one on the entry square can move, no other may."
                    .into(),
            ),
            (
                enter.forced,
                format!("{otherwise} player who can bring a pawn in may move no other."),
            ),
            (
                tries > 1,
                format!("A player with nothing else to move has {tries} tries to enter."),
            ),
        ]);
        let leaving = format!("A pawn leaves Start with {throws}, and {way}.");
        Vec::from_iter([leaving].into_iter().chain(leaps).chain(duties)).into_iter()
    }

    fn moving(&self, board: &Landmarks) -> impl Iterator<Item = String> {
        let back = match self.draw.values.iter().any(|&value| value < 0) {
            true => ", or backward if it has a minus",
            false => "",
        };
        let end = match self.finish {
            Finish::Exact => "It may not go beyond the end of its route",
            Finish::Overshoot => "Steps beyond the end of its route are lost",
            Finish::Bounce => "Steps beyond the end of its route are counted backward",
        };
        those([
            (
                true,
                format!("A move takes one pawn forward by the count{back}. {end}."),
            ),
            (
                self.counts_backward() || self.finish == Finish::Bounce,
                "A pawn cannot make a count that would take it back beyond its first square."
                    .into(),
            ),
            (
                self.home_after.is_some(),
                format!(
                    "No pawn goes home until all others of its colour have passed {}.",
                    board.threshold
                ),
            ),
        ])
    }

    fn forking(&self) -> Option<String> {
        let sentence = match self.branching {
            Branching::May => {
                "A move that begins where ways part may take either. One that passes goes straight on."
            }
            Branching::Must => {
                "A move that begins where ways part takes the one named last. One that passes goes straight on."
            }
            Branching::InPassing => "Where ways part, a pawn may take either.",
        };
        (!self.forks.is_empty()).then(|| sentence.to_owned())
    }

    fn meeting(&self, board: &Landmarks) -> impl Iterator<Item = String> {
        let own = match (self.own, self.has_partners()) {
            (Own::Refuse, false) => "A pawn may not land on one of its own side.",
            (Own::Refuse, true) => "A pawn may not land on one of its own team.",
            (Own::Share, false) => "Pawns of one side share squares.",
            (Own::Share, true) => "Pawns of one team share squares.",
            (Own::Join, false) => "Pawns of one colour that meet travel together from then on.",
            (Own::Join, true) => {
                "Pawns of one colour that meet travel together from then on. Partners share squares."
            }
        };
        let refuge = match board.has_start {
            true => "back to Start",
            false => "to the rearmost empty square of its route",
        };
        let hit = match self.hit {
            Hit::Start => format!("Landing on an enemy sends it {refuge}."),
            Hit::Swap if board.has_one_route => {
                "Landing on an enemy sends it to where the pawn came from.".into()
            }
            Hit::Swap => format!(
                "Landing on an enemy sends it to where the pawn came from, or {refuge} if that is not on its route."
            ),
            Hit::Rearmost => {
                "Landing on an enemy sends it to the rearmost empty square of its route.".into()
            }
            Hit::None => "Enemies share squares, and nobody is hit.".into(),
            Hit::Refuse => "No pawn may land on an enemy.".into(),
        };
        those([
            (self.pawns.get() > 1 || self.has_partners(), own.to_owned()),
            (true, hit),
        ])
    }

    fn formations(&self) -> impl Iterator<Item = String> {
        let stack = |pawns: u8| format!("{pawns} or more pawns of one colour on a square");
        let row = |pawns: u8| match pawns {
            1 => "pawns of any number".to_owned(),
            _ => format!("{pawns} or more pawns of one colour on squares in a row"),
        };
        let safe = |pawns: String| format!("An enemy cannot hit {pawns}: {}.", self.shelter());
        let sentences = [
            self.block
                .stack
                .map(|pawns| format!("No enemy may pass or land on {}.", stack(pawns.get()))),
            self.block.row.map(|pawns| {
                format!(
                    "No enemy may pass {}, except on a move that takes it home.",
                    row(pawns.get())
                )
            }),
            self.protect.stack.map(|pawns| safe(stack(pawns.get()))),
            self.protect.row.map(|pawns| safe(row(pawns.get()))),
        ];
        sentences.into_iter().flatten()
    }

    fn shelter(&self) -> &'static str {
        match self.safe {
            Safe::Refuse => "no enemy may land on them",
            Safe::Share => "an enemy only shares their square",
        }
    }

    fn repeating(&self) -> impl Iterator<Item = String> {
        let again = &self.again;
        let noun = self.noun();
        let condition = match again.only_if_moved {
            true => "if a pawn was moved",
            false => "even after a pass",
        };
        let run = again.void_at.map_or(0, |run| run.get());
        let held = format!(
            "A {} is held, up to {} at once, and the player gets another {noun}. The first {noun} that is not held is \
             spent together with them, in any order and by any pawns.",
            any_of(&self.hold.on),
            self.hold.most.get()
        );
        those([
            (
                !again.on.is_empty(),
                format!("A {} gives another {noun}, {condition}.", any_of(&again.on)),
            ),
            (
                run > 0,
                format!("The last of {run} such {noun}s in a row is void, and ends the turn."),
            ),
            (!self.hold.on.is_empty(), held),
            (again.after_hit, format!("A hit gives another {noun}.")),
            (
                again.after_home,
                format!("Bringing a pawn home gives another {noun}."),
            ),
        ])
    }

    fn passing(&self) -> String {
        let duty = match self.may_pass {
            true => "A player may always pass",
            false => "A player who can move must",
        };
        match self.stuck {
            Stuck::Pass => format!("{duty}. One who cannot move passes."),
            Stuck::Back => format!(
                "{duty}. One who cannot move forward moves a pawn backward by the count, or else passes."
            ),
        }
    }

    /// What is special about a kind of square, if anything is. `jumps` says where they send a pawn.
    pub(crate) fn effects_of(&self, kind: &Squares, jumps: &str) -> String {
        let behind = match kind.or_behind {
            true => ", or to the first empty square behind it",
            false => "",
        };
        let turns = kind.lose_turns.get().into();
        let sentences = those([
            (
                !jumps.is_empty(),
                format!("A pawn that lands there goes {jumps}{behind}."),
            ),
            (
                kind.stop,
                "No count may take a pawn forward over it.".into(),
            ),
            (
                kind.onward,
                "A pawn that lands there goes on by the same count, if it can.".into(),
            ),
            (
                kind.again && turns == 0,
                format!("Landing there gives another {}.", self.noun()),
            ),
            (
                kind.safe,
                format!("Pawns there are safe: {}.", self.shelter()),
            ),
            (
                !kind.leave_on.is_empty(),
                format!(
                    "Only a {} moves a pawn off by its count.",
                    any_of(&kind.leave_on)
                ),
            ),
            (
                !kind.finish_on.is_empty(),
                format!(
                    "A {} takes a pawn from there home.",
                    any_of(&kind.finish_on)
                ),
            ),
            (
                kind.forward_only,
                "A pawn there cannot set out backward.".into(),
            ),
            (
                turns > 0,
                format!(
                    "Landing there ends the turn, and costs {} more.",
                    count(turns, "turn")
                ),
            ),
            (
                kind.trap,
                "A pawn waits there until another lands on it, or until none is left that could."
                    .into(),
            ),
        ]);
        Vec::from_iter(sentences).join(" ")
    }
}
