//! The rules of a game file, in plain sentences.

mod cards;
mod meeting;
mod throws;

use raceboard_core::Chance;
use raceboard_core::text::{count, list};

use super::{
    Branching, EntryHit, Finish, GameFile, Key, Onto, Partners, Ring, Squares, Stuck, Waiting,
};
pub(crate) use cards::card_title;

/// What the sentences need to know of the board, already in words.
pub(crate) struct Landmarks {
    /// The order of play, and the teams.
    pub(crate) players: String,
    pub(crate) routes: Vec<String>,
    pub(crate) beginning: Vec<String>,
    pub(crate) forks: Vec<String>,
    /// Where each side turns off the ring, and the next square round it.
    pub(crate) ring: [String; 2],
    pub(crate) has_start: bool,
    pub(crate) has_one_route: bool,
    /// Each side's entry square.
    pub(crate) entry: String,
    /// The throws that enter onto a square of their own, with each side's.
    pub(crate) leaps: Vec<(i8, String)>,
    // Each side's square, for the words that name one.
    pub(crate) home_after: String,
    pub(crate) courier: String,
    pub(crate) partners_go_to: String,
    pub(crate) penalty: String,
    pub(crate) gate: String,
    pub(crate) round_to: String,
    pub(crate) row_limit: String,
    /// The most bonuses that one move earns.
    pub(crate) most_bonuses: u8,
    /// A sentence for each kind of special square.
    pub(crate) kinds: Vec<String>,
}

/// The sentences whose condition holds.
fn those<const N: usize>(sentences: [(bool, String); N]) -> impl Iterator<Item = String> {
    sentences
        .into_iter()
        .filter_map(|(holds, sentence)| holds.then_some(sentence))
}

fn any_of(throws: &[i8]) -> String {
    list(throws, "or")
}

impl GameFile {
    /// All that one needs in order to play.
    pub(crate) fn sentences(&self, chance: &Chance, board: &Landmarks) -> Vec<String> {
        let mut sentences = vec![self.aim(), board.players.clone()];
        sentences.extend(board.routes.iter().chain(&board.beginning).cloned());
        if self.cards.is_empty() {
            sentences.extend(self.throwing());
            sentences.extend(self.odds(chance));
        }
        sentences.extend(self.dealing(chance));
        sentences.extend(self.counting());
        sentences.extend(self.spending());
        sentences.extend(self.entering(board).filter(|_| board.has_start));
        sentences.extend(self.moving(board));
        sentences.extend(board.forks.iter().cloned().chain(self.forking()));
        sentences.extend(self.circling(board));
        sentences.extend(self.partnering());
        sentences.extend(self.meeting(board));
        sentences.extend(self.formations(board));
        sentences.extend(board.kinds.iter().cloned());
        sentences.extend(self.earning(board));
        sentences.extend(self.repeating(board));
        sentences.push(self.passing());
        sentences
    }

    /// What one draw is called.
    pub(crate) fn noun(&self) -> &'static str {
        if self.is_deck() { "card" } else { "throw" }
    }

    /// What its Start is called.
    fn start(&self) -> &'static str {
        if self.points { "the bar" } else { "Start" }
    }

    /// Where a pawn is that has yet to enter.
    pub(crate) fn in_start(&self) -> &'static str {
        if self.points {
            "on the bar"
        } else {
            "in Start"
        }
    }

    fn has_partners(&self) -> bool {
        self.team_count() < self.players.get()
    }

    fn aim(&self) -> String {
        let players = self.players.get();
        let pawns = count(self.pawns.get().into(), "pawn");
        let winner = match self.pawns.get() {
            _ if self.has_partners() => "team with every pawn",
            1 => "player with its pawn",
            _ => "player with every pawn",
        };
        let goal = match self.goal_squares.map(|squares| squares.get()) {
            None => "home".to_owned(),
            Some(1) => "on the last square of its route".to_owned(),
            Some(squares) => format!("on the last {squares} squares of its route"),
        };
        format!("Each of {players} players has {pawns}. The first {winner} {goal} wins.")
    }

    fn entering(&self, board: &Landmarks) -> impl Iterator<Item = String> {
        let enter = &self.enter;
        let noun = self.noun();
        let entry = &board.entry;
        let (start, in_start) = (self.start(), self.in_start());
        let throws = match enter.on.is_empty() {
            true => format!("any {noun} that moves forward"),
            false if self.draw.separately && enter.counts().len() < enter.on.len() => {
                format!("any die of a {}", list(&enter.on, "or"))
            }
            false => format!("a {}", list(&enter.on, "or")),
        };
        let unless = if board.leaps.is_empty() {
            ""
        } else {
            ", unless that has a square of its own"
        };
        let way = match enter.onto {
            Some(Onto::Square(_)) => format!("is put on its entry square: {entry}"),
            _ => format!("moves its count{unless}. The first step is its entry square: {entry}"),
        };
        let leaps = board.leaps.iter().map(|(throw, square)| {
            format!("With a {throw}, a pawn from {start} goes straight to {square}.")
        });
        let tries = enter.tries.get();
        let otherwise = if enter.clear { "Otherwise, a" } else { "A" };
        let duties = those([
            (enter.by_sum, format!("Counts that add up to {} bring a pawn in too.", any_of(&enter.counts()))),
            (enter.waiting == Waiting::First, format!("While a player has a pawn {in_start}, no other may move.")),
            (
                enter.waiting == Waiting::HitFirst,
                format!("While a pawn that was hit is {in_start}, its player must enter it before any other moves."),
            ),
            (enter.hits == EntryHit::Always, "A pawn that enters hits an enemy even on a safe square.".into()),
            (
                enter.hits == EntryHit::WhenFull,
                "A pawn that enters on a full square hits one enemy there, however safe it is: of two colours, the one that plays sooner.".into(),
            ),
            (
                enter.first_on_any,
                format!(
                    "While all of a player's pawns are {in_start}, any {noun} that moves forward will do."
                ),
            ),
            (
                enter.clear,
                format!("While a pawn waits {in_start} and one on the entry square can move, no other may."),
            ),
            (
                enter.forced,
                match self.gives_several_counts() {
true => format!("{otherwise} count that can bring a pawn in may move no other."),
false => format!("{otherwise} player who can bring a pawn in may move no other."),
},
            ),
            (
                tries > 1,
                format!("A player with nothing else to move has {tries} tries to enter."),
            ),
        ]);
        let cards = self.entering_cards();
        let barring =
            "It then bars the way until it moves: no pawn may pass it, land on it or swap with it.";
        let leaving = those([
            (
                cards.is_none() || !enter.on.is_empty(),
                format!("A pawn leaves {start} with {throws}, and {way}."),
            ),
            (
                cards.is_some(),
                format!(
                    "With card {}, a pawn from {start} is put on its entry square: {entry}.",
                    cards.unwrap_or_default()
                ),
            ),
            (enter.bars, barring.to_owned()),
        ]);
        Vec::from_iter(leaving.chain(leaps).chain(duties)).into_iter()
    }

    fn moving(&self, board: &Landmarks) -> impl Iterator<Item = String> {
        let back = match self.draw.values.iter().any(|&value| value < 0) {
            true => ", or backward if it has a minus",
            false => "",
        };
        let end = match self.finish {
            Finish::Exact => "It may not go beyond the end of its route",
            Finish::Overshoot => "Steps beyond the end of its route are lost",
            Finish::Bounce => "Steps beyond the end of its route are counted backward",
            Finish::Rearmost => {
                "It may go home with steps to spare only if no pawn of its colour is further back"
            }
        };
        let until = match self.gate.as_ref().map(|gate| gate.after) {
            Some(Key::Hit) => "its player has hit an enemy",
            _ => "none of its colour is waiting to enter",
        };
        those([
            (
                true,
                match self.cards.is_empty() {
                    true => format!("A move takes one pawn forward by the count{back}. {end}."),
                    false => format!("A pawn counts its steps along its route. {end}."),
                },
            ),
            (
                (self.counts_backward() || self.finish == Finish::Bounce)
                    && self.ring == Ring::None,
                "A pawn cannot make a count that would take it back beyond its first square."
                    .into(),
            ),
            (
                self.courier.is_some(),
                format!(
                    "Only a player's foremost pawn may move, until it has passed {}.",
                    board.courier
                ),
            ),
            (
                !board.gate.is_empty(),
                format!("Until {until}, no pawn may pass {}.", board.gate),
            ),
            (
                !board.round_to.is_empty(),
                format!(
                    "Till then it goes round again, and its next square after that is {}.",
                    board.round_to
                ),
            ),
            (
                self.home_after.is_some(),
                format!(
                    "No pawn goes home until all others of its colour have passed {}.",
                    board.home_after
                ),
            ),
        ])
    }

    fn forking(&self) -> Option<String> {
        let sentence = match self.branching {
            Branching::May => {
                "A move that begins where ways part may take either. One that passes goes straight on."
            }
            Branching::Must => {
                "A move that begins where ways part takes the one named last. One that passes goes straight on."
            }
            Branching::InPassing => "Where ways part, a pawn may take either.",
        };
        (!self.forks.is_empty()).then(|| sentence.to_owned())
    }

    fn circling(&self, board: &Landmarks) -> Vec<String> {
        let [turn_off, next] = &board.ring;
        let forward = match self.ring {
            Ring::None => return Vec::new(),
            Ring::TurnIn => "Going forward a pawn must turn off it",
            Ring::MayGoRound => "Going forward a pawn may turn off it, but never has to",
            Ring::RoundIfStuck => {
                "Going forward a pawn turns off it if its count can, and otherwise goes round again"
            }
        };
        vec![
            format!(
                "The shared squares make a ring, which a side leaves after {turn_off}. The next square round is {next}."
            ),
            format!(
                "{forward}. Going backward it stays on the ring, and needs no lap to turn off afterwards."
            ),
        ]
    }

    fn partnering(&self) -> Option<String> {
        let sentence = match self.partners {
            Partners::Never => return None,
            Partners::Finished => {
                "A player whose pawns have all finished moves them no more, and goes on with a partner's."
            }
            Partners::Always => "A player may move a partner's pawns too, each on its own route.",
        };
        self.has_partners().then(|| sentence.to_owned())
    }

    fn passing(&self) -> String {
        if self.hand.is_some() {
            let duty = if self.may_pass {
                "No card need be played"
            } else {
                "A player who can move must"
            };
            return format!(
                "{duty}{}.",
                if self.stuck == Stuck::Back {
                    ", and a card that cannot move forward moves backward"
                } else {
                    ""
                }
            );
        }
        let duty = match self.may_pass {
            true => "A player may always pass",
            false => "A player who can move must",
        };
        match self.stuck {
            Stuck::Pass => format!("{duty}. One who cannot move passes."),
            Stuck::Back => format!(
                "{duty}. One who cannot move forward moves a pawn backward by the count, or else passes."
            ),
        }
    }

    /// What is special about a kind of square, if anything is. `jumps` says where they send a pawn.
    pub(crate) fn effects_of(&self, kind: &Squares, jumps: &str) -> String {
        let behind = match kind.or_behind {
            true => ", or to the first empty square behind it",
            false => "",
        };
        let holds = kind.holds.map_or(0, |most| most.get().into());
        let leave_most = kind.leave_most.map_or(0, |most| most.get().into());
        let turns = kind.lose_turns.get().into();
        let sentences = those([
            (
                !jumps.is_empty(),
                format!("A pawn that lands there goes {jumps}{behind}."),
            ),
            (
                kind.once && !jumps.is_empty(),
                "It is not sent on again from there.".into(),
            ),
            (
                kind.sweeps && !jumps.is_empty(),
                format!(
                    "Every other pawn on its way, even a safe one or one of its own, goes back to {}.",
                    self.start()
                ),
            ),
            (
                kind.bars,
                "A pawn there bars the way: none may pass it or land on it.".into(),
            ),
            (
                holds > 0,
                format!("It holds at most {}.", count(holds, "pawn")),
            ),
            (
                leave_most > 0,
                format!(
                    "At most {} may leave in one move.",
                    count(leave_most, "pawn")
                ),
            ),
            (
                kind.stop,
                "No count may take a pawn forward over it.".into(),
            ),
            (
                kind.onward,
                "A pawn that lands there goes on by the same count, if it can.".into(),
            ),
            (
                kind.again && turns == 0,
                format!("Landing there gives another {}.", self.noun()),
            ),
            (
                kind.safe,
                format!("Pawns there are safe: {}.", self.shelter()),
            ),
            (
                !kind.leave_on.is_empty(),
                format!(
                    "Only a {} moves a pawn off by its count.",
                    any_of(&kind.leave_on)
                ),
            ),
            (
                !kind.finish_on.is_empty(),
                format!(
                    "A {} takes a pawn from there home.",
                    any_of(&kind.finish_on)
                ),
            ),
            (
                kind.forward_only,
                "A pawn there cannot set out backward.".into(),
            ),
            (
                turns > 0,
                format!(
                    "Landing there ends the turn, and costs {} more.",
                    count(turns, "turn")
                ),
            ),
            (
                kind.trap,
                "A pawn waits there until another lands on it, or until none is left that could."
                    .into(),
            ),
        ]);
        Vec::from_iter(sentences).join(" ")
    }
}
