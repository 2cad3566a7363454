//! The reader and the writer of IR.

use polyfold_ir::{Datum, Function, Interpreter, Module, Type};

use crate::nests::Nest;
use crate::{Case, Outcome};

/// A module with much of the syntax, spelled as the writer spells it.
pub const SAMPLE: &str = include_str!("sample.ll");

/// Checks that a text is refused with a position in it, or else is written back with its meaning.
pub fn module(case: &mut Case<'_>) -> Outcome {
    let text = case.as_text().map_or_else(|| damaged(case), str::to_owned);
    let module = match text.parse::<Module>() {
        Ok(module) => module,
        Err(error) => {
            assert!(error.line <= text.lines().count() + 1, "{error}\n{text}");
            case.saw("refused");
            return Ok(());
        }
    };
    let written = rewritten(&module);
    let again: Module = written.parse().unwrap_or_else(|error| panic!("{error}\n{written}"));
    assert_eq!(rewritten(&again), written);
    case.saw("read back");
    for (old, new) in module.functions().iter().zip(again.functions()) {
        let (expected, found) = (behaviour(&module, old), behaviour(&again, new));
        case.saw_often("run to the end", expected.0.is_some().into());
        assert!(expected == found, "{text}\nbecomes\n{written}");
    }
    Ok(())
}

/// Writes a module from its data, rather than from the text that was read.
pub fn rewritten(module: &Module) -> String {
    let mut module = module.clone();
    module.functions_mut().iter_mut().for_each(|function| _ = function.attributes_mut());
    module.to_string()
}

fn damaged(case: &mut Case<'_>) -> String {
    let text = if case.one_in(4) { Nest::any(case).to_string() } else { SAMPLE.to_owned() };
    let mut tokens: Vec<_> = text.split_inclusive([' ', '\n']).collect();
    let [here, there] = [(); 2].map(|()| case.below(tokens.len()));
    match case.below(4) {
        0 => {}
        1 => _ = tokens.remove(here),
        2 => tokens[here] = tokens[there],
        _ => tokens.truncate(here),
    }
    tokens.concat()
}

/// Returns the result of a short run on fixed arguments, and the memory after it.
fn behaviour(module: &Module, function: &Function) -> (Option<Datum>, Vec<Option<u8>>) {
    let mut interpreter = Interpreter::new(module);
    interpreter.set_fuel(2000);
    let bytes: Vec<u8> = (0..4096u32).map(|at| (at % 61) as u8).collect();
    let memory = interpreter.allocate(&bytes).expect("the block is small");
    let argument = |ty: &Type| match *ty {
        Type::Int(bits) => Datum::int(bits, 3),
        Type::Ptr(_) => memory.into(),
        _ if *ty == Type::F32 => 1.5f32.into(),
        _ => 1.5f64.into(),
    };
    let arguments: Vec<_> = function.signature().ty.params.iter().map(argument).collect();
    let result = interpreter.run(function, &arguments, &mut ());
    (result.ok(), interpreter.contents(memory))
}
