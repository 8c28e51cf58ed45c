//! The use-case diagram, cut into panels that each fit a printed page.

mod graph;
mod layout;

use minijinja::Value;

use crate::analysis::Analysis;
use graph::Node;
use layout::Panel;

/// Of either column of a panel.
const MOST_ROWS: usize = 14;

pub fn of(analysis: &Analysis) -> Vec<Value> {
    let nodes = graph::nodes(analysis);
    panels(&nodes).into_iter().map(|nodes| Panel::new(analysis, nodes).draw()).collect()
}

/// One actor's use cases stay together where they fit a panel, and are otherwise cut evenly.
fn panels(nodes: &[Node]) -> Vec<&[Node]> {
    let mut panels = Vec::new();
    let (mut start, mut end) = (0, 0);
    for group in nodes.chunk_by(|one, next| one.group == next.group) {
        for part in group.chunks(group.len().div_ceil(group.len().div_ceil(MOST_ROWS))) {
            if end > start && layout::rows(&nodes[start..end + part.len()]) > MOST_ROWS {
                panels.push(&nodes[start..end]);
                start = end;
            }
            for _ in part {
                if end > start && layout::rows(&nodes[start..=end]) > MOST_ROWS {
                    panels.push(&nodes[start..end]);
                    start = end;
                }
                end += 1;
            }
        }
    }
    panels.extend((end > start).then(|| &nodes[start..end]));
    panels
}
