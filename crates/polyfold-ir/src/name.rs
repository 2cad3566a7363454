//! Names and the escapes of quoted strings.

use std::fmt::Write;

/// A short immutable string that is cheap to clone.
pub type Name = smol_str::SmolStr;

pub(crate) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'$' | b'.' | b'_')
}

/// Returns the one spelling of the name made of `bytes`: bare if possible, else quoted.
pub(crate) fn spell(bytes: &[u8]) -> Name {
    let starts_well = bytes.first().is_some_and(|first| !first.is_ascii_digit());
    // LLVM reads a bare `$`, but quotes it.
    if starts_well && bytes.iter().all(|&byte| is_name_byte(byte) && byte != b'$') {
        String::from_utf8_lossy(bytes).into()
    } else {
        format!("\"{}\"", escape(bytes)).into()
    }
}

/// Returns the bytes that a spelled name stands for.
pub(crate) fn unspell(name: &str) -> Vec<u8> {
    unescape(name.trim_matches('"'))
}

pub(crate) fn escape(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for &byte in bytes {
        if matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\' {
            text.push(char::from(byte));
        } else {
            let _ = write!(text, "\\{byte:02X}");
        }
    }
    text
}

pub(crate) fn unescape(text: &str) -> Vec<u8> {
    let hex = |byte: u8| char::from(byte).to_digit(16);
    let mut bytes = Vec::with_capacity(text.len());
    let mut rest = text.as_bytes();
    while let Some(&first) = rest.first() {
        let (byte, length) = match *rest {
            [b'\\', b'\\', ..] => (b'\\', 2),
            [b'\\', high, low, ..] => match (hex(high), hex(low)) {
                (Some(high), Some(low)) => ((high * 16 + low) as u8, 3),
                _ => (first, 1),
            },
            _ => (first, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
    bytes
}
