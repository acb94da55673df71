//! Reading a move as tables players write it: from the mover's side, in any order, with or without its stars.

use raceboard_core::text::tighten;
use raceboard_core::{Board, Choice, MAX_PAWNS, Place, Position, Seat, Trip};

/// A move, or the beginning of one.
pub(super) struct TablesMove<'a> {
    board: &'a Board,
    mover: Seat,
    /// For each pawn, the places that it is said to visit.
    paths: Vec<Vec<Place>>,
}

impl<'a> TablesMove<'a> {
    /// Reads `24/18*/13`, `13/11(2)`, `bar/21 6/off` or `25/21, 6/0`, unless the text is anything else.
    pub(super) fn read(board: &'a Board, mover: Seat, text: &str) -> Option<Self> {
        let mut read = Self {
            board,
            mover,
            paths: Vec::new(),
        };
        let text = text
            .to_lowercase()
            .replace(['-', '>'], "/")
            .replace(',', " ")
            .replace('*', "");
        for word in tighten(&text, &["/", "("]).split_whitespace() {
            read.add(word)?;
        }
        // Bare points, as in `13 7`, are one pawn's.
        if read.paths.iter().all(|path| path.len() == 1) {
            read.paths = vec![read.paths.concat()];
        }
        let goes_forward = |path: &Vec<Place>| {
            path.is_sorted_by(|&a, &b| board.step(mover, a) < board.step(mover, b))
        };
        read.paths
            .iter()
            .all(|path| !path.is_empty() && goes_forward(path))
            .then_some(read)
    }

    fn add(&mut self, word: &str) -> Option<()> {
        let (points, pawns) = word
            .strip_suffix(')')
            .and_then(|word| word.split_once('('))
            .unwrap_or((word, "1"));
        let pawns = pawns
            .parse()
            .ok()
            .filter(|pawns| (1..=MAX_PAWNS).contains(pawns))?;
        let path: Option<Vec<Place>> = points.split('/').map(|name| self.place(name)).collect();
        self.paths.extend(vec![path?; pawns]);
        Some(())
    }

    /// A place by its name, or by the pips that it has to go.
    fn place(&self, name: &str) -> Option<Place> {
        let by_pips = || {
            let pips = name.parse().ok()?;
            let mut route = self.board.route(self.mover).iter().copied();
            route.find(|&place| self.board.to_go(self.mover, place) == Some(pips))
        };
        self.board.find_for(self.mover, name).or_else(by_pips)
    }

    fn legs(&self) -> impl Iterator<Item = [Place; 2]> {
        self.paths
            .iter()
            .flat_map(|path| path.array_windows().copied())
    }

    /// The same in the notation of saves, where it can be the beginning of a move too.
    pub(super) fn notation(&self) -> String {
        let name = |place| self.board.name(place);
        let legs = Vec::from_iter(self.legs().map(|leg| leg.map(name).join("-")));
        match legs.is_empty() {
            true => name(self.paths[0][0]).to_owned(),
            false => legs.join(","),
        }
    }

    /// Those of some `choices` that it is the whole of, after the legs that have been `made`. A pawn hits only where
    /// it is said to land, unless it has no other way.
    pub(super) fn among<'c>(
        &self,
        choices: &'c [Choice],
        position: &Position,
        made: &[Trip],
    ) -> Vec<&'c Choice> {
        let ends = |leg: Trip| [leg.from, leg.to];
        let legs = Vec::from_iter(made.iter().copied().map(ends).chain(self.legs()));
        let landings = Vec::from_iter(legs.iter().map(|&[_, to]| to));
        let balance = self.balance(legs.into_iter());
        let has_enemy = |place: &&Place| {
            position
                .occupant(**place)
                .is_some_and(|seat| seat != self.mover)
        };
        let is_meant = |choice: &&Choice| {
            let mut wanted = landings.iter().filter(has_enemy);
            !choice.is_pass()
                && self.balance(choice.legs().map(ends)) == balance
                && wanted.all(|&place| hits(choice).any(|hit| hit == place))
        };
        let mut found = Vec::from_iter(choices.iter().filter(is_meant));
        let hits_as_said = |choice: &&Choice| hits(choice).all(|hit| landings.contains(&hit));
        if found.iter().any(hits_as_said) {
            found.retain(hits_as_said);
        }
        found
    }

    /// How many pawns each place gains by some legs.
    fn balance(&self, legs: impl Iterator<Item = [Place; 2]>) -> Vec<i32> {
        let mut gains = vec![0; self.board.sites().count()];
        for [from, to] in legs {
            gains[from.index()] -= 1;
            gains[to.index()] += 1;
        }
        gains
    }
}

fn hits(choice: &Choice) -> impl Iterator<Item = Place> {
    let bumps = choice.trips().filter(|trip| trip.motion.is_hit());
    bumps.map(|trip| trip.from)
}
