//! Lays a file out. Only white space changes, and never so that a block is read differently.

use super::lexer::indent_of;
use super::{Line, Node, NodeKind, Role, Tree, split};
use crate::language::{BlockKind, Language};
use crate::text::{Span, lines, words};

const STEP: usize = 2;

/// Indentation carries meaning, so each layout is tried until one reads as the original does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Usual,
    /// With notes between steps level with the fields, where they cannot pass for a step's text.
    NotesOutdented,
    AsWritten,
}

pub fn format(text: &str, language: &Language) -> String {
    let mut formatted = String::with_capacity(text.len() + text.len() / 8);
    for piece in split(text) {
        separate(&mut formatted);
        formatted.push_str(&format_block(piece.span.of(text), language));
    }
    let last = formatted.trim_end_matches(['\n', '\r']).len();
    let own_end = lines(&formatted[last..]).next().map(|end| end.len());
    match own_end {
        _ if last == 0 => formatted.clear(),
        Some(length) => formatted.truncate(last + length),
        None => formatted.push_str(crate::text::line_end(text)),
    }
    formatted
}

/// Puts a blank line before the next header, or before the comments that introduce it.
fn separate(formatted: &mut String) {
    let mut rest = formatted.as_str();
    while let Some(end) = ["\r\n", "\n", "\r"].into_iter().find(|end| rest.ends_with(end)) {
        let body = &rest[..rest.len() - end.len()];
        let start = body.rfind(['\n', '\r']).map_or(0, |at| at + 1);
        if start == body.len() {
            return;
        } else if !body[start..].starts_with("//") {
            return formatted.insert_str(rest.len(), end);
        }
        rest = &rest[..start];
    }
}

fn format_block(text: &str, language: &Language) -> String {
    let tree = Tree::parse(text, language);
    let layouts = [Layout::Usual, Layout::NotesOutdented, Layout::AsWritten];
    let mut attempts = layouts.into_iter().map(|layout| render(&tree, layout));
    let is_safe = |attempt: &str| {
        split(attempt).len() <= 1 && reads_the_same(&tree, &Tree::parse(attempt, language))
    };
    attempts.find(|attempt| attempt == text || is_safe(attempt)).unwrap_or_else(|| text.to_owned())
}

fn reads_the_same(before: &Tree, after: &Tree) -> bool {
    let same = |one: Span, other: Span| {
        let (one, other) = (before.slice(one), after.slice(other));
        one == other || words::one_line(one) == words::one_line(other)
    };
    let same_node =
        |(one, other): (&Node, &Node)| same(one.label, other.label) && same(one.text, other.text);
    before.has_shape_of(after)
        && same(before.id, after.id)
        && same(before.title, after.title)
        && before.nodes.iter().zip(&after.nodes).all(same_node)
}

fn render(tree: &Tree, layout: Layout) -> String {
    let is_kept = layout == Layout::AsWritten || tree.kind == BlockKind::Preamble;
    let indents = if is_kept { Vec::new() } else { indents(tree, layout) };
    let mut rendered = String::with_capacity(tree.text.len());
    // The end of the last line, while a blank line may follow it.
    let mut open_end = None;
    for (at, line) in tree.lines.iter().enumerate() {
        let whole = tree.slice(line.span);
        let end = &whole[whole.trim_end_matches(['\n', '\r']).len()..];
        if line.content.is_empty() {
            // An LF straight after a lone CR would make one line end of the two.
            let blank = open_end.take().map(|above| if above == "\r" { above } else { end });
            rendered.extend(blank);
            continue;
        }
        match indents.get(at) {
            Some(&indent) => {
                let (lead, rest) = split_lead(tree, line);
                rendered.extend(std::iter::repeat_n(' ', indent));
                rendered.extend([&lead, rest]);
            }
            None => rendered.push_str(tree.slice(line.span.to(line.content))),
        }
        rendered.push_str(end);
        open_end = Some(end);
    }
    rendered
}

/// A line's bullet, number or label with single spaces, and the text that follows.
fn split_lead<'a>(tree: &'a Tree, line: &Line) -> (String, &'a str) {
    let text = match line.role {
        Role::Header => tree.title,
        Role::Starts(node) if tree.nodes[node as usize].kind != NodeKind::UnknownField => {
            let mut on_line = tree.nodes[node as usize..].iter().take(3).map(|node| node.text);
            on_line.find(|text| !text.is_empty()).unwrap_or_default()
        }
        _ => Span::default(),
    };
    if text.start <= line.content.start || text.start >= line.content.end {
        return (String::new(), tree.slice(line.content));
    }
    let mut lead = words::one_line(tree.slice(Span { start: line.content.start, end: text.start }));
    let opens_bold = tree.text[..text.start as usize].ends_with('*');
    if !lead.ends_with(['：', '、', '．', '）']) && !opens_bold {
        lead.push(' ');
    }
    (lead, tree.slice(Span { start: text.start, end: line.content.end }))
}

/// Each line's indent.
fn indents(tree: &Tree, layout: Layout) -> Vec<usize> {
    let written: Vec<usize> = tree
        .lines
        .iter()
        .map(|it| indent_of(&tree.text, it.span.start, it.content) as usize)
        .collect();
    let mut least = vec![usize::MAX; tree.nodes.len()];
    for (line, &indent) in tree.lines.iter().zip(&written) {
        if let Role::Continues(node) = line.role {
            least[node as usize] = least[node as usize].min(indent);
        }
    }
    let mut indents = vec![0; tree.lines.len()];
    for (at, line) in tree.lines.iter().enumerate().skip(1) {
        indents[at] = match line.role {
            Role::Starts(node) => node_indent(tree, node as usize, &indents),
            Role::Continues(node) => {
                let first = tree.nodes[node as usize].line as usize;
                indents[first] + hang(tree, node as usize) + written[at] - least[node as usize]
            }
            _ => STEP,
        };
    }
    if layout == Layout::Usual {
        let mut below = STEP;
        for (line, indent) in tree.lines.iter().zip(&mut indents).rev() {
            match line.role {
                Role::Aside => *indent = below,
                Role::Starts(_) => below = *indent,
                _ => {}
            }
        }
    }
    place_comments(tree, &written, &mut indents);
    indents
}

fn node_indent(tree: &Tree, index: usize, indents: &[usize]) -> usize {
    let node = &tree.nodes[index];
    let Some(parent) = node.parent.map(|parent| parent as usize) else { return STEP };
    let above = &tree.nodes[parent];
    // A field with no label, or a branch with no condition, has no line to indent under.
    let is_implied = match above.kind {
        NodeKind::Branch => above.text == Span::at(tree.lines[above.line as usize].content.start),
        _ => above.label.is_empty(),
    };
    // `2a1b` stands under the step `2a1` that it leaves from.
    let label = super::StepLabel(tree.slice(node.label));
    let nesting = match node.kind {
        NodeKind::Branch if label.leaves_a_step() => label
            .segments()
            .filter(|it| matches!(it, super::Segment::Letters(_)))
            .skip(1)
            .take(8)
            .count(),
        _ => 0,
    };
    indents[above.line as usize] + if is_implied { 0 } else { STEP } + 2 * STEP * nesting
}

/// How far a node's later lines stand in from its first.
fn hang(tree: &Tree, index: usize) -> usize {
    const WIDEST: usize = 8;
    let node = &tree.nodes[index];
    match node.kind {
        NodeKind::Field(_) if node.label.is_empty() => 0,
        NodeKind::Item | NodeKind::Step | NodeKind::Branch => {
            let width = split_lead(tree, &tree.lines[node.line as usize]).0.chars().count();
            if (1..=WIDEST).contains(&width) { width } else { STEP }
        }
        _ => STEP,
    }
}

/// Comments and ornaments stay put while nothing else moves. Otherwise each goes with the line
/// below it, unless it was level with the line above alone.
fn place_comments(tree: &Tree, written: &[usize], indents: &mut [usize]) {
    let floats = |at: usize| matches!(tree.lines[at].role, Role::Comment | Role::Blank);
    let anchors: Vec<usize> = (0..written.len()).filter(|&at| !floats(at)).collect();
    let is_still = anchors.iter().all(|&at| written[at] == indents[at]);
    for (index, &above) in anchors.iter().enumerate() {
        let below = anchors.get(index + 1).copied();
        for at in above + 1..below.unwrap_or(written.len()) {
            let is_level = |other: usize| written[other] == written[at];
            indents[at] = match below {
                _ if is_still => written[at],
                Some(below) if is_level(below) || !is_level(above) => indents[below],
                None if written[at] <= written[0] => 0,
                _ if is_level(above) => indents[above],
                _ => STEP,
            };
        }
    }
}
