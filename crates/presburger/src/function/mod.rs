//! Quasi-affine functions: total ones, piecewise ones, and unions of those over several spaces.

mod aff;
mod arithmetic;
mod multi;
mod multi_union;
mod piecewise;
mod union;

pub use aff::Aff;
pub use multi::MultiAff;
pub use multi_union::MultiUnionPwAff;
pub use piecewise::{Piecewise, PwAff, PwMultiAff};
pub use union::{UnionPiecewise, UnionPwAff, UnionPwMultiAff};

use crate::error::Result;
use crate::relation::Relation;
use crate::relation::marker::{Form, Pairs};

mod sealed {
    use super::Aff;
    use crate::space::{Space, Tuple};

    /// A total function as a list of members.
    pub trait Members: Sized {
        const IS_SCALAR: bool;
        fn domain_of(&self) -> &Space;
        fn range_of(&self) -> Tuple;
        fn members_of(&self) -> &[Aff];
        /// The members have the tuple of `domain`, and any parameters.
        fn assemble(domain: &Space, range: &Tuple, members: Vec<Aff>) -> Self;
    }

    pub trait Sealed {}
}

/// What a piece of a [`Piecewise`] function is: an [`Aff`] or a [`MultiAff`].
pub trait Value: sealed::Members + Clone + Send + Sync + 'static {}

impl Value for Aff {}
impl Value for MultiAff {}

/// A function under which a relation of the form `F` has a preimage. Unions take any function, and
/// the other forms those with one space.
pub trait Function<F: Form>: sealed::Sealed {
    #[doc(hidden)]
    fn graph(&self) -> Result<Relation<Pairs, F::General>>;
}

macro_rules! with_one_space {
    ($([$($bounds:tt)*] $type:ty;)*) => {$(
        impl<$($bounds)*> sealed::Sealed for $type {}

        impl<F: Form, $($bounds)*> Function<F> for $type {
            fn graph(&self) -> Result<Relation<Pairs, F::General>> {
                Ok(Relation::from_piece(self.to_map()?.piece().clone()))
            }
        }
    )*};
}

with_one_space! {
    [] Aff;
    [] MultiAff;
    [V: Value] Piecewise<V>;
}

/// The value with each member changed, on a domain that may be another.
fn map_members<V: Value>(
    value: &V,
    domain: &crate::space::Space,
    change: impl FnMut(&Aff) -> Result<Aff>,
) -> Result<V> {
    Ok(V::assemble(
        domain,
        &value.range_of(),
        value.members_of().iter().map(change).collect::<Result<_>>()?,
    ))
}
