//! What every screen shares.

use raceboard_core::{Draw, Position, Spec};
use raceboard_play::{Registry, Settings, Speed, Theme};
use raceboard_text::{Look, Terminal};

use crate::Job;

/// The world that the app runs in.
#[derive(Clone, Debug)]
pub struct Environment {
    /// The games, and the user's files.
    pub registry: Registry,
    /// What the terminal can show.
    pub terminal: Terminal,
    /// A theme to use this once, instead of the stored one.
    pub theme: Option<Theme>,
    /// A speed to use this once, instead of the stored one.
    pub speed: Option<Speed>,
    /// The seed of the first game from the launcher; without it, a fresh one.
    pub seed: Option<u64>,
    /// How many threads a computer may use.
    pub threads: usize,
    /// Whether to show the tree after each computer move this once, whatever is stored.
    pub debug: bool,
    /// Whether to ask before a blunder this once, whatever is stored.
    pub tutor: bool,
}

pub(crate) struct Context {
    pub(crate) registry: Registry,
    pub(crate) terminal: Terminal,
    pub(crate) settings: Settings,
    pub(crate) threads: usize,
    seed: Option<u64>,
    /// A refusal or a failure, shown until the next key.
    pub(crate) notice: Option<String>,
    pub(crate) jobs: Vec<Job>,
    /// Positions that the user wants printed when the screen is given back.
    pub(crate) noted: Vec<String>,
    /// A settings file that cannot be read or written is reported once, not at every change.
    settings_failed: bool,
}

impl Context {
    pub(crate) fn new(
        Environment {
            registry,
            terminal,
            theme,
            speed,
            seed,
            threads,
            debug,
            tutor,
        }: Environment,
    ) -> Self {
        let (mut settings, notice) = match Settings::load(registry.home()) {
            Ok(settings) => (settings, None),
            Err(error) => (
                Settings::default(),
                Some(format!("Settings are not used or changed. {error}")),
            ),
        };
        settings.theme = theme.unwrap_or(settings.theme);
        settings.speed = speed.unwrap_or(settings.speed);
        (settings.debug, settings.tutor) = (settings.debug || debug, settings.tutor || tutor);
        let settings_failed = notice.is_some();
        Self {
            registry,
            terminal,
            settings,
            threads,
            seed,
            notice,
            jobs: Vec::new(),

            noted: Vec::new(),
            settings_failed,
        }
    }

    pub(crate) fn look(&self) -> Look {
        Look::new(self.terminal, self.settings.theme, self.settings.ascii)
    }

    /// Changes a setting, here and on disk.
    pub(crate) fn remember(&mut self, change: impl Fn(&mut Settings)) {
        change(&mut self.settings);
        if let Err(error) = Settings::update(self.registry.home(), change)
            && !std::mem::replace(&mut self.settings_failed, true)
        {
            self.notice = Some(format!("Settings are not saved: {error}"));
        }
    }

    pub(crate) fn next_seed(&mut self) -> u64 {
        self.seed.take().unwrap_or_else(raceboard_play::fresh_seed)
    }

    /// Shows a position as text, and keeps it to be printed.
    pub(crate) fn note(&mut self, spec: &Spec, position: Position, draw: Option<Draw>) {
        let flag = format!("--position \"{}\"", position.to_text(spec));
        let draw = draw
            .map(|draw| format!(" --draw {}", spec.chance.outcome(draw).name))
            .unwrap_or_default();
        self.notice = Some(format!("{flag}{draw}  (also printed when you quit)"));
        self.noted.push(flag + &draw);
        self.noted.dedup();
    }
}
