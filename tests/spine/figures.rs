//! Figures that were worked out by hand or published.

use serde_json::Value;

use crate::common::{Sandbox, WORKED_EXAMPLE, assert_near};

fn estimate(text: &str) -> Value {
    Sandbox::new(&[("a.req", text)]).estimate()
}

fn with_setting(setting: &str) -> Value {
    estimate(&WORKED_EXAMPLE.replacen("  System:", &format!("  {setting}\n  System:"), 1))
}

#[test]
fn the_worked_example_holds_however_it_is_saved_or_pasted() {
    let text = WORKED_EXAMPLE;
    let each_line = |change: fn(&str) -> String| {
        text.lines().map(change).collect::<Vec<_>>().join("\n").into_bytes()
    };
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, bytes) in [
        ("as written", text.into()),
        ("flush left", each_line(|line| line.trim().to_owned())),
        ("upper case", text.to_uppercase().into()),
        ("lower case", text.to_lowercase().into()),
        ("flush left in upper case", each_line(|line| line.trim().to_uppercase())),
        ("tabs", text.replace("  ", "\t").replace(": ", ":\t").replace(". ", ".\t").into()),
        ("no-break spaces", text.replace(' ', "\u{a0}").into()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("byte-order mark", format!("\u{feff}{text}").into()),
        ("UTF-16", utf16),
        ("double-spaced", text.replace('\n', " \n\n").into()),
        ("curly quotes and bullets", text.replace('\'', "’").replace("- ", "• ").into()),
    ] {
        let sandbox = Sandbox::new(&[]);
        sandbox.write("a.req", bytes);
        println!("{name}");
        let project = sandbox.estimate();
        let use_case = &project["use_cases"][0];
        assert_near(&use_case["usp"]["crisp"], 19.0, 0.0);
        assert_near(&use_case["usp"]["fuzzy"], 19.133, 5e-4);
        assert_near(&use_case["ucp"]["fuzzy"], 6.429, 5e-4);
        assert_near(&use_case["hours"]["estimate"], 92.74, 5e-3);
        assert_near(&use_case["hours"]["low"], 21.0, 0.5);
        assert_near(&use_case["hours"]["high"], 260.0, 0.5);
        assert_near(&project["hours"]["estimate"], 119.09, 5e-3);
        assert_near(&project["budget"]["hours"], 900.0, 0.0);
        assert_eq!(sandbox.run(&["check", "--fail-on", "hint"]).status, 0);
    }
}

/// A project of `points` unadjusted UCP, 3 of them its one actor's.
fn published(points: u32, technical: [u8; 13], environmental: [u8; 8]) -> Value {
    let rated = |letter: char, ratings: &[u8]| -> String {
        (1..).zip(ratings).map(|(number, rating)| format!("{letter}{number}: {rating}\n")).collect()
    };
    let drivers = rated('T', &technical) + &rated('E', &environmental);
    estimate(&format!(
        "Project: P\nCost drivers:\n{drivers}Use case: All\nSize: {} UCP",
        points - 3
    ))["ucp"]
        .take()
}

#[test]
fn published_ucp_counts_reproduce() {
    let wazlawick =
        published(234, [0, 2, 3, 0, 0, 0, 5, 3, 0, 1, 3, 5, 0], [1, 0, 3, 0, 5, 0, 3, 5]);
    let sparx = published(60, [5, 4, 2, 4, 2, 5, 3, 3, 3, 2, 2, 5, 3], [4, 3, 4, 4, 3, 4, 0, 3]);
    for (ucp, tcf, ecf, adjusted) in
        [(wazlawick, 0.825, 1.355, 261.583), (sparx, 1.07, 0.755, 48.471)]
    {
        assert_near(&ucp["tcf"], tcf, 1e-9);
        assert_near(&ucp["ecf"], ecf, 1e-9);
        assert_near(&ucp["adjusted_crisp"], adjusted, 5e-4);
    }
}

#[test]
fn a_stated_rate_is_per_adjusted_point() {
    // 10.4286 UCP * TCF 1.05 * ECF 0.965 * 20 h
    assert_near(&with_setting("Rate: 20 h per UCP")["hours"]["estimate"], 211.335, 1e-3);
    // 19.1333 USP * (FTA 1.08 - FAA 0.14) * 5 h, times 1.04 / 1.02 for security, which USP lacks
    assert_near(&with_setting("Rate: 5 h per USP")["hours"]["estimate"], 91.690, 1e-3);
    // The centre of a range is its geometric mean.
    assert_near(&with_setting("Rate: 10-40 h per UCP")["hours"]["estimate"], 211.335, 1e-3);
}

#[test]
fn the_size_basis_and_the_counting_rule_change_the_base_hours() {
    let hours = |setting| with_setting(setting)["use_cases"][0]["hours"]["estimate"].take();
    assert_near(&hours("Size basis: USP"), 4.8 * 19.13333 * 1.09766, 1e-2);
    assert_near(&hours("Size basis: ucp"), 12.0 * 6.42857 * 1.09766, 1e-2);
    // Nine steps weigh 14.375 UCP.
    assert_near(
        &hours("Count transactions as: steps"),
        (91.84 + 6.6 * 14.375) / 2.0 * 1.09766,
        1e-2,
    );
}

#[test]
fn shares_work_and_dropped_use_cases_reach_the_total() {
    let project = estimate(
        "Use case: Half\nSize: average\nShare: 50%\nUse case: Gone\nStatus: Dropped\nUse case: Later
         Work W-1: Fixed\nEffort: 5 days\nWork W-2: Tests\nEffort: 25%\nWork W-3: Unsure\nEffort: 30-80 h",
    );
    let hours = |list: &str, index: usize, end: &str| &project[list][index]["hours"][end];
    assert_near(hours("use_cases", 0, "estimate"), 60.0, 1e-9);
    assert_near(hours("use_cases", 1, "estimate"), 72.0, 1e-9);
    assert_eq!(project["use_cases"][1]["assumed"], true);
    assert_near(hours("work", 0, "estimate"), 40.0, 0.0);
    assert_near(hours("work", 1, "estimate"), 33.0, 1e-9);
    assert_near(hours("work", 2, "low"), 30.0, 1e-9);
    assert_near(hours("work", 2, "high"), 80.0, 1e-9);
    // 52.71 h is the mean of that range, and one person adds 18 h.
    assert_near(&project["hours"]["estimate"], 60.0 + 72.0 + 40.0 + 33.0 + 52.71 + 18.0, 5e-3);
}

#[test]
fn an_actor_counts_once_however_it_is_spelled() {
    let project =
        estimate("Use case: A\nActors: Nurse, Doctor\nUse case: B\nActor: the nurses\nUse case: C");
    assert_near(&project["ucp"]["actors"], 6.0, 0.0);
}
