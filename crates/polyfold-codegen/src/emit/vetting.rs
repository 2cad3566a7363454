//! The walk that vets the entries of tables in the order in which the original first loads them.
//!
//! It goes in rounds. In each, every cursor moves on for as long as it may read. After a round in
//! which none has moved, all must be done.

use polyfold_ir::{BinaryOp, IntPredicate, Type, ValueId};
use polyfold_scop::{Cursor, Demand, Gap, Step, Test};
use presburger::{Error, Id};

use super::Emitter;
use super::tables::Located;
use super::walks::{Span, Walker};

/// A cursor, by the values that the guard has computed.
pub(super) struct Placed<'c> {
    pub(super) cursor: &'c Cursor,
    /// Its table, which starts at the cursor's first entry.
    pub(super) table: Located,
    /// Its rows and some ranges, if they must be clear of those.
    pub(super) clear: Option<(Span, Vec<[ValueId; 2]>)>,
}

/// The variables of a walk.
struct State<'c> {
    /// The number of each cursor's next entry.
    numbers: Vec<ValueId>,
    extremes: Vec<(&'c Id, ValueId)>,
}

impl Emitter<'_> {
    /// Returns whether all entries pass, and the new value of each extreme.
    pub(super) fn vet(
        &mut self,
        cursors: &[Placed<'_>],
        retests: &[Step],
    ) -> Result<(ValueId, Vec<(Id, ValueId)>), Error> {
        let mut extremes = Vec::<(&Id, ValueId)>::new();
        for id in cursors.iter().flat_map(|it| it.cursor.demand.extremes()) {
            if extremes.iter().all(|(known, _)| *known != id) {
                extremes.push((id, self.alloca(Type::I64, Some(8))));
            }
        }
        let (parameters, mut outcome) = (self.parameters.clone(), Ok(()));
        let passes = self.inspection(|walker| {
            let mut variable = |start| {
                let slot = walker.emitter.alloca(Type::I64, Some(8));
                walker.emitter.b.store(start, slot, 8);
                slot
            };
            let state = State {
                numbers: cursors.iter().map(|it| variable(it.table.first)).collect(),
                extremes: extremes.iter().map(|&(id, _)| (id, variable(parameters[id]))).collect(),
            };
            outcome = walker.rounds(&state, cursors, retests);
            for ((_, slot), (_, result)) in state.extremes.iter().zip(&extremes) {
                let value = walker.emitter.b.load(Type::I64, *slot, 8);
                walker.emitter.b.store(value, *result, 8);
            }
        });
        self.parameters = parameters;
        let results = extremes.iter().map(|&(id, it)| (id.clone(), self.b.load(Type::I64, it, 8)));
        outcome.map(|()| (passes, results.collect()))
    }
}

impl Walker<'_, '_> {
    fn rounds(
        &mut self,
        state: &State<'_>,
        cursors: &[Placed<'_>],
        retests: &[Step],
    ) -> Result<(), Error> {
        let [no, yes] = [0, 1].map(|truth| self.emitter.b.int(1, truth));
        let has_moved = self.emitter.alloca(Type::I1, Some(1));
        let [round, end] = ["round", "end"].map(|name| self.emitter.block(name));
        self.emitter.b.br(round);
        self.emitter.enter(round);
        self.emitter.b.store(no, has_moved, 1);
        for (placed, &slot) in cursors.iter().zip(&state.numbers) {
            let [test, step, after] = ["test", "step", "after"].map(|it| self.emitter.block(it));
            self.emitter.b.br(test);
            self.emitter.enter(test);
            let may_read = self.holds(state, &placed.cursor.may_read)?;
            self.emitter.b.cond_br(may_read, step, after);
            self.emitter.enter(step);
            let number = self.emitter.b.load(Type::I64, slot, 8);
            self.vet_entry(state, placed, number, retests)?;
            let next = self.plus(number, placed.cursor.direction.step());
            self.emitter.b.store(next, slot, 8);
            self.emitter.b.store(yes, has_moved, 1);
            self.emitter.b.br(test);
            self.emitter.enter(after);
        }
        let goes_on = self.emitter.b.load(Type::I1, has_moved, 1);
        self.emitter.b.cond_br(goes_on, round, end);
        self.emitter.enter(end);
        let are_done = Test::all(cursors.iter().map(|it| it.cursor.is_done.clone()));
        let are_done = self.holds(state, &are_done)?;
        self.demand(are_done);
        Ok(())
    }

    fn holds(&mut self, state: &State<'_>, test: &Test) -> Result<ValueId, Error> {
        let numbers = state.numbers.iter().map(|&slot| self.emitter.b.load(Type::I64, slot, 8));
        let numbers = numbers.collect();
        self.emitter.surely_holds(test, numbers)
    }

    fn vet_entry(
        &mut self,
        state: &State<'_>,
        Placed { cursor, table, clear }: &Placed<'_>,
        number: ValueId,
        retests: &[Step],
    ) -> Result<(), Error> {
        match &cursor.demand {
            Demand::Length(parameter) => {
                let [length, is_whole] = self.emitter.length(*table, number);
                let expected = self.emitter.parameters[parameter];
                let is_same = self.emitter.b.icmp(IntPredicate::Eq, length, expected);
                self.demand(is_same);
                self.demand(is_whole);
            }
            Demand::Clear { gaps, .. } => {
                let row = self.emitter.frozen_entry(*table, number);
                self.demand_low(row);
                let (rows, ranges) = clear.as_ref().expect("the guard has computed them");
                let meets = self.meets(*rows, [number, row], ranges);
                let is_clear = self.emitter.not(meets);
                self.demand(is_clear);
                let ([start, end], mut news) = (self.bytes(*rows, [number, row]), Vec::new());
                let [least, greatest] = [i64::MIN, i64::MAX].map(|it| self.emitter.number(it));
                for Gap { range, ends: [below, above], .. } in gaps {
                    let b = &mut self.emitter.b;
                    let is_below = b.icmp(IntPredicate::Sle, end, ranges[*range][0]);
                    news.push((below, "smax", b.select(is_below, end, least)));
                    news.push((above, "smin", b.select(is_below, greatest, start)));
                }
                self.update(state, &news, retests)?;
            }
            Demand::Extremes([least, greatest]) => {
                let index = self.emitter.frozen_entry(*table, number);
                self.update(state, &[(least, "smin", index), (greatest, "smax", index)], retests)?;
            }
        }
        Ok(())
    }

    /// Combines some extremes with new values by an intrinsic each, and retests if one moves.
    fn update(
        &mut self,
        state: &State<'_>,
        news: &[(&Id, &str, ValueId)],
        retests: &[Step],
    ) -> Result<(), Error> {
        if news.is_empty() {
            return Ok(());
        }
        let mut moves = self.emitter.b.int(1, 0);
        for &(id, slot) in &state.extremes {
            let mut value = self.emitter.b.load(Type::I64, slot, 8);
            if let Some(&(_, intrinsic, new)) = news.iter().find(|(its, ..)| *its == id) {
                let further = self.emitter.b.intrinsic(intrinsic, &[value, new]);
                let differs = self.emitter.b.icmp(IntPredicate::Ne, further, value);
                moves = self.emitter.arithmetic(BinaryOp::Or, moves, differs);
                self.emitter.b.store(further, slot, 8);
                value = further;
            }
            self.emitter.parameters.insert(id.clone(), value);
        }
        let [retest, next] = ["retest", "next"].map(|name| self.emitter.block(name));
        self.emitter.b.cond_br(moves, retest, next);
        self.emitter.enter(retest);
        let passes = self.emitter.all_pass(retests)?;
        self.demand(passes);
        self.emitter.b.br(next);
        self.emitter.enter(next);
        Ok(())
    }
}
