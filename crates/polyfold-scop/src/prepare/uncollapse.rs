//! Makes two loops again of one whose counter is split by `/` and `%`.
//!
//! OpenMP's `collapse` leaves `for c in first..=last { body(c / n, c % n) }`. That becomes
//!
//! ```text
//! c = first
//! do {
//!     i = c / n;  j = c % n
//!     for t in 0..=min(n - 1 - j, last - c) { body(i, j + t) }
//!     c += t + 1
//! } while c <= last
//! ```
//!
//! so the inner loop is affine. Both forms do the same for all values: where `c` or `n` is negative,
//! the inner loop makes one trip. A loop that only puts the two parts together again is left whole.

use polyfold_ir::{
    BinaryOp, Builder, CastOp, Flags, Function, Int, IntPredicate, LoopId, Op, Position, ValueId,
};

use crate::outline::Analyses;

/// A loop that can be split.
struct Collapsed {
    id: LoopId,
    counter: ValueId,
    /// It may be narrower than the counter, which is then truncated.
    divisor: ValueId,
    is_signed: bool,
    quotients: Vec<ValueId>,
    remainders: Vec<ValueId>,
    /// It goes on while the predicate holds of the counter plus `ahead`, and of the bound.
    predicate: IntPredicate,
    ahead: i128,
    bound: ValueId,
}

/// Splits each such loop that has others inside it. Loops must have preheaders and single latches.
pub(super) fn split_collapsed_loops(function: &mut Function) {
    let divides = |inst| {
        matches!(function.op(inst), Some(Op::Binary { op: BinaryOp::SDiv | BinaryOp::UDiv, .. }))
    };
    if !function.all_insts().any(divides) {
        return;
    }
    let analyses = Analyses::new(function);
    let found =
        Vec::from_iter(analyses.loops.ids().filter_map(|id| recognise(function, &analyses, id)));
    // Splitting one leaves the header, the preheader and the latch of the others as they are.
    for collapsed in found {
        split(function, &analyses, &collapsed);
    }
}

fn recognise(function: &Function, analyses: &Analyses, id: LoopId) -> Option<Collapsed> {
    use IntPredicate::{Ne, Sle, Slt, Ule, Ult};
    let Analyses { loops, uses, .. } = analyses;
    let natural = &loops[id];
    let latch = natural.latch().filter(|&latch| loops.innermost(latch) == Some(id))?;
    let enters = function.op(function.terminator(natural.entry()?))?;
    (matches!(enters, Op::Br { .. }) && !natural.children.is_empty()).then_some(())?;
    let is_inside = |value| function.block_of(value).is_some_and(|block| loops.contains(id, block));
    let &Op::CondBr { condition, if_true, if_false } = function.op(function.terminator(latch))?
    else {
        return None;
    };
    let &Op::ICmp { predicate, lhs: tested, rhs: bound } = function.op(condition)? else {
        return None;
    };
    let predicate = if if_true == natural.header { predicate } else { predicate.inverse() };
    let steps_by_one = |phi| {
        let next = function.incoming(phi, latch)?;
        let &Op::Binary { op: BinaryOp::Add, lhs, rhs } = function.op(next)? else { return None };
        let is_counter =
            lhs == phi && function.as_int(rhs)?.is_one() && [phi, next].contains(&tested);
        is_counter.then_some((phi, i128::from(tested == next)))
    };
    let (counter, ahead) = function.phis(natural.header).iter().copied().find_map(steps_by_one)?;

    let is_cut =
        |&it: &ValueId| matches!(function.op(it), Some(Op::Cast { op: CastOp::Trunc, .. }));
    let dividends = || uses.users(counter).iter().copied().filter(is_cut).chain([counter]);
    let operations = |wanted: &'static [BinaryOp]| {
        dividends().flat_map(|it| uses.users(it)).filter_map(move |&user| {
            match *function.op(user)? {
                Op::Binary { op, lhs, rhs }
                    if wanted.contains(&op)
                        && dividends().any(|it| it == lhs)
                        && is_inside(user) =>
                {
                    Some((user, op, rhs))
                }
                _ => None,
            }
        })
    };
    let is_parameter = |divisor| !is_inside(divisor) && function.as_constant(divisor).is_none();
    let (_, op, divisor) =
        operations(&[BinaryOp::SDiv, BinaryOp::UDiv]).find(|it| is_parameter(it.2))?;
    let is_signed = op == BinaryOp::SDiv;
    let [quotients, remainders] = match is_signed {
        true => [&[BinaryOp::SDiv], &[BinaryOp::SRem]],
        false => [&[BinaryOp::UDiv], &[BinaryOp::URem]],
    }
    .map(|wanted| Vec::from_iter(operations(wanted).filter(|it| it.2 == divisor).map(|it| it.0)));

    let is_like_divisor = |factor| source(function, factor) == source(function, divisor);
    let undoes = |user| matches!(function.op(user), Some(&Op::Binary { op: BinaryOp::Mul, lhs, rhs }) if is_like_divisor(lhs) || is_like_divisor(rhs));
    let adds = |user| matches!(function.op(user), Some(Op::Binary { op: BinaryOp::Add, .. }));
    let is_rejoined = quotients.iter().all(|&it| all_uses(function, analyses, it, &undoes))
        && remainders.iter().all(|&it| all_uses(function, analyses, it, &adds));
    let applies = !is_rejoined
        && if_true != if_false
        && !is_inside(bound)
        && matches!(predicate, Ne | Slt | Ult | Sle | Ule)
        && [counter, divisor].iter().all(|&it| matches!(function.ty(it).int_bits(), Some(8..=64)))
        && crate::pragmas::directive(function, loops, id).is_none();
    applies.then_some(Collapsed {
        id,
        counter,
        divisor,
        is_signed,
        quotients,
        remainders,
        predicate,
        ahead,
        bound,
    })
}

/// Returns what a value is cast from, or where that is loaded from.
fn source(function: &Function, value: ValueId) -> ValueId {
    match function.op(value) {
        Some(&Op::Cast { value, .. }) => source(function, value),
        Some(&Op::Load { ptr, .. }) => ptr,
        _ => value,
    }
}

/// Returns whether all that uses a value, or a cast of it, passes a test.
fn all_uses(
    function: &Function,
    analyses: &Analyses,
    value: ValueId,
    test: &dyn Fn(ValueId) -> bool,
) -> bool {
    analyses.uses.users(value).iter().all(|&user| match function.op(user) {
        Some(Op::Cast { .. }) => all_uses(function, analyses, user, test),
        _ => test(user),
    })
}

fn split(function: &mut Function, analyses: &Analyses, collapsed: &Collapsed) {
    let natural = &analyses.loops[collapsed.id];
    let (header, preheader, latch) = (natural.header, natural.entries[0], natural.latches[0]);
    let bits = function.ty(collapsed.divisor).int_bits().expect("the divisor is an integer");
    let outer_latch = function.split_block(function.terminator(latch), "row.end");
    let phis = function.phis(header).to_vec();
    let carried = Vec::from_iter(phis.iter().map(|&phi| function.incoming(phi, outer_latch)));
    let outer = function.split_predecessors(header, &[preheader, outer_latch], "row");
    let first = function.incoming(collapsed.counter, outer).expect("the PHI has the new edge");
    for (phi, value) in phis.into_iter().zip(carried) {
        function.add_incoming(phi, latch, value.expect("the PHI had the back edge"));
    }

    let b = &mut Builder::new(function, Position::Before(function.terminator(outer)));
    let [quotient, remainder, last] = start_row(b, collapsed, first, bits);
    let ([zero, one], none) = ([0, 1].map(|it| b.int(bits, it)), Flags::empty());
    let b = &mut Builder::new(function, Position::Before(function.insts(header)[0]));
    let trip = b.phi(b.ty(zero), vec![(outer, zero)]);
    let after_phis = function.insts(header)[function.phis(header).len()];
    let column = Builder::new(function, Position::Before(after_phis)).binary(
        BinaryOp::Add,
        none,
        remainder,
        trip,
    );
    function.remove(function.terminator(latch));
    let b = &mut Builder::new(function, Position::End(latch));
    let (next, is_last) =
        (b.binary(BinaryOp::Add, none, trip, one), b.icmp(IntPredicate::Eq, trip, last));
    b.cond_br(is_last, outer_latch, header);
    function.add_incoming(trip, latch, next);

    for (old, new) in [(&collapsed.quotients, quotient), (&collapsed.remainders, column)] {
        // As a sum with zero, each keeps its uses and its name.
        for &inst in old {
            let inst = function.inst_mut(inst);
            (inst.op, inst.flags) = (Op::Binary { op: BinaryOp::Add, lhs: new, rhs: zero }, none);
        }
    }
}

/// Returns the quotient and the remainder of the counter's value `first`, and for how many further
/// iterations the loop goes on with that quotient.
fn start_row(b: &mut Builder, collapsed: &Collapsed, first: ValueId, bits: u32) -> [ValueId; 3] {
    use BinaryOp::{Add, And, Or, SDiv, SRem, Sub, UDiv, URem};
    use IntPredicate::{Eq, Sge, Sgt};
    let none = Flags::empty();
    let [first, divisor, bound] =
        [first, collapsed.divisor, collapsed.bound].map(|it| b.freeze(it));
    let wide = b.ty(first).int_bits().expect("the counter is an integer");
    let ahead = b.int(wide, collapsed.ahead);
    let (tested, first) = (b.binary(Add, none, first, ahead), b.resize(first, bits, false));
    let [zero, one, minus_one] = [0, 1, -1].map(|it| b.int(bits, it));
    // The loop need not reach its division, so this one must not trap.
    let mut traps = b.icmp(Eq, divisor, zero);
    let mut is_regular = b.icmp(IntPredicate::Ne, divisor, zero);
    if collapsed.is_signed {
        let least = b.function.int(Int::signed_min(bits));
        let [low, flips] = [b.icmp(Eq, first, least), b.icmp(Eq, divisor, minus_one)];
        let overflows = b.binary(And, none, low, flips);
        traps = b.binary(Or, none, traps, overflows);
        let [natural, positive] = [b.icmp(Sge, first, zero), b.icmp(Sgt, divisor, zero)];
        is_regular = b.binary(And, none, natural, positive);
    }
    let safe = b.select(traps, one, divisor);
    let operations = if collapsed.is_signed { [SDiv, SRem] } else { [UDiv, URem] };
    let [quotient, remainder] = operations.map(|op| b.binary(op, none, first, safe));

    let greatest = b.binary(Sub, none, safe, one);
    let mut room = b.binary(Sub, none, greatest, remainder);
    // The dividend must not wrap around within a row either.
    let top = if collapsed.is_signed { b.int(bits, (1 << (bits - 1)) - 1) } else { minus_one };
    room = b.resize(room, wide, false);
    for (limit, from) in [(top, first), (bound, tested)] {
        let left = b.binary(Sub, none, limit, from);
        let left = b.resize(left, wide, false);
        room = b.intrinsic("umin", &[room, left]);
    }
    let room = b.resize(room, bits, false);
    let goes_on = b.icmp(collapsed.predicate, tested, bound);
    let is_long = b.binary(And, none, is_regular, goes_on);
    [quotient, remainder, b.select(is_long, room, zero)]
}
