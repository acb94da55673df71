//! Taking over the terminal, and giving it back whatever happens.

use std::io::{self, Write};

use crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, event, execute};

/// The terminal is ours for as long as this lives.
pub(crate) struct Takeover {
    is_held: bool,
}

impl Takeover {
    pub(crate) fn begin() -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            // Holding the lock to the end keeps the drawing thread from painting over the report.
            let _screen = io::stdout().lock();
            release();
            report(panic);
            let _ = writeln!(
                io::stderr(),
                "The game was saved at its last prompt. Go on with `raceboard resume`."
            );
            // Whichever thread this is, the others cannot go on without it.
            std::process::exit(1);
        }));
        let mut takeover = Self { is_held: false };
        takeover.hold(true)?;
        Ok(takeover)
    }

    pub(crate) fn is_held(&self) -> bool {
        self.is_held
    }

    /// Takes the terminal, or gives it back for a while.
    pub(crate) fn hold(&mut self, holds: bool) -> io::Result<()> {
        match (std::mem::replace(&mut self.is_held, holds), holds) {
            (false, true) => seize()?,
            (true, false) => release(),
            _ => {}
        }
        Ok(())
    }
}

impl Drop for Takeover {
    fn drop(&mut self) {
        let _ = self.hold(false);
    }
}

fn seize() -> io::Result<()> {
    enable_raw_mode()?;
    execute!(
        io::stdout(),
        EnterAlternateScreen,
        event::EnableMouseCapture,
        cursor::Hide
    )
}

/// Errors are ignored: the terminal may be gone, and each step is worth trying by itself.
fn release() {
    let _ = execute!(
        io::stdout(),
        event::DisableMouseCapture,
        LeaveAlternateScreen,
        cursor::Show
    );
    let _ = disable_raw_mode();
}
