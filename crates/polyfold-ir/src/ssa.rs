//! Repairs SSA form after a value has gained further definitions.
//!
//! The blocks where the value is live on entry are found backwards from its uses. Each of them is
//! then given the definition that all its predecessors agree on, optimistically around loops, or
//! else a PHI. A block that has a PHI keeps it, so the sweeps end.

use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};

use crate::{BlockId, Cfg, Constant, Function, Op, Position, Uses, ValueId};

impl Function {
    /// Makes each use of each instruction among the keys use the nearest of its definitions: itself,
    /// or one of its copies, each of which holds at the end of its block. No copy may be a key.
    pub fn merge_definitions(&mut self, copies: &BTreeMap<ValueId, Vec<(BlockId, ValueId)>>) {
        let (cfg, uses) = (Cfg::new(self), Uses::new(self));
        for (&value, copies) in copies {
            self.merge(value, copies, uses.users(value), &cfg);
        }
    }

    fn merge(
        &mut self,
        value: ValueId,
        copies: &[(BlockId, ValueId)],
        users: &[ValueId],
        cfg: &Cfg,
    ) {
        let Some(home) = self.block_of(value) else {
            return;
        };
        let mut at_end: HashMap<_, _> = copies.iter().copied().collect();
        at_end.insert(home, value);

        // A PHI uses its operand at the end of a predecessor.
        let mut pending = Vec::new();
        for &user in users {
            match self.op(user) {
                Some(Op::Phi { incoming }) => pending
                    .extend(incoming.iter().filter(|edge| edge.1 == value).map(|edge| edge.0)),
                _ => pending.extend(self.block_of(user)),
            }
        }
        let mut live = HashSet::new();
        while let Some(block) = pending.pop() {
            if !at_end.contains_key(&block) && live.insert(block) {
                pending.extend(cfg.predecessors(block));
            }
        }

        let ty = self.ty(value).clone();
        let mut phis = Vec::new();
        let mut open: Vec<_> = live.into_iter().filter(|&block| cfg.is_reachable(block)).collect();
        open.sort_unstable_by_key(|&block| cfg.rank(block));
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
        for &user in users {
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
            let edges = cfg
                .predecessors(block)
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
