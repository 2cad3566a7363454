//! Functions, against the values of the terms that they were read from.

use fastrand::Rng;
use presburger::{
    Aff, BigRational, Dim, Expr, MultiAff, MultiUnionPwAff, PwAff, PwMultiAff, Set, Space, Tuple,
    UnionMap, UnionPwAff, UnionPwMultiAff, vars,
};

use crate::model::*;

type Values = Vec<Option<i128>>;

/// A partial function of a parameter and a dimension, and its value at each point of the cube.
fn random_function(rng: &mut Rng) -> (PwAff, Values) {
    let (term, domain) = (Term::piecewise(rng, 2), Formula::random(rng, 2));
    let function = format!("[x0] -> {{ [x1] -> [{term}] : {domain} }}").parse().unwrap();
    (function, cube(2).iter().map(|point| domain.holds(point).then(|| term.at(point))).collect())
}

fn table(function: &PwAff) -> Values {
    let integer = |value: BigRational| {
        assert!(value.is_integer());
        i128::try_from(value.to_integer()).unwrap()
    };
    cube(2)
        .iter()
        .map(|values| function.eval(&point(function.domain_space(), values)).unwrap().map(integer))
        .collect()
}

fn where_true(holds: impl Iterator<Item = bool>) -> Points {
    cube(2).into_iter().zip(holds).filter_map(|(point, holds)| holds.then_some(point)).collect()
}

#[test]
fn arithmetic_on_one_function() {
    for_seeds(80, |rng| {
        let ((f, values), k) = (random_function(rng), rng.i128(1..=5));
        let mapped = |change: &dyn Fn(i128) -> i128| {
            values.iter().map(|value| value.map(change)).collect::<Values>()
        };
        assert_eq!(table(&f), values, "{f}");
        assert_eq!(table(&f.scale(-k).unwrap().add_constant(2).unwrap()), mapped(&|x| 2 - k * x));
        assert_eq!(table(&f.scale_down(k).unwrap().floor().unwrap()), mapped(&|x| x.div_euclid(k)));
        assert_eq!(
            table(&f.scale_down(k).unwrap().ceil().unwrap()),
            mapped(&|x| -(-x).div_euclid(k))
        );
        assert_eq!(table(&f.modulo(k).unwrap()), mapped(&|x| x.rem_euclid(k)));
        assert_eq!(table(&f.div_toward_zero(-k).unwrap()), mapped(&|x| x / -k));
        assert_eq!(table(&f.rem_toward_zero(k).unwrap()), mapped(&|x| x % k));
        assert_eq!(table(&f.coalesce().unwrap()), values);
        let divisor = PwAff::from_expr(f.domain_space(), -k).unwrap();
        assert_eq!(
            table(&f.div(&divisor).unwrap().floor().unwrap()),
            mapped(&|x| (-x).div_euclid(k))
        );
        let wider = f
            .relocate(&Space::set(Tuple::anonymous(3)), &[Some(Dim::set(2)), Some(Dim::set(0))])
            .unwrap();
        let back = wider
            .relocate(f.domain_space(), &[Some(Dim::set(0)), None, Some(Dim::param(0))])
            .unwrap();
        assert_eq!(table(&back), values);
        let pair = PwMultiAff::from(divisor).flat_range_product(&f.clone().into()).unwrap();
        assert_eq!(table(&pair.coordinate(1).unwrap()), values);
        assert_eq!(
            visible(&f.zero_set().unwrap()),
            where_true(values.iter().map(|value| *value == Some(0)))
        );
        assert_eq!(
            visible(&f.non_negative_set().unwrap()),
            where_true(values.iter().map(|value| *value >= Some(0)))
        );
        assert_eq!(table(&f.to_string().parse().unwrap()), values, "{f}");
    });
}

#[test]
fn arithmetic_and_comparisons_on_two() {
    for_seeds(60, |rng| {
        let ((f, of_f), (g, of_g)) = (random_function(rng), random_function(rng));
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
        assert_eq!(table(&f.sub(&g).unwrap()), both(|x, y| x - y));
        assert_eq!(table(&f.min(&g).unwrap()), both(i128::min));
        assert_eq!(table(&f.union_max(&g).unwrap()), either(i128::max));
        assert_eq!(table(&f.union_add(&g).unwrap()), either(|x, y| x + y));
        assert_eq!(visible(&f.lt_set(&g).unwrap()), holds(i128::lt));
        assert_eq!(visible(&f.ge_set(&g).unwrap()), holds(i128::ge));
        assert_eq!(visible(&f.ne_set(&g).unwrap()), holds(i128::ne));
    });
}

#[test]
fn gists_selections_and_graphs() {
    for_seeds(80, |rng| {
        let ((f, values), (set, points)) = (random_function(rng), random_set(rng, 1));
        let inside = |all: &Values| {
            cube(2)
                .iter()
                .zip(all)
                .map(|(at, value)| value.filter(|_| points.contains(at)))
                .collect::<Values>()
        };
        assert_eq!(inside(&table(&f.gist(&set).unwrap())), inside(&values), "{f} in {set}");
        let restricted = f.intersect_domain(&set).unwrap();
        assert_eq!(table(&restricted), inside(&values));
        let signed = cube(2)
            .into_iter()
            .zip(&values)
            .map(|(at, value)| value.map(|x| if points.contains(&at) { x } else { -x }));
        assert_eq!(
            table(&PwAff::select(&set, &f, &f.neg().unwrap()).unwrap()),
            signed.collect::<Values>()
        );
        let graph = restricted.to_map().unwrap();
        let pairs = cube(2)
            .into_iter()
            .zip(inside(&values))
            .filter_map(|(at, value)| Some([&at[..], &[value?]].concat()));
        assert_map(&graph, &pairs.collect());
        assert_eq!(
            table(&PwMultiAff::from_map(&graph).unwrap().coordinate(0).unwrap()),
            inside(&values)
        );
    });
}

#[test]
fn pullbacks_and_preimages() {
    for_seeds(80, |rng| {
        let (outer, inner) =
            (Term::piecewise(rng, 3), [Term::quasi_affine(rng, 2, 1), Term::piecewise(rng, 2)]);
        // A product of two huge coefficients is too much for the model.
        if inner.iter().any(|term| cube(2).iter().any(|at| term.at(at).abs() > 1000)) {
            return;
        }
        let f: PwAff = format!("[x0] -> {{ [x1, x2] -> [{outer}] }}").parse().unwrap();
        let g: PwMultiAff =
            format!("[x0] -> {{ [x1] -> [{}, {}] }}", inner[0], inner[1]).parse().unwrap();
        let images: Vec<_> =
            cube(2).iter().map(|at| vec![at[0], inner[0].at(at), inner[1].at(at)]).collect();
        assert_eq!(
            table(&f.pullback(&g).unwrap()),
            images.iter().map(|at| Some(outer.at(at))).collect::<Values>()
        );
        let (set, points) = random_set(rng, 2);
        assert_eq!(
            visible(&set.preimage(&g).unwrap()),
            where_true(images.iter().map(|at| points.contains(at)))
        );
    });
}

#[test]
fn fractions_and_parameters_in_other_orders() {
    let outer: Aff = "[n, m] -> { [i] -> [floor((i + n)/2) + m/3] }".parse().unwrap();
    let inner: MultiAff = "[m, k] -> { [j] -> [(j + k)/2] }".parse().unwrap();
    let expected: Aff = "[k, m, n] -> { [j] -> [floor((j + k + 2n)/4) + m/3] }".parse().unwrap();
    assert!(PwAff::from(outer.pullback(&inner).unwrap()).is_equal(&expected.into()).unwrap());
    let of_parameters: Aff = "[m] -> { [m/3] }".parse().unwrap();
    assert_eq!(
        outer.sub(&of_parameters).unwrap().to_string(),
        "[n, m] -> { [i] -> [(floor((n + i)/2))] }"
    );
    assert!(Aff::new(outer.domain_space(), &outer).unwrap().is_obviously_equal(&outer));
}

#[test]
fn a_gist_removes_what_the_context_fixes() {
    let function: Aff = "[n] -> { [i, j] -> [floor((8i + j)/8) + n] }".parse().unwrap();
    let context: Set = "[n] -> { [i, j] : 0 <= j < 8 and n = 3 }".parse().unwrap();
    assert_eq!(function.gist(&context).unwrap().to_string(), "[n] -> { [i, j] -> [(i + 3)] }");
}

#[test]
fn built_expressions_mean_what_their_text_does() {
    let [i, n] = vars(["i", "n"]);
    let line: Set = "{ [i] }".parse().unwrap();
    let built = Expr::select(i.lt(0) | !(i % 3).equals(1), (i + n).ceil_div(2).max(4), 7 - 2 * i);
    let read: PwAff =
        "[n] -> { [i] -> [i < 0 or i mod 3 != 1 ? max(ceil((i + n)/2), 4) : 7 - 2i] }"
            .parse()
            .unwrap();
    assert!(PwAff::from_expr(line.space(), &built).unwrap().is_equal(&read).unwrap());
    assert!(Aff::new(line.space(), built).is_err());
    assert!(line.constrain(i.floor_div(0).ge(1)).is_err());
}

#[test]
fn unions_work_space_by_space() {
    let is =
        |map: UnionMap, text: &str| assert!(map.is_equal(&text.parse().unwrap()).unwrap(), "{map}");
    let f: UnionPwAff = "{ S[i] -> [i] : i >= 0; T[] -> [5] }".parse().unwrap();
    let g: UnionPwAff = "[n] -> { S[i] -> [n]; U[] -> [1] }".parse().unwrap();
    is(f.add(&g).unwrap().to_map().unwrap(), "[n] -> { S[i] -> [i + n] : i >= 0 }");
    is(
        f.union_add(&g).unwrap().to_map().unwrap(),
        "[n] -> { S[i] -> [max(i, 0) + n]; T[] -> [5]; U[] -> [1] }",
    );
    is(
        g.intersect_domain(&"[n] -> { : n = 2 }".parse().unwrap()).unwrap().to_map().unwrap(),
        "[n] -> { S[i] -> [2] : n = 2; U[] -> [1] : n = 2 }",
    );
    let rest = f.subtract_domain(&"{ S[i] : i > 0; T[] }".parse().unwrap()).unwrap();
    assert!(
        rest.is_equal(&"{ S[0] -> [0] }".parse().unwrap()).unwrap() && !rest.is_equal(&f).unwrap()
    );
    let renamed =
        UnionPwMultiAff::from_map(&"{ A[a, b] -> S[a - b]; B[] -> T[] }".parse().unwrap()).unwrap();
    is(
        f.pullback(&renamed).unwrap().to_map().unwrap(),
        "{ A[a, b] -> [a - b] : a >= b; B[] -> [5] }",
    );

    let band: MultiUnionPwAff =
        "[n] -> L[{ S[i] -> [(i)]; T[] -> [(0)] }, { S[i] -> [(n - i)]; T[] -> [(1)] }]"
            .parse()
            .unwrap();
    let pairs: UnionMap = "{ S[i] -> T[]; S[i] -> S[j] }".parse().unwrap();
    is(pairs.eq_at(&band).unwrap(), "[n] -> { S[0] -> T[] : n = 1; S[i] -> S[i] }");
    is(band.to_map().unwrap(), "[n] -> { S[i] -> L[i, n - i]; T[] -> L[0, 1] }");
    assert_eq!(band.to_string().parse::<MultiUnionPwAff>().unwrap().to_string(), band.to_string());
}
