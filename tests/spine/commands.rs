//! What a person sees.

use crate::common::{Run, Sandbox, WORKED_EXAMPLE, assert_near};

#[test]
fn explain_traces_each_count_to_its_line() {
    insta::assert_snapshot!(
        Sandbox::new(&[("a.req", WORKED_EXAMPLE)]).run(&["explain", "uc3"]).stdout
    );
}

#[test]
fn estimate_gives_cost_duration_and_what_it_rests_on() {
    insta::assert_snapshot!(
        Sandbox::new(&[("a.req", WORKED_EXAMPLE)]).run(&["estimate", "--confidence", "90"]).stdout
    );
}

#[test]
fn init_writes_a_clean_project_and_overwrites_nothing() {
    let sandbox = Sandbox::new(&[]);
    assert_eq!(sandbox.run(&["init", "shop"]).status, 0);
    assert_eq!(sandbox.run(&["check", "--fail-on", "hint"]).status, 0);
    assert_eq!(sandbox.estimate()["name"], "shop");
    sandbox.write("shop/project.req", "Project: Mine");
    assert_eq!(sandbox.run(&["init", "shop"]).status, 2);
    assert_eq!(sandbox.read("shop/project.req"), "Project: Mine");
}

#[test]
fn the_examples_are_clean() {
    let run = Sandbox::new(&[]).run(&[
        "check",
        "--fail-on",
        "hint",
        concat!(env!("CARGO_MANIFEST_DIR"), "/examples"),
    ]);
    assert_eq!(run.status, 0, "{run:?}");
}

const PLANNED: &str = "Project: P\nBudget: 26,000 EUR\nHourly cost: 100 EUR\nSize basis: usp
Use case UC-1: A\nSize: average\nRelease: 1.10\nPriority: Low\nTags: web, admin
Use case UC-2: B\nSize: average\nRelease: 1.9\nPriority: must\nTags: Web
Use case UC-3: C\nSize: average\nRelease: 1.9\nPriority: should";

#[test]
fn groups_come_in_their_natural_order() {
    let csv = |by| {
        Sandbox::new(&[("a.req", PLANNED)]).run(&["estimate", "--by", by, "--format", "csv"]).stdout
    };
    let groups = |by| {
        csv(by)
            .lines()
            .skip(1)
            .map(|line| line.split(',').skip(1).take(2).collect::<Vec<_>>().join("="))
            .collect::<Vec<_>>()
    };
    assert_eq!(groups("release"), ["1.9=240", "1.10=120"]);
    assert_eq!(groups("priority"), ["must=120", "should=120", "Low=120"]);
    assert_eq!(groups("tag"), ["admin=120", "web=240", "=120"]);
}

#[test]
fn the_budget_is_filled_by_priority() {
    let fit = |text: &str, more: &[&str]| {
        let args = [&["estimate", "--fit", "--format", "json"], more].concat();
        Sandbox::new(&[("a.req", text)]).run(&args).json()["projects"][0]["fit"].take()
    };
    assert_eq!(fit(PLANNED, &[])["inside"], serde_json::json!(["UC-2", "UC-3"]));
    assert_eq!(fit(PLANNED, &["--confidence", "75"])["inside"], serde_json::json!(["UC-2"]));
    // A quarter on top of two use cases is 300 h, which is over the 260 h of the budget.
    assert_near(
        &fit(&format!("{PLANNED}\nWork: Tests\nEffort: 25%"), &[])["hours"]["estimate"],
        150.0,
        1e-9,
    );
}

#[test]
fn titles_stay_text_in_every_format() {
    let sandbox = Sandbox::new(&[("a.req", "Use case UC-1: =cmd|<b>\u{1b}[2J")]);
    let output = |format| sandbox.run(&["estimate", "--format", format]).stdout;
    assert!(output("csv").contains(",'=cmd|<b>"));
    assert!(output("markdown").contains(r"=cmd\|&lt;b&gt;"));
    assert!(
        !(output("text")
            + &sandbox.run(&["check"]).stdout
            + &sandbox.run(&["explain", "UC-1"]).stdout)
            .contains('\u{1b}')
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    let sandbox = Sandbox::new(&[("a.req", WORKED_EXAMPLE)]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run = Run::of(sandbox.command(&["estimate"]).stdout(writer));
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
}
