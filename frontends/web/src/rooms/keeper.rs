//! The task that keeps one room while anybody is in it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use raceboard_core::Choice;
use raceboard_core::Seat;

use raceboard_play::{Error, Phase, Player, Watch};
use raceboard_presenter::room::{Chair, ClientMessage, Presence, Roster, ServerMessage, Snapshot};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio::time::Instant;

use super::Rooms;
use super::allowance::Allowance;
use super::game::{Change, Holder, Room};
use super::search::Search;

const MOST_WATCHERS: usize = 100;
/// The most connections that one player has at once. A further one takes the place of the oldest.
const MOST_TABS: usize = 8;
/// How long the server takes over a move of its own while no player is there, or after so many in a row.
const PACE: Duration = Duration::from_secs(1);
const MOST_IN_HASTE: u32 = 200;
/// How long the server waits to make a move of its own again, after one that failed.
const RETRY: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(super) enum Event {
    Arrives(Arrival),
    Asks(u64, ClientMessage),
    Leaves(u64),
}

#[derive(Debug)]
pub(super) struct Arrival {
    pub(super) connection: u64,
    pub(super) holder: Holder,
    pub(super) name: Option<String>,
    pub(super) watch: bool,
    /// Whether they say when they throw.
    pub(super) throws: bool,
    /// Why the server has room for them only if they have a seat, if that is so.
    pub(super) restriction: Option<String>,
    pub(super) outbox: mpsc::Sender<ServerMessage>,
}

/// A move of the server's own, on its way. Dropping it stops the search.
struct Thinking {
    /// The turn and the player that it is for.
    decision: (u64, Player),
    watch: Watch,
    task: JoinHandle<Result<Choice, Error>>,
}

impl Drop for Thinking {
    fn drop(&mut self) {
        self.watch.cancel();
        self.task.abort();
    }
}

struct Keeper {
    rooms: Arc<Rooms>,
    id: String,
    room: Room,
    guests: Vec<Arrival>,
    /// When each holder who is away left. Any other has been away since the room was loaded.
    left: HashMap<Holder, Instant>,
    loaded: Instant,
    thinking: Option<Thinking>,
    has_failed: bool,
    /// The last turn at which a person has thrown. It is not worth storing.
    thrown: Option<u64>,
    /// The server's own moves since a person's.
    own_moves: u32,
    /// Each player's, and one that all watchers share.
    allowances: HashMap<Option<Holder>, Allowance>,
}

/// Loads a room, and keeps it until it is empty.
pub(super) async fn keep(rooms: Arc<Rooms>, id: String, mut events: mpsc::Receiver<Event>) {
    let mut keeper = match load(&rooms, &id).await {
        Ok(room) => Keeper {
            rooms,
            id,
            // A game that is come back to has its draw on the table, as one that is opened at home has.
            thrown: Some(room.turn)
                .filter(|&turn| turn > 0 && !room.is_open(room.session.position().turn)),
            room,
            guests: Vec::new(),
            left: HashMap::new(),
            loaded: Instant::now(),
            thinking: None,
            has_failed: false,
            own_moves: 0,
            allowances: HashMap::new(),
        },
        Err(error) => {
            rooms.keepers().remove(&id);
            let closed = ServerMessage::Closed {
                why: error.to_string(),
                try_again: !matches!(error, Error::Input(_)),
            };
            // Each guest is held until they have read it and left.
            let mut turned_away = Vec::new();
            while let Some(event) = events.recv().await {
                if let Event::Arrives(guest) = event {
                    let _ = guest.outbox.try_send(closed.clone());
                    turned_away.push(guest);
                }
            }
            return;
        }
    };
    keeper.note_visit().await;
    loop {
        tokio::select! {
            Some(event) = events.recv() => keeper.hear(event).await,
            Some(ranking) = async { Some((&mut keeper.thinking.as_mut()?.task).await) } => {
                keeper.play_own(ranking.unwrap_or(Err(Error::Cancelled))).await;
            }
            else => return,
        }
        if keeper.guests.is_empty() {
            keeper.note_visit().await;
            let mut keepers = keeper.rooms.keepers();
            if events.is_empty() {
                keepers.remove(&keeper.id);
                return;
            }
        }
        keeper.think();
    }
}

async fn load(rooms: &Rooms, id: &str) -> Result<Room, Error> {
    let found = rooms.database.load(id).await?;
    let (stored, moves) = found.ok_or_else(|| Error::Input(rooms.no_such_room()))?;
    let library = Arc::clone(&rooms.library);
    let restored = rooms
        .pools
        .setting_up
        .run(move || Room::restore(&library, stored, &moves))
        .await?;
    restored.map_err(|error| {
        tracing::error!(room = id, %error, "a room cannot be loaded");
        Error::Failed(format!("the room cannot be loaded: {error}"))
    })
}

impl Keeper {
    async fn hear(&mut self, event: Event) {
        match event {
            Event::Arrives(guest) => self.welcome(guest).await,
            Event::Asks(connection, ask) => self.answer(connection, ask).await,
            Event::Leaves(connection) => {
                self.dismiss(|guest| guest.connection == connection);
                self.tell_all(Change::Roster);
            }
        }
    }

    /// Keeps the room from expiring. With a full disk that has to wait, but its people may still come in.
    async fn note_visit(&self) {
        let _ = self.rooms.database.touch(&self.id).await;
    }

    fn is_seated(&self, guest: &Arrival) -> bool {
        self.room.seats_of(&guest.holder).next().is_some()
    }

    fn watchers(&self) -> usize {
        self.guests
            .iter()
            .filter(|guest| !self.is_seated(guest))
            .count()
    }

    /// Lets a guest in, or says why not. Nothing keeps the owner of a seat out.
    async fn admit(&mut self, guest: &Arrival) -> Result<Change, Error> {
        if self.is_seated(guest) {
            let mut tabs = self.guests.iter().filter(|tab| tab.holder == guest.holder);
            if let Some(oldest) = tabs.nth_back(MOST_TABS - 1) {
                let why = format!("your seat is open in {MOST_TABS} newer places");
                let _ = oldest.outbox.try_send(ServerMessage::Closed {
                    why,
                    try_again: false,
                });
                let oldest = oldest.connection;
                self.dismiss(|tab| tab.connection == oldest);
            }
            return Ok(Change::Roster);
        }
        match (
            self.seat_for(guest).filter(|_| !guest.watch),
            &guest.restriction,
        ) {
            (_, Some(why)) => Err(Error::Failed(why.clone())),
            (Some(seat), None) => {
                let mut next = self.room.clone();
                let change = next.sit(&guest.holder, seat, guest.name.clone())?;
                self.commit(next, change).await.map(|()| change)
            }
            (None, None) if self.watchers() < MOST_WATCHERS => Ok(Change::Roster),
            (None, None) => Err(Error::Failed(format!(
                "the room is at its limit of {MOST_WATCHERS} watchers"
            ))),
        }
    }

    async fn welcome(&mut self, guest: Arrival) {
        let change = match self.admit(&guest).await {
            Ok(change) => change,
            Err(error) => {
                let try_again = !matches!(error, Error::Input(_));
                let _ = guest.outbox.try_send(ServerMessage::Closed {
                    why: error.to_string(),
                    try_again,
                });
                return;
            }
        };
        let newcomer = guest.connection;
        self.guests.push(guest);
        self.tell_each(|keeper, guest| {
            let is_new = guest.connection == newcomer;
            keeper.word_of(if is_new { Change::Whole } else { change }, guest)
        });
    }

    /// The open seat that has a guest's name, or else the first.
    fn seat_for(&self, guest: &Arrival) -> Option<Seat> {
        let session = &self.room.session;
        let open = session
            .spec()
            .seats()
            .filter(|&seat| self.room.is_open(seat));
        let is_named = |seat| {
            guest
                .name
                .as_ref()
                .is_some_and(|name| name.to_lowercase() == session.name(seat).to_lowercase())
        };
        open.min_by_key(|&seat| !is_named(seat))
    }

    async fn answer(&mut self, connection: u64, ask: ClientMessage) {
        let Some(guest) = self
            .guests
            .iter()
            .find(|guest| guest.connection == connection)
        else {
            return;
        };
        let outbox = guest.outbox.clone();
        let holder = guest.holder.clone();
        let done = match ask {
            ClientMessage::Move { turn, notation } => self.play_for(&holder, turn, &notation).await,
            ClientMessage::Throw { turn } => return self.throw_for(&holder, turn),
            ask => self.change_for(&holder, ask).await,
        };
        if let Err(error) = done
            && outbox
                .try_send(ServerMessage::Refused {
                    why: error.to_string(),
                })
                .is_err()
        {
            self.dismiss(|guest| guest.connection == connection);
        }
    }

    /// Whether the game waits for a person to throw. Nobody waits for a guest who will not say that they have.
    fn is_unthrown(&self) -> bool {
        let session = &self.room.session;
        let Phase::Move(seat, _) = session.phase() else {
            return false;
        };
        let is_silent =
            |guest: &Arrival| !guest.throws && self.room.holder(seat) == Some(&guest.holder);
        session.player(seat).is_human()
            && !session.rules().has_hands()
            && self.thrown != Some(self.room.turn)
            && !self.guests.iter().any(is_silent)
    }

    /// One that is late, or sent twice, does no harm and gets no answer.
    fn throw_for(&mut self, holder: &Holder, turn: u64) {
        if self.room.check_mover(holder, turn).is_ok() && self.thrown.replace(turn) != Some(turn) {
            self.tell_each(|_, _| ServerMessage::Thrown);
        }
    }

    async fn play_for(&mut self, holder: &Holder, turn: u64, notation: &str) -> Result<(), Error> {
        self.room.check_mover(holder, turn)?;
        self.play(self.room.session.written(notation)?, true).await
    }

    /// Stores a move, and only then plays it. It costs the same however long the game is.
    async fn play(&mut self, choice: Choice, is_a_persons: bool) -> Result<(), Error> {
        self.room.session.legal_turn(&choice)?;
        self.rooms
            .database
            .add_move(&self.id, self.room.turn + 1, &choice.notation)
            .await?;
        let had_proposal = self.room.proposal.is_some();
        // To play on is to refuse a take-back, or to do without one.
        self.room.proposal.take_if(|_| is_a_persons);
        self.room.play(&choice)?;
        self.own_moves = if is_a_persons { 0 } else { self.own_moves + 1 };
        if had_proposal && self.room.proposal.is_none() {
            self.tell_all(Change::Roster);
        }
        let unthrown = self.is_unthrown();
        self.tell_each(|keeper, guest| keeper.room.last_move_for(&guest.holder, unthrown));
        Ok(())
    }

    async fn change_for(&mut self, holder: &Holder, ask: ClientMessage) -> Result<(), Error> {
        let room = &self.room;
        let has_seat = |holder: &Holder| room.seats_of(holder).next().is_some();
        self.allowances
            .retain(|holder, _| holder.as_ref().is_none_or(has_seat));
        self.allowances
            .entry(Some(holder.clone()).filter(has_seat))
            .or_default()
            .spend()?;

        let mut next = self.room.clone();
        let change = next.hear(holder, ask, |holder| self.grace_left(holder))?;
        self.commit(next, change).await?;
        self.tell_all(change);
        Ok(())
    }

    fn is_here(&self, holder: &Holder) -> bool {
        self.guests.iter().any(|guest| guest.holder == *holder)
    }

    /// How much longer somebody must be away for their seat to be given to another, unless it can be now.
    fn grace_left(&self, holder: &Holder) -> Option<Duration> {
        let away = match self.is_here(holder) {
            true => Duration::ZERO,
            false => self.left.get(holder).unwrap_or(&self.loaded).elapsed(),
        };
        self.rooms.limits.grace.checked_sub(away)
    }

    /// Stores a change, and only then takes the room on to it.
    async fn commit(&mut self, next: Room, change: Change) -> Result<(), Error> {
        if change == Change::Whole {
            self.rooms.database.replace(&self.id, &next).await?;
        }
        self.room = next;
        Ok(())
    }

    /// How long the server waits before a move of its own. Computers that play among themselves are there to be watched.
    fn delay(&self) -> Option<Duration> {
        let has_player = self.guests.iter().any(|guest| self.is_seated(guest));
        match self.has_failed {
            true => Some(RETRY),
            false => (!has_player || self.own_moves >= MOST_IN_HASTE).then_some(PACE),
        }
    }

    /// Begins on the server's own move, if one is due.
    fn think(&mut self) {
        let session = &self.room.session;
        let forced = self.room.forced_move().filter(|_| !self.is_unthrown());
        let due = match session.phase() {
            Phase::Move(seat, draw) if forced.is_some() || !session.player(seat).is_human() => {
                Some((seat, draw))
            }
            _ => None,
        };
        let decision = due.map(|(seat, _)| (self.room.turn, session.player(seat).clone()));
        self.thinking
            .take_if(|thinking| Some(&thinking.decision) != decision.as_ref());
        let (None, Some((_, draw)), Some(decision)) = (&self.thinking, due, decision) else {
            return;
        };
        let watch = Watch::default();
        let search = Search {
            rules: session.rules().clone(),
            player: decision.1.clone(),
            decision: (session.position(), draw),
            random: session.whim(),
            watch: watch.clone(),
        };
        let pools = self.rooms.pools.clone();
        let delay = self.delay();
        let task = tokio::spawn(async move {
            if let Some(delay) = delay {
                tokio::time::sleep(delay).await;
            }
            match forced {
                Some(choice) => Ok(choice),
                None => search.run(&pools).await,
            }
        });
        self.thinking = Some(Thinking {
            decision,
            watch,
            task,
        });
    }

    async fn play_own(&mut self, found: Result<Choice, Error>) {
        self.thinking = None;
        let played = match found {
            Ok(choice) => self.play(choice, false).await,
            Err(error) => Err(error),
        };
        if let (Err(error), false) = (&played, self.has_failed) {
            tracing::warn!(room = self.id, %error, "the server's own move has to wait");
            self.tell_each(|_, _| ServerMessage::Refused {
                why: format!("the game has to wait: {error}"),
            });
        }
        self.has_failed = played.is_err();
    }

    fn dismiss(&mut self, leaves: impl Fn(&Arrival) -> bool) {
        for guest in self.guests.extract_if(.., |guest| leaves(guest)) {
            self.left.insert(guest.holder, Instant::now());
        }
        self.left
            .retain(|holder, _| self.room.seats_of(holder).next().is_some());
    }

    fn tell_all(&mut self, change: Change) {
        self.tell_each(|keeper, guest| keeper.word_of(change, guest));
    }

    /// A guest who has not read what came before is dropped, and gets the whole game on coming back.
    fn tell_each(&mut self, word: impl Fn(&Self, &Arrival) -> ServerMessage) {
        let has_stalled = |guest: &&Arrival| guest.outbox.try_send(word(self, guest)).is_err();
        let stalled = Vec::from_iter(
            self.guests
                .iter()
                .filter(has_stalled)
                .map(|guest| guest.connection),
        );
        if !stalled.is_empty() {
            self.dismiss(|guest| stalled.contains(&guest.connection));
        }
    }

    fn word_of(&self, change: Change, guest: &Arrival) -> ServerMessage {
        let room = &self.room;
        match change {
            Change::Roster => ServerMessage::Roster(self.roster(guest)),
            Change::Whole => ServerMessage::Game(Box::new(Snapshot {
                turn: room.turn,
                record: room.record_for(&guest.holder),
                hints: room.hints,
                unthrown: self.is_unthrown(),
                roster: self.roster(guest),
            })),
        }
    }

    fn roster(&self, reader: &Arrival) -> Roster {
        let room = &self.room;
        let chair = |seat| Chair {
            presence: match room.holder(seat) {
                Some(holder) if self.is_here(holder) => Presence::Here,
                Some(_) => Presence::Away,
                None if room.is_open(seat) => Presence::Open,
                None => Presence::Computer,
            },
            is_yours: room.holder(seat) == Some(&reader.holder),
        };
        Roster {
            seats: room.session.spec().seats().map(chair).collect(),
            watchers: self.watchers(),
            proposal: room.proposal.clone(),
        }
    }
}
