use crate::drivers::{DriverId, cocomo};
use crate::language::{BlockKind, Label};
use crate::lint::{BlockView, Check, Findings, Rule};
use crate::syntax::{Node, NodeKind};
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "unknown-setting",
    severity: Some(Severity::Error),
    summary: "A `Project:`, `Glossary:`, `Work` or `Plan for` block has a field that means nothing there.",
    help: "The field is kept and has no effect. Free text goes under `Description` or `Notes`, or \
           into a comment. A cost driver belongs under `Cost drivers:`, a COCOMO rating under \
           `COCOMO:` and a rule under `Rules:`; one outside its section is an error, \
           and any other unknown field is a warning.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    if matches!(view.tree.kind, BlockKind::UseCase | BlockKind::Preamble) {
        return;
    }
    let is_unknown = |node: &&Node| node.kind == NodeKind::UnknownField;
    let mut follows_slip = false;
    for node in view.tree.nodes.iter().filter(is_unknown) {
        let (name, quoted) = (view.tree.slice(node.label), view.quote(node.label));
        let section = section_of(name).filter(|_| view.tree.kind == BlockKind::Project);
        if view.misreading.is_misspelt(node.label) || follows_slip && section.is_some() {
            follows_slip = true;
        } else if let Some(section) = section {
            let section = view.language.spelling(section);
            let message = format!("{quoted} is left out here; put it under `{section}:`");
            findings.add(node.label, message);
        } else if super::misplaced_field::home(view, node).is_none() {
            findings.add_graded(true, node.label, format!("{quoted} {}", advice(view.tree.kind)));
        }
    }
}

fn section_of(name: &str) -> Option<Label> {
    let is_cocomo = cocomo::FactorId::named(name).is_some()
        || ["kloc", "lines per point", "mode"].iter().any(|it| it.eq_ignore_ascii_case(name));
    (DriverId::named(name).map(|_| Label::CostDrivers))
        .or(is_cocomo.then_some(Label::Cocomo))
        .or(Rule::named(name).map(|_| Label::Rules))
}

fn advice(kind: BlockKind) -> &'static str {
    match kind {
        BlockKind::Glossary => {
            "defines nothing; an entry starts with `Actor:` or `Entity:`, and its text goes under `Description:`"
        }
        BlockKind::Plan => {
            "is not a field of a plan, and has no effect; put free text under `Notes:`"
        }
        BlockKind::Work => {
            "is not a field of work, and has no effect; put free text under `Description:`"
        }
        _ => "is not a setting, and has no effect; put free text under `Description:`",
    }
}

#[test]
fn settings_outside_their_section_and_unknown_ones_are_reported() {
    RULE.assert_finds(
        "
Project: P
  security: 5
  ^^^^^^^^
  Deadline: May
  ^^^^^^^^
  Notes: none
Glossary:
  Member: a person with a card
  ^^^^^^",
    );
}
