//! Piecewise quasi-affine functions of the parameters, back as expressions.
//!
//! Sums are taken modulo the width that is asked for. A floor, a minimum or a comparison needs its
//! true operands, so it is taken in a width that holds their extremes.
//!
//! A continuous function is a maximum of minima of its own pieces: for each
//! piece, the minimum of those that are not below it there. That form is tried, and checked. Where
//! it fails, each piece is multiplied by a term that is one on its set and zero elsewhere.

use num_bigint::BigInt;
use presburger::{Aff, Constraint, Error, Int, PwAff, Set};

use super::encode::{Parameter, Result, extent};
use crate::condition::Comparison;
use crate::evolution::Evolution;
use crate::expr::{Expr, List, MinMax};
use crate::range::Sign;

/// A function with more pieces than this is of no use as an expression.
const MAX_PIECES: usize = 8;

pub(super) struct Decoder<'a, 'f> {
    pub(super) evolution: &'a mut Evolution<'f>,
    pub(super) parameters: &'a [Parameter],
    /// The parameters for which results must be right.
    pub(super) known: Set,
    /// The width of a count.
    pub(super) width: u32,
}

impl Decoder<'_, '_> {
    /// The function, if it has few pieces, and its greatest value.
    pub(super) fn function(&mut self, function: &PwAff) -> Result<(Option<Expr>, Expr)> {
        let (mut pieces, mut most) = (Vec::new(), Int::ZERO);
        for (set, aff) in function.pieces() {
            most = most.max(bounded(extent(aff, set)?)?.1);
            pieces.push((set.clone(), aff.clone()));
        }
        let whole = match pieces.len() {
            1 => Some(self.modular(&pieces[0].1, self.width)?),
            2..=MAX_PIECES => Some(match lattice(&pieces)? {
                Some(terms) => self.maximum_of_minima(&pieces, &terms)?,
                None => self.by_cases(&pieces)?,
            }),
            _ => None,
        };
        Ok((whole, self.constant(&most, self.width)))
    }

    /// Comparisons that together say that the parameters are in `set`, if it is convex.
    pub(super) fn comparisons(&mut self, set: &Set) -> Result<Option<Vec<Comparison>>> {
        let Ok([constraints]) = <[_; 1]>::try_from(self.conjunctions(set)?) else {
            return Ok(None);
        };
        let compare = |constraint: &Constraint| {
            let (rest, bound) = (
                constraint.aff().add_constant(-constraint.aff().constant()),
                -constraint.aff().constant(),
            );
            let is_upper = bound.is_negative();
            let (rest, bound) = if is_upper { (rest.neg(), -bound) } else { (rest, bound) };
            let bound = Aff::constant_on(rest.domain_space(), bound)?;
            let (width, sign) = self.fitting([&rest, &bound])?;
            let (rest, bound) = (self.modular(&rest, width)?, self.modular(&bound, width)?);
            Ok(match constraint.is_equality() {
                true => Comparison::equals(rest, bound),
                false if is_upper => Comparison::at_most(sign, rest, bound),
                false => Comparison::at_most(sign, bound, rest).swapped(),
            })
        };
        constraints.iter().map(compare).collect::<Result<_>>().map(Some)
    }

    fn conjunctions(&self, set: &Set) -> Result<Vec<Vec<Constraint>>> {
        let simple = set.gist(&self.known)?.coalesce()?.compute_divs()?;
        simple.disjuncts().map(|disjunct| disjunct.constraints()).collect()
    }

    fn constant(&mut self, value: &Int, width: u32) -> Expr {
        self.evolution.constant(polyfold_ir::Int::from_big(width, &value.to_bigint()))
    }

    /// A type that holds every value of `affs`.
    fn fitting<'x>(&self, affs: impl IntoIterator<Item = &'x Aff>) -> Result<(u32, Sign)> {
        let (mut low, mut high) = (Int::ZERO, Int::ZERO);
        for aff in affs {
            let (least, most) = bounded(extent(aff, &self.known)?)?;
            (low, high) = (low.min(least), high.max(most));
        }
        let sign = if low.is_negative() { Sign::Signed } else { Sign::Unsigned };
        let digits = BigInt::from(high.max(-low - 1)).bits() as u32 + u32::from(sign.is_signed());
        Ok((self.width * digits.div_ceil(self.width).next_power_of_two(), sign))
    }

    /// The integer `aff` modulo `2^width`.
    fn modular(&mut self, aff: &Aff, width: u32) -> Result<Expr> {
        if !aff.denominator().is_one() {
            return self.floor(aff, width);
        }
        let mut terms = List::from_slice(&[self.constant(&aff.constant(), width)]);
        for parameter in self
            .parameters
            .iter()
            .filter(|parameter| aff.domain_space().param_ids().contains(&parameter.id))
        {
            let factors = [
                self.constant(&aff.coefficient(&parameter.id)?, width),
                self.evolution.resize(parameter.value, width, parameter.sign),
            ];
            terms.push(self.evolution.product(&factors));
        }
        for (factor, argument) in aff.floors() {
            let factors = [self.constant(&factor, width), self.floor(&argument, width)?];
            terms.push(self.evolution.product(&factors));
        }
        Ok(self.evolution.sum(&terms))
    }

    /// The floor of `argument`. Its numerator is first raised to where it is not negative.
    fn floor(&mut self, argument: &Aff, width: u32) -> Result<Expr> {
        let divisor = argument.denominator();
        let numerator = argument.scale(divisor);
        let whole = bounded(extent(&numerator, &self.known)?)?.0.min(Int::ZERO).div_floor(divisor);
        let (raised, divisor) = (
            numerator.add_constant(-(&whole * divisor)),
            Aff::constant_on(numerator.domain_space(), divisor)?,
        );
        let (wide, _) = self.fitting([&raised, &divisor])?;
        let (raised, divisor) = (self.modular(&raised, wide)?, self.modular(&divisor, wide)?);
        let quotient = self.evolution.udiv(raised, divisor);
        let parts =
            [self.evolution.resize(quotient, width, Sign::Unsigned), self.constant(&whole, width)];
        Ok(self.evolution.sum(&parts))
    }

    fn maximum_of_minima(&mut self, pieces: &[(Set, Aff)], terms: &[Vec<usize>]) -> Result<Expr> {
        let (width, sign) = self.fitting(pieces.iter().map(|(_, aff)| aff))?;
        let mut minima = List::new();
        for term in terms {
            let parts: List =
                term.iter().map(|&at| self.modular(&pieces[at].1, width)).collect::<Result<_>>()?;
            minima.push(self.evolution.min_max(MinMax::new(sign, false), &parts));
        }
        let maximum = self.evolution.min_max(MinMax::new(sign, true), &minima);
        Ok(self.evolution.truncate(maximum, self.width))
    }

    fn by_cases(&mut self, pieces: &[(Set, Aff)]) -> Result<Expr> {
        let mut cases = Vec::new();
        for (set, aff) in pieces {
            cases.push((self.conjunctions(set)?, aff));
        }
        // The piece that is hardest to recognise is the default.
        cases.sort_by_key(|(set, _)| std::cmp::Reverse(set.iter().map(Vec::len).sum::<usize>()));
        let mut terms = List::from_slice(&[self.modular(cases[0].1, self.width)?]);
        for (set, aff) in &cases[1..] {
            let factors = [self.indicator(set)?, self.modular(&aff.sub(cases[0].1)?, self.width)?];
            terms.push(self.evolution.product(&factors));
        }
        Ok(self.evolution.sum(&terms))
    }

    /// One where some conjunction holds, and else zero.
    fn indicator(&mut self, conjunctions: &[Vec<Constraint>]) -> Result<Expr> {
        let mut any = List::from_slice(&[self.evolution.int(self.width, 0)]);
        for constraints in conjunctions {
            let mut all = List::from_slice(&[self.evolution.int(self.width, 1)]);
            for constraint in constraints {
                all.push(self.truth(constraint)?);
            }
            any.push(self.evolution.min_max(MinMax::UMin, &all));
        }
        Ok(self.evolution.min_max(MinMax::UMax, &any))
    }

    fn truth(&mut self, constraint: &Constraint) -> Result<Expr> {
        let slack = constraint.aff().add_constant(i32::from(!constraint.is_equality()));
        let (width, sign) = self.fitting([&slack])?;
        let slack = self.modular(&slack, width)?;
        let evolution = &mut *self.evolution;
        let (zero, one) = (evolution.int(width, 0), evolution.int(width, 1));
        let truth = if constraint.is_equality() {
            let differs = evolution.min_max(MinMax::UMin, &[slack, one]);
            evolution.sub(one, differs)
        } else {
            let positive = evolution.min_max(MinMax::new(sign, true), &[slack, zero]);
            evolution.min_max(MinMax::UMin, &[positive, one])
        };
        Ok(evolution.truncate(truth, self.width))
    }
}

fn bounded(extent: Option<(Int, Int)>) -> Result<(Int, Int)> {
    extent.ok_or_else(|| Error::limit("a count has no bound"))
}

/// The pieces in each minimum, if the function is the maximum of these.
fn lattice(pieces: &[(Set, Aff)]) -> Result<Option<Vec<Vec<usize>>>> {
    let mut terms: Vec<Vec<usize>> = Vec::new();
    for (set, own) in pieces {
        let mut term = Vec::new();
        for (at, (_, other)) in pieces.iter().enumerate() {
            term.extend(set.is_disjoint(&other.lt_set(own)?)?.then_some(at));
        }
        // The minimum is right on its own set, and must be too large on no other.
        for (set, value) in pieces {
            let too_large = term
                .iter()
                .try_fold(set.clone(), |set, &at| set.intersect(&pieces[at].1.gt_set(value)?))?;
            if !too_large.is_empty()? {
                return Ok(None);
            }
        }
        let includes =
            |larger: &[usize], smaller: &[usize]| smaller.iter().all(|at| larger.contains(at));
        if !terms.iter().any(|known| includes(&term, known)) {
            terms.retain(|known| !includes(known, &term));
            terms.push(term);
        }
    }
    Ok(Some(terms))
}
