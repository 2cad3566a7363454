//! Turns formulas into disjuncts, and expressions into forms.
//!
//! A formula is multiplied out by refining a list of raw systems, the *cases*: a comparison adds a
//! row to each, and a disjunction copies them. Negation is pushed down to the comparisons; only under
//! a quantifier does it need a subtraction. A minimum or a selection splits the cases by which of its
//! branches is taken.

use std::sync::Arc;

use super::{Atom, Choice, Condition, Expr, Formula};
use crate::algebra::{self, Disjuncts, subtract};
use crate::budget::charge;
use crate::error::{Error, ErrorKind, Result};
use crate::int::Int;
use crate::limits;
use crate::relation::marker::{Form, Kind};
use crate::relation::{Data, Piece, Relation};
use crate::row::Row;
use crate::space::{Id, Space};
use crate::system::{Locals, System};

/// With more cases than this, a product searches them for empty ones.
const UNCHECKED_CASES: usize = 8;

/// The most bounds that nested minima are written out as. Past it, the cases are split instead.
const MOST_BOUNDS: usize = 256;

/// The value of each floor met so far in one expression.
type FloorValues = Vec<(*const Expr, Row)>;

pub(crate) struct Lowering<'a> {
    pub(crate) space: &'a Space,
    /// The branch that each choice takes in the cases at hand.
    taken: Vec<(Arc<Choice>, usize)>,
    /// A name that the space needs as a parameter.
    missing: Option<Id>,
}

impl<K: Kind, F: Form> Relation<K, F> {
    /// The elements that satisfy a condition. A name that is no dimension becomes a parameter.
    ///
    /// ```
    /// use presburger::{Set, Space, Tuple, vars};
    ///
    /// let [i, j, n] = vars(["i", "j", "n"]);
    /// let plane = Set::universe(Space::set(Tuple::from_names(["i", "j"])))?;
    /// let wedge = plane.constrain(i.ge(0) & (i + 2 * j).lt(n))?;
    /// assert!(wedge.is_equal(&"[n] -> { [i, j] : i >= 0 and i + 2j < n }".parse()?)?);
    /// # Ok::<(), presburger::Error>(())
    /// ```
    pub fn constrain(&self, condition: Condition) -> Result<Relation<K, F::General>> {
        let constrained = |piece: &Piece| {
            let allowed = condition.lower(&piece.space)?;
            piece.intersect(&allowed, &allowed.space.params)
        };
        Ok(match self.data.pieces() {
            [only] => Relation::from_piece(constrained(only)?),
            pieces => Relation::new(Data::collect(
                self.data.params(),
                pieces.iter().map(constrained).collect::<Result<_>>()?,
            )),
        })
    }
}

impl Condition {
    /// The points of `space` at which this holds, with any new parameters after its own.
    pub(crate) fn lower(&self, space: &Space) -> Result<Piece> {
        Lowering::run(space, |lowering| lowering.cases_of(self).map(|cases| lowering.piece(cases)))
    }
}

impl Lowering<'_> {
    /// Runs `work`, and again in a wider space whenever it meets an unknown name.
    pub(crate) fn run<T>(
        space: &Space,
        work: impl Fn(&mut Lowering<'_>) -> Result<T>,
    ) -> Result<T> {
        let mut space = std::borrow::Cow::Borrowed(space);
        loop {
            limits::check_space(&space)?;
            let mut lowering = Lowering { space: &space, taken: Vec::new(), missing: None };
            let result = work(&mut lowering);
            let Some(id) = lowering.missing else { return result };
            space = std::borrow::Cow::Owned(space.over(&space.params.extended(&[id])));
        }
    }

    fn cases_of(&mut self, condition: &Condition) -> Result<Vec<System>> {
        let rows = if let Formula::All(members) = &condition.formula { members.len() } else { 1 };
        let mut cases = vec![System::with_capacity(self.space.width(), rows)];
        self.refine(&mut cases, condition, true)?;
        Ok(cases)
    }

    fn piece(&self, cases: Vec<System>) -> Piece {
        Piece { space: self.space.clone(), disjuncts: finished(cases) }
    }

    /// The `value` of each of `exprs` where `condition` holds, in parts with disjoint domains.
    pub(crate) fn parts<V>(
        &mut self,
        condition: &Condition,
        exprs: &[Expr],
        value: fn(&mut Lowering<'_>, &Expr) -> Result<V>,
    ) -> Result<Vec<(Piece, Vec<V>)>> {
        let (cases, mut parts) = (self.cases_of(condition)?, Vec::new());
        self.split(cases, exprs, &mut |lowering, cases| {
            let values = exprs.iter().map(|expr| value(lowering, expr)).collect::<Result<_>>()?;
            parts.push((lowering.piece(cases), values));
            check_expansion(parts.len())
        })?;
        Ok(parts)
    }

    /// The floors, the numerator and the denominator of an expression, once its choices are made.
    pub(crate) fn quotient(&mut self, expr: &Expr) -> Result<(Locals, Row, Int)> {
        let mut locals = Locals::none(self.space.width());
        let numerator = self.numerator(expr, &mut locals, &mut FloorValues::new())?;
        Ok((locals, numerator, expr.denominator.clone()))
    }

    /// Keeps the part of each case in which `condition` has the truth value `wanted`.
    fn refine(
        &mut self,
        cases: &mut Vec<System>,
        condition: &Condition,
        wanted: bool,
    ) -> Result<()> {
        charge(1 + cases.len())?;
        match (&condition.formula, wanted) {
            (Formula::NonNegative(expr), true) => self.compare(cases, expr, false),
            (Formula::NonNegative(expr), false) => {
                self.refine(cases, &Condition::positive(-expr), true)
            }
            (Formula::Zero(expr), true) => self.compare(cases, expr, true),
            (Formula::Zero(expr), false) => {
                self.branch(cases, &[-expr, expr.clone()].map(Condition::positive), true)
            }
            (Formula::Not(inner), _) => self.refine(cases, inner, !wanted),
            (Formula::All(members), true) | (Formula::Any(members), false) => {
                members.iter().try_for_each(|member| self.refine(cases, member, wanted))
            }
            (Formula::All(members), false) | (Formula::Any(members), true) => {
                self.branch(cases, members, wanted)
            }
            (Formula::Exists(columns, body), _) => {
                let Some(dims) = cases.first().map(System::dims) else { return Ok(()) };
                let mut witnessed = vec![System::universe(columns.end)];
                self.refine(&mut witnessed, body, true)?;
                let visible = dims.min(columns.start);
                let allowed: Vec<System> =
                    witnessed.into_iter().map(|system| system.truncated(visible)).collect();
                check_expansion(cases.len() * allowed.len())?;
                if !wanted {
                    return keep_outside(cases, &allowed);
                }
                let is_product = cases.len() > 1 && allowed.len() > 1;
                *cases = cases
                    .iter()
                    .flat_map(|case| allowed.iter().map(|other| case.and(other)))
                    .collect();
                if is_product { prune(cases) } else { Ok(()) }
            }
        }
    }

    /// Keeps the part of each case in which some member has the truth value `wanted`.
    fn branch(
        &mut self,
        cases: &mut Vec<System>,
        members: &[Condition],
        wanted: bool,
    ) -> Result<()> {
        let before = std::mem::take(cases);
        for member in members {
            let mut refined = before.iter().map(|case| case.with_room(8)).collect();
            self.refine(&mut refined, member, wanted)?;
            cases.append(&mut refined);
            if before.len() > 1 {
                check_expansion(cases.len())?;
            }
        }
        if before.len() > 1 { prune(cases) } else { Ok(()) }
    }

    fn compare(&mut self, cases: &mut Vec<System>, expr: &Expr, is_equality: bool) -> Result<()> {
        let add_row = |lowering: &mut Lowering<'_>, cases: &mut [System]| {
            cases.iter_mut().try_for_each(|case| {
                let row = lowering.numerator(expr, &mut case.locals, &mut FloorValues::new())?;
                case.add(row, is_equality);
                Ok(())
            })
        };
        if self.open_choice(expr, &mut Vec::new()).is_none() {
            return add_row(self, cases);
        }
        if let Some(bounds) = bounds_on_branches(expr).filter(|_| !is_equality) {
            return self.refine(cases, &bounds, true);
        }
        self.split(
            std::mem::take(cases),
            std::slice::from_ref(expr),
            &mut |lowering, mut decided| {
                add_row(lowering, &mut decided)?;
                cases.append(&mut decided);
                check_expansion(cases.len())
            },
        )
    }

    /// Visits the cases once for each way in which the choices in `exprs` can go.
    fn split(
        &mut self,
        cases: Vec<System>,
        exprs: &[Expr],
        visit: &mut dyn FnMut(&mut Lowering<'_>, Vec<System>) -> Result<()>,
    ) -> Result<()> {
        let mut seen = Vec::new();
        let Some(choice) = exprs.iter().find_map(|expr| self.open_choice(expr, &mut seen)) else {
            return visit(self, cases);
        };
        if self.taken.len() >= limits::NESTING {
            return Err(limits::too_deep());
        }
        for branch in 0..choice.branches.len() {
            let mut guarded = cases.iter().map(|case| case.with_room(2)).collect();
            self.refine(&mut guarded, &choice.guard(branch), true)?;
            guarded = guarded
                .into_iter()
                .filter_map(|case| case.inhabited().transpose())
                .collect::<Result<_>>()?;
            if !guarded.is_empty() {
                self.taken.push((choice.clone(), branch));
                self.split(guarded, exprs, visit)?;
                self.taken.pop();
            }
        }
        Ok(())
    }

    fn taken_branch<'e>(&self, choice: &'e Arc<Choice>) -> Option<&'e Expr> {
        self.taken
            .iter()
            .find(|(known, _)| Arc::ptr_eq(known, choice))
            .map(|&(_, branch)| &choice.branches[branch])
    }

    /// A choice that the value of `expr` depends on and that is not made yet. Inner ones come first,
    /// so that the guards of a minimum need no splitting of their own.
    fn open_choice(&self, expr: &Expr, seen: &mut Vec<*const Expr>) -> Option<Arc<Choice>> {
        if !expr.has_choice || seen.contains(&std::ptr::from_ref(expr)) {
            return None;
        }
        seen.push(expr);
        expr.terms.iter().find_map(|(atom, _)| match atom {
            Atom::Floor(inner) => self.open_choice(inner, seen),
            Atom::Choice(choice) => match self.taken_branch(choice) {
                Some(branch) => self.open_choice(branch, seen),
                None if choice.selector.is_some() => Some(choice.clone()),
                None => choice
                    .branches
                    .iter()
                    .find_map(|branch| self.open_choice(branch, seen))
                    .or(Some(choice.clone())),
            },
            _ => None,
        })
    }

    fn numerator(
        &mut self,
        expr: &Expr,
        locals: &mut Locals,
        memo: &mut FloorValues,
    ) -> Result<Row> {
        let mut sum = expr.linear.clone();
        for (atom, factor) in &expr.terms {
            charge(1 + memo.len() / 16)?;
            let value = match atom {
                Atom::Dim(dim) => Row::unit(self.space.column(*dim)?),
                Atom::Name(id) => self.named(
                    id,
                    self.space.look_up(id.into()).map(|dim| self.space.column_of(dim)),
                )?,
                Atom::Param(id) => {
                    self.named(id, self.space.params.iter().position(|own| own == id))?
                }
                Atom::Floor(inner) => self.floor(inner, locals, memo)?,
                Atom::Choice(choice) => match self.taken_branch(choice) {
                    Some(branch) => self.floor(branch, locals, memo)?,
                    None => {
                        return Err(Error::invalid(
                            "a minimum, maximum or selection needs a piecewise function",
                        ));
                    }
                },
                Atom::Invalid(error) => return Err(error.clone()),
            };
            sum.add_multiple(factor, &value);
        }
        Ok(sum)
    }

    fn floor(&mut self, expr: &Expr, locals: &mut Locals, memo: &mut FloorValues) -> Result<Row> {
        if let Some((_, value)) = memo.iter().find(|(known, _)| std::ptr::eq(*known, expr)) {
            return Ok(value.clone());
        }
        let numerator = self.numerator(expr, locals, memo)?;
        let value = locals.flattened_floor_of(numerator, &expr.denominator);
        limits::check_dimensions(locals.end() - locals.first())?;
        if expr.depth > 0 {
            memo.push((expr, value.clone()));
        }
        Ok(value)
    }

    fn named(&mut self, id: &Id, column: Option<usize>) -> Result<Row> {
        column.map(Row::unit).ok_or_else(|| {
            self.missing = Some(id.clone());
            Error::new(ErrorKind::UnknownDim, format!("unknown name `{id}`"))
        })
    }
}

impl Choice {
    /// Where a branch is taken. Of equal branches, a minimum takes the first.
    fn guard(&self, branch: usize) -> Condition {
        if let Some(selector) = &self.selector {
            return if branch == 0 { selector.clone() } else { !selector.clone() };
        }
        let own = &self.branches[branch];
        let earlier = self.branches[..branch].iter().map(|other| Condition::positive(other - own));
        Condition::all(earlier.chain(
            self.branches[branch + 1..].iter().map(|other| Condition::non_negative(other - own)),
        ))
    }
}

/// `expr >= 0` without a minimum that is one of its terms: all branches must be large enough, or one
/// small enough. The bounds of a loop thus stay one conjunction.
fn bounds_on_branches(expr: &Expr) -> Option<Condition> {
    let mut choices =
        expr.terms.iter().enumerate().filter_map(|(index, (atom, factor))| match atom {
            Atom::Choice(choice) => Some((index, choice, factor)),
            _ => None,
        });
    let (index, choice, factor) =
        choices.clone().find(|(_, choice, _)| choice.selector.is_none())?;
    // Each minimum multiplies the rows, and nothing here would notice that most are alike. One that is
    // used several times, as in `min(a + 1, a + i)`, doubles them with each level.
    if choices.nth(4).is_some() || expr.outcomes() > MOST_BOUNDS.max(2 * choice.branches.len()) {
        return None;
    }
    let mut rest = Expr { denominator: Int::ONE, ..expr.clone() };
    rest.terms.remove(index);
    let bounds = choice.branches.iter().map(|branch| {
        let mut bound = rest.clone();
        bound.add_multiple(factor, branch);
        Condition::non_negative(bound)
    });
    Some(if factor.is_negative() { Condition::any(bounds) } else { Condition::all(bounds) })
}

fn keep_outside(cases: &mut Vec<System>, excluded: &[System]) -> Result<()> {
    for case in finished(std::mem::take(cases)) {
        let widened = excluded.iter().map(|system| System::universe(case.dims()).and(system));
        let outside =
            subtract::subtract(std::slice::from_ref(&case), &finished(widened.collect()))?;
        cases.extend(outside.into_iter().map(Arc::unwrap_or_clone));
        check_expansion(cases.len())?;
    }
    Ok(())
}

fn finished(cases: Vec<System>) -> Disjuncts {
    algebra::without_repeats(cases.into_iter().filter_map(System::simplify).map(Arc::new).collect())
}

/// Drops empty and repeated cases, which would multiply in each later product.
fn prune(cases: &mut Vec<System>) -> Result<()> {
    let is_large = cases.len() > UNCHECKED_CASES;
    let mut kept = Disjuncts::new();
    for case in cases.drain(..) {
        kept.extend(if is_large { case.inhabited()? } else { case.simplify() }.map(Arc::new));
    }
    cases.extend(algebra::without_repeats(kept).into_iter().map(Arc::unwrap_or_clone));
    Ok(())
}

fn check_expansion(cases: usize) -> Result<()> {
    if cases > limits::EXPANSION {
        return Err(Error::limit(format!(
            "the formula multiplies out to more than {} disjuncts",
            limits::EXPANSION
        )));
    }
    Ok(())
}
