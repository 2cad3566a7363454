//! Puts the nests that matter first, and folds the rest into one line.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use polyfold::{Cause, FunctionReport, RegionReport, Remedy, Report, Status};
use polyfold_ir::SourceLocation;

use super::Style;
use crate::cli::names::counted;

/// The regions to show, and a count of the others.
#[derive(Default)]
pub(super) struct Digest<'r> {
    /// Those with new code come first, and then the deeper before the shallower.
    pub(super) shown: Vec<(&'r FunctionReport, &'r RegionReport)>,
    statuses: Vec<Status>,
    single: usize,
    library: usize,
    repeats: usize,
    inner: usize,
}

impl<'r> Digest<'r> {
    pub(super) fn new(report: &'r Report, style: &Style) -> Digest<'r> {
        let mut regions = Vec::from_iter(report.regions());
        regions.sort_by_cached_key(|(_, region)| {
            let place = region.location.as_ref().map(|it| (it.path(), it.line, it.column));
            (region.status != Status::Optimized, Reverse(region.depth), place)
        });
        let (mut digest, mut seen, mut obstacles) =
            (Digest::default(), BTreeSet::new(), BTreeSet::new());
        for (function, region) in regions {
            digest.statuses.push(region.status);
            let is_minor = !style.all && region.cause.is_some_and(|cause| cause != Cause::Fault);
            let in_library = region.location.as_ref().is_some_and(SourceLocation::is_in_library);
            let is_repeat = (region.location.as_ref())
                .is_some_and(|at| !seen.insert((at, region.loops, region.cause, &region.obstacle)));
            let is_repeat = match digest.optimized_copy(region) {
                // The versions of one region serve different arguments, such as rows and columns.
                Some((owner, first))
                    if region.status == Status::Optimized
                        && std::ptr::eq(owner, function)
                        && (&first.entry, first.loops) == (&region.entry, region.loops) =>
                {
                    false
                }
                // LLVM clones a nest for the case that an inner loop is empty.
                Some((_, first)) if region.cause != Some(Cause::Fault) => {
                    is_repeat || region.loops < first.loops || region.cause == Some(Cause::Cost)
                }
                _ => is_repeat,
            };
            // A cycle with two entries is a loop to its author.
            let is_single = region.depth == 1 && region.remedy != Some(Remedy::SingleEntry);
            let is_inner = (region.obstacle.as_ref())
                .is_some_and(|at| !obstacles.insert((at, &region.reason)));
            match () {
                () if is_minor && in_library && !style.library => digest.library += 1,
                () if is_minor && !in_library && is_single => digest.single += 1,
                () if is_repeat && !style.all => digest.repeats += 1,
                () if is_minor && is_inner => digest.inner += 1,
                () => digest.shown.push((function, region)),
            }
        }
        digest
    }

    /// Returns another copy of a region's nest, if that is optimized and shown before it.
    pub(super) fn optimized_copy(
        &self,
        region: &RegionReport,
    ) -> Option<(&'r FunctionReport, &'r RegionReport)> {
        let place = region.location.as_ref().filter(|_| !region.has_optimized_part)?;
        let first = self.shown.iter().find(|(_, it)| it.location.as_ref() == Some(place));
        first
            .copied()
            .filter(|(_, it)| it.status == Status::Optimized && !std::ptr::eq(*it, region))
    }

    /// Says how many regions came to each end, and which are not shown.
    pub(super) fn tally(&self) -> String {
        if self.statuses.is_empty() {
            return "There are no loops. A function that is generic, inline or private \
                    has code only where it is used."
                .into();
        }
        let counts = [Status::Optimized, Status::Kept, Status::Rejected].map(|status| {
            format!("{} {status}", self.statuses.iter().filter(|&&it| it == status).count())
        });
        let total = format!("{}: {}.", counted(self.statuses.len(), "region"), counts.join(", "));
        let kinds = [
            (self.single, "with no loop inside another"),
            (self.library, "in the standard library"),
            (self.repeats, "repeated by inlining, instantiation or versioning"),
            (self.inner, "stopped by what stops a nest above"),
        ];
        let folded = kinds.iter().filter(|(count, _)| *count > 0);
        match Vec::from_iter(folded.map(|(count, kind)| format!("{count} {kind}"))).join(", ") {
            folded if folded.is_empty() => total,
            folded => format!("{total}\nShown only with `--all`: {folded}."),
        }
    }
}
