//! What happens during a move. Notation, narration and animation are all derived from it.

use crate::{Place, Seat};

/// One thing that happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A pawn went from one place to another.
    Trip(Trip),
    /// The same seat draws again.
    Again,
    /// The throw is kept, to be spent with the next.
    Holds,
    /// The next leg uses this count. A game need not say so where the length of the leg shows it.
    Spends(i8),
    /// The leg before has earned a bonus: one more count, of so many steps.
    Earns(i8),
}

impl Event {
    /// The journey, if it is one.
    pub fn trip(self) -> Option<Trip> {
        match self {
            Self::Trip(trip) => Some(trip),
            _ => None,
        }
    }
}

/// A pawn's journey.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trip {
    /// Whose pawn it is.
    pub seat: Seat,
    /// Where it was.
    pub from: Place,
    /// Where it arrived.
    pub to: Place,
    /// How, and why.
    pub motion: Motion,
}

/// How a pawn travels. The first four are a player's choice, and each begins a *leg* of the move; the others follow
/// from the rules. A move without a leg is a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// It counts this many steps forward.
    Forward(u8),
    /// It counts this many steps backward.
    Backward(u8),
    /// It is put on a place without counting, as when it leaves Start.
    Leap,
    /// It changes places with another pawn, without counting.
    Swap,
    /// It is put where the pawn that took its place came from.
    Swapped,
    /// It is knocked away by another pawn.
    Bumped,
    /// It rides a slide or climbs a ladder. With the same ends as the trip before it, it is carried along in
    /// that pawn's stack.
    Slide,
    /// It is sent back by the square that it is on, or as a penalty.
    SentBack,
    /// It is held under the pawn that has landed on it, in a place [of its own](crate::Board::with_pinning).
    Pinned,
    /// The pawns that pinned it have left.
    Freed,
}

impl Trip {
    /// Whether this is one more pawn on the same journey as the trip before it: carried along in a stack, or
    /// knocked away together.
    pub fn accompanies(self, before: Self) -> bool {
        let has_same_ends =
            (self.seat, self.from, self.to) == (before.seat, before.from, before.to);
        has_same_ends
            && (self.motion == Motion::Slide
                || (self.motion == before.motion && !self.motion.is_chosen()))
    }
}

impl Motion {
    /// Whether a pawn suffers this because another has landed on it.
    pub fn is_hit(self) -> bool {
        matches!(self, Self::Bumped | Self::Swapped | Self::Pinned)
    }

    /// Whether a player chooses this, rather than suffers it.
    pub fn is_chosen(self) -> bool {
        matches!(
            self,
            Self::Forward(_) | Self::Backward(_) | Self::Leap | Self::Swap
        )
    }
}

/// Listens to [`Game::play`](crate::Game::play). `()` ignores everything at no cost, and a `Vec<Event>` keeps it.
pub trait Events {
    /// Something happened.
    fn report(&mut self, event: Event);

    /// A pawn moved.
    #[inline]
    fn trip(&mut self, seat: Seat, from: Place, to: Place, motion: Motion) {
        self.report(Event::Trip(Trip {
            seat,
            from,
            to,
            motion,
        }));
    }
}

impl Events for () {
    #[inline]
    fn report(&mut self, _: Event) {}
}

impl Events for Vec<Event> {
    fn report(&mut self, event: Event) {
        self.push(event);
    }
}
