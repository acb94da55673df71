//! A page's socket: the server's end of a [`BrowserTab`].

use std::collections::VecDeque;
use std::net::IpAddr;
use std::sync::Arc;

use raceboard_play::Error;
use raceboard_presenter::room::{ClientMessage, Heard, ServerMessage};
use raceboard_presenter::tab::BrowserTab;
use raceboard_presenter::{Answer, Job, Length};
use tokio::sync::Mutex;
use tokio::task::JoinSet;

use crate::admission::Pass;
use crate::peer::{End, Peer};
use crate::pools::Pools;
use crate::rooms::{Attendance, Rooms};

/// More jobs than any person's pace leaves waiting.
const MOST_JOBS: usize = 64;

enum Event {
    Page(String),
    Done(Box<Answer>),
    Room(ServerMessage),
}

pub(crate) struct Conversation {
    pub(crate) rooms: Arc<Rooms>,
    pub(crate) pools: Pools,
    pub(crate) address: IpAddr,
    pub(crate) pass: Pass,
}

/// A page has one job of each length in the pools at a time, so that pages take turns there.
type Turns = [Mutex<()>; 3];

async fn work(job: Job, pools: Pools, address: IpAddr, turns: Arc<Turns>) -> Result<Answer, Error> {
    let (length, job) = pools.pages.run(|| (job.length(), job)).await?;
    let _turn = turns[length as usize].lock().await;
    let pool = match length {
        Length::Moment => pools.advice,
        Length::Long => pools.long,
        Length::Learning => pools.learning,
    };
    pool.run_for(address, || job.run(1)).await
}

impl Conversation {
    /// Serves a page until one of the two has had enough.
    pub(crate) async fn hold(self, peer: &mut Peer, mut tab: BrowserTab) -> Result<(), End> {
        let mut jobs: JoinSet<Result<Answer, Error>> = JoinSet::new();
        let turns = Arc::default();
        let mut room: Option<(String, Attendance)> = None;
        let mut answers = VecDeque::new();
        let failure = |error: Error| End::Later(error.to_string());
        loop {
            let event = match answers.pop_front() {
                Some(tell) => Event::Room(tell),
                None => tokio::select! {
                    text = peer.next() => Event::Page(text?),
                    Some(Ok(done)) = jobs.join_next() => Event::Done(done.map_err(failure)?.into()),
                    Some(tell) = async { Some(room.as_mut()?.1.next().await) } => Event::Room(tell?),
                    end = self.pass.expiry(), if room.is_none() => return Err(end),
                },
            };
            match event {
                // The page only asks whether the line is alive.
                Event::Page(text) if text.is_empty() => {
                    peer.send(text).await?;
                    continue;
                }
                // The page comes back by itself, to the room's own address.
                Event::Room(ServerMessage::Closed {
                    why,
                    try_again: true,
                }) => return Err(End::Later(why)),
                _ => {}
            }
            let reply;
            (tab, reply) = self
                .pools
                .pages
                .run(|| step(tab, event))
                .await
                .map_err(failure)?;

            for job in tab.take_jobs() {
                jobs.spawn(work(
                    job,
                    self.pools.clone(),
                    self.address,
                    Arc::clone(&turns),
                ));
            }
            if jobs.len() > MOST_JOBS {
                return Err(End::Later(format!("the limit is {MOST_JOBS} jobs waiting")));
            }
            peer.send(reply).await?;

            let route = tab.route();
            room.take_if(|(entered, _)| *entered != route);
            for ask in tab.take_messages() {
                match (ask, &room) {
                    (ClientMessage::Make { plan, .. }, _) => {
                        answers.push_back(self.rooms.make(plan, self.address).await)
                    }
                    (hello @ ClientMessage::Hello { .. }, _) => {
                        match self
                            .rooms
                            .enter(route.trim_start_matches("rooms/"), hello, &self.pass)
                            .await
                        {
                            Ok(attendance) => room = Some((route.clone(), attendance)),
                            Err(end) => answers.extend(crate::rooms::farewell(&end)),
                        }
                    }
                    (ask, Some((_, attendance))) => attendance.ask(ask).await?,
                    (_, None) => {}
                }
            }
        }
    }
}

fn step(mut tab: BrowserTab, event: Event) -> (BrowserTab, String) {
    match event {
        Event::Page(text) => tab.read(&text),
        Event::Done(answer) => tab.finish(*answer),
        Event::Room(tell) => tab.hear(Heard::Told(tell)),
    }
    let reply = tab.reply();
    (tab, reply)
}
