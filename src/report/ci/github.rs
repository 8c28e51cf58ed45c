//! GitHub's workflow commands.

use crate::report::findings::Finding;
use crate::text::{Severity, Unit, escape};

fn message(text: &str) -> String {
    let text = text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    escape::printable(&text).into_owned()
}

fn property(text: &str) -> String {
    message(text).replace(':', "%3A").replace(',', "%2C")
}

pub fn github(findings: &[Finding]) -> String {
    super::worst_first(findings).into_iter().map(annotation).collect()
}

fn annotation(finding: &Finding) -> String {
    let ([start, end], diagnostic) = (finding.range(Unit::Character), &finding.diagnostic);
    let level = match diagnostic.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Hint => "notice",
    };
    // GitHub drops an annotation that has columns and runs over several lines.
    let columns = match start.line == end.line {
        true => format!(",col={},endColumn={}", start.column, end.column),
        false => String::new(),
    };
    format!(
        "::{level} title={},file={},line={},endLine={}{columns}::{}\n",
        property(&format!("reqlens ({})", diagnostic.rule)),
        property(&finding.path),
        start.line,
        end.line,
        message(&diagnostic.message)
    )
}
