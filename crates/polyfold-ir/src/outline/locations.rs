//! Debug locations for outlined code.
//!
//! A location must lead, through the calls that it was inlined at, to the subprogram of the function
//! that holds it. So the new function gets an artificial subprogram, and each chain of locations
//! gets one more call, which stands in that subprogram. Lines and scopes stay as they were.

use std::sync::Arc;

use hashbrown::HashMap;

use crate::{Function, Metadata, MetadataNode};

pub(super) struct Relocator {
    subprogram: Metadata,
    /// The call that ends each chain.
    call: Metadata,
    images: HashMap<Metadata, Metadata>,
}

impl Function {
    /// Returns a location without a line, if the function has debug information. A call between
    /// two such functions is invalid without a location.
    pub fn unknown_location(&self) -> Option<Metadata> {
        let text = format!("!DILocation(line: 0, scope: !{})", self.subprogram_number()?);
        Some(Metadata::Inline(Arc::new(MetadataNode::Specialized(text.into()))))
    }

    fn subprogram_number(&self) -> Option<u32> {
        let (_, rest) = self.header.after_attributes.rsplit_once("!dbg")?;
        rest.split_whitespace().next()?.strip_prefix('!')?.parse().ok()
    }
}

impl Relocator {
    /// Describes a function `name` that is outlined from `from`, if that has debug information.
    pub(super) fn new(from: &mut Function, name: &str) -> Option<Relocator> {
        let original = from.context.metadata.get(&from.subprogram_number()?)?;
        let text = format!(
            "distinct !DISubprogram(name: \"{}\", file: {}, line: {}, unit: {}, \
             type: !DISubroutineType(types: !{{null}}), flags: DIFlagArtificial, \
             spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized)",
            name.trim_matches('"'),
            original.field("file").unwrap_or("null"),
            original.field("line").unwrap_or("0"),
            original.field("unit")?,
        );
        let subprogram = from.add_node(MetadataNode::Specialized(text.into()));
        let head = "!DILocation(line: 0, scope: ".into();
        let call = from.add_node(MetadataNode::Linked { head, last: subprogram.clone() });
        Some(Relocator { subprogram, call, images: HashMap::new() })
    }

    pub(super) fn subprogram(&self) -> Metadata {
        self.subprogram.clone()
    }

    /// Returns what stands for a location of `from` in the new function.
    pub(super) fn relocate(
        &mut self,
        from: &mut Function,
        location: Option<&Metadata>,
    ) -> Metadata {
        let Some(location) = location else {
            return self.call.clone();
        };
        let image = self.images.entry(location.clone()).or_insert_with(|| {
            let heads: Vec<_> = from.frames(location).filter_map(head).collect();
            let link = |last, head| from.add_node(MetadataNode::Linked { head, last });
            heads.into_iter().rfold(self.call.clone(), link)
        });
        image.clone()
    }
}

/// Returns the text of a location up to the call that it is inlined at.
fn head(frame: &MetadataNode) -> Option<Box<str>> {
    let [line, column] = ["line", "column"].map(|name| frame.field(name).unwrap_or("0"));
    let scope = frame.field("scope")?;
    Some(format!("!DILocation(line: {line}, column: {column}, scope: {scope}, inlinedAt: ").into())
}
