//! Polynomials over counters, parameters and data.
//!
//! An address such as `8·n·i + 8·j` is not affine, but it is a polynomial, and so is whatever
//! wrapping addition and multiplication make of polynomials: the wrapped result equals the exact
//! one modulo a power of two.

use std::collections::BTreeMap;
use std::rc::Rc;

use polyfold_ir::ValueId;
use presburger::Int;

use crate::terms::{Product, Terms};

/// A variable of a polynomial.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Atom {
    /// A value that is fixed while the region runs, by its place among the parameters.
    Parameter(usize),
    /// The iterations that the loop at this depth has completed.
    Counter(usize),
    /// An affine polynomial divided by a positive number, rounded down.
    Floor(Rc<Polynomial>, Int),
    /// `x·(x + 1)/2` for an affine `x`: where row `x` of a packed triangle starts.
    Triangle(Rc<Polynomial>),
    /// A value of which only bounds are known, by its place among those.
    Data(usize),
    /// The address that a table of rows holds at a linear offset.
    Entry(Holder, Rc<Polynomial>),
}

/// An array of records, which may be seen through a table of indices. Record `e` of `b` is then
/// `b[column[e]]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Holder {
    pub(crate) base: ValueId,
    /// The place of its [`Indirection`](crate::symbols::Indirection).
    pub(crate) through: Option<usize>,
}

impl From<ValueId> for Holder {
    fn from(base: ValueId) -> Holder {
        Holder { base, through: None }
    }
}

impl Atom {
    /// Returns whether it can change while the region runs.
    pub(crate) fn varies(&self) -> bool {
        match self {
            Atom::Parameter(_) => false,
            Atom::Floor(inner, _) | Atom::Triangle(inner) => inner.varies(),
            Atom::Counter(_) | Atom::Data(_) | Atom::Entry(..) => true,
        }
    }
}

/// A product of atoms, sorted.
pub(crate) type Monomial = Product<Atom>;

/// A sum of monomials with coefficients.
pub(crate) type Polynomial = Terms<Atom>;

/// Returns 2 to the power of `exponent`.
pub(crate) fn power_of_two(exponent: u32) -> Int {
    match exponent {
        0..=126 => Int::from(1i128 << exponent),
        _ => power_of_two(126) * power_of_two(exponent - 126),
    }
}

impl Polynomial {
    pub(crate) fn counter(depth: usize) -> Polynomial {
        Atom::Counter(depth).into()
    }

    /// Returns `side·(side + 1)/2`.
    pub(crate) fn triangle(side: Polynomial) -> Polynomial {
        match side.as_constant() {
            Some(k) => Polynomial::constant((&k * &(&k + &Int::ONE)).div_floor(&Int::from(2))),
            None => Atom::Triangle(Rc::new(side)).into(),
        }
    }

    pub(crate) fn degree(&self) -> usize {
        self.terms().map(|(monomial, _)| degree(monomial)).max().unwrap_or(0)
    }

    /// Returns the number of terms, with those inside floors.
    pub(crate) fn size(&self) -> usize {
        self.dividends().into_iter().chain([self]).map(|part| part.terms().len()).sum()
    }

    /// Returns all that a floor or a triangle is taken of.
    pub(crate) fn dividends(&self) -> Vec<&Polynomial> {
        let mut dividends = Vec::new();
        for atom in self.atoms() {
            if let Atom::Floor(dividend, _) | Atom::Triangle(dividend) = atom {
                dividends.push(&**dividend);
            }
            if let Atom::Floor(inner, _) | Atom::Triangle(inner) | Atom::Entry(_, inner) = atom {
                dividends.extend(inner.dividends());
            }
        }
        dividends
    }

    /// Returns the atoms other than floors and triangles, with those inside others, sorted and each once.
    pub(crate) fn leaves(&self) -> Vec<Atom> {
        let mut leaves = Vec::new();
        for atom in self.atoms() {
            match atom {
                Atom::Floor(inner, _) | Atom::Triangle(inner) => leaves.extend(inner.leaves()),
                Atom::Entry(_, offset) => {
                    leaves.extend(offset.leaves().into_iter().chain([atom.clone()]))
                }
                leaf => leaves.push(leaf.clone()),
            }
        }
        leaves.sort();
        leaves.dedup();
        leaves
    }

    pub(crate) fn varies(&self) -> bool {
        self.atoms().any(Atom::varies)
    }

    /// Returns whether counters and parameters determine the value.
    pub(crate) fn is_closed(&self) -> bool {
        !self.atoms().any(|atom| matches!(atom, Atom::Data(_) | Atom::Entry(..)))
    }

    /// Returns whether counters, parameters and the contents of tables determine the value.
    pub(crate) fn is_determined(&self) -> bool {
        !self.leaves().iter().any(|leaf| matches!(leaf, Atom::Data(_)))
    }

    pub(crate) fn has_entry(&self) -> bool {
        self.atoms().any(|atom| matches!(atom, Atom::Entry(..)))
    }

    /// Takes apart a place in a row: returns the base of the table, the offset of the row's entry,
    /// and the bytes from the start of the row.
    pub(crate) fn as_row(&self) -> Option<(Holder, &Polynomial, Polynomial)> {
        self.terms().find_map(|(monomial, k)| {
            let [Atom::Entry(base, offset)] = &monomial[..] else {
                return None;
            };
            let rest = self.filter(|other, _| other != monomial);
            (k.is_one() && !rest.has_entry()).then_some((*base, &**offset, rest))
        })
    }

    /// Returns whether it is closed, and affine once each product of parameters counts as one.
    pub(crate) fn is_affine(&self) -> bool {
        self.is_closed() && self.is_linear()
    }

    /// Returns whether all that varies has a constant coefficient.
    pub(crate) fn is_linear(&self) -> bool {
        self.terms().all(|(m, _)| degree(m) <= 1 || !m.iter().any(Atom::varies))
    }

    /// Returns the polynomial with the smallest coefficients that is negative at the same points.
    pub(crate) fn without_content(&self) -> Polynomial {
        let content = self.filter(|monomial, _| !monomial.is_empty()).content();
        self.map_coefficients(|k| k.div_floor(&content.clone().max(Int::ONE)))
    }

    /// Returns the terms that cannot change while the region runs.
    pub(crate) fn fixed_part(&self) -> Polynomial {
        self.filter(|monomial, _| !monomial.iter().any(Atom::varies))
    }

    /// Returns each product of varying atoms with the fixed polynomial that multiplies it.
    pub(crate) fn strides(&self) -> BTreeMap<Monomial, Polynomial> {
        let mut strides = BTreeMap::<Monomial, Polynomial>::new();
        for (monomial, k) in self.terms() {
            let (varying, fixed): (Monomial, Monomial) =
                monomial.iter().cloned().partition(Atom::varies);
            if !varying.is_empty() {
                let stride = strides.entry(varying).or_default();
                *stride = &*stride + &Polynomial::term(fixed, k.clone());
            }
        }
        strides
    }

    /// Returns the greatest common divisor of the coefficients; 0 if there are none.
    pub(crate) fn content(&self) -> Int {
        self.terms().fold(Int::ZERO, |gcd, (_, k)| gcd.gcd(k))
    }

    /// Returns the sum of the coefficients of highest degree: the sign, if all atoms are large.
    pub(crate) fn trend(&self) -> Int {
        let top = self.terms().filter(|(monomial, _)| degree(monomial) == self.degree());
        top.fold(Int::ZERO, |sum, (_, k)| sum + k)
    }

    /// Returns the polynomial without its content, and with a positive trend; if there is no
    /// trend, with a positive first term.
    pub(crate) fn primitive(&self) -> Polynomial {
        let falls = match self.trend().signum() {
            0 => self.terms().next().is_some_and(|(_, k)| k.is_negative()),
            sign => sign < 0,
        };
        let content = if falls { -self.content() } else { self.content() };
        self.map_coefficients(|k| k.div_floor(&content))
    }

    /// Returns a polynomial that is negative at the same points, and has no floor with a unit
    /// coefficient: `floor(x/d) + r >= 0` just where `x + d·r >= 0`.
    pub(crate) fn without_lone_floor(&self) -> Polynomial {
        for (monomial, k) in self.terms().filter(|(_, k)| k.abs().is_one()) {
            if let [Atom::Floor(dividend, by)] = &monomial[..] {
                let rest = self.filter(|other, _| other != monomial).scale(by);
                let sum = &rest + &dividend.scale(k);
                return if k.is_one() { sum } else { sum.plus(by - &Int::ONE) }
                    .without_lone_floor();
            }
        }
        self.clone()
    }

    /// Returns the polynomial with the smallest coefficients that is equal modulo `2^bits`.
    pub(crate) fn wrap(&self, bits: u32) -> Polynomial {
        let modulus = power_of_two(bits);
        // A truth value is 0 or 1.
        let half = if bits == 1 { Int::ZERO } else { power_of_two(bits - 1) };
        self.map_coefficients(|k| (k + &half).mod_floor(&modulus) - &half)
    }

    /// Returns the quotient by a positive number, rounded down, unless a floor would have to be
    /// taken of something that is not linear.
    pub(crate) fn floor_div(&self, divisor: &Int) -> Option<Polynomial> {
        let (whole, rest) = self.split_multiples(divisor);
        match rest.as_constant() {
            Some(constant) => Some(whole.plus(constant.div_floor(divisor))),
            None if rest.degree() > 1 || !rest.is_closed() => None,
            None => Some(&whole + &Atom::Floor(Rc::new(rest), divisor.clone()).into()),
        }
    }

    /// Returns the remainder of [`Polynomial::floor_div`].
    pub(crate) fn modulo(&self, divisor: &Int) -> Option<Polynomial> {
        Some(self - &self.floor_div(divisor)?.scale(divisor))
    }

    /// Returns `(q, r)` with `self = q·divisor + r`, where `r` has no term that the leading term
    /// of the divisor could make smaller. Coefficients are divided to the nearest integer.
    pub(crate) fn div_rem(&self, divisor: &Polynomial) -> (Polynomial, Polynomial) {
        let (mut quotient, mut remainder) = (Polynomial::ZERO, Polynomial::ZERO);
        let Some((lead, lead_factor)) = divisor.leading() else {
            return (quotient, self.clone());
        };
        let mut rest = self.clone();
        while let Some((monomial, k)) = rest.leading() {
            if let Some(cofactor) = divide_monomial(&monomial, &lead) {
                let step = Polynomial::term(cofactor, nearest_quotient(&k, &lead_factor));
                rest = &rest - &(&step * divisor);
                quotient = &quotient + &step;
            }
            let left = rest.filter(|own, _| *own == monomial);
            (rest, remainder) = (&rest - &left, &remainder + &left);
        }
        (quotient, remainder)
    }

    /// Returns the quotient, if there is no remainder.
    pub(crate) fn div_exact(&self, divisor: &Polynomial) -> Option<Polynomial> {
        let (quotient, remainder) = self.div_rem(divisor);
        remainder.is_zero().then_some(quotient)
    }

    /// Returns the greatest term by degree and then by atoms, an order that products preserve.
    fn leading(&self) -> Option<(Monomial, Int)> {
        let greatest = self.terms().max_by_key(|&(m, _)| (m.len(), m));
        greatest.map(|(m, k)| (m.clone(), k.clone()))
    }

    /// Returns the polynomial with `value` in place of a leaf.
    pub(crate) fn substitute(&self, leaf: &Atom, value: &Polynomial) -> Polynomial {
        self.map_atoms(|atom| match atom {
            Atom::Floor(dividend, by) => {
                let dividend = dividend.substitute(leaf, value);
                (dividend.floor_div(by))
                    .unwrap_or_else(|| Atom::Floor(Rc::new(dividend), by.clone()).into())
            }
            Atom::Triangle(side) => Polynomial::triangle(side.substitute(leaf, value)),
            _ if atom == leaf => value.clone(),
            Atom::Entry(base, offset) => {
                Atom::Entry(*base, Rc::new(offset.substitute(leaf, value))).into()
            }
            _ => atom.clone().into(),
        })
    }
}

pub(crate) fn degree(monomial: &Monomial) -> usize {
    monomial.iter().map(|atom| if matches!(atom, Atom::Triangle(_)) { 2 } else { 1 }).sum()
}

fn divide_monomial(dividend: &Monomial, divisor: &Monomial) -> Option<Monomial> {
    let mut rest = dividend.clone();
    for atom in divisor {
        rest.remove(rest.iter().position(|own| own == atom)?);
    }
    Some(rest)
}

/// Divides to the nearest integer; a half goes toward zero.
fn nearest_quotient(dividend: &Int, divisor: &Int) -> Int {
    let (a, b) = (dividend.abs(), divisor.abs());
    let magnitude = (&a + &a + &b - Int::ONE).div_floor(&(&b + &b));
    match dividend.is_negative() == divisor.is_negative() {
        true => magnitude,
        false => -magnitude,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEAVES: [Atom; 3] = [Atom::Parameter(0), Atom::Parameter(1), Atom::Counter(0)];

    fn random(rng: &mut fastrand::Rng) -> Polynomial {
        (0..rng.usize(1..4)).fold(Polynomial::ZERO, |sum, _| {
            let factor = Polynomial::constant(rng.i64(-9..10));
            let atoms = (0..rng.usize(0..3)).map(|_| LEAVES[rng.usize(0..3)].clone().into());
            &sum + &atoms.fold(factor, |product, atom: Polynomial| &product * &atom)
        })
    }

    fn at(polynomial: &Polynomial, point: [i64; 3]) -> Int {
        let bound = LEAVES.iter().zip(point).fold(polynomial.clone(), |p, (leaf, value)| {
            p.substitute(leaf, &Polynomial::constant(value))
        });
        bound.as_constant().unwrap()
    }

    #[test]
    fn operations_agree_with_evaluation() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let (a, b) = (random(&mut rng), random(&mut rng));
            let point = [(); 3].map(|()| rng.i64(-20..20));
            assert_eq!(at(&(&a * &b), point), at(&a, point) * at(&b, point));
            assert_eq!(at(&(&a - &b), point), at(&a, point) - at(&b, point));
            let (quotient, remainder) = a.div_rem(&b);
            assert_eq!(&(&quotient * &b) + &remainder, a);
            if !b.is_zero() {
                assert_eq!((&a * &b).div_exact(&b), Some(a.clone()));
            }
            let by = Int::from(rng.i64(1..7));
            if let Some(floor) = a.floor_div(&by) {
                assert_eq!(at(&floor, point), at(&a, point).div_floor(&by));
            }
            assert!((at(&a.wrap(3), point) - at(&a, point)).mod_floor(&8.into()).is_zero());
        }
    }
}
