//! Rule tests are text with carets under each span that the rule must report.

use super::{ProjectView, Rule, check_block, check_project};
use crate::estimate::{Estimate, Learned};
use crate::project::{Project, SourceFile};
use crate::text::Span;

/// Takes out the lines of carets, and returns the spans that they mark.
fn read_fixture(fixture: &str) -> (String, Vec<Span>) {
    let (mut text, mut marked, mut line_start) = (String::new(), Vec::new(), 0);
    for line in fixture.trim_start_matches('\n').lines() {
        if let Some(column) = line.find('^').filter(|_| line.trim().chars().all(|c| c == '^')) {
            marked.push(Span::new(line_start + column, line_start + line.trim_end().len()));
        } else {
            line_start = text.len();
            text.extend([line, "\n"]);
        }
    }
    (text, marked)
}

#[track_caller]
pub fn check(rule: &Rule, fixture: &str) {
    let (text, marked) = read_fixture(fixture);
    let project = Project::new(
        "test",
        &[SourceFile { path: "a.req".into(), text: text.as_str().into() }],
        None,
    );
    let learned = Learned::default();
    let estimate = Estimate::new(&project, &learned);
    let mut found =
        check_project(&ProjectView { project: &project, estimate: &estimate, learned: &learned });
    for (id, placed) in project.blocks() {
        found.extend(
            check_block(&placed.counted, &project.context)
                .iter()
                .map(|finding| (id, finding.clone())),
        );
    }
    found.retain(|(_, finding)| finding.rule == rule.name);
    let mut spans: Vec<Span> = found
        .iter()
        .map(|(id, finding)| finding.span.shifted(project.placed(*id).offset))
        .collect();
    spans.sort();
    let shown = |spans: &[Span]| {
        spans.iter().map(|span| (span.start, span.of(&text).to_owned())).collect::<Vec<_>>()
    };
    assert_eq!(shown(&spans), shown(&marked), "{found:#?}");
}
