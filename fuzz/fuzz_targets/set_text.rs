//! Any text is refused with a position, or else prints as text that reads back as equal.

#![no_main]

use presburger::{Budget, ErrorKind, Result, UnionSet};

fn check(text: &str) -> Result<()> {
    match text.parse::<UnionSet>() {
        Err(error) => {
            assert!(error.position().is_some() || error.kind() == ErrorKind::Budget, "{error}")
        }
        Ok(set) => assert!(set.to_string().parse::<UnionSet>()?.is_equal(&set)?, "{set}"),
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Err(error) = Budget::new(200_000).run(|| check(text)) {
        assert!(matches!(error.kind(), ErrorKind::Budget | ErrorKind::Limit), "{error}");
    }
});
