//! Numbered tasks, done on many threads and taken in on one, in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::Error;

/// How far the threads may run ahead of a slow task, which bounds the results held in memory.
const MOST_AHEAD: u64 = 512;

/// Does tasks `0..count`. Each thread has a worker of its own from `hire`, and `take` sees the results in order, so
/// nothing that it makes of them depends on the number of threads. It all ends early when `take` breaks, or when a
/// task is cancelled, which is no error here.
pub(crate) fn in_order<W, T: Send>(
    count: u64,
    threads: usize,
    hire: impl Fn() -> Result<W, Error> + Sync,
    work: impl Fn(&mut W, u64) -> Result<T, Error> + Sync,
    take: impl FnMut(u64, T) -> Result<ControlFlow<()>, Error> + Send,
) -> Result<(), Error> {
    let threads = threads.clamp(1, usize::try_from(count).unwrap_or(usize::MAX).max(1));
    let pool = crate::thread_pool(threads)?;
    let (handed_out, taken, stop) = (AtomicU64::new(0), AtomicU64::new(0), AtomicBool::new(false));
    let desk = Mutex::new((BTreeMap::new(), take));
    let serve = || {
        let mut worker = hire()?;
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
    let ends = pool.broadcast(|_| {
        let end = serve();
        stop.fetch_or(!matches!(end, Ok(ControlFlow::Continue(()))), Relaxed);
        end
    });
    ends.into_iter()
        .try_for_each(|end: Result<_, Error>| end.map(drop))
}
