//! Reads a `select` as one step of a search for the least or the greatest of some values.

use polyfold_ir::{FloatPredicate, Function, IntPredicate, Op, ValueId};

/// `new < old ? taken : kept`, or the same with `>`, however the IR has turned it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The comparison.
    pub test: ValueId,
    /// How `new` must compare with `old` to be taken.
    pub order: Order,
    /// The value that is looked at.
    pub new: ValueId,
    /// The best one so far.
    pub old: ValueId,
    /// The result if the new value is better.
    pub taken: ValueId,
    /// The result otherwise, as for a tie or a NaN.
    pub kept: ValueId,
}

/// A strict comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Of integers.
    Int(IntPredicate),
    /// Of floating-point numbers. It fails on a NaN.
    Float(FloatPredicate),
}

impl Choice {
    /// Returns the choice that an instruction makes, if one side of its comparison `is_old`.
    pub fn of(
        function: &Function,
        select: ValueId,
        is_old: impl Fn(ValueId) -> bool,
    ) -> Option<Choice> {
        let &Op::Select { condition: test, if_true, if_false } = function.op(select)? else {
            return None;
        };
        // `is_strict` is false where the test is the negation of a strict one.
        let (order, is_strict, lhs, rhs) = match *function.op(test)? {
            Op::ICmp { predicate, lhs, rhs } => {
                use IntPredicate::{Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult};
                match predicate {
                    Sgt | Slt | Ugt | Ult => (Order::Int(predicate), true, lhs, rhs),
                    Sge | Sle | Uge | Ule => (Order::Int(predicate.inverse()), false, lhs, rhs),
                    _ => return None,
                }
            }
            Op::FCmp { predicate, lhs, rhs } => {
                use FloatPredicate::{Ogt, Olt, Uge, Ule};
                match predicate {
                    Ogt | Olt => (Order::Float(predicate), true, lhs, rhs),
                    Ule => (Order::Float(Ogt), false, lhs, rhs),
                    Uge => (Order::Float(Olt), false, lhs, rhs),
                    _ => return None,
                }
            }
            _ => return None,
        };
        let (taken, kept) = if is_strict { (if_true, if_false) } else { (if_false, if_true) };
        let (order, new, old) = match (is_old(lhs), is_old(rhs)) {
            (false, true) => (order, lhs, rhs),
            (true, false) => (order.swapped(), rhs, lhs),
            _ => return None,
        };
        Some(Choice { test, order, new, old, taken, kept })
    }
}

impl Order {
    fn swapped(self) -> Order {
        match self {
            Order::Int(predicate) => Order::Int(predicate.swapped()),
            Order::Float(FloatPredicate::Ogt) => Order::Float(FloatPredicate::Olt),
            Order::Float(_) => Order::Float(FloatPredicate::Ogt),
        }
    }

    /// Returns the intrinsic that picks the better of two integers.
    pub fn extremum(self) -> Option<&'static str> {
        match self {
            Order::Int(IntPredicate::Slt) => Some("smin"),
            Order::Int(IntPredicate::Sgt) => Some("smax"),
            Order::Int(IntPredicate::Ult) => Some("umin"),
            Order::Int(IntPredicate::Ugt) => Some("umax"),
            _ => None,
        }
    }
}
