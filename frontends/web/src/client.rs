//! The way from a terminal to a room: a WebSocket that mends itself.

use std::sync::{Mutex, mpsc};
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use raceboard_core::text::{printable, quote};
use raceboard_play::Error;
use raceboard_presenter::room::{
    ClientMessage, Heard, RoomSetup, ServerMessage, Snapshot, VERSION, Wire,
};
use tokio::net::TcpStream;
use tokio::runtime::{Builder, Runtime};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::time::{Instant, sleep, timeout};
use tokio_tungstenite::tungstenite::{self, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};
use url::Url;

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// How long the server may take to answer, before the line counts as broken.
const PATIENCE: Duration = Duration::from_secs(10);
/// How long a broken line is tried, and the longest wait between tries.
const PERSEVERANCE: Duration = Duration::from_secs(300);
const LONGEST_WAIT: Duration = Duration::from_secs(2);
/// The most redirects that are followed, and how long the server is given to hear that its guest has left.
const MOST_REDIRECTS: usize = 4;
const FAREWELL: Duration = Duration::from_millis(300);
/// The least time between messages, which keeps the fastest bot within the server's limit.
const GAP: Duration = Duration::from_millis(6);

/// A link or a server's URL as people paste it, without what may follow its path.
pub(crate) fn tidy(link: &str) -> Result<Url, Error> {
    let link = link.trim();
    let whole = if link.contains("://") {
        link.to_owned()
    } else {
        format!("http://{link}")
    };
    let url = Url::parse(&whole)
        .ok()
        .filter(|url| ["http", "https"].contains(&url.scheme()));
    let mut url =
        url.ok_or_else(|| Error::Input(format!("{} is not an http or https URL", quote(link))))?;
    url.set_query(None);
    url.set_fragment(None);
    Ok(url)
}

pub(crate) fn without_slash(url: &Url) -> &str {
    url.as_str().trim_end_matches('/')
}

fn runtime() -> Result<Runtime, Error> {
    let built = Builder::new_current_thread().enable_all().build();
    built.map_err(|cause| Error::Failed(format!("cannot use the network: {cause}")))
}

/// Where a response sends a request for `link`, if that is the same host and no less private. A secret will follow it there.
fn redirection(link: &str, error: &tungstenite::Error) -> Option<String> {
    let tungstenite::Error::Http(response) = error else {
        return None;
    };
    let location = response
        .headers()
        .get("location")
        .filter(|_| response.status().is_redirection())?;
    let from = Url::parse(&format!("{link}/socket")).ok()?;
    let to = from.join(location.to_str().ok()?).ok()?;
    let is_safe = to.host() == from.host() && [from.scheme(), "https"].contains(&to.scheme());
    to.as_str()
        .strip_suffix("/socket")
        .filter(|_| is_safe)
        .map(String::from)
}

/// Connects to a room's link and says the first message. The link follows any redirect, as from http to https.
async fn open(link: &mut String, first: &ClientMessage) -> Result<Socket, String> {
    for _ in 0..=MOST_REDIRECTS {
        let address = format!("ws{}/socket", link.trim_start_matches("http"));
        let connecting = tokio_tungstenite::connect_async_with_config(address, None, true);
        match timeout(PATIENCE, connecting)
            .await
            .map_err(|_| "the server does not answer")?
        {
            Ok((mut socket, _)) => return say(&mut socket, first).await.map(|()| socket),
            Err(error) => *link = redirection(link, &error).ok_or_else(|| in_words(error))?,
        }
    }
    Err("the server redirects without end".to_owned())
}

async fn hang_up(socket: &mut Socket) {
    let _ = timeout(FAREWELL, socket.close(None)).await;
}

fn in_words(error: tungstenite::Error) -> String {
    match error {
        tungstenite::Error::Http(response) => {
            let body = String::from_utf8_lossy(response.body().as_deref().unwrap_or_default());
            let is_ours = response
                .headers()
                .get("content-type")
                .is_some_and(|kind| kind.as_bytes().starts_with(b"text/plain"));
            let words = String::from_iter(
                body.trim()
                    .trim_end_matches('.')
                    .chars()
                    .take(200)
                    .filter(|_| is_ours),
            );
            format!(
                "the server answers {}: {}",
                response.status(),
                printable(&words)
            )
            .trim_end_matches([':', ' '])
            .to_owned()
        }
        tungstenite::Error::Io(cause) => format!("the server cannot be reached: {cause}"),
        other => format!("the connection has failed: {other}"),
    }
}

async fn say(socket: &mut Socket, ask: &ClientMessage) -> Result<(), String> {
    let sent = timeout(
        PATIENCE,
        socket.send(Message::text(serde_json::json!(ask).to_string())),
    )
    .await;
    sent.map_err(|_| "the server does not listen".to_owned())?
        .map_err(in_words)
}

async fn listen(socket: &mut Socket) -> Result<ServerMessage, String> {
    loop {
        match socket.next().await {
            Some(Ok(Message::Text(text))) => {
                let unreadable = |error| ServerMessage::Closed {
                    why: format!("the server's message cannot be read: {error}"),
                    try_again: false,
                };
                return Ok(serde_json::from_str(&text).unwrap_or_else(unreadable));
            }
            Some(Ok(Message::Close(_)) | Err(_)) | None => {
                return Err("the connection to the server is lost".to_owned());
            }
            Some(Ok(_)) => {}
        }
    }
}

/// Makes a room, and returns its link.
pub(crate) fn make_room(server: &str, plan: RoomSetup) -> Result<String, Error> {
    let url = tidy(server)?;
    let mut link = format!("{}/rooms/new", without_slash(&url));
    let answer = runtime()?.block_on(async {
        let mut socket = open(
            &mut link,
            &ClientMessage::Make {
                version: VERSION,
                plan,
            },
        )
        .await?;
        let answer = timeout(PATIENCE, listen(&mut socket)).await;
        hang_up(&mut socket).await;
        answer.map_err(|_| "the server does not answer".to_owned())?
    });
    let server = link.trim_end_matches("/rooms/new");
    match answer.map_err(|why| Error::Failed(format!("{server}: {why}")))? {
        ServerMessage::Made { path } => Ok(printable(&format!("{server}/{path}"))),
        ServerMessage::Refused { why } | ServerMessage::Closed { why, .. } => {
            Err(Error::Input(printable(&why)))
        }
        _ => Err(Error::Failed(format!("{server} has made no room"))),
    }
}

/// Enters a room. Unless it `is_patient`, a server that cannot be reached at first is not waited for.
pub(crate) fn enter(
    link: &str,
    hello: ClientMessage,
    is_patient: bool,
) -> Result<(Snapshot, Wire), Error> {
    let (asker, asks) = unbounded_channel();
    let (teller, heard) = mpsc::channel();
    let line = Line {
        link: link.to_owned(),
        hello,
        asks,
        teller,
    };
    let runtime = runtime()?;
    let (running, ended) = mpsc::channel();
    std::thread::spawn(move || {
        let _running: mpsc::Sender<()> = running;
        leave_ctrl_z_alone();
        runtime.block_on(line.hold());
    });
    let asker = Asker(Some(asker), ended.into());
    loop {
        match heard.recv() {
            Ok(Heard::Told(ServerMessage::Game(snapshot))) => {
                let ask = Box::new(move |ask| asker.ask(ask));
                return Ok((*snapshot, Wire { ask, heard }));
            }
            Ok(Heard::Told(ServerMessage::Closed {
                why,
                try_again: false,
            })) => return Err(Error::Input(printable(&why))),
            Ok(Heard::Lost(why)) if !is_patient => {
                return Err(Error::Failed(printable(&format!("{link}: {why}"))));
            }
            Ok(_) => {}
            Err(_) => return Err(Error::Failed(format!("{link} cannot be reached"))),
        }
    }
}

/// The full screen must give the terminal back before the program stops. A thread that took the signal would stop it at once.
fn leave_ctrl_z_alone() {
    #[cfg(unix)]
    {
        use nix::sys::signal::{SigSet, Signal};
        let _ = SigSet::from(Signal::SIGTSTP).thread_block();
    }
}

/// The way to a [`Line`], and word of its end.
struct Asker(
    Option<UnboundedSender<ClientMessage>>,
    Mutex<mpsc::Receiver<()>>,
);

impl Asker {
    fn ask(&self, ask: ClientMessage) {
        let _ = self.0.as_ref().map(|asks| asks.send(ask));
    }
}

impl Drop for Asker {
    /// The program may be about to end, and the line must say goodbye first.
    fn drop(&mut self) {
        self.0 = None;
        let _ = self.1.get_mut().map(|ended| ended.recv_timeout(FAREWELL));
    }
}

struct Line {
    link: String,
    hello: ClientMessage,
    asks: UnboundedReceiver<ClientMessage>,
    teller: mpsc::Sender<Heard>,
}

impl Line {
    /// Connects again and again, until the wire is dropped or there is no more hope.
    async fn hold(mut self) {
        let mut last_contact = Instant::now();
        while let Err(why) = self.converse(&mut last_contact).await {
            if last_contact.elapsed() > PERSEVERANCE {
                let why = format!(
                    "{why}, and has been for {} minutes",
                    PERSEVERANCE.as_secs() / 60
                );
                let _ = self.teller.send(Heard::Told(ServerMessage::Closed {
                    why,
                    try_again: false,
                }));
                return;
            }
            if self.teller.send(Heard::Lost(why)).is_err() {
                return;
            }
            // The longer it has been down the less haste, and chance keeps a server's guests from all coming at once.
            let wait = (last_contact.elapsed() / 2).clamp(LONGEST_WAIT / 20, LONGEST_WAIT);
            sleep(wait.mul_f64(rand::random_range(0.5..1.0))).await;
        }
    }

    /// Passes messages both ways. It fails if the line breaks, and ends if it is not to be mended.
    async fn converse(&mut self, last_contact: &mut Instant) -> Result<(), String> {
        // What was asked meanwhile is out of date.
        while self.asks.try_recv().is_ok() {}
        if self.asks.is_closed() {
            return Ok(());
        }
        let mut socket = open(&mut self.link, &self.hello).await?;
        let mut is_pinged = false;
        let mut deadline = Instant::now() + PATIENCE;
        loop {
            tokio::select! {
                ask = self.asks.recv() => match ask {
                    Some(ask) => {
                        say(&mut socket, &ask).await?;
                        sleep(GAP).await;
                    }
                    None => {
                        hang_up(&mut socket).await;
                        return Ok(());
                    }
                },
                told = listen(&mut socket) => {
                    let told = match told? {
                        ServerMessage::Closed { why, try_again: true } => return Err(why),
                        told => told,
                    };
                    *last_contact = Instant::now();
                    deadline = *last_contact + PATIENCE;
                    is_pinged = false;
                    let is_last = matches!(told, ServerMessage::Closed { .. });
                    if told != ServerMessage::Pong && (self.teller.send(Heard::Told(told)).is_err() || is_last) {
                        hang_up(&mut socket).await;
                        return Ok(());
                    }
                }
                () = tokio::time::sleep_until(deadline) => {
                    if std::mem::replace(&mut is_pinged, true) {
                        return Err("the server does not answer".to_owned());
                    }
                    deadline += PATIENCE;
                    say(&mut socket, &ClientMessage::Ping).await?;
                }
            }
        }
    }
}
