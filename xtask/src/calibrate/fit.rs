//! Fits the prices of the cost model to recorded times.
//!
//! The planner only ever compares a plan with the original, so an *error* is the logarithm of the
//! estimated ratio of the two over the measured one. The fit is Gauss-Newton on the logarithms of the
//! prices. Large errors count less than their square (Huber), since the clock is noisy; too much hope
//! counts more than too little; and each price is drawn towards its prior.

use anyhow::{Context, Result};
use polyfold_ir::{Function, Module};
use polyfold_plan::{Arrangement, Plan, Prices, Problem, Settings};
use polyfold_scop::{Scop, Search};

use super::Record;

const ROUNDS: usize = 6;
/// The error from which on one counts only in proportion.
const OUTLIER: f64 = 0.25;
/// The weight of an error that makes a plan look better than it is.
const HOPE: f64 = 2.0;
/// The weight of a price's distance from its prior, as a share of that of all the errors.
const PRIOR: f64 = 0.02;
/// The change of a logarithm by which slopes are found, and the most that one round makes.
const PROBE: f64 = 0.1;
const MAX_STEP: f64 = 0.5;
/// How many of the greatest errors are shown.
const SHOWN: usize = 20;

/// The original loops of a record, and those of each of its plans.
struct Case<'a> {
    record: &'a Record,
    original: Arrangement<'a>,
    planned: Vec<Arrangement<'a>>,
}

pub(super) fn run(records: &[Record]) -> Result<()> {
    let records: Vec<_> =
        records.iter().filter(|it| it.has_extents() && !it.plans.is_empty()).collect();
    let models = records.iter().map(|it| model(it).with_context(|| it.name.clone()));
    let models = models.collect::<Result<Vec<_>>>()?;
    let settings = Settings::default();
    let mut cases = Vec::new();
    for (record, (function, found, model)) in records.iter().zip(&models) {
        let problem = Problem { function, found, model, settings: &settings };
        let planned = record.plans.iter().map(|plan| Ok(problem.arrange(&plan.parse()?)?));
        match planned.collect::<Result<_>>() {
            Ok(planned) => {
                cases.push(Case { record, original: problem.arrange(&Plan::default())?, planned })
            }
            Err(error) => println!("{} is left out: {error}", record.name),
        }
    }
    let mut logarithms = vec![0.0; Prices::PRIOR.clone().each_mut().len()];
    for _ in 0..ROUNDS {
        improve(&cases, &mut logarithms);
    }
    let mut fitted = scaled(&logarithms);
    show_greatest(&cases, &fitted);
    for (title, prices) in
        [("prior", Prices::PRIOR), ("in use", Prices::FITTED), ("fitted", fitted)]
    {
        let mut sizes: Vec<f64> = errors(&cases, &prices).iter().map(|it| it.abs()).collect();
        sizes.sort_by(f64::total_cmp);
        let [median, high] =
            [50, 90].map(|rank| sizes.get(sizes.len() * rank / 100).map_or(1.0, |it| it.exp()));
        let count = sizes.len();
        println!(
            "{title}: of {count} ratios, half are right within {median:.2}x, and 90% within {high:.2}x"
        );
    }
    for ((name, prior), (_, value)) in
        Prices::PRIOR.clone().each_mut().into_iter().zip(fitted.each_mut())
    {
        println!("{name}: {prior:?} => {value:.2},");
    }
    Ok(())
}

impl Record {
    fn has_extents(&self) -> bool {
        self.samples.iter().all(|it| !it.input.extents.is_empty())
    }
}

/// Returns the function of a record, and its first region before and after the removal of scalars.
fn model(record: &Record) -> Result<(Function, Scop, Scop)> {
    let module: Module = record.ir.parse()?;
    let mut function = module.functions().first().context("there is no function")?.clone();
    let found = Search::new(&mut function).next(&function).and_then(Result::ok);
    let found = found.context("there is no region")?;
    let model = polyfold_delicm::remove_scalars(&found, &function)?.scop;
    Ok((function, found, model))
}

/// Returns the priors, each times the exponential of one of `logarithms`.
fn scaled(logarithms: &[f64]) -> Prices {
    let mut prices = Prices::PRIOR;
    prices.each_mut().into_iter().zip(logarithms).for_each(|((_, price), it)| *price *= it.exp());
    prices
}

impl Case<'_> {
    /// Returns the estimated and the measured ratio to the original, for each sample and each plan.
    fn ratios(&self, prices: &Prices) -> Vec<(f64, f64)> {
        let mut ratios = Vec::new();
        for sample in &self.record.samples {
            let cycles = |it: &Arrangement<'_>| {
                it.cycles(&sample.input.extents, sample.input.density, prices)
            };
            let original = cycles(&self.original);
            for (planned, seconds) in self.planned.iter().zip(&sample.planned) {
                let estimated = cycles(planned).zip(original).map_or(1.0, |(new, old)| new / old);
                ratios.push((estimated, seconds / sample.plain));
            }
        }
        ratios
    }
}

fn errors(cases: &[Case<'_>], prices: &Prices) -> Vec<f64> {
    let ratios = cases.iter().flat_map(|case| case.ratios(prices));
    ratios.map(|(estimated, measured)| (estimated / measured).ln()).collect()
}

/// Makes one step of Gauss-Newton. Its linear problem is solved one price at a time.
fn improve(cases: &[Case<'_>], logarithms: &mut [f64]) {
    const SWEEPS: usize = 50;
    let mut left = errors(cases, &scaled(logarithms));
    let weight =
        |error: &f64| (OUTLIER / error.abs()).min(1.0) * if *error < 0.0 { HOPE } else { 1.0 };
    let weights: Vec<f64> = left.iter().map(weight).collect();
    let pull = PRIOR * weights.iter().sum::<f64>();
    let slopes_along = |price: usize| -> Vec<f64> {
        let mut probed = logarithms.to_vec();
        probed[price] += PROBE;
        let moved = errors(cases, &scaled(&probed));
        moved.iter().zip(&left).map(|(moved, error)| (moved - error) / PROBE).collect()
    };
    let slopes: Vec<Vec<f64>> = (0..logarithms.len()).map(slopes_along).collect();
    let start = logarithms.to_vec();
    for _ in 0..SWEEPS {
        for ((own, slopes), start) in logarithms.iter_mut().zip(&slopes).zip(&start) {
            let dot = |others: &[f64]| {
                (0..others.len()).map(|at| weights[at] * slopes[at] * others[at]).sum::<f64>()
            };
            let best = *own - (dot(&left) + pull * *own) / (dot(slopes) + pull);
            let step = best.clamp(start - MAX_STEP, start + MAX_STEP) - *own;
            left.iter_mut().zip(slopes).for_each(|(error, slope)| *error += slope * step);
            *own += step;
        }
    }
}

/// Prints the worst case of each of the records that the model explains least. No price mends those.
fn show_greatest(cases: &[Case<'_>], prices: &Prices) {
    let size = |(estimated, measured): (f64, f64)| (estimated / measured).ln().abs();
    let worst = cases.iter().filter_map(|case| {
        let ratios = case.ratios(prices).into_iter().enumerate();
        Some((case.record, ratios.max_by(|a, b| size(a.1).total_cmp(&size(b.1)))?))
    });
    let mut worst: Vec<_> = worst.collect();
    worst.sort_by(|a, b| size(b.1.1).total_cmp(&size(a.1.1)));
    for (Record { name, plans, samples, .. }, (at, (estimated, measured))) in
        worst.into_iter().take(SHOWN)
    {
        let (input, plan) =
            (&samples[at / plans.len()].input, plans[at % plans.len()].trim().replace('\n', "; "));
        println!(
            "{name}, at {}: estimated {estimated:.2}, measured {measured:.2}: {plan}",
            input.arguments
        );
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Input, Sample};
    use super::*;

    #[test]
    fn the_fit_moves_towards_the_prices_that_made_the_times() {
        let ir = include_str!("../../../examples/matmul.ll").to_owned();
        let mut record = Record { name: String::new(), ir, plans: Vec::new(), samples: Vec::new() };
        let (function, found, model) = &model(&record).unwrap();
        let problem = Problem { function, found, model, settings: &Settings::default() };
        let original = problem.arrange(&Plan::default()).unwrap();
        let candidates = problem.candidates().unwrap();
        let planned =
            Vec::from_iter(candidates.iter().map(|it| problem.arrange(&it.plan).unwrap()));

        let mut logarithms = vec![0.0; Prices::PRIOR.clone().each_mut().len()];
        let truth = scaled(&vec![0.7; logarithms.len()]);
        for extents in [[2000.0; 3], [300.0; 3], [20.0, 900.0, 900.0], [500.0, 6.0, 500.0]] {
            let time = |it: &Arrangement<'_>| it.cycles(&extents, 1.0, &truth).unwrap();
            let input = Input { arguments: String::new(), extents: extents.into(), density: 1.0 };
            let (plain, planned) = (time(&original), planned.iter().map(time).collect());
            record.samples.push(Sample { input, plain, chosen: plain, planned });
        }
        let cases = [Case { record: &record, original, planned }];
        let squares =
            |at: &[f64]| errors(&cases, &scaled(at)).iter().map(|it| it * it).sum::<f64>();
        let before = squares(&logarithms);
        (0..2).for_each(|_| improve(&cases, &mut logarithms));
        assert!(squares(&logarithms) < before / 4.0, "{before} to {}", squares(&logarithms));
    }
}
