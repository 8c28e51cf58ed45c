//! What paragraphs and runs take from their styles.

use roxmltree::Node;
use rustc_hash::FxHashMap;

use super::xml::{attribute, child, switch, value};
use crate::import::read::look::{Font, Look, Presence, Script};

pub struct Styles<'a>(FxHashMap<&'a str, Node<'a, 'a>>);

impl<'a> Styles<'a> {
    pub fn new(root: Node<'a, 'a>) -> Self {
        Self(root.children().filter_map(|it| Some((attribute(it, "styleId")?, it))).collect())
    }

    /// A style, and those that it is based on.
    pub fn lineage(&self, style: Option<&str>) -> Vec<Node<'a, 'a>> {
        const LONGEST: usize = 16;
        let named = |id: Option<&str>| self.0.get(id?).copied();
        let all = std::iter::successors(named(style), |&style| named(value(style, "basedOn")));
        all.take(LONGEST).collect()
    }

    /// A run's own properties come first, then those of its style, then those of its paragraph's.
    pub fn look(&self, run: Node<'a, 'a>, paragraph: &[Node<'a, 'a>], outer: Look) -> Look {
        let own = self.lineage(child(run, "rPr").and_then(|it| value(it, "rStyle")));
        let holders = [run].into_iter().chain(own).chain(paragraph.iter().copied());
        let all: Vec<Node> = holders.filter_map(|it| child(it, "rPr")).collect();
        let is_on = |name| all.iter().find_map(|&it| switch(it, name)).unwrap_or(false);
        let presence = if is_on("vanish") {
            Presence::Hidden
        } else if is_on("strike") || is_on("dstrike") {
            Presence::Struck
        } else {
            Presence::Shown
        };
        let script = match all.iter().find_map(|&it| value(it, "vertAlign")) {
            Some("superscript") => Script::Raised,
            Some("subscript") => Script::Lowered,
            _ => Script::Level,
        };
        let font = all.iter().find_map(|&it| attribute(child(it, "rFonts")?, "ascii"));
        Look {
            bold: is_on("b") || is_on("u"),
            presence: presence.max(outer.presence),
            script,
            font: font.map_or(Font::Letters, Font::named),
            ..outer
        }
    }
}

pub fn heading_level<'a>(style: &str, properties: &[Node<'a, 'a>]) -> Option<u8> {
    let by_name = style.strip_prefix("heading").and_then(|level| level.trim().parse().ok());
    let outline = properties.iter().find_map(|&node| value(node, "outlineLvl")?.parse::<u8>().ok());
    let level = by_name.or(outline.filter(|&level| level < 9).map(|level| level + 1));
    level.or((style == "title").then_some(1)).map(|level| level.min(6))
}
