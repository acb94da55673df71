//! Writes the manual's pictures from the real screen: `cargo run --example screenshots docs`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use crossterm::event::{Event, KeyCode};
use raceboard_core::Seat;
use raceboard_play::{
    Home, Level, Phase, Player, Registry, Session, Settings, Setup, Speed, Watch,
};
use raceboard_text::{Colours, Terminal, svg};
use raceboard_tui::{App, Environment, Message};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

fn main() -> Result<()> {
    let folder = PathBuf::from(
        std::env::args_os()
            .nth(1)
            .context("name the folder to write to")?,
    );
    let home = tempfile::tempdir()?;
    let registry = Registry::new(raceboard::built_in_games(), Home::at(home.path()));
    Settings::update(registry.home(), |settings| settings.tips = false)?;
    let scenes = [
        ("senet", midgame(&registry, "senet", 3, 250, 4)?, "b"),
        ("oops", midgame(&registry, "oops", 2, 120, 14)?, "a"),
        ("tree", midgame(&registry, "senet", 3, 250, 4)?, "t↓→↓↓→↑↑"),
        ("review", whole_game(&registry, "ur", 5)?, "e↓"),
    ];
    for (name, session, keys) in scenes {
        let mut app = open(&registry, session);
        for key in keys.chars() {
            let arrows = [
                ('↓', KeyCode::Down),
                ('↑', KeyCode::Up),
                ('→', KeyCode::Right),
            ];
            let code = arrows
                .into_iter()
                .find(|&(arrow, _)| arrow == key)
                .map_or(KeyCode::Char(key), |(_, code)| code);
            app.update(
                Message::from_event(&Event::Key(code.into())).context("the key means nothing")?,
            );
            for job in app.take_jobs() {
                app.update(job.run());
            }
        }
        let mut screen = Buffer::empty(Rect::new(0, 0, 80, 24));
        app.view(&mut screen);
        std::fs::write(folder.join(format!("{name}.svg")), svg(&screen))?;
    }
    Ok(())
}

fn against_experts(registry: &Registry, game: &str, seed: u64) -> Result<Session> {
    let rules = registry.load(game)?;
    let seat = |seat: Seat| {
        if seat.0 == 0 {
            Player::Human
        } else {
            Player::Level(Level::Expert)
        }
    };
    Ok(Session::new(
        rules.clone(),
        Setup::new(rules.spec().seats().map(seat), seed),
    )?)
}

/// A game played at random for at least `turns`, until the first seat can move in at least so many `ways`.
fn midgame(
    registry: &Registry,
    game: &str,
    seed: u64,
    turns: usize,
    ways: usize,
) -> Result<Session> {
    let mut session = against_experts(registry, game, seed)?;
    while session.turns().len() < turns
        || session.position().turn != Seat(0)
        || session.choices().len() < ways
    {
        let choice = session
            .choices()
            .get(session.whim().below(session.choices().len()));
        session.play(&choice.context("the game ended too soon")?.notation.clone())?;
    }
    Ok(session)
}

/// A game in which `casual` stands in for the person.
fn whole_game(registry: &Registry, game: &str, seed: u64) -> Result<Session> {
    let mut session = against_experts(registry, game, seed)?;
    while let Phase::Move(seat, draw) = session.phase() {
        let player = if seat.0 == 0 {
            &Player::Level(Level::Casual)
        } else {
            session.player(seat)
        };
        let mut computer = session.rules().computer(player, 1)?;
        let ranking =
            computer.think(&session.position(), draw, session.whim(), &Watch::default())?;
        session.play(&ranking.moves[0].choice.notation)?;
    }
    Ok(session)
}

fn open(registry: &Registry, session: Session) -> App {
    let terminal = Terminal {
        colours: Colours::True,
        unicode: true,
        small_font: false,
        light: false,
    };
    let registry = registry.clone();
    let speed = Some(Speed::Instant);
    let environment = Environment {
        registry,
        terminal,
        theme: None,
        speed,
        seed: None,
        threads: 1,
    };
    App::presenting(environment, |launcher| Ok(launcher.begin(session)))
        .expect("beginning a game cannot fail")
}
