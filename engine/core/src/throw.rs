//! Sticks and dice as an option that any game can take.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::text::list;
use crate::{Chance, Face, Outcome, Ranged, RulesError};

/// One result of a throw.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = "a throw with `distance` and `weight`"
)]
pub struct Throw {
    /// How many sticks show their light side. Without it, the throw is drawn as a die.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub light: Option<Ranged<0, 6>>,
    /// How far a pawn moves, which is also the throw's name. With 0, nothing moves.
    pub distance: Ranged<0, 12>,
    /// How likely it is, against the weights of the other throws.
    pub weight: Ranged<1, 255>,
    /// Whether the player throws again afterwards.
    #[serde(default)]
    pub again: bool,
}

impl Throw {
    /// Whether no stick shows its light side, and yet a pawn moves.
    fn is_moving_blank(&self) -> bool {
        self.light.is_some_and(|light| light.get() == 0) && self.distance.get() > 0
    }

    /// The chance that a list of throws describes. Each throw's [`Draw`](crate::Draw) is its place in the list.
    pub fn chance(throws: &[Self]) -> Result<Chance, RulesError> {
        if !throws.is_empty() && throws.iter().all(|throw| throw.again) {
            return Err(RulesError::new(
                "throws",
                "at least one throw must end the turn, with `again` false",
            ));
        }
        let sticks = throws
            .iter()
            .filter_map(|throw| throw.light.map(Ranged::get))
            .fold(1, u8::max);
        let outcome = |throw: &Self| {
            let action = match throw.distance.get() {
                0 => "Nothing moves".to_owned(),
                distance if throw.is_moving_blank() => format!("A roll of 0 moves {distance}"),
                distance => format!("Move {distance}"),
            };
            Outcome {
                name: throw.distance.get().to_string(),
                weight: throw.weight.get().into(),
                steps: throw.distance.get() as i8,
                face: throw.light.map_or(Face::Die, |light| Face::Sticks {
                    light: light.get(),
                    of: sticks,
                }),
                about: format!(
                    "{action}{}.",
                    if throw.again {
                        ", then throw again"
                    } else {
                        ""
                    }
                ),
            }
        };
        Chance::throws(throws.iter().map(outcome).collect())
    }

    /// The distances of a list of throws and their odds, in words.
    pub fn odds(throws: &[Self]) -> String {
        let mut throws = throws.to_vec();
        throws.sort_by_key(|throw| throw.distance.get());
        let total: u32 = throws
            .iter()
            .map(|throw| u32::from(throw.weight.get()))
            .sum();
        let distances = list(throws.iter().map(|throw| throw.distance.get()), "or");
        let weights = list(throws.iter().map(|throw| throw.weight.get()), "and");
        let blank = throws.iter().find(|throw| throw.is_moving_blank());
        let blank = blank.map(|throw| {
            format!(
                " No light side is a roll of 0, which moves {}.",
                throw.distance.get()
            )
        });
        format!(
            "A throw moves {distances}, with odds of {weights} in {total}.{}",
            blank.unwrap_or_default()
        )
    }

    /// The throws that give another, in words such as `1, 4 or 5`, if there are any.
    pub fn repeating(throws: &[Self]) -> Option<String> {
        let mut distances: Vec<u8> = throws
            .iter()
            .filter(|throw| throw.again)
            .map(|throw| throw.distance.get())
            .collect();
        distances.sort_unstable();
        (!distances.is_empty()).then(|| list(distances, "or"))
    }
}
