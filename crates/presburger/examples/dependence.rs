//! A dependence test: which loops of a stencil may run in parallel, and may they be interchanged?

use presburger::{Dim, Result, Set, UnionMap, UnionSet};

fn main() -> Result<()> {
    // for (i = 1; i < n; i++)
    //     for (j = 0; j < n - 1; j++)
    //         A[i][j] = A[i - 1][j + 1] + A[i - 1][j];
    let instances: UnionSet = "[n] -> { S[i, j] : 1 <= i < n and 0 <= j < n - 1 }".parse()?;
    let writes = "{ S[i, j] -> A[i, j] }".parse::<UnionMap>()?.intersect_domain(&instances)?;
    let reads =
        "{ S[i, j] -> A[i - 1, j:j + 1] }".parse::<UnionMap>()?.intersect_domain(&instances)?;
    let time: UnionMap = "{ S[i, j] -> [i, j] }".parse()?;

    // Two instances conflict if they touch the same element and one of them writes it.
    let conflicts = writes.apply_range(&reads.union(&writes)?.reverse()?)?;
    let dependences = conflicts.union(&conflicts.reverse()?)?.intersect(&time.lex_lt(&time)?)?;
    let distances = Set::try_from(&dependences.apply_domain(&time)?.apply_range(&time)?.deltas()?)?;
    println!("distances: {}", distances.project_out_params(distances.param_ids())?.coalesce()?);

    let mut uncarried = distances;
    for (depth, counter) in ["i", "j"].into_iter().enumerate() {
        let is_parallel = uncarried.constrain(Dim::set(depth).differs(0))?.is_empty()?;
        println!(
            "the loop on {counter} is {}",
            if is_parallel { "parallel" } else { "sequential" }
        );
        uncarried = uncarried.fix(depth, 0)?;
    }

    let interchanged: UnionMap = "{ S[i, j] -> [j, i] }".parse()?;
    let broken = dependences.intersect(&interchanged.lex_ge(&interchanged)?)?;
    match broken.wrap()?.sample_point()? {
        Some(pair) => println!("an interchange would reverse {pair}"),
        None => println!("the loops may be interchanged"),
    }
    Ok(())
}
