//! A presenter as a page sees it.

use std::time::Duration;

use raceboard_core::record::RecordedRules;
use raceboard_core::{Identifier, Seat};
use raceboard_play::{Error, Level, Player};
use schemars::JsonSchema;
use serde::Serialize;

use super::equipment::Equipment;
use super::set_up::{PlayerOption, player_options};
use super::wording::in_plain_words;
use crate::input::{Input, News, TreeInput};
use crate::presenter::Presenter;
use crate::room::may_play;
use crate::view::{Mode, Picking, RoomView, Scene, Status, Tone, View};
use crate::words::{narrate, welcome};

/// Longer than any animation.
const A_LONG_WHILE: Duration = Duration::from_secs(3600);

pub(super) struct Sitting {
    pub(super) presenter: Presenter,
    /// Counts the animations, so that word of an earlier one cannot end a later.
    serial: u32,
    /// The rules whose fixtures the page has already.
    sent: Option<RecordedRules>,
}

/// What stays the same from turn to turn.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
struct Fixtures {
    equipment: Equipment,
    variant: String,
    rules: Vec<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(super) struct GamePage {
    /// It is left out while it stays as it was.
    fixtures: Option<Fixtures>,
    view: View,
    picking: Option<Picking>,
    /// The move to be shown: each picture, and for how many milliseconds.
    stills: Vec<(Scene, u32)>,
    /// What to call that animation, once it has been shown.
    serial: u32,
    /// In how many milliseconds the game wants waking, if it does.
    wake_in: Option<u32>,
    /// How many turns have been played, and how many of them are shown.
    turns: (usize, usize),
    /// The last of those in words, if a hand lies where the table would say so.
    last_turn: Option<String>,
    /// Where every pawn stands, in words.
    words: Vec<String>,
    /// The same in each form that can be copied.
    identifiers: Vec<Identifier>,
    odds: Vec<String>,
    /// Who plays each seat, and who could. There are none without a game.
    seats: Vec<String>,
    players: Vec<PlayerOption>,
    room: Option<RoomView>,
}

/// Whether an input lets its sender say how much is searched.
fn sets_a_budget(input: &Input) -> bool {
    match input {
        Input::HandOver(_, player) => !may_play(player),
        Input::Walk(step) => matches!(
            step,
            TreeInput::Deepen(_) | TreeInput::SwitchCache | TreeInput::SwitchPruning
        ),
        Input::CoachTree(_) => true,
        _ => false,
    }
}

impl Sitting {
    pub(super) fn new(mut presenter: Presenter) -> Self {
        presenter.set_debug(0);
        Self {
            presenter,
            serial: 0,
            sent: None,
        }
    }

    /// Whether its save is near to so many megabytes.
    pub(super) fn is_longer_than(&self, megabytes: u64) -> bool {
        /// Few turns take more in a save.
        const BYTES_A_TURN: u64 = 50;
        self.presenter.session().turns().len() as u64 * BYTES_A_TURN > megabytes << 20
    }

    /// The seats whose player a save has named, and a page does not run.
    fn strangers(&self) -> Vec<Seat> {
        let session = self.presenter.session();
        session
            .spec()
            .seats()
            .filter(|&seat| !may_play(session.player(seat)))
            .collect()
    }

    pub(super) fn update(&mut self, input: &Input) -> Result<(), Error> {
        if sets_a_budget(input) || (*input == Input::Tree && !self.strangers().is_empty()) {
            return Err(Error::Input(
                "a search that is set by hand runs only in the terminal".to_owned(),
            ));
        }
        self.presenter.update(input);
        Ok(())
    }

    pub(super) fn end_animation(&mut self, serial: u32) {
        if serial == self.serial {
            self.presenter.update(&Input::Tick(A_LONG_WHILE));
        }
    }

    /// The page keeps the time of an animation itself, so waking must not cut one short.
    pub(super) fn wake(&mut self, elapsed: Duration) {
        if !self.presenter.animation().is_running() {
            self.presenter.update(&Input::Tick(elapsed));
        }
    }

    /// Lets the game go on, and adds to what must be shown as `notices` and what is `said`.
    pub(super) fn advance(&mut self, notices: &mut Vec<String>, said: &mut Vec<String>) {
        for seat in self
            .strangers()
            .into_iter()
            .filter(|_| !self.presenter.session().is_over())
            .collect::<Vec<_>>()
        {
            let session = self.presenter.session();
            notices.push(format!(
                "{} runs only in the terminal, so expert plays for {}.",
                session.player(seat),
                session.name(seat)
            ));
            self.presenter
                .update(&Input::HandOver(seat, Player::Level(Level::Expert)));
        }
        self.presenter.advance();
        for news in self.presenter.take_news() {
            match news {
                News::Played { index, chosen, .. } => {
                    self.serial = self.serial.wrapping_add(1);
                    said.extend(self.sentences(index, chosen));
                    // A tab can close at any moment, with no word to anybody.
                    if chosen && let Err(error) = self.presenter.save() {
                        notices.push(in_plain_words(&format!("The game is not saved: {error}")));
                    }
                }
                News::Changed(sentence) => said.extend(sentence),
                News::Ambiguous { advice, .. } => notices.push(advice),
                News::Roster(text) | News::Refused(text) | News::Notice(text) => {
                    notices.push(in_plain_words(&text))
                }
                News::ComputerFailed(cause) => {
                    notices.push(in_plain_words(&narrate::sentence(&cause)))
                }
            }
        }
    }

    /// A turn in words. Whoever has `chosen` it has heard of its draw already.
    fn sentences(&self, index: usize, chosen: bool) -> Vec<String> {
        let session = self.presenter.session();
        match index < session.turns().len() {
            true => narrate::whole_turn(session, index, chosen),
            false => Vec::new(),
        }
    }

    pub(super) fn page(&mut self) -> GamePage {
        let presenter = &self.presenter;
        let session = presenter.session();
        let rules = session.rules();
        let is_known = self.sent.replace(rules.recorded()) == self.sent;
        let fixtures = (!is_known).then(|| Fixtures {
            equipment: Equipment::of(rules),
            variant: welcome::variant(rules),
            rules: welcome::rules(rules.spec()),
        });
        let mut view = presenter.view();
        view.actions.retain(|action| !sets_a_budget(&action.input));
        // A position's text is for typing, and the page has a dialog for that.
        view.status
            .take_if(|status| view.mode == Mode::Editing && status.tone == Tone::Quiet);
        let milliseconds = |time: Duration| time.as_millis() as u32;
        let stills = presenter.animation().stills();
        let stills =
            Vec::from_iter(stills.map(|still| (Scene::at(still), milliseconds(still.time))));
        let seats = session.spec().seats().filter(|_| presenter.has_game());
        let last_turn = view
            .hand
            .as_ref()
            .and_then(|_| Status::after(session, presenter.turns_shown()));
        GamePage {
            fixtures,
            picking: presenter.picking(),
            serial: self.serial,
            wake_in: presenter
                .wake_in()
                .filter(|_| stills.is_empty())
                .map(milliseconds),
            stills,
            turns: (session.turns().len(), presenter.turns_shown()),
            last_turn: last_turn.map(|status| status.text),
            words: [
                narrate::board(session, &view.scene.position, view.scene.viewer),
                narrate::hands(session, &presenter.position_in_view().0),
            ]
            .concat(),
            identifiers: presenter.identifiers(),
            odds: presenter.odds(),
            seats: seats.map(|seat| session.player(seat).to_string()).collect(),
            players: player_options(rules),
            room: presenter.room(),
            view,
        }
    }
}
