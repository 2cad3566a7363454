//! Pictures of a nest: its instances and dependences in the old loops and in the new, and its tiles.
//!
//! The parameters get small values and the instances are enumerated, so a picture shows the real
//! domain and the real schedule. Only the deepest statements of a nest are drawn.

mod svg;

use std::collections::BTreeSet;

use polyfold_schedule::{Dataflow, Schedule};
use polyfold_scop::{Scop, Statement};
use presburger::{Dim, DimKind, Error, Int, Optimum, Point, PwMultiAff, Set, UnionMap};

use self::svg::{Cell, Dot};
use crate::Picture;

/// The most nests of a region that are drawn.
const MAX_NESTS: usize = 4;

/// The cells along each side of the picture of tiles.
const GRID: i64 = 48;

/// Draws the nests of a model, and what `schedule` makes of them.
pub(crate) fn draw(scop: &Scop, schedule: Option<&Schedule>) -> Result<Vec<Picture>, Error> {
    let flow = Dataflow::from_map(scop.reads(), scop.schedule()?)
        .must_sources(scop.must_writes())
        .may_sources(scop.may_writes());
    let dependences = flow.compute()?.may_dependences()?;
    let times = schedule.map(Schedule::to_map).transpose()?;
    let mut pictures = Vec::new();
    let nests = scop.statements.chunk_by(|a, b| a.loops.first() == b.loops.first());
    for nest in nests.filter(|nest| !nest[0].loops.is_empty()).take(MAX_NESTS) {
        let depth = nest.iter().map(|statement| statement.loops.len()).max().unwrap_or(0);
        let statements: Vec<_> =
            nest.iter().filter(|statement| statement.loops.len() == depth).collect();
        let names =
            statements.iter().map(|statement| statement.id.name()).collect::<Vec<_>>().join(", ");
        let Some(sample) = Sample::new(scop, &statements)? else {
            continue;
        };
        let arrows = sample.arrows(&dependences)?;
        let counters =
            sample.instances.iter().map(|(_, point)| small(point.coordinates())).collect();
        let (dots, axes) = sample.dots(counters, |dim| format!("i{dim}"));
        pictures.push(svg::lattice(
            format!("{names} in the original loops"),
            &dots,
            &arrows,
            &axes,
        ));

        let Some(times) = &times else { continue };
        let functions: Vec<_> = statements
            .iter()
            .map(|statement| time_of(statement, times))
            .collect::<Result<_, _>>()?;
        let instants = sample
            .instances
            .iter()
            .map(|(statement, point)| evaluate(&functions[*statement], point));
        let (dots, axes) =
            sample.dots(instants.collect::<Result<_, _>>()?, |dim| axis(&functions[0], dim));
        pictures.push(svg::lattice(format!("{names} in the new loops"), &dots, &arrows, &axes));
        pictures.extend(tiles(scop, statements[0], &functions[0])?);
    }
    Ok(pictures)
}

/// The instances in one corner of a nest.
struct Sample {
    /// Those of each statement.
    domains: Vec<Set>,
    /// Each with the position of its statement.
    instances: Vec<(usize, Point)>,
}

impl Sample {
    fn new(scop: &Scop, statements: &[&Statement]) -> Result<Option<Sample>, Error> {
        let depth = statements[0].loops.len();
        let side = |dim: usize| match depth {
            1 | 2 => 8,
            _ if dim + 3 < depth => 1,
            _ => 4,
        };
        let Some(sizes) = sizes(scop, statements[0], side(depth - 1) + 1)? else {
            return Ok(None);
        };
        let mut domains: Vec<_> = statements
            .iter()
            .map(|statement| statement.domain.intersect_params(&sizes))
            .collect::<Result<_, _>>()?;
        for dim in 0..depth {
            let Some(first) = least(&domains[0], dim)? else {
                return Ok(None);
            };
            for domain in &mut domains {
                *domain =
                    domain.lower_bound(dim, first)?.upper_bound(dim, first + side(dim) - 1)?;
            }
        }
        let mut instances = Vec::new();
        for (statement, domain) in domains.iter().enumerate() {
            domain
                .points()?
                .try_for_each(|point| point.map(|point| instances.push((statement, point))))?;
        }
        Ok(Some(Sample { domains, instances }))
    }

    /// Returns the dependences as positions among the instances.
    fn arrows(&self, dependences: &UnionMap) -> Result<Vec<[usize; 2]>, Error> {
        let all = self.domains.iter().cloned().collect();
        let mut arrows = Vec::new();
        for map in dependences.intersect_domain(&all)?.intersect_range(&all)?.iter() {
            let ends = [map.space().domain(), map.space().range()];
            for pair in map.wrap()?.points()? {
                let pair = pair?;
                let (source, sink) = pair.coordinates().split_at(pair.coordinates().len() / 2);
                let find = |end: usize, coordinates| {
                    let is_it = |(_, point): &(usize, Point)| {
                        point.space().has_equal_tuples(&ends[end])
                            && point.coordinates() == coordinates
                    };
                    self.instances.iter().position(is_it)
                };
                arrows.extend(find(0, source).zip(find(1, sink)).map(<[usize; 2]>::from));
            }
        }
        Ok(arrows)
    }

    /// Places the instances by the last three of their coordinates that vary within a statement,
    /// and names those.
    fn dots(
        &self,
        coordinates: Vec<Vec<i64>>,
        name: impl Fn(usize) -> String,
    ) -> (Vec<Dot>, Vec<String>) {
        let placed = || self.instances.iter().map(|instance| instance.0).zip(&coordinates);
        let varies = |&dim: &usize| {
            let values: BTreeSet<_> =
                placed().map(|(statement, at)| (statement, at.get(dim))).collect();
            values.len() > placed().map(|(statement, _)| statement).collect::<BTreeSet<_>>().len()
        };
        let mut dims: Vec<_> =
            (0..coordinates.first().map_or(0, Vec::len)).rev().filter(varies).take(3).collect();
        dims.reverse();
        let dot = |(statement, at): (usize, &Vec<i64>)| Dot {
            statement,
            at: dims.iter().map(|&dim| at.get(dim).copied().unwrap_or(0)).collect(),
        };
        (placed().map(dot).collect(), dims.iter().copied().map(name).collect())
    }
}

/// Returns values of the parameters at which a statement runs, as many as possible equal to `size`.
fn sizes(scop: &Scop, statement: &Statement, size: i64) -> Result<Option<Set>, Error> {
    let mut sizes = statement.domain.params()?.intersect(&scop.context)?;
    let parameters = (0..sizes.dim(DimKind::Param)).map(Dim::param);
    for parameter in parameters.clone() {
        let fixed = sizes.fix(parameter, size)?;
        if !fixed.is_empty()? {
            sizes = fixed;
        }
    }
    let Some(point) = sizes.sample_point()? else {
        return Ok(None);
    };
    parameters
        .zip(point.params())
        .try_fold(sizes, |sizes, (parameter, value)| sizes.fix(parameter, value.clone()))
        .map(Some)
}

fn least(domain: &Set, dim: usize) -> Result<Option<i64>, Error> {
    Ok(match domain.dim_min_value(dim)? {
        Optimum::Value(value) => value.to_i64().filter(|value| value.unsigned_abs() < 1 << 48),
        _ => None,
    })
}

fn small(values: &[Int]) -> Vec<i64> {
    values.iter().filter_map(Int::to_i64).collect()
}

fn time_of(statement: &Statement, times: &UnionMap) -> Result<PwMultiAff, Error> {
    let own = times.intersect_domain(&statement.domain.clone().into())?;
    let map = own.iter().next().ok_or_else(|| Error::limit("a statement never runs"))?;
    PwMultiAff::from_map(&map)
}

/// Returns a coordinate of time as a sum of the original counters, without its constant.
fn axis(time: &PwMultiAff, dim: usize) -> String {
    let member = time.pieces().next().and_then(|(_, piece)| piece.members().get(dim));
    let Some(member) = member.filter(|member| member.floors().is_empty()) else {
        return "tile".into();
    };
    let term = |counter| match member.coefficient(Dim::set(counter)).ok()?.to_i64()? {
        0 => None,
        1 => Some(format!("+i{counter}")),
        -1 => Some(format!("-i{counter}")),
        factor => Some(format!("{factor:+}i{counter}")),
    };
    let terms: String = (0..member.domain_space().dim(DimKind::Set)).filter_map(term).collect();
    terms.trim_start_matches('+').into()
}

fn evaluate(function: &PwMultiAff, point: &Point) -> Result<Vec<i64>, Error> {
    let values = function.eval(point)?.unwrap_or_default();
    Ok(values.into_iter().filter_map(|value| value.to_integer().try_into().ok()).collect())
}

/// Draws a plane through a few tiles of a statement, if its schedule has any. A coordinate of time
/// numbers tiles if it rounds.
fn tiles(scop: &Scop, statement: &Statement, time: &PwMultiAff) -> Result<Option<Picture>, Error> {
    let depth = statement.loops.len();
    let (mut numbering, mut lengths) = (BTreeSet::new(), vec![0; depth]);
    for (_, piece) in time.pieces() {
        for (position, member) in piece.members().iter().enumerate() {
            for (_, argument) in member.floors() {
                numbering.insert(position);
                // A skewed tile is measured along the innermost of its counters.
                for (dim, length) in lengths.iter_mut().enumerate().rev() {
                    if !argument.coefficient(Dim::set(dim))?.is_zero() {
                        *length = argument.denominator().to_i64().unwrap_or(0).max(*length);
                        break;
                    }
                }
            }
        }
    }
    let mut plane: Vec<_> = (0..depth).collect();
    plane.sort_by_key(|&dim| lengths[dim] == 0);
    let ([rows, columns, ..], false) = (&plane[..], numbering.is_empty()) else {
        return Ok(None);
    };
    let plane = [*rows.min(columns), *rows.max(columns)];
    let steps = plane.map(|dim| (4 * lengths[dim] + GRID - 1).div_euclid(GRID).max(1));
    let Some(sizes) = sizes(scop, statement, GRID * steps[0].max(steps[1]))? else {
        return Ok(None);
    };
    let domain = statement.domain.intersect_params(&sizes)?;
    let Some(corner) = domain.lexmin_point()? else {
        return Ok(None);
    };

    let mut cells = Vec::new();
    for (row, column) in (0..GRID).flat_map(|row| (0..GRID).map(move |column| (row, column))) {
        let mut at = corner.coordinates().to_vec();
        for (side, offset) in [row, column].into_iter().enumerate() {
            at[plane[side]] = &at[plane[side]] + &Int::from(offset * steps[side]);
        }
        let point = Point::new(corner.space().clone(), corner.params().iter().cloned().chain(at))?;
        if domain.contains(&point)? {
            let instant = evaluate(time, &point)?;
            cells.push(Cell {
                row,
                column,
                tile: numbering
                    .iter()
                    .filter_map(|&position| instant.get(position).copied())
                    .collect(),
            });
        }
    }
    let axes = [0, 1].map(|side| format!("i{}: {} iterations", plane[side], GRID * steps[side]));
    Ok(Some(svg::tiles(
        format!("The tiles of {}, from first (light) to last (dark)", statement.id.name()),
        &cells,
        GRID,
        &axes,
    )))
}
