//! Ways to cut the instances of a loop into up to three parts, which then run one after the other
//! (Griebl, Feautrier and Lengauer, "Index set splitting", 2000).

use std::rc::Rc;

use polyfold_scop::{Access, Statement};
use presburger::{Aff, Dim, DimKind, Error, Id, Set, Tuple};

use super::Coordinate;
use crate::nest::{Piece, Side};
use crate::profile::{lead, main_case, slopes};
use crate::region::Region;

/// The extent that a border is priced at.
const BORDER: f64 = 3.0;

/// Where the instances of a loop are cut.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Cut {
    /// By whether `value` lies before, within or after the block of `size` that `blocks` is in. A
    /// statement without that value counts as within.
    Block { value: Coordinate, blocks: Coordinate, size: u32 },
    /// Before, at and after the iteration of a counter that overwrites an operand of all the others.
    Operand(usize),
    /// Before, in and after the range of a counter in which no subscript changes its formula.
    Borders(usize),
}

/// The part of a piece in each of the three places, if it has one.
type Parts = [Option<Rc<Piece>>; 3];

impl Cut {
    /// Returns the parts of each piece, unless the cut means nothing for them.
    pub(super) fn parts(
        &self,
        region: &Region<'_>,
        pieces: &[&Rc<Piece>],
    ) -> Result<Option<Vec<Parts>>, Error> {
        let each = pieces.iter();
        match *self {
            Cut::Block { ref value, ref blocks, size } => {
                each.map(|piece| around_block(region, piece, value, blocks, size)).collect()
            }
            Cut::Operand(counter) => {
                each.map(|piece| around_operand(region, piece, counter)).collect()
            }
            Cut::Borders(counter) => match border_ranges(pieces, counter)? {
                Some(ranges) => {
                    each.map(|it| at_borders(region, it, counter, &ranges).map(Some)).collect()
                }
                None => Ok(None),
            },
        }
    }
}

/// Cuts a piece by three sets, and lets `describe` say what is known of the part in each place.
fn divide(
    region: &Region<'_>,
    piece: &Rc<Piece>,
    sets: [Set; 3],
    describe: impl Fn(usize, &mut Piece) -> Result<(), Error>,
) -> Result<Parts, Error> {
    let mut parts = Parts::default();
    for (place, set) in sets.into_iter().enumerate() {
        let within = piece.within().map_or(Ok(set.clone()), |own| own.intersect(&set))?;
        let name = Id::from(format!("{}.{place}", piece.name.name()));
        let mut part = Piece { name, cut: Some((Rc::clone(piece), within)), ..Piece::clone(piece) };
        if !part.instances()?.intersect_params(&region.scop.context)?.is_empty()? {
            describe(place, &mut part)?;
            parts[place] = Some(Rc::new(part));
        }
    }
    Ok(parts)
}

fn around_block(
    region: &Region<'_>,
    piece: &Rc<Piece>,
    value: &Coordinate,
    blocks: &Coordinate,
    size: u32,
) -> Result<Option<Parts>, Error> {
    let Some((value, blocks)) = value.of(piece)?.zip(blocks.of(piece)?) else {
        return Ok(Some([None, Some(Rc::clone(piece)), None]));
    };
    let start = blocks.scale_down(size)?.floor().scale(size);
    let end = start.add_constant(size);
    let within = value.ge_set(&start)?.intersect(&value.lt_set(&end)?)?;
    let as_counter = |aff: &Aff| {
        lead(aff).filter(|&it| piece.counter(it).is_ok_and(|it| it.is_obviously_equal(aff)))
    };
    let counters = as_counter(&value).zip(as_counter(&blocks));
    let describe = |place, part: &mut Piece| {
        part.sides.extend(counters.map(|counters| Side { counters: counters.into(), size, place }));
        match (place, lead(&value), lead(&blocks)) {
            (1, Some(counter), _) => part.limits.push((counter, f64::from(size) / 2.0)),
            (_, Some(a), Some(b)) => {
                part.parted.extend([(a, b), (b, a)]);
                if are_uncoupled(part, [a, b], &region.scop.context)? {
                    part.uncoupled.extend([(a, b), (b, a)]);
                }
            }
            _ => {}
        }
        Ok(())
    };
    let mut parts =
        divide(region, piece, [value.lt_set(&start)?, within, value.ge_set(&end)?], describe)?;
    if let ([Some(before), _, Some(after)], Some(counter)) = (&mut parts, lead(&value)) {
        let half = (counter, piece.profile.extents[counter] / 2.0);
        [before, after].into_iter().for_each(|part| Rc::make_mut(part).limits.push(half));
    }
    Ok(Some(parts))
}

/// Tells whether the cuts of a piece imply every bound of its statement that has both of two counters.
fn are_uncoupled(piece: &Piece, counters: [usize; 2], context: &Set) -> Result<bool, Error> {
    let domain = piece.statement.domain.remove_divs()?;
    let within = piece.within().expect("it was cut").intersect_params(context)?;
    for disjunct in domain.disjuncts() {
        if within.is_disjoint(&disjunct.clone().into())? {
            continue;
        }
        let mut others = within.clone();
        for bound in disjunct.constraints()? {
            if counters.iter().any(|&counter| slopes(bound.aff())[counter] == 0.0) {
                others = others.add_constraint(&bound)?;
            }
        }
        if !others.is_subset(&domain)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// `for j { d[i][j] = min(d[i][j], d[i][k] + d[k][j]) }` overwrites its operand `d[i][k]` when
/// `j = k`. Before and after that iteration the loop is parallel.
fn around_operand(
    region: &Region<'_>,
    piece: &Rc<Piece>,
    counter: usize,
) -> Result<Option<Parts>, Error> {
    let references = &piece.profile.references;
    let distance =
        references.iter().filter(|it| it.is_write && counter < piece.depth()).find_map(|write| {
            let reads =
                references.iter().filter(|it| it.array == write.array && !it.moves_with(counter));
            let mut pairs = reads.flat_map(|read| {
                write.subscripts.iter().flatten().zip(read.subscripts.iter().flatten())
            });
            let (moving, fixed) = pairs.find(|(moving, _)| slopes(moving)[counter] != 0.0)?;
            Some(if slopes(moving)[counter] > 0.0 { moving.sub(fixed) } else { fixed.sub(moving) })
        });
    let Some(distance) = distance.transpose()? else {
        return Ok(None);
    };
    let zero = Aff::constant_on(distance.domain_space(), 0)?;
    let sets = [distance.lt_set(&zero)?, distance.eq_set(&zero)?, distance.gt_set(&zero)?];
    let half = piece.profile.extents[counter] / 2.0;
    let describe = |place, part: &mut Piece| {
        part.limits.push((counter, if place == 1 { 1.0 } else { half }));
        Ok(())
    };
    divide(region, piece, sets, describe).map(Some)
}

/// Tells whether a counter takes some subscript of a piece from one formula to another.
pub(crate) fn has_borders(piece: &Piece, counter: usize) -> bool {
    piece.profile.references.iter().any(|it| it.has_cases_along.get(counter) == Some(&true))
}

/// Returns the values of the counters up to `counter` that lie before, in and after the interior:
/// where every subscript that it moves has its main formula in all the inner iterations.
fn border_ranges(pieces: &[&Rc<Piece>], counter: usize) -> Result<Option<[Set; 3]>, Error> {
    if pieces.iter().any(|piece| piece.depth() <= counter) {
        return Ok(None);
    }
    let prefix = |set: &Set| {
        set.project_out(DimKind::Set, counter + 1..)?.with_tuple(Tuple::anonymous(counter + 1))
    };
    let mut all = prefix(&pieces[0].instances()?)?;
    let mut borders = all.subtract(&all)?;
    for piece in pieces {
        let instances = piece.instances()?;
        all = all.union(&prefix(&instances)?)?;
        let accesses = piece.statement.accesses.iter().zip(&piece.profile.references);
        for (access, _) in accesses.filter(|(_, it)| it.has_cases_along[counter]) {
            for inner in main_case(access, counter)? {
                borders = borders.union(&prefix(&instances.subtract(&inner)?)?)?.coalesce()?;
            }
        }
    }
    let all = all.coalesce()?;
    let interior = all.subtract(&borders)?.coalesce()?.gist(&all)?;
    let [interior] = &interior.disjuncts().collect::<Vec<_>>()[..] else {
        return Ok(None);
    };
    let mut started = all.to_universe();
    for constraint in interior.constraints()? {
        if constraint.aff().coefficient(Dim::set(counter))?.is_positive()
            && !constraint.is_equality()
        {
            started = started.add_constraint(&constraint)?;
        }
    }
    let interior = Set::from(interior.clone());
    Ok(Some([started.complement()?, interior.clone(), started.subtract(&interior)?]))
}

fn at_borders(
    region: &Region<'_>,
    piece: &Rc<Piece>,
    counter: usize,
    ranges: &[Set; 3],
) -> Result<Parts, Error> {
    let tuple = piece.statement.domain.space().tuple().expect("a domain is a set");
    let [before, interior, after] = ranges.each_ref().map(|range| {
        range.add_dims(DimKind::Set, piece.depth() - counter - 1)?.with_tuple(tuple.clone())
    });
    let describe = |place, part: &mut Piece| {
        if place != 1 {
            part.limits.push((counter, BORDER));
        } else if has_borders(piece, counter) {
            let statement = simplified(part, &region.scop.context)?;
            part.profile =
                Rc::new(piece.profile.with_accesses(region.function, &region.scop, &statement)?);
            part.statement = Rc::new(statement);
        }
        Ok(())
    };
    divide(region, piece, [before?, interior?, after?], describe)
}

/// Returns the statement of just these instances, whose subscripts have lost the cases of the others.
fn simplified(piece: &Piece, context: &Set) -> Result<Statement, Error> {
    let domain = piece.instances()?.coalesce()?;
    let mut statement = Statement { domain, ..Statement::clone(&piece.statement) };
    let possible = statement.domain.intersect_params(context)?;
    for (access, reference) in statement.accesses.iter_mut().zip(&piece.profile.references) {
        if reference.has_cases_along.contains(&true) {
            let relation = access.relation.intersect_domain(&possible)?.coalesce()?;
            *access = Access::element(access.array, access.kind, access.role, relation);
        }
    }
    Ok(statement)
}
