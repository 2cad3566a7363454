//! Bounds the index that a search selects.
//!
//! In `best = k; for i in k + 1..n { if a[i] > top { best = i } }` the data chooses, but `best` lies
//! between its first value and the current `i`. So `a[best]` has a range that the guard can test.

use hashbrown::HashSet;
use polyfold_ir::{BinaryOp, CastOp, Constant, Function, Op, ValueId};

use super::Tracer;
use crate::attempt::Attempt;
use crate::cases::Cases;
use crate::polynomial::{Atom, Polynomial};

/// The most PHIs and selects through which the index may pass.
const MAX_CHOICES: usize = 8;

/// The most values that are searched for a source of poison.
const MAX_SLICE: usize = 64;

/// Returns whether some values come only from defined ones, by operations that make no poison.
fn is_never_poison(function: &Function, mut pending: Vec<ValueId>) -> bool {
    let mut seen = HashSet::new();
    while let Some(value) = pending.pop() {
        let is_fine = match function.inst(value) {
            _ if !seen.insert(value) => true,
            None => match function.as_constant(value) {
                Some(constant) => matches!(constant, Constant::Int(_) | Constant::Float(_)),
                None => function.arg_attributes(value).is_some_and(|it| it.has("noundef")),
            },
            Some(inst) if matches!(inst.op, Op::Load { .. }) => {
                inst.attachment("noundef").is_some()
            }
            Some(inst) => {
                pending.extend(function.operands(value));
                inst.flags.is_empty()
                    && match inst.op {
                        Op::Binary { op, .. } => {
                            op.is_float()
                                || matches!(op, BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul)
                        }
                        Op::Cast { op, .. } => !matches!(op, CastOp::FpToSi | CastOp::FpToUi),
                        Op::Phi { .. }
                        | Op::Select { .. }
                        | Op::FCmp { .. }
                        | Op::ICmp { .. }
                        | Op::FNeg { .. } => true,
                        _ => false,
                    }
            }
        };
        if !is_fine || seen.len() > MAX_SLICE {
            return false;
        }
    }
    true
}

impl Tracer<'_, '_> {
    /// Returns a form for a PHI, a select or a `freeze`, if it holds the index that a search has selected.
    pub(super) fn selected_index(&mut self, value: ValueId) -> Attempt<Option<Cases>> {
        let Some([phi, first, candidate]) = self.search_of(value) else {
            return Ok(None);
        };
        let (header, depth) = (self.home(phi), self.outline.nest(self.home(phi)).len());
        if self.memo.forms.get(&(phi, depth)).is_some_and(Cases::is_determined) {
            return Ok(None);
        }
        let [first, candidate] = [self.operand(first, header)?, self.operand(candidate, header)?];
        let (Some(low), Some(high)) = (first.single(), candidate.single()) else {
            return Ok(None);
        };
        let (low, high, counter) = (&low.value, &high.value, Atom::Counter(depth - 1));
        let at = |trip: i64| high.substitute(&counter, &Polynomial::constant(trip));
        let is_natural = |p: Polynomial| p.as_constant().is_some_and(|k| !k.is_negative());
        let rises = high.dividends().is_empty() && is_natural(&at(1) - &at(0));
        let is_exact = first.preconditions.claims.is_empty() && candidate.preconditions.is_empty();
        if !(is_exact && low.is_affine() && high.is_affine() && rises && is_natural(&at(0) - low)) {
            return Ok(None);
        }
        let bounded = self.arithmetic.plain(None, self.symbols.data(low.clone(), high.clone()));
        Ok(Some(Cases { pieces: bounded.pieces, ..first }))
    }

    /// Returns the header's PHI, its first value and the one other value that it may take, if a
    /// value only chooses among those.
    fn search_of(&self, value: ValueId) -> Option<[ValueId; 3]> {
        let id =
            self.outline.level(self.home(value)).filter(|_| self.function.ty(value).is_int())?;
        let natural = &self.analyses.loops[id];
        let is_own =
            |value| self.outline.defines(value) && self.outline.level(self.home(value)) == Some(id);
        let is_counter = |value| {
            self.memo
                .forms
                .get(&(value, self.outline.nest(natural.header).len()))
                .is_some_and(Cases::is_closed)
        };
        let (mut choices, mut leaves, mut start) = (Vec::new(), Vec::new(), None);
        let (mut pending, mut conditions, mut is_frozen) = (vec![value], Vec::new(), false);
        while let Some(value) = pending.pop() {
            match self.function.op(value).filter(|_| is_own(value) && !is_counter(value)) {
                _ if choices.contains(&value) || leaves.contains(&value) => continue,
                Some(Op::Phi { .. }) if self.home(value) == natural.header => {
                    let first = self.function.incoming(value, natural.entries[0])?;
                    start.replace([value, first]).is_none().then_some(())?;
                    pending.push(self.function.incoming(value, natural.latch()?)?);
                }
                Some(Op::Phi { incoming }) => pending.extend(incoming.iter().map(|&(_, it)| it)),
                Some(&Op::Select { condition, if_true, if_false }) => {
                    pending.extend([if_true, if_false]);
                    conditions.push(condition);
                }
                Some(&Op::Freeze { value }) => {
                    pending.push(value);
                    is_frozen = true;
                }
                _ => {
                    leaves.push(value);
                    continue;
                }
            }
            choices.push(value);
            (choices.len() <= MAX_CHOICES).then_some(())?;
        }
        // The candidate is evaluated before its block is traced, so it must need only the header.
        let [candidate] = leaves[..] else { return None };
        let mut source = candidate;
        while is_own(source) && !is_counter(source) {
            source = match *self.function.op(source)? {
                Op::Cast { value, .. } => value,
                Op::Binary { lhs, rhs, .. } if self.function.as_int(rhs).is_some() => lhs,
                _ => return None,
            };
        }
        let [phi, first] = start.filter(|_| is_own(source))?;
        // A `freeze` would make any index of poison.
        conditions.push(first);
        (!is_frozen || is_never_poison(self.function, conditions)).then_some(())?;
        Some([phi, first, candidate])
    }
}
