//! The meaning of the atoms of polynomials, and the way from polynomials to sets and formulas.
//!
//! While a region is modelled, all its sets share one space, with a dimension for each loop depth.
//! A set that concerns a shallower block leaves the deeper dimensions unconstrained.

use std::cell::RefCell;

use hashbrown::{HashMap, HashSet};
use polyfold_ir::ValueId;
use presburger::{Aff, Condition, Dim, DimKind, Error, Expr, Id, Int, Map, Set, Space, Tuple};

use crate::model::two_sides;
use crate::polynomial::{Atom, Holder, Monomial, Polynomial, power_of_two};
use crate::{Formula, Length, Test};

/// The guard keeps every counter at most 2 to this power.
pub(crate) const COUNTER_BITS: u32 = 44;

/// The guard keeps the magnitude of the model's parameters at most 2 to this power.
const PARAMETER_BITS: u32 = 40;

/// The guard keeps addresses that are parameters at most 2 to this power.
const ADDRESS_BITS: u32 = 57;

/// Data that spans more than 2 to this power says nothing useful of an address.
const DATA_BITS: u32 = 20;

/// Words that set notation or printed loops already use.
const RESERVED: &[&str] = &[
    "and", "ceil", "ceild", "exists", "false", "floor", "floord", "implies", "infty", "max", "min",
    "mod", "nan", "not", "or", "rat", "true",
];

/// Where the guard gets a parameter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    /// An integer, read as signed.
    Value(ValueId),
    /// The address of a pointer.
    Address(ValueId),
    /// A product of other parameters, which sets must treat as one.
    Product(Monomial),
    /// A function of other parameters.
    Formula(Formula),
    /// The length that all the rows of a table have, once a growth is taken off.
    Length(Field, Length, i64),
    /// The least or the greatest entry in a table of indices of this width.
    Extreme(Field, u32, End),
}

/// One field of an array of records: entry `k` is at `base + origin + k·stride`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Field {
    pub(crate) base: ValueId,
    /// See [`Holder::through`].
    pub(crate) through: Option<usize>,
    pub(crate) origin: Polynomial,
    pub(crate) stride: u64,
}

impl Field {
    /// Returns the field with this stride that has an entry at `offset`, and the entry's number.
    /// The stride must divide the coefficients of all that varies.
    pub(crate) fn at(holder: Holder, offset: &Polynomial, stride: u64) -> (Field, Polynomial) {
        let Holder { base, through } = holder;
        let step = Int::from(stride);
        let origin = offset.map_coefficients(|k| k.mod_floor(&step));
        (Field { base, through, origin, stride }, offset.map_coefficients(|k| k.div_floor(&step)))
    }
}

/// How a table of indices chooses among records: entry `k` names record `indices[k] + shift`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Indirection {
    pub(crate) indices: Field,
    pub(crate) bits: u32,
    pub(crate) shift: Polynomial,
    /// The bytes of a record.
    pub(crate) stride: Int,
    /// The least and the greatest index.
    pub(crate) extremes: [Polynomial; 2],
}

/// One end of a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum End {
    Least,
    Greatest,
}

/// The least and the greatest of some integers.
pub(crate) type Interval = (Int, Int);

/// Returns the integers that a signed type holds.
pub(crate) fn signed_window(bits: u32) -> Interval {
    let half = power_of_two(bits - 1);
    (-&half, half - Int::ONE)
}

#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub(crate) id: Id,
    pub(crate) source: Source,
    /// What holds without a test.
    pub(crate) range: Interval,
}

impl Parameter {
    /// Returns the range to which the guard confines it once the model depends on it.
    pub(crate) fn limits(&self) -> Interval {
        let (low, high) = match self.source {
            Source::Address(_) => (Int::ZERO, power_of_two(ADDRESS_BITS)),
            _ => (-power_of_two(PARAMETER_BITS), power_of_two(PARAMETER_BITS)),
        };
        (low.max(self.range.0.clone()), high.min(self.range.1.clone()))
    }
}

#[derive(Debug, Default)]
struct Tables {
    parameters: Vec<Parameter>,
    by_source: HashMap<Source, usize>,
    by_id: HashMap<Id, usize>,
    /// The affine bounds of each [`Atom::Data`].
    data: Vec<[Polynomial; 2]>,
    /// For those of them that are quotients, what their upper bound was divided by.
    divisors: HashMap<Polynomial, Polynomial>,
    /// The divisors of all quotients.
    steps: HashSet<Polynomial>,
    indirections: Vec<Indirection>,
    names: HashSet<String>,
}

/// The parameters and data atoms of a region. Tables only grow, so all stages share them.
#[derive(Debug)]
pub(crate) struct Symbols {
    tables: RefCell<Tables>,
    universe: Set,
    nothing: Set,
}

impl Symbols {
    pub(crate) fn new(depth: usize) -> Result<Symbols, Error> {
        let space = Space::set(Tuple::anonymous(depth));
        Ok(Symbols {
            tables: RefCell::default(),
            universe: Set::universe(space.clone())?,
            nothing: Set::empty(space)?,
        })
    }

    pub(crate) fn universe(&self) -> Set {
        self.universe.clone()
    }

    pub(crate) fn nothing(&self) -> Set {
        self.nothing.clone()
    }

    /// Returns an unused identifier that resembles `hint`.
    pub(crate) fn fresh_id(&self, hint: &str) -> Id {
        let words = hint.split(|c: char| !c.is_ascii_alphanumeric());
        let mut stem = Vec::from_iter(words.filter(|word| !word.is_empty())).join("_");
        stem.truncate(24);
        if !stem.starts_with(|c: char| c.is_ascii_alphabetic()) {
            stem.insert(0, 'v');
        }
        // Counters, iterators and statements are a letter and a number.
        let numbered = stem.len() > 1 && stem[1..].bytes().all(|b| b.is_ascii_digit());
        if (numbered && stem.starts_with(['c', 'i', 'o', 'S']))
            || RESERVED.contains(&stem.to_ascii_lowercase().as_str())
        {
            stem.push('_');
        }
        let names = &mut self.tables.borrow_mut().names;
        let mut name = stem.clone();
        for suffix in 2.. {
            if names.insert(name.clone()) {
                break;
            }
            name = format!("{stem}_{suffix}");
        }
        Id::new(name)
    }

    /// Frees the identifiers that an earlier attempt gave to arrays.
    pub(crate) fn free_array_ids(&self) {
        let tables = &mut *self.tables.borrow_mut();
        tables.names = tables.parameters.iter().map(|parameter| parameter.id.to_string()).collect();
    }

    /// Returns the parameter with this source. A new one takes the name and the range.
    pub(crate) fn intern(&self, source: Source, hint: &str, range: Interval) -> Polynomial {
        Atom::Parameter(self.place_of(source, hint, range)).into()
    }

    fn place_of(&self, source: Source, hint: &str, range: Interval) -> usize {
        if let Some(&known) = self.tables.borrow().by_source.get(&source) {
            return known;
        }
        let id = self.fresh_id(hint);
        let mut tables = self.tables.borrow_mut();
        let place = tables.parameters.len();
        tables.by_source.insert(source.clone(), place);
        tables.by_id.insert(id.clone(), place);
        tables.parameters.push(Parameter { id, source, range });
        place
    }

    /// Returns a parameter that the guard computes from others.
    pub(crate) fn computed(&self, formula: Formula, hint: &str) -> Polynomial {
        self.intern(Source::Formula(formula), hint, signed_window(64))
    }

    pub(crate) fn parameter(&self, place: usize) -> Parameter {
        self.tables.borrow().parameters[place].clone()
    }

    pub(crate) fn place(&self, id: &Id) -> usize {
        self.tables.borrow().by_id[id]
    }

    /// Returns the name of a parameter that exists.
    pub(crate) fn id_of(&self, source: &Source) -> Id {
        self.parameter(self.tables.borrow().by_source[source]).id
    }

    /// Returns the source of a polynomial that is just one parameter.
    pub(crate) fn source(&self, polynomial: &Polynomial) -> Option<Source> {
        match polynomial.leaves()[..] {
            [Atom::Parameter(place)] if *polynomial == Atom::Parameter(place).into() => {
                Some(self.parameter(place).source)
            }
            _ => None,
        }
    }

    /// Returns whether a loop's trips, or anything else, were found by dividing by `step`.
    pub(crate) fn is_step(&self, step: &Polynomial) -> bool {
        self.tables.borrow().steps.contains(step)
    }

    /// Returns the place of an indirection, which is the same for equal ones.
    pub(crate) fn place_indirection(&self, indirection: Indirection) -> usize {
        let all = &mut self.tables.borrow_mut().indirections;
        all.iter().position(|known| *known == indirection).unwrap_or_else(|| {
            all.push(indirection);
            all.len() - 1
        })
    }

    pub(crate) fn indirection(&self, place: usize) -> Indirection {
        self.tables.borrow().indirections[place].clone()
    }

    /// Returns a new atom of which only affine bounds are known.
    pub(crate) fn data(&self, low: Polynomial, high: Polynomial) -> Polynomial {
        let data = &mut self.tables.borrow_mut().data;
        data.push([low, high]);
        Atom::Data(data.len() - 1).into()
    }

    /// Returns a new atom for a natural, affine polynomial divided by a positive, fixed one.
    pub(crate) fn ratio(&self, dividend: Polynomial, divisor: Polynomial) -> Polynomial {
        let atom = self.data(Polynomial::ZERO, dividend);
        self.tables.borrow_mut().divisors.insert(atom.clone(), divisor);
        atom
    }

    /// Returns the divisor of an atom that [`Symbols::ratio`] made.
    pub(crate) fn divisor(&self, atom: &Atom) -> Option<Polynomial> {
        self.tables.borrow().divisors.get(&Polynomial::from(atom.clone())).cloned()
    }

    /// Like [`Symbols::quotient`], and notes that the divisor is a step.
    pub(crate) fn steps(
        &self,
        dividend: &Polynomial,
        step: &Polynomial,
    ) -> Result<Polynomial, Error> {
        let quotient = self.quotient(dividend, step)?;
        if matches!(self.source(&quotient), Some(Source::Formula(Formula::Quotient(..)))) {
            self.tables.borrow_mut().steps.insert(step.clone());
        }
        Ok(quotient)
    }

    /// Returns the quotient of fixed polynomials, rounded down, where the divisor is positive.
    pub(crate) fn quotient(
        &self,
        dividend: &Polynomial,
        divisor: &Polynomial,
    ) -> Result<Polynomial, Error> {
        let (whole, rest) = dividend.div_rem(divisor);
        if rest.is_zero() || rest.plus(1).is_zero() {
            return Ok(&whole + &rest);
        }

        let [a, b] = [self.formula(dividend)?, self.formula(divisor)?].map(Box::new);
        Ok(self.computed(Formula::Quotient(a, b), "quotient"))
    }

    /// Returns a new atom of which nothing is known.
    pub(crate) fn anything(&self) -> Polynomial {
        let (low, high) = signed_window(64);
        self.data(Polynomial::constant(low), Polynomial::constant(high))
    }

    /// Returns the bounds of each data atom in a polynomial.
    pub(crate) fn data_in(&self, polynomial: &Polynomial) -> Vec<(Atom, [Polynomial; 2])> {
        let bounds = |atom| match atom {
            Atom::Data(place) => Some((atom, self.tables.borrow().data[place].clone())),
            _ => None,
        };
        polynomial.leaves().into_iter().filter_map(bounds).collect()
    }

    /// Returns whether the data in a polynomial has bounds that are worth testing.
    pub(crate) fn is_bounded(&self, polynomial: &Polynomial) -> bool {
        let is_data = |atom: &Atom| matches!(atom, Atom::Data(_));
        let linear = |m: &Monomial| m.iter().filter(|a| a.varies()).count() == 1;
        let narrow = |(_, [low, high]): (Atom, [Polynomial; 2])| {
            (&high - &low).as_constant().is_none_or(|span| span <= power_of_two(DATA_BITS))
        };
        !polynomial.has_entry()
            && polynomial.terms().all(|(m, _)| !m.iter().any(is_data) || linear(m))
            && self.data_in(polynomial).into_iter().all(narrow)
    }

    /// Returns the least value over all data, whose coefficients must be constants.
    pub(crate) fn least_over_data(&self, polynomial: &Polynomial) -> Polynomial {
        let mut least = polynomial.clone();
        for (atom, [low, high]) in self.data_in(polynomial) {
            let falls = least.terms().any(|(m, k)| m.contains(&atom) && k.is_negative());
            least = least.substitute(&atom, if falls { &high } else { &low });
        }
        least
    }

    /// Returns bounds of a polynomial that hold without a test of the parameters.
    pub(crate) fn interval(&self, polynomial: &Polynomial) -> Interval {
        self.interval_with(polynomial, &|place| self.parameter(place).range)
    }

    /// Returns bounds of a polynomial, given those of its parameters.
    pub(crate) fn interval_with(
        &self,
        polynomial: &Polynomial,
        range: &dyn Fn(usize) -> Interval,
    ) -> Interval {
        let of_atom = |atom: &Atom| match atom {
            Atom::Triangle(side) => {
                let (low, high) = self.interval_with(side, range);
                let [a, b] = [low, high]
                    .map(|end| Polynomial::triangle(Polynomial::constant(end)).constant_term());
                (Int::ZERO, a.max(b))
            }
            Atom::Parameter(place) => range(*place),
            Atom::Counter(_) => (Int::ZERO, power_of_two(COUNTER_BITS)),
            Atom::Entry(..) => (Int::ZERO, u64::MAX.into()),
            Atom::Floor(dividend, by) => {
                let (low, high) = self.interval_with(dividend, range);
                (low.div_floor(by), high.div_floor(by))
            }
            Atom::Data(place) => {
                let [low, high] = self.tables.borrow().data[*place].clone();
                (self.interval(&low).0, self.interval(&high).1)
            }
        };
        let times = |(a, b): Interval, (c, d): Interval| {
            let mut corners = [&a * &c, &a * &d, &b * &c, &b * &d];
            corners.sort();
            let [least, _, _, greatest] = corners;
            (least, greatest)
        };
        polynomial.terms().fold((Int::ZERO, Int::ZERO), |sum, (monomial, k)| {
            let term = monomial.iter().map(of_atom).fold((k.clone(), k.clone()), times);
            (sum.0 + term.0, sum.1 + term.1)
        })
    }

    /// Returns an affine polynomial as an expression whose counters are dimensions of `kind`.
    pub(crate) fn expr(&self, polynomial: &Polynomial, kind: DimKind) -> Expr {
        debug_assert!(polynomial.is_affine());
        polynomial.terms().fold(Expr::from(0), |sum, (monomial, k)| {
            let term = match &monomial[..] {
                [] => Expr::from(1),
                [Atom::Parameter(place)] => Expr::from(self.parameter(*place).id),
                [Atom::Counter(depth)] => Expr::from(Dim::new(kind, *depth)),
                [Atom::Floor(dividend, by)] => self.expr(dividend, kind).floor_div(by.clone()),
                _ => Expr::from(self.product(monomial)),
            };
            sum + term * k.clone()
        })
    }

    fn product(&self, factors: &Monomial) -> Id {
        let name = |atom: &Atom| match atom {
            Atom::Parameter(place) => self.parameter(*place).id.to_string(),
            _ => "part".to_string(),
        };
        let hint = Vec::from_iter(factors.iter().map(name)).join("_");
        self.parameter(self.place_of(Source::Product(factors.clone()), &hint, signed_window(64))).id
    }

    /// Returns the points at which an affine polynomial is not negative.
    pub(crate) fn non_negative(&self, polynomial: &Polynomial) -> Result<Set, Error> {
        match self.interval(polynomial) {
            (low, _) if !low.is_negative() => Ok(self.universe()),
            (_, high) if high.is_negative() => Ok(self.nothing()),
            _ => {
                let plain = polynomial.without_lone_floor();
                self.universe.constrain(self.expr(&plain, DimKind::Set).ge(0))
            }
        }
    }

    /// Returns the points at which an affine polynomial is negative.
    pub(crate) fn negative(&self, polynomial: &Polynomial) -> Result<Set, Error> {
        self.non_negative(&(-polynomial).plus(-1))
    }

    /// Returns the points at which an affine polynomial is zero.
    pub(crate) fn zero(&self, polynomial: &Polynomial) -> Result<Set, Error> {
        self.non_negative(polynomial)?.intersect(&self.non_negative(&-polynomial)?)
    }

    /// Returns the points at which an affine polynomial is not zero.
    pub(crate) fn non_zero(&self, polynomial: &Polynomial) -> Result<Set, Error> {
        self.negative(polynomial)?.union(&self.negative(&-polynomial)?)
    }

    /// Returns the points that fall in `set` when `value` replaces the counter at `depth`.
    pub(crate) fn substitute(
        &self,
        set: &Set,
        depth: usize,
        value: &Polynomial,
    ) -> Result<Set, Error> {
        if !set.involves(DimKind::Set, depth..=depth)? {
            return Ok(set.clone());
        }
        let image = |at| match at == depth {
            true => self.expr(value, DimKind::In),
            false => Expr::from(Dim::input(at)),
        };
        let equal = (0..set.dim(DimKind::Set)).map(|at| image(at).equals(Dim::output(at)));
        let pairs = Map::from_domain_and_range(&self.universe, set)?;
        pairs.constrain(Condition::all(equal))?.domain()
    }

    /// Returns the value of a function, rounded down. The dimensions of its domain are counters.
    pub(crate) fn polynomial(&self, aff: &Aff) -> Polynomial {
        let mut result = self.linear(aff);
        for (monomial, k) in result.clone().terms() {
            if let [Atom::Parameter(place)] = monomial[..]
                && let Source::Product(factors) = self.parameter(place).source
            {
                result = &result - &Polynomial::term(monomial.clone(), k.clone());
                result = &result + &Polynomial::term(factors, k.clone());
            }
        }
        result
    }

    fn linear(&self, aff: &Aff) -> Polynomial {
        let space = aff.domain_space();
        let mut sum = Polynomial::constant(aff.constant());
        for dim in space.dims() {
            let k = aff.coefficient(dim).expect("the dimension is the function's own");
            let atom = match dim.kind() {
                DimKind::Param => Atom::Parameter(self.place(&space.param_ids()[dim.position()])),
                _ => Atom::Counter(dim.position()),
            };
            sum = &sum + &Polynomial::from(atom).scale(&k);
        }
        for (k, argument) in aff.floors() {
            sum = &sum + &self.linear(&argument).scale(&k);
        }
        sum.floor_div(aff.denominator()).expect("a linear polynomial has a floor")
    }

    /// Returns a closed polynomial as a formula.
    pub(crate) fn formula(&self, polynomial: &Polynomial) -> Result<Formula, Error> {
        let scaled = |(k, term)| Formula::product([Formula::integer(&k), term]);
        let terms = self.terms(polynomial)?.into_iter().map(scaled);
        Ok(Formula::sum(terms.chain([Formula::integer(&polynomial.constant_term())])))
    }

    /// Returns the test that a closed polynomial is not negative.
    pub(crate) fn test(&self, polynomial: &Polynomial) -> Result<Test, Error> {
        let (low, high) = two_sides(self.terms(polynomial)?, &polynomial.constant_term());
        Ok(Test::less_equal(low, high))
    }

    fn terms(&self, polynomial: &Polynomial) -> Result<Vec<(Int, Formula)>, Error> {
        let factor = |atom: &Atom| match atom {
            Atom::Parameter(place) => Ok(Formula::Parameter(self.parameter(*place).id)),
            Atom::Counter(depth) => Ok(Formula::Counter(*depth)),
            Atom::Floor(dividend, by) => self.formula(dividend)?.floor_div(by),
            // The even factor is halved first, so that the product is right modulo 2^64.
            Atom::Triangle(side) => {
                let two = Int::from(2);
                let [down, up] = [0, 1].map(|more| self.formula(&side.plus(more))?.floor_div(&two));
                let odd = [Formula::product([Formula::Constant(2), down?]), Formula::Constant(1)];
                Ok(Formula::product([up?, Formula::sum(odd)]))
            }
            Atom::Data(_) | Atom::Entry(..) => {
                unreachable!("only closed polynomials become formulas")
            }
        };
        let term = |(monomial, k): (&Monomial, &Int)| {
            let factors: Result<Vec<_>, Error> = monomial.iter().map(factor).collect();
            Ok((k.clone(), Formula::product(factors?)))
        };
        polynomial.terms().filter(|(m, _)| !m.is_empty()).map(term).collect()
    }
}
