//! The operations of `polyfold-schedule`. Each takes the text of an input in one of isl's formats.

use polyfold_schedule::{Dataflow, Generator, Scheduler};
use presburger::{Error, ErrorKind};
use serde_json::{Value, json};

/// Returns the answer, unless `op` is none of these operations.
pub(super) fn run(op: &str, text: &str) -> Option<Result<Value, Error>> {
    let operation = match op {
        "flow" => flow,
        "schedule" => schedule,
        "codegen_map" => code_from_map,
        "codegen_tree" => code_from_tree,
        _ => return None,
    };
    Some(operation(text))
}

fn flow(text: &str) -> Result<Value, Error> {
    let flow = text.parse::<Dataflow>()?.compute()?;
    Ok(json!({
        "must_dependence": flow.must_dependences()?.to_string(),
        "may_dependence": flow.may_dependences()?.to_string(),
        "must_no_source": flow.must_no_source().to_string(),
        "may_no_source": flow.may_no_source().to_string(),
    }))
}

fn schedule(text: &str) -> Result<Value, Error> {
    Ok(text.parse::<Scheduler>()?.compute()?.to_string().into())
}

/// The text holds a schedule map, a context and a map of options, with `#` before comments.
fn code_from_map(text: &str) -> Result<Value, Error> {
    let lines: Vec<&str> = text.lines().filter_map(|line| line.split('#').next()).collect();
    let text = lines.join("\n");
    let [times, context, options] = text.trim_end().split_inclusive('}').collect::<Vec<_>>()[..]
    else {
        return Err(Error::new(ErrorKind::Parse, "expected a schedule, a context and options"));
    };
    let generator = Generator::new().context(context.parse()?).options(options.parse()?);
    Ok(generator.generate_from_map(&times.parse()?)?.to_string().into())
}

fn code_from_tree(text: &str) -> Result<Value, Error> {
    Ok(Generator::new().generate(&text.parse()?)?.to_string().into())
}
