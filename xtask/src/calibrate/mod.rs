//! `cargo xtask calibrate`: holds the planner's choices against a clock.
//!
//! Each nest is built plainly, as Polyfold chooses, and by other plans that the search has
//! weighed. All are timed at several shapes, densities of data and levels of x86-64. The times can be
//! recorded, and the cost model's prices [`fit`]ted to them.

mod fit;
mod nests;

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::bench::kernels::{Kernel, Workshop, time};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The generated nests. The model was fitted on those below 1000
    #[arg(long, value_name = "A..B", default_value = "1000..1040", value_parser = range)]
    seeds: Range<u64>,
    /// Also take the C kernels of benches/kernels, at their own sizes
    #[arg(long)]
    kernels: bool,
    /// The processors to compile for
    #[arg(long, value_delimiter = ',', default_value = "native,x86-64-v3,x86-64")]
    cpus: Vec<String>,
    /// How many of the weighed plans to time beside the choice
    #[arg(long, value_name = "N", default_value_t = 3)]
    candidates: usize,
    /// Write the times to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Time nothing, but print the prices that best explain the times in these records
    #[arg(long, value_name = "FILE", num_args = 1.., exclusive = true)]
    fit: Vec<PathBuf>,
}

/// The instances that one timed run covers, in as many calls as that takes.
const INSTANCES: u64 = 4_000_000;
const RUNS: usize = 3;
/// The choice loses if it takes this many times as long as the original, and loses badly at the second.
const LOSSES: [f64; 2] = [1.15, 1.5];

/// The times of one nest for one processor.
#[derive(Serialize, Deserialize)]
struct Record {
    name: String,
    ir: String,
    plans: Vec<String>,
    samples: Vec<Sample>,
}

/// What a nest is run on.
#[derive(Clone, Serialize, Deserialize)]
struct Input {
    /// The arguments of its driver.
    arguments: String,
    /// The extent of each loop, from the outermost inwards. A kernel has none.
    extents: Vec<f64>,
    /// The share of its branches on data that is taken.
    density: f64,
}

/// The seconds of one nest on one input.
#[derive(Serialize, Deserialize)]
struct Sample {
    input: Input,
    plain: f64,
    chosen: f64,
    /// Those of each plan of the record.
    planned: Vec<f64>,
}

impl Sample {
    /// Returns how many times as long as the original the choice takes.
    fn loss(&self) -> f64 {
        self.chosen / self.plain
    }

    /// Returns the same against the fastest of all.
    fn miss(&self) -> f64 {
        self.chosen / self.planned.iter().copied().fold(self.plain.min(self.chosen), f64::min)
    }
}

fn range(text: &str) -> Result<Range<u64>> {
    let (start, end) = text.split_once("..").context("expected two numbers, as in 0..40")?;
    Ok(start.parse()?..end.parse()?)
}

pub(crate) fn run(args: &Args) -> Result<()> {
    if !args.fit.is_empty() {
        let read = |path: &PathBuf| -> Result<Vec<Record>> {
            Ok(serde_json::from_slice(&fs::read(path)?)?)
        };
        let each = args.fit.iter().map(|it| read(it).with_context(|| it.display().to_string()));
        return fit::run(
            &each.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect::<Vec<_>>(),
        );
    }
    let scratch = tempfile::tempdir()?;
    let mut cases = Vec::new();
    for seed in args.seeds.clone() {
        cases.push(write_nest(seed, scratch.path())?);
    }
    let own_size = Input { arguments: String::new(), extents: Vec::new(), density: 1.0 };
    let kernels = Kernel::all()?.into_iter().filter(|it| args.kernels && it.name.starts_with("c/"));
    cases.extend(kernels.map(|kernel| (kernel, vec![own_size.clone()])));
    let mut all = Vec::new();
    for cpu in &args.cpus {
        let mut workshop = Workshop::new(scratch.path(), &[], false)?;
        workshop.cpu.clone_from(cpu);
        let first = all.len();
        for (kernel, inputs) in &cases {
            let record = measure(&workshop, kernel, inputs, args.candidates);
            all.push(record.with_context(|| format!("{} for {cpu}", kernel.name))?);
        }
        summarize(cpu, &all[first..]);
    }
    summarize("all", &all);
    if let Some(path) = &args.record {
        fs::write(path, serde_json::to_vec(&all)?).with_context(|| path.display().to_string())?;
    }
    Ok(())
}

/// Writes a generated nest, and returns it with its inputs: large, small, and with one short extent.
fn write_nest(seed: u64, folder: &Path) -> Result<(Kernel, Vec<Input>)> {
    let (nest, file) = (nests::generate(seed), format!("nest{seed}.c"));
    fs::create_dir_all(folder.join("drivers"))?;
    fs::write(folder.join(&file), &nest.kernel)?;
    fs::write(folder.join("drivers").join(&file), &nest.driver)?;
    let (mut random, depth) = (Rng::with_seed(!seed), nest.order.len());
    let [large, small] = if depth == 2 { [1200..2200, 40..300] } else { [160..260, 14..80] };
    let mut extents = |sides: &Range<u64>| -> Vec<u64> {
        (0..3).map(|at| if at < depth { random.u64(sides.clone()) } else { 1 }).collect()
    };
    let mut shapes = [extents(&large), extents(&small), extents(&large), extents(&large)];
    shapes[2][seed as usize % depth] = 2 + seed % 5;
    shapes[3][(seed as usize + 1) % depth] = 8 + seed % 37;
    let mut inputs = Vec::new();
    for shape in &shapes {
        let calls = INSTANCES.div_ceil(shape.iter().product());
        let mut extents: Vec<f64> = nest.order.iter().map(|&at| shape[at] as f64).collect();
        if let Some(level) = nest.triangle {
            extents[level] = extents[level].min(extents[level - 1]);
        }
        inputs.extend(nest.densities.iter().map(|&(percentage, density)| Input {
            arguments: format!("{} {} {} {calls} {percentage}", shape[0], shape[1], shape[2]),
            extents: extents.clone(),
            density,
        }));
    }
    Ok((Kernel::in_c(format!("seed {seed}"), folder.join(file)), inputs))
}

fn measure(
    workshop: &Workshop<'_>,
    kernel: &Kernel,
    inputs: &[Input],
    candidates: usize,
) -> Result<Record> {
    let name = format!("{}, {}", kernel.name, workshop.cpu);
    let mut programs = vec![workshop.plain(kernel)?, workshop.polyfold(kernel)?.0];
    let mut plans = if candidates > 0 { workshop.candidates()? } else { Vec::new() };
    // Neighbours in rank are much alike, so these are spread over the cheaper half.
    let gap = plans.len().div_ceil(2 * candidates.max(1)).max(1);
    plans = plans.into_iter().step_by(gap).take(candidates).collect();
    for (number, plan) in plans.iter().enumerate() {
        programs.push(workshop.following(kernel, number, plan)?);
    }
    let samples = inputs.iter().map(|it| sample(&programs, it)).collect::<Result<Vec<_>>>()?;
    let is_poor = |it: &&Sample| it.loss() > LOSSES[0] || it.miss() > 2.0;
    for it in samples.iter().filter(is_poor) {
        let (arguments, loss, miss) = (&it.input.arguments, it.loss(), it.miss());
        println!("{name}, at {arguments}: {loss:.2} times the original, {miss:.2} times the best");
    }
    if samples.iter().any(|it| is_poor(&it)) {
        println!("{}", fs::read_to_string(&kernel.source)?);
    }
    Ok(Record { name, ir: workshop.ir()?, plans, samples })
}

/// Times the plain program, the chosen one and the others.
fn sample(programs: &[PathBuf], input: &Input) -> Result<Sample> {
    let (mut seconds, mut hash) = (vec![f64::INFINITY; programs.len()], None);
    // A loss must hold up over more runs, and only the first two programs matter for it.
    for run in 0..3 * RUNS {
        if run >= RUNS && seconds[1] <= LOSSES[0] * seconds[0] {
            break;
        }
        let timed = if run < RUNS { programs.len() } else { 2 };
        for (program, least) in programs[..timed].iter().zip(&mut seconds) {
            let (timing, arguments) = (time(program, &input.arguments, false)?, &input.arguments);
            let expected = hash.get_or_insert(timing.hash.clone());
            ensure!(*expected == timing.hash, "{} is wrong at {arguments}", program.display());
            *least = least.min(timing.seconds);
        }
    }
    let planned = seconds.split_off(2);
    Ok(Sample { input: input.clone(), plain: seconds[0], chosen: seconds[1], planned })
}

fn summarize(title: &str, records: &[Record]) {
    let samples = || records.iter().flat_map(|record| &record.samples);
    let count = samples().count();
    let mean = |ratio: fn(&Sample) -> f64| {
        (samples().map(|it| ratio(it).ln()).sum::<f64>() / count as f64).exp()
    };
    let [some, bad] = LOSSES.map(|limit| samples().filter(|it| it.loss() > limit).count());
    println!(
        "{title}: {count} cases; {some} lose over 15%, {bad} over a half, the worst takes {:.2} times as long; \
         speed-up {:.2}x, {:.2} times the time of the best candidate",
        samples().map(Sample::loss).fold(0.0, f64::max),
        1.0 / mean(Sample::loss),
        mean(Sample::miss),
    );
}
