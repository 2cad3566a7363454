//! The jobs that clang's driver prints for `-###`.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStringExt;
use std::path::Path;

use super::options::{self, Flag, Role};

const LANGUAGES: [&str; 4] = ["c", "c++", "cpp-output", "c++-cpp-output"];
/// The options whose value is the driver's command line.
const RECORDS: [&str; 2] = ["-record-command-line", "-dwarf-debug-flags"];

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

/// Returns `text` with `new` in the place of its first `most` occurrences of `old`.
pub(super) fn replaced(mut text: &[u8], old: &[u8], new: &[u8], most: usize) -> Vec<u8> {
    let mut result = Vec::new();
    for _ in 0..most {
        let Some(at) = text.windows(old.len()).position(|window| window == old) else { break };
        result.extend([&text[..at], new].concat());
        text = &text[at + old.len()..];
    }
    [&result, text].concat()
}

/// A job that turns C or C++ into code at `-O2` or above.
pub(super) struct Compilation<'a> {
    pub(super) clang: &'a OsStr,
    pub(super) flags: Vec<Flag<'a>>,
    pub(super) language: &'a OsStr,
    pub(super) source: &'a Path,
}

impl Job {
    pub(super) fn words(&self) -> &[OsString] {
        &self.0
    }

    pub(super) fn has(&self, word: impl AsRef<OsStr>) -> bool {
        self.0[1..].iter().any(|own| own == word.as_ref())
    }

    pub(super) fn is_clang(&self) -> bool {
        self.0.get(1).is_some_and(|mode| mode == "-cc1" || mode == "-cc1as")
    }

    /// Returns the path after the last `option`.
    pub(super) fn path(&self, option: &str) -> Option<&Path> {
        self.0.windows(2).rfind(|pair| pair[0] == option).map(|pair| pair[1].as_ref())
    }

    /// Takes out an option of LLVM's that we gave to the driver.
    pub(super) fn remove_llvm_option(&mut self, option: &str) {
        if let Some(at) = self.0.windows(2).rposition(|pair| pair == ["-mllvm", option]) {
            self.0.drain(at..at + 2);
        }
    }

    /// Takes `words`, which we gave to the driver, out of the command line that it records.
    pub(super) fn unrecord(&mut self, words: &[&str]) {
        let ours = format!(" {}", words.join(" "));
        for at in 1..self.0.len() {
            if RECORDS.iter().any(|option| self.0[at - 1] == *option) {
                let line = replaced(self.0[at].as_encoded_bytes(), ours.as_bytes(), b"", 1);
                self.0[at] = OsString::from_vec(line);
            }
        }
    }

    pub(super) fn compilation(&self) -> Option<Compilation<'_>> {
        let [clang, mode, flags @ .., o, _, x, language, source] = &self.0[..] else {
            return None;
        };
        let flags = options::classify(flags);
        let mut names = flags.iter().map(|flag| flag.words[0].to_string_lossy());
        let level = names.rfind(|name| name.starts_with("-O"))?;
        let is_ours = [mode, o, x] == ["-cc1", "-o", "-x"]
            && LANGUAGES.iter().any(|known| language == known)
            && matches!(&*level, "-O2" | "-O3" | "-Ofast")
            && flags.iter().any(|flag| flag.role == Role::Action);
        is_ours.then(|| Compilation { clang, flags, language, source: source.as_ref() })
    }
}

/// As the driver prints it under `-v`, which CMake reads.
impl std::fmt::Display for Job {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        for (at, word) in self.0.iter().map(|word| word.to_string_lossy()).enumerate() {
            if at == 0 || word.contains([' ', '"', '\\', '$']) {
                let escaped = word.replace('\\', r"\\").replace('"', "\\\"").replace('$', r"\$");
                write!(f, " \"{escaped}\"")?;
            } else {
                write!(f, " {word}")?;
            }
        }
        Ok(())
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
            job(&format!("clang -cc1 {flags} -o k.o -x {language} k")).compilation().is_some()
        };
        assert!(is_ours("-O2 -emit-obj", "c") && is_ours("-O3 -S", "c++"));
        for flags in
            ["-O1 -emit-obj", "-Os -emit-obj", "-emit-obj", "-O2 -E", "-O2 -fsyntax-only -MT -S"]
        {
            assert!(!is_ours(flags, "c"), "{flags}");
        }
        assert!(!is_ours("-O2 -emit-obj", "ir"));
    }
}
