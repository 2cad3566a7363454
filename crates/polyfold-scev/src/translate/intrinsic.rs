//! Calls: the minimum, maximum, absolute-value, saturating and overflow-checking intrinsics, and
//! functions that return an argument.

use polyfold_ir::{BinaryOp, Function, ValueId};

use super::promise::Operation;
use crate::evolution::Evolution;
use crate::expr::{Expr, MinMax};
use crate::flags::NoWrap;
use crate::range::{Range, Sign};

impl Evolution<'_> {
    pub(super) fn translate_call(&mut self, call: ValueId) -> Option<Expr> {
        let (function, arguments) = (self.program.function, self.program.arguments(call));
        let Some(name) = function.intrinsic(call) else {
            let returned = (0..arguments.len()).find(|&at| {
                function.call_arg_attributes(call, at).any(|list| list.has("returned"))
            })?;
            return self
                .of(arguments[returned])
                .filter(|_| function.ty(arguments[returned]) == function.ty(call));
        };
        let width = function.ty(call).int_bits()?;
        let (a, b) = match (name, arguments) {
            ("vscale", []) => return Some(self.vscale(width)),
            (_, &[a, b]) if function.ty(a) == function.ty(call) => (self.of(a)?, self.of(b)?),
            _ => return None,
        };
        Some(match name {
            "abs" => {
                let (minus_one, strict) =
                    (self.int(width, -1), self.as_constant(b).is_some_and(|flag| flag.is_one()));
                let negated =
                    self.apply(call, Operation::Mul, minus_one, a, NoWrap::SIGNED.when(strict));
                self.min_max(MinMax::SMax, &[a, negated])
            }
            _ if self.width(b) != width => return None,
            "expect" => a,
            "smax" => self.min_max(MinMax::SMax, &[a, b]),
            "smin" => self.min_max(MinMax::SMin, &[a, b]),
            "umax" => self.min_max(MinMax::UMax, &[a, b]),
            "umin" => self.min_max(MinMax::UMin, &[a, b]),
            "usub.sat" => {
                let taken = self.min_max(MinMax::UMin, &[a, b]);
                self.sub(a, taken)
            }
            "uadd.sat" => {
                let room = self.not(b);
                let kept = self.min_max(MinMax::UMin, &[a, room]);
                self.add(kept, b)
            }
            "sadd.sat" | "ssub.sat" => self.signed_saturating(a, b, name == "ssub.sat"),
            _ => return None,
        })
    }

    /// The exact result, which fits in one more bit, clamped.
    fn signed_saturating(&mut self, a: Expr, b: Expr, subtract: bool) -> Expr {
        let width = self.width(a);
        let [a, b] = [a, b].map(|e| self.sign_extend(e, width + 1));
        let exact = if subtract { self.sub(a, b) } else { self.add(a, b) };
        let fitting = Range::full(width).extend(Sign::Signed, width + 1);
        let (low, high) =
            (self.constant(fitting.first().clone()), self.constant(fitting.last().clone()));
        let raised = self.min_max(MinMax::SMax, &[exact, low]);
        let clamped = self.min_max(MinMax::SMin, &[raised, high]);
        self.truncate(clamped, width)
    }

    /// The operation, the reading and the operands of a call of a `with.overflow` intrinsic.
    pub(crate) fn checked_arithmetic(
        &mut self,
        call: ValueId,
    ) -> Option<(BinaryOp, Sign, Expr, Expr)> {
        let (op, sign, [a, b]) = checked_operation(self.program.function, call)?;
        Some((op, sign, self.operand(a), self.operand(b)))
    }
}

/// The operation, the reading and the operands of a call such as `uadd.with.overflow`.
pub fn checked_operation(
    function: &Function,
    call: ValueId,
) -> Option<(BinaryOp, Sign, [ValueId; 2])> {
    let (sign, op) =
        function.intrinsic(call)?.strip_suffix(".with.overflow")?.split_at_checked(1)?;
    let op = [BinaryOp::Add, BinaryOp::Sub, BinaryOp::Mul]
        .into_iter()
        .find(|known| known.keyword() == op)?;
    let [a, b] = function.op(call)?.as_call()?.args[..].try_into().ok()?;
    let typed = function.ty(a).is_int()
        && function.ty(a) == function.ty(b)
        && function.ty(call).member(0) == Some(function.ty(a));
    typed.then_some((op, if sign == "s" { Sign::Signed } else { Sign::Unsigned }, [a, b]))
}
