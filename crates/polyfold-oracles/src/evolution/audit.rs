//! Holds everything that the analysis says of a function to the runs of that function.

use std::collections::HashMap;

use polyfold_ir::{
    BlockId, Builder, Datum, Function, Int, IntPredicate, Interpreter, LoopId, Module, Observer,
    Position, Trap, ValueId,
};
use polyfold_scev::{
    Assumption, Comparison, Count, Evolution, Expander, Expr, NoWrap, Node, Predicated, Range, Sign,
};

use super::meaning::{State, fits};
use crate::Case;

const SIGNS: [Sign; 2] = [Sign::Unsigned, Sign::Signed];
/// Enough for a few nested loops on narrow counters to end, if they ever do.
const FUEL: u64 = 700;

struct ValueClaims {
    /// The expression, as it is and with the exit values of the loops that have ended.
    forms: [Expr; 2],
    ranges: Vec<Range>,
    multiple: Int,
    flags: Vec<(Expr, NoWrap)>,
}

struct LoopClaims {
    count: Count,
    predicated: Predicated<Count>,
    trip_multiple: u32,
}

#[derive(Default)]
struct Claims {
    values: HashMap<ValueId, ValueClaims>,
    blocks: HashMap<BlockId, Vec<Comparison>>,
    loops: HashMap<LoopId, LoopClaims>,
    /// Instructions that the expander has added, each with the value that it should equal.
    copies: HashMap<ValueId, Vec<ValueId>>,
}

/// How many claims of each kind a run has confirmed.
#[derive(Default)]
struct Coverage {
    values: u64,
    comparisons: u64,
    exact_counts: u64,
    predicated_counts: u64,
    expansions: u64,
}

fn flags_within(evolution: &mut Evolution<'_>, e: Expr, found: &mut Vec<(Expr, NoWrap)>) {
    found.push((e, evolution.flags(e)));
    if !matches!(evolution.node(e), Node::SequentialUMin(_)) {
        evolution.operands(e).iter().for_each(|&operand| flags_within(evolution, operand, found));
    }
}

impl Claims {
    fn of_value(
        evolution: &mut Evolution<'_>,
        value: ValueId,
        block: BlockId,
    ) -> Option<ValueClaims> {
        let e = evolution.of(value)?;
        let forms = [e, evolution.at_scope(e, evolution.loops().innermost(block))];
        let mut ranges = SIGNS.map(|sign| evolution.range(e, sign)).to_vec();
        ranges.extend(SIGNS.map(|sign| evolution.range_at(e, sign, block)));
        let mut flags = Vec::new();
        flags_within(evolution, e, &mut flags);
        Some(ValueClaims { forms, ranges, multiple: evolution.constant_multiple(e), flags })
    }

    /// The guards of `block`, and some comparisons of random values that are said to hold there.
    fn of_block(
        evolution: &mut Evolution<'_>,
        block: BlockId,
        exprs: &[Expr],
        case: &mut Case<'_>,
    ) -> Vec<Comparison> {
        use IntPredicate::{Eq, Ne, Sle, Slt, Ule, Ult};
        let mut known = evolution.guards_at(block);
        let available: Vec<_> =
            exprs.iter().filter(|&&e| evolution.is_available_at(e, block)).collect();
        for _ in 0..4 {
            let [lhs, rhs] = [(); 2].map(|()| *available[case.below(available.len())]);
            let predicate = case.pick(&[Eq, Ne, Sle, Slt, Ule, Ult]);
            if evolution.width(lhs) == evolution.width(rhs)
                && evolution.is_known_at(predicate, lhs, rhs, block)
            {
                known.push(Comparison::new(predicate, lhs, rhs));
            }
        }
        known
    }

    /// Asks in a random order, since that decides which guesses are made.
    fn new(evolution: &mut Evolution<'_>, expanded: &mut Function, case: &mut Case<'_>) -> Self {
        let (function, mut claims) = (evolution.function(), Self::default());
        let mut blocks = function.blocks().to_vec();
        case.shuffle(&mut blocks);
        let mut exprs: Vec<Expr> = function.args().filter_map(|arg| evolution.of(arg)).collect();
        for &block in &blocks {
            if let Some(lp) = evolution.loops().with_header(block) {
                let (count, predicated) =
                    (evolution.backedge_count(lp), evolution.predicated_backedge_count(lp));
                claims.loops.insert(
                    lp,
                    LoopClaims { count, predicated, trip_multiple: evolution.trip_multiple(lp) },
                );
            }
            for &inst in function.insts(block) {
                claims
                    .values
                    .extend(Self::of_value(evolution, inst, block).map(|claims| (inst, claims)));
                exprs.extend(evolution.of(inst));
            }
        }
        for &block in &blocks {
            claims.blocks.insert(block, Self::of_block(evolution, block, &exprs, case));
            let (end, inst) = (
                function.terminator(block),
                function.insts(block)[case.below(function.insts(block).len())],
            );
            if let Some(e) = evolution.of(inst) {
                let mut builder = Builder::new(expanded, Position::Before(end));
                let copy = Expander::new(end)
                    .expand(evolution, &mut builder, &mut (), e)
                    .expect("its leaves dominate a value");
                let zero = builder.int(evolution.width(e), 0);
                let seen =
                    builder.binary(polyfold_ir::BinaryOp::Or, Default::default(), copy, zero);
                claims.copies.entry(seen).or_default().push(inst);
            }
        }
        claims
    }
}

struct Run<'a, 'f> {
    evolution: &'a Evolution<'f>,
    claims: &'a Claims,
    state: State,
    /// Comparisons to test once the PHIs of the block have their values.
    pending: Option<BlockId>,
    refuted: Option<String>,
    coverage: Coverage,
}

impl Run<'_, '_> {
    fn require(&mut self, holds: bool, claim: impl FnOnce(&Evolution<'_>) -> String) {
        if !holds && self.refuted.is_none() {
            self.refuted = Some(claim(self.evolution));
        }
    }

    fn check_flags(&mut self, e: Expr, flags: NoWrap) {
        let (evolution, width) = (self.evolution, self.evolution.width(e));
        let readings = [
            (flags.unsigned(), Sign::Unsigned, Sign::Unsigned),
            (flags.signed(), Sign::Signed, Sign::Signed),
            (flags.unsigned_with_signed_step(), Sign::Unsigned, Sign::Signed),
        ];
        for (_, sign, step_sign) in readings.into_iter().filter(|(claimed, ..)| *claimed) {
            let exact = self.state.unbounded(evolution, e, sign, step_sign);
            self.require(exact.is_none_or(|exact| fits(exact, width, sign)), |ev| {
                format!("{} wraps as {sign:?}, {step_sign:?}", ev.display(e))
            });
        }
        if let (true, Node::Recurrence(lp, parts)) = (flags.self_wrap(), evolution.node(e)) {
            let travelled = self
                .state
                .number(evolution, parts[1], Sign::Signed)
                .map(|step| step.abs() * self.state.iterations[lp]);
            self.require(travelled.is_none_or(|far| far < 1 << width), |ev| {
                format!("{} comes round", ev.display(e))
            });
        }
    }

    fn check_value(&mut self, inst: ValueId, actual: &Int) {
        let Some(claims) = self.claims.values.get(&inst) else {
            return;
        };
        let name = self.evolution.function().display_value(inst);
        for e in claims.forms {
            let said = self.state.value(self.evolution, e);
            self.require(said.as_ref().is_none_or(|said| said == actual), |ev| {
                format!("{name} is {actual}, not {}", ev.display(e))
            });
            self.coverage.values += u64::from(said.is_some());
        }
        for range in &claims.ranges {
            self.require(range.contains(actual), |_| {
                format!("{name} is {actual}, outside {range}")
            });
        }
        let rest = actual.urem(&claims.multiple).unwrap_or(actual.clone());
        self.require(rest.is_zero(), |_| {
            format!("{name} is {actual}, no multiple of {}", claims.multiple)
        });
        claims.flags.iter().for_each(|&(e, flags)| self.check_flags(e, flags));
    }

    fn check_block(&mut self, block: BlockId) {
        // Recurrences are poison once all the counters of their loop are.
        let (function, loops) = (self.evolution.function(), self.evolution.loops());
        let is_poisoned = |&lp: &LoopId| {
            function.phis(loops[lp].header).iter().all(|phi| !self.state.values.contains_key(phi))
        };
        if self.state.iterations.keys().any(is_poisoned) {
            return;
        }

        for &comparison in &self.claims.blocks[&block] {
            let holds = self.state.holds(self.evolution, comparison);
            self.coverage.comparisons += u64::from(holds.is_some());
            self.require(holds != Some(false), |ev| {
                let (lhs, rhs, name) = (
                    ev.display(comparison.lhs),
                    ev.display(comparison.rhs),
                    ev.function().block_name(block),
                );
                format!("{lhs} {:?} {rhs} fails in {name}", comparison.predicate)
            });
        }
    }

    /// Whether a guard, which knows only the predicted count, would accept the assumptions.
    fn passes_guard(&mut self, lp: LoopId, predicated: &Predicated<Count>) -> bool {
        let Some(last) = predicated
            .value
            .exact
            .and_then(|count| self.state.number(self.evolution, count, Sign::Unsigned))
        else {
            return false;
        };
        let current = std::mem::replace(self.state.iterations.get_mut(&lp).unwrap(), last);
        let passes = predicated.assumptions.iter().all(|assumption| match *assumption {
            Assumption::Holds(comparison) => {
                self.state.holds(self.evolution, comparison) == Some(true)
            }
            Assumption::NoWrap { recurrence, sign } => {
                let exact = self.state.unbounded(self.evolution, recurrence, sign, Sign::Signed);
                exact.is_some_and(|exact| fits(exact, self.evolution.width(recurrence), sign))
            }
            _ => false,
        });
        self.state.iterations.insert(lp, current);
        passes
    }

    fn check_count(&mut self, lp: LoopId, has_ended: bool) {
        let (claims, actual) = (&self.claims.loops[&lp], self.state.iterations[&lp]);
        let name = self.evolution.function().block_name(self.evolution.loops()[lp].header);
        let is_predicated =
            !claims.predicated.assumptions.is_empty() && self.passes_guard(lp, &claims.predicated);
        let predicated = claims.predicated.value.exact.filter(|_| is_predicated);
        for (count, is_exact, is_predicated) in [
            (claims.count.exact, has_ended, false),
            (predicated, has_ended, true),
            (claims.count.constant_max, false, false),
            (claims.count.symbolic_max, false, false),
        ] {
            let Some((count, said)) = count.and_then(|count| {
                Some((count, self.state.number(self.evolution, count, Sign::Unsigned)?))
            }) else {
                continue;
            };
            let holds = if is_exact { actual == said } else { actual <= said };
            self.require(holds, |ev| {
                format!("{name} goes round {actual} times, but {} is {said}", ev.display(count))
            });
            self.coverage.exact_counts += u64::from(is_exact && !is_predicated);
            self.coverage.predicated_counts += u64::from(is_exact && is_predicated);
        }
        let divides = !has_ended || (actual + 1) % i128::from(claims.trip_multiple) == 0;
        self.require(divides, |_| {
            format!("{name} has trips that are no multiple of {}", claims.trip_multiple)
        });
    }
}

impl Observer for Run<'_, '_> {
    fn enter(&mut self, _: &Function, from: Option<BlockId>, block: BlockId) {
        if let Some(empty) = self.pending.replace(block) {
            self.check_block(empty);
        }
        let loops = self.evolution.loops();
        for lp in from
            .into_iter()
            .flat_map(|from| loops.enclosing(from))
            .filter(|&lp| !loops.contains(lp, block))
        {
            self.check_count(lp, true);
        }
        if let Some(lp) = loops.with_header(block) {
            let repeats = from.is_some_and(|from| loops.contains(lp, from));
            self.state
                .iterations
                .insert(lp, if repeats { self.state.iterations[&lp] + 1 } else { 0 });
            self.check_count(lp, false);
        }
    }

    fn compute(&mut self, function: &Function, inst: ValueId, result: &Datum) {
        if let Some(block) =
            self.pending.take_if(|_| !function.op(inst).is_some_and(polyfold_ir::Op::is_phi))
        {
            self.check_block(block);
        }
        let Some(actual) = result.as_int() else {
            self.state.values.remove(&inst);
            return;
        };
        self.state.values.insert(inst, actual.clone());
        self.check_value(inst, actual);
        for original in self.claims.copies.get(&inst).into_iter().flatten() {
            let agrees = self.state.values.get(original).is_none_or(|original| original == actual);
            self.require(agrees, |_| {
                format!("{} expands to {actual}", function.display_value(*original))
            });
            self.coverage.expansions += 1;
        }
    }
}

/// Runs the module's first function on each list of arguments. The case orders the questions.
///
/// # Panics
///
/// If a run without undefined behaviour refutes a claim.
pub fn audit(case: &mut Case<'_>, module: &Module, inputs: &[Vec<Int>]) {
    let function = &module.functions()[0];
    super::analyse(function, |evolution| {
        let mut expanded = function.clone();
        let claims = Claims::new(evolution, &mut expanded, case);
        evolution.verify().unwrap_or_else(|error| panic!("{error}\n{function}"));
        expanded.verify().unwrap_or_else(|error| panic!("{error}\n{expanded}"));
        for input in inputs {
            let state = State {
                values: function.args().zip(input.iter().cloned()).collect(),
                ..State::default()
            };
            let mut run = Run {
                evolution,
                claims: &claims,
                state,
                pending: None,
                refuted: None,
                coverage: Coverage::default(),
            };
            let arguments: Vec<_> = input.iter().cloned().map(Datum::Int).collect();
            let outcome = |function: &Function, fuel, observer: &mut dyn Observer| {
                let mut interpreter = Interpreter::new(module);
                interpreter.set_fuel(fuel);
                interpreter.run(function, &arguments, observer)
            };
            let is_defined = |fuel| match outcome(function, fuel, &mut ()) {
                Ok(_) | Err(Trap::External(_)) => true,
                Err(Trap::OutOfFuel) => !function.attributes().has("mustprogress"),
                Err(Trap::Undefined(_)) => false,
                Err(other) => panic!("{other}"),
            };
            if !is_defined(FUEL) {
                case.saw("runs skipped as undefined");
                continue;
            }
            let trapped = matches!(outcome(&expanded, FUEL, &mut run), Err(Trap::Undefined(_)));
            run.require(!trapped, |_| "the expanded code traps".into());
            // A long run may come to undefined behaviour only later.
            if let Some(claim) = run.refuted.filter(|_| is_defined(1000 * FUEL)) {
                let input: Vec<_> = input.iter().map(Int::to_string).collect();
                panic!("arguments {}: {claim}\n{function}", input.join(", "));
            }
            case.saw_often("values", run.coverage.values);
            case.saw_often("comparisons", run.coverage.comparisons);
            case.saw_often("exact counts", run.coverage.exact_counts);
            case.saw_often("predicated counts", run.coverage.predicated_counts);
            case.saw_often("expansions", run.coverage.expansions);
        }
    });
}
