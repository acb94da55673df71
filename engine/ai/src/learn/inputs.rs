//! What the network sees: a few dozen of its inputs are on, and all the others off.
//!
//! There is one for each seat and step along its route, with seats counted from the mover. Start and Home
//! have one for the first pawn in them, one for the second, and so on: a thermometer code. So does every
//! square, on a board with stacks. Then come the game's own inputs, the deck's, one for each value of each
//! counter, and last those of the hands. Where cards are held, seats are counted from the viewer. Stored weights depend on this order.

use raceboard_core::{Game, Kind, MAX_SEATS, Seat, Sight, Spec, Turn};

use super::deck::DeckInputs;
use super::hand::HandInputs;
use crate::Node;

/// The inputs of a Start or a Home in stored weights, unless a seat has more pawns than this.
const POOL_INPUTS: usize = 10;
/// The most inputs of a square. Each pawn beyond them turns the last one on once more.
const STACK_INPUTS: usize = 6;
/// The most inputs that can be on at once. Any more crowd out earlier ones.
const MOST_ACTIVE: usize = 127;
/// With a power of two of seats, a mask stands in for the check of bounds.
const SEATS: usize = MAX_SEATS.next_power_of_two();

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    first: u16,
    /// Which count of pawns is added to it; 0 for a square.
    pool: u8,
    /// The most that a count may add.
    top: u8,
}

#[derive(Clone, Debug)]
pub(super) struct Inputs {
    /// By mover, seat and place.
    entries: Vec<[[Entry; 256]; SEATS]>,
    has_stacks: bool,
    own_first: usize,
    deck: DeckInputs,
    deck_first: usize,
    /// The input for each counter's value of 1.
    counters: Vec<usize>,
    hands: HandInputs,
    hands_first: usize,
    /// The game's own inputs are as the mover sees them. These are the same, for when that is the viewer.
    own_again: usize,
    pub(super) count: usize,
}

/// How many inputs each square has.
fn stack_inputs(spec: &Spec) -> usize {
    let squares = spec
        .board
        .sites()
        .filter(|(_, site)| site.kind == Kind::Square);
    let tallest = squares
        .map(|(place, _)| spec.board.capacity(place))
        .max()
        .unwrap_or(1);
    tallest.min(spec.pawns).clamp(1, STACK_INPUTS)
}

impl Inputs {
    pub(super) fn new<G: Game>(game: &G) -> Self {
        let spec = game.spec();
        let seats = spec.sides.len();
        let longest = spec
            .seats()
            .map(|seat| spec.board.route(seat).len())
            .max()
            .unwrap_or(0);
        let stack_inputs = stack_inputs(spec);
        let pool_inputs = POOL_INPUTS.max(spec.pawns);
        let squares = longest * stack_inputs;
        let per_seat = squares + 2 * pool_inputs;
        let mut entries = vec![[[Entry::default(); 256]; SEATS]; seats];
        for (mover, seat) in spec
            .seats()
            .flat_map(|mover| spec.seats().map(move |seat| (mover, seat)))
        {
            // Where the seats differ, each mover sees the board through weights of its own.
            let view = if spec.symmetric { 0 } else { mover.index() };
            let base = per_seat * (view * seats + (seat.index() + seats - mover.index()) % seats);
            for (step, &place) in spec.board.route(seat).iter().enumerate() {
                let (offset, pool, inputs) = match spec.board.site(place).kind {
                    Kind::Square => (step * stack_inputs, 0, stack_inputs),
                    Kind::Start => (squares, 1 + 2 * seat.0, pool_inputs),
                    Kind::Home => (squares + pool_inputs, 2 + 2 * seat.0, pool_inputs),
                };
                entries[mover.index()][seat.index()][place.index()] = Entry {
                    first: (base + offset) as u16,
                    pool,
                    top: inputs as u8 - 1,
                };
            }
        }
        let own_first = per_seat * seats * if spec.symmetric { 1 } else { seats };
        let deck = DeckInputs::new(&spec.chance);
        let deck_first = own_first + game.input_count();
        let mut count = deck_first + deck.count;
        let mut counters = Vec::new();
        for counter in spec.board.counters() {
            counters.push(count);
            count += usize::from(counter.most);
        }
        let hands = HandInputs::new(spec);
        let (hands_first, own_again) = (count, count + hands.count);
        if hands.count > 0 {
            count = own_again + game.input_count();
        }
        Self {
            hands,
            hands_first,
            own_again,
            entries,
            has_stacks: stack_inputs > 1,
            own_first,
            deck,
            deck_first,
            counters,
            count,
        }
    }

    /// Hands the inputs that are on to `read`. Returning the list would copy it.
    #[inline(always)]
    pub(super) fn with_active<G: Game, T>(
        &self,
        game: &G,
        node: &Node<G>,
        viewer: Seat,
        sight: Option<&Sight>,
        read: impl FnOnce(&[u16]) -> T,
    ) -> T {
        let entries = &self.entries[viewer.index()];
        let mut active = [0; MOST_ACTIVE + 1];
        let mut count = 0;
        // It has no branch, since the processor could not predict which cards are unusual.
        let mut push = |input: usize, is_on: bool| {
            active[count % (MOST_ACTIVE + 1)] = input as u16;
            count += usize::from(is_on);
        };
        if self.has_stacks {
            let mut heights = [[0u8; 256]; MAX_SEATS];
            game.pawns(&node.state, |seat, place| {
                let Entry { first, top, .. } = entries[seat.index() % SEATS][place.index()];
                let height = &mut heights[seat.index()][place.index()];
                push(usize::from(first) + usize::from(top.min(*height)), true);
                *height += 1;
            });
        } else {
            // Four bits for each pool's count. Those of "pool" 0 stay clear.
            let mut counts = 0u64;
            game.pawns(&node.state, |seat, place| {
                let Entry { first, pool, .. } = entries[seat.index() % SEATS][place.index()];
                push(
                    usize::from(first) + (counts >> (4 * pool) & 0xf) as usize,
                    true,
                );
                counts += (1 << (4 * pool)) & !1;
            });
        }
        let mut own_first = self.own_first;
        if let Some(sight) = sight
            && let Turn::Draws(mover) = game.turn(&node.state)
        {
            self.hands.visit(game.spec(), sight, mover, |input| {
                push(self.hands_first + input, true)
            });
            if mover == viewer {
                own_first = self.own_again;
            }
        }
        game.inputs(&node.state, |input| push(own_first + input, true));
        self.deck
            .visit(&game.spec().chance, node.discards, |input| {
                push(
                    self.deck_first + usize::from(input.unwrap_or(0)),
                    input.is_some(),
                );
            });
        for (index, first) in self.counters.iter().enumerate() {
            let value = game.memory(&node.state)[index];
            push(first + usize::from(value.saturating_sub(1)), value > 0);
        }
        read(&active[..count.min(MOST_ACTIVE)])
    }
}
