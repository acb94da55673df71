//! Work on several threads. Asked for one, nothing here starts any.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::error::Error;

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
    let taken = AtomicU64::new(0);
    let stop = AtomicBool::new(false);
    let desk = Mutex::new((BTreeMap::new(), take));
    let serve = || {
        let mut worker = new_worker()?;
        loop {
            let task = handed_out.fetch_add(1, Relaxed);
            while task < count && task > taken.load(Relaxed) + MOST_AHEAD && !stop.load(Relaxed) {
                std::thread::sleep(Duration::from_millis(1));
            }
            if task >= count || stop.load(Relaxed) {
                return Ok(ControlFlow::Continue(()));
            }
            let result = match work(&mut worker, task) {
                Err(Error::Cancelled) => return Ok(ControlFlow::Break(())),
                result => result?,
            };
            let (waiting, take) = &mut *desk.lock().unwrap_or_else(PoisonError::into_inner);
            waiting.insert(task, result);
            while let Some(result) = waiting.remove(&taken.load(Relaxed)) {
                // Left where it is after a break, the count keeps every later result from being taken.
                if take(taken.load(Relaxed), result)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                taken.fetch_add(1, Relaxed);
            }
        }
    };
    broadcast(threads, &|| {
        let end = serve();
        stop.fetch_or(!matches!(end, Ok(ControlFlow::Continue(()))), Relaxed);
        end.map(drop)
    })
}
