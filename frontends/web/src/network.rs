//! The real network, for the launcher and the commands.

use std::net::Ipv4Addr;
use std::sync::{Mutex, PoisonError};

use raceboard_core::text::quote;
use raceboard_play::{Error, Registry};
use raceboard_presenter::room::{ClientMessage, Network, Reach, RoomSetup, Snapshot, Wire};

use crate::client;
use crate::config::Config;
use crate::server::Server;

/// Rooms over WebSockets, and a server of the user's own once one is asked for.
#[derive(Debug)]
pub struct Sockets {
    registry: Registry,
    threads: usize,
    server: Mutex<Option<Server>>,
}

impl Sockets {
    /// Nothing listens yet.
    pub fn new(registry: &Registry, threads: usize) -> Self {
        Self {
            registry: registry.clone(),
            threads,
            server: Mutex::default(),
        }
    }
}

impl Network for Sockets {
    fn serve(&self, reach: Reach) -> Result<String, Error> {
        let mut running = self.server.lock().unwrap_or_else(PoisonError::into_inner);
        let is_enough =
            |server: &Server| reach == Reach::ThisComputer || !server.address().ip().is_loopback();
        let server = match running.take().filter(is_enough) {
            Some(server) => server,
            None => {
                let mut config = Config::new(self.registry.home(), self.threads);
                if reach == Reach::LocalNetwork {
                    config.listen.set_ip(Ipv4Addr::UNSPECIFIED.into());
                }
                Server::start(&self.registry, config)?
            }
        };
        let server = running.insert(server);
        Ok(match reach {
            Reach::ThisComputer => server.local_url(),
            Reach::LocalNetwork => server.url().to_owned(),
        })
    }

    fn open(&self, url: &str) -> Result<(), Error> {
        open::that_detached(url)
            .map_err(|cause| Error::Failed(format!("no browser can be opened: {cause}")))
    }

    fn make_room(&self, server: &str, plan: RoomSetup) -> Result<String, Error> {
        client::make_room(server, plan)
    }

    fn room_link(&self, text: &str) -> Result<String, Error> {
        let url = client::tidy(raceboard_play::Link::out_of_sentence(text.trim()))?;
        let link = client::without_slash(&url);
        match link.rsplit('/').nth(1) {
            Some("rooms") => Ok(link.to_owned()),
            _ => Err(Error::Input(format!(
                "{} is not the link of a room, which ends in /rooms/ and an id",
                quote(link)
            ))),
        }
    }

    fn enter(
        &self,
        link: &str,
        hello: ClientMessage,
        is_patient: bool,
    ) -> Result<(Snapshot, Wire), Error> {
        client::enter(link, hello, is_patient)
    }
}
