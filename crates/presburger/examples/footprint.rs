//! The memory that one tile of a stencil touches, and a buffer that holds it.

use presburger::{Map, Result, Set};

fn main() -> Result<()> {
    let instances: Set = "[n] -> { S[i, j] : 1 <= i, j < n - 1 }".parse()?;
    let tile_of: Map = "{ S[i, j] -> T[floor(i/32), floor(j/16)] }".parse()?;
    let reads: Map = "{ S[i, j] -> A[i, j - 1:j + 1]; S[i, j] -> A[i - 1:i + 1, j] }".parse()?;
    let footprint = tile_of.intersect_domain(&instances)?.reverse()?.apply_range(&reads)?;

    if let Some(buffer) = footprint.fixed_box_hull()? {
        println!("a buffer of {:?} elements, from {}", buffer.size(), buffer.offset());
    }
    for tile in ["{ T[0, 0] }", "{ T[1, 1] }", "{ T[3, 6] }"] {
        let elements = tile.parse::<Set>()?.apply(&footprint)?.fix("n", 100)?;
        println!("for n = 100, {tile} reads {} elements", elements.count()?);
    }
    println!("the last row that a tile reads: {}", footprint.dim_max(0)?);
    Ok(())
}
