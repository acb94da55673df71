//! What the server answers at each path.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Router;
use axum::extract::ws::WebSocketUpgrade;
use axum::extract::{Extension, Path, Request, State};
use axum::http::{HeaderMap, HeaderName, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use raceboard_play::Registry;
use raceboard_presenter::room::VERSION;
use raceboard_presenter::tab::BrowserTab;
use tokio::sync::watch;
use tower_http::compression::CompressionLayer;

use crate::admission::{self, Pass, Quota, Share};
use crate::config::{Config, MAKING_MESSAGE, PAGE_MESSAGE, ROOM_MESSAGE};
use crate::host::Host;
use crate::page;
use crate::peer::{End, Peer};
use crate::pools::Pools;
use crate::rooms::{self, Rooms};
use crate::tabs::Conversation;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    manifest-src 'self'; base-uri 'self'; form-action 'none'; frame-ancestors 'none'";

/// What every request can reach.
pub(crate) struct Shared {
    pub(crate) config: Config,
    /// The URL to send to others, with a slash at its end.
    pub(crate) link_base: String,
    /// The games as visitors get them.
    pub(crate) registry: Registry,
    pub(crate) host: Host,
    pub(crate) pools: Pools,
    pub(crate) rooms: Arc<Rooms>,
    pub(crate) sockets: Arc<Quota>,
    pub(crate) pages: Arc<Quota>,
    /// The sockets beyond those two, for people who come back to their seats.
    pub(crate) reserve: Arc<Quota>,
    pub(crate) stop: watch::Sender<bool>,
}

/// The far end of a request's connection.
#[derive(Clone, Debug)]
pub(crate) struct Caller {
    pub(crate) address: IpAddr,
    /// Its share of the connections, which a WebSocket keeps, or why it has none.
    pub(crate) share: Result<Arc<Share>, String>,
}

pub(crate) fn router(shared: Arc<Shared>) -> Router {
    let routes = Router::new()
        .route("/health", get(health))
        .route("/page", get(page_socket))
        .route("/rooms/{id}", get(page::in_a_room))
        .route(
            "/rooms/{id}/",
            get(async |Path(id): Path<String>| to_room(&id)),
        )
        .route("/rooms/{id}/page", get(page_socket))
        .route("/rooms/{id}/socket", get(room_socket))
        .fallback(get(file).layer(CompressionLayer::new()));
    // A proxy may pass its path on, or take it off.
    let prefix = shared
        .config
        .public_url
        .as_ref()
        .map_or("", |url| url.path().trim_end_matches('/'));
    let routes = match prefix {
        "" => routes,
        _ => {
            let to_folder = Redirect::permanent(&format!("{prefix}/"));
            routes
                .clone()
                .nest(&format!("{prefix}/"), routes)
                .route(prefix, get(async || to_folder))
        }
    };
    routes
        .layer(middleware::from_fn_with_state(Arc::clone(&shared), guard))
        .with_state(shared)
}

fn to_room(id: &str) -> Response {
    match rooms::is_id(id) {
        true => Redirect::permanent(&format!("../{id}")).into_response(),
        false => StatusCode::NOT_FOUND.into_response(),
    }
}

/// Whether a request is for one of the two sockets of a room.
fn leads_to_a_seat(uri: &Uri) -> bool {
    let last = Vec::from_iter(uri.path().rsplit('/').take(3));
    matches!(last[..], ["page" | "socket", id, "rooms"] if rooms::is_id(id))
}

/// Refuses whoever is not let in, and tells a browser what the page may do.
async fn guard(
    State(shared): State<Arc<Shared>>,
    Extension(caller): Extension<Caller>,
    request: Request,
    next: Next,
) -> Response {
    let site = admission::check_site(request.headers(), shared.config.public_url.as_ref());
    let refusal = |status, why: &str| {
        tracing::info!(address = %caller.address, why, "a request is refused");
        (status, [(header::CONNECTION, "close")], format!("{why}\n")).into_response()
    };
    let response = match (&caller.share, site) {
        (Err(why), _) if !leads_to_a_seat(request.uri()) => {
            refusal(StatusCode::SERVICE_UNAVAILABLE, why)
        }
        (_, Err(why)) => refusal(StatusCode::FORBIDDEN, why),
        _ => next.run(request).await,
    };
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (
            HeaderName::from_static("cross-origin-resource-policy"),
            "same-origin",
        ),
    ];
    (headers, response).into_response()
}

async fn file(uri: Uri, headers: HeaderMap) -> Response {
    let name = uri.path().trim_start_matches('/');
    page::respond(if name.is_empty() { "index.html" } else { name }, &headers)
}

async fn health(State(shared): State<Arc<Shared>>) -> Response {
    let (status, word) = match shared.rooms.is_storing() {
        true => (StatusCode::OK, "ok"),
        false => (
            StatusCode::SERVICE_UNAVAILABLE,
            "the file of rooms is damaged, or the last write failed",
        ),
    };
    let report = serde_json::json!({"status": word, "protocol": VERSION, "rooms_in_use": shared.rooms.in_use()});
    (
        status,
        [(header::CONTENT_TYPE, "application/json")],
        format!("{report}\n"),
    )
        .into_response()
}

impl Shared {
    fn address_of(&self, caller: &Caller, headers: &HeaderMap) -> IpAddr {
        let forwarded = self
            .config
            .public_url
            .as_ref()
            .and_then(|_| admission::forwarded_for(headers));
        forwarded.map_or(caller.address, admission::household)
    }

    /// Lets a socket in, with a share of each of some `quotas`.
    fn admit(
        &self,
        caller: Caller,
        address: IpAddr,
        uri: &Uri,
        quotas: &[&Arc<Quota>],
    ) -> Result<Pass, End> {
        let shares = quotas.iter().map(|quota| quota.take(address).map(Arc::new));
        let reserve = || leads_to_a_seat(uri).then(|| self.reserve.take(address).ok())?;
        Pass::new([caller.share].into_iter().chain(shares).collect(), reserve)
    }

    fn peer(&self, socket: axum::extract::ws::WebSocket) -> Peer {
        Peer::new(socket, self.config.limits.patience, self.stop.subscribe())
    }
}

/// The usual buffer is far larger than most messages, and each connection has its own.
fn limited(upgrade: WebSocketUpgrade, most: usize) -> WebSocketUpgrade {
    upgrade
        .read_buffer_size(ROOM_MESSAGE)
        .write_buffer_size(0)
        .max_message_size(most)
        .max_frame_size(most)
}

async fn page_socket(
    State(shared): State<Arc<Shared>>,
    Extension(caller): Extension<Caller>,
    uri: Uri,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let address = shared.address_of(&caller, &headers);
    limited(upgrade, PAGE_MESSAGE).on_upgrade(async move |socket| {
        let mut peer = shared.peer(socket);
        let held = async {
            let pass = shared.admit(caller, address, &uri, &[&shared.sockets, &shared.pages])?;
            let tab = BrowserTab::new(
                &shared.registry,
                shared.host.clone(),
                Some(shared.link_base.clone()),
            );
            let conversation = Conversation {
                rooms: Arc::clone(&shared.rooms),
                pools: shared.pools.clone(),
                address,
                pass,
            };
            conversation.hold(&mut peer, tab).await
        };
        let end = held.await.err().unwrap_or(End::Gone);
        peer.close(&end).await;
    })
}

async fn room_socket(
    State(shared): State<Arc<Shared>>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<String>,
    uri: Uri,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let address = shared.address_of(&caller, &headers);
    let most = if id == "new" {
        MAKING_MESSAGE
    } else {
        ROOM_MESSAGE
    };
    limited(upgrade, most).on_upgrade(async move |socket| {
        let mut peer = shared.peer(socket);
        let held = async {
            let pass = shared.admit(caller, address, &uri, &[&shared.sockets])?;
            rooms::converse(&shared.rooms, &mut peer, &id, (address, &pass)).await
        };
        let end = held.await.err().unwrap_or(End::Gone);
        if let Some(tell) = rooms::farewell(&end) {
            let _ = rooms::tell(&mut peer, &tell).await;
        }
        peer.close(&end).await;
    })
}
