//! One run of a check: where its choices come from, and what it reports.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use arbitrary::Unstructured;
use arbitrary::unstructured::Int;
use presburger::ErrorKind;

/// Draws an input and judges the result. It panics on a wrong one.
pub type Check = fn(&mut Case<'_>) -> Outcome;

/// A result, unless the case cannot be judged.
pub type Outcome<T = ()> = Result<T, Skip>;

/// Why a case cannot be judged.
#[derive(Debug)]
pub struct Skip(pub &'static str);

impl From<presburger::Error> for Skip {
    /// Inputs are valid, so the engine may give up on one but not reject it.
    #[track_caller]
    fn from(error: presburger::Error) -> Skip {
        match error.kind() {
            ErrorKind::Budget => Skip("the budget is spent"),
            ErrorKind::Limit => Skip("a limit is reached"),
            _ => panic!("{error}"),
        }
    }
}

/// A source of choices. Once its bytes run out each choice is the first, which generators keep for
/// the simplest: so they end, and a shorter case is a smaller one.
pub struct Case<'a> {
    bytes: Unstructured<'a>,
    tally: &'a mut Tally,
}

impl<'a> Case<'a> {
    /// Returns the case that `bytes` describe.
    pub fn new(bytes: &'a [u8], tally: &'a mut Tally) -> Case<'a> {
        Case { bytes: Unstructured::new(bytes), tally }
    }

    /// Chooses an integer.
    pub fn int<T: Int>(&mut self, range: RangeInclusive<T>) -> T {
        self.bytes.int_in_range(range).expect("a range is chosen from even without bytes")
    }

    /// Chooses an index.
    pub fn below(&mut self, count: usize) -> usize {
        self.int(0..=count - 1)
    }

    /// Chooses `true` one time in `count`.
    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    /// Chooses either way.
    pub fn coin(&mut self) -> bool {
        self.one_in(2)
    }

    /// Chooses an item.
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// Chooses an order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (0..items.len()).for_each(|at| items.swap(at, self.int(at..=items.len() - 1)));
    }

    /// Returns the bytes if they are text, as those of a fuzzer's corpus are and random ones are not.
    pub fn as_text(&self) -> Option<&'a str> {
        str::from_utf8(self.bytes.peek_bytes(self.bytes.len())?).ok()
    }

    /// Counts an event, to show that the check had something to judge.
    pub fn saw(&mut self, event: &str) {
        self.saw_often(event, 1);
    }

    /// Counts an event several times.
    pub fn saw_often(&mut self, event: &str, times: u64) {
        self.tally.add(event, times);
    }
}

/// How often each event was seen.
#[derive(Debug, Default)]
pub struct Tally(BTreeMap<String, u64>);

impl Tally {
    /// Returns a tally of nothing.
    pub const fn new() -> Tally {
        Tally(BTreeMap::new())
    }

    pub(crate) fn add(&mut self, event: &str, times: u64) {
        *self.0.entry(event.into()).or_default() += times;
    }

    /// Returns how often an event was seen.
    pub fn count(&self, event: &str) -> u64 {
        self.0.get(event).copied().unwrap_or(0)
    }

    /// Asserts that each event was seen.
    #[track_caller]
    pub fn assert_saw(&self, events: &[&str]) {
        for event in events {
            assert!(self.count(event) > 0, "never saw `{event}`, only {self}");
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let each: Vec<_> = self.0.iter().map(|(event, count)| format!("{event} {count}")).collect();
        f.write_str(&each.join("; "))
    }
}
