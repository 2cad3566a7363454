//! What is known at a place in the generated code, and what a piece of that code tests by itself.

use presburger::{Error, Set};

use crate::code::{Code, Expr};

/// A place in the generated code.
#[derive(Clone)]
pub(super) struct Scope {
    /// What holds there of the parameters and the outer members.
    pub(super) known: Set,
    /// The value of each outer member.
    pub(super) values: Vec<Expr>,
}

impl Scope {
    pub(super) fn depth(&self) -> usize {
        self.values.len()
    }

    pub(super) fn assuming(&self, fact: &Set) -> Result<Scope, Error> {
        Ok(Scope { known: self.known.intersect(fact)?, values: self.values.clone() })
    }
}

/// Generated code, and what its own bounds and tests enforce.
pub(super) struct Fragment {
    pub(super) code: Code,
    /// The code does nothing outside this set, whatever is known; `None` says nothing.
    pub(super) runs: Option<Set>,
}

impl Fragment {
    /// More alternatives than this in `runs` cost more time than the tests that they could save.
    const MAX_ALTERNATIVES: usize = 4;

    pub(super) fn block(mut parts: Vec<Fragment>) -> Result<Fragment, Error> {
        parts.retain(|part| !part.code.is_empty());
        let mut runs = parts.first().and_then(|part| part.runs.clone());
        for part in parts.iter().skip(1) {
            runs = runs.zip(part.runs.as_ref()).map(|(all, own)| all.union(own)).transpose()?;
            runs = runs.filter(|runs| runs.disjunct_count() <= Fragment::MAX_ALTERNATIVES);
        }
        Ok(Fragment { code: Code::block(parts.into_iter().map(|part| part.code)), runs })
    }

    /// Makes the code run only where `guard` holds. What the code enforces itself is not tested.
    pub(super) fn guarded(self, guard: &Set, scope: &Scope) -> Result<Fragment, Error> {
        if guard.is_obviously_universe() || self.code.is_empty() {
            return Ok(self);
        }
        let (guard, runs) = match self.runs {
            Some(runs) => {
                let guard = guard.gist(&scope.known.intersect(&runs)?)?;
                (guard.clone(), runs.intersect(&guard)?)
            }
            None => (guard.clone(), guard.clone()),
        };
        Ok(Fragment {
            code: self.code.guarded(Expr::from_set(&guard, &scope.values)?),
            runs: Some(runs),
        })
    }
}
