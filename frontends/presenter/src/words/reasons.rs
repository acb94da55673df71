//! Why one move is better than another.
//!
//! A fact is given as a reason only if the counts favour the better move in it. Where none does, that is said.

use raceboard_core::text::{count, list};
use raceboard_core::{Choice, Motion, Place, Position, Seat};
use raceboard_play::coach::{Facts, Threat};
use raceboard_play::{Ranking, Session};

use super::explain::Unit;
use super::narrate::Person;
use super::{explain, narrate, table};

/// Moves within so much winning chance of each other would be shown with the same figure.
const NO_DIFFERENCE: f64 = 0.0005;
/// A threat counts as greater only if it puts so many more steps at risk.
const MORE_AT_RISK: f64 = 0.1;

/// What speaks for the better of two moves, and what against the worse, each as predicates.
#[derive(Debug, Default)]
struct Case {
    merits: Vec<String>,
    faults: Vec<String>,
}

impl Case {
    fn new(session: &Session, position: &Position, better: &Choice, worse: &Choice) -> Self {
        let chosen = better;
        let [better, worse] = [better, worse].map(|choice| session.rules().facts(position, choice));
        let mut case = Self::default();
        if better.wins {
            case.merits.push("wins the game".to_owned());
            return case;
        }
        if better.steps_taken > worse.steps_taken {
            case.merits.push(hits(session, position.turn, &better));
        }
        if better.home > worse.home {
            case.merits.push(match better.home {
                1 => "brings a pawn home".to_owned(),
                many => format!("brings {many} pawns home"),
            });
        }
        if better.bonus > worse.bonus {
            case.merits
                .push(format!("earns a bonus of {}", better.bonus));
        }
        if better.goes_again && !worse.goes_again {
            let noun = narrate::draw_noun(session.spec());
            case.merits.push(format!("gives another {noun}"));
        }
        if worse.steps_lost > better.steps_lost {
            let steps = count(worse.steps_lost, "step");
            case.faults.push(format!("sets its own side back {steps}"));
        }
        case.weigh_threats(session, position.turn, &better, &worse);
        case.note_rescues(session, (position, chosen), &better, &worse);
        case
    }

    fn weigh_threats(&mut self, session: &Session, mover: Seat, better: &Facts, worse: &Facts) {
        let Some((threat, lesser)) = greater_threat(better, worse) else {
            return;
        };
        let against = match lesser {
            Some(own) if own.probability < threat.probability => match own.odds.zip(threat.odds) {
                Some(((hits, _), _)) => format!(", against {hits}"),
                None => format!(", against {}", odds(own)),
            },
            Some(_) => ", with more steps at stake".to_owned(),
            None => String::new(),
        };
        self.faults.push(format!(
            "leaves {} open to {} ({}{against})",
            names(session, mover, &threat.places),
            Person::of(session, threat.seat).object(),
            odds(threat)
        ));
    }

    /// Names the pawns that were in danger and that the worse move leaves so, if no rival can hit them after the better.
    fn note_rescues(
        &mut self,
        session: &Session,
        (position, chosen): (&Position, &Choice),
        better: &Facts,
        worse: &Facts,
    ) {
        let (Some((threat, _)), Some(before), Some(after)) = (
            greater_threat(better, worse),
            &better.danger_before,
            &better.danger,
        ) else {
            return;
        };
        let spec = session.spec();
        let team = spec.team(position.turn);
        let end_of = |place: Place| {
            let trips = chosen.trips().filter(|trip| spec.team(trip.seat) == team);
            trips.fold(place, |at, trip| if trip.from == at { trip.to } else { at })
        };
        let is_held = |place: &Place| {
            spec.members(team)
                .any(|seat| chosen.result.count(seat, *place) > 0)
        };
        let is_saved = |&place: &Place| {
            before.reaches(place) && !after.reaches(place) && !after.reaches(end_of(place))
        };
        let saved = threat.places.iter().copied().filter(is_saved);
        let (guarded, fled): (Vec<Place>, Vec<Place>) = saved.partition(is_held);
        let pawns = |places: &[Place]| {
            let noun = if places.len() == 1 { "pawn" } else { "pawns" };
            format!("the {noun} on {}", names(session, position.turn, places))
        };
        if !guarded.is_empty() {
            self.merits.push(format!("protects {}", pawns(&guarded)));
        }
        // A pawn that is sent back is out of reach too, but that is no merit.
        if !fled.is_empty() && better.steps_lost == 0 {
            self.merits
                .push(format!("moves {} out of reach", pawns(&fled)));
        }
    }

    /// The case in a sentence or two, about moves with these names.
    fn put(&self, better: &str, worse: &str) -> String {
        let merits = list(&self.merits, "and");
        let faults = list(&self.faults, "and");
        match (merits.is_empty(), faults.is_empty()) {
            (false, false) => format!("{better} {merits}. {worse} {faults}."),
            (false, true) => format!("{better} {merits}."),
            (true, false) => format!("{worse} {faults}."),
            (true, true) => {
                "No hit or danger next turn shows why: the gain lies further ahead.".to_owned()
            }
        }
    }
}

/// The greatest threat after the worse move, with that after the better, if it is clearly the greater of the two.
fn greater_threat<'a>(
    better: &'a Facts,
    worse: &'a Facts,
) -> Option<(&'a Threat, Option<&'a Threat>)> {
    let lesser = better.danger.as_ref()?.greatest();
    let threat = worse.danger.as_ref()?.greatest()?;
    let at_risk = lesser.map_or(0.0, |lesser| lesser.steps_at_risk);
    (!worse.keeps_turn && threat.steps_at_risk > at_risk + MORE_AT_RISK).then_some((threat, lesser))
}

fn odds(threat: &Threat) -> String {
    match threat.odds {
        Some((hits, all)) => format!("{hits} in {all}"),
        None => table::percent(threat.probability),
    }
}

fn names(session: &Session, mover: Seat, places: &[Place]) -> String {
    list(
        places
            .iter()
            .map(|&place| narrate::place(session.spec(), mover, place)),
        "and",
    )
}

fn hits(session: &Session, mover: Seat, facts: &Facts) -> String {
    let victim = |trip: &raceboard_core::Trip| {
        let place = narrate::place(session.spec(), mover, trip.from);
        format!("{} on {place}", Person::of(session, trip.seat).object())
    };
    let mut victims = Vec::from_iter(facts.hits.iter().map(victim));
    victims.dedup();
    if facts.hits.iter().all(|hit| hit.motion == Motion::Pinned) {
        return format!("pins {}", list(victims, "and"));
    }
    let steps = count(facts.steps_taken, "step");
    format!("hits {} ({steps} back)", list(victims, "and"))
}

/// What a move is called at the start of a sentence.
fn subject(session: &Session, position: &Position, choice: &Choice) -> String {
    match choice.is_pass() {
        true => "A skip".to_owned(),
        false => narrate::written(session.spec(), position.turn, choice),
    }
}

/// Why one move of a position is better than another.
pub fn compare(session: &Session, position: &Position, better: &Choice, worse: &Choice) -> String {
    let [one, other] = [better, worse].map(|choice| subject(session, position, choice));
    Case::new(session, position, better, worse).put(&one, &other)
}

/// The same where both moves have just been named.
pub(crate) fn in_hindsight(
    session: &Session,
    position: &Position,
    better: &Choice,
    played: &Choice,
) -> String {
    Case::new(session, position, better, played).put("That", "The move played")
}

/// The same without giving the better move away.
pub(crate) fn against(
    session: &Session,
    position: &Position,
    better: &Choice,
    worse: &Choice,
) -> String {
    Case::new(session, position, better, worse).put("Another move", "This one")
}

/// Why a move has its place in a ranking: the best against the next, and any other against the best.
pub fn of_ranked(
    session: &Session,
    position: &Position,
    ranking: &Ranking,
    choice: &Choice,
) -> String {
    let [best, second, ..] = &ranking.moves[..] else {
        return "It is the only move.".to_owned();
    };
    let is_best = choice.result == best.choice.result;
    let worse = if is_best { &second.choice } else { choice };
    let gap = ranking.loss(worse);
    if gap < NO_DIFFERENCE {
        let best = narrate::written(session.spec(), position.turn, &best.choice);
        return format!(
            "{} is as good as {best}.",
            subject(session, position, worse)
        );
    }
    let points = explain::points(Unit::of(ranking), gap, 1);
    let why = compare(session, position, &best.choice, worse);
    match is_best {
        true => format!("Best by {points} points. {why}"),
        false => format!("Costs {points} points. {why}"),
    }
}
