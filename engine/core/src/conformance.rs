//! Checks that a game keeps the promises of the [`Game`] trait, by playing seeded random games.
//!
//! A game's own test is one line: `raceboard_core::conformance::check::<MyGame>(20)`.

use std::collections::{BTreeSet, HashSet};

use serde_json::{Map, Value};

use crate::record::{MAX_MOVES, Record, RecordedRules, RecordedSeat, RecordedTurn};
use crate::variant::{self, Variant};
use crate::{
    Choice, Dealer, Draw, Event, Game, Kind, Landing, MAX_PAWNS, MAX_SEATS, Motion, Position,
    Referee, Spec, Team, Turn,
};

/// A broken promise, with the game that shows it.
#[derive(Debug, thiserror::Error)]
#[error("{problem}\nTo replay, put this in a file and run `raceboard resume FILE`:\n{}", record.write())]
struct Failure {
    problem: String,
    record: Box<Record>,
}

macro_rules! require {
    ($condition:expr, $($problem:tt)+) => {
        if !$condition {
            return Err(format!($($problem)+));
        }
    };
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

/// For property tests: any options must either be refused, naming an option, or play by the promises for `most_moves`.
///
/// # Panics
/// If they do neither.
pub fn check_options<G: Game>(options: &Value, seed: u64, most_moves: usize) {
    match variant::build::<G>(options.as_object().cloned().unwrap_or_default()) {
        Ok((game, options)) => {
            _ = check_game(&game, &options, seed, most_moves).map_err(|failure| panic!("{failure}"))
        }
        Err(refusal) => assert!(
            refusal.problem.starts_with("option `"),
            "the refusal names no option: {refusal}"
        ),
    }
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
    let (name, options) = (G::INFO.name.to_owned(), options.clone());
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
    check_spec(spec)
        .and_then(|()| play_out(game, &mut record, most_moves))
        .map_err(|problem| Failure {
            problem,
            record: Box::new(record),
        })
}

fn check_spec(spec: &Spec) -> Result<(), String> {
    require!(
        (2..=MAX_SEATS).contains(&spec.sides.len()),
        "there must be 2 to {MAX_SEATS} seats"
    );
    require!(
        (1..=MAX_PAWNS).contains(&spec.pawns),
        "each seat must have 1 to {MAX_PAWNS} pawns"
    );
    require!(
        spec.teams() > 1 && spec.sides[0].team == Team(0),
        "there must be two teams, with seat 0 in team 0"
    );
    require!(!spec.rules.is_empty(), "the rules have no sentences");
    for seat in spec.seats() {
        require!(
            spec.board.site(spec.board.home(seat)).kind == Kind::Home,
            "a route does not end in a Home"
        );
        for &place in spec.board.route(seat) {
            let name = spec.board.name(place);
            require!(
                spec.board.find(seat, name) == Some(place),
                "two places on one route are called {name}"
            );
        }
    }
    Ok(())
}

fn play_out<G: Game>(
    game: &G,
    record: &mut Record,
    most_moves: usize,
) -> Result<Option<Team>, String> {
    let (spec, mut dealer, mut position) = (game.spec(), Dealer::new(record.seed), game.opening());
    let winner = loop {
        let state = check_position(game, &position)?;
        let seat = match game.turn(&state) {
            Turn::Won(team) => break Some(team),
            Turn::Draws(_) if record.turns.len() == most_moves => break None,
            Turn::Draws(seat) => seat,
        };
        let draw = dealer.deal(&spec.chance, position.discards, seat);
        let name = &spec.chance.outcome(draw).name;
        record.draw = Some(name.clone());
        let mut choices = check_moves(game, &state, &position, draw)?;
        let choice = choices.swap_remove(dealer.whim().below(choices.len()));
        record.draw = None;
        record.turns.push(RecordedTurn {
            draw: name.clone(),
            notation: choice.notation,
        });
        position = choice.result;
    };
    let read = Record::parse(record.write().as_bytes())
        .map_err(|error| format!("the save is unreadable: {error}"))?;
    let (start, turns) = read.replay(game)?;
    let end = turns.last().map_or(start, |last| last.choice.result);
    require!(
        read == *record && end == position,
        "the save does not replay to the same position"
    );
    Ok(winner)
}

fn check_position<G: Game>(game: &G, position: &Position) -> Result<G::State, String> {
    let spec = game.spec();
    let state = position.state(game).map_err(|error| error.to_string())?;
    require!(
        Position::of(game, &state, position.discards) == *position,
        "`arrange` and `pawns` disagree"
    );
    require!(
        Position::from_text(spec, &position.to_text(spec)) == Ok(*position),
        "the position does not read back"
    );
    let mut highest = None;
    game.inputs(&state, |input| highest = highest.max(Some(input)));
    require!(
        highest.is_none_or(|input| input < game.input_count()),
        "an input is not below `input_count`"
    );
    Ok(state)
}

fn check_moves<G: Game>(
    game: &G,
    state: &G::State,
    position: &Position,
    draw: Draw,
) -> Result<Vec<Choice>, String> {
    let (mut moves, mut essential) = (Vec::new(), Vec::new());
    game.moves(state, draw, &mut moves);
    game.essential_moves(state, draw, &mut essential);
    require!(!moves.is_empty(), "there is no move, not even a pass");
    let result = |&mv: &G::Move| {
        let mut after = *state;
        game.play(&mut after, draw, mv, &mut ());
        after
    };
    let results = |moves: &[G::Move]| moves.iter().map(result).collect::<HashSet<_>>();
    require!(
        results(&moves) == results(&essential),
        "`essential_moves` and `moves` give different results"
    );

    let choices: Vec<Choice> = moves
        .iter()
        .map(|&mv| Choice::of(game, state, position.discards, draw, mv))
        .collect();
    for (mv, choice) in moves.iter().zip(&choices) {
        let name = &choice.notation;
        require!(
            choices
                .iter()
                .filter(|other| other.is_written(name))
                .count()
                == 1,
            "two moves are written {name}"
        );
        let rebuilt = choice
            .result
            .state(game)
            .map_err(|error| format!("after {name}: {error}"))?;
        if let Turn::Draws(_) = game.turn(&rebuilt) {
            require!(
                rebuilt == result(mv),
                "after {name}, two different states stand for one position"
            );
            let again = choice.events.contains(&Event::Again);
            require!(
                again == (choice.result.turn == position.turn),
                "{name} misreports who draws next"
            );
        }
        check_events(game, state, position, choice)?;
    }
    Ok(choices)
}

fn check_events<G: Game>(
    game: &G,
    state: &G::State,
    position: &Position,
    choice: &Choice,
) -> Result<(), String> {
    let (name, mut replayed) = (&choice.notation, *position);
    for trip in choice.trips() {
        require!(
            replayed.follow(trip),
            "{name} reports a pawn leaving a place where there is none"
        );
    }
    let same = |seat| replayed.pawns(seat) == choice.result.pawns(seat);
    require!(
        game.spec().seats().all(same),
        "the events of {name} do not lead to its result"
    );
    let steps = |position: &Position| {
        game.spec()
            .seats()
            .map(|seat| position.steps(&game.spec().board, seat))
            .sum::<usize>()
    };
    require!(
        !game.never_loses_ground() || steps(&choice.result) >= steps(position),
        "{name} loses ground after all"
    );
    if let Some(leg) = choice
        .legs()
        .next()
        .filter(|leg| leg.motion != Motion::Swap)
    {
        let struck = |seat| {
            choice
                .trips()
                .any(|trip| trip.seat == seat && trip.from == leg.to)
        };
        match game.landing(state, leg.seat, leg.to) {
            Landing::Refused(reason) => {
                return Err(format!("{name} is listed, but `landing` says: {reason}"));
            }
            Landing::Bumps(seat) => {
                require!(struck(seat), "{name} should bump a pawn, but does not")
            }
            Landing::Free => {}
        }
    }
    Ok(())
}
