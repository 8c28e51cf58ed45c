use crate::common::{Sandbox, assert_near};
use crate::use_cases;

fn project(settings: &str, table: &str) -> Sandbox {
    let text = format!("Project: Kiosk\n  History: past.csv\n{settings}\n{}", use_cases(&[], 4));
    Sandbox::new(&[("project.req", &text), ("past.csv", table)])
}

fn calibration(sandbox: &Sandbox) -> serde_json::Value {
    sandbox.run(&["estimate", "--format", "json"]).json()["projects"][0]["calibration"].clone()
}

/// Twelve projects, on which Java takes twice the hours that Go does.
fn two_stacks() -> String {
    let row = |index: usize| {
        format!(
            "P{index},{},{},{}\n",
            300 + 40 * index,
            (300 + 40 * index) * (1 + index % 2),
            ["Go", "Java"][index % 2]
        )
    };
    "project,base_hours,actual_hours,stack\n".to_owned() + &(0..12).map(row).collect::<String>()
}

#[test]
fn one_project_moves_the_rate_part_of_the_way() {
    // s² = 0.36, so w = 1 / (1 + 0.36 / 0.3025) and the factor is 2 to that power.
    let calibration = calibration(&project("", "project,base_hours,actual_hours\nA,500,1000\n"));
    assert_near(&calibration["factor"], 1.37230, 1e-4);
    assert_eq!(calibration["source"], "history");
}

#[test]
fn a_project_does_not_learn_from_its_own_row() {
    assert_eq!(
        calibration(&project("", "project,base_hours,actual_hours\nkiosk,500,1000\n"))["source"],
        "uncalibrated"
    );
}

#[test]
fn a_driver_keeps_its_published_effect_where_the_history_is_silent() {
    let total = |settings| {
        project(settings, &two_stacks()).estimate()["hours"]["estimate"].as_f64().unwrap()
    };
    assert!((total("  Cost drivers:\n    security: 5") / total("") - 1.04 / 1.02).abs() < 1e-9);
}

#[test]
fn only_a_stated_attribute_is_an_input() {
    let factor = |settings| calibration(&project(settings, &two_stacks()))["factor"].clone();
    assert_near(&factor("  Attributes:\n    stack: java"), 2.0, 0.1);
    assert_near(&factor("  Attributes:\n    stack: Go"), 1.0, 0.05);
    assert_near(&factor(""), 1.41, 0.1);
    let explained =
        project("  Attributes:\n    stack: java", &two_stacks()).run(&["estimate"]).stdout;
    assert!(
        explained.contains("If stack is Java, the rate moves by +")
            && explained.contains("most similar past projects"),
        "{explained}"
    );
}

#[test]
fn a_history_in_another_unit_asks_for_the_size_in_it() {
    let table = "project,FP,hours\nA,100,900\n";
    let check = project("", table).run(&["check"]);
    assert!(
        check.status == 1 && check.stdout.contains("add `FP: NUMBER` under `Attributes`"),
        "{}",
        check.stdout
    );
    assert_near(
        &project("  Attributes:\n    FP: 150", table).estimate()["hours"]["estimate"],
        1350.0,
        1e-6,
    );
}

#[test]
fn a_history_outside_the_project_is_neither_read_nor_written() {
    let text = format!("Project: Kiosk\n  History: ../past.csv\n{}", use_cases(&[], 1));
    let table = "project,base_hours,actual_hours\nA,500,1000\n";
    let sandbox = Sandbox::new(&[("spec/project.req", &text), ("past.csv", table)]);
    assert!(sandbox.run(&["check", "spec"]).stdout.contains("lies outside the repository"));
    assert_eq!(
        (
            sandbox.run(&["record", "spec", "--actual", "90h"]).status,
            sandbox.read("past.csv").as_str()
        ),
        (2, table)
    );
}

#[test]
fn models_stand_side_by_side_and_say_what_they_lack() {
    let sandbox = Sandbox::new(&[("a.req", &use_cases(&[], 4))]);
    let all = sandbox.run(&["estimate", "--model", "all", "--format", "json"]).json();
    let model = |name: &str| {
        all["projects"][0]["models"]
            .as_array()
            .unwrap()
            .iter()
            .find(|model| model["name"] == name)
            .unwrap()
    };
    // Four use cases of 10 points and one person, at Karner's 20 h an adjusted point.
    let karner = 43.0 * 1.02 * 0.905 * 20.0;
    assert_near(&model("karner")["hours"]["estimate"], karner, 1e-6);
    assert_eq!(model("cocomo2")["needs"], "lines of code");
    assert_near(
        &sandbox.run(&["estimate", "--model", "karner", "--format", "json"]).json()["projects"][0]
            ["hours"]["estimate"],
        karner,
        1e-6,
    );
    assert_eq!(sandbox.run(&["estimate", "--model", "cocomo2"]).status, 2);
}

#[test]
fn the_model_field_gives_the_headline() {
    let text = format!(
        "Project: Kiosk\n  Model: cocomo2\n  COCOMO:\n    KLOC: 8\n    RELY: high\n{}",
        use_cases(&[], 2)
    );
    assert_near(
        &Sandbox::new(&[("project.req", &text)]).estimate()["hours"]["estimate"],
        28.9385 * 1.10 * 152.0,
        0.1,
    );
}
