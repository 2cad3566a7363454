//! Lets cargo find `cargo polyfold`, which is `polyfold cargo`.

use std::env;
use std::process::{Command, ExitCode};

fn main() -> ExitCode {
    let name = format!("polyfold{}", env::consts::EXE_SUFFIX);
    let sibling = env::current_exe().map(|own| own.with_file_name(&name));
    let program = sibling.ok().filter(|path| path.is_file()).unwrap_or(name.into());
    // Cargo passes the name of the subcommand first.
    let mut args = env::args_os().skip(1).peekable();
    args.next_if(|first| first == "polyfold");
    let mut command = Command::new(&program);
    command.arg("cargo").args(args);
    #[cfg(unix)]
    let error = std::os::unix::process::CommandExt::exec(&mut command);
    #[cfg(not(unix))]
    let error = "the drivers need a Unix system";
    eprintln!("error: cannot run {}: {error}", program.display());
    ExitCode::FAILURE
}
