//! What the report of a measuring build calls a nest and its outcomes.

use polyfold_codegen::{Check, Labels, Program, Rewriter};
use polyfold_ir::{BlockId, Cfg, Function};
use presburger::Error;

use crate::selection::normalized;
use crate::words::{Names, Source};
use crate::{Shapes, demangled, without_parameters};

/// Adds a version of a region, which counts its calls.
pub(crate) fn add(
    rewriter: &mut Rewriter<'_>,
    source: &Source<'_>,
    program: &Program,
    shapes: Shapes,
) -> Result<(), Error> {
    let (key, title) = identity(source.function, program.scop.region.header);
    let names = Names::new(source, &program.scop);
    let failure = |check: &Check| names.failure(check);
    let version = match shapes {
        Shapes::Usual => "new code",
        Shapes::Special => "new code for other shapes",
    };
    rewriter.add_measured(program, &Labels { key: &key, title: &title, version, failure: &failure })
}

/// Returns the [key](Labels::key) and the title of the nest with this header.
///
/// A nest is known by its place and its function in the source. So the copies that inlining or a
/// header makes are one nest, and instances are told apart as far as their names are.
fn identity(function: &Function, header: BlockId) -> (String, String) {
    let name = |symbol: &str| demangled(symbol).unwrap_or_else(|| symbol.into());
    let frames = function.loop_frames(&Cfg::new(function), header);
    match frames.iter().find(|frame| !frame.location.is_in_library()).or(frames.first()) {
        Some(frame) => {
            let (at, name) = (&frame.location, name(&frame.function));
            let key =
                format!("{}:{}:{} {name}", normalized(&at.path()).display(), at.line, at.column);
            (key, format!("{at} in `{}`", without_parameters(&name)))
        }
        // Other modules may have a local function of the same name.
        None => {
            let title =
                format!("%{} in `{}`", function.block_name(header), name(&function.symbol()));
            (format!("{title} {function}"), title)
        }
    }
}
