//! Calls of a function before and after it is rewritten.
//!
//! The new function must *refine* the old one: return the same, and leave the same in every byte that
//! is not poison. It may also touch only bytes that the old one touches, and write only those that it
//! writes, since others could be unmapped, read-only or in use by another thread. A false alias
//! scope or claim of parallel accesses is undefined behaviour, and so another result.

use std::ops::Range;

use polyfold_ir::{
    BlockId, Datum, Function, Interpreter, ModRef, Module, Observer, Pointer, Trap, ValueId,
};

/// The instructions that a call of the original may run.
const FUEL: u64 = 1_000_000;

/// An argument of a [`Call`].
#[derive(Clone, Debug)]
pub enum Argument {
    /// This value.
    Value(Datum),
    /// A pointer to a byte of one of the call's blocks.
    Pointer {
        /// The index of the block.
        block: usize,
        /// The index of the byte.
        offset: usize,
    },
}

/// The memory and the arguments of a call.
#[derive(Clone, Default)]
pub struct Call {
    /// The contents of each allocation.
    pub blocks: Vec<Vec<u8>>,
    /// The arguments.
    pub arguments: Vec<Argument>,
    /// The pointers that the blocks hold.
    pub links: Vec<Link>,
    /// The blocks that are tables. A guard may read all of one, also what the original does not.
    pub tables: Vec<usize>,
}

/// A pointer of 64 bits from one block of a [`Call`] into an earlier one, or into itself.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    /// The block and the byte at which it is stored.
    pub from: (usize, usize),
    /// The block and the byte that it points to.
    pub to: (usize, usize),
}

/// What a call did.
pub struct Effects {
    /// How it ended.
    pub result: Result<Datum, Trap>,
    /// The regions whose guard passed.
    pub passed: u64,
    /// The regions whose guard failed.
    pub failed: u64,
    /// The values that were loaded under an alias scope.
    pub scoped_loads: u64,
    /// The values that were loaded in an access group, as those of a parallel loop are.
    pub grouped_loads: u64,
    /// For each block, what each byte ends up as, and what was done to it.
    blocks: Vec<Vec<(Option<u8>, ModRef)>>,
}

impl Observer for Effects {
    fn enter(&mut self, function: &Function, _: Option<BlockId>, block: BlockId) {
        self.passed += u64::from(function.block_name(block).starts_with("polyfold.new"));
        self.failed += u64::from(function.block_name(block).starts_with("polyfold.original"));
    }

    fn compute(&mut self, function: &Function, inst: ValueId, _: &Datum) {
        let has = |kind| function.inst(inst).is_some_and(|inst| inst.attachment(kind).is_some());
        self.scoped_loads += u64::from(has("alias.scope"));
        self.grouped_loads += u64::from(has("llvm.access.group"));
    }
}

impl Call {
    /// Calls the function of a name, as it is before any rewriting.
    pub fn run(&self, module: &Module, name: &str) -> Effects {
        self.run_with(FUEL, module, name)
    }

    /// Calls a rewritten function.
    ///
    /// # Errors
    ///
    /// How it fails to refine the original, which had the effects `before`.
    pub fn repeat(&self, before: &Effects, module: &Module, name: &str) -> Result<Effects, String> {
        let after = self.run_with(100 * FUEL, module, name);
        let is_open = matches!((&before.result, &after.result), (Ok(Datum::Poison), Ok(_)));
        if after.result != before.result && !is_open {
            return Err(format!("the result is {:?}, not {:?}", after.result, before.result));
        }
        for (block, (old, new)) in before.blocks.iter().zip(&after.blocks).enumerate() {
            for (offset, (&(old, allowed), &(new, done))) in old.iter().zip(new).enumerate() {
                let fault = match () {
                    () if old.is_some() && old != new => "differs",
                    () if (done - allowed).contains(ModRef::WRITE) => "was not written before",
                    () if self.tables.contains(&block) => continue,
                    () if !done.is_empty() && allowed.is_empty() => "was not touched before",
                    () => continue,
                };
                return Err(format!("byte {offset} of block {block} {fault}"));
            }
        }
        Ok(after)
    }

    /// Returns the address that a block gets in every run.
    fn address(&self, module: &Module, block: usize) -> u64 {
        let mut interpreter = Interpreter::new(module);
        let starts = self.blocks[..=block].iter().map(|it| interpreter.allocate(it));
        Vec::from_iter(starts.flatten())[block].address()
    }

    fn run_with(&self, fuel: u64, module: &Module, name: &str) -> Effects {
        let mut interpreter = Interpreter::new(module);
        interpreter.set_fuel(fuel);
        let mut starts: Vec<Pointer> = Vec::new();
        for mut bytes in self.blocks.iter().cloned() {
            let address = |block| match starts.get(block) {
                Some(start) => Pointer::address(*start),
                None => self.address(module, block),
            };
            for &Link { from, to } in self.links.iter().filter(|it| it.from.0 == starts.len()) {
                if let Some(place) = bytes.get_mut(from.1..from.1 + 8) {
                    place.copy_from_slice(&(address(to.0) + to.1 as u64).to_le_bytes());
                }
            }
            starts.push(interpreter.allocate(&bytes).expect("blocks are small"));
        }
        let datum = |argument: &Argument| match *argument {
            Argument::Value(ref value) => value.clone(),
            Argument::Pointer { block, offset } => starts[block].offset(offset as i64).into(),
        };
        let arguments: Vec<_> = self.arguments.iter().map(datum).collect();
        let function = module.function(name).expect("the module has the function");
        let mut effects = Effects {
            result: Ok(Datum::Void),
            passed: 0,
            failed: 0,
            scoped_loads: 0,
            grouped_loads: 0,
            blocks: Vec::new(),
        };
        effects.result = interpreter.run(function, &arguments, &mut effects);
        for start in starts {
            let accesses = interpreter.accesses(start).iter().copied();
            effects.blocks.push(interpreter.contents(start).into_iter().zip(accesses).collect());
        }
        effects
    }
}

impl Effects {
    /// Returns whether the call returned or panicked, without undefined behaviour.
    pub fn is_defined(&self) -> bool {
        matches!(self.result, Ok(_) | Err(Trap::External(_)))
    }

    /// Returns the bytes of a block from the first that was touched to the last.
    pub fn extent(&self, block: usize) -> Option<Range<usize>> {
        let (bytes, is_touched) = (&self.blocks[block], |byte: &(_, ModRef)| !byte.1.is_empty());
        Some(bytes.iter().position(is_touched)?..bytes.iter().rposition(is_touched)? + 1)
    }
}
