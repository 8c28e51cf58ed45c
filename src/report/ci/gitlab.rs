//! GitLab's Code Quality report.

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::report::findings::Finding;
use crate::text::{Severity, Unit, words};

/// 128-bit FNV-1a. Reports from different versions are compared, so the algorithm is fixed.
fn hash(text: &str) -> u128 {
    const START: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
    const PRIME: u128 = (1 << 88) + 0x13b;
    text.bytes().fold(START, |hash, byte| (hash ^ u128::from(byte)).wrapping_mul(PRIME))
}

/// What stays the same when lines are added above. Messages may hold line numbers.
fn identity(finding: &Finding) -> u128 {
    let (file, diagnostic) = (finding.file, &finding.diagnostic);
    let line = file.lines().line_span(&file.text, file.lines().line(diagnostic.span.start));
    let [line, marked] = [line, diagnostic.span].map(|span| words::one_line(span.of(&file.text)));
    hash(&[&finding.path, diagnostic.rule, &line, &marked].join("\n"))
}

pub fn gitlab(findings: &[Finding]) -> String {
    // GitLab merges equal fingerprints, so each repeat of a finding gets its own.
    let mut seen: FxHashMap<u128, usize> = FxHashMap::default();
    let issue = |finding: &Finding| {
        let ([start, end], diagnostic) = (finding.range(Unit::Character), &finding.diagnostic);
        let identity = identity(finding);
        let repeat = seen.entry(identity).and_modify(|count| *count += 1).or_default();
        json!({
            "description": diagnostic.message,
            "check_name": diagnostic.rule,
            "fingerprint": format!("{:032x}", hash(&format!("{repeat} {identity}"))),
            "severity": match diagnostic.severity {
                Severity::Error => "major",
                Severity::Warning => "minor",
                Severity::Hint => "info",
            },
            "location": {"path": finding.path, "lines": {"begin": start.line, "end": end.line}},
        })
    };
    format!("{:#}\n", findings.iter().map(issue).collect::<Value>())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_hash_is_fnv_1a() {
        assert_eq!(super::hash("a"), 0xd228_cb69_6f1a_8caf_7891_2b70_4e4a_8964);
    }
}
