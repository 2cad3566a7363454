//! How things are named in messages: symbols as the source spells them, and numbers with their nouns.

use polyfold::Report;

/// Returns "1 loop" or "3 loops".
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Demangles the symbols wherever a report speaks to a person.
pub(super) fn demangle(report: &mut Report) {
    for function in &mut report.functions {
        let mut texts = vec![&mut function.name];
        for region in &mut function.regions {
            texts
                .extend(region.reason.iter_mut().chain(&mut region.steps).chain(&mut region.tried));
            if let Some(details) = &mut region.details {
                texts.extend(details.assumptions.iter_mut().chain(&mut details.scalars));
                texts.extend(&mut details.legend);
                for version in &mut details.versions {
                    texts.extend(&mut version.threshold);
                    for steps in &mut version.steps {
                        texts.extend(steps.subject.iter_mut().chain(&mut steps.actions));
                    }
                }
                for picture in &mut details.pictures {
                    texts.push(&mut picture.title);
                }
            }
        }
        texts.into_iter().for_each(|text| *text = in_text(text));
    }
}

fn in_text(text: &str) -> String {
    let is_part = |c: char| c.is_ascii_alphanumeric() || "_$.".contains(c);
    let mut result = String::new();
    for piece in text.split_inclusive(|c| !is_part(c)) {
        let word = piece.trim_end_matches(|c| !is_part(c));
        result += source_name(word).as_deref().unwrap_or(word);
        result += &piece[word.len()..];
    }
    result
}

fn source_name(symbol: &str) -> Option<String> {
    // The name of an array has lost the underscore.
    match symbol.starts_with('Z') {
        true => polyfold::demangled(&format!("_{symbol}")),
        false => polyfold::demangled(symbol),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn symbols_are_found_among_words() {
        assert_eq!(
            super::in_text("`_Z1fIdEvPT_` — f, _Rows and _ZN1k3sum17h0123456789abcdefE"),
            "`void f<double>(double*)` — f, _Rows and k::sum"
        );
    }
}
