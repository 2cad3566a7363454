//! Functions, against the values of the terms that they were read from.

use presburger::{BigRational, Dim, PwAff, PwMultiAff, Space, Tuple};

use super::model::*;
use crate::{Case, Check, Outcome, Skip};

/// Checks one property, against enumeration.
pub fn functions(case: &mut Case<'_>) -> Outcome {
    case.pick::<Check>(&[
        arithmetic_on_one_function,
        arithmetic_and_comparisons_on_two,
        gists_selections_and_graphs,
        pullbacks_and_preimages,
    ])(case)
}

type Values = Vec<Option<i128>>;

/// A partial function of a parameter and a dimension, and its value at each point of the cube.
fn random_function(case: &mut Case<'_>) -> Outcome<(PwAff, Values)> {
    let (term, domain) = (Term::piecewise(case, 2), Formula::random(case, 2));
    let function = format!("[x0] -> {{ [x1] -> [{term}] : {domain} }}").parse()?;
    Ok((
        function,
        cube(2).iter().map(|point| domain.holds(point).then(|| term.at(point))).collect(),
    ))
}

fn table(function: &PwAff) -> Outcome<Values> {
    let integer = |value: BigRational| {
        assert!(value.is_integer());
        i128::try_from(value.to_integer()).expect("the model computed it")
    };
    cube(2)
        .iter()
        .map(|values| Ok(function.eval(&point(function.domain_space(), values))?.map(integer)))
        .collect()
}

fn where_true(holds: impl Iterator<Item = bool>) -> Points {
    cube(2).into_iter().zip(holds).filter_map(|(point, holds)| holds.then_some(point)).collect()
}

fn arithmetic_on_one_function(case: &mut Case<'_>) -> Outcome {
    let ((f, values), k) = (random_function(case)?, case.int(1..=5));
    let mapped = |change: &dyn Fn(i128) -> i128| {
        values.iter().map(|value| value.map(change)).collect::<Values>()
    };
    assert_eq!(table(&f)?, values, "{f}");
    assert_eq!(table(&f.scale(-k)?.add_constant(2)?)?, mapped(&|x| 2 - k * x));
    assert_eq!(table(&f.scale_down(k)?.floor()?)?, mapped(&|x| x.div_euclid(k)));
    assert_eq!(table(&f.scale_down(k)?.ceil()?)?, mapped(&|x| -(-x).div_euclid(k)));
    assert_eq!(table(&f.modulo(k)?)?, mapped(&|x| x.rem_euclid(k)));
    assert_eq!(table(&f.div_toward_zero(-k)?)?, mapped(&|x| x / -k));
    assert_eq!(table(&f.rem_toward_zero(k)?)?, mapped(&|x| x % k));
    assert_eq!(table(&f.coalesce()?)?, values);
    let divisor = PwAff::from_expr(f.domain_space(), -k)?;
    assert_eq!(table(&f.div(&divisor)?.floor()?)?, mapped(&|x| (-x).div_euclid(k)));
    let wider =
        f.relocate(&Space::set(Tuple::anonymous(3)), &[Some(Dim::set(2)), Some(Dim::set(0))])?;
    let back = wider.relocate(f.domain_space(), &[Some(Dim::set(0)), None, Some(Dim::param(0))])?;
    assert_eq!(table(&back)?, values);
    let pair = PwMultiAff::from(divisor).flat_range_product(&f.clone().into())?;
    assert_eq!(table(&pair.coordinate(1)?)?, values);
    assert_eq!(visible(&f.zero_set()?)?, where_true(values.iter().map(|value| *value == Some(0))));
    assert_eq!(
        visible(&f.non_negative_set()?)?,
        where_true(values.iter().map(|value| *value >= Some(0)))
    );
    assert_eq!(table(&f.to_string().parse()?)?, values, "{f}");
    Ok(())
}

fn arithmetic_and_comparisons_on_two(case: &mut Case<'_>) -> Outcome {
    let ((f, of_f), (g, of_g)) = (random_function(case)?, random_function(case)?);
    let pairs = || of_f.iter().copied().zip(of_g.iter().copied());
    let both = |combine: fn(i128, i128) -> i128| {
        pairs().map(|(x, y)| Some(combine(x?, y?))).collect::<Values>()
    };
    let either = |combine: fn(i128, i128) -> i128| {
        pairs().map(|(x, y)| x.into_iter().chain(y).reduce(combine)).collect::<Values>()
    };
    let holds = |test: fn(&i128, &i128) -> bool| {
        where_true(pairs().map(|(x, y)| x.zip(y).is_some_and(|(x, y)| test(&x, &y))))
    };
    assert_eq!(table(&f.sub(&g)?)?, both(|x, y| x - y));
    assert_eq!(table(&f.min(&g)?)?, both(i128::min));
    assert_eq!(table(&f.union_max(&g)?)?, either(i128::max));
    assert_eq!(table(&f.union_add(&g)?)?, either(|x, y| x + y));
    assert_eq!(visible(&f.lt_set(&g)?)?, holds(i128::lt));
    assert_eq!(visible(&f.ge_set(&g)?)?, holds(i128::ge));
    assert_eq!(visible(&f.ne_set(&g)?)?, holds(i128::ne));
    Ok(())
}

fn gists_selections_and_graphs(case: &mut Case<'_>) -> Outcome {
    let ((f, values), (set, points)) = (random_function(case)?, random_set(case, 1)?);
    let inside = |all: &Values| {
        cube(2)
            .iter()
            .zip(all)
            .map(|(at, value)| value.filter(|_| points.contains(at)))
            .collect::<Values>()
    };
    assert_eq!(inside(&table(&f.gist(&set)?)?), inside(&values), "{f} in {set}");
    let restricted = f.intersect_domain(&set)?;
    assert_eq!(table(&restricted)?, inside(&values));
    let signed = cube(2)
        .into_iter()
        .zip(&values)
        .map(|(at, value)| value.map(|x| if points.contains(&at) { x } else { -x }));
    assert_eq!(table(&PwAff::select(&set, &f, &f.neg()?)?)?, signed.collect::<Values>());
    let graph = restricted.to_map()?;
    let pairs = cube(2)
        .into_iter()
        .zip(inside(&values))
        .filter_map(|(at, value)| Some([&at[..], &[value?]].concat()));
    assert_map(&graph, &pairs.collect())?;
    assert_eq!(table(&PwMultiAff::from_map(&graph)?.coordinate(0)?)?, inside(&values));
    Ok(())
}

fn pullbacks_and_preimages(case: &mut Case<'_>) -> Outcome {
    let (outer, inner) =
        (Term::piecewise(case, 3), [Term::quasi_affine(case, 2, 1), Term::piecewise(case, 2)]);
    if inner.iter().any(|term| cube(2).iter().any(|at| term.at(at).abs() > 1000)) {
        return Err(Skip("the values are too large to list"));
    }
    let f: PwAff = format!("[x0] -> {{ [x1, x2] -> [{outer}] }}").parse()?;
    let g: PwMultiAff = format!("[x0] -> {{ [x1] -> [{}, {}] }}", inner[0], inner[1]).parse()?;
    let images: Vec<_> =
        cube(2).iter().map(|at| vec![at[0], inner[0].at(at), inner[1].at(at)]).collect();
    assert_eq!(
        table(&f.pullback(&g)?)?,
        images.iter().map(|at| Some(outer.at(at))).collect::<Values>()
    );
    let (set, points) = random_set(case, 2)?;
    assert_eq!(
        visible(&set.preimage(&g)?)?,
        where_true(images.iter().map(|at| points.contains(at)))
    );
    Ok(())
}
