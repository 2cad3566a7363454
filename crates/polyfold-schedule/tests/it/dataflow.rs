use polyfold_oracles::{schedules, seeded};
use polyfold_schedule::Dataflow;

#[test]
fn sources_are_those_found_by_running() {
    seeded(30, schedules::dataflow);
}

#[test]
fn a_sink_after_endless_sources_is_an_error() {
    let order = "{ W[i] -> [0, i]; R[] -> [1, 0] }".parse().unwrap();
    let question = Dataflow::from_map("{ R[] -> a[] }".parse().unwrap(), order);
    assert!(question.must_sources("{ W[i] -> a[] : i >= 0 }".parse().unwrap()).compute().is_err());
}
