//! The polynomials of new loops, and conditions on them.
//!
//! Equal addresses get equal forms, and a stride can be read off. A loop variable carries its
//! range, so `floor((32t + lane) / 32)` folds to `t`: that makes a packed panel contiguous.

use std::ops::{Add, Mul, Sub};

use polyfold_ir::ValueId;
use polyfold_scop::{TableId, Terms};
use presburger::{Id, Int};

/// The counter of a loop, or the number of a lane. It starts at 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Var {
    /// Greater than that of every variable bound further out.
    pub(crate) id: u32,
    /// A value that it never exceeds.
    pub(crate) last: Option<i64>,
}

/// A factor of a term.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Atom {
    Parameter(Id),
    Address(ValueId),
    Var(Var),
    Floor(Poly, Int),
    /// Rounded down; 0 unless the divisor is positive.
    Quotient(Poly, Poly),
    Min(Poly, Poly),
    Max(Poly, Poly),
    Select(Box<Cond>, Poly, Poly),
    /// The pointer at this entry of a table. An offset with such a term counts from there.
    Row(TableId, Poly),
    /// The integer at this entry of a table.
    Index(TableId, Poly),
}

/// A polynomial that is folded as far as the ranges of its variables allow.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Poly(Terms<Atom>);

/// A truth value.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Cond {
    LessEqual(Poly, Poly),
    Equal(Poly, Poly),
    Not(Box<Cond>),
    All(Vec<Cond>),
    Any(Vec<Cond>),
}

impl Atom {
    /// Returns whether `test` holds for this atom or one inside it.
    fn any(&self, test: &mut dyn FnMut(&Atom) -> bool) -> bool {
        test(self)
            || match self {
                Atom::Parameter(_) | Atom::Address(_) | Atom::Var(_) => false,
                Atom::Floor(inner, _) | Atom::Row(_, inner) | Atom::Index(_, inner) => {
                    inner.any(test)
                }
                Atom::Quotient(a, b) | Atom::Min(a, b) | Atom::Max(a, b) => {
                    a.any(test) || b.any(test)
                }
                Atom::Select(cond, a, b) => cond.any(test) || a.any(test) || b.any(test),
            }
    }

    /// Returns the id of the innermost variable in the atom, or 0.
    pub(crate) fn depth(&self) -> u32 {
        let mut depth = 0;
        self.any(&mut |atom| {
            if let Atom::Var(var) = atom {
                depth = depth.max(var.id);
            }
            false
        });
        depth
    }
}

fn depth(atoms: &[Atom]) -> u32 {
    atoms.iter().map(Atom::depth).max().unwrap_or(0)
}

impl Poly {
    pub(crate) fn term(atoms: Vec<Atom>, coefficient: Int) -> Poly {
        Poly(Terms::term(atoms, coefficient))
    }

    fn products(&self) -> impl Iterator<Item = &[Atom]> {
        self.terms().map(|(atoms, _)| atoms)
    }

    /// Returns the terms whose products pass a test.
    fn filter(&self, test: impl Fn(&[Atom]) -> bool) -> Poly {
        Poly(self.0.filter(|atoms, _| test(atoms)))
    }

    pub(crate) fn terms(&self) -> impl Iterator<Item = (&[Atom], &Int)> {
        self.0.terms().map(|(atoms, coefficient)| (&atoms[..], coefficient))
    }

    pub(crate) fn as_constant(&self) -> Option<Int> {
        self.0.as_constant()
    }

    pub(crate) fn any(&self, test: &mut dyn FnMut(&Atom) -> bool) -> bool {
        self.0.atoms().any(|atom| atom.any(test))
    }

    pub(crate) fn involves(&self, var: Var) -> bool {
        self.any(&mut |atom| *atom == Atom::Var(var))
    }

    /// Returns whether every variable in it is bound outside that of `var`.
    pub(crate) fn is_outside(&self, var: Var) -> bool {
        self.0.atoms().all(|atom| atom.depth() < var.id)
    }

    /// Returns `(a, b)` if this is `a + b * var`, and neither involves `var`.
    pub(crate) fn split(&self, var: Var) -> Option<(Poly, Poly)> {
        let start = self.filter(|atoms| !atoms.contains(&Atom::Var(var)));
        let stride = Poly(Terms::from_iter(self.terms().filter_map(|(atoms, k)| {
            let at = atoms.iter().position(|atom| *atom == Atom::Var(var))?;
            Some(([&atoms[..at], &atoms[at + 1..]].concat().into(), k.clone()))
        })));
        (!start.involves(var) && !stride.involves(var)).then_some((start, stride))
    }

    /// Returns the table and the entry of the row that an offset counts from, and its other terms.
    pub(crate) fn split_row(&self) -> Option<(TableId, Poly, Poly)> {
        self.products().find_map(|atoms| match atoms {
            [Atom::Row(table, number)] => {
                Some((*table, number.clone(), self.filter(|other| other != atoms)))
            }
            _ => None,
        })
    }

    /// Returns whether `var` chooses an entry of a table.
    pub(crate) fn looks_up(&self, var: Var) -> bool {
        self.any(
            &mut |atom| matches!(atom, Atom::Row(_, at) | Atom::Index(_, at) if at.involves(var)),
        )
    }

    /// Returns the polynomial with a number in place of `var`.
    pub(crate) fn at(&self, var: Var, value: i64) -> Poly {
        let at = |part: &Poly| part.at(var, value);
        let image = |atom: &Atom| match atom {
            Atom::Var(own) if *own == var => value.into(),
            Atom::Parameter(_) | Atom::Address(_) | Atom::Var(_) => atom.clone().into(),
            Atom::Floor(dividend, by) => at(dividend).floor_div(by),
            Atom::Quotient(a, b) => Atom::Quotient(at(a), at(b)).into(),
            Atom::Min(a, b) => at(a).lesser(at(b)),
            Atom::Max(a, b) => at(a).greater(at(b)),
            Atom::Select(cond, a, b) => Poly::select(cond.map(&at), at(a), at(b)),
            Atom::Row(table, number) => Atom::Row(*table, at(number)).into(),
            Atom::Index(table, number) => Atom::Index(*table, at(number)).into(),
        };
        Poly(self.0.map_atoms(|atom| image(atom).0))
    }

    /// Returns the terms that involve `first`; without any, the constant; and without that, the
    /// terms of the innermost variable.
    pub(crate) fn last_part(&self, first: Option<Var>) -> Poly {
        let rank = |atoms: &[Atom]| {
            let has_first = atoms
                .iter()
                .any(|atom| atom.any(&mut |atom| first.map(Atom::Var).as_ref() == Some(atom)));
            if has_first { (2, 0) } else { (u8::from(atoms.is_empty()), depth(atoms)) }
        };
        let last = self.products().map(rank).max();
        self.filter(|atoms| Some(rank(atoms)) == last)
    }

    /// Returns the sum of the other terms, and the constant or else a term of the innermost variable.
    pub(crate) fn without_innermost_term(&self) -> (Poly, Poly) {
        let last = self.terms().max_by_key(|(atoms, _)| (atoms.is_empty(), depth(atoms)));
        let last = last.map(|(atoms, k)| Poly::term(atoms.to_vec(), k.clone())).unwrap_or_default();
        (self - &last, last)
    }

    pub(crate) fn scale(&self, factor: &Int) -> Poly {
        Poly(self.0.scale(factor))
    }

    /// Returns the quotient by a positive number, rounded down.
    pub(crate) fn floor_div(&self, divisor: &Int) -> Poly {
        let (whole, rest) = self.0.split_multiples(divisor);
        let (whole, rest) = (Poly(whole), Poly(rest));
        let quotient = |bound: Option<Int>| bound.map(|bound| bound.div_floor(divisor));
        match (quotient(rest.lower_bound()), quotient(rest.upper_bound())) {
            (Some(low), Some(high)) if low == high => &whole + &low.into(),
            _ => &whole + &rest.coarse_floor(divisor),
        }
    }

    /// Returns the same quotient, without the terms that are too small to change it:
    /// `floor((8t + lane) / 32)` is `floor(t / 4)`.
    fn coarse_floor(self, divisor: &Int) -> Poly {
        let steps = self.terms().filter(|(atoms, k)| !atoms.is_empty() && !k.abs().is_one());
        let step = steps.fold(divisor.clone(), |step, (_, k)| step.gcd(k));
        let (coarse, fine) = self.0.split_multiples(&step);
        let fine = Poly(fine);
        let is_small = fine.lower_bound().is_some_and(|low| !low.is_negative())
            && fine.upper_bound().is_some_and(|high| high < step);
        match is_small && step != *divisor {
            true => Atom::Floor(Poly(coarse), divisor.div_floor(&step)).into(),
            false => Atom::Floor(self, divisor.clone()).into(),
        }
    }

    pub(crate) fn modulo(&self, divisor: &Int) -> Poly {
        self - &self.floor_div(divisor).scale(divisor)
    }

    pub(crate) fn lesser(self, other: Poly) -> Poly {
        self.ordered(other).map_or_else(|(a, b)| Atom::Min(a, b).into(), |(low, _)| low)
    }

    pub(crate) fn greater(self, other: Poly) -> Poly {
        self.ordered(other).map_or_else(|(a, b)| Atom::Max(a, b).into(), |(_, high)| high)
    }

    /// Returns two values in ascending order, or as they came if that is unknown.
    fn ordered(self, other: Poly) -> Result<(Poly, Poly), (Poly, Poly)> {
        let excess = &self - &other;
        if excess.upper_bound().is_some_and(|bound| !bound.is_positive()) {
            Ok((self, other))
        } else if excess.lower_bound().is_some_and(|bound| !bound.is_negative()) {
            Ok((other, self))
        } else {
            Err((self, other))
        }
    }

    pub(crate) fn select(cond: Cond, then: Poly, otherwise: Poly) -> Poly {
        match cond.as_constant() {
            Some(true) => then,
            Some(false) => otherwise,
            None => Atom::Select(Box::new(cond), then, otherwise).into(),
        }
    }

    /// Compares two values, if the ranges of the variables settle it.
    fn is_at_most(&self, other: &Poly) -> Option<bool> {
        let excess = self - other;
        if excess.upper_bound().is_some_and(|bound| !bound.is_positive()) {
            return Some(true);
        }
        excess.lower_bound().filter(Int::is_positive).map(|_| false)
    }

    pub(crate) fn lower_bound(&self) -> Option<Int> {
        Poly(-&self.0).upper_bound().map(|bound| -bound)
    }

    /// Returns a number that the value never exceeds.
    pub(crate) fn upper_bound(&self) -> Option<Int> {
        self.bound_within(6)
    }

    /// Each of the first few minima and maxima is replaced by its two sides, so that terms cancel:
    /// `min(n, t + 7) - t` is at most 7.
    fn bound_within(&self, splits: u32) -> Option<Int> {
        let extremes = self.terms().filter_map(|(atoms, k)| match atoms {
            [Atom::Min(a, b)] => Some((atoms, k, [a, b], k.is_positive())),
            [Atom::Max(a, b)] => Some((atoms, k, [a, b], k.is_negative())),
            _ => None,
        });
        // A side that bounds the whole is best chosen last, when the other cases are known.
        if let Some((atoms, k, sides, either_bounds)) = extremes.min_by_key(|extreme| extreme.3) {
            let splits = splits.checked_sub(1)?;
            let rest = self.filter(|other| !std::ptr::eq(other, atoms));
            let with = |side: usize| (&rest + &sides[side].scale(k)).bound_within(splits);
            return match either_bounds {
                true => with(0).into_iter().chain(with(1)).min(),
                false => Some(with(0)?.max(with(1)?)),
            };
        }
        self.terms().try_fold(Int::ZERO, |sum, (atoms, k)| {
            let farthest = match (atoms, k.is_positive()) {
                ([], _) => Int::ONE,
                ([Atom::Var(var)], true) => var.last?.into(),
                ([Atom::Var(_)], false) => Int::ZERO,
                ([Atom::Floor(dividend, by)], true) => dividend.upper_bound()?.div_floor(by),
                ([Atom::Floor(dividend, by)], false) => dividend.lower_bound()?.div_floor(by),
                _ => return None,
            };
            Some(sum + k * &farthest)
        })
    }
}

impl From<Int> for Poly {
    fn from(value: Int) -> Poly {
        Poly::term(Vec::new(), value)
    }
}

impl From<i64> for Poly {
    fn from(value: i64) -> Poly {
        Int::from(value).into()
    }
}

impl From<Atom> for Poly {
    fn from(atom: Atom) -> Poly {
        Poly::term(vec![atom], Int::ONE)
    }
}

impl From<Var> for Poly {
    fn from(var: Var) -> Poly {
        Atom::Var(var).into()
    }
}

impl Add for &Poly {
    type Output = Poly;

    fn add(self, other: &Poly) -> Poly {
        Poly(&self.0 + &other.0)
    }
}

impl Sub for &Poly {
    type Output = Poly;

    fn sub(self, other: &Poly) -> Poly {
        Poly(&self.0 - &other.0)
    }
}

impl Mul for &Poly {
    type Output = Poly;

    fn mul(self, other: &Poly) -> Poly {
        Poly(&self.0 * &other.0)
    }
}

impl Cond {
    pub(crate) const TRUE: Cond = Cond::All(Vec::new());
    const FALSE: Cond = Cond::Any(Vec::new());

    pub(crate) fn as_constant(&self) -> Option<bool> {
        (*self == Cond::TRUE || *self == Cond::FALSE).then(|| *self == Cond::TRUE)
    }

    pub(crate) fn less_equal(low: Poly, high: Poly) -> Cond {
        match low.is_at_most(&high) {
            Some(true) => Cond::TRUE,
            Some(false) => Cond::FALSE,
            None => Cond::LessEqual(low, high),
        }
    }

    pub(crate) fn less(low: &Poly, high: Poly) -> Cond {
        Cond::less_equal(low + &1.into(), high)
    }

    pub(crate) fn equal(left: Poly, right: Poly) -> Cond {
        match (left.is_at_most(&right), right.is_at_most(&left)) {
            (Some(true), Some(true)) => Cond::TRUE,
            (Some(false), _) | (_, Some(false)) => Cond::FALSE,
            _ => Cond::Equal(left, right),
        }
    }

    pub(crate) fn negate(self) -> Cond {
        match self {
            Cond::LessEqual(..) | Cond::Equal(..) => Cond::Not(Box::new(self)),
            Cond::Not(cond) => *cond,
            Cond::All(conds) => Cond::any_of(conds.into_iter().map(Cond::negate)),
            Cond::Any(conds) => Cond::all_of(conds.into_iter().map(Cond::negate)),
        }
    }

    fn map(&self, image: &dyn Fn(&Poly) -> Poly) -> Cond {
        match self {
            Cond::LessEqual(a, b) => Cond::less_equal(image(a), image(b)),
            Cond::Equal(a, b) => Cond::equal(image(a), image(b)),
            Cond::Not(cond) => cond.map(image).negate(),
            Cond::All(conds) => Cond::all_of(conds.iter().map(|cond| cond.map(image))),
            Cond::Any(conds) => Cond::any_of(conds.iter().map(|cond| cond.map(image))),
        }
    }

    pub(crate) fn all_of(conds: impl IntoIterator<Item = Cond>) -> Cond {
        Cond::connect(conds, Cond::All, Cond::FALSE)
    }

    pub(crate) fn any_of(conds: impl IntoIterator<Item = Cond>) -> Cond {
        Cond::connect(conds, Cond::Any, Cond::TRUE)
    }

    fn connect(
        conds: impl IntoIterator<Item = Cond>,
        many: fn(Vec<Cond>) -> Cond,
        decisive: Cond,
    ) -> Cond {
        let mut open = Vec::new();
        for cond in conds {
            if cond == decisive {
                return decisive;
            } else if cond.as_constant().is_none() && !open.contains(&cond) {
                open.push(cond);
            }
        }
        <[Cond; 1]>::try_from(open).map_or_else(many, |[only]| only)
    }

    pub(crate) fn any(&self, test: &mut dyn FnMut(&Atom) -> bool) -> bool {
        match self {
            Cond::LessEqual(a, b) | Cond::Equal(a, b) => a.any(test) || b.any(test),
            Cond::Not(cond) => cond.any(test),
            Cond::All(conds) | Cond::Any(conds) => conds.iter().any(|cond| cond.any(test)),
        }
    }

    /// Returns whether every variable in it is bound outside that of `var`.
    pub(crate) fn is_outside(&self, var: Var) -> bool {
        !self.any(&mut |atom| matches!(atom, Atom::Var(inner) if inner.id >= var.id))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quotient_keeps_its_values_without_its_small_terms() {
        let (tile, lane) = (Var { id: 0, last: None }, Var { id: 1, last: Some(3) });
        let sum = |step: i64, stride: i64, shift: i64| {
            let [tiles, lanes] = [(tile, step), (lane, stride)]
                .map(|(var, times)| Poly::from(var).scale(&times.into()));
            &(&tiles + &lanes) + &shift.into()
        };
        assert_eq!(sum(8, 1, 4).floor_div(&32.into()), Poly::from(tile).floor_div(&4.into()));
        for (step, stride, divisor) in [(4, 1, 16), (8, 1, 12), (8, -1, 32), (-8, 2, 16), (6, 1, 9)]
        {
            for shift in -9..=9 {
                let quotient = sum(step, stride, shift).floor_div(&divisor.into());
                for (t, l) in (0..36).map(|it| (it / 4, it % 4)) {
                    let expected = (step * t + stride * l + shift).div_euclid(divisor);
                    assert_eq!(quotient.at(tile, t).at(lane, l), expected.into(), "{quotient:?}");
                }
            }
        }
    }
}
