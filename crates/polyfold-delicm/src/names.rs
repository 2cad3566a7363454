//! Names for the values that a program computes.
//!
//! A value is named by the instance that computes it, as in `sum[i, k]`; one from before the region
//! has a name without dimensions. Equal names denote equal values. A value that arrives through a
//! scalar takes the name of what was written, so a PHI is normalized to its incoming values:
//!
//! ```text
//! Body[i] -> first[] : i = 0;    Body[i] -> next[i - 1] : i > 0
//! ```
//!
//! PHIs that feed each other in a cycle would need a transitive closure. Such a PHI keeps a name of
//! its own, beside those that are found without going round.
//!
//! What a register means in an instance does not depend on how it gets there. So names are taken
//! from the model as it first was, and stay true under every rewrite.

use std::cell::RefCell;

use hashbrown::{HashMap, HashSet};
use polyfold_ir::{Function, ValueId};
use polyfold_scop::{AccessKind, ArrayId, Role, Scop};
use presburger::{Map, Set, Tuple, UnionMap};

use crate::Result;
use crate::order::{Direction, Order, Point};
use crate::sites::{InContext, Site, sites};

/// The most PHIs and copies that are looked through for one value.
const MAX_VISITS: usize = 32;

/// A value of a statement, and some instances of another that receive it.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) statement: usize,
    pub(crate) value: Role,
    /// From each receiver to the one instance that it receives from. This need not be injective.
    pub(crate) instances: Map,
    /// The number of outer loops in which both are always in the same iteration.
    pub(crate) depth: usize,
}

pub(crate) struct Names {
    /// Where a statement's values come from, if from other statements.
    sources: HashMap<(usize, ValueId), Vec<Source>>,
    /// The values that differ between the instances of a statement.
    varying: HashSet<(usize, ValueId)>,
    /// The scalars that have a write whose value is uncertain.
    opaque: HashSet<ArrayId>,
    instances: Vec<Set>,
    cache: RefCell<HashMap<(usize, Role), UnionMap>>,
}

/// The state of one search for names.
struct Walk<'a> {
    order: &'a Order,
    path: Vec<(usize, Role)>,
    visits: usize,
    found: UnionMap,
}

impl Names {
    pub(crate) fn new(
        scop: &Scop,
        function: &Function,
        order: &Order,
        relations: &InContext,
    ) -> Result<Names> {
        let domains = scop.statements.iter().map(|s| s.domain.intersect_params(&scop.context));
        let mut names = Names {
            sources: HashMap::new(),
            varying: HashSet::new(),
            opaque: HashSet::new(),
            instances: domains.collect::<Result<_>>()?,
            cache: RefCell::default(),
        };
        for (at, statement) in scop.statements.iter().enumerate() {
            let derived = statement.derived.iter().map(|derived| derived.value);
            let branching = statement.branching.iter().flat_map(|b| &b.blocks);
            let computed = branching.flat_map(|&block| function.insts(block));
            let read = statement.accesses.iter().filter_map(|access| match access.role {
                Role::Scalar(value) if !access.is_write() => Some(value),
                _ => None,
            });
            let values =
                derived.chain(read).chain(computed.copied().chain(statement.all_instructions()));
            names.varying.extend(values.map(|value| (at, value)));
        }
        let mut scalars = sites(scop, function, relations, |array| scop.array(array).is_scalar())?;
        scalars.sort_by_key(|site| site.array);
        for accesses in scalars.chunk_by(|a, b| a.array == b.array) {
            names.trace(accesses, order)?;
        }
        Ok(names)
    }

    /// Finds the reaching definitions of each read of one scalar.
    fn trace(&mut self, accesses: &[Site], order: &Order) -> Result<()> {
        if let Some(site) = accesses.iter().find(|site| site.value.is_none()) {
            self.opaque.insert(site.array);
            return Ok(());
        }
        let (mut writes, mut values) = (Vec::new(), Vec::<Role>::new());
        for write in accesses.iter().filter(|site| site.is_write()) {
            writes.push((write.point, write.relation.domain()?));
            values.extend(write.value);
        }
        for read in accesses.iter().filter(|site| site.kind == AccessKind::Read) {
            let Some(Role::Scalar(value)) = read.value else {
                continue;
            };
            let statement = read.point.statement;
            let instances = read.relation.domain()?;
            let found =
                order.nearest(Point::start(statement), &instances, Direction::Past, &writes)?;
            let sources = found.into_iter().map(|nearest| Source {
                statement: writes[nearest.candidate].0.statement,
                value: values[nearest.candidate],
                instances: nearest.instances,
                depth: nearest.depth,
            });
            self.sources.insert((statement, value), sources.collect());
        }
        Ok(())
    }

    /// Whether the reads of a scalar have their sources.
    pub(crate) fn is_traced(&self, scalar: ArrayId) -> bool {
        !self.opaque.contains(&scalar)
    }

    /// Where a value of a statement comes from. No two sources have a receiver in common.
    pub(crate) fn sources(&self, statement: usize, value: ValueId) -> &[Source] {
        self.sources.get(&(statement, value)).map_or(&[], Vec::as_slice)
    }

    /// Records that a statement now has a copy of another's value.
    pub(crate) fn add_copy(&mut self, statement: usize, value: ValueId, source: Source) {
        self.varying.insert((statement, value));
        self.sources.entry((statement, value)).or_insert_with(|| vec![source]);
    }

    /// From the instances of a statement to the names of one of its values.
    pub(crate) fn of(&self, order: &Order, statement: usize, value: Role) -> Result<UnionMap> {
        if let Some(known) = self.cache.borrow().get(&(statement, value)) {
            return Ok(known.clone());
        }
        let mut walk = Walk { order, path: Vec::new(), visits: 0, found: UnionMap::empty() };
        self.visit(&mut walk, statement, value, &self.instances[statement].identity()?)?;
        self.cache.borrow_mut().insert((statement, value), walk.found.clone());
        Ok(walk.found)
    }

    /// Adds the names of `value` for the instances that `reach` it. Returns whether they are final,
    /// which they are not if a cycle was cut.
    fn visit(&self, walk: &mut Walk, statement: usize, value: Role, reach: &Map) -> Result<bool> {
        let sources = match value {
            Role::Scalar(value) => self.sources(statement, value),
            _ => &[],
        };
        let cut = walk.path.contains(&(statement, value)) || walk.visits >= MAX_VISITS;
        let mut is_final = sources.is_empty() || !cut;
        if !cut && !sources.is_empty() {
            walk.visits += 1;
            walk.path.push((statement, value));
            for source in sources {
                let reach = reach.apply_range(&source.instances)?;
                if !reach.is_empty()? {
                    is_final &= self.visit(walk, source.statement, source.value, &reach)?;
                }
            }
            walk.path.pop();
        }
        if sources.is_empty() || !is_final {
            let own = self.own_name(walk.order, statement, value)?;
            walk.found = walk.found.union(&reach.apply_range(&own)?.into())?;
        }
        Ok(is_final)
    }

    fn own_name(&self, order: &Order, statement: usize, value: Role) -> Result<Map> {
        let (name, depth) = match value {
            Role::Scalar(v) if !self.varying.contains(&(statement, v)) => {
                (format!("v{}", v.index()), 0)
            }
            Role::Scalar(v) | Role::Instruction(v) => {
                (format!("v{}_{statement}", v.index()), order.depth(statement))
            }
            Role::Merge(phi) => (format!("to{}_{statement}", phi.index()), order.depth(statement)),
        };
        order.same_prefix(statement, Tuple::named(presburger::Id::new(name), depth), depth)
    }
}
