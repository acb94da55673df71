//! Decisions to practise: one's own mistakes, kept in Leitner boxes, and clear-cut ones from computer games.

use raceboard_ai::Watch;
use raceboard_core::record::RecordedRules;
use raceboard_core::text::printable;
use raceboard_core::{Draw, Position, RandomStream, json};
use serde::{Deserialize, Serialize};

use super::Coach;
use super::marks::Marks;
use crate::error::Error;
use crate::players::Player;
use crate::rules::engine::Ranking;
use crate::rules::{Registry, RuleSet};
use crate::session::{Phase, Session, Setup};
use crate::storage::Home;

const FORMAT: &str = "raceboard-practice";
const VERSION: u64 = 1;
const MAX_MEGABYTES: u64 = 16;

/// The most puzzles that are kept, and the most that one game adds. The oldest make way.
const MOST_KEPT: usize = 500;
const MOST_A_GAME: usize = 10;

const MINUTE: u64 = 60;
const DAY: u64 = 24 * 60 * MINUTE;
/// How long a puzzle rests after a miss, and after each right answer in a row. After one more it is learned.
const RESTS: [u64; 4] = [10 * MINUTE, DAY, 4 * DAY, 14 * DAY];

/// How many moves of computer games are searched for a clear-cut decision.
const MOST_SEARCHED: usize = 1500;
/// So many are passed over first, since openings are much alike.
const OPENING: usize = 12;

/// A decision with a clearly best move.
#[derive(Clone, Debug)]
pub struct Puzzle {
    /// Its rules.
    pub rules: RuleSet,
    /// The position.
    pub position: Position,
    /// The draw on the table.
    pub draw: Draw,
    /// Who got it wrong in a game, and the move that they made.
    pub origin: Option<(String, String)>,
}

/// The contents of `practice.json`.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PuzzleBox {
    format: String,
    version: u64,
    /// Each rule set once, however many puzzles it has.
    rules: Vec<RecordedRules>,
    puzzles: Vec<Card>,
}

/// A puzzle as it is stored.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Card {
    /// An index into the rule sets.
    rules: usize,
    position: String,
    draw: String,
    origin: Option<(String, String)>,
    /// Right answers in a row.
    streak: usize,
    /// When it comes back, in seconds since 1970.
    due: u64,
}

impl PuzzleBox {
    /// Reads the puzzles, of which there are none until somebody has erred.
    pub fn load(home: &Home) -> Result<Self, Error> {
        let path = home.puzzles_file();
        if !home.store().is_file(&path) {
            return Ok(Self {
                format: FORMAT.to_owned(),
                version: VERSION,
                rules: Vec::new(),
                puzzles: Vec::new(),
            });
        }
        let parsed = json::parse(&home.store().read(&path, MAX_MEGABYTES)?).and_then(|file| {
            json::check_version(&file, VERSION)?;
            json::typed(&file)
        });
        parsed.map_err(|error| Error::in_file(&path, error))
    }

    fn update(home: &Home, change: impl FnOnce(&mut Self)) -> Result<(), Error> {
        let _lock = home.store().lock(home.data());
        let mut puzzles = Self::load(home)?;
        change(&mut puzzles);
        puzzles.trim();
        let text = format!("{}\n", serde_json::json!(puzzles));
        home.store().write(&home.puzzles_file(), text.as_bytes())
    }

    /// Drops what is learned, what there is no room for, and the rule sets that are left without a puzzle.
    fn trim(&mut self) {
        self.puzzles.retain(|card| card.streak < RESTS.len());
        self.puzzles
            .drain(..self.puzzles.len().saturating_sub(MOST_KEPT));
        for index in (0..self.rules.len()).rev() {
            if self.puzzles.iter().all(|card| card.rules != index) {
                self.rules.remove(index);
                for card in self.puzzles.iter_mut().filter(|card| card.rules > index) {
                    card.rules -= 1;
                }
            }
        }
    }

    /// A puzzle's card, which is made if it has none.
    fn card(&mut self, puzzle: &Puzzle) -> &mut Card {
        let spec = puzzle.rules.spec();
        let recorded = puzzle.rules.recorded();
        let known = self.rules.iter().position(|rules| *rules == recorded);
        let new = Card {
            rules: known.unwrap_or(self.rules.len()),
            position: puzzle.position.to_text(spec),
            draw: spec.chance.outcome(puzzle.draw).name.clone(),
            origin: puzzle.origin.clone(),
            streak: 0,
            due: 0,
        };
        self.rules.extend(known.is_none().then_some(recorded));
        let is_same = |card: &Card| {
            (card.rules, &card.position, &card.draw) == (new.rules, &new.position, &new.draw)
        };
        let index = self.puzzles.iter().position(is_same).unwrap_or_else(|| {
            self.puzzles.push(new);
            self.puzzles.len() - 1
        });
        &mut self.puzzles[index]
    }

    /// Keeps the worst of the people's mistakes in a game.
    pub(crate) fn add_mistakes(home: &Home, session: &Session, marks: &Marks) -> Result<(), Error> {
        if marks.mistakes.is_empty() {
            return Ok(());
        }
        Self::update(home, |puzzles| {
            for &index in marks.mistakes.iter().take(MOST_A_GAME) {
                let turn = &session.turns()[index];
                let card = puzzles.card(&Puzzle {
                    rules: session.rules().clone(),
                    position: session.position_after(index),
                    draw: turn.draw,
                    origin: Some((session.who(turn.seat), turn.choice.notation.clone())),
                });
                card.streak = 0;
                card.due = home.now();
            }
        })
    }

    /// Notes an answer, which sets when the puzzle comes back. One from a computer game is kept only if it is missed.
    pub fn answer(home: &Home, puzzle: &Puzzle, is_right: bool) -> Result<(), Error> {
        Self::update(home, |puzzles| {
            let card = puzzles.card(puzzle);
            let is_new = card.due == 0;
            card.streak = match is_right {
                true if is_new => RESTS.len(),
                true => card.streak.saturating_add(1),
                false => 0,
            };
            card.due = home.now() + RESTS.get(card.streak).unwrap_or(&0);
        })
    }

    /// The puzzles that are due, the longest waiting first. Those that this program cannot play stay in the file.
    pub fn due(&self, registry: &Registry) -> Vec<Puzzle> {
        let now = registry.home().now();
        let rules = Vec::from_iter(self.rules.iter().map(|rules| registry.restore(rules).ok()));
        let mut cards = Vec::from_iter(self.puzzles.iter().filter(|card| card.due <= now));
        cards.sort_by_key(|card| card.due);
        let puzzle = |card: &Card| {
            let rules = rules.get(card.rules)?.clone()?;
            let position = Position::from_text(rules.spec(), &card.position).ok()?;
            let draw = rules
                .spec()
                .chance
                .find_due(position.discards, Some(&card.draw))
                .ok()?;
            let choices = rules.referee().choices(&position, draw).ok()?;
            let has_choice = choices
                .iter()
                .any(|other| other.result != choices[0].result);
            let origin = card.origin.as_ref();
            has_choice.then(|| Puzzle {
                origin: origin.map(|(who, played)| (printable(who), printable(played))),
                rules,
                position,
                draw,
            })
        };
        cards.into_iter().filter_map(puzzle).collect()
    }
}

impl Coach {
    /// A decision from computer games in which every move but one is a mistake.
    pub fn find_puzzle(&self, seed: u64, watch: &Watch) -> Result<Puzzle, Error> {
        let random = RandomStream::new(seed);
        let new_game = |number: usize| {
            let seats = self.rules.spec().seats().map(|_| Player::Random);
            let setup = Setup::new(seats, random.branch(number as u64).bits());
            Session::new(self.rules.clone(), setup)
        };
        let is_clear_cut = |ranking: &Ranking| {
            let second = ranking.moves.get(1);
            second.is_some_and(|second| ranking.loss(&second.choice) >= 2.0 * self.thresholds.error)
        };
        let mut glancer = self.appraiser()?;
        let mut session = new_game(0)?;
        let first = OPENING + random.below(10 * OPENING);
        for number in (1..=MOST_SEARCHED).take_while(|_| !watch.is_cancelled()) {
            let Phase::Move(_, draw) = session.phase() else {
                session = new_game(number)?;
                continue;
            };
            let position = session.position();
            let glance = glancer.think(&position, draw, RandomStream::new(0), watch)?;
            if number >= first
                && is_clear_cut(&glance)
                && is_clear_cut(&self.rank(&position, draw, watch)?)
            {
                return Ok(Puzzle {
                    rules: self.rules.clone(),
                    position,
                    draw,
                    origin: None,
                });
            }
            session.make(&glance.moves[0].choice)?;
        }
        Err(Error::Input(format!(
            "{} has no clear-cut decisions to practise",
            self.rules.id()
        )))
    }
}
