//! What is asked of the people at the table.

use raceboard_core::Seat;
use raceboard_play::Phase;
use schemars::JsonSchema;
use serde::Serialize;

use super::hints::Hints;
use super::wait::{Loading, Wait};
use crate::game::{Advice, Mode, Pace, Presenter};
use crate::offers::{self, OfferRow};
use crate::words::narrate;

/// A question with its answers, or the reason why there is none.
#[derive(Clone, Debug, Serialize, JsonSchema)]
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
    /// A person is to throw or to turn a card, as these words say.
    Reveal(String),
    /// A question to confirm, or to go back from.
    Confirm(String),
    /// Something to do on the board, with no list to pick from.
    Instruction {
        /// What it is about.
        title: String,
        /// What to do.
        text: String,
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
    /// The moves from best to worst.
    Hints(Hints),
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
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct DrawOption {
    /// Its letter, if it has no number to type.
    pub key: Option<char>,
    /// What it is called.
    pub face: String,
}

impl Presenter {
    /// What is asked now, or why nothing is.
    pub fn prompt(&self) -> Prompt {
        let session = &self.session;
        let spec = session.spec();
        match (self.mode(), &self.moment.advice) {
            (Mode::Resigning, _) => Prompt::Confirm(self.resignation()),
            (Mode::Consenting, _) => Prompt::Confirm(self.request()),
            (Mode::Animating | Mode::Watching, _) => self.watching(),
            (_, Some(Advice::Hints(cursor) | Advice::Tried(_, cursor))) => {
                Prompt::Hints(self.hints_view(*cursor))
            }
            (_, Some(Advice::Held(_))) => {
                let weighing = Wait::on(self.moment.ranking.as_ref(), "Weighing the moves...");
                Prompt::Tutor(Loading::new(self.warning(), weighing))
            }
            (Mode::Editing, _) => self.editing_prompt(),
            _ if session.is_over() => self.ending(),
            _ if !self.is_prompting() => self.watching(),
            _ if self.is_draw_hidden() && spec.chance.is_deck() => {
                Prompt::Reveal("Turn your card".to_owned())
            }
            _ if self.is_draw_hidden() => Prompt::Reveal("Throw".to_owned()),
            _ if session.draw().is_none() => {
                let option = |(draw, key)| DrawOption {
                    key,
                    face: narrate::face(spec, draw),
                };
                Prompt::Draw {
                    question: format!("Which {}?", narrate::draw_noun(spec)),
                    options: self.possible_draws().into_iter().map(option).collect(),
                    cursor: self.moment.draw_cursor,
                }
            }
            _ => self.move_prompt(),
        }
    }

    fn move_prompt(&self) -> Prompt {
        let session = &self.session;
        let picker = &self.moment.picker;
        if !self.has_guides() {
            return Prompt::Instruction {
                title: "Your move".to_owned(),
                text: "Pick a pawn, and then where it goes.".to_owned(),
            };
        }
        let row = |offer| offers::row(session, picker, offer);
        Prompt::Move {
            question: offers::question(session, picker),
            offers: picker.offers().iter().map(row).collect(),
            cursor: picker.cursor(),
            is_ready: picker.ready().is_some(),
            can_go_back: picker.can_go_back(),
        }
    }

    fn editing_prompt(&self) -> Prompt {
        let text = match self.moment.editor.as_ref().and_then(|editor| editor.held) {
            Some((seat, place)) => format!(
                "Where does {}'s pawn on {} go?",
                self.session.name(seat),
                narrate::place(self.session.spec(), place)
            ),
            None => "Pick any pawn, and then its new place.".to_owned(),
        };
        Prompt::Instruction {
            title: "Position editor".to_owned(),
            text,
        }
    }

    fn resignation(&self) -> String {
        let seat = self.moment.resigning.unwrap_or_default();
        let outcome = match self.session.ends_if_resigned(seat) {
            true => "The game ends, and counts as lost.",
            false => "The computer takes the seat.",
        };
        format!("Does {} resign? {outcome}", self.session.name(seat))
    }

    fn request(&self) -> String {
        let proposal = self
            .guest
            .as_ref()
            .and_then(|guest| guest.roster.proposal.as_ref());
        let name = self.name_of(proposal.map(|proposal| proposal.by).unwrap_or_default());
        format!("May {name} take their last move back?")
    }

    fn watching(&self) -> Prompt {
        let session = &self.session;
        let doing = if self.moment.animation.is_running() {
            Wait::plain(narrate::turn(session, session.turns().len() - 1).join(" "))
        } else if let Some(finding) = &self.moment.finding {
            Wait::on(Some(finding), "Finding a puzzle...")
        } else if self.pace == Pace::Paused {
            Wait::plain("Paused.".to_owned())
        } else if let Some(thinking) = &self.moment.thinking {
            Wait::on(
                Some(thinking),
                &format!("{} is thinking...", session.name(session.position().turn)),
            )
        } else {
            Wait::plain(self.awaited().unwrap_or_default())
        };
        Prompt::Watching {
            doing,
            is_paused: matches!(self.pace, Pace::Paused | Pace::Stepping),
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
}
