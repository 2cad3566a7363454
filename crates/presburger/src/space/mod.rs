//! Spaces: the parameters and tuples that give the columns of a system their meaning.
//!
//! The columns of a space are its parameters, then its inputs, then its outputs.

mod dim;
mod id;
mod params;
mod tuple;

use std::ops::Range;

use dim::Reference;
pub use dim::{Dim, DimKind, DimRef};
pub use id::Id;
pub(crate) use params::Params;
pub use tuple::Tuple;

/// Where a set or a map lives: parameters, and no tuple, one (a set) or two (a map).
///
/// ```
/// use presburger::{Dim, Space, Tuple};
///
/// let space = Space::set(Tuple::from_names(["i", "j"]).with_id("S")).with_params(["n"]);
/// assert_eq!(space.to_string(), "[n] -> { S[i, j] }");
/// assert_eq!(space.find("j")?, Dim::set(1));
/// # Ok::<(), presburger::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
#[doc(alias = "isl_space")]
pub struct Space {
    pub(crate) params: Params,
    /// Only beside a range.
    pub(crate) domain: Option<Tuple>,
    pub(crate) range: Option<Tuple>,
}

impl Space {
    /// The space of conditions on these parameters. Repeated ones count once.
    pub fn params<I: Into<Id>>(ids: impl IntoIterator<Item = I>) -> Space {
        Space::of(&Params::default(), None, None).with_params(ids)
    }

    /// The space of a set, without parameters.
    pub fn set(tuple: Tuple) -> Space {
        Space::of(&Params::default(), None, Some(tuple))
    }

    /// The space of a map, without parameters.
    #[doc(alias = "map_from_domain_and_range")]
    pub fn map(domain: Tuple, range: Tuple) -> Space {
        Space::of(&Params::default(), Some(domain), Some(range))
    }

    #[inline]
    pub(crate) fn of(params: &Params, domain: Option<Tuple>, range: Option<Tuple>) -> Space {
        Space { params: params.clone(), domain, range }
    }

    /// The same tuples with these parameters in place of its own. Repeated ones count once.
    #[must_use]
    pub fn with_params<I: Into<Id>>(&self, ids: impl IntoIterator<Item = I>) -> Space {
        let ids: Vec<Id> = ids.into_iter().map(Into::into).collect();
        self.over(&Params::default().extended(&ids))
    }

    pub(crate) fn over(&self, params: &Params) -> Space {
        Space::of(params, self.domain.clone(), self.range.clone())
    }

    /// The same tuples, with these parameters first and then the others that the space has.
    pub(crate) fn aligned(&self, first: &[Id]) -> Space {
        self.over(&Params::default().extended(first).extended(&self.params))
    }

    /// The parameters, in order.
    pub fn param_ids(&self) -> &[Id] {
        &self.params
    }

    /// The tuple of a set. The same as [`range_tuple`](Self::range_tuple).
    pub fn tuple(&self) -> Option<&Tuple> {
        self.range.as_ref()
    }

    /// The first tuple of a map.
    pub fn domain_tuple(&self) -> Option<&Tuple> {
        self.domain.as_ref()
    }

    /// The second tuple of a map, or the tuple of a set.
    pub fn range_tuple(&self) -> Option<&Tuple> {
        self.range.as_ref()
    }

    /// The last tuple, with `[]` standing in where there is none.
    pub(crate) fn range_or_unit(&self) -> Tuple {
        self.range.clone().unwrap_or_else(|| Tuple::anonymous(0))
    }

    /// Whether there is no tuple.
    pub fn is_params(&self) -> bool {
        self.range.is_none()
    }

    /// Whether there is one tuple.
    pub fn is_set(&self) -> bool {
        self.range.is_some() && self.domain.is_none()
    }

    /// Whether there are two tuples.
    pub fn is_map(&self) -> bool {
        self.domain.is_some()
    }

    /// Whether the spaces differ in their parameters at most.
    #[inline]
    pub fn has_equal_tuples(&self, other: &Space) -> bool {
        self.range == other.range && self.domain == other.domain
    }

    /// The set space of a map's domain. For a set, that of its parameters.
    #[must_use]
    pub fn domain(&self) -> Space {
        Space::of(&self.params, None, self.domain.clone())
    }

    /// The set space of a map's range.
    #[must_use]
    pub fn range(&self) -> Space {
        Space::of(&self.params, None, self.range.clone())
    }

    /// The parameters alone.
    #[must_use]
    pub fn to_params(&self) -> Space {
        Space::of(&self.params, None, None)
    }

    /// A map space with its tuples exchanged. Other spaces stay as they are.
    #[must_use]
    pub fn reverse(&self) -> Space {
        if self.is_map() {
            Space::of(&self.params, self.range.clone(), self.domain.clone())
        } else {
            self.clone()
        }
    }

    /// The set space of a map's pairs. Other spaces stay as they are.
    #[must_use]
    pub fn wrap(&self) -> Space {
        match &self.domain {
            Some(domain) => Space::of(
                &self.params,
                None,
                Some(Tuple::nested(domain.clone(), self.range_or_unit())),
            ),
            None => self.clone(),
        }
    }

    /// The number of dimensions of a kind.
    #[inline]
    pub fn dim(&self, kind: DimKind) -> usize {
        match kind {
            DimKind::Param => self.params.len(),
            DimKind::In => self.domain.as_ref().map_or(0, Tuple::len),
            DimKind::Out => self.range.as_ref().map_or(0, Tuple::len),
        }
    }

    /// The numbers of inputs and of outputs.
    #[inline]
    pub(crate) fn arity(&self) -> (usize, usize) {
        (self.dim(DimKind::In), self.dim(DimKind::Out))
    }

    /// The columns of a kind.
    #[inline]
    pub(crate) fn columns(&self, kind: DimKind) -> Range<usize> {
        let start = match kind {
            DimKind::Param => 0,
            DimKind::In => self.params.len(),
            DimKind::Out => self.params.len().saturating_add(self.dim(DimKind::In)),
        };
        start..start.saturating_add(self.dim(kind))
    }

    #[inline]
    pub(crate) fn width(&self) -> usize {
        self.columns(DimKind::Out).end
    }

    /// The name of a dimension, if it exists and has one.
    #[doc(alias("get_dim_name", "get_dim_id"))]
    pub fn dim_name(&self, dim: Dim) -> Option<&Id> {
        match dim.kind() {
            DimKind::Param => self.params.get(dim.position()),
            DimKind::In => self.domain.as_ref()?.dim_name(dim.position()),
            DimKind::Out => self.range.as_ref()?.dim_name(dim.position()),
        }
    }

    /// All dimensions: parameters, inputs, outputs.
    pub fn dims(&self) -> impl Iterator<Item = Dim> + '_ {
        let kinds = [DimKind::Param, DimKind::In, DimKind::Out].into_iter();
        kinds.flat_map(|kind| (0..self.dim(kind)).map(move |position| Dim::new(kind, position)))
    }

    pub(crate) fn look_up(&self, dim: DimRef<'_>) -> Option<Dim> {
        let by_name = |name: &str, skipped: usize| {
            self.dims()
                .filter(|&dim| self.dim_name(dim).is_some_and(|id| id.name() == name))
                .nth(skipped)
        };
        let by_primes = |name: &str| {
            let stem = name.trim_end_matches('\'');
            by_name(stem, name.len() - stem.len()).filter(|_| stem != name)
        };
        match dim.0 {
            Reference::Position(dim) => (dim.position() < self.dim(dim.kind())).then_some(dim),
            Reference::Name(name) => by_name(name, 0).or_else(|| by_primes(name)),
            Reference::Id(id) => self
                .dims()
                .find(|&dim| self.dim_name(dim) == Some(id))
                .or_else(|| by_primes(id.name())),
        }
    }

    pub(crate) fn column_of(&self, dim: Dim) -> usize {
        self.columns(dim.kind()).start + dim.position()
    }

    pub(crate) fn names(&self, kind: DimKind) -> Vec<Option<Id>> {
        (0..self.dim(kind))
            .map(|position| self.dim_name(Dim::new(kind, position)).cloned())
            .collect()
    }
}
