use fastrand::Rng;
use polyfold_schedule::{Algorithm, Fusion, Generator, Node, Schedule, Scheduler, check_schedule};
use presburger::{ErrorKind, UnionMap};

use crate::program::{MAX_N, Program, trace};

#[test]
fn schedules_keep_the_dependences_even_when_tiled() {
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let program = Program::random(&mut rng);
        let (domain, dependences) = (program.domain(), program.dependences());
        let algorithm = if seed % 4 == 0 { Algorithm::Feautrier } else { Algorithm::Pluto };
        let fusion = rng.choice([Fusion::Minimal, Fusion::Balanced, Fusion::Maximal]).unwrap();
        let scheduler = Scheduler::new(domain.clone())
            .validity(dependences.clone())
            .algorithm(algorithm)
            .fusion(fusion);
        let mut schedule = scheduler
            .outer_coincidence(seed % 5 == 1)
            .compute()
            .unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        assert!(
            check_schedule(&schedule, &domain, &dependences).unwrap().is_none(),
            "seed {seed}:\n{schedule}"
        );
        if let Some(band) = schedule.root().as_band().filter(|band| band.permutable) {
            *schedule.root_mut() = schedule.root().tile(&vec![2; band.members.len()]).unwrap();
        }
        let code = Generator::new().generate(&schedule).unwrap();
        assert!(program.allows(MAX_N, &trace(&code, MAX_N)), "seed {seed}:\n{code}");
    }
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
