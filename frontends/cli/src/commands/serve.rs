//! `serve`: the page and its rooms.

use std::io::{self, Write};
use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use raceboard_play::Registry;
use raceboard_presenter::room::Network;
use raceboard_web::{Config, Limits, PORT, Server, Sockets};
use url::Url;

use crate::arguments::Shared;

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  raceboard serve --open                    play in your own browser
  raceboard serve --listen 0.0.0.0:7223     and let others on your network join
  raceboard serve --public-url https://example.org/games    behind a reverse proxy")]
pub(crate) struct Serve {
    /// Where to listen. Port 0 picks a free one.
    #[arg(long, value_name = "ADDRESS:PORT", value_parser = address, default_value = format!("127.0.0.1:{PORT}"))]
    listen: SocketAddr,
    /// Open the page in your browser.
    #[arg(long)]
    open: bool,
    /// The URL that a reverse proxy gives this server.
    #[arg(long, value_name = "URL", value_parser = public_url)]
    public_url: Option<Url>,
    /// The file that keeps the rooms [default: rooms.sqlite among your data].
    #[arg(long, value_name = "FILE")]
    rooms: Option<PathBuf>,
    /// Begin each room's id with these letters, so that a proxy can tell servers apart.
    #[arg(long, value_name = "LETTERS", value_parser = prefix)]
    room_prefix: Option<String>,
    /// Do not serve, but copy the rooms to this new file. Their server may be running.
    #[arg(long, value_name = "FILE")]
    backup: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArguments,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Limits")]
struct LimitArguments {
    /// Connections in all.
    #[arg(long, value_name = "N", default_value_t = Limits::USUAL.connections)]
    max_connections: usize,
    /// Connections from one address.
    #[arg(long, value_name = "N", default_value_t = Limits::USUAL.connections_each)]
    max_connections_each: usize,
    /// Open pages in all. One address may have a quarter of them.
    #[arg(long, value_name = "N", default_value_t = Limits::USUAL.pages)]
    max_pages: usize,
    /// Rooms in all.
    #[arg(long, value_name = "N", default_value_t = Limits::USUAL.rooms)]
    max_rooms: usize,
    /// Rooms that one address has made.
    #[arg(long, value_name = "N", default_value_t = Limits::USUAL.rooms_each)]
    max_rooms_each: usize,
    /// Delete a room that nobody has been in for so long.
    #[arg(long, value_name = "TIME", value_parser = time, default_value = spelled(Limits::USUAL.idle))]
    expire_after: Duration,
    /// Let the others give a seat away once its person has been gone for so long.
    #[arg(long, value_name = "TIME", value_parser = time, default_value = spelled(Limits::USUAL.grace))]
    away_after: Duration,
    /// Drop a connection that has said nothing, or read nothing, for so long.
    #[arg(long, value_name = "TIME", value_parser = time, default_value = spelled(Limits::USUAL.patience))]
    drop_after: Duration,
}

fn address(text: &str) -> Result<SocketAddr, String> {
    let found = text
        .to_socket_addrs()
        .ok()
        .and_then(|addresses| addresses.min());
    found.ok_or(format!(
        "it must be an address and a port, such as 0.0.0.0:{PORT}"
    ))
}

fn public_url(text: &str) -> Result<Url, &'static str> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "/-_.~".contains(letter);
    let is_fit = |url: &Url| {
        let has_extras = url.query().is_some() || url.fragment().is_some();
        let is_taken = ["/health", "/page", "/rooms"]
            .iter()
            .any(|own| format!("{}/", url.path()).starts_with(&format!("{own}/")));
        ["http", "https"].contains(&url.scheme())
            && url.path().chars().all(is_plain)
            && !has_extras
            && !is_taken
    };
    let url = Url::parse(text).ok().filter(is_fit);
    url.ok_or(
        "it must be an http or https URL with a plain path, such as https://example.org/games",
    )
}

fn prefix(text: &str) -> Result<String, &'static str> {
    let is_fit = text.len() <= 8 && text.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_fit
        .then(|| text.to_ascii_lowercase())
        .ok_or("it must be up to 8 letters and digits")
}

fn time(text: &str) -> Result<Duration, &'static str> {
    let allowed = Duration::from_millis(10)..Duration::from_secs(100 * 366 * 24 * 3600);
    let time = humantime::parse_duration(text)
        .ok()
        .filter(|time| allowed.contains(time));
    time.ok_or("it must be a time from 10ms to 100years, such as 90s or 30days")
}

fn spelled(time: Duration) -> String {
    humantime::format_duration(time).to_string()
}

impl Serve {
    pub(crate) fn run(self, registry: &Registry, shared: &Shared) -> Result<()> {
        if let Some(copy) = self.backup.clone() {
            raceboard_web::back_up(&self.config(registry, shared).database, &copy)?;
            return Ok(writeln!(
                io::stderr(),
                "The rooms are copied to {}.",
                copy.display()
            )?);
        }
        let wait_for_stop = listen_for_stop()?;
        let logger = tracing_subscriber::fmt()
            .json()
            .flatten_event(true)
            .with_target(false);
        let _ = logger
            .with_writer(io::stderr)
            .log_internal_errors(false)
            .try_init();

        let opens = self.open;
        let is_proxied = self.public_url.is_some();
        let server = Server::start(registry, self.config(registry, shared))?;
        let is_private = server.address().ip().is_loopback();
        let whom = if is_private {
            "this computer only"
        } else {
            "anybody who can reach this computer"
        };
        let url = if is_proxied {
            server.local_url()
        } else {
            server.url().to_owned()
        };
        writeln!(io::stdout(), "Serving {whom}, at {url}")?;
        let advice = match (is_proxied, is_private) {
            (true, _) => format!("Links begin with {}", server.url()),
            (false, true) => {
                format!("Ctrl-C stops it. For friends on your network, add --listen 0.0.0.0:{PORT}")
            }
            (false, false) => "Ctrl-C stops it.".to_owned(),
        };
        // Whoever started it may have read the first line and no more.
        let _ = writeln!(io::stdout(), "{advice}");
        if opens && let Err(error) = Sockets::new(registry, 1).open(&server.local_url()) {
            tracing::warn!(%error, "the page is not opened");
        }
        wait_for_stop();
        Ok(())
    }

    fn config(self, registry: &Registry, shared: &Shared) -> Config {
        let usual = Config::new(registry.home(), shared.threads());
        let limits = self.limits;
        Config {
            listen: self.listen,
            public_url: self.public_url,
            database: self.rooms.unwrap_or(usual.database),
            room_prefix: self.room_prefix.unwrap_or_default(),
            threads: usual.threads,
            limits: Limits {
                connections: limits.max_connections,
                connections_each: limits.max_connections_each,
                pages: limits.max_pages,
                rooms: limits.max_rooms,
                rooms_each: limits.max_rooms_each,
                idle: limits.expire_after,
                grace: limits.away_after,
                patience: limits.drop_after,
            },
        }
    }
}

/// Catches the signals that stop a server from now on, and gives what waits for one.
#[cfg(unix)]
fn listen_for_stop() -> io::Result<impl FnOnce()> {
    use signal_hook::consts::{SIGXFSZ, TERM_SIGNALS};
    // A file that may grow no more then fails as a full disk does, rather than ending the program.
    signal_hook::flag::register(SIGXFSZ, std::sync::Arc::default())?;
    let mut signals = signal_hook::iterator::Signals::new(TERM_SIGNALS)?;
    Ok(move || _ = signals.forever().next())
}

/// Ctrl-C ends the program at once. Every confirmed move is in the rooms' file by then.
#[cfg(not(unix))]
fn listen_for_stop() -> io::Result<impl FnOnce()> {
    Ok(|| {
        loop {
            std::thread::park();
        }
    })
}
