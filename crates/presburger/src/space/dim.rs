//! Ways to say which dimension is meant.

use std::fmt;

use super::Id;

/// The three groups of dimensions in `[parameters] -> { [inputs] -> [outputs] }`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "isl_dim_type")]
pub enum DimKind {
    /// The parameters.
    Param,
    /// The domain of a map. A set has none.
    In,
    /// The range of a map, or the dimensions of a set.
    Out,
}

impl DimKind {
    /// The dimensions of a set, which count as outputs.
    #[allow(non_upper_case_globals)]
    pub const Set: DimKind = DimKind::Out;
}

/// A dimension, by position. It is also an [expression](crate::Expr).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dim {
    kind: DimKind,
    position: usize,
}

impl Dim {
    /// The dimension at a position, from 0, within its group.
    pub const fn new(kind: DimKind, position: usize) -> Dim {
        Dim { kind, position }
    }

    /// A parameter.
    pub const fn param(position: usize) -> Dim {
        Dim::new(DimKind::Param, position)
    }

    /// A dimension of a map's domain.
    pub const fn input(position: usize) -> Dim {
        Dim::new(DimKind::In, position)
    }

    /// A dimension of a map's range.
    pub const fn output(position: usize) -> Dim {
        Dim::new(DimKind::Out, position)
    }

    /// A dimension of a set. The same as [`Dim::output`].
    pub const fn set(position: usize) -> Dim {
        Dim::output(position)
    }

    /// The group.
    pub const fn kind(self) -> DimKind {
        self.kind
    }

    /// The position within the group.
    pub const fn position(self) -> usize {
        self.position
    }
}

/// What an operation takes for a dimension: a [`Dim`], a name, or a position among the outputs.
///
/// Where several dimensions share a name, `i` is the first, `i'` the second, and so on, as printed.
#[derive(Clone, Copy, Debug)]
pub struct DimRef<'a>(pub(super) Reference<'a>);

#[derive(Clone, Copy, Debug)]
pub(super) enum Reference<'a> {
    Position(Dim),
    Name(&'a str),
    Id(&'a Id),
}

impl From<Dim> for DimRef<'_> {
    fn from(dim: Dim) -> Self {
        DimRef(Reference::Position(dim))
    }
}

impl From<usize> for DimRef<'_> {
    fn from(position: usize) -> Self {
        Dim::output(position).into()
    }
}

impl<'a> From<&'a str> for DimRef<'a> {
    fn from(name: &'a str) -> Self {
        DimRef(Reference::Name(name))
    }
}

impl<'a> From<&'a Id> for DimRef<'a> {
    fn from(id: &'a Id) -> Self {
        DimRef(Reference::Id(id))
    }
}

impl fmt::Display for DimRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Reference::Position(Dim { kind: DimKind::Param, position }) => {
                write!(f, "parameter {position}")
            }
            Reference::Position(Dim { kind: DimKind::In, position }) => {
                write!(f, "input {position}")
            }
            Reference::Position(Dim { kind: DimKind::Out, position }) => {
                write!(f, "dimension {position}")
            }
            Reference::Name(name) => write!(f, "dimension `{name}`"),
            Reference::Id(id) => write!(f, "dimension `{id}`"),
        }
    }
}
