//! Symbols as the source spells them.

/// Returns what a mangled symbol of C++ or Rust stands for.
pub fn demangled(symbol: &str) -> Option<String> {
    // Without its prefix, a C name such as `f` would be read as a type.
    if !symbol.starts_with("_Z") && !symbol.starts_with("_R") {
        return None;
    }
    match rustc_demangle::try_demangle(symbol) {
        Ok(name) => Some(format!("{name:#}")),
        Err(_) => cpp_demangle::Symbol::new(symbol).ok()?.demangle().ok(),
    }
}

/// Returns the name of a C++ function without its parameters.
///
/// A place tells overloads apart, and their parameters can fill a screen.
pub fn without_parameters(name: &str) -> &str {
    let whole = name.trim_end_matches(" const");
    let mut depth = 0;
    let opens_the_last = |c| {
        depth += i32::from(c == ')') - i32::from(c == '(');
        depth == 0
    };
    whole.rfind(opens_the_last).filter(|_| whole.ends_with(')')).map_or(name, |at| &whole[..at])
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_parameters_go() {
        for (name, short) in [
            ("M<int>::operator()(void (*)(int)) const", "M<int>::operator()"),
            ("k::f::{{closure}}", "k::f::{{closure}}"),
        ] {
            assert_eq!(super::without_parameters(name), short);
        }
    }
}
