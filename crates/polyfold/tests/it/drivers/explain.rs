//! `polyfold explain` speaks in the words of the source, and its advice works.

use polyfold::Remedy;

use super::Project;

/// Returns the paragraph of an explanation that concerns a function's foremost nest.
fn about<'a>(output: &'a str, function: &str) -> &'a str {
    let is_it =
        |part: &&str| part.lines().next().is_some_and(|it| it.ends_with(&format!("{function}`")));
    output.split("\n\n").find(is_it).unwrap_or_else(|| panic!("no {function} in {output}"))
}

/// Returns what `explain --brief` prints for a file, unless the tools are missing.
fn explained(name: &str, source: &str, flags: &str) -> Option<String> {
    let project = Project::new(&[(name, source)])?;
    Some(project.succeeds(&format!("polyfold explain --brief {name} {flags}")).output)
}

fn assert_says(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no \"{part}\" in {text}"));
}

#[test]
fn each_remedy_gets_its_sample_optimized() {
    let in_c = [
        ("single_entry", Remedy::SingleEntry),
        ("remove_pragma", Remedy::RemovePragma),
        ("plain_access", Remedy::PlainAccess),
        ("hoist_array", Remedy::HoistArray),
        ("inline_call", Remedy::InlineCall),
        ("hoist_call", Remedy::HoistCall),
        ("test_errno_later", Remedy::TestErrnoLater),
        ("leave_early", Remedy::CheckFirst),
        ("count_first", Remedy::CountFirst),
        ("sink_test", Remedy::SinkTest),
        ("check_first", Remedy::CheckFirst),
        ("subscripts", Remedy::Subscripts),
        ("restricted", Remedy::Restrict),
    ];
    let c = ("k.c", include_str!("../samples/remedies.c"));
    let rust = ("k.rs", include_str!("../samples/remedies.rs"));
    let transposition = ("k.c", super::TRANSPOSE);
    let trials = [
        (c, ["", "-DREMEDIED"], &in_c[..]),
        (c, ["", "-fno-math-errno"], &[("no_errno", Remedy::NoErrno)]),
        (c, ["", "-ffast-math"], &[("reassociate", Remedy::Reassociate)]),
        (rust, ["", "--cfg remedied"], &[("unchecked_index", Remedy::UncheckedIndex)]),
        (
            transposition,
            ["--budget 10", "--budget 8000000"],
            &[("transpose", Remedy::LargerBudget)],
        ),
    ];
    for ((name, source), flags, samples) in trials {
        let [Some(before), Some(after)] = flags.map(|flags| explained(name, source, flags)) else {
            return;
        };
        for (function, remedy) in samples {
            assert_says(about(&before, function), &[&format!("help: {remedy}")]);
            assert!(about(&after, function).starts_with("optimized"), "{function}: {after}");
        }
    }
}

#[test]
fn fields_globals_and_containers_have_their_names() {
    let source = "#include <vector>
        namespace grid { int cells[999][999]; }
        struct Image { int side, *pixels; };
        void add(const Image &image, int n) {
          for (int x = 0; x < n; x++)
            for (int y = 0; y < n; y++) grid::cells[y][x] += image.pixels[y * n + x];
        }
        struct Table { long columns; std::vector<int> cells; };
        void scale(Table *table, const std::vector<int> &factors) {
          for (long c = 0; c < table->columns; c++)
            for (unsigned long r = 0; r < factors.size(); r++)
              table->cells[r * table->columns + c] *= factors[r];
        }
        void rows(long n, std::vector<std::vector<int>> &v) {
          for (long j = 0; j < n; j++) for (long i = 0; i < n; i++) v.at(i).at(j) += 1;
        }";
    let Some(output) = explained("k.cpp", source, "") else { return };
    assert_says(about(&output, "add"), &["`y`", "`cells` is apart from `image.pixels`", "`n >= "]);
    assert_says(
        &output,
        &["`table->cells` is apart from `factors`", "table->columns", "factors.size()"],
    );
    assert_says(&output, &["the rows are not ragged in `v`"]);
}

#[test]
fn rust_has_its_names() {
    let source = "pub struct Grid { rows: usize, columns: usize, cells: Vec<u32> }
        pub fn add(grid: &mut Grid, other: &[Vec<u32>]) {
            for x in 0..grid.columns {
                for y in 0..grid.rows {
                    grid.cells[y * grid.columns + x] ^= other[y][x];
                }
            }
        }";
    let Some(output) = explained("k.v2.rs", source, "") else { return };
    let names = ["`y`", "grid.columns * grid.rows", "the rows are not ragged in `other`"];
    assert_says(about(&output, "add"), &names);
}

#[test]
fn a_kept_nest_says_what_was_tried_and_what_was_in_the_way() {
    let source = "void shear(long n, int *a) {
          for (long j = 1; j < n; j++)
            for (long i = 0; i < n; i++)
              a[i * n + j] += a[(n - 1 - i) * n + j - 1];
        }
        void in_order(long n, int *restrict a, int *restrict b) {
          for (long i = 0; i < n; i++) for (long j = 0; j < n; j++) a[i * n + j] += b[j] * i;
        }
        void draw(long n, unsigned *a, unsigned seed) {
          for (long i = 0; i < n; i++) for (long j = 0; j < n; j++) a[i * n + j] = seed = seed * 69069 + 1;
        }
        void feed(long n, long *restrict a, long *restrict b) {
          for (long i = 1; i < n; i++) {
            b[i] = a[(n - 1) * n + i - 1] * 3;
            for (long j = 1; j < n; j++) a[j * n + i] = a[(j - 1) * n + i] * b[i] + 1;
          }
        }";
    let Some(output) = explained("k.c", source, "") else { return };
    let dependence = "line 4 reads a value of `a` that it wrote earlier";
    assert_says(
        about(&output, "shear"),
        &["kept", "cannot ", dependence, "help: no remedy is known"],
    );
    assert_says(about(&output, "draw"), &["line 10 needs the value of `seed` from the iteration"]);
    assert_says(about(&output, "in_order"), &["kept", "in a good order already", "that one would"]);
    assert_says(about(&output, "feed"), &["cannot distribute the `i` loop", "a value of `a`"]);
}

#[test]
fn nests_that_matter_come_first_and_the_rest_fold() {
    let source = "void note(int);
        void single(int n, int *a) { for (int i = 0; i < n; i++) a[i] += i; }
        void noisy(int n) { for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) note(j); }
        template <class T> void add(long n, T *a) {
          for (long j = 0; j < n; j++) for (long i = 0; i < n; i++) a[i * n + j] += 1;
        }
        template void add(long, int *);
        template void add(long, unsigned *);";
    let [Some(folded), Some(all)] = ["", "--all"].map(|flags| explained("k.cpp", source, flags))
    else {
        return;
    };
    let statuses = |output: &str| {
        Vec::from_iter(
            output.split("\n\n").filter_map(|it| Some(it.split_once(':')?.0.to_string())),
        )
    };
    assert_eq!(statuses(&folded), ["optimized", "rejected", "5 regions"], "{folded}");
    assert_says(&folded, &["2 with no loop inside another, 1 repeated"]);
    assert_eq!(statuses(&all).len(), 6, "{all}");
}

#[test]
fn each_version_names_its_stride_and_a_whole_knows_of_its_parts() {
    let source = "void strided(long n, long down, long across, double *a) {
          for (long i = 0; i < n; i++) for (long j = 0; j < n; j++) a[i * down + j * across] += 1;
        }
        void note(void);
        void rounds(long n, int *a) {
          for (long t = 0; t < n; t++) {
            note();
            for (long j = 0; j < n; j++) for (long i = 0; i < n; i++) a[i * n + j] += 1;
          }
        }";
    let Some(output) = explained("k.c", source, "") else { return };
    assert_says(about(&output, "strided"), &["optimized", "arrays are dense: `down == 1`"]);
    assert_says(&output, &["rejected: 3 loops", "some of its loops are optimized above"]);
    assert!(!output.contains("kept:"), "{output}");
}
