//! The jobs that clang's driver prints for `-###`, and our two runs of one that generates code.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStringExt;
use std::path::Path;
use std::process::Command;

use crate::cli::driver::snapshot::{self, After};

const ACTIONS: [&str; 4] = ["-emit-obj", "-S", "-emit-llvm-bc", "-emit-llvm"];
const LANGUAGES: [&str; 4] = ["c", "c++", "cpp-output", "c++-cpp-output"];
/// Beginnings of the flags whose passes must run once, on code that we have not touched, and of
/// LLVM's options for printing IR, which a snapshot needs for itself.
const EXCLUSIVE: [&str; 18] = [
    "-print-after",
    "-print-before",
    "-filter-print-funcs",
    "-ir-dump-directory",
    "-fsanitize",
    "-fprofile-instrument",
    "-fprofile-sample-use",
    "-fpseudo-probe",
    "-fmemory-profile",
    "-coverage-",
    "-fcoverage-mapping",
    "-fxray-instrument",
    "-save-temps",
    "-disable-llvm-passes",
    "-fembed-bitcode",
    "-ffat-lto-objects",
    "-fpass-plugin",
    "-fopenmp-targets",
];

/// A program and its arguments.
#[derive(Debug, PartialEq)]
pub(super) struct Job(Vec<OsString>);

/// The jobs in the driver's text, and its other lines. A job is a line of quoted words, in which
/// `\` protects the next byte, and a word may hold a line break.
pub(super) fn parse(mut text: &[u8]) -> (Vec<Job>, Vec<&[u8]>) {
    let (mut jobs, mut lines) = (Vec::new(), Vec::new());
    while !text.is_empty() {
        let mut words = Vec::new();
        while let Some(quoted) = text.strip_prefix(b" \"") {
            let (mut word, mut bytes) = (Vec::new(), quoted.iter());
            while let Some(&byte) = bytes.next().filter(|&&byte| byte != b'"') {
                word.extend(if byte == b'\\' { bytes.next().copied() } else { Some(byte) });
            }
            words.push(OsString::from_vec(word));
            text = bytes.as_slice();
        }
        let (line, rest) = text.split_at(
            text.iter().position(|&byte| byte == b'\n').map_or(text.len(), |end| end + 1),
        );
        if words.is_empty() {
            lines.push(line)
        } else {
            jobs.push(Job(words))
        }
        text = rest;
    }
    (jobs, lines)
}

impl Job {
    pub(super) fn has(&self, word: impl AsRef<OsStr>) -> bool {
        self.0[1..].iter().any(|own| own == word.as_ref())
    }

    pub(super) fn is_clang(&self) -> bool {
        self.0.get(1).is_some_and(|mode| mode == "-cc1" || mode == "-cc1as")
    }

    pub(super) fn output(&self) -> Option<&Path> {
        self.0.windows(2).rfind(|pair| pair[0] == "-o").map(|pair| pair[1].as_ref())
    }

    /// The source, if the job turns C or C++ into code at `-O2` or above, and leaves room for us.
    pub(super) fn source(&self) -> Option<&Path> {
        let [_, mode, flags @ .., o, _, x, language, source] = &self.0[..] else {
            return None;
        };
        let flags: Vec<_> = flags.iter().map(|flag| flag.to_string_lossy()).collect();
        let level = flags.iter().rfind(|flag| flag.starts_with("-O"))?;
        let is_ours = [mode, o, x] == ["-cc1", "-o", "-x"]
            && LANGUAGES.iter().any(|known| language == known)
            && matches!(&**level, "-O2" | "-O3" | "-Ofast")
            && ACTIONS.iter().any(|action| self.has(action))
            && !flags.iter().any(|flag| EXCLUSIVE.iter().any(|start| flag.starts_with(start)));
        is_ours.then_some(source.as_ref())
    }

    pub(super) fn whole(&self) -> Command {
        let mut command = Command::new(&self.0[0]);
        command.args(&self.0[1..]);
        command
    }

    /// The flags before `-o OUTPUT -x LANGUAGE SOURCE`, and those five words.
    fn parts(&self) -> (&[OsString], &[OsString]) {
        self.0[1..].split_at(self.0.len() - 6)
    }

    /// The job, with its code in `output` and a snapshot in `folder`.
    pub(super) fn with_snapshot(&self, output: &Path, folder: &Path) -> Command {
        let ((flags, files), mut command) = (self.parts(), Command::new(&self.0[0]));
        let is_for_lto = flags.iter().any(|flag| flag.as_encoded_bytes().starts_with(b"-flto="));
        let point = if is_for_lto { After::PreLink } else { After::Simplification };
        command.args(flags);
        command.args(snapshot::options(point, folder).iter().flat_map(|option| ["-mllvm", option]));
        command.arg("-o").arg(output).args(&files[2..]);
        command
    }

    /// The job, with `ir` in place of the source and its code in `output`.
    pub(super) fn on_ir(&self, ir: &Path, output: &Path) -> Command {
        let ((flags, _), mut command) = (self.parts(), Command::new(&self.0[0]));
        let mut flags = flags.iter();
        while let Some(flag) = flags.next() {
            // The run on the source has written these files.
            if flag == "-serialize-diagnostic-file" || flag == "-dependency-file" {
                flags.next();
            } else if flag != "-discard-value-names" {
                command.arg(flag);
            }
        }
        command.arg("-o").arg(output).args(["-x", "ir"]).arg(ir);
        command
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn job(words: &str) -> Job {
        Job(words.split(' ').map(OsString::from).collect())
    }

    #[test]
    fn quoted_words_come_back_as_they_were() {
        let (jobs, lines) = parse(
            b"banner\n (in-process)\n \"cc\" \"a\\\"\\$\\\\\" \"two\nlines\"\n \"ld\" \"\"\n",
        );
        assert_eq!(jobs, [job("cc a\"$\\ two\nlines"), job("ld ")]);
        assert_eq!(lines, [&b"banner\n"[..], b" (in-process)\n"]);
    }

    #[test]
    fn only_optimized_code_generation_is_ours() {
        let is_ours = |flags: &str, language: &str| {
            job(&format!("clang -cc1 {flags} -o k.o -x {language} k")).source().is_some()
        };
        assert!(is_ours("-O2 -emit-obj", "c") && is_ours("-O3 -S", "c++"));
        for flags in [
            "-O1 -emit-obj",
            "-Os -emit-obj",
            "-emit-obj",
            "-O2 -E",
            "-O2 -emit-obj -fsanitize=address",
        ] {
            assert!(!is_ours(flags, "c"), "{flags}");
        }
        assert!(!is_ours("-O2 -emit-obj", "ir"));
    }
}
