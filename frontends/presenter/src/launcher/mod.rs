//! What comes before a game: the menu, the set-up, the saved games and the history.
//!
//! A frontend draws the [`Screen`] that the [`Launcher`] is on, and turns keys or taps into [`Command`]s. It keeps
//! nothing of its own but cursors and half-typed text.

mod history;
mod menu;
mod saved;
mod set_up;
mod stopwatch;

use std::cell::OnceCell;
use std::path::PathBuf;

use raceboard_core::Situation;
use raceboard_play::coach::{History, PuzzleBox};
use raceboard_play::{
    Error, LastSetup, Player, Registry, RuleSet, SaveFile, Seating, Session, Ticket, fresh_seed,
};

pub use history::{GameRow, HistoryView, Progress, Results};
pub use menu::Menu;
pub use saved::SavedGame;
pub use set_up::{Change, SetUp, draw_lots};

use crate::practice::Practice;
use crate::presenter::Presenter;
use crate::profile::Profile;
use crate::room::{self, RoomSetup, Snapshot};
use crate::worker::Job;
use stopwatch::Stopwatch;

/// The screens before a game, and every way to begin one.
#[derive(Debug)]
pub struct Launcher {
    registry: Registry,
    /// The settings outside a game. A game takes a copy, and hands it back.
    pub profile: Profile,
    /// The seed of the next game. Without one, that gets a fresh seed.
    pub seed: Option<u64>,
    /// Whether a seat may be given to a player.
    may_play: fn(&Player) -> bool,
    screen: Screen,
    /// It is kept while other screens show, until a file changes.
    menu: OnceCell<Menu>,
    stopwatch: Stopwatch,
    /// The jobs of games that have been left.
    jobs: Vec<Job>,
}

/// Where a launcher is, with what there is to show there.
#[derive(Debug)]
pub enum Screen {
    /// The first screen, which [`Launcher::menu`] has.
    Menu,
    /// A game's players and house rules.
    SetUp(Box<SetUp>),
    /// Every saved game, newest first.
    Saved(Vec<SavedGame>),
    /// Each person's finished games.
    History(HistoryView),
}

/// Something that a person asks of a launcher.
#[derive(Debug)]
pub enum Command {
    /// Go to the menu.
    Menu,
    /// Set up a game of these rules.
    SetUp(RuleSet),
    /// Change the game that is being set up, or begin it.
    Change(Change),
    /// List the saved games.
    Saved,
    /// Show the history.
    History,
    /// Go on with a saved game.
    Open(PathBuf),
    /// Give a saved game a name, or with no text take its name away.
    Rename(PathBuf, String),
    /// Delete a saved game.
    Delete(PathBuf),
    /// Delete the user's own variant or game with this id.
    Uninstall(String),
    /// List the room at this link no more. Its link leads to the same seat while its server runs.
    Unlist(String),
    /// Begin a short guided game, for a learner of this name or else of the usual one.
    Guided(RuleSet, Option<String>),
    /// Open the position editor.
    Edit(RuleSet),
    /// Make a room, with the players of last time.
    Invite(RuleSet),
    /// Begin a sitting of puzzles.
    Practise,
}

/// What a command leaves for the frontend to do, besides drawing the screen again.
#[derive(Debug)]
pub enum Outcome {
    /// Nothing.
    Done,
    /// Say this.
    Said(&'static str),
    /// Show this game, and [`leave`](Launcher::leave) it afterwards.
    Game(Box<Presenter>),
    /// Have a server make this room, and then [enter](Launcher::enter_room) it.
    Room(RoomSetup),
}

impl From<Presenter> for Outcome {
    fn from(presenter: Presenter) -> Self {
        Self::Game(presenter.into())
    }
}

impl Launcher {
    /// A launcher at its menu, for the user whose home a `registry` has.
    pub fn new(registry: Registry) -> Self {
        Self {
            profile: Profile::load(registry.home()),
            registry,
            seed: None,
            may_play: |_| true,
            screen: Screen::Menu,
            menu: OnceCell::new(),
            stopwatch: Stopwatch::default(),
            jobs: Vec::new(),
        }
    }

    /// The same for a visitor to a page, who may seat only the players that a server runs.
    pub(crate) fn for_visitor(registry: Registry) -> Self {
        Self {
            may_play: room::may_play,
            ..Self::new(registry)
        }
    }

    /// The games, and the user's files.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// Where it is.
    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    /// What the first screen offers.
    pub fn menu(&self) -> &Menu {
        self.menu
            .get_or_init(|| Menu::new(&self.registry, &self.profile.settings))
    }

    /// Carries out a command. One that fails changes nothing.
    pub fn obey(&mut self, command: Command) -> Result<Outcome, Error> {
        let outcome = self.carry_out(command)?;
        if let Outcome::Game(_) = outcome {
            self.screen = Screen::Menu;
        }
        Ok(outcome)
    }

    fn carry_out(&mut self, command: Command) -> Result<Outcome, Error> {
        match command {
            Command::Menu => self.screen = Screen::Menu,
            Command::SetUp(rules) => self.set_up(&rules, self.profile.settings.last.clone())?,
            Command::Change(change) => return self.change(change),
            Command::Saved => self.screen = Screen::Saved(SavedGame::list(&self.registry)),
            Command::History => {
                let history = History::load(self.registry.home())?;
                self.screen = Screen::History(HistoryView::new(&history, &self.profile.settings));
            }
            Command::Open(path) => {
                let (session, file) = SaveFile::open(&self.registry, &path)?;
                return Ok(self.resume(session, file).into());
            }
            Command::Rename(path, title) => {
                // It keeps its row, although it may now be the newest.
                let mut game = SavedGame::at(&self.registry, path.clone());
                game.rename(&title)?;
                if let Screen::Saved(games) = &mut self.screen
                    && let Some(listed) = games.iter_mut().find(|listed| listed.path == path)
                {
                    *listed = game;
                }
                self.menu.take();
            }
            Command::Delete(path) => {
                let done = SavedGame::at(&self.registry, path).delete()?;
                self.refresh()?;
                return Ok(Outcome::Said(done));
            }
            Command::Uninstall(id) => {
                self.registry.uninstall(&id)?;
                self.screen = Screen::Menu;
                self.menu.take();
            }
            Command::Unlist(link) => {
                let home = self.registry.home();
                let mut theirs = Ticket::open(home).into_iter().filter(|it| it.link == link);
                theirs.try_for_each(|ticket| ticket.set_aside(home))?;
                self.menu.take();
                return Ok(Outcome::Said("The room is off the list."));
            }
            Command::Guided(rules, name) => return Ok(self.guide(&rules, name)?.into()),
            Command::Edit(rules) => {
                return Ok(self.edit(&rules, (rules.referee().opening(), None))?.into());
            }
            Command::Invite(rules) => {
                let set_up = SetUp::new(
                    &self.registry,
                    &rules,
                    self.profile.settings.last.clone(),
                    self.may_play,
                )?;
                return Ok(Outcome::Room(set_up.room(false)?));
            }
            Command::Practise => return Ok(self.practise(None)?.into()),
        }
        Ok(Outcome::Done)
    }

    fn set_up(&mut self, rules: &RuleSet, last: Option<LastSetup>) -> Result<(), Error> {
        self.screen = Screen::SetUp(SetUp::new(&self.registry, rules, last, self.may_play)?.into());
        Ok(())
    }

    fn change(&mut self, change: Change) -> Result<Outcome, Error> {
        let Screen::SetUp(set_up) = &mut self.screen else {
            return Ok(Outcome::Done);
        };
        let chosen = set_up.with_levels();
        match change {
            Change::Variant(id) => self.set_up(&self.registry.load(&id)?, Some(chosen))?,
            Change::Keep(name) => {
                set_up.playable()?;
                let kept = set_up.house().save(&self.registry, &name)?;
                self.menu.take();
                self.set_up(&kept, Some(chosen))?;
            }
            Change::Start => {
                let session = set_up.session(self.seed.unwrap_or_else(fresh_seed))?;
                self.seed = None;
                self.remember(&chosen);
                return Ok(self.begin(session).into());
            }
            Change::Guided => {
                let rules = set_up.ready()?;
                let name = chosen
                    .seats
                    .into_iter()
                    .find(|seat| seat.player.is_human())
                    .and_then(|seat| seat.name);
                return self.obey(Command::Guided(rules, name));
            }
            Change::Edit => {
                return set_up
                    .playable()
                    .and_then(|rules| self.obey(Command::Edit(rules)));
            }
            Change::Invite(hints) => {
                let room = set_up.room(hints)?;
                // The room will ask for the name that its maker has just been given.
                self.remember(&chosen);
                return Ok(Outcome::Room(room));
            }
            change => set_up.change(change)?,
        }
        Ok(Outcome::Done)
    }

    /// Begins a guided game. A newcomer's name is kept for their next.
    fn guide(&mut self, rules: &RuleSet, name: Option<String>) -> Result<Presenter, Error> {
        let name = name.or_else(|| self.profile.usual_name());
        let learner = Seating {
            name,
            ..Player::Human.into()
        }
        .checked()?;
        let session = Session::guided(rules, learner.name.clone(), self.next_seed())?;
        if self.profile.settings.last.is_none() {
            self.remember(&set_up::first(rules.word(), learner));
        }
        Ok(self.begin(session))
    }

    /// Has the next set-up, and the menu, begin from this one.
    fn remember(&mut self, chosen: &LastSetup) {
        self.profile
            .remember(|settings| settings.last = Some(chosen.clone()));
        self.menu.take();
    }

    /// Reads again whatever its screens show of the user's files.
    pub(crate) fn refresh(&mut self) -> Result<(), Error> {
        self.menu.take();
        let command = match self.screen {
            Screen::Menu | Screen::SetUp(_) => return Ok(()),
            Screen::Saved(_) => Command::Saved,
            Screen::History(_) => Command::History,
        };
        // What can no longer be read leads back to the menu.
        self.screen = Screen::Menu;
        self.obey(command).map(drop)
    }

    fn next_seed(&mut self) -> u64 {
        self.seed.take().unwrap_or_else(fresh_seed)
    }

    /// Presents a new game, which is kept among the automatic saves.
    pub fn begin(&self, session: Session) -> Presenter {
        let file = SaveFile::automatic(self.registry.home(), &session);
        self.resume(session, file)
    }

    /// Presents a game that is kept in a `file`.
    pub fn resume(&self, session: Session, file: SaveFile) -> Presenter {
        let full_rules = session
            .is_guided()
            .then(|| session.full_rules(&self.registry));
        let mut presenter = Presenter::new(session, file, self.profile.clone());
        presenter.full_rules = full_rules;
        presenter
    }

    /// Opens the editor with no game behind it.
    pub fn edit(&mut self, rules: &RuleSet, situation: Situation) -> Result<Presenter, Error> {
        Presenter::editing(rules, situation, self.profile.clone(), self.next_seed())
    }

    /// Sets the puzzles that are due, and then ones from computer games. All are of one game if `only` names it.
    pub fn practise(&mut self, only: Option<RuleSet>) -> Result<Presenter, Error> {
        let mut due = PuzzleBox::load(self.registry.home())?.due(&self.registry);
        due.retain(|puzzle| {
            only.as_ref()
                .is_none_or(|only| only.family() == puzzle.rules.family())
        });
        let usual = || menu::practice_rules(&self.registry, &self.profile.settings);
        let practice = Practice::new(due, only.map_or_else(usual, Ok)?);
        Presenter::practising(practice, self.profile.clone(), self.next_seed())
    }

    /// Presents the game of the room at a `link`, from the server's answer to a [`hello`](room::hello).
    pub fn enter_room(
        &self,
        ticket: Ticket,
        link: &str,
        snapshot: Snapshot,
    ) -> Result<Presenter, Error> {
        Presenter::in_room(
            &self.registry,
            (ticket, link),
            snapshot,
            self.profile.clone(),
        )
    }

    /// Goes back from a game to the menu. It fails if the game cannot be saved, which must then not be left behind.
    pub fn leave(&mut self, game: &mut Presenter) -> Result<(), Error> {
        game.save()?;
        self.jobs.extend(game.take_jobs());
        self.profile = game.profile().clone();
        self.screen = Screen::Menu;
        self.refresh()
    }

    /// The slow work that has been asked for since the last call. It includes finding out how long a game takes:
    /// the one that is being set up, or else one that is `in_focus` on the menu.
    pub fn take_jobs(&mut self, in_focus: Option<&RuleSet>) -> Vec<Job> {
        let in_view = match &self.screen {
            Screen::Menu => in_focus,
            Screen::SetUp(set_up) => Some(set_up.rules()),
            _ => None,
        };
        self.jobs.extend(self.stopwatch.follow(in_view));
        std::mem::take(&mut self.jobs)
    }
}
