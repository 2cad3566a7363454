//! Caching for questions that depend on each other in cycles.
//!
//! The range of a recurrence needs its loop's count, and the count needs ranges. A question that
//! can meet itself therefore first records a *guess*, an answer that is true but says nothing
//! ("this PHI equals itself", "no count"). Whatever is derived from a guess is true as well, only
//! weak. So each cached answer remembers the innermost open guess that it rests on. If the guess
//! turns out to be the final answer, those answers stand; otherwise they lapse and are recomputed
//! on demand.
//!
//! Two limits keep hostile input cheap. Past a certain nesting a question just gets its guess, and
//! weak answers stand once the work that retractions threw away has reached the function's allowance.

use std::hash::Hash;

use hashbrown::HashMap;

use super::{Caches, Evolution};

/// Questions in progress at one time, which bounds the stack.
const MAX_NESTING: u32 = 96;

#[derive(Clone, Copy)]
struct GuessId(u32);

#[derive(Clone, Copy)]
enum Guess {
    Open {
        level: u32,
    },
    /// It stands or falls with another guess, if any.
    Kept(Option<GuessId>),
    Retracted,
}

/// Answers to one kind of question.
pub(crate) struct Memo<K, V>(HashMap<K, (V, Option<GuessId>)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<K: Hash + Eq, V> Memo<K, V> {
    pub(crate) fn remove(&mut self, key: &K) {
        self.0.remove(key);
    }

    /// Records an answer that rests on no guess.
    pub(crate) fn overwrite(&mut self, key: K, value: V) {
        self.0.insert(key, (value, None));
    }
}

/// Picks one table out of the caches.
pub(crate) type Table<K, V> = fn(&mut Caches) -> &mut Memo<K, V>;

pub(crate) struct Guesses {
    all: Vec<Guess>,
    open: Vec<GuessId>,
    /// One bit for each open guess that the answer in progress rests on.
    relied_on: u128,
    nesting: u32,
    /// The answers computed so far, and how many more may be thrown away.
    work: usize,
    allowance: usize,
}

impl Guesses {
    pub(crate) fn new(allowance: usize) -> Self {
        Self { all: Vec::new(), open: Vec::new(), relied_on: 0, nesting: 0, work: 0, allowance }
    }

    /// The number of answers computed so far.
    pub(crate) fn work(&self) -> usize {
        self.work
    }

    /// Whether weak answers now stand, and no question is in progress.
    pub(crate) fn is_spent(&self) -> bool {
        self.allowance == 0 && self.nesting == 0
    }

    /// The bit of the open guess that an answer now rests on; `None` if the answer has lapsed.
    fn reliance(&self, mut guess: Option<GuessId>) -> Option<u128> {
        while let Some(GuessId(index)) = guess {
            match self.all[index as usize] {
                Guess::Open { level } => return Some(1 << level),
                Guess::Kept(outer) => guess = outer,
                Guess::Retracted => return None,
            }
        }
        Some(0)
    }

    fn innermost(&self) -> Option<GuessId> {
        Some(self.open[self.relied_on.checked_ilog2()? as usize])
    }
}

impl Evolution<'_> {
    /// The cached answer, unless it has lapsed.
    pub(crate) fn recall<K: Hash + Eq, V: Clone>(
        &mut self,
        table: Table<K, V>,
        key: &K,
    ) -> Option<V> {
        let (value, guess) = table(&mut self.caches).0.get(key)?;
        self.guesses.relied_on |= self.guesses.reliance(*guess)?;
        Some(value.clone())
    }

    /// Whether the cached answer is an open guess, or rests on one.
    pub(crate) fn is_open<K: Hash + Eq, V>(&mut self, table: Table<K, V>, key: &K) -> bool {
        let Some(&(_, Some(GuessId(index)))) = table(&mut self.caches).0.get(key) else {
            return false;
        };
        let Guess::Open { level } = self.guesses.all[index as usize] else {
            return false;
        };
        self.guesses.relied_on |= 1 << level;
        true
    }

    /// Answers a question that cannot meet itself without passing through a guess.
    pub(crate) fn memoized<K: Hash + Eq, V: Clone>(
        &mut self,
        table: Table<K, V>,
        key: K,
        compute: impl FnOnce(&mut Self) -> V,
    ) -> V {
        if let Some(known) = self.recall(table, &key) {
            return known;
        }
        let outer = std::mem::take(&mut self.guesses.relied_on);
        self.guesses.work += 1;
        self.guesses.nesting += 1;
        let value = compute(self);
        self.guesses.nesting -= 1;
        table(&mut self.caches).0.insert(key, (value.clone(), self.guesses.innermost()));
        self.guesses.relied_on |= outer;
        value
    }

    /// Answers a question that gets `guess` when it meets itself. What was derived from the guess
    /// lapses if `improves` holds of the real answer.
    pub(crate) fn guessing<K: Hash + Eq + Copy, V: Clone>(
        &mut self,
        table: Table<K, V>,
        key: K,
        guess: V,
        improves: impl FnOnce(&V) -> bool,
        compute: impl FnOnce(&mut Self) -> V,
    ) -> V {
        if self.guesses.nesting >= MAX_NESTING {
            return self.recall(table, &key).unwrap_or(guess);
        }
        self.memoized(table, key, |this| {
            let (id, level) =
                (GuessId(this.guesses.all.len() as u32), this.guesses.open.len() as u32);
            this.guesses.all.push(Guess::Open { level });
            this.guesses.open.push(id);
            table(&mut this.caches).0.insert(key, (guess, Some(id)));
            let earlier_work = this.guesses.work;
            let value = compute(this);
            let guesses = &mut this.guesses;
            let used = guesses.relied_on & 1 << level != 0;
            guesses.relied_on &= !(1 << level);
            guesses.open.pop();
            guesses.all[id.0 as usize] = if used && guesses.allowance > 0 && improves(&value) {
                guesses.allowance -= guesses.allowance.min(1 + guesses.work - earlier_work);
                Guess::Retracted
            } else {
                Guess::Kept(guesses.innermost())
            };
            value
        })
    }
}
