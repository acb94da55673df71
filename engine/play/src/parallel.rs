//! Work on several threads. Asked for one, nothing here starts any.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};

use crate::error::Error;

/// The most threads that a user may ask for, since each has a cache of its own.
pub const MAX_THREADS: u16 = 256;

/// How far the threads may run ahead of a slow task, which bounds the results held in memory.
const MOST_AHEAD: u64 = 512;

fn pool(threads: usize) -> Result<rayon::ThreadPool, Error> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.max(1))
        .build();
    pool.map_err(|cause| Error::Failed(format!("cannot start {threads} threads: {cause}")))
}

/// Does `work`, which uses rayon, on a pool of its own.
pub(crate) fn on_pool<T: Send>(
    threads: usize,
    work: impl FnOnce() -> T + Send,
) -> Result<T, Error> {
    Ok(pool(threads)?.install(work))
}

/// Does `work` once on each of so many threads.
fn broadcast(threads: usize, work: &(dyn Fn() -> Result<(), Error> + Sync)) -> Result<(), Error> {
    if threads == 1 {
        return work();
    }
    pool(threads)?.broadcast(|_| work()).into_iter().collect()
}

/// Where results wait for their turn.
struct Desk<T, F> {
    waiting: BTreeMap<u64, T>,
    taken: u64,
    has_stopped: bool,
    take: F,
}

/// Does tasks `0..count`. Each thread has a worker of its own from `new_worker`, and `take` sees the results in order, so
/// nothing that it makes of them depends on the number of threads. It all ends early when `take` breaks, or when a
/// task is cancelled, which is no error here.
pub(crate) fn in_order<W, T: Send>(
    count: u64,
    threads: usize,
    new_worker: impl Fn() -> Result<W, Error> + Sync,
    work: impl Fn(&mut W, u64) -> Result<T, Error> + Sync,
    take: impl FnMut(u64, T) -> Result<ControlFlow<()>, Error> + Send,
) -> Result<(), Error> {
    let threads = threads.clamp(1, usize::try_from(count).unwrap_or(usize::MAX).max(1));

    let handed_out = AtomicU64::new(0);
    let desk = Mutex::new(Desk {
        waiting: BTreeMap::new(),
        taken: 0,
        has_stopped: false,
        take,
    });
    let locked = || desk.lock().unwrap_or_else(PoisonError::into_inner);
    let progress = Condvar::new();
    let serve = || {
        let mut worker = new_worker()?;
        loop {
            let task = handed_out.fetch_add(1, Relaxed);
            let is_too_early = |desk: &mut Desk<_, _>| {
                task < count && task > desk.taken + MOST_AHEAD && !desk.has_stopped
            };
            let due = progress.wait_while(locked(), is_too_early);
            if due.unwrap_or_else(PoisonError::into_inner).has_stopped || task >= count {
                return Ok(ControlFlow::Continue(()));
            }
            let result = match work(&mut worker, task) {
                Err(Error::Cancelled) => return Ok(ControlFlow::Break(())),
                result => result?,
            };
            let desk = &mut *locked();
            desk.waiting.insert(task, result);
            while let Some(result) = desk.waiting.remove(&desk.taken) {
                // Left where it is after a break, the count keeps every later result from being taken.
                if (desk.take)(desk.taken, result)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                desk.taken += 1;
            }
            if threads > 1 {
                progress.notify_all();
            }
        }
    };
    broadcast(threads, &|| {
        let end = serve();
        locked().has_stopped |= !matches!(end, Ok(ControlFlow::Continue(())));
        progress.notify_all();
        end.map(drop)
    })
}
