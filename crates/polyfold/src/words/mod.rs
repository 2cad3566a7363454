//! What a report says, in the words of the source.
//!
//! The model speaks of `S1`, `i2` and `%call3`. Here they become "line 28", "the `k` loop" and "`C`".
//! Where the IR has no name for a thing, it gets a plain phrase such as "the outer loop".

mod failures;
mod formulas;
mod names;
mod premises;
mod reasons;
mod remedies;
mod steps;
mod tidy;

pub(crate) use self::names::{Names, Source};

/// Returns "a", "a and b" or "a, b and c".
fn listed(items: &[String]) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// Returns the items without repeats, in their order.
fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
