//! Finds closed forms for the PHIs of loop headers, by guess and induction.
//!
//! Each guess starts at the PHI's first value. Scalar evolution supplies most steps. Where it has
//! none, the PHI is first taken for constant; the value that then comes back along the back edge
//! shows the step, and the region is traced again. A guess stands only if the back edge brings
//! what it predicts for the next iteration.

use hashbrown::HashSet;
use polyfold_ir::{BinaryOp, BlockId, CastOp, LoopId, Op, ValueId};
use polyfold_scev::{CastKind, Expr, Node, Sign};
use presburger::{DimKind, Int, Set};

use super::Tracer;
use crate::attempt::{Attempt, Correction, Guess};
use crate::cases::NARROW_BITS;
use crate::cases::number;
use crate::cases::{Cases, Piece};
use crate::polynomial::{Atom, Polynomial, power_of_two};
use crate::triangular::{cancel_triangles, sum_of_steps};

/// The most PHIs that may pass their values round in a circle, as swapped buffers do.
const MAX_PERIOD: usize = 4;

/// The most instructions that may compute a PHI's next value, if evolution does not know it.
const MAX_SLICE: usize = 48;

/// The greatest start and step of a counter outside the region that may stand for others.
const MAX_OUTER_STEP: i64 = 64;

/// The most guesses at one PHI.
const MAX_GUESSES: usize = 3;

impl Tracer<'_, '_> {
    /// Gives a form to each PHI of a loop's header, and returns those that are guesses.
    pub(super) fn guess_recurrences(&mut self, id: LoopId) -> Attempt<Vec<ValueId>> {
        let header = self.analyses.loops[id].header;
        let depth = self.outline.nest(header).len();
        let mut guessed = Vec::new();
        for &phi in self.function.phis(header) {
            if self.width(phi).is_some()
                && !self.retry.opaque.contains(&phi)
                && let Some(form) = self.guess(phi, id, depth - 1)?
                && let Some(mut form) = form.tidy()?
            {
                let entering = self.function.terminator(self.analyses.loops[id].entries[0]);
                self.rely(&std::mem::take(&mut form.preconditions), entering);
                self.memo.forms.insert((phi, depth), form);
                guessed.push(phi);
            }
        }
        Ok(guessed)
    }

    /// Returns a counter of a loop outside the region in terms of another of that loop. Compilers keep
    /// `k` and `k + 1` in two PHIs, and as two parameters they would hide that rows differ.
    pub(super) fn outer_counter(&mut self, phi: ValueId) -> Attempt<Option<Cases>> {
        let function = self.function;
        // The block from which it starts, its first value and its step.
        let progression = |phi: ValueId| {
            let Some(Op::Phi { incoming }) = function.op(phi) else { return None };
            let [a, b] = incoming[..] else { return None };
            let ((from, first), (_, next)) =
                if function.as_int(a.1).is_some() { (a, b) } else { (b, a) };
            let &Op::Binary { op: BinaryOp::Add, lhs, rhs } = function.op(next)? else {
                return None;
            };
            let [first, step] = [first, rhs].map(|it| function.as_int(it).map(number));
            Some((from, first?, step?)).filter(|_| lhs == phi)
        };
        let (Some((from, first, step)), Some(header)) = (progression(phi), function.block_of(phi))
        else {
            return Ok(None);
        };
        // A wide counter that starts near zero and takes short steps never overflows to poison.
        let is_small = |number: &Int| !number.is_negative() && *number <= MAX_OUTER_STEP;
        let mut twins = function.phis(header).iter().filter_map(|&twin| {
            let (its_from, start, its_step) = progression(twin)?;
            let is_wide =
                self.width(twin) == Some(64) && !self.analyses.bypassed_values.contains(&twin);
            (is_wide && its_from == from && its_step == step && is_small(&start) && is_small(&step))
                .then_some((start, twin))
        });
        match twins.next().filter(|&(_, twin)| twin != phi) {
            Some((start, twin)) => Ok(Some(self.opaque(twin)?.map(|p| p.plus(&first - &start)))),
            None => Ok(None),
        }
    }

    fn next_value(&self, phi: ValueId, id: LoopId) -> Option<ValueId> {
        self.function.incoming(phi, self.analyses.loops[id].latch()?)
    }

    fn first_form(&mut self, phi: ValueId, preheader: BlockId) -> Attempt<Cases> {
        let first = self.function.incoming(phi, preheader).expect("a PHI covers its predecessors");
        let form = self.operand(first, preheader)?;
        let is_plain_data = !form.uncertain && form.preconditions.is_empty();
        let is_known = form.is_determined() && !form.preconditions.foresee_a_check();
        if is_known || is_plain_data { Ok(form) } else { self.opaque(first) }
    }

    fn guess(&mut self, phi: ValueId, id: LoopId, depth: usize) -> Attempt<Option<Cases>> {
        let preheader = self.analyses.loops[id].entries[0];
        let (known, counter) = (self.known_at(preheader), Polynomial::counter(depth));
        let mut result = Cases::default();
        if let Some(circle) = self.circle(phi, id) {
            let phase = counter.modulo(&Int::from(circle.len())).expect("a counter is linear");
            for (turn, member) in (0i64..).zip(circle) {
                let now = self.symbols.zero(&phase.plus(-turn))?;
                let mut form = self.first_form(member, preheader)?;
                result.preconditions.add(&std::mem::take(&mut form.preconditions));
                result.adopt(&form, &now, &known)?;
            }
            return Ok(Some(result).filter(Cases::is_determined));
        }
        let guess = match self.retry.guesses.get(&phi) {
            Some((guess, _)) => guess.clone(),
            None => match self.evolved_step(phi, id)? {
                Some(step) => Guess::Step(step),
                None if self.feeds_itself(phi, id).is_some() => {
                    Guess::Step(self.arithmetic.plain(None, Polynomial::ZERO))
                }
                None => return Ok(None),
            },
        };
        let mut first = self.first_form(phi, preheader)?;
        let preconditions = std::mem::take(&mut first.preconditions);
        match guess {
            Guess::Step(step) => {
                let Some(total) = step.try_map(|step| sum_of_steps(step, depth)) else {
                    return Ok(None);
                };
                result = first.combine(&total, &known, |a, b| a + b)?
            }
            Guess::Later(later) => {
                result.adopt(&first, &self.symbols.non_negative(&-&counter)?, &known)?;
                result.adopt(&later, &self.symbols.non_negative(&counter.plus(-1))?, &known)?;
            }
        }
        // Only the start is taken on trust; the rest is verified.
        Ok(Some(Cases { preconditions, ..result }))
    }

    /// Returns the PHIs whose first values `phi` takes in turn.
    fn circle(&self, phi: ValueId, id: LoopId) -> Option<Vec<ValueId>> {
        let phis = self.function.phis(self.analyses.loops[id].header);
        let mut circle = vec![phi];
        while circle.len() <= MAX_PERIOD {
            match self
                .next_value(circle[circle.len() - 1], id)
                .filter(|next| phis.contains(next))?
            {
                next if next == phi => return Some(circle),
                next => circle.push(next),
            }
        }
        None
    }

    /// Returns whether the next value of a PHI depends on the PHI, unless it looks like data.
    fn feeds_itself(&mut self, phi: ValueId, id: LoopId) -> Option<bool> {
        let (function, loops) = (self.function, &self.analyses.loops);
        let (mut seen, mut pending) = (HashSet::new(), vec![self.next_value(phi, id)?]);
        while let Some(value) = pending.pop() {
            let is_inside = function.block_of(value).is_some_and(|block| loops.contains(id, block));
            if !is_inside || !seen.insert(value) || value == phi {
                continue;
            }
            self.width(value).filter(|_| seen.len() <= MAX_SLICE)?;
            match *function.op(value)? {
                Op::Load { ptr, .. } => {
                    let address = self.evolution.of(ptr)?;
                    let is_fixed =
                        self.outline.loops.iter().all(|&l| self.evolution.is_invariant(address, l));
                    // After a store of bytes, C++ loads the table's own address again.
                    let is_row = self.relied.tables.may_hold(function, value, ptr)
                        && (matches!(self.evolution.node(address), Node::Recurrence(..))
                            || self.is_in_reloaded_table(ptr));
                    ((is_fixed || is_row) && !self.retry.opaque.contains(&value)).then_some(())?;
                }
                Op::Binary { op, lhs, rhs } if lhs == phi || rhs == phi => {
                    matches!(op, BinaryOp::Add | BinaryOp::Sub | BinaryOp::Or | BinaryOp::And)
                        .then_some(())?;
                    pending.extend([lhs, rhs]);
                }
                Op::Cast { op: CastOp::Bitcast, .. } => return None,
                _ => pending.extend(function.operands(value)),
            }
        }
        Some(seen.contains(&phi))
    }

    fn evolved_step(&mut self, phi: ValueId, id: LoopId) -> Attempt<Option<Cases>> {
        let Some(expr) = self.evolution.of(phi) else {
            return Ok(None);
        };
        match self.evolution.node(expr) {
            Node::Recurrence(own, operands) if *own == id && operands.len() == 2 => {
                let step = self.expression(operands[1], self.analyses.loops[id].entries[0])?;
                Ok(step.filter(Cases::is_closed))
            }
            _ => Ok(None),
        }
    }

    /// Returns the form of an integer evolution whose leaves `block` can see.
    fn expression(&mut self, expr: Expr, block: BlockId) -> Attempt<Option<Cases>> {
        let (bits, known) = (self.evolution.width(expr), self.known_at(block));
        let node = self.evolution.node(expr).clone();
        let mut parts = Vec::new();
        for &part in self.evolution.operands(expr).iter() {
            parts.push(self.expression(part, block)?);
        }
        let Some(parts) = parts.into_iter().collect::<Option<Vec<_>>>().filter(|_| bits <= 64)
        else {
            return Ok(None);
        };
        let fold = |parts: Vec<Cases>, both: &dyn Fn(Cases, Cases) -> Attempt<Option<Cases>>| {
            let mut parts = parts.into_iter();
            let first = parts.next();
            parts.try_fold(first, |sum, part| {
                match sum.map(|sum| both(sum, part)).transpose()?.flatten() {
                    Some(form) => Attempt::Ok(form.tidy()?),
                    None => Ok(None),
                }
            })
        };
        let form = match node {
            Node::Constant(value) => {
                Some(self.arithmetic.plain(None, Polynomial::constant(number(&value))))
            }
            Node::Unknown(value) if self.function.ty(value).is_int() => {
                Some(self.operand(value, block)?)
            }
            Node::Cast(CastKind::Truncate, _) => parts.into_iter().next(),
            Node::Cast(kind @ (CastKind::SignExtend | CastKind::ZeroExtend), from) => {
                let sign = if kind == CastKind::SignExtend { Sign::Signed } else { Sign::Unsigned };
                self.arithmetic.exact(parts[0].clone(), self.evolution.width(from), sign, &known)?
            }
            Node::Add(_) => fold(parts, &|a, b| Ok(Some(a.combine(&b, &known, |a, b| a + b)?)))?,
            Node::Mul(_) => fold(parts, &|a, b| Ok(Some(a.combine(&b, &known, |a, b| a * b)?)))?,
            Node::MinMax(kind, _) => {
                fold(parts, &|a, b| Ok(self.arithmetic.extremum(kind, [a, b], bits, &known)?))?
            }
            Node::Recurrence(id, _) => {
                match (self.outline.nest(block).iter().position(|&l| l == id), &parts[..]) {
                    (Some(depth), [start, step]) => Some(
                        start
                            .combine(step, &known, |a, b| a + &(b * &Polynomial::counter(depth)))?,
                    ),
                    _ => None,
                }
            }
            _ => None,
        };
        Ok(form.map(|form| form.map(|p| p.wrap(bits))))
    }

    /// Proves each guess on the iterations in `running` that take the back edge, or asks for
    /// another attempt with better ones.
    pub(super) fn verify_recurrences(
        &mut self,
        id: LoopId,
        guessed: &[ValueId],
        running: &Set,
    ) -> Attempt<()> {
        let natural = &self.analyses.loops[id];
        let (header, latch) = (natural.header, natural.latches[0]);
        let depth = self.outline.nest(header).len() - 1;
        let back = self.control.flows[&(latch, header)].when.clone();
        let repeating = back.intersect(running)?.coalesce()?;
        let (mut better, mut opaque) = (Vec::new(), Vec::new());
        for &phi in guessed {
            let arriving = self.next_value(phi, id).expect("the loop has one latch");
            let (guess, mut next) = (self.operand(phi, header)?, self.operand(arriving, header)?);
            let usable = !next.uncertain && !next.preconditions.foresee_a_check();
            if usable && self.agree(&self.shift(&guess, depth, 1)?, &next, phi, &repeating)? {
                next.preconditions = next.preconditions.within(&back)?;
                self.rely(&next.preconditions, self.function.terminator(latch));
                continue;
            }
            let failures = self.retry.guesses.get(&phi).map_or(1, |(_, failures)| failures + 1);
            match self
                .improve(phi, id, [guess, next], &repeating)?
                .filter(|_| usable && failures < MAX_GUESSES)
            {
                Some(guess) => better.push((phi, (guess, failures))),
                None => opaque.push(phi),
            }
        }
        if better.is_empty() && opaque.is_empty() {
            return Ok(());
        }
        // A guess that gives a whole value has the wrong guesses of the loops around it built in.
        let is_inner = |phi| {
            self.function
                .block_of(phi)
                .is_some_and(|b| b != header && self.analyses.loops.contains(id, b))
        };
        let mut guesses = self.retry.guesses.clone();
        guesses.extend(better);
        guesses.retain(|&phi, (guess, _)| !is_inner(phi) || matches!(guess, Guess::Step(_)));
        let representatives = self.memo.representatives.clone();
        Err(Correction::Recurrences { opaque, guesses, representatives }.into())
    }

    /// Returns a form as it is `by` iterations later.
    fn shift(&self, form: &Cases, depth: usize, by: i64) -> Attempt<Cases> {
        self.substitute(form, depth, &Polynomial::counter(depth).plus(by))
    }

    /// Returns a form with `value` in place of a counter.
    fn substitute(&self, form: &Cases, depth: usize, value: &Polynomial) -> Attempt<Cases> {
        let mut shifted = form.clone().map(|p| p.substitute(&Atom::Counter(depth), value));
        for piece in &mut shifted.pieces {
            piece.when = self.symbols.substitute(&piece.when, depth, value)?;
        }
        Ok(shifted)
    }

    /// Returns whether two forms of a PHI are equal on `set`, where no counter is negative.
    fn agree(&self, a: &Cases, b: &Cases, phi: ValueId, set: &Set) -> Attempt<bool> {
        let bits = self.width(phi).expect("only a value with a width is guessed");
        let depth = self.outline.nest(self.home(phi)).len() - 1;
        for (when, left, right) in a.pairs(b, set)? {
            let mut difference = cancel_triangles(&(&left.value - &right.value)).wrap(bits);
            if bits <= NARROW_BITS {
                difference = difference.modulo(&power_of_two(bits)).unwrap_or(difference);
            }
            if !difference.is_affine() && when.intersect(set)?.lower_bound(depth, 1)?.is_empty()? {
                difference = difference.substitute(&Atom::Counter(depth), &Polynomial::ZERO);
            }
            let differ = match left.base == right.base {
                true if difference.is_zero() => continue,
                true if difference.is_affine() => {
                    when.intersect(&self.symbols.non_zero(&difference)?)?
                }
                _ => when,
            };
            if !differ.is_disjoint(set)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Draws a better guess from the value that followed a wrong one.
    fn improve(
        &mut self,
        phi: ValueId,
        id: LoopId,
        [guess, next]: [Cases; 2],
        repeating: &Set,
    ) -> Attempt<Option<Guess>> {
        let depth = self.outline.nest(self.analyses.loops[id].header).len() - 1;
        if self.feeds_itself(phi, id) == Some(false) {
            let later = self.shift(&next, depth, -1)?;
            return Ok(self.partition(later, &self.symbols.universe())?.map(Guess::Later));
        }
        let mut step = next.combine(&guess, repeating, |a, b| a - b)?;
        step.pieces.iter_mut().for_each(|piece| piece.base = None);
        let Some(step) = self.partition(step, repeating)? else {
            return Ok(None);
        };
        let counter = Atom::Counter(depth);
        let mut has_phases = false;
        // A step that grows with the counter walks a packed triangle.
        let may_grow = step.pieces.len() == 1 && !self.retry.has_no_triangles;
        for piece in &step.pieces {
            if !piece.value.is_closed() || !may_grow && piece.value.leaves().contains(&counter) {
                return Ok(None);
            }
            has_phases |= piece.when.involves(DimKind::Set, depth..=depth)?;
        }
        if !has_phases {
            return Ok(Some(Guess::Step(step)));
        }
        // The first step may differ from the others, as that of a stepping iterator does.
        let first = self.substitute(
            &guess.combine(&step, repeating, |a, b| a + b)?,
            depth,
            &Polynomial::ZERO,
        )?;
        let others = self.substitute(&step, depth, &Polynomial::constant(1))?;
        let since = Polynomial::from(counter).plus(-1);
        let later = first.combine(&others, repeating, |a, b| a + &(b * &since))?;
        Ok(self.partition(later, &self.symbols.universe())?.map(Guess::Later))
    }

    /// Keeps the pieces of a closed form that matter on `set`, and widens them to a partition of
    /// all iterations: the next attempt may reach others.
    fn partition(&self, form: Cases, set: &Set) -> Attempt<Option<Cases>> {
        let (mut result, mut rest) = (Cases::default(), self.symbols.universe());
        let Some(form) = form.tidy()?.filter(Cases::is_determined) else {
            return Ok(None);
        };
        for piece in form.pieces {
            if !piece.when.is_disjoint(set)? {
                let when = piece.when.gist(set)?.intersect(&rest)?;
                rest = rest.subtract(&when)?;
                result.pieces.push(Piece { when, ..piece });
            }
        }
        result
            .pieces
            .extend(result.pieces.first().cloned().map(|first| Piece { when: rest, ..first }));
        Ok(result.tidy()?)
    }
}
