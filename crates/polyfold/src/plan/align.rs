//! Shifts counters so that they follow the subscripts.
//!
//! The model counts every loop from zero, so `for (b = a; b < n; b++) x[b]` reads `x[a + c]`, and
//! its tiles would be slanted in memory. Adding `a` to the counter `c` gives `x[c]` again. A loop is
//! shifted only by outer counters and parameters, and alike in all its statements, so the order of
//! the instances stays as it is.

use polyfold_scop::{Address, Formula, Scop, Statement};
use presburger::{Aff, Dim, DimKind, Error, MultiAff, Space};

use super::subscripts::{lead, slopes, subscripts};

/// Shifts each loop by what leaves the fewest counters in its subscripts.
pub(super) fn align(scop: &mut Scop) -> Result<(), Error> {
    let mut all = scop.statements.iter().map(subscripts_of).collect::<Result<Vec<_>, _>>()?;
    let depths = scop.statements.iter().map(|statement| statement.loops.len());
    for depth in 1..depths.max().unwrap_or(0) {
        let mut start = 0;
        for statements in
            scop.statements.chunk_by_mut(|a, b| a.loops.get(depth) == b.loops.get(depth))
        {
            let own = &mut all[start..start + statements.len()];
            start += statements.len();
            let Some(shift) = best_shift(&own.concat(), depth)? else {
                continue;
            };
            for (statement, subscripts) in statements.iter_mut().zip(own) {
                apply(statement, depth, &shift)?;
                *subscripts = subscripts_of(statement)?;
            }
        }
    }
    Ok(())
}

fn subscripts_of(statement: &Statement) -> Result<Vec<Aff>, Error> {
    let each = statement.accesses.iter().map(subscripts).collect::<Result<Vec<_>, _>>()?;
    Ok(each.into_iter().flatten().flatten().collect())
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
    for derived in &mut statement.derived {
        derived.formula = derived.formula.substitute(&formulas);
    }
    for access in &mut statement.accesses {
        access.relation = access.relation.preimage_domain(&old)?;
        if let Address::Offset(offset) = &mut access.address {
            *offset = offset.substitute(&formulas);
        }
    }
    Ok(())
}
