//! The moves that a card offers, from its words.

use raceboard_core::Ranged;

use crate::file::{Action, Card, GameFile, Strike, Whose};

/// What sets a count apart from others of its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Manner {
    Usual,
    /// It brings a pawn in.
    Entering,
    /// It hits what it passes.
    Sweeping,
}

/// What a card does, with its counts as `C`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Act<C> {
    /// One pawn takes a count, which may be that of entering.
    Whole(C),
    /// So many `pawns` at most share a count. The `shares` are of 1 step, 2 and so on, up to one less than all.
    Split {
        shares: Vec<C>,
        pawns: u8,
    },
    /// One pawn takes a share forward, and another the rest backward.
    SplitBack {
        forward: Vec<C>,
        backward: Vec<C>,
    },
    Swap,
    Strike {
        from_anywhere: bool,
    },
}

/// One of the moves that a card offers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Offer<C> {
    pub(crate) act: Act<C>,
    pub(crate) whose: Whose,
    pub(crate) is_optional: bool,
}

impl<C> Act<C> {
    fn counts(&self) -> Vec<&C> {
        match self {
            Self::Whole(count) => vec![count],
            Self::Split { shares, .. } => shares.iter().collect(),
            Self::SplitBack { forward, backward } => forward.iter().chain(backward).collect(),
            Self::Swap | Self::Strike { .. } => Vec::new(),
        }
    }
}

/// What a card offers by its own words. `count` makes each of its counts.
fn own_offers<C>(card: &Card, count: &impl Fn(i8, Manner) -> C) -> Vec<Offer<C>> {
    let manner = if card.sweeps {
        Manner::Sweeping
    } else {
        Manner::Usual
    };
    let counted = |steps: u8, sign: i8| count(sign * steps.cast_signed(), manner);
    let shares = |all: u8, sign| Vec::from_iter((1..all).map(|steps| counted(steps, sign)));
    let whole = |counts: &[Ranged<1, 50>], sign| {
        Vec::from_iter(
            counts
                .iter()
                .map(|steps| Act::Whole(counted(steps.get(), sign))),
        )
    };
    let acts = |action| match action {
        Action::Forward => whole(&card.forward, 1),
        Action::Backward => whole(&card.backward, -1),
        Action::Enter => vec![Act::Whole(count(0, Manner::Entering))],
        Action::Split => {
            let pawns = card.split.map_or(0, Ranged::get);
            let split = |steps: &Ranged<1, 50>| Act::Split {
                shares: shares(steps.get(), 1),
                pawns,
            };
            card.forward.iter().map(split).collect()
        }
        Action::SplitBack => {
            let all = card.split_back.map_or(0, Ranged::get);
            vec![Act::SplitBack {
                forward: shares(all, 1),
                backward: shares(all, -1),
            }]
        }
        Action::Swap => vec![Act::Swap],
        Action::Strike => vec![Act::Strike {
            from_anywhere: card.strike == Strike::Anywhere,
        }],
        Action::Wild => Vec::new(),
    };
    let offers = |action| {
        let is_optional = card.optional.contains(&action);
        acts(action).into_iter().map(move |act| Offer {
            act,
            whose: card.whose,
            is_optional,
        })
    };
    card.actions().into_iter().flat_map(offers).collect()
}

/// The same with those of every other card, if it is wild. None comes twice.
pub(super) fn offers<C: PartialEq>(
    file: &GameFile,
    card: &Card,
    count: impl Fn(i8, Manner) -> C,
) -> Vec<Offer<C>> {
    let others = file.deck().into_iter().filter(|_| card.wild);
    let borrowed = others
        .flat_map(|(_, other)| own_offers(other, &count))
        .map(|offer| Offer {
            is_optional: offer.is_optional || card.optional.contains(&Action::Wild),
            ..offer
        });
    let mut all = Vec::new();
    for offer in own_offers(card, &count).into_iter().chain(borrowed) {
        if !all.contains(&offer) {
            all.push(offer);
        }
    }
    all
}

/// Every count that a card can move a pawn by.
pub(super) fn counts_of(file: &GameFile, card: &Card) -> Vec<(i8, Manner)> {
    let all = offers(file, card, |steps, manner| (steps, manner));
    all.iter()
        .flat_map(|offer| offer.act.counts())
        .copied()
        .collect()
}
