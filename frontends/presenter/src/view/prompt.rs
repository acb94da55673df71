//! What is asked of the people at the table.

use raceboard_core::Seat;
use raceboard_play::{Phase, Ranked, Thought};
use serde::Serialize;

use crate::game::{Advice, Pace, Presenter};
use crate::job::Pending;
use crate::offers::{self, OfferRow};
use crate::words::{explain, narrate};

/// A question with its answers, or the reason why there is none.
#[derive(Clone, Debug, Serialize)]
pub enum Prompt {
    /// Which throw or card came?
    Draw {
        /// The question.
        question: String,
        /// Those that can have.
        options: Vec<DrawOption>,
        /// The one in focus, if any.
        cursor: Option<usize>,
    },
    /// One step of choosing a move.
    Move {
        /// The question.
        question: String,
        /// The ways to go on.
        offers: Vec<OfferRow>,
        /// The one in focus.
        cursor: usize,
        /// Whether confirming plays a move, rather than going on to the next step.
        is_ready: bool,
        /// Whether there was a step before.
        can_go_back: bool,
    },
    /// The moves from best to worst, and the one in focus.
    Hints(Loading<Vec<HintRow>>, usize),
    /// What the tutor says of the move that it holds.
    Tutor(Loading<String>),
    /// Nothing is asked: a move is being shown, or a computer is thinking.
    Watching {
        /// What is going on.
        doing: Wait,
        /// Whether the game stands still.
        is_paused: bool,
    },
    /// The game has ended.
    Over {
        /// How.
        result: String,
        /// A seat of the winning team.
        winner: Option<Seat>,
        /// Whether an earlier turn is in view.
        is_replaying: bool,
        /// Everybody's wins in this game so far.
        tally: Option<String>,
    },
}

/// A throw or card that can be entered.
#[derive(Clone, Debug, Serialize)]
pub struct DrawOption {
    /// Its letter, if it has no number to type.
    pub key: Option<char>,
    /// What it is called.
    pub face: String,
}

/// A move among the hints.
#[derive(Clone, Debug, Serialize)]
pub struct HintRow {
    /// The move.
    pub notation: String,
    /// What follows from it.
    pub effects: String,
    /// The best move's winning chance, or how many points another loses.
    pub worth: String,
}

/// Something that takes a while to find.
#[derive(Clone, Debug, Serialize)]
pub enum Loading<T> {
    /// Here it is.
    Ready(T),
    /// It is being sought, or cannot be had.
    Waiting(Wait),
}

/// What is being waited for.
#[derive(Clone, Debug, Serialize)]
pub struct Wait {
    /// What is being done, or what went wrong.
    pub text: String,
    /// The share of it that is done, if that is known.
    pub share: Option<f64>,
    /// Whether it went wrong.
    pub has_failed: bool,
}

impl Wait {
    fn plain(text: String) -> Self {
        Self {
            text,
            share: None,
            has_failed: false,
        }
    }

    /// What a job says of itself, or else that it is `doing` something.
    pub(super) fn on<T>(pending: Option<&Pending<T>>, doing: &str) -> Self {
        match (
            pending.and_then(Pending::error),
            pending.and_then(Pending::progress),
        ) {
            (Some(error), _) => Self {
                has_failed: true,
                ..Self::plain(narrate::sentence(error))
            },
            (None, Some((text, share))) => Self {
                share: Some(share),
                ..Self::plain(text)
            },
            (None, None) => Self::plain(doing.to_owned()),
        }
    }
}

impl<T> Loading<T> {
    pub(super) fn new(found: Option<T>, wait: Wait) -> Self {
        found.map_or(Self::Waiting(wait), Self::Ready)
    }
}

impl Presenter {
    pub(super) fn prompt(&self) -> Prompt {
        let session = &self.session;
        let picker = &self.moment.picker;
        let weighing = || Wait::on(self.moment.ranking.as_ref(), "Weighing the moves...");
        match (session.phase(), &self.moment.advice) {
            _ if self.moment.animation.is_running() => self.watching(),
            (Phase::Won(_) | Phase::Unfinished, _) => self.ending(),
            (Phase::Draw(_), _) => {
                let option = |(draw, key)| DrawOption {
                    key,
                    face: narrate::face(session.spec(), draw),
                };
                Prompt::Draw {
                    question: format!("Which {}?", narrate::draw_noun(session.spec())),
                    options: self.possible_draws().into_iter().map(option).collect(),
                    cursor: self.moment.draw_cursor,
                }
            }
            _ if !self.is_prompting() => self.watching(),
            (_, Some(Advice::Hints(cursor))) => {
                let rows = self
                    .hints()
                    .and_then(Result::ok)
                    .map(|thought| self.hint_rows(thought));
                Prompt::Hints(Loading::new(rows, weighing()), *cursor)
            }
            (_, Some(Advice::Held(_))) => Prompt::Tutor(Loading::new(self.warning(), weighing())),
            (_, None) => Prompt::Move {
                question: offers::question(session, picker),
                offers: picker
                    .offers()
                    .iter()
                    .map(|offer| offers::row(session, picker, offer))
                    .collect(),
                cursor: picker.cursor(),
                is_ready: picker.ready().is_some(),
                can_go_back: picker.can_go_back(),
            },
        }
    }

    fn watching(&self) -> Prompt {
        let session = &self.session;
        let doing = if self.moment.animation.is_running() {
            Wait::plain(narrate::turn(session, session.turns().len() - 1).join(" "))
        } else if self.pace == Pace::Paused {
            Wait::plain("Paused.".to_owned())
        } else if let Some(thinking) = &self.moment.thinking {
            Wait::on(
                Some(thinking),
                &format!("{} is thinking...", session.name(session.position().turn)),
            )
        } else {
            Wait::plain(String::new())
        };
        Prompt::Watching {
            doing,
            is_paused: self.pace != Pace::Running,
        }
    }

    fn ending(&self) -> Prompt {
        let session = &self.session;
        Prompt::Over {
            result: narrate::result(session).unwrap_or_default(),
            winner: match session.phase() {
                Phase::Won(team) => session.spec().members(team).next(),
                _ => None,
            },
            is_replaying: self.moment.replay.is_some(),
            tally: self.profile.settings.tally_line(&session.rules().family()),
        }
    }

    fn hint_rows(&self, thought: &Thought) -> Vec<HintRow> {
        let row = |(rank, ranked): (usize, &Ranked)| HintRow {
            notation: ranked.choice.notation.clone(),
            effects: narrate::effects(
                &self.session,
                self.session.position().turn,
                ranked.choice.trips(),
            ),
            worth: match rank {
                0 => explain::value(thought.scale, ranked.value, 1),
                _ => format!(
                    "-{} ",
                    explain::points(thought.scale, thought.loss(&ranked.choice), 1)
                ),
            },
        };
        thought.moves.iter().enumerate().map(row).collect()
    }
}
