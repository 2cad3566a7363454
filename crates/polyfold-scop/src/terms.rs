//! Polynomials with exact integer coefficients, over any kind of variable.
//!
//! The trace and code generation both need addresses in a normal form, in which equal values compare
//! equal and a stride can be read off. They differ only in their variables, which are called *atoms*.

use std::ops::{Add, Mul, Neg, Sub};
use std::rc::Rc;

use presburger::Int;
use smallvec::SmallVec;

/// A product of atoms, sorted.
pub type Product<A> = SmallVec<[A; 2]>;

/// A sum of products of atoms, each with a coefficient. The products are sorted and differ, and no
/// coefficient is zero.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Terms<A>(Option<Rc<[Term<A>]>>);

type Term<A> = (Product<A>, Int);

impl<A: Clone + Ord> Terms<A> {
    /// The sum of no terms.
    pub const ZERO: Self = Terms(None);

    fn sorted(terms: Vec<Term<A>>) -> Self {
        Terms((!terms.is_empty()).then(|| terms.into()))
    }

    /// Returns a number.
    pub fn constant(value: impl Into<Int>) -> Self {
        Self::term([], value.into())
    }

    /// Returns a multiple of the product of some atoms.
    pub fn term(atoms: impl IntoIterator<Item = A>, coefficient: Int) -> Self {
        let mut product = Product::from_iter(atoms);
        product.sort();
        Self::from_iter([(product, coefficient)])
    }

    /// Iterates over the products and their coefficients. A constant comes first.
    pub fn terms(&self) -> impl ExactSizeIterator<Item = (&Product<A>, &Int)> {
        self.0.as_deref().unwrap_or_default().iter().map(|(product, k)| (product, k))
    }

    /// Iterates over the atoms of all products.
    pub fn atoms(&self) -> impl Iterator<Item = &A> {
        self.terms().flat_map(|(product, _)| product)
    }

    /// Returns whether it has no terms.
    pub fn is_zero(&self) -> bool {
        self.0.is_none()
    }

    /// Returns the term without atoms.
    pub fn constant_term(&self) -> Int {
        let first = self.terms().next().filter(|(product, _)| product.is_empty());
        first.map_or(Int::ZERO, |(_, k)| k.clone())
    }

    /// Returns the number, if it is one.
    pub fn as_constant(&self) -> Option<Int> {
        self.atoms().next().is_none().then(|| self.constant_term())
    }

    /// Returns the terms that `keep` accepts.
    pub fn filter(&self, keep: impl Fn(&Product<A>, &Int) -> bool) -> Self {
        let kept = self.terms().filter(|(product, k)| keep(product, k));
        Self::sorted(kept.map(|(product, k)| (product.clone(), k.clone())).collect())
    }

    /// Returns the same products with other coefficients.
    pub fn map_coefficients(&self, image: impl Fn(&Int) -> Int) -> Self {
        let terms = self.terms().map(|(product, k)| (product.clone(), image(k)));
        Self::sorted(terms.filter(|(_, k)| !k.is_zero()).collect())
    }

    /// Returns the polynomial with its image in place of each atom.
    pub fn map_atoms(&self, image: impl Fn(&A) -> Self) -> Self {
        self.terms().fold(Self::ZERO, |sum, (product, k)| {
            &sum + &product
                .iter()
                .fold(Self::constant(k.clone()), |so_far, it| &so_far * &image(it))
        })
    }

    /// Returns a multiple.
    pub fn scale(&self, factor: &Int) -> Self {
        self.map_coefficients(|k| k * factor)
    }

    /// Returns the sum with a number.
    pub fn plus(&self, constant: impl Into<Int>) -> Self {
        self + &Self::constant(constant)
    }

    /// Returns `(q, r)` with `self = q·divisor + r`, where `r` has the terms that are no multiples.
    pub fn split_multiples(&self, divisor: &Int) -> (Self, Self) {
        let divides = |k: &Int| k.mod_floor(divisor).is_zero();
        let whole = self.filter(|_, k| divides(k)).map_coefficients(|k| k.div_floor(divisor));
        (whole, self.filter(|_, k| !divides(k)))
    }
}

impl<A> Default for Terms<A> {
    fn default() -> Self {
        Terms(None)
    }
}

impl<A: Clone + Ord> From<A> for Terms<A> {
    fn from(atom: A) -> Self {
        Self::term([atom], Int::ONE)
    }
}

/// Adds up terms whose products are sorted.
impl<A: Clone + Ord> FromIterator<Term<A>> for Terms<A> {
    fn from_iter<I: IntoIterator<Item = Term<A>>>(terms: I) -> Self {
        let mut terms = Vec::from_iter(terms);
        terms.sort_by(|a, b| a.0.cmp(&b.0));
        terms.dedup_by(|later, first| {
            let is_like = later.0 == first.0;
            if is_like {
                first.1 = &first.1 + &later.1;
            }
            is_like
        });
        terms.retain(|(_, k)| !k.is_zero());
        Self::sorted(terms)
    }
}

impl<A: Clone + Ord> Add for &Terms<A> {
    type Output = Terms<A>;

    fn add(self, other: Self) -> Terms<A> {
        self.terms().chain(other.terms()).map(|(product, k)| (product.clone(), k.clone())).collect()
    }
}

impl<A: Clone + Ord> Neg for &Terms<A> {
    type Output = Terms<A>;

    fn neg(self) -> Terms<A> {
        self.map_coefficients(|k| -k)
    }
}

impl<A: Clone + Ord> Sub for &Terms<A> {
    type Output = Terms<A>;

    fn sub(self, other: Self) -> Terms<A> {
        let own = self.terms().map(|(product, k)| (product.clone(), k.clone()));
        own.chain(other.terms().map(|(product, k)| (product.clone(), -k))).collect()
    }
}

impl<A: Clone + Ord> Mul for &Terms<A> {
    type Output = Terms<A>;

    fn mul(self, other: Self) -> Terms<A> {
        let pairs = self.terms().flat_map(|a| other.terms().map(move |b| (a, b)));
        let products = pairs.map(|((left, j), (right, k))| {
            let mut product: Product<A> = left.iter().chain(right).cloned().collect();
            product.sort();
            (product, j * k)
        });
        products.collect()
    }
}
