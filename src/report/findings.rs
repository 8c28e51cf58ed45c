//! Diagnostics with their places, for `check`.

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use rayon::prelude::*;
use serde::Serialize;

use super::Located;
use crate::project::{File, Project};
use crate::text::escape;
use crate::text::{Diagnostic, Position, Severity, Span, Unit};

pub struct Finding<'a> {
    /// Relative, with `/`.
    pub path: String,
    pub file: &'a File,
    pub diagnostic: Diagnostic,
}

impl Finding<'_> {
    /// Where it starts and ends, with lines and columns from 1. In Word and PDF that is the start.
    pub fn range(&self, unit: Unit) -> [Position; 2] {
        let span = if self.file.has_lines() { self.diagnostic.span } else { Span::default() };
        [span.start, span.end].map(|offset| {
            let Position { line, column } = self.file.position(offset, unit);
            Position { line: line + 1, column: column + 1 }
        })
    }
}

/// The diagnostics of the files that a command was asked about.
pub fn collect<'a>(located: &Located<'a>) -> Vec<Finding<'a>> {
    let analysis = located.analysis;
    if located.covers_all() {
        analysis.check_all();
    }
    let of_file = |index: u32| {
        let file = &*analysis.project.files[index as usize];
        analysis.diagnostics(index).into_iter().map(move |mut diagnostic| {
            if let Some(item) = item_without_lines(&analysis.project, index, diagnostic.span) {
                diagnostic.message = format!("{item}: {}", diagnostic.message);
            }
            Finding { path: located.path(index), file, diagnostic }
        })
    };
    located.covered_files().flat_map(of_file).collect()
}

/// "UC-3 Pay, step 2", for a span of a Word or PDF file.
pub fn item_without_lines(project: &Project, file: u32, span: Span) -> Option<String> {
    let placed = project.placed(project.block_at(file, span.start)?);
    let (block, own) = (placed.block(), Span::at(span.start - placed.offset));
    let is_inside = (own.start as usize) < block.tree.text.len();
    let parts = (is_inside && !project.files[file as usize].has_lines())
        .then(|| [block.name(), block.whereabouts(own)])?;
    Some(parts.join(", ").trim_end_matches(", ").to_owned())
}

/// Each diagnostic under its source line.
pub fn text(findings: &[Finding], colour: bool) -> String {
    let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
    findings
        .par_iter()
        .with_min_len(64)
        .map(|finding| render(finding, &renderer) + "\n\n")
        .collect()
}

fn render(finding: &Finding, renderer: &Renderer) -> String {
    let (file, diagnostic) = (finding.file, &finding.diagnostic);
    let number = file.lines().line(diagnostic.span.start);
    let line = file.lines().line_span(&file.text, number);
    let [start, end] =
        [diagnostic.span.start, diagnostic.span.end].map(|offset| offset.min(line.end));
    let [before, marked, after] = [(line.start, start), (start, end), (end, line.end)]
        .map(|(start, end)| escape::terminal(Span { start, end }.of(&file.text)));
    let annotation = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
    let (path, source) = (escape::terminal(&finding.path), [before, marked, after].concat());
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Hint => Level::HELP.with_name("hint"),
    };
    let title = level.primary_title(escape::terminal(&diagnostic.message)).id(diagnostic.rule);
    if !file.has_lines() {
        let words = Level::NOTE.no_name().message(source.trim());
        return renderer.render(&[title.element(Origin::path(path)).element(words)]);
    }
    let snippet = Snippet::source(source).path(path).line_start(number as usize + 1);
    renderer.render(&[title.element(snippet.annotation(annotation))])
}

#[derive(Serialize)]
struct Output<'a> {
    version: u32,
    diagnostics: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    rule: &'a str,
    severity: &'a str,
    file: &'a str,
    line: Option<u32>,
    column: Option<u32>,
    end_line: Option<u32>,
    end_column: Option<u32>,
    message: &'a str,
}

pub fn json(findings: &[Finding]) -> serde_json::Result<String> {
    let diagnostics = findings.iter().map(|finding| {
        let ([start, end], diagnostic) = (finding.range(Unit::Character), &finding.diagnostic);
        let known = |number| finding.file.has_lines().then_some(number);
        Entry {
            rule: diagnostic.rule,
            severity: diagnostic.severity.name(),
            file: &finding.path,
            line: known(start.line),
            column: known(start.column),
            end_line: known(end.line),
            end_column: known(end.column),
            message: &diagnostic.message,
        }
    });
    Ok(serde_json::to_string_pretty(&Output { version: 1, diagnostics: diagnostics.collect() })?
        + "\n")
}
