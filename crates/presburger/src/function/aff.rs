//! One quasi-affine function, defined everywhere.

use std::borrow::Cow;

use num_rational::BigRational;

use super::{MultiAff, PwAff, sealed};
use crate::algebra::{self, equalities, hull};
use crate::error::{Error, Result};
use crate::expr::{Expr, Lowering};
use crate::int::Int;
use crate::relation::{Map, Piece, Point, Set};
use crate::row::Row;
use crate::solve::Context;
use crate::space::{Dim, DimKind, DimRef, Id, Space, Tuple};
use crate::system::{ColumnMap, Locals, System};
use crate::wider::Wider;

/// An affine combination of dimensions and floors, over a denominator: `{ [i] -> [(i + floor(i/3))/2] }`.
///
/// Its domain is a set space, or parameters alone. A function of parameters combines with a function
/// on any space. An `Aff` is accepted wherever a [`PwAff`] is, and has the methods of that type too.
///
/// ```
/// use presburger::{Aff, Point};
///
/// let address: Aff = "{ [i, j] -> [64i + j] }".parse()?;
/// let bank = address.modulo(32)?;
/// assert_eq!(bank.to_string(), "{ [i, j] -> [(j mod 32)] }");
/// let value = bank.eval(&Point::new(bank.domain_space().clone(), [3, 37])?)?;
/// assert_eq!(value.to_string(), "5");
/// # Ok::<(), presburger::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias = "isl_aff")]
pub struct Aff {
    pub(crate) domain: Space,
    /// Floors in normal form, which the numerator needs.
    pub(crate) locals: Locals,
    pub(crate) numerator: Row,
    /// Positive, and coprime to the numerator.
    denominator: Int,
    pub(super) wider: Wider<PwAff>,
}

impl sealed::Members for Aff {
    const IS_SCALAR: bool = true;

    fn domain_of(&self) -> &Space {
        &self.domain
    }

    fn range_of(&self) -> Tuple {
        Tuple::anonymous(1)
    }

    fn members_of(&self) -> &[Aff] {
        std::slice::from_ref(self)
    }

    fn assemble(_: &Space, _: &Tuple, mut members: Vec<Aff>) -> Aff {
        members.swap_remove(0)
    }
}

pub(crate) fn check_domain(operation: &'static str, space: &Space) -> Result<()> {
    if space.is_map() {
        return Err(Error::wrong_space(operation, "a set space or parameters", space));
    }
    crate::limits::check_space(space)
}

/// The domain on which functions of the two domains combine.
pub(crate) fn common_domain(operation: &'static str, left: &Space, right: &Space) -> Result<Space> {
    if !left.is_params() && !right.is_params() && !left.has_equal_tuples(right) {
        return Err(Error::mismatch(operation, left, right));
    }
    Ok(if left.is_params() { right } else { left }.over(&left.params.merged(&right.params)))
}

pub(super) fn check_divisor(operation: &'static str, divisor: impl Into<Int>) -> Result<Int> {
    let divisor = divisor.into();
    if !divisor.is_positive() {
        return Err(
            Error::invalid(format!("the divisor {divisor} is not positive")).during(operation)
        );
    }
    Ok(divisor)
}

impl Aff {
    pub(crate) fn from_parts(
        domain: Space,
        mut locals: Locals,
        mut numerator: Row,
        mut denominator: Int,
    ) -> Aff {
        if !locals.is_empty() {
            let mut rows = vec![numerator];
            locals.compact(&mut rows);
            locals.normalize(&mut rows);
            locals.compact(&mut rows);
            numerator = rows.swap_remove(0);
        }
        numerator.cancel(&mut denominator);
        Aff { domain, locals, numerator, denominator, wider: Wider::default() }
    }

    pub(crate) fn zero(domain: Space) -> Aff {
        Aff {
            locals: Locals::none(domain.width()),
            domain,
            numerator: Row::default(),
            denominator: Int::ONE,
            wider: Wider::default(),
        }
    }

    fn with(&self, numerator: Row, denominator: Int) -> Aff {
        Aff::from_parts(self.domain.clone(), self.locals.clone(), numerator, denominator)
    }

    /// An expression as a function on a space.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if it has a minimum, a maximum or a selection; see
    /// [`PwAff::from_expr`](crate::PwAff::from_expr).
    pub fn new(domain: &Space, expr: impl Into<Expr>) -> Result<Aff> {
        check_domain("new", domain)?;
        let expr = expr.into();
        Lowering::run(domain, |lowering| Aff::lowered(lowering, &expr))
    }

    /// The function that an expression is, once its choices are made.
    pub(crate) fn lowered(lowering: &mut Lowering<'_>, expr: &Expr) -> Result<Aff> {
        let (locals, numerator, denominator) = lowering.quotient(expr)?;
        Ok(Aff::from_parts(lowering.space.clone(), locals, numerator, denominator))
    }

    /// One dimension or parameter of a space.
    #[doc(alias("var_on_domain", "param_on_domain_space_id"))]
    pub fn var<'a>(domain: &Space, dim: impl Into<DimRef<'a>>) -> Result<Aff> {
        check_domain("var", domain)?;
        Ok(Aff { numerator: Row::unit(domain.column(dim)?), ..Aff::zero(domain.clone()) })
    }

    /// A constant on a space.
    #[doc(alias("val_on_domain", "zero_on_domain"))]
    pub fn constant_on(domain: &Space, value: impl Into<Int>) -> Result<Aff> {
        check_domain("constant_on", domain)?;
        Ok(Aff { numerator: Row::constant(value.into()), ..Aff::zero(domain.clone()) })
    }

    /// The space on which the function is defined.
    #[doc(alias = "get_domain_space")]
    pub fn domain_space(&self) -> &Space {
        &self.domain
    }

    /// The positive number by which the sum of all terms is divided.
    #[doc(alias = "get_denominator_val")]
    pub fn denominator(&self) -> &Int {
        &self.denominator
    }

    /// The factor of a dimension in the numerator, outside any floor.
    #[doc(alias = "get_coefficient_val")]
    pub fn coefficient<'a>(&self, dim: impl Into<DimRef<'a>>) -> Result<Int> {
        Ok(self.numerator.get(self.domain.column(dim)?))
    }

    /// The constant term of the numerator.
    #[doc(alias = "get_constant_val")]
    pub fn constant(&self) -> Int {
        self.numerator.constant.clone()
    }

    /// The terms `factor * floor(argument)` of the numerator.
    #[doc(alias = "get_div")]
    pub fn floors(&self) -> Vec<(Int, Aff)> {
        let used = self.locals.floors().filter(|&(column, _)| self.numerator.involves(column));
        used.map(|(column, floor)| {
            (
                self.numerator.get(column),
                self.with(floor.numerator.clone(), floor.denominator.clone()),
            )
        })
        .collect()
    }

    /// The value, if the function is written as one integer.
    #[doc(alias = "is_cst")]
    pub fn as_constant(&self) -> Option<Int> {
        (self.numerator.is_constant() && self.denominator.is_one()).then(|| self.constant())
    }

    /// Whether the function is written with a dimension, in a floor or outside.
    #[doc(alias = "involves_dims")]
    pub fn involves<'a>(&self, dim: impl Into<DimRef<'a>>) -> Result<bool> {
        let wanted = self.domain.column(dim)?;
        Ok(self.locals.depends_on(&self.numerator, |column| column == wanted))
    }

    /// The function on `domain`, which has all its parameters, and its tuple if it has one.
    pub(super) fn rebased(&self, domain: &Space) -> Cow<'_, Aff> {
        if self.domain == *domain {
            return Cow::Borrowed(self);
        }
        let mut target: ColumnMap = self.domain.params.positions_in(&domain.params);
        target.extend(domain.columns(DimKind::Set).take(self.domain.dim(DimKind::Set)));
        Cow::Owned(self.moved(domain, &target))
    }

    /// The function on `domain`, in which each column that it uses has the place `target` gives it.
    pub(super) fn moved(&self, domain: &Space, target: &[usize]) -> Aff {
        let mut locals = Locals::none(domain.width());
        let map = locals.import(&self.locals, |dim| target[dim]);
        Aff::from_parts(
            domain.clone(),
            locals,
            self.numerator.remapped(|column| map[column]),
            self.denominator.clone(),
        )
    }

    /// The function on the tuple of `space`, with the parameters of `space` before its others.
    pub(crate) fn on(&self, operation: &'static str, space: &Space) -> Result<Aff> {
        if space.is_params() && !self.domain.is_params() {
            return Err(Error::mismatch(operation, space, &self.domain));
        }
        Ok(self.rebased(&common_domain(operation, space, &self.domain)?).into_owned())
    }

    /// The numerator over `locals`, which have the same dimensions and gain its floors.
    pub(super) fn numerator_over(&self, locals: &mut Locals) -> Row {
        if self.locals.is_empty() {
            return self.numerator.clone();
        }
        let map = locals.import(&self.locals, |dim| dim);
        self.numerator.remapped(|column| map[column])
    }

    fn plus_multiple(&self, operation: &'static str, factor: i64, other: &Aff) -> Result<Aff> {
        let domain = common_domain(operation, &self.domain, &other.domain)?;
        let Aff { mut locals, mut numerator, denominator, .. } = self.rebased(&domain).into_owned();
        let theirs = other.rebased(&domain).numerator_over(&mut locals);
        numerator.combine(&other.denominator, &(&denominator * factor), &theirs);
        Ok(Aff::from_parts(domain, locals, numerator, denominator * &other.denominator))
    }

    /// `self + other`
    pub fn add(&self, other: &Aff) -> Result<Aff> {
        self.plus_multiple("add", 1, other)
    }

    /// `self - other`
    pub fn sub(&self, other: &Aff) -> Result<Aff> {
        self.plus_multiple("sub", -1, other)
    }

    /// `self * other`
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if neither is a constant.
    pub fn mul(&self, other: &Aff) -> Result<Aff> {
        let (constant, scaled) =
            if other.numerator.is_constant() { (other, self) } else { (self, other) };
        if !constant.numerator.is_constant() {
            return Err(Error::invalid("one side of a product must be a constant").during("mul"));
        }
        let domain = common_domain("mul", &self.domain, &other.domain)?;
        scaled.rebased(&domain).scale(constant.constant()).scale_down(&constant.denominator)
    }

    /// `self / other`, exactly.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if `other` is zero or no constant.
    pub fn div(&self, other: &Aff) -> Result<Aff> {
        let divisor = other.constant();
        if !other.numerator.is_constant() || divisor.is_zero() {
            return Err(
                Error::invalid("a divisor must be a constant other than zero").during("div")
            );
        }
        self.mul(
            &other.with(
                Row::constant(&other.denominator * i64::from(divisor.signum())),
                divisor.abs(),
            ),
        )
    }

    /// The same function, with these parameters first and then the others that it has.
    #[must_use]
    pub fn align_params(&self, params: &[Id]) -> Aff {
        self.rebased(&self.domain.aligned(params)).into_owned()
    }

    /// `-self`
    #[must_use]
    pub fn neg(&self) -> Aff {
        Aff { numerator: self.numerator.negated(), ..self.clone() }
    }

    /// `factor * self`
    #[must_use]
    #[doc(alias = "scale_val")]
    pub fn scale(&self, factor: impl Into<Int>) -> Aff {
        let mut numerator = self.numerator.clone();
        numerator.scale(&factor.into());
        self.with(numerator, self.denominator.clone())
    }

    /// `self / divisor`, exactly, for a positive divisor.
    #[doc(alias = "scale_down_val")]
    pub fn scale_down(&self, divisor: impl Into<Int>) -> Result<Aff> {
        Ok(self.with(
            self.numerator.clone(),
            check_divisor("scale_down", divisor)? * &self.denominator,
        ))
    }

    /// `self + constant`
    #[must_use]
    #[doc(alias = "add_constant_val")]
    pub fn add_constant(&self, constant: impl Into<Int>) -> Aff {
        let mut sum = self.clone();
        sum.numerator.constant += constant.into() * &self.denominator;
        sum
    }

    /// The value rounded down.
    #[must_use]
    pub fn floor(&self) -> Aff {
        let mut locals = self.locals.clone();
        let numerator = locals.flattened_floor_of(self.numerator.clone(), &self.denominator);
        Aff::from_parts(self.domain.clone(), locals, numerator, Int::ONE)
    }

    /// The value rounded up.
    #[must_use]
    pub fn ceil(&self) -> Aff {
        self.neg().floor().neg()
    }

    /// `self mod modulus`, for a positive modulus. It is never negative.
    #[doc(alias = "mod_val")]
    pub fn modulo(&self, modulus: impl Into<Int>) -> Result<Aff> {
        let modulus = check_divisor("modulo", modulus)?;
        self.sub(&self.scale_down(&modulus)?.floor().scale(modulus))
    }

    fn sign_test(&self, numerator: Row, is_equality: bool) -> Piece {
        let mut system = System::over(self.locals.clone());
        system.add(numerator, is_equality);
        Piece::from_system(self.domain.clone(), system)
    }

    pub(crate) fn compared_with_zero(&self, is_equality: bool) -> Piece {
        self.sign_test(self.numerator.clone(), is_equality)
    }

    /// Where `self = other`.
    pub fn eq_set(&self, other: &Aff) -> Result<Set> {
        Ok(Set::from_piece(self.sub(other)?.compared_with_zero(true)))
    }

    /// Where `self != other`.
    pub fn ne_set(&self, other: &Aff) -> Result<Set> {
        self.lt_set(other)?.union(&self.gt_set(other)?)
    }

    /// Where `self >= other`.
    pub fn ge_set(&self, other: &Aff) -> Result<Set> {
        Ok(Set::from_piece(self.sub(other)?.compared_with_zero(false)))
    }

    /// Where `self <= other`.
    pub fn le_set(&self, other: &Aff) -> Result<Set> {
        Ok(Set::from_piece(self.sub(other)?.neg().compared_with_zero(false)))
    }

    /// Where `self > other`.
    pub fn gt_set(&self, other: &Aff) -> Result<Set> {
        let gap = self.sub(other)?;
        Ok(Set::from_piece(gap.sign_test(gap.numerator.clone().shifted(-1), false)))
    }

    /// Where `self < other`.
    pub fn lt_set(&self, other: &Aff) -> Result<Set> {
        let gap = self.sub(other)?;
        Ok(Set::from_piece(gap.sign_test(gap.numerator.complement(), false)))
    }

    /// Whether the functions are written alike. Two that are not may still be equal.
    #[doc(alias = "plain_is_equal")]
    pub fn is_obviously_equal(&self, other: &Aff) -> bool {
        self.domain.has_equal_tuples(&other.domain)
            && self.sub(other).is_ok_and(|gap| gap.numerator == Row::default())
    }

    /// The value at a point, which must have a value for each parameter.
    pub fn eval(&self, point: &Point) -> Result<BigRational> {
        let mut values = point.values_in("eval", &self.domain)?;
        self.locals.extend_point(&mut values);
        Ok(BigRational::new(self.numerator.value_at(&values).into(), self.denominator.to_bigint()))
    }

    /// The function on `domain` in which dimension `d` has the value `images[d]/scale`, a form over
    /// `locals`. `settle` may replace each floor by a form that is equal wherever that matters.
    fn substituted(
        &self,
        domain: Space,
        (mut locals, mut images, scale): (Locals, Vec<Row>, Int),
        mut settle: impl FnMut(&Locals, Row, &Int) -> Result<Option<Row>>,
    ) -> Result<Aff> {
        let image = |row: &Row, images: &[Row]| {
            let mut sum = Row::constant(&row.constant * &scale);
            row.terms().for_each(|(column, factor)| sum.add_multiple(&factor, &images[column]));
            sum
        };
        for (_, floor) in self.locals.floors() {
            let (numerator, denominator) =
                (image(&floor.numerator, &images), &floor.denominator * &scale);
            let settled = settle(&locals, numerator.clone(), &denominator)?;
            let mut value =
                settled.unwrap_or_else(|| locals.flattened_floor_of(numerator, &denominator));
            value.scale(&scale);
            images.push(value);
        }
        Ok(Aff::from_parts(
            domain,
            locals,
            image(&self.numerator, &images),
            &self.denominator * &scale,
        ))
    }

    /// `x -> self(inner(x))`
    #[doc(alias = "pullback_multi_aff")]
    pub fn pullback(&self, inner: &MultiAff) -> Result<Aff> {
        let domain = inner.domain_before("pullback", &self.domain)?;
        let scale =
            inner.members().iter().fold(Int::ONE, |scale, member| scale.lcm(&member.denominator));
        let mut locals = Locals::none(domain.width());
        let mut images: Vec<Row> = (0..self.domain.params.len()).map(Row::unit).collect();
        images.iter_mut().for_each(|image| image.scale(&scale));
        for member in &inner.members()[..self.domain.dim(DimKind::Set)] {
            let mut image = member.rebased(&domain).numerator_over(&mut locals);
            image.scale(&scale.div_floor(&member.denominator));
            images.push(image);
        }
        self.substituted(domain, (locals, images, scale), |_, _, _| Ok(None))
    }

    /// A simpler function with the same values in `context`: dimensions that its equalities fix are
    /// replaced, and floors that are affine there are removed.
    pub fn gist(&self, context: &Set) -> Result<Aff> {
        let domain = common_domain("gist", &self.domain, context.space())?;
        let own = self.rebased(&domain);
        let context =
            equalities::detect(&context.piece().placed(domain.clone(), [0, 0]).disjuncts)?;
        let known = match &context[..] {
            [] => None,
            [only] => Some((**only).clone()),
            _ => hull::simple_hull(&context, false)?,
        };
        let Some(known) = known else { return Ok(own.into_owned()) };
        let mut images: Vec<Row> = (0..domain.width()).map(Row::unit).collect();
        for equality in known
            .equalities()
            .iter()
            .filter(|row| row.end() <= known.dims() && row.is_unit(row.end() - 1))
        {
            images[equality.end() - 1].eliminate(equality.end() - 1, equality);
        }
        let start = (Locals::none(domain.width()), images, Int::ONE);
        own.substituted(domain, start, |locals, numerator, denominator| {
            affine_floor(&known, locals, numerator, denominator)
        })
    }

    /// The pairs of a point and its value, where that is an integer. The domain of a function of
    /// parameters becomes `[]`.
    #[doc(alias("map_from_aff", "as_map"))]
    pub fn to_map(&self) -> Result<Map> {
        Ok(Map::from_piece(super::multi::graph(
            &self.domain,
            &Tuple::anonymous(1),
            std::slice::from_ref(self),
            &algebra::universe(self.domain.width()),
        )))
    }
}

/// `floor(numerator/denominator)` without a new floor, if it is an integer combination of the terms of
/// the numerator throughout `known`.
fn affine_floor(
    known: &System,
    locals: &Locals,
    numerator: Row,
    denominator: &Int,
) -> Result<Option<Row>> {
    let mut system = known.with_room(0);
    let map = system.locals.import(locals, |dim| dim);
    let mut context = Context::new(system)?;
    let mut nearest = Row::default();
    numerator
        .terms()
        .for_each(|(column, factor)| nearest.set(column, factor.div_nearest(denominator)));
    for mut whole in [nearest, Row::default()] {
        let mut rest = numerator.clone();
        rest.add_multiple(&-denominator, &whole);
        if let Some((low, high)) = context.tableau.range(&rest.remapped(|column| map[column]))?
            && low.div_floor(denominator) == high.div_floor(denominator)
        {
            whole.constant = low.div_floor(denominator);
            return Ok(Some(whole));
        }
    }
    Ok(None)
}

/// Its dimensions become those at the same positions of a set, or of a map's range.
impl From<&Aff> for Expr {
    fn from(aff: &Aff) -> Expr {
        let params = aff.domain.params.iter().cloned().map(Expr::parameter);
        let mut columns: Vec<Expr> = params
            .chain((0..aff.domain.dim(DimKind::Set)).map(|position| Dim::set(position).into()))
            .collect();
        let sum = |row: &Row, columns: &[Expr]| {
            row.terms().map(|(column, factor)| &columns[column] * factor).sum::<Expr>()
                + &row.constant
        };
        for (_, floor) in aff.locals.floors() {
            columns.push(sum(&floor.numerator, &columns).floor_div(&floor.denominator));
        }
        sum(&aff.numerator, &columns).over(&aff.denominator)
    }
}
