//! Word's XML, read by local names so that the strict and the usual namespaces both work.

use roxmltree::{Document, Node};

use super::package::damaged;
use crate::import::read::{MAX_NESTING, Refusal};
use crate::text::Span;

/// The parser recurses, as do the readers of its tree, so deep markup is refused first.
pub fn parse(xml: &str) -> Result<Document<'_>, Refusal> {
    const SKIPPED: [(&str, &str); 3] = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")];
    let (mut depth, mut rest) = (0_usize, xml);
    while let Some((_, tag)) = rest.split_once('<') {
        if let Some((_, end)) = SKIPPED.iter().find(|(start, _)| tag.starts_with(start)) {
            rest = tag.split_once(end).map_or("", |(_, after)| after);
            continue;
        }
        let inside;
        (inside, rest) = tag.split_at(end_of_tag(tag));
        depth = match inside.starts_with('/') {
            true => depth.saturating_sub(1),
            false => depth + usize::from(!inside.ends_with('/')),
        };
        if depth > MAX_NESTING {
            return Err(Refusal::TooDeep);
        }
    }
    Document::parse(xml).map_err(damaged)
}

fn end_of_tag(tag: &str) -> usize {
    let mut quote = None;
    let end = tag.bytes().position(|byte| {
        match quote {
            None if matches!(byte, b'"' | b'\'') => quote = Some(byte),
            Some(open) if open == byte => quote = None,
            _ => {}
        }
        quote.is_none() && byte == b'>'
    });
    end.unwrap_or(tag.len())
}

pub fn name<'a>(node: Node<'a, 'a>) -> &'a str {
    node.tag_name().name()
}

pub fn span(node: Node) -> Span {
    Span::new(node.range().start, node.range().end)
}

pub fn child<'a>(parent: Node<'a, 'a>, wanted: &str) -> Option<Node<'a, 'a>> {
    parent.children().find(|&node| name(node) == wanted)
}

/// The element at a path such as `["pPr", "rPr", "del"]`.
pub fn at<'a>(parent: Node<'a, 'a>, path: &[&str]) -> Option<Node<'a, 'a>> {
    path.iter().try_fold(parent, |node, step| child(node, step))
}

pub fn attribute<'a>(node: Node<'a, 'a>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == name).map(|attribute| attribute.value())
}

pub fn value<'a>(parent: Node<'a, 'a>, name: &str) -> Option<&'a str> {
    attribute(child(parent, name)?, "val")
}

/// Whether a property such as `<w:strike/>` is turned on or off, if it is set at all.
pub fn switch<'a>(properties: Node<'a, 'a>, name: &str) -> Option<bool> {
    let value = attribute(child(properties, name)?, "val");
    Some(!matches!(value, Some("0" | "false" | "off" | "none")))
}

/// The outermost elements of this name, through wrappers such as content controls.
pub fn within<'a>(parent: Node<'a, 'a>, wanted: &str) -> Vec<Node<'a, 'a>> {
    let found = |node| match name(node) {
        "Fallback" => Vec::new(),
        name if name == wanted => vec![node],
        _ => within(node, wanted),
    };
    parent.children().flat_map(found).collect()
}

/// In columns, of which half an inch has four.
pub fn indent<'a>(properties: Node<'a, 'a>) -> Option<u32> {
    const TWIPS_A_COLUMN: f64 = 180.0;
    let indent = child(properties, "ind")?;
    let twips = |name| attribute(indent, name)?.parse::<f64>().ok();
    let left = twips("left").or(twips("start")).or(twips("firstLine").map(|_| 0.0))?;
    let columns = (left + twips("firstLine").unwrap_or(0.0)) / TWIPS_A_COLUMN;
    Some(columns.round().clamp(0.0, 200.0) as u32)
}
