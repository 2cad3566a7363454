//! The result of each stage as text, for tests and for those who change the stages.

use std::cell::RefCell;

use polyfold_ir::{BlockId, Type, ValueId};
use presburger::Set;

use crate::assume::Domains;
use crate::attempt::Correction;
use crate::cases::Claim;
use crate::memory::{Base, Targets};
use crate::polynomial::{Atom, Polynomial};
use crate::statement::Draft;
use crate::trace::Trace;

/// Collects the text of the stages, or by default does nothing.
#[derive(Debug, Default)]
pub(crate) struct Log(Option<RefCell<String>>);

impl Log {
    pub(crate) fn kept() -> Log {
        Log(Some(RefCell::default()))
    }

    pub(crate) fn stage(&self, text: impl FnOnce() -> String) {
        if let Some(log) = &self.0 {
            log.borrow_mut().push_str(&text());
        }
    }

    pub(crate) fn into_text(self) -> String {
        self.0.unwrap_or_default().into_inner()
    }
}

fn section(title: &str, lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().fold(format!("{title}:\n"), |text, line| text + "  " + &line + "\n")
}

fn polynomial(trace: &Trace, value: &Polynomial) -> String {
    let atom = |atom: &Atom| match atom {
        Atom::Parameter(place) => trace.symbols.parameter(*place).id.to_string(),
        Atom::Counter(depth) => format!("i{depth}"),
        Atom::Floor(dividend, by) => format!("floor(({})/{by})", polynomial(trace, dividend)),
        Atom::Triangle(side) => format!("triangle({})", polynomial(trace, side)),
        Atom::Data(_) => {
            let [low, high] = &trace.symbols.data_in(&atom.clone().into())[0].1;
            format!("data({}..={})", polynomial(trace, low), polynomial(trace, high))
        }
        Atom::Entry(holder, at) => {
            format!("entry({} + {})", trace.name(holder.base), polynomial(trace, at))
        }
    };
    let terms = value.terms().map(|(monomial, k)| {
        let factor = (monomial.is_empty() || !k.is_one()).then(|| k.to_string());
        Vec::from_iter(factor.into_iter().chain(monomial.iter().map(atom))).join("*")
    });
    let sum = terms.reduce(|sum, term| format!("{sum} + {term}")).unwrap_or("0".into());
    sum.replace("-1*", "-").replace("+ -", "- ")
}

fn place(set: &Set) -> String {
    if set.is_obviously_universe() { String::new() } else { format!(" on {set}") }
}

fn block(trace: &Trace, block: BlockId) -> String {
    trace.function.block_name(block).to_string()
}

/// Names an instruction by its result, or else by its opcode and its block.
fn instruction(trace: &Trace, inst: ValueId) -> String {
    match trace.function.op(inst).filter(|_| *trace.function.ty(inst) == Type::Void) {
        Some(op) => format!("{} in {}", op.opcode(), block(trace, trace.home(inst))),
        None => trace.name(inst),
    }
}

fn list(trace: &Trace, insts: &[ValueId]) -> String {
    Vec::from_iter(insts.iter().map(|&inst| instruction(trace, inst))).join(", ")
}

pub(crate) fn control(trace: &Trace) -> String {
    let control = &trace.control;
    let blocks = trace.outline.blocks.iter().map(|&own| {
        let head = control.subregion_around(own).or(control.gates.get(&own).map(|gate| gate.0));
        let behind = head.map(|head| format!(", if the data in {} allows", block(trace, head)));
        format!(
            "{} runs{}{}",
            block(trace, own),
            place(&control.reach[&own].when),
            behind.unwrap_or_default()
        )
    });
    let loops = trace.outline.loops.iter().flat_map(|&id| {
        let header = block(trace, trace.analyses.loops[id].header);
        control.trips[&id].last.iter().map(move |(when, last)| {
            format!("{header} counts to {}{}", polynomial(trace, last), place(when))
        })
    });
    section("control", blocks.chain(loops))
}

pub(crate) fn targets(trace: &Trace, targets: &Targets) -> String {
    let mut lines = Vec::new();
    for inst in trace.outline.instructions(trace.function) {
        for target in targets.get(&inst).into_iter().flatten() {
            let verb = if target.is_write { "writes" } else { "reads" };
            lines.extend(target.places.iter().map(|it| {
                let [row, offset, bytes] =
                    [&it.row, &it.offset, &it.bytes].map(|p| polynomial(trace, p));
                let base = match it.base {
                    Base::Pointer(pointer) => trace.name(pointer),
                    _ => format!("row({row})"),
                };
                format!(
                    "{} {verb} {bytes} bytes at {base} + {offset}{}",
                    instruction(trace, inst),
                    place(&it.when)
                )
            }));
        }
    }
    section("targets", lines)
}

pub(crate) fn obligations(trace: &Trace, claims: &[Claim]) -> String {
    let line = |Claim { value, when, assumption, site }: &Claim| {
        let (site, value) = (list(trace, site.as_slice()), polynomial(trace, value));
        format!("{assumption:?} at {site}: {value} >= 0{}", place(when))
    };
    section("obligations", claims.iter().map(line))
}

pub(crate) fn domains(trace: &Trace, domains: &Domains) -> String {
    let line = |&own: &BlockId| format!("{}: {}", block(trace, own), domains[&own]);
    section("domains", trace.outline.blocks.iter().map(line))
}

pub(crate) fn drafts(trace: &Trace, drafts: &[Draft]) -> String {
    let line = |draft: &Draft| {
        let behind =
            draft.branching.iter().map(|it| format!("; on data: {}", list(trace, &it.kept)));
        format!(
            "{}: {}{}",
            block(trace, draft.block),
            list(trace, &draft.instructions),
            String::from_iter(behind)
        )
    };
    section("drafts", drafts.iter().map(line))
}

pub(crate) fn correction(trace: &Trace, correction: &Correction) -> String {
    let pair = |a, sign, b| format!("{} {sign} {}", polynomial(trace, a), polynomial(trace, b));
    let lines = match correction {
        Correction::Opaque(values) => vec![format!("data: {}", list(trace, values))],
        Correction::Separate(loads) => vec![format!("separate: {}", list(trace, loads))],
        Correction::NoTable(loads, why) => vec![format!("no table: {}; {why}", list(trace, loads))],
        Correction::LongRemainders(all) => {
            all.iter().map(|it| pair(&it.dividend, "wraps often around", &it.divisor)).collect()
        }
        Correction::NoTriangles => vec!["no packed triangles".into()],
        Correction::Expect { equal, .. } => {
            equal.iter().map(|it| pair(&it.parameter, "=", &it.value)).collect()
        }
        Correction::Recurrences { opaque, guesses, .. } => {
            let mut guessed = Vec::from_iter(guesses.keys().copied());
            guessed.sort();
            vec![format!("data: {}; new steps: {}", list(trace, opaque), list(trace, &guessed))]
        }
    };
    section("correction", lines)
}
