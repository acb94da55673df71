//! Which moves a throw allows.

use crate::army::{Army, BAR, rearmost_first};

/// A move of backgammon: up to four legs, or none for a pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Move {
    /// For each leg, the pips that its pawn had to go. After the last come zeros.
    from: [u8; 4],
    is_low_first: bool,
}

impl Move {
    /// Each leg's pawn and die.
    #[inline]
    pub(crate) fn legs(self, (high, low): (u8, u8)) -> impl Iterator<Item = (u8, u8)> {
        let dice = if self.is_low_first {
            [low, high, low, low]
        } else {
            [high, low, low, low]
        };
        self.from
            .into_iter()
            .zip(dice)
            .take_while(|&(from, _)| from > 0)
    }

    fn single(from: u8, is_low_first: bool) -> Self {
        Self::pair(from, 0, is_low_first)
    }

    fn pair(first: u8, second: u8, is_low_first: bool) -> Self {
        Self {
            from: [first, second, 0, 0],
            is_low_first,
        }
    }
}

/// The mover's pawns, and the enemy's as the mover numbers the points. No leg changes which are open.
pub(crate) struct Generator<'a> {
    pub(crate) army: &'a Army,
    pub(crate) open: u32,
    pub(crate) blots: u32,
    /// Whether legs that give the same result in another order are wanted in that order too.
    pub(crate) every_order: bool,
}

impl Generator<'_> {
    /// Appends the moves that play as many legs as can be played.
    #[inline]
    pub(crate) fn list(&self, (high, low): (u8, u8), out: &mut Vec<Move>) {
        let listed = out.len();
        if high == low {
            self.double(self.army, high, Move::default(), 0, out);
        } else {
            self.both_dice(high, low, out);
        }
        // With one die alone, the higher goes before the lower.
        for (die, is_low) in [(high, false), (low, true)] {
            if out.len() == listed {
                out.extend(
                    rearmost_first(self.army.movers(self.open, die))
                        .map(|from| Move::single(from, is_low)),
                );
            }
        }
        if out.len() == listed {
            out.push(Move::default());
        }
    }

    /// The legs of a double never hinder each other, so every order plays as many as any other. Rearmost
    /// first is always legal, and gives each result once.
    fn double(&self, army: &Army, die: u8, mut mv: Move, played: usize, out: &mut Vec<Move>) {
        let movers = army.movers(self.open, die);
        if movers == 0 {
            return out.push(mv);
        }
        let limit = if self.every_order || played == 0 {
            BAR
        } else {
            mv.from[played - 1]
        };
        for from in rearmost_first(movers & ((2 << limit) - 1)) {
            mv.from[played] = from;
            if played == 3 {
                out.push(mv);
            } else {
                self.double(&army.after(from, die), die, mv, played + 1, out);
            }
        }
    }

    fn both_dice(&self, high: u8, low: u8, out: &mut Vec<Move>) {
        // For each pawn of the low die, the pawns of the high die that it has been listed after.
        let mut listed = [0u32; BAR as usize + 1];
        for first in rearmost_first(self.army.movers(self.open, high)) {
            for second in rearmost_first(self.army.after(first, high).movers(self.open, low)) {
                listed[usize::from(second)] |= 1 << first;
                out.push(Move::pair(first, second, false));
            }
        }
        for first in rearmost_first(self.army.movers(self.open, low)) {
            let mut seconds = self.army.after(first, low).movers(self.open, high);
            if !self.every_order {
                seconds &= !listed[usize::from(first)];
                // One pawn may take both dice either way round, and only a hit on the way tells them apart.
                let [by_low, by_high] = [low, high].map(|die| first.saturating_sub(die));
                let is_listed = listed[usize::from(by_high)] >> first & 1 == 1;
                if is_listed && self.blots & (1 << by_low | 1 << by_high) == 0 {
                    seconds &= !(1 << by_low);
                }
            }
            out.extend(rearmost_first(seconds).map(|second| Move::pair(first, second, true)));
        }
    }
}
