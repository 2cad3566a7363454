use polyfold_schedule::{Node, Schedule};
use presburger::{Error, UnionMap};

const FUSED: &str = r#"
domain: "{ A[i, j] : 0 <= i, j < 9; B[i, j] : 0 <= i, j < 9 }"
child:
  schedule: "[{ A[i, j] -> [(i)]; B[i, j] -> [(i)] }, { A[i, j] -> [(j)]; B[i, j] -> [(j)] }]"
  permutable: 1
  child:
    sequence:
    - filter: "{ A[i, j] }"
    - filter: "{ B[i, j] }"
"#;

/// Requires the rewritten tree to give these times to `A` and to `B`.
#[track_caller]
fn check(rewrite: impl Fn(&Node) -> Result<Node, Error>, a: &str, b: &str) {
    let mut schedule: Schedule = FUSED.parse().unwrap();
    *schedule.root_mut() = rewrite(schedule.root()).unwrap();
    let times: UnionMap = format!("{{ A[i, j] -> [{a}]; B[i, j] -> [{b}] }}").parse().unwrap();
    assert!(
        schedule
            .to_map()
            .unwrap()
            .is_equal(&times.intersect_domain(schedule.domain()).unwrap())
            .unwrap(),
        "{schedule}"
    );
}

#[test]
fn rewrites_give_the_expected_times() {
    let apart = |node: &Node| node.distribute(&["{ A[i, j] }".parse()?, "{ B[i, j] }".parse()?]);
    check(
        |node| node.tile(&[2, 4]),
        "floor(i/2), floor(j/4), i, j, 0",
        "floor(i/2), floor(j/4), i, j, 1",
    );
    check(|node| node.permute(&[1, 0]), "j, i, 0", "j, i, 1");
    check(|node| node.skew(1, 0, 2), "i, j + 2i, 0", "i, j + 2i, 1");
    check(|node| node.shift(0, &"{ B[i, j] -> [(3)] }".parse()?), "i, j, 0", "i + 3, j, 1");
    check(|node| node.split(1)?.sink(), "j, 0, i", "j, 1, i");
    check(apart, "0, i, j", "1, i, j");
    check(|node| apart(node)?.fuse(1), "i, 0, j", "i, 1, j");
}

#[test]
fn a_backward_skew_drops_the_claim_to_be_permutable() {
    let schedule: Schedule = FUSED.parse().unwrap();
    let is_permutable =
        |factor| schedule.root().skew(1, 0, factor).unwrap().as_band().unwrap().permutable;
    assert_eq!([1, -1].map(is_permutable), [true, false]);
}

#[test]
fn wrong_arguments_are_errors() {
    let schedule: Schedule = FUSED.parse().unwrap();
    let band = schedule.root();
    for result in [
        band.tile(&[4]),
        band.tile(&[4, 0]),
        band.split(3),
        band.permute(&[0, 0]),
        band.skew(2, 0, 1),
        band.fuse(1),
        Node::Leaf.sink(),
    ] {
        assert!(result.is_err());
    }
}

#[test]
fn a_statement_may_have_times_of_several_lengths() -> Result<(), Error> {
    let times = "{ S[i] -> [i] : 0 <= i < 5; S[i] -> [i, 1] : 5 <= i < 9 }";
    let padded: UnionMap = times.replace("[i] :", "[i, 0] :").parse()?;
    assert!(Schedule::from_map(&times.parse()?)?.to_map()?.is_equal(&padded)?);
    assert!(Schedule::from_map(&"{ S[i] -> [i]; S[i] -> [i, 1] }".parse()?).is_err());
    Ok(())
}
