//! Which rows a change makes, and their reasons.

use crate::common::{WORKED_EXAMPLE, assert_near};
use crate::repository::*;

fn edited(old: &str, new: &str) -> serde_json::Value {
    assert!(WORKED_EXAMPLE.contains(old), "{old}");
    between(WORKED_EXAMPLE, &WORKED_EXAMPLE.replacen(old, new, 1))
}

#[track_caller]
fn assert_told(old: &str, new: &str, kind: &str, expected: &[&str]) {
    let diff = edited(old, new);
    assert_eq!(outline(&diff), [kind], "{diff:#}");
    assert_eq!(reasons(&diff["rows"][0]), expected);
}

#[test]
fn one_added_step_makes_one_row_in_hours_and_money() {
    let repo = Repo::new(&[("project.req", WORKED_EXAMPLE), ("more.req", &use_cases(4..9))]);
    let step = "3. The system shows the due date.\n    4. The Member confirms.\n    5.";
    let steps = "3. The system beeps.\n    4. The system shows the due date.\n    5. The Member confirms.\n    6.";
    repo.replace("project.req", step, steps);
    repo.replace("project.req", "Resume at step 3", "Resume at step 4");
    let diff = repo.diff(&[]);
    assert_eq!(outline(&diff), ["changed UC-3"]);
    let row = &diff["rows"][0];
    assert_eq!(reasons(row), ["1 more step in the main scenario (3 \"The system beeps\")"]);
    assert_near(&row["delta"], STEP * 1.09766, 1e-4);
    assert_near(&row["cost"], STEP * 1.09766 * 95.0, 1e-2);
    assert_eq!((&row["file"], &row["line"]), (&"project.req".into(), &22.into()));
}

#[test]
fn moving_splitting_reordering_and_reformatting_make_no_row() {
    let repo = Repo::new(&[("project.req", WORKED_EXAMPLE), ("all.req", &use_cases(4..9))]);
    repo.remove("all.req");
    repo.write("deep/one.req", use_cases([8, 4]).replace('\n', "\r\n").replace("  ", "\t"));
    repo.write(
        "two.req",
        use_cases([7, 5, 6]).replace("2. The", "1)   The").replace("Actors", "Primary actor"),
    );
    let (settings, rest) = WORKED_EXAMPLE.split_once("Glossary:").unwrap();
    repo.write("project.req", settings.replace("security", "T11"));
    repo.write("rest.req", format!("Glossary:{rest}"));
    repo.replace("rest.req", "Member, Payment gateway", "\n    - Member\n    - Payment gateway");
    repo.replace("rest.req", "reservations and", "reservations\n       and");
    repo.replace("rest.req", "  Exceptions:", "\n  // Rare.\n  EXCEPTION FLOWS:");
    repo.replace("rest.req", "due date, renewal count", "renewal count, due date");
    assert_eq!(outline(&repo.diff(&[])), [""; 0]);
    assert!(repo.run(&["diff"]).stdout.starts_with("Library lending: no change\n"));
}

#[test]
fn steps_branches_and_conditions_are_named() {
    let told = |old, new, expected: &[&str]| assert_told(old, new, "changed UC-3", expected);
    let branch =
        "    4a. The Member wants a receipt.\n      4a1. The system prints it.\n  Exceptions:";
    told("  Exceptions:", branch, &["alternative 4a added"]);
    told(
        "      2a2. The Member pays it.\n",
        "",
        &["1 fewer step in alternative 2a (2a2 \"The Member pays it\")", "transactions 3 -> 2"],
    );
    told(
        "is reserved or",
        "is lost or is reserved or",
        &["the condition of exception 2b reworded"],
    );
    told(
        "shows the due date",
        "beeps",
        &["step 3 of the main scenario reworded", "no longer names due date"],
    );
    told(
        "  Postconditions:",
        "  Postconditions:\n    - All is well.",
        &["postcondition \"All is well\" added"],
    );
    told("  Exceptions:\n", "", &["exception 2b is now an alternative"]);
}

#[test]
fn a_use_case_rewritten_at_equal_size_is_listed_at_no_hours() {
    for (old, new, reason) in [
        ("Member confirms", "Member agrees", "step 4 of the main scenario reworded"),
        ("Borrow a book", "Take a book", "was titled \"Borrow a book\""),
        ("Release: 1.0", "Release: 2.0", "Release 1.0 -> 2.0"),
        ("at step 3", "at step 1", "alternative 2a starts or ends elsewhere"),
    ] {
        assert_told(old, new, "changed UC-3", &[reason]);
        assert_eq!(edited(old, new)["delta"], 0.0);
    }
}

#[test]
fn use_cases_pair_by_id_then_title_then_text() {
    let one = use_case(1);
    let pairs = [
        (one.clone(), longer(1).replace("Goal", "Aim")),
        (one.clone(), longer(1).replace("UC-1", "UC-7")),
        (one.replace(" UC-1", ""), one.replace(" UC-1: Goal", ": Aim")),
    ];
    for (before, after) in pairs {
        assert_eq!(rows(&between(&before, &after)).len(), 1, "{after}");
    }
    let shifted = use_cases([9]).replace("UC-9", "UC-1") + &longer(1).replace("UC-1", "UC-2");
    let diff = between(&longer(1), &shifted);
    assert_eq!(outline(&diff), ["added UC-1", "changed UC-2"]);
    assert_eq!(reasons(&diff["rows"][1]), ["was UC-1"]);
}

#[test]
fn changes_that_net_to_zero_are_still_listed() {
    let diff = between(&use_cases([1, 2]), &use_cases([1, 3]));
    assert_eq!(outline(&diff), ["added UC-3", "removed UC-2"]);
    assert_eq!(diff["delta"], 0.0);
    assert_near(&diff["added"], USE_CASE, 1e-9);
    assert_near(&diff["removed"], -USE_CASE, 1e-9);
}

#[test]
fn dropping_a_use_case_removes_it() {
    let diff = between(&use_cases([1, 2]), &(use_cases([1, 2]) + "  Status: dropped\n"));
    assert_eq!(
        (outline(&diff), reasons(&diff["rows"][0])),
        (vec!["removed UC-2".into()], vec!["dropped"])
    );
}

#[test]
fn writing_a_glossary_does_not_pass_for_new_scope() {
    let text = use_cases(1..4);
    let diff = between(
        &text,
        &format!("Glossary:\n  Entity: Thing\n  Actor: Member\n    Kind: api\n{text}"),
    );
    assert_eq!(outline(&diff), ["glossary"]);
    assert_eq!(reasons(&diff["rows"][0]), ["entity Thing added", "actor Member added"]);
    // Each scenario counts one entity more, and the actor falls from 3 UCP to 1.
    assert_near(&diff["delta"], 3.0 * STEP - 12.0, 1e-9);
}

#[test]
fn renaming_an_entity_costs_nothing_and_a_new_use_case_counts_its_new_ones() {
    let before = format!("Glossary:\n  Entity: Thing\n{}", use_case(1));
    let renamed = between(&before, &before.replace("hing", "oken"));
    assert!(rows(&renamed).iter().all(|row| row["delta"] == 0.0), "{renamed:#}");
    let grown =
        format!("{before}{}Glossary:\n  Entity: Gadget\n", use_case(2).replace("thing", "gadget"));
    let diff = between(&before, &grown);
    assert_near(&diff["rows"][0]["delta"], USE_CASE + STEP, 1e-9);
    assert_eq!(diff["rows"][1]["delta"], 0.0);
}

#[test]
fn each_kind_of_setting_has_its_own_row() {
    assert_told("security: 5", "security: 3", "drivers", &["security 5 -> 3"]);
    assert_told("Budget: 900 h", "Budget: 950 h", "settings", &["Budget 900 h -> 950 h"]);
    assert_told("  System:", "  Size basis: ucp\n  System:", "settings", &["Size basis ucp added"]);
    let rated = |hours| format!("Project: P\n  Rate: {hours} h per UCP\n{}", use_case(1));
    let diff = between(&rated(10), &rated(20));
    assert_eq!(outline(&diff), ["calibration"]);
    assert_eq!(reasons(&diff["rows"][0])[0], "Rate 10 h per UCP -> 20 h per UCP");
    assert_near(&diff["percent"], 100.0, 1e-9);
    // A stated rate is per point however points are counted, so it has not changed.
    let by_steps = rated(10).replace("  Rate", "  Count transactions as: steps\n  Rate");
    assert_eq!(outline(&between(&rated(10), &by_steps)), ["settings"]);
}

#[test]
fn rows_come_in_order_and_scope_is_priced_at_the_bases_drivers() {
    let after = format!(
        "Project: P\n  Size basis: ucp\n  Rate: 9 h per UCP\n  Cost drivers:\n    security: 5\n\
         Glossary:\n  Entity: Thing\n{}{}",
        longer(1),
        use_case(2).replace("Member", "Clerk").replace("thing", "help")
    );
    let diff = between(&use_case(1), &after);
    let expected =
        ["added UC-2", "changed UC-1", "actors", "glossary", "settings", "drivers", "calibration"];
    assert_eq!(outline(&diff), expected);
    for (row, hours) in rows(&diff).iter().zip([USE_CASE, STEP, ACTOR, STEP]) {
        assert_near(&row["delta"], hours, 1e-9);
    }
    assert_eq!(reasons(&diff["rows"][2]), ["Clerk added"]);
}

#[test]
fn work_in_percent_is_billed_with_the_use_case_that_moves_it() {
    let work = |percent| format!("Work W-1: Manage\n  Effort: {percent}%\n");
    let diff = between(&(work(25) + &use_case(1)), &(work(25) + &longer(1)));
    assert_eq!(outline(&diff), ["changed UC-1"]);
    assert_near(&diff["delta"], 1.25 * STEP, 1e-9);
    let diff = between(&(work(25) + &use_case(1)), &(work(50) + &longer(1)));
    assert_eq!(reasons(&diff["rows"][0]), ["Effort 25% -> 50%"]);
    assert_near(&diff["rows"][0]["delta"], 0.25 * (USE_CASE + STEP), 1e-9);
}

#[test]
fn what_the_formatter_does_is_no_change() {
    let untidy = WORKED_EXAMPLE.replace("  3.", "  13)").replace("step 3", "step 13");
    let untidy = untidy.replace("Preconditions:\n    -", "pre-condition:").replace("  ", " ");
    let repo = Repo::new(&[("project.req", &untidy)]);
    repo.run(&["fmt"]);
    assert_ne!(repo.read("project.req"), untidy);
    assert_eq!(outline(&repo.diff(&[])), [""; 0]);
}

#[test]
fn a_use_case_with_no_scenario_is_marked_as_assumed() {
    let diff = between(&use_case(1), &(use_case(1) + "Use case UC-2: Later\n"));
    assert_eq!(reasons(&diff["rows"][0]), ["assumed typical, with no main scenario"]);
    assert_near(&diff["delta"], 6.0 * 12.0, 1e-9);
}
