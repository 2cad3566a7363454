//! The committed workloads, against the answers that isl gave.

use polyfold_benches::{Case, WORKLOADS, cases};
use serde_json::{Value, json};

/// The type of the result of a case.
fn kind_of(case: &Case) -> &'static str {
    match case.bind(&case.operands().unwrap()).unwrap()().unwrap() {
        polyfold_benches::Value::Set(_) | polyfold_benches::Value::UnionSet(_) => "union_set",
        _ => "union_map",
    }
}

#[test]
fn operations_with_one_right_answer_agree_with_isl() {
    let mut compared = 0;
    for (_, text) in WORKLOADS {
        for (case, line) in cases(text).unwrap().into_iter().zip(text.lines()) {
            let expected = serde_json::from_str::<Value>(line).unwrap()["expect"].take();
            let answer = case.run().ok().map(|(answer, _)| answer);
            if !expected.is_string() {
                assert_eq!(answer.unwrap_or_default(), expected, "{}", case.id);
            } else if !case.op.starts_with("gist") && !case.op.ends_with("hull") {
                let kind = kind_of(&case);
                let comparison = json!({"id": 0, "op": "is_equal", "types": [kind, kind], "args": [answer, expected]});
                assert_eq!(
                    serde_json::from_value::<Case>(comparison).unwrap().run().unwrap().0,
                    true,
                    "{}",
                    case.id
                );
                compared += 1;
            }
        }
    }
    assert!(compared > 500, "{compared}");
}
