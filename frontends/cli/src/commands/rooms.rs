//! `room` and `join`.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use clap::Args;
use raceboard_play::{Error, Link, Player, Registry, Seating, Ticket};
use raceboard_presenter::Profile;
use raceboard_presenter::launcher::Launcher;
use raceboard_presenter::room::{Invitation, Network, RoomSetup, hello};
use raceboard_web::Sockets;

use super::manner::{Aids, Manner};
use crate::arguments::Shared;
use crate::progress;

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  raceboard room senet --server http://127.0.0.1:7223
  raceboard room oops --server https://example.org/games --seat human --seat human --seat expert")]
pub(crate) struct Room {
    /// A game, game:variant, a file or a link of your own, or a variant that the server's host has installed.
    #[arg(value_name = "RULES")]
    rules: String,
    /// The URL that `raceboard serve` printed.
    #[arg(long, value_name = "URL")]
    server: String,
    /// Change an option, such as pawns=3. Repeat it for more.
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Who plays: once for each seat, in order of play. Those of people are open [default: all people].
    #[arg(long = "seat", value_name = "PLAYER")]
    seats: Vec<String>,
    /// Allow hints, chances and the tree before the end.
    #[arg(long)]
    hints: bool,
    /// Print JSON.
    #[arg(long)]
    json: bool,
}

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  raceboard join http://192.168.1.20:7223/rooms/k3v9x2mpq7ab --name Ann
  raceboard join https://example.org/games/rooms/k3v9x2mpq7ab --player \"cmd:python3 bot.py\"")]
pub(crate) struct Join {
    /// The room's link, or the private link that carries your seat from another device.
    link: String,
    /// What to call you. Another name from the same computer takes another seat.
    #[arg(long)]
    name: Option<String>,
    /// Let a computer or a bot on this machine play your seat.
    #[arg(long, value_name = "PLAYER", conflicts_with = "watch")]
    player: Option<String>,
    /// Leave the open seats to others.
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    manner: Manner,
}

impl Room {
    pub(crate) fn run(self, registry: &Registry, shared: &Shared) -> Result<()> {
        let seats = self
            .seats
            .iter()
            .map(|seat| seat.parse())
            .collect::<Result<Vec<Seating>, _>>()?;
        seats
            .iter()
            .try_for_each(|seat| raceboard_presenter::room::check_player(&seat.player))?;
        let is_own =
            std::path::Path::new(&self.rules).is_file() || Link::read(&self.rules).is_some();
        let plan = match registry.load_with(&self.rules, &self.set) {
            Ok(rules) => RoomSetup::of(&rules, seats, self.hints)?,
            Err(error) if is_own => return Err(error.into()),
            // The server may know it.
            Err(_) => RoomSetup {
                rules: self.rules,
                set: self.set,
                seats,
                hints: self.hints,
            },
        };
        let link = Sockets::new(registry, 1).make_room(&self.server, plan)?;
        if self.json {
            return Ok(writeln!(
                io::stdout(),
                "{}",
                serde_json::json!({"link": link})
            )?);
        }
        writeln!(io::stdout(), "{link}")?;
        if io::stdout().is_terminal() {
            let look = shared.look(registry.home());
            let invitation = Invitation::to(&link);
            if let Some(code) = raceboard_text::QrCode::new(&invitation, look) {
                raceboard_text::print(&mut io::stderr(), &code, code.size(), look)?;
            }
            writeln!(
                io::stderr(),
                "Send it to your friends. Each of you opens it in a browser, or runs `raceboard join` with it."
            )?;
        }
        Ok(())
    }
}

impl Join {
    pub(crate) fn run(self, registry: &Registry, shared: &Shared) -> Result<()> {
        let Seating { player, name, .. } = self.player.as_deref().unwrap_or("human").parse()?;
        let name = match &self.name {
            Some(name) => format!("human:{name}").parse::<Seating>()?.name,
            None => name,
        };
        let network = Sockets::new(registry, 1);
        let link = network.room_link(&self.link)?;
        let ticket = Ticket::for_link(registry.home(), &link, &self.link, name.as_deref())?;
        let hello = hello(&ticket, &Profile::load(registry.home()), self.watch);
        let has_been_in = !ticket.about.is_empty();
        let (snapshot, wire) = network.enter(&link, hello, has_been_in)?;
        let begin = |launcher: &mut Launcher| {
            let mut presenter = launcher.enter_room(ticket, &link, snapshot)?;
            if player != Player::Human
                && !self.manner.is_full_screen()
                && !presenter.session().is_over()
            {
                let rules = presenter.session().rules();
                let prepared = progress::prepare(rules, [rules.mover(&player)], shared.threads());
                prepared.map_err(|error| Error::Input(error.to_string()))?;
            }
            presenter.appoint(player)?;
            Ok(presenter)
        };
        self.manner
            .present_on(Some(wire), registry, shared, Aids::default(), begin)
    }
}
