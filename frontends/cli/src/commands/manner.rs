//! Where something is played: on the full screen, or line by line.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use clap::Args;
use raceboard_play::{Error, Registry};
use raceboard_presenter::Presenter;
use raceboard_presenter::launcher::Launcher;
use raceboard_presenter::room::Wire;
use raceboard_presenter::words::narrate;
use raceboard_text::LineMode;
use raceboard_text::Remote;
use raceboard_tui::{App, Environment};

use crate::arguments::Shared;

#[derive(Debug, Args)]
pub(super) struct Manner {
    /// Play line by line, as happens anyway in a pipe.
    #[arg(long)]
    plain: bool,
    /// Play line by line with the board in words, and one sentence a line.
    #[arg(long)]
    screen_reader: bool,
}

/// What a command line turns on for one run.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Aids {
    pub(super) debug: bool,
    pub(super) tutor: bool,
    pub(super) own_draws: Option<bool>,
    pub(super) no_guides: bool,
}

pub(super) fn has_full_screen() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

pub(super) fn environment(registry: &Registry, shared: &Shared) -> Environment {
    Environment {
        registry: registry.clone(),
        terminal: shared.terminal(),
        theme: shared.theme,
        speed: shared.speed,
        seed: None,
        threads: shared.threads(),
    }
}

pub(super) fn full_screen(mut app: App) -> Result<()> {
    let shown = raceboard_tui::run(&mut app);
    app.save()?;
    shown?;
    for position in app.noted_positions() {
        writeln!(io::stdout(), "{position}")?;
    }
    if let Some(session) = app.session() {
        // The terminal may be gone, and then nobody needs telling.
        let _ = match narrate::result(session) {
            Some(result) => writeln!(io::stdout(), "{result}"),
            None if let Some(link) = app.room_link() => {
                writeln!(io::stderr(), "{}", narrate::way_back(&link))
            }
            None => writeln!(
                io::stderr(),
                "The game is saved. Go on with `raceboard resume`."
            ),
        };
    }
    Ok(())
}

impl Manner {
    pub(super) fn is_full_screen(&self) -> bool {
        has_full_screen() && !self.plain && !self.screen_reader
    }

    /// Shows whatever `begin` has a launcher present.
    pub(super) fn present(
        &self,
        registry: &Registry,
        shared: &Shared,
        aids: Aids,
        begin: impl FnOnce(&mut Launcher) -> Result<Presenter, Error>,
    ) -> Result<()> {
        self.present_on(None, registry, shared, aids, begin)
    }

    /// The same with the `wire` to a room, if the game is in one.
    pub(super) fn present_on(
        &self,
        wire: Option<Wire>,
        registry: &Registry,
        shared: &Shared,
        aids: Aids,
        begin: impl FnOnce(&mut Launcher) -> Result<Presenter, Error>,
    ) -> Result<()> {
        if self.is_full_screen() {
            let begin = |launcher: &mut Launcher| {
                let settings = &mut launcher.profile.settings;
                settings.debug |= aids.debug;
                settings.tutor |= aids.tutor;
                settings.own_draws = aids.own_draws.unwrap_or(settings.own_draws);
                settings.guides &= !aids.no_guides;
                begin(launcher)
            };
            return full_screen(
                App::presenting(environment(registry, shared), begin)?.with_wire(wire),
            );
        }
        // The same seed and input give the same output, whatever the full screen has stored.
        let mut launcher = Launcher::new(registry.clone());
        let settings = &mut launcher.profile.settings;
        settings.tutor = aids.tutor;
        settings.own_draws = aids.own_draws == Some(true);
        settings.guides = !aids.no_guides;
        let mut presenter = begin(&mut launcher)?;
        presenter.set_debug(if aids.debug { LineMode::TREE_MOVES } else { 0 });
        // In a room a line must not be waited for, so another thread has the input.
        let room = wire.map(|wire| Remote::new(wire, || io::stdin().lock()));
        let mut input: Box<dyn io::BufRead> = match room {
            Some(_) => Box::new(io::empty()),
            None => Box::new(io::stdin().lock()),
        };
        let mode = LineMode {
            presenter,
            threads: shared.threads(),
            look: shared.look(registry.home()),
            spoken: self.screen_reader,
            echoes: io::stdin().is_terminal() && io::stdout().is_terminal(),
            input: &mut *input,
            room,
            output: &mut io::stdout().lock(),
            messages: &mut io::stderr(),
        };
        Ok(mode.run()?)
    }
}
