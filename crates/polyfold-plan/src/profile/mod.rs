//! What the cost model knows of a statement: its arithmetic, how it walks through memory, and how
//! long its loops are likely to be.
//!
//! Sizes are rarely known, so each loop gets a *nominal* extent: its constant bound if it has one,
//! and else the side of an array of [`NOMINAL_ELEMENTS`] with the rank of those that it walks.

mod reference;
mod subscripts;
mod work;

use polyfold_codegen::{Operator, Target, Update, moved_value};
use polyfold_ir::{Function, LoopId, Type, ValueId};
use polyfold_scop::{Address, Role, Scop, Statement};
use presburger::{Aff, Dim, Error, Optimum, Set};

pub(crate) use self::reference::Reference;
pub(crate) use self::subscripts::{lead, main_case, map_to, slopes, subscript, subscripts};
pub(crate) use self::work::{Chain, Work};

const NOMINAL_ELEMENTS: f64 = 4e6;
/// The extent of a loop that is in no subscript, such as one over time steps.
const NOMINAL_REPEATS: f64 = 64.0;
/// The extent of a loop that slides a window, as `d` does in `a[x + d]`.
pub(crate) const NOMINAL_WINDOW: f64 = 5.0;
/// A greater bound on a loop whose statements have parameters is more likely a type's than a size.
const MAX_LIKELY_BOUND: i64 = 4096;

pub(crate) struct Profile {
    pub(crate) extents: Vec<f64>,
    /// Whether each extent is a bound that the compiler knows.
    pub(crate) is_known: Vec<bool>,
    /// One for each access.
    pub(crate) references: Vec<Reference>,
    /// The arithmetic of every instance, and that behind its branches on data.
    pub(crate) work: Work,
    pub(crate) conditional_work: Work,
    /// Its branches on data, and its writes that only some instances make.
    pub(crate) branches: f64,
    /// The cycles from reading an element that it updates to writing it.
    pub(crate) update_latency: f64,
    /// The cycles from reading a neighbour that it wrote to writing; zero if it reads none.
    pub(crate) sweep_latency: f64,
    /// The bytes of the widest element.
    pub(crate) width: u64,
    /// Whether it has a vector form.
    pub(crate) is_vectorizable: bool,
    /// Whether LLVM may reorder its updates.
    pub(crate) is_associative: bool,
    /// Whether it reduces by `fmax` or `fmin` in a loop that LLVM vectorizes. The sign of a zero
    /// result follows LLVM's order, which only that same loop gives.
    pub(crate) is_left_to_llvm: bool,
    pub(crate) updates: Vec<Update>,
    /// The pairs of counters that bound each other.
    pub(crate) couplings: Vec<(usize, usize)>,
    /// The counters whose range moves with an outer one, as the rows of a triangle do.
    pub(crate) slanted: Vec<usize>,
    /// The counters that take a single value, as in the statement for one border of a grid.
    pub(crate) pinned: Vec<usize>,
}

/// Returns the side of a nominal array of some rank.
pub(crate) fn side(rank: usize) -> f64 {
    // Roots by repeated multiplication: `powf` may differ between hosts.
    let fits = |side: f64| (0..rank).map(|_| side).product::<f64>() <= NOMINAL_ELEMENTS;
    let mut side = NOMINAL_ELEMENTS;
    while !fits(side) {
        side = (side * 0.9).floor();
    }
    side
}

/// Returns the constant bound on the trips of each loop that has one. Counters must start at zero.
pub(crate) fn known_extents(scop: &Scop) -> Result<Vec<(LoopId, f64)>, Error> {
    let mut extents: Vec<(LoopId, f64)> = Vec::new();
    for statement in &scop.statements {
        let is_constant = statement.domain.drop_unused_params()?.param_ids().is_empty();
        let domain = statement.domain.intersect_params(&scop.context)?;
        for (depth, &id) in statement.loops.iter().enumerate() {
            let extent = match domain.max_value(&Aff::var(domain.space(), Dim::set(depth))?)? {
                Optimum::Value(last) => {
                    last.to_i64().filter(|&last| is_constant || last < MAX_LIKELY_BOUND)
                }
                Optimum::Empty => Some(0),
                Optimum::Unbounded => None,
            };
            let extent = extent.map_or(f64::INFINITY, |last| last as f64 + 1.0);
            match extents.iter_mut().find(|(known, _)| *known == id) {
                Some((_, most)) => *most = most.max(extent),
                None => extents.push((id, extent)),
            }
        }
    }
    extents.retain(|(_, extent)| extent.is_finite());
    Ok(extents)
}

/// Returns the profile of each statement.
pub(crate) fn profiles(
    function: &Function,
    scop: &Scop,
    known: &[(LoopId, f64)],
) -> Result<Vec<Profile>, Error> {
    let each = scop.statements.iter().map(|statement| Profile::new(function, scop, statement));
    let mut profiles = each.collect::<Result<Vec<_>, _>>()?;
    for (index, statement) in scop.statements.iter().enumerate() {
        for (depth, id) in statement.loops.iter().enumerate() {
            let inside = || {
                scop.statements.iter().zip(&profiles).filter(|(other, _)| other.loops.contains(id))
            };
            let bound = known.iter().find(|(own, _)| own == id).map(|&(_, extent)| extent);
            let references = inside().flat_map(|(_, profile)| &profile.references);
            let extent = bound.unwrap_or_else(|| nominal_extent(references.collect(), depth));
            let is_vectorized =
                inside().all(|(it, profile)| it.loops.len() == depth + 1 && profile.suits_llvm());
            let own = &mut profiles[index];
            own.extents.push(extent);
            own.is_known.push(bound.is_some());
            own.is_left_to_llvm = is_vectorized
                && own.accumulates(depth)
                && statement
                    .all_instructions()
                    .any(|it| polyfold_codegen::is_ordered_extremum(function, it));
        }
    }
    Ok(profiles)
}

/// Returns the nominal extent of a loop, given the references inside it.
fn nominal_extent(references: Vec<&Reference>, depth: usize) -> f64 {
    let moved = |counter: usize| {
        references.iter().filter(move |it| it.steps.get(counter).is_some_and(|&step| step != 0.0))
    };
    let walked = |counter| moved(counter).filter(|it| !it.is_local);
    let is_written = |counter| moved(counter).any(|it| it.is_write);
    let is_window = |counter: usize| {
        let slides = |slopes: &[f64]| {
            let is_slid = |other: usize| slopes[other].abs() >= slopes[counter].abs();
            slopes[counter] != 0.0 && (0..slopes.len()).any(|it| is_slid(it) && is_written(it))
        };
        let mut dimensions =
            walked(counter).filter(|it| !it.is_erratic).flat_map(|it| &it.dimensions);
        !is_written(counter) && dimensions.any(|dimension| slides(&dimension.slopes))
    };
    if is_window(depth) {
        return NOMINAL_WINDOW;
    }
    // Loops over all pairs of some vectors' elements are as long as the sides of a matrix.
    let deepest = references.iter().map(|it| it.steps.len()).max().unwrap_or(0);
    let has_pairs =
        (0..deepest).any(|it| it != depth && walked(it).next().is_some() && !is_window(it));
    let rank =
        |it: &&Reference| if it.is_erratic { 2 } else { it.rank.max(1 + usize::from(has_pairs)) };
    walked(depth).map(rank).max().map_or(NOMINAL_REPEATS, side)
}

impl Profile {
    fn new(function: &Function, scop: &Scop, statement: &Statement) -> Result<Profile, Error> {
        let (references, target) =
            (Reference::all(function, scop, statement)?, Target::of(function));
        let last = statement.loops.len().checked_sub(1);
        // What it reads where a write of its own passes `test`.
        let fed = |test: &dyn Fn(&Reference, &Reference) -> bool| -> Vec<usize> {
            let is_fed = |read: &Reference| {
                !read.is_write
                    && references
                        .iter()
                        .any(|it| it.is_write && it.array == read.array && test(read, it))
            };
            (0..references.len()).filter(|&at| is_fed(&references[at])).collect()
        };
        let chain = |reads: &[usize]| {
            let values = reads.iter().map(|&at| statement.accesses[at].role.value());
            Chain::from(function, &target, statement, &values.collect::<Vec<_>>())
        };
        let updated = fed(&|read, write| read.is_same_element(write) || write.is_erratic);
        let (update, updates) = (chain(&updated), Update::all(function, statement)?);
        let suits_llvm = |&read: &usize| {
            let own = updates.iter().find(|it| it.read == Some(read));
            own.is_some_and(|it| !matches!(it.operator, Operator::Comparison(_)))
        };
        let is_associative = update.is_associative(function) || updated.iter().all(suits_llvm);
        let sweep = chain(&fed(&|read, write| {
            read.steps == write.steps
                && !read.is_same_element(write)
                && !read.is_ahead_of(write)
                && last.is_some_and(|last| write.moves_with(last))
        }));

        let stored = statement.accesses.iter().filter_map(|access| match access.role {
            Role::Scalar(value) | Role::Merge(value) => Some(value),
            Role::Instruction(_) => None,
        });
        let values: Vec<ValueId> = statement.all_instructions().chain(stored).collect();
        let floats = values.iter().map(|&value| function.ty(value)).filter(|ty| ty.is_float());
        let widths = floats.filter_map(|ty| function.layout().size(ty));
        let width = references.iter().map(|it| it.bytes as u64).chain(widths).max().unwrap_or(8);
        // A vector of truth values lies in memory as bits, unlike an array of them.
        let stores_truths =
            statement.accesses.iter().zip(&references).any(|(access, reference)| {
                !reference.dimensions.is_empty()
                    && moved_value(function, access).is_some_and(|it| *function.ty(it) == Type::I1)
            });
        let conditional = statement.branching.as_ref().map_or(&[][..], |branching| &branching.kept);
        let domain = statement.domain.remove_divs()?;
        let hull = couplings(&domain.simple_hull()?)?;
        Ok(Profile {
            extents: Vec::new(),
            is_known: Vec::new(),
            work: Work::of(function, &target, &statement.instructions, width),
            conditional_work: Work::of(function, &target, conditional, width),
            branches: branches(scop, statement)? as f64,
            update_latency: update.latency,
            // The neighbour that was written last seldom enters the longest path at its start.
            sweep_latency: 0.75 * sweep.latency,
            width,
            is_vectorizable: polyfold_codegen::can_vectorize(function, statement) && !stores_truths,
            is_associative,
            is_left_to_llvm: false,
            updates,
            couplings: couplings(&domain)?,
            pinned: pinned(&domain)?,
            slanted: hull.into_iter().filter(|(own, other)| other < own).map(|it| it.0).collect(),
            references,
        })
    }

    /// Returns the profile of `statement`, a part of this one's with simpler accesses.
    pub(crate) fn with_accesses(
        &self,
        function: &Function,
        scop: &Scop,
        statement: &Statement,
    ) -> Result<Profile, Error> {
        Ok(Profile {
            extents: self.extents.clone(),
            is_known: self.is_known.clone(),
            is_left_to_llvm: self.is_left_to_llvm,
            ..Profile::new(function, scop, statement)?
        })
    }

    /// Tells whether a loop has a constant number of iterations, wherever it runs.
    pub(crate) fn is_constant(&self, counter: usize) -> bool {
        let is_clipped = |&(own, other): &(usize, usize)| own == counter && !self.is_known[other];
        self.is_known[counter] && !self.couplings.iter().any(is_clipped)
    }

    /// Tells whether a loop moves through data, rather than passing over the same again.
    pub(crate) fn is_spatial(&self, counter: usize) -> bool {
        self.references.iter().any(|it| it.moves_with(counter))
    }

    /// Tells whether a loop updates one element again and again.
    pub(crate) fn accumulates(&self, counter: usize) -> bool {
        let mut writes = self.references.iter().filter(|it| it.is_write && !it.moves_with(counter));
        writes.any(|write| {
            self.references.iter().any(|read| !read.is_write && read.array == write.array)
        })
    }

    /// Returns the update that an access is the read or the write of.
    pub(crate) fn update_of(&self, access: usize) -> Option<&Update> {
        self.updates.iter().find(|it| it.write == access || it.read == Some(access))
    }

    /// Tells whether an access updates a register in a way that lanes can do side by side.
    pub(crate) fn folds(&self, access: usize) -> bool {
        self.references[access].is_local && self.update_of(access).is_some_and(Update::is_foldable)
    }

    /// Tells whether it reads the arrays that it writes only where it has not written yet.
    pub(crate) fn reads_ahead(&self) -> bool {
        self.references.iter().filter(|it| it.is_write).all(|write| {
            let mut reads =
                self.references.iter().filter(|it| !it.is_write && it.array == write.array);
            reads.all(|it| it.is_ahead_of(write) || it.is_same_element(write))
        })
    }

    /// Tells whether nothing in it keeps LLVM from vectorizing its innermost loop.
    fn suits_llvm(&self) -> bool {
        let last = self.references.first().and_then(|it| it.steps.len().checked_sub(1));
        self.is_vectorizable
            && self.sweep_latency == 0.0
            && (self.is_associative || last.is_none_or(|last| !self.accumulates(last)))
    }

    /// Returns the slots of an instance in scalar code, if it takes every branch.
    pub(crate) fn slots(&self) -> f64 {
        (self.work + self.conditional_work).slots() + self.branches
    }

    /// Returns its write, if all its writes are to one element.
    pub(crate) fn written(&self) -> Option<&Reference> {
        let mut writes = self.references.iter().filter(|it| it.is_write);
        writes.next().filter(|first| writes.all(|other| other.is_same_element(first)))
    }

    /// Returns the subscript at which it reads the array that it writes, if that moves while the
    /// written element stays.
    pub(crate) fn pivot(&self, dimension: usize) -> Option<&Aff> {
        let write = self.written()?;
        let reads = self.references.iter().filter(|read| read.array == write.array);
        let mut subscripts = reads.filter_map(|read| read.subscripts.as_ref()?.get(dimension));
        subscripts
            .find(|subscript| lead(subscript).is_some_and(|counter| !write.moves_with(counter)))
    }
}

/// Counts control flow that depends on data, and the writes that only some instances make.
fn branches(scop: &Scop, statement: &Statement) -> Result<usize, Error> {
    let mut count = usize::from(statement.branching.is_some());
    for write in
        statement.accesses.iter().filter(|it| it.is_write() && it.address == Address::Element)
    {
        let instances = statement.domain.intersect_params(&scop.context)?;
        count += usize::from(!instances.is_subset(&write.relation.domain()?)?);
    }
    Ok(count)
}

fn pinned(domain: &Set) -> Result<Vec<usize>, Error> {
    let mut counters = Vec::new();
    if let [only] = &domain.disjuncts().collect::<Vec<_>>()[..] {
        for equality in only.constraints()?.into_iter().filter(|it| it.is_equality()) {
            let is_alone = slopes(equality.aff()).iter().filter(|&&it| it != 0.0).count() == 1;
            counters.extend(lead(equality.aff()).filter(|_| is_alone));
        }
    }
    Ok(counters)
}

/// Returns the pairs of counters that stand in one bound of a domain.
fn couplings(domain: &Set) -> Result<Vec<(usize, usize)>, Error> {
    let mut pairs = Vec::new();
    for disjunct in domain.remove_redundancies()?.disjuncts() {
        for constraint in disjunct.constraints()? {
            let slopes = slopes(constraint.aff());
            let involved = || (0..slopes.len()).filter(|&counter| slopes[counter] != 0.0);
            pairs.extend(involved().flat_map(|a| involved().map(move |b| (a, b))));
        }
    }
    Ok(pairs)
}
