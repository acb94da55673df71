//! Which pawns a rival could hit with their next move, found by trying every draw.

use std::collections::HashMap;

use raceboard_core::{Choice, Hands, Motion, Place, Position, Seat, Spec, Team, Trip};

use crate::rules::RuleSet;

/// The most moves that are tried beyond a rival's first draw.
const MOST_LATER_MOVES: usize = 3000;

/// All that threatens a team.
#[derive(Clone, Debug)]
pub struct Danger(Vec<Threat>);

/// What one rival could hit with their next move. That includes throws which they hold and spend together.
#[derive(Clone, Debug)]
pub struct Threat {
    /// The rival.
    pub seat: Seat,
    /// Where the pawns stand that could be hit.
    pub places: Vec<Place>,
    /// The probability of draws that allow a hit.
    pub probability: f64,
    /// The same as so many draws out of so many, if it hangs on one draw.
    pub odds: Option<(u32, u32)>,
    /// The steps that the worst hit would cost, on average over all draws.
    pub steps_at_risk: f64,
}

impl Danger {
    /// The threat that puts most steps at risk.
    pub fn greatest(&self) -> Option<&Threat> {
        self.0
            .iter()
            .max_by(|a, b| a.steps_at_risk.total_cmp(&b.steps_at_risk))
    }

    /// Whether any rival could hit a pawn on this place.
    pub fn reaches(&self, place: Place) -> bool {
        self.0.iter().any(|threat| threat.places.contains(&place))
    }
}

/// How far a trip knocks a pawn back, if its owner did not choose it. One that is pinned loses the steps that it
/// has yet to go.
pub(super) fn setback(spec: &Spec, trip: &Trip) -> usize {
    let progress = |place| spec.board.progress(trip.seat, place).unwrap_or(0);
    match trip.motion {
        motion if motion.is_chosen() => 0,
        Motion::Pinned => spec.board.to_go(trip.seat, trip.from).unwrap_or(0),
        _ => progress(trip.from).saturating_sub(progress(trip.to)),
    }
}

/// What a rival's draws come to from one position.
#[derive(Clone, Copy, Default)]
struct Exposure {
    /// Of the first draws, so many allow a hit at once.
    hits: u32,
    /// Whether a later draw adds to that.
    goes_on: bool,
    probability: f64,
    steps_at_risk: f64,
}

impl Exposure {
    /// The same for a hand of so many `cards`, out of so many that are `unseen`.
    fn of_a_hand(self, cards: usize, unseen: u32) -> Self {
        let misses = |taken: u32| {
            f64::from((unseen - self.hits).saturating_sub(taken)) / f64::from(unseen - taken)
        };
        let probability = 1.0 - (0..unseen).take(cards).map(misses).product::<f64>();
        Self {
            probability,
            steps_at_risk: self.steps_at_risk * probability
                / self.probability.max(f64::MIN_POSITIVE),
            goes_on: true,
            ..self
        }
    }
}

/// The search for what one rival can do to a team.
struct Inquiry<'a> {
    rules: &'a RuleSet,
    team: Team,
    places: Vec<Place>,
    /// A position that is still being looked at counts for nothing, so that passes may go round in a circle.
    seen: HashMap<Position, Exposure>,
    moves_left: usize,
}

impl Inquiry<'_> {
    /// The steps that the worst of some moves would cost the team.
    fn worst_hit(&mut self, choices: &[Choice]) -> usize {
        let spec = self.rules.spec();
        let mut worst = 0;
        for trip in choices.iter().flat_map(Choice::trips) {
            let steps = setback(spec, &trip);
            if steps > 0 && spec.team(trip.seat) == self.team {
                worst = worst.max(steps);
                self.places.push(trip.from);
            }
        }
        worst
    }

    fn exposure(&mut self, position: Position, is_first: bool) -> Option<Exposure> {
        if let Some(&known) = self.seen.get(&position) {
            return Some(known);
        }
        self.seen.insert(position, Exposure::default());
        let chance = &self.rules.spec().chance;
        let mut sum = Exposure::default();
        for (draw, probability) in chance.odds(position.discards) {
            let choices = self.rules.referee().choices(&position, draw).ok()?;
            if !is_first {
                self.moves_left = self.moves_left.checked_sub(choices.len())?;
            }
            let worst = self.worst_hit(&choices);
            if worst > 0 {
                sum.hits += chance.left(position.discards, draw);
                sum.probability += probability;
                sum.steps_at_risk += probability * worst as f64;
            } else if let [only] = &choices[..]
                && only.is_pass()
                && only.result.turn == position.turn
                && only.result.memory != position.memory
            {
                // The draw is counted or held, and the move is still to come.
                let later = self.exposure(only.result, false)?;
                sum.goes_on |= later.probability > 0.0;
                sum.probability += probability * later.probability;
                sum.steps_at_risk += probability * later.steps_at_risk;
            }
        }
        self.seen.insert(position, sum);
        Some(sum)
    }
}

impl RuleSet {
    /// What each rival could do to a team if it were their turn, unless there are too many cases to tell.
    pub(super) fn danger(&self, position: &Position, team: Team) -> Option<Danger> {
        let spec = self.spec();
        let mut threats = Vec::new();
        for rival in spec.seats().filter(|&seat| spec.team(seat) != team) {
            let mut theirs = *position;
            theirs.turn = rival;
            // Each card of a hidden hand may be any that has not been seen.
            (theirs.discards, theirs.hands) = (position.gone(spec), Hands::default());
            // The counters of a turn that goes on are the mover's. Those that outlast it, such as turns to miss, hold.
            for (index, counter) in spec.board.counters().iter().enumerate() {
                if spec.team(position.turn) == team && !counter.outlasts_turn {
                    theirs.memory[index] = 0;
                }
            }
            let mut inquiry = Inquiry {
                rules: self,
                team,
                places: Vec::new(),
                seen: HashMap::new(),
                moves_left: MOST_LATER_MOVES,
            };
            let mut exposure = inquiry.exposure(theirs, true)?;
            let mut places = inquiry.places;
            places.sort_unstable();
            places.dedup();
            let total = spec.chance.total_left(theirs.discards);
            if self.has_hands() {
                exposure = exposure.of_a_hand(position.hands.size(rival), total);
                places.retain(|_| exposure.probability > 0.0);
            }
            threats.extend((!places.is_empty()).then_some(Threat {
                seat: rival,
                places,
                probability: exposure.probability,
                odds: (!exposure.goes_on).then_some((exposure.hits, total)),
                steps_at_risk: exposure.steps_at_risk,
            }));
        }
        Some(Danger(threats))
    }
}
