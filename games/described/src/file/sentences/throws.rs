//! The sentences on what is thrown, and on the counts that it gives.

use raceboard_core::Chance;
use raceboard_core::text::{count, list};

use super::{Landmarks, any_of, those};
use crate::file::{Doubles, Forfeit, GameFile, Hit, Must, Order, Throw, Thrown, When, Worth};

impl GameFile {
    /// What is thrown, and how it is read.
    pub(super) fn throwing(&self) -> Option<String> {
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
                    _ if self.draw.separately => format!(
                        "Throw {number} dice, each with the faces {faces}. Each die is a count of its own."
                    ),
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

    pub(super) fn odds(&self, chance: &Chance) -> Option<String> {
        let outcomes = || chance.outcomes().map(|(_, outcome)| outcome);
        let values = list(outcomes().map(|outcome| outcome.steps), "or");
        let weights = list(outcomes().map(|outcome| outcome.weight), "and");
        let total: u32 = outcomes().map(|outcome| outcome.weight).sum();
        let is_even = outcomes().all(|outcome| outcome.weight == 1);
        Some(match self.draw.with {
            _ if self.names_dice() && self.draw.odds.is_empty() => return None,
            _ if self.names_dice() => format!(
                "The faces come up with odds of {}.",
                list(&self.draw.odds, "to")
            ),
            Thrown::Cards if self.hand.is_some() => {
                format!("A card moves {values}. The deck of {total} holds {weights} of them.")
            }
            Thrown::Cards => format!(
                "Draw a card, which moves {values}. The deck of {total} holds {weights} of them, and is shuffled when all are drawn."
            ),
            _ if is_even => format!("A throw moves {values}."),
            _ => format!("A throw moves {values}, with odds of {weights} in {total}."),
        })
    }

    pub(super) fn repeating(&self, board: &Landmarks) -> impl Iterator<Item = String> {
        let again = &self.again;
        let noun = self.noun();
        let condition = match again.only_if_moved {
            true => "if a pawn was moved",
            false => "even after a pass",
        };
        let run = again.void_at.map_or(0, |run| run.get());
        let held_apart = if self.hold.on.is_empty() {
            ""
        } else {
            " Those that are held do not count."
        };
        let held = format!(
            "A {} is held, up to {} at once, and the player gets another {noun}. The first {noun} that is not held is \
             spent together with them, in any order and by any pawns.",
            any_of(&self.hold.on),
            self.hold.most.get()
        );
        those([
            (
                !again.on.is_empty(),
                format!(
                    "A {} gives another {noun}, {condition}.",
                    self.throws_in_words(&again.on)
                ),
            ),
            (
                run > 0,
                format!(
                    "The last of {run} such {noun}s in a row is void, and ends the turn.{held_apart}"
                ),
            ),
            (self.penalty.pawn != Forfeit::None, self.penalty(board)),
            (!self.hold.on.is_empty(), held),
            (again.after_hit, format!("A hit gives another {noun}.")),
            (
                again.after_home,
                format!("Bringing a pawn home gives another {noun}."),
            ),
        ])
    }

    /// Some throws, as in `a 6 or a double`.
    pub(super) fn throws_in_words(&self, throws: &[Throw]) -> String {
        let has_die =
            self.draw.separately && throws.iter().any(|throw| matches!(throw, Throw::Worth(_)));
        format!(
            "{}{}",
            list(throws, "or"),
            if has_die { " on any die" } else { "" }
        )
    }

    /// The counts that throws give, other than their own.
    pub(super) fn counting(&self) -> Vec<String> {
        let doubles = |doubles| match doubles {
            Doubles::Plain => "double gives a count for each die, and no more".to_owned(),
            Doubles::Twice => "double gives each of its dice twice".to_owned(),
            Doubles::TopsAndBottoms => "double gives the top and the bottom of each die".to_owned(),
        };
        let worth = |worth: &Worth| {
            Vec::from_iter(worth.iter().map(|(name, counts)| {
                let name = match self.names_dice() {
                    true => Throw::Dice(name.clone()).to_string(),
                    false => name.trim().to_owned(),
                };
                match counts.is_empty() {
                    true => format!("{name} counts nothing"),
                    false => format!("{name} counts {}", list(counts, "and")),
                }
            }))
        };
        let usual = Some(self.draw.doubles).filter(|&rule| rule != Doubles::Plain);
        let usual = usual
            .map(doubles)
            .into_iter()
            .chain(worth(&self.draw.worth));
        let all_in = self
            .all_in
            .doubles
            .map(doubles)
            .into_iter()
            .chain(worth(&self.all_in.worth));
        let mut sentences = Vec::from_iter(usual.map(|clause| format!("A {clause}.")));
        sentences.extend(
            all_in.map(|clause| {
                format!("For a player with no pawn {}, a {clause}.", self.in_start())
            }),
        );
        if !self.draw.not_first.is_empty() {
            let throws = self.throws_in_words(&self.draw.not_first);
            sentences.push(format!(
                "The game cannot open with a {throws}: the first player tries again."
            ));
        }
        sentences
    }

    /// How several counts are played.
    pub(super) fn spending(&self) -> impl Iterator<Item = String> {
        let order = match self.spend.order {
            Order::Any => "in any order",
            Order::HighFirst => "from the highest down. One that cannot be played loses the rest",
            Order::LowFirst => "from the lowest up. One that cannot be played loses the rest",
        };
        let must = match self.spend.must {
            Must::Any => {
                "The move ends when none of them can be played, even if another order would have played more."
            }
            Must::Most => "As many counts as possible must be played.",
            Must::Highest => {
                "As many counts as possible must be played, and where not all can be, the higher."
            }
            Must::All => {
                "Every count must be played, unless fewer win the game. Otherwise none is."
            }
        };
        let is_stated = self.gives_several_counts() || self.spend != Default::default();
        those([
            (
                is_stated,
                format!("Counts are played one at a time, by one pawn or by several, {order}."),
            ),
            (is_stated, must.to_owned()),
        ])
    }

    pub(super) fn earning(&self, board: &Landmarks) -> impl Iterator<Item = String> {
        let bonus = &self.bonus;
        let [hit, home] = [bonus.hit, bonus.home].map(|steps| steps.map_or(0, |steps| steps.get()));
        let others = self.players.get() * self.pawns.get() - 1;
        let could_earn_more = board.most_bonuses < others || (hit > 0 && self.hit != Hit::Start);
        let when = match bonus.when {
            When::Any if self.gives_several_counts() || !self.hold.on.is_empty() => {
                "at any point of the same move"
            }
            When::Any | When::AtOnce => "at once",
            When::Last => "after the counts of the throw",
        };
        let rule = format!(
            "A bonus is played {when}, whole, by any one pawn that is not {}. It may earn another, and is lost if no pawn can play it.",
            self.in_start()
        );
        those([
            (hit > 0, format!("A hit earns a bonus count of {hit}.")),
            (
                home > 0,
                format!("Bringing a pawn home earns a bonus count of {home}."),
            ),
            (hit + home > 0, rule),
            (
                hit + home > 0 && could_earn_more,
                format!(
                    "One move earns at most {}.",
                    count(board.most_bonuses.into(), "bonus count")
                ),
            ),
        ])
    }

    fn penalty(&self, board: &Landmarks) -> String {
        let start = self.start();
        let spared = match self.penalty.up_to {
            Some(_) => format!("is beyond {}", board.penalty),
            None => "has finished".to_owned(),
        };
        match self.penalty.pawn {
            Forfeit::LastMoved => format!(
                "It sends the pawn that was moved last with them back to {start}, unless that {spared}."
            ),
            _ => format!(
                "It sends the player's foremost pawn back to {start}, passing over any that {spared}."
            ),
        }
    }
}
