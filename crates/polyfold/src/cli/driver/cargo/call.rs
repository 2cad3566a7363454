//! What a call of rustc asks for, and what can be done about it.

use std::ffi::OsString;

pub(super) struct Call {
    /// Each option with its value, whichever way the two were written. A codegen option is named
    /// without its `-C`.
    options: Vec<(String, String)>,
}

#[derive(Debug, PartialEq)]
pub(super) enum Treatment {
    /// A query, a check, code for the host, or bitcode that a later call links and optimizes.
    Plain,
    /// Compiled as it would be without us, for this reason.
    Bypass(&'static str),
    /// Its objects are replaced.
    Optimize,
}

impl Call {
    pub(super) fn new(args: &[OsString]) -> Self {
        const WITH_VALUE: [&str; 7] =
            ["--crate-name", "--crate-type", "--out-dir", "--target", "--emit", "--print", "-o"];
        let (mut words, mut options) =
            (args.iter().map(|arg| arg.to_string_lossy().into_owned()), Vec::new());
        while let Some(word) = words.next() {
            let option = match &*word {
                "-O" => "opt-level=3".into(),
                "-C" | "--codegen" | "-Z" => words.next().unwrap_or_default(),
                name if WITH_VALUE.contains(&name) => {
                    format!("{name}={}", words.next().unwrap_or_default())
                }
                _ => ["-C", "-Z", "--codegen="]
                    .iter()
                    .find_map(|start| word.strip_prefix(start))
                    .unwrap_or(&word)
                    .into(),
            };
            let (name, value) = option.split_once('=').unwrap_or((&option, ""));
            options.push((name.replace('_', "-"), value.into()));
        }
        Self { options }
    }

    fn all(&self, name: &str) -> impl DoubleEndedIterator<Item = &str> {
        self.options.iter().filter(move |(own, _)| own == name).map(|(_, value)| &**value)
    }

    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.all(name).next_back()
    }

    fn lists(&self, name: &str, wanted: &[&str]) -> bool {
        self.all(name)
            .flat_map(|list| list.split(','))
            .any(|item| wanted.iter().any(|wanted| item.split('=').next() == Some(wanted)))
    }

    pub(super) fn is_on(&self, name: &str) -> bool {
        self.get(name)
            .is_some_and(|value| !matches!(value, "n" | "no" | "off" | "false" | "0" | "none"))
    }

    pub(super) fn is_rlib(&self) -> bool {
        self.lists("--crate-type", &["lib", "rlib"])
    }

    pub(super) fn has_fat_lto(&self) -> bool {
        self.is_on("lto") && self.get("lto") != Some("thin")
    }

    /// What the names of its files begin with.
    pub(super) fn stem(&self) -> String {
        [self.get("--crate-name"), self.get("extra-filename")].into_iter().flatten().collect()
    }

    pub(super) fn treatment(&self) -> Treatment {
        let any_is_on = |names: &[&str]| names.iter().any(|name| self.is_on(name));
        // Build scripts and procedural macros come without `--target`.
        let makes_code =
            ["--target", "--out-dir", "--crate-name"].iter().all(|name| self.get(name).is_some())
                && self.lists("--emit", &["link"])
                && !any_is_on(&["--print", "-o"]);
        let is_rlib = self.is_rlib();
        if !makes_code {
            Treatment::Plain
        } else if !matches!(self.get("opt-level"), Some("2" | "3")) {
            Treatment::Bypass("`opt-level` is not 2 or 3, as it is with `--release`")
        } else if any_is_on(&[
            "instrument-coverage",
            "profile-generate",
            "profile-use",
            "sanitizer",
        ]) {
            Treatment::Bypass("coverage, profiles and sanitizers need rustc's own objects")
        } else if self.is_on("save-temps")
            || self.lists("--emit", &["llvm-ir", "llvm-bc", "asm", "obj"])
        {
            Treatment::Bypass("rustc's intermediate files are asked for")
        } else if self.is_on("split-debuginfo") && self.is_on("debuginfo") {
            Treatment::Bypass("split debug information belongs to rustc's own objects")
        } else if self.is_on("linker-plugin-lto") {
            if is_rlib { Treatment::Plain } else { Treatment::Bypass("the linker does the LTO") }
        } else if is_rlib && (self.get("embed-bitcode").is_none() || self.is_on("embed-bitcode")) {
            Treatment::Bypass("a library is needed both as bitcode, for LTO, and as machine code")
        } else {
            Treatment::Optimize
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_call_gets_its_treatment() {
        let treatment = |rest: &str| {
            let text =
                format!("--crate-name k --out-dir d --emit=dep-info,link -C opt-level=3 {rest}");
            Call::new(&text.split(' ').map(OsString::from).collect::<Vec<_>>()).treatment()
        };
        for (rest, wanted) in [
            ("--target t --crate-type bin", Treatment::Optimize),
            ("--target=t --crate-type lib -Cembed_bitcode=no", Treatment::Optimize),
            ("--target t --crate-type bin -C lto=fat", Treatment::Optimize),
            ("--target t --crate-type lib -C linker-plugin-lto", Treatment::Plain),
            ("--crate-type bin", Treatment::Plain),
        ] {
            assert_eq!(treatment(rest), wanted, "{rest}");
        }
        for rest in ["lib", "bin -Copt-level=s", "bin -Cinstrument-coverage", "bin --emit asm=k.s"]
        {
            let treatment = treatment(&format!("--target t --crate-type {rest}"));
            assert!(matches!(treatment, Treatment::Bypass(_)), "{rest}");
        }
    }
}
