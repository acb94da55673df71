//! Judging a rule set by playing it: is it fair, how long is it, how much does skill count?

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use raceboard_ai::Watch;
use raceboard_core::{Place, RandomStream};
use statrs::distribution::{ContinuousCDF, Normal};

use super::contest::Match;
use super::results::{MAX_GAMES, Results, Standing};
use super::statistics::{Interval, Mean, Share};
use super::summary::Summary;
use crate::coach::Coach;
use crate::error::Error;
use crate::parallel::in_order;
use crate::players::{Computer, Level, Patience, Player};
use crate::rules::RuleSet;
use crate::rules::engine::{Ending, Fixture, Playout};

/// Without a number of games, a study stops at this many, or at the first game past this many moves.
const USUAL_GAMES: u64 = 4000;
const USUAL_MOVES: u64 = 1_200_000;
/// Where a move has a great many replies, it stops at this many nodes of search instead.
const USUAL_NODES: u64 = 250_000_000;

/// Every draw of every turn is weighed to tell choices from luck, so only the first games are: this many
/// over the branching factor, within the range.
const APPRAISED_MOVES: f64 = 8000.0;
const APPRAISED_GAMES: [f64; 2] = [20.0, 300.0];

/// How to study a rule set.
#[derive(Clone, Debug)]
pub struct StudyPlan {
    /// Who plays every seat.
    pub player: Player,
    /// How many games; without it, as many as take some seconds.
    pub games: Option<u64>,
    /// The source of every game's seed.
    pub seed: u64,
    /// A game that reaches so many moves is unfinished.
    pub most_moves: usize,
    /// How many games are played at once.
    pub threads: usize,
}

impl Default for StudyPlan {
    fn default() -> Self {
        Self {
            player: Player::Level(Level::Strong),
            games: None,
            seed: 0,
            most_moves: 20_000,
            threads: 1,
        }
    }
}

/// What a rule set is like.
#[derive(Clone, Debug, Default)]
pub struct Study {
    /// Games played.
    pub games: u64,
    /// Games that reached the cap on moves.
    pub unfinished: u64,
    /// The seed of the first of those.
    pub unfinished_seed: Option<u64>,
    /// Games that an outside program forfeited. No other figure counts them.
    pub forfeits: u64,
    /// What went wrong in the first of those.
    pub first_forfeit: Option<String>,
    /// Each team's share of the finished games.
    pub wins: Vec<Share>,
    /// How many finished games had each length.
    pub lengths: BTreeMap<usize, u64>,
    /// Moves in a finished game.
    pub length: Mean,
    /// The share of a game's turns that had a real choice.
    pub choices: Mean,
    /// Pawns bumped or swapped in a game.
    pub hits: Mean,
    /// How often the team that had come furthest at halfway lost.
    pub comebacks: Share,
    /// How `strong` did against `random` in every other seat, unless the study was cancelled first.
    pub skill: Option<Standing>,
    /// The share of a game's turns in which no pawn moved.
    pub passes: Mean,
    /// How often in a finished game another team came to have come furthest.
    pub lead_changes: Mean,
    /// How long a finished game would take people, at two seconds a turn and two more for a real choice.
    pub minutes: Mean,
    /// The points of winning chance that a team's best moves were worth in a game, over moves picked at random.
    pub choices_worth: Mean,
    /// The share of choices in all that moved a game's winning chances. The rest is the luck of the draws.
    pub skill_share: Mean,
    /// The first team's chance under perfect play, if the rules have been solved.
    pub exact_first_wins: Option<f64>,
    /// What happened on each square, in all games that were not forfeited.
    pub traffic: BTreeMap<Place, Traffic>,
}

/// What happened on one square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traffic {
    /// Legs that ended there.
    pub landings: u64,
    /// Pawns that were bumped or swapped from there.
    pub hits: u64,
}

/// One figure of a study, in a form that can be set beside another study's.
#[derive(Clone, Debug, PartialEq)]
pub struct Measure {
    /// What it measures.
    pub name: String,
    /// The estimate, with its 95% interval.
    pub interval: Interval,
    /// Whether it is a share, rather than a count.
    pub is_share: bool,
}

impl Measure {
    /// Whether two measures differ beyond chance, in one of so many `comparisons`. There is one chance in twenty at most
    /// that any of them is wrongly called real: the Bonferroni correction.
    pub fn differs_among(&self, other: &Self, comparisons: usize) -> bool {
        let bar = Normal::standard().inverse_cdf(1.0 - 0.025 / comparisons.max(1) as f64);
        // Intervals near 0 or 1 are lopsided, so only the sides that face each other count, as in Newcombe's method.
        let exceeds = |higher: Interval, lower: Interval| {
            let reach = (higher.value - higher.low).hypot(lower.high - lower.value);
            higher.value - lower.value > bar / super::statistics::Z_95 * reach
        };
        exceeds(self.interval, other.interval) || exceeds(other.interval, self.interval)
    }
}

impl StudyPlan {
    /// Plays the games. If cancelled, it returns what it has found so far.
    pub fn run(&self, rules: &RuleSet, watch: &Watch) -> Result<Study, Error> {
        let mut skill = Match::new(
            rules.clone(),
            [Player::Level(Level::Strong), Player::Random],
        );
        skill.seed = self.seed;
        skill.most_moves = self.most_moves;
        skill.threads = self.threads;
        let spec = rules.spec();
        let planned = self.games.unwrap_or(USUAL_GAMES);
        if !(1..=MAX_GAMES).contains(&planned)
            || !(1..=raceboard_core::record::MAX_MOVES).contains(&self.most_moves)
        {
            return Err(Error::Input(format!(
                "a study has 1 to {MAX_GAMES} games, of 1 to {} moves",
                raceboard_core::record::MAX_MOVES
            )));
        }
        rules.prepare(rules.mover(&self.player), self.threads, watch)?;
        let coach = Coach::new(rules, self.threads, watch)?;
        let mut study = Study {
            wins: vec![Share::default(); spec.teams()],
            // A damaged table is no reason to go without the rest.
            exact_first_wins: rules
                .stored_table()
                .ok()
                .flatten()
                .map(|(solved, _)| solved.first_player_wins),
            ..Study::default()
        };
        let mut moves = 0;
        let mut nodes = 0;
        let seed = |game| RandomStream::new(self.seed).branch(game).bits() % 1_000_000_000_000;
        let appraised = (APPRAISED_MOVES / rules.branching())
            .clamp(APPRAISED_GAMES[0], APPRAISED_GAMES[1]) as u64;
        let new_worker = || {
            Ok((
                rules.lineup(&[&self.player], Patience::MATCH)?,
                coach.appraiser()?,
            ))
        };
        let work = |(lineup, appraiser): &mut (Box<dyn Playout>, Computer), game| {
            let fixture = Fixture {
                players: [0; _],
                seed: seed(game),
                most_moves: self.most_moves,
                keep_turns: true,
            };
            let result = lineup.play(&fixture, watch)?;
            let is_appraised = game < appraised && matches!(result.ending, Ending::Won(_));
            let stakes = is_appraised
                .then(|| coach.stakes(appraiser, (&result.turns, &result.deals), watch))
                .transpose()?;
            Ok(Summary::of(spec, &result, stakes))
        };
        watch.begin(format!("Studying {}", rules.id()), planned);
        in_order(planned, self.threads, new_worker, work, |game, summary| {
            watch.advance(1);
            moves += summary.moves as u64;
            nodes += summary.nodes;
            study.count(summary, seed(game));
            Ok(
                if self.games.is_none() && (moves > USUAL_MOVES || nodes > USUAL_NODES) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                },
            )
        })?;
        skill.games = (study.games / 2).max(spec.teams() as u64);
        if !watch.is_cancelled() {
            study.skill = Some(Results::standing(
                0,
                &skill.run(None, watch, &mut ())?.pairings,
            ));
        }
        Ok(study)
    }
}

impl Study {
    fn count(&mut self, game: Summary, seed: u64) {
        self.games += 1;
        if let Ending::Forfeit(_, fault, particulars) = game.ending {
            self.forfeits += 1;
            self.first_forfeit
                .get_or_insert(format!("{fault}: {particulars}"));
            return;
        }
        self.choices
            .add(game.choices as f64 / game.moves.max(1) as f64);
        self.hits.add(game.hits.len() as f64);
        self.passes
            .add(game.passes as f64 / game.moves.max(1) as f64);
        for place in game.landings {
            self.traffic.entry(place).or_default().landings += 1;
        }
        for place in game.hits {
            self.traffic.entry(place).or_default().hits += 1;
        }
        let Ending::Won(winner) = game.ending else {
            self.unfinished += 1;
            self.unfinished_seed.get_or_insert(seed);
            return;
        };
        for (team, wins) in self.wins.iter_mut().enumerate() {
            wins.add(u64::from(team == winner.index()), 1, 1);
        }
        *self.lengths.entry(game.moves).or_default() += 1;
        self.length.add(game.moves as f64);
        self.lead_changes.add(game.lead_changes as f64);
        self.minutes
            .add(super::length::minutes(game.moves, game.choices));
        if let Some(stakes) = game.stakes {
            self.choices_worth
                .add(100.0 * stakes.choices / self.wins.len() as f64);
            self.skill_share.add(stakes.share_of_choices());
        }
        if let Some(leader) = game.halfway_leader {
            self.comebacks.add(u64::from(leader != winner), 1, 1);
        }
    }

    /// The length that this share of the finished games does not exceed.
    pub fn length_at(&self, share: f64) -> Option<usize> {
        let wanted = share * self.length.count() as f64;
        let mut passed = 0;
        let reaches = |(_, games): &(&usize, &u64)| {
            passed += **games;
            passed as f64 >= wanted
        };
        self.lengths.iter().find(reaches).map(|(&length, _)| length)
    }

    /// The length within which this share of all games ended, unless too many never did.
    pub fn ends_within(&self, share: f64) -> Option<usize> {
        let finished = self.length.count() as f64;
        let of_finished = share * (finished + self.unfinished as f64) / finished;
        self.length_at(Some(of_finished).filter(|&share| share <= 1.0)?)
    }

    /// Every figure that has an error bar. Wins, lengths and skill are those of the finished games.
    pub fn measures(&self) -> Vec<Measure> {
        let measure = |name: &str, interval, is_share| Measure {
            name: name.to_owned(),
            interval,
            is_share,
        };
        let share = |name: &str, share: &Share| {
            (share.games() > 0).then(|| measure(name, share.interval(), true))
        };
        let mean = |name, mean: &Mean, is_share| {
            (mean.count() > 0).then(|| measure(name, mean.interval(), is_share))
        };
        let wins = self
            .wins
            .iter()
            .zip(1..)
            .map(|(wins, side)| share(&format!("Side {side} wins"), wins));
        let rest = [
            mean("Moves in a game", &self.length, false),
            mean("Turns with a real choice", &self.choices, true),
            mean("Hits in a game", &self.hits, false),
            share("The leader at halfway loses", &self.comebacks),
            self.skill
                .as_ref()
                .and_then(|skill| Some(measure("Strong beats random", skill.decided_rate?, true))),
        ];
        let more = [
            mean("Choices' share against luck", &self.skill_share, true),
            mean(
                "Points at stake in a side's choices",
                &self.choices_worth,
                false,
            ),
            mean("Turns that are passes", &self.passes, true),
            mean("Lead changes", &self.lead_changes, false),
            mean("Minutes for people", &self.minutes, false),
        ];
        wins.chain(rest).chain(more).flatten().collect()
    }
}
