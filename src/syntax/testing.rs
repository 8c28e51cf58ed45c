//! Checks the tree that an example gives.

use super::*;
use crate::language::{ENGLISH, Language};
use crate::text::words;

/// The tree of a use case's body on one line: `Field[child, child]`.
fn outline(body: &str) -> String {
    fn node(tree: &Tree, index: u32) -> String {
        let own = &tree.nodes[index as usize];
        let text = words::one_line(tree.slice(own.text));
        let head = match own.kind {
            NodeKind::Field(label) if text.is_empty() => format!("{label:?}"),
            NodeKind::Field(label) => format!("{label:?}={text}"),
            NodeKind::UnknownField => format!("?{}", tree.slice(own.label)),
            NodeKind::Pair => format!("{}={text}", tree.slice(own.label)),
            _ => text,
        };
        let children = (0..).zip(&tree.nodes).filter(|(_, child)| child.parent == Some(index));
        let children: Vec<String> = children.map(|(child, _)| node(tree, child)).collect();
        if children.is_empty() { head } else { format!("{head}[{}]", children.join(" | ")) }
    }
    let text = if Header::parse(body.lines().next().unwrap()).is_some() {
        body.to_owned()
    } else {
        format!("Use case: T\n{body}")
    };
    let language =
        Language::named("de").filter(|_| text.starts_with("Anwendungsfall")).unwrap_or(ENGLISH);
    let tree = Tree::parse(&text, language);
    tree.fields().map(|(index, _)| node(&tree, index)).collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub fn check(body: &str, expected: &str) {
    assert_eq!(outline(body), expected, "in\n{body}");
}
