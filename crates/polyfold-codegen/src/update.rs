//! Recognises updates that may run in any order.
//!
//! An *update* is `x = x ∘ y`, for one element `x`, an associative and commutative `∘`, and a `y` that
//! does not use the value just read. Nothing else in the statement may use that value either. A test
//! on other data may skip the update:
//!
//! ```text
//! if (a[i] > 0) { total += b[i]; count[b[i]]++; found = 1; }       three updates
//! ```
//!
//! Two updates of one `x` by the same `∘` commute. That holds for integers, which wrap, for
//! floating-point operations that carry the flag `reassoc`, and for the greatest or least of some
//! magnitudes, since equal ones have the same bits.

use polyfold_ir::{BinaryOp, Constant, Flags, FloatPredicate, Function, Op, Type, ValueId};
use polyfold_scop::{Access, Address, Role, Statement};
use presburger::{Budget, Error};

use crate::choice::{Choice, Order};

/// A write of a statement that commutes with others of its kind.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Update {
    /// The position of the access that reads `x`. A store of a constant has none.
    pub read: Option<usize>,
    /// That of the access that writes it.
    pub write: usize,
    /// The instructions that lead from the one to the other.
    pub chain: Vec<ValueId>,
    /// The `∘`.
    pub operator: Operator,
    ty: Type,
}

/// An associative and commutative operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    /// A sum, a product or a bitwise operation.
    Binary(BinaryOp),
    /// The intrinsic for a minimum or a maximum.
    Extremum(&'static str),
    /// `y > x ? y : x`, or the same with `<`, for a floating-point magnitude `y`.
    Comparison(FloatPredicate),
    /// `x` becomes this constant.
    Assignment(ValueId),
}

impl Update {
    /// Returns the updates of a statement.
    ///
    /// # Errors
    ///
    /// If the budget runs out.
    pub fn all(function: &Function, statement: &Statement) -> Result<Vec<Update>, Error> {
        let (body, mut updates) = (Body { function, statement }, Vec::new());
        let accesses = || statement.accesses.iter().enumerate();
        for (write, written) in accesses().filter(|(_, it)| it.is_write()) {
            Budget::charge(statement.instructions.len() as u64)?;
            let mut reads = accesses().filter(|(_, it)| body.reads_back(it, written));
            let update = reads.find_map(|(read, _)| body.update(read, write));
            if let Some(update) = update.or_else(|| body.assignment(write))
                && !body.is_interrupted(&update)?
            {
                updates.push(update);
            }
        }
        Ok(updates)
    }

    /// Tells whether the two may swap where they meet at an element.
    pub fn commutes_with(&self, other: &Update) -> bool {
        self.operator == other.operator && self.ty == other.ty
    }

    /// Tells whether each lane of a vector can accumulate by itself, to be folded with the others in
    /// the end.
    pub fn is_foldable(&self) -> bool {
        match self.operator {
            Operator::Assignment(_) => self.read.is_some() && self.ty.int_bits().is_some(),
            _ => true,
        }
    }
}

/// Returns the value that an access reads or writes, unless that depends on the path to it.
pub fn moved_value(function: &Function, access: &Access) -> Option<ValueId> {
    match access.role {
        Role::Scalar(value) => Some(value),
        Role::Instruction(inst) => match function.op(inst)? {
            Op::Load { .. } => Some(inst),
            Op::Store { value, .. } => Some(*value),
            _ => None,
        },
        Role::Merge(_) => None,
    }
}

#[derive(Clone, Copy)]
struct Body<'a> {
    function: &'a Function,
    statement: &'a Statement,
}

impl Body<'_> {
    /// Tells whether `read` takes the very element that `write` replaces.
    fn reads_back(self, read: &Access, write: &Access) -> bool {
        let is_named = write.is_single() && read.is_single();
        !read.is_write()
            && read.relation.is_obviously_equal(&write.relation)
            && (is_named || self.pointer(read).is_some_and(|it| Some(it) == self.pointer(write)))
    }

    /// Returns the pointer of a load or a store that is made through it, as in `count[a[i]] += 1`. It
    /// must be aligned to its size, so that two such accesses meet wholly or not at all.
    fn pointer(self, access: &Access) -> Option<ValueId> {
        let (function, Role::Instruction(inst)) = (self.function, access.role) else { return None };
        let (Op::Load { ptr, access: how } | Op::Store { ptr, access: how, .. }) =
            function.op(inst)?
        else {
            return None;
        };
        let size = function.layout().size(function.ty(moved_value(function, access)?))?;
        (access.address != Address::Element && how.align? >= size).then_some(*ptr)
    }

    /// Returns the values that a PHI may receive from the statement's own blocks.
    fn incoming(self, phi: ValueId) -> Vec<ValueId> {
        let blocks = self.statement.branching.iter().flat_map(|it| &it.blocks);
        let blocks = blocks.chain([&self.statement.block]);
        blocks.filter_map(|&block| self.function.incoming(phi, block)).collect()
    }

    /// Returns the values that a write may store.
    fn stored(self, write: &Access) -> Vec<ValueId> {
        match write.role {
            Role::Merge(phi) => self.incoming(phi),
            _ => Vec::from_iter(moved_value(self.function, write)),
        }
    }

    /// Returns `old`, and all that the statement computes from it.
    fn derived_from(self, old: ValueId) -> Vec<ValueId> {
        let mut values = vec![old];
        loop {
            let count = values.len();
            for inst in self.statement.all_instructions() {
                let uses = || self.function.operands(inst).iter().any(|it| values.contains(it));
                values.extend((!values.contains(&inst) && uses()).then_some(inst));
            }
            if values.len() == count {
                return values;
            }
        }
    }

    fn update(self, read: usize, write: usize) -> Option<Update> {
        let (function, accesses) = (self.function, &self.statement.accesses);
        let old = moved_value(function, &accesses[read])?;
        let totals = self.derived_from(old);
        let is_total = |value: &ValueId| totals.contains(value);
        let mut others =
            accesses.iter().enumerate().filter(|&(at, it)| it.is_write() && at != write);
        let stored = self.stored(&accesses[write]);
        let is_truth = |it: &ValueId| matches!(function.op(*it), Some(Op::FCmp { .. }));
        if others.any(|(_, it)| self.stored(it).iter().any(is_total))
            || self.statement.conditions(function).iter().any(is_total)
            || !stored.iter().any(is_total)
            || stored.iter().any(|it| is_truth(it) || function.ty(*it) != function.ty(old))
        {
            return None;
        }
        let mut chain = totals[1..].to_vec();
        chain.retain(|&inst| accesses[write].role != Role::Instruction(inst));
        let mut operators = self.choice(&stored, &totals)?;
        for &inst in &chain {
            operators.extend(self.step(inst, &totals)?);
        }
        let operator = *operators.first()?;
        let is_addressed = self.pointer(&accesses[write]).is_some_and(|it| is_total(&it));
        let ty = function.ty(old).clone();
        let update = Update { read: Some(read), write, chain, operator, ty };
        (!is_addressed && operators.iter().all(|&it| it == operator)).then_some(update)
    }

    fn assignment(self, write: usize) -> Option<Update> {
        let written = &self.statement.accesses[write];
        let value = moved_value(self.function, written)?;
        let (operator, ty) = (self.constant(value)?, self.function.ty(value).clone());
        let update = Update { read: None, write, chain: Vec::new(), operator, ty };
        self.pointer(written).map(|_| update)
    }

    fn constant(self, value: ValueId) -> Option<Operator> {
        matches!(self.function.as_constant(value)?, Constant::Int(_) | Constant::Float(_))
            .then_some(Operator::Assignment(value))
    }

    /// Returns the operators by which a choice among `values` may change the total.
    fn choice(self, values: &[ValueId], totals: &[ValueId]) -> Option<Vec<Operator>> {
        values.iter().filter(|it| !totals.contains(it)).map(|&it| self.constant(it)).collect()
    }

    /// Returns the operators by which an instruction that uses one of `totals` may change it.
    fn step(self, inst: ValueId, totals: &[ValueId]) -> Option<Vec<Operator>> {
        let function = self.function;
        match *function.op(inst)? {
            Op::Phi { .. } => self.choice(&self.incoming(inst), totals),
            Op::Select { condition, if_true, if_false } if !totals.contains(&condition) => {
                self.choice(&[if_true, if_false], totals)
            }
            Op::Select { .. } => Some(vec![self.comparison(inst, totals)?]),
            // Its users answer for it.
            Op::FCmp { .. } => {
                let mut users = totals.iter().filter(|&&it| function.operands(it).contains(&inst));
                users.all(|&it| self.comparison(it, totals).is_some()).then(Vec::new)
            }
            _ => {
                let mut operands =
                    function.operands(inst).into_iter().filter(|it| totals.contains(it));
                let total = operands.next().filter(|_| operands.next().is_none())?;
                Some(vec![self.arithmetic(inst, total)?])
            }
        }
    }

    /// Returns the `∘` of a `select` that keeps the greater or the lesser of a total and a magnitude.
    fn comparison(self, select: ValueId, totals: &[ValueId]) -> Option<Operator> {
        let choice = Choice::of(self.function, select, |it| totals.contains(&it))?;
        let Order::Float(predicate) = choice.order else { return None };
        let is_own = (choice.taken, choice.kept) == (choice.new, choice.old);
        (is_own && !totals.contains(&choice.new) && self.is_magnitude(choice.new))
            .then_some(Operator::Comparison(predicate))
    }

    /// Tells whether a floating-point value is never a zero with a sign.
    fn is_magnitude(self, value: ValueId) -> bool {
        let op = self.function.op(value);
        self.function.intrinsic(value) == Some("fabs")
            || matches!(op, Some(Op::Binary { op: BinaryOp::FMul, lhs, rhs }) if lhs == rhs)
    }

    /// Returns the `∘` by which `inst` computes `total ∘ y`, if it may be regrouped.
    fn arithmetic(self, inst: ValueId, total: ValueId) -> Option<Operator> {
        use BinaryOp::{Add, And, FAdd, FMul, FSub, Mul, Or, Sub, Xor};
        let (function, own) = (self.function, self.function.inst(inst)?);
        let among = |names: &[&'static str]| {
            let name = names.iter().find(|&&it| Some(it) == function.intrinsic(inst));
            name.map(|&name| Operator::Extremum(name))
        };
        if let Some(extremum) = among(&["maxnum", "minnum", "maximumnum", "minimumnum"]) {
            let mut args = own.op.as_call()?.args.iter();
            return args.any(|&it| it != total && self.is_magnitude(it)).then_some(extremum);
        }
        if function.ty(inst).scalar().is_float() && !own.flags.contains(Flags::REASSOC) {
            return None;
        }
        match (&own.op, function.intrinsic(inst)) {
            (&Op::Binary { op: op @ (Add | Mul | And | Or | Xor | FAdd | FMul), .. }, _) => {
                Some(Operator::Binary(op))
            }
            (&Op::Binary { op: Sub, lhs, .. }, _) if lhs == total => Some(Operator::Binary(Add)),
            (&Op::Binary { op: FSub, lhs, .. }, _) if lhs == total => Some(Operator::Binary(FAdd)),
            (Op::Call(call), Some("fmuladd")) if call.args[2] == total => {
                Some(Operator::Binary(FAdd))
            }
            _ => among(&["smin", "smax", "umin", "umax"]),
        }
    }

    /// Tells whether another write of an instance may hit `x` between its read and its write.
    fn is_interrupted(self, update: &Update) -> Result<bool, Error> {
        let accesses = &self.statement.accesses;
        let time = |access: &Access| match access.role {
            Role::Instruction(inst) => {
                1 + self.statement.all_instructions().take_while(|&it| it != inst).count()
            }
            _ if access.is_write() => usize::MAX,
            _ => 0,
        };
        let written = &accesses[update.write];
        let span = time(&accesses[update.read.unwrap_or(update.write)])..=time(written);
        for (at, other) in accesses.iter().enumerate() {
            if at != update.write
                && other.is_write()
                && other.array == written.array
                && span.contains(&time(other))
                && !other.relation.is_disjoint(&written.relation)?
            {
                return Ok(true);
            }
        }
        Ok(span.is_empty())
    }
}
