//! The loop that joins the app to a real terminal. It sleeps until something happens.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Instant;

use crate::app::App;
use crate::message::Message;
use crate::screen::Screen;
#[cfg(unix)]
use crate::signals;
use crate::terminal::Takeover;

enum Wake {
    Message(Message),
    /// The terminal is gone, or a signal asks the program to end.
    End,
    #[cfg(unix)]
    CtrlZ,
    #[cfg(unix)]
    Suspend,
}

/// Runs the app until the user leaves, a signal ends it or the terminal closes. The terminal is then as it
/// was, and the caller should [`save`](App::save).
pub fn run(app: &mut App) -> io::Result<()> {
    let (sender, wakes) = mpsc::channel();
    #[cfg(unix)]
    {
        let (on_end, on_suspend) = (sender.clone(), sender.clone());
        signals::watch(
            move || _ = on_end.send(Wake::End),
            move || _ = on_suspend.send(Wake::Suspend),
        )?;
    }
    #[cfg_attr(not(unix), expect(unused_mut, reason = "only Unix can suspend"))]
    let mut takeover = Takeover::begin()?;
    let mut screen = Screen::default();
    read_events(sender.clone());
    while !app.is_done() {
        for job in app.take_jobs() {
            let sender = sender.clone();
            thread::spawn(move || sender.send(Wake::Message(job.run())).is_ok());
        }
        if takeover.is_held() {
            screen.draw(|frame| app.view(frame))?;
        }
        let patience = app.wake_in();
        let since = Instant::now();
        let wake = match patience {
            Some(patience) => wakes.recv_timeout(patience).ok(),
            None => wakes.recv().ok(),
        };
        // Time passes only for what was waiting for it, and after the key: one meant to skip must not find a prompt.
        let tick = patience.map(|_| Message::tick(since.elapsed()));
        let turns = |app: &App| app.session().map(|session| session.turns().len());
        let before = turns(app);
        match wake {
            Some(Wake::Message(message)) => app.update(message),
            Some(Wake::End) => break,
            // The terminal goes back first, since the shell takes it as soon as a wrapper script stops.
            #[cfg(unix)]
            Some(Wake::CtrlZ) => {
                takeover.hold(false)?;
                signals::signal_the_job()?;
            }
            #[cfg(unix)]
            Some(Wake::Suspend) => {
                takeover.hold(false)?;
                signals::stop()?;
                takeover.hold(true)?;
                screen = Screen::default();
            }
            None => {}
        }
        if let Some(tick) = tick
            && before == turns(app)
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
            if let Some(key) = event.as_key_press_event()
                && key.code.is_char('z')
                && key.modifiers == crossterm::event::KeyModifiers::CONTROL
            {
                let _ = sender.send(Wake::CtrlZ);
            }
            if let Some(message) = Message::from_event(&event)
                && sender.send(Wake::Message(message)).is_err()
            {
                return;
            }
        }
        let _ = sender.send(Wake::End);
    });
}
