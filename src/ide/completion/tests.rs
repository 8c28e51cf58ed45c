use super::{Completion, complete};
use crate::ide::testing::Fixture;
use crate::text::Edit;

const GLOSSARY: &str = "\
Glossary:
  Actor: Payment gateway
  Entity: Loan
    Fields: due date
  Entity: Gate
Use case UC-07: Sign in
  Actors: Porter
  Release: 1.0
====
";

/// The cursor is at the end of `text`.
fn offered(text: &str, is_unasked: bool) -> (Fixture, Vec<Completion>) {
    let column = text.rsplit('\n').next().unwrap().len();
    let fixture = Fixture::new(&format!("{GLOSSARY}{text}\n{}^", " ".repeat(column)));
    let found = complete(fixture.project(), fixture.file, fixture.offset, is_unasked);
    (fixture, found)
}

#[track_caller]
fn check(text: &str, expected: &[&str]) {
    let (_, found) = offered(text, false);
    assert_eq!(found.iter().map(|offer| &offer.label).collect::<Vec<_>>(), expected);
}

/// The cursor's line after the first offer is taken.
fn accepted(text: &str) -> String {
    let (fixture, found) = offered(text, false);
    let edited = fixture.edited(&[(1, Edit::new(found[0].span, &found[0].text))]);
    edited.rsplit('\n').next().unwrap().to_owned()
}

#[test]
fn labels_are_those_that_the_block_lacks() {
    check("Use case: A\n  Priority: 1\n  Pr", &["Preconditions"]);
    check("Use case: A\n  Actors: X\n  scen", &["Main scenario"]);
    check("Work: A\n  E", &["Effort"]);
    check("Glossary:\n  Actor: X\n  A", &["Actor", "Aliases"]);
    assert_eq!(accepted("Use case: A\n  incl"), "  Includes: ");
}

#[test]
fn a_new_use_case_takes_the_next_id() {
    let (_, found) = offered("us", false);
    assert_eq!(
        found[0].snippet.as_deref(),
        Some("Use case UC-08: $1\n\tActors: $2\n\tMain scenario:\n\t\t1. $0")
    );
    assert_eq!(accepted("Use case: A\n  1. Go.\nwo"), "Work W-1: ");
    check("", &["Use case", "Work", "Project", "Glossary"]);
}

#[test]
fn fields_offer_their_own_values() {
    check("Use case: A\n  Actors: P", &["Payment gateway", "Porter"]);
    check("Use case: A\n  Actors: Porter, ", &["Payment gateway"]);
    check("Use case: A\n  Actors:\n    - gate", &["Payment gateway"]);
    check("Use case: A\n  Release: ", &["1.0"]);
    check("Use case: A\n  Status: dr", &["draft", "dropped"]);
    check("Use case: A\n  Allow: duplicate-i", &["duplicate-id"]);
    check("Project: P\n  Model: karn", &["karner"]);
    check("Project: P\n  Size basis: u", &["usp", "ucp"]);
    check("Glossary:\n  Actor: X\n    Kind: p", &["person", "protocol"]);
    assert_eq!(accepted("Use case: A\n  Includes: sign"), "  Includes: UC-07");
    assert_eq!(accepted("Use case: A\n  Size:"), "  Size: simple");
}

#[test]
fn drivers_and_factors_come_with_what_their_ratings_mean() {
    check(
        "Project: P\n  Cost drivers:\n    portability: 2\n    p",
        &[
            "performance",
            "process familiarity",
            "part-time staff",
            "complex processing",
            "third-party access",
        ],
    );
    let (_, ratings) = offered("Project: P\n  Cost drivers:\n    distributed: ", true);
    assert_eq!(
        (ratings.len(), &*ratings[0].label, &*ratings[0].detail),
        (6, "0", "runs on one machine")
    );
    assert_eq!(accepted("Project: P\n  COCOMO:\n    rel"), "    RELY: ");
    check("Project: P\n  COCOMO:\n    RELY: very", &["very low", "very high"]);
    check("Project: P\n  COCOMO:\n    Mode: e", &["embedded"]);
    check("Project: P\n  Rules:\n    duplicate-id: o", &["off"]);
}

#[test]
fn prose_offers_names_in_the_case_of_a_sentence() {
    check("Use case: A\n  1. The payment ga", &["Payment gateway", "Gate"]);
    assert_eq!(accepted("Use case: A\n  1. The payment ga"), "  1. The Payment gateway");
    assert_eq!(accepted("Use case: A\n  1. It shows the lo"), "  1. It shows the loan");
    assert_eq!(accepted("Use case: A\n  Actors: Clerk\n  1. The cl"), "  1. The Clerk");
    assert_eq!(accepted("Use case: A\n  1. It runs UC"), "  1. It runs UC-07");
    check("Use case: A\n  1. It shows the loan", &[]);
}

#[test]
fn a_branch_offers_its_ending_and_the_steps_to_resume_at() {
    let branch = "Use case: A\n  Steps:\n    1. Go.\n    2. Stop.\n  Exceptions:\n    1a. No.\n      1a1. Wait.\n      1a2. ";
    check(&format!("{branch}Res"), &["Resume at step"]);
    let (_, steps) = offered(&format!("{branch}Resume at step "), true);
    let shown: Vec<_> = steps.iter().take(3).map(|it| (&*it.label, &*it.detail)).collect();
    assert_eq!(shown, [("1", "Go."), ("2", "Stop."), ("1a1", "Wait.")]);
}

#[test]
fn comments_titles_and_a_space_in_prose_offer_nothing() {
    check("Use case: A\n  // lo", &[]);
    check("Use case: lo", &[]);
    assert!(offered("Use case: A\n  1. The ", true).1.is_empty());
    assert!(!offered("Use case: A\n  1. The ", false).1.is_empty());
}
