//! Operations that only maps have.

use polyfold_oracles::{seeded, sets};
use presburger::{Int, Map, MultiAff, Space, Tuple, UnionMap};

use crate::names;

#[test]
fn random_operations_match_enumeration() {
    seeded(100, sets::maps);
}

#[test]
fn a_union_pairs_the_spaces_that_fit() {
    let parse = |text: &str| text.parse::<UnionMap>().unwrap();
    let writes = parse("[n] -> { S[i] -> A[i] : i < n; T[] -> B[0]; T[] -> A[7] }");
    let reads = parse("[m] -> { U[j] -> A[j + m]; U[j] -> C[j] }");
    let flow = writes.apply_range(&reads.reverse().unwrap()).unwrap();
    assert!(
        flow.is_equal(&parse("[m, n] -> { S[i] -> U[i - m] : i < n; T[] -> U[7 - m] }")).unwrap()
    );
    assert!(!writes.is_single_valued().unwrap() && !writes.is_injective().unwrap());

    let chain: UnionMap = (0..50)
        .map(|k| format!("{{ S{k}[i] -> S{}[i + 1] }}", k + 1).parse::<Map>().unwrap())
        .collect();
    let twice: UnionMap = (0..49)
        .map(|k| format!("{{ S{k}[i] -> S{}[i + 2] }}", k + 2).parse::<Map>().unwrap())
        .collect();
    assert!(chain.apply_range(&chain).unwrap().is_equal(&twice).unwrap());
}

#[test]
fn many_dimensions_work_like_few() {
    for count in [20, 40, 70] {
        let shifted: Vec<String> =
            (0..count).map(|k| format!("x{} + {k}", (k + 1) % count)).collect();
        let text =
            format!("{{ [{0}] -> [{1}] : 0 <= {0} <= 1 }}", names(0..count), shifted.join(", "));
        let map: Map = text.parse().unwrap();
        assert!(map.is_bijective().unwrap());
        let round_trip = map.apply_range(&map.reverse().unwrap()).unwrap();
        assert!(round_trip.is_equal(&map.domain().unwrap().identity().unwrap()).unwrap());
        let least = map.range().unwrap().lexmin_point().unwrap().unwrap();
        assert!(least.coordinates().iter().cloned().eq((0..count).map(Int::from)));
    }
}

#[test]
fn nested_tuples_and_orders_give_the_expected_pairs() -> presburger::Result<()> {
    let map = |text: &str| text.parse::<Map>();
    let nested = map("{ [A[a] -> B[a + 1]] -> [C[2a] -> D[a + 5]] }")?;
    let (double, next) = (map("{ A[a] -> C[2a] }")?, map("{ B[b] -> C[b + 1] }")?);
    let line = || Space::set(Tuple::anonymous(1));
    let shift: MultiAff = "{ E[e] -> C[e + 1] }".parse()?;
    for (found, expected) in [
        (nested.curry()?, "{ A[a] -> [B[a + 1] -> [C[2a] -> D[a + 5]]] }"),
        (nested.factor_range()?, "{ B[b] -> D[b + 4] }"),
        (nested.domain_factor_domain()?, "{ A[a] -> [C[2a] -> D[a + 5]] }"),
        (nested.range_factor_range()?, "{ [A[a] -> B[a + 1]] -> D[a + 5] }"),
        (double.domain_product(&next)?, "{ [A[a] -> B[2a - 1]] -> C[2a] }"),
        (double.preimage_range(&shift)?, "{ A[a] -> E[2a - 1] }"),
        (
            map("{ [i] -> [j] : 0 <= j <= i }")?.gist_range(&"{ [j] : j > 0 }".parse()?)?,
            "{ [i] -> [j] : j <= i }",
        ),
        (Map::lex_lt_on(line())?, "{ [i] -> [j] : i < j }"),
        (Map::lex_le_on(line())?, "{ [i] -> [j] : i <= j }"),
        (Map::lex_gt_on(line())?, "{ [i] -> [j] : i > j }"),
        (Map::lex_ge_on(line())?, "{ [i] -> [j] : i >= j }"),
    ] {
        assert!(found.is_equal(&map(expected)?)?, "{found}");
    }
    Ok(())
}
