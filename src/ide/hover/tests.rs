use super::hover;
use crate::ide::testing::Fixture;
use crate::text::number::signed;

/// The hover's text, with single spaces.
fn shown(fixture: &str) -> Option<String> {
    let fixture = Fixture::new(fixture);
    let (_, document) = hover(&fixture.analysis, fixture.file, fixture.offset)?;
    Some(document.text().split_whitespace().collect::<Vec<_>>().join(" "))
}

#[track_caller]
fn check(fixture: &str, expected: &str) {
    let text = shown(fixture).unwrap();
    assert!(text.contains(expected), "{text}");
}

const GLOSSARY: &str = "
Glossary:
  Actor: Bank
    Kind: api
    Description: Holds the money.
  Entity: Loan
    Fields: due date
Use case UC-1: Pay
  Actors: Bank
  Steps:
    1. The bank moves the due date of two loans.";

#[test]
fn a_name_shows_its_entry_and_where_it_counts() {
    let at = |column: usize| shown(&format!("{GLOSSARY}\n{}^", " ".repeat(column)));
    let bank = "Actor: Bank Holds the money Kind api, which adds 1 UCP once a project Listed in 1 use case";
    assert_eq!(at(12).unwrap(), bank);
    assert_eq!(at(27).unwrap(), "due date: a field of Loan");
    assert_eq!(at(43).unwrap(), "Entity: Loan Fields due date Named in 1 use case");
    assert_eq!(at(18), None);
}

#[test]
fn references_show_what_they_refer_to() {
    check(
        &format!("{GLOSSARY}\n    2. Resume at step 1.\n                      ^"),
        "1 The bank moves",
    );
    check(&format!("{GLOSSARY}\nUse case: B\n  Includes: Pay\n             ^"), "UC-1 Pay ");
    check("Use case: B\n  Share: 30%\n   ^", "The part still to build");
    check("Use case: B\n  Allow: duplicate-id\n            ^", "duplicate-id ");
}

#[test]
fn a_driver_shows_what_the_next_rating_would_cost() {
    let rated = |rating| {
        format!("Use case: A\nProject: P\n  Cost drivers:\n    security: {rating}\n     ^")
    };
    let total = |rating| Fixture::new(&rated(rating)).analysis.estimate.total.estimate;
    // One point of T11 moves TCF from 1.03 to 1.04.
    check(&rated(4), &format!("One higher at 5, {} h (+1%)", signed(total(5) - total(4))));
    assert!(!shown(&rated(5)).unwrap().contains("One higher"));
}

#[test]
fn a_cocomo_factor_shows_its_scale_and_the_next_rating() {
    let rated = |rating| format!("Use case: A\nProject: P\n  COCOMO:\n    RELY: {rating}\n     ^");
    // The published multipliers are 1.10 and 1.26.
    check(&rated("high"), "nominal 1.00, high 1.10, very high 1.26");
    check(&rated("high"), "One higher at very high, +15% effort");
    check(&rated("very high"), "there is no higher rating");
}

#[test]
fn the_first_header_of_a_file_also_explains_the_total() {
    check("Use case: A\n^", "test Effort");
    assert!(!shown("Use case: A\nUse case: B\n^").unwrap().contains("test Effort"));
}
