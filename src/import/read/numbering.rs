//! Word's automatic numbering, which a document stores as rules and not as text.

use roxmltree::Node;
use rustc_hash::FxHashMap;

use super::docx::{attribute, child, indent, value};

const LEVELS: usize = 9;

#[derive(Clone, Copy, Default)]
struct Level<'a> {
    start: u32,
    format: &'a str,
    /// Such as `%1.%2.`
    pattern: &'a str,
    indent: Option<u32>,
}

struct List<'a> {
    /// Lists with one definition share its counters.
    definition: &'a str,
    levels: [Level<'a>; LEVELS],
    /// The levels that start again where the list is first used.
    restarts: Vec<usize>,
}

#[derive(Default)]
pub struct Numbering<'a> {
    lists: FxHashMap<&'a str, List<'a>>,
    counters: FxHashMap<&'a str, [Option<u32>; LEVELS]>,
}

pub struct Marker {
    /// Empty for a bullet.
    pub label: String,
    pub indent: Option<u32>,
}

impl<'a> Numbering<'a> {
    pub fn new(root: Node<'a, 'a>) -> Self {
        let named = |name| root.children().filter(move |node| node.tag_name().name() == name);
        let mut definitions = FxHashMap::default();
        for definition in named("abstractNum") {
            let mut levels = [Level::default(); LEVELS];
            for (depth, node) in by_depth(definition) {
                levels[depth] = level(node);
            }
            definitions.insert(attribute(definition, "abstractNumId"), levels);
        }
        let list = |node: Node<'a, 'a>| {
            let definition = value(node, "abstractNumId")?;
            let mut list = List {
                definition,
                levels: *definitions.get(&Some(definition))?,
                restarts: Vec::new(),
            };
            for (depth, change) in by_depth(node) {
                list.levels[depth] = child(change, "lvl").map_or(list.levels[depth], level);
                if let Some(start) =
                    value(change, "startOverride").and_then(|start| start.parse().ok())
                {
                    list.levels[depth].start = start;
                    list.restarts.push(depth);
                }
            }
            Some((attribute(node, "numId")?, list))
        };
        Self { lists: named("num").filter_map(list).collect(), counters: FxHashMap::default() }
    }

    /// Counts one more item of a list.
    pub fn next(&mut self, list: &str, depth: usize) -> Option<Marker> {
        let list = self.lists.get_mut(list)?;
        let level = *list.levels.get(depth)?;
        let counters = self.counters.entry(list.definition).or_default();
        for restarted in list.restarts.drain(..) {
            counters[restarted] = None;
        }
        counters[depth] =
            Some(counters[depth].map_or(level.start, |count| count.saturating_add(1)));
        counters[depth + 1..].fill(None);
        let mut label = if level.format == "bullet" { "" } else { level.pattern }.to_owned();
        for (index, (level, count)) in list.levels.iter().zip(counters).enumerate() {
            let count = count.unwrap_or(level.start);
            let is_letter = level.format.ends_with("Letter");
            let written = if is_letter { letter(count) } else { count.to_string() };
            label = label.replace(&format!("%{}", index + 1), &written);
        }
        let label = label.trim_matches(|c: char| !c.is_alphanumeric()).to_owned();
        (level.format != "none").then_some(Marker { label, indent: level.indent })
    }
}

fn by_depth<'a>(parent: Node<'a, 'a>) -> impl Iterator<Item = (usize, Node<'a, 'a>)> {
    let placed =
        parent.children().filter_map(|node| Some((attribute(node, "ilvl")?.parse().ok()?, node)));
    placed.filter(|&(depth, _)| depth < LEVELS)
}

fn level<'a>(node: Node<'a, 'a>) -> Level<'a> {
    const LONGEST: usize = 64;
    Level {
        start: value(node, "start").and_then(|start| start.parse().ok()).unwrap_or(1),
        format: value(node, "numFmt").unwrap_or("decimal"),
        pattern: value(node, "lvlText").filter(|pattern| pattern.len() <= LONGEST).unwrap_or(""),
        indent: child(node, "pPr").and_then(indent),
    }
}

/// `a` for 1.
pub fn letter(number: u32) -> String {
    char::from(b'a' + (number.saturating_sub(1) % 26) as u8).to_string()
}
