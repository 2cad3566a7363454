//! swaps.ll is this file, compiled as docs/optimizer.md says.

#[repr(C)]
pub struct Grid<'a> {
    cells: &'a mut [u32],
    width: usize,
}

#[unsafe(no_mangle)]
pub fn swapped<'a>(steps: usize, height: usize, _: usize, a: &mut Grid<'a>, b: &mut Grid<'a>) {
    let width = a.width;
    for _ in 0..steps {
        for y in 1..height {
            for x in 0..width {
                b.cells[y * b.width + x] = a.cells[(y - 1) * a.width + x] ^ a.cells[y * a.width + x];
            }
        }
        std::mem::swap(a, b);
    }
}
