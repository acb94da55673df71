//! `bench`: speed on fixed positions. Each figure is the best of several runs, since a busy machine only ever slows.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use raceboard_core::{Draw, Position, RandomStream};
use raceboard_play::arena::{Match, PlayedGame};
use raceboard_play::coach::Coach;
use raceboard_play::{
    Budget, Error, Level, Player, Registry, RuleSet, Search, Session, Setup, Watch, read_decisions,
};
use raceboard_presenter::words::table::{self, amount, duration};
use serde_json::{Value, json};

use crate::arguments::Shared;
use crate::progress;

/// How many positions are taken from random games, when none are given.
const POSITIONS: usize = 24;
/// How many random games are timed, unless they would have more moves than this in all.
const RANDOM_GAMES: u64 = 2000;
const RANDOM_MOVES: u64 = 4_000_000;
/// Nothing that takes more seconds than this is run again.
const LONG_RUN: f64 = 3.0;
/// How many turns of random games are reviewed.
const REVIEWED_TURNS: usize = 300;

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  raceboard bench
  raceboard bench senet --player search:depth=6,eval=squares --player search:depth=6,eval=squares,cache=off
It uses one thread unless --threads says otherwise.")]
pub(crate) struct Bench {
    /// The rule sets [default: all that are shipped].
    #[arg(value_name = "RULES")]
    rules: Vec<String>,
    /// Change an option, such as players=2. Repeat it for more.
    #[arg(long = "set", value_name = "KEY=VALUE")]
    changes: Vec<String>,
    /// Whose search and evaluator to time. Repeat it for more [default: expert, and a search to depth 4 or as deep as is quick].
    #[arg(long = "player", value_name = "PLAYER", value_parser = str::parse::<Player>)]
    players: Vec<Player>,
    /// Search these positions: JSON lines with `position` and `draw` [default: some from random games].
    #[arg(long, value_name = "FILE")]
    positions: Option<PathBuf>,
    /// How many runs to take the best of.
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    runs: u8,
    /// Print JSON.
    #[arg(long)]
    json: bool,
}

impl Bench {
    pub(crate) fn run(mut self, registry: &Registry, shared: &Shared) -> Result<()> {
        if self.rules.is_empty() {
            self.rules = registry
                .entries()
                .into_iter()
                .filter(|entry| !entry.installed)
                .map(|entry| entry.id)
                .collect();
        }

        let threads = if shared.has_threads() {
            shared.threads()
        } else {
            1
        };
        let measure =
            |word: &String| self.measure(&registry.load_with(word, &self.changes)?, threads);
        let measured = self
            .rules
            .iter()
            .map(measure)
            .collect::<Result<Vec<_>, Error>>()?;
        let out = &mut io::stdout().lock();
        if self.json {
            return Ok(writeln!(out, "{:#}", Value::from(measured))?);
        }
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let number = |value: &Value| value.as_f64().unwrap_or_default();
        let mut games = vec![table::heading(&[
            "rules",
            "random games/s",
            "random moves/s",
            "review of 300 turns",
        ])];
        let mut searches = vec![table::heading(&[
            "rules",
            "player",
            "mean time",
            "slowest",
            "nodes",
            "nodes/s",
            "evaluations/s",
        ])];
        for set in &measured {
            games.push(vec![
                text(&set["rules"]),
                amount(number(&set["games_per_second"])),
                amount(number(&set["moves_per_second"])),
                duration(number(&set["review_seconds"])),
            ]);
            for search in set["searches"].as_array().into_iter().flatten() {
                let times =
                    ["mean_seconds", "slowest_seconds"].map(|key| duration(number(&search[key])));
                let counts = ["mean_nodes", "nodes_per_second", "evaluations_per_second"]
                    .map(|key| amount(number(&search[key])));
                searches.push(
                    [text(&set["rules"]), text(&search["player"])]
                        .into_iter()
                        .chain(times)
                        .chain(counts)
                        .collect(),
                );
            }
        }
        table::write(out, 1, &games)?;
        writeln!(out)?;
        Ok(table::write(out, 2, &searches)?)
    }

    /// The least time of several runs, and what the last returned.
    fn best_of<T>(&self, mut run: impl FnMut() -> Result<T, Error>) -> Result<(f64, T), Error> {
        let mut timed = || {
            let begun = Instant::now();
            run().map(|result| (begun.elapsed().as_secs_f64(), result))
        };
        let (mut best, mut result) = timed()?;
        let runs = if best < LONG_RUN { self.runs } else { 1 };
        for _ in 1..runs {
            let (seconds, latest) = timed()?;
            best = best.min(seconds);
            result = latest;
        }
        Ok((best, result))
    }

    fn players(&self, rules: &RuleSet) -> Vec<Player> {
        /// About the most leaves below one move of the usual search.
        const LEAVES: f64 = 100_000.0;
        if !self.players.is_empty() {
            return self.players.clone();
        }
        let depth = (1.0 + LEAVES.log(rules.branching().max(2.0))).min(4.0) as u8;
        vec![
            Player::Search(Search::new(Budget::Depth(depth))),
            Player::Level(Level::Expert),
        ]
    }

    fn measure(&self, rules: &RuleSet, threads: usize) -> Result<Value, Error> {
        let mut random = Match::new(rules.clone(), [Player::Random]);
        random.games = 4;
        let pilot = random.run(None, &Watch::default(), &mut ())?.pairings[0].moves;
        random.games = (random.games * RANDOM_MOVES / pilot.max(1)).clamp(1, RANDOM_GAMES);
        random.threads = threads;
        let (seconds, results) =
            progress::follow(|watch| self.best_of(|| random.run(None, watch, &mut ())))?;
        let players = self.players(rules);
        let decisions = match &self.positions {
            Some(path) => read_decisions(rules, path)?
                .into_iter()
                .map(|decision| (decision.position, decision.draw))
                .collect(),
            None => sample(rules)?,
        };
        let searches = players
            .iter()
            .map(|player| self.measure_search(rules, player, &decisions, threads));
        Ok(json!({
            "rules": rules.id(),
            "games_per_second": random.games as f64 / seconds,
            "moves_per_second": results.pairings[0].moves as f64 / seconds,
            "review_seconds": self.measure_review(rules, threads)?,
            "searches": searches.collect::<Result<Value, _>>()?,
        }))
    }

    fn measure_review(&self, rules: &RuleSet, threads: usize) -> Result<f64, Error> {
        let mut games = Vec::new();
        let mut turns_left = REVIEWED_TURNS;
        while turns_left > 0 {
            let seats = rules.spec().seats().map(|_| Player::Random);
            let mut game = Session::new(rules.clone(), Setup::new(seats, games.len() as u64))?;
            while turns_left > 0 && !game.is_over() {
                game.play(
                    &game.choices()[game.whim().below(game.choices().len())]
                        .notation
                        .clone(),
                )?;
                turns_left -= 1;
            }
            games.push(game);
        }
        progress::follow(|watch| {
            let coach = Coach::new(rules, threads, watch)?;
            let review = |game| coach.review(game, threads, watch).map(drop);
            Ok(self.best_of(|| games.iter().try_for_each(review))?.0)
        })
    }

    fn measure_search(
        &self,
        rules: &RuleSet,
        player: &Player,
        decisions: &[(Position, Draw)],
        threads: usize,
    ) -> Result<Value, Error> {
        progress::follow(|watch| {
            rules.prepare(player, threads, watch)?;
            let mut computer = rules.computer(player, threads)?;
            let mut total = 0.0;
            let mut slowest = 0.0f64;
            let mut nodes = 0;
            watch.begin(format!("{}, {player}", rules.id()), decisions.len() as u64);
            for (position, draw) in decisions {
                let (seconds, ranking) =
                    self.best_of(|| computer.think(position, *draw, RandomStream::new(0), watch))?;
                total += seconds;
                slowest = slowest.max(seconds);
                nodes += ranking.counts.nodes();
                watch.advance(1);
            }
            let positions: Vec<Position> =
                decisions.iter().map(|&(position, _)| position).collect();
            let count = decisions.len() as f64;
            let times = 100_000usize.div_ceil(positions.len());
            let (evaluating, _) = self.best_of(|| computer.time_evaluation(&positions, times))?;
            Ok(json!({
                "player": player, "mean_seconds": total / count, "slowest_seconds": slowest, "mean_nodes": nodes as f64 / count,
                "nodes_per_second": nodes as f64 / total, "evaluations_per_second": count * times as f64 / evaluating,
            }))
        })
    }
}

/// Real decisions, spread evenly over a few seeded random games.
fn sample(rules: &RuleSet) -> Result<Vec<(Position, Draw)>, Error> {
    let mut games = Match::new(rules.clone(), [Player::Random]);
    let mut found = Vec::new();
    games.games = 4;
    games.most_moves = 5000;
    games.records = true;
    games.run(None, &Watch::default(), &mut |game: PlayedGame| {
        let Some(record) = game.record else {
            return Ok(());
        };
        let game = Session::restore_with(rules.clone(), &record)?;
        let turns = game.turns().iter().enumerate();
        found.extend(
            turns.map(|(index, turn)| (game.position_after(index), turn.draw, turn.forced)),
        );
        Ok(())
    })?;
    if found.iter().any(|&(_, _, forced)| !forced) {
        found.retain(|&(_, _, forced)| !forced);
    }
    Ok((0..POSITIONS)
        .map(|index| found[(2 * index + 1) * found.len() / (2 * POSITIONS)])
        .map(|(position, draw, _)| (position, draw))
        .collect())
}
