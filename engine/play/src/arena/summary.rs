//! What a study keeps of one game.

use raceboard_core::{Place, Position, Spec, Team};

use crate::coach::Stakes;
use crate::rules::engine::{Ending, GameResult};

pub(super) struct Summary {
    pub(super) ending: Ending,
    pub(super) nodes: u64,
    pub(super) moves: usize,
    pub(super) choices: usize,
    pub(super) passes: usize,
    pub(super) lead_changes: usize,
    /// The square on which each leg ended.
    pub(super) landings: Vec<Place>,
    /// The square on which each pawn was bumped or swapped.
    pub(super) hits: Vec<Place>,
    pub(super) halfway_leader: Option<Team>,
    pub(super) stakes: Option<Stakes>,
}

impl Summary {
    pub(super) fn of(spec: &Spec, result: &GameResult, stakes: Option<Stakes>) -> Self {
        let turns = &result.turns;
        let trips = || turns.iter().flat_map(|turn| turn.choice.trips());
        let hits = trips().filter(|trip| trip.motion.is_hit());
        let mut leaders = Vec::from_iter(
            turns
                .iter()
                .filter_map(|turn| leader(spec, &turn.choice.result)),
        );
        leaders.dedup();
        Self {
            ending: result.ending.clone(),
            nodes: result.efforts.iter().map(|effort| effort.nodes).sum(),
            moves: result.moves,
            choices: turns.iter().filter(|turn| !turn.forced).count(),
            passes: turns.iter().filter(|turn| turn.choice.is_pass()).count(),
            lead_changes: leaders.len().saturating_sub(1),
            landings: trips()
                .filter(|trip| trip.motion.is_chosen())
                .map(|leg| spec.board.cell(leg.to))
                .collect(),
            hits: hits.map(|trip| spec.board.cell(trip.from)).collect(),
            halfway_leader: turns
                .get(result.moves / 2)
                .and_then(|turn| leader(spec, &turn.choice.result)),
            stakes,
        }
    }
}

/// The team whose pawns have come furthest, unless two are level.
fn leader(spec: &Spec, position: &Position) -> Option<Team> {
    let steps = |team| {
        spec.members(team)
            .map(|seat| position.steps(&spec.board, seat))
            .sum()
    };
    let mut teams: Vec<(usize, Team)> = (0..spec.teams() as u8)
        .map(|team| (steps(Team(team)), Team(team)))
        .collect();
    teams.sort_by(|a, b| b.cmp(a));
    (teams[0].0 > teams[1].0).then_some(teams[0].1)
}
