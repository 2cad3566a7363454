//! Counts work, and stops it.
//!
//! Each thread counts on a meter of its own, which costs one addition, and settles with the shared
//! budgets of its scopes only when the meter reaches a checkpoint. A checkpoint never lies past the
//! first unit that a budget cannot pay, and every task settles when it ends. So an operation fails
//! exactly when its total work exceeds the limit, however that work was spread over threads.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::error::{Error, ErrorKind, Result};

/// The most units between two looks at the shared state, which bounds the delay of a cancellation.
const STRIDE: u64 = 2048;

/// A limit on work, which can also be cancelled from another thread.
///
/// A unit is roughly one operation on a row of coefficients, some tens of nanoseconds. The count is the
/// same on every machine and for every number of threads, though it may differ between versions of
/// this crate. **Outside any [`Budget::run`], work is unlimited.** Clones share one account.
///
/// ```
/// use presburger::{Budget, ErrorKind, Set};
///
/// let odd: Set = "{ [i, j] : 0 <= i, j < 99 and (3i + 5j) mod 7 = 1 }".parse()?;
/// let spent = Budget::new(10).run(|| odd.lexmax());
/// assert_eq!(spent.unwrap_err().kind(), ErrorKind::Budget);
/// assert!(Budget::new(1_000_000).run(|| odd.lexmax()).is_ok());
/// # Ok::<(), presburger::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Budget(Arc<Account>);

#[derive(Debug)]
struct Account {
    limit: u64,
    spent: AtomicU64,
    cancelled: AtomicBool,
}

struct Meter {
    /// All the work that this thread has done.
    total: Cell<u64>,
    /// The part of `total` that budgets have been told of.
    settled: Cell<u64>,
    /// Work goes on unchecked while `total` is below this.
    checkpoint: Cell<u64>,
    /// The `total` past which the innermost [`attempt`] is given up.
    deadline: Cell<u64>,
}

thread_local! {
    static METER: Meter = const {
        Meter {
            total: Cell::new(0),
            settled: Cell::new(0),
            checkpoint: Cell::new(u64::MAX),
            deadline: Cell::new(u64::MAX),
        }
    };
    static SCOPES: RefCell<Vec<Budget>> = const { RefCell::new(Vec::new()) };
    static CONFINED: Cell<bool> = const { Cell::new(false) };
}

impl Budget {
    /// A budget of so many units of work.
    pub fn new(units: u64) -> Self {
        Self(Arc::new(Account { limit: units, spent: AtomicU64::new(0), cancelled: false.into() }))
    }

    /// A budget that only counts, and can be cancelled.
    pub fn unlimited() -> Self {
        Self::new(u64::MAX)
    }

    /// Runs `work` on this thread, with every operation in it paid from this budget and from those
    /// of the enclosing scopes. Threads that `work` itself starts need a `run` of their own.
    pub fn run<T>(&self, work: impl FnOnce() -> T) -> T {
        let mut scopes = Scopes::current();
        if !scopes.0.iter().any(|outer| Arc::ptr_eq(&outer.0, &self.0)) {
            scopes.0.push(self.clone());
        }
        scopes.enter(work)
    }

    /// The units spent so far. It is exact once every `run` has returned.
    pub fn spent(&self) -> u64 {
        self.0.spent.load(Relaxed)
    }

    /// Makes the operations under this budget fail with [`ErrorKind::Cancelled`], on every thread.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Pays for the caller's own work from the budgets in scope.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Budget`] or [`ErrorKind::Cancelled`] when the work must stop.
    #[inline]
    pub fn charge(units: u64) -> Result<()> {
        // One call cannot be allowed to use up the meter's range.
        charge(units.min(u64::from(u32::MAX)) as usize)
    }

    fn remaining(&self) -> Result<u64> {
        if self.0.cancelled.load(Relaxed) {
            return Err(Error::new(ErrorKind::Cancelled, "the operation was cancelled"));
        }
        let limit = self.0.limit;
        limit.checked_sub(self.spent()).ok_or_else(|| {
            Error::new(ErrorKind::Budget, format!("the budget of {limit} units of work is spent"))
        })
    }
}

/// The budgets that pay for a thread's work, as a value that can be handed to another thread.
#[derive(Clone, Default)]
pub(crate) struct Scopes(Vec<Budget>);

impl Scopes {
    pub(crate) fn current() -> Self {
        Self(SCOPES.with_borrow(Vec::clone))
    }

    /// Runs `work` under these budgets in place of the thread's own.
    pub(crate) fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        struct Restore(Vec<Budget>);
        impl Drop for Restore {
            fn drop(&mut self) {
                switch(std::mem::take(&mut self.0));
            }
        }
        let _restore = Restore(switch(self.0));
        work()
    }
}

fn switch(scopes: Vec<Budget>) -> Vec<Budget> {
    settle();
    METER.with(|meter| meter.checkpoint.set(0));
    SCOPES.replace(scopes)
}

fn settle() {
    let due = METER.with(|meter| meter.total.get() - meter.settled.replace(meter.total.get()));
    SCOPES.with_borrow(|scopes| {
        for budget in scopes {
            budget.0.spent.fetch_add(due, Relaxed);
        }
    });
}

/// Settles now, and fails if any budget in scope is spent or cancelled.
#[cold]
pub(crate) fn check() -> Result<()> {
    settle();
    METER.with(|meter| meter.checkpoint.set(0));
    let room = SCOPES.with_borrow(|scopes| {
        scopes.iter().try_fold(STRIDE, |room, budget| Ok(room.min(budget.remaining()?)))
    })?;
    METER.with(|meter| {
        let left = meter.deadline.get().checked_sub(meter.total.get());
        let left = left.ok_or_else(|| Error::new(ErrorKind::Budget, "a method was given up"))?;
        meter.checkpoint.set(meter.total.get() + room.min(left) + 1);
        Ok(())
    })
}

/// Counts work whose amount is bounded by the size of its input. The next [`charge`] notices it.
#[inline]
pub(crate) fn spend(units: usize) {
    METER.with(|meter| meter.total.set(meter.total.get() + units as u64));
}

/// Counts work, and fails if it must stop. Every loop that can run long calls this.
#[inline]
pub(crate) fn charge(units: usize) -> Result<()> {
    spend(units);
    if METER.with(|meter| meter.total.get() < meter.checkpoint.get()) { Ok(()) } else { check() }
}

/// The work that this thread has done so far.
#[cfg(feature = "rayon")]
pub(crate) fn meter() -> u64 {
    METER.with(|meter| meter.total.get())
}

/// Runs `work`, and takes back from the budgets in scope what it spent if it fails.
#[cfg(feature = "rayon")]
pub(crate) fn refunded_on_failure(work: impl FnOnce() -> Result<()>) -> Result<()> {
    let counter = Budget::unlimited();
    counter.run(work).inspect_err(|_| {
        for budget in Scopes::current().0 {
            budget.0.spent.fetch_sub(counter.spent(), Relaxed);
        }
    })
}

/// Runs `work` without other threads. What a method that is given up has spent then depends on no
/// race between tasks.
pub(crate) fn on_this_thread<T>(work: impl FnOnce() -> T) -> T {
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            CONFINED.set(self.0);
        }
    }
    let _restore = Restore(CONFINED.replace(true));
    work()
}

/// Whether the work in progress must stay on this thread.
#[cfg(feature = "rayon")]
pub(crate) fn is_confined() -> bool {
    CONFINED.get()
}

/// Tries a method for at most `units`, so that the caller can turn to another one.
pub(crate) fn attempt<T>(units: u64, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
    struct Restore(u64);
    impl Drop for Restore {
        fn drop(&mut self) {
            METER.with(|meter| meter.deadline.set(self.0));
        }
    }
    let restore = METER.with(|meter| {
        let deadline = meter.total.get().saturating_add(units).min(meter.deadline.get());
        meter.checkpoint.set(meter.checkpoint.get().min(deadline.saturating_add(1)));
        Restore(meter.deadline.replace(deadline))
    });
    let outcome = on_this_thread(work);
    drop(restore);
    match outcome {
        Err(error) if error.kind() == ErrorKind::Budget => check().map(|()| None),
        other => other.map(Some),
    }
}

/// Runs two methods in turn, from `units` on and with four times as many in each round, so that the
/// answer costs a bounded multiple of what the better one takes. The second may decline with `None`.
pub(crate) fn in_turns<T>(
    mut units: u64,
    first: impl Fn() -> Result<T>,
    second: impl Fn() -> Result<Option<T>>,
) -> Result<T> {
    loop {
        if let Some(answer) = attempt(units, &first)? {
            return Ok(answer);
        }
        units = units.saturating_mul(2);
        match attempt(units, &second)? {
            Some(Some(answer)) => return Ok(answer),
            Some(None) => return first(),
            None => units = units.saturating_mul(2),
        }
    }
}
