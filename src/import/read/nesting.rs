//! Refuses deep markup before it is parsed: the XML parser recurses, and the HTML parser slows down.

use super::MAX_NESTING;
use crate::import::Refusal;

/// HTML elements that need no end tag, and so cannot be counted by their tags.
pub const UNCLOSED: &[&str] = &[
    "a", "area", "base", "br", "col", "dd", "dt", "embed", "hr", "img", "input", "li", "link",
    "meta", "option", "p", "param", "source", "td", "th", "tr", "track", "wbr",
];

pub fn check(markup: &str, uncounted: &[&str]) -> Result<(), Refusal> {
    let mut open: Vec<&str> = Vec::new();
    let mut rest = markup;
    while let Some((_, tag)) = rest.split_once('<') {
        let skipped = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")];
        if let Some((_, end)) = skipped.iter().find(|(start, _)| tag.starts_with(start)) {
            rest = tag.split_once(end).map_or("", |(_, after)| after);
            continue;
        }
        let name = name(tag);
        if name.is_empty() {
            rest = tag;
            continue;
        }
        let inside;
        (inside, rest) = tag.split_at(end_of_tag(tag));
        if inside.starts_with('/') {
            let depth = open.iter().rposition(|other| other.eq_ignore_ascii_case(name));
            open.truncate(depth.unwrap_or(open.len()));
        } else if !inside.ends_with('/')
            && !uncounted.iter().any(|it| it.eq_ignore_ascii_case(name))
        {
            open.push(name);
        }
        if open.len() > MAX_NESTING {
            return Err(Refusal::TooDeep);
        }
    }
    Ok(())
}

/// The name in what follows a tag's `<`. It is empty when that is no tag.
pub fn name(tag: &str) -> &str {
    let tag = tag.strip_prefix('/').unwrap_or(tag);
    if !tag.starts_with(|c: char| c.is_alphabetic() || matches!(c, '_' | ':')) {
        return "";
    }
    tag.split(|c: char| c.is_whitespace() || matches!(c, '>' | '/')).next().unwrap_or(tag)
}

fn end_of_tag(tag: &str) -> usize {
    let (mut quote, mut previous) = (None, 0);
    let end = tag.bytes().position(|byte| {
        match quote {
            None if matches!(byte, b'"' | b'\'') && previous == b'=' => quote = Some(byte),
            Some(open) if open == byte => quote = None,
            _ => {}
        }
        previous = if byte.is_ascii_whitespace() { previous } else { byte };
        quote.is_none() && byte == b'>'
    });
    end.unwrap_or(tag.len())
}
