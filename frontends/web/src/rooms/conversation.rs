//! A room's own socket, on which terminals and bots speak the protocol.

use std::net::IpAddr;
use std::sync::Arc;

use raceboard_presenter::room::{ClientMessage, ServerMessage};
use tokio::time::timeout;

use super::Rooms;
use crate::admission::Pass;
use crate::peer::{End, Peer};

pub(crate) async fn tell(peer: &mut Peer, tell: &ServerMessage) -> Result<(), End> {
    peer.send(serde_json::json!(tell).to_string()).await
}

/// What a guest is told as a conversation ends, if they are there to hear it.
pub(crate) fn farewell(end: &End) -> Option<ServerMessage> {
    match end {
        End::Gone => None,
        End::Later(why) => Some(ServerMessage::Closed {
            why: why.clone(),
            try_again: true,
        }),
        End::Never(why) => Some(ServerMessage::Closed {
            why: why.clone(),
            try_again: false,
        }),
    }
}

/// Makes a room, or passes messages between a guest and the room with this id.
pub(crate) async fn converse(
    rooms: &Arc<Rooms>,
    peer: &mut Peer,
    id: &str,
    (address, pass): (IpAddr, &Pass),
) -> Result<(), End> {
    let first = tokio::select! {
        first = timeout(rooms.limits.patience, peer.next()) => first.map_err(|_| End::Gone)??,
        end = pass.expiry() => return Err(end),
    };
    let mut attendance = match ClientMessage::read(&first).map_err(End::Never)? {
        ClientMessage::Make { plan, .. } => {
            return tell(peer, &rooms.make(plan, address).await).await;
        }
        hello => rooms.enter(id, hello, pass).await?,
    };
    loop {
        tokio::select! {
            text = peer.next() => match ClientMessage::read(&text?) {
                Ok(ClientMessage::Ping) => tell(peer, &ServerMessage::Pong).await?,
                Ok(ask) => attendance.ask(ask).await?,
                Err(why) => tell(peer, &ServerMessage::Refused { why }).await?,
            },
            told = attendance.next() => match told? {
                ServerMessage::Closed { why, try_again: true } => return Err(End::Later(why)),
                ServerMessage::Closed { why, try_again: false } => return Err(End::Never(why)),
                told => tell(peer, &told).await?,
            },
        }
    }
}
