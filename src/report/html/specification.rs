//! The specification as it is written, with each count beside the line that earned it.
//!
//! It follows the syntax tree, so it also shows what the estimate does not use. Comments and
//! lint settings are the authors' own, and stay out.

use minijinja::{Error, Template, Value, context};
use rayon::prelude::*;

use super::anchor;
use crate::language::{BlockKind, Label};
use crate::project::{BlockId, Placed};
use crate::report::estimate::View;
use crate::report::figures;
use crate::size::{Element, ElementKind, Origin, Scale, Size};
use crate::spec::Block;
use crate::syntax::{Node, NodeKind, Role, Tree};
use crate::text::number::{counted, decimal};
use crate::text::{Span, words};

/// One line of a block's table.
#[derive(Default)]
struct Row {
    /// The index of the line that it starts on.
    line: usize,
    /// The name of the field that it opens.
    field: String,
    label: String,
    text: String,
    class: &'static str,
    starts_transaction: bool,
    /// Each count, and its points.
    counts: Vec<[String; 2]>,
}

pub fn of(view: &View, template: &Template) -> Result<Value, Error> {
    let project = &view.located.analysis.project;
    let render = |kinds: &[BlockKind]| {
        let wanted = project.blocks().filter(|(_, it)| kinds.contains(&it.block().tree.kind));
        let blocks: Vec<BlockId> = wanted.map(|(id, _)| id).collect();
        let rendered = blocks.into_par_iter().map(|id| template.render(block(view, id)));
        // The template has escaped the text already.
        rendered.map(|html| html.map(Value::from_safe_string)).collect::<Result<Vec<_>, _>>()
    };
    Ok(context! {
        about => project.settings_block.map(|id| about(&project.block(id).tree)).unwrap_or_default(),
        blocks => render(&[BlockKind::UseCase, BlockKind::Work])?,
        glossaries => render(&[BlockKind::Glossary])?,
    })
}

/// The project's description, and its other fields that are no setting.
fn about(tree: &Tree) -> Vec<Value> {
    let is_prose = |node: &Node| {
        matches!(
            node.kind,
            NodeKind::UnknownField | NodeKind::Field(Label::Description | Label::Note)
        )
    };
    let field = |(index, node): (u32, &Node)| {
        let nodes = [node].into_iter().chain(tree.children(index).map(|(_, child)| child));
        let whole = nodes.map(|node| node.text).filter(|text| !text.is_empty()).reduce(Span::to);
        context! { name => tree.slice(node.label), text => prose(tree, whole.unwrap_or_default()) }
    };
    tree.fields().filter(|(_, node)| is_prose(node)).map(field).collect()
}

fn block(view: &View, id: BlockId) -> Value {
    let placed = view.located.analysis.project.placed(id);
    let (block, size) = (placed.block(), placed.size());
    let counted_size = size.filter(|size| size.origin == Origin::Counted);
    let row = |Row { field, label, text, class, starts_transaction, counts, .. }| {
        context! { field, label, text, class, starts_transaction, counts }
    };
    context! {
        anchor => anchor(id),
        id => block.id(),
        title => block.title(),
        figures => figures::lens(view.located.analysis, id),
        transactions => counted_size.map(|size| counted(size.transactions as usize, "transaction")),
        dropped => block.planning().is_some_and(|planning| planning.is_dropped()),
        has_errors => view.has_error(id),
        rows => Value::from_iter(rows(placed, counted_size).into_iter().map(row)),
    }
}

fn rows(placed: &Placed, size: Option<&Size>) -> Vec<Row> {
    let (block, tree) = (placed.block(), &placed.block().tree);
    let is_lint_setting = |node: &Node| node.kind == NodeKind::Field(Label::Allow);
    let shown = tree.nodes.iter().filter(|node| {
        !is_lint_setting(node)
            && !node.parent.is_some_and(|parent| is_lint_setting(&tree.nodes[parent as usize]))
    });
    let mut rows: Vec<Row> = shown.map(|node| row(tree, node)).collect();
    rows.extend(tree.asides().into_iter().map(|aside| {
        let (line, text) = (tree.line_at(aside.start), block.prose(aside));
        Row { line, text, class: "aside", ..Row::default() }
    }));
    if size.is_some_and(|size| size.actors[0].name.is_empty()) {
        let (field, text) = ("Actors".to_owned(), "none listed".to_owned());
        rows.push(Row { field, text, class: "aside", ..Row::default() });
    }
    rows.sort_by_key(|row| row.line);
    if let Some(size) = size {
        add_counts(&mut rows, block, size);
    }
    close_up(rows)
}

fn row(tree: &Tree, node: &Node) -> Row {
    let name = words::one_line(tree.slice(node.label));
    let parent = node.parent.map(|parent| tree.nodes[parent as usize].kind);
    let row = Row { line: node.line as usize, text: prose(tree, node.text), ..Row::default() };
    let label = if name.is_empty() { "•".to_owned() } else { name.clone() };
    match node.kind {
        NodeKind::Field(Label::Actors | Label::Entity) if tree.kind == BlockKind::Glossary => {
            Row { field: name, class: "entry", ..row }
        }
        NodeKind::Field(Label::MainScenario) if name.is_empty() => {
            Row { field: "Main scenario".to_owned(), ..row }
        }
        NodeKind::Field(_) | NodeKind::UnknownField => Row { field: name, ..row },
        NodeKind::Trigger if name.is_empty() => row,
        NodeKind::Pair | NodeKind::Trigger => Row { text: format!("{name}: {}", row.text), ..row },
        NodeKind::Branch => Row { label, class: "branch", ..row },
        NodeKind::Step if parent == Some(NodeKind::Branch) => Row { label, class: "inner", ..row },
        NodeKind::Step | NodeKind::Item => Row { label, ..row },
    }
}

/// Wrapped lines run on, but each entry of a list within the text keeps its own line.
fn prose(tree: &Tree, span: Span) -> String {
    let mut text = String::new();
    for line in &tree.lines[tree.line_at(span.start)..=tree.line_at(span.end)] {
        let (start, end) = (line.content.start.max(span.start), line.content.end.min(span.end));
        if line.role == Role::Comment || start >= end {
            continue;
        }
        let part = tree.slice(Span { start, end });
        let first = part.split(' ').next().unwrap_or(part);
        let is_entry = matches!(first, "-" | "*" | "•")
            || first.len() <= 3 && first.len() < part.len() && first.ends_with(['.', ')']);
        if !text.is_empty() {
            text.push(if is_entry { '\n' } else { ' ' });
        }
        text.push_str(part);
    }
    text
}

fn add_counts(rows: &mut [Row], block: &Block, size: &Size) {
    let row_of = |rows: &[Row], span: Span| {
        let line = block.tree.line_at(span.start);
        rows.partition_point(|row| row.line <= line).saturating_sub(1)
    };
    let opens_transaction = size.steps.iter().filter(|step| step.starts_transaction);
    if block.use_case().is_some_and(|use_case| use_case.transactions.is_none()) {
        for step in opens_transaction {
            rows[row_of(rows, step.text)].starts_transaction = true;
        }
    }
    for element in &size.elements {
        let points = decimal(element.points().fuzzy, 1);
        rows[row_of(rows, element.span)].counts.push([count(block, size, element), points]);
    }
}

fn count(block: &Block, size: &Size, element: &Element) -> String {
    let count = element.count() as usize;
    match (element.kind, element.kind.scale()) {
        (ElementKind::Actor(index), _) => {
            let name = block.prose(size.actors[index as usize].name);
            let name = if name.is_empty() { "User" } else { &name };
            format!("{name}: {}", counted(count, "data item"))
        }
        (ElementKind::Exception(_), _) if element.steps > 1 => {
            format!("{}, {}", counted(count, "expression"), counted(element.steps as usize, "step"))
        }
        (_, Scale::Scenario) => {
            let steps = counted(element.steps as usize, "step");
            format!("{steps} + {}", counted(element.words.len(), "entity"))
        }
        (_, Scale::Condition) => counted(count, "expression"),
        _ => counted(count, "entity"),
    }
}

/// A field with no text of its own shares a line with its first entry.
fn close_up(rows: Vec<Row>) -> Vec<Row> {
    let mut closed: Vec<Row> = Vec::with_capacity(rows.len());
    for mut row in rows {
        let is_bare = |above: &mut Row| {
            !above.field.is_empty() && above.text.is_empty() && row.field.is_empty()
        };
        if let Some(above) = closed.pop_if(is_bare) {
            row.field = above.field;
            row.counts.splice(0..0, above.counts);
        }
        closed.push(row);
    }
    closed
}
