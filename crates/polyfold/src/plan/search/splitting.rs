//! Splits an innermost loop at the one iteration that keeps it from running as vectors.
//!
//! `for j { d[i][j] = min(d[i][j], d[i][k] + d[k][j]) }` overwrites its own operand `d[i][k]` when
//! `j = k`. Before and after that iteration the loop is parallel (Griebl, Feautrier and Lengauer,
//! "Index set splitting", 2000). The three pieces run in the original order.

use presburger::{Aff, Error};

use crate::plan::group::Group;
use crate::plan::nest::Nest;
use crate::plan::subscripts::slopes;

pub(super) fn split(group: &Group<'_>) -> Result<Vec<Nest>, Error> {
    let ([part], counter) = (&group.parts[..], group.depth) else {
        return Ok(Vec::new());
    };
    if group.greatest_depth() != counter + 1
        || !group.is_ordered(counter)
        || !group.unbounded_temporaries().is_empty()
    {
        return Ok(Vec::new());
    }
    let Some(distance) = distance_to_operand(group)? else {
        return Ok(Vec::new());
    };
    let (zero, half) =
        (Aff::constant_on(distance.domain_space(), 0)?, group.profile(part).extents[counter] / 2.0);
    let mut pieces = Vec::new();
    for (set, extent) in [
        (distance.lt_set(&zero)?, half),
        (distance.eq_set(&zero)?, 1.0),
        (distance.gt_set(&zero)?, half),
    ] {
        pieces.push(
            group.restricted(&[part.restricted(&set)?.limited(counter, extent)])?.original(&[]),
        );
    }
    Ok(vec![Nest::Sequence(pieces).described(format!(
        "split loop {counter} of {} where it overwrites its operand",
        group.names()
    ))])
}

/// Returns a function that rises with the counter, and is zero where the write meets a read that
/// does not move.
fn distance_to_operand(group: &Group<'_>) -> Result<Option<Aff>, Error> {
    let (references, counter) = (&group.profile(&group.parts[0]).references, group.depth);
    for write in references.iter().filter(|it| it.is_write) {
        for read in
            references.iter().filter(|it| it.array == write.array && !it.moves_with(counter))
        {
            let mut pairs = write.subscripts.iter().flatten().zip(read.subscripts.iter().flatten());
            if let Some((moving, fixed)) = pairs.find(|(moving, _)| slopes(moving)[counter] != 0.0)
            {
                return Ok(Some(if slopes(moving)[counter] > 0.0 {
                    moving.sub(fixed)?
                } else {
                    fixed.sub(moving)?
                }));
            }
        }
    }
    Ok(None)
}
