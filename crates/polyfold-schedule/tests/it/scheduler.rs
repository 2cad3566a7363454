use polyfold_oracles::{schedules, seeded};
use polyfold_schedule::{Fusion, Node, Schedule, Scheduler};
use presburger::{ErrorKind, UnionMap};

#[test]
fn schedules_keep_the_dependences_even_when_tiled() {
    seeded(20, schedules::scheduler).assert_saw(&["tiled"]);
}

fn scheduler(domain: &str, validity: &str) -> Scheduler {
    Scheduler::new(domain.parse().unwrap()).validity(validity.parse().unwrap())
}

fn has_times(schedule: &Schedule, times: &str) -> bool {
    let times = times.parse::<UnionMap>().unwrap().intersect_domain(schedule.domain()).unwrap();
    schedule.to_map().unwrap().is_equal(&times).unwrap()
}

#[test]
fn a_stencil_is_skewed_into_one_band() {
    let stencil = scheduler(
        "[n] -> { S[t, i] : 0 <= t, i < n }",
        "{ S[t, i] -> S[t + 1, j] : i - 2 <= j <= i + 2 }",
    );
    let schedule = stencil.compute().unwrap();
    assert!(has_times(&schedule, "{ S[t, i] -> [t, 2t + i] }"), "{schedule}");
    assert_eq!(schedule.root().as_band().unwrap().members.len(), 2);
    let bounded = stencil.max_coefficient(1).compute().unwrap();
    assert_eq!(bounded.root().as_band().unwrap().members.len(), 1);
}

#[test]
fn parallel_loops_come_first() {
    let schedule = scheduler("[n] -> { S[k, i] : 0 <= k, i < n }", "{ S[k, i] -> S[k + 1, i] }")
        .compute()
        .unwrap();
    assert!(has_times(&schedule, "{ S[k, i] -> [i, k] }"), "{schedule}");
    let flags: Vec<bool> =
        schedule.root().as_band().unwrap().members.iter().map(|member| member.coincident).collect();
    assert_eq!(flags, [true, false]);
}

#[test]
fn fusion_follows_the_option() {
    let pair = scheduler("[n] -> { A[i] : 0 <= i < n; B[i] : 0 <= i < n }", "{ A[i] -> B[i - 1] }");
    assert!(matches!(pair.compute().unwrap().root(), Node::Band(..)));
    assert!(matches!(pair.fusion(Fusion::Minimal).compute().unwrap().root(), Node::Sequence(_)));
}

#[test]
fn a_cycle_has_no_schedule() {
    let cycle =
        scheduler("{ A[i] : 0 <= i < 9; B[i] : 0 <= i < 9 }", "{ A[i] -> B[i]; B[i] -> A[i] }");
    assert_eq!(cycle.compute().unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn conditional_pairs_are_kept_whether_tagged_or_not() {
    for pairs in ["S[i] -> S[i - 1]", "[S[i] -> r[]] -> [S[i - 1] -> w[]]"] {
        let text = format!(
            "domain: \"{{ S[i] : 0 <= i < 9 }}\"\ncondition: \"{{ }}\"\nconditional_validity: \"{{ {pairs} }}\""
        );
        let schedule = text.parse::<Scheduler>().unwrap().compute().unwrap();
        assert!(has_times(&schedule, "{ S[i] -> [-i] }"), "{schedule}");
    }
}
