//! Starting a server, taking its connections, and stopping it.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use raceboard_play::{Error, Mirror, Registry};
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};
use tokio::sync::watch;

use crate::admission::{Quota, household};
use crate::config::Config;
use crate::host::Host;
use crate::pools::Pools;
use crate::rooms::Rooms;
use crate::routes::{Caller, Shared, router};

/// How long the guests of a stopping server are given to hear of it.
const FAREWELL: Duration = Duration::from_millis(150);

/// How many sockets are let in beyond the limits, for people who come back to their seats.
const RESERVE: usize = 200;

/// A running server. Dropping it stops it.
#[derive(Debug)]
pub struct Server {
    runtime: Option<Runtime>,
    stop: watch::Sender<bool>,
    rooms: Arc<Rooms>,
    address: SocketAddr,
    url: String,
}

impl Server {
    /// Opens the rooms, and begins to listen.
    pub fn start(registry: &Registry, config: Config) -> Result<Self, Error> {
        let failure = |cause| Error::Failed(format!("cannot listen on {}: {cause}", config.listen));
        let runtime = Builder::new_multi_thread()
            .worker_threads(config.threads)
            .enable_all()
            .build()
            .map_err(failure)?;
        let listener = runtime
            .block_on(TcpListener::bind(config.listen))
            .map_err(failure)?;
        let address = listener.local_addr().map_err(failure)?;
        allow_many_connections();

        let url = match &config.public_url {
            Some(url) => url.as_str().trim_end_matches('/').to_owned(),
            None => format!("http://{}", reachable(address)),
        };
        let host = Host(registry.home().clone());
        let registry = registry.for_visitors();
        let pools = Pools::new(config.threads);
        let of_rooms = registry.with_home(Mirror::new(host.clone()).home());
        let rooms = Rooms::open(of_rooms, pools.clone(), &config)?;
        let stop = watch::Sender::new(false);
        let limits = config.limits;
        // Behind a proxy every connection has the proxy's address, and only a request says whose it is.
        let most_each = if config.public_url.is_some() {
            usize::MAX
        } else {
            limits.connections_each
        };
        let connections = Quota::new("connections", limits.connections, most_each);
        let shared = Shared {
            link_base: format!("{url}/"),
            sockets: Quota::new("connections", usize::MAX, limits.connections_each),
            pages: Quota::new("open pages", limits.pages, limits.pages.div_ceil(4)),
            reserve: Quota::new("connections", RESERVE, RESERVE / 4),
            rooms: Arc::clone(&rooms),
            config,
            registry,
            host,
            pools,
            stop: stop.clone(),
        };
        runtime.spawn(Arc::clone(&rooms).expire());
        runtime.spawn(accept(
            listener,
            router(shared.into()),
            connections,
            limits.patience,
        ));
        tracing::info!(%address, url, "listening");
        Ok(Self {
            runtime: Some(runtime),
            stop,
            rooms,
            address,
            url,
        })
    }

    /// The URL to send to others.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The URL for a browser on this computer. It stays the same wherever the computer goes, as a browser's
    /// saved games need it to.
    pub fn local_url(&self) -> String {
        match self.address.ip().is_unspecified() {
            true => format!("http://{}:{}", Ipv4Addr::LOCALHOST, self.address.port()),
            false => format!("http://{}", self.address),
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop.send_replace(true);
        if let Some(runtime) = self.runtime.take() {
            // Each socket listens for the stop until it has hung up.
            let hung_up = async { tokio::time::timeout(FAREWELL, self.stop.closed()).await };
            let _ = runtime.block_on(hung_up);
            runtime.shutdown_timeout(FAREWELL);
        }
        self.rooms.close();
        tracing::info!("stopped");
    }
}

/// An address that others can use, for one that stands for all of this computer's.
fn reachable(address: SocketAddr) -> SocketAddr {
    if !address.ip().is_unspecified() {
        return address;
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let own = interfaces
        .iter()
        .filter_map(|interface| match interface.ip() {
            IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local() => Some(ip),
            _ => None,
        });
    // Homes use 192.168 and 10, and containers' bridges the other private range.
    let likeliest = own.min_by_key(|ip| (ip.octets()[..2] != [192, 168], ip.octets()[0] != 10));
    (likeliest.unwrap_or(Ipv4Addr::LOCALHOST), address.port()).into()
}

/// Most systems start a program with room for 1,024 open files, and let it ask for more.
fn allow_many_connections() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let maximum = getrlimit(Resource::Nofile).maximum;
        let _ = setrlimit(
            Resource::Nofile,
            Rlimit {
                current: maximum.or(Some(10_240)),
                maximum,
            },
        );
    }
}

async fn accept(
    listener: TcpListener,
    router: Router,
    connections: Arc<Quota>,
    patience: Duration,
) {
    loop {
        let (stream, from) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(error) => {
                tracing::warn!(%error, "a connection cannot be taken");
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        let _ = stream.set_nodelay(true);
        let address = household(from.ip());
        let share = connections.take(address).map(Arc::new);
        // One that will be refused is not waited for.
        let wait = if share.is_ok() {
            patience / 3
        } else {
            Duration::from_secs(1)
        };
        let service =
            tower_layer::Layer::layer(&Extension(Caller { address, share }), router.clone());
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new())
            .header_read_timeout(wait)
            .max_buf_size(64 << 10);
        let connection =
            http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(service));
        // Its files are few and small, so only a WebSocket has reason to stay, and that has left by then.
        tokio::spawn(tokio::time::timeout(
            2 * patience,
            connection.with_upgrades(),
        ));
    }
}
