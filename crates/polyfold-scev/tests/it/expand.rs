//! The expander, with what it emits run in the interpreter.

use polyfold_ir::{Builder, Datum, Function, Int, Interpreter, Module, Position};
use polyfold_scev::{ExpandError, Expander, Replacements};

/// A function `f(a, b, c)` whose entry block returns what the expander emits for `%wanted`.
struct Expanded {
    module: Module,
    function: Function,
    added: usize,
}

/// `before` is code that the expansion may use, and `hidden` is code that never runs.
fn expand(before: &str, hidden: &str, replaced: &[(&str, &str)]) -> Result<Expanded, ExpandError> {
    let module = crate::parse(&format!(
        "@g = global i8 0
        define i8 @f(i8 %a, i8 %b, i8 %c) {{
        entry:
          {before}
          br i1 false, label %hidden, label %done
        hidden:
          {hidden}
          ret i8 %wanted
        done:
          ret i8 0
        }}"
    ));
    let old = &module.functions()[0];
    let named = |name| old.value_named(name).unwrap();
    let mut replacements = Replacements::default();
    replacements.values.extend(replaced.iter().map(|&(from, to)| (named(from), named(to))));
    let (mut function, end) = (old.clone(), old.terminator(old.block_named("done").unwrap()));
    let result = crate::analyse(old, |evolution| {
        let mut builder = Builder::new(&mut function, Position::Before(end));
        Expander::new(end).expand_value(evolution, &mut builder, &mut replacements, named("wanted"))
    })?;
    function.inst_mut(end).op.map_operands(|_| result);
    function.verify().unwrap();
    let added = function.all_insts().count() - old.all_insts().count();
    Ok(Expanded { module, function, added })
}

impl Expanded {
    fn run(&self, arguments: [i8; 3]) -> i8 {
        let arguments = arguments.map(|value| Datum::Int(Int::new(8, value.into())));
        let result =
            Interpreter::new(&self.module).run(&self.function, &arguments, &mut ()).unwrap();
        result.as_int().and_then(Int::to_i64).unwrap() as i8
    }
}

#[test]
fn a_replacement_reaches_under_signed_divisions() {
    let hidden = "%x = load i8, ptr @g
        %shifted = add i8 %x, 1
        %q = sdiv i8 %shifted, 3
        %r = srem i8 %q, %b
        %wanted = add i8 %r, %q";
    let code = expand("", hidden, &[("x", "a")]).unwrap();
    assert_eq!(code.run([-24, 4, 0]), -7 - 3);
    assert!(matches!(expand("", hidden, &[]), Err(ExpandError::Unavailable(_))));
}

#[test]
fn replacements_chain_through_their_evolutions() {
    let hidden = "%x = load i8, ptr @g
        %y = load i8, ptr @g
        %z = load i8, ptr @g
        %twice = shl i8 %z, 1
        %wanted = add i8 %x, 1";
    let code = expand("", hidden, &[("x", "y"), ("y", "twice"), ("z", "c")]).unwrap();
    assert_eq!(code.run([0, 0, 20]), 41);
    assert!(matches!(expand("", hidden, &[("x", "y"), ("y", "x")]), Err(ExpandError::TooDeep)));
}

#[test]
fn a_replacement_with_the_same_evolution_ends_the_search() {
    let code = expand("%same = add i8 %a, 0", "%wanted = mul i8 %a, 5", &[("a", "same")]).unwrap();
    assert_eq!((code.run([7, 0, 0]), code.added), (35, 1));
}

#[test]
fn a_shared_product_is_emitted_once() {
    let squares: String = (0..60).map(|n| format!("%s{} = mul i8 %s{n}, %s{n}\n", n + 1)).collect();
    let hidden = format!("%s0 = add i8 %a, %b\n{squares}%wanted = add i8 %s60, %s2");
    let code = expand("", &hidden, &[]).unwrap();
    assert_eq!(code.run([1, 2, 0]), 1 + 81);
    assert!(code.added < 120, "{} instructions", code.added);
}

#[test]
fn a_hoisted_division_never_traps() {
    type Meaning = fn(i8, i8) -> Option<i8>;
    let divisions: [(&str, Meaning); 4] = [
        ("sdiv", i8::checked_div),
        ("srem", i8::checked_rem),
        ("udiv", |a, b| (a as u8).checked_div(b as u8).map(|q| q as i8)),
        ("urem", |a, b| (a as u8).checked_rem(b as u8).map(|r| r as i8)),
    ];
    let edges = [i8::MIN, -7, -1, 0, 1, 3, i8::MAX];
    for (name, meaning) in divisions {
        let code = expand("", &format!("%wanted = {name} i8 %a, %b"), &[]).unwrap();
        for (a, b) in edges.into_iter().flat_map(|a| edges.map(|b| (a, b))) {
            let result = code.run([a, b, 0]);
            assert!(
                meaning(a, b).is_none_or(|wanted| wanted == result),
                "{name} {a}, {b} gives {result}"
            );
        }
    }
}
