//! What the guard makes sure of, with like tests on one line.

use polyfold_scop::{Assumption, Premise, Step};

use super::{Names, distinct, listed};

impl Names<'_> {
    /// Says what the guard makes sure of.
    pub(crate) fn premises(self) -> Vec<String> {
        let steps = &self.scop.guard.steps;
        let all = Vec::from_iter(steps.iter().flat_map(|step| match step {
            Step::Require { reason, .. } | Step::Inspect { reason, .. } => reason.parts(),
            _ => &[],
        }));
        let is_sampled = steps.iter().any(|step| matches!(step, Step::Expect(_)));
        let sample = "the test around a loop often holds, in a sample of the data";
        let words = all.iter().map(|premise| self.premise(premise, &all));
        let rehearsed = self
            .scop
            .guard
            .rehearsal
            .iter()
            .map(|_| "no check fails on the data, in a dry run".into());
        distinct(words.chain(is_sampled.then(|| sample.into())).chain(rehearsed))
    }

    /// Returns the words for a premise, and then its tests, which tell the versions of a nest apart.
    fn with_tests(self, words: &str, premise: &Premise) -> String {
        let tests = self.scop.guard.steps.iter().filter_map(|step| match step {
            Step::Require { test, reason } if reason == premise => self.test(test),
            _ => None,
        });
        match listed(&distinct(tests)) {
            tests if tests.is_empty() => words.into(),
            tests => format!("{words}: {tests}"),
        }
    }

    /// Returns the line that a premise shares with those of `all` that are like it.
    fn premise(self, premise: &Premise, all: &[&Premise]) -> String {
        let list = |name: &dyn Fn(&Premise) -> Option<String>| {
            listed(&distinct(all.iter().filter_map(|it| name(it))))
        };
        match premise {
            Premise::Apart(written, _) => {
                let others = list(&|it| match it {
                    Premise::Apart(own, other) if own == written => Some(self.array_named(other)),
                    _ => None,
                });
                format!("{} is apart from {others}", self.array_named(written))
            }
            Premise::ApartFromLoads(written, _) => {
                let bases = list(&|it| match it {
                    Premise::ApartFromLoads(own, at) if own == written => Some(self.pointer(*at)),
                    _ => None,
                });
                let written = self.array_named(written);
                format!("{written} is apart from the sizes and pointers at {bases}")
            }
            Premise::OneLength(_) => {
                let tables = list(&|it| match it {
                    Premise::OneLength(table) => Some(self.pointer(*table)),
                    _ => None,
                });
                format!("the rows are not ragged in {tables}")
            }
            Premise::RowsClear(id) | Premise::RowsApart(id)
                if all.contains(&&Premise::RowsClear(id.clone()))
                    && all.contains(&&Premise::RowsApart(id.clone())) =>
            {
                format!(
                    "the rows of {} overlap no other row, and no other memory",
                    self.array_named(id)
                )
            }
            Premise::Holds(Assumption::Moderate) => "no size or offset is huge".into(),
            Premise::Holds(Assumption::Runs) => "no loop is empty".into(),
            Premise::Holds(Assumption::Ends) => "each counter meets its bound".into(),
            Premise::Holds(Assumption::NoPanic) => {
                "no check, such as that of an index, fails".into()
            }
            // Which stride belongs to the rows is the author's view, so the test itself must say it.
            Premise::Holds(
                Assumption::Dense | Assumption::DenseByColumns | Assumption::DenseBackward,
            ) => self.with_tests("arrays are dense", premise),
            Premise::Holds(Assumption::Slides) => {
                self.with_tests("the window has a fixed stride", premise)
            }
            _ => premise.words(|id| self.array_named(id), |pointer| self.pointer(pointer)),
        }
    }
}
