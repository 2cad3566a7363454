//! Finds the form of each integer and pointer, on demand.
//!
//! A value that cannot be taken apart is a parameter if it is invariant, and data otherwise.
//! Values from before the region are taken apart too, so that `n - 1` and `n` share a parameter.

use polyfold_ir::{BlockId, CastOp, Constant, Flags, GepOffset, IntPredicate, Op, ValueId};
use polyfold_scev::{MinMax, Sign, checked_operation};
use presburger::{Budget, Int, Set};

use super::Tracer;
use crate::Assumption;
use crate::attempt::{Attempt, Expectation};
use crate::cases::Cases;
use crate::cases::Stake;
use crate::cases::{number, window};
use crate::polynomial::Polynomial;
use crate::symbols::{Interval, Source, signed_window};

/// How many operations deep a value is taken apart.
pub(super) const MAX_NESTING: usize = 48;

/// A value from before the region with more cases than this becomes a parameter.
const MAX_OUTER_PIECES: usize = 4;

impl Tracer<'_, '_> {
    /// Returns the form of a value as `block` sees it, after any loops that have ended between.
    pub(crate) fn operand(&mut self, value: ValueId, block: BlockId) -> Attempt<Cases> {
        let own = self.outline.nest(self.home(value));
        let shared = own.iter().zip(self.outline.nest(block)).take_while(|(a, b)| a == b);
        self.form_at_depth(value, shared.count())
    }

    fn form_at_depth(&mut self, value: ValueId, depth: usize) -> Attempt<Cases> {
        if let Some(form) = self.memo.forms.get(&(value, depth)) {
            return Ok(form.clone());
        }
        Budget::charge(16)?;
        let found = if let Some(&ended) = self.outline.nest(self.home(value)).get(depth) {
            let mut inner = self.form_at_depth(value, depth + 1)?;
            inner.preconditions.pin(value);
            self.after_loop(&inner, ended, depth)?
        } else if let Some(bits) = self.width(value).filter(|_| self.memo.nesting < MAX_NESTING) {
            self.memo.nesting += 1;
            let found = self.evaluate(value, bits);
            self.memo.nesting -= 1;
            let mut found = found?.map(|form| form.map(|p| self.undivide(p).wrap(bits)));
            if let Some(form) = found.as_mut().filter(|_| depth > 0) {
                form.absorb_first_iteration(depth - 1)?;
            }
            let tidy = found.map(Cases::tidy).transpose()?.flatten();
            tidy.filter(|form| !self.is_better_opaque(value, form))
        } else {
            None
        };
        let form = match found {
            Some(form) => form,
            None => self.opaque(value)?,
        };
        self.memo.forms.insert((value, depth), form.clone());
        Ok(form)
    }

    /// New code must be able to compute each dividend in 64 bits. And some bits of a value from
    /// before the region make a better parameter than the value, which may be a hash. A flag
    /// that is added, as to round a quotient up, would double the cases of all that it flows into.
    fn is_better_opaque(&self, value: ValueId, form: &Cases) -> bool {
        let dividends =
            Vec::from_iter(form.pieces.iter().flat_map(|piece| piece.value.dividends()));
        let (low, high) = signed_window(64);
        let overflows = |dividend: &&Polynomial| {
            let (least, greatest) = self
                .symbols
                .interval_with(dividend, &|place| self.symbols.parameter(place).limits());
            least < low || greatest > high
        };
        match self.outline.defines(value) {
            true => dividends.iter().any(overflows),
            false => {
                let is_flag = matches!(self.function.op(value), Some(&Op::Cast { value, .. }) if self.width(value) == Some(1));
                is_flag
                    || !dividends.is_empty()
                    || form.pieces.len() > MAX_OUTER_PIECES
                    || !form.is_closed()
            }
        }
    }

    /// Returns a value as one parameter or one data atom.
    pub(crate) fn opaque(&mut self, value: ValueId) -> Attempt<Cases> {
        let is_pointer = self.function.ty(value).is_ptr();
        let base = is_pointer.then_some(value);
        if let Some(bits) = self.width(value)
            && let Some((representative, preconditions)) = self.invariant(value)?
        {
            let form = match is_pointer {
                _ if representative != value && !self.outline.defines(representative) => {
                    self.form_at_depth(representative, 0)?
                }
                true => self.arithmetic.plain(Some(representative), Polynomial::ZERO),
                false => {
                    let parameter = self.parameter(representative, bits);
                    self.as_expected(parameter)
                }
            };
            let mut all = form.preconditions.clone();
            all.add(&preconditions);
            return Ok(Cases { preconditions: all, ..form });
        }
        let (low, high) = match is_pointer {
            true => signed_window(64),
            false => self.data_range(value),
        };
        let atom = self.symbols.data(Polynomial::constant(low), Polynomial::constant(high));
        Ok(self.arithmetic.plain(base, atom))
    }

    /// Returns a parameter, or what it is expected to equal with the claim that it does.
    fn as_expected(&self, parameter: Polynomial) -> Cases {
        let Some(Expectation { value, assumption, .. }) = self.retry.expected.get(&parameter)
        else {
            return self.arithmetic.plain(None, parameter);
        };
        let mut form = self.arithmetic.plain(None, value.clone());
        for excess in [value - &parameter, &parameter - value] {
            form.preconditions.claim(excess, &self.symbols.universe(), *assumption);
        }
        form
    }

    /// Returns whether a value is declared to be neither poison nor undefined.
    fn is_defined(&self, value: ValueId) -> bool {
        let function = self.function;
        function.arg_attributes(value).is_some_and(|all| all.has("noundef"))
            || function.as_global(value).is_some()
            || function.inst(value).is_some_and(|inst| {
                matches!(inst.op, Op::Alloca { .. }) || inst.attachment("noundef").is_some()
            })
    }

    fn parameter(&mut self, value: ValueId, bits: u32) -> Polynomial {
        // Evolution speaks of values that are not poison, and the guard freezes those that are.
        let is_defined = self.function.inst(value).is_none() && self.is_defined(value);
        let range = match is_defined.then(|| self.evolution.of(value)).flatten() {
            _ if bits == 1 => (Int::ZERO, Int::ONE),
            Some(expr) => {
                let range = self.evolution.range_at(expr, Sign::Signed, self.outline.entry());
                (number(&range.min(Sign::Signed)), number(&range.max(Sign::Signed)))
            }
            None => signed_window(bits),
        };
        self.symbols.intern(Source::Value(value), &self.name(value), range)
    }

    fn data_range(&mut self, value: ValueId) -> Interval {
        let Some(expr) = self.evolution.of(value) else {
            return signed_window(64);
        };
        let [signed, unsigned] = [Sign::Signed, Sign::Unsigned].map(|sign| {
            let range = self.evolution.range(expr, sign);
            let read = |n: polyfold_ir::Int| {
                if sign == Sign::Signed { n.signed() } else { n.unsigned() }
            };
            (Int::from(read(range.min(sign))), Int::from(read(range.max(sign))))
        });
        std::cmp::min_by_key(signed, unsigned, |(low, high)| high - low)
    }

    /// Returns a pointer as an integer, and an integer as it is.
    pub(super) fn address(&self, mut form: Cases) -> Cases {
        for piece in &mut form.pieces {
            let is_null =
                |&base: &ValueId| self.function.as_constant(base) == Some(&Constant::Null);
            if let Some(base) = piece.base.take().filter(|base| !is_null(base)) {
                let hint = format!("{}_address", self.name(base));
                let address = match self.is_fixed_base(base) {
                    true => self.symbols.intern(Source::Address(base), &hint, signed_window(64)),
                    false => self.symbols.data(Polynomial::ZERO, Polynomial::constant(u64::MAX)),
                };
                piece.value = &piece.value + &address;
            }
        }
        form
    }

    fn evaluate(&mut self, value: ValueId, bits: u32) -> Attempt<Option<Cases>> {
        let function = self.function;
        if let Some(constant) = function.as_int(value) {
            return Ok(Some(self.arithmetic.plain(None, Polynomial::constant(number(constant)))));
        }
        let Some(inst) = function.inst(value) else {
            return Ok(None);
        };
        let (block, inside) = (self.home(value), self.outline.defines(value));
        let known = self.known_at(block);
        if inside
            && matches!(inst.op, Op::Phi { .. } | Op::Select { .. } | Op::Freeze { .. })
            && let Some(form) = self.selected_index(value)?
        {
            return Ok(Some(form));
        }
        match inst.op {
            Op::ICmp { .. } | Op::Binary { .. } | Op::ExtractValue { .. } if bits == 1 => {
                let [one, zero] =
                    [1, 0].map(|k| self.arithmetic.plain(None, Polynomial::constant(k)));
                Ok(self.choose(value, [one, zero], block)?.filter(Cases::is_closed))
            }
            Op::Binary { op, lhs, rhs } => self.binary(op, inst.flags, [lhs, rhs], bits, block),
            Op::Cast { op, value: from } => {
                let Some(from_bits) = self.width(from) else {
                    return Ok(None);
                };
                let from = self.operand(from, block)?;
                let sign = match op {
                    CastOp::Trunc | CastOp::Bitcast => return Ok(Some(from)),
                    CastOp::PtrToInt | CastOp::PtrToAddr if bits <= from_bits => {
                        return Ok(Some(self.address(from)));
                    }
                    CastOp::SExt => Sign::Signed,
                    // The result is poison for a negative operand, so it may be anything.
                    CastOp::ZExt if inst.flags.contains(Flags::NNEG) && from_bits > 16 => {
                        Sign::Signed
                    }
                    CastOp::ZExt if self.is_only_compared(value) => {
                        return Ok(self.arithmetic.comparable(
                            from,
                            from_bits,
                            Sign::Unsigned,
                            &known,
                        )?);
                    }
                    CastOp::ZExt => Sign::Unsigned,
                    _ => return Ok(None),
                };
                Ok(self.arithmetic.exact(from, from_bits, sign, &known)?)
            }
            Op::Phi { .. } if !inside => self.outer_counter(value),
            Op::Load { ptr, .. } if inside && self.relied.tables.may_hold(function, value, ptr) => {
                self.table_entry(value, ptr)
            }
            Op::Load { ptr, .. } if inside => self.table_index(value, ptr),
            Op::Gep { base, .. } => self.element_address(value, base, bits, block),
            Op::Select { condition, if_true, if_false } if inside => {
                let arms = [self.operand(if_true, block)?, self.operand(if_false, block)?];
                match self.alternate(condition, &arms, block)? {
                    Some(form) => Ok(Some(form)),
                    None => self.choose(condition, arms, block),
                }
            }
            Op::Freeze { value: thawed } if inside && !self.retry.opaque.contains(&value) => {
                // All uses must see one value, so none of them may copy the instruction.
                let form = self.operand(thawed, block)?;
                // The guard freezes parameters, but not the bases of pointers.
                let mut bases = form.pieces.iter().filter_map(|piece| piece.base);
                if !form.is_predictable() || !bases.all(|base| self.is_defined(base)) {
                    return Ok(None);
                }
                self.rely(&form.preconditions, value);
                Ok(Some(Cases { pieces: form.pieces, ..Cases::default() }))
            }
            Op::Phi { ref incoming }
                if inside && self.analyses.loops.with_header(block).is_none() =>
            {
                let mut result = Cases::default();
                for &(from, arriving) in incoming {
                    if let Some(flow) = self.control.flows.get(&(from, block)).cloned() {
                        result.adopt(&self.operand(arriving, block)?, &flow.when, &known)?;
                        result.uncertain |=
                            flow.doubt.is_some() || self.control.gate_joins.contains(&block);
                    }
                }
                Ok(Some(result))
            }
            Op::ExtractValue { aggregate, ref indices } if indices[..] == [0] => {
                match checked_operation(function, aggregate)
                    .filter(|_| self.is_in_scope(aggregate, block))
                {
                    Some((op, _, operands)) => {
                        self.binary(op, Flags::empty(), operands, bits, block)
                    }
                    None => Ok(None),
                }
            }
            Op::Call(ref call) => self.intrinsic(value, &call.args, bits, &known),
            _ => Ok(None),
        }
    }

    fn is_only_compared(&self, value: ValueId) -> bool {
        let is_order = |&user| matches!(self.function.op(user), Some(Op::ICmp { predicate, .. }) if !matches!(predicate, IntPredicate::Eq | IntPredicate::Ne));
        self.analyses.uses.users(value).iter().all(is_order)
    }

    /// Returns a choice between two constants by a PHI that toggles, as one piece with a remainder.
    fn alternate(
        &mut self,
        condition: ValueId,
        arms: &[Cases; 2],
        block: BlockId,
    ) -> Attempt<Option<Cases>> {
        let constant = |arm: &Cases| {
            arm.single()
                .filter(|p| p.base.is_none() && arm.preconditions.is_empty())?
                .value
                .as_constant()
        };
        let is_phi = self.function.op(condition).is_some_and(Op::is_phi);
        let (true, Some(then), Some(otherwise)) = (is_phi, constant(&arms[0]), constant(&arms[1]))
        else {
            return Ok(None);
        };
        let bit = self.operand(condition, block)?;
        let bit = self.arithmetic.exact(bit, 1, Sign::Unsigned, &self.known_at(block))?;
        Ok(bit.map(|form| form.map(|p| p.scale(&(&then - &otherwise)).plus(otherwise.clone()))))
    }

    /// Returns the first arm where a condition holds, and the second elsewhere.
    fn choose(
        &mut self,
        condition: ValueId,
        arms: [Cases; 2],
        block: BlockId,
    ) -> Attempt<Option<Cases>> {
        let (mut result, known) = (Cases::default(), self.known_at(block));
        for (arm, outcome) in arms.iter().zip([true, false]) {
            let truth = self.truth(condition, outcome, block)?;
            let decision = self.arithmetic.decide(&truth, Stake::Instructions)?;
            result.adopt(arm, &decision.possible, &known)?;
            result.preconditions.add(&decision.preconditions);
            result.uncertain |= !decision.exact;
        }
        Ok(Some(result))
    }

    fn element_address(
        &mut self,
        gep: ValueId,
        base: ValueId,
        bits: u32,
        block: BlockId,
    ) -> Attempt<Option<Cases>> {
        let known = self.known_at(block);
        let mut sum = self.operand(base, block)?;
        let Some(offsets) = self.function.gep_offsets(gep) else {
            return Ok(None);
        };
        for offset in offsets {
            let (index, size) = match offset {
                GepOffset::Scaled(index, size) => (index, Int::from(size)),
                GepOffset::Field(bytes) => {
                    sum = sum.map(|p| p.plus(bytes));
                    continue;
                }
            };
            let term = match self.width(index) {
                Some(narrow) if narrow < bits => {
                    let form = self.operand(index, block)?;
                    self.arithmetic.exact(form, narrow, Sign::Signed, &known)?
                }
                Some(_) => Some(self.operand(index, block)?),
                None => None,
            };
            let Some(term) = term else {
                return Ok(None);
            };
            match sum.combine(&term, &known, |a, b| a + &b.scale(&size))?.tidy()? {
                Some(next) => sum = next,
                None => return Ok(None),
            }
        }
        Ok(Some(sum))
    }

    fn intrinsic(
        &mut self,
        call: ValueId,
        args: &[ValueId],
        bits: u32,
        known: &Set,
    ) -> Attempt<Option<Cases>> {
        let (Some(name), &[lhs, rhs]) = (self.function.intrinsic(call), args) else {
            return Ok(None);
        };
        if let Some(sign) =
            [("scmp", Sign::Signed), ("ucmp", Sign::Unsigned)].iter().find(|(n, _)| *n == name)
        {
            return self.three_way(sign.1, [lhs, rhs], self.home(call));
        }
        if self.function.ty(lhs) != self.function.ty(call) {
            return Ok(None);
        }
        let block = self.home(call);
        let (a, b) = (self.operand(lhs, block)?, self.operand(rhs, block)?);
        let kind = match name {
            "smax" => MinMax::SMax,
            "smin" => MinMax::SMin,
            "umax" | "usub.sat" => MinMax::UMax,
            "umin" => MinMax::UMin,
            "expect" => return Ok(Some(a)),
            "abs" => {
                return Ok(self.arithmetic.extremum(
                    MinMax::SMax,
                    [a.clone().map(|p| -p), a],
                    bits,
                    known,
                )?);
            }
            "uadd.sat" if bits >= 32 && a.is_closed() && b.is_closed() => {
                let Some([a, b]) =
                    self.arithmetic.both_exact([a, b], bits, Sign::Unsigned, known)?
                else {
                    return Ok(None);
                };
                let mut sum = a.combine(&b, known, |a, b| a + b)?;
                let greatest = Polynomial::constant(window(bits, Sign::Unsigned).1);
                for piece in &sum.pieces {
                    sum.preconditions.claim(
                        &greatest - &piece.value,
                        &piece.when,
                        Assumption::NoWrap,
                    );
                }
                return Ok(Some(sum));
            }
            _ => return Ok(None),
        };
        match self.arithmetic.extremum(kind, [a, b.clone()], bits, known)? {
            Some(greater) if name == "usub.sat" => {
                Ok(Some(greater.combine(&b, known, |a, b| a - b)?))
            }
            result => Ok(result),
        }
    }
}
