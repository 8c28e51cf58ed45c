//! Word's automatic numbering, which a document stores as rules and not as text.

use roxmltree::Node;
use rustc_hash::FxHashMap;

use super::xml::{attribute, child, indent, switch, value};
use crate::import::outline::LEVEL;
use crate::import::read::look::numeral;

const LEVELS: usize = 9;

#[derive(Clone, Copy, Default)]
struct Level<'a> {
    start: u32,
    format: &'a str,
    /// Such as `%1.%2.`
    pattern: &'a str,
    indent: Option<u32>,
    /// The paragraph style that stands for this level.
    style: Option<&'a str>,
    /// Only an item of one of so many outer levels starts it again. Otherwise any does.
    restarted_by: Option<usize>,
    /// `1.1` where the levels' own formats would give `I.a`.
    is_all_digits: bool,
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
    pub text: String,
    pub indent: u32,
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
            definitions.insert(attribute(definition, "abstractNumId"), (definition, levels));
        }
        let of_list_styles: FxHashMap<&str, &str> = named("abstractNum")
            .filter_map(|it| Some((value(it, "styleLink")?, attribute(it, "abstractNumId")?)))
            .collect();
        let list = |node: Node<'a, 'a>| {
            let own = value(node, "abstractNumId")?;
            let list_style = value(definitions.get(&Some(own))?.0, "numStyleLink");
            let definition =
                list_style.and_then(|it| of_list_styles.get(it).copied()).unwrap_or(own);
            let mut list = List {
                definition,
                levels: definitions.get(&Some(definition))?.1,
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

    /// The level of a list that a paragraph style stands for.
    pub fn depth_of(&self, list: &str, style: &str) -> Option<usize> {
        self.lists.get(list)?.levels.iter().position(|level| level.style == Some(style))
    }

    /// Counts one more item of a list.
    pub fn next(&mut self, list: &str, depth: usize) -> Option<Marker> {
        let list = self.lists.get_mut(list)?;
        let own = *list.levels.get(depth)?;
        let counters = self.counters.entry(list.definition).or_default();
        for restarted in list.restarts.drain(..) {
            counters[restarted] = None;
        }
        counters[depth] = Some(counters[depth].map_or(own.start, |count| count.saturating_add(1)));
        let mut text = if own.format == "bullet" { "-" } else { own.pattern }.to_owned();
        for (index, (level, count)) in list.levels.iter().zip(counters).enumerate() {
            if index <= depth {
                let count = *count.get_or_insert(level.start);
                let written = match level.format {
                    "none" | "bullet" => String::new(),
                    format => numeral(count, if own.is_all_digits { "decimal" } else { format }),
                };
                text = text.replace(&format!("%{}", index + 1), &written);
            } else if level.restarted_by.is_none_or(|levels| depth < levels) {
                *count = None;
            }
        }
        let indent = own.indent.unwrap_or(LEVEL * (depth as u32 + 1));
        let text = text.trim().to_owned();
        (!text.is_empty()).then_some(Marker { text, indent })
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
        start: value(node, "start").and_then(|start| start.parse().ok()).unwrap_or(0),
        format: value(node, "numFmt").unwrap_or("decimal"),
        pattern: value(node, "lvlText").filter(|pattern| pattern.len() <= LONGEST).unwrap_or(""),
        indent: child(node, "pPr").and_then(indent),
        style: value(node, "pStyle"),
        restarted_by: value(node, "lvlRestart").and_then(|levels| levels.parse().ok()),
        is_all_digits: switch(node, "isLgl").unwrap_or(false),
    }
}
