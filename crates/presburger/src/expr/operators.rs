//! The operators and conversions with which users write expressions.

use std::ops::{Add, Mul, Neg, Rem, Sub};

use super::{Atom, Condition, Expr};
use crate::int::Int;
use crate::row::Row;
use crate::space::{Dim, Id};

/// A name in an [`Expr`]. It is `Copy`, so it can be used any number of times.
#[derive(Clone, Copy, Debug)]
pub struct Var<'a>(&'a str);

impl<'a> Var<'a> {
    /// The dimension with this name, or else the parameter.
    pub const fn new(name: &'a str) -> Var<'a> {
        Var(name)
    }
}

/// Several variables at once: `let [i, j] = vars(["i", "j"]);`.
pub fn vars<const N: usize>(names: [&str; N]) -> [Var<'_>; N] {
    names.map(Var)
}

impl From<Id> for Expr {
    fn from(id: Id) -> Expr {
        Expr::atom(Atom::Name(id), 0, false)
    }
}

impl From<&Id> for Expr {
    fn from(id: &Id) -> Expr {
        id.clone().into()
    }
}

impl From<&str> for Expr {
    fn from(name: &str) -> Expr {
        Id::new(name).into()
    }
}

impl From<Var<'_>> for Expr {
    fn from(var: Var<'_>) -> Expr {
        var.0.into()
    }
}

impl From<Dim> for Expr {
    fn from(dim: Dim) -> Expr {
        Expr::atom(Atom::Dim(dim), 0, false)
    }
}

impl From<&Expr> for Expr {
    fn from(expr: &Expr) -> Expr {
        expr.clone()
    }
}

macro_rules! from_constant {
    ($($type:ty),*) => {$(
        impl From<$type> for Expr {
            #[inline]
            fn from(value: $type) -> Expr {
                Expr::linear(Row::constant(Int::from(value)))
            }
        }
    )*};
}
from_constant!(i32, i64, i128, u32, u64, usize, Int, &Int);

impl std::iter::Sum for Expr {
    fn sum<I: Iterator<Item = Expr>>(terms: I) -> Expr {
        terms.fold(Expr::from(0), |sum, term| sum + term)
    }
}

macro_rules! operators {
    ($($type:ty),*) => {$(
        impl<T: Into<Expr>> Add<T> for $type {
            type Output = Expr;
            fn add(self, other: T) -> Expr {
                let mut sum = Expr::from(self);
                sum.add_multiple(&Int::ONE, &other.into());
                sum
            }
        }

        impl<T: Into<Expr>> Sub<T> for $type {
            type Output = Expr;
            fn sub(self, other: T) -> Expr {
                let mut difference = Expr::from(self);
                difference.add_multiple(&Int::MINUS_ONE, &other.into());
                difference
            }
        }

        impl<T: Into<Int>> Mul<T> for $type {
            type Output = Expr;
            fn mul(self, factor: T) -> Expr {
                let mut product = Expr::from(self);
                product.scale(&factor.into(), &Int::ONE);
                product
            }
        }

        /// The remainder of rounding down, which is never negative.
        impl<T: Into<Int>> Rem<T> for $type {
            type Output = Expr;
            fn rem(self, modulus: T) -> Expr {
                Expr::from(self).modulo(modulus)
            }
        }

        impl Neg for $type {
            type Output = Expr;
            fn neg(self) -> Expr {
                self * -1
            }
        }

        impl Add<$type> for i64 {
            type Output = Expr;
            fn add(self, other: $type) -> Expr {
                other + self
            }
        }

        impl Sub<$type> for i64 {
            type Output = Expr;
            fn sub(self, other: $type) -> Expr {
                -other + self
            }
        }

        impl Mul<$type> for i64 {
            type Output = Expr;
            fn mul(self, other: $type) -> Expr {
                other * self
            }
        }
    )*};
}
operators!(Expr, &Expr, Var<'_>, Dim);

macro_rules! methods {
    ($($type:ty),*) => {$(
        impl $type {
            /// `floor(self/divisor)`, for a positive divisor.
            pub fn floor_div(self, divisor: impl Into<Int>) -> Expr {
                Expr::from(self).over(&divisor.into()).floor()
            }

            /// `ceil(self/divisor)`, for a positive divisor.
            pub fn ceil_div(self, divisor: impl Into<Int>) -> Expr {
                Expr::from(self).over(&divisor.into()).ceil()
            }

            /// `self mod modulus`, for a positive modulus. It is never negative.
            pub fn modulo(self, modulus: impl Into<Int>) -> Expr {
                let (mut remainder, modulus) = (Expr::from(self), modulus.into());
                remainder.add_multiple(&-&modulus, &remainder.clone().floor_div(modulus));
                remainder
            }

            /// The lesser of the two.
            pub fn min(self, other: impl Into<Expr>) -> Expr {
                Expr::least(vec![self.into(), other.into()])
            }

            /// The greater of the two.
            pub fn max(self, other: impl Into<Expr>) -> Expr {
                Expr::greatest(vec![self.into(), other.into()])
            }

            /// `self < other`
            pub fn lt(self, other: impl Into<Expr>) -> Condition {
                Condition::positive(other.into() - self)
            }

            /// `self <= other`
            pub fn le(self, other: impl Into<Expr>) -> Condition {
                Condition::non_negative(other.into() - self)
            }

            /// `self > other`
            pub fn gt(self, other: impl Into<Expr>) -> Condition {
                Condition::positive(self - other)
            }

            /// `self >= other`
            pub fn ge(self, other: impl Into<Expr>) -> Condition {
                Condition::non_negative(self - other)
            }

            /// `self = other`
            pub fn equals(self, other: impl Into<Expr>) -> Condition {
                Condition::zero(self - other)
            }

            /// `self != other`
            pub fn differs(self, other: impl Into<Expr>) -> Condition {
                !self.equals(other)
            }
        }
    )*};
}
methods!(Expr, Var<'_>, Dim);
