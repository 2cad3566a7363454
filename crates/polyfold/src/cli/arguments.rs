//! Picking options out of a command line that is mostly another program's.

use std::ffi::OsString;

/// Takes each `name VALUE` and `name=VALUE` out of `args`, and returns the values.
pub(super) fn take_values(args: &mut Vec<OsString>, name: &str) -> Vec<OsString> {
    let (mut values, mut words) = (Vec::new(), std::mem::take(args).into_iter());
    while let Some(word) = words.next() {
        match word.to_str().and_then(|word| word.strip_prefix(name)) {
            Some("") if words.len() > 0 => values.extend(words.next()),
            Some(rest) if rest.starts_with('=') => values.push(rest[1..].into()),
            _ => args.push(word),
        }
    }
    values
}

/// Returns the values of an option, and leaves it in place.
#[cfg(unix)]
pub(super) fn values(args: &[OsString], name: &str) -> Vec<OsString> {
    take_values(&mut args.to_vec(), name)
}

/// Takes the long options of `T` out of `args`, ready to be parsed.
pub(super) fn take_options<T: clap::Args>(args: &mut Vec<OsString>) -> Vec<OsString> {
    let mut taken = Vec::new();
    for option in T::augment_args(clap::Command::default()).get_arguments() {
        let Some(name) = option.get_long().map(|name| format!("--{name}")) else { continue };
        if option.get_action().takes_values() {
            let values = take_values(args, &name).into_iter();
            taken.extend(values.flat_map(|value| [OsString::from(&name), value]));
        } else {
            taken.extend(args.extract_if(.., |arg| *arg == *name));
        }
    }
    taken
}

/// Takes out `--` and what follows it.
pub(super) fn take_tail(args: &mut Vec<OsString>) -> Vec<OsString> {
    args.split_off(args.iter().position(|arg| arg == "--").unwrap_or(args.len()))
}
