//! Guesses at strides that fit no shape, because the code does not say that its array is dense.
//!
//! In `s·i + t·j + u·k`, as a view of `ndarray` has it, the last stride is usually 1 and each of the
//! others a multiple of the next. Such a guess replaces a parameter in the next attempt at the
//! region, and the guard tests it. Strides that count bytes are multiples of the element's size. In
//! Fortran's order the first stride is the shortest; the search tries that as a second version. The two
//! strides of a picture that is turned or flipped may be negative, which makes further versions.

use std::collections::BTreeMap;

use polyfold_ir::{BinaryOp, LoopId, Op, Type, ValueId};
use presburger::Int;

use super::{Base, Place, Targets};
use crate::Assumption;
use crate::attempt::{Attempt, Expectation, Order, Version};
use crate::polynomial::{Atom, Monomial, Polynomial};
use crate::symbols::Source;
use crate::trace::{Trace, Tracer};

/// A stride that is one parameter.
struct Stride {
    parameter: Polynomial,
    /// What the parameter is read from.
    value: ValueId,
    /// What it multiplies. Counters compare by depth.
    subscript: Vec<Atom>,
    /// The bytes that it counts in.
    scale: Int,
}

impl Stride {
    fn new(trace: &Trace, term: &Polynomial, subscript: &[Atom]) -> Option<Stride> {
        let parameter = term.primitive();
        match trace.symbols.source(&parameter) {
            Some(Source::Value(value)) if !trace.symbols.is_step(&parameter) => Some(Stride {
                parameter,
                value,
                subscript: subscript.to_vec(),
                scale: term.content(),
            }),
            _ => None,
        }
    }
}

/// Asks for another attempt if a guess would give an array a shape.
pub(crate) fn expect_dense_arrays(trace: &mut Tracer, targets: &Targets) -> Attempt<()> {
    let mut arrays = BTreeMap::<Base, (Vec<&Place>, bool)>::new();
    for inst in trace.outline.instructions(trace.function) {
        for target in targets.get(&inst).into_iter().flatten() {
            for place in &target.places {
                let (places, is_written) = arrays.entry(place.base).or_default();
                places.push(place);
                *is_written |= target.is_write;
            }
        }
    }
    let (mut guesses, mut open, version) = (Vec::new(), Vec::new(), trace.retry.version);
    for (places, is_written) in arrays.values() {
        guesses.extend(guess(trace, places, *is_written, &mut open)?);
    }
    let assumption = match version.order {
        _ if version.backward != [false; 2] => Assumption::DenseBackward,
        Order::RowMajor => Assumption::Dense,
        Order::ColumnMajor => Assumption::DenseByColumns,
    };
    let equal =
        guesses.into_iter().map(|(parameter, value)| Expectation { parameter, value, assumption });
    // Each sign doubles the versions, so they are tried only where negative strides are the point.
    let is_argument = |&it: &ValueId| trace.function.arg_attributes(it).is_some();
    let signs: &[[bool; 2]] = match &open[..] {
        [] => &[],
        [strides]
            if strides.len() == 2
                && strides.iter().all(is_argument)
                && trace.outline.depth == 2 =>
        {
            &[[false, false], [false, true], [true, false], [true, true]]
        }
        _ => &[[false, false]],
    };
    let others = signs.iter().flat_map(|&backward| {
        [Order::RowMajor, Order::ColumnMajor].map(|order| Version { backward, order, ..version })
    });
    trace.retry.expect(equal.collect(), others.collect())
}

/// Returns the strides of an array that are likely to be something simpler, each with that. If all
/// are unknown, their values are added to `open`.
fn guess(
    trace: &mut Tracer,
    places: &[&Place],
    is_written: bool,
    open: &mut Vec<Vec<ValueId>>,
) -> Attempt<Vec<(Polynomial, Polynomial)>> {
    // The access with the most strides decides: other nests may give the memory another shape.
    let strides = places
        .iter()
        .map(|place| (&place.offset + &place.shift).strides())
        .max_by_key(BTreeMap::len);
    let strides = strides.unwrap_or_default();
    let is_lone = |stride: &Polynomial| strides.values().any(|it| it.primitive() == *stride);
    let (mut lone, mut has_unit, mut others) = (Vec::<Stride>::new(), false, Vec::new());
    for (subscript, stride) in &strides {
        // Along a diagonal two strides add up.
        let terms =
            Vec::from_iter(stride.terms().map(|(m, k)| Polynomial::term(m.clone(), k.clone())));
        let is_diagonal = terms.iter().all(|term| term.degree() == 1)
            && terms.iter().any(|term| is_lone(&term.primitive()));
        for term in if is_diagonal { terms } else { vec![stride.clone()] } {
            match Stride::new(trace, &term, subscript) {
                Some(new) => match lone.iter_mut().find(|known| known.parameter == new.parameter) {
                    Some(known) => known.scale = known.scale.gcd(&new.scale),
                    None => lone.push(new),
                },
                None if term.degree() == 0 => has_unit = true,
                None => others.push(term),
            }
        }
    }
    if let ([only], false) = (&lone[..], has_unit) {
        let second = fixed_stride(trace, places, only.value)?;
        lone.extend(second);
    }
    // A multiple of a stride gets its turn once that stride is known.
    let is_multiple =
        |other: &Polynomial| lone.iter().any(|it| other.div_exact(&it.parameter).is_some());
    if lone.len() < 2 || !others.iter().all(|other| !has_unit && is_multiple(other)) {
        return Ok(Vec::new());
    }
    let bytes = places[0]
        .bytes
        .as_constant()
        .filter(|_| places.iter().all(|it| it.bytes == places[0].bytes));
    let scale = lone.iter().fold(Int::ZERO, |gcd, stride| gcd.gcd(&stride.scale));
    // Neighbours at a constant distance are the fields of an element, or the channels of a pixel.
    has_unit |= places.iter().any(|place| {
        place.bytes.degree() > 0 || place.offset.constant_term() != places[0].offset.constant_term()
    });
    open.extend((!has_unit).then(|| lone.iter().map(|stride| stride.value).collect()));
    let mut ranked = Vec::new();
    for stride in lone {
        // The order of the loops is the weaker hint, as it may be what is wrong with them.
        let declared = if has_unit { None } else { Some(declaration(trace, stride.value)?) };
        let is_quotient = matches!(
            trace.function.op(stride.value),
            Some(Op::Binary { op: BinaryOp::SDiv | BinaryOp::UDiv, .. })
        );
        let is_inner =
            is_quotient || has_unit && counts_channels(trace, &strides, &stride.parameter);
        ranked.push((declared, is_inner, stride.subscript, stride.parameter));
    }
    // A window that slides by a stride looks the same, and an array that is read needs no shape.
    if has_unit && !is_written && !ranked.iter().any(|&(_, is_inner, ..)| is_inner) {
        return Ok(Vec::new());
    }
    ranked.sort();
    let Version { backward, order, .. } =
        if has_unit { Version::default() } else { trace.retry.version };
    if order == Order::ColumnMajor {
        ranked.reverse();
    }
    let mut inward = ranked.into_iter().map(|(.., parameter)| parameter).rev();
    let mut guesses = Vec::new();
    // What the shortest stride is. Strides that do not count elements count bytes, and a smaller
    // scale is then a factor of the subscripts, as in `a[2·y][2·x]`.
    let unit = bytes.filter(|bytes| !has_unit && scale < *bytes).unwrap_or(Int::ONE);
    let mut inner = match has_unit {
        true => inward.next().expect("there are two strides"),
        false => Polynomial::constant(unit),
    };
    let mut product = inner.clone();
    if !has_unit {
        guesses.extend(
            inward.next().map(|last| (last, if backward[1] { -&inner } else { inner.clone() })),
        );
    }
    for outer in inward {
        let length = match backward[0] {
            true => trace.symbols.computed(trace.symbols.formula(&-&outer)?, "pitch"),
            false => outer.clone(),
        };
        product = &product * &trace.symbols.quotient(&length, &inner)?;
        if product != outer {
            guesses.push((outer, if backward[0] { -&product } else { product.clone() }));
        }
        inner = length;
    }
    Ok(guesses)
}

/// Returns whether a parameter bounds a loop that steps from one element to the next, as the count
/// of channels does in `y·pitch + x·channels + c`.
fn counts_channels(
    trace: &Trace,
    strides: &BTreeMap<Monomial, Polynomial>,
    parameter: &Polynomial,
) -> bool {
    let steps_by_one = |id: &LoopId| {
        let depth = trace.outline.nest(trace.analyses.loops[*id].header).len() - 1;
        strides.get(&[Atom::Counter(depth)][..]).is_some_and(|stride| stride.degree() == 0)
    };
    let mut loops = trace.outline.loops.iter().filter(|id| steps_by_one(id));
    loops.any(|id| trace.control.trips[id].last.iter().any(|(_, last)| last.plus(1) == *parameter))
}

/// Returns a stride that only fixed subscripts multiply, as in `p[(i, 0)]` and `p[(i, k)]`. Such a
/// parameter could be any offset, so it must be stored next to the `known` stride.
fn fixed_stride(trace: &mut Tracer, places: &[&Place], known: ValueId) -> Attempt<Option<Stride>> {
    let Some((base, offset)) = trace.loaded_from(known)? else {
        return Ok(None);
    };
    let size = trace.function.layout().size(trace.function.ty(known)).map(Int::from);
    let mut candidates = Vec::new();
    for place in places {
        for (monomial, k) in place.offset.fixed_part().terms() {
            let factors = monomial.iter().map(|atom| Polynomial::from(atom.clone()).scale(k));
            candidates.extend(factors.filter_map(|factor| Stride::new(trace, &factor, &[])));
        }
    }
    candidates.sort_by_key(|stride| stride.scale.clone());
    for stride in candidates {
        if let Some((its_base, its_offset)) = trace.loaded_from(stride.value)?
            && its_base == base
            && (&offset - &its_offset).as_constant().map(|distance| distance.abs()) == size
        {
            return Ok(Some(stride));
        }
    }
    Ok(None)
}

/// Returns a key that sorts arguments and fields as they are declared. A stride that can only be 0
/// or 1, as in a new array that may be empty, comes last.
fn declaration(trace: &mut Tracer, value: ValueId) -> Attempt<(bool, Option<Int>, ValueId)> {
    Ok(match trace.function.op(value) {
        Some(&Op::Cast { value: from, .. }) => (*trace.function.ty(from) == Type::I1, None, value),
        _ => (false, trace.loaded_from(value)?.map(|(_, offset)| offset.constant_term()), value),
    })
}
