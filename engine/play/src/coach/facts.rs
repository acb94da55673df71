//! What a move does, in terms that every race game has. All of it is counted, and none of it is judged.

use raceboard_core::{Choice, Event, Memory, Place, Position, Seat, Spec, Team, Trip, Turn};

use crate::rules::Rules;

/// The plain facts of one move.
#[derive(Clone, Debug)]
pub struct Facts {
    /// Whether it wins the game.
    pub wins: bool,
    /// The rivals' pawns that it knocks back.
    pub hits: Vec<Trip>,
    /// The steps that this costs them.
    pub steps_taken: usize,
    /// The steps that the mover's own pawns are knocked back by it.
    pub steps_lost: usize,
    /// How many pawns it brings home.
    pub home: usize,
    /// Whether the mover draws again.
    pub goes_again: bool,
    /// Whether the mover moves next, for that or any other reason.
    pub keeps_turn: bool,
    /// The greatest threat to the mover's team as the board stood.
    pub threat_before: Option<Threat>,
    /// The same afterwards.
    pub threat: Option<Threat>,
}

/// What one rival could hit with their next draw.
#[derive(Clone, Debug)]
pub struct Threat {
    /// The rival.
    pub seat: Seat,
    /// Where the pawns stand that could be hit.
    pub places: Vec<Place>,
    /// So many draws allow a hit, out of so many.
    pub odds: (u32, u32),
    /// The steps that the worst hit would cost, on average over all draws.
    pub steps_at_risk: f64,
}

impl Threat {
    /// The probability of a draw that allows a hit.
    pub fn probability(&self) -> f64 {
        f64::from(self.odds.0) / f64::from(self.odds.1)
    }
}

/// How far a trip knocks a pawn back, if its owner did not choose it.
fn setback(spec: &Spec, trip: &Trip) -> usize {
    let progress = |place| spec.board.progress(trip.seat, place).unwrap_or(0);
    match trip.motion.is_chosen() {
        true => 0,
        false => progress(trip.from).saturating_sub(progress(trip.to)),
    }
}

impl Rules {
    /// The facts of a legal move from a position.
    #[doc(hidden)]
    pub fn facts(&self, before: &Position, choice: &Choice) -> Facts {
        let spec = self.spec();
        let team = spec.team(before.turn);
        let setbacks = choice.trips().filter(|trip| setback(spec, trip) > 0);
        let (own, hits): (Vec<Trip>, Vec<Trip>) =
            setbacks.partition(|trip| spec.team(trip.seat) == team);
        let steps = |trips: &[Trip]| trips.iter().map(|trip| setback(spec, trip)).sum();
        let finished = |position: &Position| -> usize {
            spec.members(team)
                .map(|seat| position.finished(&spec.board, seat))
                .sum()
        };
        let next = self.referee().judge(&choice.result);
        let mut unmoved = *before;
        unmoved.discards = choice.result.discards;
        Facts {
            wins: next == Ok(Turn::Won(team)),
            steps_taken: steps(&hits),
            steps_lost: steps(&own),
            hits,
            home: finished(&choice.result).saturating_sub(finished(before)),
            goes_again: choice.events.contains(&Event::Again),
            keeps_turn: next == Ok(Turn::Draws(before.turn)),
            threat_before: self.greatest_threat(&unmoved, team),
            threat: self.greatest_threat(&choice.result, team),
        }
    }

    fn greatest_threat(&self, position: &Position, team: Team) -> Option<Threat> {
        let spec = self.spec();
        let rivals = spec.seats().filter(|&seat| spec.team(seat) != team);
        rivals
            .filter_map(|rival| self.threat(*position, rival, team))
            .max_by(|a, b| a.steps_at_risk.total_cmp(&b.steps_at_risk))
    }

    /// What a rival could do to a team, if it were their turn.
    fn threat(&self, mut position: Position, rival: Seat, team: Team) -> Option<Threat> {
        let spec = self.spec();
        if position.turn != rival {
            position.turn = rival;
            position.memory = Memory::default();
        }
        let mut threat = Threat {
            seat: rival,
            places: Vec::new(),
            odds: (0, spec.chance.total_left(position.discards)),
            steps_at_risk: 0.0,
        };
        for (draw, probability) in spec.chance.odds(position.discards) {
            let choices = self.referee().choices(&position, draw).ok()?;
            let mut worst = 0;
            for trip in choices.iter().flat_map(Choice::trips) {
                let steps = setback(spec, &trip);
                if steps > 0 && spec.team(trip.seat) == team {
                    worst = worst.max(steps);
                    threat.places.push(trip.from);
                }
            }
            if worst > 0 {
                threat.odds.0 += spec.chance.left(position.discards, draw);
                threat.steps_at_risk += probability * worst as f64;
            }
        }
        threat.places.sort_unstable();
        threat.places.dedup();
        (threat.odds.0 > 0).then_some(threat)
    }
}
