//! The rules in sentences. They are written from the options, so that they cannot disagree with the play.

use raceboard_core::text::{count, list};
use raceboard_core::{Game, Landing, Place, Seat, obstacle_ahead};

use crate::ring::{ENTRANCE, EXIT, SAFETY_LENGTH, SIDE_LENGTH, SIDES, TRACK};
use crate::rules::{Card, Rules, SlidesFor};
use crate::{Oops, State};

pub(crate) const SAFETY: &str = "Nothing can touch a pawn in its safety zone. It needs an exact count for Home, and can still be made to back out.";

pub(crate) fn slide(rules: &Rules) -> String {
    let (whose, limit) = match rules.slides_for {
        SlidesFor::Others => ("another colour's", ""),
        SlidesFor::Own => ("its own colour's", " It stops at its own entrance."),
        SlidesFor::All => ("any", " It stops at its own entrance."),
    };
    format!(
        "A pawn that lands on the first square of {whose} slide rides to its end, and bumps every pawn on it.{limit}"
    )
}

pub(crate) fn sentences(rules: &Rules) -> Vec<String> {
    let names: Vec<&str> = rules
        .seating()
        .into_iter()
        .map(|side| SIDES[usize::from(side)].0)
        .collect();
    let cards = rules.cards();
    let size: u32 = cards
        .iter()
        .map(|(_, card)| u32::from(card.count.get()))
        .sum();
    let on_each_side = |number: u8| {
        let squares = rules
            .seating()
            .into_iter()
            .map(|side| SIDE_LENGTH * side + number);
        list(
            squares
                .zip(&names)
                .map(|(square, name)| format!("{square} for {name}")),
            "and",
        )
    };
    let mut said = vec![
        format!(
            "{} play in that order, clockwise round a ring of 60 squares.",
            list(&names, "and")
        ),
        format!(
            "From Start a pawn comes onto its colour's start exit: {}. It turns off the ring after its entrance: {}. \
             Then come the {SAFETY_LENGTH} squares of its safety zone, and Home.",
            on_each_side(EXIT),
            on_each_side(ENTRANCE)
        ),
        format!(
            "Each player has {}, {}.",
            count(rules.pawns.get().into(), "pawn"),
            if rules.head_start {
                "one on its start exit and any others in Start"
            } else {
                "waiting in Start"
            }
        ),
        match names[..] {
            [a, b, c, d] if rules.teams => format!(
                "{a} and {c} play against {b} and {d}. You may move your partner's pawns, each on its own route, and \
                 can bump them. The first team with every pawn Home wins."
            ),
            _ => "The first player with every pawn Home wins.".into(),
        },
    ];
    said.extend(match &rules.hand {
        Some(hand) => [vec![format!("The deck has {size} cards.")], hand.sentences(rules.teams)].concat(),
        None => vec![format!("Draw one of the {size} cards and make one move with it. When all are drawn, they are shuffled.")],
    });
    said.extend([
        match rules.hand {
            Some(_) => "If you can move you must, however harmful it is.".into(),
            None => "If you can move you must, however harmful it is. If you cannot, you pass.".into(),
        },
        format!("A pawn jumps any on the way, and going forward it turns in at its own entrance. {SAFETY}"),
        "A pawn may not land on its own colour. Landing on another colour bumps that pawn to its Start.".into(),
    ]);
    if rules.count_from_start {
        said.push(
            "A pawn in Start may make any forward count, with its start exit as the first step."
                .into(),
        );
    }
    if !rules.slides.is_empty() {
        let spans = rules
            .slides
            .iter()
            .map(|slide| format!("{} to {}", slide.from.get(), slide.to.get()));
        said.push(format!(
            "Each side has slides on its squares {}. {}",
            list(spans, "and"),
            slide(rules)
        ));
    }
    said.extend(cards.iter().map(|&(name, kind)| {
        format!(
            "Card {} (x{}): {}",
            title(name),
            kind.count.get(),
            card(rules, kind)
        )
    }));
    said
}

/// A card's name as it is printed: `7`, or `Oops!`.
pub(crate) fn title(name: &str) -> String {
    match name.split_at_checked(1) {
        Some((first, rest)) if name.parse::<u32>().is_err() => {
            format!("{}{rest}!", first.to_uppercase())
        }
        _ => name.to_owned(),
    }
}

pub(crate) fn card(rules: &Rules, card: Card) -> String {
    let sharers = if rules.split_among_all {
        "among any"
    } else {
        "between two"
    };
    let forward = card.forward.get();
    let backward = card.backward.get();
    let uses = [
        (forward > 0, format!("go forward {forward}")),
        (card.split, format!("share the {forward} {sharers} pawns")),
        (backward > 0, format!("go back {backward}")),
        (card.enter, "leave Start".into()),
        (
            card.strike,
            "leave Start to bump any pawn on the track".into(),
        ),
        (card.swap, "swap with another colour if you like".into()),
    ];
    let uses: Vec<String> = uses
        .into_iter()
        .filter(|(allowed, _)| *allowed)
        .map(|(_, what)| what)
        .collect();
    let mut sentence = if uses.is_empty() {
        "nothing moves".to_owned()
    } else {
        uses.join(", or ")
    };
    sentence[..1].make_ascii_uppercase();
    let again = match (card.again, &rules.hand) {
        (false, _) => "",
        (true, None) => " Draw again.",
        (true, Some(_)) => " Play again.",
    };
    format!("{sentence}.{again}")
}

impl Oops {
    /// Why a pawn has no move with a card.
    pub(crate) fn explain(
        &self,
        state: &State,
        card: Card,
        seat: Seat,
        from: Place,
    ) -> Option<String> {
        let refused = |to: Place| match self.landing(state, seat, to) {
            Landing::Refused(reason) => Some(format!(
                "{reason}, on {}",
                self.spec.board.title_for(seat, to)
            )),
            Landing::Free | Landing::Bumps(_) => None,
        };
        let forward = card.forward.get();
        let backward = card.backward.get();
        let is_in_start = from == self.ring.start(seat);
        if is_in_start && self.count_from_start && !card.enter {
            match forward {
                0 => Some("only a card that counts forward leaves Start".into()),
                _ => refused(self.ring.forward(seat, from, forward)?),
            }
        } else if is_in_start {
            let keys = self
                .spec
                .chance
                .outcomes()
                .filter(|(draw, _)| self.cards[draw.index()].enter);
            match (card.enter, card.strike) {
                (true, _) => refused(self.ring.exit(seat)),
                (_, true) => Some("there is no pawn on the track to bump".into()),
                _ => Some(format!(
                    "it needs a {} to leave Start",
                    list(keys.map(|(_, card)| &card.name), "or")
                )),
            }
        } else if forward > 0 {
            obstacle_ahead(self, state, seat, from, forward as i8)
        } else if backward > 0 {
            refused(self.ring.backward(seat, from, backward)?)
        } else if card.swap {
            Some(
                if from > TRACK[1] {
                    "a safe pawn cannot swap"
                } else {
                    "there is no pawn to swap with"
                }
                .into(),
            )
        } else {
            Some("this card moves only a pawn in Start".into())
        }
    }
}
