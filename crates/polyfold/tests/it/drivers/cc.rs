//! `polyfold cc` and `polyfold c++`, and `polyfold explain` on C and C++.

use super::Project;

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

fn c_project(more: &[(&str, &str)]) -> Option<Project> {
    Project::new(&[&[("k.c", PRODUCT), ("size.h", "#define N 40\n")], more].concat())
}

#[test]
fn cc_optimizes_however_it_is_called() {
    let Some(project) = c_project(&[("flags", "-O3 k.c")]) else {
        return;
    };
    for call in [
        "polyfold cc -O2 -g k.c -Xlinker -O1 -o k",
        "polyfold cc clang-22 @flags -o k",
        "polyfold cc -O2 -g -c k.c -o k.o && polyfold cc k.o -o k",
        "polyfold cc -O2 -x c - -o k < k.c",
        "polyfold c++ -O2 -x c++ k.c -o k",
        "polyfold cc -O2 -S k.c -o - | polyfold cc -x assembler - -o k",
        "polyfold cc -O3 -flto -c k.c && clang-22 -x ir k.o -o k",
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
        "-O2 -c warns.c -o absent/out.o",
        "-O2 -MD -MP -c k.c -o out.o",
        "-O2 -MD -MT target -MF own.d -c k.c -o out.o",
        "-O2 -Wall -c warns.c -o out.o",
        "-O2 -c ./odd*.c",
        "-O2 -Wall -Werror -c warns.c -o out.o",
        "-O2 -c wrong.c -o wrong.o",
        "-O2 -c late.c -o out.o",
        "-O2 -E -P warns.c",
        "-O2 -MJ entry.d -c warns.c 2> /dev/null",
        "-O2 --version",
        "--version",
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
fn a_module_without_new_code_is_clangs_own() {
    let sum = "int sum(int n, int *a) { int s = 0; while (n--) s += *a++; return s; }";
    let Some(project) = Project::new(&[("sum.c", sum)]) else {
        return;
    };
    let ran = project.succeeds("polyfold cc --polyfold-verbose -O3 -g -c sum.c -o a.o && clang-22 -O3 -g -c sum.c -o b.o && cmp a.o b.o");
    assert!(ran.errors.contains("kept 1 loop"), "{ran:?}");
}

#[test]
fn a_common_call_starts_clang_once_unless_its_job_is_unusual() {
    let counting = "#!/bin/sh\necho >> starts\nexec clang-22 $MORE \"$@\"\n";
    let files = [("one.c", "int one(void) { return 1; }"), ("clang-22", counting)];
    let Some(project) = Project::new(&files) else {
        return;
    };
    for (more, starts) in [("", 1), ("-frecord-command-line", 2), ("-fsanitize=undefined", 2)] {
        let ran = project.succeeds(&format!(
            "export MORE={more}; ./clang-22 -O2 -c one.c -o a.o && mv a.o b.o && rm starts &&
             polyfold cc ./clang-22 -O2 -c one.c -o a.o && cmp a.o b.o && wc -l < starts"
        ));
        let count: usize = ran.output.trim().parse().unwrap();
        assert_eq!(count.min(2), starts, "{more}: {ran:?}");
    }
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
fn cmake_takes_cc_as_a_launcher() {
    let lists = "cmake_minimum_required(VERSION 3.16)\nproject(k C)\nadd_executable(k k.c)\n";
    let Some(project) = crate::installed(&["cmake"]).and(c_project(&[("CMakeLists.txt", lists)]))
    else {
        return;
    };
    project.succeeds("cmake -B build -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_COMPILER=clang-22 -DCMAKE_C_COMPILER_LAUNCHER='polyfold;cc'");
    let build = "POLYFOLD_FLAGS='--force --verbose' cmake --build build >&2 && build/k";
    let first = project.succeeds(build);
    assert!(first.output == "42\n" && first.errors.contains("optimized 3 loops"), "{first:?}");
    // Only the dependency file tells of the header.
    let second = project.succeeds(&format!("touch -d tomorrow size.h; {build}"));
    assert!(second.errors.contains("optimized 3 loops"), "{second:?}");
}

const THROWING: &str = r#"extern "C" int printf(const char *, ...);
namespace grid {
int cells[20][20];
void note(int);
struct Unwound { ~Unwound() { printf("%d ", cells[3][4]); } };
__attribute__((noinline)) void fill(int n) {
  Unwound unwound;
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) cells[i][j] += i * j;
  for (int i = 0; i < n; i++) note(i);
}
__attribute__((weak)) void note(int i) { if (i == 7) throw i; }
}
int main(int count, char **) {
  try { grid::fill(count * 20); } catch (int thrown) { printf("%d\n", thrown); }
}
"#;

#[test]
fn exceptions_pass_through_new_code() {
    let Some(project) = Project::new(&[("k.cpp", THROWING)]) else {
        return;
    };
    let ran = project
        .succeeds("polyfold c++ --polyfold-force --polyfold-verbose -O2 -fPIC k.cpp -o k && ./k");
    assert!(
        ran.output == "12 7\n" && ran.errors.contains("optimized 2 loops in `grid::fill(int)`"),
        "{ran:?}"
    );
}

#[test]
fn ir_that_cannot_be_read_is_compiled_unchanged() {
    // A clang whose IR ends in a comment that is not UTF-8.
    let odd = r#"#!/bin/sh
case "$*" in
  -\#\#\#*) clang-22 "$@" 2>&1 | sed 's|^ "[^"]*" "-cc1"| "./odd" "-cc1"|' >&2 ;;
  *) clang-22 "$@" && printf '; \377\n' | tee -a $(find "$TMPDIR" -name '*.ll') > /dev/null ;;
esac
"#;
    let Some(project) = c_project(&[("odd", odd)]) else {
        return;
    };
    let ran = project.succeeds("polyfold cc ./odd -O2 k.c -o k && ./k");
    assert!(
        ran.output == "42\n" && ran.errors.contains("warning: k.c: compiled unchanged"),
        "{ran:?}"
    );
}

#[test]
fn explain_reads_source_among_its_flags() {
    let Some(project) = c_project(&[("k.cpp", THROWING)]) else {
        return;
    };
    for call in
        ["--force --brief k.c -- -Dproduct=renamed", "-D product=renamed k.c --force -O3 --brief"]
    {
        let output = project.succeeds(&format!("polyfold explain {call}")).output;
        assert!(
            output.contains("optimized: 3 loops in `renamed`")
                && output.contains("for (int i = 0; i < n; i++)"),
            "{output}"
        );
    }
    let output = project.succeeds("polyfold explain k.cpp --all").output;
    assert!(
        output.contains("reason: the call to `grid::note(int)`")
            && output.contains("help: let the compiler inline"),
        "{output}"
    );
}
