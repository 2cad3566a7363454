//! Getting IR out of a stock compiler, while it does its usual work.
//!
//! LLVM can write each module to a folder when a given pass has run. We ask for the moment at which
//! inlining and the scalar passes are over, and vectorizing has not begun. The compiler goes on to
//! its own object, so a module in which nothing is optimized needs no second compilation, and is
//! the very code of a plain build.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

/// From this version on, a snapshot can hold the order of each value's uses, on which the back
/// end's choices depend.
#[cfg(unix)]
pub(super) const ORDERS_USES: u32 = 22;
/// LLVM's option for that.
#[cfg(unix)]
pub(super) const ORDER_USES: &str = "-preserve-ll-uselistorder";

/// The pass after which the snapshot is taken.
#[derive(Clone, Copy)]
pub(super) enum After {
    /// It opens the last part of a pipeline that ends in machine code, and runs nowhere before a
    /// link-time optimization. Only in that of fat LTO does it follow the vectorizer.
    Simplification,
    /// It closes the scalar passes of a pipeline that ends in bitcode for the linker.
    #[cfg(unix)]
    PreLink,
    /// It is the last to change the code before the back end.
    #[cfg(unix)]
    Everything,
}

impl After {
    fn pass(self) -> &'static str {
        match self {
            After::Simplification => "elim-avail-extern",
            #[cfg(unix)]
            After::PreLink => "deadargelim",
            #[cfg(unix)]
            After::Everything => "rel-lookup-table-converter",
        }
    }
}

/// LLVM's options for snapshots of each module in `folder`.
pub(super) fn options(points: &[After], folder: &Path) -> [String; 2] {
    let passes: Vec<_> = points.iter().map(|point| point.pass()).collect();
    [
        format!("-print-after={}", passes.join(",")),
        format!("-ir-dump-directory={}", folder.display()),
    ]
}

/// Returns whether a compiler's options let LLVM call a vector library. A snapshot does not show it.
pub(crate) fn names_vector_library<W: AsRef<OsStr>>(words: impl IntoIterator<Item = W>) -> bool {
    words.into_iter().any(|word| {
        let word = word.as_ref().to_string_lossy();
        (word.starts_with("-fveclib") || word.contains("-vector-library"))
            && !word.ends_with("=none")
    })
}

/// Where folders for snapshots go. Rustc would split a path with a space into two options.
pub(super) fn parent() -> PathBuf {
    let is_one_word =
        |path: &PathBuf| path.to_str().is_some_and(|path| !path.contains(char::is_whitespace));
    std::path::absolute(std::env::temp_dir()).ok().filter(is_one_word).unwrap_or("/tmp".into())
}

/// The snapshots in `folder`, in an order that does not change from run to run. Those of one module
/// are in the order in which they were taken, for a name begins with the number of its pass.
pub(super) fn all_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort_by_cached_key(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        (name.split('-').next().and_then(|number| number.parse::<u64>().ok()), path.clone())
    });
    paths
}
