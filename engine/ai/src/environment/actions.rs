//! A number for each part of a move, which means the same in every position.
//!
//! A leg is known by its pawn's owner, counted from the mover, and by its two ends as steps along that owner's route.
//! So an action also means the same to every seat.

use raceboard_core::{Draw, LegLimits, Listing, Motion, Seat, Spec, Spent, Trip};

/// The number of an action.
pub type Action = u32;

#[derive(Clone, Copy, Debug)]
enum Meaning {
    Pass,
    Card(Spent),
    Leg(Leg),
}

#[derive(Clone, Copy, Debug)]
struct Leg {
    /// How many seats after the mover its owner sits.
    later: usize,
    is_swap: bool,
    from: usize,
    to: usize,
}

/// What one card of a hand can be spent as. Each of these has an action for every card.
const USES: [fn(Draw) -> Spent; 3] = [Spent::Played, Spent::Discarded, |card| {
    Spent::Given(Some(card))
}];

/// The actions of a rule set: a pass, then any uses of cards that are held, and then the legs.
#[derive(Debug)]
pub struct Actions {
    meanings: Vec<Meaning>,
    /// The action of each leg, by its [`slot`](Self::slot).
    legs: Vec<Action>,
    /// The places on the longest route.
    steps: usize,
    cards: usize,
}

impl Actions {
    /// It passes, gives up a whole hand, or ends a move that could go on.
    pub const PASS: Action = 0;

    pub(super) fn new(spec: &Spec, limits: &LegLimits) -> Self {
        let seats = spec.sides.len();
        let routes = spec.seats().map(|seat| spec.board.route(seat).len());
        let steps = routes.max().unwrap_or(0);
        let cards = spec
            .chance
            .hands()
            .map_or(0, |_| spec.chance.outcomes().len());
        let mut actions = Self {
            meanings: vec![Meaning::Pass],
            legs: vec![Self::PASS; 2 * seats * steps * steps],
            steps,
            cards,
        };
        for spend in USES {
            let each = (0..cards as u8).map(|card| Meaning::Card(spend(Draw(card))));
            actions.meanings.extend(each);
        }
        for later in 0..seats {
            let is_movable = |mover| limits.lets_move(spec, mover, owner(spec, mover, later));
            if spec.seats().any(is_movable) {
                actions.add_legs(limits, later, false);
                if limits.has_swaps {
                    actions.add_legs(limits, later, true);
                }
            }
        }
        actions
    }

    fn add_legs(&mut self, limits: &LegLimits, later: usize, is_swap: bool) {
        for from in 0..self.steps {
            for to in
                (0..self.steps).filter(|&to| limits.steps.contains(&(to as i16 - from as i16)))
            {
                let leg = Leg {
                    later,
                    is_swap,
                    from,
                    to,
                };
                let slot = self.slot(leg);
                self.legs[slot] = self.meanings.len() as Action;
                self.meanings.push(Meaning::Leg(leg));
            }
        }
    }

    #[inline]
    fn slot(&self, leg: Leg) -> usize {
        ((2 * leg.later + usize::from(leg.is_swap)) * self.steps + leg.from) * self.steps + leg.to
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.meanings.len()
    }

    /// The actions that make up a listed move, in order. A pass has none.
    #[inline]
    pub(super) fn parts(
        &self,
        spec: &Spec,
        listing: &Listing,
        number: usize,
    ) -> impl Iterator<Item = Action> {
        let mover = listing.position().turn;
        let card = listing.spent(number).and_then(|spent| self.of_card(spent));
        let legs = listing
            .legs(number)
            .map(move |leg| self.of_leg(spec, mover, leg));
        card.into_iter().chain(legs)
    }

    fn of_card(&self, spent: Spent) -> Option<Action> {
        let card = spent.card()?;
        let kind = USES.iter().position(|spend| spend(card) == spent)?;
        Some((1 + kind * self.cards + card.index()) as Action)
    }

    #[inline]
    fn of_leg(&self, spec: &Spec, mover: Seat, leg: Trip) -> Action {
        let step = |place| spec.board.step(leg.seat, place).unwrap_or(0);
        self.legs[self.slot(Leg {
            later: seats_between(spec, mover, leg.seat),
            is_swap: leg.motion == Motion::Swap,
            from: step(leg.from),
            to: step(leg.to),
        })]
    }

    /// What an action does when a seat takes it, much as a move's notation has it. `None` if there is no such action.
    pub fn name(&self, spec: &Spec, action: usize, mover: Seat) -> Option<String> {
        Some(match *self.meanings.get(action)? {
            Meaning::Pass => "pass".to_owned(),
            Meaning::Card(spent) => spent.write(&spec.chance, ""),
            Meaning::Leg(leg) => {
                let owner = owner(spec, mover, leg.later);
                let route = spec.board.route(owner);
                let name = |step| route.get(step).map_or("?", |&place| spec.board.name(place));
                let sign = if leg.is_swap { 'x' } else { '-' };
                let ends = format!("{}{sign}{}", name(leg.from), name(leg.to));
                match leg.later {
                    0 => ends,
                    _ => format!("{}:{ends}", spec.sides[owner.index()].name.to_lowercase()),
                }
            }
        })
    }
}

fn owner(spec: &Spec, mover: Seat, later: usize) -> Seat {
    Seat(((mover.index() + later) % spec.sides.len()) as u8)
}

/// How many turns after the `first` seat another has its own.
#[inline]
pub(super) fn seats_between(spec: &Spec, first: Seat, other: Seat) -> usize {
    let lap = if other < first { spec.sides.len() } else { 0 };
    other.index() + lap - first.index()
}
