//! `polyfold cc` and `cargo polyfold`, on small projects. They need clang 22.

mod cargo;
mod cc;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

struct Project(tempfile::TempDir);

#[derive(Debug, PartialEq)]
struct Ran {
    status: Option<i32>,
    output: String,
    errors: String,
}

impl Project {
    fn new(files: &[(&str, &str)]) -> Option<Self> {
        super::installed(&["clang-22"])?;
        let project = Self(tempfile::tempdir().unwrap());
        fs::create_dir(project.0.path().join("tmp")).unwrap();
        files.iter().for_each(|(name, text)| project.write(name, text));
        Some(project)
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        if text.starts_with("#!") {
            fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
        }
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
