//! Trying a rule set with random games, for the mistakes that loading it cannot show.

use raceboard_ai::Watch;
use raceboard_core::Assignment;
use raceboard_core::text::list;
use raceboard_core::{Choice, Turn};

use super::contest::Match;
use super::tally::Pairing;
use crate::error::Error;
use crate::players::Player;
use crate::rules::{Change, RuleSet};

/// What random games showed of a rule set.
#[derive(Clone, Debug)]
pub struct Checkup {
    /// How many of [`GAMES`](Self::GAMES) had not ended after [`MOVES`](Self::MOVES).
    pub unfinished: u64,
    /// The options that were changed from the base, but changed no game.
    pub idle: Vec<String>,
    /// What else is likely to spoil the game, each as a clause.
    pub warnings: Vec<String>,
}

/// The moves that are played before an option is called idle.
const MOVES_FOR_AN_OPTION: u64 = 1_500_000;

impl Checkup {
    /// How many games are played to see that they end.
    pub const GAMES: u64 = 20;
    /// The moves that each is allowed.
    pub const MOVES: usize = 20_000;

    /// Tries a rule set, and each of its changes from `base`.
    pub fn of(rules: &RuleSet, base: Option<&RuleSet>, watch: &Watch) -> Result<Self, Error> {
        let few = random_games(rules, Self::GAMES, watch)?;
        let many_games =
            (Self::GAMES * MOVES_FOR_AN_OPTION / few.moves.max(1)).clamp(Self::GAMES, 5000);
        let mut many = None;
        let mut idle = Vec::new();
        // Games that never end are all alike, whatever the options.
        let base = base.filter(|_| few.unfinished < Self::GAMES);
        for change in base
            .map(|base| rules.changes_from(base))
            .unwrap_or_default()
        {
            let Some(without) = undone(rules, &change) else {
                continue;
            };
            if random_games(&without, Self::GAMES, watch)? != few {
                continue;
            }
            let with = match &many {
                Some(with) => with,
                None => many.insert(random_games(rules, many_games, watch)?),
            };
            if random_games(&without, many_games, watch)? == *with {
                idle.push(change.key);
            }
        }
        Ok(Self {
            unfinished: few.unfinished,
            idle,
            warnings: [instant_wins(rules), rules.engine.warnings()].concat(),
        })
    }
}

/// The draws with which a side wins from the opening position.
fn instant_wins(rules: &RuleSet) -> Vec<String> {
    let (spec, referee) = (rules.spec(), rules.referee());
    let mut found = Vec::new();
    for (draw, outcome) in spec.chance.outcomes() {
        let mut winners = Vec::new();
        for seat in spec.seats() {
            let mut opening = referee.opening();
            opening.turn = seat;
            let wins =
                |choice: &Choice| matches!(referee.turn_of(&choice.result), Ok(Turn::Won(_)));
            if referee
                .choices(&opening, draw)
                .is_ok_and(|choices| choices.iter().any(wins))
            {
                winners.push(spec.sides[seat.index()].name);
            }
        }
        if !winners.is_empty() {
            found.push(format!(
                "a {} wins at once as the first move of {}",
                outcome.name,
                list(winners, "or")
            ));
        }
    }
    found
}

/// The rules without one change, unless they cannot do without it or it is meant to change
/// no play: a look, or a bound on another option.
fn undone(rules: &RuleSet, change: &Change) -> Option<RuleSet> {
    let without = rules
        .with(&[Assignment::new(&change.key, change.before.clone())])
        .ok()?;
    let faces = |rules: &RuleSet| {
        Vec::from_iter(
            rules
                .spec()
                .chance
                .outcomes()
                .map(|(_, outcome)| outcome.face.clone()),
        )
    };
    let is_of_play = without.engine.fingerprint() != rules.engine.fingerprint();
    (is_of_play && faces(&without) == faces(rules)).then_some(without)
}

fn random_games(rules: &RuleSet, games: u64, watch: &Watch) -> Result<Pairing, Error> {
    let mut plan = Match::new(rules.clone(), [Player::Random]);
    plan.games = games;
    plan.most_moves = Checkup::MOVES;
    Ok(plan.run(None, watch, &mut ())?.pairings.swap_remove(0))
}
