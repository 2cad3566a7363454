//! Prints what each stage makes of the loops in a file of LLVM IR.
//!
//! `cargo run -p polyfold-scop --example stages FILE.ll`

use polyfold_ir::Module;
use polyfold_scop::Search;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("usage: stages FILE.ll")?;
    let mut module: Module = std::fs::read_to_string(path)?.parse()?;
    for function in module.functions_mut() {
        let stages = Search::new(function).stages(function);
        print!("function {}\n{stages}", function.name());
    }
    Ok(())
}
