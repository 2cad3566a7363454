//! Shifts counters so that they follow the subscripts.
//!
//! The model counts every loop from zero, so `for (b = a; b < n; b++) x[b]` reads `x[a + c]`, and
//! its tiles would be slanted in memory. Adding `a` to the counter `c` gives `x[c]` again. A loop is
//! shifted only by outer counters and parameters, and alike in all its statements, so the order of
//! the instances stays as it is. The shift may have cases, as for `b = max(0, a - r)`.

use polyfold_scop::{Access, Address, ArrayId, Formula, Scop, Statement};
use presburger::{Aff, Dim, DimKind, Error, Map, MultiAff, PwMultiAff, Space, Tuple};

use crate::profile::{lead, slopes, subscript, subscripts};

/// Shifts each loop by what leaves the fewest counters in its subscripts. Those of the `ignored` arrays
/// do not count.
pub(super) fn align(scop: &mut Scop, ignored: &[ArrayId]) -> Result<(), Error> {
    let subscripts_of = |statement: &Statement| subscripts_of(statement, ignored);
    let mut all = scop.statements.iter().map(subscripts_of).collect::<Result<Vec<_>, _>>()?;
    let depths = scop.statements.iter().map(|statement| statement.loops.len());
    for depth in 1..depths.max().unwrap_or(0) {
        let mut start = 0;
        for statements in
            scop.statements.chunk_by_mut(|a, b| a.loops.get(depth) == b.loops.get(depth))
        {
            let own = &mut all[start..start + statements.len()];
            start += statements.len();
            if is_padded(statements, depth)? {
                continue;
            }
            if !straighten(statements, depth)? {
                let Some(shift) = best_shift(&own.concat(), depth)? else {
                    continue;
                };
                if is_window(statements, depth, &shift)? {
                    continue;
                }
                statements.iter_mut().try_for_each(|statement| apply(statement, depth, &shift))?;
            }
            for (statement, subscripts) in statements.iter().zip(own) {
                *subscripts = subscripts_of(statement)?;
            }
        }
    }
    Ok(())
}

/// Tells whether a shift would only slide a loop along, as in `x[i + k]`: it takes no outer counter out
/// of a bound. A rectangle suits more moves than a parallelogram.
fn is_window(statements: &[Statement], depth: usize, shift: &Aff) -> Result<bool, Error> {
    let shift = slopes(shift);
    for statement in statements.iter().filter(|it| it.loops.len() > depth) {
        // In a matrix, a triangle follows the rows once it is shifted.
        let has_rows = statement.accesses.iter().any(|it| it.relation.dim(DimKind::Out) > 1);
        for disjunct in statement.domain.remove_divs()?.remove_redundancies()?.disjuncts() {
            for bound in disjunct.constraints()? {
                let own = slopes(bound.aff());
                let gains = |outer: usize| has_rows || own[outer] == own[depth] * shift[outer];
                if own[depth] != 0.0 && (0..depth).any(|outer| own[outer] != 0.0 && gains(outer)) {
                    return Ok(false);
                }
            }
        }
    }
    Ok(shift.iter().all(|slope| slope.abs() <= 1.0))
}

fn subscripts_of(statement: &Statement, ignored: &[ArrayId]) -> Result<Vec<Aff>, Error> {
    let counted = statement.accesses.iter().filter(|access| !ignored.contains(&access.array));
    let each = counted.map(subscripts).collect::<Result<Vec<_>, _>>()?;
    Ok(each.into_iter().flatten().flatten().collect())
}

/// Shifts the loop at `depth` by a function with cases, if that leaves no subscript with any.
fn straighten(statements: &mut [Statement], depth: usize) -> Result<bool, Error> {
    let Some(shift) = shift_with_cases(statements, depth)? else {
        return Ok(false);
    };
    let mut shifted = statements.to_vec();
    for statement in &mut shifted {
        let space = statement.domain.space().clone();
        let tuple = space.tuple().expect("a domain is a set");
        let shift = shift
            .add_dims(DimKind::In, statement.loops.len() - depth)?
            .with_domain_tuple(tuple.clone())?;
        if !statement.domain.is_subset(&shift.domain()?)? {
            return Ok(false);
        }
        let mut old: Vec<_> = counters(&space)?.into_iter().map(presburger::PwAff::from).collect();
        old[depth] = old[depth].sub(&PwMultiAff::from_map(&shift)?.coordinate(0)?)?;
        let formulas = old.iter().map(Formula::from_pw_aff).collect::<Result<Vec<_>, _>>()?;
        let all = old[1..].iter().try_fold(PwMultiAff::from(old[0].clone()), |all, own| {
            all.flat_range_product(&own.clone().into())
        })?;
        let renaming = all.to_map()?.with_range_tuple(tuple.clone())?.reverse()?;
        let old_domain = statement.domain.clone();
        statement.domain = old_domain.apply(&renaming)?.coalesce()?;
        substitute(statement, &formulas);
        for access in &mut statement.accesses {
            let relation =
                access.relation.intersect_domain(&old_domain)?.apply_domain(&renaming)?;
            access.relation = relation.coalesce()?;
            if !access.is_single() || subscripts(access)?.is_none() {
                return Ok(false);
            }
            *access =
                Access::element(access.array, access.kind, access.role, access.relation.clone());
        }
    }
    statements.clone_from_slice(&shifted);
    Ok(true)
}

/// Finds a subscript that is the counter at `depth` plus a function with cases of the outer ones, and
/// returns that function.
fn shift_with_cases(statements: &[Statement], depth: usize) -> Result<Option<Map>, Error> {
    let inside = statements.iter().filter(|it| it.loops.len() > depth);
    let mut accesses = inside.flat_map(|statement| &statement.accesses);
    let Some(access) = accesses.find(|it| it.is_single() && it.relation.disjunct_count() > 1)
    else {
        return Ok(None);
    };
    for dimension in 0..access.relation.space().dim(DimKind::Out) {
        let Some(subscript) = subscript(access, dimension)?.filter(|it| it.pieces().len() > 1)
        else {
            continue;
        };
        let counter = Aff::var(subscript.domain_space(), Dim::set(depth))?;
        for rising in [subscript.clone(), subscript.neg()?] {
            let shift = rising.sub(&counter.clone().into())?.to_map()?;
            let outer = shift
                .project_out(DimKind::In, depth..)?
                .with_domain_tuple(Tuple::anonymous(depth))?;
            if outer.is_single_valued()? {
                return Ok(Some(outer));
            }
        }
    }
    Ok(None)
}

/// Returns what to add to the counter at `depth`.
fn best_shift(subscripts: &[Aff], depth: usize) -> Result<Option<Aff>, Error> {
    let rows: Vec<Vec<f64>> =
        subscripts.iter().map(slopes).filter(|row| row.len() > depth).collect();
    let terms_after = |shift: &[f64]| -> usize {
        let terms = |row: &Vec<f64>| {
            (0..depth).filter(|&outer| row[outer] != row[depth] * shift[outer]).count()
        };
        rows.iter().map(terms).sum()
    };
    let (mut fewest, mut best) = (terms_after(&vec![0.0; depth]), None);
    for subscript in subscripts.iter().filter(|subscript| lead(subscript) == Some(depth)) {
        let slope = slopes(subscript)[depth];
        let rising = if slope < 0.0 { subscript.neg() } else { subscript.clone() };
        let terms = terms_after(&slopes(&rising));
        if slope.abs() == 1.0 && terms < fewest {
            let counter = Aff::var(rising.domain_space(), Dim::set(depth))?;
            (fewest, best) = (terms, Some(rising.sub(&counter)?));
        }
    }
    Ok(best)
}

/// `shift` may be a function on the instances of any statement of the loop.
fn apply(statement: &mut Statement, depth: usize, shift: &Aff) -> Result<(), Error> {
    let params = shift.domain_space().param_ids();
    let space = statement.domain.align_params(params).space().clone();
    let mut old = counters(&space)?;
    for dim in shift
        .domain_space()
        .dims()
        .filter(|dim| dim.kind() == DimKind::Param || dim.position() < depth)
    {
        old[depth] = old[depth].sub(&Aff::var(&space, dim)?.scale(shift.coefficient(dim)?))?;
    }
    old[depth] = old[depth].add_constant(-shift.constant());
    recount(statement, old)
}

/// Tells whether a loop has ends of its own, and outer counters clip it at both, as a test for padding
/// clips a window. Shifting it would slant all its iterations for the sake of the few at the borders.
fn is_padded(statements: &[Statement], depth: usize) -> Result<bool, Error> {
    let mut bounds = std::collections::BTreeSet::new();
    for statement in statements.iter().filter(|it| it.loops.len() > depth) {
        for disjunct in statement.domain.disjuncts() {
            for slopes in disjunct
                .constraints()?
                .iter()
                .filter(|it| lead(it.aff()) == Some(depth))
                .map(|it| slopes(it.aff()))
            {
                bounds.insert((slopes[depth] > 0.0, slopes[..depth].iter().any(|&it| it != 0.0)));
            }
        }
    }
    Ok(bounds.len() == 4)
}

pub(super) fn counters(space: &Space) -> Result<Vec<Aff>, Error> {
    (0..space.dim(DimKind::Set)).map(|counter| Aff::var(space, Dim::set(counter))).collect()
}

/// Gives a statement new counters, of which the `old` ones are these functions.
pub(super) fn recount(statement: &mut Statement, old: Vec<Aff>) -> Result<(), Error> {
    let formulas = old.iter().map(Formula::from_aff).collect::<Result<Vec<_>, _>>()?;
    let tuple = statement.domain.space().tuple().expect("a domain is a set");
    let pairs = Space::map(tuple.clone(), tuple.clone());
    let old = MultiAff::new(pairs, old)?;
    statement.domain = statement.domain.preimage(&old)?;
    for access in &mut statement.accesses {
        access.relation = access.relation.preimage_domain(&old)?;
    }
    substitute(statement, &formulas);
    Ok(())
}

/// Puts `formulas` in place of the counters in a statement's derived values and offsets.
fn substitute(statement: &mut Statement, formulas: &[Formula]) {
    for derived in &mut statement.derived {
        derived.formula = derived.formula.substitute(formulas);
    }
    for access in &mut statement.accesses {
        if let Address::Offset(offset) = &mut access.address {
            *offset = offset.substitute(formulas);
        }
    }
}
