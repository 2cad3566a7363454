//! The simplex against the vertices and the integer points of small polygons.

use super::{Reach, Tableau};
use crate::error::Result;
use crate::row::Row;

const REACH: i64 = 6;

/// `a·x + b·y + c`
type Coefficients = [i64; 3];

fn row([a, b, c]: Coefficients) -> Row {
    Row::from_dense(vec![a.into(), b.into()], c.into())
}

/// The value at `(x/d, y/d)`, times `d`.
fn value(form: Coefficients, point: [i64; 3]) -> i64 {
    form.iter().zip(point).map(|(factor, coordinate)| factor * coordinate).sum()
}

fn inside(rows: &[Coefficients], points: impl Iterator<Item = [i64; 3]>) -> Vec<[i64; 3]> {
    points.filter(|&point| rows.iter().all(|&row| value(row, point) >= 0)).collect()
}

fn integer_points(rows: &[Coefficients]) -> Vec<[i64; 3]> {
    inside(rows, (-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |y| [x, y, 1])))
}

/// Two lines cross at the cross product of their forms, which one of its two orders makes positive.
fn vertices(rows: &[Coefficients]) -> Vec<[i64; 3]> {
    let cross = |p: &Coefficients, q: &Coefficients| {
        [1, 2, 0].map(|k| p[k] * q[(k + 1) % 3] - p[(k + 1) % 3] * q[k])
    };
    let crossings = rows.iter().flat_map(|p| rows.iter().map(move |q| cross(p, q)));
    inside(rows, crossings.filter(|point| point[2] > 0))
}

#[test]
fn answers_agree_with_vertices_and_points() -> Result<()> {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let mut form = || [rng.i64(-4..=4), rng.i64(-4..=4), rng.i64(-9..=14)];
        let (cuts, probes) = ([form(), form(), form()], [form(), form(), form()]);
        let mut rows = vec![[1, 0, REACH], [-1, 0, REACH], [0, 1, REACH], [0, -1, REACH]];
        let mut tableau = Tableau::new(2, 8);
        rows.iter().try_for_each(|&side| tableau.add(&row(side)).map(drop))?;
        let mut numbers = Vec::new();
        for cut in cuts {
            if rng.u8(..5) == 0 {
                tableau.add_equality(&row(cut))?;
                rows.push(cut.map(|entry| -entry));
            } else {
                numbers.push((tableau.add(&row(cut))?, rows.len()));
            }
            rows.push(cut);
        }
        let (corners, points) = (vertices(&rows), integer_points(&rows));
        assert_eq!(tableau.is_empty(), corners.is_empty(), "{rows:?}");
        if corners.is_empty() {
            continue;
        }
        for probe in probes {
            let holds_on = |set: &[[i64; 3]]| set.iter().any(|&point| value(probe, point) >= 0);
            let reach = tableau.reach(&row(probe))?;
            assert_eq!(reach != Reach::Never, holds_on(&corners), "{probe:?} on {rows:?}");
            assert!(reach != Reach::AtAnIntegerPoint || holds_on(&points), "{probe:?} on {rows:?}");
            let most = corners.iter().map(|&point| value(probe, point).div_euclid(point[2])).max();
            assert_eq!(tableau.upper_bound(&row(probe))?, most.map(Into::into), "{rows:?}");
        }
        for (number, index) in numbers {
            let cut = std::mem::take(&mut rows[index]);
            let is_redundant = vertices(&rows).iter().all(|&point| value(cut, point) > -point[2]);
            assert_eq!(tableau.remove_if_redundant(number)?, is_redundant, "{cut:?} on {rows:?}");
            if !is_redundant {
                rows[index] = cut;
            }
        }
    }
    Ok(())
}

/// The edge from `(0, 0)` to `(3/2, 0)` reaches `2x >= 3` at its fractional end alone.
#[test]
fn a_step_that_ends_between_integers_proves_no_integer_point() -> Result<()> {
    let mut tableau = Tableau::new(2, 3);
    for form in [[1, 0, 0], [0, 1, 0], [-2, -1, 3]] {
        tableau.add(&row(form))?;
    }
    assert!(tableau.reach(&row([2, 0, -3]))? == Reach::Rationally);
    Ok(())
}
