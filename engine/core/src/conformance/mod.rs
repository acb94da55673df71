//! Checks that a game keeps the promises of the [`Game`] trait, by playing seeded random games.
//!
//! A game's own test is one line: `raceboard_core::conformance::check::<MyGame>(20)`.

mod promises;

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use crate::record::{MAX_MOVES, Record, RecordedRules, RecordedSeat, RecordedTurn};
use crate::variant::{self, Variant};
use crate::{Choice, Deal, Dealer, Draw, Game, Observation, Position, Referee, Team, Turn};
use promises::{check_move_numbers, check_moves, check_position, check_symmetry, require};

/// A broken promise, with the game that shows it.
#[derive(Debug, thiserror::Error)]
#[error("{problem}\nTo replay, put this in a file and run `raceboard resume FILE`:\n{}", record.write())]
struct Failure {
    problem: String,
    record: Box<Record>,
}

/// Plays `games` random games of every variant that comes with `G`. Each must end.
///
/// # Panics
/// On the first broken promise, with a saved game that shows it.
pub fn check<G: Game>(games: u64) {
    for (name, _) in G::INFO.variants {
        let built =
            Variant::shipped(&G::INFO, name).and_then(|shipped| variant::build::<G>(shipped.rules));
        let (game, options) = built.unwrap_or_else(|error| panic!("{name} does not load: {error}"));
        for seed in 0..games {
            match check_game(&game, &options, seed, MAX_MOVES) {
                Ok(Some(_)) => {}
                Ok(None) => panic!("{name} with seed {seed} has not ended after {MAX_MOVES} moves"),
                Err(failure) => panic!("{name}: {failure}"),
            }
        }
    }
}

/// For property tests: any options must either be refused, naming an option, or play by the promises for
/// `most_moves`. Says whether they played, so that a test can insist that some do: `prop_assume!(plays(…))`.
///
/// # Panics
/// If they do neither.
#[must_use]
pub fn plays<G: Game>(options: &Value, seed: u64, most_moves: usize) -> bool {
    let (game, options) =
        match variant::build::<G>(options.as_object().cloned().unwrap_or_default()) {
            Ok(built) => built,
            Err(refusal) => {
                assert!(
                    matches!(refusal.fault, crate::json::Fault::Option(_)),
                    "the refusal names no option: {refusal}"
                );
                return false;
            }
        };
    if let Err(failure) = check_game(&game, &options, seed, most_moves) {
        panic!("{failure}");
    }
    true
}

/// Checks a file of cases, which blank lines divide. A case is a line with its name, a line `variant changes | position
/// | draw`, and a line for each distinct result. Positions are in their short form, without discards, and a won game
/// has turn 0. A block that begins with `#` is a comment.
///
/// # Panics
/// On the first case that fails or cannot be read.
pub fn check_cases<G: Game>(cases: &str) {
    for case in cases
        .replace('\r', "")
        .split("\n\n")
        .filter(|case| !case.starts_with('#'))
    {
        let lines: Vec<&str> = case.lines().collect();
        let [name, question, expected @ ..] = &lines[..] else {
            panic!("not a case: {case}")
        };
        let [rules, position, draw] = question.split(" | ").collect::<Vec<_>>()[..] else {
            panic!("not a case: {case}")
        };
        let found =
            results::<G>(rules, position, draw).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!(
            found,
            expected.iter().map(|&result| result.to_owned()).collect(),
            "{name}"
        );
    }
}

fn results<G: Game>(
    rules: &str,
    position: &str,
    draw: &str,
) -> Result<BTreeSet<String>, Box<dyn std::error::Error>> {
    let words: Vec<&str> = rules.split(' ').collect();
    let game: G = variant::load(words[0], &words[1..])?;
    let position = Position::from_text(game.spec(), position)?;
    let text = |mut choice: Choice| {
        choice.result.discards = Default::default();
        choice.result.to_text(game.spec())
    };
    Ok(game
        .choices(&position, game.spec().chance.find(position.discards, draw)?)?
        .into_iter()
        .map(text)
        .collect())
}

/// Plays one random game of the rule set built from `options`, checking every legal move on the way. Returns the
/// winner, or `None` if there is none after `most_moves`.
fn check_game<G: Game>(
    game: &G,
    options: &Map<String, Value>,
    seed: u64,
    most_moves: usize,
) -> Result<Option<Team>, Failure> {
    let spec = game.spec();
    let name = G::INFO.name.to_owned();
    let options = options.clone();
    let rules = RecordedRules {
        game: name.clone(),
        variant: name,
        name: "Conformance check".into(),
        options,
    };
    let seat = |side: &crate::Side| RecordedSeat {
        name: side.name.into(),
        symbol: side.symbol,
        player: "human".into(),
    };
    let mut record = Record::new(
        rules,
        spec.sides.iter().map(seat).collect(),
        seed,
        game.opening().to_json(spec),
    );
    spec.check_conventions()
        .and_then(|()| play_out(game, &mut record, most_moves))
        .map_err(|problem| Failure {
            problem,
            record: Box::new(record),
        })
}

fn pick(mut choices: Vec<Choice>, dealer: &Dealer) -> Choice {
    choices.swap_remove(dealer.player_stream().below(choices.len()))
}

/// Checks the moves of each card that the mover holds, and gives those of the hand.
fn check_hand<G: Game>(
    game: &G,
    state: &G::State,
    position: &Position,
) -> Result<Vec<Choice>, String> {
    let bare = Position::of(game, state, Default::default());
    for card in position.hands.known(position.turn).kinds() {
        check_symmetry(game, &bare, card, &check_moves(game, state, &bare, card)?)?;
    }
    let seen = Observation::of_mover(position);
    check_position(game, seen.position())?;
    game.choices(seen.position(), Draw::HAND)
        .map_err(|error| error.to_string())
}

fn play_out<G: Game>(
    game: &G,
    record: &mut Record,
    most_moves: usize,
) -> Result<Option<Team>, String> {
    let spec = game.spec();
    let mut dealer = Dealer::new(record.seed);
    let mut position = game.opening();

    let mut last = position;
    let winner = loop {
        let state = check_position(game, &position)?;
        let seat = match game.turn(&state) {
            Turn::Won(team) => break Some(team),
            Turn::Draws(_) if record.turns.len() == most_moves => break None,
            Turn::Draws(seat) => seat,
        };
        let (name, choice);
        if spec.chance.hands().is_some() {
            let deal = Deal::by(&mut dealer, spec, &position);
            dealer.count_turn();
            name = deal.write(spec, |_| true);
            record.draw = Some(name.clone());
            choice = pick(check_hand(game, &state, deal.position())?, &dealer);
            position = deal.after(spec, &choice);
            last = choice.result;
        } else {
            let draw = dealer.deal(&spec.chance, position.discards, seat);
            name = spec.chance.outcome(draw).name.clone();
            record.draw = Some(name.clone());
            let choices = check_moves(game, &state, &position, draw)?;
            check_symmetry(game, &position, draw, &choices)?;
            check_move_numbers(game, &position, draw)?;
            choice = pick(choices, &dealer);
            (position, last) = (choice.result, choice.result);
        }
        record.draw = None;
        record.turns.push(RecordedTurn {
            draw: name,
            notation: choice.notation,
        });
    };
    let read = Record::parse(record.write().as_bytes())
        .map_err(|error| format!("the save is unreadable: {error}"))?;
    let (start, turns) = read.replay(game)?;
    let end = turns.last().map_or(start, |last| last.choice.result);
    require!(
        read == *record && end == last,
        "the save does not replay to the same position"
    );
    Ok(winner)
}
