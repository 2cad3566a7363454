use polyfold_oracles::{schedules, seeded};
use polyfold_schedule::{Fault, Generator, Schedule, check_schedule};

#[test]
fn the_verdict_is_that_of_running() {
    seeded(40, schedules::verdict).assert_saw(&["legal", "illegal"]);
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

#[test]
fn an_instance_at_a_fractional_time_is_missing() {
    for (condition, runs) in [("", false), ("and i mod 2 = 0", true)] {
        let schedule: Schedule = format!(
            "domain: {{ S[i] : 0 <= i < 8 {condition} }}\nchild:\n  schedule: [{{ S[i] -> [(i/2)] }}]"
        )
        .parse()
        .unwrap();
        let verdict = check_schedule(&schedule, schedule.domain(), &Default::default()).unwrap();
        assert_eq!(verdict.map(|violation| violation.fault()), (!runs).then_some(Fault::Missing));
        assert_eq!(Generator::new().generate(&schedule).is_ok(), runs);
    }
}
