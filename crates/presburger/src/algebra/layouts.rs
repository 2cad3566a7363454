//! Operations on tensor layouts, through their [digits](crate::solve::Digits).
//!
//! Digits are exact for any system, but only pay where its rows come in pairs, as constant extents
//! make them. A loop nest with a parametric size fails that test at its first row, so the calls of a
//! compiler do not come here unless another method has stalled.

use std::cmp::Reverse;
use std::ops::{ControlFlow, Range};

use super::lexopt::Goal;
use super::{Disjuncts, alone, simplified, subtract};
use crate::error::Result;
use crate::int::Int;
use crate::row::Row;
use crate::solve::{Digits, Solution};
use crate::system::System;

/// With this many locals, digits cost less than the methods that treat each as an unknown.
pub(super) const MANY_LOCALS: usize = 4;
/// With this many, even the normal form of a projection costs more than they do.
const TOO_MANY_LOCALS: usize = 12;

/// So many points are listed within some tens of milliseconds.
const FEW_POINTS: u64 = 1 << 18;
/// Below this extent a layout with few locals is no trouble to the other methods.
const LARGE_EXTENT: i64 = 100;

fn is_large(system: &System) -> bool {
    let mut far = system.inequalities().iter().filter(|row| row.constant.abs() >= LARGE_EXTENT / 2);
    far.any(|row| system.obvious_maximum(row).is_some_and(|extent| extent >= LARGE_EXTENT))
}

/// Whether digits are the method to try first: the system has kept its own, or is a layout with many
/// locals, or a large one with at least `count`.
#[inline]
pub(super) fn has_locals(system: &System, count: usize) -> bool {
    let locals = system.width() - system.dims();
    system.known_digits().is_some()
        || locals >= count && system.is_layout() && (locals >= 2 * MANY_LOCALS || is_large(system))
}

/// The same points in normal form, with each digit that the dimensions determine as a floor of them.
/// `None` if the system was found to be empty.
pub(super) fn rebuilt(system: &System) -> Result<Option<System>> {
    let Some(digits) = Digits::of_dimensions(system)? else { return Ok(None) };
    Ok(written(&digits, system.dims())?.map(|system| system.with_digits(digits)))
}

fn written(digits: &Digits, dims: usize) -> Result<Option<System>> {
    Ok(digits.clone().decoder(&Vec::from_iter(0..dims))?.into_system().simplify())
}

/// The normal form of the raw conjunction of two parts, placed as for [`Digits::of_all`].
#[inline]
pub(crate) fn intersection(raw: System, parts: [(&System, &[usize]); 2]) -> Result<Option<System>> {
    match raw.simplify() {
        Some(both) if parts.iter().any(|(part, _)| part.known_digits().is_some()) => {
            Ok(Digits::of_all(both.dims(), parts)?.map(|digits| both.with_digits(digits)))
        }
        both => Ok(both),
    }
}

/// The normal form of a raw system from which dimensions were projected out. That of a layout is
/// taken from its `digits` if it is then smaller, so that a long composition does not grow.
#[inline]
pub(crate) fn projection(
    raw: System,
    digits: impl Fn() -> Result<Option<Digits>>,
) -> Result<Option<System>> {
    let pays = || raw.width() - raw.dims() >= 3 * MANY_LOCALS || is_large(&raw);
    if raw.is_layout() && pays() { projection_of_layout(raw, &digits) } else { Ok(raw.simplify()) }
}

fn projection_of_layout(
    raw: System,
    digits: &dyn Fn() -> Result<Option<Digits>>,
) -> Result<Option<System>> {
    let (dims, floors) = (raw.dims(), raw.locals.floors().count());
    let mut plain = None;
    if floors < TOO_MANY_LOCALS {
        match raw.with_room(0).simplify() {
            Some(large) if large.width() > dims + usize::from(floors < 2) => plain = Some(large),
            small => return Ok(small),
        }
    }
    let Some(mut digits) = digits()? else { return Ok(None) };
    digits.retain_values(|dim| dim < dims);
    let Some(digits) = digits.projected()? else { return Ok(None) };
    let Some(by_digits) = written(&digits, dims)? else { return Ok(None) };
    if plain.is_none() && by_digits.locals.has_hidden() {
        plain = raw.simplify();
    }
    // Equalities count for more than size, as the normal form may have blurred them into inequalities.
    let size = |system: &System| {
        let equalities = Reverse(system.equalities().len());
        (system.locals.hidden().count(), equalities, system.width(), system.rows().len())
    };
    let smaller = plain.filter(|plain| size(plain) <= size(&by_digits)).unwrap_or(by_digits);
    Ok(Some(smaller.with_digits(digits)))
}

/// Whether each point of `system` is in one of `others`, which have no hidden locals.
pub(super) fn is_covered(system: &System, others: &[&System]) -> Result<bool> {
    for other in others.iter().filter(|other| other.known_digits().is_some()) {
        if is_obviously_the_same_function(system, other)? {
            return Ok(true);
        }
    }
    are_covered(Digits::of(system)?, others)
}

/// Whether `other` is a function of its first dimensions that is defined wherever `system` is, and has
/// the same values. This compares the steps of two chains, where [`are_covered`] would evaluate the
/// floors that they were folded into. A `false` says nothing.
fn is_obviously_the_same_function(system: &System, other: &System) -> Result<bool> {
    let (dims, own) = (system.dims(), Vec::from_iter(0..system.dims()));
    let (Some(ours), Some(theirs)) = (Digits::of(system)?, Digits::of(other)?) else {
        return Ok(false);
    };
    let inputs = theirs.clone().decoder(&own)?.sufficient();
    let twin = Vec::from_iter((0..inputs).chain(dims..2 * dims - inputs));
    let pair = Digits::of_all(2 * dims - inputs, [(system, &own), (other, &twin)])?;
    let gaps =
        pair.map_or(Ok(None), |pair| pair.evaluating(&[&sameness(dims, &(inputs..dims), &twin)]))?;
    let is_zero = |gaps: &Digits, gap| gaps.obvious_range(gap) == Some((Int::ZERO, Int::ZERO));
    if inputs == dims || gaps.is_none_or(|gaps| !(0..dims - inputs).all(|gap| is_zero(&gaps, gap)))
    {
        return Ok(false);
    }
    let Some(theirs) = theirs.moved(inputs, &own).projected()? else { return Ok(false) };
    match written(&theirs, inputs)? {
        Some(domain) if !domain.locals.has_hidden() => {
            are_covered(Some(ours.moved(inputs, &own)), &[&domain])
        }
        _ => Ok(false),
    }
}

/// That each of the `dependent` dimensions, of `dims`, equals its twin.
fn sameness(dims: usize, dependent: &Range<usize>, twin: &[usize]) -> System {
    let mut same = System::universe(dims + dependent.len());
    dependent.clone().for_each(|dim| same.add_equality(Row::difference(twin[dim], dim)));
    same
}

fn are_covered(digits: Option<Digits>, others: &[&System]) -> Result<bool> {
    let Some(own) = digits else { return Ok(true) };
    let is_outside = |point: &[Int]| {
        others.iter().all(|other| {
            let mut point = point.to_vec();
            other.locals.extend_point(&mut point);
            !other.holds_at(&point)
        })
    };
    if own.probe(is_outside)?.is_some() {
        return Ok(false);
    }
    let Some(mut digits) = own.evaluating(others)? else { return Ok(true) };
    // For each row of the others, in order: its owner and its kind, unless it always holds.
    let mut open = Vec::new();
    for (owner, other) in others.iter().enumerate() {
        let first = open.len();
        for (_, is_equality) in other.constraints() {
            let holds = digits
                .obvious_range(open.len())
                .is_some_and(|(low, high)| !low.is_negative() && (high.is_zero() || !is_equality));
            open.push((!holds).then_some((owner, is_equality)));
        }
        if open[first..].iter().all(Option::is_none) {
            return Ok(true);
        }
    }
    digits.retain_values(|row| open[row].is_some());
    let Some(residue) = digits.projected()?.map(|digits| digits.residue()) else { return Ok(true) };
    let mut covers = vec![System::universe(residue.system.dims()); others.len()];
    for ((owner, is_equality), (row, _)) in open.into_iter().flatten().zip(residue.values) {
        covers[owner].add(row, is_equality);
    }
    let covers: Vec<System> = covers.into_iter().filter_map(System::simplify).collect();
    let outside = |_| ControlFlow::Break(());
    Ok(subtract::each_part(&residue.system, &Vec::from_iter(&covers), outside)?.is_continue())
}

/// Whether the other dimensions were found to determine the `dependent` ones. A `false` says nothing.
pub(super) fn is_obviously_determined(system: &System, dependent: &Range<usize>) -> Result<bool> {
    let Some(digits) = Digits::of_dimensions(system)? else { return Ok(true) };
    let known = (0..system.dims()).filter(|dim| !dependent.contains(dim));
    let decoder = digits.decoder(&Vec::from_iter(known))?;
    Ok(dependent.clone().all(|dim| decoder.determines(dim)))
}

/// Whether a point of `first` and one of `second` that agree outside `dependent` are always the same.
/// Dimension `d` of `second` is given the column `twin[d]`.
pub(super) fn always_agree(
    first: &System,
    second: &System,
    dependent: &Range<usize>,
    twin: &[usize],
) -> Result<bool> {
    let (same, own) = (sameness(first.dims(), dependent, twin), Vec::from_iter(0..first.dims()));
    are_covered(Digits::of_all(same.dims(), [(first, &own), (second, twin)])?, &[&same])
}

/// The system with the dimensions from `inputs` on as floors of the others, if it is a layout in which
/// those were found to determine them.
pub(crate) fn as_function(system: &System, inputs: usize) -> Result<Option<Disjuncts>> {
    // The digits of a flat index come out as floors, where cuts would leave a larger result.
    let is_layout = || has_locals(system, 1) || system.locals.is_empty() && system.is_layout();
    let is_worth = inputs > 0 && !system.equalities().is_empty() && is_layout();
    if !is_worth || !is_obviously_determined(system, &(inputs..system.dims()))? {
        return Ok(None);
    }
    rebuilt(system).map(alone).map(Some)
}

/// The optimum of the dimensions from `parameters` on, where each of their digits is determined by the
/// parameters or is free. As [`lexmin`](crate::solve::lexmin) does, it negates the values of a maximum.
pub(super) fn optimum(
    system: &System,
    parameters: usize,
    goal: Goal,
) -> Result<Option<Vec<Solution>>> {
    let Some(digits) = Digits::of_dimensions(system)? else { return Ok(Some(Vec::new())) };
    let mut decoder = digits.decoder(&Vec::from_iter(0..parameters))?;
    let is_greatest = goal == Goal::Greatest;
    let values = (parameters..system.dims()).map(|dim| decoder.extreme(dim, is_greatest));
    let Some(mut values) = values.collect::<Option<Vec<_>>>() else { return Ok(None) };
    values.iter_mut().filter(|_| is_greatest).for_each(|value| value.negate());
    let locals = decoder.locals().clone();
    let mut solutions = Vec::new();
    let domain = super::quantifiers::define_all(&simplified(decoder.into_system()))?;
    for part in subtract::make_disjoint(&domain)? {
        if !part.is_empty()? {
            let mut domain = part.with_room(0);
            let map = domain.locals.import(&locals, |dim| dim);
            let values = values.iter().map(|value| value.remapped(|column| map[column])).collect();
            solutions.push(Solution { domain, values });
        }
    }
    Ok(Some(solutions))
}

/// A number, and a system in normal form without hidden locals whose points times that number are as
/// many as those of `system`. For a layout, it has few dimensions or none. `None` if the hidden locals
/// were not found to be unique, or if there is an unbounded direction.
pub(crate) fn countable(system: &System) -> Result<Option<(Int, System)>> {
    let nothing = || Ok(Some((Int::ZERO, System::universe(0))));
    let Some(digits) = Digits::of_dimensions(system)? else { return nothing() };
    if (system.locals.has_hidden() || system.known_digits().is_some())
        && !digits.clone().decoder(&Vec::from_iter(0..system.dims()))?.is_complete()
    {
        return Ok(None);
    }
    let Some((factor, residue)) = digits.factored()? else { return Ok(None) };
    residue.system.simplify().map_or_else(nothing, |rest| Ok(Some((factor, rest))))
}

/// About how many points a walk along the digits visits, if they are few.
pub(crate) fn few_points(system: &System) -> Result<Option<u64>> {
    let estimate = Digits::of_dimensions(system)?.and_then(|digits| digits.estimate()?.to_i64());
    Ok(estimate.map(i64::unsigned_abs).filter(|&points| points <= FEW_POINTS))
}
