//! The model: which screen is showing, and where each message goes.

use std::sync::Arc;
use std::time::Duration;

use crossterm::event::KeyCode;
use raceboard_core::text::quote;
use raceboard_play::{Error, Session};
use raceboard_presenter::room::{Network, Reach, Wire};
use raceboard_presenter::words::narrate;
use raceboard_presenter::{Presenter, Profile};
use raceboard_text::Look;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::canvas::{Action, Canvas, SMALLEST, below, centred, row, wrap};
use crate::commands::{self, Commands};
use crate::context::{Context, Environment};
use crate::game::GameScreen;
use crate::launcher::{HistoryScreen, HouseRulesScreen, Menu, SavedGames, SetupScreen};
use crate::message::{Happening, Job, Message, Work};
use crate::next::Next;
use crate::options::Options;
use crate::pager::Pager;
use crate::room::{self, Admission, Link, Way};
use raceboard_presenter::launcher::Stopwatch;

enum Screen {
    Menu,
    Setup(Box<SetupScreen>),
    HouseRules(Box<HouseRulesScreen>),
    Saved(SavedGames),
    History(HistoryScreen),
    Game(Box<GameScreen>),
}

enum Window {
    Pager(Pager),
    Options(Options),
    Commands(Commands),
    /// Whether to start a server, for this way into a room.
    Question(Way),
    Entering(Arc<Way>),
    Room(Link),
}

/// The whole interface.
pub struct App {
    context: Context,
    screen: Screen,
    /// It keeps its cursor while a set-up or the saved games are showing.
    menu: Menu,
    window: Option<Window>,
    /// Slow work of the launcher's that has yet to be handed out.
    work: Vec<Work>,
    stopwatch: Stopwatch,
    /// What could be clicked in the last frame.
    targets: Vec<(Rect, Action)>,
    /// Whether the last frame had no room for the screen. Nothing is played blind.
    cramped: bool,
    done: bool,
}

impl App {
    /// Opens at the launcher.
    pub fn launcher(environment: Environment) -> Self {
        let context = Context::new(environment);
        Self::showing(Screen::Menu, Menu::new(&context), context)
    }

    /// Opens in whatever `begin` presents, given the user's settings: a game, some puzzles or the editor.
    pub fn presenting(
        environment: Environment,
        begin: impl FnOnce(Profile) -> Result<Presenter, Error>,
    ) -> Result<Self, Error> {
        let context = Context::new(environment);
        let game = GameScreen::new(begin(context.profile.clone())?);
        Ok(Self::showing(
            Screen::Game(game.into()),
            Menu::default(),
            context,
        ))
    }

    /// Lets the launcher offer the browser and rooms.
    #[must_use]
    pub fn with_network(mut self, network: impl Network + 'static) -> Self {
        self.context.network = Some(Arc::new(network));
        self.menu = Menu::new(&self.context);
        self
    }

    /// Gives the game on screen the `wire` to its room, if it has one.
    #[must_use]
    pub fn with_wire(mut self, wire: Option<Wire>) -> Self {
        if let Screen::Game(game) = &mut self.screen {
            game.line = wire.map(Into::into);
        }
        self.advance();
        self
    }

    fn showing(screen: Screen, menu: Menu, context: Context) -> Self {
        let mut app = Self {
            context,
            screen,
            menu,
            window: None,
            work: Vec::new(),
            stopwatch: Stopwatch::default(),
            targets: Vec::new(),
            cramped: false,
            done: false,
        };
        app.advance();
        app
    }

    /// Takes in something that has happened.
    pub fn update(&mut self, Message(happening): Message) {
        match (happening, &mut self.screen) {
            (Happening::Quit, _) => self.done = true,
            (Happening::Key(key), _) if self.cramped => {
                self.done = matches!(key, KeyCode::Char('q') | KeyCode::Esc)
            }
            (Happening::Key(key), _) => self.act(Action::Key(key)),
            (Happening::Click(point), _) => {
                if let Some(&(_, action)) =
                    self.targets.iter().rfind(|(area, _)| area.contains(point))
                {
                    self.act(action);
                }
            }
            (Happening::Tick(elapsed), Screen::Game(game)) => game
                .presenter
                .update(&raceboard_presenter::Input::Tick(elapsed)),
            (Happening::JobDone(answer), Screen::Game(game)) => game.presenter.finish(*answer),
            (Happening::Entered(way, entered), _) => self.arrive(&way, *entered),
            (Happening::Heard(ear, heard), Screen::Game(game)) => {
                if let Some(line) = game
                    .line
                    .as_mut()
                    .filter(|line| Arc::ptr_eq(&line.ear, &ear))
                {
                    line.is_listening = false;
                    game.presenter.hear(*heard);
                    self.context.notice = None;
                }
            }
            _ => {}
        }
        self.advance();
    }

    fn act(&mut self, action: Action) {
        self.context.notice = None;
        let Some(action) = self.offer_to_window(action) else {
            return;
        };
        if action == Action::Key(commands::OPENER) {
            self.window = Some(Window::Commands(Commands::new(self.commands())));
            return;
        }
        let context = &mut self.context;
        let next = match &mut self.screen {
            Screen::Menu => self.menu.update(action, context),
            Screen::Setup(setup) => setup.update(action, context),
            Screen::HouseRules(house) => house.update(action, context),
            Screen::Saved(saved) => saved.update(action, context),
            Screen::History(history) => history.update(action, context),
            Screen::Game(game) => game.update(action, context),
        };
        self.go(next);
    }

    /// Lets an open window have an action, and returns what is left for the screen.
    fn offer_to_window(&mut self, action: Action) -> Option<Action> {
        let stays = match &mut self.window {
            None => return Some(action),
            Some(Window::Pager(pager)) => pager.update(action),
            Some(Window::Entering(_)) => action != Action::Key(KeyCode::Esc),
            Some(Window::Room(link)) => match &mut self.screen {
                Screen::Game(game) => room::update(action, link, &mut game.presenter),
                _ => false,
            },
            Some(Window::Question(way)) => {
                let agreed = way.answer(action)?;
                self.window = None;
                agreed.into_iter().for_each(|way| self.enter(way));
                return None;
            }
            Some(Window::Options(options)) => match &mut self.screen {
                Screen::Game(game) => options.update_in_game(action, &mut game.presenter),
                _ => options.update(action, &mut self.context.profile),
            },
            Some(Window::Commands(commands)) => {
                let key = commands.update(action)?;
                self.window = None;
                return (key != KeyCode::Null).then_some(Action::Key(key));
            }
        };
        self.window.take_if(|_| !stays);
        None
    }

    fn enter(&mut self, way: Way) {
        let Some(network) = &self.context.network else {
            return;
        };
        let way = Arc::new(way);
        let profile = self.context.profile.clone().into();
        self.work
            .push(Work::Enter(Arc::clone(&way), Arc::clone(network), profile));
        self.window = Some(Window::Entering(way));
    }

    /// Shows the room that a way has led to, unless the user has given up waiting.
    fn arrive(&mut self, way: &Arc<Way>, entered: Result<Admission, Error>) {
        let is_awaited = |window: &mut Window| matches!(window, Window::Entering(awaited) if Arc::ptr_eq(awaited, way));
        if self.window.take_if(is_awaited).is_none() {
            return;
        }
        let Context {
            registry, profile, ..
        } = &self.context;
        let presented = entered.and_then(
            |Admission {
                 ticket,
                 snapshot,
                 wire,
             }| {
                let link = ticket.link.clone();
                let presenter =
                    Presenter::in_room(registry, (ticket, &link), snapshot, profile.clone())?;
                Ok((presenter, wire))
            },
        );
        match presented {
            Ok((presenter, wire)) => {
                let mut game = GameScreen::new(presenter);
                game.line = Some(wire.into());
                self.screen = Screen::Game(game.into());
                self.window = matches!(**way, Way::New(_)).then_some(Window::Room(Link::Public));
            }
            Err(error) => self.context.notice = Some(narrate::sentence(&error)),
        }
    }

    fn open_browser(&mut self) {
        let Some(network) = &self.context.network else {
            return;
        };
        self.context.notice = Some(match network.serve(Reach::ThisComputer) {
            Ok(url) if network.open(&url).is_ok() => {
                format!("The page is at {url} until you quit raceboard.")
            }
            Ok(url) => {
                format!("Open {url} in your browser. It is served until you quit raceboard.")
            }
            Err(error) => narrate::sentence(&error),
        });
    }

    fn commands(&self) -> Vec<commands::Command> {
        match &self.screen {
            Screen::Menu => Menu::COMMANDS.to_vec(),
            Screen::Setup(_) => SetupScreen::COMMANDS.to_vec(),
            Screen::HouseRules(_) => HouseRulesScreen::COMMANDS.to_vec(),
            Screen::Saved(_) => SavedGames::COMMANDS.to_vec(),
            Screen::History(_) => HistoryScreen::COMMANDS.to_vec(),
            Screen::Game(game) => game.commands(),
        }
    }

    fn go(&mut self, next: Next) {
        match next {
            Next::Stay => {}
            Next::UnknownKey(key) => {
                let key = quote(&key.to_string());
                self.context.notice = Some(format!(
                    "The key {key} does nothing here. F2 lists the commands, and needs no letters."
                ));
            }
            Next::Read(pager) => self.window = Some(Window::Pager(pager)),
            Next::Options => self.window = Some(Window::Options(Options::default())),
            Next::Quit => self.done = true,
            Next::Enter(way) if way.needs_server() => self.window = Some(Window::Question(way)),
            Next::Enter(way) => self.enter(way),
            Next::Room => self.window = Some(Window::Room(Link::Public)),
            Next::Browser => self.open_browser(),
            Next::HouseRules(rules) => match HouseRulesScreen::new(&rules, &self.context) {
                Ok(screen) => self.screen = Screen::HouseRules(screen.into()),
                Err(error) => self.context.notice = Some(error.to_string()),
            },
            Next::Setup(id, rules) => {
                self.menu.take_in(&id, &self.context);
                self.screen = Screen::Setup(SetupScreen::new(&id, &rules, &self.context).into())
            }
            Next::SavedGames => {
                self.screen = Screen::Saved(SavedGames::new(&self.context.registry))
            }
            Next::History => match HistoryScreen::new(&self.context) {
                Ok(screen) => self.screen = Screen::History(screen),
                Err(error) => self.context.notice = Some(error.to_string()),
            },
            Next::Present(presenter) => {
                self.screen = Screen::Game(GameScreen::new(*presenter).into())
            }
            // A game that cannot be saved is not left behind.
            Next::Menu if let Err(error) = self.save() => {
                self.context.notice = Some(format!("The game is not saved: {error}"))
            }
            Next::Menu => match std::mem::replace(&mut self.screen, Screen::Menu) {
                Screen::Game(game) => {
                    self.context.profile = game.presenter.profile().clone();
                    self.menu = Menu::new(&self.context);
                }
                Screen::Saved(_) => self.menu = Menu::new(&self.context),
                _ => {}
            },
        }
    }

    fn game(&self) -> Option<&GameScreen> {
        if let Screen::Game(game) = &self.screen {
            Some(game)
        } else {
            None
        }
    }

    fn profile(&self) -> &Profile {
        self.game()
            .map_or(&self.context.profile, |game| game.presenter.profile())
    }

    /// Whether the game may go on by itself: it is in view, with nothing over it.
    fn is_live(&self) -> bool {
        self.window.is_none() && !self.cramped && !self.done
    }

    fn advance(&mut self) {
        let is_live = self.is_live();
        let notice = match &mut self.screen {
            Screen::Game(game) => game.advance(is_live),
            _ => self.context.profile.take_notice(),
        };
        self.context.notice = notice.or(self.context.notice.take());
    }

    /// How soon the app wants a [`Message::tick`]; never, while nothing moves.
    pub fn wake_in(&self) -> Option<Duration> {
        self.game()
            .filter(|game| self.is_live() || game.line.is_some())?
            .presenter
            .wake_in()
    }

    /// The slow work that the app has asked for since the last call.
    pub fn take_jobs(&mut self) -> Vec<Job> {
        let threads = self.context.threads;
        let in_view = match &self.screen {
            Screen::Menu => self.menu.rules(),
            Screen::Setup(setup) => Some(setup.rules()),
            _ => None,
        };
        let measuring = self.stopwatch.follow(in_view);
        self.work
            .extend(measuring.map(|job| Work::Presenter(job.into(), threads)));
        let Screen::Game(game) = &mut self.screen else {
            return self.work.drain(..).map(Job).collect();
        };
        let jobs = game.presenter.take_jobs().into_iter();
        let mut work = Vec::from_iter(jobs.map(|job| Work::Presenter(job.into(), threads)));
        if let Some(line) = game.line.as_mut().filter(|line| !line.is_listening) {
            line.is_listening = true;
            work.push(Work::Listen(Arc::clone(&line.ear)));
        }
        work.into_iter().map(Job).collect()
    }

    /// Whether the user has left.
    pub(crate) fn is_done(&self) -> bool {
        self.done
    }

    /// The game on screen.
    pub fn session(&self) -> Option<&Session> {
        let game = self.game().filter(|game| game.presenter.has_game())?;
        Some(game.presenter.session())
    }

    /// The link of the room that is on screen.
    pub fn room_link(&self) -> Option<String> {
        Some(self.game()?.presenter.room()?.invitation.link)
    }

    /// The positions that the user asked to have as text, to be printed where they can be copied.
    pub fn noted_positions(&self) -> &[String] {
        &self.context.noted
    }

    /// Saves the game on screen, if there is one.
    pub fn save(&mut self) -> Result<(), Error> {
        if let Screen::Game(game) = &mut self.screen {
            game.presenter.save()
        } else {
            Ok(())
        }
    }

    /// Draws a frame that fills the buffer.
    pub fn view(&mut self, buffer: &mut Buffer) {
        let area = buffer.area;
        let settings = &self.profile().settings;
        let look = Look::new(self.context.terminal, settings.theme, settings.ascii);
        buffer.set_style(area, look.base());
        self.targets.clear();
        let mut canvas = Canvas {
            buffer,
            look,
            targets: &mut self.targets,
        };
        let needed = if let Screen::Game(game) = &self.screen {
            game.smallest()
        } else {
            SMALLEST
        };
        self.cramped = area.width < needed.width || area.height < needed.height;
        if self.cramped {
            let need = format!("{} x {}", needed.width, needed.height);
            let have = format!("{} x {}", area.width, area.height);
            let text = format!(
                "Too small: this needs {need}, and the window is {have}. Enlarge it, or press q and use --plain."
            );
            canvas.paragraph(
                centred(area, 44, if area.width < 44 { area.height } else { 3 }),
                &text,
                look.warning(),
            );
        } else {
            let body = Rect {
                height: area.height - 1,
                ..area
            };
            let bar = row(area, usize::from(area.height) - 1);
            match &mut self.screen {
                Screen::Menu => self.menu.view(&mut canvas, body, bar, &self.context),
                Screen::Setup(setup) => setup.view(&mut canvas, body, bar),
                Screen::HouseRules(house) => house.view(&mut canvas, body, bar),
                Screen::Saved(saved) => saved.view(&mut canvas, body, bar),
                Screen::History(history) => history.view(&mut canvas, body, bar),
                Screen::Game(game) => game.view(&mut canvas, area),
            }
            let game = if let Screen::Game(game) = &self.screen {
                Some(&**game)
            } else {
                None
            };
            let bar = game.map_or(bar, |game| game.key_bar(area));
            match &mut self.window {
                Some(Window::Pager(pager)) => pager.view(&mut canvas, body, bar),
                Some(Window::Commands(commands)) => commands.view(&mut canvas, body, bar),
                Some(Window::Question(way)) => way.view_question(&mut canvas, body, bar),
                Some(Window::Entering(_)) => room::view_entering(&mut canvas, body, bar),
                Some(Window::Room(link)) => game
                    .into_iter()
                    .for_each(|game| room::view(&mut canvas, body, bar, *link, &game.presenter)),
                Some(Window::Options(options)) => {
                    let presenter = game.map(|game| &game.presenter);
                    let profile =
                        presenter.map_or(&self.context.profile, |presenter| presenter.profile());
                    options.view(
                        &mut canvas,
                        body,
                        bar,
                        profile,
                        presenter.filter(|it| it.has_game()).map(Presenter::session),
                    );
                }
                None => {}
            }
            if let Some(notice) = &self.context.notice {
                let floor = game.map_or(body, |game| game.notice_floor(area));
                let strip = below(
                    floor,
                    floor
                        .height
                        .saturating_sub(wrap(notice, floor.width - 2).len().min(5) as u16),
                );
                canvas.wipe(strip);
                canvas.paragraph(
                    centred(strip, strip.width - 2, strip.height),
                    notice,
                    look.warning(),
                );
            }
        }
        for cell in &mut buffer.content {
            if look.is_ascii() && !cell.symbol().is_ascii() {
                cell.set_char('?');
            }
        }
    }
}
