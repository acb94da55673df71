//! Draws that nobody can foresee, and that anybody can check afterwards.
//!
//! The dealer makes a secret key and shows its hash. Each draw is a function of the key, so once the key is
//! shown too, it proves that the draws were fixed before the first move.

use hmac::{Hmac, KeyInit, Mac};
use raceboard_core::record::Seal;
use raceboard_core::{Deal, Discards, Draw, Seat};
use sha2::{Digest, Sha256};

use super::game::{Phase, Session};
use crate::error::Error;

/// What the key of a game says of its draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audit {
    /// The key is still a secret.
    Pending,
    /// The key has the hash that was shown, and gives every draw.
    Passed,
    /// The key does not have the hash that was shown.
    WrongKey,
    /// The key gives another draw for the turn with this index.
    WrongDraw(usize),
}

/// 256 bits from the system's cryptographic generator, in hexadecimal.
pub(super) fn fresh_secret() -> String {
    hex::encode(rand::random::<[u8; 32]>())
}

/// The SHA-256 of a secret, in hexadecimal.
pub fn hash_of(secret: &str) -> String {
    hex::encode(Sha256::digest(secret))
}

impl Session {
    /// Has a game that has not begun deal from a fresh secret key.
    pub fn sealed(mut self) -> Result<Self, Error> {
        let key = fresh_secret();
        let seal = self.seal.insert(Seal::default());
        seal.hash = hash_of(&key);
        seal.key = Some(key);
        self.deals.clear();
        self.take_up(None)?;
        Ok(self)
    }

    /// What its draws can be checked by, if they come from a secret key.
    pub fn seal(&self) -> Option<&Seal> {
        self.seal.as_ref()
    }

    /// Takes in the key that the dealer shows at the end.
    pub fn unseal(&mut self, key: &str) {
        if let Some(seal) = &mut self.seal {
            seal.key = Some(key.to_owned());
        }
    }

    /// The index of the last turn in which one of some seats had a real choice.
    pub fn last_choice(&self, is_theirs: impl Fn(Seat) -> bool) -> Option<usize> {
        self.turns
            .iter()
            .rposition(|turn| is_theirs(turn.seat) && !turn.forced)
    }

    /// Goes back to the turn with this index, and its draw. Those after it have been seen, so they are dealt anew.
    pub fn take_back_to(&mut self, index: usize) -> Result<(), Error> {
        let turn = self
            .turns
            .get(index)
            .ok_or_else(|| Error::input("there is no such turn"))?;
        let draw = turn.draw;
        self.turns.truncate(index);
        self.deals.truncate(index + 1);
        if let Some(seal) = &mut self.seal {
            seal.take_backs.push(index);
        }
        self.take_up(Some(draw))
    }

    /// Checks every draw against the key, if the game is sealed.
    pub fn audit(&self) -> Option<Audit> {
        let seal = self.seal.as_ref()?;
        let Some(key) = &seal.key else {
            return Some(Audit::Pending);
        };
        if hash_of(key) != seal.hash {
            return Some(Audit::WrongKey);
        }
        let mut draws = self.turns.iter().enumerate();
        let wrong = draws.position(|(index, turn)| match self.deals.get(index) {
            Some(deal) => self.sealed_deal(index).as_ref() != Some(deal),
            None => self.sealed_draw(index) != Some(turn.draw),
        });
        Some(wrong.map_or(Audit::Passed, Audit::WrongDraw))
    }

    /// Whether the draws are dealt elsewhere, and the next has yet to be entered.
    pub(super) fn awaits_dealer(&self) -> bool {
        self.seal.is_some() && matches!(self.phase, Phase::Draw(_))
    }

    /// The draw of the turn with this index, if the key is at hand.
    pub(super) fn sealed_draw(&self, index: usize) -> Option<Draw> {
        self.sealed_card(index, "", self.position_after(index).discards)
    }

    /// The same for the cards that are dealt before it.
    pub(super) fn sealed_deal(&self, index: usize) -> Option<Deal> {
        self.seal.as_ref()?.key.as_ref()?;
        let mut numbers = 0..;
        let card = |_, gone| self.sealed_card(index, &format!(":{}", numbers.next()?), gone);
        Some(Deal::new(self.spec(), &self.undealt(index), card))
    }

    /// A draw of the turn with this index, while some cards are `gone`. Its `ending` tells it from the turn's others.
    fn sealed_card(&self, index: usize, ending: &str, gone: Discards) -> Option<Draw> {
        let seal = self.seal.as_ref()?;
        let round = seal
            .take_backs
            .iter()
            .rposition(|&kept| kept < index)
            .map_or(0, |last| last + 1);
        let mut mac = Hmac::<Sha256>::new_from_slice(seal.key.as_ref()?.as_bytes()).ok()?;
        mac.update(format!("{round}:{index}{ending}").as_bytes());
        let number = u64::from_be_bytes(*mac.finalize().into_bytes().first_chunk()?);

        let chance = &self.spec().chance;
        let ticket = number.checked_rem(chance.total_left(gone).into())?;
        let mut covered = 0;
        chance.outcomes().map(|(draw, _)| draw).find(|&draw| {
            covered += u64::from(chance.left(gone, draw));
            ticket < covered
        })
    }
}
