use std::collections::BTreeSet;

use fastrand::Rng;
use polyfold_schedule::{Dataflow, Schedule};

use crate::program::{MAX_N, Program, pairs};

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

#[test]
fn sources_are_those_found_by_running() {
    for seed in 0..30 {
        let mut rng = Rng::with_seed(seed);
        let program = Program::random(&mut rng);
        let kinds = [(); 3]
            .map(|()| rng.choice([Write::Must, Write::Must, Write::May, Write::Kill]).unwrap());
        let writes = |kind| {
            program.relation(|number, statement| {
                (kinds[number] == kind).then(|| format!("A[{}]", statement.write))
            })
        };
        let reads = program.relation(|_, statement| Some(format!("A[{}]", statement.read)));
        let question = match rng.bool() {
            true => Dataflow::from_map(reads, program.times()),
            false => Dataflow::new(reads, Schedule::from_map(&program.times()).unwrap()),
        };
        let flow = question
            .must_sources(writes(Write::Must))
            .may_sources(writes(Write::May))
            .kills(writes(Write::Kill))
            .compute()
            .unwrap();
        let found = [
            &flow.must_dependences().unwrap(),
            &flow.may_dependences().unwrap(),
            flow.must_no_source(),
            flow.may_no_source(),
        ];
        for n in [2, MAX_N] {
            assert_eq!(
                found.map(|relation| pairs(relation, n)),
                by_running(&program, &kinds, n),
                "seed {seed}, n = {n}"
            );
        }
    }
}

#[test]
fn a_sink_after_endless_sources_is_an_error() {
    let order = "{ W[i] -> [0, i]; R[] -> [1, 0] }".parse().unwrap();
    let question = Dataflow::from_map("{ R[] -> a[] }".parse().unwrap(), order);
    assert!(question.must_sources("{ W[i] -> a[] : i >= 0 }".parse().unwrap()).compute().is_err());
}
