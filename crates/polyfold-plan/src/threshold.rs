//! The sizes from which new code runs.
//!
//! A *size* is the extent of all the loops that the same parameters bound. The cost model is asked
//! again at ever smaller sizes: all together, and then in thin shapes, where one size or all but
//! one are small and the others make up for it. Each series ends where the new loops stop winning,
//! and puts a lower bound on the product of the sizes that shrank. A sliding window, which the search
//! takes to be short, is also tried at greater lengths, and may get an upper bound.

use std::rc::Rc;

use polyfold_ir::LoopId;
use polyfold_schedule::code::Execution;
use polyfold_scop::{Formula, Test};
use presburger::{Dim, Error};

use crate::cost::{self, Estimate};
use crate::nest::{Nest, Piece};
use crate::profile::{NOMINAL_WINDOW, side};
use crate::region::Region;
use crate::search::{Choice, MARGIN};
use crate::shape::Shape;

/// The cycles of the guard and of claiming buffers.
const SETUP_CYCLES: f64 = 1500.0;
/// The instances below which the guard could take a noticeable share of the time.
const MIN_INSTANCES: f64 = 4096.0;
/// The most that is asked of a single loop. Beyond it only the amount of data counts.
const MAX_EXTENT: f64 = 64.0;
/// The longest sliding window that is tried.
const MAX_WINDOW: f64 = 1024.0;
/// The one for which a long window gets a plan of its own.
const LONG_WINDOW: f64 = 512.0;
/// The extents at which thin shapes are tried.
const THIN: [f64; 12] = [MAX_EXTENT, 48.0, 32.0, 24.0, 16.0, 12.0, 8.0, 6.0, 4.0, 3.0, 2.0, 1.0];
/// How much cheaper the new loops must look in a thin shape or a long window, where the model is
/// at its roughest.
const THIN_MARGIN: f64 = 1.4;
/// The same for new loops that do the same work in the core or clearly less, where little can go wrong.
const REORDERING_MARGIN: f64 = 1.05;
/// The extent for which a thin shape gets a plan of its own, and the least one that is not thin.
const THIN_EXTENT: f64 = 3.0;
const MIN_THICK_EXTENT: i64 = 6;
const MIN_THREADED_INSTANCES: f64 = 500_000.0;

struct Size {
    formula: Formula,
    parameters: Vec<Formula>,
    loops: Vec<LoopId>,
    nominal: f64,
    /// What it cannot exceed when the new code runs.
    most: f64,
    /// Whether the amount of data grows with it, as it does not with a number of time steps.
    is_spatial: bool,
}

/// The changed nests of a region, and their sizes.
struct Study<'a> {
    region: &'a Region<'a>,
    /// The shape that the new loops were chosen for.
    base: &'a Shape,
    original: Nest,
    best: Nest,
    sizes: Vec<Size>,
    /// The statement with the most instances.
    largest: Rc<Piece>,
}

/// A value for each size.
type Values = Vec<f64>;

/// Returns the test under which the loops that were chosen for `shape` are faster. It is false if
/// nothing changes.
pub(crate) fn worthwhile(
    region: &Region<'_>,
    shape: &Shape,
    choices: &[Choice],
) -> Result<Test, Error> {
    let changed = choices.iter().filter(|choice| choice.is_change());
    let Some(mut study) = Study::new(region, shape, changed)? else {
        return Ok(Test::FALSE);
    };
    let largest = Rc::clone(&study.largest);
    let extents = extents(region, &largest)?;
    let (profile, loops) = (&largest.profile, 0..extents.len());
    let all: Vec<usize> = loops.clone().collect();
    let nominal: Values = study.sizes.iter().map(|size| size.nominal).collect();
    // The model does not price threads.
    if study.best.any_loop(&|each| each.execution == Execution::Threads)
        && !study.wins(&nominal, MARGIN)
    {
        return Ok(at_least(&extents, &all, MIN_THREADED_INSTANCES));
    }
    if !study.wins(&nominal, 1.0) {
        return Ok(Test::FALSE);
    }

    let least = study.elements(&study.least_cube());
    let spatial: Vec<usize> = loops.filter(|&counter| profile.is_spatial(counter)).collect();
    // This one comes first, as it turns away the most.
    let mut tests = vec![at_least(&extents, &all, least.max(MIN_INSTANCES))];
    if spatial.len() < all.len() {
        tests.push(at_least(&extents, &spatial, least));
    }
    let volumes = [4.0 * least.max(MIN_INSTANCES), 64.0 * least, f64::INFINITY];
    let volumes = volumes.map(|volume| volume.min(study.elements(&nominal)));
    tests.extend(study.limit_windows(&nominal));
    tests.extend(study.limit_thin_shapes(&volumes));
    Ok(Test::all(tests))
}

/// A shape that may deserve a plan of its own.
pub(crate) struct Special {
    pub(crate) shape: Shape,
    /// The test that the sizes are not of this shape, if the nominal plan gains on it too.
    pub(crate) excluded: Option<Test>,
}

/// Returns the shape that `choices` are least likely to suit. The region `is_served` by them, or keeps its
/// original loops.
pub(crate) fn special_shape(
    region: &Region<'_>,
    choices: &[Choice],
    is_served: bool,
) -> Result<Option<Special>, Error> {
    match region.settings.force {
        true => Ok(None),
        false => Ok(thin_shape(region, choices, is_served)?.or(long_window(region, choices)?)),
    }
}

/// Returns the shape in which the one sliding window of two loops is long, as in a correlation.
fn long_window(region: &Region<'_>, choices: &[Choice]) -> Result<Option<Special>, Error> {
    let nominal = Shape::default();
    let study = Study::new(region, &nominal, choices.iter())?.filter(|it| it.largest.depth() == 2);
    Ok(study.and_then(|study| {
        let piece = &study.largest;
        let is_window = |&it: &usize| {
            !piece.profile.is_known[it] && piece.profile.extents[it] == NOMINAL_WINDOW
        };
        let window = piece.statement.loops[(0..2).find(is_window)?];
        let size = study.sizes.iter().find(|it| it.loops.contains(&window))?;
        let extents = piece
            .statement
            .loops
            .iter()
            .map(|&id| (id, if id == window { LONG_WINDOW } else { side(2) }));
        let is_short = Test::less_equal(size.formula.clone(), Formula::Constant(MAX_EXTENT as i64));
        Some(Special { shape: Shape(extents.collect()), excluded: Some(is_short) })
    }))
}

/// Returns the shape in which that size is thin that `choices` vectorize along, if they do and the
/// region `is_served` by them; or else that of its innermost loop: three channels, say.
fn thin_shape(
    region: &Region<'_>,
    choices: &[Choice],
    is_served: bool,
) -> Result<Option<Special>, Error> {
    let nominal = Shape::default();
    let is_deep =
        |choice: &&Choice| choice.original.pieces().iter().any(|piece| piece.depth() >= 3);
    let choices = choices.iter().filter(is_deep);
    let Some(study) = Study::new(region, &nominal, choices)? else {
        return Ok(None);
    };
    let paths = study.best.paths();
    let mut loops =
        paths.iter().filter(|(piece, _)| piece.id == study.largest.id).flat_map(|(_, loops)| loops);
    let vector = loops.find(|each| is_served && matches!(each.execution, Execution::Vector(_)));
    let counter = vector.map_or(study.largest.depth().checked_sub(1), |each| each.origin);
    let id = counter.map(|counter| study.largest.statement.loops[counter]);
    let is_thin = |size: &Size| id.is_some_and(|id| size.loops.contains(&id));
    let extent = |size: &Size| match () {
        () if is_thin(size) => THIN_EXTENT,
        () if size.is_spatial && size.nominal > NOMINAL_WINDOW => size.most.min(side(2)),
        () => size.nominal,
    };
    let values: Values = study.sizes.iter().map(extent).collect();
    let size = study.sizes.iter().find(|size| is_thin(size) && size.nominal > NOMINAL_WINDOW);
    let size = size.filter(|_| study.elements(&values) >= side(2) * MIN_INSTANCES.sqrt());
    let gains = is_served && study.wins(&values, THIN_MARGIN);
    Ok(size.filter(|_| !gains || vector.is_none()).map(|size| {
        let thick = Test::less_equal(Formula::Constant(MIN_THICK_EXTENT), size.formula.clone());
        Special { shape: study.shape(&values), excluded: gains.then_some(thick) }
    }))
}

impl<'a> Study<'a> {
    fn new<'c>(
        region: &'a Region<'a>,
        base: &'a Shape,
        choices: impl Iterator<Item = &'c Choice>,
    ) -> Result<Option<Study<'a>>, Error> {
        let (original, best): (Vec<_>, Vec<_>) =
            choices.map(|it| (it.original.clone(), it.best.nest.clone())).unzip();
        let (original, best) = (Nest::sequence(original), Nest::sequence(best));
        let instances =
            |piece: &Piece| (0..piece.depth()).map(|it| base.side(piece, it)).product::<f64>();
        let mut pieces = original.pieces();
        pieces.sort_by(|a, b| instances(b).total_cmp(&instances(a)));
        let Some(largest) = pieces.first().map(|&piece| Rc::clone(piece)) else {
            return Ok(None);
        };
        let (mut sizes, mut seen) = (Vec::<Size>::new(), Vec::new());
        for piece in pieces {
            let (loops, profile) = (&piece.statement.loops, &piece.profile);
            if loops.iter().all(|id| seen.contains(id)) {
                continue;
            }
            for (counter, formula) in extents(region, piece)?.into_iter().enumerate() {
                let (id, parameters) = (loops[counter], parameters(&formula));
                if seen.contains(&id) {
                    continue;
                }
                seen.push(id);
                let (nominal, is_spatial) =
                    (base.side(piece, counter), profile.is_spatial(counter));
                let most = if profile.is_known[counter] {
                    profile.extents[counter]
                } else {
                    f64::INFINITY
                };
                if let Some(size) = sizes.iter_mut().find(|size| size.parameters == parameters) {
                    size.loops.push(id);
                    size.nominal = size.nominal.max(nominal);
                    size.most = size.most.max(most);
                    size.is_spatial |= is_spatial;
                } else if !parameters.is_empty() {
                    let loops = vec![id];
                    sizes.push(Size { formula, parameters, loops, nominal, most, is_spatial });
                }
            }
        }
        Ok(Some(Study { region, base, original, best, sizes, largest }))
    }

    /// Returns the shape in which the sizes have these values. A loop that is shorter than the others
    /// of its size stays so while they shrink.
    fn shape(&self, values: &[f64]) -> Shape {
        let mut extents: Vec<(LoopId, f64)> = Vec::new();
        for piece in self.original.pieces() {
            for (counter, &id) in piece.statement.loops.iter().enumerate() {
                let own = self.base.side(piece, counter);
                let extent = match self
                    .sizes
                    .iter()
                    .zip(values)
                    .find(|(size, _)| size.loops.contains(&id))
                {
                    Some((size, &value)) if value > size.nominal => value,
                    Some((_, &value)) => value.min(own),
                    None => own,
                };
                extents.extend(extents.iter().all(|known| known.0 != id).then_some((id, extent)));
            }
        }
        Shape(extents)
    }

    /// Returns the instances of the largest statement in one time step.
    fn elements(&self, values: &[f64]) -> f64 {
        let (piece, shape) = (&self.largest, self.shape(values));
        let spatial = (0..piece.depth()).filter(|&counter| piece.profile.is_spatial(counter));
        spatial.map(|counter| shape.side(piece, counter)).product()
    }

    /// Returns the estimates of the new loops and of the original.
    fn estimates(&self, values: &[f64]) -> Option<(Estimate, Estimate)> {
        let shape = self.shape(values);
        let [new, old] =
            [&self.best, &self.original].map(|nest| cost::estimate(self.region, &shape, &[], nest));
        new.map(|new| new.plus(SETUP_CYCLES)).zip(old)
    }

    fn wins(&self, values: &[f64], margin: f64) -> bool {
        self.estimates(values).is_some_and(|(new, old)| {
            // Where both wait for memory, loops that do no more work in the core can hardly lose.
            let is_safe =
                !new.branches() && (new.has_same_core(old) || new.has_lighter_core(old, margin));
            new.beats(old, if is_safe { margin.min(REORDERING_MARGIN) } else { margin })
        })
    }

    /// Returns the margin for thin shapes. It is less if even the nominal ones do not reach it.
    fn thin_margin(&self) -> f64 {
        let nominal: Values = self.sizes.iter().map(|size| size.nominal).collect();
        let gain = self.estimates(&nominal).map_or(0.0, |(new, old)| old.cycles() / new.cycles());
        (0.97 * gain).clamp(MARGIN, THIN_MARGIN)
    }

    /// Returns the smallest shape with equal spatial sizes at which the new loops win, as they do at
    /// all larger ones.
    fn least_cube(&self) -> Values {
        let cube = |side: f64| -> Values {
            let cut = |it: &Size| if it.is_spatial { it.nominal.min(side) } else { it.nominal };
            self.sizes.iter().map(cut).collect()
        };
        let most = self.sizes.iter().map(|size| size.nominal).fold(1.0, f64::max);
        let sides = std::iter::successors(Some(most), |side| Some((side * 0.7).floor()));
        let wins = |side: &f64| *side >= 1.0 && self.wins(&cube(*side), MARGIN);
        let coarse = sides.take_while(wins).last().unwrap_or(most);
        let finer = [0.92, 0.85, 0.78].map(|share| (share * coarse).floor());
        cube(finer.into_iter().take_while(wins).last().unwrap_or(coarse))
    }

    /// Returns the upper bounds on sliding windows, and keeps later shapes within them.
    fn limit_windows(&mut self, nominal: &[f64]) -> Vec<Test> {
        let mut tests = Vec::new();
        for index in 0..self.sizes.len() {
            if let Some(longest) = self.longest_window(index, nominal) {
                let size = &mut self.sizes[index];
                size.most = longest;
                tests.push(Test::less_equal(
                    size.formula.clone(),
                    Formula::Constant(longest as i64),
                ));
            }
        }
        tests
    }

    /// Returns the lower bounds on each size, and those on all sizes but one that do not follow.
    fn limit_thin_shapes(&self, volumes: &[f64]) -> Vec<Test> {
        let formulas: Vec<Formula> = self.sizes.iter().map(|size| size.formula.clone()).collect();
        let (all, ones) = (|| 0..formulas.len(), vec![1.0; formulas.len()]);
        let floor: Values =
            all().map(|size| self.thinnest(&[size], &ones, volumes)[size]).collect();
        let mut tests: Vec<_> =
            all().map(|size| at_least(&formulas, &[size], floor[size])).collect();
        for long in all().filter(|&size| formulas.len() > 2 && self.sizes[size].most > MAX_EXTENT) {
            let thin: Vec<usize> = all().filter(|&size| size != long).collect();
            let product = |shape: &Values| thin.iter().map(|&size| shape[size]).product::<f64>();
            let bound = product(&self.thinnest(&thin, &floor, volumes));
            if bound > product(&floor) {
                tests.push(at_least(&formulas, &thin, bound));
            }
        }
        tests
    }

    /// A sliding window is taken to be short, and a long one may suit the original better. Returns
    /// the last extent at which the new loops win, if the size is such a window.
    fn longest_window(&self, index: usize, nominal: &[f64]) -> Option<f64> {
        let size = &self.sizes[index];
        let (mut shape, mut last) = (nominal.to_vec(), size.nominal);
        while size.nominal <= NOMINAL_WINDOW && last < size.most.min(MAX_WINDOW) {
            shape[index] = 2.0 * last;
            if !self.wins(&shape, THIN_MARGIN) {
                return Some(last);
            }
            last = shape[index];
        }
        None
    }

    /// Shrinks the sizes `thin`, though not below `floor`, for as long as the new loops win with
    /// each of these numbers of elements. Returns the last such shape.
    fn thinnest(&self, thin: &[usize], floor: &[f64], volumes: &[f64]) -> Values {
        let shape = |short: f64, long: f64| -> Values {
            let value = |(index, size): (usize, &Size)| match () {
                () if thin.contains(&index) => size.nominal.min(short).max(floor[index]),
                () if !size.is_spatial => size.nominal,
                () => size.most.min(long),
            };
            self.sizes.iter().enumerate().map(value).collect()
        };
        let thin_margin = self.thin_margin();
        let wins = |short: f64, volume: f64| {
            let margin = if short < MAX_EXTENT / 2.0 { thin_margin } else { MARGIN };
            let longs = std::iter::successors(Some(short), |long| Some((long * 1.25).ceil()));
            let mut shapes =
                longs.take_while(|&long| long < 2.0 * volume).map(|long| shape(short, long));
            // A shape that cannot reach the volume is turned away by its product.
            shapes.find(|it| self.elements(it) >= volume).is_none_or(|it| self.wins(&it, margin))
        };
        let winning =
            THIN.into_iter().take_while(|&short| volumes.iter().all(|&it| wins(short, it)));
        shape(winning.last().unwrap_or(MAX_EXTENT), 1.0)
    }
}

fn parameters(formula: &Formula) -> Vec<Formula> {
    let mut found = Vec::new();
    formula.visit_leaves(&mut |leaf| {
        if leaf.as_constant().is_none() && !found.contains(leaf) {
            found.push(leaf.clone());
        }
    });
    found
}

/// Returns how many values each counter of a statement takes, wherever it runs at all.
fn extents(region: &Region<'_>, piece: &Piece) -> Result<Vec<Formula>, Error> {
    let statement = &piece.statement;
    let domain = statement.domain.remove_divs()?.simple_hull()?;
    let extent = |counter| {
        let spread = domain.dim_max(Dim::set(counter))?.sub(&domain.dim_min(Dim::set(counter))?)?;
        let spread = Formula::from_pw_aff(&spread.gist(&region.scop.context)?)?;
        // A constant must be the one that the nest was priced at, or its own size would turn it away.
        Ok(match spread.as_constant() {
            Some(_) if piece.profile.is_known[counter] => {
                Formula::Constant(piece.profile.extents[counter] as i64)
            }
            _ => Formula::sum([spread, Formula::Constant(1)]),
        })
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
