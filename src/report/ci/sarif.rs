//! SARIF 2.1.0, within the limits of GitHub's code scanning.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use crate::lint::{RULES, Rule};
use crate::report::findings::Finding;
use crate::text::{Severity, Unit, words};

/// GitHub refuses a run with more.
pub const MOST_RESULTS: usize = 25_000;

const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Hint => "note",
    }
}

pub fn sarif(findings: &[Finding]) -> String {
    let results: Value =
        super::worst_first(findings).into_iter().take(MOST_RESULTS).map(result).collect();
    let rules: Value = RULES.iter().copied().map(rule).collect();
    let mut log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {"name": "reqlens", "version": env!("CARGO_PKG_VERSION"), "rules": rules}},
            "columnKind": "utf16CodeUnits",
            "newlineSequences": ["\r\n", "\n", "\r"],
        }],
    });
    log["runs"][0]["results"] = results;
    format!("{log:#}\n")
}

fn rule(rule: &Rule) -> Value {
    const LONGEST_DESCRIPTION: usize = 1000;
    let opening = rule.help.trim().split("\n\n").next().unwrap_or(rule.summary);
    let full = words::shortened(&words::one_line(opening), LONGEST_DESCRIPTION);
    json!({
        "id": rule.name,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": full},
        "help": {"text": rule.help, "markdown": rule.help},
        "defaultConfiguration": {
            "enabled": rule.severity.is_some(),
            "level": level(rule.severity.unwrap_or(Severity::Warning)),
        },
    })
}

/// In a message, brackets make a link and braces a placeholder.
fn literal(message: &str) -> String {
    let mut text = String::with_capacity(message.len());
    for character in message.chars() {
        match character {
            '[' | ']' | '\\' => text.extend(['\\', character]),
            '{' | '}' => text.extend([character, character]),
            _ => text.push(character),
        }
    }
    text
}

fn result(finding: &Finding) -> Value {
    let ([start, end], diagnostic) = (finding.range(Unit::Utf16), &finding.diagnostic);
    json!({
        "ruleId": diagnostic.rule,
        "level": level(diagnostic.severity),
        "message": {"text": literal(&diagnostic.message)},
        "locations": [{"physicalLocation": {
            "artifactLocation": {"uri": utf8_percent_encode(&finding.path, ENCODED).to_string()},
            "region": {
                "startLine": start.line, "startColumn": start.column,
                "endLine": end.line, "endColumn": end.column,
            },
        }}],
    })
}
