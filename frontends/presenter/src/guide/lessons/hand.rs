//! The lessons of a game in which cards are held. Its deals are not arranged, so each waits for its card.

use std::collections::BTreeSet;

use raceboard_core::text::list;
use raceboard_core::{Choice, Draw, GivingUp, Kind, Motion, Observation, Spent};

use super::{Lesson, Moment, Topic, kind, lesson, race};
use crate::words::{narrate, welcome};

/// Every one that is true of a moment.
pub(super) fn all(moment: &Moment) -> Vec<Lesson> {
    let mut lessons = of_the_turn(moment);
    lessons.push(goal(moment));
    lessons
}

fn goal(moment: &Moment) -> Lesson {
    let next = match moment.choices.iter().all(Choice::is_pass) {
        _ if moment.position.hands.is_giving() => "First pick one to give your partner",
        true => "None has a move, so you discard",
        false => "Pick one, and then a pawn",
    };
    let goal = welcome::goal(moment.spec());
    let text = format!("Be first to get {goal}. Nobody else sees your cards. {next}.");
    lesson(Topic::Goal, &race::greeting(moment), text, moment.origins())
}

fn of_the_turn(moment: &Moment) -> Vec<Lesson> {
    let spec = moment.spec();
    let plain = |topic, title, text: &str| lesson(topic, title, text.to_owned(), []);
    if moment.position.hands.is_giving() {
        let text =
            "Before a round, partners give each other a card, face down. Pick one that will help.";
        return vec![plain(Topic::Gift, "A gift", text)];
    }
    if moment.choices.iter().all(Choice::is_pass) {
        let text = match spec.chance.hands().map(|rules| rules.give_up) {
            Some(GivingUp::All) => {
                "None of your cards has a move, so you discard them all and wait for new ones."
            }
            _ => "None of your cards has a move, so you discard one of them.",
        };
        let text = text.to_owned() + &way_in(moment).unwrap_or_default();
        return vec![plain(Topic::NoMove, "No move", &text)];
    }
    let moves = || moment.choices.iter().filter(|choice| !choice.is_pass());
    let card = |card: Draw| {
        let first_legs = moves()
            .filter(|choice| choice.card() == Some(card))
            .filter_map(|choice| choice.legs().next());
        let pawns = Vec::from_iter(BTreeSet::from_iter(first_legs.map(|leg| leg.from)));
        let title = format!("The {} in your hand", narrate::face(spec, card));
        lesson(
            Topic::Card(card),
            &title,
            spec.chance.outcome(card).about.clone(),
            pawns,
        )
    };
    // A card that only counts forward explains itself.
    let is_special = |choice: &&Choice| {
        choice
            .legs()
            .any(|leg| Some(leg.motion) != choice.card().map(|card| forward(moment, card)))
    };
    let cards = BTreeSet::from_iter(moves().filter(is_special).filter_map(Choice::card));
    cards.into_iter().map(card).collect()
}

/// Which cards would bring a pawn in, if any would.
fn way_in(moment: &Moment) -> Option<String> {
    let (spec, referee) = (moment.spec(), moment.session.rules().referee());
    // A hand that is hidden could hold any card.
    let unseen = Observation::new(&moment.position, None);
    let enters = |&card: &Draw| {
        let moves = referee.supposed_choices(unseen.position(), Spent::Played(card));
        let mut firsts = moves.iter().filter_map(|choice| choice.legs().next());
        firsts.any(|leg| kind(moment, leg.from) == Kind::Start)
    };
    let cards = spec.chance.outcomes().map(|(card, _)| card).filter(enters);
    let faces = Vec::from_iter(cards.map(|card| narrate::face(spec, card)));
    (!faces.is_empty()).then(|| format!(" {} would bring a pawn in.", list(faces, "or")))
}

fn forward(moment: &Moment, card: Draw) -> Motion {
    Motion::Forward(moment.spec().chance.outcome(card).steps.unsigned_abs())
}
