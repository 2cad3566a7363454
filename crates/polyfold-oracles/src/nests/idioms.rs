//! Chooses nests that are built around one idiom, which random statements would seldom hit on.

use super::choose::{Chooser, binary, plus};
use super::{Condition, Element, Ending, Index, LANES, Loop, Nest, Operation, Record, Rows, Step};

use Index::{Best, Constant, Counter};

const N: Index = Index::Size("n");
const M: Index = Index::Size("m");

const RECORDS: [Record; 3] = [Record::Pointer, Record::Slice, Record::Vector];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Idiom {
    /// A stencil whose subscripts are clamped or reflected.
    Clamps,
    /// One whose subscripts wrap around, perhaps at both ends.
    Torus,
    /// A window that moves by `m`, and is padded by a test.
    Padding,
    /// A counter that is split by `/` and `%`.
    Collapse,
    /// Blocks of `m` iterations.
    Blocks,
    /// A packed triangle, whose offsets are computed or counted.
    Triangle,
    /// Strides in bytes.
    ByteStrides,
    /// Two strides of any sign.
    Turn,
    /// Pixels of `m` channels.
    Channels,
    /// A check on a result.
    Assertion,
    /// Loads of sizes and rows behind a gate.
    GatedLoads,
    /// Sweeps until a change is small.
    Convergence,
    /// Several sums, extremes and indices of extremes.
    Totals,
    /// The rows of a sparse matrix.
    Sparse,
    /// Sums in a small local array.
    Lanes,
}

impl Idiom {
    pub(super) const ALL: [Idiom; 15] = {
        use Idiom::*;
        [
            Clamps,
            Torus,
            Padding,
            Collapse,
            Blocks,
            Triangle,
            ByteStrides,
            Turn,
            Channels,
            Assertion,
            GatedLoads,
            Convergence,
            Totals,
            Sparse,
            Lanes,
        ]
    };
}

fn at(array: usize, row: Index, column: Index) -> Element {
    Element { array, subscripts: [row, column] }
}

fn each(first: Index, end: Index, body: Vec<Step>) -> Vec<Step> {
    vec![Step::Loop(Loop { first, end, step: 1, ending: Ending::Rotated, body })]
}

/// Returns loops from 0 to some ends, outermost first.
fn within<const DEPTH: usize>(ends: [Index; DEPTH], body: Vec<Step>) -> Vec<Step> {
    ends.into_iter().rfold(body, |body, end| each(Constant(0), end, body))
}

fn only_if(condition: Condition, body: Vec<Step>) -> Vec<Step> {
    vec![Step::If(condition, [body, Vec::new()])]
}

/// Returns steps that sum up in variable 0, and then store the sum.
fn summed(steps: Vec<Step>, target: Element) -> Vec<Step> {
    [Step::Constant(0)].into_iter().chain(steps).chain([Step::Store(0, target)]).collect()
}

/// Returns steps that add the product of two elements to variable 0.
fn product(a: Element, b: Element) -> Vec<Step> {
    let arithmetic = [(Operation::Multiply, [1, 1, 2]), (Operation::Add, [0, 0, 1])];
    let steps = arithmetic.map(|(operation, variables)| Step::Combine(operation, variables));
    [Step::Load(1, a), Step::Load(2, b)].into_iter().chain(steps).collect()
}

impl Chooser<'_, '_> {
    /// Chooses the steps of a nest, and gives it the arrays that they need.
    pub(super) fn idiom(&mut self, idiom: Idiom, nest: &mut Nest) -> Vec<Step> {
        let number = nest.number;
        let mut hold = |rows: Rows, arrays: &[usize]| {
            for &at in arrays {
                (nest.arrays[at].rows, nest.arrays[at].element) = (rows, number);
            }
        };
        match idiom {
            Idiom::Clamps | Idiom::Torus => self.bordered(idiom == Idiom::Torus),
            Idiom::Padding => {
                hold(Rows::Flat("stride"), &[0, 1, 2]);
                self.padded()
            }
            Idiom::Collapse => {
                let (divisor, pitch) = self.case.pick(&[("m", "m"), ("once", "again")]);
                if !self.case.one_in(3) {
                    hold(Rows::Flat(pitch), &[0, 1]);
                }
                self.collapsed(Index::Size(divisor))
            }
            Idiom::Blocks => {
                let start = binary("mul", Counter(0), M);
                let end = binary("min", binary("add", start.clone(), M), N);
                let body = self.transposition(Counter(2), Counter(1), 3);
                within([plus(binary("div", N, M), 1)], each(start, end, within([N], body)))
            }
            Idiom::Triangle => {
                let (is_written, is_counted) = (self.case.coin(), self.case.coin());
                hold(
                    if is_counted { Rows::Typed } else { Rows::Packed },
                    &[usize::from(!is_written)],
                );
                self.triangular(is_written, is_counted)
            }
            Idiom::ByteStrides => {
                hold(Rows::ByteStrided, &[0, 1, 2]);
                within([N, M], self.transposition(Counter(1), Counter(0), 2))
            }
            Idiom::Turn => {
                hold(Rows::Typed, &[1, 2]);
                hold(Rows::Turned, &[0]);
                within([N, N], self.transposition(Counter(1), Counter(0), 2))
            }
            Idiom::Channels => {
                hold(Rows::Flat("stride"), &[0, 1, 2]);
                let pixel = |array, x| {
                    at(array, Counter(1), binary("add", binary("mul", x, M), Counter(2)))
                };
                let [target, mirrored] =
                    [pixel(0, Counter(0)), pixel(1, binary("sub", plus(N, -1), Counter(0)))];
                within(
                    [N, N, M],
                    self.assignment(3, target.clone(), [target, mirrored.clone(), mirrored]),
                )
            }
            Idiom::Assertion => {
                hold(Rows::Flat("stride"), &[0, 1, 2]);
                for array in &mut nest.arrays {
                    (array.is_checked, array.is_restrict) = (true, true);
                }
                self.asserted()
            }
            Idiom::GatedLoads => {
                if nest.target.pointer_bits == 64 && !self.case.one_in(3) {
                    let record = self.case.pick(&RECORDS);
                    hold(Rows::Listed(record), self.case.pick(&[&[0, 2][..], &[0, 1, 2]]));
                    nest.arrays.iter_mut().for_each(|array| array.is_restrict = false);
                } else {
                    nest.loads_sizes = true;
                }
                nest.returns_variable = false;
                if self.case.one_in(4) { vec![self.gated()] } else { self.chosen_columns() }
            }
            Idiom::Convergence => {
                let element = |down, right| at(0, plus(Counter(2), down), plus(Counter(1), right));
                let mut body = self.assignment(
                    3,
                    element(1, 1),
                    [element(0, 1), element(1, 0), element(2, 1)],
                );
                body.push(Step::Combine(Operation::Select, [2, 0, 2]));
                let mut round = within([N, M], body);
                round.push(Step::Break(Condition::Data(2)));
                within([Constant(3)], round)
            }
            Idiom::Totals => self.totals(),
            Idiom::Lanes => self.lanes(),
            Idiom::Sparse => {
                if nest.target.pointer_bits == 64 && self.case.coin() {
                    hold(Rows::Listed(self.case.pick(&RECORDS)), &[0, 2]);
                    nest.arrays.iter_mut().for_each(|array| array.is_restrict = false);
                }
                let listed = |index| Index::Listed(Box::new(index));
                let term =
                    product(at(1, Constant(0), Counter(2)), at(2, listed(Counter(2)), Counter(1)));
                let row = each(listed(Counter(0)), listed(plus(Counter(0), 1)), term);
                within([N, M], summed(row, at(0, Counter(0), Counter(1))))
            }
        }
    }

    /// Chooses an update of one element from its mirror image in another array.
    fn transposition(&mut self, row: Index, column: Index, depth: usize) -> Vec<Step> {
        let [target, same] = [0, 2].map(|array| at(array, row.clone(), column.clone()));
        self.assignment(depth, target.clone(), [target, at(1, column, row), same])
    }

    fn bordered(&mut self, wraps: bool) -> Vec<Step> {
        let reflects = !wraps && self.case.coin();
        let near = |counter, by: Index| {
            let moved = binary("add", Counter(counter), by);
            match wraps {
                true => binary("rem", binary("add", plus(moved, -1), N), N),
                false if reflects => {
                    let inside =
                        binary("max", plus(moved.clone(), -1), binary("sub", Constant(1), moved));
                    binary(
                        "min",
                        inside.clone(),
                        binary("sub", plus(binary("add", N, N), -2), inside),
                    )
                }
                false => binary("min", plus(binary("max", moved, Constant(1)), -1), plus(N, -1)),
            }
        };
        let target = at(0, Counter(0), Counter(1));
        if self.case.coin() {
            let term =
                product(at(1, Counter(0), near(1, Counter(2))), at(2, Constant(0), Counter(2)));
            return within([N, N], summed(within([Constant(3)], term), target));
        }
        let [left, right] = [0, 2].map(|by| at(1, Counter(0), near(1, Constant(by))));
        let other = at(1, near(0, Constant(self.case.int(0..=2))), Counter(1));
        within([N, N], self.assignment(2, target, [left, right, other]))
    }

    fn padded(&mut self) -> Vec<Step> {
        let is_strided = !self.case.one_in(3);
        let start = if is_strided { binary("mul", Counter(1), M) } else { Counter(1) };
        let column = plus(binary("add", start, Counter(2)), -1);
        let term = product(at(1, Counter(0), column.clone()), at(2, Constant(0), Counter(2)));
        let term = only_if(Condition::Compare("lt", [column.clone(), N]), term);
        let term = only_if(Condition::Compare("ge", [column, Constant(0)]), term);
        within([N, N], summed(within([Constant(3)], term), at(0, Counter(0), Counter(1))))
    }

    /// A thread's share of the iterations may start and end in the middle of a row.
    fn collapsed(&mut self, divisor: Index) -> Vec<Step> {
        let [row, column] = ["div", "rem"].map(|op| binary(op, Counter(0), divisor.clone()));
        let steps = match self.case.coin() {
            true => product(at(1, row.clone(), Counter(1)), at(2, Counter(1), column.clone())),
            false => product(at(1, row.clone(), column.clone()), at(2, Counter(1), Constant(0))),
        };
        let (first, end) =
            (Constant(self.case.int(-1..=3)), plus(binary("mul", N, M), -self.case.int(0..=1)));
        each(first, end, summed(within([Constant(5)], steps), at(0, row, column)))
    }

    fn triangular(&mut self, is_written: bool, is_counted: bool) -> Vec<Step> {
        let packed = |array| match is_counted {
            true => at(array, Constant(0), Best),
            false => at(array, Counter(0), Counter(1)),
        };
        let mut body = match is_written {
            true => summed(
                within([M], product(at(1, Counter(2), Counter(0)), at(2, Counter(2), Counter(1)))),
                packed(0),
            ),
            false => {
                let target = at(0, Counter(0), Counter(2));
                within(
                    [M],
                    self.assignment(
                        3,
                        target.clone(),
                        [target, packed(1), at(2, Counter(1), Counter(2))],
                    ),
                )
            }
        };
        body.extend(is_counted.then_some(Step::Advance));
        // Rows that are too long run into one another.
        let (first, end) = match self.case.below(4) {
            0 => (plus(Counter(0), self.case.int(0..=1)), N),
            _ => (Constant(0), plus(Counter(0), self.case.pick(&[1, 1, 0, 2]))),
        };
        within([N], each(first, end, body))
    }

    fn asserted(&mut self) -> Vec<Step> {
        let source = self.case.pick(&[1, 1, 1, 0]);
        let term = product(
            at(source, binary("add", Counter(1), Counter(2)), Counter(0)),
            at(2, Constant(0), Counter(2)),
        );
        let mut body = summed(within([Constant(3)], term), at(0, Counter(1), Counter(0)));
        body.insert(self.case.int(2..=3), Step::Assert(Condition::Usual(0)));
        within([N, M], body)
    }

    /// Chooses a scan down the columns that a test on data picks. Only the scan needs `m`.
    fn chosen_columns(&mut self) -> Vec<Step> {
        let element = |array, down| at(array, plus(Counter(1), down), Counter(0));
        let update =
            self.assignment(2, element(0, 1), [element(0, 0), element(2, 0), element(2, 1)]);
        let mut body = vec![Step::Load(1, at(1, Constant(0), Counter(0)))];
        body.extend(only_if(Condition::Data(1), within([M], update)));
        within([N], body)
    }

    /// Chooses sums for a few rows at once. They may go on from the last column, and a size may say
    /// how many are updated.
    fn lanes(&mut self) -> Vec<Step> {
        let all = || Constant(LANES);
        let clear = |depth| within([all()], vec![Step::Constant(0), Step::Keep(0, Counter(depth))]);
        let mut update = vec![Step::Recall(0, Counter(2))];
        update.extend(product(at(1, Counter(2), Counter(1)), at(2, Counter(1), Counter(0))));
        update.push(Step::Keep(0, Counter(2)));
        if self.case.one_in(4) {
            update = only_if(self.condition(3), update);
        }
        let some = self.case.pick(&[all(), all(), Constant(LANES - 1), binary("min", M, all())]);
        let result =
            vec![Step::Recall(0, Counter(1)), Step::Store(0, at(0, Counter(1), Counter(0)))];
        let (mut steps, mut body) = match self.case.one_in(4) {
            true => (clear(0), Vec::new()),
            false => (Vec::new(), clear(1)),
        };
        body.extend(within([M, some], update).into_iter().chain(within([all()], result)));
        steps.extend(within([N], body));
        steps
    }

    /// Chooses reductions of a matrix, in the order of its columns.
    fn totals(&mut self) -> Vec<Step> {
        let mut body = vec![Step::Load(2, at(1, Counter(1), Counter(0)))];
        body.extend(self.case.one_in(3).then_some(Step::Combine(Operation::Magnitude, [2, 2, 2])));
        for total in 0..self.case.int(1..=2) {
            let mut update = Vec::new();
            match self.case.below(4) {
                0 => update.push(self.combine([total, total, 2])),
                1 => {
                    update = only_if(
                        Condition::Less([total, 2]),
                        vec![Step::Combine(Operation::Copy, [total, 2, 2])],
                    )
                }
                2 => update.push(Step::Combine(Operation::Select, [total, 2, total])),
                _ => update.extend([
                    Step::Select(Some(Condition::Less([2, total]))),
                    Step::Combine(Operation::Select, [total, 2, total]),
                ]),
            }
            body.extend(if self.case.one_in(3) {
                only_if(Condition::Data(2), update)
            } else {
                update
            });
        }
        let mut steps = vec![self.around(0..2, body)];
        steps.extend([
            Step::Store(0, at(0, Constant(0), Constant(0))),
            Step::Store(1, at(0, Constant(1), Best)),
        ]);
        steps
    }
}
