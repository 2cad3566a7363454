//! Why a region stays as it is: what was tried, and what stood in the way.

use polyfold_ir::Op;
use polyfold_plan::{Conflict, Move, Reason};
use polyfold_scop::{Access, Obstacle, Rejection, Role, Statement};
use presburger::Id;

use super::{Names, Source};
use crate::report::Refusal;
use crate::{Cause, Remedy};

/// Where the best of the other arrangements takes this many times as long, the loops are as they should be.
const FAR_WORSE: f64 = 1.5;

impl Source<'_> {
    /// Says why a nest has no model.
    pub(crate) fn rejection(&self, rejection: &Rejection) -> Refusal {
        let culprit = rejection.culprit;
        let touched = |otherwise: &str| {
            let name = culprit.and_then(|inst| match *self.function.op(inst)? {
                Op::Load { ptr, .. } | Op::Store { ptr, .. } => {
                    self.variables.scope(rejection.header).object(ptr)
                }
                _ => None,
            });
            name.map_or(otherwise.into(), |name| format!("`{name}`"))
        };
        // A branch that LLVM has merged has no line, but its condition does.
        let mut own = culprit
            .into_iter()
            .flat_map(|it| std::iter::once(it).chain(self.function.operands(it)));
        let place =
            own.find_map(|inst| self.function.source_location(inst)).or(rejection.location.clone());
        // LLVM tests there whether a loop is empty, and may hoist more tests to that place.
        let is_loop_entry = matches!(rejection.obstacle, Obstacle::LoopOnData)
            && place.as_ref().is_some_and(|at| self.has_loop_at(rejection.header, at));
        let reason = match &rejection.obstacle {
            _ if is_loop_entry => "whether an inner loop has any work depends on data, or on a value that is not affine in the counters".into(),
            // These two would print the names of the model.
            Obstacle::MayUseErrno(_) => {
                format!("{} may point to the `errno` that a call sets", touched("a pointer"))
            }
            Obstacle::UnboundedOverlap(..) => format!(
                "a subscript of {} has no known bounds, so no test can rule out an overlap",
                touched("an array")
            ),
            Obstacle::ExitOnData | Obstacle::LoopOnData
                if culprit.is_some_and(|it| self.is_early_exit(it)) =>
            {
                "data decides whether the loop is left early".into()
            }
            obstacle => obstacle.to_string(),
        };
        let cause = if rejection.obstacle.is_fault() { Cause::Fault } else { Cause::Obstacle };
        Refusal {
            remedy: Remedy::for_rejection(self, rejection).filter(|_| !is_loop_entry),
            obstacle: place,
            ..Refusal::new(cause, reason)
        }
    }
}

/// Says how the time of other loops compares with the original's.
fn verdict(relative_cost: f64) -> String {
    match (100.0 * (relative_cost - 1.0)).round() {
        100.0.. => format!("take {relative_cost:.1} times as long"),
        more @ 1.0.. => format!("take {more}% more time"),
        less @ ..0.0 => format!("save {}% of the time, which is too little to be sure of", -less),
        _ => "take the same time".into(),
    }
}

impl<'a> Names<'a> {
    /// Says why the planner keeps a region. These must be the names of the model that it returned.
    pub(crate) fn keeping(self, reason: &Reason) -> Refusal {
        let conflict = |conflict: &Option<Conflict>| self.conflict(conflict.as_ref()?);
        let (cause, reason) = match reason {
            Reason::Flat => (Cause::Simple, "a loop with no other inside it is left to LLVM"),
            Reason::Unrolled => (Cause::Simple, "LLVM will unroll its short inner loops"),
            Reason::Ordered(found) => return self.ordered(found.as_ref()),
            Reason::NoGain { count, best, relative_cost, conflict: found } => {
                let subject = match count {
                    1 => "the one other legal arrangement".into(),
                    _ => format!("the best of {count} other legal arrangements"),
                };
                let mut reason = format!("{subject} is expected to {}", verdict(*relative_cost));
                if *relative_cost >= FAR_WORSE && found.is_none() {
                    reason.insert_str(0, "the loops are in a good order already: ");
                }
                let (mut refusal, attempt) =
                    (Refusal::new(Cause::Cost, reason), self.attempt(&best.moves));
                refusal
                    .tried
                    .extend((!attempt.is_empty()).then(|| format!("that one would {attempt}")));
                if let Some(illegal) = conflict(found) {
                    refusal.tried.push(illegal.reason);
                    refusal.remedy = illegal.remedy;
                }
                return refusal;
            }
            _ => {
                (Cause::Cost, "at the sizes that can occur, new loops would not repay their guard")
            }
        };
        Refusal::new(cause, reason)
    }

    /// Describes a region in which the search found nothing to price. It may have met a `conflict`.
    fn ordered(self, conflict: Option<&Conflict>) -> Refusal {
        const ALONG_ROWS: &str = "its inner loops walk along rows already";
        let depth = self.scop.statements.iter().map(|it| it.loops.len()).max();
        let mut deepest = self.scop.statements.iter().filter(|it| Some(it.loops.len()) == depth);
        let walks = Vec::from_iter(deepest.clone().flat_map(|it| self.walks_along_rows(it)));
        let is_along_rows = !walks.is_empty() && !walks.contains(&false);
        let mut chain = || {
            let (statement, scalar) =
                deepest.find_map(|it| Some((it, self.carried_scalar(it)?)))?;
            let reason =
                format!("its iterations must run in order: {}", self.chain(statement, scalar));
            let obstacle = self.location(statement, Some(scalar));
            Some(Refusal { obstacle, ..Refusal::new(Cause::Dependence, reason) })
        };
        // A variable that runs through the whole nest also ties its statements together.
        let is_one_chain = conflict.is_some_and(|it| {
            matches!(it.tried[..], [Move::Distribute { .. }])
                && self
                    .end(&it.target)
                    .is_some_and(|(_, read)| matches!(read.role, Role::Scalar(_)))
        });
        let found = is_one_chain.then(&mut chain).flatten().or_else(|| self.conflict(conflict?));
        let Some(mut refusal) = found.or_else(chain) else {
            let reason = "no interchange, tiling, fusion or vectorizing applies to these loops";
            let tried = Vec::from_iter(is_along_rows.then(|| ALONG_ROWS.into()));
            return Refusal { tried, ..Refusal::new(Cause::Dependence, reason) };
        };
        refusal.tried.extend(is_along_rows.then(|| ALONG_ROWS.into()));
        refusal
    }

    /// Returns the read of a variable that a statement's innermost loop hands on to its next iteration.
    fn carried_scalar(self, statement: &Statement) -> Option<&Access> {
        let header = self.header(statement, statement.loops.len().checked_sub(1)?)?;
        let phis = self.source.function.phis(header);
        let mut reads = statement.accesses.iter().filter(|it| !it.is_write());
        reads.find(|access| matches!(access.role, Role::Scalar(value) if phis.contains(&value)))
    }

    /// Returns the name of what an access touches. The model may keep a variable in an array.
    fn touched(self, access: &Access) -> Option<String> {
        let array = self.scop.array(access.array);
        match access.role {
            Role::Scalar(value) if self.source.function.op(value).is_some_and(Op::is_phi) => {
                self.variable(value)
            }
            _ => self.array_name(array),
        }
    }

    fn chain(self, statement: &Statement, scalar: &Access) -> String {
        let value = match self.touched(scalar) {
            Some(name) => format!("the value of `{name}`"),
            None => "a value".into(),
        };
        format!(
            "{} needs {value} from the iteration before",
            self.statement(statement, Some(scalar))
        )
    }

    /// Returns one end of a conflict.
    fn end(self, (id, access): &(Id, usize)) -> Option<(&'a Statement, &'a Access)> {
        let statement = self.statement_of(id)?;
        Some((statement, statement.accesses.get(*access)?))
    }

    fn conflict(self, conflict: &Conflict) -> Option<Refusal> {
        let ((earlier, first), (later, second)) =
            (self.end(&conflict.source)?, self.end(&conflict.target)?);
        let (source, target) =
            (self.statement(earlier, Some(first)), self.statement(later, Some(second)));
        let source = if source == target { "it" } else { &source };
        let array = self.scop.array(conflict.array);
        let value = self
            .touched(if first.is_write() { second } else { first })
            .map_or("a value".into(), |it| format!("a value of `{it}`"));
        let is_read = later.accesses.iter().any(|it| it.array == conflict.array && !it.is_write());
        let is_chain = earlier.id == later.id && is_read && array.sizes.is_empty();
        let dependence = match (first.is_write(), second.is_write()) {
            _ if is_chain => self.chain(later, second),
            (true, false) => format!("{target} reads {value} that {source} wrote earlier"),
            (true, true) => format!("{target} overwrites {value} that {source} wrote earlier"),
            (false, _) => format!("{target} overwrites {value} that {source} must read first"),
        };
        let attempt = match &conflict.tried[..] {
            [Move::Distribute { at, .. }] => {
                let own = self.the_loop(self.statement_of(&at.piece)?, at.counter);
                format!("distribute {own} over its statements, as another order would need")
            }
            moves => self.attempt(moves),
        };
        let reason = format!("cannot {attempt}: {dependence}");
        Some(Refusal {
            obstacle: self.location(later, Some(second)),
            remedy: is_chain.then(|| Remedy::for_chain(self, later, second)).flatten(),
            ..Refusal::new(Cause::Dependence, reason)
        })
    }
}
