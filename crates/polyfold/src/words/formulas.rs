//! The guard's formulas and tests, over the variables of the source.

use polyfold_ir::SourceExpr;
use polyfold_scop::{Entries, Formula, Step, TableId, Test};
use presburger::Id;

use super::{Names, distinct, tidy};

/// A longer test is summed up in words.
const MAX_CHARACTERS: usize = 140;

impl Names<'_> {
    /// Returns the parts of a test of the sizes, such as "`n * m >= 4096`".
    pub(crate) fn threshold(self, test: &Test) -> Vec<String> {
        let walks = conjuncts(&self.scop.guard.pays);
        let (own, sizes): (Vec<_>, Vec<_>) =
            conjuncts(test).iter().partition(|it| walks.contains(it));
        let bounds = tidy::strongest(sizes).into_iter();
        let bounds = bounds.map(|it| self.test(&it).unwrap_or("the loops are long enough".into()));
        let repays = "there is enough work to repay the guard's walk over the tables";
        distinct(bounds.chain(own.first().map(|_| repays.into())))
    }

    /// Returns a test in backticks, if it is short and the source has names for all that it involves.
    pub(crate) fn test(self, test: &Test) -> Option<String> {
        let text = self.condition(test, &self.scop.guard.steps)?;
        (text.len() <= MAX_CHARACTERS).then(|| format!("`{text}`"))
    }

    fn condition(self, test: &Test, steps: &[Step]) -> Option<String> {
        // A number reads best on the right.
        let compare = |left: &Formula, [sign, mirrored]: [&str; 2], right: &Formula| {
            let (first, second) = (self.term(left, steps)?, self.term(right, steps)?);
            Some(match left.as_constant() {
                Some(_) => format!("{second} {mirrored} {first}"),
                None => format!("{first} {sign} {second}"),
            })
        };
        let join = |parts: &[Test], sign| {
            let part = |part: &Test| match part {
                Test::All(_) | Test::Any(_) => Some(format!("({})", self.condition(part, steps)?)),
                _ => self.condition(part, steps),
            };
            Some(parts.iter().map(part).collect::<Option<Vec<_>>>()?.join(sign))
        };
        match test {
            Test::All(parts) | Test::Any(parts) if parts.is_empty() => Some(test.to_string()),
            Test::All(parts) => join(parts, " && "),
            Test::Any(parts) => join(parts, " || "),
            Test::LessEqual(low, high) => {
                let [low, high] = tidy::inequality(low, high);
                compare(&low, ["<=", ">="], &high)
            }
            Test::Equal(left, right) => compare(left, ["==", "=="], right),
            Test::Not(opposite) => match &**opposite {
                Test::LessEqual(low, high) => {
                    let [low, high] = tidy::inequality(low, high);
                    compare(&low, [">", "<"], &high)
                }
                Test::Equal(left, right) => compare(left, ["!=", "!="], right),
                other => Some(format!("!({})", self.condition(other, steps)?)),
            },
        }
    }

    /// Spells a formula whose parameters are defined by `steps`.
    pub(super) fn term(self, formula: &Formula, steps: &[Step]) -> Option<SourceExpr> {
        let term = |formula| self.term(formula, steps);
        let each = |parts: &[Formula]| {
            parts.iter().map(|it| self.term(it, steps)).collect::<Option<Vec<_>>>()
        };
        Some(match formula {
            Formula::Constant(value) => SourceExpr::atom(value),
            Formula::Parameter(id) => self.parameter(id, steps)?,
            Formula::Address(pointer) => self.scope.value(*pointer)?,
            Formula::Sum(terms) => {
                let mut signed = Vec::from_iter(terms.iter().map(magnitude));
                signed.sort_by_key(|(is_negative, it)| (it.as_constant().is_some(), *is_negative));
                // What is subtracted needs something before it.
                if let Some(first) = signed.iter().position(|(is_negative, _)| !is_negative) {
                    signed[..=first].rotate_right(1);
                }
                let mut sum = None::<SourceExpr>;
                for (is_negative, own) in &signed {
                    let own = self.term(own, steps)?;
                    sum = Some(match (sum, is_negative) {
                        (None, false) => own,
                        (sum, true) => sum.unwrap_or(SourceExpr::atom(0)).binary("-", &own),
                        (Some(sum), false) => sum.binary("+", &own),
                    });
                }
                sum?
            }
            Formula::Product(factors) => {
                each(factors)?.into_iter().reduce(|a, b| a.binary("*", &b))?
            }
            Formula::FloorDiv(dividend, by) => term(dividend)?.binary("/", &SourceExpr::atom(by)),
            Formula::Quotient(dividend, by) => term(dividend)?.binary("/", &term(by)?),
            Formula::Min(values) => SourceExpr::call("min", &each(values)?),
            Formula::Max(values) => SourceExpr::call("max", &each(values)?),
            Formula::Select(test, then, otherwise) => {
                let (test, then, otherwise) =
                    (self.condition(test, steps)?, term(then)?, term(otherwise)?);
                SourceExpr::atom(format_args!("({test} ? {then} : {otherwise})"))
            }
            Formula::Counter(_) | Formula::Row(..) | Formula::Index(..) => return None,
        })
    }

    fn parameter(self, id: &Id, steps: &[Step]) -> Option<SourceExpr> {
        let of_entries = |function, table: &TableId| {
            let name = self.scope.object(self.scop.tables[table.0].base)?;
            Some(SourceExpr::call(function, &[SourceExpr::atom(format_args!("{name}[..]"))]))
        };
        let definition = |(at, step): (usize, &Step)| match step {
            Step::Read { parameter, value } if parameter == id => Some(self.scope.value(*value)),
            Step::Define { parameter, formula } if parameter == id => {
                Some(self.term(&tidy::formula(formula), &steps[..at]))
            }
            Step::Measure { parameter, table, .. } if parameter == id => {
                // Two steps read the first index: as the least, and then as the greatest.
                let is_same =
                    |it: &Step| matches!(it, Step::Measure { table: its, .. } if its == table);
                let function = match self.scop.tables[table.0].entries {
                    Entries::Indices { .. } if steps[..at].iter().any(is_same) => "max",
                    Entries::Indices { .. } => "min",
                    _ => "len",
                };
                Some(of_entries(function, table))
            }
            Step::Bound { parameters: [least, _], table } if least == id => {
                Some(of_entries("min", table))
            }
            Step::Bound { parameters: [_, most], table } if most == id => {
                Some(of_entries("max", table))
            }
            _ => None,
        };
        steps.iter().enumerate().rev().find_map(definition)?
    }
}

fn conjuncts(test: &Test) -> &[Test] {
    match test {
        Test::All(parts) => parts,
        _ => std::slice::from_ref(test),
    }
}

/// Returns whether a term has a minus sign, and the term without it.
fn magnitude(term: &Formula) -> (bool, Formula) {
    let leading = match term {
        Formula::Product(factors) => factors.first().and_then(Formula::as_constant),
        _ => term.as_constant(),
    };
    match leading {
        Some(-0x7fff_ffff_ffff_ffff..0) => {
            (true, Formula::product([Formula::Constant(-1), term.clone()]))
        }
        _ => (false, term.clone()),
    }
}
