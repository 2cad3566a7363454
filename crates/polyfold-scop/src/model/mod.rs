//! The polyhedral model of a region, as plain data.
//!
//! When the guard passes, running the instances of the statements in the original order does what
//! the region does. The model stands alone: to run it takes copies of instructions and the values
//! of [`Formula`]s, but no analysis of the function. This module knows nothing of the stages
//! that build a model.

mod formula;
mod guard;
mod print;
mod table;
mod verify;

use polyfold_ir::{BlockId, Function, LoopId, ValueId};
use presburger::{
    Condition, Dim, Error, Expr, Id, Map, PwMultiAff, Set, Space, Tuple, UnionMap, UnionSet,
};

pub(crate) use self::formula::two_sides;
pub use self::formula::{Formula, Test};
pub use self::guard::{Assumption, Guard, Premise, Rehearsal, Step};
pub use self::table::{
    Cursor, Demand, Direction, Entries, Gap, Inspection, Length, Lookup, Rows, Table, TableId,
};

/// The model of a region: its statements, what they access, and when all that is true.
#[derive(Clone, Debug)]
pub struct Scop {
    /// The part of the function that is modelled.
    pub region: Region,
    /// Defines the parameters and tests every assumption.
    pub guard: Guard,
    /// A convex set that holds the parameters whenever the guard passes. Domains and relations are
    /// simplified against it.
    pub context: Set,
    /// The arrays. Two of them never overlap if one is written.
    pub arrays: Vec<Array>,
    /// The tables in which rows, their lengths and subscripts are looked up.
    pub tables: Vec<Table>,
    /// The statements in the order of the text.
    pub statements: Vec<Statement>,
}

/// A part of a function that starts at the terminator of one block.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Region {
    /// The block whose terminator starts the region. Its other instructions come before.
    pub entry: BlockId,
    /// The other blocks, in reverse postorder. The entry dominates them.
    pub blocks: Vec<BlockId>,
    /// The loops, each before those inside it.
    pub loops: Vec<LoopId>,
    /// The header of the first loop, which names the region.
    pub header: BlockId,
    /// The edges by which the region can end when the guard passes. The first that applies is taken.
    pub exits: Vec<Exit>,
    /// The values that are used after an exit, each with the scalar that holds it in the end.
    pub live_outs: Vec<(ValueId, ArrayId)>,
    /// The allocas with lifetime markers in the region. Statements leave the markers out, so new
    /// code is valid only once the function has lost all the markers of these.
    pub scoped_allocas: Vec<ValueId>,
}

/// An edge out of a region.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exit {
    /// A block of the region, or its entry.
    pub from: BlockId,
    /// A block after the region.
    pub to: BlockId,
    /// The parameters for which the edge is taken, unless an earlier exit is.
    pub when: Test,
}

/// A position in [`Scop::arrays`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ArrayId(pub usize);

/// Memory with a shape, or a scalar.
///
/// In a written array the inner subscripts stay below their sizes, so different elements are
/// different bytes. In an array that is only read they need not.
#[derive(Clone, Debug)]
pub struct Array {
    /// The name of its tuple.
    pub id: Id,
    /// Where it lives.
    pub kind: ArrayKind,
    /// The bytes of one element.
    pub element_size: u64,
    /// What the address of every element is a multiple of, if the region touches any.
    pub align: u64,
    /// The elements along each dimension, outermost first. Only the first may be unknown, and
    /// the second if the first is looked up.
    pub sizes: Vec<Option<Formula>>,
}

/// Where an array lives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ArrayKind {
    /// In the program's memory.
    Memory {
        /// A pointer from before the region, or from a step of the guard.
        base: ValueId,
        /// The bytes from `base` to the element whose subscripts are all zero.
        origin: Formula,
        /// How the first subscript is looked up, if it is. Then `origin` counts from what is found.
        lookup: Option<Lookup>,
    },
    /// A scalar that carries a value from its definition to other statements.
    Value(ValueId),
    /// A scalar that carries the incoming value of a PHI from a predecessor to the PHI.
    Phi(ValueId),
    /// In memory that new code allocates. All its sizes are known.
    Temporary {
        /// A value of the elements' type.
        like: ValueId,
    },
}

/// Code that runs once for each point of a domain.
///
/// An instance reads its scalars, computes the `derived` values, runs the `instructions`, then the
/// `branching` blocks, and last writes its scalars. An operand that none of these steps defines
/// comes from before the region.
#[derive(Clone, Debug)]
pub struct Statement {
    /// The name of its tuple.
    pub id: Id,
    /// The instances. Each counter starts at 0 and steps by 1.
    pub domain: Set,
    /// The block that it comes from.
    pub block: BlockId,
    /// The loop of each counter.
    pub loops: Vec<LoopId>,
    /// The values that follow from counters and parameters.
    pub derived: Vec<Derived>,
    /// What it runs, in order: neither PHIs nor terminators, and not only from `block`.
    pub instructions: Vec<ValueId>,
    /// Control flow that depends on data.
    pub branching: Option<Branching>,
    /// What it reads and writes. Those of instructions are in the order of the instructions.
    pub accesses: Vec<Access>,
    /// Whether a call may set `errno`. Such calls commute, but must be kept, and on their thread.
    pub sets_errno: bool,
}

/// An integer or a pointer in closed form.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Derived {
    /// The value.
    pub value: ValueId,
    /// For a pointer, what the formula counts bytes from, unless it has a [`Formula::Row`].
    pub base: Option<ValueId>,
    /// Equals the value modulo its width.
    pub formula: Formula,
}

/// The terminator of a statement's block, and the blocks that it may lead to before paths meet.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Branching {
    /// The blocks in reverse postorder. They may form loops.
    pub blocks: Vec<BlockId>,
    /// The instructions of those blocks that are needed, besides the terminators.
    pub kept: Vec<ValueId>,
    /// The target of every edge that leaves the blocks. Behind a gate it is the statement's block.
    pub join: BlockId,
    /// A test that stands around the statement's loop in the source. It replaces the terminator: there
    /// are no `blocks`, and `kept` runs in order where the test lets it. It writes no scalar.
    pub gate: Option<Gate>,
}

/// The outcome of a test on data on which a loop runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gate {
    /// A truth value.
    pub test: ValueId,
    /// What it must be.
    pub holds: bool,
}

/// What a statement does to an array.
#[derive(Clone, Debug)]
pub struct Access {
    /// The array.
    pub array: ArrayId,
    /// Whether it reads or writes.
    pub kind: AccessKind,
    /// What is read or written.
    pub role: Role,
    /// From each instance to every element that it may touch.
    pub relation: Map,
    /// How new code finds the place.
    pub address: Address,
    pub(crate) single: bool,
}

/// Whether an access reads or writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AccessKind {
    /// It may read the elements.
    Read,
    /// It overwrites all the elements.
    Write,
    /// It may change any of the elements.
    MayWrite,
}

/// What an access reads or writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// A load, a store, or a call that sets or copies memory.
    Instruction(ValueId),
    /// A read defines this value before the instructions; a write stores it after them.
    Scalar(ValueId),
    /// A write of what this PHI of [`Branching::join`] receives on the edge that was taken.
    Merge(ValueId),
}

/// How new code finds the place of an access.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Address {
    /// The relation names one element. An instance outside its domain skips the access.
    Element,
    /// This many bytes from the array's base, or from the [`Formula::Row`] among the terms.
    Offset(Formula),
    /// The instruction's own operand.
    Operand,
}

impl Array {
    /// Returns the space of the elements.
    pub fn space(&self) -> Space {
        Space::set(Tuple::named(self.id.clone(), self.sizes.len()))
    }

    /// Returns whether this stands for a register of the original code.
    pub fn is_scalar(&self) -> bool {
        matches!(self.kind, ArrayKind::Value(_) | ArrayKind::Phi(_))
    }

    /// Returns how its first subscript is looked up, if it is.
    pub fn lookup(&self) -> Option<&Lookup> {
        match &self.kind {
            ArrayKind::Memory { lookup, .. } => lookup.as_ref(),
            _ => None,
        }
    }

    /// Returns the table of its rows, if they lie behind pointers.
    pub fn rows(&self) -> Option<TableId> {
        match self.lookup() {
            Some(&Lookup::Row(table)) => Some(table),
            _ => None,
        }
    }

    /// Returns the bytes from one element to the next along each dimension. That of a dimension
    /// that is looked up means nothing.
    pub fn strides(&self) -> Vec<Formula> {
        let element = Formula::Constant(self.element_size as i64);
        (1..=self.sizes.len())
            .map(|inner| {
                let sizes = self.sizes[inner..].iter().flatten().cloned();
                Formula::product(sizes.chain([element.clone()]))
            })
            .collect()
    }
}

impl Statement {
    /// Returns its instructions, and then those that its branches may skip.
    pub fn all_instructions(&self) -> impl Iterator<Item = ValueId> {
        let conditional = self.branching.iter().flat_map(|branching| &branching.kept);
        self.instructions.iter().chain(conditional).copied()
    }

    /// Returns the test around its loop, if there is one.
    pub fn gate(&self) -> Option<Gate> {
        self.branching.as_ref()?.gate
    }

    /// Returns the values on which it branches.
    pub fn conditions(&self, function: &Function) -> Vec<ValueId> {
        match &self.branching {
            None => Vec::new(),
            Some(Branching { gate: Some(gate), .. }) => vec![gate.test],
            Some(branching) => {
                let blocks = branching.blocks.iter().chain([&self.block]);
                blocks.flat_map(|&block| function.operands(function.terminator(block))).collect()
            }
        }
    }

    /// Returns whether its branches may skip one of its accesses.
    pub fn is_conditional(&self, access: &Access) -> bool {
        let is_kept = |inst| self.branching.as_ref().is_some_and(|it| it.kept.contains(&inst));
        matches!(access.role, Role::Instruction(inst) if is_kept(inst))
    }
}

impl Role {
    /// Returns the instruction, the scalar or the PHI.
    pub fn value(self) -> ValueId {
        let (Role::Instruction(value) | Role::Scalar(value) | Role::Merge(value)) = self;
        value
    }
}

impl Access {
    /// Returns an access to the one element that `relation` names.
    pub fn element(array: ArrayId, kind: AccessKind, role: Role, relation: Map) -> Access {
        Access { array, kind, role, relation, address: Address::Element, single: true }
    }

    /// Returns whether each instance touches just the one whole element that the relation names.
    pub fn is_single(&self) -> bool {
        self.single
    }

    /// Returns whether it writes, or may.
    pub fn is_write(&self) -> bool {
        self.kind != AccessKind::Read
    }
}

impl Scop {
    /// Returns an array.
    pub fn array(&self, id: ArrayId) -> &Array {
        &self.arrays[id.0]
    }

    /// Adds an array.
    pub fn add_array(&mut self, array: Array) -> ArrayId {
        self.arrays.push(array);
        ArrayId(self.arrays.len() - 1)
    }

    /// Returns the instances of all statements.
    pub fn domains(&self) -> UnionSet {
        self.statements.iter().map(|s| s.domain.clone()).collect()
    }

    /// Returns the elements that each instance may read.
    pub fn reads(&self) -> UnionMap {
        self.relations(AccessKind::Read)
    }

    /// Returns the elements that each instance is sure to overwrite.
    pub fn must_writes(&self) -> UnionMap {
        self.relations(AccessKind::Write)
    }

    /// Returns the elements that each instance may write, without those of must-writes.
    pub fn may_writes(&self) -> UnionMap {
        self.relations(AccessKind::MayWrite)
    }

    fn relations(&self, kind: AccessKind) -> UnionMap {
        let accesses = self.statements.iter().flat_map(|s| &s.accesses);
        accesses
            .filter(|access| access.kind == kind)
            .map(|access| access.relation.clone())
            .collect()
    }

    /// Returns whether an access under three loops or more has a known address that fits no shape. The
    /// inner loops alone may then have a sharper model, as those of a block do.
    pub fn is_blurred(&self) -> bool {
        let deep = self.statements.iter().filter(|statement| statement.loops.len() > 2);
        deep.flat_map(|statement| &statement.accesses)
            .any(|it| matches!(it.address, Address::Offset(_)))
    }

    /// Returns the number of writes to scalars in statements that lie in a loop.
    pub fn scalar_writes_in_loops(&self) -> usize {
        let looped = self.statements.iter().filter(|s| !s.loops.is_empty());
        looped
            .flat_map(|statement| &statement.accesses)
            .filter(|access| access.is_write() && self.array(access.array).is_scalar())
            .count()
    }

    /// Returns the original order: each instance's time, in which places in the text alternate
    /// with counters. All times have one length.
    ///
    /// # Errors
    ///
    /// If the budget runs out.
    pub fn schedule(&self) -> Result<UnionMap, Error> {
        let depths = self.statements.iter().map(|s| s.loops.len());
        let length = 2 * depths.max().unwrap_or(0) + 1;
        let mut schedule = Vec::new();
        let mut places = vec![0i64; length / 2 + 1];
        let mut previous: Option<&[LoopId]> = None;
        for statement in &self.statements {
            if let Some(previous) = previous.replace(&statement.loops) {
                let pairs = previous.iter().zip(&statement.loops);
                let shared = pairs.take_while(|(a, b)| a == b).count();
                places[shared] += 1;
                places[shared + 1..].fill(0);
            }
            let depth = statement.loops.len();
            let time = (0..length).map(|at| match at / 2 {
                level if at % 2 == 0 => Expr::from(places[level]),
                level if level < depth => Expr::from(Dim::input(level)),
                _ => Expr::from(0),
            });
            let equal = time.enumerate().map(|(at, e)| e.equals(Dim::output(at)));
            let instances = Tuple::named(statement.id.clone(), depth);
            let times = Map::universe(Space::map(instances, Tuple::anonymous(length)))?;
            let times = times.constrain(Condition::all(equal))?;
            schedule.push(times.intersect_domain(&statement.domain)?);
        }
        Ok(schedule.into_iter().collect())
    }

    /// Returns the bytes from the array's base (or from the start of a scalar or a temporary) to
    /// the place of an access, unless only its operand knows.
    ///
    /// # Errors
    ///
    /// If the relation of an [`Address::Element`] names several elements, or the budget runs out.
    pub fn offset(&self, access: &Access) -> Result<Option<Formula>, Error> {
        let array = self.array(access.array);
        match &access.address {
            Address::Operand => Ok(None),
            Address::Offset(offset) => Ok(Some(offset.clone())),
            Address::Element if array.sizes.is_empty() && array.is_scalar() => {
                Ok(Some(Formula::ZERO))
            }
            Address::Element => {
                let subscripts = PwMultiAff::from_map(&access.relation)?;
                let mut terms = Vec::new();
                if let ArrayKind::Memory { origin, .. } = &array.kind {
                    terms.push(origin.clone());
                }
                for (dimension, stride) in array.strides().into_iter().enumerate() {
                    let subscript = Formula::from_pw_aff(&subscripts.coordinate(dimension)?)?;
                    terms.push(match array.lookup().filter(|_| dimension == 0) {
                        Some(lookup) => lookup.offset(subscript),
                        None => Formula::product([subscript, stride]),
                    });
                }
                Ok(Some(Formula::sum(terms)))
            }
        }
    }
}
