//! The rooms that a user has been in, and the secrets that give them their seats again.

use raceboard_core::json;
use serde::{Deserialize, Serialize};

use super::sealed::fresh_secret;
use crate::error::Error;
use crate::storage::Home;

const VERSION: u64 = 1;
/// Beyond so many, the oldest are dropped: first those that are not open.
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
    /// Whether that game was over, or the room turned them away.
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

    /// The rooms with a game to come back to, the newest first.
    pub fn open(home: &Home) -> Vec<Self> {
        let all = Self::all(home).unwrap_or_default();
        all.into_iter().rev().filter(Self::is_open).collect()
    }

    fn is_open(&self) -> bool {
        !self.is_over && !self.about.is_empty()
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

    /// Lists the room no more, since it has turned the user away. The secret stays: after an upgrade, say, the link
    /// leads to the same seat.
    pub fn set_aside(&self, home: &Home) -> Result<(), Error> {
        let closed = Self {
            is_over: true,
            ..self.clone()
        };
        closed.keep(home)
    }
}

fn update<T>(home: &Home, change: impl FnOnce(&mut Vec<Ticket>) -> T) -> Result<T, Error> {
    let _lock = home.store().lock(home.data());
    let mut tickets = Ticket::all(home)?;
    let result = change(&mut tickets);
    if tickets.len() > MOST_KEPT {
        // The newest has yet to be let in.
        let closed = tickets[..MOST_KEPT]
            .iter()
            .position(|ticket| !ticket.is_open());
        tickets.remove(closed.unwrap_or(0));
    }
    let file = serde_json::json!(File {
        version: VERSION,
        tickets
    });
    home.store()
        .write(&home.tickets_file(), format!("{file:#}\n").as_bytes())?;
    Ok(result)
}

#[cfg(test)]
mod tests {
    use super::{Home, MOST_KEPT, Ticket};

    fn entered(home: &Home, link: &str) -> Ticket {
        let mut ticket = Ticket::for_room(home, link, None).unwrap();
        ticket.about = "a game".to_owned();
        ticket.keep(home).unwrap();
        ticket
    }

    #[test]
    fn a_room_that_turns_one_away_is_unlisted_and_keeps_its_secret() {
        let home = Home::in_memory();
        let ticket = entered(&home, "room");
        assert_eq!(Ticket::open(&home).len(), 1);
        ticket.set_aside(&home).unwrap();
        assert_eq!(Ticket::open(&home), []);
        assert_eq!(
            Ticket::for_room(&home, "room", None).unwrap().token,
            ticket.token
        );
    }

    #[test]
    fn mistyped_links_never_crowd_out_an_open_game() {
        let home = Home::in_memory();
        let ticket = entered(&home, "room");
        for link in 0..MOST_KEPT + 5 {
            Ticket::for_room(&home, &link.to_string(), None).unwrap();
        }
        assert_eq!(Ticket::all(&home).unwrap().len(), MOST_KEPT);
        assert_eq!(Ticket::open(&home), [ticket]);
    }
}
