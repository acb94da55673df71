//! What must hold of one position and its moves.

use std::collections::HashSet;

use crate::{
    Choice, Draw, Event, Game, Landing, Motion, Position, Referee, Seat, Spec, Trip, Turn,
};

macro_rules! require {
    ($condition:expr, $($problem:tt)+) => {
        if !$condition {
            return Err(format!($($problem)+));
        }
    };
}

pub(super) use require;

pub(super) fn check_position<G: Game>(game: &G, position: &Position) -> Result<G::State, String> {
    let spec = game.spec();
    let state = position.state(game).map_err(|error| error.to_string())?;
    let mut shown = Position::of(game, &state, position.discards);
    shown.hands = position.hands;
    require!(shown == *position, "`arrange` and `pawns` disagree");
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

pub(super) fn check_moves<G: Game>(
    game: &G,
    state: &G::State,
    position: &Position,
    draw: Draw,
) -> Result<Vec<Choice>, String> {
    let mut moves = Vec::new();
    let mut essential = Vec::new();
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
    check_notation(&choices)?;
    let mut orders = Vec::new();
    game.move_orders(state, draw, &mut orders);
    if orders != moves {
        require!(
            results(&moves) == results(&orders),
            "`move_orders` and `moves` give different results"
        );
        let orders = Vec::from_iter(
            orders
                .iter()
                .map(|&mv| Choice::of(game, state, position.discards, draw, mv)),
        );
        check_notation(&orders)?;
        orders
            .iter()
            .try_for_each(|choice| check_events(game, state, position, choice))?;
    }
    for (mv, choice) in moves.iter().zip(&choices) {
        let name = &choice.notation;
        let rebuilt = choice
            .result
            .state(game)
            .map_err(|error| format!("after {name}: {error}"))?;
        if let Turn::Draws(_) = game.turn(&rebuilt) {
            require!(
                rebuilt == result(mv),
                "after {name}, the state holds more than its position shows: declare a counter for the rest, and keep alike pawns in order"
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

fn check_notation(choices: &[Choice]) -> Result<(), String> {
    let mut written = HashSet::new();
    for Choice { notation, .. } in choices {
        require!(
            written.insert(notation.to_lowercase()),
            "two moves are written {notation}"
        );
    }
    Ok(())
}

fn check_events<G: Game>(
    game: &G,
    state: &G::State,
    position: &Position,
    choice: &Choice,
) -> Result<(), String> {
    let name = &choice.notation;
    let mut replayed = *position;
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
    let limits = game.leg_limits();
    require!(
        choice
            .legs()
            .all(|leg| limits.allows(game.spec(), choice.mover, leg)),
        "{name} has a leg beyond `leg_limits`"
    );
    let board = &game.spec().board;
    // A pawn that comes back to its own square would seem to be in its own way.
    let arrives =
        |leg: &Trip| leg.motion != Motion::Swap && board.cell(leg.from) != board.cell(leg.to);
    if let Some(leg) = choice.legs().next().filter(arrives) {
        let struck = |seat| {
            choice
                .trips()
                .any(|trip| trip.seat == seat && board.cell(trip.from) == board.cell(leg.to))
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

/// The position after each seat has handed its pawns, and the turn, to the next.
fn rotated(spec: &Spec, position: &Position) -> Option<Position> {
    let next = |seat: Seat| Seat((seat.0 + 1) % spec.sides.len() as u8);
    let mut rotated = position.without_pawns();
    rotated.turn = next(position.turn);
    for seat in spec.seats() {
        for &place in position.pawns(seat) {
            let step = spec.board.step(seat, place)?;
            rotated.add(next(seat), *spec.board.route(next(seat)).get(step)?);
        }
    }
    Some(rotated)
}

/// Tables and weights keep one value for all rotations of a position, if [`Spec::symmetric`] lets them.
pub(super) fn check_symmetry<G: Game>(
    game: &G,
    position: &Position,
    draw: Draw,
    choices: &[Choice],
) -> Result<(), String> {
    let spec = game.spec();
    let cannot_recur = game.never_loses_ground() && *position == game.opening();
    if !spec.symmetric || cannot_recur {
        return Ok(());
    }
    // Whose turn it is means nothing once the game is won.
    let comparable = |mut result: Position| {
        if let Ok(Turn::Won(_)) = game.turn_of(&result) {
            result.turn = Seat(0);
            result.memory = Default::default();
        }
        result
    };
    let due: Option<HashSet<Position>> = choices
        .iter()
        .map(|choice| rotated(spec, &choice.result).map(comparable))
        .collect();
    let theirs = rotated(spec, position).and_then(|position| game.choices(&position, draw).ok());
    let found = theirs.map(|choices| {
        choices
            .iter()
            .map(|choice| comparable(choice.result))
            .collect()
    });
    require!(
        due.is_some() && due == found,
        "`symmetric` is set, but the next seat has other moves in the same position"
    );
    Ok(())
}

/// The solver makes a [numbered](Game::move_number) move once, for all the ways to share out the same steps.
pub(super) fn check_move_numbers<G: Game>(
    game: &G,
    position: &Position,
    draw: Draw,
) -> Result<(), String> {
    let numbered = |position: &Position| {
        let Ok(state) = position.state(game) else {
            return Vec::new();
        };
        let mut moves = Vec::new();
        if game.turn(&state).mover().is_some() {
            game.essential_moves(&state, draw, &mut moves);
        }
        let outcome = |mv| {
            let number = game.move_number(mv)?;
            let (mut after, mut events) = (state, Vec::new());
            game.play(&mut after, draw, mv, &mut events);
            Some((number, (events, game.turn(&after).mover()?)))
        };
        Vec::from_iter(moves.into_iter().filter_map(outcome))
    };
    let own = numbered(position);
    if own.is_empty() {
        return Ok(());
    }
    for other in recoloured(game.spec(), position).chain([*position]) {
        for (number, theirs) in numbered(&other) {
            require!(
                own.iter()
                    .all(|(ours, outcome)| *ours != number || *outcome == theirs),
                "two moves have the `move_number` {number}, but do not do the same"
            );
        }
    }
    Ok(())
}

/// The positions in which the first seat's rearmost pawn has changed steps with one of the second's that is not Home.
fn recoloured(spec: &Spec, position: &Position) -> impl Iterator<Item = Position> {
    let board = &spec.board;
    position.pawns(Seat(1)).iter().filter_map(move |&theirs| {
        let mut other = *position;
        let pawns = [(Seat(0), position.pawns(Seat(0))[0]), (Seat(1), theirs)];
        for (seat, place) in pawns {
            other.remove(seat, place);
        }
        for (seat, place) in pawns {
            let rival = Seat(1 - seat.0);
            let step = board
                .step(seat, place)
                .filter(|_| place != board.home(seat))?;
            other.add(rival, *board.route(rival).get(step)?);
        }
        Some(other)
    })
}
