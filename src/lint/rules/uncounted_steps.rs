use crate::language::{Label, english};
use crate::lint::{BlockView, Check, Findings, Rule, respell};
use crate::syntax::{Node, NodeKind, StepLabel};
use crate::text::{Severity, words};

pub static RULE: Rule = Rule {
    name: "uncounted-steps",
    severity: Some(Severity::Warning),
    summary: "Numbered steps stand under a field that is not counted.",
    help: "Steps count under `Main scenario`, `Alternatives`, `Exceptions` and `Extensions`. \
           Under any other label they are kept, and add nothing to the size. Rename the field, or \
           use bullets if the list is not one of steps. This is a hint when the items do not read \
           as steps.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    let Some((use_case, _)) = view.sized else { return };
    let lacks_main = use_case.main.entries.is_empty() && !view.misreading.affects_flows;
    for (field, label) in fields(view) {
        let items = || view.tree.children(field).map(|(_, item)| item);
        // A document may do without steps, and number whatever else it lists.
        let must_be_steps = lacks_main && !view.block.is_from_document;
        let mild = !must_be_steps && !items().any(|item| reads_as_step(view, item));
        let meant = if lacks_main { Label::MainScenario } else { Label::Extensions };
        let meant = view.language.spelling(meant);
        let label = view.tree.nodes[field as usize].label.or(label);
        let message = format!(
            "the numbered items under {} are not counted; if they are steps, put them under `{meant}:`",
            view.quote(label)
        );
        let is_heading = view.tree.nodes[field as usize].text.is_empty();
        let fix = is_heading.then(|| respell(label, meant, false));
        findings.add_graded(mild, label, message).fixes.extend(fix);
    }
}

/// The fields that hold such a list, each with its first line.
pub fn fields<'a>(view: &'a BlockView) -> impl Iterator<Item = (u32, crate::text::Span)> + 'a {
    let lacks_main = view.sized.is_some_and(|(use_case, _)| use_case.main.entries.is_empty());
    let holds_steps = move |(index, field): &(u32, &Node)| {
        let mut numbered = view.tree.children(*index).filter(|(_, item)| !item.label.is_empty());
        match field.kind {
            NodeKind::UnknownField => {
                !view.misreading.is_misspelt(field.label) && numbered.next().is_some()
            }
            NodeKind::Field(Label::Description | Label::Trigger | Label::Note) => {
                lacks_main && numbered.any(|(_, item)| reads_as_step(view, item))
            }
            // One of these between two steps takes in the rest of the flow.
            NodeKind::Field(Label::Priority | Label::Release | Label::Status | Label::Tags) => {
                numbered.any(|(_, item)| reads_as_step(view, item))
            }
            _ => false,
        }
    };
    let first_line =
        |(index, field): (u32, &Node)| (index, view.tree.lines[field.line as usize].content);
    view.tree.fields().filter(holds_steps).map(first_line)
}

/// It has a branch's label, or the system or an actor does something in it.
fn reads_as_step(view: &BlockView, item: &Node) -> bool {
    let (language, text) = (view.language, view.tree.slice(item.text));
    let text = words::strip_phrase(text, language.articles).unwrap_or(text);
    let listed = || {
        let (_, size) = view.sized?;
        let mut names = size.actors.iter().map(|actor| view.tree.slice(actor.name).to_lowercase());
        names.find_map(|name| words::strip_phrase(text, &[&name]))
    };
    let predicate = words::strip_phrase(text, language.system)
        .or_else(|| words::strip_phrase(text, language.pronouns))
        .or_else(listed);
    let acts = |rest| {
        [english::MODALS, language.states].iter().all(|it| words::strip_phrase(rest, it).is_none())
    };
    StepLabel(view.tree.slice(item.label)).leaves_a_step() || predicate.is_some_and(acts)
}

#[test]
fn only_numbered_lists_under_unknown_labels_are_reported() {
    RULE.assert_finds(
        "
Use case: A
  What happens:
  ^^^^^^^^^^^^
    1. The user asks.
  Risks:
    - It is late.
  Open issues:
    1. Who pays?
Use case: B
  Main flow:
    1. The user asks.
  Priority: high
  ^^^^^^^^
    2. The system answers.",
    );
}
