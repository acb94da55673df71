//! Small indices, each its own type so that one cannot be taken for another.

/// The most seats that a game may have.
pub const MAX_SEATS: usize = 6;

/// The most pawns that one seat may have.
pub const MAX_PAWNS: usize = 15;

macro_rules! index {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        pub struct $name(pub u8);

        impl $name {
            /// The number, for indexing.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

index! {
    /// A player's place at the table, in order of play from 0.
    Seat
}
index! {
    /// The seats that win together. Without partners, each seat is a team.
    Team
}
index! {
    /// Somewhere that a pawn can be: an index into [`Board::sites`](crate::Board::sites).
    Place
}
index! {
    /// A throw or a card: an index into [`Chance::outcomes`](crate::Chance::outcomes).
    Draw
}

impl Draw {
    /// What a seat moves with where cards are [held](crate::HandRules): its whole hand. A [`Referee`](crate::Referee)
    /// takes it, and a [`Game`](crate::Game) is only ever asked about single cards.
    pub const HAND: Self = Self(u8::MAX);
}
