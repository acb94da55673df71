//! What every screen shares.

use raceboard_play::{Registry, Speed, Theme};
use raceboard_presenter::Presenter;
use raceboard_presenter::launcher::Launcher;
use raceboard_text::Terminal;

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
}

pub(crate) struct Context {
    pub(crate) launcher: Launcher,
    pub(crate) terminal: Terminal,
    pub(crate) threads: usize,
    /// Without one, the launcher offers neither a browser nor rooms.
    pub(crate) network: Option<std::sync::Arc<dyn raceboard_presenter::room::Network>>,
    /// A refusal or a failure, shown until the next key.
    pub(crate) notice: Option<String>,
    /// Positions that the user wants printed when the screen is given back.
    pub(crate) noted: Vec<String>,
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
        }: Environment,
    ) -> Self {
        let mut launcher = Launcher::new(registry);
        launcher.seed = seed;
        let settings = &mut launcher.profile.settings;
        settings.theme = theme.unwrap_or(settings.theme);
        settings.speed = speed.unwrap_or(settings.speed);

        Self {
            launcher,
            terminal,
            threads,
            network: None,
            notice: None,
            noted: Vec::new(),
        }
    }

    /// Shows the position in view as text, and keeps it to be printed.
    pub(crate) fn note(&mut self, game: &Presenter) {
        let (_, draw) = game.position_in_view();
        let flag = |draw| {
            format!(
                " --draw {}",
                game.session().spec().chance.outcome(draw).name
            )
        };
        let mut forms = game.identifiers().into_iter().map(|form| form.text);
        let own = format!(
            "--position \"{}\"{}",
            forms.next().unwrap_or_default(),
            draw.filter(|&draw| draw != raceboard_core::Draw::HAND)
                .map(flag)
                .unwrap_or_default()
        );
        let all = Vec::from_iter([own].into_iter().chain(forms)).join("\n");
        self.notice = Some(format!("{all}  (also printed when you quit)"));
        self.noted.push(all);
        self.noted.dedup();
    }
}
