//! One quasi-polynomial, defined everywhere.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use num_rational::BigRational;

use crate::algebra::redundancy::minimal;
use crate::algebra::{self, equalities, hull, quantifiers};
use crate::counting::floors::{depends_on, transplant};
use crate::counting::gist::Cell;
use crate::counting::poly::{Poly, Variable};
use crate::counting::total::Extended;
use crate::error::{Error, Result};
use crate::function::{Aff, check_domain, common_domain};
use crate::int::Int;
use crate::relation::{Point, Set};
use crate::space::{DimKind, DimRef, Id, Space};
use crate::system::{ColumnMap, Locals};

/// A polynomial in dimensions and floors, with rational coefficients:
/// `[n] -> { 1/2 * n^2 + floor(n/3) }`. It may also be infinite as a whole.
///
/// Its domain is a set space, or parameters alone. A function of parameters combines with a function
/// on any space.
///
/// ```
/// use presburger::{Point, QPolynomial};
///
/// let side: QPolynomial = "[n] -> { floor(n/2) + 1 }".parse()?;
/// let area = side.pow(2)?;
/// assert_eq!(area.to_string(), "[n] -> { 1 + floor(n/2)^2 + 2 * floor(n/2) }");
/// assert_eq!(area.eval(&Point::new(area.domain_space().clone(), [7])?)?, 16);
/// # Ok::<(), presburger::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias = "isl_qpolynomial")]
pub struct QPolynomial {
    pub(crate) domain: Space,
    /// Floors in normal form. Their columns, and those of the dimensions, are the variables.
    pub(crate) locals: Locals,
    pub(crate) value: Extended,
}

/// The value of a quasi-polynomial at a point.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Quantity {
    /// Below every number.
    NegativeInfinity,
    /// An exact number.
    Finite(BigRational),
    /// Above every number: the count of a set without end.
    Infinity,
}

impl Quantity {
    /// The value, if it is an integer.
    pub fn to_int(&self) -> Option<Int> {
        match self {
            Quantity::Finite(value) if value.is_integer() => Some(value.to_integer().into()),
            _ => None,
        }
    }
}

impl From<BigRational> for Quantity {
    fn from(value: BigRational) -> Quantity {
        Quantity::Finite(value)
    }
}

impl From<Int> for Quantity {
    fn from(value: Int) -> Quantity {
        Quantity::Finite(value.to_bigint().into())
    }
}

impl From<i64> for Quantity {
    fn from(value: i64) -> Quantity {
        Int::from(value).into()
    }
}

impl PartialEq<i64> for Quantity {
    fn eq(&self, other: &i64) -> bool {
        self.to_int().is_some_and(|own| own == *other)
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Quantity::NegativeInfinity => f.pad("-infty"),
            Quantity::Finite(value) => value.fmt(f),
            Quantity::Infinity => f.pad("infty"),
        }
    }
}

/// A summand of a [`QPolynomial`]: a coefficient times powers of dimensions and floors.
#[derive(Clone, Debug)]
#[doc(alias = "isl_term")]
pub struct Term {
    /// Never zero.
    pub coefficient: BigRational,
    /// The exponent of each of the domain's [`dims`](Space::dims), parameters first.
    pub exponents: Vec<usize>,
    /// The argument of each floor, and its exponent.
    pub floors: Vec<(Aff, usize)>,
}

impl From<&Aff> for QPolynomial {
    fn from(aff: &Aff) -> QPolynomial {
        let value = Extended::Finite(Poly::of_row(&aff.numerator).over(aff.denominator()));
        QPolynomial { domain: aff.domain.clone(), locals: aff.locals.clone(), value }
    }
}

impl QPolynomial {
    /// The polynomial with those floors of `table` that it needs.
    pub(crate) fn from_table(domain: &Space, poly: &Poly, table: &Locals) -> Result<QPolynomial> {
        let mut locals = Locals::none(domain.width());
        let value = Extended::Finite(transplant(poly, table, &mut locals, &[])?);
        Ok(QPolynomial { domain: domain.clone(), locals, value })
    }

    pub(crate) fn without_floors(domain: &Space, value: Extended) -> QPolynomial {
        QPolynomial { domain: domain.clone(), locals: Locals::none(domain.width()), value }
    }

    pub(crate) fn infinite(domain: &Space, is_positive: bool) -> QPolynomial {
        QPolynomial::without_floors(domain, Extended::Infinite { is_positive })
    }

    /// A constant on a space.
    #[doc(alias("val_on_domain", "zero_on_domain", "infty_on_domain"))]
    pub fn constant_on(domain: &Space, value: impl Into<Quantity>) -> Result<QPolynomial> {
        check_domain("constant_on", domain)?;
        Ok(match value.into() {
            Quantity::Finite(value) => {
                let (numerator, denominator) = value.into_raw();
                let poly = Poly::constant(numerator.into()).over(&denominator.into());
                QPolynomial::without_floors(domain, Extended::Finite(poly))
            }
            infinite => QPolynomial::infinite(domain, infinite == Quantity::Infinity),
        })
    }

    /// One dimension or parameter of a space. A floor comes from an [`Aff`], by `into`.
    #[doc(alias = "var_on_domain")]
    pub fn var<'a>(domain: &Space, dim: impl Into<DimRef<'a>>) -> Result<QPolynomial> {
        check_domain("var", domain)?;
        let variable = Poly::variable(domain.column(dim)? as Variable);
        Ok(QPolynomial::without_floors(domain, Extended::Finite(variable)))
    }

    /// The space on which the function is defined.
    #[doc(alias = "get_domain_space")]
    pub fn domain_space(&self) -> &Space {
        &self.domain
    }

    pub(crate) fn poly(&self) -> Option<&Poly> {
        match &self.value {
            Extended::Finite(poly) => Some(poly),
            Extended::Infinite { .. } => None,
        }
    }

    /// The value, if the formula is a constant.
    #[doc(alias("is_cst", "get_constant_val", "is_infty"))]
    pub fn as_constant(&self) -> Option<Quantity> {
        self.poly().is_none_or(|poly| poly.degree() == 0).then(|| self.value_at(Vec::new()))
    }

    /// The same function, if its degree is at most 1.
    #[doc(alias = "as_aff")]
    pub fn to_aff(&self) -> Option<Aff> {
        let (poly, domain) = (self.poly()?, self.domain.clone());
        Some(Aff::from_parts(
            domain,
            self.locals.clone(),
            poly.affine_numerator()?,
            poly.denominator().clone(),
        ))
    }

    /// Whether the formula is `0`. One with floors can be zero everywhere without that.
    #[doc(alias = "is_zero")]
    pub fn is_obviously_zero(&self) -> bool {
        self.poly().is_some_and(Poly::is_zero)
    }

    /// The most dimensions and floors that a term multiplies.
    pub fn degree(&self) -> usize {
        self.poly().map_or(0, Poly::degree)
    }

    pub(crate) fn depends_on(&self, columns: Range<usize>) -> bool {
        self.poly().is_some_and(|poly| depends_on(poly, &self.locals, columns))
    }

    /// The formula without its space.
    pub(crate) fn unnamed(&self) -> (&Extended, &Locals) {
        (&self.value, &self.locals)
    }

    /// Whether the formula mentions a dimension, in a floor or outside.
    #[doc(alias = "involves_dims")]
    pub fn involves<'a>(&self, dim: impl Into<DimRef<'a>>) -> Result<bool> {
        let column = self.domain.column(dim)?;
        Ok(self.depends_on(column..column + 1))
    }

    /// The summands, from the lowest degree up. `None` if the function is infinite.
    #[doc(alias = "foreach_term")]
    pub fn terms(&self) -> Option<Vec<Term>> {
        let poly = self.poly()?;
        let terms = poly.terms().iter().map(|(monomial, numerator)| {
            let coefficient =
                BigRational::new(numerator.to_bigint(), poly.denominator().to_bigint());
            let mut term =
                Term { coefficient, exponents: vec![0; self.locals.first()], floors: vec![] };
            for power in monomial.chunk_by(|a, b| a == b) {
                let Some(floor) = self.locals.floor(power[0] as usize).cloned() else {
                    term.exponents[power[0] as usize] = power.len();
                    continue;
                };
                let (domain, locals) = (self.domain.clone(), self.locals.clone());
                let argument = Aff::from_parts(domain, locals, floor.numerator, floor.denominator);
                term.floors.push((argument, power.len()));
            }
            term
        });
        Some(terms.collect())
    }

    /// The function on `domain`, with each dimension in the column that `target` gives it.
    pub(crate) fn moved(&self, domain: &Space, target: &[usize]) -> QPolynomial {
        let mut locals = Locals::none(domain.width());
        let map = locals.import(&self.locals, |dim| target[dim]);
        let value = match &self.value {
            Extended::Finite(poly) => {
                Extended::Finite(poly.renamed(|own| map[own as usize] as Variable))
            }
            infinite => infinite.clone(),
        };
        QPolynomial { domain: domain.clone(), locals, value }
    }

    /// The function on a domain that has its parameters, and its tuple if it has one.
    pub(crate) fn rebased(&self, domain: &Space) -> Cow<'_, QPolynomial> {
        if self.domain == *domain {
            return Cow::Borrowed(self);
        }
        let mut target: ColumnMap = self.domain.params.positions_in(&domain.params);
        target.extend(domain.columns(DimKind::Set).take(self.domain.dim(DimKind::Set)));
        Cow::Owned(self.moved(domain, &target))
    }

    /// The same function, with these parameters first and then the others that it has.
    #[must_use]
    pub fn align_params(&self, params: &[Id]) -> QPolynomial {
        self.rebased(&self.domain.aligned(params)).into_owned()
    }

    /// Applies an operation to both values, over one domain and one table of floors.
    fn zip(
        &self,
        operation: &'static str,
        other: &QPolynomial,
        apply: impl FnOnce(Extended, Extended) -> Result<Extended>,
    ) -> Result<QPolynomial> {
        let domain = common_domain(operation, &self.domain, &other.domain)?;
        let mut table = Locals::none(domain.width());
        let mut over_table = |own: &QPolynomial| {
            let own = own.rebased(&domain);
            let poly = own.poly().map(|poly| transplant(poly, &own.locals, &mut table, &[]));
            poly.map_or_else(|| Ok(own.value.clone()), |poly| poly.map(Extended::Finite))
        };
        match apply(over_table(self)?, over_table(other)?).map_err(|own| own.during(operation))? {
            Extended::Finite(poly) => QPolynomial::from_table(&domain, &poly, &table),
            infinite => Ok(QPolynomial::without_floors(&domain, infinite)),
        }
    }

    /// The sum.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) for infinities of both signs.
    pub fn add(&self, other: &QPolynomial) -> Result<QPolynomial> {
        self.zip("add", other, |a, b| match (a, b) {
            (Extended::Finite(a), Extended::Finite(b)) => Ok(Extended::Finite(a.plus(&b))),
            (Extended::Finite(_), infinite) | (infinite, Extended::Finite(_)) => Ok(infinite),
            (a, b) => (a == b).then_some(a).ok_or_else(Extended::undefined),
        })
    }

    /// The difference.
    pub fn sub(&self, other: &QPolynomial) -> Result<QPolynomial> {
        self.add(&other.neg())
    }

    /// The product. Zero times infinity is zero, as in the count of a product of sets.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) for infinity times what is not a constant.
    pub fn mul(&self, other: &QPolynomial) -> Result<QPolynomial> {
        self.zip("mul", other, |a, b| match (a, b) {
            (Extended::Finite(a), Extended::Finite(b)) => a.times(&b).map(Extended::Finite),
            (Extended::Infinite { is_positive: a }, Extended::Infinite { is_positive: b }) => {
                Ok(Extended::Infinite { is_positive: a == b })
            }
            (Extended::Finite(poly), Extended::Infinite { is_positive })
            | (Extended::Infinite { is_positive }, Extended::Finite(poly)) => {
                match poly.constant_numerator() {
                    None => Err(Error::invalid("infinity can only be multiplied by a constant")),
                    Some(factor) if factor.is_zero() => Ok(Extended::Finite(poly)),
                    Some(factor) => {
                        Ok(Extended::Infinite { is_positive: is_positive == factor.is_positive() })
                    }
                }
            }
        })
    }

    /// The function with the other sign.
    #[must_use]
    pub fn neg(&self) -> QPolynomial {
        let value = match &self.value {
            Extended::Finite(poly) => Extended::Finite(poly.clone().negated()),
            Extended::Infinite { is_positive } => Extended::Infinite { is_positive: !is_positive },
        };
        QPolynomial { domain: self.domain.clone(), locals: self.locals.clone(), value }
    }

    /// The product with a constant.
    #[doc(alias("scale_val", "scale_down_val"))]
    pub fn scale(&self, factor: impl Into<Quantity>) -> Result<QPolynomial> {
        self.mul(&QPolynomial::constant_on(&self.domain, factor)?)
    }

    /// The function to a power.
    pub fn pow(&self, exponent: u32) -> Result<QPolynomial> {
        match self.value {
            Extended::Finite(ref poly) => {
                QPolynomial::from_table(&self.domain, &poly.pow(exponent as usize)?, &self.locals)
            }
            _ if exponent == 0 => QPolynomial::constant_on(&self.domain, 1),
            Extended::Infinite { is_positive } => {
                Ok(QPolynomial::infinite(&self.domain, is_positive || exponent.is_multiple_of(2)))
            }
        }
    }

    /// The function with `value` in place of a dimension or parameter, which `value` may mention.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if `value` has a denominator.
    pub fn substitute<'a>(&self, dim: impl Into<DimRef<'a>>, value: &Aff) -> Result<QPolynomial> {
        let (domain, column, mut value) = substitution(&self.domain, dim.into(), value)?;
        let own = self.rebased(&domain);
        let Some(poly) = own.poly() else { return Ok(own.into_owned()) };
        let poly = transplant(poly, &own.locals, &mut value.locals, &[(column, value.numerator)])?;
        QPolynomial::from_table(&domain, &poly, &value.locals)
    }

    /// The value at a point that has a coordinate for each dimension, unless the value is a constant.
    pub(crate) fn value_at(&self, mut point: Vec<Int>) -> Quantity {
        match &self.value {
            Extended::Infinite { is_positive: true } => Quantity::Infinity,
            Extended::Infinite { is_positive: false } => Quantity::NegativeInfinity,
            Extended::Finite(poly) => {
                if poly.degree() > 0 {
                    self.locals.extend_point(&mut point);
                }
                poly.value_at(&point).into()
            }
        }
    }

    /// The value at a point.
    pub fn eval(&self, point: &Point) -> Result<Quantity> {
        Ok(self.value_at(point.values_in("eval", &self.domain)?))
    }

    /// A formula with the same values in `context`, and no longer: floors that are affine there are
    /// removed, and so are dimensions that its equalities fix.
    pub fn gist(&self, context: &Set) -> Result<QPolynomial> {
        let domain = common_domain("gist", &self.domain, context.space())?;
        let own = self.rebased(&domain).into_owned();
        let Some(poly) = own.poly().filter(|poly| poly.degree() > 0) else { return Ok(own) };
        let context = context.piece().placed(domain.clone(), [0, 0]).disjuncts;
        let mut known = equalities::detect(&quantifiers::define_all(&context)?)?;
        if known.len() > 1 {
            let hulls = equalities::affine_hull(&known)?.zip(hull::simple_hull(&known, true)?);
            known = hulls.map(|(a, b)| algebra::simplified(a.and(&b))).unwrap_or_default();
        }
        let known = known.first().filter(|system| !system.locals.has_hidden());
        let Some(cell) = known.map(|own| minimal(own)).transpose()?.flatten() else {
            return Ok(own);
        };
        let mut table = Locals::none(domain.width());
        let poly = transplant(poly, &own.locals, &mut table, &[])?;
        let poly = Cell::new(cell, &mut table).gist(&poly, &mut table)?;
        QPolynomial::from_table(&domain, &poly, &table)
    }
}

/// The domain after a substitution, the column that is replaced, and the value on that domain.
pub(super) fn substitution(
    domain: &Space,
    dim: DimRef<'_>,
    value: &Aff,
) -> Result<(Space, usize, Aff)> {
    if !value.denominator().is_one() {
        return Err(
            Error::invalid("a dimension cannot be replaced by a fraction").during("substitute")
        );
    }
    let (dim, common) = (domain.find(dim)?, common_domain("substitute", domain, &value.domain)?);
    let (column, value) = (common.column_of(dim), value.on("substitute", &common)?);
    Ok((common, column, value))
}
