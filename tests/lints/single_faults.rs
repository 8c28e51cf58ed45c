//! One broken line of the worked example costs one diagnostic.

use crate::common::WORKED_EXAMPLE;
use crate::messy::analyse;

const SECOND: &str = "
Use case UC-4: Return a book
  Actors: Member
  Release: 1.0
  Main scenario:
    1. The Member scans a book.
    2. The system closes the loan.

Use case UC-5: Swap a book
  Actors: Member
  Includes: UC-4
  Size: simple
";

#[test]
fn a_broken_line_costs_one_diagnostic() {
    let clean = [WORKED_EXAMPLE, SECOND].concat();
    assert_eq!(analyse(&clean).diagnostics(0), []);
    for (right, wrong, rule) in [
        ("Use case UC-4:", "Use cse UC-4:", "malformed-header"),
        ("Use case UC-3:", "Use cse UC-3:", "malformed-header"),
        ("Glossary:", "Glosary:", "malformed-header"),
        ("Project:", "Projct:", "malformed-header"),
        ("Main scenario:", "Main scenaro:", "misspelt-label"),
        ("Alternatives:", "Alternatves:", "misspelt-label"),
        ("Actors: Member, Pay", "Actros: Member, Pay", "misspelt-label"),
        ("Entity: Loan", "Entiy: Loan", "misspelt-label"),
        ("Cost drivers:", "Cost drivres:", "misspelt-label"),
        ("Hourly cost:", "Hourly cst:", "misspelt-label"),
        ("security: 5", "secuirty: 5", "unknown-driver"),
        ("security: 5", "security: 7", "rating-out-of-range"),
        ("Actors: Member, Pay", "Actors: Membr, Pay", "misspelt-actor"),
        ("4. The Member", "4. The Memebr", "misspelt-actor"),
        ("    2. The system checks", "    22. The system checks", "misnumbered-step"),
        ("    3. The system shows", "    2. The system shows", "misnumbered-step"),
        ("2a2. The", "2a7. The", "misnumbered-step"),
        ("at step 3", "at step 8", "missing-step"),
        ("2b. The book", "7b. The book", "missing-step"),
        ("2b. The book", "2a. The book", "duplicate-label"),
        ("Size: simple", "Size: simpel", "invalid-value"),
        ("Includes: UC-4", "Includes: UC-5", "cyclic-include"),
    ] {
        let text = clean.replacen(right, wrong, 1);
        let flush: String = text.lines().flat_map(|line| [line.trim(), "\n"]).collect();
        for text in [text, flush] {
            let found = analyse(&text).diagnostics(0);
            let rules: Vec<_> = found.iter().map(|finding| finding.rule).collect();
            assert_eq!(rules, [rule], "{wrong}");
        }
    }
}

#[test]
fn a_project_sets_levels_and_a_use_case_allows_rules() {
    let levels = |head: &str, tail: &str| -> Vec<_> {
        let found = analyse(&format!("{head}Use case: A\n  Status: draft\n{tail}")).diagnostics(0);
        found.iter().map(|finding| finding.severity.name()).collect()
    };
    assert_eq!(levels("", ""), ["hint"]);
    assert_eq!(levels("Project: P\n  Rules:\n    no-flow: error\n", ""), ["error"]);
    assert!(levels("Project: P\n  Rules:\n    No flow: off\n", "").is_empty());
    assert!(levels("", "  Allow: no-flow\n").is_empty());
}

#[test]
fn a_long_circle_of_includes_is_one_diagnostic() {
    const LENGTH: usize = 20_000;
    let use_case =
        |at| format!("Use case U{at}: A\nSize: simple\nIncludes: U{}\n", (at + 1) % LENGTH);
    let found = analyse(&(0..LENGTH).map(use_case).collect::<String>()).diagnostics(0);
    assert_eq!(found.iter().map(|finding| finding.rule).collect::<Vec<_>>(), ["cyclic-include"]);
}
