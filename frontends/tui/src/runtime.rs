//! The loop that joins the app to a real terminal. It sleeps until something happens.

use std::io::{self, BufWriter};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Instant;

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use crate::terminal::Takeover;
use crate::{App, Message};

enum Wake {
    Message(Message),
    /// The terminal is gone, or a signal asks the program to end.
    End,
    #[cfg(unix)]
    Suspend,
}

/// Runs the app until the user leaves, a signal ends it or the terminal closes. The terminal is then as it was, and
/// the caller should [`save`](App::save).
pub fn run(app: &mut App) -> io::Result<()> {
    let (sender, wakes) = mpsc::channel();
    #[cfg(unix)]
    watch_the_system(&sender)?;
    #[cfg_attr(not(unix), expect(unused_variables, reason = "only Unix can suspend"))]
    let takeover = Takeover::begin()?;
    // Ratatui's own clean-up prints, and so panics, if the terminal is gone. The takeover does that job.
    let screen = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
    let mut terminal = std::mem::ManuallyDrop::new(Terminal::new(screen)?);
    read_events(sender.clone());

    while !app.is_done() {
        for job in app.take_jobs() {
            let sender = sender.clone();
            thread::spawn(move || sender.send(Wake::Message(job.run())).is_ok());
        }
        terminal.draw(|frame| app.view(frame.buffer_mut()))?;
        let (patience, since) = (app.wake_in(), Instant::now());
        let first = patience.map_or_else(
            || wakes.recv().ok(),
            |patience| wakes.recv_timeout(patience).ok(),
        );
        // Time passes only for what was waiting for it, and after the key: one meant to skip must not find a prompt.
        let tick = patience.map(|_| Message::tick(since.elapsed()));
        let before = app.session().map(|session| session.turns().len());
        match first {
            Some(Wake::Message(message)) => app.update(message),
            Some(Wake::End) => break,
            #[cfg(unix)]
            Some(Wake::Suspend) => {
                takeover.suspend()?;
                let size = terminal.size()?;
                terminal.resize(size.into())?;
            }
            None => {}
        }
        if let Some(tick) =
            tick.filter(|_| before == app.session().map(|session| session.turns().len()))
        {
            app.update(tick);
        }
    }
    Ok(())
}

fn read_events(sender: Sender<Wake>) {
    thread::spawn(move || {
        while let Ok(event) = crossterm::event::read() {
            #[cfg(unix)]
            if event.as_key_press_event().is_some_and(|key| {
                key.code.is_char('z') && key.modifiers == crossterm::event::KeyModifiers::CONTROL
            }) {
                let _ = sender.send(Wake::Suspend);
            }
            if Message::from_event(&event)
                .is_some_and(|message| sender.send(Wake::Message(message)).is_err())
            {
                return;
            }
        }
        let _ = sender.send(Wake::End);
    });
}

/// Turns signals, and the closing of the terminal, into wakes.
#[cfg(unix)]
fn watch_the_system(sender: &Sender<Wake>) -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};

    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    let (on_signal, on_hangup) = (sender.clone(), sender.clone());
    thread::spawn(move || {
        for signal in &mut signals {
            let _ = on_signal.send(if signal == SIGTSTP {
                Wake::Suspend
            } else {
                Wake::End
            });
        }
    });
    // A closed terminal does not always send a signal, and crossterm would spin on it for ever.
    thread::spawn(move || {
        let input = io::stdin();
        let mut watched = [PollFd::new(&input, PollFlags::empty())];
        while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
        if watched[0]
            .revents()
            .intersects(PollFlags::HUP | PollFlags::ERR)
        {
            let _ = on_hangup.send(Wake::End);
        }
    });
    Ok(())
}
