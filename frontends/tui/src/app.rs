//! The model: which screen is showing, and where each message goes.

use std::time::Duration;

use crossterm::event::KeyCode;
use raceboard_play::{Error, SaveFile, Session};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use crate::canvas::{Action, Canvas, below, centred, row, wrap};
use crate::context::{Context, Environment};
use crate::game::GameScreen;
use crate::launcher::{Menu, SavedGames, SetupScreen};
use crate::message::{Happening, Job, Message};
use crate::options::Options;
use crate::pager::Pager;

/// The least that every screen needs.
pub(crate) const SMALLEST: Size = Size::new(80, 24);

pub(crate) enum Screen {
    Menu(Menu),
    Setup(Box<SetupScreen>),
    Saved(SavedGames),
    Game(Box<GameScreen>),
}

pub(crate) enum Window {
    Pager(Pager),
    Options(Options),
}

/// What a screen asks for after an action.
pub(crate) enum Next {
    Stay,
    Show(Screen),
    Open(Window),
    Menu,
    Quit,
}

/// The whole interface.
pub struct App {
    context: Context,
    screen: Screen,
    window: Option<Window>,
    /// What could be clicked in the last frame.
    targets: Vec<(Rect, Action)>,
    /// Whether the last frame had no room for the screen. Nothing is played blind.
    cramped: bool,
    done: bool,
}

impl Next {
    pub(crate) fn game(session: Session, save: SaveFile, context: &mut Context) -> Self {
        Self::Show(Screen::Game(Box::new(GameScreen::new(
            session, save, context,
        ))))
    }
}

impl App {
    /// Opens at the launcher.
    pub fn launcher(environment: Environment) -> Self {
        let context = Context::new(environment);
        Self::showing(Screen::Menu(Menu::new(&context)), context)
    }

    /// Opens in a game.
    pub fn playing(environment: Environment, session: Session, save: SaveFile) -> Self {
        let mut context = Context::new(environment);
        Self::showing(
            Screen::Game(Box::new(GameScreen::new(session, save, &mut context))),
            context,
        )
    }

    fn showing(screen: Screen, context: Context) -> Self {
        let mut app = Self {
            context,
            screen,
            window: None,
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
            (Happening::Key(key), _) if self.cramped => self.done = key == KeyCode::Char('q'),
            (Happening::Key(key), _) => self.act(Action::Key(key)),
            (Happening::Click(point), _) => {
                if let Some(&(_, action)) =
                    self.targets.iter().rfind(|(area, _)| area.contains(point))
                {
                    self.act(action);
                }
            }
            (Happening::Tick(elapsed), Screen::Game(game)) => game.tick(elapsed),
            (Happening::JobDone, Screen::Game(game)) => game.report_failure(&mut self.context),
            _ => {}
        }
        self.advance();
    }

    fn act(&mut self, action: Action) {
        let context = &mut self.context;
        context.notice = None;
        if let Some(window) = &mut self.window {
            let game = if let Screen::Game(game) = &mut self.screen {
                Some(&mut **game)
            } else {
                None
            };
            let stays = match window {
                Window::Pager(pager) => pager.update(action),
                Window::Options(options) => options.update(action, context, game),
            };
            self.window.take_if(|_| !stays);
            return;
        }
        let next = match &mut self.screen {
            Screen::Menu(menu) => menu.update(action, context),
            Screen::Setup(setup) => setup.update(action, context),
            Screen::Saved(saved) => saved.update(action, context),
            Screen::Game(game) => game.update(action, context),
        };
        match next {
            Next::Stay => {}
            Next::Open(window) => self.window = Some(window),
            Next::Quit => self.done = true,
            // A game that cannot be saved is not left behind.
            Next::Show(_) | Next::Menu if let Err(error) = self.save() => {
                self.context.notice = Some(format!("The game is not saved: {error}"));
            }
            Next::Show(screen) => self.screen = screen,
            Next::Menu => self.screen = Screen::Menu(Menu::new(&self.context)),
        }
    }

    /// Whether the game may go on by itself: it is in view, with nothing over it.
    fn is_live(&self) -> bool {
        self.window.is_none() && !self.cramped && !self.done
    }

    fn advance(&mut self) {
        if let (true, Screen::Game(game)) = (self.is_live(), &mut self.screen) {
            game.advance(&mut self.context);
        }
    }

    /// How soon the app wants a [`Message::tick`]; never, while nothing moves.
    pub fn wake_in(&self) -> Option<Duration> {
        match &self.screen {
            Screen::Game(game) if self.is_live() => game.wake_in(&self.context),
            _ => None,
        }
    }

    /// The slow work that the app has asked for since the last call.
    pub fn take_jobs(&mut self) -> Vec<Job> {
        std::mem::take(&mut self.context.jobs)
    }

    /// Whether the user has left.
    pub(crate) fn is_done(&self) -> bool {
        self.done
    }

    /// The game on screen.
    pub fn session(&self) -> Option<&Session> {
        if let Screen::Game(game) = &self.screen {
            Some(game.session())
        } else {
            None
        }
    }

    /// The positions that the user asked to have as text, to be printed where they can be copied.
    pub fn noted_positions(&self) -> &[String] {
        &self.context.noted
    }

    /// Saves the game on screen, if there is one.
    pub fn save(&mut self) -> Result<(), Error> {
        if let Screen::Game(game) = &mut self.screen {
            game.save(&mut self.context)
        } else {
            Ok(())
        }
    }

    /// Draws a frame that fills the buffer.
    pub fn view(&mut self, buffer: &mut Buffer) {
        let (area, look) = (buffer.area, self.context.look());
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
            let (need, have) = (
                format!("{} x {}", needed.width, needed.height),
                format!("{} x {}", area.width, area.height),
            );
            let text = format!(
                "Too small: this needs {need}, and the window is {have}. Enlarge it, or press q and use --plain."
            );
            canvas.paragraph(
                centred(area, 44, if area.width < 44 { area.height } else { 3 }),
                &text,
                look.warning(),
            );
        } else {
            let (body, bar) = (
                Rect {
                    height: area.height - 1,
                    ..area
                },
                row(area, usize::from(area.height) - 1),
            );
            match &mut self.screen {
                Screen::Menu(menu) => menu.view(&mut canvas, body, bar, &self.context),
                Screen::Setup(setup) => setup.view(&mut canvas, body, bar),
                Screen::Saved(saved) => saved.view(&mut canvas, body, bar),
                Screen::Game(game) => game.view(&mut canvas, area, &self.context),
            }
            let game = if let Screen::Game(game) = &self.screen {
                Some(&**game)
            } else {
                None
            };
            let bar = game.map_or(bar, |game| game.key_bar(area));
            match &mut self.window {
                Some(Window::Pager(pager)) => pager.view(&mut canvas, body, bar),
                Some(Window::Options(options)) => {
                    options.view(&mut canvas, body, bar, &self.context, game)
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
