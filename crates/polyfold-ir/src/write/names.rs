//! Gives every block and value of an edited function a name of its own.
//!
//! What was read keeps its name, since older ids choose first. LLVM lets numbers skip but not
//! go back, so a numbered value keeps its number unless an edit moved a higher one before it.

use hashbrown::{HashMap, HashSet};

use crate::name::{spell, unspell};
use crate::{BlockId, Function, Name, Type, ValueId};

pub(super) struct Names {
    blocks: Vec<Name>,
    values: Vec<Name>,
}

impl Names {
    pub(super) fn new(function: &Function) -> Names {
        let mut names = Names {
            blocks: function.blocks.iter().map(|block| block.name.clone()).collect(),
            values: function.values.iter().map(|value| value.name.clone()).collect(),
        };
        names.drop_disordered_numbers(function);
        let mut chooser = Chooser::default();
        names.blocks.iter_mut().for_each(|name| chooser.make_unique(name));
        for (index, (name, data)) in names.values.iter_mut().zip(&function.values).enumerate() {
            if index < function.args().len() || data.block.is_some() && data.ty != Type::Void {
                chooser.make_unique(name);
            }
        }
        names
    }

    fn drop_disordered_numbers(&mut self, function: &Function) {
        let mut next = 0;
        let mut check = |name: &mut Name| match name.parse::<u64>() {
            Ok(number) if number < next => *name = Name::default(),
            Ok(number) => next = number + 1,
            Err(_) => {}
        };
        function.args().for_each(|arg| check(&mut self.values[arg.index()]));
        for &block in function.blocks() {
            check(&mut self.blocks[block.index()]);
            function.insts(block).iter().for_each(|inst| check(&mut self.values[inst.index()]));
        }
    }

    pub(super) fn block(&self, block: BlockId) -> &str {
        &self.blocks[block.index()]
    }

    pub(super) fn value(&self, value: ValueId) -> &str {
        &self.values[value.index()]
    }
}

#[derive(Default)]
struct Chooser {
    taken: HashSet<Name>,
    last_suffix: HashMap<Name, u32>,
}

impl Chooser {
    fn make_unique(&mut self, name: &mut Name) {
        let nameless = name.is_empty() || name == "\"\"";
        if !nameless && self.taken.insert(name.clone()) {
            return;
        }
        let stem = if nameless { b"v".to_vec() } else { [unspell(name), b".".to_vec()].concat() };
        let suffix = self.last_suffix.entry(name.clone()).or_default();
        loop {
            *suffix += 1;
            *name = spell(&[&stem, suffix.to_string().as_bytes()].concat());
            if self.taken.insert(name.clone()) {
                return;
            }
        }
    }
}
