//! Random functions of three narrow integers, with guards, nested loops and several exits.

use std::fmt::Write;

use fastrand::Rng;

/// The width of the arguments. It is small, so that wrapping is common.
pub(crate) const WIDTH: u32 = 4;
const WIDE: u32 = 7;

struct Generator {
    rng: Rng,
    text: String,
    block: String,
    names: u32,
    /// The values that dominate the end of the text, with their widths.
    values: Vec<(String, u32)>,
    /// Whether to leave out what has no affine form.
    tame: bool,
}

/// The text of a module with one function.
pub(crate) fn module(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let attribute = if rng.u8(..4) == 0 { "mustprogress" } else { "" };
    let mut generator = Generator {
        tame: rng.bool(),
        rng,
        text: format!(
            "define void @f(i{WIDTH} %a, i{WIDTH} %b, i{WIDTH} %c) {attribute} {{\nentry:\n"
        ),
        block: "entry".into(),
        names: 0,
        values: ["%a", "%b", "%c"].map(|name| (name.into(), WIDTH)).into(),
    };
    generator.computations(3);
    generator.nest(2);
    generator.computations(4);
    if generator.rng.u8(..4) == 0 {
        generator.nest(1);
    }
    format!("{}  ret void\n}}\n{}", generator.text, declarations())
}

pub(crate) fn declarations() -> String {
    let mut text = String::from("declare void @llvm.assume(i1)\ndeclare void @stop()\n");
    for width in [WIDTH, WIDE] {
        for name in BINARY_INTRINSICS {
            writeln!(text, "declare i{width} @llvm.{name}.i{width}(i{width}, i{width})").unwrap();
        }
        for name in CHECKED {
            writeln!(
                text,
                "declare {{ i{width}, i1 }} @llvm.{name}.with.overflow.i{width}(i{width}, i{width})"
            )
            .unwrap();
        }
    }
    text
}

const BINARY_INTRINSICS: [&str; 8] =
    ["smax", "smin", "umax", "umin", "uadd.sat", "usub.sat", "sadd.sat", "ssub.sat"];
const CHECKED: [&str; 6] = ["sadd", "uadd", "ssub", "usub", "smul", "umul"];
const PREDICATES: [&str; 12] =
    ["eq", "ne", "ne", "ult", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"];

impl Generator {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.usize(..choices.len())]
    }

    fn fresh(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    fn line(&mut self, line: String) {
        writeln!(self.text, "  {line}").unwrap();
    }

    fn begin(&mut self, block: &str) {
        writeln!(self.text, "{block}:").unwrap();
        self.block = block.into();
    }

    fn define(&mut self, instruction: String) -> String {
        let name = self.fresh("%v");
        self.line(format!("{name} = {instruction}"));
        name
    }

    fn constant(&mut self) -> String {
        if self.rng.bool() { self.rng.i32(-2..4) } else { self.rng.i32(-8..8) }.to_string()
    }

    fn convert(&mut self, (name, from): (String, u32), to: u32) -> String {
        let op = if from > to { "trunc" } else { self.pick(&["zext", "sext"]) };
        if from == to { name } else { self.define(format!("{op} i{from} {name} to i{to}")) }
    }

    /// A value, more often a recent one.
    fn value(&mut self) -> (String, u32) {
        let count = self.values.len();
        self.values[self.rng.usize(..count).max(self.rng.usize(..count))].clone()
    }

    fn operand(&mut self, width: u32) -> String {
        let value = match self.rng.u8(..3) {
            0 => return self.constant(),
            1 => self.values[self.rng.usize(..3)].clone(),
            _ => self.value(),
        };
        self.convert(value, width)
    }

    fn width(&mut self) -> u32 {
        if self.rng.u8(..5) == 0 { WIDE } else { WIDTH }
    }

    fn flags(&mut self) -> &'static str {
        self.pick(&["", "", "", "nsw", "nsw", "nuw", "nuw nsw"])
    }

    fn computations(&mut self, most: u32) {
        for _ in 0..self.rng.u32(..=most) {
            let (width, source) = (self.width(), self.value());
            let (a, b, k) = (self.convert(source, width), self.operand(width), self.constant());
            let instruction = match self.rng.u8(..if self.tame { 6 } else { 12 }) {
                0..3 => {
                    format!("{} {} i{width} {a}, {b}", self.pick(&["add", "sub"]), self.flags())
                }
                3 => format!("mul {} i{width} {a}, {k}", self.flags()),
                4 => format!(
                    "{} i{width} {a}, {}",
                    self.pick(&["udiv", "urem", "shl", "lshr", "and"]),
                    self.rng.u32(1..4)
                ),
                5 => format!(
                    "call i{width} @llvm.{}.i{width}(i{width} {a}, i{width} {b})",
                    self.pick(&BINARY_INTRINSICS)
                ),
                6 => format!("{} {} i{width} {a}, {b}", self.pick(&["mul", "shl"]), self.flags()),
                7 => format!(
                    "{} i{width} {a}, {b}",
                    self.pick(&["udiv", "urem", "sdiv", "srem", "lshr", "ashr"])
                ),
                8 | 9 => format!(
                    "{} i{width} {a}, {b}",
                    self.pick(&["and", "and", "or", "or disjoint", "xor"])
                ),
                10 => {
                    let shifted =
                        self.define(format!("shl i{width} {a}, {}", self.rng.clone().u32(1..4)));
                    format!("ashr i{width} {shifted}, {}", self.rng.u32(1..3))
                }
                _ => {
                    let predicate = self.pick(&PREDICATES);
                    let test = self.define(format!("icmp {predicate} i{width} {a}, {b}"));
                    let other = if self.rng.bool() { b } else { k };
                    format!("select i1 {test}, i{width} {other}, i{width} {a}")
                }
            };
            let name = self.define(instruction);
            self.values.push((name, width));
        }
    }

    fn comparison(&mut self, subject: Option<(String, u32)>) -> String {
        let subject = subject.unwrap_or_else(|| self.value());
        let width = self.width().max(subject.1);
        let (a, b) = (self.convert(subject, width), self.operand(width));
        if self.rng.u8(..12) == 0 {
            let name = self.pick(&CHECKED);
            let pair = self.define(format!("call {{ i{width}, i1 }} @llvm.{name}.with.overflow.i{width}(i{width} {a}, i{width} {b})"));
            return self.define(format!("extractvalue {{ i{width}, i1 }} {pair}, 1"));
        }
        let predicate = self.pick(&PREDICATES);
        self.define(format!("icmp {predicate} i{width} {a}, {b}"))
    }

    fn condition(&mut self, subject: Option<(String, u32)>) -> String {
        let first = self.comparison(subject);
        if self.rng.u8(..4) != 0 {
            return first;
        }
        let second = self.comparison(None);
        let joined = match self.rng.u8(..4) {
            0 => format!("and i1 {first}, {second}"),
            1 => format!("or i1 {first}, {second}"),
            2 => format!("select i1 {first}, i1 {second}, i1 false"),
            _ => format!("select i1 {first}, i1 true, i1 {second}"),
        };
        self.define(joined)
    }

    /// Branches to `away` on some condition, and else goes on in a new block.
    fn leave_for(&mut self, away: &str, subject: Option<(String, u32)>) {
        let next = self.fresh("b");
        if self.rng.u8(..12) == 0 {
            let ((name, width), low) =
                (subject.unwrap_or_else(|| self.value()), self.rng.i32(-8..4));
            let (high, (listed, default)) = (
                low + self.rng.i32(1..4),
                if self.rng.bool() { (away, &*next) } else { (&*next, away) },
            );
            self.line(format!("switch i{width} {name}, label %{default} [ i{width} {low}, label %{listed} i{width} {high}, label %{listed} ]"));
        } else {
            let test = self.condition(subject);
            self.line(format!("br i1 {test}, label %{next}, label %{away}"));
        }
        self.begin(&next);
    }

    /// Something that may happen in the middle of a loop.
    fn incident(&mut self, exit: &str) {
        match self.rng.u8(..16) {
            0 | 1 => self.leave_for(exit, None),
            2 => {
                let test = self.comparison(None);
                self.line(format!("call void @llvm.assume(i1 {test})"));
            }
            3..6 => {
                let (join, known, source) = (self.fresh("join"), self.values.len(), self.value());
                let (skipped, test, arm) =
                    (self.convert(source, WIDTH), self.condition(None), self.fresh("arm"));
                self.line(format!("br i1 {test}, label %{arm}, label %{join}"));
                let before = self.block.clone();
                self.begin(&arm);
                self.computations(2);
                match self.rng.u8(..3) {
                    0 => self.line("call void @stop()".into()),
                    1 => self.leave_for(exit, None),
                    _ => {}
                }
                let (taken, after) = (self.operand(WIDTH), self.block.clone());
                self.line(format!("br label %{join}"));
                self.begin(&join);
                self.values.truncate(known);
                let merged = self.define(format!(
                    "phi i{WIDTH} [ {skipped}, %{before} ], [ {taken}, %{after} ]"
                ));
                self.values.push((merged, WIDTH));
            }
            _ => {}
        }
    }

    fn step(&mut self, counter: &str, width: u32) -> String {
        let amount = if self.rng.u8(..4) == 0 {
            self.operand(width)
        } else {
            self.pick(&["1", "1", "1", "-1", "2", "-2", "3", "4"]).into()
        };
        let instruction = match self.rng.u8(..16) {
            0 if !self.tame => format!(
                "{} i{width} {counter}, {amount}",
                self.pick(&["lshr", "ashr", "shl", "mul", "mul nsw", "udiv"])
            ),
            1 if !self.tame => format!("add i{width} {}, 0", self.operand(width)),
            2 if width == WIDE => {
                let cut = self.convert((counter.into(), WIDE), WIDTH);
                format!("add i{width} {}, {amount}", self.convert((cut, WIDTH), WIDE))
            }
            3..6 => format!("sub {} i{width} {counter}, {amount}", self.flags()),
            _ => format!("add {} i{width} {counter}, {amount}", self.flags()),
        };
        self.define(instruction)
    }

    fn nest(&mut self, depth: u32) {
        let (header, latch, exit) = (self.fresh("loop"), self.fresh("latch"), self.fresh("exit"));
        let counters: Vec<_> =
            (0..self.rng.u32(1..3)).map(|_| (self.fresh("%i"), self.width())).collect();
        let starts: Vec<_> = counters.iter().map(|&(_, width)| self.operand(width)).collect();
        let (skip, outside, is_guarded) = (self.fresh("skip"), self.values.len(), self.rng.bool());
        for _ in 0..self.rng.u32(1..3) * u32::from(is_guarded) {
            let subject = self.rng.bool().then(|| (starts[0].clone(), counters[0].1));
            self.leave_for(&skip, subject);
        }
        let entry = self.block.clone();
        self.line(format!("br label %{header}"));
        self.begin(&header);
        for ((name, width), start) in counters.iter().zip(&starts) {
            self.line(format!(
                "{name} = phi i{width} [ {start}, %{entry} ], [ next{name}., %{latch} ]"
            ));
        }
        self.values.extend(counters.iter().cloned());
        self.computations(2);
        let (visible, tests_first) = (self.values.len(), self.rng.bool());
        if tests_first {
            let subject = (self.rng.u8(..4) != 0).then(|| counters[0].clone());
            self.leave_for(&exit, subject);
        }
        self.incident(&exit);
        if depth > 1 && self.rng.u8(..3) == 0 {
            self.nest(depth - 1);
        }
        self.computations(2);
        for (name, width) in counters.iter().rev() {
            let next = self.step(name, *width);
            self.text = self.text.replace(&format!("next{name}."), &next);
            self.values.push((next, *width));
        }
        if !tests_first {
            let subject = self.values.last().cloned().filter(|_| self.rng.u8(..4) != 0);
            self.leave_for(&exit, subject);
        }
        self.line(format!("br label %{latch}"));
        self.begin(&latch);
        self.line(format!("br label %{header}"));
        self.begin(&exit);
        self.values.truncate(visible);
        if is_guarded {
            self.computations(2);
            self.line(format!("br label %{skip}"));
            self.begin(&skip);
            self.values.truncate(outside);
        }
    }
}
