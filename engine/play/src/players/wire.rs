//! Moves and rules as the JSON interfaces write them: `api`, bots and Python.

use raceboard_core::{Choice, Draw, Kind, Position, Seat, Site, Team};
use serde_json::{Value, json};

use crate::error::Error;
use crate::rules::RuleSet;

impl RuleSet {
    /// A move, whom it hits, and the position after it.
    pub fn move_json(&self, choice: &Choice) -> Value {
        let spec = self.spec();
        let mut entry = json!({
            "move": choice.notation,
            "position": choice.result.to_json(spec),
            "hits": Vec::from_iter(choice.hits()),
        });
        if let Some(card) = choice.card() {
            entry["card"] = spec.chance.outcome(card).name.clone().into();
        }
        if let Ok(turn) = self.referee().turn_of(&choice.result)
            && turn.mover().is_none()
        {
            entry["winners"] = json!(Vec::from_iter(turn.winners(spec)));
        }
        entry
    }

    /// Reads a position, as an object or in any of its text forms. It is not yet checked against the rules.
    pub fn position_from_json(&self, written: &Value) -> Result<Position, Error> {
        if let Value::String(text) = written {
            return Ok(self.referee().read_situation(text)?.0);
        }
        let unreadable = |error| Error::Input(format!("cannot read the position: {error}"));
        let written = raceboard_core::json::typed(written).map_err(unreadable)?;
        Ok(Position::from_json(self.spec(), &written)?)
    }

    /// Each draw that can come next in a position, with its probability. Once the game is won there are none.
    pub fn draws_in(&self, position: &Position) -> Result<Vec<(Draw, f64)>, Error> {
        if self.has_hands() {
            return Err(Error::input(
                "cards are held in this game, so there is no draw: they are dealt",
            ));
        }
        let is_on = self.referee().turn_of(position)?.mover().is_some();
        let odds = self.spec().chance.odds(position.discards);
        Ok(odds.filter(|_| is_on).collect())
    }

    /// What a program needs to know of the rules before it plays.
    pub fn info_json(&self) -> Value {
        let spec = self.spec();
        let members = |team| Vec::from_iter(spec.members(Team(team as u8)));
        let route = |seat: Seat| {
            Vec::from_iter(
                spec.board
                    .route(seat)
                    .iter()
                    .map(|&place| spec.board.name(place)),
            )
        };
        let place = |(_, site): (_, &Site)| {
            let kind = match site.kind {
                Kind::Start => "start",
                Kind::Square => "square",
                Kind::Home => "home",
            };
            json!({"name": site.name, "kind": kind, "seat": site.owner})
        };
        json!({
            "rules": self.id(),
            "game": self.title(),
            "name": self.name(),
            "options": self.options(),
            "seats": spec.sides.len(),
            "sides": Vec::from_iter(spec.sides.iter().map(|side| side.name)),
            "teams": Vec::from_iter((0..spec.teams()).map(members)),
            "pawns": spec.pawns,
            "draws": Vec::from_iter(spec.chance.outcomes().map(|(_, outcome)| &outcome.name)),
            "hands": self.has_hands(),
            "places": Vec::from_iter(spec.board.sites().map(place)),
            "routes": Vec::from_iter(spec.seats().map(route)),
        })
    }
}
