//! Backgammon: one game, won or lost, with no cube.
//!
//! ```
//! use raceboard_backgammon::Backgammon;
//! use raceboard_core::{Game, Referee, variant};
//!
//! let game: Backgammon = variant::load("classic", &[])?;
//! let six_five = game.spec().chance.find(Default::default(), "6-5")?;
//! assert_eq!(game.choices(&game.opening(), six_five)?.len(), 7);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod army;
mod board;
mod identifiers;
mod inputs;
mod moves;
mod rules;

use std::collections::HashSet;
use std::hash::Hash;

use raceboard_core::{
    Counts, Draw, Event, Events, Game, Identifier, Impossible, Info, Landing, LegLimits, Memory,
    Motion, Place, Position, PositionError, RulesError, Seat, Situation, Spec, Team, Turn,
};

use army::{Army, BAR, OFF, POINTS, mirrored, rearmost_first};
use board::{THROWS, place};
use moves::Generator;
pub use moves::Move;
pub use rules::{Rules, Setup};

/// A rule set of backgammon.
#[derive(Debug)]
pub struct Backgammon {
    spec: Spec,
    opening: Army,
}

/// A position of backgammon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    armies: [Army; 2],
    turn: Seat,
    /// Whether nobody has moved yet.
    is_opening: bool,
}

impl State {
    /// A seat's army, and its enemy's.
    #[inline]
    fn sides(&self, seat: Seat) -> (&Army, &Army) {
        (
            &self.armies[seat.index() & 1],
            &self.armies[!seat.index() & 1],
        )
    }

    /// Whether a throw is a double before the first move, which is thrown again.
    #[inline]
    fn is_void(&self, (high, low): (u8, u8)) -> bool {
        self.is_opening && high == low
    }

    #[inline]
    fn list(&self, draw: Draw, every_order: bool, out: &mut Vec<Move>) {
        let dice = THROWS[draw.index()];
        if self.is_void(dice) {
            return out.push(Move::default());
        }
        let (army, enemy) = self.sides(self.turn);
        let open = POINTS & !mirrored(enemy.made);
        Generator {
            army,
            open,
            blots: mirrored(enemy.blots()),
            every_order,
        }
        .list(dice, out);
    }

    /// Like `list`, without any move whose `key` an earlier one has.
    fn list_distinct<K: Hash + Eq>(
        &self,
        draw: Draw,
        every_order: bool,
        out: &mut Vec<Move>,
        key: impl Fn(Move) -> K,
    ) {
        let mut all = Vec::new();
        let mut seen = HashSet::new();
        self.list(draw, every_order, &mut all);
        out.extend(all.into_iter().filter(|&mv| seen.insert(key(mv))));
    }
}

impl Backgammon {
    /// How far a seat's pawn on a place has to go.
    fn pips(&self, seat: Seat, place: Place) -> Option<u8> {
        Some(BAR - self.spec.board.step(seat, place)? as u8)
    }

    /// Why one die cannot move the pawn with so many pips to go, if it cannot.
    fn hindrance(state: &State, seat: Seat, from: u8, die: u8) -> Option<String> {
        let (army, enemy) = state.sides(seat);
        if army.movers(POINTS & !mirrored(enemy.made), die) >> from & 1 == 1 {
            None
        } else if from > die {
            Some(format!("{} is held by the other side", from - die))
        } else if army.rearmost() > 6 {
            Some("no pawn may bear off until all are in the home board, on 1 to 6".to_owned())
        } else {
            Some(format!("a {die} may bear off only the rearmost pawn"))
        }
    }
}

/// A `static`, since the bytes behind a `const` are copied into each unit that uses them.
/// An array, since each crate that reads `INFO` would get its own copy of what a reference here led to.
static WEIGHTS: [&[u8]; 2] = [
    include_bytes!("../weights/classic.weights"),
    include_bytes!("../weights/hyper.weights"),
];

impl Game for Backgammon {
    const INFO: Info = Info::new(
        "backgammon",
        "Backgammon",
        &[
            ("classic", include_str!("../variants/classic.json")),
            ("hyper", include_str!("../variants/hyper.json")),
        ],
    )
    .with_twin(include_str!("../twin.json"))
    .with_about("Backgammon is a race of two dice, in which the sides pass through each other and a lone pawn can be hit.")
    .with_minutes(&[6, 2])
    .with_weights(&WEIGHTS);

    type Rules = Rules;
    type State = State;
    type Move = Move;

    fn new(rules: Rules) -> Result<Self, RulesError> {
        let points = rules.opening()?;
        let mut opening = Army::default();
        for pips in points
            .iter()
            .flat_map(|&(pips, pawns)| vec![pips; pawns.into()])
        {
            opening.add(pips);
        }
        Ok(Self {
            spec: board::spec(rules.pawns.get(), rules.sentences(&points))?,
            opening,
        })
    }

    #[inline]
    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn start(&self) -> State {
        State {
            armies: [self.opening; 2],
            turn: Seat(0),
            is_opening: true,
        }
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        let winner = state.armies.iter().position(|army| army.held == 1 << OFF);
        winner.map_or(Turn::Draws(state.turn), |team| Turn::Won(Team(team as u8)))
    }

    fn moves(&self, state: &State, draw: Draw, out: &mut Vec<Move>) {
        state.list_distinct(draw, false, out, |mv| {
            let mut after = *state;
            self.play(&mut after, draw, mv, &mut ());
            after
        });
    }

    #[inline]
    fn essential_moves(&self, state: &State, draw: Draw, out: &mut Vec<Move>) {
        state.list(draw, false, out);
    }

    fn move_orders(&self, state: &State, draw: Draw, out: &mut Vec<Move>) {
        // Either die may bear off the same pawn, and the two are then written alike.
        let ends = |(from, die): (u8, u8)| (from, from.saturating_sub(die));
        state.list_distinct(draw, true, out, |mv| {
            Vec::from_iter(mv.legs(THROWS[draw.index()]).map(ends))
        });
    }

    fn counts(&self, state: &State, draw: Draw) -> Counts {
        let (high, low) = THROWS[draw.index()];
        let dice = [high, low].map(u8::cast_signed);
        match high == low {
            _ if state.is_void((high, low)) => Counts::Whole,
            true => Counts::Each(dice.repeat(2)),
            false => Counts::Each(dice.into()),
        }
    }

    fn landing(&self, state: &State, by: Seat, at: Place) -> Landing {
        let (_, enemy) = state.sides(by);
        match self.pips(by, at).map(|pips| 1 << pips) {
            None => Landing::Refused("off its route"),
            Some(point) if mirrored(enemy.made) & point != 0 => {
                Landing::Refused("two or more enemies there")
            }
            Some(point) if mirrored(enemy.blots()) & point != 0 => Landing::Bumps(Seat(by.0 ^ 1)),
            Some(_) => Landing::Free,
        }
    }

    #[inline]
    fn play(&self, state: &mut State, draw: Draw, mv: Move, events: &mut impl Events) {
        let dice = THROWS[draw.index()];
        if state.is_void(dice) {
            return events.report(Event::Again);
        }
        let seat = state.turn;
        let other = Seat(seat.0 ^ 1);
        for (from, die) in mv.legs(dice) {
            let to = from.saturating_sub(die);
            let army = &mut state.armies[seat.index() & 1];
            army.remove(from);
            army.add(to);
            events.trip(
                seat,
                place(seat, from),
                place(seat, to),
                Motion::Forward(from - to),
            );
            let enemy = &mut state.armies[other.index() & 1];
            if enemy.blots() >> (BAR - to) & 1 == 1 {
                enemy.remove(BAR - to);
                enemy.add(BAR);
                events.trip(other, place(seat, to), place(other, BAR), Motion::Bumped);
            }
        }
        state.is_opening = false;
        state.turn = other;
    }

    #[inline]
    fn pawns(&self, state: &State, mut visit: impl FnMut(Seat, Place)) {
        for (seat, army) in [Seat(0), Seat(1)].into_iter().zip(&state.armies) {
            for pips in rearmost_first(army.held) {
                for _ in 0..army.counts[usize::from(pips)] {
                    visit(seat, place(seat, pips));
                }
            }
        }
    }

    #[inline]
    fn memory(&self, state: &State) -> Memory {
        let mut memory = Memory::default();
        memory[0] = state.is_opening.into();
        memory
    }

    fn arrange(&self, position: &Position) -> Result<State, Impossible> {
        let mut armies = [Army::default(); 2];
        for (seat, army) in self.spec.seats().zip(&mut armies) {
            for &place in position.pawns(seat) {
                army.add(
                    self.pips(seat, place)
                        .ok_or(Impossible("a pawn is off its route"))?,
                );
            }
        }
        if armies[0].held & mirrored(armies[1].held) != 0 {
            return Err(Impossible("both sides stand on one point"));
        }
        Ok(State {
            armies,
            turn: position.turn,
            is_opening: position.memory[0] > 0,
        })
    }

    fn input_count(&self) -> usize {
        inputs::COUNT
    }

    #[inline]
    fn inputs(&self, state: &State, visit: impl FnMut(usize)) {
        let (mover, other) = state.sides(state.turn);
        inputs::visit(mover, other, visit);
    }

    fn identifiers(&self, position: &Position, draw: Option<Draw>) -> Vec<Identifier> {
        identifiers::write(position, draw)
    }

    fn read_identifier(&self, text: &str) -> Option<Result<Situation, PositionError>> {
        identifiers::read(text, self.spec.pawns)
    }

    fn void_reason(&self, state: &State, draw: Draw) -> Option<String> {
        let is_void = state.is_void(THROWS[draw.index()]);
        is_void.then(|| "a first double is thrown again".to_owned())
    }

    fn leg_limits(&self) -> LegLimits {
        LegLimits::counting(1..=6)
    }

    fn obstacle(&self, state: &State, draw: Draw, seat: Seat, from: Place) -> Option<String> {
        let (high, low) = THROWS[draw.index()];
        let from = self.pips(seat, from)?;
        if let Some(reason) = self.void_reason(state, draw) {
            return Some(reason);
        }
        if state.sides(seat).0.rearmost() == BAR && from != BAR {
            return Some("the pawn on the bar must enter first".to_owned());
        }
        Some(
            match [high, low].map(|die| Self::hindrance(state, seat, from, die)) {
                [Some(first), Some(second)] if first == second => first,
                [Some(first), Some(second)] => format!("{first}, and {second}"),
                _ => "both dice must be played if they can, and otherwise the higher".to_owned(),
            },
        )
    }
}
