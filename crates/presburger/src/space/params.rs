//! Lists of parameters, and how two of them become one.

use std::ops::Deref;
use std::sync::Arc;

use super::Id;

/// Distinct identifiers. The empty list costs nothing to make or to clone.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Params(Option<Arc<[Id]>>);

impl Params {
    pub(crate) fn distinct(ids: Vec<Id>) -> Params {
        Params((!ids.is_empty()).then(|| ids.into()))
    }

    /// These parameters, followed by those of `others` that are new.
    pub(crate) fn extended(&self, others: &[Id]) -> Params {
        if self.starts_with(others) || others.iter().all(|id| self.contains(id)) {
            return self.clone();
        }
        let mut all = self.to_vec();
        for id in others {
            if !all.contains(id) {
                all.push(id.clone());
            }
        }
        Params::distinct(all)
    }

    /// As [`extended`](Self::extended), but shares the list of `other` where it can.
    pub(crate) fn merged(&self, other: &Params) -> Params {
        if self.is(other) {
            self.clone()
        } else if other.len() > self.len() && other.starts_with(self) {
            other.clone()
        } else {
            self.extended(other)
        }
    }

    /// Writes to a slice where each of these parameters stands in `all`, which has them all.
    #[inline]
    pub(crate) fn find_in(&self, all: &Params, positions: &mut [usize]) {
        let is_same = self.is(all);
        for (own, (id, position)) in self.iter().zip(positions).enumerate() {
            *position = match is_same || all[own] == *id {
                true => own,
                false => {
                    all.iter().position(|other| other == id).expect("`all` has each parameter")
                }
            };
        }
    }

    /// Whether the lists are one allocation, or both empty.
    #[inline]
    fn is(&self, other: &Params) -> bool {
        self.0.as_ref().map(Arc::as_ptr) == other.0.as_ref().map(Arc::as_ptr)
    }
}

impl Deref for Params {
    type Target = [Id];

    #[inline]
    fn deref(&self) -> &[Id] {
        self.0.as_deref().unwrap_or_default()
    }
}
