use crate::language::{Label, is_value};
use crate::lint::{BlockView, Check, Findings, Rule};
use crate::spec::Content;
use crate::syntax::NodeKind;
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "idle-setting",
    severity: Some(Severity::Warning),
    summary: "A setting has no effect without another one, or beside it.",
    help: "`Effort column`, `Size column` and `Attributes` describe the table that `History` \
           names. Under `COCOMO`, `KLOC` states the size outright, so `Lines per point` is not \
           used beside it.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    let Content::Project(settings) = &view.block.content else { return };
    let lacks_history = settings.history.is_none() && !view.misreading.has_misspelt(Label::History);
    for node in &view.tree.nodes {
        let reason = match node.kind {
            NodeKind::Field(Label::EffortColumn | Label::SizeColumn | Label::Attributes)
                if lacks_history =>
            {
                "without a table; add `History:` with its path"
            }
            NodeKind::Pair
                if settings.kloc.is_some()
                    && is_value(view.tree.slice(node.label), "lines per point") =>
            {
                "beside `KLOC`; remove one of them"
            }
            _ => continue,
        };
        findings.add_about(view, node.label, &format!("has no effect {reason}"));
    }
}

#[test]
fn both_sorts_are_reported() {
    RULE.assert_finds(
        "
Project: P
  Effort column: hours
  ^^^^^^^^^^^^^
  COCOMO:
    KLOC: 12
    Lines per point: 50
    ^^^^^^^^^^^^^^^",
    );
}
