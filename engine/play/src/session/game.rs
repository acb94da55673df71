//! A game in progress: its set-up, its history, and the draw on the table.

use std::sync::OnceLock;

use raceboard_core::record::{MAX_MOVES, Played};
use raceboard_core::text::{printable, quote};
use raceboard_core::{
    Choice, Deal, Dealer, Draw, Face, Position, RandomStream, Seat, Spec, Team, Turn,
};

use crate::error::Error;
use crate::players::{MAX_NAME, Seating};
use crate::rules::RuleSet;

/// How a game begins.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The players, in order of play.
    pub seats: Vec<Seating>,
    /// The source of every draw.
    pub seed: u64,
    /// Whether each throw or card is typed in instead.
    pub manual_draws: bool,
    /// Where to begin, if not at the start.
    pub position: Option<Position>,
}

impl Setup {
    /// An ordinary game.
    pub fn new(seats: impl IntoIterator<Item = impl Into<Seating>>, seed: u64) -> Self {
        Self {
            seats: seats.into_iter().map(Into::into).collect(),
            seed,
            manual_draws: false,
            position: None,
        }
    }
}

/// The seeds that the program picks are below this, so that they can be read out and typed again.
pub(super) const SEEDS: u64 = 1_000_000_000;

/// A seed from the operating system.
pub fn fresh_seed() -> u64 {
    rand::random_range(0..SEEDS)
}

/// What a game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// This seat's throw or card must be typed in.
    Draw(Seat),
    /// This seat must move with this draw, which is [`Draw::HAND`] where cards are held.
    Move(Seat, Draw),
    /// The game is won.
    Won(Team),
    /// The game has reached [`MAX_MOVES`] with no winner.
    Unfinished,
}

/// Turns that were taken back, and the draw that lay on the table after them.
#[derive(Clone, Debug)]
pub(super) struct Undone {
    pub(super) turns: Vec<Played>,
    pub(super) draw: Option<Draw>,
    /// The deals that followed those turns.
    pub(super) deals: Vec<Deal>,
}

/// A game in progress.
#[derive(Clone, Debug)]
pub struct Session {
    pub(super) rules: RuleSet,
    pub(super) seats: Vec<Seating>,
    /// The players that a save named but that cannot play, or must not: the computer stands in for them.
    pub(super) absent: Vec<(Seat, String)>,
    pub(super) seed: u64,
    pub(super) manual_draws: bool,
    pub(super) practice: bool,
    pub(super) places_taken: u8,
    pub(super) guided: bool,
    /// The rules that a guided game was shortened from. A save does not keep them.
    pub(super) unshortened: Option<RuleSet>,
    pub(super) addressed: Option<Seat>,
    pub(super) title: Option<String>,
    pub(super) resigned: Option<Seat>,
    pub(super) seal: Option<raceboard_core::record::Seal>,
    pub(super) start: Position,
    pub(super) turns: Vec<Played>,
    /// Where cards are held: the deal before each turn, the present one too.
    pub(super) deals: Vec<Deal>,
    pub(super) undone: Vec<Undone>,
    pub(super) dealer: Dealer,
    pub(super) phase: Phase,
    pub(super) choices: Vec<Choice>,
    /// The same in every order, once a person has needed them.
    pub(super) orders: OnceLock<Vec<Choice>>,
}

fn illegal(notation: &str) -> Error {
    Error::Input(format!("{} is not a legal move now", quote(notation)))
}

impl Session {
    /// Begins a game, or says what is wrong with its set-up.
    /// Of two players with one name, the later gains a number.
    pub fn new(rules: RuleSet, setup: Setup) -> Result<Self, Error> {
        let mut session = Self::begin(rules, setup)?;
        session.tell_names_apart();
        Ok(session)
    }

    pub(super) fn begin(
        rules: RuleSet,
        Setup {
            seats,
            seed,
            manual_draws,
            position,
        }: Setup,
    ) -> Result<Self, Error> {
        let sides = &rules.spec().sides;
        if seats.len() != sides.len() {
            return Err(Error::Input(format!(
                "{} has {} seats, not {}; name a player for each",
                rules.id(),
                sides.len(),
                seats.len()
            )));
        }
        let seats = seats
            .into_iter()
            .map(Seating::checked)
            .collect::<Result<Vec<_>, _>>()?;
        let symbols: Vec<char> = seats
            .iter()
            .zip(sides)
            .map(|(seat, side)| seat.symbol_on(side))
            .collect();
        if let Some(twice) =
            (0..symbols.len()).find(|&seat| symbols[..seat].contains(&symbols[seat]))
        {
            return Err(Error::Input(format!(
                "two seats have the pawn symbol {}",
                symbols[twice]
            )));
        }
        seats
            .iter()
            .try_for_each(|seat| rules.check_player(&seat.player))?;
        let mut start = position.unwrap_or_else(|| rules.referee().opening());
        if rules.has_hands() {
            if manual_draws {
                return Err(Error::input(
                    "cards that are held cannot be typed in, since they are hidden",
                ));
            }
            rules.referee().turn_of(&start)?;
            start
                .hands
                .guess(rules.spec(), start.discards, &mut Dealer::new(!seed));
        }
        let mut session = Self {
            rules,
            seats,
            absent: Vec::new(),
            seed,
            manual_draws,
            practice: false,
            places_taken: 0,
            guided: false,
            unshortened: None,
            addressed: None,
            title: None,
            resigned: None,
            seal: None,
            start,
            turns: Vec::new(),
            deals: Vec::new(),
            undone: Vec::new(),
            dealer: Dealer::new(seed),
            phase: Phase::Unfinished,
            choices: Vec::new(),
            orders: OnceLock::new(),
        };
        session.begin_turn(None)?;
        Ok(session)
    }

    /// The rules in play.
    pub fn rules(&self) -> &RuleSet {
        &self.rules
    }

    /// The seats, the board and the draws.
    pub fn spec(&self) -> &Spec {
        self.rules.spec()
    }

    /// The seed that repeats this game.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// What its players have called the game.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Names the game, or with no text takes its name away.
    pub(super) fn set_title(&mut self, title: &str) -> Result<(), Error> {
        let title = printable(title).trim().to_owned();
        if title.chars().count() > MAX_NAME {
            return Err(Error::Input(format!(
                "a game's name has at most {MAX_NAME} characters"
            )));
        }
        self.title = Some(title).filter(|title| !title.is_empty());
        Ok(())
    }

    /// Whether this game counts in no tally and no history: it was played on from another, set up in the
    /// editor, or guided.
    pub fn is_practice(&self) -> bool {
        self.practice
    }

    /// What the game is waiting for.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Whether nothing more can be played.
    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Won(_) | Phase::Unfinished)
    }

    /// The draw on the table.
    pub fn draw(&self) -> Option<Draw> {
        if let Phase::Move(_, draw) = self.phase {
            Some(draw)
        } else {
            None
        }
    }

    /// The position now. Of any hands, it has only that of the seat to move.
    pub fn position(&self) -> Position {
        self.position_after(self.turns.len())
    }

    /// The position after this many of the [`turns`](Self::turns).
    pub fn position_after(&self, turns: usize) -> Position {
        let last = self.turns[..turns.min(self.turns.len())].last();
        let position = last.map_or(self.start, |last| last.choice.result);
        match self.rules.has_hands() {
            true => *self.observation(Some(position.turn), turns).position(),
            false => position,
        }
    }

    /// Everything played so far.
    pub fn turns(&self) -> &[Played] {
        &self.turns
    }

    /// The legal moves; none unless a draw is on the table, or the hand is known here.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// The legal moves with their legs in every legal order, as a person may enter them.
    pub fn orders(&self) -> &[Choice] {
        let list = |draw| self.rules.referee().orders(&self.position(), draw).ok();
        self.orders
            .get_or_init(|| self.draw().and_then(list).unwrap_or_default())
    }

    /// Whether every legal move gives the same result.
    pub fn is_forced(&self) -> bool {
        self.choices
            .iter()
            .all(|choice| choice.result == self.choices[0].result)
    }

    /// The random stream that a computer may use for this decision. It tells nothing about any draw.
    pub fn whim(&self) -> RandomStream {
        self.dealer.player_stream()
    }

    /// With manual draws, puts a throw or card on the table, or corrects the one that is there.
    pub fn enter(&mut self, draw: Draw) -> Result<(), Error> {
        self.check_manual()?;
        if self.rules.has_hands() {
            return Err(Error::input(
                "cards that are held are entered by name, a deal at a time",
            ));
        }
        self.undone.clear();
        self.lay(Some(draw))
    }

    /// The same by its name.
    pub fn enter_draw(&mut self, name: &str) -> Result<(), Error> {
        self.check_manual()?;
        if self.rules.has_hands() {
            return self.enter_deal(name);
        }
        // Whoever sees no light side may well say so, whatever distance that stands for.
        let chance = &self.spec().chance;
        let says_blank = ["0", "blank"].contains(&name.trim().to_lowercase().as_str());
        let blank = chance.outcomes().find(|(_, outcome)| {
            says_blank && matches!(outcome.face, Face::Sticks { light: 0, .. })
        });
        let draw = chance
            .find(self.position().discards, name)
            .or_else(|unknown| blank.map(|(draw, _)| draw).ok_or(unknown));
        self.enter(draw.map_err(Error::Input)?)
    }

    fn check_manual(&self) -> Result<(), Error> {
        match (self.manual_draws || self.awaits_dealer()) && !self.is_over() {
            true => Ok(()),
            false => Err(Error::input("no throw or card can be typed in now")),
        }
    }

    /// Makes a legal move.
    pub fn make(&mut self, choice: &Choice) -> Result<(), Error> {
        self.push(self.legal_turn(choice)?)
    }

    fn push(&mut self, turn: Played) -> Result<(), Error> {
        self.turns.push(turn);
        self.undone.clear();
        self.begin_turn(None)
    }

    /// The turn that a move would be, if it is legal.
    pub fn legal_turn(&self, choice: &Choice) -> Result<Played, Error> {
        let listed = |choices: &[Choice]| {
            let index = choices.iter().position(|legal| legal == choice)?;
            let seat = self.position().turn;
            Some(Played::new(seat, self.draw()?, choices, index))
        };
        let played = listed(&self.choices).or_else(|| listed(self.orders()));
        played.ok_or_else(|| illegal(&choice.notation))
    }

    /// Makes the move with this notation.
    pub fn play(&mut self, notation: &str) -> Result<(), Error> {
        // Only a guest in a room has no moves to choose from: the hand is another's.
        match self.draw().filter(|_| self.choices.is_empty()) {
            Some(draw) => {
                let turn = Played::written(self.rules.referee(), &self.position(), draw, notation);
                self.push(turn.map_err(Error::Input)?)
            }
            None => self.make(&self.written(notation)?),
        }
    }

    /// The legal move with this notation.
    pub fn written(&self, notation: &str) -> Result<Choice, Error> {
        let is_meant = |choice: &&Choice| choice.is_written(notation);
        let found = self.choices.iter().find(is_meant);
        let found = found.or_else(|| self.orders().iter().find(is_meant));
        found.cloned().ok_or_else(|| illegal(notation))
    }

    /// Whether nothing would be lost with it: its people have neither moved, nor set up its position, nor named it.
    pub fn is_untouched(&self) -> bool {
        let is_a_persons = |turn: &Played| {
            self.player(turn.seat).is_human() && !(turn.forced && turn.choice.is_pass())
        };
        self.has_humans()
            && !self.is_over()
            && self.title.is_none()
            && self.is_from_the_opening()
            && !self.turns.iter().any(is_a_persons)
    }

    /// Brings the dealer to the end of a history that was not dealt just now, and begins the next turn.
    pub(super) fn take_up(&mut self, draw: Option<Draw>) -> Result<(), Error> {
        self.resigned = None;
        self.dealer = Dealer::new(self.seed);
        for (number, turn) in self.turns.iter().enumerate() {
            if let Some(deal) = self.deals.get(number) {
                self.dealer.skip_cards(deal.cards().len());
                self.dealer.count_turn();
                continue;
            }
            let discards = self.position_after(number).discards;
            self.dealer
                .deal(&self.rules.spec().chance, discards, turn.seat);
        }
        self.begin_turn(draw)
    }

    /// Deals, even when the draw is `known` or will be typed, so that the dealer's count stays true.
    fn begin_turn(&mut self, known: Option<Draw>) -> Result<(), Error> {
        let position = self.position();
        self.choices.clear();
        self.orders.take();
        self.phase = match self.rules.referee().turn_of(&position)? {
            Turn::Won(team) => Phase::Won(team),
            Turn::Draws(_) if self.turns.len() >= MAX_MOVES => Phase::Unfinished,
            Turn::Draws(_) if self.rules.has_hands() => return self.begin_with_hands(),
            Turn::Draws(seat) => {
                let dealt = self
                    .dealer
                    .deal(&self.rules.spec().chance, position.discards, seat);
                let next = match self.seal {
                    Some(_) => self.sealed_draw(self.turns.len()),
                    None => (!self.manual_draws).then_some(dealt),
                };
                return self.lay(known.or(next));
            }
        };
        Ok(())
    }

    pub(super) fn lay(&mut self, draw: Option<Draw>) -> Result<(), Error> {
        let position = self.position();
        self.phase = draw.map_or(Phase::Draw(position.turn), |draw| {
            Phase::Move(position.turn, draw)
        });
        self.orders.take();
        if let Some(draw) = draw.filter(|_| !position.hands.is_hidden(position.turn)) {
            self.choices = self.rules.referee().choices(&position, draw)?;
        }
        Ok(())
    }
}
