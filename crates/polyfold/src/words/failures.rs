//! Why a call has run the original, for the report of a measuring build.

use polyfold_codegen::Check;
use polyfold_scop::{Assumption, Formula, Premise, Step, Test};

use super::{Names, tidy};

/// A longer condition would hide the sentence that it stands in.
const MAX_CONDITION: usize = 60;

impl Names<'_> {
    /// Says what is wrong where a check fails.
    pub(crate) fn failure(self, check: &Check) -> String {
        match check {
            Check::Size(test) => self.wrong_size(test),
            Check::Step(Step::Require { test, reason: reason @ Premise::Holds(_) }) => {
                let condition = self.test(test).filter(|it| it.len() <= MAX_CONDITION);
                let detail = condition.map(|condition| format!(" ({condition} is false)"));
                self.breach(reason) + &detail.unwrap_or_default()
            }
            Check::Step(Step::Require { reason, .. } | Step::Inspect { reason, .. }) => {
                self.breach(reason)
            }
            Check::Step(_) => "a test on the data skips most of the inner loops".into(),
            Check::Exact => breach(Assumption::Moderate).into(),
            Check::Rehearsal => "a check fails on the data".into(),
            Check::Room => "other calls hold the room for its buffers".into(),
        }
    }

    fn breach(self, premise: &Premise) -> String {
        let (array, pointer) = (|id| self.array_named(id), |&value| self.pointer(value));
        match premise {
            Premise::Holds(assumption) => breach(*assumption).into(),
            Premise::Apart(a, b) => format!("{} and {} overlap", array(a), array(b)),
            Premise::ApartFromTable(a, table) => {
                format!("{} overlaps the table at {}", array(a), pointer(table))
            }
            Premise::ApartFromLoads(a, base) => {
                format!("{} overlaps what is loaded from {}", array(a), pointer(base))
            }
            Premise::RowsClear(a) => format!("a row of {} overlaps another array", array(a)),
            Premise::RowsApart(a) => {
                format!("the rows of {} overlap others, or lie too scattered to tell", array(a))
            }
            Premise::OneLength(table) => format!("the rows at {} differ in length", pointer(table)),
            Premise::Triangle(table) => format!("the rows at {} form no triangle", pointer(table)),
            Premise::InRange(table) => {
                format!("an index at {} is out of range, or leads to another array", pointer(table))
            }
            Premise::Each(parts) => {
                Vec::from_iter(parts.iter().map(|part| self.breach(part))).join(", or ")
            }
        }
    }

    fn wrong_size(self, test: &Test) -> String {
        let bounded = |formula: &Formula, side, bound| {
            Some(format!("`{}` is {side} {bound}", self.term(formula, &self.scop.guard.steps)?))
        };
        let sides = match test {
            Test::LessEqual(low, high) => Some(tidy::solved(low, high)),
            _ => None,
        };
        match sides {
            Some([Formula::Constant(least), size]) => {
                bounded(&size, "below", least).unwrap_or("the loops are too short".into())
            }
            Some([size, Formula::Constant(most)]) => {
                bounded(&size, "above", most).unwrap_or("a window is too long".into())
            }
            _ => match self.test(test).filter(|it| it.len() <= MAX_CONDITION) {
                Some(condition) => format!("there is too little work ({condition} is false)"),
                None => "there is too little work".into(),
            },
        }
    }
}

fn breach(assumption: Assumption) -> &'static str {
    match assumption {
        Assumption::Moderate => "a size or an offset is huge",
        Assumption::Runs => "a loop is empty",
        Assumption::Ends => "a counter may miss its bound",
        Assumption::Positive => "a step or a stride does not go forward",
        Assumption::Regular => "the last chunk is shorter than the others",
        Assumption::Slides => "the window has another stride",
        Assumption::Unchanged => "a size has changed since it was loaded",
        Assumption::Dense | Assumption::DenseByColumns | Assumption::DenseBackward => {
            "an array is not dense"
        }
        Assumption::Opens => "the test around a loop fails in the first iterations",
        Assumption::WrapsOnce => "a subscript may wrap around more than once",
        Assumption::NoWrap => "an integer may wrap",
        Assumption::NoPanic => "a check, such as that of an index, may fail",
        Assumption::InRow => "a subscript may leave its row",
        Assumption::Listed => "a row may not exist",
    }
}
