//! The model: which screen is showing, and where each message goes.

use std::sync::Arc;
use std::time::Duration;

use crossterm::event::KeyCode;
use raceboard_core::text::quote;
use raceboard_play::{Error, Session};
use raceboard_presenter::launcher::{Command, Launcher, Outcome};
use raceboard_presenter::room::{Network, Reach, Wire};
use raceboard_presenter::words::narrate;
use raceboard_presenter::{Input, Presenter, Profile};
use raceboard_text::Look;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::canvas::{Action, Canvas, SMALLEST, below, centred, row, wrap};
use crate::commands::{self, Commands};
use crate::context::{Context, Environment};
use crate::game::GameScreen;
use crate::launcher::Panes;
use crate::message::{Happening, Job, Message, Work};
use crate::next::Next;
use crate::options::Options;
use crate::pager::Pager;
use crate::room::{self, Admission, Link, Way};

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
    panes: Panes,
    /// While there is a game, it takes the place of the launcher.
    game: Option<GameScreen>,
    window: Option<Window>,
    /// Slow work of the launcher's that has yet to be handed out.
    work: Vec<Work>,
    /// What could be clicked in the last frame.
    targets: Vec<(Rect, Action)>,
    /// Whether the last frame had no room for the screen. Nothing is played blind.
    cramped: bool,
    done: bool,
}

impl App {
    /// Opens at the launcher.
    pub fn launcher(environment: Environment) -> Self {
        Self::showing(None, Context::new(environment))
    }

    /// Opens in whatever `begin` has the launcher present: a game, some puzzles or the editor.
    pub fn presenting(
        environment: Environment,
        begin: impl FnOnce(&mut Launcher) -> Result<Presenter, Error>,
    ) -> Result<Self, Error> {
        let mut context = Context::new(environment);
        let game = GameScreen::new(begin(&mut context.launcher)?);
        Ok(Self::showing(Some(game), context))
    }

    /// Lets the launcher offer the browser and rooms.
    #[must_use]
    pub fn with_network(mut self, network: impl Network + 'static) -> Self {
        self.context.network = Some(Arc::new(network));
        self
    }

    /// Gives the game on screen the `wire` to its room, if it has one.
    #[must_use]
    pub fn with_wire(mut self, wire: Option<Wire>) -> Self {
        if let Some(game) = &mut self.game {
            game.line = wire.map(Into::into);
        }
        self.advance();
        self
    }

    fn showing(game: Option<GameScreen>, context: Context) -> Self {
        let mut app = Self {
            context,
            panes: Panes::default(),
            game,
            window: None,
            work: Vec::new(),
            targets: Vec::new(),
            cramped: false,
            done: false,
        };
        app.advance();
        app
    }

    /// Takes in something that has happened.
    pub fn update(&mut self, Message(happening): Message) {
        match (happening, &mut self.game) {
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
            (Happening::Tick(elapsed), Some(game)) => game.presenter.update(&Input::Tick(elapsed)),
            (Happening::JobDone(answer), Some(game)) => game.presenter.finish(*answer),
            (Happening::Entered(way, entered), _) => self.arrive(&way, *entered),
            (Happening::Heard(ear, heard), Some(game)) => {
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
            self.window = Some(Window::Commands(Commands::new(self.shortcuts())));
            return;
        }
        let next = match &mut self.game {
            Some(game) => game.update(action, &mut self.context),
            None => self.panes.update(action, &self.context),
        };
        self.go(next);
    }

    /// Lets an open window have an action, and returns what is left for the screen.
    fn offer_to_window(&mut self, action: Action) -> Option<Action> {
        let stays = match &mut self.window {
            None => return Some(action),
            Some(Window::Pager(pager)) => pager.update(action),
            Some(Window::Entering(_)) => action != Action::Key(KeyCode::Esc),
            Some(Window::Room(link)) => match &mut self.game {
                Some(game) => room::update(action, link, &mut game.presenter),
                _ => false,
            },
            Some(Window::Question(way)) => {
                let agreed = way.answer(action)?;
                self.window = None;
                agreed.into_iter().for_each(|way| self.enter(way));
                return None;
            }
            Some(Window::Options(options)) => match &mut self.game {
                Some(game) => options.update_in_game(action, &mut game.presenter),
                _ => options.update(action, &mut self.context.launcher.profile),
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
        let profile = self.context.launcher.profile.clone().into();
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
        let presented = entered.and_then(
            |Admission {
                 ticket,
                 snapshot,
                 wire,
             }| {
                let link = ticket.link.clone();
                Ok((
                    self.context.launcher.enter_room(ticket, &link, snapshot)?,
                    wire,
                ))
            },
        );
        match presented {
            Ok((presenter, wire)) => {
                let mut game = GameScreen::new(presenter);
                game.line = Some(wire.into());
                self.game = Some(game);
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

    fn shortcuts(&self) -> Vec<commands::Shortcut> {
        match &self.game {
            Some(game) => game.commands(),
            None => self
                .panes
                .shortcuts(self.context.launcher.screen())
                .to_vec(),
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
            Next::Refuse(error) => self.context.notice = Some(narrate::sentence(&error)),
            Next::Do(command) => self.obey(*command),
            Next::Read(pager) => self.window = Some(Window::Pager(pager)),
            Next::Options => self.window = Some(Window::Options(Options::default())),
            Next::Quit => self.done = true,
            Next::Return(ticket) => self.set_out(Way::Back(ticket)),
            Next::Room => self.window = Some(Window::Room(Link::Public)),
            Next::Browser => self.open_browser(),
            Next::HouseRules(rules) => {
                rules
                    .into_iter()
                    .for_each(|rules| self.obey(Command::SetUp(*rules)));
                self.panes.show_house_rules(self.context.notice.is_none());
            }
            Next::Seats => self.panes.show_house_rules(false),
            Next::Menu if let Some(game) = &mut self.game => {
                match self.context.launcher.leave(&mut game.presenter) {
                    Ok(()) => (self.game, self.panes) = (None, Panes::default()),
                    Err(error) => {
                        self.context.notice = Some(format!("The game is not saved: {error}"))
                    }
                }
            }
            Next::Menu => self.obey(Command::Menu),
        }
    }

    /// Has the launcher carry out a command, and does what that leaves to do.
    fn obey(&mut self, command: Command) {
        match self.context.launcher.obey(command) {
            Ok(Outcome::Done) => {}
            Ok(Outcome::Said(text)) => self.context.notice = Some(text.to_owned()),
            Ok(Outcome::Game(presenter)) => self.game = Some(GameScreen::new(*presenter)),
            Ok(Outcome::Room(room)) => self.set_out(Way::New(room.into())),
            Err(error) => return self.go(Next::Refuse(error)),
        }
        self.panes.follow(&self.context);
    }

    /// Goes into a room, after asking if that starts a server.
    fn set_out(&mut self, way: Way) {
        match way.needs_server() {
            true => self.window = Some(Window::Question(way)),
            false => self.enter(way),
        }
    }

    fn profile(&self) -> &Profile {
        self.game
            .as_ref()
            .map_or(&self.context.launcher.profile, |game| {
                game.presenter.profile()
            })
    }

    /// Whether the game may go on by itself: it is in view, with nothing over it.
    fn is_live(&self) -> bool {
        self.window.is_none() && !self.cramped && !self.done
    }

    fn advance(&mut self) {
        let is_live = self.is_live();
        let notice = match &mut self.game {
            Some(game) => game.advance(is_live),
            _ => self.context.launcher.profile.take_notice(),
        };
        self.context.notice = notice.or(self.context.notice.take());
    }

    /// How soon the app wants a [`Message::tick`]; never, while nothing moves.
    pub fn wake_in(&self) -> Option<Duration> {
        self.game
            .as_ref()
            .filter(|game| self.is_live() || game.line.is_some())?
            .presenter
            .wake_in()
    }

    /// The slow work that the app has asked for since the last call.
    pub fn take_jobs(&mut self) -> Vec<Job> {
        let threads = self.context.threads;
        let in_focus = self
            .game
            .is_none()
            .then(|| self.panes.rules(&self.context).cloned());
        let mut jobs = self.context.launcher.take_jobs(in_focus.flatten().as_ref());
        if let Some(game) = &mut self.game {
            jobs.extend(game.presenter.take_jobs());
            if let Some(line) = game.line.as_mut().filter(|line| !line.is_listening) {
                line.is_listening = true;
                self.work.push(Work::Listen(Arc::clone(&line.ear)));
            }
        }
        let jobs = jobs
            .into_iter()
            .map(|job| Work::Presenter(job.into(), threads));
        jobs.chain(self.work.drain(..)).map(Job).collect()
    }

    /// Whether the user has left.
    pub(crate) fn is_done(&self) -> bool {
        self.done
    }

    /// The game on screen.
    pub fn session(&self) -> Option<&Session> {
        let game = self
            .game
            .as_ref()
            .filter(|game| game.presenter.has_game())?;
        Some(game.presenter.session())
    }

    /// The link of the room that is on screen.
    pub fn room_link(&self) -> Option<String> {
        Some(self.game.as_ref()?.presenter.room()?.invitation.link)
    }

    /// The positions that the user asked to have as text, to be printed where they can be copied.
    pub fn noted_positions(&self) -> &[String] {
        &self.context.noted
    }

    /// Saves the game on screen, if there is one.
    pub fn save(&mut self) -> Result<(), Error> {
        self.game
            .as_mut()
            .map_or(Ok(()), |game| game.presenter.save())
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
        let needed = self.game.as_ref().map_or(SMALLEST, GameScreen::smallest);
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
            match &mut self.game {
                Some(game) => game.view(&mut canvas, area),
                None => self.panes.view(&mut canvas, body, bar, &self.context),
            }
            let game = self.game.as_ref();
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
                    let profile = presenter.map_or(&self.context.launcher.profile, |presenter| {
                        presenter.profile()
                    });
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
                let first = cell.symbol().chars().next();
                cell.set_char(first.map_or(' ', |letter| look.letter(letter)));
            }
        }
    }
}
