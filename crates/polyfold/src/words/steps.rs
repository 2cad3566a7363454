//! The moves of a plan, as steps that were taken or tried.

use polyfold_plan::{Coordinate, Cut, Move, Variant, Version};
use polyfold_scop::Statement;
use presburger::Id;

use super::{Names, distinct, listed};
use crate::Steps;

/// The most copies of a distributed loop that are told apart.
const MAX_LISTED: usize = 4;

/// A verb in the infinitive and in the past tense.
type Verb = [&'static str; 2];

impl Names<'_> {
    /// Says what was done for a version. These must be the names of its model.
    pub(crate) fn steps(self, version: &Version) -> Vec<Steps> {
        let first = match version.plan.variant {
            Variant::Rows => Some("went through a table by rows instead of diagonals"),
            Variant::Fission => Some("split the statements that compute several results"),
            Variant::Partials => {
                Some("searched each run of the inner loop by itself, and merged the results")
            }
            Variant::Rolled => Some("rolled up a sum that the compiler had unrolled"),
            Variant::Hoisted => Some("kept a division outside the loops that do not change it"),
            _ => None,
        };
        let last = (!version.program.regrouped.is_empty())
            .then_some("reordered the updates of a reduction, whose operation allows that");
        let all = &version.plan.moves;
        let moves = all.iter().enumerate().filter_map(|(at, each)| {
            let ([_, verb], rest) = self.phrase(each)?;
            Some((self.subject(each, &all[..at]), format!("{verb} {rest}")))
        });
        let [first, last] = [first, last].map(|step| step.map(|it| (None, String::from(it))));
        let steps = distinct(first.into_iter().chain(moves).chain(last));
        let group = |steps: &[(Option<String>, String)]| Steps {
            subject: steps[0].0.clone(),
            actions: steps.iter().map(|(_, action)| action.clone()).collect(),
        };
        steps.chunk_by(|a, b| a.0 == b.0).map(group).collect()
    }

    /// Returns moves in the infinitive, as in "cannot tile the `i` loop by 32".
    pub(super) fn attempt(self, moves: &[Move]) -> String {
        let phrases = moves.iter().filter_map(|each| self.phrase(each));
        listed(&distinct(phrases.map(|([verb, _], rest)| format!("{verb} {rest}"))))
    }

    /// Returns the statement or the part that a move acts on, unless it acts on all or names them.
    fn subject(self, each: &Move, earlier: &[Move]) -> Option<String> {
        let is_distribution = |it: &Move| matches!(it, Move::Distribute { .. });
        if is_distribution(each) {
            return None;
        }
        let (piece, counter) = (&each.at().piece, each.at().counter);
        let own = self.statement_of(piece)?.loops.get(counter);
        let mut looped = self.scop.statements.iter().filter(|it| !it.loops.is_empty());
        let is_alone = distinct(looped.clone().map(|it| self.statement(it, None))).len() == 1;
        let is_around_all = part(piece).is_none()
            && !earlier.iter().any(is_distribution)
            && looped.all(|it| it.loops.get(counter) == own);
        if is_alone || is_around_all { part(piece) } else { self.piece(piece) }
    }

    fn piece(self, piece: &Id) -> Option<String> {
        let whole = self.statement(self.statement_of(piece)?, None);
        Some(part(piece).map_or(whole.clone(), |part| format!("{whole} ({part})")))
    }

    pub(super) fn the_loop(self, statement: &Statement, counter: usize) -> String {
        format!("the {} loop", self.counter(statement, counter))
    }

    fn phrase(self, each: &Move) -> Option<(Verb, String)> {
        let at = each.at();
        let statement = self.statement_of(&at.piece)?;
        let own = match at.above {
            0 => self.the_loop(statement, at.counter),
            _ => "a loop over tiles".into(),
        };
        Some(match each {
            Move::Distribute { groups, .. } => {
                let members = |group: &Vec<Id>| {
                    listed(&distinct(group.iter().filter_map(|it| self.piece(it))))
                };
                let copies = distinct(groups.iter().map(members));
                let rest = match copies.len() == groups.len() && copies.len() <= MAX_LISTED {
                    true => format!("{own} into one for {}", copies.join(", then one for ")),
                    false => format!("{own} into {} loops", groups.len()),
                };
                (["distribute", "distributed"], rest)
            }
            Move::Fuse { .. } => (["fuse", "fused"], format!("{own} with the next")),
            Move::Permute { order, .. } => {
                let order = Vec::from_iter(order.iter().map(|&it| self.counter(statement, it)));
                (["put", "put"], format!("the loops in the order {}", order.join(", ")))
            }
            Move::Skew { by, .. } if at.above == 0 => {
                let other = self.the_loop(self.statement_of(&by.piece)?, by.counter);
                (["skew", "skewed"], format!("{own} along {other}, into a wavefront"))
            }
            Move::Skew { .. } => (["go", "went"], "through the tiles by diagonals".into()),
            Move::Tile { along, size, .. } => self.tiling(statement, along, *size)?,
            Move::Split { cut, .. } => {
                let (own, parts) = match cut {
                    Cut::Block { .. } => (own, "before, in and after the current block"),
                    Cut::Operand(_) => (own, "before, at and after the overwriting of its operand"),
                    Cut::Borders(counter) => {
                        (self.the_loop(statement, *counter), "a border, the interior and a border")
                    }
                };
                (["split", "split"], format!("{own} into parts 1 to 3: {parts}"))
            }
            Move::Pack { access, .. } => {
                let array = self.array(statement.accesses.get(*access)?.array);
                (["copy", "copied"], format!("each tile of {array} into a contiguous buffer"))
            }
            Move::Jam { count, .. } => {
                (["run", "ran"], format!("{count} iterations of {own} at once"))
            }
            Move::Vectorize { lanes, .. } => {
                (["run", "ran"], format!("{own} on {lanes} vector lanes"))
            }
            Move::Thread { .. } => (["share", "shared"], format!("{own} among threads")),
        })
    }

    fn tiling(
        self,
        statement: &Statement,
        along: &Coordinate,
        size: u32,
    ) -> Option<(Verb, String)> {
        let rest = match *along {
            Coordinate::Counter(counter) => {
                format!("{} by {size}", self.the_loop(statement, counter))
            }
            Coordinate::Affine(ref rows) => {
                let (_, row) = rows.iter().find(|(id, _)| *id == statement.id)?;
                match self.combination(statement, row.split_last()?.1) {
                    axis if axis.is_empty() => format!("the nest by {size}"),
                    axis if axis.contains(['+', '-', '*']) => {
                        format!("the nest by {size} along the skewed axis {axis}")
                    }
                    axis => format!("the {axis} loop by {size}"),
                }
            }
            Coordinate::Written { dimension, .. }
            | Coordinate::Pivot { dimension, .. }
            | Coordinate::Reached { dimension, .. } => {
                let written = statement.accesses.iter().find(|access| access.is_write())?.array;
                let unit = match (self.scop.array(written).sizes.len(), dimension) {
                    (2, 0) => "rows".into(),
                    (2, _) => "columns".into(),
                    (1, _) => "elements".into(),
                    _ => format!("along subscript {}", dimension + 1),
                };
                let rest = format!("{} in blocks of {size} {unit}", self.array(written));
                return Some((["update", "updated"], rest));
            }
        };
        Some((["tile", "tiled"], rest))
    }

    /// Returns a sum of a statement's counters, such as "`2*t + i`".
    pub(crate) fn combination(self, statement: &Statement, slopes: &[i64]) -> String {
        let (mut text, mut is_code) = (String::new(), true);
        for (depth, &slope) in slopes.iter().enumerate().filter(|(_, slope)| **slope != 0) {
            text += match (slope < 0, text.is_empty()) {
                (true, true) => "-",
                (true, false) => " - ",
                (false, true) => "",
                (false, false) => " + ",
            };
            text.extend((slope.unsigned_abs() > 1).then(|| format!("{}*", slope.unsigned_abs())));
            let counter = self.counter(statement, depth);
            is_code &= counter.starts_with('`');
            text += counter.trim_matches('`');
        }
        if is_code && !text.is_empty() { format!("`{text}`") } else { text }
    }
}

/// Returns "part 1.3" for the piece `S1.0.2`.
fn part(piece: &Id) -> Option<String> {
    let places =
        piece.name().split('.').skip(1).map(|it| Some((it.parse::<u32>().ok()? + 1).to_string()));
    let places = places.collect::<Option<Vec<_>>>().filter(|places| !places.is_empty())?;
    Some(format!("part {}", places.join(".")))
}
