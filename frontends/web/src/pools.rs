//! Work that would hold up the sockets, on a bounded number of threads.

use std::sync::Arc;

use raceboard_play::Error;
use tokio::sync::Semaphore;

/// A queue for one kind of work, served in the order of arrival.
#[derive(Clone, Debug)]
pub(crate) struct Pool(Arc<Semaphore>);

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
    /// Learning, reviews and rollouts.
    pub(crate) long: Pool,
}

impl Pools {
    pub(crate) fn new(threads: usize) -> Self {
        let pool = |size: usize| Pool(Arc::new(Semaphore::new(size.max(1))));
        Self {
            pages: pool(2 * threads),
            setting_up: pool(threads),
            advice: pool(threads),
            thinking: pool(threads / 2),
            long: pool(threads / 2),
        }
    }
}

impl Pool {
    /// Does some work when its turn comes. It fails only if the work panics.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Error> {
        let turn = Arc::clone(&self.0).acquire_owned().await;
        let done = tokio::task::spawn_blocking(move || {
            // The thread holds it, since the work goes on even if nobody waits for it any more.
            let _turn = turn;
            work()
        });
        done.await.map_err(|error| {
            tracing::error!(%error, "a job failed");
            Error::Failed("something went wrong on the server".to_owned())
        })
    }
}
