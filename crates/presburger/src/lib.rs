#![doc = include_str!("../README.md")]

mod algebra;
mod budget;
mod error;
mod expr;
mod function;
mod int;
mod limits;
mod parallel;
mod relation;
mod row;
mod solve;
mod space;
mod system;
mod text;

pub use budget::Budget;
pub use error::{Error, ErrorKind, Result};
pub use expr::{Condition, Expr, Var, vars};
pub use function::{
    Aff, Function, MultiAff, MultiUnionPwAff, Piecewise, PwAff, PwMultiAff, UnionPiecewise,
    UnionPwAff, UnionPwMultiAff, Value,
};
pub use int::Int;
pub use num_bigint::BigInt;
pub use num_rational::BigRational;
pub use relation::{
    BasicMap, BasicSet, Constraint, FixedBox, Map, Matrices, Point, PointIter, Relation, Set,
    Stride, UnionMap, UnionSet, marker,
};
pub use solve::Optimum;
pub use space::{Dim, DimKind, DimRef, Id, Space, Tuple};
