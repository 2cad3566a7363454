//! What the lanes, copies and threads of a loop each have for themselves.

use std::collections::BTreeSet;

use polyfold_ir::ValueId;
use polyfold_schedule::code::Code;
use polyfold_scop::ArrayId;
use presburger::{Error, Int};

use super::{Copy, Lowering, Run};
use crate::nest::statement::{is_bound_to_thread, slot_type};
use crate::nest::{LoopKind, Node, Poly, Slot};
use crate::target::{ControlRegister, has_runtime};
use crate::{Operator, Update};

/// The scalars and temporaries that the iterations of a loop write.
#[derive(Default)]
pub(super) struct Sharing {
    /// Those that carry nothing from one iteration to another.
    pub(super) private: Vec<ArrayId>,
    pub(super) totals: Vec<Total>,
}

/// A scalar that some statements only update, all by one operator.
pub(super) struct Total {
    pub(super) array: ArrayId,
    pub(super) operator: Operator,
    /// The instructions of the updates.
    pub(super) chain: Vec<ValueId>,
}

impl Lowering<'_> {
    pub(super) fn threads(
        &mut self,
        run: Run<'_>,
        count: &Poly,
        mut private: Vec<ArrayId>,
    ) -> Result<Option<Node>, Error> {
        let (function, scop) = (self.function, self.scop);
        private.retain(|&array| slot_type(function, scop.array(array)).is_none());
        let register = ControlRegister::of(function, self.target);
        let is_free =
            |&at: &usize| !is_bound_to_thread(function, scop, &scop.statements[at], register);
        let is_possible = function.layout().pointer_bits(0) == 64
            && has_runtime(function, self.target)
            && self.statements_in(&run.source.body).iter().all(is_free);
        if !is_possible || count.upper_bound().is_some_and(|most| most <= Int::ONE) {
            return Ok(None);
        }
        self.is_threaded = true;
        let node = self.repeat(count, None, LoopKind::Threads(private), |this, iteration| {
            this.code(&run.source.body, &run.at(iteration))
        });
        self.is_threaded = false;
        node.map(Some)
    }

    pub(super) fn statements_in(&self, code: &Code) -> BTreeSet<usize> {
        match code {
            Code::Call { name, .. } => self.positions.get(name).copied().into_iter().collect(),
            _ => code.children().into_iter().flat_map(|child| self.statements_in(child)).collect(),
        }
    }

    /// Returns how the iterations of `body` share what they write, unless that ties them together.
    pub(super) fn sharing(&self, body: &Code) -> Result<Option<Sharing>, Error> {
        let inside = self.statements_in(body);
        let accesses = |within: bool| {
            let statements = self.scop.statements.iter().enumerate();
            let chosen =
                statements.filter(|(at, _)| inside.contains(at) == within).collect::<Vec<_>>();
            chosen.into_iter().flat_map(|(_, statement)| &statement.accesses)
        };
        let mut sharing = Sharing::default();
        for array in accesses(true)
            .filter(|access| access.is_write())
            .map(|write| write.array)
            .collect::<BTreeSet<_>>()
        {
            if self.program.private.contains(&array)
                && accesses(false).all(|access| access.array != array)
            {
                sharing.private.push(array);
            } else if slot_type(self.function, self.scop.array(array)).is_some() {
                let Some(total) = self.total(array, &inside)? else { return Ok(None) };
                sharing.totals.push(total);
            }
        }
        Ok(Some(sharing))
    }

    /// Returns a scalar that some statements write as their total, if it is one.
    fn total(&self, scalar: ArrayId, statements: &BTreeSet<usize>) -> Result<Option<Total>, Error> {
        let (mut updates, mut accesses) = (Vec::new(), 0);
        for statement in statements.iter().map(|&at| &self.scop.statements[at]) {
            let is_own = |it: &Update| statement.accesses[it.write].array == scalar;
            updates.extend(Update::all(self.function, statement)?.into_iter().filter(is_own));
            accesses += statement.accesses.iter().filter(|it| it.array == scalar).count();
        }
        let is_alike = |it: &Update| it.is_foldable() && it.commutes_with(&updates[0]);
        let is_total = accesses == 2 * updates.len() && updates.iter().all(is_alike);
        let chain = updates.iter().flat_map(|it| &it.chain).copied().collect();
        Ok(is_total.then(|| Total { array: scalar, operator: updates[0].operator, chain }))
    }

    /// Gives a copy slots of its own for the scalars among `private`.
    pub(super) fn privatize(&mut self, copy: &mut Copy, private: &[ArrayId]) {
        for array in private {
            if let Some(slot) = &mut copy.scalars[array.0] {
                *slot =
                    self.add_slot(Slot { ty: self.slots[slot.0].ty.clone(), lanes: self.lanes });
            }
        }
    }
}
