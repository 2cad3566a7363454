//! Pictures of a nest: how it walks through memory before and after, its tiles, and its dependences.
//!
//! The parameters get values and instances are enumerated, so a picture shows the real domain and the
//! real schedule. Only the deepest statements of a nest are drawn.

mod dependences;
mod order;
mod sample;
mod svg;
mod tiles;
mod walks;

use std::cmp::Reverse;

use polyfold_plan::{Variant, Version};
use polyfold_scop::{Scop, Statement};
use presburger::Error;

use self::order::Order;
use crate::Picture;
use crate::words::Names;

/// The most nests of a region that are drawn.
const MAX_NESTS: usize = 3;

/// Draws the nests of a region that stays as it is.
pub(crate) fn kept(names: Names<'_>) -> Result<Vec<Picture>, Error> {
    let mut pictures = Vec::new();
    for statements in nests(names.scop) {
        let subject = names.statement(statements[0], None);
        let walks = walks::of(names, statements[0], &Order::Original, &[])?;
        let title = format!("How {subject} walks through memory");
        pictures.extend((!walks.is_empty()).then(|| svg::walks(title, &walks)));
        pictures.extend(dependences::draw(
            names,
            &statements,
            format!("The dependences of {subject}"),
        )?);
    }
    Ok(pictures)
}

/// Draws what a version makes of the nests of the model that `old` names.
pub(crate) fn changed(old: Names<'_>, version: &Version) -> Result<Vec<Picture>, Error> {
    let new = old.of_variant(&version.model, version.plan.variant);
    let mut pictures = Vec::new();
    for statement in nests(new.scop).into_iter().map(|statements| statements[0]) {
        let (subject, order) =
            (new.statement(statement, None), Order::new(version.schedule.root(), statement)?);
        let before = match old.scop.statements.iter().find(|it| it.id == statement.id) {
            // That normal form has an order of its own.
            Some(own) if version.plan.variant == Variant::Rows => {
                walks::of(old, own, &Order::Original, &[])?
            }
            _ => walks::of(new, statement, &Order::Original, &[])?,
        };
        let after = walks::of(new, statement, &order, &version.plan.moves)?;
        let shown = match before == after {
            true => vec![("Before and after", before)],
            false => vec![("Before", before), ("After", after)],
        };
        for (when, walks) in shown.into_iter().filter(|(_, walks)| !walks.is_empty()) {
            pictures
                .push(svg::walks(format!("{when}: how {subject} walks through memory"), &walks));
        }
        pictures.extend(tiles::draw(
            new,
            statement,
            &order,
            format!("After: the tiles of {subject}"),
        )?);
    }
    Ok(pictures)
}

/// Returns the deepest statements of the deepest nests, each time with the busiest first.
fn nests(scop: &Scop) -> Vec<Vec<&Statement>> {
    let mut nests = Vec::new();
    for nest in scop.statements.chunk_by(|a, b| a.loops.first() == b.loops.first()) {
        let depth = nest.iter().map(|statement| statement.loops.len()).max().unwrap_or(0);
        let mut deepest = Vec::from_iter(nest.iter().filter(|it| it.loops.len() == depth));
        deepest.sort_by_key(|statement| Reverse(statement.accesses.len()));
        nests.extend((depth >= 2).then_some(deepest));
    }
    nests.sort_by_key(|statements| Reverse(statements[0].loops.len()));
    nests.truncate(MAX_NESTS);
    nests
}
