//! Brings statements that take turns in one loop in step.
//!
//! If `A` runs at `2i` and `B` at `2i + 1`, a loop over all values must test the parity of its
//! counter. With `B` *lagging* by one, both have the stride 2, and the body is `A` and then `B`.

use presburger::{Condition, Dim, DimKind, Error, Int, Map, Set, Space, Tuple};

/// Returns how much to take off the last dimension of each shadow to give all one stride and one
/// offset. Each lag is less than that stride, so the order stays. Without such a stride there are none.
pub(super) fn lags(shadows: &[Set]) -> Result<Vec<Int>, Error> {
    if shadows.len() < 2 {
        return Ok(Vec::new());
    }
    let last = Dim::set(shadows[0].dim(DimKind::Set) - 1);
    let (mut step, mut offsets) = (Int::ZERO, Vec::new());
    for shadow in shadows {
        let stride = shadow.stride(last)?;
        step = step.gcd(stride.step());
        if step.is_one() {
            return Ok(Vec::new());
        }
        offsets.push(stride.offset().clone());
    }
    // Any statement can be the one that does not lag. The best leaves the most with its own range.
    let mut best = (0, Vec::new());
    for (base, own) in offsets.iter().zip(shadows) {
        let lags = offsets.iter().map(|offset| Ok(offset.sub(base)?.modulo(&step)?.as_constant()));
        let Some(lags) = lags.collect::<Result<Option<Vec<Int>>, Error>>()? else {
            break;
        };
        if lags.iter().all(Int::is_zero) {
            break;
        }
        let mut alike = 0;
        for (shadow, lag) in shadows.iter().zip(&lags) {
            let lowered =
                shadow.apply(&translation(last.position() + 1, last.position(), &-lag)?)?;
            alike += usize::from(lowered.is_subset(own)? || own.is_subset(&lowered)?);
        }
        if alike > best.0 {
            best = (alike, lags);
        }
    }
    Ok(best.1)
}

/// Returns the map that adds `amount` to one of `length` coordinates.
pub(super) fn translation(length: usize, position: usize, amount: &Int) -> Result<Map, Error> {
    let moved = |at| {
        Dim::output(at)
            .equals(Dim::input(at) + if at == position { amount.clone() } else { Int::ZERO })
    };
    Map::universe(Space::map(Tuple::anonymous(length), Tuple::anonymous(length)))?
        .constrain(Condition::all((0..length).map(moved)))
}
