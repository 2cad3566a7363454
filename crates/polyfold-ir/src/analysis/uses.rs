//! Use lists.

use smallvec::SmallVec;

use crate::{Function, ValueId};

/// The instructions that use each value. Debug records are not uses.
#[derive(Clone, Debug)]
pub struct Uses {
    users: Vec<SmallVec<[ValueId; 4]>>,
}

impl Uses {
    /// Collects the uses in a function.
    pub fn new(function: &Function) -> Uses {
        let mut users = vec![SmallVec::new(); function.value_count()];
        for inst in function.all_insts() {
            for operand in function.operands(inst) {
                if users[operand.index()].last() != Some(&inst) {
                    users[operand.index()].push(inst);
                }
            }
        }
        Uses { users }
    }

    /// Returns the users of a value, each once, in the order of the text.
    pub fn users(&self, value: ValueId) -> &[ValueId] {
        self.users.get(value.index()).map_or(&[], |users| users)
    }
}
