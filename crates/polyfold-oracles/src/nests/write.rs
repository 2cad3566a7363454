//! Writes a nest as IR, and builds its SSA form on the way.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

use super::{
    ARRAYS, Condition, Element, Ending, FIELDS, Index, Loop, Nest, Number, Operation, Step,
    VARIABLES,
};
use crate::listing::Listing;

/// The names of the values of the variables, then of the arrays, and last of the selected index.
type Values = [String; BEST + 1];
const BEST: usize = VARIABLES + ARRAYS.len();

/// A block that is about to jump somewhere, with its values.
type Arrival = (String, Values);

pub(super) struct Writer<'a> {
    pub(super) nest: &'a Nest,
    pub(super) out: Listing,
    pub(super) values: Values,
    counters: Vec<String>,
    /// The exit of each open loop, and the edges to it.
    exits: Vec<(String, Vec<Arrival>)>,
    pub(super) declarations: BTreeSet<String>,
}

impl Display for Number {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Number::Float(32) => f.write_str("float"),
            Number::Float(_) => f.write_str("double"),
            Number::Int(bits) => write!(f, "i{bits}"),
        }
    }
}

impl Number {
    fn literal(self, value: usize) -> String {
        format!("{value}{}", if matches!(self, Number::Float(_)) { ".0" } else { "" })
    }
}

impl Display for Nest {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (number, index) = (self.number, Number::Int(self.index.bits));
        let mut writer = Writer {
            nest: self,
            out: Listing::default(),
            values: ["%x", &number.literal(2), "%x", "%A", "%B", "%C", "0"].map(String::from),
            counters: Vec::new(),
            exits: Vec::new(),
            declarations: BTreeSet::new(),
        };
        writer.out.begin("entry");
        writer.prologue();
        writer.steps(&self.steps);
        let result = if self.returns_variable { &writer.values[0] } else { &number.literal(0) };
        writer.out.line(format!("ret {number} {result}"));

        writeln!(f, "target triple = \"{}\"", self.target.triple)?;
        writeln!(f, "target datalayout = \"{}\"\n@flag = global i8 0", self.target.layout)?;
        write!(f, "define {number} @nest({index} %n, {index} %m, {index} %stride, ptr %sizes")?;
        write!(f, ", {number} %x")?;
        for (name, array) in ARRAYS.iter().zip(&self.arrays) {
            let attributes = [(array.is_restrict, " noalias"), (array.is_checked, " nonnull")];
            let attribute = String::from_iter(attributes.iter().filter(|it| it.0).map(|it| it.1));
            write!(f, ", ptr{attribute} %{name}, i{} %{name}.len", self.target.pointer_bits)?;
        }
        writeln!(
            f,
            ") \"target-features\"=\"{}\" {{\n{}}}",
            self.target.features, writer.out.text
        )?;
        writer.declarations.iter().try_for_each(|declaration| writeln!(f, "declare {declaration}"))
    }
}

/// Returns whether some step changes the value at a position of [`Values`].
fn assigns(steps: &[Step], at: usize) -> bool {
    steps.iter().any(|step| match step {
        Step::Load(x, _) | Step::Recall(x, _) | Step::Constant(x) | Step::Convert(x, _) => *x == at,
        Step::Combine(_, [x, ..]) => *x == at,
        Step::Swap(a, b) => [VARIABLES + a, VARIABLES + b].contains(&at),
        Step::Select(_) | Step::Advance => at == BEST,
        Step::If(_, arms) => arms.iter().any(|arm| assigns(arm, at)),
        Step::Loop(inner) => assigns(&inner.body, at),
        Step::Store(..) | Step::Keep(..) | Step::Fill(..) => false,
        Step::Barrier | Step::Break(_) | Step::Assert(_) => false,
    })
}

/// Expressions.
impl Writer<'_> {
    pub(super) fn index_type(&self) -> Number {
        Number::Int(self.nest.index.bits)
    }

    pub(super) fn offset_type(&self) -> Number {
        Number::Int(self.nest.target.pointer_bits)
    }

    pub(super) fn convert(
        &mut self,
        value: String,
        from: Number,
        to: Number,
        is_signed: bool,
    ) -> String {
        let op = match (from, to) {
            _ if from == to => return value,
            (Number::Int(from), Number::Int(to)) if from > to => "trunc",
            (Number::Int(_), Number::Int(_)) if is_signed => "sext",
            (Number::Int(_), Number::Int(_)) => "zext",
            (Number::Int(_), Number::Float(_)) => "sitofp",
            (Number::Float(_), _) if from.bits() > to.bits() => "fptrunc",
            (Number::Float(_), _) => "fpext",
        };
        self.out.define(format!("{op} {from} {value} to {to}"))
    }

    pub(super) fn offset(&mut self, index: String) -> String {
        self.convert(index, self.index_type(), self.offset_type(), self.nest.index.is_signed)
    }

    fn intrinsic(&mut self, name: &str, ty: Number, args: &[&str]) -> String {
        let kind = if matches!(ty, Number::Float(_)) { 'f' } else { 'i' };
        let callee = format!("{ty} @llvm.{name}.{kind}{}", ty.bits());
        let types = vec![ty.to_string(); args.len()];
        self.declarations.insert(format!("{callee}({})", types.join(", ")));
        let args: Vec<_> = args.iter().map(|arg| format!("{ty} {arg}")).collect();
        self.out.define(format!("call {callee}({})", args.join(", ")))
    }

    pub(super) fn arithmetic(&mut self, op: &str, a: &str, b: &str) -> String {
        let (ty, index) = (self.index_type(), self.nest.index);
        let sign = if index.is_signed { "s" } else { "u" };
        match op {
            "min" | "max" => self.intrinsic(&format!("{sign}{op}"), ty, &[a, b]),
            "div" | "rem" => self.out.define(format!("{sign}{op} {ty} {a}, {b}")),
            "add" | "sub" | "mul" if index.has_flags => {
                self.out.define(format!("{op} nsw {ty} {a}, {b}"))
            }
            _ => self.out.define(format!("{op} {ty} {a}, {b}")),
        }
    }

    fn compare(&mut self, predicate: &str, a: &str, b: &str) -> String {
        let sign = match predicate {
            "eq" | "ne" => "",
            _ if self.nest.index.is_signed => "s",
            _ => "u",
        };
        self.out.define(format!("icmp {sign}{predicate} {} {a}, {b}", self.index_type()))
    }

    /// Returns the bits of a variable, as an integer as wide.
    fn bits(&mut self, variable: usize) -> (String, Number) {
        let (value, from) = (&self.values[variable], self.nest.number);
        let to = Number::Int(from.bits());
        (self.out.define(format!("bitcast {from} {value} to {to}")), to)
    }

    pub(super) fn index(&mut self, index: &Index) -> String {
        let ty = self.index_type();
        match index {
            Index::Constant(value) => value.to_string(),
            Index::Counter(depth) => self.counters[*depth].clone(),
            &Index::Size(name @ ("n" | "m")) if self.nest.loads_sizes => {
                self.size_at("i8", if name == "m" { "1" } else { "0" })
            }
            Index::Length(array, row) => self.row_length(*array, row),
            Index::Listed(position) => {
                let position = self.index(position);
                let position = self.offset(position);
                let position =
                    self.out.define(format!("add {} {position}, {FIELDS}", self.offset_type()));
                self.size_at(&self.offset_type().to_string(), &position)
            }
            Index::Best => self.values[BEST].clone(),
            Index::Size(name) => format!("%{name}"),
            Index::Binary(op, operands) => {
                let [a, b] = operands.each_ref().map(|operand| self.index(operand));
                self.arithmetic(op, &a, &b)
            }
            Index::Data(variable) => {
                let (bits, from) = self.bits(*variable);
                let bits = self.convert(bits, from, ty, false);
                self.arithmetic("and", &bits, "3")
            }
        }
    }

    fn condition(&mut self, condition: &Condition) -> String {
        let (predicate, sides) = match condition {
            Condition::Compare(predicate, sides) => (*predicate, sides),
            Condition::Data(variable) => ("lt", &[Index::Data(*variable), Index::Constant(2)]),
            &Condition::Usual(variable) => {
                let (bits, ty) = self.bits(variable);
                let byte = self.out.define(format!("and {ty} {bits}, 255"));
                return self.out.define(format!("icmp ne {ty} {byte}, 77"));
            }
            &Condition::Less([a, b]) => {
                let ty = self.nest.number;
                let test = if matches!(ty, Number::Float(_)) { "fcmp olt" } else { "icmp slt" };
                return self
                    .out
                    .define(format!("{test} {ty} {}, {}", self.values[a], self.values[b]));
            }
        };
        let [a, b] = sides.each_ref().map(|side| self.index(side));
        self.compare(predicate, &a, &b)
    }

    fn combine(&mut self, operation: Operation, [x, y, z]: [usize; 3]) {
        let ty = self.nest.number;
        let [old, a, b] = [x, y, z].map(|variable| self.values[variable].clone());
        let is_float = matches!(ty, Number::Float(_));
        let either = |float, int| if is_float { float } else { int };
        let mut apply = |op| self.out.define(format!("{op} {ty} {a}, {b}"));
        self.values[x] = match operation {
            Operation::Add => apply(either("fadd", "add")),
            Operation::Subtract => apply(either("fsub", "sub")),
            Operation::MultiplyAdd if is_float => self.intrinsic("fmuladd", ty, &[&a, &b, &old]),
            Operation::Multiply | Operation::MultiplyAdd => apply(either("fmul", "mul")),
            Operation::Max => self.intrinsic(either("maxnum", "smax"), ty, &[&a, &b]),
            Operation::Select => {
                let test = apply(either("fcmp olt", "icmp slt"));
                self.out.define(format!("select i1 {test}, {ty} {a}, {ty} {old}"))
            }
            Operation::Magnitude if is_float => self.intrinsic("fabs", ty, &[&a]),
            Operation::Magnitude | Operation::Copy => a,
            Operation::Divide if is_float => apply("fdiv"),
            Operation::Divide => {
                let divisor = self.out.define(format!("and {ty} {b}, 3"));
                let is_safe = self.out.define(format!("icmp ne {ty} {divisor}, 0"));
                return self.branch(&is_safe, |writer, is_safe| {
                    if is_safe {
                        writer.values[x] = writer.out.define(format!("sdiv {ty} {a}, {divisor}"));
                    }
                });
            }
        };
    }
}

/// Control flow.
impl Writer<'_> {
    fn arrival(&self) -> Arrival {
        (self.out.block.clone(), self.values.clone())
    }

    fn type_at(&self, at: usize) -> String {
        match at {
            ..VARIABLES => self.nest.number.to_string(),
            BEST => self.index_type().to_string(),
            _ => "ptr".into(),
        }
    }

    /// Begins a block, with a PHI for each value on which the edges to it differ.
    fn join(&mut self, block: &str, arrivals: &[Arrival]) {
        self.out.begin(block);
        self.values = arrivals[0].1.clone();
        for at in 0..self.values.len() {
            if arrivals.iter().any(|(_, values)| values[at] != self.values[at]) {
                let edge = |(from, values): &Arrival| format!("[{}, %{from}]", values[at]);
                let edges: Vec<_> = arrivals.iter().map(edge).collect();
                self.values[at] =
                    self.out.define(format!("phi {} {}", self.type_at(at), edges.join(", ")));
            }
        }
    }

    fn branch(&mut self, condition: &str, mut arm: impl FnMut(&mut Self, bool)) {
        let [then, otherwise, join] = ["then", "else", "join"].map(|stem| self.out.fresh(stem));
        self.out.line(format!("br i1 {condition}, label %{then}, label %{otherwise}"));
        let before = self.values.clone();
        let arrivals = [(then, true), (otherwise, false)].map(|(block, holds)| {
            self.values = before.clone();
            self.out.begin(&block);
            arm(self, holds);
            self.out.line(format!("br label %{join}"));
            self.arrival()
        });
        self.join(&join, &arrivals);
    }

    /// Goes on to `next` if the condition holds, and else leaves the innermost loop.
    fn stay_if(&mut self, condition: &str, next: &str) {
        let arrival = self.arrival();
        let (exit, arrivals) = self.exits.last_mut().expect("steps are in loops");
        self.out.line(format!("br i1 {condition}, label %{next}, label %{exit}"));
        arrivals.push(arrival);
    }

    fn go_on_if(&mut self, condition: &str) {
        let next = self.out.fresh("body");
        self.stay_if(condition, &next);
        self.out.begin(&next);
    }

    fn counted(&mut self, each: &Loop) {
        let [first, end] = [&each.first, &each.end].map(|bound| self.index(bound));
        // A falling loop counts from `end`, and its body sees one less.
        let (start, limit, order) = match each.step > 0 {
            true => (first.clone(), &each.end, "lt"),
            false => (end.clone(), &each.first, "gt"),
        };
        let goes_on = |writer: &mut Self, predicate, counter: &str| {
            let limit = writer.index(limit);
            writer.compare(predicate, counter, &limit)
        };
        let [header, exit] = ["loop", "exit"].map(|stem| self.out.fresh(stem));
        self.exits.push((exit, Vec::new()));
        let is_sure =
            matches!((&each.first, &each.end), (Index::Constant(a), Index::Constant(b)) if a < b);
        if each.ending == Ending::TestFirst || is_sure {
            self.out.line(format!("br label %{header}"));
        } else {
            let runs = self.compare("lt", &first, &end);
            self.stay_if(&runs, &header);
        }
        let before = self.out.block.clone();
        self.out.begin(&header);
        let phi = |ty: String, start: &str, hole: &str| {
            format!("phi {ty} [{start}, %{before}], [<{header}.{hole}>, %<{header}>]")
        };
        let counter = self.out.define(phi(self.index_type().to_string(), &start, "next"));
        for at in (0..self.values.len()).filter(|&at| assigns(&each.body, at)) {
            self.values[at] =
                self.out.define(phi(self.type_at(at), &self.values[at], &at.to_string()));
        }
        if each.ending == Ending::TestFirst {
            let more = goes_on(self, order, &counter);
            self.go_on_if(&more);
        }
        let next = self.arithmetic("add", &counter, &each.step.to_string());
        self.counters.push(if each.step > 0 { counter } else { next.clone() });
        self.steps(&each.body);
        self.counters.pop();
        if each.ending == Ending::TestFirst {
            self.out.line(format!("br label %{header}"));
        } else {
            let is_exact = each.ending == Ending::Exact && each.step.abs() == 1;
            let more = goes_on(self, if is_exact { "ne" } else { order }, &next);
            self.stay_if(&more, &header);
        }
        let (latch, values) = self.arrival();
        self.out.fill(&header, &latch);
        self.out.fill(&format!("{header}.next"), &next);
        for (at, value) in values.iter().enumerate() {
            self.out.fill(&format!("{header}.{at}"), value);
        }
        let (exit, arrivals) = self.exits.pop().expect("this loop is open");
        self.join(&exit, &arrivals);
    }

    fn fill(&mut self, to: &Element, from: Option<&Element>, count: &Index) {
        let (ty, size) = (self.offset_type(), self.nest.arrays[to.array].element.bits() / 8);
        let (to, count) = (self.address(to), self.index(count));
        let count = self.offset(count);
        let bytes = self.out.define(format!("mul {ty} {count}, {size}"));
        let (name, source_type, source) = match from {
            Some(from) => ("memmove.p0.p0", "ptr", self.address(from)),
            None => ("memset.p0", "i8", "0".into()),
        };
        let callee = format!("void @llvm.{name}.{ty}");
        self.declarations.insert(format!("{callee}(ptr, {source_type}, {ty}, i1)"));
        self.out
            .line(format!("call {callee}(ptr {to}, {source_type} {source}, {ty} {bytes}, i1 0)"));
    }

    fn steps(&mut self, steps: &[Step]) {
        let number = self.nest.number;
        for step in steps {
            match step {
                Step::Load(x, element) => {
                    let (ty, from) =
                        (self.nest.arrays[element.array].element, self.address(element));
                    let value = self.out.define(format!("load {ty}, ptr {from}"));
                    self.values[*x] = self.convert(value, ty, number, true);
                }
                Step::Store(x, element) => {
                    let (ty, to) = (self.nest.arrays[element.array].element, self.address(element));
                    let value = self.convert(self.values[*x].clone(), number, ty, true);
                    self.out.line(format!("store {ty} {value}, ptr {to}"));
                }
                Step::Keep(x, lane) => {
                    let to = self.lane(lane);
                    self.out.line(format!("store {number} {}, ptr {to}", self.values[*x]));
                }
                Step::Recall(x, lane) => {
                    let from = self.lane(lane);
                    self.values[*x] = self.out.define(format!("load {number}, ptr {from}"));
                }
                Step::Constant(x) => self.values[*x] = number.literal(self.out.text.len() % 2),
                Step::Combine(operation, variables) => self.combine(*operation, *variables),
                Step::Convert(x, depth) => {
                    let counter = self.counters[*depth].clone();
                    self.values[*x] = self.convert(counter, self.index_type(), number, true);
                }
                Step::Fill(to, from, count) => self.fill(to, from.as_ref(), count),
                Step::Swap(a, b) => self.values.swap(VARIABLES + a, VARIABLES + b),
                Step::Select(None) => self.values[BEST] = "0".into(),
                Step::Select(Some(condition)) => {
                    let (holds, ty) = (self.condition(condition), self.index_type());
                    let (counter, best) =
                        (&self.counters[self.counters.len() - 1], &self.values[BEST]);
                    self.values[BEST] =
                        self.out.define(format!("select i1 {holds}, {ty} {counter}, {ty} {best}"));
                }
                Step::Advance => {
                    self.values[BEST] = self.arithmetic("add", &self.values[BEST].clone(), "1")
                }
                Step::Assert(condition) => {
                    let holds = self.condition(condition);
                    self.panic_unless(&holds, "@_RNv4core5panic", &[]);
                }
                Step::Barrier => self.out.line("store volatile i8 1, ptr @flag"),
                Step::Break(condition) => {
                    let stays = self.condition(condition);
                    self.go_on_if(&stays);
                }
                Step::If(condition, [then, otherwise]) if otherwise.is_empty() => {
                    let holds = self.condition(condition);
                    self.exits.push((self.out.fresh("join"), Vec::new()));
                    self.go_on_if(&holds);
                    let (join, mut arrivals) = self.exits.pop().expect("it was just pushed");
                    self.steps(then);
                    self.out.line(format!("br label %{join}"));
                    arrivals.push(self.arrival());
                    self.join(&join, &arrivals);
                }
                Step::If(condition, arms) => {
                    let holds = self.condition(condition);
                    self.branch(&holds, |writer, holds| writer.steps(&arms[usize::from(!holds)]));
                }
                Step::Loop(each) => self.counted(each),
            }
        }
    }
}
