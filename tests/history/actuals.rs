use std::sync::Arc;

use proptest::prelude::*;
use rand::seq::SliceRandom;
use reqlens::estimate::{Estimate, Learned};
use reqlens::history::{Selection, Table};
use reqlens::project::{Project, SourceFile};

use crate::common::{Sandbox, assert_near, data, seeded};
use crate::use_cases;

fn estimate(text: &str) -> Estimate {
    let project = Project::new("spec", &[SourceFile::new("project.req", text)], None);
    let history = "project,ucp,hours\nA,50,1500\nB,80,2300\nC,60,1900\nD,90,2700\nE,70,2100\n";
    Estimate::new(&project, &Learned::new(&project, Some(&Ok(Arc::from(history.as_bytes())))))
}

/// Use cases of these sizes in UCP. The first few took these multiples of their estimates.
/// Gives the estimate before those actual hours are written, and after.
fn finishing(setting: &str, sizes: &[u32], times: &[f64]) -> [Estimate; 2] {
    let text = |actuals: &[f64]| {
        let block = |(at, size)| {
            let actual = actuals.get(at).map(|hours| format!("  Actual: {hours:.9} h\n"));
            format!("Use case UC-{at}: Task\n  Size: {size} UCP\n{}", actual.unwrap_or_default())
        };
        format!(
            "Project: P\n  {setting}\n{}",
            sizes.iter().enumerate().map(block).collect::<String>()
        )
    };
    let before = estimate(&text(&[]));
    let actuals: Vec<f64> =
        before.rows.iter().zip(times).map(|(row, times)| row.hours * times).collect();
    [before, estimate(&text(&actuals))]
}

/// What the last use case, which is unfinished, is multiplied by.
fn moved(setting: &str, sizes: &[u32], times: &[f64]) -> f64 {
    let [before, after] = finishing(setting, sizes, times).map(|it| it.rows[sizes.len() - 1].hours);
    after / before
}

fn settings() -> impl Strategy<Value = &'static str> {
    let all = &["", "Rate: 19-21 h per UCP", "Rate: 1-100 h per UCP", "History: past.csv"];
    proptest::sample::select(&all[..])
}

fn sizes() -> impl Strategy<Value = Vec<u32>> {
    proptest::collection::vec(prop_oneof![1..15_u32, 1..500_u32], 8..20)
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn one_odd_use_case_moves_the_rest_by_under_30_percent(
        setting in settings(), sizes in sizes(), as_expected in prop_oneof![Just(0), 0..6_usize], power in -7.0..5.0_f64,
    ) {
        let times = [vec![1.0; as_expected], vec![power.exp()]].concat();
        let moved = moved(setting, &sizes, &times);
        prop_assert!((0.7..1.3).contains(&moved) && (moved > 1.0) == (power > 0.0), "{moved}");
    }

    #[test]
    fn five_that_agree_move_it_most_of_the_way(
        setting in settings(), sizes in sizes(), by in 1.5..20.0_f64, is_faster: bool,
        scatter in proptest::collection::vec(0.95..1.05_f64, 5),
    ) {
        let agreed = if is_faster { 1.0 / by } else { by };
        let times: Vec<f64> = scatter.iter().map(|it| it * agreed).collect();
        let way = (moved(setting, &sizes, &times) - 1.0) / (times.iter().sum::<f64>() / 5.0 - 1.0);
        prop_assert!((0.75..1.0).contains(&way), "{way}");
    }

    #[test]
    fn an_actual_that_equals_its_estimate_widens_no_range(
        setting in settings(), sizes in sizes(), finished in 1..7_usize,
    ) {
        let widths = |finished: usize| {
            let [_, estimate] = finishing(setting, &sizes, &vec![1.0; finished]);
            let each = estimate.rows.iter().map(|row| estimate.forecast([row]));
            each.chain([estimate.total]).map(|it| it.high() - it.low()).collect::<Vec<_>>()
        };
        for (before, after) in widths(finished - 1).into_iter().zip(widths(finished)) {
            prop_assert!(after <= before + 1e-6, "{before} to {after}");
        }
    }
}

#[test]
fn hours_on_an_unfinished_use_case_are_spent_and_teach_nothing() {
    // Each is 120 h, the actor 18 h, and a tenth of a use case is always still to come.
    for (spent, total) in [(30.0, 498.0), (200.0, 378.0 + 200.0 + 12.0)] {
        let text = use_cases(&[spent], 3).replace("  Actual", "  Status: in progress\n  Actual");
        let sandbox = Sandbox::new(&[("a.req", &text)]);
        let estimate = sandbox.estimate();
        assert_near(&estimate["hours"]["estimate"], total, 1e-9);
        assert_near(&estimate["spent"], spent, 0.0);
        assert_eq!(estimate["calibration"]["source"], "uncalibrated");
        let started = &estimate["use_cases"][0];
        assert!(started["done"] == false && started["hours"]["low"].as_f64() > Some(spent));
        assert!(sandbox.run(&["check"]).stdout.contains("`Status` and `Actual` disagree"));
    }
}

#[test]
fn three_actuals_update_the_rest() {
    // A rate that makes each use case 80 h, and by USP, so that the actors add nothing.
    let text = format!(
        "Project: Kiosk\n  Rate: {} h per USP\n{}",
        80.0 / 25.0 / 0.92,
        use_cases(&[100.0, 140.0, 600.0], 17)
    );
    // By hand: the ratios 1.25, 1.75 and 7.5 count as 1.25, 1.75 and 2.19, at a weight of 0.767.
    let total = estimate(&text).total;
    for (found, expected) in
        [(total.estimate, 2910.03), (total.low(), 1634.84), (total.high(), 6047.24)]
    {
        assert!((found - expected).abs() < 0.01, "{found} is not {expected}");
    }
}

#[test]
fn zero_hours_teach_nothing() {
    assert_eq!(estimate(&use_cases(&[0.0], 3)).calibration.factor, 1.0);
}

#[test]
fn a_likely_slip_is_reported() {
    let report = |last| {
        Sandbox::new(&[("a.req", &use_cases(&[40.0, 50.0, last], 1))])
            .run(&["check", "--format", "json"])
            .stdout
    };
    assert!(report(450.0).contains("unlikely-actual") && !report(90.0).contains("unlikely-actual"));
}

/// A team for which exceptions are what takes the time, with two use cases left.
fn slowed_by_exceptions(finished: usize) -> String {
    let use_case = |id: usize, exceptions: usize, actual: &str| {
        let branches: String = (0..exceptions)
            .map(|branch| format!("    2{}. The card is invalid.\n", (b'a' + branch as u8) as char))
            .collect();
        format!(
            "Use case UC-{id}: Task {id}\n{actual}  Main scenario:\n    1. The user asks.\n    2. The system answers.\n  Exceptions:\n{branches}"
        )
    };
    let done: String = (0..finished)
        .map(|id| use_case(id, id % 6, &format!("  Actual: {} h\n", 10 + 30 * (id % 6))))
        .collect();
    done + &use_case(100, 0, "") + &use_case(101, 5, "")
}

#[test]
fn many_actuals_teach_what_an_element_costs() {
    let ratio = |finished: usize| {
        let rows = estimate(&slowed_by_exceptions(finished)).rows;
        rows[finished + 1].hours / rows[finished].hours
    };
    assert!(ratio(36) > 1.3 * ratio(19), "{} against {}", ratio(36), ratio(19));
}

#[test]
fn the_explained_arithmetic_holds_with_learned_costs() {
    let sandbox = Sandbox::new(&[("a.req", &slowed_by_exceptions(36))]);
    let page = sandbox.run(&["explain", "UC-101"]).stdout;
    let figure = |before: &str| -> f64 {
        page.split_once(before).unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
    };
    let product = figure("/ 2 =") * figure("Calibration  ×");
    assert!((product / figure("  Hours ") - 1.0).abs() < 0.002, "{page}");
    assert!(page.contains("with this team's learned weights"), "{page}");
}

#[test]
#[ignore = "needs REQLENS_DATA"]
fn ten_finished_stories_halve_the_error_of_a_wrong_prior() {
    let table =
        Table::read(&std::fs::read(data().join("effort/project22-stories.csv")).unwrap()).unwrap();
    let mut stories = table
        .load(&Selection { effort: Some("Total".into()), ..Selection::default() })
        .unwrap()
        .data
        .rows;
    let rate = stories.iter().map(|story| story.effort).sum::<f64>()
        / stories.iter().map(|story| story.case.size).sum::<f64>();
    let (mut before, mut after) = (0.0, 0.0);
    for seed in 0..100 {
        stories.shuffle(&mut reqlens::learn::seeded(seed));
        let error = |finished: usize| {
            let wrong = rate * if seed % 2 == 0 { 3.0 } else { 1.0 / 3.0 };
            let blocks = stories[..30].iter().enumerate().map(|(id, story)| {
                let actual = if id < finished {
                    format!("  Actual: {:.2} h\n", story.effort)
                } else {
                    String::new()
                };
                format!("Use case UC-{id}: Story\n  Size: {} USP\n{actual}", story.case.size)
            });
            let rows = estimate(&format!(
                "Project: Stories\n  Rate: {:.2} h per USP\n{}",
                wrong / 0.92,
                blocks.collect::<String>()
            ))
            .rows;
            (rows[10..30].iter().map(|row| row.hours).sum::<f64>()
                - stories[10..30].iter().map(|story| story.effort).sum::<f64>())
            .abs()
        };
        (before, after) = (before + error(0), after + error(10));
    }
    println!("mean error {:.1} h before, and {:.1} h after", before / 100.0, after / 100.0);
    assert!(after <= before / 2.0);
}
