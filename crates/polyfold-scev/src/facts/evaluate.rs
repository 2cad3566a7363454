//! Running a loop on constants.
//!
//! When the PHIs that a value depends on start at constants, its value in each iteration follows
//! by plain evaluation, whatever the operations are, loads from constant globals included. The
//! number of iterations is bounded.

use hashbrown::HashMap;
use polyfold_ir::{BinaryOp, Constant, Int, LoopId, Op, Type, ValueId};

use crate::evolution::Evolution;
use crate::expr::{Expr, Node};

/// The most iterations that are run.
const MAX_ITERATIONS: u64 = 100;
/// The longest chain of instructions without an expression that is followed in one iteration.
const MAX_CHAIN: u32 = 24;

/// The state of a loop at the start of an iteration.
pub(crate) struct Iteration {
    lp: LoopId,
    /// The number of the iteration, if it is known.
    number: Option<u64>,
    /// The values of unknowns, starting with the PHIs of the header. `None` where there is none.
    values: HashMap<ValueId, Option<Expr>>,
}

impl Iteration {
    /// Any iteration in which `phi` is `value`.
    pub(crate) fn with_phi(lp: LoopId, phi: ValueId, value: Expr) -> Self {
        Self { lp, number: None, values: [(phi, Some(value))].into_iter().collect() }
    }
}

impl Evolution<'_> {
    /// The constant that an instruction yields, given a way to evaluate its operands.
    pub(super) fn fold_instruction(
        &mut self,
        value: ValueId,
        mut operand: impl FnMut(&mut Self, ValueId) -> Option<Expr>,
    ) -> Option<Expr> {
        let mut int = |this: &mut Self, value| {
            operand(this, value).and_then(|e| this.as_constant(e).cloned())
        };
        self.program.block_at(self.program.definition(value))?;
        let result = match *self.program.function.op(value)? {
            Op::Binary { op, lhs, rhs } => fold_binary(op, &int(self, lhs)?, &int(self, rhs)?)?,
            Op::ICmp { predicate, lhs, rhs } => {
                Int::from_bool(predicate.holds(&int(self, lhs)?, &int(self, rhs)?))
            }
            Op::Select { condition, if_true, if_false } => {
                let chosen = if int(self, condition)?.is_one() { if_true } else { if_false };
                return operand(self, chosen).filter(|&e| self.is_fixed(e));
            }
            Op::Load { ptr, ref access } if access.is_simple() => {
                let base = self.of(ptr).map(|address| self.pointer_base(address))?;
                self.constant_contents(base)?;
                let address = operand(self, ptr)?;
                self.load_constant(address, self.program.function.ty(value).int_bits()?)?
            }
            _ => return None,
        };
        Some(self.constant(result))
    }

    /// Whether `e` is a constant, or a constant offset from a global.
    fn is_fixed(&self, e: Expr) -> bool {
        let varies = |part| match *self.node(part) {
            Node::Constant(_) | Node::Add(_) => false,
            Node::Unknown(value) => self.program.function.as_global(value).is_none(),
            _ => true,
        };
        self.find(e, varies).is_none()
    }

    fn constant_contents(&self, base: Expr) -> Option<(&Type, &Constant)> {
        let &Node::Unknown(value) = self.node(base) else {
            return None;
        };
        let global = self.program.function.as_global(value)?;
        let variable = global.as_variable().filter(|variable| variable.is_constant)?;
        let replaceable =
            global.is_interposable() || global.qualifiers.has("externally_initialized");
        Some((&variable.ty, variable.initializer.as_ref().filter(|_| !replaceable)?))
    }

    /// The integer at `address`, if it is exactly one member of a constant global.
    fn load_constant(&mut self, address: Expr, width: u32) -> Option<Int> {
        let offset = self.pointer_offset(address);
        let mut offset = self.as_constant(offset)?.to_u64()?;
        let layout = self.program.function.layout();
        let (mut ty, mut contents) = self.constant_contents(self.pointer_base(address))?;
        loop {
            let inside =
                offset.checked_add(u64::from(width).div_ceil(8))? <= layout.store_size(ty)?;
            let members = match contents {
                _ if !inside => return None,
                Constant::Int(int) => return (int.bits() == width).then(|| int.clone()),
                Constant::Zero => return Some(Int::zero(width)),
                Constant::Bytes(bytes) => {
                    return (width == 8)
                        .then_some(Int::new(8, (*bytes.get(offset as usize)?).into()));
                }
                Constant::Aggregate(members) => members,
                _ => return None,
            };
            let (index, start) = match ty {
                Type::Struct(fields) => (0..members.len()).rev().find_map(|i| {
                    Some(i).zip(layout.field_offset(fields, i).filter(|&at| at <= offset))
                })?,
                Type::Array(array) => {
                    let size = layout.size(&array.element)?;
                    (offset.checked_div(size)? as usize, offset - offset % size)
                }
                _ => return None,
            };
            let member = members.get(index)?;
            (ty, contents, offset) = (&member.ty, &member.value, offset - start);
        }
    }

    /// The constant that `e` is in an iteration.
    pub(crate) fn evaluate(&mut self, e: Expr, iteration: &mut Iteration) -> Option<Expr> {
        self.evaluate_within(e, iteration, MAX_CHAIN)
    }

    fn evaluate_within(&mut self, e: Expr, iteration: &mut Iteration, chain: u32) -> Option<Expr> {
        let mut failed = false;
        let result = self.rewrite(e, |this, part| {
            let known = match *this.node(part) {
                _ if failed => None,
                Node::Unknown(value) if this.program.function.as_global(value).is_some() => {
                    Some(part)
                }
                Node::Unknown(value) => this.evaluate_unknown(value, iteration, chain),
                Node::Recurrence(lp, _) => {
                    iteration.number.filter(|_| lp == iteration.lp).and_then(|number| {
                        let number = this.int(64, number as i64);
                        this.at_iteration(part, number)
                    })
                }
                _ => return None,
            };
            failed |= known.is_none();
            known.or(Some(part))
        });
        (!failed && self.is_fixed(result)).then_some(result)
    }

    fn evaluate_unknown(
        &mut self,
        value: ValueId,
        iteration: &mut Iteration,
        chain: u32,
    ) -> Option<Expr> {
        if let Some(&known) = iteration.values.get(&value) {
            return known;
        }
        let chain = chain.checked_sub(1)?;
        let result = self.fold_instruction(value, |this, operand| {
            let e = this.of(operand)?;
            this.evaluate_within(e, iteration, chain)
        });
        iteration.values.insert(value, result);
        result
    }

    /// The state in which `lp` is entered.
    pub(crate) fn first_iteration(&mut self, lp: LoopId) -> Iteration {
        let mut values = HashMap::new();
        for &phi in self.program.function.phis(self.program.header(lp)) {
            if self.of(phi).is_some_and(|e| *self.node(e) == Node::Unknown(phi))
                && let Some((entry, _)) = self.program.entry_and_repeat(phi, lp)
            {
                let start = self.of(entry).map(|start| self.at_scope(start, Some(lp)));
                values.insert(phi, start.filter(|&start| self.is_fixed(start)));
            }
        }
        Iteration { lp, number: Some(0), values }
    }

    /// The state after the back edge, unless enough iterations have been run.
    pub(crate) fn next_iteration(&mut self, mut current: Iteration) -> Option<Iteration> {
        let (lp, number) = (current.lp, current.number.filter(|&number| number < MAX_ITERATIONS)?);
        let mut values = HashMap::new();
        for &phi in self.program.function.phis(self.program.header(lp)) {
            if current.values.get(&phi).is_some_and(Option::is_some) {
                let repeat =
                    self.program.entry_and_repeat(phi, lp).and_then(|(_, repeat)| self.of(repeat));
                values.insert(phi, repeat.and_then(|repeat| self.evaluate(repeat, &mut current)));
            }
        }
        Some(Iteration { lp, number: Some(number + 1), values })
    }

    /// The constant that `phi` is in the iteration `last`.
    pub(super) fn run_to(&mut self, phi: ValueId, lp: LoopId, last: u64) -> Option<Expr> {
        let mut iteration = Some(self.first_iteration(lp)).filter(|_| last <= MAX_ITERATIONS)?;
        for _ in 0..last {
            (*iteration.values.get(&phi)?)?;
            iteration = self.next_iteration(iteration)?;
        }
        *iteration.values.get(&phi)?
    }
}

fn fold_binary(op: BinaryOp, a: &Int, b: &Int) -> Option<Int> {
    let amount =
        || b.to_u64().filter(|&amount| amount < a.bits().into()).map(|amount| amount as u32);
    match op {
        BinaryOp::And => Some(a & b),
        BinaryOp::Or => Some(a | b),
        BinaryOp::Xor => Some(a ^ b),
        BinaryOp::Shl => Some(a.shl(amount()?)),
        BinaryOp::LShr => Some(a.lshr(amount()?)),
        BinaryOp::AShr => Some(a.ashr(amount()?)),
        BinaryOp::SDiv => a.sdiv(b),
        BinaryOp::SRem => a.srem(b),
        _ => None,
    }
}
