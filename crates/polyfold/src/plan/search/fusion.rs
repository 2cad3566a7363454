//! Joins neighbouring loops, so that the second finds in the cache what the first has touched.
//!
//! Each has been arranged by itself already. Two outermost loops over the same values can be joined
//! unless a dependence would go back to an earlier iteration; then the same goes for their bodies.

use polyfold_schedule::code::Execution;
use presburger::{Error, Map, Set};

use crate::plan::group::Group;
use crate::plan::nest::{Loop, Nest};

/// The pairs from one statement to another that no loop around both tells apart.
type Open = (usize, usize, Map);

/// Returns the ways to run `first` and then `second` in one loop, two loops and so on.
pub(super) fn fuse(group: &Group<'_>, first: &Nest, second: &Nest) -> Result<Vec<Nest>, Error> {
    let has = |nest: &Nest, statement| nest.parts().any(|part| part.statement == statement);
    let crossing =
        group.dependences.iter().filter(|it| has(first, it.source) && has(second, it.target));
    let open: Vec<Open> = crossing.map(|it| (it.source, it.target, it.pairs.clone())).collect();
    let names = |nest: &Nest| {
        nest.parts().map(|part| group.statement(part).id.name()).collect::<Vec<_>>().join(", ")
    };
    let described = |(nest, count): (Nest, usize)| {
        nest.described(format!(
            "fused {} with {} in {count} of their loops",
            names(first),
            names(second)
        ))
    };
    Ok(joined(group, first, second, &open)?.into_iter().zip(1..).map(described).collect())
}

fn joined(
    group: &Group<'_>,
    first: &Nest,
    second: &Nest,
    open: &[Open],
) -> Result<Vec<Nest>, Error> {
    let described = |nests: Vec<Nest>, step: &String| {
        Ok(nests.into_iter().map(|nest| nest.described(step)).collect())
    };
    let (each, other, bodies) = match (first, second) {
        (Nest::Step(step, first), _) => {
            return described(joined(group, first, second, open)?, step);
        }
        (_, Nest::Step(step, second)) => {
            return described(joined(group, first, second, open)?, step);
        }
        (Nest::Loop(each, first), Nest::Loop(other, second)) => (each, other, [first, second]),
        _ => return Ok(Vec::new()),
    };
    let is_plain = |it: &Loop| {
        it.execution == Execution::Sequential && it.block == 1 && it.counter().is_some()
    };
    if !is_plain(each)
        || !is_plain(other)
        || each.counter() != other.counter()
        || !values(group, each, first)?.is_equal(&values(group, each, second)?)?
    {
        return Ok(Vec::new());
    }
    let (mut is_ordered, mut inner) = (each.is_ordered || other.is_ordered, Vec::new());
    for (source, target, pairs) in open {
        let (from, to) = (iteration(group, each, *source)?, iteration(group, each, *target)?);
        if !pairs.is_disjoint(&from.lex_gt(&to)?)? {
            return Ok(Vec::new());
        }
        is_ordered |= !pairs.is_disjoint(&from.lex_lt(&to)?)?;
        inner.push((*source, *target, pairs.intersect(&from.apply_range(&to.reverse()?)?)?));
    }
    let apart = Nest::Sequence(bodies.map(|body| (**body).clone()).into());
    let all = std::iter::once(apart).chain(joined(group, bodies[0], bodies[1], &inner)?);
    Ok(all.map(|body| body.inside([Loop { is_ordered, ..each.clone() }])).collect())
}

fn iteration(group: &Group<'_>, each: &Loop, statement: usize) -> Result<Map, Error> {
    each.iteration(statement, group.region.scop.statements[statement].domain.space())?.to_map()
}

/// Returns the iterations of a loop in which some statement of `nest` may run.
fn values(group: &Group<'_>, each: &Loop, nest: &Nest) -> Result<Set, Error> {
    let mut parts = nest
        .parts()
        .map(|part| group.statement(part).domain.apply(&iteration(group, each, part.statement)?));
    let first = parts.next().expect("a nest has a part")?;
    parts.try_fold(first, |all, own| all.union(&own?))?.intersect_params(&group.region.scop.context)
}
