//! The network's view of a deck: which cards are scarcer or more plentiful than in a full one. It lets the discards
//! count beyond the search's horizon. Stored weights depend on these numbers.

use raceboard_core::{Chance, Discards, Draw, MAX_CARDS};

/// Where one band ends and the next begins, as a card's odds in per cent of its odds in a full deck.
const BAND_EDGES: [u32; 6] = [1, 55, 82, 118, 150, 220];
/// The band that holds 100%. It has no input, so most cards cost nothing most of the time.
const USUAL_BAND: usize = 3;
/// With no more cards than this the shuffle is near, and their odds mean something else.
const LAST_CARDS: u32 = 10;

const INPUTS_A_CARD: usize = 2 * BAND_EDGES.len();

/// The input for each number of a card's copies that may be left, if that is unusual.
type ByCopies = [Option<u8>; 16];

#[derive(Clone, Debug)]
pub(super) struct DeckInputs {
    /// By the number of cards left, and then by card. Empty for sticks and dice.
    table: Vec<[ByCopies; MAX_CARDS]>,
    pub(super) count: usize,
}

impl DeckInputs {
    pub(super) fn new(chance: &Chance) -> Self {
        if !chance.is_deck() {
            return Self {
                table: Vec::new(),
                count: 0,
            };
        }
        let full = chance.total_left(Discards::default());
        let mut table = vec![[[None; _]; _]; full as usize + 1];
        for (left, (draw, card)) in
            (1..=full).flat_map(|left| chance.outcomes().map(move |card| (left, card)))
        {
            for copies in 0..=card.weight {
                let per_cent = 100 * copies * full / (left * card.weight);
                let band = BAND_EDGES.partition_point(|&edge| edge <= per_cent);
                let slot =
                    2 * (band - usize::from(band > USUAL_BAND)) + usize::from(left > LAST_CARDS);
                table[left as usize][draw.index()][copies as usize] =
                    (band != USUAL_BAND).then_some((INPUTS_A_CARD * draw.index() + slot) as u8);
            }
        }
        Self {
            table,
            count: INPUTS_A_CARD * chance.outcomes().len(),
        }
    }

    /// For each card, the input that is on, if any.
    #[inline(always)]
    pub(super) fn visit(
        &self,
        chance: &Chance,
        discards: Discards,
        mut visit: impl FnMut(Option<u8>),
    ) {
        let Some(cards) = self.table.get(chance.total_left(discards) as usize) else {
            return;
        };
        for (draw, inputs) in (0..).map(Draw).zip(&cards[..chance.outcomes().len()]) {
            visit(inputs[chance.left(discards, draw) as usize]);
        }
    }
}

#[cfg(test)]
mod tests {
    use raceboard_core::{Face, Outcome};

    use super::*;

    fn four_of_each(kinds: u8) -> Vec<Outcome> {
        let card = |kind: u8| Outcome {
            name: kind.to_string(),
            weight: 4,
            steps: 1,
            face: Face::Die,
            about: "".into(),
        };
        (0..kinds).map(card).collect()
    }

    fn on_after(chance: &Chance, drawn: &[u8]) -> Vec<usize> {
        let discards = drawn.iter().fold(Discards::default(), |discards, &card| {
            chance.after(discards, Draw(card))
        });
        let inputs = DeckInputs::new(chance);
        let mut on = Vec::new();
        inputs.visit(chance, discards, |input| on.extend(input.map(usize::from)));
        assert!(on.iter().all(|&input| input < inputs.count));
        on
    }

    #[test]
    fn only_cards_with_unusual_odds_have_an_input_on() {
        let deck = Chance::deck(four_of_each(16)).unwrap();
        assert!(on_after(&deck, &[]).is_empty());
        assert!(on_after(&deck, &Vec::from_iter(0..16)).is_empty());
        let [scarce, gone] = [2, 4].map(|copies| on_after(&deck, &vec![15; copies]));
        assert!(
            scarce != gone
                && [scarce, gone]
                    .iter()
                    .all(|on| on.len() == 1 && on[0] / INPUTS_A_CARD == 15)
        );
    }

    #[test]
    fn throws_have_none() {
        let die = Chance::throws(four_of_each(6)).unwrap();
        assert_eq!(
            (DeckInputs::new(&die).count, on_after(&die, &[1, 1])),
            (0, vec![])
        );
    }
}
