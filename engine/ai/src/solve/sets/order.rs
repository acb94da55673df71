//! Finding out from the rules whether a game can be solved set by set.

use raceboard_core::{Game, Position, RandomStream, Seat, Spec, Turn};

use crate::Successors;
use crate::solve::numbering::{Memories, has_home};

/// The trial ends after so many moves, or so many placements.
const MOVES: usize = 100_000;
const PLACEMENTS: u64 = 20_000;

/// The steps of all pawns, whoever owns them, in rising order.
fn steps(spec: &Spec, position: &Position) -> Vec<usize> {
    let of_seat = |seat| {
        let pawns = position.pawns(seat).iter();
        pawns.filter_map(move |&place| spec.board.step(seat, place))
    };
    let mut steps = Vec::from_iter(spec.seats().flat_map(of_seat));
    steps.sort_unstable();
    steps
}

/// Some pawns strewn at random, with the others Home. They may well not fit together.
fn strewn(spec: &Spec, most_out: usize, random: RandomStream) -> Position {
    let board = &spec.board;
    let memories = Memories::of(board);
    let mut position = Position::default();
    position.turn = Seat(random.branch(2).below(2) as u8);
    position.memory = memories.memory(random.branch(3).below(memories.count() as usize));
    let mut room = most_out;
    for seat in [position.turn, Seat(1 - position.turn.0)] {
        let (route, random) = (board.route(seat), random.branch(seat.0.into()));
        let out = match has_home(board) {
            true => 1 + random.below(spec.pawns.min(room - usize::from(seat == position.turn))),
            false => spec.pawns,
        };
        room -= out;
        for pawn in 0..spec.pawns {
            let anywhere = route[random.branch(pawn as u64).below(route.len())];
            position.add(
                seat,
                if pawn < out {
                    anywhere
                } else {
                    board.home(seat)
                },
            );
        }
    }
    position
}

/// The most that a move adds to the sum of all pawns' steps, provided that every move either adds to it or leaves the
/// same steps occupied. It tries placements at random, so it can miss a rare move. Solving meets them all.
pub(in crate::solve) fn reach<G: Game>(game: &G, most_out: usize) -> Option<usize> {
    let spec = game.spec();
    let mut successors = Successors::default();
    let (mut reach, mut moves) = (1, 0);
    let placements = (0..PLACEMENTS).map(|seed| strewn(spec, most_out, RandomStream::new(seed)));
    for position in placements {
        let is_in_play = |state: &G::State| matches!(game.turn(state), Turn::Draws(_));
        let Some(state) = position.state(game).ok().filter(is_in_play) else {
            continue;
        };
        let before = steps(spec, &position);
        for (draw, _) in spec.chance.outcomes() {
            for (_, after) in successors.of(game, &state, draw) {
                let after = steps(spec, &Position::of(game, after, Default::default()));
                let [from, to] = [&before, &after].map(|steps| steps.iter().sum::<usize>());
                if to <= from && after != before {
                    return None;
                }
                reach = reach.max(to - from);
                moves += 1;
            }
        }
        if moves >= MOVES {
            break;
        }
    }
    Some(reach)
}
