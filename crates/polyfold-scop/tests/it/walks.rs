//! The guard's walks over tables, done in the simplest way: every row against every other.

use polyfold_scop::{Cursor, Demand, Entries, Formula, Inspection, Length, Rows, Step, TableId};

use crate::oracle::{Oracle, Side};

fn are_apart(a: &[i64; 2], b: &[i64; 2]) -> bool {
    a[1] <= b[0] || b[1] <= a[0]
}

impl Oracle<'_> {
    /// Returns what an entry holds. It must be in the table's range.
    pub(crate) fn entry(&self, id: TableId, number: i64) -> i64 {
        assert!(self.numbers(id).contains(&number), "entry {number} of {id:?}");
        self.read(id, number)
    }

    /// Returns what an entry holds. It must be in an object.
    pub(crate) fn read(&self, id: TableId, number: i64) -> i64 {
        let table = &self.scop.tables[id.0];
        let origin = self.at(&table.origin, &[]);
        let number = table.through.map_or(number, |indices| self.read(indices, number));
        let address = self.value(table.base).unwrap() + origin + number * table.stride as i64;
        let read = |address, bits: u32| {
            self.initial(address, bits as usize / 8).expect("the guard reads outside a table")
        };
        match table.entries {
            Entries::Rows => read(address, 64),
            Entries::Lengths(Length::Integer { bits }) | Entries::Indices { bits } => {
                read(address, bits) - table.growth * number
            }
            Entries::Lengths(Length::End { unit }) => {
                (read(address, 64) - read(address - 8, 64)) / unit as i64 - table.growth * number
            }
        }
    }

    pub(crate) fn numbers(&self, id: TableId) -> std::ops::RangeInclusive<i64> {
        let table = &self.scop.tables[id.0];
        self.at(&table.first, &[])..=self.at(&table.last, &[])
    }

    /// Returns the addresses of the row with a number and a pointer.
    fn row(&self, rows: &Rows, number: i64, pointer: i64) -> [i64; 2] {
        let [start, end] = self.range(&rows.extent);
        let taper = rows.taper.as_ref().map(|(first, step)| self.at(first, &[]) + step * number);
        [pointer + start, pointer + taper.map_or(end, |it| it.min(end).max(start))]
    }

    fn ranges(&self, rows: &Rows) -> Vec<[i64; 2]> {
        let range = |number| self.row(rows, number, self.entry(rows.table, number));
        self.numbers(rows.table).map(range).collect()
    }

    /// Moves the last cursor that may read, where new code moves the first, until none may.
    fn vet(&mut self, cursors: &[Cursor], retests: &[Step]) -> bool {
        let mut numbers = Vec::from_iter(cursors.iter().map(|it| self.at(&it.from, &[])));
        // Each row is held against the ranges as they are now, and as they have grown by any later time.
        let mut rows_so_far = Vec::new();
        let holds = |this: &Self, test, numbers: &[i64]| this.holds(test, numbers, true).unwrap();
        while let Some(at) = cursors.iter().rposition(|it| holds(self, &it.may_read, &numbers)) {
            let (number, entry) = (numbers[at], self.read(cursors[at].table, numbers[at]));
            numbers[at] += cursors[at].direction.step();
            let passes = match &cursors[at].demand {
                Demand::Length(parameter) => entry == self.parameters[parameter],
                Demand::Clear { rows, ranges, .. } => {
                    rows_so_far.push((self.row(rows, number, entry), ranges));
                    true
                }
                Demand::Extremes([least, greatest]) => {
                    self.parameters.insert(least.clone(), entry.min(self.parameters[least]));
                    self.parameters.insert(greatest.clone(), entry.max(self.parameters[greatest]));
                    self.run(retests) == Some(Side::New)
                }
            };
            let is_clear = |(row, ranges): &(_, &Vec<_>)| {
                ranges.iter().all(|it| are_apart(row, &self.range(it)))
            };
            if !passes || !rows_so_far.iter().all(is_clear) {
                return false;
            }
        }
        assert!(cursors.iter().all(|it| holds(self, &it.is_done, &numbers)), "a cursor is stuck");
        true
    }

    fn range(&self, ends: &[Formula; 2]) -> [i64; 2] {
        ends.each_ref().map(|end| self.at(end, &[]))
    }

    pub(crate) fn passes(&mut self, inspection: &Inspection) -> bool {
        match inspection {
            Inspection::InOrder { cursors, retests } => self.vet(cursors, retests),
            Inspection::Clear { rows, ranges } => ranges.iter().all(|range| {
                let range = self.range(range);
                self.ranges(rows).iter().all(|row| are_apart(row, &range))
            }),
            Inspection::Apart { rows, others, .. } => {
                let all =
                    Vec::from_iter([rows].into_iter().chain(others).flat_map(|it| self.ranges(it)));
                let mut own = 0..self.numbers(rows.table).count();
                own.all(|at| all[at + 1..].iter().all(|other| are_apart(&all[at], other)))
            }
        }
    }
}
