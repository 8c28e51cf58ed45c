use rand::seq::SliceRandom;
use reqlens::estimate::{Estimate, Learned};
use reqlens::history::{Selection, Table};
use reqlens::project::{Project, SourceFile};

use crate::common::{Sandbox, data};
use crate::use_cases;

fn estimate(text: &str) -> Estimate {
    let project =
        Project::new("spec", &[SourceFile { path: "project.req".into(), text: text.into() }], None);
    Estimate::new(&project, &Learned::new(&project, None))
}

#[test]
fn three_actuals_update_the_rest() {
    // A rate that makes each use case 80 h, and by USP, so that the actors add nothing.
    let text = format!(
        "Project: Kiosk\n  Rate: {} h per USP\n{}",
        80.0 / 25.0 / 0.92,
        use_cases(&[100.0, 140.0, 600.0], 17)
    );
    let total = estimate(&text).total;
    for (found, expected) in
        [(total.estimate, 3393.58), (total.low(), 2199.21), (total.high(), 5473.92)]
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
