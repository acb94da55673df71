//! Narrowing the legal moves leg by leg: a pawn, then a target, then the next leg if there is one.

use std::collections::{HashMap, HashSet};

use raceboard_core::{Board, Choice, Kind, Motion, Place, Seat, Trip};

/// The letters that pick offers. The others are commands.
const LETTERS: &str = "abcdegijklnz";

/// One step of choosing a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pick {
    Pawn(Seat, Place),
    Target(Trip),
    /// No further leg. As the first step, a pass.
    End,
}

/// A step that can be taken now.
#[derive(Clone, Debug)]
pub(crate) struct Offer {
    pub(crate) pick: Pick,
    pub(crate) key: Option<char>,
    /// The legal moves that go this way: never none, so every offer can be finished.
    pub(crate) moves: Vec<usize>,
    /// How many different results they have.
    pub(crate) results: usize,
}

/// A whole leg that can be taken now: a pawn and its target together.
#[derive(Clone, Debug)]
pub(crate) struct Branch {
    /// It is `None` where the move ends.
    pub(crate) leg: Option<Trip>,
    /// The legal moves that go this way.
    pub(crate) moves: Vec<usize>,
    /// Whether they all have one result.
    pub(crate) is_decided: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Picker {
    letters: Vec<char>,
    /// The steps of each legal move.
    steps: Vec<Vec<Pick>>,
    /// The result of each, by number.
    results: Vec<usize>,
    /// The offers at each stage so far, with their depth in `steps` and the cursor. The last is the present one.
    stages: Vec<Stage>,
}

#[derive(Clone, Debug)]
struct Stage {
    depth: usize,
    offers: Vec<Offer>,
    cursor: usize,
}

impl Pick {
    pub(crate) fn place(self) -> Option<Place> {
        match self {
            Self::Pawn(_, place) | Self::Target(Trip { to: place, .. }) => Some(place),
            Self::End => None,
        }
    }
}

/// Whether the name of some square begins with this letter or digit.
pub(crate) fn begins_a_square(board: &Board, key: char) -> bool {
    board
        .sites()
        .any(|(_, site)| site.kind == Kind::Square && site.name.starts_with(key))
}

/// The letters that can stand for offers. One that begins a square's name cannot, since whoever types that
/// name would pick some other pawn.
pub(crate) fn letters(board: &Board) -> impl Iterator<Item = char> {
    LETTERS
        .chars()
        .filter(|&letter| !begins_a_square(board, letter))
}

impl Picker {
    pub(crate) fn new(board: &Board, choices: &[Choice]) -> Self {
        let steps = |choice: &Choice| {
            choice
                .legs()
                .flat_map(|leg| [Pick::Pawn(leg.seat, leg.from), Pick::Target(leg)])
                .chain([Pick::End])
                .collect()
        };
        let mut numbers = HashMap::new();
        let number =
            |(index, choice): (usize, &Choice)| *numbers.entry(choice.result).or_insert(index);
        let mut picker = Self {
            results: choices.iter().enumerate().map(number).collect(),
            letters: letters(board).collect(),
            steps: choices.iter().map(steps).collect(),
            stages: Vec::new(),
        };
        if !choices.is_empty() {
            picker.open(&Vec::from_iter(0..choices.len()), 0);
        }
        picker
    }

    /// Begins a stage at the first step, from `depth`, on which `moves` differ.
    fn open(&mut self, moves: &[usize], mut depth: usize) {
        let step = |index: usize, depth: usize| self.steps[index].get(depth).copied();
        while moves.len() > 1
            && step(moves[0], depth).is_some()
            && moves
                .iter()
                .all(|&mv| step(mv, depth) == step(moves[0], depth))
        {
            depth += 1;
        }
        let mut offers: Vec<Offer> = Vec::new();
        for &mv in moves {
            let pick = step(mv, depth).unwrap_or(Pick::End);
            match offers.iter_mut().find(|offer| offer.pick == pick) {
                Some(offer) => offer.moves.push(mv),
                None => offers.push(Offer {
                    pick,
                    key: None,
                    moves: vec![mv],
                    results: 0,
                }),
            }
        }
        for offer in &mut offers {
            offer.results = offer
                .moves
                .iter()
                .map(|&mv| self.results[mv])
                .collect::<HashSet<_>>()
                .len();
        }
        // Where the only question is how far, the key is the number of steps.
        let digit = |offer: &Offer| match offer.pick {
            Pick::Target(Trip {
                motion: Motion::Forward(steps),
                ..
            }) => char::from_digit(steps.into(), 10),
            _ => None,
        };
        let digits: HashSet<char> = offers.iter().filter_map(digit).collect();
        let by_steps = digits.len() == offers.len();
        if by_steps {
            offers.sort_by_key(digit);
        }
        // A pawn keeps the letter that it had at the first stage.
        let known = self.stages.first().map_or(&[][..], |stage| &stage.offers);
        let keeps_keys = offers
            .iter()
            .all(|offer| known.iter().any(|first| first.pick == offer.pick));
        for (index, offer) in offers.iter_mut().enumerate() {
            offer.key = if offer.pick == Pick::End {
                Some('s')
            } else if let Some(first) = known
                .iter()
                .find(|first| first.pick == offer.pick && keeps_keys)
            {
                first.key
            } else if by_steps {
                digit(offer)
            } else {
                self.letters.get(index).copied()
            };
        }
        self.stages.push(Stage {
            depth,
            offers,
            cursor: 0,
        });
    }

    pub(crate) fn offers(&self) -> &[Offer] {
        self.stages.last().map_or(&[], |stage| &stage.offers)
    }

    pub(crate) fn cursor(&self) -> usize {
        self.stages.last().map_or(0, |stage| stage.cursor)
    }

    pub(crate) fn point_at(&mut self, offer: usize) {
        if let Some(stage) = self
            .stages
            .last_mut()
            .filter(|stage| offer < stage.offers.len())
        {
            stage.cursor = offer;
        }
    }

    pub(crate) fn focused(&self) -> Option<&Offer> {
        self.offers().get(self.cursor())
    }

    /// The move that the cursor stands for, if it is down to one result.
    pub(crate) fn ready(&self) -> Option<usize> {
        self.focused()
            .filter(|offer| offer.results == 1)
            .map(|offer| offer.moves[0])
    }

    fn depth(&self) -> usize {
        self.stages.last().map_or(0, |stage| stage.depth)
    }

    /// The steps that all the offers share.
    pub(crate) fn settled(&self) -> &[Pick] {
        self.focused()
            .map_or(&[], |offer| &self.steps[offer.moves[0]][..self.depth()])
    }

    /// The squares that the focused offer leads to: every leg's once it is down to one move, or else the next leg's.
    pub(crate) fn lit(&self) -> Vec<Place> {
        let depth = self.depth();
        let reach = if self.ready().is_some() {
            usize::MAX
        } else {
            2
        };
        let shown = if self.ready().is_some() {
            1
        } else {
            usize::MAX
        };
        let mut lit = Vec::new();
        for &mv in self
            .focused()
            .into_iter()
            .flat_map(|offer| &offer.moves)
            .take(shown)
        {
            for pick in self.steps[mv].iter().skip(depth).take(reach) {
                if let Pick::Target(leg) = pick
                    && !lit.contains(&leg.to)
                {
                    lit.push(leg.to);
                }
            }
        }
        lit
    }

    /// Whether a click on a place would do anything.
    pub(crate) fn knows(&self, place: Place) -> bool {
        self.offer_at(place).is_some() || self.lit().contains(&place)
    }

    /// Takes an offer. If several results lie that way the next stage opens; a single one waits to be confirmed.
    pub(crate) fn take(&mut self, offer: usize) {
        self.point_at(offer);
        if let Some(moves) = self
            .focused()
            .filter(|offer| offer.results > 1)
            .map(|offer| offer.moves.clone())
        {
            self.open(&moves, self.depth() + 1);
        }
    }

    /// Takes the offers along the first steps of some move, for as long as they leave a choice.
    pub(crate) fn follow(&mut self, path: &[Pick]) {
        while let Some(pick) = path.get(self.depth())
            && let Some(offer) = self.offers().iter().position(|offer| offer.pick == *pick)
        {
            let before = self.stages.len();
            self.take(offer);
            if self.stages.len() == before {
                break;
            }
        }
    }

    /// How many whole legs are settled.
    pub(crate) fn legs_made(&self) -> usize {
        self.depth() / 2
    }

    /// The ways to go on by a whole leg.
    pub(crate) fn branches(&self) -> Vec<Branch> {
        let mut branches: Vec<Branch> = Vec::new();
        for &mv in self.offers().iter().flat_map(|offer| &offer.moves) {
            let leg = match self.steps[mv].get(2 * self.legs_made() + 1) {
                Some(&Pick::Target(leg)) => Some(leg),
                _ => None,
            };
            match branches.iter_mut().find(|branch| branch.leg == leg) {
                Some(branch) => {
                    branch.is_decided &= self.results[mv] == self.results[branch.moves[0]];
                    branch.moves.push(mv);
                }
                None => branches.push(Branch {
                    leg,
                    moves: vec![mv],
                    is_decided: true,
                }),
            }
        }
        branches
    }

    /// Takes one of the [`branches`](Self::branches), and returns its move if that leaves no more to choose.
    pub(crate) fn take_branch(&mut self, index: usize) -> Option<usize> {
        let branch = self.branches().into_iter().nth(index)?;
        if !branch.is_decided {
            self.open(&branch.moves, 2 * (self.legs_made() + 1));
        }
        branch.is_decided.then_some(branch.moves[0])
    }

    /// Goes back a stage, and says whether there was one.
    pub(crate) fn back(&mut self) -> bool {
        self.stages.len() > 1 && self.stages.pop().is_some()
    }

    pub(crate) fn can_go_back(&self) -> bool {
        self.stages.len() > 1
    }

    /// The offer on a place: the focused one, if two share it.
    pub(crate) fn offer_at(&self, place: Place) -> Option<usize> {
        let is_there = |&index: &usize| {
            self.offers()
                .get(index)
                .is_some_and(|offer| offer.pick.place() == Some(place))
        };
        std::iter::once(self.cursor())
            .chain(0..self.offers().len())
            .find(is_there)
    }

    pub(crate) fn click(&mut self, place: Place) -> Clicked {
        if let Some(offer) = self.offer_at(place) {
            let pick = self.offers()[offer].pick;
            let depth = self.depth();
            // A later leg's pawn that is already in focus needs no more than a click to confirm it.
            if let (Pick::Pawn(..), Some(mv), true) = (
                pick,
                self.ready(),
                self.can_go_back() && offer == self.cursor(),
            ) {
                return Clicked::Move(mv);
            }
            self.take(offer);
            let ends_here = |mv: &usize| {
                self.depth() == depth && self.steps[*mv].get(depth + 1) == Some(&Pick::End)
            };
            return self
                .ready()
                .filter(|mv| matches!(pick, Pick::Target(_)) && ends_here(mv))
                .map_or(Clicked::Step, Clicked::Move);
        }
        if self.lit().contains(&place) {
            if let Some(mv) = self.ready() {
                return Clicked::Move(mv);
            }
            self.take(self.cursor());
            return self.click(place);
        }
        // Another pawn altogether: begin again with that one.
        let first = self.stages.first().map_or(&[][..], |stage| &stage.offers);
        // Once legs have been picked, the board shows them made, and those pawns are no longer there.
        let first = if self.depth() < 2 { first } else { &[] };
        match first
            .iter()
            .position(|offer| matches!(offer.pick, Pick::Pawn(_, at) if at == place))
        {
            Some(offer) => {
                self.stages.truncate(1);
                self.take(offer);
                Clicked::Step
            }
            None => Clicked::Nothing,
        }
    }
}

/// What a click on the board did.
pub(crate) enum Clicked {
    Nothing,
    Step,
    /// It was the last target of this move.
    Move(usize),
}
