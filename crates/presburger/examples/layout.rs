//! Is a tensor layout a bijection onto its buffer? If so, what is its inverse?

use presburger::{Map, PwMultiAff, Result, Space, Tuple, vars};

const ROWS: i64 = 12;
const COLUMNS: i64 = 24;

/// Rows are `pitch` apart. Each is cut into chunks of 8, and rotated by one chunk more than the last.
fn swizzled(pitch: i64) -> Result<Map> {
    let [row, column, address] = vars(["row", "column", "address"]);
    let space = Space::map(Tuple::from_names(["row", "column"]), Tuple::from_names(["address"]));
    let chunk = (column.floor_div(8) + row) % (COLUMNS / 8);
    let inside = row.ge(0) & row.lt(ROWS) & column.ge(0) & column.lt(COLUMNS);
    Map::universe(space)?.constrain(inside & address.equals(pitch * row + 8 * chunk + column % 8))
}

fn main() -> Result<()> {
    for pitch in [24, 20, 32] {
        let layout = swizzled(pitch)?;
        let addresses = layout.range()?;
        let buffer = addresses.convex_hull()?;
        print!("pitch {pitch}: ");
        if !layout.is_injective()? {
            let collisions =
                layout.apply_range(&layout.reverse()?)?.subtract(&layout.domain()?.identity()?)?;
            if let Some(pair) = collisions.wrap()?.lexmin_point()? {
                println!("two elements share an address: {pair}");
            }
        } else if !addresses.is_equal(&buffer)? {
            println!("{} addresses are unused", buffer.subtract(&addresses)?.count()?);
        } else {
            println!(
                "a bijection, with the inverse {}",
                PwMultiAff::from_map(&layout.reverse()?)?.coalesce()?
            );
        }
    }
    Ok(())
}
