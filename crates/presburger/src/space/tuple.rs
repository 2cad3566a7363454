//! Named and nested lists of dimensions.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::Id;

/// The shape of a point: `S[i, j]`, `[k]`, or a pair such as `[S[i] -> A[a]]`.
///
/// Tuples are equal when their identifiers, lengths and nesting are. The names of the dimensions are
/// for reading and for looking dimensions up, and do not count.
#[derive(Clone)]
pub struct Tuple(Arc<Shape>);

#[derive(Clone)]
struct Shape {
    id: Option<Id>,
    len: usize,
    factors: Option<(Tuple, Tuple)>,
    /// The levels of brackets, and the flat tuples within.
    nesting: (usize, usize),
    /// May stop short of `len`. A pair keeps its names in its factors.
    names: Vec<Option<Id>>,
    /// Of what equality compares, and the same in every run.
    digest: u64,
}

fn mix(digest: u64, word: u64) -> u64 {
    (digest.rotate_left(26) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl Tuple {
    fn of(
        id: Option<Id>,
        len: usize,
        factors: Option<(Tuple, Tuple)>,
        names: Vec<Option<Id>>,
    ) -> Tuple {
        let inner = factors
            .as_ref()
            .map_or(len as u64, |(first, second)| mix(first.digest(), !second.digest()));
        let name = id.as_ref().map_or("", Id::name);
        let digest = name.bytes().fold(mix(1, inner), |digest, byte| mix(digest, byte.into()));
        let nesting = factors.as_ref().map_or((1, 1), |(first, second)| {
            let (first, second) = (first.nesting(), second.nesting());
            (first.0.max(second.0) + 1, first.1.saturating_add(second.1))
        });
        Tuple(Arc::new(Shape { id, len, factors, nesting, names, digest }))
    }

    pub(crate) fn flat(id: Option<Id>, names: Vec<Option<Id>>) -> Tuple {
        Tuple::of(id, names.len(), None, names)
    }

    pub(crate) fn pair(id: Option<Id>, first: Tuple, second: Tuple) -> Tuple {
        Tuple::of(id, first.len().saturating_add(second.len()), Some((first, second)), Vec::new())
    }

    /// `[i0, i1, ...]`
    pub fn anonymous(len: usize) -> Tuple {
        Tuple::of(None, len, None, Vec::new())
    }

    /// `id[i0, i1, ...]`
    pub fn named(id: impl Into<Id>, len: usize) -> Tuple {
        Tuple::of(Some(id.into()), len, None, Vec::new())
    }

    /// An anonymous tuple with one dimension for each name.
    pub fn from_names<I: Into<Id>>(names: impl IntoIterator<Item = I>) -> Tuple {
        Tuple::flat(None, names.into_iter().map(|name| Some(name.into())).collect())
    }

    /// `[first -> second]`
    pub fn nested(first: Tuple, second: Tuple) -> Tuple {
        Tuple::pair(None, first, second)
    }

    /// The same dimensions under another identifier.
    #[must_use]
    #[doc(alias("set_tuple_id", "set_tuple_name"))]
    pub fn with_id(&self, id: impl Into<Id>) -> Tuple {
        Tuple::of(Some(id.into()), self.len(), self.0.factors.clone(), self.0.names.clone())
    }

    /// The same dimensions under no identifier.
    #[must_use]
    #[doc(alias = "reset_tuple_id")]
    pub fn without_id(&self) -> Tuple {
        Tuple::of(None, self.len(), self.0.factors.clone(), self.0.names.clone())
    }

    /// The same tuple with its first dimensions renamed. Surplus names are not used.
    #[must_use]
    pub fn with_dim_names<I: Into<Id>>(&self, names: impl IntoIterator<Item = I>) -> Tuple {
        let mut all = self.names();
        all.iter_mut().zip(names).for_each(|(slot, name)| *slot = Some(name.into()));
        self.renamed(&all)
    }

    pub(crate) fn renamed(&self, names: &[Option<Id>]) -> Tuple {
        match self.factors() {
            None => Tuple::flat(self.0.id.clone(), names.to_vec()),
            Some((first, second)) => {
                let (of_first, of_second) = names.split_at(first.len());
                Tuple::pair(self.0.id.clone(), first.renamed(of_first), second.renamed(of_second))
            }
        }
    }

    /// The identifier.
    #[doc(alias = "get_tuple_id")]
    pub fn id(&self) -> Option<&Id> {
        self.0.id.as_ref()
    }

    /// The name of the identifier.
    #[doc(alias = "get_tuple_name")]
    pub fn name(&self) -> Option<&str> {
        self.id().map(Id::name)
    }

    /// The number of dimensions, those of nested tuples included.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.len
    }

    /// Whether there are no dimensions.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The two halves of a pair.
    #[doc(alias = "is_wrapping")]
    pub fn factors(&self) -> Option<(&Tuple, &Tuple)> {
        self.0.factors.as_ref().map(|(first, second)| (first, second))
    }

    /// The name of the dimension at a position, if it has one.
    #[doc(alias("get_dim_name", "get_dim_id"))]
    pub fn dim_name(&self, position: usize) -> Option<&Id> {
        match self.factors() {
            None => self.0.names.get(position)?.as_ref(),
            Some((first, _)) if position < first.len() => first.dim_name(position),
            Some((first, second)) => second.dim_name(position - first.len()),
        }
    }

    pub(crate) fn names(&self) -> Vec<Option<Id>> {
        (0..self.len()).map(|position| self.dim_name(position).cloned()).collect()
    }

    /// The dimensions of both, in one anonymous tuple.
    pub(crate) fn concatenated(&self, other: &Tuple) -> Tuple {
        let names = |tuple: &Tuple| tuple.factors().is_some() || !tuple.0.names.is_empty();
        if !names(self) && !names(other) {
            return Tuple::anonymous(self.len() + other.len());
        }
        Tuple::flat(None, [self.names(), other.names()].concat())
    }

    /// The levels of brackets, and the number of flat tuples within.
    #[inline]
    pub(crate) fn nesting(&self) -> (usize, usize) {
        self.0.nesting
    }

    #[inline]
    pub(crate) fn digest(&self) -> u64 {
        self.0.digest
    }
}

impl PartialEq for Tuple {
    #[inline]
    fn eq(&self, other: &Tuple) -> bool {
        let (own, theirs) = (&*self.0, &*other.0);
        own.digest == theirs.digest
            && (std::ptr::eq(own, theirs)
                || own.len == theirs.len && own.id == theirs.id && own.factors == theirs.factors)
    }
}

impl Eq for Tuple {}

impl Hash for Tuple {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.digest());
    }
}
