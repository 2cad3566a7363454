//! The bounds of values that have no expression of their own.
//!
//! They come from what the IR states (attributes, metadata, alignment, assumes that are sure to
//! be reached) and from the bounds of the operands of bitwise operations, shifts, signed
//! divisions, selects and PHIs.

use polyfold_ir::{
    Attributes, BinaryOp, CastOp, Constant, ConstantExpr, Flags, Int, Op, Value, ValueId,
};

use super::bounds::cast_bounds;
use crate::bounds::Bounds;
use crate::condition::Place;
use crate::evolution::Evolution;
use crate::expr::{CastKind, Expr};
use crate::range::{Range, Sign, predecessor};

/// A PHI with more incoming values than this is not looked into.
const MAX_INCOMING: usize = 16;

fn half_open(low: &Int, end: &Int) -> Bounds {
    Range::new(low.clone(), predecessor(end)).into()
}

/// The high bits that are the same in every member: those that are zero, and those that are one.
fn known_bits(bounds: &Bounds) -> (Int, Int) {
    let (low, high, ones) =
        (bounds.min(Sign::Unsigned), bounds.max(Sign::Unsigned), Int::all_ones(bounds.width()));
    let known = ones.shl((&low ^ &high).active_bits());
    (&(&!&low & &known) | &!&ones.shl(bounds.zeros), &low & &known)
}

fn bitwise_bounds(op: BinaryOp, a: &Bounds, b: &Bounds) -> Bounds {
    let ((a_zero, a_one), (b_zero, b_one), width) = (known_bits(a), known_bits(b), a.width());
    let (zero, one) = match op {
        BinaryOp::And => (&a_zero | &b_zero, &a_one & &b_one),
        BinaryOp::Or => (&a_zero & &b_zero, &a_one | &b_one),
        _ => (&(&a_zero & &b_zero) | &(&a_one & &b_one), &(&a_zero & &b_one) | &(&a_one & &b_zero)),
    };
    let (sign_bit, most) = (&Int::signed_min(width) & &!&(&zero | &one), !&zero);
    let bounds = Bounds::by_sign(most.trailing_zeros(), |sign| match sign {
        Sign::Unsigned => Range::new(one.clone(), most.clone()),
        Sign::Signed => Range::new(&one | &sign_bit, &most & &!&sign_bit),
    });
    // Copies of the sign bit in both operands stay copies.
    let ends = [a, b].into_iter().flat_map(|x| [x.min(Sign::Signed), x.max(Sign::Signed)]);
    let digits = ends
        .map(|end| if end.is_negative() { (!&end).active_bits() } else { end.active_bits() })
        .max()
        .unwrap_or(0);
    let least = Int::all_ones(width).shl(digits);
    let bounds = bounds.within(Range::new(least.clone(), !&least));
    let unsigned = Sign::Unsigned;
    match op {
        BinaryOp::And => bounds
            .within(Range::at_most(unsigned, unsigned.lesser(a.max(unsigned), b.max(unsigned)))),
        BinaryOp::Or => bounds
            .within(Range::at_least(unsigned, unsigned.greater(a.min(unsigned), b.min(unsigned)))),
        _ => bounds,
    }
}

fn shift_bounds(op: BinaryOp, value: &Bounds, amount: &Bounds) -> Bounds {
    let width = value.width();
    let clamp = |amount: Int| {
        amount.to_u64().map_or(width - 1, |amount| amount.min(u64::from(width) - 1) as u32)
    };
    let (least, most) = (clamp(amount.min(Sign::Unsigned)), clamp(amount.max(Sign::Unsigned)));
    let sign = if op == BinaryOp::AShr { Sign::Signed } else { Sign::Unsigned };
    let (low, high) = (value.min(sign), value.max(sign));
    let range = match op {
        BinaryOp::Shl if high.leading_zeros() >= most => Range::new(low.shl(least), high.shl(most)),
        BinaryOp::Shl if low.is_one() && high.is_one() => {
            Range::new(low.shl(least), high.shl(most))
        }
        BinaryOp::Shl if (!&low).leading_zeros() > most => {
            Range::new(low.shl(most), high.shl(least))
        }
        BinaryOp::Shl => Range::full(width),
        BinaryOp::LShr => Range::new(low.lshr(most), high.lshr(least)),
        _ => Range::new(
            sign.lesser(low.ashr(least), low.ashr(most)),
            sign.greater(high.ashr(least), high.ashr(most)),
        ),
    };
    let zeros =
        if op == BinaryOp::Shl { value.zeros + least } else { value.zeros.saturating_sub(most) };
    Bounds::by_sign(zeros, |_| range.clone())
}

fn signed_division_bounds(op: BinaryOp, a: &Bounds, b: &Bounds) -> Option<Bounds> {
    let (sign, zero) = (Sign::Signed, Int::zero(a.width()));
    let (low, high) =
        (sign.lesser(a.min(sign), zero.clone()), sign.greater(a.max(sign), zero.clone()));
    if op == BinaryOp::SRem {
        let most = predecessor(&Sign::Unsigned.greater(b.min(sign).abs(), b.max(sign).abs()));
        return (!most.is_negative())
            .then(|| Range::new(sign.greater(low, -&most), sign.lesser(high, most)).into());
    }
    let least = sign.greater(b.min(sign), Int::one(a.width()));
    let low = sign.lesser(a.min(sign).sdiv(&least)?, a.min(sign).sdiv(&b.max(sign))?);
    let high = sign.greater(a.max(sign).sdiv(&least)?, a.max(sign).sdiv(&b.max(sign))?);
    b.is_non_negative().then_some(Range::new(low, high).into())
}

impl Evolution<'_> {
    pub(super) fn opaque_bounds(&mut self, value: ValueId, e: Expr) -> Bounds {
        let mut bounds = self.stated_bounds(value, self.width(e));
        // A PHI that is being analysed stands for itself only for the moment.
        if self.skips_phi(value) || self.is_being_translated(value) {
            return bounds;
        }
        if let Some(derived) = self.operation_bounds(value, self.width(e)) {
            bounds = bounds.narrow(&derived);
        }
        self.narrow_by_assumes(value, e, bounds)
    }

    fn value_bounds(&mut self, value: ValueId) -> Option<Bounds> {
        self.of(value).map(|e| self.bounds(e))
    }

    fn stated_bounds(&mut self, value: ValueId, width: u32) -> Bounds {
        let function = self.program.function;
        let mut bounds = Bounds::full(width);
        let attributes: Vec<&Attributes> = function
            .arg_attributes(value)
            .into_iter()
            .chain(function.call_result_attributes(value))
            .collect();
        for (low, end) in
            attributes.iter().filter_map(|list| list.range()).filter(|(low, _)| low.bits() == width)
        {
            bounds = bounds.narrow(&half_open(&low, &end));
        }
        let pairs = function.attached_tuple(value, "range").unwrap_or_default().chunks_exact(2);
        let listed = pairs.map(|pair| {
            pair[0]
                .as_int()
                .zip(pair[1].as_int())
                .filter(|(low, end)| low.bits() == width && end.bits() == width)
        });
        let listed =
            listed.map(|pair| pair.map_or(Bounds::full(width), |(low, end)| half_open(low, end)));
        if let Some(listed) = listed.reduce(|a, b| a.union(&b)) {
            bounds = bounds.narrow(&listed);
        }
        if function.ty(value).is_ptr() {
            self.pointer_bounds(value, &attributes, bounds)
        } else {
            bounds
        }
    }

    fn pointer_bounds(
        &self,
        value: ValueId,
        attributes: &[&Attributes],
        mut bounds: Bounds,
    ) -> Bounds {
        let (function, width) = (self.program.function, bounds.width());
        if self.program.is_null(value) {
            return Range::single(Int::zero(width)).into();
        }
        let stated = |name| {
            let attached = function
                .attached_tuple(value, name)
                .and_then(|tuple| tuple.first()?.as_int()?.to_u64());
            attributes.iter().filter_map(|list| list.amount(name)).chain(attached).max()
        };
        let (mut align, mut size) = (stated("align"), stated("dereferenceable"));
        if let Some(Op::Alloca { ty, count, align: own, .. }) = function.op(value) {
            align = own.or(Some(function.layout().align(ty)));
            size = function.layout().size(ty).filter(|_| {
                count.is_none_or(|count| function.as_int(count).is_some_and(|n| !n.is_zero()))
            });
        } else if let Some(global) = function.as_global(value)
            && let Some(variable) = global.as_variable()
        {
            size = function
                .layout()
                .size(&variable.ty)
                .filter(|_| !global.qualifiers.has("extern_weak"));
            align = global.align.or(size.map(|_| function.layout().align(&variable.ty)));
        }
        let (assumed_align, assumed_non_null) = self.program.assumed_of_pointer(value).unzip();
        bounds.zeros =
            align.max(assumed_align).map_or(0, |align| align.trailing_zeros().min(width - 1));
        // The rest speaks of whole addresses, of which the offset may be only a part.
        if !self.program.is_numeric(value) {
            return bounds;
        }
        let null_is_invalid = *function.ty(value) == polyfold_ir::Type::PTR
            && !function.attributes().has("null_pointer_is_valid");
        let size = size.filter(|&size| size > 0 && size.ilog2() < width - 1);
        let non_null = assumed_non_null == Some(true)
            || attributes.iter().any(|list| list.has("nonnull"))
            || function.attached_tuple(value, "nonnull").is_some();
        // An object does not wrap around the address space, and neither does the pointer past its end.
        let first = Int::new(width, (non_null || (size.is_some() && null_is_invalid)).into());
        bounds.within(Range::new(first, !&Int::new(width, size.unwrap_or(0).into())))
    }

    fn operation_bounds(&mut self, value: ValueId, width: u32) -> Option<Bounds> {
        let function = self.program.function;
        if let Value::Constant(Constant::Expr(expr)) = function.value(value) {
            return match &**expr {
                ConstantExpr::Cast(CastOp::IntToPtr, int) => {
                    Some(Range::single(int.value.as_int()?.zext_or_trunc(width)).into())
                }
                _ => None,
            };
        }
        self.program.block_at(self.program.definition(value))?;
        match *function.op(value)? {
            Op::Binary { op, lhs, rhs } => {
                let (a, b) = (self.value_bounds(lhs)?, self.value_bounds(rhs)?);
                match op {
                    BinaryOp::And | BinaryOp::Or | BinaryOp::Xor => {
                        Some(bitwise_bounds(op, &a, &b))
                    }
                    BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr => {
                        Some(shift_bounds(op, &a, &b))
                    }
                    BinaryOp::SDiv | BinaryOp::SRem => signed_division_bounds(op, &a, &b),
                    _ => None,
                }
            }
            Op::Cast { op: CastOp::IntToPtr, value: int } if self.program.is_numeric(value) => {
                let int = self.value_bounds(int)?;
                Some(cast_bounds(
                    if int.width() < width { CastKind::ZeroExtend } else { CastKind::Truncate },
                    &int,
                    width,
                ))
            }
            Op::Select { if_true, if_false, .. } => {
                Some(self.value_bounds(if_true)?.union(&self.value_bounds(if_false)?))
            }
            Op::Phi { ref incoming } if incoming.len() <= MAX_INCOMING => {
                self.stepping_bounds(value).or_else(|| {
                    let others = incoming.iter().filter(|(_, other)| *other != value);
                    others
                        .map(|&(_, other)| self.value_bounds(other))
                        .reduce(|a, b| Some(a?.union(&b?)))?
                })
            }
            Op::Call(_) if matches!(function.intrinsic(value)?, "ctpop" | "ctlz" | "cttz") => {
                Some(Range::at_most(Sign::Unsigned, Int::new(width, width.into())).into())
            }
            _ => None,
        }
    }

    /// A PHI that is only ever shifted right moves towards zero. One that is multiplied keeps its
    /// trailing zeros, and one that grows without signed overflow stays above its start.
    fn stepping_bounds(&mut self, phi: ValueId) -> Option<Bounds> {
        let (entry, repeat) = self.program.entry_and_repeat(phi, self.program.loop_of_phi(phi)?)?;
        let inst = self.program.function.inst(repeat)?;
        let (op, other) = match inst.op {
            Op::Binary { op, lhs, rhs } if lhs == phi => (op, rhs),
            Op::Binary { op: op @ (BinaryOp::Add | BinaryOp::Mul), lhs, rhs } if rhs == phi => {
                (op, lhs)
            }
            _ => return None,
        };
        let (start, other) = (self.value_bounds(entry)?, self.value_bounds(other)?);
        let (signed, width) = (Sign::Signed, start.width());
        let mut bounds = match op {
            BinaryOp::LShr | BinaryOp::UDiv => {
                Range::at_most(Sign::Unsigned, start.max(Sign::Unsigned)).into()
            }
            BinaryOp::AShr => {
                let (low, high) = (start.min(signed), start.max(signed));
                let high = if high.is_negative() { Int::all_ones(width) } else { high };
                Range::new(signed.lesser(low, Int::zero(width)), high).into()
            }
            BinaryOp::Shl | BinaryOp::Mul | BinaryOp::Add => {
                start.union(&self.value_bounds(repeat)?)
            }
            _ => return None,
        };
        let keeps_sign = inst.flags.contains(Flags::NSW) && other.is_non_negative();
        if keeps_sign && (op == BinaryOp::Add || start.is_non_negative()) {
            let may_vanish = op == BinaryOp::Mul && other.contains(&Int::zero(width));
            bounds = bounds.within(Range::at_least(
                signed,
                if may_vanish { Int::zero(width) } else { start.min(signed) },
            ));
        }
        bounds.zeros = match op {
            BinaryOp::Shl | BinaryOp::Mul => start.zeros,
            BinaryOp::Add => start.zeros.min(other.zeros),
            _ => 0,
        };
        Some(bounds)
    }

    /// The bounds of a signed quotient, from what the guards of `place` say of its operands.
    pub(super) fn guarded_quotient_bounds(
        &mut self,
        place: Place,
        value: ValueId,
    ) -> Option<Bounds> {
        let &Op::Binary { op: op @ (BinaryOp::SDiv | BinaryOp::SRem | BinaryOp::AShr), lhs, rhs } =
            self.program.function.op(value)?
        else {
            return None;
        };
        let (a, b) = (self.of(lhs)?, self.of(rhs)?);
        // Only one step is taken, since a chain of quotients can be long.
        let [a, b] = [a, b].map(|e| {
            let bounds = self.bounds(e);
            self.narrow_by_guards(place, e, bounds)
        });
        if op == BinaryOp::AShr {
            Some(shift_bounds(op, &a, &b))
        } else {
            signed_division_bounds(op, &a, &b)
        }
    }

    pub(super) fn vscale_bounds(&self, width: u32) -> Bounds {
        let stated = self
            .program
            .function
            .attributes()
            .get("vscale_range")
            .and_then(|range| range.argument());
        let mut ends =
            stated.unwrap_or("1,0").split(',').map(|end| end.trim().parse::<u32>().unwrap_or(0));
        let low = ends.next().unwrap_or(1);
        let high = ends.next().unwrap_or(low);
        match high.checked_ilog2() {
            Some(bits) if bits < width && low <= high => {
                Range::new(Int::new(width, low.into()), Int::new(width, high.into())).into()
            }
            _ if width >= 32 => Range::at_least(Sign::Unsigned, Int::new(width, low.into())).into(),
            _ => Bounds::full(width),
        }
    }
}
