//! Models and formulas as text.

use std::fmt::{self, Display, Formatter};

use polyfold_ir::{Function, ValueId};

use super::{
    AccessKind, Array, ArrayKind, Cursor, Demand, Direction, Formula, Inspection, Lookup, Premise,
    Rows, Scop, Statement, Step, Table, Test,
};

/// Prints formulas as C would spell them. With a function at hand, values have their names.
#[derive(Clone, Copy, Default)]
pub(crate) struct Printer<'f> {
    function: Option<&'f Function>,
}

impl Printer<'_> {
    fn value(self, value: ValueId) -> String {
        match self.function {
            Some(function) => function.display_value(value).to_string(),
            None => format!("%v{}", value.index()),
        }
    }

    fn premise(self, premise: &Premise) -> String {
        premise.words(ToString::to_string, |pointer| self.value(pointer))
    }

    fn show(self, formula: &Formula) -> impl Display {
        fmt::from_fn(move |f| self.formula(f, formula))
    }

    fn show_factor(self, formula: &Formula) -> impl Display {
        fmt::from_fn(move |f| match formula {
            Formula::Sum(_) => write!(f, "({})", self.show(formula)),
            _ => self.formula(f, formula),
        })
    }

    fn show_test(self, test: &Test) -> impl Display {
        fmt::from_fn(move |f| self.test(f, test))
    }

    fn list(self, parts: &[Formula]) -> String {
        let parts: Vec<_> = parts.iter().map(|p| self.show(p).to_string()).collect();
        parts.join(", ")
    }

    pub(crate) fn formula(self, f: &mut Formatter<'_>, formula: &Formula) -> fmt::Result {
        match formula {
            Formula::Constant(value) => write!(f, "{value}"),
            Formula::Parameter(id) => write!(f, "{id}"),
            Formula::Counter(depth) => write!(f, "i{depth}"),
            Formula::Address(pointer) => f.write_str(&self.value(*pointer)),
            Formula::Row(table, entry) | Formula::Index(table, entry) => {
                write!(f, "table{}[{}]", table.0, self.show(entry))
            }
            Formula::Sum(terms) => terms.iter().enumerate().try_for_each(|(at, term)| {
                let text = self.show(term).to_string();
                match text.strip_prefix('-') {
                    _ if at == 0 => f.write_str(&text),
                    Some(magnitude) => write!(f, " - {magnitude}"),
                    None => write!(f, " + {text}"),
                }
            }),
            Formula::Product(factors) => {
                let (sign, factors) = match &factors[..] {
                    [Formula::Constant(-1), rest @ ..] => ("-", rest),
                    all => ("", all),
                };
                let factors = factors.iter().map(|p| self.show_factor(p).to_string());
                write!(f, "{sign}{}", factors.collect::<Vec<_>>().join("*"))
            }
            Formula::FloorDiv(a, by) => write!(f, "floor({}/{by})", self.show_factor(a)),
            Formula::Quotient(a, b) => {
                write!(f, "floor({}/({}))", self.show_factor(a), self.show(b))
            }
            Formula::Min(values) => write!(f, "min({})", self.list(values)),
            Formula::Max(values) => write!(f, "max({})", self.list(values)),
            Formula::Select(test, a, b) => {
                write!(f, "({} ? {} : {})", self.show_test(test), self.show(a), self.show(b))
            }
        }
    }

    pub(crate) fn test(self, f: &mut Formatter<'_>, test: &Test) -> fmt::Result {
        let mut compare = |a, sign, b| write!(f, "{} {sign} {}", self.show(a), self.show(b));
        let (parts, word) = match test {
            Test::LessEqual(a, b) => return compare(a, "<=", b),
            Test::Equal(a, b) => return compare(a, "==", b),
            Test::Not(inner) => match &**inner {
                Test::LessEqual(a, b) => return compare(b, "<", a),
                Test::Equal(a, b) => return compare(a, "!=", b),
                other => return write!(f, "!({})", self.show_test(other)),
            },
            Test::All(parts) if parts.is_empty() => return f.write_str("true"),
            Test::Any(parts) if parts.is_empty() => return f.write_str("false"),
            Test::All(parts) => (parts, " && "),
            Test::Any(parts) => (parts, " || "),
        };
        let parts = parts.iter().map(|part| match part {
            Test::All(_) | Test::Any(_) => format!("({})", self.show_test(part)),
            _ => self.show_test(part).to_string(),
        });
        f.write_str(&parts.collect::<Vec<_>>().join(word))
    }

    fn step(self, f: &mut Formatter<'_>, step: &Step) -> fmt::Result {
        match step {
            Step::Compute(value) => writeln!(f, "  compute {}", self.value(*value)),
            Step::Call(call) => writeln!(f, "  make sure that {} returns", self.value(*call)),
            Step::Load { value, base, offset, when } => {
                let (value, base) = (self.value(*value), self.value(*base));
                write!(f, "  load {value} from {base} + {}", self.show(offset))?;
                if *when != Test::TRUE {
                    write!(f, " if {}", self.show_test(when))?;
                }
                writeln!(f)
            }
            Step::Read { parameter, value } => {
                writeln!(f, "  {parameter} = {}", self.value(*value))
            }
            Step::Define { parameter, formula } => {
                writeln!(f, "  {parameter} = {}", self.show(formula))
            }
            Step::Expect(test) => {
                writeln!(f, "  a test around a loop mostly holds: {}", self.show_test(test))
            }
            Step::Require { test, reason } => {
                writeln!(f, "  {}: {}", self.premise(reason), self.show_test(test))
            }
            Step::Bound { parameters: [least, greatest], table } => {
                writeln!(f, "  {least}, {greatest} = the extremes of table{}", table.0)
            }
            Step::Measure { parameter, table, entry } => {
                writeln!(f, "  {parameter} = table{}[{}]", table.0, self.show(entry))
            }
            Step::Inspect { inspection, reason } => {
                writeln!(f, "  {}:{}", self.premise(reason), self.inspection(inspection))
            }
        }
    }

    fn range(self, [start, end]: &[Formula; 2]) -> String {
        format!("{}..{}", self.show(start), self.show(end))
    }

    fn ranges(self, ranges: &[[Formula; 2]]) -> String {
        Vec::from_iter(ranges.iter().map(|range| self.range(range))).join(", ")
    }

    fn rows(self, Rows { table, extent: [start, end], taper }: &Rows, number: &str) -> String {
        let [start, end] = [start, end].map(|it| self.show(it));
        let end = match taper {
            Some((first, step)) => format!("min({end}, {} + {step}*{number})", self.show(first)),
            None => end.to_string(),
        };
        format!("table{}[{number}] + {start}..{end}", table.0)
    }

    fn cursor(self, at: usize, cursor: &Cursor) -> String {
        let entry = format!("table{}[i{at}]", cursor.table.0);
        let demand = match &cursor.demand {
            Demand::Length(parameter) => format!("{entry} == {parameter}"),
            Demand::Extremes([least, greatest]) => {
                format!("the tests of {least} and {greatest} pass with {entry}")
            }
            Demand::Clear { rows, ranges, .. } => {
                format!(
                    "{} is clear of {}",
                    self.rows(rows, &format!("i{at}")),
                    self.ranges(ranges)
                )
            }
        };
        let way = if cursor.direction == Direction::Up { "up" } else { "down" };
        let (from, test) = (self.show(&cursor.from), self.show_test(&cursor.may_read));
        format!("\n    {demand}, from i{at} = {from} {way}, while {test}")
    }

    fn inspection(self, inspection: &Inspection) -> String {
        let bytes = |rows: &Rows| self.rows(rows, if rows.taper.is_some() { "k" } else { "" });
        match inspection {
            Inspection::InOrder { cursors, .. } => {
                cursors.iter().enumerate().map(|(at, cursor)| self.cursor(at, cursor)).collect()
            }
            Inspection::Clear { rows, ranges } => {
                format!(" {} is clear of {}", bytes(rows), self.ranges(ranges))
            }
            Inspection::Apart { rows, others, .. } => {
                let all = Vec::from_iter([rows].into_iter().chain(others).map(bytes));
                format!(" {} are apart", all.join(", "))
            }
        }
    }

    fn table(self, f: &mut Formatter<'_>, number: usize, table: &Table) -> fmt::Result {
        let [origin, first, last] = table.formulas().map(|formula| self.show(formula));
        let (base, stride) = (self.value(table.base), table.stride);
        write!(f, "  table{number}[{first}..={last}]: every {stride} bytes, at {base} + {origin}")?;
        if table.growth != 0 {
            write!(f, ", less {} for each entry before", table.growth)?;
        }
        match table.through {
            Some(indices) => writeln!(f, ", as table{} chooses", indices.0),
            None => writeln!(f),
        }
    }

    fn array(self, f: &mut Formatter<'_>, array: &Array) -> fmt::Result {
        write!(f, "  {}", array.id)?;
        for size in &array.sizes {
            match size {
                Some(size) => write!(f, "[{}]", self.show(size))?,
                None => f.write_str("[]")?,
            }
        }
        write!(f, ": {} bytes, ", array.element_size)?;
        match &array.kind {
            ArrayKind::Memory { base, origin, lookup: Some(lookup) } => {
                let start = match lookup {
                    Lookup::Packed(start) => {
                        format!("{} + {}", self.value(*base), self.show(start))
                    }
                    Lookup::Row(table) => format!("table{}[]", table.0),
                    Lookup::Index { table, stride } => format!(
                        "{} + {}*table{}[]",
                        self.value(*base),
                        self.show_factor(stride),
                        table.0
                    ),
                };
                writeln!(f, "at {start} + {}", self.show_factor(origin))
            }
            ArrayKind::Memory { base, origin: Formula::Constant(0), .. } => {
                writeln!(f, "at {}", self.value(*base))
            }
            ArrayKind::Memory { base, origin, .. } => {
                writeln!(f, "at {} + {}", self.value(*base), self.show_factor(origin))
            }
            ArrayKind::Value(value) => writeln!(f, "the value {}", self.value(*value)),
            ArrayKind::Phi(phi) => writeln!(f, "the operand of {}", self.value(*phi)),
            ArrayKind::Temporary { .. } => writeln!(f, "temporary"),
        }
    }
}

fn statement(f: &mut Formatter<'_>, statement: &Statement) -> fmt::Result {
    writeln!(f, "  {}", statement.domain)?;
    for access in &statement.accesses {
        let verb = match access.kind {
            AccessKind::Read => "reads",
            AccessKind::Write => "writes",
            AccessKind::MayWrite => "may write",
        };
        let short = access.relation.gist_domain(&statement.domain);
        let text = short.as_ref().unwrap_or(&access.relation).to_string();
        // The line above has the parameters.
        writeln!(f, "    {verb} {}", &text[text.find('{').unwrap_or(0)..])?;
    }
    Ok(())
}

impl Scop {
    /// Returns the guard, the arrays and the statements as text, with the names of `function`.
    pub fn display<'a>(&'a self, function: &'a Function) -> impl Display + 'a {
        let printer = Printer { function: Some(function) };
        fmt::from_fn(move |f| {
            writeln!(f, "guard:")?;
            (self.guard.steps.iter()).try_for_each(|step| printer.step(f, step))?;
            writeln!(f, "arrays:")?;
            let rehearsed = || self.guard.rehearsal.iter().flat_map(|it| &it.scop.statements);
            let accesses = || self.statements.iter().chain(rehearsed()).flat_map(|s| &s.accesses);
            for (at, array) in self.arrays.iter().enumerate() {
                if accesses().any(|access| access.array.0 == at) {
                    printer.array(f, array)?;
                }
            }
            for (number, table) in self.tables.iter().enumerate() {
                printer.table(f, number, table)?;
            }
            writeln!(f, "statements:")?;
            self.statements.iter().try_for_each(|s| statement(f, s))?;
            self.guard.rehearsal.iter().try_for_each(|rehearsal| {
                writeln!(f, "rehearsal:")?;
                rehearsal.scop.statements.iter().try_for_each(|s| statement(f, s))
            })
        })
    }
}
