//! Input and output. `-` names the standard streams.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use polyfold_ir::Module;

use super::Failure;

/// What messages call a file.
pub(super) fn name(path: &Path) -> String {
    match is_stream(path) {
        true => "<stdin>".to_owned(),
        false => path.display().to_string(),
    }
}

/// Reads UTF-8 text, without its byte order mark and with every line ending in a line feed alone.
pub(super) fn read_text(path: &Path) -> Result<String, Failure> {
    let text = decode(path, read(path)?)?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// Reads and verifies a module of textual IR.
pub(super) fn read_module(path: &Path) -> Result<Module, Failure> {
    let (name, bytes) = (name(path), read(path)?);
    if bytes.starts_with(b"BC\xC0\xDE") || bytes.starts_with(b"\xDE\xC0\x17\x0B") {
        let remedy = "turn it into text with `llvm-dis`, or compile with `-S -emit-llvm`";
        return Err(Failure::Input(format!("{name}:1:1: this is LLVM bitcode; {remedy}")));
    }
    Module::parse(decode(path, bytes)?).map_err(|error| Failure::Input(format!("{name}:{error}")))
}

fn decode(path: &Path, bytes: Vec<u8>) -> Result<String, Failure> {
    String::from_utf8(bytes).map_err(|error| {
        let cause = match error.as_bytes() {
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => "this is UTF-16 text; save it as UTF-8",
            bytes if bytes.contains(&0) => "this is a binary file, not text",
            _ => "this is not UTF-8 text; save it as UTF-8",
        };
        let lines =
            error.as_bytes()[..error.utf8_error().valid_up_to()].split(|&byte| byte == b'\n');
        let (line, column) = lines.fold((0, 0), |(line, _), text| (line + 1, text.len() + 1));
        Failure::Input(format!("{}:{line}:{column}: {cause}", name(path)))
    })
}

fn is_stream(path: &Path) -> bool {
    path == Path::new("-")
}

fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    let read = match is_stream(path) {
        true => io::stdin().read_to_end(&mut bytes).map(|_| bytes),
        false => fs::read(path),
    };
    read.map_err(|error| Failure::Input(format!("cannot read {}: {error}", name(path))))
}

/// Writes to standard output.
pub(super) fn print(content: &dyn Display) -> Result<(), Failure> {
    write("-".as_ref(), content)
}

pub(super) fn write(path: &Path, content: &dyn Display) -> Result<(), Failure> {
    fill(path, |sink| write!(sink, "{content}"))
}

#[cfg(unix)]
pub(super) fn copy(from: &Path, to: &Path) -> Result<(), Failure> {
    fill(to, |sink| io::copy(&mut File::open(from)?, sink).map(drop))
}

/// Writes a file whole or not at all. A reader of standard output that has seen enough is no failure.
pub(super) fn fill(
    path: &Path,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    let buffered = |sink: &mut dyn Write| {
        let mut sink = BufWriter::with_capacity(1 << 16, sink);
        content(&mut sink).and_then(|()| sink.flush())
    };
    if !is_stream(path) {
        return replace(path, buffered)
            .map_err(|error| Failure::Input(format!("cannot write {}: {error}", path.display())));
    }
    match buffered(&mut io::stdout().lock()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Input(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

fn replace(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // A device or a pipe must be written to; renaming a file over it would destroy it.
    if path.exists() && !path.is_file() {
        return content(&mut File::create(path)?);
    }
    let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().unwrap_or(&target);
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Ok(old) = target.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    content(&mut draft)?;
    draft.persist(target)?;
    Ok(())
}
