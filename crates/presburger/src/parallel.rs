//! Spreads independent items over threads, once they have proved to be expensive.
//!
//! Items run in order on the calling thread until their measured work passes a threshold, so small
//! operations never touch the thread pool. Results keep the order of the items.
//!
//! How far the other tasks got when one fails is a matter of chance. So then their work is refunded
//! and the items run again in order, which gives the error and the count of a single thread.

use crate::error::Result;

/// Hands `work(item)` to `sink` for each item, in order.
pub(crate) fn for_each<I: Sync, T: Send>(
    items: &[I],
    work: impl Fn(&I) -> Result<T> + Sync,
    mut sink: impl FnMut(T),
) -> Result<()> {
    #[cfg(feature = "rayon")]
    let start = crate::budget::meter();
    let mut rest = items;
    while let [item, later @ ..] = rest {
        sink(work(item)?);
        rest = later;
        #[cfg(feature = "rayon")]
        if rest.len() > 1 && threads::pay_off(start, items.len() - rest.len(), rest.len()) {
            threads::map(rest, &work)?.into_iter().for_each(sink);
            break;
        }
    }
    // Threads settle when they end, so one thread must notice a spent budget here too.
    crate::budget::charge(0)
}

#[cfg(feature = "rayon")]
mod threads {
    use std::sync::{Mutex, PoisonError};

    use rayon::prelude::*;

    use crate::budget::{self, Scopes};
    use crate::error::Result;

    /// Work that must have been seen, and work that must be expected, before threads are woken.
    const SEEN: u64 = 4_000;
    const EXPECTED: u64 = 40_000;

    #[inline]
    pub(super) fn pay_off(start: u64, done: usize, left: usize) -> bool {
        let seen = budget::meter() - start;
        seen >= SEEN
            && seen / done as u64 >= EXPECTED / left as u64
            && !budget::is_confined()
            && rayon::current_num_threads() > 1
    }

    #[cold]
    pub(super) fn map<I: Sync, T: Send>(
        items: &[I],
        work: &(dyn Fn(&I) -> Result<T> + Sync),
    ) -> Result<Vec<T>> {
        let slots: Vec<Mutex<Option<T>>> = items.iter().map(|_| Mutex::new(None)).collect();
        let outcome = for_each_index(items.len(), &|index| {
            *slots[index].lock().unwrap_or_else(PoisonError::into_inner) =
                Some(work(&items[index])?);
            Ok(())
        });
        if outcome.is_err() {
            return budget::on_this_thread(|| items.iter().map(work).collect());
        }
        Ok(slots
            .into_iter()
            .filter_map(|slot| slot.into_inner().unwrap_or_else(PoisonError::into_inner))
            .collect())
    }

    /// Not generic, so that the thread pool's code is compiled once.
    fn for_each_index(count: usize, work: &(dyn Fn(usize) -> Result<()> + Sync)) -> Result<()> {
        budget::refunded_on_failure(|| {
            let scopes = Scopes::current();
            let task = |index| scopes.clone().enter(|| budget::check().and_then(|()| work(index)));
            // While it waits, this thread may take on unrelated tasks, which these budgets must not pay for.
            Scopes::default().enter(|| (0..count).into_par_iter().try_for_each(task))?;
            budget::check()
        })
    }
}
