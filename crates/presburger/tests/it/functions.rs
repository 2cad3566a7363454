//! Quasi-affine functions.

use polyfold_oracles::{seeded, sets};
use presburger::{
    Aff, Expr, MultiAff, MultiUnionPwAff, PwAff, Set, UnionMap, UnionPwAff, UnionPwMultiAff, vars,
};

#[test]
fn random_operations_match_enumeration() {
    seeded(300, sets::functions);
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
