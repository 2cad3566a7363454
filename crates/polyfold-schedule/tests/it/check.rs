use fastrand::Rng;
use polyfold_schedule::{Fault, Generator, Schedule, check_schedule};

use crate::program::{Form, MAX_N, Program, trace};

#[test]
fn the_verdict_is_that_of_running() {
    let mut verdicts = [0; 2];
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let mut changed = Program::random(&mut rng);
        let program = Program::random(&mut Rng::with_seed(seed));
        let (statement, position) = (rng.usize(..changed.0.len()), rng.usize(..4));
        for (number, each) in changed.0.iter_mut().enumerate() {
            each.time.push(Form([0, 0, number as i64]));
        }
        changed.0[statement].time[position].0[2] += rng.i64(-1..=1);
        changed
            .0
            .iter_mut()
            .enumerate()
            .for_each(|(number, each)| each.time.push(Form([0, 0, number as i64])));

        let size = format!("[n] -> {{ : n = {MAX_N} }}").parse().unwrap();
        let times = changed.times().intersect_params(&size).unwrap();
        let schedule = Schedule::from_map(&times).unwrap();
        let is_proved = check_schedule(&schedule, &times.domain().unwrap(), &program.dependences())
            .unwrap()
            .is_none();
        let calls = trace(&Generator::new().generate(&schedule).unwrap(), MAX_N);
        assert_eq!(is_proved, program.allows(MAX_N, &calls), "seed {seed}:\n{schedule}");
        verdicts[usize::from(is_proved)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count >= 4), "{verdicts:?}");
}

#[test]
fn each_fault_is_named() {
    let domain = "{ S[i, j] : 0 <= i, j < 5 }";
    let band = |members: &str, claims: &str| format!("{{ schedule: \"[{members}]\"{claims} }}");
    let (i, j) = ("{ S[i, j] -> [(i)] }", "{ S[i, j] -> [(j)] }");
    let cases = [
        (band(&format!("{i}, {j}"), ", coincident: [0, 0]"), None),
        (band(&format!("{j}, {i}"), ""), Some(Fault::Reversed)),
        (band("{ S[i, j] -> [(i + j)] }", ""), Some(Fault::Unordered)),
        (band(&format!("{i}, {j}"), ", permutable: 1"), Some(Fault::NotPermutable)),
        (band(i, ", coincident: [1]"), Some(Fault::NotParallel)),
        ("{ filter: \"{ S[i, j] : i > 0 }\" }".into(), Some(Fault::Missing)),
        (
            "{ sequence: [{ filter: \"{ S[0, j] }\" }, { filter: \"{ S[i, j] }\" }] }".into(),
            Some(Fault::Extra),
        ),
        (
            "{ set: [{ filter: \"{ S[0, j] }\" }, { filter: \"{ S[i, j] : i > 0 }\" }] }".into(),
            Some(Fault::Unordered),
        ),
    ];
    for (tree, fault) in cases {
        let schedule: Schedule =
            format!("{{ domain: \"{domain}\", child: {tree} }}").parse().unwrap();
        let verdict = check_schedule(
            &schedule,
            schedule.domain(),
            &"{ S[i, j] -> S[i + 1, j - 1] }".parse().unwrap(),
        );
        assert_eq!(verdict.unwrap().map(|violation| violation.fault()), fault, "{tree}");
    }
}
