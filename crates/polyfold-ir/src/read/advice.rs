//! What to do about a text that is no IR of LLVM 22.

/// The LLVM whose syntax is read.
const LLVM: u32 = 22;

/// Returns the likely remedy for an error on `line`, if the text shows one.
pub(super) fn remedy(text: &str, line: &str, is_first_token: bool) -> Option<String> {
    if is_first_token {
        let commands = "`clang -O2 -S -emit-llvm` or `rustc -O --emit=llvm-ir`";
        return Some(format!("source code must be compiled first, with {commands}"));
    }
    let has_typed_pointer = line.split([';', '"']).next().is_some_and(|code| code.contains('*'));
    let origin = match clang_version(text) {
        Some(version) if version > LLVM => {
            return Some(format!("this is IR of LLVM {version}; compile it with clang-{LLVM}"));
        }
        Some(version) if version < LLVM => format!("LLVM {version}"),
        None if has_typed_pointer => "an LLVM before 15".into(),
        _ => return None,
    };
    Some(format!(
        "this is IR of {origin}; compile it with clang-{LLVM}, or pass it through its own \
         `llvm-as` and then `llvm-dis-{LLVM}`"
    ))
}

fn clang_version(text: &str) -> Option<u32> {
    let (_, rest) = text.rsplit_once("clang version ")?;
    rest.split('.').next()?.parse().ok()
}
