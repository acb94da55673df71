//! What the special squares do.

use raceboard_core::text::quote;
use raceboard_core::{Kind, Place, RulesError, Seat};

use super::{CountSet, CountTable, Layout, blame, names};
use crate::file::{GameFile, Hit, Reading, Squares, Whom};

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
    pub(crate) once: bool,
    pub(crate) sweeps: bool,
    pub(crate) bars: bool,
    pub(crate) lose_turns: u8,
    pub(crate) leave_most: Option<u8>,
    pub(crate) leave_on: CountSet,
    pub(crate) finish_on: CountSet,
}

/// One entry of `at`.
#[derive(Debug)]
pub(super) struct Member {
    pub(super) name: String,
    /// The name of the place that it sends a pawn to.
    pub(super) target: Option<String>,
    /// Every side's copy of it, and its second visit.
    pub(super) places: Vec<Place>,
    /// The side whose square it is, if its rules are not for all.
    pub(super) side: Option<usize>,
}

impl Member {
    /// Whether its rules hold for a seat.
    pub(super) fn is_for(&self, kind: &Squares, layout: &Layout, seat: Seat) -> bool {
        let is_own = self.side == Some(layout.course(seat).side);
        kind.whom == Whom::All || is_own == (kind.whom == Whom::Own)
    }

    /// The same for each side of the board, of which this is the first side's.
    fn copies(&self, layout: &Layout) -> Result<Vec<Self>, String> {
        let step = |name: &str| {
            let known = layout.copies[0].iter().map(|(known, _)| known.as_str());
            let found = known
                .clone()
                .position(|known| known == names::kind_of(name).1);
            found.ok_or_else(|| names::missing(name, "on the first side's route", known))
        };
        let has_twin = |place: &Place| {
            layout.twins[place.index()] > *place
                && self.places.contains(&layout.twins[place.index()])
        };
        let has_both_visits = self.target.is_none() || self.places.iter().any(has_twin);
        let from = step(&self.name)?;
        let to = self.target.as_deref().map(step).transpose()?;
        let copy = |(side, places): (usize, &Vec<(String, Option<Place>)>)| {
            let (name, place) = places.get(from)?;
            let place = (*place).filter(|&place| layout.kind(place) == Kind::Square)?;
            let visits = [place, layout.twins[place.index()]].into_iter();
            let is_meant = |&visit: &Place| visit == place || (has_both_visits && visit > place);
            let mut visits = Vec::from_iter(visits.filter(is_meant));
            visits.dedup();
            Some(Self {
                name: name.clone(),
                target: match to {
                    Some(to) => Some(places.get(to)?.0.clone()),
                    None => None,
                },
                places: visits,
                side: Some(side),
            })
        };
        Ok(layout.copies.iter().enumerate().filter_map(copy).collect())
    }
}

#[derive(Debug)]
pub(crate) struct Specials {
    /// For each seat and place.
    pub(super) effects: Vec<[Effects; 256]>,
    /// For each seat and place, where it sends a pawn.
    pub(super) jumps: Vec<[Option<Place>; 256]>,
    /// For each place, the most pawns that it holds.
    pub(crate) room: [u8; 256],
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
        if places.iter().any(|&place| layout.is_pinned(place)) {
            return Err(format!("{} is not a square", quote(name)));
        }
        members.push(Member {
            name: name.to_owned(),
            target: target.map(String::from),
            places,
            side: None,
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
        counts: &CountTable,
    ) -> Result<Self, RulesError> {
        if file.squares.len() > MOST_KINDS {
            return Err(RulesError::new(
                "squares",
                format!("there can be at most {MOST_KINDS} kinds"),
            ));
        }
        let mut specials = Self {
            effects: vec![[Effects::default(); 256]; layout.courses.len()],
            jumps: vec![[None; 256]; layout.courses.len()],
            room: [file.most_on_square.map_or(u8::MAX, |most| most.get()); 256],
            members: Vec::new(),
        };
        let jumping = match file.reading {
            Some(Reading::Early) => Vec::new(),
            _ => jumping_second_visits(file, layout),
        };
        for (title, kind) in &file.squares {
            let key = |word: &str| format!("squares.{title}.{word}");
            let mut members = members(layout, &kind.at, &jumping).map_err(blame(&key("at")))?;
            if kind.whom != Whom::All {
                let copies: Result<Vec<_>, _> =
                    members.iter().map(|it| it.copies(layout)).collect();
                members = copies
                    .map_err(blame(&key("at")))?
                    .into_iter()
                    .flatten()
                    .collect();
            }
            let leave_on = counts.set_of(&kind.leave_on, &key("leave_on"))?;
            let finish_on = counts.set_of(&kind.finish_on, &key("finish_on"))?;
            for member in &members {
                for (place, most) in member.places.iter().zip(kind.holds.iter().cycle()) {
                    specials.room[place.index()] = most.get();
                    specials.room[layout.twins[place.index()].index()] = most.get();
                }
                for seat in layout
                    .seats()
                    .filter(|&seat| member.is_for(kind, layout, seat))
                {
                    for place in &member.places {
                        let effects = &mut specials.effects[seat.index()][place.index()];
                        effects.once |= kind.once && member.target.is_some();
                        effects.sweeps |= kind.sweeps && member.target.is_some();
                        effects.add(kind, leave_on, finish_on).ok_or_else(|| {
                            let name = quote(&member.name);
                            let problem =
                                format!("another kind of square already gives {name} its throws");
                            RulesError::new(key("at"), problem)
                        })?;
                    }
                    specials
                        .add_jump(layout, seat, member)
                        .map_err(blame(&key("at")))?;
                }
            }
            let is_passed = |member: &Member| {
                let mut seats = layout
                    .seats()
                    .filter(|&seat| member.is_for(kind, layout, seat));
                seats.any(|seat| {
                    member
                        .places
                        .iter()
                        .any(|place| layout.course(seat).places.contains(place))
                })
            };
            if kind.whom == Whom::Others
                && layout.seats().count() == layout.copies.len()
                && !members.iter().any(is_passed)
            {
                return Err(RulesError::new(
                    key("for"),
                    "no other side passes these squares",
                ));
            }
            let is_first = |place: &Place| {
                layout
                    .seats()
                    .any(|seat| layout.first_square(seat) == *place)
            };
            if file.hit == Hit::FirstSquare
                && kind.holds.is_some()
                && members.iter().flat_map(|it| &it.places).any(is_first)
            {
                return Err(RulesError::new(
                    key("holds"),
                    "a first square must hold every pawn that is hit",
                ));
            }
            specials.members.push(members);
        }
        // A pawn that is hit must find room there.
        for first in layout
            .seats()
            .map(|seat| layout.first_square(seat))
            .filter(|_| file.hit == Hit::FirstSquare)
        {
            specials.room[first.index()] = u8::MAX;
            specials.room[layout.twins[first.index()].index()] = u8::MAX;
        }
        Ok(specials)
    }

    /// What holds for a seat's pawns on a place.
    #[inline]
    pub(crate) fn on(&self, seat: Seat, place: Place) -> &Effects {
        &self.effects[seat.index()][place.index()]
    }

    /// Whether any pawn could bar the way on the square of a place.
    pub(super) fn may_bar(&self, layout: &Layout, place: Place) -> bool {
        let visits = [place, layout.twins[place.index()]];
        layout
            .seats()
            .any(|seat| visits.iter().any(|&visit| self.on(seat, visit).bars))
    }

    /// Makes a pawn that has just entered on one of these squares, of which each seat has one, bar the way.
    pub(super) fn bar_entries(
        &mut self,
        layout: &Layout,
        entries: &[Place],
    ) -> Result<(), RulesError> {
        for (seat, &entry) in layout.seats().zip(entries) {
            if layout.course(seat).ring().is_some() && layout.twins[entry.index()] == entry {
                return Err(RulesError::new(
                    "enter.bars",
                    "on a ring, the route must begin with the entry square",
                ));
            }
            self.effects[seat.index()][entry.index()].bars = true;
        }
        Ok(())
    }

    /// Whether a pawn that lands on a place may be sent on from it.
    pub(crate) fn sends_on(&self, seat: Seat, place: Place) -> bool {
        self.on(seat, place).onward || self.jumps[seat.index()][place.index()].is_some()
    }

    fn add_jump(&mut self, layout: &Layout, seat: Seat, member: &Member) -> Result<(), String> {
        let Some(target) = &member.target else {
            return Ok(());
        };
        let is_passed = |place: &&Place| layout.course(seat).places.contains(place);
        for &from in member.places.iter().filter(is_passed) {
            let effects = &self.effects[seat.index()];
            let to = layout.find(seat, target)?;
            let is_ahead = matches!([from, to].map(|place| layout.step(seat, place)), [Some(from), Some(to)] if from < to);
            if effects[from.index()].sweeps && !is_ahead {
                return Err(format!(
                    "a pawn that `sweeps` from {} must go forward along its route",
                    quote(&member.name)
                ));
            }
            if layout.is_pinned(to) {
                return Err(format!("{} is not a square", quote(target)));
            }
            let jumps = &mut self.jumps[seat.index()];
            if jumps[from.index()].replace(to).is_some() {
                return Err(format!(
                    "{} already leads somewhere else",
                    quote(&member.name)
                ));
            }
            // There was no loop before this jump, so any loop now passes through it.
            let mut chain = vec![layout.name(from)];
            let onward =
                |place: &Place| jumps[place.index()].filter(|_| !effects[place.index()].is_last());
            for place in std::iter::successors(onward(&from), onward) {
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
    /// Whether a pawn that is sent on from here goes no further.
    pub(super) fn is_last(&self) -> bool {
        self.once || self.sweeps
    }

    /// Adds those of a kind of square, unless the two list throws for the same thing.
    fn add(&mut self, kind: &Squares, leave_on: CountSet, finish_on: CountSet) -> Option<()> {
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
        self.bars |= kind.bars;
        self.or_behind |= kind.or_behind;
        self.leave_most = kind.leave_most.map(|most| most.get()).or(self.leave_most);
        self.lose_turns = self.lose_turns.max(kind.lose_turns.get());
        Some(())
    }
}
