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
            Test::LessEqual(low, high) => Some(solved(low, high)),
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

/// Returns the sides of a simpler inequality that fails where `low <= high` does: `66 <= n` for
/// `4000 <= (n - 2) * (n - 2)`.
fn solved(low: &Formula, high: &Formula) -> [Formula; 2] {
    match tidy::inequality(low, high) {
        [Formula::Constant(least), Formula::Product(factors)]
            if factors.iter().all(|factor| *factor == factors[0]) =>
        {
            let reaches =
                |root: &i64| root.checked_pow(factors.len() as u32).is_none_or(|it| it >= least);
            let root = (0..).find(reaches).expect("a large power overflows");
            tidy::inequality(&Formula::Constant(root), &factors[0])
        }
        sides => sides,
    }
}

fn breach(assumption: Assumption) -> &'static str {
    match assumption {
        Assumption::Moderate => "a size or an offset is huge",
        Assumption::Runs => "a loop is empty",
        Assumption::Ends => "a counter may miss its bound",
        Assumption::Positive => "a step or a stride does not go forward",
        Assumption::Regular => "the last chunk is shorter than the others",
        Assumption::Dense | Assumption::DenseByColumns => "an array is not dense",
        Assumption::WrapsOnce => "a subscript may wrap around more than once",
        Assumption::NoWrap => "an integer may wrap",
        Assumption::NoPanic => "a check, such as that of an index, may fail",
        Assumption::InRow => "a subscript may leave its row",
        Assumption::Listed => "a row may not exist",
    }
}

#[cfg(test)]
mod tests {
    use presburger::Id;

    use super::*;

    #[test]
    fn a_bound_on_a_power_is_the_least_size_that_passes() {
        let n = Formula::Parameter(Id::new("n"));
        let side = Formula::sum([n.clone(), Formula::Constant(-2)]);
        let size = Formula::product([Formula::Constant(3), side.clone(), side.clone(), side]);
        for least in 1..700 {
            let passing = (2i64..).find(|n| 3 * (n - 2).pow(3) >= least).unwrap();
            assert_eq!(
                solved(&Formula::Constant(least), &size),
                [Formula::Constant(passing), n.clone()]
            );
        }
    }
}
