//! Refutes conditions of the nest with the set engine. Variables become parameters.

use presburger::{Budget, Condition, Error, ErrorKind, Expr, Set};

use super::{Atom, Cond, Poly};

/// The work that one question may take. Giving up only costs speed.
const EFFORT: u64 = 200_000;

/// Returns `true` only if `cond` holds for no values of the variables, and no parameters in `context`.
pub(super) fn is_impossible(cond: &Cond, context: &Set) -> Result<bool, Error> {
    if let Some(holds) = cond.as_constant() {
        return Ok(!holds);
    }
    let conjuncts = match cond {
        Cond::All(conjuncts) => conjuncts,
        _ => std::slice::from_ref(cond),
    };
    // To leave out a conjunct that is not affine only admits more.
    let weaker = Condition::all(conjuncts.iter().filter_map(condition));
    match Budget::new(EFFORT).run(|| context.constrain(weaker)?.is_empty()) {
        Err(error) if matches!(error.kind(), ErrorKind::Budget | ErrorKind::Limit) => {
            Budget::charge(1).map(|()| false)
        }
        answer => answer,
    }
}

fn condition(cond: &Cond) -> Option<Condition> {
    let each = |conds: &[Cond]| conds.iter().map(condition).collect::<Option<Vec<_>>>();
    Some(match cond {
        Cond::LessEqual(low, high) => non_negative(&(high - low))?,
        Cond::Equal(a, b) => affine(a)?.equals(affine(b)?),
        Cond::Not(inner) => !condition(inner)?,
        Cond::All(conds) => Condition::all(each(conds)?),
        Cond::Any(conds) => Condition::any(each(conds)?),
    })
}

/// A minimum that is at least zero is two constraints, rather than two cases.
fn non_negative(poly: &Poly) -> Option<Condition> {
    for (atoms, k) in poly.terms() {
        if let ([Atom::Min(a, b)], true) | ([Atom::Max(a, b)], false) = (atoms, k.is_positive()) {
            let rest = poly - &Poly::term(atoms.to_vec(), k.clone());
            return Some(
                non_negative(&(&rest + &a.scale(k)))? & non_negative(&(&rest + &b.scale(k)))?,
            );
        }
    }
    Some(affine(poly)?.ge(0))
}

fn affine(poly: &Poly) -> Option<Expr> {
    poly.terms().try_fold(Expr::from(0), |sum, (atoms, k)| {
        let term = match atoms {
            [] => Expr::from(1),
            [Atom::Parameter(id)] => Expr::from(id.clone()),
            // No parameter of a model has a space in its name.
            [Atom::Var(var)] => Expr::from(format!("variable {}", var.id).as_str()),
            [Atom::Floor(dividend, by)] => affine(dividend)?.floor_div(by.clone()),
            [Atom::Min(a, b)] => affine(a)?.min(affine(b)?),
            [Atom::Max(a, b)] => affine(a)?.max(affine(b)?),
            _ => return None,
        };
        Some(sum + term * k.clone())
    })
}
