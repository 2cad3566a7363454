//! Random loop nests in which registers carry values between statements.
//!
//! A nest assigns to a few variables and loads and stores elements of three arrays. Its SSA form is
//! built on the way, with loops rotated and sometimes bypassed, as a compiler leaves them.

use std::fmt::Write;

const VARIABLES: usize = 3;
const ARRAYS: [&str; 3] = ["A", "B", "C"];

enum Step {
    Load(usize, Element),
    Store(usize, Element),
    Constant(usize),
    Combine(usize, usize, usize),
    /// The variable becomes a counter.
    Convert(usize, usize),
    Loop {
        bound: Bound,
        body: Vec<Step>,
    },
    If {
        condition: Condition,
        then: Vec<Step>,
        otherwise: Vec<Step>,
    },
}

/// Each subscript is an optional counter plus a constant.
#[derive(Clone, Copy)]
struct Element(&'static str, [(Option<usize>, usize); 2]);

enum Bound {
    Constant(usize),
    Parameter(&'static str),
    Counter(usize),
}

enum Condition {
    Counter(usize, &'static str, usize),
    Data(usize),
}

struct Chooser {
    rng: fastrand::Rng,
    /// Elements are often used again, so that loads and stores meet.
    recent: Vec<Element>,
}

impl Chooser {
    fn variable(&mut self) -> usize {
        self.rng.usize(..VARIABLES).min(self.rng.usize(..VARIABLES))
    }

    fn element(&mut self, depth: usize) -> Element {
        let in_scope = |element: &&Element| {
            element.1.iter().all(|(counter, _)| counter.is_none_or(|c| c < depth))
        };
        let recent: Vec<_> = self.recent.iter().filter(in_scope).copied().collect();
        if let Some(element) = self.rng.choice(recent).filter(|_| self.rng.u8(..3) == 0) {
            return element;
        }
        let subscripts = [0, 1].map(|at| match self.rng.u8(..8) {
            0 => (None, self.rng.usize(..2)),
            1 | 2 => (self.rng.choice(0..depth), self.rng.usize(..2)),
            _ => (Some(at).filter(|&at| at < depth), 0),
        });
        self.recent.push(Element(ARRAYS[self.rng.usize(..ARRAYS.len())], subscripts));
        self.recent[self.recent.len() - 1]
    }

    fn nest(&mut self, depth: usize) -> Step {
        let bound = match self.rng.u8(..6) {
            0 if depth > 0 => Bound::Counter(self.rng.usize(..depth)),
            0 | 1 => Bound::Constant(self.rng.usize(2..4)),
            2 => Bound::Parameter("m"),
            _ => Bound::Parameter("n"),
        };
        Step::Loop { bound, body: self.steps(depth + 1, true) }
    }

    fn steps(&mut self, depth: usize, nested: bool) -> Vec<Step> {
        let mut steps = Vec::new();
        let mut may_nest = nested && depth < 3;
        for _ in 0..self.rng.usize(1..=if nested { 4 } else { 2 }) {
            let (x, y) = (self.variable(), self.variable());
            match self.rng.u8(..14) {
                0 | 1 => steps.push(Step::Load(x, self.element(depth))),
                2 | 3 => steps.push(Step::Store(x, self.element(depth))),
                4 if self.rng.bool() => steps.push(Step::Constant(x)),
                4 => steps.push(Step::Convert(x, self.rng.usize(..depth))),
                5 if nested => {
                    let condition = match self.rng.u8(..3) {
                        0 => Condition::Data(x),
                        kind => Condition::Counter(
                            self.rng.usize(..depth),
                            ["eq", "sge"][usize::from(kind) - 1],
                            self.rng.usize(..3),
                        ),
                    };
                    let then = self.steps(depth, false);
                    let otherwise =
                        if self.rng.bool() { self.steps(depth, false) } else { Vec::new() };
                    steps.push(Step::If { condition, then, otherwise });
                }
                6 if may_nest => steps.push(self.nest(depth)),
                7..=10 if may_nest => {
                    may_nest = self.rng.u8(..4) == 0;
                    let element = self.element(depth);
                    steps.push(if self.rng.bool() {
                        Step::Load(x, element)
                    } else {
                        Step::Constant(x)
                    });
                    steps.extend([self.nest(depth), Step::Store(x, element)]);
                }
                7 | 8 => steps.push(Step::Combine(x, y, self.variable())),
                _ => {
                    let operand = VARIABLES - 1;
                    steps.extend([
                        Step::Load(operand, self.element(depth)),
                        Step::Combine(x, x, operand),
                    ]);
                }
            }
        }
        steps
    }
}

fn assigns(steps: &[Step], variable: usize) -> bool {
    steps.iter().any(|step| match step {
        Step::Load(x, _) | Step::Constant(x) | Step::Combine(x, ..) | Step::Convert(x, _) => {
            *x == variable
        }
        Step::Store(..) => false,
        Step::Loop { body, .. } => assigns(body, variable),
        Step::If { then, otherwise, .. } => assigns(then, variable) || assigns(otherwise, variable),
    })
}

#[derive(Default)]
struct Writer {
    text: String,
    names: usize,
    block: String,
    values: [String; VARIABLES],
    counters: Vec<String>,
}

impl Writer {
    fn name(&mut self) -> String {
        self.names += 1;
        format!("v{}", self.names)
    }

    fn line(&mut self, line: String) {
        writeln!(self.text, "  {line}").unwrap();
    }

    fn define(&mut self, operation: String) -> String {
        let name = format!("%{}", self.name());
        self.line(format!("{name} = {operation}"));
        name
    }

    fn start(&mut self, block: &str) {
        writeln!(self.text, "{block}:").unwrap();
        self.block = block.to_owned();
    }

    fn address(&mut self, Element(array, subscripts): Element) -> String {
        let [row, column] = subscripts.map(|(counter, offset)| match counter {
            Some(counter) => {
                self.define(format!("add nsw i64 {}, {offset}", self.counters[counter]))
            }
            None => offset.to_string(),
        });
        self.define(format!(
            "getelementptr inbounds [8 x double], ptr %{array}, i64 {row}, i64 {column}"
        ))
    }

    /// Branches on `condition` to two sides, and joins them.
    fn branch(&mut self, condition: String, mut side: impl FnMut(&mut Self, bool)) {
        let (blocks, join, before) = ([self.name(), self.name()], self.name(), self.values.clone());
        self.line(format!("br i1 {condition}, label %{}, label %{}", blocks[0], blocks[1]));
        let [(then, yes), (otherwise, no)] = [0, 1].map(|at| {
            self.values = before.clone();
            self.start(&blocks[at]);
            side(self, at == 0);
            self.line(format!("br label %{join}"));
            (self.block.clone(), self.values.clone())
        });
        self.start(&join);
        for x in (0..VARIABLES).filter(|&x| yes[x] != no[x]) {
            self.values[x] =
                self.define(format!("phi double [{}, %{then}], [{}, %{otherwise}]", yes[x], no[x]));
        }
    }

    fn rotated_loop(&mut self, bound: &str, body: &[Step]) {
        let (header, exit, before) = (self.name(), self.name(), self.block.clone());
        self.line(format!("br label %{header}"));
        self.start(&header);
        let counter = self.define(format!("phi i64 [0, %{before}], [%{header}.next, %<{header}>]"));
        for x in (0..VARIABLES).filter(|&x| assigns(body, x)) {
            self.values[x] = self.define(format!(
                "phi double [{}, %{before}], [<{header}.{x}>, %<{header}>]",
                self.values[x]
            ));
        }
        self.counters.push(counter.clone());
        self.steps(body);
        self.counters.pop();
        self.line(format!("%{header}.next = add nsw i64 {counter}, 1"));
        let more = self.define(format!("icmp slt i64 %{header}.next, {bound}"));
        self.line(format!("br i1 {more}, label %{header}, label %{exit}"));
        self.text = self.text.replace(&format!("<{header}>"), &self.block);
        for x in 0..VARIABLES {
            self.text = self.text.replace(&format!("<{header}.{x}>"), &self.values[x]);
        }
        self.start(&exit);
    }

    fn steps(&mut self, steps: &[Step]) {
        for step in steps {
            match step {
                &Step::Load(x, element) => {
                    let address = self.address(element);
                    self.values[x] = self.define(format!("load double, ptr {address}"));
                }
                &Step::Store(x, element) => {
                    let address = self.address(element);
                    self.line(format!("store double {}, ptr {address}", self.values[x]));
                }
                &Step::Constant(x) => self.values[x] = format!("{}.0", self.names % 2),
                &Step::Combine(x, y, z) => {
                    self.values[x] =
                        self.define(format!("fadd double {}, {}", self.values[y], self.values[z]))
                }
                &Step::Convert(x, counter) => {
                    self.values[x] =
                        self.define(format!("sitofp i64 {} to double", self.counters[counter]))
                }
                Step::Loop { bound, body } => {
                    let bound = match bound {
                        Bound::Constant(count) => {
                            self.rotated_loop(&count.to_string(), body);
                            continue;
                        }
                        Bound::Parameter(name) => format!("%{name}"),
                        Bound::Counter(counter) => self.counters[*counter].clone(),
                    };
                    let runs = self.define(format!("icmp sgt i64 {bound}, 0"));
                    self.branch(runs, |writer, runs| {
                        if runs {
                            writer.rotated_loop(&bound, body);
                        }
                    });
                }
                Step::If { condition, then, otherwise } => {
                    let condition = self.define(match condition {
                        Condition::Counter(counter, predicate, to) => {
                            format!("icmp {predicate} i64 {}, {to}", self.counters[*counter])
                        }
                        Condition::Data(x) => format!("fcmp olt double {}, 3.0", self.values[*x]),
                    });
                    self.branch(condition, |writer, holds| {
                        writer.steps(if holds { then } else { otherwise })
                    });
                }
            }
        }
    }
}

/// Returns the text of a function with one nest.
pub(crate) fn random_nest(seed: u64) -> String {
    let mut chooser = Chooser { rng: fastrand::Rng::with_seed(seed), recent: Vec::new() };
    let nest = chooser.nest(0);
    let mut writer = Writer { values: ["%x", "2.0", "%x"].map(String::from), ..Writer::default() };
    writer.start("entry");
    writer.steps(&[nest]);
    let result = if chooser.rng.u8(..4) == 0 { &writer.values[0] } else { "0.0" };
    let arrays = ARRAYS.map(|array| format!("ptr noalias %{array}")).join(", ");
    format!(
        "define double @nest(i64 %n, i64 %m, double %x, {arrays}) {{\n{}  ret double {result}\n}}\n",
        writer.text
    )
}
