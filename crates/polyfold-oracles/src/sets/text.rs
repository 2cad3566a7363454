//! Reading and writing the notation.

use std::fmt::Display;
use std::str::FromStr;

use presburger::{Budget, Error, ErrorKind, PwAff, Result, UnionMap, UnionSet};

use super::model::{Formula, Term, assert_map, random_map, visible};
use crate::{Case, Outcome};

/// Any text may describe a hard problem, so it gets little work.
const BUDGET: u64 = 1_000_000;

const WORDS: [&str; 21] = [
    "(", ")", "[", "]", "{", "}", ":", ";", ",", "?", "->", "=", "-", "/", "^", "\"", "0", "x1",
    "exists", "mod", "é",
];

/// Checks that a text is refused with a position, or else prints as text that reads back as equal.
pub fn text(case: &mut Case<'_>) -> Outcome {
    let text = match case.as_text() {
        Some(text) => text.to_owned(),
        None if case.one_in(6) => return printing_keeps_the_points(case),
        None => damaged(case),
    };
    Budget::new(BUDGET).run(|| {
        read_back(case, &text, UnionSet::is_equal)?;
        read_back(case, &text, UnionMap::is_equal)?;
        read_back(case, &text, PwAff::is_equal)
    })
}

fn damaged(case: &mut Case<'_>) -> String {
    let (term, formula) = (Term::piecewise(case, 2), Formula::random(case, 2));
    let mut text = format!("[x0] -> {{ [x1] -> [{term}] : {formula} }}");
    let start = case.below(text.len());
    text.replace_range(start..text.len().min(start + case.below(6)), case.pick(&WORDS));
    text
}

fn read_back<T: FromStr<Err = Error> + Display>(
    case: &mut Case<'_>,
    text: &str,
    is_equal: fn(&T, &T) -> Result<bool>,
) -> Outcome {
    match text.parse() {
        Ok(value) => {
            assert!(is_equal(&value, &value.to_string().parse()?)?, "{text} prints as {value}");
            case.saw("read back");
        }
        Err(error) if error.kind() == ErrorKind::Budget => return Err(error.into()),
        Err(error) => {
            assert!(error.position().is_some(), "{text}: {error}");
            case.saw("refused");
        }
    }
    Ok(())
}

fn printing_keeps_the_points(case: &mut Case<'_>) -> Outcome {
    let (map, pairs) = random_map(case, 1, 1)?;
    assert_map(&map.to_string().parse()?, &pairs)?;
    let least = map.lexmin()?;
    assert_map(&least.to_string().parse()?, &visible(&least.wrap()?)?)
}
