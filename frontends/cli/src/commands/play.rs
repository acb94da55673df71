//! The launcher, `play` and `resume`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use raceboard_play::{Error, Player, Registry, SaveFile, Seating, Session, Setup, fresh_seed};
use raceboard_presenter::Profile;
use raceboard_presenter::launcher::{Launcher, draw_lots};
use raceboard_tui::App;
use raceboard_web::Sockets;

use super::manner::{Aids, Manner, environment, full_screen, has_full_screen};
use crate::arguments::{RulesArguments, Shared};
use crate::progress;

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  raceboard play senet
  raceboard play senet:ankh --set rows=5 --seat human:Ann --seat strong --seed 7
  raceboard play oops --seat human --seat expert --screen-reader --draws manual")]
pub(crate) struct Play {
    #[command(flatten)]
    rules: RulesArguments,
    /// Who plays: once for each seat, in order of play [default: a human against the computer].
    #[arg(long = "seat", value_name = "PLAYER")]
    seats: Vec<String>,
    /// The seats' pawn symbols, one character each, such as XO.
    #[arg(long, value_name = "CHARACTERS")]
    symbols: Option<String>,
    /// The number that decides every throw and card [default: a fresh one].
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Draw lots for who starts. The others keep their order.
    #[arg(long, conflicts_with_all = ["position", "guided"])]
    draw_lots: bool,
    /// Where throws and cards come from [default: own on the full screen, and seeded line by line].
    #[arg(long, value_enum, ignore_case = true)]
    draws: Option<Draws>,
    /// Begin here: JSON, or pawns seat by seat and then who draws, as in "2,26,off/1,3,5 0".
    #[arg(long, value_name = "TEXT")]
    position: Option<String>,
    /// Play a short first game, with a guide that explains it turn by turn.
    #[arg(long, conflicts_with_all = ["seats", "symbols", "position", "draws"])]
    guided: bool,
    #[command(flatten)]
    sitting: Sitting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Draws {
    /// The program throws and deals.
    Seeded,
    /// The same, but you press Enter to throw, or to turn your card.
    Own,
    /// You use real sticks or cards, and type in each one.
    Manual,
}

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  raceboard resume
  raceboard resume game.json --seat human --seat expert")]
pub(crate) struct Resume {
    /// A saved game. A finished one can be stepped through.
    file: Option<PathBuf>,
    /// Seat other players: once for each seat, in order of play.
    #[arg(long = "seat", value_name = "PLAYER")]
    seats: Vec<String>,
    #[command(flatten)]
    sitting: Sitting,
}

#[derive(Debug, Args)]
struct Sitting {
    #[command(flatten)]
    manner: Manner,
    /// Do not list or light the legal moves.
    #[arg(long)]
    no_guides: bool,
    /// After each computer move, show its value, the nodes visited and the tree.
    #[arg(long)]
    debug: bool,
    /// Ask before a blunder is played.
    #[arg(long)]
    tutor: bool,
    /// Keep the game in this file, rather than among the automatic saves.
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

pub(crate) fn launcher(registry: &Registry, shared: &Shared) -> Result<()> {
    if !has_full_screen() {
        let games: Vec<String> = registry
            .entries()
            .into_iter()
            .map(|entry| entry.id)
            .collect();
        let problem = "the launcher needs a terminal. To play line by line, run `raceboard play RULES` with one of";
        return Err(Error::Input(format!("{problem}: {}", games.join(", "))).into());
    }
    let network = Sockets::new(registry, shared.threads());
    full_screen(App::launcher(environment(registry, shared)).with_network(network))
}

impl Play {
    pub(crate) fn run(self, registry: &Registry, shared: &Shared) -> Result<()> {
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let session = match self.guided {
            true => Session::guided(
                &self.rules.load(registry)?,
                Profile::load(registry.home()).usual_name(),
                seed,
            )?,
            false => self.session(registry, seed)?,
        };
        let save = SaveFile::automatic(registry.home(), &session);
        let own_draws = self.draws.map(|draws| draws == Draws::Own);
        self.sitting
            .play((session, save), own_draws, registry, shared)
    }

    fn session(&self, registry: &Registry, seed: u64) -> Result<Session> {
        let mut seats = self
            .seats
            .iter()
            .map(|seat| seat.parse())
            .collect::<Result<Vec<Seating>, _>>()?;
        let mut rules = self.rules.load(registry)?;

        if seats.is_empty() {
            seats = rules
                .spec()
                .seats()
                .map(|seat| {
                    if seat.0 == 0 {
                        Player::Human
                    } else {
                        Player::COMPUTER
                    }
                    .into()
                })
                .collect();
        } else {
            rules = rules.fitted_to(seats.len())?;
        }
        if let Some(symbols) = &self.symbols {
            if symbols.chars().count() != seats.len() {
                return Err(Error::Input(format!(
                    "--symbols needs {} characters, one for each seat",
                    seats.len()
                ))
                .into());
            }
            for (seat, symbol) in seats.iter_mut().zip(symbols.chars()) {
                seat.symbol = Some(symbol);
            }
        }
        if self.draw_lots {
            draw_lots(&mut seats, seed);
        }
        let situation = self
            .position
            .as_ref()
            .map(|text| rules.referee().read_situation(text))
            .transpose()
            .map_err(Error::from)?;
        let mut setup = Setup::new(seats, seed);
        setup.manual_draws = self.draws == Some(Draws::Manual);
        setup.position = situation.map(|(position, _)| position);
        let draw = situation.and_then(|(_, draw)| draw);
        let session = Session::new(rules, setup)?.with_draw(draw)?;
        if session.is_over() {
            return Err(Error::from(raceboard_core::PositionError::Over).into());
        }
        Ok(session)
    }
}

impl Resume {
    pub(crate) fn run(self, registry: &Registry, shared: &Shared) -> Result<()> {
        let (mut session, save) = match &self.file {
            Some(file) => SaveFile::open(registry, file)?,
            None => SaveFile::latest(registry)
                .ok_or_else(|| Error::Input("there is no unfinished game to resume".into()))??,
        };
        let seats = session.spec().sides.len();
        if !self.seats.is_empty() && self.seats.len() != seats {
            return Err(Error::Input(format!(
                "this game has {seats} seats, not {}",
                self.seats.len()
            ))
            .into());
        }
        for (seat, player) in session.spec().seats().zip(&self.seats) {
            session.hand_over(seat, player.parse::<Seating>()?)?;
        }
        self.sitting.play((session, save), None, registry, shared)
    }
}

impl Sitting {
    fn play(
        self,
        (session, mut save): (Session, SaveFile),
        own_draws: Option<bool>,
        registry: &Registry,
        shared: &Shared,
    ) -> Result<()> {
        if let Some(path) = &self.save {
            let mut chosen = SaveFile::at(registry.home(), path)?;
            if let Some(news) = chosen.write(&session)? {
                writeln!(io::stderr(), "{news}")?;
            }
            std::mem::replace(&mut save, chosen).supersede(&save);
        }
        if !self.manner.is_full_screen() && !session.is_over() {
            let players = session
                .spec()
                .seats()
                .map(|seat| session.rules().mover(session.player(seat)));
            let computers = players.filter(|player| !player.is_human());
            progress::prepare(session.rules(), computers, shared.threads())?;
        }
        let aids = Aids {
            debug: self.debug,
            tutor: self.tutor,
            own_draws,
            no_guides: self.no_guides,
        };
        let begin = |launcher: &mut Launcher| Ok(launcher.resume(session, save));
        self.manner.present(registry, shared, aids, begin)
    }
}
