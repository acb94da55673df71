//! The rules of a game file, in plain sentences.

use raceboard_core::text::{count, list};
use raceboard_core::{Chance, Seat};

use super::{Branching, Finish, Formation, GameFile, Hit, Own, Safe, Squares, Stuck, Thrown};
use crate::compile::Layout;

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
    /// `kinds` has a sentence for each kind of special square.
    pub(crate) fn sentences(
        &self,
        layout: &Layout,
        chance: &Chance,
        kinds: Vec<String>,
    ) -> Vec<String> {
        let mut sentences = vec![self.aim(), self.odds(chance)];
        sentences.extend(self.entering(layout));
        sentences.push(self.moving());
        sentences.extend(self.forking());
        sentences.extend(self.meeting());
        sentences.extend(kinds);
        sentences.extend(self.repeating());
        sentences.push(self.passing());
        sentences
    }

    fn aim(&self) -> String {
        let pawns = count(self.pawns.get().into(), "pawn");
        let players = self.players.get();
        let has_partners = self.teams.is_some_and(|teams| teams.get() < players);
        let (seating, winner) = match has_partners {
            true => (", and partners sit opposite each other", "team"),
            false => ("", "player"),
        };
        let all = if self.pawns.get() == 1 && !has_partners {
            "its pawn"
        } else {
            "every pawn"
        };
        let goal = if self.goal_squares.is_some() {
            "on its goal squares"
        } else {
            "home"
        };
        format!(
            "Each of {players} players has {pawns}{seating}. The first {winner} with {all} {goal} wins."
        )
    }

    fn odds(&self, chance: &Chance) -> String {
        let outcomes = || chance.outcomes().map(|(_, outcome)| outcome);
        let values = list(outcomes().map(|outcome| outcome.steps), "or");
        let weights = list(outcomes().map(|outcome| outcome.weight), "and");
        let total: u32 = outcomes().map(|outcome| outcome.weight).sum();
        let is_even = outcomes().all(|outcome| outcome.weight == 1);
        match self.draw.with {
            Thrown::Cards => {
                format!("A card moves {values}, and the deck of {total} holds {weights} of them.")
            }
            _ if is_even => format!("A throw moves {values}."),
            _ => format!("A throw moves {values}, with odds of {weights} in {total}."),
        }
    }

    fn entering(&self, layout: &Layout) -> impl Iterator<Item = String> {
        let enter = &self.enter;
        let throws = if enter.on.is_empty() {
            "any throw".to_owned()
        } else {
            format!("a {}", any_of(&enter.on))
        };
        let way = if enter.onto.is_some() {
            "onto its entry square"
        } else {
            "and moves its count"
        };
        let is_special = !enter.on.is_empty() || enter.onto.is_some();
        let tries = enter.tries.get();
        those([
            (
                is_special && layout.start(Seat(0)).is_some(),
                format!("A pawn leaves Start with {throws}, {way}."),
            ),
            (
                enter.first_on_any,
                "While all of a player's pawns are in Start, any throw will do.".into(),
            ),
            (
                enter.clear,
                "While a pawn waits in Start, one on the entry square must move off if it can."
                    .into(),
            ),
            (enter.forced, "A pawn that can enter must do so.".into()),
            (
                tries > 1,
                format!("A player with nothing else to move has {tries} tries to enter."),
            ),
        ])
    }

    fn moving(&self) -> String {
        let end = match self.finish {
            Finish::Exact => "It may not go beyond the end of its route",
            Finish::Overshoot => "Steps beyond the end of its route are lost",
            Finish::Bounce => "Steps beyond the end of its route are counted backward",
        };
        let wait = self.home_after.as_ref().map(|square| {
            format!(
                ", and none goes home until all of its colour have passed {}",
                square.trim()
            )
        });
        let back = if self.draw.values.iter().any(|&value| value < 0) {
            ", or backward if it has a minus"
        } else {
            ""
        };
        format!(
            "A move takes one pawn forward by the count{back}. {end}{}.",
            wait.unwrap_or_default()
        )
    }

    fn forking(&self) -> Option<String> {
        let sentence = match self.branching {
            Branching::May => {
                "A move that begins where ways part may take either. One that passes goes straight on."
            }
            Branching::Must => {
                "A move that begins where ways part takes the branch. One that passes goes straight on."
            }
            Branching::InPassing => "Where ways part, a pawn may take either.",
        };
        (!self.forks.is_empty()).then(|| sentence.to_owned())
    }

    fn meeting(&self) -> impl Iterator<Item = String> {
        let own = match self.own {
            Own::Refuse => "A pawn may not land on one of its own side.",
            Own::Share => "Pawns of one side share squares.",
            Own::Join => "Pawns of one colour that meet travel together from then on.",
        };
        let hit = match self.hit {
            Hit::Start => "Landing on an enemy sends it back to Start.",
            Hit::Swap => "Landing on an enemy sends it to where the pawn came from.",
            Hit::Rearmost => "Landing on an enemy sends it to the rearmost empty square.",
            Hit::None => "Enemies share squares, and nobody is hit.",
            Hit::Refuse => "No pawn may land on an enemy.",
        };
        let formed = |formation: Formation| {
            let stack = formation
                .stack
                .map(|pawns| format!("{} or more on one square", pawns.get()));
            let row = formation
                .row
                .map(|pawns| format!("{} or more in a row", pawns.get()));
            list(stack.into_iter().chain(row), "or")
        };
        those([
            (self.pawns.get() > 1 || self.teams.is_some(), own.to_owned()),
            (true, hit.to_owned()),
            (
                self.block.exists(),
                format!(
                    "Pawns of one colour, {}, block the way for enemies.",
                    formed(self.block)
                ),
            ),
            (
                self.protect.exists(),
                format!(
                    "Pawns of one colour, {}, are safe: {}.",
                    formed(self.protect),
                    self.shelter()
                ),
            ),
        ])
    }

    fn shelter(&self) -> &'static str {
        match self.safe {
            Safe::Refuse => "no enemy may land on them",
            Safe::Share => "an enemy only shares their square",
        }
    }

    fn repeating(&self) -> impl Iterator<Item = String> {
        let again = &self.again;
        let condition = if again.only_if_moved {
            "if a pawn was moved"
        } else {
            "even after a pass"
        };
        let run = again.void_at.map_or(0, |run| run.get());
        let held = format!(
            "A {} is held, up to {} at once, and the player throws again. The next throw is spent together with \
             them, in any order and by any pawns.",
            any_of(&self.hold.on),
            self.hold.most.get()
        );
        those([
            (
                !again.on.is_empty(),
                format!("A {} gives another throw, {condition}.", any_of(&again.on)),
            ),
            (
                run > 0,
                format!("The last of {run} such throws in a row is void, and ends the turn."),
            ),
            (!self.hold.on.is_empty(), held),
            (again.after_hit, "A hit gives another throw.".into()),
            (
                again.after_home,
                "Bringing a pawn home gives another throw.".into(),
            ),
        ])
    }

    fn passing(&self) -> String {
        let duty = if self.may_pass {
            "A player may always pass"
        } else {
            "A player who can move must"
        };
        match self.stuck {
            Stuck::Pass => format!("{duty}. One who cannot move passes."),
            Stuck::Back => {
                format!("{duty}. One who cannot move forward moves backward, or else passes.")
            }
        }
    }

    /// What is special about a kind of square, if anything is. `jumps` says where they send a pawn.
    pub(crate) fn effects_of(&self, kind: &Squares, jumps: &str) -> String {
        let behind = if kind.or_behind {
            ", or to the first empty square behind it"
        } else {
            ""
        };
        let turns = kind.lose_turns.get().into();
        let sentences = those([
            (
                !jumps.is_empty(),
                format!("A pawn that lands there goes {jumps}{behind}."),
            ),
            (
                kind.stop,
                "Every pawn must land there before it goes further.".into(),
            ),
            (
                kind.onward,
                "A pawn that lands there goes on by the same count.".into(),
            ),
            (kind.again, "Landing there gives another throw.".into()),
            (
                kind.safe,
                format!("Pawns there are safe: {}.", self.shelter()),
            ),
            (
                !kind.leave_on.is_empty(),
                format!("Only a {} moves a pawn off.", any_of(&kind.leave_on)),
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
                "A pawn there never moves backward.".into(),
            ),
            (
                turns > 0,
                format!("Landing there costs {}.", count(turns, "turn")),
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
