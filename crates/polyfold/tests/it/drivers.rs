//! `polyfold cc` and `cargo polyfold`, on small projects. They need clang 22, and say so if it is
//! missing; with `CI` set, that is a failure.

use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

const PRODUCT: &str = r#"#include <stdio.h>
#include "size.h"
static double a[N][N], b[N][N], c[N][N];
__attribute__((noinline)) void product(int n, double (*x)[N], double (*y)[N], double (*z)[N]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++) z[i][j] += x[i][k] * y[k][j];
}
int main(void) {
  for (int i = 0; i < N; i++) a[i][i] = 2, b[i][3] = i;
  product(N, a, b, c);
  printf("%g\n", c[21][3]);
}
"#;

struct Project(tempfile::TempDir);

#[derive(Debug, PartialEq)]
struct Ran {
    status: Option<i32>,
    output: String,
    errors: String,
}

impl Project {
    fn new(files: &[(&str, &str)]) -> Option<Self> {
        if Command::new("clang-22").arg("--version").output().is_err() {
            assert!(std::env::var_os("CI").is_none(), "clang-22 is missing");
            // Past the harness, which hides what a passing test prints.
            let note = b"skipped: a test of the drivers needs clang-22\n";
            std::io::stderr().write_all(note).unwrap();
            return None;
        }
        let project = Self(tempfile::tempdir().unwrap());
        fs::create_dir(project.0.path().join("tmp")).unwrap();
        for (name, text) in files {
            let path = project.0.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(&path, text).unwrap();
            if text.starts_with("#!") {
                fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
            }
        }
        Some(project)
    }

    /// Runs a line of shell, with the programs under test first on the path.
    fn run(&self, line: &str) -> Ran {
        let own = std::path::Path::new(env!("CARGO_BIN_EXE_polyfold")).parent().unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", line]).current_dir(self.0.path()).stdin(Stdio::null());
        command
            .env("PATH", format!("{}:{}", own.display(), std::env::var("PATH").unwrap()))
            .env("TMPDIR", self.0.path().join("tmp"));
        for name in ["POLYFOLD_FLAGS", "POLYFOLD_CLANG", "CARGO_TARGET_DIR", "CARGO_TERM_COLOR"] {
            command.env_remove(name);
        }
        let output = command.output().unwrap();
        assert_eq!(
            fs::read_dir(self.0.path().join("tmp")).unwrap().count(),
            0,
            "`{line}` leaves files behind"
        );
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code(), output: stdout, errors: stderr }
    }

    fn succeeds(&self, line: &str) -> Ran {
        let ran = self.run(line);
        assert_eq!(ran.status, Some(0), "`{line}`: {}", ran.errors);
        ran
    }
}

fn c_project(more: &[(&str, &str)]) -> Option<Project> {
    Project::new(&[&[("k.c", PRODUCT), ("size.h", "#define N 40\n")], more].concat())
}

#[test]
fn cc_optimizes_however_it_is_called() {
    let Some(project) = c_project(&[("flags", "-O3 k.c")]) else {
        return;
    };
    for call in [
        "polyfold cc -O2 -g k.c -o k",
        "polyfold cc clang-22 @flags -o k",
        "polyfold cc -O2 -x c - -o k < k.c",
        "polyfold c++ -O2 -x c++ k.c -o k",
        "polyfold cc -O2 -S k.c && polyfold cc k.s -o k",
        "polyfold cc -O2 -flto=thin -c k.c && clang-22 -x ir k.o -o k",
        "polyfold cc -O2 -g --polyfold-parallel -Werror -c k.c && polyfold cc --polyfold-parallel k.o -o k",
    ] {
        let ran = project.succeeds(&format!(
            "rm -f k; export POLYFOLD_FLAGS='--force --verbose'; {call} && ./k"
        ));
        assert_eq!(ran.output, "42\n", "{call}");
        assert!(
            ran.errors.contains("optimized 3 loops in `product") && !ran.errors.contains("warning"),
            "{call}: {}",
            ran.errors
        );
    }
}

#[test]
fn cc_has_the_diagnostics_and_files_of_clang() {
    let files = [
        ("warns.c", "int f(int x) { int unused; return x; }\n"),
        ("wrong.c", "int f(void) { return missing; }\n"),
        ("late.c", "void f(void) { __asm__(\"no such instruction\"); }\n"),
        ("odd $\"name.c", "int g(void) { return 1; }\n"),
    ];
    let Some(project) = c_project(&files) else {
        return;
    };
    for args in [
        "-O2 -Wall -lm -c warns.c odd*.c",
        "-O2 -c wrong.c warns.c",
        "-O2 -c late.c",
        "-O2 wrong.c k.c -o out.o",
        "-O2 -c absent.c",
        "-O2 -MD -MP -c k.c -o out.o",
        "-O2 -E -P warns.c",
        "-O2 --version",
    ] {
        let [ours, theirs] = ["polyfold cc", "clang-22"].map(|compiler| {
            project.run(&format!(
                "rm -f *.o *.d; touch wrong.o; {compiler} {args}; s=$?; ls; cat *.d 2>&1; exit $s"
            ))
        });
        assert_eq!(ours, theirs, "{args}");
    }
}

#[test]
fn cc_steps_aside() {
    let Some(project) = c_project(&[("other", "#!/bin/sh\necho \"other $*\"\n")]) else {
        return;
    };
    for flags in ["-O1", "-Os", "-O2 -fsanitize=undefined", "-O2 -fprofile-generate"] {
        project.succeeds(&format!("polyfold cc --polyfold-force {flags} -c k.c -o a.o && clang-22 {flags} -c k.c -o b.o && cmp a.o b.o"));
    }
    assert_eq!(
        project.succeeds("polyfold cc ./other -O2 --polyfold-force k.c").output,
        "other -O2 k.c\n"
    );
}

#[test]
fn an_unfit_clang_is_named() {
    let Some(project) = c_project(&[("old", "#!/bin/sh\necho clang version 14.0.6\n")]) else {
        return;
    };
    let ran = project.run("POLYFOLD_CLANG=./old polyfold cc -O2 -c k.c");
    assert!(
        ran.status == Some(1)
            && ran.errors.contains("is clang 14")
            && ran.errors.contains("help: install"),
        "{ran:?}"
    );
    assert_eq!(project.run("polyfold cc --polyfold-fast -c k.c").status, Some(2));
}

#[test]
fn an_interrupt_leaves_nothing_behind() {
    let Some(project) = c_project(&[]) else {
        return;
    };
    // Opening the pipe returns once clang is reading it.
    let ran = project.run("mkfifo slow.h; polyfold cc -O2 -include slow.h -c k.c & exec 3> slow.h; kill $!; wait $!; s=$?; ls; exit $s");
    assert_eq!((ran.status, &*ran.output), (Some(143), "k.c\nsize.h\nslow.h\ntmp\n"));
}

#[test]
fn explain_reads_source() {
    let Some(project) = c_project(&[]) else {
        return;
    };
    let output = project.succeeds("polyfold explain --force --brief k.c -- -DUNUSED").output;
    assert!(
        output.contains("3 loops in `product`") && output.contains("for (int i = 0; i < n; i++)"),
        "{output}"
    );
}

const LIBRARY: &str = "#[inline(never)]
pub fn product<T: Copy + std::ops::Mul<Output = T> + std::ops::AddAssign>(n: usize, a: &[T], b: &[T], c: &mut [T]) {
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
