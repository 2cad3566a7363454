//! How an expression relates to a loop or a block.

use polyfold_ir::{BlockId, LoopId};

use crate::evolution::Evolution;
use crate::expr::{Expr, Node};

/// How an expression changes while a loop runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopDisposition {
    /// It does not change.
    Invariant,
    /// It changes only through recurrences of that very loop.
    Computable,
    /// It changes in some other way.
    Variant,
}

/// Where an expression gets its value, relative to a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockDisposition {
    /// On every path, before the block's first instruction.
    ProperlyDominates,
    /// Inside the block.
    Dominates,
    /// Not on every path to the block's end.
    DoesNotDominate,
}

impl Evolution<'_> {
    /// Whether `e` has its value before `lp` is entered. This takes constant time.
    pub(crate) fn is_known_before(&self, e: Expr, lp: LoopId) -> bool {
        let (birth, program) = (self.exprs[e].birth, &self.program);
        let header = program.header(lp);
        birth < program.start_of(header)
            && program
                .block_at(birth)
                .is_some_and(|block| program.dominators.dominates(block, header))
    }

    /// How `e` changes while `lp` runs.
    pub fn loop_disposition(&self, e: Expr, lp: LoopId) -> LoopDisposition {
        let program = &self.program;
        if self.exprs[e].birth < program.start_of(program.header(lp)) {
            return LoopDisposition::Invariant;
        }
        let mut disposition = LoopDisposition::Invariant;
        let varies = |part| match *self.node(part) {
            Node::Unknown(value) => program.is_in_loop(value, lp),
            Node::Recurrence(own, _) if own == lp => {
                disposition = LoopDisposition::Computable;
                false
            }
            Node::Recurrence(own, _) => {
                program.dominators.dominates(program.header(lp), program.header(own))
            }
            _ => false,
        };
        if self.find(e, varies).is_some() { LoopDisposition::Variant } else { disposition }
    }

    /// Whether `e` does not change while `lp` runs.
    pub fn is_invariant(&self, e: Expr, lp: LoopId) -> bool {
        self.loop_disposition(e, lp) == LoopDisposition::Invariant
    }

    /// Whether `e` is a function of the iteration of `lp` and of what does not change in it.
    pub(crate) fn is_computable(&self, e: Expr, lp: LoopId) -> bool {
        self.loop_disposition(e, lp) != LoopDisposition::Variant
    }

    /// Where `e` gets its value, relative to `block`. A recurrence has one from the start of its
    /// loop's header.
    pub fn block_disposition(&self, e: Expr, block: BlockId) -> BlockDisposition {
        let program = &self.program;
        let mut disposition = BlockDisposition::ProperlyDominates;
        let elsewhere = |part| {
            let home = match *self.node(part) {
                Node::Unknown(value) => program.function.block_of(value).inspect(|&home| {
                    if home == block {
                        disposition = BlockDisposition::Dominates;
                    }
                }),
                Node::Recurrence(lp, _) => Some(program.header(lp)),
                _ => None,
            };
            home.is_some_and(|home| !program.dominators.dominates(home, block))
        };
        if self.find(e, elsewhere).is_some() {
            BlockDisposition::DoesNotDominate
        } else {
            disposition
        }
    }

    /// Whether `e` has its value before the first instruction of `block`.
    pub fn is_available_at(&self, e: Expr, block: BlockId) -> bool {
        self.block_disposition(e, block) == BlockDisposition::ProperlyDominates
    }
}
