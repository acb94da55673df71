//! What a designer has probably not meant, although the game can be played.

use raceboard_core::text::list;
use raceboard_core::{Place, Seat};

use super::squares::Member;
use crate::Described;

impl Described {
    /// Special squares that favour one side: some sides pass them, and the others have none of their kind instead.
    pub(crate) fn lopsided_squares(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for ((title, kind), members) in self.file.squares.iter().zip(&self.tables.specials.members)
        {
            let has_rule = |member: &&Member| {
                let has_rule =
                    member.target.is_some() || !self.file.effects_of(kind, "").is_empty();
                has_rule && member.side.is_none()
            };
            for member in members.iter().filter(has_rule) {
                let (passing, others): (Vec<Seat>, Vec<Seat>) = self
                    .spec
                    .seats()
                    .partition(|&seat| self.step_of(seat, member).is_some());
                let Some(step) = passing.first().and_then(|&seat| self.step_of(seat, member))
                else {
                    continue;
                };
                let has_its_like = |seat: Seat| {
                    let steps = |seat| {
                        members
                            .iter()
                            .filter_map(move |member| self.step_of(seat, member))
                    };
                    // On a turned board every side lacks another of a kind, and so all pass as many.
                    let passes_as_many =
                        member.target.is_none() && steps(seat).count() == steps(passing[0]).count();
                    passes_as_many || steps(seat).any(|own| own == step)
                };
                let without =
                    Vec::from_iter(others.into_iter().filter(|&seat| !has_its_like(seat)));
                if !without.is_empty() {
                    warnings.push(format!(
                        "the {title} on {} is on the route of {}, and there is none like it for {}",
                        member.name,
                        self.names_of(&passing),
                        self.names_of(&without)
                    ));
                }
            }
        }
        warnings
    }

    /// Routes of which one is longer than another.
    pub(crate) fn unequal_routes(&self) -> Option<String> {
        let length = |seat: &Seat| self.tables.layout.course(*seat).lines[0].len() - 1;
        let shortest = self.spec.seats().min_by_key(length)?;
        let longest = self.spec.seats().max_by_key(length)?;
        (length(&shortest) < length(&longest)).then(|| {
            format!(
                "the route of {} has {} steps, and that of {} only {}",
                self.names_of(&[longest]),
                length(&longest),
                self.names_of(&[shortest]),
                length(&shortest)
            )
        })
    }

    fn step_of(&self, seat: Seat, member: &Member) -> Option<usize> {
        let is_it = |place: &Place| member.places.contains(place);
        self.tables
            .layout
            .course(seat)
            .places
            .iter()
            .position(is_it)
    }

    fn names_of(&self, seats: &[Seat]) -> String {
        list(
            seats.iter().map(|seat| self.spec.sides[seat.index()].name),
            "and",
        )
    }
}
