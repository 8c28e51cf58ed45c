//! Rule tests are text with carets under each span that the rule must report.

use super::{ProjectView, Rule, check_block, check_project};
use crate::estimate::{Estimate, Learned};
use crate::import::{Document, Format};
use crate::project::{Project, SourceFile};
use crate::text::{Diagnostic, Severity, Span, apply_edits};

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

/// What one rule finds, in the order of the text.
fn findings(rule: &Rule, text: &str) -> Vec<Diagnostic> {
    findings_in(rule, SourceFile::new("a.req", text))
}

fn findings_in(rule: &Rule, file: SourceFile) -> Vec<Diagnostic> {
    let project = Project::new("test", &[file], None);
    let learned = Learned::default();
    let estimate = Estimate::new(&project, &learned);
    let mut found = check_project(&ProjectView { project: &project, estimate: &estimate });
    for (id, placed) in project.blocks() {
        found.extend(
            check_block(&placed.counted, &project.context)
                .iter()
                .map(|finding| (id, finding.clone())),
        );
    }
    found.retain(|(_, finding)| finding.rule == rule.name);
    let placed = |(id, finding): (_, Diagnostic)| finding.shifted(project.placed(id).offset);
    let mut found: Vec<Diagnostic> = found.into_iter().map(placed).collect();
    found.sort_by_key(|finding| finding.span);
    found
}

impl Rule {
    #[track_caller]
    pub(super) fn assert_finds(&self, fixture: &str) {
        let (text, marked) = read_fixture(fixture);
        let found = findings(self, &text);
        let shown = |span: Span| (span.start, span.of(&text));
        let spans: Vec<_> = found.iter().map(|finding| shown(finding.span)).collect();
        assert_eq!(spans, marked.into_iter().map(shown).collect::<Vec<_>>(), "{found:#?}");
    }

    pub(super) fn severities(&self, text: &str) -> Vec<Severity> {
        findings(self, text).iter().map(|finding| finding.severity).collect()
    }

    /// For Markdown that is read where it is.
    pub(super) fn severities_in_document(&self, text: &str) -> Vec<Severity> {
        let document = Document::of_text(text.into(), Format::Markdown, "a").unwrap();
        let found = findings_in(self, SourceFile::of_document("a.md", document));
        found.iter().map(|finding| finding.severity).collect()
    }

    /// Applies the first fix of the rule's first finding.
    #[track_caller]
    pub(super) fn assert_fixes(&self, before: &str, after: &str) {
        assert_eq!(apply_edits(before, &findings(self, before)[0].fixes[0].edits), after);
    }
}
