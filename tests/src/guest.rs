//! A client that speaks the protocol as `docs/protocol.md` has it, in plain JSON.

use std::io::ErrorKind;
use std::net::TcpStream;
use std::sync::LazyLock;
use std::time::Instant;

use raceboard_core::Choice;
use raceboard_core::record::Record;
use raceboard_play::{Home, Registry, Session};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::{Host, PATIENCE};

static REGISTRY: LazyLock<Registry> =
    LazyLock::new(|| Registry::new(raceboard::built_in_games(), Home::in_memory()));

/// A WebSocket that carries JSON.
pub struct Socket(WebSocket<TcpStream>);

impl Socket {
    /// Connects to a path of a server.
    #[track_caller]
    pub fn open(host: &Host, path: &str) -> Self {
        let stream = TcpStream::connect(&host.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        Self(
            tungstenite::client(format!("ws://{}/{path}", host.address), stream)
                .unwrap()
                .0,
        )
    }

    /// Sends a message. If the server has gone, the next thing that is heard says so.
    pub fn send(&mut self, message: &(impl ToString + ?Sized)) {
        let _ = self.0.send(Message::text(message.to_string()));
    }

    /// Reads to the end, and gives the code of the server's close frame, if it sent one.
    pub fn close_code(mut self) -> Option<u16> {
        loop {
            if let Message::Close(frame) = self.0.read().ok()? {
                return Some(frame?.code.into());
            }
        }
    }

    /// The next message, unless the server has hung up.
    #[track_caller]
    pub fn hear(&mut self) -> Option<Value> {
        // Pings keep the read from timing out, but they are no news.
        let deadline = Instant::now() + PATIENCE;
        while Instant::now() < deadline {
            match self.0.read() {
                Ok(Message::Text(text)) => return Some(serde_json::from_str(&text).unwrap()),
                Ok(_) => {}
                Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {
                    break;
                }
                Err(_) => return None,
            }
        }
        panic!("the server has gone quiet")
    }
}

/// Somebody in a room, who keeps track of its game.
pub struct Guest {
    /// Their connection.
    pub socket: Socket,
    /// All that they have been told.
    pub told: Vec<Value>,
    /// The room's turn.
    pub turn: u64,
    /// The moves of its game.
    pub moves: Vec<String>,
    /// Who is there.
    pub roster: Value,
    /// As much of the game as they have been told.
    pub session: Option<Session>,
}

impl Guest {
    /// The token of somebody of this name.
    pub fn token(name: &str) -> String {
        format!("{name:~<40}")
    }

    /// Comes in under a name, and waits to be told the game.
    #[track_caller]
    pub fn enter(host: &Host, room: &str, name: &str) -> Self {
        let mut guest = Self::knock(host, room, name);
        guest.expect("game");
        guest
    }

    /// Only says hello.
    pub fn knock(host: &Host, room: &str, name: &str) -> Self {
        let mut socket = Socket::open(host, &format!("{room}/socket"));
        socket
            .send(&json!({"ask": "hello", "version": 1, "token": Self::token(name), "name": name}));
        Self {
            socket,
            told: Vec::new(),
            turn: 0,
            moves: Vec::new(),
            roster: Value::Null,
            session: None,
        }
    }

    /// Takes in the next message, unless the server has hung up.
    pub fn hear(&mut self) -> Option<Value> {
        let tell = self.socket.hear()?;
        match tell["tell"].as_str() {
            Some("game") => self.take_game(&tell),
            Some("moved") => self.take_move(&tell),
            Some("company") => self.roster = tell.clone(),
            _ => {}
        }
        self.turn = tell["turn"].as_u64().unwrap_or(self.turn);
        self.told.push(tell.clone());
        Some(tell)
    }

    fn take_game(&mut self, tell: &Value) {
        self.take_record(&tell["record"]);
        self.roster = tell["company"].clone();
    }

    fn take_record(&mut self, record: &Value) {
        let record = Record::parse(record.to_string().as_bytes()).unwrap();
        self.moves = Vec::from_iter(record.turns.iter().map(|turn| turn.notation.clone()));
        self.session = Some(Session::restore(&REGISTRY, &record).unwrap());
    }

    fn take_move(&mut self, tell: &Value) {
        if tell["record"].is_object() {
            return self.take_record(&tell["record"]);
        }
        let session = self.session.as_mut().unwrap();
        let notation = tell["move"].as_str().unwrap();
        session
            .play(notation)
            .expect("the server plays legal moves");
        if let Some(draw) = tell["draw"].as_str() {
            session.enter_draw(draw).unwrap();
        }
        self.moves.push(notation.to_owned());
    }

    /// Listens for a kind of message.
    #[track_caller]
    pub fn expect(&mut self, kind: &str) -> Value {
        self.wait_until(
            |guest| guest.told.last().is_some_and(|tell| tell["tell"] == kind),
            true,
        );
        self.told.last().unwrap().clone()
    }

    /// Listens until something holds, unless it does already.
    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        self.wait_until(holds, false);
    }

    #[track_caller]
    fn wait_until(&mut self, holds: impl Fn(&Self) -> bool, mut needs_news: bool) {
        while std::mem::take(&mut needs_news) || !holds(self) {
            assert!(
                self.hear().is_some(),
                "the server hung up after {:?}",
                self.told.last()
            );
        }
    }

    /// Asks for something that must be refused, and gives the reason.
    #[track_caller]
    pub fn is_refused(&mut self, ask: &Value) -> String {
        self.socket.send(ask);
        self.expect("refused")["why"].to_string()
    }

    /// The legal moves, if they can be known here.
    pub fn choices(&self) -> &[Choice] {
        self.session.as_ref().map_or(&[], Session::choices)
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.session.as_ref().is_none_or(Session::is_over)
    }

    /// A legal move as a message, if the server is waiting for one of theirs.
    pub fn next_move(&self) -> Option<Value> {
        let mover = self.session.as_ref()?.position().turn;
        let is_theirs = self.roster["seats"][mover.index()]["is_yours"] == true;
        let is_asked_for = |choice: &&Choice| !choice.is_pass() || choice.spent.is_some();
        let choice = self
            .choices()
            .iter()
            .find(is_asked_for)
            .filter(|_| is_theirs)?;
        Some(json!({"ask": "move", "turn": self.turn, "move": choice.notation}))
    }

    /// Listens until all of some guests are at a turn of one of them, and says whose, unless the game ends first.
    pub fn mover(guests: &mut [Self]) -> Option<usize> {
        loop {
            let turn = guests.iter().map(|guest| guest.turn).max()?;
            for guest in guests.iter_mut() {
                guest.until(|guest| guest.turn >= turn);
            }
            let mover = guests.iter().position(|guest| guest.next_move().is_some());
            if mover.is_some() || guests[0].is_over() {
                return mover;
            }
            guests[0].until(|guest| guest.turn > turn);
        }
    }

    /// Makes their move, and waits until it is confirmed.
    #[track_caller]
    pub fn play(&mut self) {
        let turn = self.turn;
        self.socket.send(&self.next_move().unwrap());
        self.until(|guest| guest.turn > turn);
    }

    /// Lets some guests make so many moves between them, or end the game.
    pub fn play_on(guests: &mut [Self], moves: usize) {
        for _ in 0..moves {
            let Some(mover) = Self::mover(guests) else {
                return;
            };
            guests[mover].play();
        }
        Self::mover(guests);
    }
}
