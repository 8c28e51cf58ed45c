//! Finished work refunds nothing.

use crate::common::assert_near;
use crate::repository::*;

#[test]
fn removing_finished_work_keeps_its_hours_in_the_total() {
    let done = use_case(2).replace("Member", "Clerk") + "  Status: done\n";
    let diff = between(&(use_case(1) + &done), &use_case(1));
    assert_eq!(outline(&diff), ["removed UC-2"]);
    assert_eq!(diff["delta"], 0.0);
    assert_near(&diff["rows"][0]["rework"], USE_CASE, 1e-9);
    assert_near(&diff["not_refunded"], USE_CASE + ACTOR, 1e-9);
    assert_near(&diff["hours"]["estimate"], USE_CASE + ACTOR, 1e-9);
}

#[test]
fn cutting_a_finished_use_case_is_rework_at_the_size_of_the_cut() {
    let diff = between(&(longer(1) + "  Status: done\n"), &(use_case(1) + "  Status: done\n"));
    assert_eq!(diff["delta"], 0.0);
    assert_near(&diff["rework"], STEP, 1e-9);
    assert_eq!(reasons(&diff["rows"][0])[0], "rework of finished work, worth 1 h");
}

#[test]
fn a_use_case_with_actual_hours_keeps_them_whatever_is_done_to_it() {
    let actual = |text: String| text + "  Actual: 40 h\n";
    for after in [actual(longer(1)), "Project: Nothing\n".to_owned()] {
        let diff = between(&actual(use_case(1)), &after);
        assert_eq!((number(&diff["before"]), number(&diff["after"])), (40.0, 40.0));
        assert!(number(&diff["rows"][0]["rework"]) > 0.0);
    }
}

#[test]
fn a_corrected_actual_or_a_new_tag_is_no_rework() {
    let before = use_case(1) + "  Actual: 40 h\n";
    for (after, delta) in
        [(before.replace("40", "30"), -10.0), (before.clone() + "  Tags: web\n", 0.0)]
    {
        let diff = between(&before, &after);
        assert_near(&diff["rows"][0]["delta"], delta, 1e-9);
        assert!(diff["rows"][0]["rework"].is_null());
    }
}

#[test]
fn rework_refunds_nothing_through_the_rate_either() {
    let open = use_cases(2..6);
    let slow = |text: String| format!("{open}{text}  Actual: 38 h\n");
    for after in [slow(longer(1)), open.clone(), slow(use_case(1) + "  Status: dropped\n")] {
        let diff = between(&slow(use_case(1)), &after);
        assert_eq!((rows(&diff).len(), number(&diff["delta"])), (1, 0.0), "{diff:#}");
        assert!(number(&diff["hours"]["estimate"]) < number(&diff["before"]));
    }
}

#[test]
fn finishing_a_use_case_bills_its_overrun_and_recalibrates_the_rest() {
    let diff = between(&use_cases(1..4), &(use_cases(1..4) + "  Actual: 90 h\n"));
    assert_eq!(outline(&diff), ["changed UC-3", "calibration"]);
    assert_near(&diff["rows"][0]["delta"], 90.0 - USE_CASE, 1e-9);
    assert_eq!(reasons(&diff["rows"][1])[0], "the finished work changed");
}
