//! The conformance checks can fail: each promise has a game here that breaks it and no other.

use std::panic::catch_unwind;

use raceboard_core::{
    Area, Board, Colour, Draw, Event, Events, Game, Impossible, Info, Kind, Landing, Memory,
    Motion, Place, Position, Referee, RulesError, Seat, Side, Site, Spec, Team, Throw, Turn,
    conformance, variant,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

const HOME: u8 = 6;

#[derive(Serialize, Deserialize, JsonSchema)]
struct Rules {
    flaw: String,
}

/// Each seat runs one pawn down a lane of its own, by the throw or by one step.
struct Sprint {
    flaw: String,
    spec: Spec,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct State {
    steps: [u8; 2],
    turn: Seat,
    secret: u8,
}

impl Sprint {
    fn has(&self, flaw: &str) -> bool {
        self.flaw == flaw
    }
}

fn place(seat: Seat, step: u8) -> Place {
    Place(seat.0 * (HOME + 1) + step)
}

fn board(flaw: &str) -> Board {
    let site = |(seat, step): (u8, u8)| match step {
        0 => Site::pool("start", Kind::Start, Seat(seat), Area::cell(step, seat)),
        HOME if flaw != "no home" => {
            Site::pool("home", Kind::Home, Seat(seat), Area::cell(step, seat))
        }
        _ if flaw == "one name twice" => Site::square("same", step, seat),
        _ if flaw == "off the grid" => Site::square(step.to_string(), 255, seat),
        _ => Site::square(step.to_string(), step, seat),
    };
    let sites = (0..2)
        .flat_map(|seat| (0..=HOME).map(move |step| (seat, step)))
        .map(site);
    let last = HOME + u8::from(flaw == "route off the board");
    let route = |seat| (0..=last).map(|step| place(Seat(seat), step)).collect();
    Board::new(Colour::Sand, sites.collect(), vec![route(0), route(1)])
}

impl Game for Sprint {
    const INFO: Info = Info::new(
        "sprint",
        "Sprint",
        &[("endless", r#"{"rules": {"flaw": "endless"}}"#)],
    );

    type Rules = Rules;
    type State = State;
    type Move = u8;

    fn new(Rules { flaw }: Rules) -> Result<Self, RulesError> {
        if flaw == "refused" {
            return Err(RulesError::new("flaw", "not this one"));
        }
        let throws = json!([{"distance": 2, "weight": 1}, {"distance": 3, "weight": 1}]);
        let side = |symbol, team| Side {
            name: "Side",
            symbol,
            colour: Colour::Red,
            team: Team(team),
        };
        let spec = Spec {
            sides: vec![side('a', 0), side('b', u8::from(flaw != "one team"))],
            pawns: if flaw == "too many pawns" { 99 } else { 1 },
            board: board(&flaw),
            chance: Throw::chance(&serde_json::from_value::<Vec<Throw>>(throws).unwrap())?,
            symmetric: true,
            rules: Vec::from_iter((flaw != "no sentences").then(|| "Run.".to_owned())),
        };
        Ok(Self { flaw, spec })
    }

    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn start(&self) -> State {
        State::default()
    }

    fn turn(&self, state: &State) -> Turn {
        let winner = state.steps.iter().position(|&step| step == HOME);
        winner.map_or(Turn::Draws(state.turn), |team| Turn::Won(Team(team as u8)))
    }

    fn moves(&self, state: &State, draw: Draw, out: &mut Vec<u8>) {
        let from = state.steps[state.turn.index()];
        let by_throw = from + self.spec.chance.outcome(draw).steps as u8;
        match self.flaw.as_str() {
            "no move" => {}
            "endless" => out.push(from),
            "one move twice" => out.extend([from + 1, from + 1]),
            "asymmetric" if state.turn == Seat(1) => out.push(from + 1),
            "loses ground" if from > 0 => out.push(from - 1),
            _ => out.extend([from + 1, by_throw].into_iter().filter(|&to| to <= HOME)),
        }
    }

    fn essential_moves(&self, state: &State, draw: Draw, out: &mut Vec<u8>) {
        self.moves(state, draw, out);
        if self.has("essential move missing") {
            out.truncate(1);
        }
    }

    fn move_orders(&self, state: &State, draw: Draw, out: &mut Vec<u8>) {
        self.moves(state, draw, out);
        if self.has("order missing") {
            out.truncate(1);
        }
    }

    fn memory(&self, state: &State) -> Memory {
        let mut memory = Memory::default();
        memory[0] = state.steps[0] * u8::from(self.has("undeclared counter"));
        memory
    }

    fn landing(&self, _: &State, by: Seat, _: Place) -> Landing {
        match self.flaw.as_str() {
            "landing refuses" => Landing::Refused("no"),
            "landing bumps" => Landing::Bumps(Seat(by.0 ^ 1)),
            _ => Landing::Free,
        }
    }

    fn play(&self, state: &mut State, _: Draw, to: u8, events: &mut impl Events) {
        let seat = state.turn;
        let from = std::mem::replace(&mut state.steps[seat.index()], to);
        if from != to {
            let told_from = from + u8::from(self.has("trip from nowhere"));
            let told_to = to - u8::from(self.has("trip falls short"));
            events.trip(
                seat,
                place(seat, told_from),
                place(seat, told_to),
                Motion::Leap,
            );
        }
        if self.has("false again") {
            events.report(Event::Again);
        }
        state.secret += u8::from(self.has("hidden state"));
        state.turn = Seat(seat.0 ^ 1);
    }

    fn pawns(&self, state: &State, mut visit: impl FnMut(Seat, Place)) {
        for seat in self.spec.seats() {
            if !(self.has("pawn lost") && state.steps[seat.index()] > 0) {
                visit(seat, place(seat, state.steps[seat.index()]));
            }
        }
    }

    fn arrange(&self, position: &Position) -> Result<State, Impossible> {
        let step =
            |seat| position.pawns(seat)[0].0 % (HOME + 1) + u8::from(self.has("arrange errs"));
        Ok(State {
            steps: [Seat(0), Seat(1)].map(step),
            turn: position.turn,
            secret: 0,
        })
    }

    fn inputs(&self, _: &State, mut visit: impl FnMut(usize)) {
        if self.has("input out of range") {
            visit(0);
        }
    }

    fn move_number(&self, _: Self::Move) -> Option<u8> {
        self.has("one number for all").then_some(0)
    }

    fn never_loses_ground(&self) -> bool {
        true
    }
}

fn panic_message<T>(check: impl FnOnce() -> T + std::panic::UnwindSafe) -> String {
    *catch_unwind(check)
        .err()
        .expect("the check passed")
        .downcast()
        .unwrap()
}

#[test]
fn a_sound_game_plays_and_refused_options_do_not() {
    assert!(conformance::plays::<Sprint>(
        &json!({"flaw": "none"}),
        0,
        100
    ));
    assert!(!conformance::plays::<Sprint>(
        &json!({"flaw": "refused"}),
        0,
        100
    ));
}

#[test]
fn each_broken_promise_is_named() {
    for (flaw, complaint) in [
        ("no sentences", "no sentences"),
        ("no home", "does not end in a Home"),
        ("one name twice", "are called same"),
        ("arrange errs", "`arrange` and `pawns` disagree"),
        ("input out of range", "not below `input_count`"),
        ("no move", "not even a pass"),
        ("essential move missing", "`essential_moves` and `moves`"),
        ("order missing", "`move_orders` and `moves`"),
        ("undeclared counter", "counter 0 is not declared"),
        ("one move twice", "two moves are written start-1"),
        ("pawn lost", "must have 1 pawns, not 0"),
        ("hidden state", "holds more than its position shows"),
        ("false again", "misreports who draws next"),
        ("trip from nowhere", "where there is none"),
        ("trip falls short", "do not lead to its result"),
        ("loses ground", "loses ground after all"),
        ("one number for all", "have the `move_number` 0"),
        ("landing refuses", "`landing` says: no"),
        ("landing bumps", "should bump a pawn"),
        ("asymmetric", "`symmetric` is set"),
    ] {
        let message =
            panic_message(|| conformance::plays::<Sprint>(&json!({"flaw": flaw}), 0, 100));
        assert!(message.contains(complaint), "{flaw}: {message}");
    }
}

#[test]
fn a_game_that_never_ends_and_a_wrong_case_fail() {
    assert!(panic_message(|| conformance::check::<Sprint>(1)).contains("has not ended"));
    let case = "a case\nendless flaw=none | start/start 0 | 2\n1/start 1";
    assert!(panic_message(|| conformance::check_cases::<Sprint>(case)).contains("2/start 1"));
}

#[test]
fn a_spec_that_the_engine_cannot_hold_is_refused_as_it_loads() {
    for (flaw, complaint) in [
        ("too many pawns", "pawns, not 99"),
        ("one team", "two teams or more"),
        ("route off the board", "leads to place 14"),
        ("off the grid", "must cover a cell"),
    ] {
        let refusal = variant::load::<Sprint>("endless", &[&format!("flaw={flaw}")])
            .err()
            .unwrap();
        assert!(refusal.to_string().contains(complaint), "{flaw}: {refusal}");
    }
}

#[test]
fn hidden_state_is_found_without_the_whole_kit() {
    let hides = |flaw| {
        variant::load::<Sprint>("endless", &[flaw])
            .unwrap()
            .hides_state()
    };
    assert!(hides("flaw=hidden state") && !hides("flaw=none"));
}
