//! Refutes conditions of the nest with the set engine.
//!
//! Each product of atoms becomes a variable, with those linear facts that hold for it: a minimum is
//! at most both its sides, and a floor lies within its divisor of the dividend. That admits more
//! than the condition does, but it keeps a conjunction convex, and loop bounds need no more. Only if
//! that fails are the minima and maxima in the subscripts split into their cases.

use presburger::{Budget, Condition, Error, ErrorKind, Expr, Int, Set};

use super::{Atom, Cond, Poly};

/// The work that one question may take. Giving up only costs speed.
const EFFORT: u64 = 20_000;

/// Returns `true` only if `meeting` never holds along with `path`, for no parameters in `context`.
pub(super) fn is_impossible<'a>(
    meeting: &'a Cond,
    path: impl Iterator<Item = &'a Cond>,
    context: &Set,
) -> Result<bool, Error> {
    if meeting.as_constant() == Some(false) {
        return Ok(true);
    }
    let mut relaxation = Relaxation::default();
    let mut conjuncts = vec![relaxation.condition(meeting)];
    let cases = std::mem::take(&mut relaxation.cases);
    conjuncts.extend(path.map(|cond| relaxation.condition(cond)));
    let refute = || {
        let mut points =
            context.constrain(Condition::all(relaxation.facts.into_iter().chain(conjuncts)))?;
        for case in cases {
            if points.is_empty()? {
                return Ok(true);
            }
            points = points.constrain(case)?;
        }
        points.is_empty()
    };
    match Budget::new(EFFORT).run(refute) {
        Err(error) if matches!(error.kind(), ErrorKind::Budget | ErrorKind::Limit) => {
            Budget::charge(1).map(|()| false)
        }
        answer => answer,
    }
}

#[derive(Default)]
struct Relaxation<'a> {
    products: Vec<(&'a [Atom], Expr)>,
    facts: Vec<Condition>,
    /// That each minimum and maximum is one of its sides.
    cases: Vec<Condition>,
}

impl<'a> Relaxation<'a> {
    fn condition(&mut self, cond: &'a Cond) -> Condition {
        match cond {
            Cond::LessEqual(low, high) => self.linear(low).le(self.linear(high)),
            Cond::Equal(a, b) => self.linear(a).equals(self.linear(b)),
            Cond::Not(inner) => !self.condition(inner),
            Cond::All(conds) => Condition::all(conds.iter().map(|cond| self.condition(cond))),
            Cond::Any(conds) => Condition::any(conds.iter().map(|cond| self.condition(cond))),
        }
    }

    fn linear(&mut self, poly: &'a Poly) -> Expr {
        poly.terms().fold(Expr::from(0), |sum, (atoms, k)| sum + self.variable(atoms) * k.clone())
    }

    fn variable(&mut self, atoms: &'a [Atom]) -> Expr {
        match atoms {
            [] => return Expr::from(1),
            [Atom::Parameter(id)] => return Expr::from(id.clone()),
            _ => {}
        }
        if let Some((_, known)) = self.products.iter().find(|(product, _)| *product == atoms) {
            return known.clone();
        }
        // No parameter of a model has a space in its name.
        let name = Expr::from(format!("variable {}", self.products.len()).as_str());
        self.products.push((atoms, name.clone()));
        let own = || name.clone();
        let facts = match atoms {
            [Atom::Min(a, b)] => vec![own().le(self.linear(a)), own().le(self.linear(b))],
            [Atom::Max(a, b)] => vec![own().ge(self.linear(a)), own().ge(self.linear(b))],
            [Atom::Floor(dividend, by)] => {
                let remainder = self.linear(dividend) - own() * by.clone();
                vec![remainder.clone().ge(0), remainder.le(by - &Int::ONE)]
            }
            [Atom::Select(_, a, b)] => {
                let least = a.lower_bound().zip(b.lower_bound()).map(|(a, b)| a.min(b));
                least.map(|least| own().ge(least)).into_iter().collect()
            }
            _ => Vec::new(),
        };
        if let [Atom::Min(a, b) | Atom::Max(a, b)] = atoms {
            let sides = [a, b].map(|side| own().equals(self.linear(side)));
            self.cases.push(Condition::any(sides));
        }
        self.facts.extend(facts);
        name
    }
}
