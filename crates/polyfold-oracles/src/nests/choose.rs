//! Chooses the syntax of a nest.
//!
//! Each nest first draws the few oddities that it may have. A nest with all of them at once would
//! seldom have a model, and so test nothing (Groce et al., "Swarm testing", 2012).

use std::ops::Range;

use super::{
    Array, Condition, Element, Ending, Idiom, Index, IndexType, Loop, Nest, Number, Operation,
    Record, Rows, Step, Target, VARIABLES,
};
use crate::Case;

const MAX_DEPTH: usize = 3;

const X86_64: Target = Target {
    triple: "x86_64-linux-gnu",
    layout: "e-i64:64-n8:16:32:64-S128",
    features: "+avx,+avx2",
    pointer_bits: 64,
};
const AARCH64: Target = Target {
    triple: "aarch64-linux-gnu",
    layout: "e-i64:64-n32:64-S128",
    features: "+neon",
    ..X86_64
};
const I686: Target = Target {
    triple: "i686-linux-gnu",
    layout: "e-p:32:32-f64:32:64-n8:16:32-S128",
    pointer_bits: 32,
    ..X86_64
};
const TARGETS: [Target; 6] = [
    X86_64,
    Target { features: "+avx,+avx2,+avx512f,+avx512bw", ..X86_64 },
    Target { features: "+sse2", ..X86_64 },
    AARCH64,
    I686,
    Target {
        triple: "armv7-none-eabihf",
        layout: "e-p:32:32-i64:64-n32-S64",
        features: "+neon",
        ..I686
    },
];

#[derive(Clone, Copy, PartialEq)]
enum Oddity {
    Bounds,
    Steps,
    Subscripts,
    Operations,
    Elements,
    Checks,
    LoadedSizes,
    Gathers,
    Fills,
    Swaps,
    Barriers,
    Breaks,
    Tables,
    Strides,
    Wraparounds,
    Lookups,
    Searches,
    Gates,
}

/// Each with the number of nests of which one may have it.
const ODDITIES: [(Oddity, usize); 18] = [
    (Oddity::Bounds, 2),
    (Oddity::Steps, 3),
    (Oddity::Subscripts, 3),
    (Oddity::Operations, 2),
    (Oddity::Elements, 5),
    (Oddity::Checks, 5),
    (Oddity::LoadedSizes, 8),
    (Oddity::Gathers, 8),
    (Oddity::Fills, 8),
    (Oddity::Swaps, 10),
    (Oddity::Barriers, 10),
    (Oddity::Breaks, 8),
    (Oddity::Tables, 4),
    (Oddity::Strides, 10),
    (Oddity::Wraparounds, 8),
    (Oddity::Lookups, 8),
    (Oddity::Searches, 10),
    (Oddity::Gates, 10),
];

pub(super) struct Chooser<'c, 'a> {
    pub(super) case: &'c mut Case<'a>,
    oddities: Vec<Oddity>,
    /// Elements are often used again, so that loads and stores meet. Each comes with its depth.
    recent: Vec<(Element, usize)>,
}

pub(super) fn nest(case: &mut Case<'_>, is_any: bool) -> Nest {
    let drawn = ODDITIES.into_iter().filter(|&(_, count)| is_any && case.one_in(count));
    let oddities = drawn.map(|(oddity, _)| oddity).collect();
    let mut chooser = Chooser { case, oddities, recent: Vec::new() };
    let number = Number::Float(64);
    let mut nest = Nest {
        target: X86_64,
        index: IndexType { bits: 64, is_signed: true, has_flags: true },
        number,
        arrays: [Array { element: number, rows: Rows::Typed, is_restrict: true, is_checked: false };
            3],
        loads_sizes: chooser.oddities.contains(&Oddity::LoadedSizes),
        freezes_checks: is_any && chooser.case.one_in(4),
        has_messages: is_any && chooser.case.one_in(4),
        idiom: None,
        steps: Vec::new(),
        returns_variable: chooser.case.one_in(4),
    };
    if !is_any {
        nest.steps.push(chooser.nest(0));
        return nest;
    }
    chooser.vary_types(&mut nest);
    if chooser.case.one_in(3) {
        let idiom = chooser.case.pick(&Idiom::ALL);
        nest.steps = chooser.idiom(idiom, &mut nest);
        nest.idiom = Some(idiom);
        return nest;
    }
    for position in 0..chooser.case.pick(&[1, 1, 1, 1, 2, 3]) {
        // Later nests are often regions of their own, which take values from the earlier ones.
        if position > 0 && chooser.case.coin() {
            nest.steps.push(Step::Barrier);
        }
        nest.steps.extend(match chooser.case.below(9) {
            _ if chooser.odd(Oddity::Searches, 2) => vec![chooser.search()],
            _ if chooser.odd(Oddity::Gates, 2) => vec![chooser.gated()],
            0..3 => vec![chooser.nest(0)],
            3 => vec![chooser.kernel(0..2, 0)],
            4 => vec![chooser.kernel(0..3, 0)],
            5 => vec![chooser.stencil()],
            6 => vec![chooser.contraction()],
            7 => vec![chooser.sweep()],
            _ => chooser.chain(),
        });
    }
    nest
}

pub(super) fn binary(op: &'static str, a: Index, b: Index) -> Index {
    Index::Binary(op, Box::new([a, b]))
}

pub(super) fn plus(index: Index, constant: i64) -> Index {
    binary("add", index, Index::Constant(constant))
}

impl Chooser<'_, '_> {
    /// Returns whether to use an oddity here: one time in `count`, if the nest may have it.
    fn odd(&mut self, oddity: Oddity, count: usize) -> bool {
        self.oddities.contains(&oddity) && self.case.one_in(count)
    }

    fn vary_types(&mut self, nest: &mut Nest) {
        use Number::{Float, Int};
        nest.target = self.case.pick(&TARGETS);
        let bits = self.case.pick(&[64, 64, 64, 32, 32, 32, 16, 8]);
        let is_signed = !self.case.one_in(3);
        nest.index = IndexType { bits, is_signed, has_flags: bits > 8 && self.case.coin() };
        nest.number = self.case.pick(&[Float(64), Float(64), Float(32), Int(32), Int(64), Int(16)]);
        for array in &mut nest.arrays {
            array.element = match (self.odd(Oddity::Elements, 2), nest.number) {
                (false, number) => number,
                (true, Float(_)) => Float(self.case.pick(&[64, 32])),
                (true, Int(_)) => Int(self.case.pick(&[64, 32, 16, 8])),
            };
            let stride = Rows::Flat("stride");
            array.rows =
                self.case.pick(&[Rows::Typed, Rows::Bytes, stride, stride, Rows::Flat("m")]);
            array.is_restrict = self.case.one_in(4);
            array.is_checked = self.odd(Oddity::Checks, 2);
            if self.odd(Oddity::Strides, 1) && !self.case.one_in(4) {
                array.rows = Rows::Strided;
            }
        }
        if self.oddities.contains(&Oddity::Tables) && nest.target.pointer_bits == 64 {
            let record = self.case.pick(&[Record::Pointer, Record::Slice, Record::Vector]);
            let (is_checked, is_swapped) =
                (self.case.coin(), self.oddities.contains(&Oddity::Swaps));
            for array in &mut nest.arrays {
                if is_swapped || !self.case.one_in(4) {
                    *array = Array {
                        rows: Rows::Listed(record),
                        is_restrict: false,
                        is_checked,
                        ..*array
                    };
                }
            }
        }
    }

    fn variable(&mut self) -> usize {
        self.case.below(VARIABLES).min(self.case.below(VARIABLES))
    }

    fn counter(&mut self, depth: usize) -> Index {
        Index::Counter(self.case.below(depth))
    }

    fn size(&mut self) -> Index {
        Index::Size(self.case.pick(&["n", "n", "n", "m"]))
    }

    fn subscript(&mut self, position: usize, depth: usize) -> Index {
        let counter = self.counter(depth);
        if self.odd(Oddity::Gathers, 6) {
            return Index::Data(self.variable());
        }
        if self.odd(Oddity::Lookups, 2) {
            return Index::Listed(Box::new(counter));
        }
        if self.odd(Oddity::Wraparounds, 2) {
            let (size, other) = (self.size(), self.counter(depth));
            let ahead = self.case.pick(&[other, Index::Constant(1), plus(size.clone(), -1)]);
            return binary("urem", binary("add", counter, ahead), size);
        }
        if self.odd(Oddity::Subscripts, 4) {
            return match self.case.below(5) {
                0 => binary("add", counter, self.counter(depth)),
                1 => binary("sub", plus(self.size(), -1), counter),
                2 => binary("mul", counter, Index::Constant(2)),
                3 => binary("udiv", counter, Index::Constant(self.case.int(2..=3))),
                _ => binary("urem", counter, Index::Constant(self.case.int(2..=3))),
            };
        }
        match self.case.below(8) {
            0..4 if position < depth => Index::Counter(position),
            0..4 => Index::Constant(0),
            4 => Index::Counter(depth - 1),
            5 | 6 => plus(counter, self.case.pick(&[0, 0, 1, 1, 2])),
            _ => Index::Constant(self.case.int(0..=1)),
        }
    }

    fn element(&mut self, depth: usize) -> Element {
        let in_scope: Vec<_> = self.recent.iter().filter(|it| it.1 <= depth).cloned().collect();
        if !in_scope.is_empty() && self.case.one_in(3) {
            return self.case.pick(&in_scope).0;
        }
        let subscripts = [0, 1].map(|position| self.subscript(position, depth));
        let element = Element { array: self.case.below(3), subscripts };
        self.recent.push((element.clone(), depth));
        element
    }

    pub(super) fn condition(&mut self, depth: usize) -> Condition {
        let other = match self.case.below(5) {
            0..3 => Index::Constant(self.case.int(0..=2)),
            3 => self.counter(depth),
            _ => return Condition::Data(self.variable()),
        };
        let own = match self.odd(Oddity::Subscripts, 2) {
            true => self.subscript(0, depth),
            false => self.counter(depth),
        };
        Condition::Compare(self.case.pick(&["eq", "ge", "lt", "ne"]), [own, other])
    }

    pub(super) fn combine(&mut self, variables: [usize; 3]) -> Step {
        use Operation::{Add, Divide, Max, Multiply, MultiplyAdd, Select, Subtract};
        let operation = match self.odd(Oddity::Operations, 2) {
            true => self.case.pick(&[Subtract, Multiply, MultiplyAdd, Max, Select, Divide]),
            false => Add,
        };
        Step::Combine(operation, variables)
    }

    /// Chooses a loop around what `body` chooses.
    fn counted(&mut self, depth: usize, body: impl FnOnce(&mut Self) -> Vec<Step>) -> Step {
        let mut first = Index::Constant(0);
        let mut end = match self.case.below(12) {
            9 | 10 if depth > 0 => self.counter(depth),
            11 => Index::Constant(self.case.int(2..=3)),
            _ => self.size(),
        };
        if depth > 0 && self.odd(Oddity::Tables, 8) {
            end = Index::Length(self.case.below(3), Box::new(self.counter(depth)));
        }
        if self.odd(Oddity::Bounds, 2) {
            match self.case.below(if depth > 0 { 5 } else { 3 }) {
                0 => first = Index::Constant(1),
                1 => end = plus(end, self.case.pick(&[1, -1])),
                2 => end = Index::Constant(self.case.pick(&[8, 9, 16, 19])),
                3 => first = plus(self.counter(depth), self.case.int(0..=1)),
                _ => end = binary("min", plus(self.counter(depth), 3), end),
            }
        }
        let step = if self.odd(Oddity::Steps, 2) { self.case.pick(&[-1, 2, 3, -1]) } else { 1 };
        let ending = match self.odd(Oddity::Steps, 2) {
            true => self.case.pick(&[Ending::Exact, Ending::TestFirst]),
            false => Ending::Rotated,
        };
        Step::Loop(Loop { first, end, step, ending, body: body(self) })
    }

    /// Chooses a nest of any shape.
    fn nest(&mut self, depth: usize) -> Step {
        self.counted(depth, |this| this.steps(depth + 1, true))
    }

    /// Chooses a perfect nest around updates of one array, which is what tiles, jams and vectors
    /// need. Its loops have these depths.
    fn kernel(&mut self, loops: Range<usize>, written: usize) -> Step {
        let updates = 0..self.case.pick(&[1, 1, 1, 2]);
        let body = updates.flat_map(|_| self.update(loops.clone(), written)).collect();
        self.around(loops, body)
    }

    pub(super) fn around(&mut self, loops: Range<usize>, body: Vec<Step>) -> Step {
        let mut nest = loops.rfold(body, |body, depth| vec![self.counted(depth, |_| body)]);
        nest.pop().expect("there is a loop")
    }

    /// Chooses a product of matrices, each of which may be transposed. Its operands get packed.
    fn contraction(&mut self) -> Step {
        let mut depths = [0, 1, 2];
        self.case.shuffle(&mut depths);
        let [i, j, k] = depths;
        let [target, a, b] = [(0, [i, j]), (1, [i, k]), (2, [k, j])].map(|(array, mut depths)| {
            self.case.shuffle(&mut depths);
            Element { array, subscripts: depths.map(Index::Counter) }
        });
        let body = self.assignment(3, target.clone(), [target, a, b]);
        self.around(0..3, body)
    }

    /// Chooses a loop down a column, which runs only where an element of another array says so.
    pub(super) fn gated(&mut self) -> Step {
        let depth = self.case.int(1..=2);
        let at = |array, row, column| Element { array, subscripts: [row, Index::Counter(column)] };
        let (down, target) = (Index::Counter(depth), at(0, plus(Index::Counter(depth), 1), 0));
        let source = at(self.case.pick(&[0, 2]), down.clone(), 0);
        let update =
            self.assignment(depth + 1, target.clone(), [target, source, at(2, down, depth - 1)]);
        let mut arms = [vec![self.around(depth..depth + 1, update)], Vec::new()];
        self.case.shuffle(&mut arms);
        let test = Step::Load(1, at(1, Index::Counter(depth - 1), 0));
        self.around(0..depth, vec![test, Step::If(Condition::Data(1), arms)])
    }

    /// Chooses a search in each row, and an update of the row that it selects.
    fn search(&mut self) -> Step {
        let at = |array, row| Element { array, subscripts: [row, Index::Counter(1)] };
        let look =
            vec![Step::Load(1, at(1, Index::Counter(0))), Step::Select(Some(Condition::Data(1)))];
        let source = self.case.pick(&[0, 2]);
        let update = self.assignment(
            2,
            at(0, Index::Best),
            [at(0, Index::Best), at(1, Index::Counter(0)), at(source, Index::Best)],
        );
        let body = vec![Step::Select(None), self.around(1..2, look), self.around(1..2, update)];
        self.around(0..1, body)
    }

    /// Chooses an update in place from the left neighbour and two others, for wavefronts.
    fn sweep(&mut self) -> Step {
        let row = self.case.pick(&[0, 0, 1]);
        let at = |[down, right]: [i64; 2]| Element {
            array: 0,
            subscripts: [plus(Index::Counter(row), down), plus(Index::Counter(row + 1), right)],
        };
        let [a, b] = [(); 2].map(|()| at([self.case.int(0..=2), self.case.int(0..=3)]));
        let body = self.assignment(row + 2, at([1, 1]), [at([1, 0]), a, b]);
        self.around(0..row + 2, body)
    }

    /// Chooses nests of which each reads what the last has written, for fusion. Some read ahead,
    /// which forbids it.
    fn chain(&mut self) -> Vec<Step> {
        let at = |array: usize, [down, right]: [i64; 2]| Element {
            array: array % 3,
            subscripts: [plus(Index::Counter(0), down), plus(Index::Counter(1), right)],
        };
        let links = 0..self.case.pick(&[2, 2, 3]);
        let link = |written| {
            let shift = self.case.pick(&[[1, 1], [1, 1], [0, 1], [1, 0], [2, 1], [1, 2]]);
            let operands = [at(written + 2, shift), at(written + 2, [1, 1]), at(written, [1, 1])];
            let body = self.assignment(2, at(written, [1, 1]), operands);
            self.around(0..2, body)
        };
        links.map(link).collect()
    }

    /// Chooses steps in time, each of which sweeps over one array or two.
    fn stencil(&mut self) -> Step {
        let loops = 1..self.case.int(2..=3);
        let sweeps = 0..self.case.int(1..=2);
        self.counted(0, |this| sweeps.map(|written| this.kernel(loops.clone(), written)).collect())
    }

    /// Chooses an element that two of the loops index. Under a loop of time they keep their order,
    /// and reach a neighbour.
    fn regular_element(&mut self, loops: Range<usize>, array: usize) -> Element {
        if self.odd(Oddity::Subscripts, 4) || self.odd(Oddity::Gathers, 4) {
            return self.element(loops.end);
        }
        if self.odd(Oddity::Lookups, 3) || self.odd(Oddity::Wraparounds, 3) {
            return Element {
                array,
                subscripts: [0, 1].map(|position| self.subscript(position, loops.end)),
            };
        }
        let mut order: Vec<_> = loops.clone().map(Index::Counter).collect();
        if loops.start == 0 {
            self.case.shuffle(&mut order);
        }
        let subscripts = [(); 2].map(|()| match order.pop() {
            Some(counter) if loops.start > 0 || self.case.one_in(12) => {
                plus(counter, self.case.int(0..=2))
            }
            Some(counter) if !self.case.one_in(12) => counter,
            _ => Index::Constant(0),
        });
        let [column, row] = subscripts;
        Element { array, subscripts: [row, column] }
    }

    /// Chooses the likes of `A[i][j] += B[i][k] * C[k][j]` and `A[i][j] = B[i][j + 1] + B[i + 1][j]`.
    fn update(&mut self, loops: Range<usize>, written: usize) -> Vec<Step> {
        let (depth, target) = (loops.end, self.regular_element(loops.clone(), written));
        let [other, a, b] = [(); 3].map(|()| {
            let array = (written + self.case.pick(&[1, 2, 1, 2, 1, 0])) % 3;
            self.regular_element(loops.clone(), array)
        });
        let first = if self.case.one_in(4) { other } else { target.clone() };
        self.assignment(depth, target, [first, a, b])
    }

    pub(super) fn assignment(
        &mut self,
        depth: usize,
        target: Element,
        operands: [Element; 3],
    ) -> Vec<Step> {
        let [first, a, b] = operands;
        let mut steps = vec![
            Step::Load(0, first),
            Step::Load(1, a),
            Step::Load(2, b),
            self.combine([1, 1, 2]),
            self.combine([0, 0, 1]),
            Step::Store(0, target),
        ];
        if self.case.one_in(8) {
            let conditional = steps.split_off(self.case.pick(&[5, 2]));
            steps.push(Step::If(self.condition(depth), [conditional, Vec::new()]));
        }
        steps
    }

    fn odd_step(&mut self, depth: usize) -> Option<Step> {
        if self.odd(Oddity::Fills, 4) {
            let (to, from) = (self.element(depth), self.element(depth));
            let count = if self.case.coin() { self.size() } else { Index::Constant(2) };
            Some(Step::Fill(to, self.case.coin().then_some(from), count))
        } else if self.odd(Oddity::Swaps, 2 * depth * depth) {
            Some(Step::Swap(0, self.case.int(1..=2)))
        } else if self.odd(Oddity::Barriers, 2 * depth * depth) {
            Some(Step::Barrier)
        } else {
            self.odd(Oddity::Breaks, 4).then(|| Step::Break(self.condition(depth)))
        }
    }

    fn steps(&mut self, depth: usize, is_body: bool) -> Vec<Step> {
        let mut steps = Vec::new();
        let mut may_nest = is_body && depth < MAX_DEPTH;
        for _ in 0..self.case.int(1..=if is_body { 4 } else { 2 }) {
            steps.extend(self.odd_step(depth));
            let (x, y, z) = (self.variable(), self.variable(), self.variable());
            match self.case.below(14) {
                0 | 1 => steps.push(Step::Store(x, self.element(depth))),
                2 | 3 => steps.push(Step::Load(x, self.element(depth))),
                4 if self.case.coin() => steps.push(Step::Constant(x)),
                4 => steps.push(Step::Convert(x, self.case.below(depth))),
                5 if is_body => {
                    let (condition, then) = (self.condition(depth), self.steps(depth, false));
                    let otherwise =
                        if self.case.coin() { self.steps(depth, false) } else { Vec::new() };
                    steps.push(Step::If(condition, [then, otherwise]));
                }
                6 if may_nest => steps.push(self.nest(depth)),
                7..=10 if may_nest => {
                    may_nest = self.case.one_in(4);
                    let element = self.element(depth);
                    let start = match self.case.coin() {
                        true => Step::Load(x, element.clone()),
                        false => Step::Constant(x),
                    };
                    steps.extend([start, self.nest(depth), Step::Store(x, element)]);
                }
                7 | 8 => steps.push(self.combine([x, y, z])),
                _ => {
                    let operand = VARIABLES - 1;
                    steps.push(Step::Load(operand, self.element(depth)));
                    steps.push(self.combine([x, x, operand]));
                }
            }
        }
        steps
    }
}
