//! The optimizer and its command line, through the public API.

mod calc;
mod cli;
mod codegen;
mod compare;
#[cfg(unix)]
mod drivers;
mod files;
mod guard;
mod guest;
mod limits;
mod optimizer;
mod plan;
mod planted;
mod random;
mod tables;
mod threads;
mod totals;

/// Returns the first of `programs` that is installed. If none is, says that a test is skipped; with
/// `CI` set, that is a failure.
fn installed<'a>(programs: &[&'a str]) -> Option<&'a str> {
    let runs =
        |program: &&str| std::process::Command::new(program).arg("--version").output().is_ok();
    let found = programs.iter().copied().find(runs);
    if found.is_none() {
        assert!(std::env::var_os("CI").is_none(), "{} is missing", programs[0]);
        // Past the harness, which hides what a passing test prints.
        let note = format!("skipped: a test needs {}\n", programs[0]);
        std::io::Write::write_all(&mut std::io::stderr(), note.as_bytes()).unwrap();
    }
    found
}
