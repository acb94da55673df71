//! The presenter's modes. Each owns its data, says what its inputs mean and what it shows, and can change nothing
//! else: it reads the [`Context`], and asks for any change by the [`Next`] that it returns.

mod analysis;
mod animating;
mod choosing;
mod drawing;
mod editing;
mod judged;
mod questions;
mod replay;
mod tree;
mod typing;
mod watching;

use raceboard_core::{Choice, Draw, Seat, Situation};
use raceboard_play::{Error, Phase, Player, Session};

pub(crate) use analysis::Analysis;
pub(crate) use choosing::Choosing;
pub(crate) use drawing::{Drawing, Revealing};
pub(crate) use editing::Editing;
pub(crate) use judged::Judged;
pub(crate) use questions::{Consenting, Resigning};
pub(crate) use replay::Replay;
pub(crate) use watching::{Seeking, Watching};

use crate::context::{Context, Outbox};
use crate::input::Input;
use crate::tree::TreeWalk;
use crate::view::{Actions, Mode, Page, Prompt, Scene, Status};

/// What the game itself waits for.
#[derive(Debug)]
pub(crate) enum Stage {
    Watching(Box<Watching>),
    Drawing(Drawing),
    Revealing(Revealing),
    Choosing(Box<Choosing>),
    Judged(Box<Judged>),
    Seeking(Box<Seeking>),
    Over(Box<Replay>),
}

/// What covers the game, and holds it still.
#[derive(Debug)]
pub(crate) enum Overlay {
    Tree(Box<TreeWalk>),
    Editor(Box<Editing>),
    Resigning(Resigning),
}

/// What a mode asks of the presenter.
#[derive(Debug)]
pub(crate) enum Next {
    Stay,
    /// Close the overlay.
    Close,
    /// Begin the decision afresh.
    Restart,
    /// Show the hidden draw.
    Reveal,
    /// Put this throw or card on the table.
    Lay(Draw),
    /// The same for one that was typed.
    LayNamed(String),
    /// Make a person's move, of which the board shows so many legs as made already.
    Play(Box<Choice>, usize),
    /// Judge a move rather than play it.
    Judge(Box<Choice>),
    /// Count an answer as right, or as wrong.
    Score(bool),
    /// Set the next puzzle.
    Puzzle,
    OpenTree,
    Resign(Seat),
    /// Agree to a take-back in a room, or refuse it.
    Answer(bool),
    /// Go on to another game.
    Begin(Box<Result<Session, Error>>),
    /// The same, with its first move judged.
    TryAgain(Box<Result<Session, Error>>),
    /// Go on from a guided game to a real one.
    Graduate,
}

/// The behaviour of a mode.
pub(crate) trait Controller {
    /// What frontends know it by.
    fn mode(&self) -> Mode;

    /// Takes an input that is not one of the game's commands.
    fn update(&mut self, input: &Input, context: &Context, outbox: &mut Outbox) -> Next;

    /// What it asks, or why it asks nothing.
    fn prompt(&self, context: &Context) -> Prompt;

    /// Whether it takes the game's commands too, such as undo, so that they mean something else or nothing.
    fn is_modal(&self) -> bool {
        false
    }

    /// Does whatever needs no input.
    fn advance(&mut self, _: &Context) -> Next {
        Next::Stay
    }

    /// Whether it waits for a job, other than those of its analysis.
    fn is_waiting(&self) -> bool {
        false
    }

    /// The moves that it has had ranked.
    fn analysis(&self) -> Option<&Analysis> {
        None
    }

    fn analysis_mut(&mut self) -> Option<&mut Analysis> {
        None
    }

    /// Closes that analysis, and stops its jobs.
    fn drop_analysis(&mut self) {}

    /// Whether [`Input::Key`] means anything for this key.
    fn has_key(&self, _: char, _: &Context) -> bool {
        false
    }

    /// The position on the board, and the draw that waits in it.
    fn situation(&self, context: &Context) -> Situation {
        (context.position_after(usize::MAX), context.draw_in_view())
    }

    /// Adds the commands that work now, the likeliest first.
    fn actions(&self, context: &Context, can: &mut Actions) {
        can.in_game(context);
    }

    fn scene(&self, context: &Context) -> Scene {
        Scene::latest(&context.session)
    }

    fn status(&self, context: &Context) -> Option<Status> {
        Status::after(&context.session, context.session.turns().len())
    }

    /// What it covers the whole game with.
    fn page(&self, _: &Context) -> Option<Page> {
        None
    }
}

/// What the game itself calls for.
enum Due {
    Watching,
    Drawing,
    Revealing,
    Choosing,
    Over,
}

fn due(context: &Context) -> Due {
    match context.session.phase() {
        Phase::Won(_) | Phase::Unfinished => Due::Over,
        Phase::Draw(_) if context.guest().is_none() => Due::Drawing,
        _ if !context.mover().is_some_and(Player::is_human) => Due::Watching,
        _ if context.is_draw_hidden => Due::Revealing,
        _ if context.unasked_move().is_some() => Due::Watching,
        _ => Due::Choosing,
    }
}

impl Stage {
    /// The stage at which the game stands, with nothing done in it yet.
    pub(crate) fn new(context: &Context) -> Self {
        match due(context) {
            Due::Watching => Self::Watching(Box::default()),
            Due::Drawing => Self::Drawing(Drawing::default()),
            Due::Revealing => Self::Revealing(Revealing),
            Due::Choosing => Self::Choosing(Choosing::new(context).into()),
            Due::Over => Self::Over(Box::default()),
        }
    }

    /// Whether it is still the right one. A setting or a room can change that without a move.
    pub(crate) fn fits(&self, context: &Context) -> bool {
        matches!(
            (self, due(context)),
            (Self::Judged(_) | Self::Seeking(_), _)
                | (Self::Watching(_), Due::Watching)
                | (Self::Drawing(_), Due::Drawing)
                | (Self::Revealing(_), Due::Revealing)
                | (Self::Choosing(_), Due::Choosing)
                | (Self::Over(_), Due::Over)
        )
    }

    /// Whether it waits for a person.
    pub(crate) fn is_prompt(&self) -> bool {
        !matches!(self, Self::Watching(_) | Self::Seeking(_) | Self::Over(_))
    }

    pub(crate) fn controller(&self) -> &dyn Controller {
        match self {
            Self::Watching(mode) => &**mode,
            Self::Drawing(mode) => mode,
            Self::Revealing(mode) => mode,
            Self::Choosing(mode) => &**mode,
            Self::Judged(mode) => &**mode,
            Self::Seeking(mode) => &**mode,
            Self::Over(mode) => &**mode,
        }
    }

    pub(crate) fn controller_mut(&mut self) -> &mut dyn Controller {
        match self {
            Self::Watching(mode) => &mut **mode,
            Self::Drawing(mode) => mode,
            Self::Revealing(mode) => mode,
            Self::Choosing(mode) => &mut **mode,
            Self::Judged(mode) => &mut **mode,
            Self::Seeking(mode) => &mut **mode,
            Self::Over(mode) => &mut **mode,
        }
    }
}

impl Overlay {
    pub(crate) fn controller(&self) -> &dyn Controller {
        match self {
            Self::Tree(mode) => &**mode,
            Self::Editor(mode) => &**mode,
            Self::Resigning(mode) => mode,
        }
    }

    pub(crate) fn controller_mut(&mut self) -> &mut dyn Controller {
        match self {
            Self::Tree(mode) => &mut **mode,
            Self::Editor(mode) => &mut **mode,
            Self::Resigning(mode) => mode,
        }
    }
}
