use crate::lint::{Check, Findings, ProjectView, Rule, quote};
use crate::project::BlockId;
use crate::text::{Severity, Span};

pub static RULE: Rule = Rule {
    name: "unread-text",
    severity: Some(Severity::Warning),
    summary: "A part of a document looks like a requirement, and is in no use case.",
    help: "It adds nothing to the estimate. If it should, give it a title such as `Use case 7: Pay` and \
           a label such as `Main flow` in the document, or write it as a use case in a `.req` file.",
    check: Check::Project(check),
};

fn check(view: &ProjectView, findings: &mut Findings) {
    for (file, it) in (0..).zip(&view.project.files) {
        for line in it.document.iter().flat_map(|document| &document.passed_over) {
            let message = format!(
                "{} looks like a requirement, but is in no use case and is not counted",
                quote(line)
            );
            let span = line.source_of(Span::new(0, line.len()));
            findings.add_in(BlockId { file, block: 0 }, span, message);
        }
    }
}
