//! Conditions: as sets where they are affine, and as trees where they are not.
//!
//! A comparison of polynomials that are not affine is *curved*. It can still be demanded of all
//! iterations, as a bounds check is, and it can start or end a loop whose step is a parameter.

use std::rc::Rc;

use polyfold_ir::{BinaryOp, BlockId, IntPredicate, Op, ValueId};
use polyfold_scev::Sign;
use presburger::{Budget, Dim, DimKind, Set};

use super::arithmetic::{leans_positive, scrambles, window};
use super::values::{MAX_NESTING, number};
use super::{Form, Provisos, Trace};
use crate::polynomial::{Atom, Polynomial, power_of_two};
use crate::rejection::{Assumption, Attempt, reject};

/// The most leaves in a tree.
const MAX_LEAVES: usize = 32;

/// The most disjuncts in a leaf.
const MAX_DISJUNCTS: usize = 16;

/// The most levels of `and` and `or` under a comparison that are taken apart.
const MAX_MERGED: usize = 4;

/// What is asked of a polynomial.
#[derive(Clone, Copy, Debug)]
enum Relation {
    NonNegative,
    Zero,
    NonZero,
}

/// A condition that holds on `holds`, and in each curved case whose relation is true.
#[derive(Clone, Debug)]
pub(super) struct Leaf {
    holds: Set,
    curved: Vec<(Set, Polynomial, Relation)>,
    provisos: Provisos,
}

/// What is known of a condition.
#[derive(Clone, Debug)]
pub(super) enum Truth {
    Unknown,
    Leaf(Rc<Leaf>),
    /// Both parts hold if `all` is set, and else at least one.
    Join {
        all: bool,
        parts: Rc<[Truth; 2]>,
    },
}

/// What hangs on a condition, and so how much is worth assuming to make it affine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stake {
    /// Some instructions, which could as well depend on data.
    Instructions,
    /// Whether a loop runs.
    Entry,
    /// When a loop ends.
    Exit,
}

/// A condition as a set.
pub(super) struct Decision {
    /// Where it may hold.
    pub(super) possible: Set,
    /// Whether it does hold there.
    pub(super) exact: bool,
    pub(super) provisos: Provisos,
}

impl Truth {
    fn affine(holds: Set, provisos: Provisos) -> Truth {
        Truth::Leaf(Rc::new(Leaf { holds, curved: Vec::new(), provisos }))
    }

    fn as_affine(&self) -> Option<&Leaf> {
        match self {
            Truth::Leaf(leaf) if leaf.curved.is_empty() => Some(leaf),
            _ => None,
        }
    }

    fn leaves(&self) -> Vec<&Truth> {
        match self {
            Truth::Join { parts, .. } => parts.iter().flat_map(Truth::leaves).collect(),
            leaf => vec![leaf],
        }
    }

    fn is_complete(&self) -> bool {
        !self.leaves().iter().any(|leaf| matches!(leaf, Truth::Unknown))
    }

    fn join(all: bool, first: Truth, second: Truth) -> Attempt<Truth> {
        let (Some(a), Some(b)) = (first.as_affine(), second.as_affine()) else {
            let joined = Truth::Join { all, parts: Rc::new([first, second]) };
            return Ok(if joined.leaves().len() > MAX_LEAVES { Truth::Unknown } else { joined });
        };
        let holds = if all { a.holds.intersect(&b.holds)? } else { a.holds.union(&b.holds)? };
        let holds = if holds.disjunct_count() > 1 { holds.coalesce()? } else { holds };
        let mut provisos = a.provisos.clone();
        if !b.provisos.is_empty() {
            // The second matters only where the first leaves the outcome open.
            let open = if all { a.holds.clone() } else { a.holds.complement()? };
            provisos.add(&b.provisos.within(&open)?);
        }
        if holds.disjunct_count() > MAX_DISJUNCTS || provisos.is_too_large() {
            return Ok(Truth::Unknown);
        }
        Ok(Truth::affine(holds, provisos))
    }
}

/// Returns whether a polynomial is the case of a comparison in which an operand has wrapped.
fn has_wrapped(value: &Polynomial) -> bool {
    value.constant_term().to_i64().is_none()
}

/// Returns whether a case applies only if its one parameter is negative, as is the length that
/// means "all the rest" to `std::span`.
fn is_sentinel(case: &Set) -> Attempt<bool> {
    let case = case.drop_unused_params()?;
    Ok(case.dim(DimKind::Param) == 1 && case.lower_bound(Dim::param(0), 0)?.is_empty()?)
}

/// If a comparison of `x op y` with a constant is decided by the same comparisons of `x` and of
/// `y`, returns whether both must hold, or just one.
fn needs_both(op: BinaryOp, predicate: IntPredicate, constant: &polyfold_ir::Int) -> Option<bool> {
    let is_or = op == BinaryOp::Or;
    match predicate {
        IntPredicate::Sge | IntPredicate::Slt if constant.is_zero() => {
            Some(is_or == (predicate == IntPredicate::Sge))
        }
        IntPredicate::Sgt | IntPredicate::Sle if constant.is_all_ones() => {
            Some(is_or == (predicate == IntPredicate::Sgt))
        }
        IntPredicate::Eq | IntPredicate::Ne if is_or && constant.is_zero() => {
            Some(predicate == IntPredicate::Eq)
        }
        IntPredicate::Ult | IntPredicate::Uge if is_or && constant.count_ones() == 1 => {
            Some(predicate == IntPredicate::Ult)
        }
        _ => None,
    }
}

impl Trace<'_, '_> {
    /// Returns the condition on which a block branches to a target that `accepts` accepts.
    pub(super) fn goes_to(
        &mut self,
        block: BlockId,
        accepts: &dyn Fn(BlockId) -> bool,
    ) -> Attempt<Truth> {
        match *self
            .function
            .op(self.function.terminator(block))
            .expect("a terminator is an instruction")
        {
            Op::CondBr { condition, if_true, if_false }
                if accepts(if_true) != accepts(if_false) =>
            {
                self.truth(condition, accepts(if_true), block)
            }
            Op::Switch { value, default, ref cases } => {
                let Some(bits) = self.width(value) else {
                    return Ok(Truth::Unknown);
                };
                let all = accepts(default);
                let predicate = if all { IntPredicate::Ne } else { IntPredicate::Eq };
                let (form, known) = (self.operand(value, block)?, self.known_at(block));
                let neutral = if all { self.symbols.universe() } else { self.symbols.nothing() };
                let mut result = Truth::affine(neutral, Provisos::default());
                for (label, _) in cases.iter().filter(|(_, to)| accepts(*to) != all) {
                    let label = self.plain(None, Polynomial::constant(number(label)));
                    let case = self.compare(predicate, [form.clone(), label], bits, &known)?;
                    result = Truth::join(all, result, case)?;
                }
                Ok(result)
            }
            _ => Ok(Truth::Unknown),
        }
    }

    /// Returns the condition on which a truth value, as `block` sees it, equals `outcome`.
    pub(super) fn truth(
        &mut self,
        value: ValueId,
        outcome: bool,
        block: BlockId,
    ) -> Attempt<Truth> {
        if self.width(value) != Some(1) {
            return Ok(Truth::Unknown);
        }
        if !self.is_in_scope(value, block) {
            let form = self.operand(value, block)?;
            return self.lowest_bit(form, outcome, block);
        }
        if let Some(truth) = self.truths.get(&(value, outcome)) {
            return Ok(truth.clone());
        }
        Budget::charge(16)?;
        self.nesting += 1;
        let found = match self.nesting < MAX_NESTING {
            true => self.take_apart(value, outcome),
            false => Ok(Truth::Unknown),
        };
        self.nesting -= 1;
        let mut truth = found?;
        if !truth.is_complete() && self.invariant(value)?.is_some() {
            let form = self.opaque(value)?;
            truth = self.lowest_bit(form, outcome, block)?;
        }
        self.truths.insert((value, outcome), truth.clone());
        Ok(truth)
    }

    fn lowest_bit(&self, form: Form, outcome: bool, block: BlockId) -> Attempt<Truth> {
        let wanted = self.plain(None, Polynomial::constant(i64::from(outcome)));
        match self.exact(form, 1, Sign::Unsigned, &self.known_at(block))? {
            Some(bit) => self.relate(
                &bit.combine(&wanted, &self.symbols.universe(), |a, b| a - b)?,
                Relation::Zero,
            ),
            None => Ok(Truth::Unknown),
        }
    }

    fn take_apart(&mut self, value: ValueId, outcome: bool) -> Attempt<Truth> {
        let (function, block) = (self.function, self.home(value));
        let is =
            |value, wanted: bool| function.as_int(value).is_some_and(|bit| bit.is_one() == wanted);
        let mut both = |all: bool, (a, first): (ValueId, bool), (b, second): (ValueId, bool)| {
            Truth::join(all, self.truth(a, first, block)?, self.truth(b, second, block)?)
        };
        match function.op(value) {
            Some(&Op::Binary { op: op @ (BinaryOp::And | BinaryOp::Or), lhs, rhs }) => {
                both((op == BinaryOp::And) == outcome, (lhs, outcome), (rhs, outcome))
            }
            Some(&Op::Binary { op: BinaryOp::Xor, lhs, rhs }) if is(rhs, true) => {
                self.truth(lhs, !outcome, block)
            }
            Some(&Op::Binary { op: BinaryOp::Xor | BinaryOp::Add | BinaryOp::Sub, lhs, rhs }) => {
                let with = both(true, (lhs, true), (rhs, !outcome))?;
                Truth::join(false, with, both(true, (lhs, false), (rhs, outcome))?)
            }
            Some(&Op::Select { condition, if_true, if_false }) => {
                for (side, settled, open) in [(true, if_true, if_false), (false, if_false, if_true)]
                {
                    if function.as_int(settled).is_some() {
                        let all = !is(settled, outcome);
                        return both(all, (condition, side != all), (open, outcome));
                    }
                }
                let then = both(true, (condition, true), (if_true, outcome))?;
                Truth::join(false, then, both(true, (condition, false), (if_false, outcome))?)
            }
            Some(&Op::ICmp { predicate, lhs, rhs }) => {
                let predicate = if outcome { predicate } else { predicate.inverse() };
                self.compare_values(predicate, [lhs, rhs], block, MAX_MERGED)
            }
            Some(&Op::ExtractValue { aggregate, ref indices }) if indices[..] == [1] => {
                self.overflows(aggregate, outcome, block)
            }
            Some(Op::Binary { .. } | Op::ExtractValue { .. }) => Ok(Truth::Unknown),
            _ => {
                let form = self.operand(value, block)?;
                self.lowest_bit(form, outcome, block)
            }
        }
    }

    /// Compares two values. Compilers merge `x >= 0 && y >= 0` into `(x | y) >= 0`, and likewise
    /// other tests of bits; up to `depth` levels of that are undone.
    fn compare_values(
        &mut self,
        predicate: IntPredicate,
        [lhs, rhs]: [ValueId; 2],
        block: BlockId,
        depth: usize,
    ) -> Attempt<Truth> {
        if let Some(&Op::Binary { op: op @ (BinaryOp::Or | BinaryOp::And), lhs: x, rhs: y }) =
            self.function.op(lhs)
            && depth > 0
            && self.function.as_int(y).is_none()
            && self.is_in_scope(lhs, block)
            && let Some(all) = self.function.as_int(rhs).and_then(|k| needs_both(op, predicate, k))
        {
            let [x, y] =
                [x, y].map(|part| self.compare_values(predicate, [part, rhs], block, depth - 1));
            return Truth::join(all, x?, y?);
        }
        let Some(bits) = self.width(lhs) else {
            return Ok(Truth::Unknown);
        };
        let operands = [self.operand(lhs, block)?, self.operand(rhs, block)?];
        self.compare(predicate, operands, bits, &self.known_at(block))
    }

    /// Returns the condition on which the flag of a checked operation equals `outcome`.
    fn overflows(&mut self, call: ValueId, outcome: bool, block: BlockId) -> Attempt<Truth> {
        let operation = self.checked_operation(call).filter(|_| self.is_in_scope(call, block));
        let Some(((op, sign, [lhs, rhs]), bits)) =
            operation.and_then(|o| Some(o).zip(self.width(o.2[0])))
        else {
            return Ok(Truth::Unknown);
        };
        let (operands, known) =
            ([self.operand(lhs, block)?, self.operand(rhs, block)?], self.known_at(block));
        let Some([a, b]) = self.both_exact(operands, bits, sign, &known)? else {
            return Ok(Truth::Unknown);
        };
        let result = a.combine(&b, &known, |a, b| match op {
            BinaryOp::Add => a + b,
            BinaryOp::Sub => a - b,
            _ => a * b,
        })?;
        let (low, high) = window(bits, sign);
        let margins =
            [result.clone().map(|p| p.plus(-&low)), result.map(|p| (-p).plus(high.clone()))];
        let [below, above] = margins.map(|margin| {
            let side = if outcome { margin.map(|p| (-p).plus(-1)) } else { margin };
            self.relate(&side, Relation::NonNegative)
        });
        Truth::join(!outcome, below?, above?)
    }

    pub(super) fn compare(
        &self,
        predicate: IntPredicate,
        operands: [Form; 2],
        bits: u32,
        known: &Set,
    ) -> Attempt<Truth> {
        let are_pointers = operands[0].pieces.iter().any(|piece| piece.base.is_some());
        let [a, b] = operands.map(|form| self.address(form));
        let sign = if predicate.is_signed() { Sign::Signed } else { Sign::Unsigned };
        let (swap, gap) = match predicate {
            IntPredicate::Eq | IntPredicate::Ne => {
                let difference = a.combine(&b, known, |a, b| (a - b).wrap(bits))?;
                let relation =
                    if predicate == IntPredicate::Eq { Relation::Zero } else { Relation::NonZero };
                let is_null = b.single().is_some_and(|b| b.value.is_zero());
                if are_pointers && bits == 64 && is_null && a.varies() {
                    return self.never_null(a, relation, bits, known);
                }
                return self.vanishes(difference, relation, bits, known);
            }
            IntPredicate::Sge | IntPredicate::Uge => (false, 0),
            IntPredicate::Sgt | IntPredicate::Ugt => (false, -1),
            IntPredicate::Sle | IntPredicate::Ule => (true, 0),
            IntPredicate::Slt | IntPredicate::Ult => (true, -1),
        };
        let [greater, lesser] = if swap { [b, a] } else { [a, b] }.map(|form| match are_pointers {
            true => self.exact(form, bits, sign, known),
            false => self.comparable(form, bits, sign, known),
        });
        match greater?.zip(lesser?) {
            Some((a, b)) => {
                self.relate(&a.combine(&b, known, |a, b| (a - b).plus(gap))?, Relation::NonNegative)
            }
            None => Ok(Truth::Unknown),
        }
    }

    /// Relates a moving address to zero, by the claim that it is positive. Rust's iterators say
    /// that they have ended by a null pointer.
    fn never_null(
        &self,
        address: Form,
        relation: Relation,
        bits: u32,
        known: &Set,
    ) -> Attempt<Truth> {
        let before = address.map(|p| p.plus(-1));
        let exact = self.exact(before, bits, Sign::Unsigned, known)?;
        match exact
            .filter(|form| form.is_closed() && form.pieces.iter().all(|p| p.value.degree() > 0))
        {
            Some(form) => self.relate(&form.map(|_| Polynomial::constant(1)), relation),
            None => Ok(Truth::Unknown),
        }
    }

    /// Relates a difference to zero modulo its width. It is claimed to be less than the modulus.
    fn vanishes(
        &self,
        mut difference: Form,
        relation: Relation,
        bits: u32,
        known: &Set,
    ) -> Attempt<Truth> {
        if bits < 8 {
            let exact = self.exact(difference, bits, Sign::Unsigned, known)?;
            return exact.map_or(Ok(Truth::Unknown), |form| self.relate(&form, relation));
        }
        for piece in &difference.pieces {
            if scrambles(&piece.value, bits) {
                return Ok(Truth::Unknown);
            }
            for side in [piece.value.clone(), -&piece.value] {
                let margin = side.plus(power_of_two(bits)).plus(-1);
                if self.symbols.interval(&margin).0.is_negative() {
                    difference.provisos.claim(margin, &piece.when, Assumption::NoWrap);
                }
            }
        }
        self.relate(&difference, relation)
    }

    /// Relates an exact form to zero.
    fn relate(&self, form: &Form, relation: Relation) -> Attempt<Truth> {
        // The worst case of the data can be demanded of a length. A check against a constant would
        // not be there if the worst case passed it.
        let has_worst_case = |value: &Polynomial| {
            let data = self.symbols.data_in(value);
            matches!(relation, Relation::NonNegative)
                && self.symbols.is_bounded(value)
                && (value.leaves().iter().any(|leaf| matches!(leaf, Atom::Parameter(_)))
                    || data.iter().all(|(_, [_, high])| high.degree() > 0))
        };
        if form.uncertain
            || !form.pieces.iter().all(|p| p.value.is_closed() || has_worst_case(&p.value))
        {
            return Ok(Truth::Unknown);
        }
        let (mut holds, mut curved) = (self.symbols.nothing(), Vec::new());
        for piece in &form.pieces {
            if piece.value.degree() <= 1 && piece.value.is_closed() {
                holds = holds
                    .union(&self.solutions(&piece.value, relation)?.intersect(&piece.when)?)?;
            } else {
                curved.push((piece.when.clone(), piece.value.clone(), relation));
            }
        }
        if form.pieces.len() > 1 {
            holds = holds.coalesce()?;
        }
        Ok(Truth::Leaf(Rc::new(Leaf { holds, curved, provisos: form.provisos.clone() })))
    }

    fn solutions(&self, affine: &Polynomial, relation: Relation) -> Attempt<Set> {
        Ok(match relation {
            Relation::NonNegative => self.symbols.non_negative(affine),
            Relation::Zero => self.symbols.zero(affine),
            Relation::NonZero => self.symbols.non_zero(affine),
        }?)
    }

    /// Returns the set on which a condition may hold.
    pub(super) fn decide(&self, truth: &Truth, stake: Stake) -> Attempt<Decision> {
        let unknown = Decision {
            possible: self.symbols.universe(),
            exact: false,
            provisos: Provisos::default(),
        };
        match truth {
            Truth::Leaf(leaf) if !leaf.provisos.foresee_a_check() => {
                let (mut possible, mut provisos) = (leaf.holds.clone(), leaf.provisos.clone());
                for (when, value, relation) in &leaf.curved {
                    let straight = match value.is_affine() {
                        true => Some(value.clone()),
                        false if stake == Stake::Instructions => None,
                        false if has_wrapped(value) || is_sentinel(when)? => {
                            provisos.claim(Polynomial::constant(-1), when, Assumption::Positive);
                            continue;
                        }
                        false => self.straighten(value, *relation, when, stake, &mut provisos)?,
                    };
                    let Some(affine) = straight else {
                        return Ok(unknown);
                    };
                    possible =
                        possible.union(&self.solutions(&affine, *relation)?.intersect(when)?)?;
                }
                Ok(Decision { possible, exact: true, provisos })
            }
            Truth::Join { all, parts } => {
                let (mut a, b) = (self.decide(&parts[0], stake)?, self.decide(&parts[1], stake)?);
                a.possible = if *all {
                    a.possible.intersect(&b.possible)?
                } else {
                    a.possible.union(&b.possible)?
                };
                a.exact &= b.exact;
                a.provisos.add(&b.provisos);
                Ok(if a.possible.disjunct_count() > MAX_DISJUNCTS { unknown } else { a })
            }
            _ => Ok(unknown),
        }
    }

    /// Divides `s·a + f`, with `a` affine and `s` and `f` fixed, by `s`. For a positive `s` it is
    /// not negative just where `a + floor(f/s)` is not, and if `s` divides `f` they vanish together.
    fn straighten(
        &self,
        value: &Polynomial,
        relation: Relation,
        when: &Set,
        stake: Stake,
        provisos: &mut Provisos,
    ) -> Attempt<Option<Polynomial>> {
        let Some(step) = value.strides().into_values().next().map(|stride| stride.primitive())
        else {
            return Ok(None);
        };
        let (affine, fixed) = value.div_rem(&step);
        // Only of a loop that must end is it likely that `s` divides `f`.
        let must_divide = !matches!(relation, Relation::NonNegative) && !fixed.is_zero();
        if !affine.is_affine() || fixed.varies() || (must_divide && stake != Stake::Exit) {
            return Ok(None);
        }
        let quotient = self.symbols.quotient(&fixed, &step)?;
        provisos.claim(step.plus(-1), when, Assumption::Positive);
        if must_divide {
            provisos.claim(&(&quotient * &step) - &fixed, when, Assumption::Ends);
        }
        Ok(Some(&affine + &quotient))
    }

    /// Makes it an obligation that a condition holds whenever `site` runs in `when`.
    pub(super) fn demand(&mut self, truth: &Truth, when: &Set, site: ValueId) -> Attempt<()> {
        match truth {
            _ if when.is_obviously_empty() => Ok(()),
            Truth::Unknown => reject(
                site,
                "whether this check fails depends on data; make the check before the loop",
            ),
            Truth::Join { all: true, parts } => {
                parts.iter().try_for_each(|part| self.demand(part, when, site))
            }
            Truth::Join { all: false, parts } => {
                let [a, b] = &**parts;
                let (first, second) =
                    if b.as_affine().is_some() || !a.is_complete() { (b, a) } else { (a, b) };
                let Some(leaf) = first.as_affine() else {
                    return self.demand(first, when, site);
                };
                self.rely(&leaf.provisos.within(when)?, site);
                self.demand(second, &when.subtract(&leaf.holds)?, site)
            }
            Truth::Leaf(leaf) => {
                self.rely(&leaf.provisos.within(when)?, site);
                let mut fails = when.subtract(&leaf.holds)?;
                for (case, value, relation) in &leaf.curved {
                    fails = fails.subtract(case)?;
                    let claims = match relation {
                        Relation::NonNegative => vec![value.clone()],
                        Relation::Zero => vec![value.clone(), -value],
                        Relation::NonZero if leans_positive(value) => vec![value.plus(-1)],
                        Relation::NonZero => vec![(-value).plus(-1)],
                    };
                    for claim in claims {
                        self.oblige(claim, case.intersect(when)?, Assumption::NoPanic, site);
                    }
                }
                self.oblige(Polynomial::constant(-1), fails, Assumption::NoPanic, site);
                Ok(())
            }
        }
    }
}
