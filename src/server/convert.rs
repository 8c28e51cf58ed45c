//! Plain data as the protocol's types, where no position is involved.

use lsp_types::{self as lsp, MarkupKind};

use super::options::Markup;
use crate::report::{Document, Part};
use crate::text::Severity;

pub fn diagnostic(
    range: lsp::Range,
    severity: Severity,
    rule: &str,
    message: String,
) -> lsp::Diagnostic {
    let severity = match severity {
        Severity::Hint => lsp::DiagnosticSeverity::Hint,
        Severity::Warning => lsp::DiagnosticSeverity::Warning,
        Severity::Error => lsp::DiagnosticSeverity::Error,
    };
    lsp::Diagnostic {
        range,
        severity: Some(severity),
        code: Some(lsp::Code::String(rule.to_owned())),
        source: Some("reqlens".to_owned()),
        message: message.into(),
        ..lsp::Diagnostic::default()
    }
}

/// A terminal's reader knows what backticks mean. In a panel or a tooltip they are quotation marks.
pub fn quoted(text: &str, backtick: &str) -> String {
    let in_line = |line: &str| {
        let pairs = line.matches(backtick).count() / 2;
        (0..pairs).fold(line.to_owned(), |line, _| {
            line.replacen(backtick, "“", 1).replacen(backtick, "”", 1)
        })
    };
    text.split_inclusive('\n').map(in_line).collect()
}

fn markdown(document: &Document) -> String {
    quoted(&document.markdown(), "\\`")
}

pub fn markup(document: Document, markup: Markup) -> lsp::MarkupContent {
    let highlighted = |part| match part {
        Part::Table(table) => format!("```text\n{}```\n", table.text()),
        part => markdown(&Document { parts: vec![part] }),
    };
    let value = match markup {
        Markup::Plain => document.text(),
        Markup::Highlighted => {
            document.parts.into_iter().map(highlighted).collect::<Vec<_>>().join("\n")
        }
        Markup::Rendered => markdown(&document),
    };
    let kind = if markup == Markup::Plain { MarkupKind::PlainText } else { MarkupKind::Markdown };
    lsp::MarkupContent { kind, value }
}
