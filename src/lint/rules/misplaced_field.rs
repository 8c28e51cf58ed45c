use crate::language::{BlockKind, Label};
use crate::lint::{BlockView, Check, Findings, Rule};
use crate::syntax::{Node, NodeKind, Role};
use crate::text::words::COLONS;
use crate::text::{Severity, Span};

pub static RULE: Rule = Rule {
    name: "misplaced-field",
    severity: Some(Severity::Error),
    summary: "A known field stands where it has no effect.",
    help: "Settings belong in the `Project:` block, actors' and entities' details in the \
           `Glossary:`, `Effort` in a `Work` block, and flows in a use case. A field that is \
           indented under the text above it is read as more of that text, which is a warning: \
           line it up with the other labels. Documents are not checked.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    // A document's `Budget` is its author's own field.
    if view.block.is_from_document {
        return;
    }
    let mut reported = None;
    for line in &view.tree.lines {
        match line.role {
            Role::Starts(node) => {
                let node = &view.tree.nodes[node as usize];
                // A run of such fields has lost one header, or is one paste.
                if let Some(home) = home(view, node).filter(|&it| reported.replace(it) != Some(it))
                {
                    let message =
                        format!("{} is left out here; {}", view.quote(node.label), advice(home));
                    findings.add(node.label, message);
                }
            }
            Role::Continues(_) | Role::Aside => swallowed(view, line.content, findings),
            _ => {}
        }
    }
}

/// The sort of block in which an unknown field's label is known.
pub fn home(view: &BlockView, node: &Node) -> Option<BlockKind> {
    use Label::*;
    if node.kind != NodeKind::UnknownField {
        return None;
    }
    let kinds = [BlockKind::Project, BlockKind::UseCase, BlockKind::Glossary, BlockKind::Work];
    let known = |kind| Some((kind, view.language.label(view.tree.slice(node.label), kind)?));
    let (kind, label) = kinds.into_iter().find_map(known)?;
    let has_figure = view.tree.slice(node.text).starts_with(|c: char| c.is_ascii_digit());
    // Templates give use cases fields of their own with names such as `System` and `History`.
    let is_misplaced = match label {
        HourlyCost | CostDrivers | Cocomo | SizeBasis | CountTransactionsAs | EffortColumn
        | SizeColumn => true,
        Budget | Effort | Rate if has_figure => true,
        _ => view.tree.kind != BlockKind::UseCase && super::changes_figures(label),
    };
    is_misplaced.then_some(kind)
}

fn advice(home: BlockKind) -> &'static str {
    match home {
        BlockKind::Project => "move it to the `Project:` block",
        BlockKind::Glossary => "move it under `Glossary:`",
        BlockKind::Work => "only a `Work` block takes it, and a use case takes `Size` or `Actual`",
        _ => "it belongs under a header such as `Use case UC-1: Title`",
    }
}

fn swallowed(view: &BlockView, line: Span, findings: &mut Findings) {
    use Label::*;
    let Some((head, _)) = view.tree.slice(line).split_once(COLONS) else { return };
    let label = view.language.label(head, view.tree.kind);
    if head.starts_with(char::is_uppercase)
        && let Some(
            Actors | Preconditions | Postconditions | Includes | Release | Share | Actual
            | Transactions,
        ) = label
    {
        let span = Span::locate(head, &view.tree.text);
        let message = format!(
            "{} is indented, so it is read as more of the text above; line it up with the other labels",
            view.quote(span)
        );
        findings.add_graded(true, span, message);
    }
}

#[test]
fn settings_in_a_use_case_and_indented_fields_are_reported() {
    RULE.assert_finds(
        "
Use case: A
  System: kiosk
  Budget: 90 h
  ^^^^^^
  Steps:
    1. The user asks.
       Status: waiting
    2. The system answers.
    Share: 30%
    ^^^^^",
    );
}
