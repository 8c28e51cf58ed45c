use crate::common::{Run, Sandbox, assert_near};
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

#[test]
fn the_user_may_allow_a_folder_outside_the_project() {
    let text = format!("Project: Kiosk\n  History: ../team/past.csv\n{}", use_cases(&[], 1));
    let table = "project,base_hours,actual_hours\nA,500,1000\n";
    let sandbox = Sandbox::new(&[("spec/project.req", &text), ("team/past.csv", table)]);
    let status = |folder: &str, args: &[&str]| {
        let allowed = sandbox.path().join(folder);
        Run::of(sandbox.command(args).env("REQLENS_HISTORY_DIRS", allowed)).status
    };
    assert_eq!(status("spec", &["estimate", "spec"]), 1);
    assert_eq!(status("team", &["estimate", "spec"]), 0);
    assert_eq!(status("team", &["record", "spec", "--actual", "90h"]), 0);
    assert!(sandbox.read("team/past.csv").contains("Kiosk"));
}

#[test]
fn a_size_under_attributes_is_in_its_column_s_unit() {
    for table in ["project,loc,hours\nA,8000,2000\n", "project,loc,hours\nA,800,200\n"] {
        let estimate = project("  Attributes:\n    loc: 2000", table).estimate();
        assert_near(&estimate["hours"]["estimate"], 500.0, 1e-6);
    }
}

#[test]
fn a_published_formula_needs_no_size_in_the_history_s_unit() {
    let estimate = project("  Model: karner", "project,FP,hours\nA,100,900\n").estimate();
    assert_near(&estimate["hours"]["estimate"], 43.0 * 1.02 * 0.905 * 20.0, 1e-6);
}

#[test]
fn the_notes_say_what_became_of_a_rate_and_of_the_own_row() {
    let page = |table: &str| project("  Rate: 20 h per UCP", table).run(&["estimate"]).stdout;
    let few = page("project,ucp,hours\nA,50,1500\nKiosk,40,800\n");
    for said in ["drawn toward your `Rate`", "alone gives 30 h per", "this project is left out"] {
        assert!(few.contains(said), "{few}");
    }
    assert!(page(&two_stacks()).contains("takes the place of your `Rate`"));
}

#[test]
fn each_model_says_what_it_rests_on_and_a_shared_lack_is_said_once() {
    let text = format!("Project: Kiosk\n  History: past.csv\n{}", use_cases(&[90.0], 3));
    let sandbox = Sandbox::new(&[("project.req", &text), ("past.csv", &two_stacks())]);
    let page = sandbox.run(&["estimate", "--model", "all"]).stdout;
    let row = |model| page.lines().find(|line| line.trim().starts_with(model)).unwrap();
    assert!(row("neuro-fuzzy").ends_with("  history, actuals"), "{page}");
    for model in ["karner", "usp ", "nfusp"] {
        assert!(row(model).ends_with("  published formula, actuals"), "{page}");
    }
    assert_eq!(page.matches("needs lines of code;").count(), 1, "{page}");
    assert!(page.find("Every model") < page.find("UC-1"));
}

#[test]
fn cocomo_gives_its_own_schedule_unless_a_team_is_stated() {
    let sandbox = |team: &str| {
        let cocomo = "  COCOMO:\n    KLOC: 32\n    Mode: organic\n    RELY: high\n";
        let text =
            format!("Project: Kiosk\n{team}  Model: cocomo81\n{cocomo}{}", use_cases(&[], 2));
        Sandbox::new(&[("project.req", &text)])
    };
    // 3.2 * 32^1.05 * 1.15 = 140.04 person-months, and 2.5 * 140.04^0.38 = 16.35 months.
    assert_near(&sandbox("").estimate()["months"]["estimate"], 16.35, 0.01);
    assert_near(&sandbox("  Team: 4\n").estimate()["months"]["estimate"], 35.01, 0.01);
    let page = sandbox("").run(&["estimate"]).stdout;
    assert!(page.contains("with 8.6 people, by COCOMO's schedule"), "{page}");
    assert!(!page.contains("No cost driver"), "{page}");
}

#[test]
fn a_model_with_no_use_case_to_price_says_so() {
    let text = "Project: Kiosk\n  Model: cocomo2\n  COCOMO:\n    KLOC: 8\n";
    let page = Sandbox::new(&[("project.req", text)]).run(&["estimate"]).stdout;
    assert!(page.contains("cocomo2 model needs a use case"), "{page}");
}

#[test]
fn similar_projects_of_one_name_are_told_apart() {
    let table = two_stacks().replace("P9,", "P11,");
    let page = project("  Attributes:\n    stack: java", &table).run(&["estimate"]).stdout;
    assert!(page.contains("P11 on line 13 (") && page.contains("P7 ("), "{page}");
}

#[test]
fn the_notes_say_which_columns_and_unit_were_used() {
    let sandbox = project("", "Effort in days\nproject,ucp,budget,effort\nA,50,90000,125\n");
    let said = "The history's effort is `effort` (in days, as a title or remark says), \
                and its size is `ucp` (adjusted UCP).";
    assert!(calibration(&sandbox)["notes"].as_array().unwrap().contains(&said.into()));
    assert!(sandbox.run(&["estimate"]).stdout.contains("The history's effort is `effort`"));
}

#[test]
fn nothing_is_learned_until_a_doubtful_unit_is_stated() {
    let days = "project,ucp,effort\nA,100,250\n";
    assert_eq!(calibration(&project("", days))["source"], "uncalibrated");
    let in_hours = calibration(&project("", "project,ucp,effort\nA,100,2000\n"));
    let in_days = calibration(&project("  Effort column: effort in days", days));
    assert_near(&in_days["factor"], in_hours["factor"].as_f64().unwrap(), 1e-9);
}
