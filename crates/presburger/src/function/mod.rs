//! Quasi-affine functions: total ones, piecewise ones, and unions of those over several spaces.

mod aff;
mod arithmetic;
mod extremes;
mod memberwise;
mod multi;
mod multi_piecewise;
mod multi_union;
mod optima;
mod piecewise;
mod piecewise_multi;
mod preimage;
mod union;

pub use aff::Aff;
pub(crate) use aff::{check_domain, common_domain};
pub use multi::MultiAff;
pub use multi_piecewise::MultiPwAff;
pub use multi_union::MultiUnionPwAff;
pub use optima::{FixedBox, Stride};
pub use piecewise::{Piecewise, PwAff, PwMultiAff};
pub use union::{UnionPiecewise, UnionPwAff, UnionPwMultiAff};

use crate::error::{Error, Result};
use crate::relation::marker::{Form, Pairs};
use crate::relation::{Relation, Set};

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
    [] MultiPwAff;
    [V: Value] Piecewise<V>;
}

macro_rules! widening {
    ($([$($bounds:tt)*] $from:ty => $to:ty;)*) => {$(
        /// The function is accepted wherever one of the wider type is, and has that type's methods too.
        impl<$($bounds)*> std::ops::Deref for $from {
            type Target = $to;

            fn deref(&self) -> &$to {
                self.wider.get(|| self.clone().into())
            }
        }
    )*};
}

widening! {
    [] Aff => PwAff;
    [] MultiAff => PwMultiAff;
    [V: Value] Piecewise<V> => UnionPiecewise<V>;
}

/// The operand of an operation on the parameters.
fn on_params<'a>(operation: &'static str, condition: &'a Set) -> Result<&'a Set> {
    match condition.space() {
        space if space.is_params() => Ok(condition),
        space => Err(Error::wrong_space(operation, "parameters alone", space)),
    }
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
