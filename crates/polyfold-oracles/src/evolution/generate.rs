//! Random functions of three narrow integers, with guards, nested loops and several exits.

use std::fmt::Write;

use crate::Case;
use crate::listing::Listing;

/// The width of the arguments. It is small, so that wrapping is common.
pub(super) const WIDTH: u32 = 4;
const WIDE: u32 = 7;

struct Generator<'c, 'a> {
    case: &'c mut Case<'a>,
    out: Listing,
    /// The values that dominate the end of the text, with their widths.
    values: Vec<(String, u32)>,
    /// Whether to leave out what has no affine form.
    tame: bool,
}

/// The text of a module with one function.
pub(super) fn module(case: &mut Case<'_>) -> String {
    let attribute = if case.one_in(4) { "mustprogress" } else { "" };
    let values = ["%a", "%b", "%c"].map(|name| (name.into(), WIDTH)).into();
    let mut generator = Generator { tame: case.coin(), case, out: Listing::default(), values };
    generator.out.begin("entry");
    generator.computations(3);
    generator.nest(2);
    generator.computations(4);
    if generator.case.one_in(4) {
        generator.nest(1);
    }
    let header = format!("define void @f(i{WIDTH} %a, i{WIDTH} %b, i{WIDTH} %c) {attribute}");
    format!("{header} {{\n{}  ret void\n}}\n{}", generator.out.text, declarations())
}

/// Returns the declarations of all that an audited function may call.
pub fn declarations() -> String {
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

impl Generator<'_, '_> {
    fn constant(&mut self) -> String {
        if self.case.coin() { self.case.int(-2..=3) } else { self.case.int(-8..=7) }.to_string()
    }

    fn convert(&mut self, (name, from): (String, u32), to: u32) -> String {
        let op = if from > to { "trunc" } else { self.case.pick(&["zext", "sext"]) };
        if from == to { name } else { self.out.define(format!("{op} i{from} {name} to i{to}")) }
    }

    /// A value, more often a recent one.
    fn value(&mut self) -> (String, u32) {
        let count = self.values.len();
        self.values[self.case.below(count).max(self.case.below(count))].clone()
    }

    fn operand(&mut self, width: u32) -> String {
        let value = match self.case.below(3) {
            0 => return self.constant(),
            1 => self.values[self.case.below(3)].clone(),
            _ => self.value(),
        };
        self.convert(value, width)
    }

    fn width(&mut self) -> u32 {
        if self.case.one_in(5) { WIDE } else { WIDTH }
    }

    fn flags(&mut self) -> &'static str {
        self.case.pick(&["", "", "", "nsw", "nsw", "nuw", "nuw nsw"])
    }

    fn computations(&mut self, most: u32) {
        for _ in 0..self.case.int(0..=most) {
            let (width, source) = (self.width(), self.value());
            let (a, b, k) = (self.convert(source, width), self.operand(width), self.constant());
            let instruction = match self.case.below(if self.tame { 6 } else { 12 }) {
                0..3 => {
                    format!(
                        "{} {} i{width} {a}, {b}",
                        self.case.pick(&["add", "sub"]),
                        self.flags()
                    )
                }
                3 => format!("mul {} i{width} {a}, {k}", self.flags()),
                4 => format!(
                    "{} i{width} {a}, {}",
                    self.case.pick(&["udiv", "urem", "shl", "lshr", "and"]),
                    self.case.int(1..=3)
                ),
                5 => format!(
                    "call i{width} @llvm.{}.i{width}(i{width} {a}, i{width} {b})",
                    self.case.pick(&BINARY_INTRINSICS)
                ),
                6 => format!(
                    "{} {} i{width} {a}, {b}",
                    self.case.pick(&["mul", "shl"]),
                    self.flags()
                ),
                7 => format!(
                    "{} i{width} {a}, {b}",
                    self.case.pick(&["udiv", "urem", "sdiv", "srem", "lshr", "ashr"])
                ),
                8 | 9 => format!(
                    "{} i{width} {a}, {b}",
                    self.case.pick(&["and", "and", "or", "or disjoint", "xor"])
                ),
                10 => {
                    let shifted =
                        self.out.define(format!("shl i{width} {a}, {}", self.case.int(1..=3)));
                    format!("ashr i{width} {shifted}, {}", self.case.int(1..=2))
                }
                _ => {
                    let predicate = self.case.pick(&PREDICATES);
                    let test = self.out.define(format!("icmp {predicate} i{width} {a}, {b}"));
                    let other = if self.case.coin() { b } else { k };
                    format!("select i1 {test}, i{width} {other}, i{width} {a}")
                }
            };
            let name = self.out.define(instruction);
            self.values.push((name, width));
        }
    }

    fn comparison(&mut self, subject: Option<(String, u32)>) -> String {
        let subject = subject.unwrap_or_else(|| self.value());
        let width = self.width().max(subject.1);
        let (a, b) = (self.convert(subject, width), self.operand(width));
        if self.case.one_in(12) {
            let name = self.case.pick(&CHECKED);
            let pair = self.out.define(format!("call {{ i{width}, i1 }} @llvm.{name}.with.overflow.i{width}(i{width} {a}, i{width} {b})"));
            return self.out.define(format!("extractvalue {{ i{width}, i1 }} {pair}, 1"));
        }
        let predicate = self.case.pick(&PREDICATES);
        self.out.define(format!("icmp {predicate} i{width} {a}, {b}"))
    }

    fn condition(&mut self, subject: Option<(String, u32)>) -> String {
        let first = self.comparison(subject);
        if !self.case.one_in(4) {
            return first;
        }
        let second = self.comparison(None);
        let joined = match self.case.below(4) {
            0 => format!("and i1 {first}, {second}"),
            1 => format!("or i1 {first}, {second}"),
            2 => format!("select i1 {first}, i1 {second}, i1 false"),
            _ => format!("select i1 {first}, i1 true, i1 {second}"),
        };
        self.out.define(joined)
    }

    /// Branches to `away` on some condition, and else goes on in a new block.
    fn leave_for(&mut self, away: &str, subject: Option<(String, u32)>) {
        let next = self.out.fresh("b");
        if self.case.one_in(12) {
            let ((name, width), low) =
                (subject.unwrap_or_else(|| self.value()), self.case.int(-8..=3));
            let (high, (listed, default)) = (
                low + self.case.int(1..=3),
                if self.case.coin() { (away, &*next) } else { (&*next, away) },
            );
            self.out.line(format!("switch i{width} {name}, label %{default} [ i{width} {low}, label %{listed} i{width} {high}, label %{listed} ]"));
        } else {
            let test = self.condition(subject);
            self.out.line(format!("br i1 {test}, label %{next}, label %{away}"));
        }
        self.out.begin(&next);
    }

    /// Something that may happen in the middle of a loop.
    fn incident(&mut self, exit: &str) {
        match self.case.below(16) {
            0 | 1 => self.leave_for(exit, None),
            2 => {
                let test = self.comparison(None);
                self.out.line(format!("call void @llvm.assume(i1 {test})"));
            }
            3..6 => {
                let (join, known, source) =
                    (self.out.fresh("join"), self.values.len(), self.value());
                let (skipped, test, arm) =
                    (self.convert(source, WIDTH), self.condition(None), self.out.fresh("arm"));
                self.out.line(format!("br i1 {test}, label %{arm}, label %{join}"));
                let before = self.out.block.clone();
                self.out.begin(&arm);
                self.computations(2);
                match self.case.below(3) {
                    0 => self.out.line("call void @stop()"),
                    1 => self.leave_for(exit, None),
                    _ => {}
                }
                let (taken, after) = (self.operand(WIDTH), self.out.block.clone());
                self.out.line(format!("br label %{join}"));
                self.out.begin(&join);
                self.values.truncate(known);
                let merged = self.out.define(format!(
                    "phi i{WIDTH} [ {skipped}, %{before} ], [ {taken}, %{after} ]"
                ));
                self.values.push((merged, WIDTH));
            }
            _ => {}
        }
    }

    fn step(&mut self, counter: &str, width: u32) -> String {
        let amount = if self.case.one_in(4) {
            self.operand(width)
        } else {
            self.case.pick(&["1", "1", "1", "-1", "2", "-2", "3", "4"]).into()
        };
        let instruction = match self.case.below(16) {
            0 if !self.tame => format!(
                "{} i{width} {counter}, {amount}",
                self.case.pick(&["lshr", "ashr", "shl", "mul", "mul nsw", "udiv"])
            ),
            1 if !self.tame => format!("add i{width} {}, 0", self.operand(width)),
            2 if width == WIDE => {
                let cut = self.convert((counter.into(), WIDE), WIDTH);
                format!("add i{width} {}, {amount}", self.convert((cut, WIDTH), WIDE))
            }
            3..6 => format!("sub {} i{width} {counter}, {amount}", self.flags()),
            _ => format!("add {} i{width} {counter}, {amount}", self.flags()),
        };
        self.out.define(instruction)
    }

    fn nest(&mut self, depth: u32) {
        let (header, latch, exit) =
            (self.out.fresh("loop"), self.out.fresh("latch"), self.out.fresh("exit"));
        let counters: Vec<_> =
            (0..self.case.int(1..=2)).map(|_| (self.out.fresh("%i"), self.width())).collect();
        let starts: Vec<_> = counters.iter().map(|&(_, width)| self.operand(width)).collect();
        let (skip, outside, is_guarded) =
            (self.out.fresh("skip"), self.values.len(), self.case.coin());
        for _ in 0..self.case.int(1..=2) * u32::from(is_guarded) {
            let subject = self.case.coin().then(|| (starts[0].clone(), counters[0].1));
            self.leave_for(&skip, subject);
        }
        let entry = self.out.block.clone();
        self.out.line(format!("br label %{header}"));
        self.out.begin(&header);
        for ((name, width), start) in counters.iter().zip(&starts) {
            self.out.line(format!(
                "{name} = phi i{width} [ {start}, %{entry} ], [ <{name}>, %{latch} ]"
            ));
        }
        self.values.extend(counters.iter().cloned());
        self.computations(2);
        let (visible, tests_first) = (self.values.len(), self.case.coin());
        if tests_first {
            let subject = (!self.case.one_in(4)).then(|| counters[0].clone());
            self.leave_for(&exit, subject);
        }
        self.incident(&exit);
        if depth > 1 && self.case.one_in(3) {
            self.nest(depth - 1);
        }
        self.computations(2);
        for (name, width) in counters.iter().rev() {
            let next = self.step(name, *width);
            self.out.fill(name, &next);
            self.values.push((next, *width));
        }
        if !tests_first {
            let subject = self.values.last().cloned().filter(|_| !self.case.one_in(4));
            self.leave_for(&exit, subject);
        }
        self.out.line(format!("br label %{latch}"));
        self.out.begin(&latch);
        self.out.line(format!("br label %{header}"));
        self.out.begin(&exit);
        self.values.truncate(visible);
        if is_guarded {
            self.computations(2);
            self.out.line(format!("br label %{skip}"));
            self.out.begin(&skip);
            self.values.truncate(outside);
        }
    }
}
