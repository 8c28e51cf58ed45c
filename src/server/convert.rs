//! Plain data as the protocol's types, where no position is involved.

use tower_lsp_server::ls_types as lsp;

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
        Severity::Hint => lsp::DiagnosticSeverity::HINT,
        Severity::Warning => lsp::DiagnosticSeverity::WARNING,
        Severity::Error => lsp::DiagnosticSeverity::ERROR,
    };
    lsp::Diagnostic {
        range,
        severity: Some(severity),
        code: Some(lsp::NumberOrString::String(rule.to_owned())),
        source: Some("reqlens".to_owned()),
        message,
        ..lsp::Diagnostic::default()
    }
}

pub fn markup(document: Document, markup: Markup) -> lsp::MarkupContent {
    let highlighted = |part| match part {
        Part::Table(table) => format!("```text\n{}```\n", table.text()),
        part => Document { parts: vec![part] }.markdown(),
    };
    let value = match markup {
        Markup::Plain => document.text(),
        Markup::Highlighted => {
            document.parts.into_iter().map(highlighted).collect::<Vec<_>>().join("\n")
        }
        Markup::Rendered => document.markdown(),
    };
    let kind = if markup == Markup::Plain {
        lsp::MarkupKind::PlainText
    } else {
        lsp::MarkupKind::Markdown
    };
    lsp::MarkupContent { kind, value }
}
