//! Repairs SSA form after a value has gained further definitions.
//!
//! The blocks where the value is live on entry are found backwards from its uses. Each of them is
//! then given the definition that all its predecessors agree on, optimistically around loops, or
//! else a PHI. A block that has a PHI keeps it, so the sweeps end.

use hashbrown::HashMap;

use crate::{BlockId, Cfg, Constant, Function, Op, Position, ValueId};

impl Function {
    /// Makes each use of the instruction `value` use the nearest of its definitions: itself, or one
    /// of `copies`, each of which holds at the end of its block.
    pub fn merge_definitions(&mut self, value: ValueId, copies: &[(BlockId, ValueId)]) {
        let Some(home) = self.block_of(value) else {
            return;
        };
        let cfg = Cfg::new(self);
        let mut at_end: HashMap<_, _> = copies.iter().copied().collect();
        at_end.insert(home, value);

        // A PHI uses its operand at the end of a predecessor.
        let users: Vec<_> =
            self.all_insts().filter(|&inst| self.operands(inst).contains(&value)).collect();
        let mut pending = Vec::new();
        for &user in &users {
            match self.op(user) {
                Some(Op::Phi { incoming }) => pending
                    .extend(incoming.iter().filter(|edge| edge.1 == value).map(|edge| edge.0)),
                _ => pending.extend(self.block_of(user)),
            }
        }
        let mut live = vec![false; self.block_count()];
        while let Some(block) = pending.pop() {
            if !at_end.contains_key(&block) && !std::mem::replace(&mut live[block.index()], true) {
                pending.extend(cfg.predecessors(block));
            }
        }

        let ty = self.ty(value).clone();
        let mut phis = Vec::new();
        let mut open: Vec<_> =
            cfg.reverse_postorder().iter().copied().filter(|block| live[block.index()]).collect();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            open.retain(|&block| {
                let mut arriving =
                    cfg.predecessors(block).iter().filter_map(|from| at_end.get(from).copied());
                let Some(mut reaching) = arriving.next() else {
                    return true;
                };
                let agreed = arriving.all(|other| other == reaching);
                if !agreed {
                    let first = Position::Before(self.insts(block)[0]);
                    reaching = self.insert(first, Op::Phi { incoming: Vec::new() }, ty.clone());
                    phis.push((block, reaching));
                }
                changed |= at_end.insert(block, reaching) != Some(reaching);
                agreed
            });
        }

        let poison = self.constant(ty, Constant::Poison);
        let reaching = |block| at_end.get(&block).copied().unwrap_or(poison);
        for user in users {
            let here = self.block_of(user).map_or(poison, reaching);
            match &mut self.inst_mut(user).op {
                Op::Phi { incoming } => {
                    incoming
                        .iter_mut()
                        .filter(|edge| edge.1 == value)
                        .for_each(|edge| edge.1 = reaching(edge.0));
                }
                op => op.map_operands(|operand| if operand == value { here } else { operand }),
            }
        }
        for (block, phi) in phis {
            let edges = self
                .blocks()
                .iter()
                .flat_map(|&from| self.successors(from).into_iter().map(move |to| (from, to)));
            let incoming = edges
                .filter(|edge| edge.1 == block)
                .map(|(from, _)| (from, reaching(from)))
                .collect();
            self.inst_mut(phi).op = Op::Phi { incoming };
        }
    }
}
