//! Work that would hold up the sockets, on a bounded number of threads.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use raceboard_play::Error;
use tokio::sync::{Semaphore, oneshot};

/// The places for one kind of work, which are given out in the order of asking.
#[derive(Clone, Debug)]
pub(crate) struct Pool {
    places: Arc<Semaphore>,
    /// The most that one address may have at once.
    most_each: usize,
    each: Arc<Mutex<HashMap<IpAddr, Weak<Semaphore>>>>,
    priority: Priority,
}

/// How readily some work gives way, as its niceness.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Priority {
    Usual = 0,
    /// A search can take every core, and people's moves must still be confirmed at once.
    Low = 12,
    Lowest = 19,
}

/// Each kind of work has a queue of its own, so that none waits behind a slower kind.
#[derive(Clone, Debug)]
pub(crate) struct Pools {
    /// A page's turn loop.
    pub(crate) pages: Pool,
    /// Making and loading rooms.
    pub(crate) setting_up: Pool,
    /// One search for a page.
    pub(crate) advice: Pool,
    /// One search for a room.
    pub(crate) thinking: Pool,
    /// Reviews and rollouts. There are more places than cores, and the system lets them take turns.
    pub(crate) long: Pool,
    /// The same for learning.
    pub(crate) learning: Pool,
}

impl Pools {
    pub(crate) fn new(threads: usize) -> Self {
        Self {
            pages: Pool::new(2 * threads, Priority::Usual),
            setting_up: Pool::new(threads, Priority::Usual),
            advice: Pool::new(2 * threads, Priority::Low),
            thinking: Pool::new(threads, Priority::Low),
            long: Pool::new(8 * threads, Priority::Lowest),
            learning: Pool::new(4 * threads, Priority::Lowest),
        }
    }
}

impl Priority {
    /// Gives it to this thread. Linux alone gives each thread a priority of its own.
    fn adopt(self) {
        #[cfg(target_os = "linux")]
        let _ = rustix::process::setpriority_process(None, self as i32);
    }
}

impl Pool {
    fn new(places: usize, priority: Priority) -> Self {
        Self {
            places: Semaphore::new(places).into(),
            most_each: places.div_ceil(2),
            each: Arc::default(),
            priority,
        }
    }

    /// Does some work when its turn comes. It fails only if the work panics.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Error> {
        let turn = Arc::clone(&self.places).acquire_owned().await;
        let (sender, done) = oneshot::channel();
        let work = move || {
            // The thread holds it, since the work goes on even if nobody waits for it any more.
            let _turn = turn;
            let _ = sender.send(work());
        };
        let priority = self.priority;
        if priority != Priority::Usual {
            // A priority cannot be raised again, so such a thread serves once.
            let _ = std::thread::Builder::new().spawn(move || {
                priority.adopt();
                work();
            });
        } else {
            tokio::task::spawn_blocking(work);
        }
        done.await.map_err(|_| {
            tracing::error!("a job failed");
            Error::Failed("something went wrong on the server".to_owned())
        })
    }

    /// The same for an address, which leaves half of the places to others.
    pub(crate) async fn run_for<T: Send + 'static>(
        &self,
        address: IpAddr,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Error> {
        let share = self.places_of(address).acquire_owned().await;
        self.run(move || {
            let _share = share;
            work()
        })
        .await
    }

    fn places_of(&self, address: IpAddr) -> Arc<Semaphore> {
        let mut each = self.each.lock().unwrap_or_else(PoisonError::into_inner);
        each.retain(|_, places| places.strong_count() > 0);
        let known = each.get(&address).and_then(Weak::upgrade);
        let places = known.unwrap_or_else(|| Semaphore::new(self.most_each).into());
        each.insert(address, Arc::downgrade(&places));
        places
    }
}
