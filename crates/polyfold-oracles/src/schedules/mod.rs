//! Dataflow, the legality checker, the scheduler and loop generation, against running small programs
//! instance by instance.

mod dataflow;
mod program;

use polyfold_schedule::{
    Algorithm, Fusion, Generator, LoopStyle, Node, Schedule, Scheduler, check_schedule,
};

pub use self::dataflow::dataflow;
use self::program::{Affine, MAX_N, Program, trace};
use crate::{Case, Check, Outcome};

/// Checks any one of the four.
pub fn program(case: &mut Case<'_>) -> Outcome {
    case.pick::<Check>(&[dataflow, verdict, scheduler, loops])(case)
}

/// Checks that a changed schedule is proved legal just if running it keeps the dependences.
pub fn verdict(case: &mut Case<'_>) -> Outcome {
    let program = Program::random(case);
    let mut changed = program.clone();
    let number = |changed: &mut Program| {
        (0..).zip(&mut changed.0).for_each(|(at, each)| each.time.push(Affine([0, 0, at])));
    };
    number(&mut changed);
    changed.0[case.below(program.0.len())].time[case.below(4)].0[2] += case.int(-1..=1);
    number(&mut changed);

    let size = format!("[n] -> {{ : n = {MAX_N} }}").parse()?;
    let times = changed.times()?.intersect_params(&size)?;
    let schedule = Schedule::from_map(&times)?;
    let is_proved = check_schedule(&schedule, &times.domain()?, &program.dependences()?)?.is_none();
    let calls = trace(&Generator::new().generate(&schedule)?, MAX_N)?;
    assert_eq!(is_proved, program.allows(MAX_N, &calls), "{schedule}");
    case.saw(if is_proved { "legal" } else { "illegal" });
    Ok(())
}

/// Checks that a computed schedule keeps the dependences, even when it is tiled.
pub fn scheduler(case: &mut Case<'_>) -> Outcome {
    let program = Program::random(case);
    let (domain, dependences) = (program.times()?.domain()?, program.dependences()?);
    let mut schedule = Scheduler::new(domain.clone())
        .validity(dependences.clone())
        .algorithm(if case.one_in(4) { Algorithm::Feautrier } else { Algorithm::Pluto })
        .fusion(case.pick(&[Fusion::Minimal, Fusion::Balanced, Fusion::Maximal]))
        .outer_coincidence(case.one_in(5))
        .compute()?;
    assert!(check_schedule(&schedule, &domain, &dependences)?.is_none(), "{schedule}");
    if let Some(band) = schedule.root().as_band().filter(|band| band.permutable) {
        *schedule.root_mut() = schedule.root().tile(&vec![2; band.members.len()])?;
        case.saw("tiled");
    }
    let code = Generator::new().generate(&schedule)?;
    assert!(program.allows(MAX_N, &trace(&code, MAX_N)?), "{code}");
    Ok(())
}

/// Checks that generated loops run each instance once, in the order of time.
pub fn loops(case: &mut Case<'_>) -> Outcome {
    let mut program = Program::random(case);
    for statement in &mut program.0 {
        statement.time = vec![Affine::random(case, 2), Affine::random(case, 1)];
    }
    let times = program.times()?;
    let mut schedule = Schedule::from_map(&times)?;
    if let Node::Band(band, _) = schedule.root_mut() {
        band.members[0].style =
            case.pick(&[LoopStyle::Default, LoopStyle::Atomic, LoopStyle::Separate]);
    }
    let (residue, other) = (case.int(0..=1), case.int(-1..=MAX_N));
    let context = format!("[n] -> {{ : n mod 2 = {residue} or n = {other} }}");
    let assumes = case.coin();
    let generator =
        if assumes { Generator::new().context(context.parse()?) } else { Generator::new() };
    for code in [generator.generate(&schedule)?, generator.generate_from_map(&times)?] {
        for n in (-1..=MAX_N).filter(|&n| !assumes || n.rem_euclid(2) == residue || n == other) {
            let mut calls = trace(&code, n)?;
            assert!(calls.is_sorted_by_key(|&call| program.time(call)), "n = {n}:\n{code}");
            calls.sort_by_key(|&call| (program.time(call), call));
            assert_eq!(calls, program.instances(n), "n = {n}:\n{code}");
        }
    }
    Ok(())
}
