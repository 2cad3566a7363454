//! Chooses the loops that threads share: the outermost unordered ones with enough work inside.

use polyfold_schedule::code::Execution;

use super::nest::{Loop, Nest};
use super::{Region, cost};

/// The cycles that one run of a loop must take to be worth waking threads for.
const MIN_CYCLES: f64 = 50_000.0;

pub(super) fn share(region: &Region<'_>, nest: &mut Nest) {
    visit(region, nest, &mut Vec::new());
}

fn visit(region: &Region<'_>, nest: &mut Nest, outer: &mut Vec<Loop>) {
    let Nest::Loop(each, _) = &*nest else {
        return nest.children_mut().iter_mut().for_each(|child| visit(region, child, outer));
    };
    let each = each.clone();
    let sets_errno = nest.parts().any(|part| region.scop.statements[part.statement].sets_errno);
    let width = match each.execution {
        Execution::Vector(count) | Execution::Jam(count) => Some(count),
        _ => None,
    };
    if each.is_ordered
        || sets_errno
        || !(region.options.force || pays(region, nest, outer, &each, width))
    {
        if width.is_none() {
            outer.push(each);
            visit(region, &mut nest.children_mut()[0], outer);
            outer.pop();
        }
        return;
    }
    let mut shared = std::mem::replace(nest, Nest::Sequence(Vec::new()));
    match (&mut shared, width) {
        (_, Some(block)) => {
            shared = shared.inside([Loop { block, execution: Execution::Threads, ..each }])
        }
        (Nest::Loop(own, _), None) => own.execution = Execution::Threads,
        _ => {}
    }
    *nest = shared.described("shared a loop among threads");
}

fn pays(region: &Region<'_>, nest: &Nest, outer: &[Loop], each: &Loop, width: Option<u32>) -> bool {
    let runs = nest.parts().map(|part| cost::trips(region, outer, part)).fold(1.0, f64::max);
    let own = Loop { block: width.unwrap_or(each.block), ..each.clone() };
    let iterations = nest
        .parts()
        .map(|part| cost::trips(region, &[outer, std::slice::from_ref(&own)].concat(), part))
        .fold(1.0, f64::max);
    nest.children()[0].has_loop()
        && iterations >= 2.0 * runs
        && cost::cycles(region, outer, nest) >= MIN_CYCLES * runs
}
