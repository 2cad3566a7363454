//! `cargo polyfold`, and `polyfold explain` on Rust.

use super::Project;

const LIBRARY: &str = "#[inline(never)]
pub fn product<T: Copy + core::ops::Mul<Output = T> + core::ops::AddAssign>(n: usize, a: &[T], b: &[T], c: &mut [T]) {
    for i in 0..n { for j in 0..n { for k in 0..n { c[i * n + j] += a[i * n + k] * b[k * n + j]; } } }
}
#[inline(never)]
pub fn transpose(n: usize, a: &[u32], b: &mut [u32]) {
    for i in 0..n { for j in 0..n { b[j * n + i] = a[i * n + j]; } }
}";

const PROGRAM: &str = r#"fn main() {
    let n = std::hint::black_box(20);
    let (a, mut b, mut c): (Vec<u32>, _, _) = ((0..400).collect(), vec![0; 400], vec![0; 400]);
    kernels::transpose(n, &a, &mut b);
    kernels::product(n, &a, &b, &mut c);
    let short = std::panic::catch_unwind(|| kernels::product(n, &a, &b, &mut [0; 399]));
    println!("{} {}", c[1], short.is_err());
    std::process::exit(std::env::args().len() as i32 - 1);
}"#;

fn rust_project() -> Option<Project> {
    let package = |name: &str| format!("[package]\nname = '{name}'\nedition = '2024'\n");
    Project::new(&[
        (
            "Cargo.toml",
            &format!("{}[workspace]\n[dependencies]\nkernels.path = 'kernels'\n", package("app")),
        ),
        ("src/main.rs", PROGRAM),
        ("kernels/Cargo.toml", &package("kernels")),
        ("kernels/src/lib.rs", LIBRARY),
        ("wrapper", "#!/bin/sh\necho wrapper >> \"$(dirname $0)/calls\"\nexec \"$@\"\n"),
        ("linker", "#!/bin/sh\necho linker >> \"$(dirname $0)/calls\"\nexec cc \"$@\"\n"),
        (
            ".cargo/config.toml",
            "build.rustc-wrapper = './wrapper'\ntarget.'cfg(unix)'.linker = './linker'\n",
        ),
    ])
}

#[test]
fn cargo_optimizes_a_dependency_once() {
    let Some(project) = rust_project() else {
        return;
    };
    let first = project
        .succeeds("cargo-polyfold polyfold run --release --polyfold-force --polyfold-parallel");
    assert_eq!(first.output, "6270 true\n");
    assert!(
        first.errors.contains("in `kernels::transpose`")
            && first.errors.contains("in `kernels::product`"),
        "{}",
        first.errors
    );
    assert_eq!(project.succeeds("sort -u calls").output, "linker\nwrapper\n");
    // Threads show that the new objects are the ones that were linked.
    project.succeeds(
        "grep -q GOMP_parallel target/polyfold/*/release/app && ! test -e target/release",
    );
    let second = project.run(
        "POLYFOLD_FLAGS='--force --parallel' cargo-polyfold run --release -- --polyfold-x --target",
    );
    assert!(
        second.status == Some(2)
            && second.output == first.output
            && !second.errors.contains("Compiling"),
        "{second:?}"
    );
}

#[test]
fn cargo_replaces_the_objects_however_they_are_divided() {
    let Some(project) = rust_project() else {
        return;
    };
    for setting in ["codegen-units=1", "incremental=true"] {
        let ran = project.succeeds(&format!(
            "export POLYFOLD_FLAGS='--force --parallel'; cargo-polyfold run -r --config profile.release.{setting} && grep -q GOMP_parallel target/polyfold/*/release/app"
        ));
        assert!(
            ran.output == "6270 true\n" && !ran.errors.contains("warning"),
            "{setting}: {ran:?}"
        );
    }
}

#[test]
fn cargo_explains_the_chosen_package() {
    let Some(project) = rust_project() else {
        return;
    };
    let output = project.succeeds("cargo-polyfold explain -p kernels --brief").output;
    assert!(output.contains("in `kernels::transpose`") && !output.contains("app::"), "{output}");
}

#[test]
fn explain_reads_a_rust_file() {
    let Some(project) = Project::new(&[("k.rs", &LIBRARY.replace("#[inline(never)]", ""))]) else {
        return;
    };
    let output = project.succeeds("polyfold explain k.rs -Copt-level=2 --brief").output;
    assert!(
        output.contains("2 loops in `k::transpose`") && output.contains("--> k.rs:7"),
        "{output}"
    );
}

#[test]
fn cargo_says_what_it_passes_over() {
    let Some(project) = rust_project() else {
        return;
    };
    let errors = project.succeeds("cargo-polyfold build").errors;
    assert!(errors.contains("passed over 2 crates: `opt-level` is not 2 or 3"), "{errors}");
    assert_eq!(project.succeeds("cargo-polyfold build -q").errors, "");
}

#[test]
fn cargo_runs_tests_and_benchmarks() {
    let Some(project) = rust_project() else {
        return;
    };
    let check = "let mut b = [0; 4]; kernels::transpose(2, &[1, 2, 3, 4], &mut b); assert_eq!(b, [1, 3, 2, 4]);";
    project.write(
        "kernels/tests/both.rs",
        &format!("#[test] fn passes() {{ {check} }} #[test] fn fails() {{ panic!() }}"),
    );
    project.write("kernels/src/lib.rs", &format!("//! ```\n//! {check}\n//! ```\n{LIBRARY}"));
    let ran = project.run("cargo-polyfold test -r -p kernels --no-fail-fast --polyfold-force");
    for part in ["passes ... ok", "fails ... FAILED", "(line 1) ... ok"] {
        assert!(ran.status == Some(101) && ran.output.contains(part), "{ran:?}");
    }
    assert!(ran.errors.contains("optimized 2 loops in `kernels::transpose`"), "{ran:?}");
    let ran = project
        .succeeds("cargo-polyfold bench -p kernels --test both --polyfold-force -- --test passes");
    assert!(ran.output.contains("1 passed"), "{ran:?}");
}

/// Without `std`, so that link-time optimization has little to do.
const EXPORTS: &str = r#"#![no_std]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! { loop {} }
#[unsafe(no_mangle)]
extern "C" fn square(n: usize, a: &[u32; 400], c: &mut [u32; 400]) { kernels::product(n, a, a, c) }
"#;

const CALLER: &str = "void rust_eh_personality(void) {}
void square(unsigned long, unsigned *, unsigned *);
int main(void) {
  static unsigned a[400], c[400];
  for (int i = 0; i < 400; i++) a[i] = i;
  square(20, a, c);
  return c[1] != 49590;
}";

#[test]
fn cargo_builds_libraries_for_c_with_each_kind_of_lto() {
    let Some(project) = rust_project() else {
        return;
    };
    project.write("src/lib.rs", EXPORTS);
    project.write("caller.c", CALLER);
    project.write("kernels/src/lib.rs", &format!("#![no_std]\n{LIBRARY}"));
    project.succeeds(r#"printf '[lib]\ncrate-type = ["cdylib", "staticlib"]\n[profile.release]\npanic = "abort"\n' >> Cargo.toml"#);
    for lto in ["off", "thin", "fat"] {
        project.succeeds(&format!("CARGO_PROFILE_RELEASE_LTO={lto} cargo-polyfold build -r --lib --polyfold-force --polyfold-parallel"));
        for suffix in ["so", "a"] {
            // Threads show that the library holds the new objects.
            let library = format!("target/polyfold/*/release/libapp.{suffix}");
            project.succeeds(&format!(
                "grep -q GOMP_parallel {library} && cc caller.c $PWD/{library} -lgomp && ./a.out"
            ));
        }
    }
}

#[test]
fn a_program_that_survives_an_interrupt_keeps_its_status() {
    let Some(project) = rust_project() else {
        return;
    };
    project.write("runner", "#!/bin/sh\nkill -INT $PPID; sleep 0.2; exit 7\n");
    let ran = project.run("cargo-polyfold run --config 'target.\"cfg(unix)\".runner=\"./runner\"'");
    assert_eq!(ran.status, Some(7), "{ran:?}");
}
