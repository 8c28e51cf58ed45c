//! A diff tells scope from what actual hours and the history taught.

use crate::common::{Sandbox, assert_near};
use crate::history::table;
use crate::repository::*;

fn folders(before: &str, after: &str, history: [&str; 2]) -> Sandbox {
    Sandbox::new(&[
        ("old/project.req", before),
        ("old/past.csv", history[0]),
        ("new/project.req", after),
        ("new/past.csv", history[1]),
    ])
}

fn gate(sandbox: &Sandbox, limit: &str) -> i32 {
    sandbox.run(&["diff", "old", "new", "--max-increase", limit]).status
}

#[test]
fn an_overrun_is_no_change_of_scope() {
    let after = use_cases([1, 2]) + "  Actual: 120 h\n" + &use_case(3);
    let sandbox = folders(&use_cases([1, 2]), &after, [""; 2]);
    assert_near(&projects(&sandbox, &["old", "new"])[0]["scope"], USE_CASE, 1e-9);
    assert_eq!([gate(&sandbox, "33h"), gate(&sandbox, "32h")], [0, 1]);
    for format in ["text", "markdown"] {
        let page = sandbox.run(&["diff", "old", "new", "--format", format]).stdout;
        let (scope, learned) = page.split_once("Not a change of scope").unwrap();
        assert!(scope.contains(": scope +33 h, +39%") && !scope.contains("UC-2"), "{page}");
        assert!(learned.contains("+87 h") && learned.contains("took 120 h"), "{page}");
    }
}

#[test]
fn a_saving_hides_no_new_scope() {
    let after = use_case(1) + "  Actual: 1 h\n" + &use_case(2);
    let diff = between(&use_case(1), &after);
    assert!(number(&diff["delta"]) < 0.0);
    assert_near(&diff["scope"], USE_CASE, 1e-9);
}

#[test]
fn a_use_case_that_grows_as_it_is_finished_has_both_parts() {
    let work = "Work: Manual\n  Effort: 10%\n".to_owned();
    let diff = between(&(work.clone() + &use_case(1)), &(work + &longer(1) + "  Actual: 90 h\n"));
    assert_near(&diff["scope"], 1.1 * STEP, 1e-9);
}

#[test]
fn cancelling_a_started_use_case_refunds_only_what_is_left() {
    let started = use_cases([1, 2]) + "  Status: in progress\n  Actual: 10 h\n";
    let diff = between(&started, &started.replace("in progress", "cancelled"));
    assert_near(&diff["scope"], 10.0 - USE_CASE, 1e-9);
    assert_near(&diff["not_refunded"], 10.0, 1e-9);
}

#[test]
fn a_history_is_learned_and_a_stated_rate_is_not() {
    let with = |setting: &str| format!("Project: P\n  {setting}\n{}", use_cases(1..4));
    let [rate, history] = ["Rate: 10 h per UCP", "History: past.csv"].map(with);
    let tables = [table(2.0, 1.0), table(3.0, 1.0)];
    let diff = |before: &str, after: &str| {
        projects(&folders(before, after, [&tables[0], &tables[1]]), &["old", "new"]).remove(0)
    };
    for before in [&history, &with(""), &rate] {
        let diff = diff(before, &history);
        assert!(number(&diff["delta"]) > 50.0);
        assert_near(&diff["scope"], 0.0, 1e-9);
    }
    let doubled = diff(&rate, &rate.replace("10 h", "20 h"));
    assert_near(&doubled["scope"], number(&doubled["before"]), 1e-6);
}

#[test]
fn percent_work_is_billed_with_the_use_cases_of_its_release() {
    let before = "Work: Manual\n  Effort: 10%\n  Release: R1\n".to_owned() + &use_case(1);
    for (release, scope) in [("r1", 1.1 * USE_CASE), ("R2", USE_CASE)] {
        let diff = between(&before, &format!("{before}{}  Release: {release}\n", use_case(2)));
        assert_eq!(outline(&diff), ["added UC-2"]);
        assert_near(&diff["scope"], scope, 1e-9);
    }
}

#[test]
fn a_stated_size_that_is_not_updated_hides_no_new_use_case() {
    for (unit, setting) in [
        ("fp", "History: past.csv\n  Attributes:\n    fp: 300"),
        ("kloc", "History: past.csv\n  COCOMO:\n    KLOC: 300"),
        ("ucp", "Model: cocomo2\n  History: past.csv\n  COCOMO:\n    KLOC: 300"),
        ("kloc", "Model: cocomo2\n  COCOMO:\n    KLOC: 300"),
    ] {
        let history = table(2.0, 1.0).replace("base_hours", unit);
        let before = format!("Project: P\n  {setting}\n{}", use_cases(1..4));
        let after = before.clone() + &use_case(4);
        let stale = folders(&before, &after, [&history; 2].map(String::as_str));
        let diff = projects(&stale, &["old", "new"]).remove(0);
        let share = USE_CASE / (3.0 * USE_CASE + ACTOR);
        assert_near(&diff["scope"], share * number(&diff["before"]), 1e-5);
        assert!(diff["warnings"][0].as_str().unwrap().contains("stated size"), "{diff:#}");
        assert_eq!(gate(&stale, "5%"), 1);

        // A token update changes nothing. The models' exponents account for the tolerance.
        stale.write("new/project.req", after.replace("300", "301"));
        let token = projects(&stale, &["old", "new"]).remove(0);
        assert_near(&token["scope"], number(&diff["scope"]), 1e-3 * number(&diff["before"]));
        assert_eq!((&token["warnings"], gate(&stale, "5%")), (&diff["warnings"], 1));

        stale.write("new/project.req", after.replace("300", "360"));
        let diff = projects(&stale, &["old", "new"]).remove(0);
        assert_near(&diff["scope"], number(&diff["delta"]), 1e-5);
        assert!(diff["warnings"][0].is_null(), "{diff:#}");
        let mut rows = diff["rows"].as_array().unwrap().iter();
        let drivers = rows.find(|row| row["kind"] == "drivers").unwrap();
        assert_near(&drivers["delta"], number(&diff["delta"]), 1e-5);

        stale.write("new/project.req", before.replace("300", "360").replace(&use_case(3), ""));
        assert_eq!(gate(&stale, "5%"), 1);
    }
}
