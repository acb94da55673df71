//! The rooms that a user has been in, and the secrets that give them their seats again.

use raceboard_core::json;
use serde::{Deserialize, Serialize};

use super::sealed::fresh_secret;
use crate::error::Error;
use crate::storage::Home;

const VERSION: u64 = 1;
/// Beyond so many, the oldest that are not open are dropped.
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
    /// Whether that game was over, or the room has been [set aside](Self::set_aside).
    pub is_over: bool,
    /// Whether the room is on the server that the user's own launcher starts.
    #[serde(default)]
    pub is_hosted_here: bool,
    /// Whether its secret has just come in a private link, and has yet to prove that it holds a seat.
    #[serde(skip)]
    pub is_carried: bool,
}

/// What stands between a room's link and the secret, in a private link. No browser sends a fragment to the server.
const SEAT_MARK: &str = "#seat=";

/// A link without its scheme, which a redirect may change.
fn place_of(link: &str) -> &str {
    link.split_once("://").map_or(link, |(_, place)| place)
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
        // Release 0.2 left it for anybody to read.
        home.store().keep_private(&path);
        let parsed = json::parse(&home.store().read(&path, 4)?).and_then(|file| {
            json::check_version(&file, VERSION)?;
            json::typed(&file)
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
                place_of(&ticket.link) == place_of(link)
                    && (name.is_none() || ticket.name.as_deref() == name)
            };
            if let Some(known) = tickets.iter().find(is_theirs) {
                return known.clone();
            }
            let fresh = Self::new(link, fresh_secret(), name);
            tickets.push(fresh.clone());
            fresh
        })
    }

    fn new(link: &str, token: String, name: Option<&str>) -> Self {
        Self {
            link: link.to_owned(),
            token,
            name: name.map(String::from),
            about: String::new(),
            is_over: false,
            is_hosted_here: false,
            is_carried: false,
        }
    }

    /// The ticket for what a user has `pasted`, which leads to the room at `link`: that of a private link, or else their own.
    pub fn for_link(
        home: &Home,
        link: &str,
        pasted: &str,
        name: Option<&str>,
    ) -> Result<Self, Error> {
        match pasted.split_once(SEAT_MARK) {
            Some((_, token)) => Ok(Self {
                is_carried: true,
                ..Self::new(link, token.trim().to_owned(), name)
            }),
            None => Self::for_room(home, link, name),
        }
    }

    /// The link that carries its seats to another device, from the room's own.
    pub fn private_link(&self, link: &str) -> String {
        format!("{link}{SEAT_MARK}{}", self.token)
    }

    /// Keeps one that was carried here, as the first for its room.
    pub fn adopt(&mut self, home: &Home) -> Result<(), Error> {
        self.is_carried = false;
        update(home, |tickets| {
            tickets.retain(|ticket| ticket.token != self.token);
            let is_for_room = |ticket: &Self| place_of(&ticket.link) == place_of(&self.link);
            let first = tickets.iter().position(is_for_room);
            tickets.insert(first.unwrap_or(tickets.len()), self.clone());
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

    /// Lists the room no more, since it has turned the user away or they are done with it. The secret stays, so
    /// the link leads to the same seat.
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
        let older = &tickets[..tickets.len() - 1];
        if let Some(closed) = older.iter().position(|ticket| !ticket.is_open()) {
            tickets.remove(closed);
        }
    }
    let file = serde_json::json!(File {
        version: VERSION,
        tickets
    });
    home.store()
        .write_secret(&home.tickets_file(), format!("{file:#}\n").as_bytes())?;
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
