//! Plain data as the protocol's types, where no position is involved.

use tower_lsp_server::ls_types as lsp;

use crate::report::Document;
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

pub fn markup(document: &Document, as_markdown: bool) -> lsp::MarkupContent {
    match as_markdown {
        true => lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value: document.markdown() },
        false => lsp::MarkupContent { kind: lsp::MarkupKind::PlainText, value: document.text() },
    }
}
