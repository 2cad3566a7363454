//! Forwarding of operand trees: a statement makes a value itself instead of reading a scalar.
//!
//! The tree of a value has the instructions that compute it as its inner nodes. It can be forwarded
//! if each leaf is at hand in the reader: a value from before the region, a function of the
//! counters, a load whose memory has not changed since, or a value that some element still holds.
//! The last kind undoes load-PRE, which carries `A[i + 1]` into the next iteration in a PHI.
//!
//! ```text
//! t = 2 * x[i];
//! for (j ...) A[i][j] += t;      =>       for (j ...) A[i][j] += 2 * x[i];
//! ```
//!
//! A copy keeps its register. That is never ambiguous: if `x` uses `y` and a statement uses `x`,
//! then `y` dominates `x` and `x` the statement, so `y` cannot run again in between without `x`
//! running again too. The `y` under `x` is the `y` that the statement would see.

use polyfold_ir::{BinaryOp, Op, ValueId};
use polyfold_scop::{Access, AccessKind, Address, ArrayId, Derived, Formula, Role, Statement};
use presburger::{DimKind, Map, PwMultiAff, UnionMap};

use crate::Result;
use crate::names::Source;
use crate::note::Fate;
use crate::order::Point;
use crate::program::{Program, defining_read, evaluated_operands};
use crate::sites::moved_value;

/// The most values that one scalar is traded for.
const MAX_TREE: usize = 96;

/// What a statement gains in place of the read of a scalar.
struct Tree {
    reader: usize,
    root: ValueId,
    derived: Vec<Derived>,
    /// Operands come first. Some may be in the reader already.
    instructions: Vec<ValueId>,
    accesses: Vec<Access>,
    /// Each new value, and where the original is.
    copies: Vec<(ValueId, Source)>,
    visited: Vec<ValueId>,
}

impl Program<'_> {
    /// Replaces every read of a scalar that it can. Returns whether there was one.
    pub(crate) fn forward_scalars(&mut self) -> Result<bool> {
        let mut changed = false;
        for reader in 0..self.scop.statements.len() {
            changed |= self.forward_into(reader)?;
        }
        if changed {
            self.simplify()?;
        }
        Ok(changed)
    }

    /// Does the same for one statement, and leaves the writes that nothing reads any more.
    pub(crate) fn forward_into(&mut self, reader: usize) -> Result<bool> {
        let mut changed = false;
        let accesses = self.scop.statements[reader].accesses.iter();
        let reads: Vec<_> = (accesses.filter(|a| !a.is_write() && self.is_scalar(a.array)))
            .map(|access| (access.array, access.role))
            .collect();
        for (scalar, role) in reads {
            if let Role::Scalar(value) = role
                && let Some(tree) = self.plan(reader, value)?
            {
                self.graft(scalar, tree);
                changed = true;
            }
        }
        Ok(changed)
    }

    fn plan(&self, reader: usize, root: ValueId) -> Result<Option<Tree>> {
        let mut tree = Tree {
            reader,
            root,
            derived: Vec::new(),
            instructions: Vec::new(),
            accesses: Vec::new(),
            copies: Vec::new(),
            visited: Vec::new(),
        };
        let itself = self.instances(reader)?.identity()?;
        Ok(self.gather(&mut tree, root, reader, &itself)?.then_some(tree))
    }

    /// Adds to `tree` the `value` of statement `owner`, whose instances the reader's `reach`.
    /// Returns whether that is possible.
    fn gather(&self, tree: &mut Tree, value: ValueId, owner: usize, reach: &Map) -> Result<bool> {
        if tree.visited.contains(&value) {
            return Ok(true);
        }
        let (reader, statement) =
            (&self.scop.statements[tree.reader], &self.scop.statements[owner]);
        if value != tree.root && defines(reader, value) {
            return Ok(self.reuse(tree, value));
        }
        if !defines(statement, value) {
            tree.visited.push(value);
            return Ok(true);
        }
        if tree.copies.len() >= MAX_TREE {
            return Ok(false);
        }
        let source = Source {
            statement: owner,
            value: Role::Scalar(value),
            instances: reach.clone(),
            depth: 0,
        };
        tree.copies.push((value, source));
        let done = if let Some(derived) = statement.derived.iter().find(|d| d.value == value) {
            let mut copy = derived.clone();
            copy.formula = derived.formula.substitute(&counters(reach)?);
            tree.derived.push(copy);
            true
        } else if let Some(source) = self.sole_definition(owner, value, reach)? {
            return self.gather(tree, value, source.statement, &source.instances);
        } else {
            // A load is cheaper than arithmetic, but a copy of a load knows more than a reload.
            self.copy_load(tree, value, owner, reach)?
                || self.reload(tree, value, owner, reach)?
                || self.recompute(tree, value, owner, reach)?
        };
        if done {
            tree.visited.push(value);
        }
        Ok(done)
    }

    /// Uses a value that the reader has. If it is an earlier copy, it moves up with the new ones.
    fn reuse(&self, tree: &mut Tree, value: ValueId) -> bool {
        let reader = &self.scop.statements[tree.reader];
        if tree.visited.contains(&value) {
            return true;
        }
        if value == tree.root || under_branch(reader, value) {
            return false;
        }
        if let Some(position) = reader.instructions.iter().position(|&inst| inst == value) {
            let operands = evaluated_operands(self.function, reader, value);
            let before = &reader.instructions[..=position];
            if before.iter().any(|&inst| self.has_effect(inst))
                || !operands.into_iter().all(|operand| self.reuse(tree, operand))
            {
                return false;
            }
            tree.instructions.push(value);
        }
        tree.visited.push(value);
        true
    }

    /// If `owner` reads `value` from a scalar that one statement always defines it in, returns the
    /// instances of that statement which the reader's reach.
    fn sole_definition(&self, owner: usize, value: ValueId, reach: &Map) -> Result<Option<Source>> {
        let read = defining_read(&self.scop.statements[owner], value);
        let [source] = self.names.sources(owner, value) else {
            return Ok(None);
        };
        let is_copy = source.value == Role::Scalar(value) && source.statement != owner;
        if !is_copy
            || !read.is_some_and(|read| self.is_scalar(read.array) && !self.is_phi(read.array))
        {
            return Ok(None);
        }
        let instances = reach.apply_range(&source.instances)?;
        let complete = reach.domain()?.is_subset(&instances.domain()?)?;
        Ok(complete.then(|| Source { instances, ..source.clone() }))
    }

    /// Runs a load again, if nothing may have written to what it reads.
    fn copy_load(
        &self,
        tree: &mut Tree,
        value: ValueId,
        owner: usize,
        reach: &Map,
    ) -> Result<bool> {
        let statement = &self.scop.statements[owner];
        let mut accesses = statement
            .accesses
            .iter()
            .enumerate()
            .filter(|(_, a)| a.role == Role::Instruction(value));
        let (Some((index, access)), None) = (accesses.next(), accesses.next()) else {
            return Ok(false);
        };
        if access.is_write()
            || moved_value(self.function, access).is_none()
            || under_branch(statement, value)
        {
            return Ok(false);
        }
        let sites = self.sites(access.array)?;
        let Some(load) =
            sites.iter().find(|site| (site.point.statement, site.index) == (owner, index))
        else {
            return Ok(false);
        };
        let (pairs, writes) = (reach.reverse()?, sites.iter().filter(|site| site.is_write()));
        let intact =
            self.uninterrupted(pairs.clone(), load.place(), Point::start(tree.reader), writes)?;
        if !pairs.is_subset(&intact)? {
            return Ok(false);
        }
        let relation = reach.apply_range(&load.relation)?;
        let mut copy = access.clone();
        (copy.relation, copy.address) = match &access.address {
            Address::Element => (self.tidy(tree.reader, &relation)?, Address::Element),
            Address::Offset(offset) => {
                (relation, Address::Offset(offset.substitute(&counters(reach)?)))
            }
            Address::Operand => (relation, Address::Operand),
        };
        if !self.gather_operands(tree, value, owner, reach)? {
            return Ok(false);
        }
        tree.accesses.push(copy);
        Ok(true)
    }

    /// Loads the value from an array that holds it for every instance of the reader.
    fn reload(&self, tree: &mut Tree, value: ValueId, owner: usize, reach: &Map) -> Result<bool> {
        let names = UnionMap::from(reach).apply_range(&self.names(owner, Role::Scalar(value))?)?;
        let instances = reach.domain()?;
        for array in self.arrays_that_move(value) {
            let holders =
                self.holders(Point::start(tree.reader), &names, None, &self.sites(array)?)?;
            let Some((first, others)) = holders.split_first() else {
                continue;
            };
            let all = others.iter().try_fold(first.clone(), |all, holder| all.union(holder))?;
            if instances.is_subset(&all.domain()?)? {
                let relation = self.tidy(tree.reader, &one_element_each(&all)?)?;
                tree.accesses.push(Access::element(
                    array,
                    AccessKind::Read,
                    Role::Scalar(value),
                    relation,
                ));
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The arrays in which a value of the same type is loaded or stored.
    fn arrays_that_move(&self, value: ValueId) -> Vec<ArrayId> {
        let same_type = |access: &&Access| match moved_value(self.function, access) {
            Some(Role::Scalar(moved) | Role::Merge(moved)) => {
                self.function.ty(moved) == self.function.ty(value)
            }
            _ => false,
        };
        let accesses = self.scop.statements.iter().flat_map(|s| &s.accesses);
        let mut arrays: Vec<_> = accesses.filter(same_type).map(|access| access.array).collect();
        arrays.retain(|&array| !self.is_scalar(array));
        arrays.sort_unstable();
        arrays.dedup();
        arrays
    }

    /// Runs an instruction again. It cannot trap, as it has run on the same operands before.
    fn recompute(
        &self,
        tree: &mut Tree,
        value: ValueId,
        owner: usize,
        reach: &Map,
    ) -> Result<bool> {
        // Two copies of a `freeze` may differ.
        let repeats =
            !matches!(self.function.op(value), Some(Op::Freeze { .. } | Op::Alloca { .. }))
                && self.function.memory_effect(value).is_empty()
                && !self.has_effect(value);
        let is_instruction = self.scop.statements[owner].instructions.contains(&value);
        let divides =
            matches!(self.function.op(value), Some(Op::Binary { op: BinaryOp::FDiv, .. }))
                || self.function.intrinsic(value) == Some("sqrt");
        let sinks = self.order.depth(tree.reader) > self.order.depth(owner);
        if divides && sinks && !self.sinks_costly {
            return Ok(false);
        }
        Ok(repeats && is_instruction && self.gather_operands(tree, value, owner, reach)?)
    }

    /// Adds an instruction after its operands, or leaves `tree` as it was.
    fn gather_operands(
        &self,
        tree: &mut Tree,
        inst: ValueId,
        owner: usize,
        reach: &Map,
    ) -> Result<bool> {
        let lengths =
            (tree.derived.len(), tree.instructions.len(), tree.accesses.len(), tree.visited.len());
        let copies = tree.copies.len();
        for operand in evaluated_operands(self.function, &self.scop.statements[owner], inst) {
            if !self.gather(tree, operand, owner, reach)? {
                tree.derived.truncate(lengths.0);
                tree.instructions.truncate(lengths.1);
                tree.accesses.truncate(lengths.2);
                tree.visited.truncate(lengths.3);
                tree.copies.truncate(copies);
                return Ok(false);
            }
        }
        tree.instructions.push(inst);
        Ok(true)
    }

    fn graft(&mut self, scalar: ArrayId, tree: Tree) {
        let root = |access: &&Access| matches!(access.role, Role::Scalar(v) | Role::Instruction(v) if v == tree.root);
        let fate = match tree.accesses.iter().find(root) {
            Some(load) => Fate::Reloaded(self.scop.array(load.array).id.clone()),
            None => Fate::Recomputed,
        };
        self.note(scalar, fate);
        for (value, source) in tree.copies {
            self.names.add_copy(tree.reader, value, source);
        }
        let reader = &mut self.scop.statements[tree.reader];
        reader.accesses.retain(|access| access.is_write() || access.array != scalar);
        reader.accesses.splice(0..0, tree.accesses);
        reader.derived.extend(tree.derived);
        reader.instructions.retain(|inst| !tree.instructions.contains(inst));
        reader.instructions.splice(0..0, tree.instructions);
        // The accesses of instructions follow the order of the instructions.
        let instructions = &reader.instructions;
        reader.accesses.sort_by_key(|access| match access.role {
            Role::Instruction(inst) => {
                1 + instructions.iter().position(|&i| i == inst).unwrap_or(instructions.len())
            }
            _ if access.is_write() => usize::MAX,
            _ => 0,
        });
    }
}

fn defines(statement: &Statement, value: ValueId) -> bool {
    statement.instructions.contains(&value)
        || statement.derived.iter().any(|derived| derived.value == value)
        || defining_read(statement, value).is_some()
        || under_branch(statement, value)
}

fn under_branch(statement: &Statement, value: ValueId) -> bool {
    statement.branching.as_ref().is_some_and(|branching| branching.kept.contains(&value))
}

/// The counters of the instance that is reached, in those of the instance that reaches it.
fn counters(reach: &Map) -> Result<Vec<Formula>> {
    let function = PwMultiAff::from_map(reach)?;
    let counter = |at| Formula::from_pw_aff(&function.coordinate(at)?);
    (0..reach.dim(DimKind::Out)).map(counter).collect()
}

/// Chooses among the elements of each instance, by one affine function if a piece suggests one.
fn one_element_each(elements: &Map) -> Result<Map> {
    if elements.is_single_valued()? {
        return Ok(elements.clone());
    }
    let instances = elements.domain()?;
    for piece in elements.disjuncts() {
        let hull = Map::from(piece).affine_hull()?.intersect_domain(&instances)?;
        if hull.is_single_valued()?
            && instances.is_subset(&hull.domain()?)?
            && hull.is_subset(elements)?
        {
            return Ok(hull);
        }
    }
    elements.lexmin()
}
