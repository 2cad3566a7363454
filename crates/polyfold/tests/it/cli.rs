//! `polyfold opt` and `polyfold explain`, as a user calls them.

use std::fs;
use std::path::Path;
use std::process::Command;

const MATMUL: &str = include_str!("ir/matmul.ll");

/// Returns the exit status, the output and the errors of a call in `folder`.
fn polyfold(folder: &Path, args: &str) -> (Option<i32>, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_polyfold"))
        .current_dir(folder)
        .args(args.split(' '))
        .output()
        .unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn folder_with(input: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.ll"), input).unwrap();
    folder
}

#[test]
fn opt_writes_code_and_a_report() {
    let folder = folder_with(MATMUL);
    let (status, output, _) = polyfold(folder.path(), "opt in.ll --report report.json");
    assert_eq!(status, Some(0));
    assert!(output.contains("polyfold.new") && output.parse::<polyfold_ir::Module>().is_ok());
    let report: serde_json::Value =
        fs::read_to_string(folder.path().join("report.json")).unwrap().parse().unwrap();
    let region = &report["functions"][0]["regions"][0];
    assert_eq!((region["status"].as_str(), region["loops"].as_u64()), (Some("optimized"), Some(3)));
    assert_eq!(region["scalar_writes_in_loops"]["after"], 0);
}

#[test]
fn explain_shows_the_new_loops_or_the_obstacle() {
    let (_, output, _) = polyfold(folder_with(MATMUL).path(), "explain in.ll");
    assert!(
        output.starts_with("optimized: 3 loops in `matmul`") && output.contains("for ("),
        "{output}"
    );
    let (_, output, _) = polyfold(
        folder_with(&MATMUL.replace("store double", "store volatile double")).path(),
        "explain in.ll",
    );
    assert!(
        output.starts_with("rejected: 3 loops in `matmul`") && output.contains("volatile"),
        "{output}"
    );
}

#[test]
fn without_debug_information_no_name_of_the_model_is_said() {
    let mut options = polyfold::Options::default();
    options.details = true;
    let report = polyfold::optimize(&mut include_str!("ir/families.ll").parse().unwrap(), &options);
    let is_numbered = |word: &str| {
        word.strip_prefix(['S', 'i', 'v']).is_some_and(|rest| rest.starts_with(char::is_numeric))
    };
    for (_, region) in report.regions() {
        let details = region.details.iter().flat_map(|it| {
            it.assumptions.iter().chain(it.versions.iter().flat_map(|it| &it.threshold))
        });
        for text in region.steps.iter().chain(&region.reason).chain(&region.tried).chain(details) {
            // The IR's own names stand in backticks.
            let mut words =
                text.split('`').step_by(2).flat_map(|it| it.split(|c: char| !c.is_alphanumeric()));
            assert!(!words.any(is_numbered), "{text}");
        }
        assert_eq!(region.steps.is_empty(), region.cause.is_some(), "{region:?}");
    }
}

#[test]
fn bad_input_has_a_position_and_spares_the_output() {
    let folder = folder_with("define i8 @f() {\n  ret i8 %missing\n}\n");
    fs::write(folder.path().join("out.ll"), "earlier").unwrap();
    let (status, _, errors) = polyfold(folder.path(), "opt in.ll -o out.ll");
    assert_eq!(status, Some(1));
    assert!(errors.contains("in.ll:2:10"), "{errors}");
    assert_eq!(fs::read_to_string(folder.path().join("out.ll")).unwrap(), "earlier");
}

#[test]
fn a_wrong_call_exits_with_2() {
    for args in
        ["opt", "opt in.ll --caches 32K", "opt in.ll --caches 1M,32K,8M", "opt in.ll --passes licm"]
    {
        assert_eq!(polyfold(folder_with(MATMUL).path(), args).0, Some(2), "{args}");
    }
}

/// Returns the product with line 3 of `source.c` as the place of its loops.
fn with_debug_information() -> String {
    let locations = r#"
!90 = !DIFile(filename: "source.c", directory: "")
!91 = distinct !DISubprogram(name: "matmul", file: !90)
!92 = !DILocation(line: 3, column: 3, scope: !91)
"#;
    let located = |line: &str| {
        if line.starts_with("  br ") { format!("{line}, !dbg !92\n") } else { format!("{line}\n") }
    };
    MATMUL.lines().map(located).collect::<String>() + locations
}

const MARKUP: &str = "<script>document.title = 'ran'</script>";

fn folder_with_source() -> tempfile::TempDir {
    let folder = folder_with(&with_debug_information().replace("@matmul", "@_Z6matmulIdEvPT_"));
    fs::write(
        folder.path().join("source.c"),
        format!("\u{feff}\r\n\r\n  for (;;) // {MARKUP}\r\n"),
    )
    .unwrap();
    folder
}

#[test]
fn explain_quotes_the_source_and_demangles() {
    let (_, output, _) = polyfold(folder_with_source().path(), "explain in.ll --brief");
    for part in ["`void matmul<double>`", "source.c:3:3", "3 |   for (;;)"] {
        assert!(output.contains(part), "{output}");
    }
}

#[test]
fn the_page_has_pictures_and_keeps_the_source_as_text() {
    let folder = folder_with_source();
    assert_eq!(polyfold(folder.path(), "explain in.ll --html page.html").0, Some(0));
    let check = |page: &str| {
        assert_eq!(page.matches("<svg").count(), 3);
        assert!(
            page.contains("&lt;script&gt;")
                && !page.contains("<script")
                && !page.contains("<double>"),
            "{page}"
        );
    };
    let page = folder.path().join("page.html");
    check(&fs::read_to_string(&page).unwrap());

    let Some(browser) = super::installed(&["chromium-headless-shell", "chromium"]) else {
        return;
    };
    let mut command = Command::new(browser);
    command.args(["--headless", "--disable-background-networking", "--dump-dom"]);
    // Chromium's sandbox refuses to start as root.
    #[cfg(unix)]
    command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    command.arg(format!("--user-data-dir={}", folder.path().join("profile").display()));
    let output = command.arg(format!("file://{}", page.display())).output().unwrap();
    check(&String::from_utf8_lossy(&output.stdout));
}

#[test]
fn the_image_has_each_picture_and_keeps_names_as_text() {
    let (_, image, _) = polyfold(folder_with_source().path(), "explain in.ll --svg -");
    assert!(
        image.matches("<svg").count() == 4 && image.contains("matmul&lt;double&gt;"),
        "{image}"
    );
}

#[test]
fn the_pictures_show_an_interchange() {
    let mut options = polyfold::Options::default();
    (options.details, options.pictures) = (true, true);
    let report = polyfold::optimize(&mut MATMUL.parse().unwrap(), &options);
    let pictures = &report.functions[0].regions[0].details.as_ref().unwrap().pictures;
    // Returns whether the first step through the last array, `B[k][j]`, goes down a column.
    let goes_down = |svg: &str| {
        let (before_dot, _) = svg.rsplit_once("<circle").unwrap();
        let (_, step) = before_dot.rsplit_once("d=\"M").unwrap();
        let numbers = Vec::from_iter(step.split([' ', 'L', '"']));
        numbers[0] == numbers[2]
    };
    assert_eq!([goes_down(&pictures[0].svg), goes_down(&pictures[1].svg)], [true, false]);
    assert!(pictures[2].title.starts_with("After: the tiles"));
}

#[test]
fn each_command_has_an_example_a_version_and_completions() {
    let here = Path::new(".");
    let (_, script, _) = polyfold(here, "completions bash");
    let drivers = if cfg!(unix) { &["cc", "c++", "cargo"][..] } else { &[] };
    for &command in ["opt", "explain", "scev", "calc", "completions"].iter().chain(drivers) {
        assert!(polyfold(here, &format!("{command} --help")).1.contains("Example:"), "{command}");
        assert!(script.contains(&format!("polyfold,{command})")), "{command}");
        // A compiler's version is clang's, which build systems ask for.
        if !matches!(command, "cc" | "c++") {
            let (_, version, _) = polyfold(here, &format!("{command} --version"));
            assert!(version.ends_with(concat!(env!("CARGO_PKG_VERSION"), "\n")), "{command}");
        }
    }
}
