use polyfold_schedule::{Generator, Node, Schedule};
use presburger::ErrorKind;

const TREE: &str = r#"# Every kind of node.
domain: "[n] -> { G[i] : 0 <= i < n; T[] }"
child:
  context: "[n] -> { [] : n >= 2 }"
  child:
    sequence:
    - filter: "{ G[i] }"
      child:
        schedule: "[{ G[i] -> [(i)] }]"
        permutable: 1
        coincident: [ 1 ]
        options: "{ isolate[[] -> [i]] : i >= 1; separate[0] }"
        child:
          contraction: "{ A[i] -> G[i]; B[i] -> G[i] }"
          expansion: "{ G[i] -> A[i]; G[i] -> B[i] }"
          child:
            set:
            - filter: "{ B[i] }"
            - filter: "{ A[i] }"
    - filter: "{ T[] }"
      child:
        mark: "last"
        child:
          guard: "[n] -> { [] : n >= 5 }"
          child:
            extension: "{ [] -> U[] }"
            child:
              filter: "{ T[]; U[] }"
"#;

#[test]
fn a_printed_tree_reads_back_the_same() {
    let code = |schedule: &Schedule| Generator::new().generate(schedule).unwrap();
    let schedule: Schedule = TREE.parse().unwrap();
    for text in [schedule.to_string(), format!("\u{feff}{}", TREE.replace('\n', "\r\n"))] {
        let again: Schedule = text.parse().unwrap();
        assert_eq!(again.to_string(), schedule.to_string());
        assert_eq!(code(&again), code(&schedule));
    }
}

#[test]
fn errors_give_their_place_in_the_document() {
    let position =
        |text: &str| text.parse::<Schedule>().unwrap_err().position().map(|(line, _)| line);
    assert_eq!(position(&TREE.replace("permutable: 1", "permutable: yes")), Some(10));
    assert_eq!(position(&TREE.replace("[ 1 ]", "[ 1, 0 ]")), Some(11));
    assert_eq!(position(&TREE.replace("n >= 5", "n >= ")), Some(24));
}

#[test]
fn cut_or_endlessly_nested_text_never_panics() {
    let readable = (0..TREE.len()).filter(|&end| TREE[..end].parse::<Schedule>().is_ok()).count();
    assert!((1..TREE.len() / 2).contains(&readable));
    assert_eq!(
        "{ child: ".repeat(100_000).parse::<Schedule>().unwrap_err().kind(),
        ErrorKind::Limit
    );
}

#[test]
fn names_that_need_quotes_read_back() {
    let times = r#"["n.1"] -> { "for.body"[i] -> [0, i] : i < "n.1"; "a\\b"[] -> [1, 0] }"#;
    let mut schedule = Schedule::from_map(&times.parse().unwrap()).unwrap();
    *schedule.root_mut() = Node::Mark(r#"say "\""#.into(), Box::new(schedule.root().clone()));
    let again: Schedule = schedule.to_string().parse().unwrap();
    assert_eq!(again.to_string(), schedule.to_string());
    assert!(again.to_map().unwrap().is_equal(&times.parse().unwrap()).unwrap());
    assert!(r#"domain: "{ S[i] : i > 0 /\ i < 3 \/ i = 7 }""#.parse::<Schedule>().is_ok());
}
