//! How an access walks through memory.

use polyfold_ir::{Function, ValueId};
use polyfold_scop::{Access, Address, ArrayId, ArrayKind, Formula, Role, Scop, Statement};
use presburger::{Aff, Dim, Error};

use super::side;
use super::subscripts::{
    has_cases_along, lead, likeliest, mean_slopes, slopes, subscript, subscripts,
};

/// The longest dimension that is taken for the fields of a record.
const MAX_FIELDS: i64 = 4;
/// The least bytes between what two entries of a table lead to: they share no line.
const LOOKED_UP_STRIDE: f64 = 128.0;

#[derive(Clone)]
pub(crate) struct Reference {
    pub(crate) array: ArrayId,
    pub(crate) is_write: bool,
    /// Whether the array is a scalar or a temporary, whose layout is ours to choose.
    pub(crate) is_local: bool,
    /// Whether it is under a branch on data, and so cannot stay in a register.
    pub(crate) is_conditional: bool,
    /// Whether its place within a row is unknown, so that no order of the loops can be said to suit it.
    pub(crate) is_erratic: bool,
    pub(crate) bytes: f64,
    /// The dimensions of the array, without those that only select a field or a channel.
    pub(super) rank: usize,
    /// Its subscripts, if they have neither cases nor floors.
    pub(crate) subscripts: Option<Vec<Aff>>,
    /// The nominal bytes from one iteration of each loop to the next, on average.
    pub(crate) steps: Vec<f64>,
    /// Whether each loop moves it by uneven steps, which a vector must gather.
    pub(crate) is_uneven_along: Vec<bool>,
    /// Whether that is because the loop takes a subscript from one formula to another.
    pub(crate) has_cases_along: Vec<bool>,
    /// Innermost first.
    pub(super) dimensions: Vec<Dimension>,
}

#[derive(Clone)]
pub(super) struct Dimension {
    /// How far each counter moves its subscript.
    pub(super) slopes: Vec<f64>,
    /// Its elements, and whether they are only nominal.
    size: f64,
    is_nominal: bool,
    /// Whether its subscript selects an entry of a table, which says where the rest lies.
    is_looked_up: bool,
}

impl Reference {
    /// Returns the reference of each access of a statement.
    pub(super) fn all(
        function: &Function,
        scop: &Scop,
        statement: &Statement,
    ) -> Result<Vec<Reference>, Error> {
        let mut references = Vec::new();
        for access in &statement.accesses {
            let moving = || address_counters(function, statement, access, &references);
            references.push(Reference::new(scop, statement, access, moving)?);
        }
        Ok(references)
    }

    /// `moving` tells for each counter whether the address depends on it.
    fn new(
        scop: &Scop,
        statement: &Statement,
        access: &Access,
        moving: impl Fn() -> Vec<bool>,
    ) -> Result<Reference, Error> {
        let (array, depth) = (scop.array(access.array), statement.loops.len());
        let constant = |size: &Option<Formula>| size.as_ref().and_then(Formula::as_constant);
        let is_field =
            |size: &&Option<Formula>| constant(size).is_some_and(|size| size <= MAX_FIELDS);
        let mut reference = Reference {
            array: access.array,
            is_write: access.is_write(),
            is_local: !matches!(array.kind, ArrayKind::Memory { .. }),
            is_conditional: statement.is_conditional(access),
            is_erratic: false,
            bytes: array.element_size as f64,
            rank: array.sizes.iter().filter(|size| !is_field(size)).count().max(1),
            subscripts: subscripts(access)?,
            steps: vec![0.0; depth],
            is_uneven_along: vec![false; depth],
            has_cases_along: vec![false; depth],
            dimensions: Vec::new(),
        };
        let rows = match &reference.subscripts {
            Some(plain) => plain.iter().map(slopes).collect(),
            None => reference.estimate_slopes(access, array.sizes.len(), moving)?,
        };
        for (slopes, size) in rows.into_iter().zip(&array.sizes).rev() {
            let size = if reference.is_local { Some(1) } else { constant(size) };
            let nominal = size.map_or_else(|| side(reference.rank), |size| size as f64);
            reference.dimensions.push(Dimension {
                slopes,
                size: nominal,
                is_nominal: size.is_none(),
                is_looked_up: false,
            });
        }
        if let Some(first) = reference.dimensions.last_mut().filter(|_| array.lookup().is_some()) {
            first.is_looked_up = true;
            let counters = reference.is_uneven_along.iter_mut().zip(&first.slopes);
            counters.for_each(|(is_uneven, &slope)| {
                *is_uneven |= slope != 0.0 && array.sizes.len() == 1
            });
        }
        reference.steps = reference.steps_at(|_| 1.0);
        Ok(reference)
    }

    /// Returns the slopes of each subscript, and notes what is irregular about them. An unknown one
    /// is taken to follow the counters that move the address and no other subscript.
    fn estimate_slopes(
        &mut self,
        access: &Access,
        rank: usize,
        moving: impl Fn() -> Vec<bool>,
    ) -> Result<Vec<Vec<f64>>, Error> {
        let mut rows = Vec::new();
        for dimension in 0..rank {
            let cases = subscript(access, dimension)?;
            let Some((cases, (_, main))) =
                cases.as_ref().zip(cases.as_ref().map(likeliest).transpose()?.flatten())
            else {
                rows.push(None);
                continue;
            };
            for counter in 0..self.steps.len() {
                let has_cases = has_cases_along(cases, counter);
                let is_floored =
                    main.floors().iter().any(|(_, it)| it.involves(Dim::set(counter)) == Ok(true));
                self.has_cases_along[counter] |= has_cases && access.is_single();
                self.is_uneven_along[counter] |= has_cases || is_floored;
            }
            rows.push(Some(mean_slopes(main)));
        }
        self.is_erratic = rows.last().is_some_and(Option::is_none);
        let mut others = vec![0.0; self.steps.len()];
        if rows.contains(&None) {
            for (counter, _) in moving().into_iter().enumerate().filter(|&(_, moves)| moves) {
                if rows.iter().flatten().all(|row| row[counter] == 0.0) {
                    (others[counter], self.is_uneven_along[counter]) = (1.0, true);
                }
            }
        }
        Ok(rows.into_iter().map(|row| row.unwrap_or_else(|| others.clone())).collect())
    }

    /// Returns the steps if each loop has this share of its nominal extent, and the array's
    /// dimensions follow the loops that walk them.
    pub(crate) fn steps_at(&self, share: impl Fn(usize) -> f64) -> Vec<f64> {
        let (mut steps, mut stride) = (vec![0.0; self.steps.len()], self.bytes);
        for Dimension { slopes, size, is_nominal, is_looked_up } in &self.dimensions {
            if *is_looked_up {
                stride = stride.max(LOOKED_UP_STRIDE);
            }
            steps.iter_mut().zip(slopes).for_each(|(step, slope)| *step += slope * stride);
            let walking =
                (0..slopes.len()).filter(|&counter| *is_nominal && slopes[counter] != 0.0);
            stride *= (size * walking.map(&share).reduce(f64::max).unwrap_or(1.0)).max(1.0);
        }
        steps.into_iter().map(f64::abs).collect()
    }

    pub(crate) fn moves_with(&self, counter: usize) -> bool {
        self.steps[counter] != 0.0
    }

    /// Tells whether it reads an element that `write` reaches only in a later iteration.
    pub(crate) fn is_ahead_of(&self, write: &Reference) -> bool {
        let pairs = self.subscripts.iter().flatten().zip(write.subscripts.iter().flatten());
        let mut leads =
            pairs.filter(|(own, its)| !own.is_obviously_equal(its)).map(|(own, its)| {
                let distance =
                    own.sub(its).ok().filter(|it| lead(it).is_none())?.constant().to_i64()?;
                lead(its).map(|counter| (counter, distance as f64 * slopes(its)[counter] > 0.0))
            });
        let first = leads.next().flatten();
        let outermost = leads.fold(first, |first, other| first.zip(other).map(|(a, b)| a.min(b)));
        outermost.is_some_and(|(_, is_ahead)| is_ahead)
    }

    /// Tells whether the two always touch the same element.
    pub(crate) fn is_same_element(&self, other: &Reference) -> bool {
        let both = self.subscripts.as_ref().zip(other.subscripts.as_ref());
        self.array == other.array
            && both.is_some_and(|(a, b)| a.iter().zip(b).all(|(a, b)| a.is_obviously_equal(b)))
    }
}

/// Tells for each counter whether the address of an access depends on it. `earlier` has the references
/// of the accesses before it, among which are the loads of its indices.
fn address_counters(
    function: &Function,
    statement: &Statement,
    access: &Access,
    earlier: &[Reference],
) -> Vec<bool> {
    let mut moves = vec![false; statement.loops.len()];
    let note = |formula: &Formula, moves: &mut Vec<bool>| {
        formula.visit_leaves(&mut |leaf| {
            if let Formula::Counter(counter) = leaf {
                moves[*counter] = true;
            }
        })
    };
    if let Address::Offset(offset) = &access.address {
        note(offset, &mut moves);
        return moves;
    }
    let is_pointer = |operand: &ValueId| matches!(function.ty(*operand), polyfold_ir::Type::Ptr(_));
    let mut pending: Vec<_> =
        function.operands(access.role.value()).into_iter().filter(is_pointer).collect();
    let mut seen = Vec::new();
    while let Some(value) = pending.pop() {
        if seen.contains(&value) {
            continue;
        }
        seen.push(value);
        let mut reads = statement.accesses.iter().zip(earlier).filter(|(it, _)| !it.is_write());
        if let Some((read, reference)) = reads.find(|(it, _)| it.role.value() == value) {
            let is_scalar = matches!(read.role, Role::Scalar(_)) && reference.dimensions.is_empty();
            (0..moves.len()).for_each(|it| moves[it] |= is_scalar || reference.moves_with(it));
        } else if let Some(derived) = statement.derived.iter().find(|it| it.value == value) {
            note(&derived.formula, &mut moves);
        } else if statement.all_instructions().any(|inst| inst == value) {
            pending.extend(function.operands(value));
        }
    }
    moves
}
