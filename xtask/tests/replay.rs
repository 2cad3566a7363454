//! `cargo xtask replay`, as a program.

use std::process::{Command, Output};

fn replay(cases: &str) -> Output {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, cases).unwrap();
    Command::new(env!("CARGO_BIN_EXE_xtask")).arg("replay").arg(file.path()).output().unwrap()
}

#[test]
fn each_case_gets_a_result_or_an_error() {
    let done = replay(concat!(
        r#"{"id":"a","op":"lexmax","types":["set"],"args":["{ [0:9] }"]}"#,
        "\r\n",
        r#"{"id":"b","op":"parse","types":["set"],"args":["{ [i] : j > 0 }"]}"#,
    ));
    let answers = String::from_utf8(done.stdout).unwrap();
    let lines: Vec<&str> = answers.lines().collect();
    assert!(done.status.success() && lines.len() == 2, "{answers}");
    assert!(lines[0].contains(r#""result":"{ [9] }""#), "{answers}");
    assert!(lines[1].contains(r#""error":"1:9: unknown name `j`""#), "{answers}");
}

#[test]
fn a_damaged_file_is_refused_with_its_place() {
    let done = replay("\n{\"id\": }");
    assert_eq!(done.status.code(), Some(1));
    assert!(String::from_utf8(done.stderr).unwrap().contains(":2:8: "));
}
