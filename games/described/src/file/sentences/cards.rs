//! The sentences on cards that act, and on hands.

use raceboard_core::text::list;
use raceboard_core::{Chance, Ranged};

use super::those;
use crate::file::{Action, Card, GameFile, Overtake, Strike, Whose};

/// A card's name as it is printed.
pub(crate) fn card_title(name: &str) -> String {
    let mut title = name.to_lowercase();
    if let Some(first) = title.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    title
}

impl GameFile {
    /// What a card allows, in a sentence or two.
    pub(crate) fn card_in_words(&self, card: &Card) -> String {
        let any = |counts: &[Ranged<1, 50>]| list(counts.iter().map(|steps| steps.get()), "or");
        let offer = |action: Action| {
            let words = match action {
                Action::Forward => format!("go forward {}", any(&card.forward)),
                Action::Backward => format!("go back {}", any(&card.backward)),
                Action::Enter => format!("leave {}", self.start()),
                Action::Split => match card.split.map_or(0, Ranged::get) {
                    2 => "share it between two pawns".to_owned(),
                    most if card.forward.iter().all(|steps| steps.get() <= most) => {
                        "share it among any pawns".to_owned()
                    }
                    most => format!("share it among up to {most} pawns"),
                },
                Action::SplitBack => {
                    let steps = card.split_back.map_or(0, Ranged::get);
                    format!("share {steps} between one pawn forward and another back")
                }
                Action::Swap => "swap with another colour".to_owned(),
                Action::Strike if card.strike == Strike::Start => {
                    format!("leave {} to hit any pawn", self.start())
                }
                Action::Strike => "leap from anywhere to hit any pawn".to_owned(),
                Action::Wild => "make any move of any other card".to_owned(),
            };
            let is_optional = card.optional.contains(&action);
            format!("{words}{}", if is_optional { " if you like" } else { "" })
        };
        let offers = Vec::from_iter(card.actions().into_iter().map(offer)).join(", or ");
        let mut offers = if offers.is_empty() {
            "nothing moves".to_owned()
        } else {
            offers
        };
        offers[..1].make_ascii_uppercase();
        let again = if self.hand.is_some() {
            "Play again."
        } else {
            "Draw again."
        };
        let sentences = those([
            (true, offers + "."),
            (
                card.whose == Whose::Any,
                "It may be anybody's pawn.".to_owned(),
            ),
            (card.sweeps, "It hits all that it passes.".to_owned()),
            (card.again, again.to_owned()),
        ]);
        Vec::from_iter(sentences).join(" ")
    }

    /// The deck of cards that act, and the hands of any deck.
    pub(super) fn dealing(&self, chance: &Chance) -> Vec<String> {
        let size = chance.cards().total();
        let mut sentences = Vec::from_iter(those([
            (
                !self.cards.is_empty() && self.hand.is_some(),
                format!("The deck has {size} cards."),
            ),
            (
                !self.cards.is_empty() && self.hand.is_none(),
                format!(
                    "Draw one of the {size} cards and make one move with it. When all are drawn, they are shuffled."
                ),
            ),
        ]));
        sentences.extend(
            self.hand
                .iter()
                .flat_map(|hand| hand.sentences(self.has_partners())),
        );
        for (name, card) in self.deck() {
            let (title, copies) = (card_title(name), card.count.get());
            sentences.push(format!(
                "Card {title} (x{copies}): {}",
                self.card_in_words(card)
            ));
        }
        let on_shared = "on a square that the sides share";
        sentences.extend(those([
            (
                self.has_bars() && self.has_card(|card| card.swap),
                "A pawn that bars the way is never swapped, even by its own player.".to_owned(),
            ),
            (
                self.has_card(|card| card.split.is_some() || card.split_back.is_some()),
                "A shared count is made by one pawn after another, each moving once, and all of it must be used.".to_owned(),
            ),
            (
                self.has_card(|card| card.swap),
                format!("Each pawn of a swap must be alone {on_shared}, and the other may not be safe."),
            ),
            (
                self.has_card(|card| card.strike != Strike::None),
                format!("A card that hits any pawn lands on one of another colour, {on_shared}."),
            ),
            (
                self.has_card(|card| card.sweeps),
                format!("A pawn that hits all that it passes sends even its own colour to {}, unless they are safe.", self.start()),
            ),
            (
                self.has_card(|card| card.sweeps) && (self.block.exists() || self.overtake != Overtake::Any),
                "On the shared squares, neither a block nor its own colour holds such a pawn up.".to_owned(),
            ),
            (
                self.has_card(|card| card.whose == Whose::Any),
                format!("Somebody else's pawn must begin and end its move {on_shared}, and not bar the way."),
            ),
        ]));
        sentences
    }

    /// The cards that put a pawn on its entry square, as in `Ace or King`, if there are any.
    pub(crate) fn entering_cards(&self) -> Option<String> {
        let entering = self.deck().into_iter().filter(|(_, card)| card.enter);
        let titles = Vec::from_iter(entering.map(|(name, _)| card_title(name)));
        (!titles.is_empty()).then(|| list(titles, "or"))
    }
}
