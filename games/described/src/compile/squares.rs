//! What the special squares do.

use raceboard_core::text::quote;
use raceboard_core::{Chance, Kind, Place, RulesError, Seat};

use super::{Layout, Throws, blame, names};
use crate::file::{GameFile, Reading, Squares};

const MOST_KINDS: usize = 24;

/// All that holds on one place. The words are those of [`Squares`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Effects {
    pub(crate) again: bool,
    pub(crate) safe: bool,
    pub(crate) onward: bool,
    pub(crate) stop: bool,
    pub(crate) forward_only: bool,
    pub(crate) trap: bool,
    pub(crate) or_behind: bool,
    pub(crate) lose_turns: u8,
    pub(crate) leave_on: Throws,
    pub(crate) finish_on: Throws,
}

/// One entry of `at`.
#[derive(Debug)]
pub(super) struct Member {
    pub(super) name: String,
    /// The name of the place that it sends a pawn to.
    pub(super) target: Option<String>,
    /// Every side's copy of it, and its second visit.
    pub(super) places: Vec<Place>,
}

#[derive(Debug)]
pub(crate) struct Specials {
    pub(crate) effects: [Effects; 256],
    /// For each seat and place, where it sends a pawn.
    pub(super) jumps: Vec<[Option<Place>; 256]>,
    /// For each kind of square, in the file's order.
    pub(super) members: Vec<Vec<Member>>,
}

/// The second visits that take the jump of their square, having none of their own.
pub(super) fn jumping_second_visits(file: &GameFile, layout: &Layout) -> Vec<String> {
    let words = file
        .squares
        .values()
        .flat_map(|kind| names::expand(&kind.at).unwrap_or_default());
    let words = Vec::from_iter(words);
    let jumps = Vec::from_iter(words.iter().filter_map(|word| word.split_once('>')));
    let second_visit = |&(from, to): &(&str, &str)| {
        let second = format!("{from}r");
        let is_second_visit = layout.seats().any(|seat| {
            let [first, second] = [from, &second].map(|name| layout.find(seat, name));
            first.is_ok_and(|first| Ok(layout.twins[first.index()]) == second)
        });
        let has_its_own = jumps.iter().any(|&(other, _)| other == second);
        (is_second_visit && !has_its_own && to != second).then_some(second)
    };
    jumps.iter().filter_map(second_visit).collect()
}

fn members(layout: &Layout, at: &str, jumping: &[String]) -> Result<Vec<Member>, String> {
    let mut members: Vec<Member> = Vec::new();
    for word in names::expand(at)? {
        let (name, target) = word
            .split_once('>')
            .map_or((&*word, None), |(name, to)| (name, Some(to)));
        for name in [name].into_iter().chain(target) {
            if !layout
                .all_names
                .iter()
                .any(|known| known == names::kind_of(name).1)
            {
                return Err(names::missing(
                    name,
                    "on the board",
                    layout.all_names.iter().map(String::as_str),
                ));
            }
        }
        if names::kind_of(name).0 != Kind::Square {
            return Err(format!("{} is not a square", quote(name)));
        }
        if members.iter().any(|member| member.name == name) {
            return Err(format!("{} is named twice", quote(name)));
        }
        let all = (0..layout.sites.len()).map(|index| Place(index as u8));
        let mut places = Vec::from_iter(all.filter(|&place| layout.name(place) == name));
        if target.is_none() || jumping.contains(&format!("{name}r")) {
            let twins = places.iter().map(|place| layout.twins[place.index()]);
            let second_visits =
                Vec::from_iter(twins.filter(|&twin| layout.name(twin) == format!("{name}r")));
            places.extend(second_visits);
        }
        members.push(Member {
            name: name.to_owned(),
            target: target.map(String::from),
            places,
        });
    }
    if members.is_empty() {
        return Err("name the squares, as in \"4 8 12\"".to_owned());
    }
    Ok(members)
}

impl Specials {
    pub(super) fn of(
        file: &GameFile,
        layout: &Layout,
        chance: &Chance,
    ) -> Result<Self, RulesError> {
        if file.squares.len() > MOST_KINDS {
            return Err(RulesError::new(
                "squares",
                format!("there can be at most {MOST_KINDS} kinds"),
            ));
        }
        let mut specials = Self {
            effects: [Effects::default(); 256],
            jumps: vec![[None; 256]; layout.courses.len()],
            members: Vec::new(),
        };
        let jumping = match file.reading {
            Some(Reading::Early) => Vec::new(),
            _ => jumping_second_visits(file, layout),
        };
        for (title, kind) in &file.squares {
            let key = |word: &str| format!("squares.{title}.{word}");
            let members = members(layout, &kind.at, &jumping).map_err(blame(&key("at")))?;
            let leave_on = Throws::of(chance, &kind.leave_on, &key("leave_on"))?;
            let finish_on = Throws::of(chance, &kind.finish_on, &key("finish_on"))?;
            for member in &members {
                specials
                    .add_jump(layout, member)
                    .map_err(blame(&key("at")))?;
                for place in &member.places {
                    let added = specials.effects[place.index()].add(kind, leave_on, finish_on);
                    let problem = || {
                        format!(
                            "another kind of square already gives {} its throws",
                            quote(&member.name)
                        )
                    };
                    added.ok_or_else(|| RulesError::new(key("at"), problem()))?;
                }
            }
            specials.members.push(members);
        }
        Ok(specials)
    }

    /// Whether a pawn that lands on a place may be sent on from it.
    pub(crate) fn sends_on(&self, seat: Seat, place: Place) -> bool {
        self.effects[place.index()].onward || self.jumps[seat.index()][place.index()].is_some()
    }

    fn add_jump(&mut self, layout: &Layout, member: &Member) -> Result<(), String> {
        let Some(target) = &member.target else {
            return Ok(());
        };
        let passings = layout.seats().flat_map(|seat| {
            let is_passed = move |place: &&Place| layout.course(seat).places.contains(place);
            member
                .places
                .iter()
                .filter(is_passed)
                .map(move |&from| (seat, from))
        });
        for (seat, from) in passings {
            let jumps = &mut self.jumps[seat.index()];
            if jumps[from.index()]
                .replace(layout.find(seat, target)?)
                .is_some()
            {
                return Err(format!(
                    "{} already leads somewhere else",
                    quote(&member.name)
                ));
            }
            // There was no loop before this jump, so any loop now passes through it.
            let mut chain = vec![layout.name(from)];
            for place in std::iter::successors(jumps[from.index()], |place| jumps[place.index()]) {
                chain.push(layout.name(place));
                if place == from {
                    return Err(format!(
                        "a pawn would go round for ever: {}",
                        chain.join(" to ")
                    ));
                }
            }
        }
        Ok(())
    }
}

impl Effects {
    /// Adds those of a kind of square, unless the two list throws for the same thing.
    fn add(&mut self, kind: &Squares, leave_on: Throws, finish_on: Throws) -> Option<()> {
        for (ours, theirs) in [
            (&mut self.leave_on, leave_on),
            (&mut self.finish_on, finish_on),
        ] {
            if ours.is_empty() {
                *ours = theirs;
            } else if !theirs.is_empty() && *ours != theirs {
                return None;
            }
        }
        self.again |= kind.again;
        self.safe |= kind.safe;
        self.onward |= kind.onward;
        self.stop |= kind.stop;
        self.forward_only |= kind.forward_only;
        self.trap |= kind.trap;
        self.or_behind |= kind.or_behind;
        self.lose_turns = self.lose_turns.max(kind.lose_turns.get());
        Some(())
    }
}
