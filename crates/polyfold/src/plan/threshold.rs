//! The sizes from which new code runs.
//!
//! The cost model is asked again at ever smaller extents, one loop at a time and then all together.
//! The last sizes at which the new loops still win become a test on the parameters.

use polyfold_scop::{Formula, Test};
use presburger::{Dim, Error};

use super::nest::Nest;
use super::{Choice, Region, cost, search};

/// The cycles of the guard and of allocating buffers.
const SETUP_CYCLES: f64 = 1500.0;
/// The instances below which the guard could take a noticeable share of the time.
const MIN_INSTANCES: f64 = 4096.0;
/// The most that is asked of a single loop. Beyond it only the amount of data counts.
const MAX_EXTENT: f64 = 64.0;
const MIN_THREADED_INSTANCES: f64 = 500_000.0;

/// Returns the test under which the nest that gains most does gain. It is false if none does.
pub(super) fn worthwhile(region: &Region<'_>, choices: &[Choice]) -> Result<Test, Error> {
    let cycles = |nest| cost::cycles(region, &[], nest);
    let changed = choices.iter().filter(|choice| choice.is_change());
    let Some(choice) = changed.max_by(|a, b| cycles(&a.original).total_cmp(&cycles(&b.original)))
    else {
        return Ok(Test::FALSE);
    };
    let Some(statement) = largest(region, &choice.best) else {
        return Ok(Test::FALSE);
    };
    let (profile, extents) = (&region.profiles[statement], extents(region, statement)?);

    // Returns the least bound on these counters at which the new loops win, as they do at all larger ones.
    let least_bound = |counters: &[usize], most: f64| {
        let wins = |&bound: &f64| {
            let extent = |statement: usize, counter: usize| match region.profiles[statement].extents
                [counter]
            {
                nominal if counters.contains(&counter) => nominal.min(bound),
                nominal => nominal,
            };
            let cycles = |nest| cost::cycles_at(region, &[], nest, &extent);
            cycles(&choice.best) * search::MARGIN + SETUP_CYCLES < cycles(&choice.original)
        };
        let bounds = std::iter::successors(Some(most), |bound| {
            Some((bound / 2.0).floor()).filter(|&half| half >= 1.0)
        });
        bounds.take_while(wins).last().unwrap_or(most)
    };
    let all: Vec<usize> = (0..extents.len()).collect();
    let is_threaded = choice.best.is_threaded();
    let mut tests = Vec::new();
    if cycles(&choice.best) >= cycles(&choice.original) && is_threaded {
        return Ok(at_least(&extents, &all, MIN_THREADED_INSTANCES));
    }
    for &counter in &all {
        tests.push(at_least(
            &extents,
            &[counter],
            least_bound(&[counter], profile.extents[counter].min(MAX_EXTENT)),
        ));
    }
    let spatial: Vec<usize> = all
        .iter()
        .copied()
        .filter(|&counter| profile.references.iter().any(|it| it.moves_with(counter)))
        .collect();
    let side = least_bound(
        &spatial,
        spatial.iter().map(|&counter| profile.extents[counter]).fold(1.0, f64::max),
    );
    let elements: f64 = spatial.iter().map(|&counter| profile.extents[counter].min(side)).product();
    if spatial.len() < extents.len() {
        tests.push(at_least(&extents, &spatial, elements));
    }
    // This one comes first, as it turns away the most.
    tests.insert(0, at_least(&extents, &all, elements.max(MIN_INSTANCES)));
    Ok(Test::all(tests))
}

/// Returns the statement with the most instances.
fn largest(region: &Region<'_>, nest: &Nest) -> Option<usize> {
    let instances = |statement: usize| region.profiles[statement].extents.iter().product::<f64>();
    nest.parts().map(|part| part.statement).max_by(|&a, &b| instances(a).total_cmp(&instances(b)))
}

/// Returns how many values each counter of a statement takes, wherever it runs at all.
fn extents(region: &Region<'_>, statement: usize) -> Result<Vec<Formula>, Error> {
    let statement = &region.scop.statements[statement];
    let domain = statement.domain.remove_divs()?.simple_hull()?;
    let extent = |counter| {
        let spread = domain.dim_max(Dim::set(counter))?.sub(&domain.dim_min(Dim::set(counter))?)?;
        Ok(Formula::sum([
            Formula::from_pw_aff(&spread.gist(&region.scop.context)?)?,
            Formula::Constant(1),
        ]))
    };
    let boxed = |counter| {
        extent(counter).or_else(|error: Error| match error.kind() {
            presburger::ErrorKind::Unbounded => Ok(Formula::Constant(MAX_EXTENT as i64)),
            _ => Err(error),
        })
    };
    (0..statement.loops.len()).map(boxed).collect()
}

fn at_least(extents: &[Formula], counters: &[usize], count: f64) -> Test {
    let product = Formula::product(counters.iter().map(|&counter| extents[counter].clone()));
    if count <= 1.0 {
        Test::TRUE
    } else {
        Test::less_equal(Formula::Constant(count as i64), product)
    }
}
