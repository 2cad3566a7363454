//! Dataflow, against looking back from each read.

use std::collections::BTreeSet;

use polyfold_schedule::{Dataflow, Schedule};

use super::program::{MAX_N, Program, pairs};
use crate::{Case, Outcome};

#[derive(Clone, Copy, PartialEq)]
enum Write {
    Must,
    May,
    Kill,
}

/// Returns the must and may dependences and the must and may reads without a source, by looking
/// back from each read.
fn by_running(program: &Program, kinds: &[Write], n: i64) -> [BTreeSet<(String, Vec<i64>)>; 4] {
    let [mut must, mut may, mut must_none, mut may_none] = [(); 4].map(|()| BTreeSet::new());
    let instances = program.instances(n);
    for (position, &(sink, at)) in instances.iter().enumerate() {
        let element = program.0[sink].read.at(at);
        let (mut is_disturbed, mut is_settled) = (false, false);
        for &(source, from) in instances[..position]
            .iter()
            .rev()
            .filter(|&&(source, from)| program.0[source].write.at(from) == element)
        {
            let pair = (format!("S{source}S{sink}"), [from, at].concat());
            if kinds[source] == Write::Must && !is_disturbed {
                must.insert(pair.clone());
            }
            may.extend((kinds[source] != Write::Kill).then_some(pair));
            is_settled = kinds[source] != Write::May;
            if is_settled {
                break;
            }
            is_disturbed = true;
        }
        let read = (format!("S{sink}A"), vec![at[0], at[1], element]);
        must_none.extend((!is_settled && !is_disturbed).then(|| read.clone()));
        may_none.extend((!is_settled).then_some(read));
    }
    [must, may, must_none, may_none]
}

/// Checks that the sources of each read are those that running the program finds.
pub fn dataflow(case: &mut Case<'_>) -> Outcome {
    let program = Program::random(case);
    let kinds = [(); 3].map(|()| case.pick(&[Write::Must, Write::Must, Write::May, Write::Kill]));
    let writes = |kind| {
        program.relation(|number, statement| {
            (kinds[number] == kind).then(|| format!("A[{}]", statement.write))
        })
    };
    let reads = program.relation(|_, statement| Some(format!("A[{}]", statement.read)))?;
    let question = match case.coin() {
        true => Dataflow::from_map(reads, program.times()?),
        false => Dataflow::new(reads, Schedule::from_map(&program.times()?)?),
    };
    let flow = question
        .must_sources(writes(Write::Must)?)
        .may_sources(writes(Write::May)?)
        .kills(writes(Write::Kill)?)
        .compute()?;
    let found = [
        &flow.must_dependences()?,
        &flow.may_dependences()?,
        flow.must_no_source(),
        flow.may_no_source(),
    ];
    for n in [2, MAX_N] {
        for (found, expected) in found.iter().zip(by_running(&program, &kinds, n)) {
            assert_eq!(pairs(found, n)?, expected, "n = {n}: {program:?}");
        }
    }
    Ok(())
}
