//! What there is to see, as plain data.

mod log;
mod pages;
mod prompt;
mod scene;
mod status;

use raceboard_core::{Draw, Seat};
use raceboard_play::{Phase, Values};
use serde::Serialize;

pub use crate::offers::OfferRow;
pub use log::LogEntry;
pub use pages::{Fold, Page, ReviewPage, TreePage, TreeRow, TurningPoint, Unfolded};
pub use prompt::{DrawOption, HintRow, Loading, Prompt, Wait};
pub use scene::{Cue, Glow, Scene};
pub use status::{Status, Tone};

use crate::autosave::Saved;
use crate::game::Presenter;
use crate::tips::Tip;
use crate::words::narrate;

/// Everything that a frontend needs, besides the game's board, to draw one frame.
#[derive(Clone, Debug, Serialize)]
pub struct View {
    /// Which turn is shown, as in `turn 12` or `turn 12 of 80`.
    pub turn: String,
    /// Whether the save is up to date.
    pub saved: Saved,
    /// Each team's winning chance, if the settings ask for that and it is known.
    pub chances: Option<Values>,
    /// The pawns, and the places that stand out.
    pub scene: Scene,
    /// Each seat, in order of play.
    pub players: Vec<PlayerRow>,
    /// The throw or card.
    pub table: Table,
    /// What is asked, or what is being waited for.
    pub prompt: Prompt,
    /// A line about the move in focus, or about the last one.
    pub status: Option<Status>,
    /// A special square, explained for the first time.
    pub tip: Option<Tip>,
    /// The latest turns, or those that were scrolled to, the newest last.
    pub log: Vec<LogEntry>,
    /// Whether the log is scrolled back.
    pub is_scrolled: bool,
    /// What covers all of the above.
    pub page: Option<Page>,
}

/// A seat and how it stands.
#[derive(Clone, Debug, Serialize)]
pub struct PlayerRow {
    /// The seat.
    pub seat: Seat,
    /// Its player's name.
    pub name: String,
    /// Its team, or else its kind of computer.
    pub note: Option<String>,
    /// Its finished pawns, as in `2/7 off`.
    pub score: String,
}

/// The throw or card in view.
#[derive(Clone, Debug, Serialize)]
pub struct Table {
    /// Whose it is.
    pub seat: Seat,
    /// What it is, unless it has yet to be entered.
    pub draw: Option<Draw>,
    /// What follows the player's name: `threw 3`, or `to draw`.
    pub doing: String,
    /// What it allows.
    pub about: String,
    /// How many cards are left, while one waits for its move.
    pub cards_left: Option<u32>,
    /// The counters that players are shown, each with its value.
    pub counters: Vec<String>,
}

impl Presenter {
    /// The game as it stands, or a turn of it that is being animated or replayed.
    pub fn view(&self) -> View {
        let turns = self.turns_shown();
        let number = turns + usize::from(!self.shows_a_past_draw());
        let scene = Scene {
            is_flipped: self.is_flipped,
            ..self.scene()
        };
        View {
            turn: match self.moment.replay {
                Some(_) => format!("turn {number} of {}", self.session.turns().len()),
                None => format!("turn {number}"),
            },
            saved: self.autosave.state(),
            chances: self.chances,
            players: self
                .session
                .spec()
                .seats()
                .map(|seat| self.player_row(seat, &scene))
                .collect(),
            table: self.table(&scene),
            prompt: self.prompt(),
            status: self.status(),
            tip: self
                .moment
                .tip
                .clone()
                .filter(|_| self.is_prompting() && self.moment.log_scroll == 0),
            log: self.log(),
            is_scrolled: self.moment.log_scroll > 0,
            page: self.page(),
            scene,
        }
    }

    /// Whether the draw on the table has been played already.
    fn shows_a_past_draw(&self) -> bool {
        let is_past = self.moment.animation.is_running() || self.session.is_over();
        is_past && self.turning_point().is_none()
    }

    fn player_row(&self, seat: Seat, scene: &Scene) -> PlayerRow {
        let spec = self.session.spec();
        let player = self.session.player(seat);
        PlayerRow {
            seat,
            name: self.session.name(seat).to_owned(),
            note: match spec.teams() < spec.sides.len() {
                true => Some(format!("team {}", spec.team(seat).0 + 1)),
                false => (!player.is_human()).then(|| player.to_string()),
            },
            score: narrate::finished(spec, &scene.position, seat),
        }
    }

    fn table(&self, scene: &Scene) -> Table {
        let spec = self.session.spec();
        let is_past = self.shows_a_past_draw();
        let index = self.turns_shown().checked_sub(usize::from(is_past));
        let drawn = match (
            index.and_then(|index| self.session.turns().get(index)),
            self.session.phase(),
        ) {
            (Some(turn), _) => Some((turn.seat, turn.draw)),
            (None, Phase::Move(seat, draw)) => Some((seat, draw)),
            (None, _) => None,
        };
        let is_deck = spec.chance.is_deck();
        let counters = narrate::counters(spec, &scene.position);
        let Some((seat, draw)) = drawn else {
            let doing = if is_deck { "to draw" } else { "to throw" };
            return Table {
                seat: scene.position.turn,
                draw: None,
                doing: doing.to_owned(),
                about: String::new(),
                cards_left: None,
                counters,
            };
        };
        let is_final = self.session.is_over() && self.moment.replay.is_none();
        Table {
            seat,
            counters,
            draw: Some(draw),
            doing: format!(
                "{} {}",
                if is_deck { "drew" } else { "threw" },
                narrate::face(spec, draw)
            ),
            about: if is_final {
                String::new()
            } else {
                spec.chance.outcome(draw).about.clone()
            },
            cards_left: (is_deck && !is_past)
                .then(|| spec.chance.total_left(scene.position.discards) - 1),
        }
    }
}
