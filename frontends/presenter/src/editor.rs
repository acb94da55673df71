//! Setting up a position: pawns are lifted and put down, so each seat always has all of its own.

use raceboard_core::text::quote;
use raceboard_core::{
    Deal, Dealer, Draw, Observation, Place, Position, PositionError, Seat, Spec, Turn,
};
use raceboard_play::Session;

use crate::cursor::{cycle, turned};
use crate::input::{EditInput, Input};
use crate::words::narrate;

#[derive(Clone, Debug)]
pub(crate) struct Editor {
    pub(crate) position: Position,
    pub(crate) draw: Draw,
    /// The pawn that has been lifted, which still counts as standing where it was.
    pub(crate) held: Option<(Seat, Place)>,
    pub(crate) cursor: Place,
    /// Where hands come from, when the mover needs one.
    dealer: Dealer,
}

fn possible_draws(spec: &Spec, position: &Position) -> Vec<Draw> {
    if spec.chance.hands().is_some() {
        return vec![Draw::HAND];
    }
    let draws = spec.chance.odds(position.discards).map(|(draw, _)| draw);
    narrate::in_order(spec, draws)
}

impl Editor {
    pub(crate) fn new(spec: &Spec, position: Position, draw: Option<Draw>) -> Self {
        let draws = possible_draws(spec, &position);
        let mut editor = Self {
            dealer: Dealer::new(0),
            position,
            draw: draw.filter(|draw| draws.contains(draw)).unwrap_or(draws[0]),
            held: None,
            cursor: position.pawns(position.turn)[0],
        };
        editor.deal(spec);
        editor
    }

    /// Where cards are held, gives the mover a hand at random unless it is known, and hides the others.
    fn deal(&mut self, spec: &Spec) {
        let position = &mut self.position;
        if spec.chance.hands().is_none()
            || position
                .hands
                .check(spec, position.discards, position.turn)
                .is_err()
        {
            return;
        }
        position
            .hands
            .guess(spec, position.discards, &mut self.dealer);
        if position.hands.size(position.turn) == 0 {
            *position = *Deal::by(&mut self.dealer, spec, position).position();
        }
        *position = *Observation::of_mover(position).position();
    }

    /// Why the position cannot be analysed or played, if it cannot.
    pub(crate) fn problem(&self, session: &Session) -> Option<String> {
        match session.rules().referee().turn_of(&self.position) {
            Ok(Turn::Draws(seat))
                if self.draw == Draw::HAND && self.position.hands.size(seat) == 0 =>
            {
                Some(narrate::sentence(&PositionError::NoCards(seat)))
            }
            Ok(Turn::Draws(_)) => None,
            Ok(Turn::Won(_)) => Some(narrate::sentence(&PositionError::Over)),
            Err(problem) => Some(narrate::sentence(&problem)),
        }
    }

    /// Takes an input, or says why not.
    pub(crate) fn update(&mut self, input: &Input, session: &Session) -> Result<(), String> {
        let spec = session.spec();
        let exists = |place| spec.board.sites().any(|(known, _)| known == place);
        match input {
            Input::Next | Input::Previous => self.step(spec, *input == Input::Next),
            Input::Confirm => self.touch(spec, self.cursor)?,
            &Input::Place(place) if exists(place) => self.touch(spec, place)?,
            &Input::Drag(from, to) if exists(from) && to.is_none_or(exists) => {
                self.drag(spec, from, to)?
            }
            Input::Line(line) | Input::Submit(line) => self.read(line.trim(), session)?,
            Input::Draw(name) => {
                self.draw = spec.chance.find_due(self.position.discards, Some(name))?
            }
            Input::Edit(EditInput::NextTurn) => {
                let next = cycle(self.position.turn.index(), spec.sides.len(), true);
                self.position.turn = Seat(next as u8);
                self.deal(spec);
            }
            Input::Edit(EditInput::NextDraw) if self.draw == Draw::HAND => {
                let Position { hands, turn, .. } = &mut self.position;
                hands.forget(*turn, hands.known(*turn));
                self.deal(spec);
            }
            Input::Edit(EditInput::NextDraw) => {
                self.draw = turned(&possible_draws(spec, &self.position), &self.draw, true)
            }
            Input::Edit(EditInput::Reset) => {
                *self = Self::new(spec, session.rules().referee().opening(), Some(self.draw))
            }
            _ => {}
        }
        Ok(())
    }

    /// Moves the cursor along the route of the pawn that is held, or else among the places that have one.
    fn step(&mut self, spec: &Spec, forward: bool) {
        let board = &spec.board;
        let stops = match self.held {
            Some((seat, _)) => board.route(seat).to_vec(),
            None => {
                let places = board.sites().map(|(place, _)| place);
                Vec::from_iter(places.filter(|&place| self.position.occupant(place).is_some()))
            }
        };
        self.cursor = turned(&stops, &self.cursor, forward);
    }

    /// The seats, beginning with the one whose turn it is.
    fn seats(&self, spec: &Spec) -> impl Iterator<Item = Seat> + use<> {
        std::iter::once(self.position.turn).chain(spec.seats())
    }

    /// Takes a pawn from one place to another. One that is let go anywhere else goes back.
    fn drag(&mut self, spec: &Spec, from: Place, to: Option<Place>) -> Result<(), String> {
        self.held = None;
        self.touch(spec, from)?;
        if to == Some(from) {
            return Ok(());
        }
        let put = to.map_or(Ok(()), |to| self.touch(spec, to));
        self.held = None;
        put
    }

    /// Lifts a pawn from a place, or puts the one that is held there.
    fn touch(&mut self, spec: &Spec, place: Place) -> Result<(), String> {
        let board = &spec.board;
        let name = board.title_for(Seat(0), place);
        self.cursor = place;
        let Some((seat, from)) = self.held else {
            let pawn_of = |seat| {
                let is_here = |at: &&Place| board.coincide(**at, place);
                Some((seat, *self.position.pawns(seat).iter().find(is_here)?))
            };
            self.held = self.seats(spec).find_map(pawn_of);
            return self
                .held
                .map(drop)
                .ok_or(format!("there is no pawn on {name}"));
        };
        let on_route = board.step(seat, place).map(|_| place);
        let mut route = board.route(seat).iter().copied();
        let to = on_route.or_else(|| route.find(|&at| board.coincide(at, place)));
        let to = to.or_else(|| board.find(seat, board.name(place)));
        let to = to.ok_or(format!("{name} is not on that pawn's route"))?;
        self.position.remove(seat, from);
        self.position.add(seat, to);
        self.held = None;
        self.cursor = to;
        Ok(())
    }

    /// Reads a whole position, a place, or a pawn's journey such as `12-20` or `blue start-5`.
    fn read(&mut self, line: &str, session: &Session) -> Result<(), String> {
        let spec = session.spec();
        let board = &spec.board;
        let whole = session.rules().referee().read_situation(line);
        if whole.is_ok() || line.contains(['/', '{', '=']) {
            let (position, draw) = whole.map_err(|error| error.to_string())?;
            if position.turn.index() >= spec.sides.len() {
                return Err(format!(
                    "the turn is a seat from 0 to {}",
                    spec.sides.len() - 1
                ));
            }
            *self = Self::new(spec, position, draw.or(Some(self.draw)));
            return Ok(());
        }
        let mut words = Vec::from_iter(line.split([' ', '-', ':']).filter(|word| !word.is_empty()));
        let is_named = |seat: &Seat| {
            let names = [session.name(*seat), spec.sides[seat.index()].name];
            words.len() == 3 && names.iter().any(|name| name.eq_ignore_ascii_case(words[0]))
        };
        let named = spec.seats().find(is_named);
        words.drain(..usize::from(named.is_some()));
        let unknown =
            |name: &str| format!("{} is not a place that this pawn can be on", quote(name));
        let (seat, from, to) = match (self.held, &words[..]) {
            (Some((seat, from)), [to]) => (seat, from, Some(to)),
            (_, [from] | [from, _]) => {
                let pawn_of = |seat| {
                    let place = board.find(seat, from)?;
                    let fits = named.is_none_or(|named| named == seat);
                    (fits && self.position.count(seat, place) > 0).then_some((seat, place))
                };
                let pawn = self.seats(spec).find_map(pawn_of);
                let (seat, place) =
                    pawn.ok_or(format!("there is no such pawn on {}", quote(from)))?;
                (seat, place, words.get(1))
            }
            _ => return Err("type a pawn's place and where it goes, as in 12-20".to_owned()),
        };
        let to = to.map(|name| board.find(seat, name).ok_or_else(|| unknown(name)));
        let to = to.transpose()?;
        self.held = Some((seat, from));
        self.cursor = from;
        to.map_or(Ok(()), |to| self.touch(spec, to))
    }
}
