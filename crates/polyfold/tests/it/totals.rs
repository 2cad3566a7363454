//! Registers that a whole nest carries: which steps may swap, be folded, or be searched by runs.

use polyfold::{Options, Status};
use polyfold_codegen::Update;
use polyfold_ir::Module;
use polyfold_scop::{Search, Statement};

use crate::compare::assert_same;

/// A nest that carries `%x` and `%y`, and stores them in the end.
struct Nest {
    module: Module,
    step: String,
    /// The statements of its inner loop.
    inner: Vec<Statement>,
}

impl Nest {
    /// `step` defines `%x1` and `%y1`, and `T` in it stands for their type. It may use the number `%v`,
    /// the small ones `%w` and `%f`, which often repeat, and the seldom true `%c`.
    fn new(ty: &str, [x, y]: [&str; 2], step: &str) -> Nest {
        let step = step.replace('T', ty).replace(';', "\n");
        let text = format!(
            "define void @f(i64 %n, i64 %m, ptr noalias %a, ptr noalias %out) {{
             entry:
               %least = call i64 @llvm.smin.i64(i64 %n, i64 %m)
               %runs = icmp sgt i64 %least, 0
               br i1 %runs, label %outer, label %done
             outer:
               %i = phi i64 [ 0, %entry ], [ %i1, %end ]
               %x0 = phi {ty} [ {x}, %entry ], [ %x1, %end ]
               %y0 = phi {ty} [ {y}, %entry ], [ %y1, %end ]
               %row = mul nsw i64 %i, %m
               br label %inner
             inner:
               %j = phi i64 [ 0, %outer ], [ %j1, %latch ]
               %x = phi {ty} [ %x0, %outer ], [ %x1, %latch ]
               %y = phi {ty} [ %y0, %outer ], [ %y1, %latch ]
               %at = add nsw i64 %row, %j
               %from = getelementptr inbounds i32, ptr %a, i64 %at
               %v = load i32, ptr %from, align 4
               %bits = and i32 %v, 15
               %w = add i32 %bits, -8
               %f = sitofp i32 %w to float
               %c = icmp eq i32 %w, 3
               {step}
               br label %latch
             latch:
               %j1 = add nuw nsw i64 %j, 1
               %again = icmp slt i64 %j1, %m
               br i1 %again, label %inner, label %end
             end:
               %i1 = add nuw nsw i64 %i, 1
               %more = icmp slt i64 %i1, %n
               br i1 %more, label %outer, label %last
             last:
               %second = getelementptr i32, ptr %out, i64 100
               store {ty} %x1, ptr %out
               store {ty} %y1, ptr %second
               br label %done
             done:
               ret void
             }}
             declare i64 @llvm.smin.i64(i64, i64)
             declare i32 @llvm.smin.i32(i32, i32)
             declare i32 @llvm.umax.i32(i32, i32)
             declare float @llvm.fabs.f32(float)
             declare float @llvm.maxnum.f32(float, float)"
        );
        let mut module: Module = text.parse().unwrap_or_else(|error| panic!("{step}: {error}"));
        let function = &mut module.functions_mut()[0];
        let found = Search::new(function).next(function).unwrap().unwrap();
        let model = polyfold_delicm::remove_scalars(&found, function).unwrap().scop;
        let mut inner = polyfold_delicm::expand_scalars(&model, function).unwrap().scop.statements;
        inner.retain(|it| it.loops.len() == 2);
        Nest { module, step, inner }
    }

    /// Counts the writes of the inner loop that are no updates.
    fn ordered_writes(&self) -> usize {
        let of = |statement: &Statement| {
            let writes = statement.accesses.iter().filter(|it| it.is_write()).count();
            writes - Update::all(&self.module.functions()[0], statement).unwrap().len()
        };
        self.inner.iter().map(of).sum()
    }

    /// Returns whether the nest takes a plan, in which `S` is the inner statement. If so, it must
    /// compute the same bits.
    fn follows(&self, plan: &str) -> bool {
        let (mut after, mut options) = (self.module.clone(), Options::default());
        let plan = plan.replace('S', self.inner[0].id.name());
        options.plan = Some(plan.parse().unwrap());
        let report = polyfold::optimize(&mut after, &options);
        assert_eq!(report.internal_errors().next(), None);
        let is_taken = report.regions().any(|(_, it)| it.status == Status::Optimized);
        if is_taken {
            assert_same(&self.module, &after, "f", &format!("{plan}: {}", self.step));
        }
        is_taken
    }
}

const MAGNITUDE: &str = "%g = uitofp i32 %v to float; %d = call float @llvm.fabs.f32(float %g)";
const SWAP: &str = "permute S:i0 i1 i0";
const LANES: &str = "vectorize S:i1 8";
const BY_RUNS: &str = "variant partials; tile S:i0 i0 by 4; distribute S:i0 S_start0 | S | S_merge0; \
                       vectorize S:i0 4";

#[test]
fn updates_commute_and_fold() {
    let integers = |step| Nest::new("i32", ["-3", "5"], step);
    let floats = |step| Nest::new("float", ["2.0", "0x41E0000000000000"], step);
    for nest in [
        integers("%x1 = add T %x, %v; %y1 = sub T %y, %v"),
        integers("%odd = or T %v, 1; %x1 = mul T %x, %odd; %y1 = xor T %v, %y"),
        integers("%x1 = and T %x, %v; %y1 = or T %y, %v"),
        integers("%x1 = call T @llvm.smin.T(T %x, T %w); %y1 = call T @llvm.umax.T(T %v, T %y)"),
        integers(
            "%s = add T %x, %v; %x1 = select i1 %c, T %s, T %x; %y1 = select i1 %c, T 9, T %y",
        ),
        floats(
            "%x1 = fsub reassoc T %x, %f; %k = select i1 %c, T -2.0, T 1.0;
             %y1 = fmul reassoc T %y, %k",
        ),
        floats(&format!(
            "{MAGNITUDE}; %t = fcmp ogt T %d, %x; %x1 = select i1 %t, T %d, T %x;
             %u = fcmp uge T %d, %y; %y1 = select i1 %u, T %y, T %d"
        )),
        floats(&format!(
            "{MAGNITUDE}; %x1 = call T @llvm.maxnum.f32(T %x, T %d);
             %q = fmul T %f, %f; %t = fcmp ogt T %y, %q; %y1 = select i1 %t, T %q, T %y"
        )),
    ] {
        assert_eq!(nest.ordered_writes(), 0, "{}", nest.step);
        for plan in [SWAP, LANES, "jam S:i0 2; vectorize S:i1 4"] {
            assert!(nest.follows(plan), "{plan}: {}", nest.step);
        }
        assert!(!nest.follows("thread S:i0"), "{}", nest.step);
    }
}

#[test]
fn steps_that_only_look_like_updates_keep_their_order() {
    let integers = [
        "%x1 = sub T %v, %x",
        "%s = add T %x, %v; %x1 = add T %s, %x",
        "%s = add T %x, %v; %x1 = xor T %s, %w",
        "%s = add T %x, %v; %x1 = select i1 %c, T 0, T %s",
        "%x1 = select i1 %c, T %v, T %x",
        "%s = select i1 %c, T 1, T %x; %t = icmp eq T %w, 2; %x1 = select i1 %t, T 2, T %s",
        "%t = icmp slt T %x, 50; %s = add T %x, %w; %x1 = select i1 %t, T %s, T %x",
        "%x1 = add T %x, %v; store T %x1, ptr %from",
    ];
    let floats = [
        "%x1 = fadd T %x, %f",
        "%s = fadd reassoc T %x, %f; %x1 = fadd T %s, 1.0",
        "%x1 = call T @llvm.maxnum.f32(T %x, T %f)",
        "%t = fcmp ogt T %f, %x; %x1 = select i1 %t, T %f, T %x",
        "%q = fmul T %f, %f; %t = fcmp ugt T %q, %x; %x1 = select i1 %t, T %q, T %x",
        "%q = fmul T %f, %f; %t = fcmp ogt T %q, %x; %x1 = select i1 %t, T %f, T %x",
    ];
    let integers =
        integers.map(|it| Nest::new("i32", ["1"; 2], &format!("{it}; %y1 = or T %y, %v")));
    let floats = floats
        .map(|it| Nest::new("float", ["1.0"; 2], &format!("{it}; %y1 = fadd reassoc T %y, %f")));
    for nest in integers.iter().chain(&floats) {
        assert!(nest.ordered_writes() > 0, "{}", nest.step);
        assert!(!nest.follows(SWAP) && !nest.follows(LANES), "{}", nest.step);
    }
}

#[test]
fn an_update_that_runs_in_one_lane_promises_nothing_of_that_lane() {
    let step = "%is = icmp eq i64 %j, 2; br i1 %is, label %then, label %join;
        then:; %s = sub nuw T %x, %bits; %t = add T %y, %w; br label %join;
        join:; %x1 = phi T [ %s, %then ], [ %x, %inner ]; %y1 = phi T [ %t, %then ], [ %y, %inner ];
        store T %w, ptr %from";
    assert!(Nest::new("i32", ["-1", "0"], step).follows(LANES));
}

#[test]
fn a_total_may_have_no_value_before_its_first_assignment() {
    let step = "%x1 = select i1 %c, T 9, T %x; %y1 = add T %y, %v";
    assert!(Nest::new("i32", ["poison", "0"], step).follows(LANES));
}

#[test]
fn a_search_by_runs_finds_the_first_of_the_best() {
    let least = "%x1 = call T @llvm.smin.T(T %x, T %w)";
    let with = |taken: &str| format!("%y1 = select i1 %t, T {taken}, T %y");
    // A companion that takes the best value itself starts from another one.
    for (first, steps) in [
        (["100", "0"], [least, &with("%v")]),
        (["-7", "-99"], [least, &with("%w")]),
        (["-8", "-99"], [least, &with("%w")]),
        (["-8", "-99"], [&with("%w"), least]),
    ] {
        let step = format!("%t = icmp slt T %w, %x; {}", steps.join(";"));
        let nest = Nest::new("i32", first, &step);
        assert!(nest.follows(BY_RUNS) && !nest.follows(SWAP), "{step}");
    }
    let last_wins = format!("%t = icmp sle T %w, %x; {least}; {}", with("%v"));
    assert!(!Nest::new("i32", ["100", "0"], &last_wins).follows(BY_RUNS));
}

#[test]
fn a_search_by_runs_computes_nothing_that_the_source_skips() {
    let search = |companion: &str| {
        let step = format!(
            "%t = fcmp olt T %f, %x; %x1 = select i1 %t, T %f, T %x; %q = {companion};
             %y1 = select i1 %t, T %q, T %y"
        );
        Nest::new("float", ["9.0", "0.0"], &step).follows(BY_RUNS)
    };
    assert!(search("uitofp i32 %v to T"));
    assert!(!search("fdiv T 1.0, %f"));
}
