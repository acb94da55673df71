//! One browser tab's whole stay: the launcher and its games, as messages in and out.
//!
//! A server keeps a [`BrowserTab`] for each socket, and the static site keeps one in a Web Worker. Either way the
//! browser holds the files: it lists them at the start, hands each over when a screen needs it, and stores each
//! change that comes back.

mod equipment;
mod files;
mod game;
mod making;
mod menu;
mod messages;
mod routes;
mod set_up;
mod wording;
mod workshop;

use std::collections::VecDeque;
use std::time::Duration;

use raceboard_play::{Error, Home, LastSetup, Mirror, Player, Registry, Surroundings, Ticket};

pub use messages::{Request, Response};

use crate::job::Answer;
use crate::launcher::{self, Change, Command, Launcher};
use crate::presenter::Presenter;
use crate::profile::{Preference, Profile};
use crate::room::{ClientMessage, Heard, Invitation};
use crate::words::narrate;
use crate::worker::Job;
use crate::workshop::Workshop;
use game::Sitting;
use menu::{MenuPage, SavedPage};
use messages::{Download, PreferenceRow, Reply, Screen};
use set_up::SetUpPage;
use workshop::{ShelfPage, WorkshopPage};

/// The most requests that wait for files. A person makes far fewer in that time.
const MOST_WAITING: usize = 16;

/// Whether a set-up has nobody but one person, who starts, and the usual computers.
fn is_solo(last: &LastSetup) -> bool {
    let mut players = last.seats.iter().map(|seat| &seat.player);
    let is_usual = last.starter == 0 && !last.by_lot && !last.manual_draws;
    is_usual
        && players.next().is_some_and(Player::is_human)
        && players.all(|it| *it == Player::COMPUTER)
}

/// What a tab is showing.
enum Stage {
    Launcher,
    /// A room that has been knocked at.
    Entering(Ticket),
    Game(Box<Sitting>),
    /// The user's own games, and plain boards in the size with this number.
    Shelf(u8),
    /// The draft that was opened last.
    Workshop,
}

/// What has yet to be told.
#[derive(Default)]
struct Outbox {
    notices: Vec<String>,
    said: Vec<String>,
    download: Option<Download>,
    link: Option<(Invitation, Option<String>)>,
    messages: Vec<ClientMessage>,
}

/// The state behind one page.
pub struct BrowserTab {
    mirror: Mirror,
    launcher: Launcher,
    /// Which page of the saved games is shown, from 1.
    saved_page: usize,
    /// The URL of the server, with a slash at its end, if there is one to keep rooms.
    server: Option<String>,
    stage: Stage,
    /// It stays while other screens show, so that its steps can still be undone afterwards.
    workshop: Option<Box<Workshop>>,
    /// Whether the game in view is a try of its draft.
    is_trying: bool,
    outbox: Outbox,
    /// The requests that wait for files, in their order.
    waiting: VecDeque<Request>,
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
            launcher: Launcher::for_visitor(registry.with_home(mirror.home())),
            saved_page: 1,
            mirror,
            server,
            stage: Stage::Launcher,
            workshop: None,
            is_trying: false,
            outbox: Outbox::default(),
            waiting: VecDeque::new(),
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
            (Request::Play(id), _) => {
                self.leave()?;
                self.command(Command::SetUp(self.launcher.registry().load(&id)?))?;
                // Seats from an earlier game are shown before they are used again.
                if self
                    .launcher
                    .profile
                    .settings
                    .last
                    .as_ref()
                    .is_none_or(is_solo)
                {
                    self.command(Command::Change(Change::Start))?;
                }
            }
            (Request::Learn { id, name }, _) => {
                self.leave()?;
                self.command(Command::Guided(self.launcher.registry().load(&id)?, name))?;
            }
            (Request::Turn(preference), _) => self.profile_mut().turn_on_the_page(preference),
            (Request::Import { name, bytes }, _) => self.import(&name, &bytes.0)?,
            (Request::Download(name), _) => self.download(name.as_deref())?,
            (Request::Rename { save, title }, _) => {
                self.command(Command::Rename(self.save_named(&save)?, title))?
            }
            (Request::Delete(save), _) => self.command(Command::Delete(self.save_named(&save)?))?,
            (Request::Uninstall(id), _) => {
                self.command(Command::Uninstall(id))?;
                self.show("")?;
            }
            (Request::Unlist(route), _) => self.command(Command::Unlist(route))?,
            (Request::Workshop(order), _) => self.carry_out(order)?,
            (Request::Link(site), _) => self.share(&site)?,
            (Request::SetUp(change), _) => self.command(Command::Change(change))?,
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
        let answer = match &mut self.workshop {
            Some(workshop) => workshop.finish(answer),
            None => Some(answer),
        };
        if let Some((presenter, answer)) = self.presenter().zip(answer) {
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
        let screen = (!self.mirror.is_waiting()).then(|| self.screen());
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
            theme: settings.theme.to_string(),
            sound: settings.sound,
            chime: settings.chime,
            route: self.route(),
            way_back: self.workshop_route().filter(|_| self.is_trying),
            link: self.outbox.link.take(),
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
        let mut jobs = self.launcher.take_jobs(None);
        jobs.extend(self.workshop.as_mut().and_then(|it| it.take_job()));
        jobs.extend(
            self.presenter()
                .map(Presenter::take_jobs)
                .unwrap_or_default(),
        );
        jobs
    }

    /// What must be sent to the server's rooms: to the one at the [`route`](Self::route), or to make one.
    pub fn take_messages(&mut self) -> Vec<ClientMessage> {
        let own = self.presenter().map(Presenter::take_messages);
        self.outbox
            .messages
            .drain(..)
            .chain(own.into_iter().flatten())
            .collect()
    }

    fn screen(&mut self) -> Screen {
        match &mut self.stage {
            Stage::Game(sitting) => return Screen::Game(sitting.page().into()),
            Stage::Entering(_) => return Screen::Waiting("Entering the room...".to_owned()),
            Stage::Workshop if let Some(workshop) = &self.workshop => {
                return Screen::Workshop(WorkshopPage::of(workshop, self.server.is_some()).into());
            }
            Stage::Launcher | Stage::Shelf(_) | Stage::Workshop => {}
        }
        // Files come and go between any two replies.
        if let Err(error) = self.launcher.refresh() {
            self.refuse(&error);
        }
        match self.launcher.screen() {
            _ if let Stage::Shelf(size) = self.stage => Screen::Shelf(
                ShelfPage::of(self.launcher.registry(), self.launcher.menu(), size).into(),
            ),
            launcher::Screen::Menu => Screen::Menu(MenuPage::of(self.launcher.menu()).into()),
            launcher::Screen::SetUp(set_up) => {
                Screen::SetUp(SetUpPage::of(set_up, self.server.is_some()).into())
            }
            launcher::Screen::Saved(games) => {
                Screen::Saved(SavedPage::of(games, self.saved_page, self.home()))
            }
            launcher::Screen::History(history) => Screen::History(history.clone()),
        }
    }

    fn home(&self) -> &Home {
        self.launcher.registry().home()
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
            _ => &mut self.launcher.profile,
        }
    }

    fn refuse(&mut self, error: &Error) {
        self.outbox
            .notices
            .push(wording::in_plain_words(&narrate::sentence(error)));
    }
}
