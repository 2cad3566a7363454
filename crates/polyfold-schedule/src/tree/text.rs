//! Schedule trees in isl's YAML.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use presburger::{DimKind, Error, Id, MultiUnionPwAff, Set, Space, Tuple, UnionSet};

use super::{Band, Branch, LoopStyle, Member, Node, Schedule};
use crate::yaml::{Value, in_quotes};

impl FromStr for Schedule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Schedule, Error> {
        Schedule::from_yaml(&Value::read(text)?)
    }
}

impl Schedule {
    pub(crate) fn from_yaml(value: &Value<'_>) -> Result<Schedule, Error> {
        value.allow(&["domain", "child"])?;
        Ok(Schedule::new(value.require("domain")?.parse()?, *child(value)?))
    }
}

fn child(parent: &Value<'_>) -> Result<Box<Node>, Error> {
    Ok(Box::new(parent.get("child").map(node).transpose()?.unwrap_or_default()))
}

fn node(value: &Value<'_>) -> Result<Node, Error> {
    const KINDS: [&str; 10] = [
        "schedule",
        "sequence",
        "set",
        "filter",
        "mark",
        "context",
        "guard",
        "extension",
        "expansion",
        "leaf",
    ];
    if value.text().is_ok_and(|text| text == "leaf") {
        return Ok(Node::Leaf);
    }
    let (kind, own) =
        KINDS.iter().find_map(|&kind| Some((kind, value.get(kind)?))).ok_or_else(|| {
            value.error(format!("expected a node, with one of the keys {}", KINDS.join(", ")))
        })?;
    match kind {
        "schedule" => value.allow(&[kind, "permutable", "coincident", "options", "child"])?,
        "expansion" => value.allow(&[kind, "contraction", "child"])?,
        "sequence" | "set" | "leaf" => value.allow(&[kind])?,
        _ => value.allow(&[kind, "child"])?,
    }
    let child = child(value)?;
    Ok(match kind {
        "schedule" => Node::Band(band(value, own)?, child),
        "sequence" => Node::Sequence(branches(own)?),
        "set" => Node::Set(branches(own)?),
        "filter" => Node::Filter(own.parse()?, child),
        "mark" => Node::Mark(Id::new(own.text()?), child),
        "context" => Node::Context(own.parse()?, child),
        "guard" => Node::Guard(own.parse()?, child),
        "extension" => Node::Extension(own.parse()?, child),
        "expansion" => Node::Expansion {
            contraction: value.require("contraction")?.parse()?,
            expansion: own.parse()?,
            child,
        },
        _ => Node::Leaf,
    })
}

fn branches(list: &Value<'_>) -> Result<Vec<Branch>, Error> {
    let branch = |item: &Value<'_>| {
        item.allow(&["filter", "child"])?;
        Ok(Branch { filter: item.require("filter")?.parse()?, node: *child(item)? })
    };
    list.list()?.iter().map(branch).collect()
}

fn band(value: &Value<'_>, schedule: &Value<'_>) -> Result<Band, Error> {
    let functions: MultiUnionPwAff = schedule.parse()?;
    let mut band =
        Band::new(functions.members().iter().map(|function| Member::new(function.clone())));
    band.permutable = value.get("permutable").map_or(Ok(false), Value::flag)?;
    if let Some(flags) = value.get("coincident") {
        if flags.list()?.len() != band.members.len() {
            return Err(flags.error(format!(
                "expected one flag for each of the {} members",
                band.members.len()
            )));
        }
        for (member, flag) in band.members.iter_mut().zip(flags.list()?) {
            member.coincident = flag.flag()?;
        }
    }
    if let Some(options) = value.get("options") {
        for option in options.parse::<UnionSet>()?.iter() {
            if !apply_option(&mut band, &option)? {
                return Err(options.error(format!("{option} is no option of this band")));
            }
        }
    }
    Ok(band)
}

/// Applies `isolate[[outer] -> [members]]`, `STYLE[member]` or `[isolate[] -> STYLE[member]]`.
fn apply_option(band: &mut Band, option: &Set) -> Result<bool, Error> {
    let Some(tuple) = option.space().tuple() else {
        return Ok(false);
    };
    let (isolated, name) = match (tuple.name(), tuple.factors()) {
        (Some("isolate"), Some((_, own))) if own.len() == band.members.len() => {
            band.isolated = Some(option.with_tuple(Tuple::anonymous(tuple.len()))?);
            return Ok(true);
        }
        (None, Some((part, style))) if part.name() == Some("isolate") => (true, style.name()),
        (name, _) => (false, name),
    };
    let Some(&(style, _)) =
        LoopStyle::NAMED.iter().find(|(_, own)| name == Some(own) && tuple.len() == 1)
    else {
        return Ok(false);
    };
    for (position, member) in band.members.iter_mut().enumerate() {
        if !option.fix(0, position as i64)?.is_empty()? {
            *(if isolated { &mut member.isolated_style } else { &mut member.style }) = style;
        }
    }
    Ok(true)
}

fn options(band: &Band) -> Result<UnionSet, Error> {
    let mut options = Vec::new();
    for (position, member) in band.members.iter().enumerate() {
        for (style, name) in LoopStyle::NAMED {
            let plain = Tuple::named(name, 1);
            let isolated = Tuple::nested(Tuple::named("isolate", 0), plain.clone());
            for (_, tuple) in [(member.style, plain), (member.isolated_style, isolated)]
                .into_iter()
                .filter(|(own, _)| *own == style)
            {
                options.push(Set::universe(Space::set(tuple))?.fix(0, position as i64)?);
            }
        }
    }
    if let Some(isolated) = &band.isolated {
        let outer = Tuple::anonymous(isolated.dim(DimKind::Set).saturating_sub(band.members.len()));
        options.push(isolated.with_tuple(
            Tuple::nested(outer, Tuple::anonymous(band.members.len())).with_id("isolate"),
        )?);
    }
    Ok(options.into_iter().collect())
}

impl Display for Schedule {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "domain: {}", in_quotes(&self.domain))?;
        write_child(f, &self.root, "")
    }
}

impl Display for Node {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_node(f, self, "")
    }
}

fn write_child(f: &mut Formatter<'_>, child: &Node, indent: &str) -> fmt::Result {
    if matches!(child, Node::Leaf) {
        return Ok(());
    }
    writeln!(f, "{indent}child:")?;
    write_node(f, child, &format!("{indent}  "))
}

fn write_node(f: &mut Formatter<'_>, node: &Node, indent: &str) -> fmt::Result {
    let mut entry =
        |key: &str, value: &dyn Display| writeln!(f, "{indent}{key}: {}", in_quotes(value));
    match node {
        Node::Leaf => return writeln!(f, "{indent}leaf"),
        Node::Sequence(branches) => return write_branches(f, "sequence", branches, indent),
        Node::Set(branches) => return write_branches(f, "set", branches, indent),
        Node::Band(band, _) => write_band(f, band, indent)?,
        Node::Filter(filter, _) => entry("filter", filter)?,
        Node::Mark(id, _) => entry("mark", &id.name())?,
        Node::Context(context, _) => entry("context", context)?,
        Node::Guard(guard, _) => entry("guard", guard)?,
        Node::Extension(extension, _) => entry("extension", extension)?,
        Node::Expansion { contraction, expansion, .. } => {
            entry("contraction", contraction)?;
            entry("expansion", expansion)?;
        }
    }
    node.children().into_iter().try_for_each(|child| write_child(f, child, indent))
}

fn write_branches(
    f: &mut Formatter<'_>,
    key: &str,
    branches: &[Branch],
    indent: &str,
) -> fmt::Result {
    writeln!(f, "{indent}{key}:{}", if branches.is_empty() { " []" } else { "" })?;
    branches.iter().try_for_each(|branch| {
        writeln!(f, "{indent}- filter: {}", in_quotes(&branch.filter))?;
        write_child(f, &branch.node, &format!("{indent}  "))
    })
}

fn write_band(f: &mut Formatter<'_>, band: &Band, indent: &str) -> fmt::Result {
    let functions = MultiUnionPwAff::from_members(
        band.members.iter().map(|member| member.function.clone()).collect(),
    );
    writeln!(f, "{indent}schedule: {}", in_quotes(&functions))?;
    if band.permutable {
        writeln!(f, "{indent}permutable: 1")?;
    }
    if band.members.iter().any(|member| member.coincident) {
        let flags: Vec<&str> =
            band.members.iter().map(|member| if member.coincident { "1" } else { "0" }).collect();
        writeln!(f, "{indent}coincident: [ {} ]", flags.join(", "))?;
    }
    match options(band) {
        Ok(options) if options.space_count() == 0 => Ok(()),
        Ok(options) => writeln!(f, "{indent}options: {}", in_quotes(&options)),
        Err(error) => writeln!(f, "{indent}# the options cannot be written: {error}"),
    }
}
