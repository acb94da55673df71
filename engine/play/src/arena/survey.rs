//! A study in short steps that add up, for somebody who watches it sharpen.

use raceboard_ai::{Budget, Watch};
use raceboard_core::{RandomStream, Team};
use serde::{Deserialize, Serialize};

use super::statistics::{Interval, Mean, Share};
use super::summary::Summary;
use crate::coach::Coach;
use crate::error::Error;
use crate::players::{Eval, Patience, Player, Search};
use crate::rules::RuleSet;
use crate::rules::engine::{Ending, Fixture};

/// A step ends with the game that passes so many moves, or so many nodes of search.
const MOVES_A_STEP: usize = 60_000;
const NODES_A_STEP: u64 = 3_000_000;
/// The same for a rough step, and the most games of any.
const ROUGH_MOVES: usize = 20_000;
const GAMES_A_STEP: u64 = 1000;
/// Choices are told from luck in the games that begin before so many results have been weighed.
const APPRAISED_RESULTS: f64 = 600_000.0;
/// Where a position has more moves than this over all its draws, the players look only one ahead.
const WIDE: f64 = 60.0;

/// Some games of a survey.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SurveyStep {
    /// Between players who only race, and so have nothing to learn first.
    Rough,
    /// Between players who have learned the rules, after so many games of theirs. The first such step also weighs
    /// choices against luck.
    After(u64),
}

/// What some games have shown of a rule set.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Survey {
    /// Games played.
    pub games: u64,
    /// Those that had not ended after [`LONGEST_GAME`](Self::LONGEST_GAME).
    pub unfinished: u64,
    wins: Vec<u64>,
    /// How long a game would take people.
    pub minutes: Mean,
    /// The share of choices in all that moved a game's winning chances.
    pub skill: Mean,
    /// How many legs ended on each place, by its number.
    pub landings: Vec<u64>,
    /// How many pawns were hit there.
    pub hits: Vec<u64>,
    /// Each team's chance at the opening, as the players judge it.
    pub opinion: Vec<f64>,
    /// Whether that is the solved value.
    pub is_exact: bool,
}

impl SurveyStep {
    /// Plays its games, on this thread.
    pub fn run(self, rules: &RuleSet, watch: &Watch) -> Result<Survey, Error> {
        let spec = rules.spec();
        let places = spec.board.sites().count();
        let mut survey = Survey {
            wins: vec![0; spec.teams()],
            landings: vec![0; places],
            hits: vec![0; places],
            ..Survey::default()
        };
        let player = self.player(rules);
        rules.prepare(&player, 1, watch)?;
        let coach = (self == Self::After(0))
            .then(|| Coach::new(rules, 1, watch))
            .transpose()?;
        let mut judge = coach
            .as_ref()
            .map(|coach| coach.appraiser().map(|it| (coach, it)))
            .transpose()?;
        if let Some(coach) = &coach {
            let chances = coach.chances(&rules.referee().opening(), None, watch)?;
            survey.opinion = chances[..spec.teams()].to_vec();
            survey.is_exact = coach.is_exact();
        }

        let (first, most_moves) = match self {
            Self::Rough => (0, ROUGH_MOVES),
            Self::After(games) => (games, MOVES_A_STEP),
        };
        let mut lineup = rules.lineup(&[&player], Patience::LIVE)?;
        let (mut moves, mut nodes) = (0, 0);
        while moves < most_moves && nodes < NODES_A_STEP && survey.games < GAMES_A_STEP {
            let fixture = Fixture {
                players: [0; _],
                seed: RandomStream::new(0).branch(first + survey.games).bits(),
                most_moves: Survey::LONGEST_GAME,
                keep_turns: true,
            };
            let result = lineup.play(&fixture, watch)?;
            let is_appraised = matches!(result.ending, Ending::Won(_))
                && moves as f64 * rules.branching() < APPRAISED_RESULTS;
            let stakes = judge
                .as_mut()
                .filter(|_| is_appraised)
                .map(|(coach, appraiser)| {
                    coach.stakes(appraiser, (&result.turns, &result.deals), watch)
                });
            let game = Summary::of(spec, &result, stakes.transpose()?);
            moves += game.moves;
            nodes += game.nodes;
            survey.count(&game);
        }
        Ok(survey)
    }

    /// A level errs on purpose, which would blur who is favoured, so this is a plain search.
    fn player(self, rules: &RuleSet) -> Player {
        let is_narrow = !rules.has_hands() && rules.branching() <= WIDE;
        let (depth, eval) = match self {
            _ if !rules.has_decisions() => return Player::Random,
            Self::Rough => (1, Eval::Progress),
            Self::After(_) => (1 + u8::from(is_narrow), Eval::Learned),
        };
        Player::Search(Search {
            eval,
            cache: false,
            ..Search::new(Budget::Depth(depth))
        })
    }
}

impl Survey {
    /// The moves after which a game is given up.
    pub const LONGEST_GAME: usize = 5000;

    fn count(&mut self, game: &Summary) {
        self.games += 1;
        game.landings
            .iter()
            .for_each(|place| self.landings[place.index()] += 1);
        game.hits
            .iter()
            .for_each(|place| self.hits[place.index()] += 1);
        let Ending::Won(winner) = game.ending else {
            return self.unfinished += 1;
        };
        self.wins[winner.index()] += 1;
        self.minutes
            .add(super::length::minutes(game.moves, game.choices));
        if let Some(stakes) = &game.stakes {
            self.skill.add(stakes.share_of_choices());
        }
    }

    /// Adds a later step of the same rules.
    pub fn absorb(&mut self, later: &Self) {
        self.games += later.games;
        self.unfinished += later.unfinished;
        self.minutes.absorb(&later.minutes);
        let ours = [&mut self.wins, &mut self.landings, &mut self.hits];
        for (ours, theirs) in ours
            .into_iter()
            .zip([&later.wins, &later.landings, &later.hits])
        {
            ours.iter_mut()
                .zip(theirs)
                .for_each(|(sum, more)| *sum += more);
        }
    }

    /// How many games have ended.
    pub fn finished(&self) -> u64 {
        self.games - self.unfinished
    }

    /// Each team's share of those, or its solved chance.
    pub fn shares(&self) -> Vec<Interval> {
        let teams = (0..self.wins.len() as u8).map(Team);
        teams.map(|team| self.share(team)).collect()
    }

    fn share(&self, team: Team) -> Interval {
        if self.is_exact {
            let value = self.opinion[team.index()];
            return Interval {
                value,
                low: value,
                high: value,
            };
        }
        let (mut share, wins) = (Share::default(), self.wins[team.index()]);
        share.add(1, 1, wins);
        share.add(0, 1, self.finished() - wins);
        share.interval()
    }
}
