//! The guard's walks over tables. Each is a function of its own, which calls nothing.
//!
//! Sorting would show that rows are apart, but it needs memory for all of them. An allocator leaves most rows in
//! rising or falling order, so the table is cut into *runs*, in each of which one row ends before the
//! next begins. Every other row is then looked up in the run by binary search. For the addresses
//! `90 10 20 30 40` the runs are `90 10` and `20 30 40`. A run costs one pass over the tables, so the
//! model says how many are worth it. Where pivoting has shuffled the rows, a few hundred at a time are
//! sorted on the stack, and serve as one run.

use polyfold_ir::{BinaryOp, BlockId, CastOp, IntPredicate, Type, ValueId};
use polyfold_scop::{Entries, Length, Table};

use super::Emitter;
use super::tables::Located;

use BinaryOp::{Add, And, Mul, Sub};
use IntPredicate::{Sgt, Sle, Slt};

/// A walk fails at an address with a higher bit, so that adding a few offsets cannot overflow.
const ADDRESS_BITS: u32 = 60;

/// The rows that are sorted at once. Their addresses take 2 KiB.
const BATCH: i64 = 256;

/// A shorter run is replaced by a sorted batch, if more than [`SPARE_RUNS`] are still allowed.
const SHORT_RUN: i64 = 16;
const SPARE_RUNS: i64 = 9;

/// Rows, by the values that the guard has computed.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) table: Located,
    /// The offsets at which the bytes of each row start and end.
    pub(super) extent: [ValueId; 2],
    /// See [`Rows::taper`](polyfold_scop::Rows::taper).
    pub(super) taper: Option<(ValueId, i64)>,
}

/// The rows of a run, in the order of their addresses.
struct Run {
    /// Where the address of the lowest row is stored, and the bytes from there to that of the next.
    lowest: ValueId,
    stride: ValueId,
    /// How many strides lead to the highest.
    steps: ValueId,
    rows: Span,
    /// The number of the row whose extent the lowest has, and what each stride adds to that.
    like: [ValueId; 2],
}

/// A walk that is being emitted.
pub(super) struct Walker<'e, 'a> {
    pub(super) emitter: &'e mut Emitter<'a>,
    failure: BlockId,
}

impl Emitter<'_> {
    /// Returns the length that an entry gives, and whether it is a whole number of elements.
    pub(super) fn length(&mut self, table: Located, number: ValueId) -> [ValueId; 2] {
        let Table { entries, growth, .. } = self.scop.tables[table.id.0];
        let (mut length, mut is_whole) = (self.frozen_entry(table, number), self.b.int(1, 1));
        if let Entries::Lengths(Length::End { unit }) = entries {
            let (back, unit) = (self.number(-8), self.b.int(64, unit.into()));
            let starts = Located { zero: self.advance(table.zero, back), ..table };
            let start = self.frozen_entry(starts, number);
            let bytes = self.arithmetic(Sub, length, start);
            length = self.arithmetic(BinaryOp::SDiv, bytes, unit);
            let whole = self.arithmetic(Mul, length, unit);
            is_whole = self.b.icmp(IntPredicate::Eq, whole, bytes);
        }
        if growth != 0 {
            length = self.step(length, number, -growth);
        }
        [length, is_whole]
    }

    /// Returns `start + count·step`.
    fn step(&mut self, start: ValueId, count: ValueId, step: i64) -> ValueId {
        let step = self.number(step);
        let distance = self.arithmetic(Mul, count, step);
        self.arithmetic(Add, start, distance)
    }

    /// Returns the offsets at which the row with a number starts and ends.
    fn extent(&mut self, rows: Span, number: ValueId) -> [ValueId; 2] {
        let ([start, end], Some((first, step))) = (rows.extent, rows.taper) else {
            return rows.extent;
        };
        let own = self.step(first, number, step);
        let own = self.b.intrinsic("smin", &[own, end]);
        [start, self.b.intrinsic("smax", &[own, start])]
    }

    /// Returns an entry as an integer of 64 bits. One that the region skips may be undefined.
    pub(super) fn frozen_entry(&mut self, table: Located, number: ValueId) -> ValueId {
        let entry = self.entry(table, number);
        let entry = self.b.freeze(entry);
        match self.b.ty(entry).is_ptr() {
            true => self.b.cast(CastOp::PtrToInt, entry, Type::I64),
            false => self.b.resize(entry, 64, true),
        }
    }

    /// Returns whether a walk comes to its end.
    pub(super) fn inspection(&mut self, walk: impl FnOnce(&mut Walker<'_, '_>)) -> ValueId {
        let [no, yes] = [0, 1].map(|truth| self.b.int(1, truth));
        let verdict = self.alloca(Type::I1, Some(1));
        let part = self.split_off("inspect", |this| {
            this.b.store(no, verdict, 1);
            let failure = this.block("done");
            walk(&mut Walker { emitter: this, failure });
            this.b.store(yes, verdict, 1);
            this.b.br(failure);
            this.enter(failure);
        });
        self.call_part(part.address, part.inputs);
        self.b.load(Type::I1, verdict, 1)
    }

    /// Returns the least and the greatest entry of a table.
    pub(super) fn extremes(&mut self, table: Located) -> [ValueId; 2] {
        let results = [(); 2].map(|()| self.alloca(Type::I64, Some(8)));
        self.inspection(|walker| {
            let start = [i64::MAX, i64::MIN].map(|bound| walker.emitter.number(bound));
            let ends =
                walker.fold(table, table.first, start, |this, [_, entry], [least, greatest]| {
                    [("smin", least), ("smax", greatest)]
                        .map(|(name, end)| this.emitter.b.intrinsic(name, &[end, entry]))
                });
            for (end, result) in ends.into_iter().zip(results) {
                walker.emitter.b.store(end, result, 8);
            }
        });
        results.map(|result| self.b.load(Type::I64, result, 8))
    }

    /// Returns whether no row meets any of some ranges of addresses.
    pub(super) fn is_clear(&mut self, rows: Span, ranges: &[[ValueId; 2]]) -> ValueId {
        self.inspection(|walker| {
            walker.demand_moderate(rows.table);
            let none = walker.emitter.b.int(1, 0);
            let [meets] = walker.fold(rows.table, rows.table.first, [none], |this, row, [met]| {
                let meets = this.meets(rows, row, ranges);
                [this.emitter.arithmetic(BinaryOp::Or, met, meets)]
            });
            let is_clear = walker.emitter.not(meets);
            walker.demand(is_clear);
        })
    }

    /// Returns whether no row meets another of its table or one of `others`, as far as so many runs
    /// can show.
    pub(super) fn are_apart(&mut self, rows: Span, others: &[Span], runs: ValueId) -> ValueId {
        self.inspection(|walker| {
            others.iter().chain([&rows]).for_each(|span| walker.demand_moderate(span.table));
            let is_left = |this: &mut Walker<'_, '_>, [start, _]: [ValueId; 2]| {
                this.emitter.b.icmp(Sle, start, rows.table.last)
            };
            walker.repeat([rows.table.first, runs], is_left, |this, [start, runs]| {
                let zero = this.emitter.number(0);
                let may_go_on = this.emitter.b.icmp(Sgt, runs, zero);
                this.demand(may_go_on);
                let run = match rows.table.through {
                    Some(_) => this.sorted_batch(rows, start),
                    None => this.run_or_batch(rows, start, runs),
                };
                let last = this.emitter.arithmetic(Add, start, run.steps);
                let next = this.plus(last, 1);
                others.iter().for_each(|other| this.avoid(&run, *other, other.table.first));
                this.avoid(&run, rows, next);
                [next, this.plus(runs, -1)]
            });
        })
    }
}

impl Walker<'_, '_> {
    pub(super) fn plus(&mut self, value: ValueId, constant: i64) -> ValueId {
        let constant = self.emitter.number(constant);
        self.emitter.arithmetic(Add, value, constant)
    }

    fn both(
        &mut self,
        first: (IntPredicate, ValueId, ValueId),
        second: (IntPredicate, ValueId, ValueId),
    ) -> ValueId {
        let [a, b] = [first, second].map(|(order, a, b)| self.emitter.b.icmp(order, a, b));
        self.emitter.arithmetic(And, a, b)
    }

    pub(super) fn demand(&mut self, condition: ValueId) {
        let next = self.emitter.block("passed");
        self.emitter.b.cond_br(condition, next, self.failure);
        self.emitter.enter(next);
    }

    /// Replaces a state by `step` of it while it passes a test, and returns the last.
    fn repeat<const N: usize>(
        &mut self,
        start: [ValueId; N],
        test: impl FnOnce(&mut Self, [ValueId; N]) -> ValueId,
        step: impl FnOnce(&mut Self, [ValueId; N]) -> [ValueId; N],
    ) -> [ValueId; N] {
        let before = self.emitter.b.block();
        let [header, body, after] = ["test", "step", "after"].map(|name| self.emitter.block(name));
        self.emitter.b.br(header);
        self.emitter.enter(header);
        let b = &mut self.emitter.b;
        let state = start.map(|value| b.phi(b.ty(value), vec![(before, value)]));
        let goes_on = test(self, state);
        self.emitter.b.cond_br(goes_on, body, after);
        self.emitter.enter(body);
        let next = step(self, state);
        let b = &mut self.emitter.b;
        let latch = b.block();
        state.into_iter().zip(next).for_each(|(phi, it)| b.function.add_incoming(phi, latch, it));
        b.br(header);
        self.emitter.enter(after);
        state
    }

    /// Like [`Walker::repeat`], with one step for each number from `first` to `last`.
    fn count<const N: usize>(
        &mut self,
        first: ValueId,
        last: ValueId,
        start: [ValueId; N],
        step: impl FnOnce(&mut Self, ValueId, [ValueId; N]) -> [ValueId; N],
    ) -> [ValueId; N] {
        // The counter is no part of the state, whose length must stay `N`.
        let counter = self.emitter.alloca(Type::I64, Some(8));
        self.emitter.b.store(first, counter, 8);
        let is_left = |this: &mut Self, _| {
            let number = this.emitter.b.load(Type::I64, counter, 8);
            this.emitter.b.icmp(Sle, number, last)
        };
        self.repeat(start, is_left, |this, state| {
            let number = this.emitter.b.load(Type::I64, counter, 8);
            let next = this.plus(number, 1);
            this.emitter.b.store(next, counter, 8);
            step(this, number, state)
        })
    }

    /// Like [`Walker::count`], with the number and the contents of each entry from `first` on.
    fn fold<const N: usize>(
        &mut self,
        table: Located,
        first: ValueId,
        start: [ValueId; N],
        step: impl FnOnce(&mut Self, [ValueId; 2], [ValueId; N]) -> [ValueId; N],
    ) -> [ValueId; N] {
        self.count(first, table.last, start, |this, number, state| {
            let entry = this.emitter.frozen_entry(table, number);
            step(this, [number, entry], state)
        })
    }

    fn demand_moderate(&mut self, table: Located) {
        let zero = self.emitter.number(0);
        let [bits] = self.fold(table, table.first, [zero], |this, [_, address], [bits]| {
            [this.emitter.arithmetic(BinaryOp::Or, bits, address)]
        });
        self.demand_low(bits);
    }

    /// Fails unless an address has at most [`ADDRESS_BITS`].
    pub(super) fn demand_low(&mut self, address: ValueId) {
        let limit = self.emitter.number(1 << ADDRESS_BITS);
        let is_low = self.emitter.b.icmp(IntPredicate::Ult, address, limit);
        self.demand(is_low);
    }

    /// Returns the addresses at which a row starts and ends, from its number and its pointer.
    pub(super) fn bytes(&mut self, rows: Span, [number, pointer]: [ValueId; 2]) -> [ValueId; 2] {
        self.emitter.extent(rows, number).map(|it| self.emitter.arithmetic(Add, pointer, it))
    }

    fn width(&mut self, rows: Span, number: ValueId) -> ValueId {
        let [start, end] = self.emitter.extent(rows, number);
        self.emitter.arithmetic(Sub, end, start)
    }

    /// Returns whether the row with a number and a pointer meets any of some ranges.
    pub(super) fn meets(
        &mut self,
        rows: Span,
        row: [ValueId; 2],
        ranges: &[[ValueId; 2]],
    ) -> ValueId {
        let [start, end] = self.bytes(rows, row);
        let meets = |&[low, high]: &[ValueId; 2]| self.both((Slt, start, high), (Slt, low, end));
        let all = ranges.iter().map(meets).collect();
        self.emitter.connect(false, all)
    }

    /// Returns the bytes from a row to the next in its table; 0 for the last.
    fn gap(&mut self, table: Located, number: ValueId) -> ValueId {
        let next = self.plus(number, 1);
        let next = self.emitter.b.intrinsic("smin", &[next, table.last]);
        let [here, there] = [number, next].map(|it| self.emitter.frozen_entry(table, it));
        self.emitter.arithmetic(Sub, there, here)
    }

    /// Returns the longest run that starts at a row.
    fn run_at(&mut self, rows: Span, start: ValueId) -> Run {
        let [zero, up, down] = [0, 1, -1].map(|number| self.emitter.number(number));
        let gap = self.gap(rows.table, start);
        let falls = self.emitter.b.icmp(Slt, gap, zero);
        let step = self.emitter.b.select(falls, down, up);
        let goes_on = |this: &mut Self, [end]: [ValueId; 1]| {
            let gap = this.gap(rows.table, end);
            let ahead = this.emitter.arithmetic(Mul, gap, step);
            let next = this.plus(end, 1);
            let lower = this.emitter.b.select(falls, next, end);
            let width = this.width(rows, lower);
            this.both((Slt, end, rows.table.last), (Sle, width, ahead))
        };
        let [end] = self.repeat([start], goes_on, |this, [end]| [this.plus(end, 1)]);
        let lowest = self.emitter.b.select(falls, end, start);
        let steps = self.emitter.arithmetic(Sub, end, start);
        let stride =
            self.emitter.b.int(64, self.emitter.scop.tables[rows.table.id.0].stride.into());
        let stride = self.emitter.arithmetic(Mul, stride, step);
        let like = [lowest, step];
        Run { lowest: self.emitter.entry_address(rows.table, lowest), stride, steps, rows, like }
    }

    /// Returns the run that starts at a row, or a sorted batch if the run is short and there is work
    /// to pay for that.
    fn run_or_batch(&mut self, rows: Span, start: ValueId, runs: ValueId) -> Run {
        let run = self.run_at(rows, start);
        let [short, spare] = [SHORT_RUN, SPARE_RUNS].map(|it| self.emitter.number(it));
        let left = self.emitter.arithmetic(Sub, rows.table.last, start);
        let tests = [
            self.both((Slt, run.steps, short), (Slt, spare, runs)),
            self.emitter.b.icmp(Sle, short, left),
        ];
        let sorts = self.emitter.connect(true, tests.into());
        let (unsorted, [sort, end]) =
            (self.emitter.b.block(), ["sort", "sorted"].map(|name| self.emitter.block(name)));
        self.emitter.b.cond_br(sorts, sort, end);
        self.emitter.enter(sort);
        let batch = self.sorted_batch(rows, start);
        let sorted = self.emitter.b.block();
        self.emitter.b.br(end);
        self.emitter.enter(end);
        let b = &mut self.emitter.b;
        let [new, old] =
            [batch, run].map(|it| [it.lowest, it.stride, it.steps, it.like[0], it.like[1]]);
        let [lowest, stride, steps, number, step] = std::array::from_fn(|at| {
            b.phi(b.ty(old[at]), vec![(sorted, new[at]), (unsorted, old[at])])
        });
        Run { lowest, stride, steps, rows, like: [number, step] }
    }

    /// Sorts the rows from one on, as many as a batch holds. Each counts as the longest of them, and the
    /// walk fails if two meet.
    fn sorted_batch(&mut self, rows @ Span { table, .. }: Span, start: ValueId) -> Run {
        let [zero, word, most] = [0, 8, BATCH - 1].map(|it| self.emitter.number(it));
        let buffer = self.emitter.alloca(Type::array(Type::I64, BATCH as u64), Some(8));
        let left = self.emitter.arithmetic(Sub, table.last, start);
        let steps = self.emitter.b.intrinsic("smin", &[left, most]);
        let longest = match rows.taper {
            Some((_, 1..)) => self.emitter.arithmetic(Add, start, steps),
            _ => start,
        };
        let batch = Run { lowest: buffer, stride: word, steps, rows, like: [longest, zero] };
        self.count(zero, steps, [], |this, at, []| {
            let number = this.emitter.arithmetic(Add, start, at);
            let address = this.emitter.frozen_entry(table, number);
            this.put(&batch, at, address);
            []
        });
        self.sort(&batch);
        let (one, width) = (self.emitter.number(1), self.width(rows, longest));
        self.count(one, steps, [], |this, at, []| {
            let [low, high] = [this.plus(at, -1), at].map(|at| this.member(&batch, at));
            let gap = this.emitter.arithmetic(Sub, high, low);
            let is_apart = this.emitter.b.icmp(Sle, width, gap);
            this.demand(is_apart);
            []
        });
        batch
    }

    /// Shell's sort: insertion among the members that are 40 apart, then 13, 4 and 1.
    fn sort(&mut self, batch: &Run) {
        let [zero, three, widest] = [0, 3, 40].map(|number| self.emitter.number(number));
        self.repeat(
            [widest],
            |this, [gap]| this.emitter.b.icmp(Sgt, gap, zero),
            |this, [gap]| {
                this.count(gap, batch.steps, [], |this, at, []| {
                    let address = this.member(batch, at);
                    let is_misplaced = |this: &mut Self, [hole]: [ValueId; 1]| {
                        let before = this.emitter.arithmetic(Sub, hole, gap);
                        let inside = this.emitter.b.intrinsic("smax", &[before, zero]);
                        let other = this.member(batch, inside);
                        this.both((Sle, zero, before), (Slt, address, other))
                    };
                    let [hole] = this.repeat([at], is_misplaced, |this, [hole]| {
                        let before = this.emitter.arithmetic(Sub, hole, gap);
                        let other = this.member(batch, before);
                        this.put(batch, hole, other);
                        [before]
                    });
                    this.put(batch, hole, address);
                    []
                });
                [this.emitter.arithmetic(BinaryOp::UDiv, gap, three)]
            },
        );
    }

    fn slot(&mut self, run: &Run, steps: ValueId) -> ValueId {
        let bytes = self.emitter.arithmetic(Mul, steps, run.stride);
        self.emitter.advance(run.lowest, bytes)
    }

    fn put(&mut self, batch: &Run, steps: ValueId, address: ValueId) {
        let slot = self.slot(batch, steps);
        self.emitter.b.store(address, slot, 8);
    }

    /// Returns the address of the row that is so many steps above the lowest of a run.
    fn member(&mut self, run: &Run, steps: ValueId) -> ValueId {
        let slot = self.slot(run, steps);
        let address = self.emitter.b.load(Type::I64, slot, 1);
        self.emitter.b.freeze(address)
    }

    /// Returns the addresses at which that row starts and ends.
    fn member_bytes(&mut self, run: &Run, steps: ValueId) -> [ValueId; 2] {
        let (pointer, further) =
            (self.member(run, steps), self.emitter.arithmetic(Mul, steps, run.like[1]));
        let number = self.emitter.arithmetic(Add, run.like[0], further);
        self.bytes(run.rows, [number, pointer])
    }

    /// Fails if a run meets one of `others`, from number `first` on.
    fn avoid(&mut self, run: &Run, others: Span, first: ValueId) {
        let [zero, one] = [0, 1].map(|number| self.emitter.number(number));
        let [[lowest, _], [_, highest]] = [zero, run.steps].map(|it| self.member_bytes(run, it));
        self.fold(others.table, first, [], |this, other, []| {
            let [start, end] = this.bytes(others, other);
            let is_near = this.both((Slt, start, highest), (Slt, lowest, end));
            let [search, next] = ["search", "next"].map(|name| this.emitter.block(name));
            this.emitter.b.cond_br(is_near, search, next);
            this.emitter.enter(search);
            // It finds the first row of the run that ends after the other starts.
            let is_open =
                |this: &mut Self, [low, high]: [ValueId; 2]| this.emitter.b.icmp(Slt, low, high);
            let [found, _] = this.repeat([zero, run.steps], is_open, |this, [low, high]| {
                let sum = this.emitter.arithmetic(Add, low, high);
                let middle = this.emitter.arithmetic(BinaryOp::LShr, sum, one);
                let ([_, its_end], past) = (this.member_bytes(run, middle), this.plus(middle, 1));
                let b = &mut this.emitter.b;
                let is_above = b.icmp(Sgt, its_end, start);
                [b.select(is_above, low, past), b.select(is_above, middle, high)]
            });
            let [its_start, _] = this.member_bytes(run, found);
            let is_beyond = this.emitter.b.icmp(Sle, end, its_start);
            this.emitter.b.cond_br(is_beyond, next, this.failure);
            this.emitter.enter(next);
            []
        });
    }
}
