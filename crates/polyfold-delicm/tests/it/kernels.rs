//! Kernels as clang leaves them, from `tests/cases`.
//!
//! A case says how many writes of scalars stay in its loops (`; left: 2`), and parts of the notes
//! that it must get (`; note: is kept in`).

use std::fs;

use polyfold_delicm::remove_scalars;
use polyfold_scop::{ArrayId, ArrayKind, Role, Scop};
use presburger::{Budget, Dim, ErrorKind, Expr, UnionMap};

use crate::{models, rewrite_and_compare};

const PRODUCT: &str = include_str!("../cases/gemm_local_sum.ll");

#[test]
fn each_case_loses_the_scalars_that_can_go() {
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).unwrap() {
        let path = file.unwrap().path();
        let (name, text) = (path.display().to_string(), fs::read_to_string(&path).unwrap());
        let stated = |key| text.lines().filter_map(move |line| line.strip_prefix(key));
        let (function, scops) = models(&text);
        let [scop] = &scops[..] else { panic!("{name} has {} regions", scops.len()) };
        let [removed, expanded] = rewrite_and_compare(&function, scop, &name);
        let notes: String =
            removed.notes.iter().chain(&expanded.notes).map(|note| format!("{note}\n")).collect();
        let left = removed.scop.scalar_writes_in_loops().to_string();
        let model = removed.scop.display(&function);
        assert_eq!(Some(&*left), stated("; left: ").next(), "{name}\n{notes}{model}");
        for note in stated("; note: ") {
            assert!(notes.contains(note), "{name} lacks `{note}`:\n{notes}");
        }
    }
}

#[test]
fn a_product_becomes_an_initialization_and_an_update() {
    let (function, scops) = models(PRODUCT);
    let scop = remove_scalars(&scops[0], &function).unwrap().scop;
    let shape: Vec<_> = scop.statements.iter().map(|s| (s.loops.len(), s.accesses.len())).collect();
    assert_eq!(shape, [(2, 1), (3, 4)], "{}", scop.display(&function));
    for statement in &scop.statements {
        for access in &statement.accesses {
            assert!(statement.domain.is_subset(&access.relation.domain().unwrap()).unwrap());
        }
    }
}

/// From the time of each read of a scalar to that of the write which it sees.
fn last_writes(scop: &Scop, scalar: ArrayId) -> UnionMap {
    let times = |is_write| {
        let all = scop.statements.iter().flat_map(|statement| &statement.accesses);
        let own = all.filter(|access| access.array == scalar && access.is_write() == is_write);
        let instances = own.map(|access| access.relation.domain().unwrap()).collect();
        scop.schedule().unwrap().intersect_domain(&instances).unwrap().range().unwrap()
    };
    times(false).lex_gt(&times(true)).unwrap().lexmax().unwrap()
}

/// Where a model lacks some of a PHI's writes, one write feeds several reads.
#[test]
fn the_reads_of_a_phi_may_share_a_write() {
    for period in [2, 3, 100] {
        let (function, mut scops) = models(PRODUCT);
        let scop = &mut scops[0];
        let update = scop.statements.iter().position(|s| s.loops.len() == 3).unwrap();
        let accesses = &mut scop.statements[update].accesses;
        let is_phi = |array: usize| matches!(scop.arrays[array].kind, ArrayKind::Phi(_));
        let phi = accesses.iter().find(|a| !a.is_write() && is_phi(a.array.0)).unwrap().array;
        let write = accesses.iter_mut().find(|a| a.is_write() && a.array == phi).unwrap();
        assert!(matches!(write.role, Role::Scalar(_)));
        write.relation =
            write.relation.constrain(Expr::from(Dim::input(2)).modulo(period).equals(1)).unwrap();
        assert!(!last_writes(scop, phi).is_injective().unwrap());
        let [_, expanded] = rewrite_and_compare(&function, scop, &format!("period {period}"));
        assert_eq!(expanded.scop.scalar_writes_in_loops(), 0);
    }
}

#[test]
fn a_spent_budget_is_an_error() {
    let (function, scops) = models(PRODUCT);
    let result = Budget::new(100).run(|| remove_scalars(&scops[0], &function));
    assert_eq!(result.unwrap_err().kind(), ErrorKind::Budget);
}

#[test]
fn stores_at_many_unrelated_offsets_leave_budget_for_the_rest() {
    let each = |text: fn(usize) -> String| (0..16).map(text).collect::<String>();
    let offsets = each(|k| format!(", i64 %o{k}"));
    let stores = each(|k| {
        let address = format!("%p{k} = getelementptr inbounds i64, ptr %A, i64 %at{k}");
        format!("%at{k} = add nsw i64 %i, %o{k}\n{address}\nstore i64 %i, ptr %p{k}\n")
    });
    let (function, scops) = models(&format!(
        "define void @f(ptr %A{offsets}) {{
         entry:
           br label %loop
         loop:
           %i = phi i64 [0, %entry], [%next, %loop]
           {stores}
           %next = add nsw i64 %i, 1
           %more = icmp slt i64 %next, 1024
           br i1 %more, label %loop, label %exit
         exit:
           ret void
         }}"
    ));
    let result = Budget::new(8_000_000).run(|| remove_scalars(&scops[0], &function));
    let statements = result.unwrap().scop.statements;
    let accesses = statements.iter().flat_map(|statement| &statement.accesses);
    assert_eq!(accesses.count(), 16);
}
