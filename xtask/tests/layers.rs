//! The top-level modules of each crate depend one way.
//!
//! A module depends on another if its code outside tests has a path into it, directly or through a
//! name that the crate's root exports. A method call that needs no path is not seen.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// The modules that each module uses.
type Graph = BTreeMap<String, BTreeSet<String>>;

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap().to_string_lossy().into()
}

/// Returns the code of a file, without comments and unit tests.
fn code(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    let lines = text.lines().take_while(|line| *line != "mod tests {");
    lines.filter_map(|line| line.split("//").next()).collect::<Vec<_>>().join("\n")
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Returns the first segment of a path, or of each path in a list such as `{a::{b, c}, d}`.
fn heads(path: &str) -> Vec<&str> {
    let first = |at: usize| path[at..].trim_start().split(|c| !is_word(c)).next().unwrap();
    if !path.starts_with('{') {
        return vec![first(0)];
    }
    let (mut heads, mut depth) = (Vec::new(), 0);
    for (at, c) in path.char_indices() {
        depth += i32::from(c == '{') - i32::from(c == '}');
        match (c, depth) {
            (_, 0) => break,
            ('{' | ',', 1) => heads.push(first(at + 1)),
            _ => {}
        }
    }
    heads
}

/// Collects the names at the crate's root that a file or a folder uses, `depth` modules below it.
fn collect_uses(path: &Path, depth: usize, names: &mut BTreeSet<String>) {
    if path.is_dir() {
        for entry in entries(path) {
            collect_uses(&entry, depth + usize::from(stem(&entry) != "mod"), names);
        }
    } else if path.extension() == Some("rs".as_ref()) && !stem(path).ends_with("tests") {
        let code = code(path);
        for root in ["crate::".into(), "super::".repeat(depth)] {
            names.extend(code.split(&root).skip(1).flat_map(heads).map(String::from));
        }
    }
}

fn graph(source: &Path) -> Graph {
    let mut paths = entries(source);
    paths.retain(|path| !["lib", "main", "bin"].contains(&stem(path).as_str()));
    let mut homes = BTreeMap::from_iter(paths.iter().map(|path| (stem(path), stem(path))));
    for export in code(&source.join("lib.rs")).split("use ").skip(1) {
        let words = export.split(';').next().unwrap().split(|c| !is_word(c));
        let mut words = words.filter(|word| !["", "crate", "self"].contains(word));
        if let Some(module) = words.next().and_then(|word| homes.get(word)).cloned() {
            words.for_each(|name| _ = homes.entry(name.into()).or_insert(module.clone()));
        }
    }
    let edges = |path: &PathBuf| {
        let mut names = BTreeSet::new();
        collect_uses(path, 1, &mut names);
        let used = names.iter().filter_map(|name| homes.get(name).cloned());
        (stem(path), used.filter(|module| *module != stem(path)).collect())
    };
    paths.iter().map(edges).collect()
}

/// Returns what remains once the modules at the bottom and at the top are peeled off: the circles.
fn circles(mut graph: Graph) -> Graph {
    loop {
        let before = graph.clone();
        graph.retain(|module, used| {
            used.retain(|other| before.contains_key(other));
            !used.is_empty() && before.values().any(|used| used.contains(module))
        });
        if graph == before {
            return graph;
        }
    }
}

#[test]
fn modules_depend_one_way() {
    for folder in entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates")) {
        let circles = circles(graph(&folder.join("src")));
        assert_eq!(circles, Graph::new(), "in {}", stem(&folder));
    }
}

#[test]
fn a_circle_through_an_export_is_found() {
    let source = Path::new(env!("CARGO_TARGET_TMPDIR")).join("circle");
    fs::create_dir_all(source.join("b")).unwrap();
    for (file, code) in [
        ("lib.rs", "pub use a::{One, Two};"),
        ("a.rs", "use super::b::Three;"),
        ("b/mod.rs", "use crate::{c::{Four, Five}, Two};"),
        ("c.rs", "// crate::a"),
        ("d.rs", "use crate::One;"),
    ] {
        fs::write(source.join(file), code).unwrap();
    }
    assert_eq!(Vec::from_iter(circles(graph(&source)).into_keys()), ["a", "b"]);
}
