//! One browser tab's whole stay: the launcher and its games, as messages in and out.
//!
//! A server keeps a [`BrowserTab`] for each socket, and the static site keeps one in a Web Worker. Either way the
//! browser holds the files: it lists them at the start, hands each over when a screen needs it, and stores each
//! change that comes back.

mod equipment;
mod files;
mod game;
mod menu;
mod messages;
mod routes;
mod set_up;
mod wording;

use std::collections::VecDeque;
use std::time::Duration;

use raceboard_play::{Error, Mirror, Registry, Surroundings, Ticket};

pub use messages::{Request, Response};

use crate::game::Presenter;
use crate::job::Answer;
use crate::launcher::Stopwatch;
use crate::profile::{Preference, Profile};
use crate::room::{ClientMessage, Heard};
use crate::words::narrate;
use crate::worker::Job;
use game::Sitting;
use messages::{Download, PreferenceRow, Reply, Screen};
use set_up::SetUp;

/// The most requests that wait for files. A person makes far fewer in that time.
const MOST_WAITING: usize = 16;

/// What a tab is showing.
enum Stage {
    Menu,
    SetUp(Box<SetUp>),
    /// The saved games, on the page with this number, from 1.
    Saved(usize),
    History,
    /// A room that has been knocked at.
    Entering(Ticket),
    Game(Box<Sitting>),
}

/// What has yet to be told.
#[derive(Default)]
struct Outbox {
    notices: Vec<String>,
    said: Vec<String>,
    download: Option<Download>,
    asks: Vec<ClientMessage>,
    /// The jobs of games that have been left.
    jobs: Vec<Job>,
}

/// The state behind one page.
pub struct BrowserTab {
    mirror: Mirror,
    registry: Registry,
    /// The settings outside a game. A game takes a copy.
    profile: Profile,
    /// The URL of the server, with a slash at its end, if there is one to keep rooms.
    server: Option<String>,
    stage: Stage,
    outbox: Outbox,
    /// The requests that wait for files, in their order.
    waiting: VecDeque<Request>,
    stopwatch: Stopwatch,
    /// The megabytes of the largest save that may be opened.
    largest_save: u64,
}

impl BrowserTab {
    /// A tab with no files yet, to the games of a `registry` that is [for visitors](Registry::for_visitors).
    pub fn new(
        registry: &Registry,
        surroundings: impl Surroundings + 'static,
        server: Option<String>,
    ) -> Self {
        let largest_save = surroundings.largest_save();
        let mirror = Mirror::new(surroundings);
        Self {
            registry: registry.with_home(mirror.home()),
            profile: Profile::load(&mirror.home()),
            mirror,
            server,
            stage: Stage::Menu,
            outbox: Outbox::default(),
            waiting: VecDeque::new(),
            stopwatch: Stopwatch::default(),
            largest_save,
        }
    }

    /// Takes in a message from the page, as JSON. A [`reply`](Self::reply) should follow.
    pub fn read(&mut self, message: &str) {
        let request = serde_json::from_str(message).map_err(|error| {
            Error::Input(format!("the page and its engine do not understand each other, so please reload it ({error})"))
        });
        if let Err(error) = request.and_then(|request| self.accept(request)) {
            self.refuse(&error);
        }
        while self
            .waiting
            .front()
            .is_some_and(|next| self.has_files_for(next))
            && let Some(request) = self.waiting.pop_front()
        {
            if let Err(error) = self.obey(request) {
                self.refuse(&error);
            }
        }
    }

    /// Takes in files at once. Any other request takes its turn.
    fn accept(&mut self, request: Request) -> Result<(), Error> {
        match request {
            Request::Enter {
                files,
                listed,
                route,
            } => {
                self.waiting = [Request::Show(route)].into();
                self.take_files(files).and(self.list_files(&listed))
            }
            Request::Files(files) => self.take_files(files),
            Request::Listed(listed) => self.list_files(&listed),
            _ if self.waiting.len() >= MOST_WAITING
                || (!self.waiting.is_empty() && matches!(request, Request::Import { .. })) =>
            {
                Err(Error::Input("the page is still loading".to_owned()))
            }
            _ => {
                self.waiting.push_back(request);
                Ok(())
            }
        }
    }

    fn obey(&mut self, request: Request) -> Result<(), Error> {
        match (request, &mut self.stage) {
            (Request::Enter { .. } | Request::Files(_) | Request::Listed(_), _) => {}
            (Request::Show(route), _) => self.show(&route)?,
            (Request::Play(id), _) => self.play(&id)?,
            (Request::Turn(preference), _) => self.turn(preference),
            (Request::Import { name, bytes }, _) => self.import(&name, &bytes.0)?,
            (Request::Download(name), _) => self.download(name.as_deref())?,
            (Request::Rename { save, title }, _) => self.saved_game(&save)?.rename(&title)?,
            (Request::Delete(save), _) => _ = self.saved_game(&save)?.delete()?,
            (Request::Uninstall(id), _) => {
                self.registry.uninstall(&id)?;
                self.show("")?;
            }
            (Request::SetUp(change), _) => self.change_set_up(change)?,
            (Request::Input(input), Stage::Game(sitting)) => sitting.update(&input)?,
            (Request::Shown(serial), Stage::Game(sitting)) => sitting.end_animation(serial),
            (Request::Wake(milliseconds), Stage::Game(sitting)) => {
                sitting.wake(Duration::from_millis(milliseconds.into()))
            }
            (Request::Input(_) | Request::Shown(_) | Request::Wake(_), _) => {}
        }
        Ok(())
    }

    /// Takes in a finished job.
    pub fn finish(&mut self, answer: Answer) {
        if let Some(presenter) = self.presenter() {
            presenter.finish(answer);
        }
    }

    /// Takes in something from a room.
    pub fn hear(&mut self, heard: Heard) {
        if let Some(presenter) = self.presenter() {
            presenter.hear(heard);
        } else if let Err(error) = self.hear_outside(heard) {
            self.refuse(&error);
        }
    }

    /// Lets the game go on, and gives what the page must do next: a [`Response`], as JSON.
    pub fn reply(&mut self) -> String {
        if self.has_game_at_hand()
            && let Err(error) = self.advance()
        {
            self.refuse(&error);
        }
        // A list finds out what it lacks as it is made.
        let screen = (!self.mirror.is_waiting()).then(|| self.screen_or_menu());
        let response = match screen.filter(|_| !self.mirror.is_waiting()) {
            Some(screen) => Response::Reply(self.reply_with(screen).into()),
            None => Response::Wanting {
                wanted: self.mirror.take_wanted(),
            },
        };
        serde_json::to_string(&response).expect("a reply has no map, and nothing else can fail")
    }

    fn advance(&mut self) -> Result<(), Error> {
        let Stage::Game(sitting) = &mut self.stage else {
            return Ok(());
        };
        if sitting.is_longer_than(self.largest_save) {
            self.leave()?;
            return Err(Error::Input(
                "this game has grown too long for the page. Download it from the saved games, and go on in the terminal".to_owned(),
            ));
        }
        sitting.advance(&mut self.outbox.notices, &mut self.outbox.said);
        Ok(())
    }

    fn screen_or_menu(&mut self) -> Screen {
        self.screen().unwrap_or_else(|error| {
            self.refuse(&error);
            self.stage = Stage::Menu;
            Screen::Menu(self.menu().into())
        })
    }

    fn reply_with(&mut self, screen: Screen) -> Reply {
        let notice = self.profile_mut().take_notice();
        self.outbox.notices.extend(notice);
        let settings = &self.profile_mut().settings;
        let row = |preference: Preference| PreferenceRow {
            preference,
            label: preference.label(),
            about: preference.about(),
            value: preference.value(settings),
        };
        Reply {
            preferences: Preference::ON_THE_PAGE.map(row).into(),
            sound: settings.sound,
            chime: settings.chime,
            route: self.route(),
            screen,
            notices: std::mem::take(&mut self.outbox.notices),
            said: std::mem::take(&mut self.outbox.said),
            download: self.outbox.download.take(),
            files: self
                .mirror
                .take_changes()
                .into_iter()
                .map(Into::into)
                .collect(),
        }
    }

    /// The slow work that has been asked for since the last call.
    pub fn take_jobs(&mut self) -> Vec<Job> {
        // A job could not wait for a file.
        if self.mirror.is_waiting() {
            return Vec::new();
        }
        let in_view = match &self.stage {
            Stage::SetUp(set_up) => Some(set_up.rules()),
            _ => None,
        };
        self.outbox.jobs.extend(self.stopwatch.follow(in_view));
        let own = self.presenter().map(Presenter::take_jobs);
        self.outbox
            .jobs
            .drain(..)
            .chain(own.into_iter().flatten())
            .collect()
    }

    /// What must be sent to the server's rooms: to the one at the [`route`](Self::route), or to make one.
    pub fn take_messages(&mut self) -> Vec<ClientMessage> {
        let own = self.presenter().map(Presenter::take_messages);
        self.outbox
            .asks
            .drain(..)
            .chain(own.into_iter().flatten())
            .collect()
    }

    fn screen(&mut self) -> Result<Screen, Error> {
        Ok(match &mut self.stage {
            Stage::Menu => Screen::Menu(self.menu().into()),
            Stage::SetUp(set_up) => Screen::SetUp(set_up.page(self.server.is_some()).into()),
            &mut Stage::Saved(page) => Screen::Saved(self.saved_page(page)),
            Stage::History => Screen::History(self.history()?),
            Stage::Entering(_) => Screen::Waiting("Entering the room...".to_owned()),
            Stage::Game(sitting) => Screen::Game(sitting.page().into()),
        })
    }

    fn presenter(&mut self) -> Option<&mut Presenter> {
        match &mut self.stage {
            Stage::Game(sitting) => Some(&mut sitting.presenter),
            _ => None,
        }
    }

    /// The settings that are in force.
    fn profile_mut(&mut self) -> &mut Profile {
        match &mut self.stage {
            Stage::Game(sitting) => sitting.presenter.profile_mut(),
            _ => &mut self.profile,
        }
    }

    fn turn(&mut self, preference: Preference) {
        if let Some(presenter) = self.presenter() {
            presenter.keep_draw_in_view();
        }
        if Preference::ON_THE_PAGE.contains(&preference) {
            self.profile_mut().turn(preference, true);
        }
    }

    fn refuse(&mut self, error: &Error) {
        self.outbox
            .notices
            .push(wording::in_plain_words(&narrate::sentence(error)));
    }
}
