//! Holds the arithmetic on forms against that of a machine.

use polyfold_ir::{BinaryOp, Flags, IntPredicate};
use presburger::{Int, Set};

use super::{Arithmetic, Cases, Preconditions, Stake};
use crate::polynomial::{Atom, Polynomial};
use crate::symbols::Symbols;

fn at(value: &Polynomial, counter: i64) -> i64 {
    let constant = value.substitute(&Atom::Counter(0), &Polynomial::constant(counter));
    constant.as_constant().unwrap().to_i64().unwrap()
}

fn has(set: &Set, counter: i64) -> bool {
    !set.fix(0, counter).unwrap().is_empty().unwrap()
}

fn hold(preconditions: &Preconditions, counter: i64) -> bool {
    preconditions.claims.iter().all(|it| !has(&it.when, counter) || at(&it.value, counter) >= 0)
}

/// Returns a form of 32 bits that passes zero or a limit of its type within a few iterations.
fn line(arithmetic: Arithmetic, rng: &mut fastrand::Rng) -> Cases {
    let start = rng.i64(-20..20) + rng.choice([0, 0, 0, i64::from(i32::MAX) - 20]).unwrap();
    arithmetic.plain(None, Polynomial::counter(0).scale(&Int::from(rng.i64(-3..4))).plus(start))
}

#[test]
fn operations_by_constants_are_right_wherever_their_claims_hold() {
    type Machine = fn(i32, i32) -> i32;
    let operations: [(BinaryOp, Machine); 10] = [
        (BinaryOp::Shl, |a, b| a << b),
        (BinaryOp::LShr, |a, b| (a as u32 >> b) as i32),
        (BinaryOp::AShr, |a, b| a >> b),
        (BinaryOp::UDiv, |a, b| (a as u32 / b as u32) as i32),
        (BinaryOp::URem, |a, b| (a as u32 % b as u32) as i32),
        (BinaryOp::SDiv, |a, b| a / b),
        (BinaryOp::SRem, |a, b| a % b),
        (BinaryOp::And, |a, b| a & b),
        (BinaryOp::Or, |a, b| a | b),
        (BinaryOp::Xor, |a, b| a ^ b),
    ];
    let (symbols, mut rng) = (&Symbols::new(1).unwrap(), fastrand::Rng::with_seed(1));
    let (arithmetic, mut compared) = (Arithmetic { symbols }, 0);
    for (op, machine) in operations.into_iter().cycle().take(200) {
        let (form, constant) = (line(arithmetic, &mut rng), rng.i32(1..32));
        let operand = polyfold_ir::Int::new(32, constant.into());
        let result =
            arithmetic.by_constant(op, Flags::empty(), form.clone(), &operand, &symbols.universe());
        let Some(result) = result.unwrap() else { continue };
        for counter in (0..16).filter(|&counter| hold(&result.preconditions, counter)) {
            let piece = result.pieces.iter().find(|piece| has(&piece.when, counter)).unwrap();
            let expected = machine(at(&form.pieces[0].value, counter) as i32, constant);
            assert_eq!(at(&piece.value, counter) as i32, expected, "{op:?} {constant} {form:?}");
            compared += 1;
        }
    }
    assert!(compared > 1500, "{compared}");
}

#[test]
fn comparisons_are_right_wherever_their_claims_hold() {
    type Machine = fn(i32, i32) -> bool;
    let predicates: [(IntPredicate, Machine); 6] = [
        (IntPredicate::Eq, |a, b| a == b),
        (IntPredicate::Ne, |a, b| a != b),
        (IntPredicate::Slt, |a, b| a < b),
        (IntPredicate::Sge, |a, b| a >= b),
        (IntPredicate::Ule, |a, b| a as u32 <= b as u32),
        (IntPredicate::Ugt, |a, b| a as u32 > b as u32),
    ];
    let (symbols, mut rng) = (&Symbols::new(1).unwrap(), fastrand::Rng::with_seed(2));
    let (arithmetic, mut compared) = (Arithmetic { symbols }, 0);
    for (predicate, machine) in predicates.into_iter().cycle().take(120) {
        let forms = [(); 2].map(|()| line(arithmetic, &mut rng));
        let truth = arithmetic.compare(predicate, forms.clone(), false, 32, &symbols.universe());
        let decision = arithmetic.decide(&truth.unwrap(), Stake::Exit).unwrap();
        assert!(decision.exact);
        for counter in (0..16).filter(|&counter| hold(&decision.preconditions, counter)) {
            let [a, b] = [0, 1].map(|side| at(&forms[side].pieces[0].value, counter) as i32);
            assert_eq!(has(&decision.possible, counter), machine(a, b), "{predicate:?} {a} {b}");
            compared += 1;
        }
    }
    assert!(compared > 1000, "{compared}");
}
