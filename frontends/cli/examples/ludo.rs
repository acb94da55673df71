//! A small Ludo, added to raceboard from outside: `cargo run --release --example ludo`.

use raceboard::Plugin;
use raceboard_core::{
    Area, Board, Colour, Counter, Draw, Event, Events, Game, Impossible, Info, Kind, Landing,
    Memory, Motion, Place, Position, Ranged, RulesError, Seat, Side, Site, Spec, Team, Throw, Turn,
    dead_end,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The options of Ludo.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Rules {
    /// How many play.
    players: Ranged<2, 4>,
    /// Pawns for each player.
    pawns: Ranged<1, 4>,
    /// The faces of the die.
    throws: Vec<Throw>,
}

const CLASSIC: &str = r#"{
  "name": "Little Ludo",
  "about": "Once round a ring of 24 squares, with a die.",
  "rules": {"players": 4, "pawns": 2, "throws": [
    {"distance": 1, "weight": 1}, {"distance": 2, "weight": 1}, {"distance": 3, "weight": 1},
    {"distance": 4, "weight": 1}, {"distance": 5, "weight": 1}, {"distance": 6, "weight": 1, "again": true}
  ]}
}"#;

const RING: u8 = 24;
/// A pawn's steps run from 0 in Start, through the ring, to this.
const HOME: u8 = RING + 1;
/// The most extra throws in a row.
const LONGEST_RUN: u8 = 2;

struct Ludo {
    throws: Vec<Throw>,
    spec: Spec,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct State {
    /// Each seat's pawns in rising order, so that equal positions are equal states. Pawns not in the game are Home.
    steps: [[u8; 4]; 4],
    turn: Seat,
    /// The extra throws that this seat has had in a row.
    run: u8,
}

fn board(players: u8) -> Board {
    // Each quarter of the board is the one before it, turned clockwise on a 7 x 7 grid.
    let turned = |quarter, cell| (0..quarter).fold(cell, |(column, row), _| (6 - row, column));
    let square = |index: u8| {
        let (column, row) = turned(index / 6, (index % 6, 0));
        Site::square((index + 1).to_string(), column, row)
    };
    let mut sites: Vec<Site> = (0..RING).map(square).collect();
    let mut routes = Vec::new();
    for seat in 0..players {
        let start = Place(sites.len() as u8);
        for (name, kind, cell) in [("start", Kind::Start, (1, 1)), ("home", Kind::Home, (1, 2))] {
            let (column, row) = turned(seat, cell);
            sites.push(Site::pool(name, kind, Seat(seat), Area::cell(column, row)));
        }
        let ring = (0..RING).map(|step| Place((6 * seat + 1 + step) % RING));
        routes.push(
            [start]
                .into_iter()
                .chain(ring)
                .chain([Place(start.0 + 1)])
                .collect(),
        );
    }
    let run = Counter::new("run", LONGEST_RUN).with_title("extra throws");
    Board::new(Colour::Ivory, sites, routes)
        .with_capacity(4, (0..RING).map(Place))
        .with_counters(vec![run])
}

impl Ludo {
    fn place(&self, seat: Seat, step: u8) -> Place {
        self.spec.board.route(seat)[usize::from(step)]
    }

    /// Whose pawns stand on a square of the ring, and how many.
    fn stack_on(&self, state: &State, place: Place) -> Option<(Seat, usize)> {
        let is_there =
            |seat, step: u8| (1..HOME).contains(&step) && self.place(seat, step) == place;
        let count = |seat: Seat| {
            state.steps[seat.index()]
                .iter()
                .filter(|&&step| is_there(seat, step))
                .count()
        };
        self.spec
            .seats()
            .map(|seat| (seat, count(seat)))
            .find(|&(_, pawns)| pawns > 0)
    }
}

impl Game for Ludo {
    const INFO: Info =
        Info::new("ludo", "Ludo", &[("classic", CLASSIC)]).with_seats_option("players");

    type Rules = Rules;
    type State = State;
    /// Which of the mover's pawns goes, or a pass.
    type Move = Option<usize>;

    fn new(
        Rules {
            players,
            pawns,
            throws,
        }: Rules,
    ) -> Result<Self, RulesError> {
        let onward = |step| {
            throws
                .iter()
                .map(|throw| step + throw.distance.get())
                .filter(|&to| to <= HOME)
                .collect()
        };
        if dead_end([0], HOME, onward).is_some() {
            return Err(RulesError::new(
                "throws",
                "a pawn could get stuck short of Home; add a throw of 1",
            ));
        }
        let colours = [
            ("Red", Colour::Red),
            ("Blue", Colour::Blue),
            ("Yellow", Colour::Yellow),
            ("Green", Colour::Green),
        ];
        let side = |(team, (name, colour)): (u8, (&'static str, _))| Side {
            name,
            symbol: name.as_bytes()[0].into(),
            colour,
            team: Team(team),
        };
        let mut rules = vec![
            Throw::odds(&throws),
            "Move a pawn forward by the throw, from Start too. If none can move, you pass.".into(),
            "Your pawns may share a square. Landing on a lone enemy sends it back to Start, but two are safe.".into(),
            "After one lap, Home needs an exact count. The first with every pawn Home wins.".into(),
        ];
        rules
            .extend(Throw::repeating(&throws).map(|throws| {
                format!("After a {throws} you throw again, at most twice in a row.")
            }));
        let spec = Spec {
            sides: (0..players.get()).zip(colours).map(side).collect(),
            pawns: pawns.get().into(),
            board: board(players.get()),
            chance: Throw::chance(&throws)?,
            symmetric: players.get() == 4,
            rules,
        };
        Ok(Self { throws, spec })
    }

    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn start(&self) -> State {
        let mut steps = [[HOME; 4]; 4];
        for seat in self.spec.seats() {
            steps[seat.index()][..self.spec.pawns].fill(0);
        }
        State {
            steps,
            turn: Seat(0),
            run: 0,
        }
    }

    fn turn(&self, state: &State) -> Turn {
        let winner = self
            .spec
            .seats()
            .find(|seat| state.steps[seat.index()] == [HOME; 4]);
        winner.map_or(Turn::Draws(state.turn), |seat| {
            Turn::Won(self.spec.team(seat))
        })
    }

    fn moves(&self, state: &State, draw: Draw, out: &mut Vec<Self::Move>) {
        let seat = state.turn;
        let distance = self.throws[draw.index()].distance.get();
        let listed = out.len();
        let own = state.steps[seat.index()];
        for (pawn, to) in own.map(|step| step + distance).into_iter().enumerate() {
            // Pawns on one place are alike, so only the first of them is offered.
            let is_twin = pawn > 0 && own[pawn] == own[pawn - 1];
            let is_refused = || {
                matches!(
                    self.landing(state, seat, self.place(seat, to)),
                    Landing::Refused(_)
                )
            };
            if distance > 0 && to <= HOME && !is_twin && !is_refused() {
                out.push(Some(pawn));
            }
        }
        if out.len() == listed {
            out.push(None);
        }
    }

    fn landing(&self, state: &State, by: Seat, at: Place) -> Landing {
        match self.stack_on(state, at).filter(|&(seat, _)| seat != by) {
            Some((seat, 1)) => Landing::Bumps(seat),
            Some(_) => Landing::Refused("two enemies there are safe"),
            None => Landing::Free,
        }
    }

    fn play(&self, state: &mut State, draw: Draw, mv: Self::Move, events: &mut impl Events) {
        let seat = state.turn;
        let throw = self.throws[draw.index()];
        if let Some(pawn) = mv {
            let from = state.steps[seat.index()][pawn];
            let distance = throw.distance.get();
            let target = self.place(seat, from + distance);
            events.trip(
                seat,
                self.place(seat, from),
                target,
                Motion::Forward(distance),
            );
            if let Landing::Bumps(owner) = self.landing(state, seat, target) {
                for step in &mut state.steps[owner.index()] {
                    *step = if self.place(owner, *step) == target {
                        0
                    } else {
                        *step
                    };
                }
                events.trip(owner, target, self.place(owner, 0), Motion::Bumped);
            }
            state.steps[seat.index()][pawn] += distance;
            for own in state.steps.iter_mut() {
                own.sort_unstable();
            }
        }
        if throw.again && state.run < LONGEST_RUN {
            state.run += 1;
            events.report(Event::Again);
        } else {
            state.run = 0;
            state.turn = Seat((seat.0 + 1) % self.spec.sides.len() as u8);
        }
    }

    fn pawns(&self, state: &State, mut visit: impl FnMut(Seat, Place)) {
        for seat in self.spec.seats() {
            for &step in state.steps[seat.index()][..self.spec.pawns].iter() {
                visit(seat, self.place(seat, step));
            }
        }
    }

    fn memory(&self, state: &State) -> Memory {
        let mut memory = Memory::default();
        memory[0] = state.run;
        memory
    }

    fn arrange(&self, position: &Position) -> Result<State, Impossible> {
        let mut steps = [[HOME; 4]; 4];
        for (seat, own) in self.spec.seats().zip(&mut steps) {
            for (step, &place) in own.iter_mut().zip(position.pawns(seat)) {
                *step = self
                    .spec
                    .board
                    .step(seat, place)
                    .ok_or(Impossible("a pawn is off its route"))? as u8;
            }
            own.sort_unstable();
        }
        let colours_on = |square| {
            self.spec
                .seats()
                .filter(|&seat| position.count(seat, square) > 0)
                .count()
        };
        if (0..RING).any(|square| colours_on(Place(square)) > 1) {
            return Err(Impossible("two colours share a square"));
        }
        Ok(State {
            steps,
            turn: position.turn,
            run: position.memory[0],
        })
    }
}

fn main() -> std::process::ExitCode {
    raceboard::run(
        raceboard::built_in_games()
            .into_iter()
            .chain([Plugin::of::<Ludo>()]),
    )
}

#[test]
fn ludo_conforms() {
    raceboard_core::conformance::check::<Ludo>(20);
}
