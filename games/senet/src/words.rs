//! The rules in sentences. They are written from the options, so that they cannot disagree with the play.

use raceboard_core::text::count;
use raceboard_core::{Draw, Throw};

use crate::rules::{Hit, House, LastHouses, LastHousesHit, Retreat, Rules, Water};
use crate::{Senet, State};

pub(crate) fn sentences(rules: &Rules) -> Vec<String> {
    let pawns = rules.pawns.get();
    let last = rules.square(House::Horus);
    let mut said = vec![
        format!("The path snakes through {} rows of ten squares, from 1 to {last}.", rules.rows.get()),
        format!(
            "Each side has {}: Gold on the even squares up to {}, Lapis on the odd ones. Gold throws first.",
            count(pawns.into(), "pawn"),
            2 * pawns
        ),
        Throw::odds(&rules.throws),
        "Move one pawn forward by the throw, jumping any on the way. It may not land on a pawn of its own side.".into(),
        match rules.hit {
            Hit::Swap => "Landing on an enemy is a hit: the two pawns swap squares.".into(),
            Hit::Beginning => "Landing on an enemy is a hit: it goes to the lowest empty square.".into(),
        },
        format!(
            "A pawn bears off by {} past {last}. The first side with every pawn off wins.",
            if rules.exact_bear_off { "landing exactly one" } else { "any throw that takes it" }
        ),
    ];
    let again = Throw::repeating(&rules.throws);
    let pass = if rules.again_after_pass {
        "even after a pass"
    } else {
        "unless you passed"
    };
    let optional = [
        (
            rules.one_to_begin,
            "Each side must throw a 1 before it may begin.".into(),
        ),
        (
            rules.last_laggard() > 0,
            format!(
                "No side may bear off while it has a pawn on {} or below.",
                rules.last_laggard()
            ),
        ),
        (
            again.is_some(),
            format!(
                "After a {} you throw again, {pass}.",
                again.unwrap_or_default()
            ),
        ),
        (
            rules.front_pawn_opens,
            format!(
                "The first move must be made with the front pawn, on {}.",
                2 * pawns
            ),
        ),
        (rules.may_skip, "You may skip your move at will.".into()),
        (!rules.may_skip, "If you can move, you must.".into()),
        (
            rules.pairs_protect,
            "A pawn next to one of its own side, by square number, cannot be hit.".into(),
        ),
        (
            rules.blockades,
            "No move may jump three enemies in a row, except to bear off.".into(),
        ),
    ];
    said.extend(
        optional
            .into_iter()
            .filter(|(applies, _)| *applies)
            .map(|(_, sentence)| sentence),
    );
    said.push(match rules.retreat {
        Retreat::Never => "With no move, you pass.".into(),
        Retreat::ByThrow => "With no forward move, you must move a pawn backward by the throw, or else pass.".into(),
        Retreat::ByThrowBeforeHouses => format!(
            "With no forward move, you must move a pawn on {} or below backward by the throw, or else pass.",
            last - 5
        ),
        Retreat::ByThrowOntoEmpty => {
            "With no forward move, you must move a pawn backward by the throw onto an empty square, or else pass.".into()
        }
        Retreat::OneStep => {
            "With no forward move, you must step a pawn back onto an empty square, or else pass.".into()
        }
    });
    let houses = [
        (House::Ankh, "The ankh"),
        (House::Happiness, "Happiness"),
        (House::Water, "The Water"),
        (House::ThreeTruths, "Three Truths"),
        (House::ReAtoum, "Re-Atoum"),
        (House::Horus, "Horus"),
    ];
    let describe = |(which, name)| {
        Some(format!(
            "{name}, square {}: {}",
            rules.square(which),
            house(rules, which)?
        ))
    };
    said.extend(houses.into_iter().filter_map(describe));
    said
}

/// What is special about a house, if anything.
pub(crate) fn house(rules: &Rules, house: House) -> Option<String> {
    let ankh = rules.square(House::Ankh);
    let exact = rules.square(House::Horus) + 1 - rules.square(house);
    let reborn = rules.water == Water::Rebirth
        || rules.last_houses == LastHouses::OneChance
        || rules.last_houses_hit == LastHousesHit::Rebirth;
    let safe = rules.safe_houses.contains(&house);
    let mut said: Vec<String> = Vec::new();
    match house {
        House::Ankh if reborn => said.push("Pawns are reborn here, or on the first empty square before it.".into()),
        House::Ankh if rules.water == Water::Trap => said.push("A pawn that gives up the Water comes here.".into()),
        House::Happiness if rules.overshoot_to_water => said.push("A pawn that would jump over it falls into the Water.".into()),
        House::Water if rules.water == Water::Beginning => said.push("A pawn here goes at once to the lowest empty square.".into()),
        House::Happiness if rules.stop_at_happiness => said.push("No pawn may jump over it going forward.".into()),
        House::Water if rules.water == Water::Rebirth => {
            said.push(format!("A pawn here goes at once to rebirth on {ankh}."))
        }
        House::Water if rules.water == Water::Trap => said.push(format!(
            "Landing here ends your turn and freezes your side, until the pawn bears off with a 4 or gives up a turn \
             to go to an empty {ankh}. Being paired does not protect it."
        )),
        House::Ankh | House::Happiness | House::Water => {}
        House::ThreeTruths | House::ReAtoum | House::Horus => {
            let any = house == House::Horus && rules.horus_any_throw;
            let needed = format!("a {exact}{}", if rules.exact_bear_off { "" } else { " or more" });
            said.extend(match rules.last_houses {
                LastHouses::Ordinary => any.then(|| "Any throw bears a pawn off.".to_owned()),
                _ if any => Some("A pawn here bears off with any throw.".to_owned()),
                _ => Some(format!("A pawn here goes on only by bearing off with {needed}.")),
            });
            if rules.last_houses == LastHouses::OneChance {
                said.push("It has one turn to do so, or it goes to rebirth.".into());
            }
            match rules.last_houses_hit {
                LastHousesHit::Water if !safe => said.push("If hit, it goes to the Water, or else Happiness.".into()),
                LastHousesHit::Rebirth if !safe => said.push("If hit, it goes to rebirth.".into()),
                _ => {}
            }
        }
    }
    if safe {
        said.push("A pawn on it cannot be hit.".into());
    }
    (!said.is_empty()).then(|| said.join(" "))
}

impl Senet {
    /// Why the mover's pawn on `from` has no move.
    pub(crate) fn explain(&self, state: &State, draw: Draw, from: u8) -> Option<String> {
        let track = &self.track;
        let reach = &self.track.reaches[draw.index()];
        let to = from + reach.distance;
        let happiness = track.water - 1;
        Some(if reach.distance == 0 {
            "this throw moves nothing".into()
        } else if state.must_wait(reach.distance) {
            "you need a 1 to begin".into()
        } else if reach.bears_off.has(from) && state.own.meets(track.lagging) {
            format!(
                "no pawn may bear off while one is on {} or below",
                self.rules.last_laggard()
            )
        } else if reach.falls.has(from) && !state.own.meets(track.trap) {
            format!(
                "it would fall into the Water, on {}, which is taken",
                track.water
            )
        } else if let Some(front) = self.opener(state).filter(|&front| front != from) {
            format!("you must open from {front}")
        } else if state.own.meets(track.trap) {
            format!(
                "the pawn in the Water, on {}, freezes its side",
                track.water
            )
        } else if self.rules.stop_at_happiness && from < happiness && to > happiness {
            format!("it would overshoot Happiness, on {happiness}, where every pawn must stop")
        } else if to > track.off {
            format!(
                "it would overshoot, and needs exactly {} to bear off",
                track.off - from
            )
        } else if !reach.forward.has(from) {
            format!("it can only bear off, with a {}", track.off - from)
        } else if state.own.has(to) {
            format!("own pawn there, on {to}")
        } else if (state.foe & track.safe).has(to) {
            format!("the pawn on {to} is protected by its square")
        } else if track.protected(state.foe).has(to) {
            let first = if state.foe.has(to - 1) { to - 1 } else { to };
            format!("the pair on {first} and {} is protected", first + 1)
        } else if self.walled_in(state.foe, reach.distance).has(from) {
            "three enemies in a row block the way".into()
        } else {
            return None;
        })
    }
}
