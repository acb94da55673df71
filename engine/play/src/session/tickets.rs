//! The rooms that a user has been in, and the secrets that give them their seats again.

use raceboard_core::json;
use serde::{Deserialize, Serialize};

use super::sealed::fresh_secret;
use crate::error::Error;
use crate::storage::Home;

const VERSION: u64 = 1;
/// Beyond so many, the oldest of those whose games are over are dropped.
const MOST_KEPT: usize = 100;

/// One person's way into one room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket {
    /// The room.
    pub link: String,
    /// The secret that holds their seats.
    pub token: String,
    /// The name that they came with.
    pub name: Option<String>,
    /// The game in one line, as they last saw it. It is empty until they have been let in.
    pub about: String,
    /// Whether that game was over.
    pub is_over: bool,
    /// Whether the room is on the server that the user's own launcher starts.
    #[serde(default)]
    pub is_hosted_here: bool,
}

#[derive(Serialize, Deserialize)]
struct File {
    version: u64,
    tickets: Vec<Ticket>,
}

impl Ticket {
    /// Every ticket, the newest last.
    pub fn all(home: &Home) -> Result<Vec<Self>, Error> {
        let path = home.tickets_file();
        if !home.store().is_file(&path) {
            return Ok(Vec::new());
        }
        let parsed = json::parse(&home.store().read(&path, 4)?).and_then(|file| {
            json::check_version(&file, VERSION)?;
            json::typed(file)
        });
        parsed
            .map(|file: File| file.tickets)
            .map_err(|error| Error::in_file(&path, error))
    }

    /// The user's ticket for a room. It is made and kept before it is first used, so no seat is ever lost
    /// with an answer. Another `name` is another person, with a ticket of their own.
    pub fn for_room(home: &Home, link: &str, name: Option<&str>) -> Result<Self, Error> {
        update(home, |tickets| {
            let is_theirs = |ticket: &&Self| {
                ticket.link == link && (name.is_none() || ticket.name.as_deref() == name)
            };
            if let Some(known) = tickets.iter().find(is_theirs) {
                return known.clone();
            }
            let fresh = Self {
                link: link.to_owned(),
                token: fresh_secret(),
                name: name.map(String::from),
                about: String::new(),
                is_over: false,
                is_hosted_here: false,
            };
            tickets.push(fresh.clone());
            fresh
        })
    }

    /// Stores what it now says of its game.
    pub fn keep(&self, home: &Home) -> Result<(), Error> {
        update(home, |tickets| {
            let kept = tickets
                .iter_mut()
                .filter(|ticket| ticket.token == self.token);
            kept.for_each(|ticket| ticket.clone_from(self));
        })
    }

    /// Drops the tickets of a room that is no more.
    pub fn forget(home: &Home, link: &str) -> Result<(), Error> {
        update(home, |tickets| tickets.retain(|ticket| ticket.link != link))
    }
}

fn update<T>(home: &Home, change: impl FnOnce(&mut Vec<Ticket>) -> T) -> Result<T, Error> {
    let _lock = home.store().lock(home.data());
    let mut tickets = Ticket::all(home)?;
    if tickets.len() >= MOST_KEPT
        && let Some(oldest) = tickets.iter().position(|ticket| ticket.is_over)
    {
        tickets.remove(oldest);
    }
    let result = change(&mut tickets);
    let file = serde_json::json!(File {
        version: VERSION,
        tickets
    });
    home.store()
        .write(&home.tickets_file(), format!("{file:#}\n").as_bytes())?;
    Ok(result)
}
