//! Steps and branches.

use super::reader::FieldReader;
use super::tighten;
use crate::language::{Label, Language};
use crate::syntax::{Control, Node, NodeKind, StepLabel, Tree, step_references};
use crate::text::{Span, words};

#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// Empty when it has none.
    pub label: Span,
    pub text: Span,
    /// False for a control phrase, and for a number with no text yet.
    pub counts: bool,
    /// The whole entry when it does not count, and otherwise its last sentence.
    pub control: Option<Control>,
}

#[derive(Debug, Default)]
pub struct Flow {
    /// As written, with the control phrases.
    pub entries: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Alternative,
    Exception,
}

#[derive(Debug)]
pub struct Branch {
    /// Its index among the tree's nodes.
    pub node: u32,
    pub label: Span,
    /// The text of the item that opens it.
    pub heading: Span,
    /// Its `Trigger:` or, with none, its heading.
    pub condition: Span,
    /// The labels of the steps that it leaves from: none, one, or the ends of a range.
    pub from: Vec<Span>,
    /// The section that it is written under.
    pub section: Label,
    pub sort: Sort,
    /// The first failure word of its condition or first step.
    pub failure: Option<Span>,
    pub flow: Flow,
}

impl Flow {
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.entries.iter().filter(|entry| entry.counts)
    }

    /// The entry with this label or, where none has it, at this position.
    pub fn find(&self, label: &str, tree: &Tree) -> Option<&Step> {
        let label = StepLabel(label);
        let by_position =
            label.number().and_then(|number| self.entries.get((number as usize).checked_sub(1)?));
        let has_label = |entry: &&Step| StepLabel(tree.slice(entry.label)) == label;
        by_position
            .filter(has_label)
            .or_else(|| self.entries.iter().find(has_label))
            .or(by_position)
    }
}

/// The main scenario and the branches.
pub(super) fn read(reader: &FieldReader) -> (Flow, Vec<Branch>) {
    let (tree, language) = (reader.tree, reader.language);
    let mut main = Flow::default();
    let mut branches: Vec<Branch> = Vec::new();
    for (index, node) in (0..).zip(&tree.nodes) {
        let Some(parent) = node.parent else { continue };
        let owner = branches.binary_search_by_key(&parent, |branch| branch.node).ok();
        match (node.kind, owner, tree.nodes[parent as usize].kind) {
            (NodeKind::Step, Some(owner), _) => {
                branches[owner].flow.entries.push(step(tree, node, language))
            }
            (NodeKind::Step, None, _) => main.entries.push(step(tree, node, language)),
            (NodeKind::Trigger, Some(owner), _) => {
                branches[owner].condition = node.text.or(branches[owner].heading)
            }
            (NodeKind::Branch, _, NodeKind::Field(section)) => {
                branches.push(open_branch(index, node, section))
            }
            _ => {}
        }
    }
    for branch in &mut branches {
        branch.from = origin(tree, branch, language);
        classify(tree, branch, language);
        tighten(&mut branch.flow.entries);
    }
    tighten(&mut main.entries);
    tighten(&mut branches);
    (main, branches)
}

fn step(tree: &Tree, node: &Node, language: &Language) -> Step {
    let whole = Control::parse(&tree.text, node.text, language);
    Step {
        label: node.label,
        text: node.text,
        counts: whole.is_none() && !language.is_nothing(tree.slice(node.text)),
        control: whole.or_else(|| Control::trailing(&tree.text, node.text, language)),
    }
}

fn open_branch(index: u32, node: &Node, section: Label) -> Branch {
    Branch {
        node: index,
        label: node.label,
        heading: node.text,
        condition: node.text,
        from: Vec::new(),
        section,
        sort: Sort::Alternative,
        failure: None,
        flow: Flow::default(),
    }
}

fn origin(tree: &Tree, branch: &Branch, language: &Language) -> Vec<Span> {
    let label = StepLabel(tree.slice(branch.label));
    if label.leaves_a_step() {
        let ends = label
            .stem()
            .splitn(if label.stem().contains(char::is_alphabetic) { 1 } else { 2 }, ['-', '–'])
            .filter(|_| label.0.starts_with(|c: char| c.is_ascii_digit()));
        let whole = label.0.starts_with(char::is_alphabetic).then(|| label.stem());
        return ends.chain(whole).map(|end| Span::locate(end, &tree.text)).collect();
    }
    step_references(&tree.text, branch.heading.to(branch.condition), language).collect()
}

fn classify(tree: &Tree, branch: &mut Branch, language: &Language) {
    let first_step = branch.flow.steps().next().map(|step| step.text);
    let mut texts = [branch.heading.to(branch.condition)].into_iter().chain(first_step);
    branch.failure = texts.find_map(|text| {
        words::find_phrases(tree.slice(text), language.failures)
            .next()
            .map(|word| word.shifted(text.start))
    });
    let fails = match branch.section {
        Label::Alternatives => false,
        Label::Exceptions => true,
        _ => branch.failure.is_some(),
    };
    branch.sort = if fails { Sort::Exception } else { Sort::Alternative };
}
