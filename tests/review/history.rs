//! The history table is read at each revision.

use crate::common::assert_near;
use crate::repository::*;

const SETTINGS: &str = "Project: P\n  History: ../data/past.csv\n";

/// Past projects that took this many times their base hours, raised to a power.
pub fn table(times: f64, power: f64) -> String {
    let row = |number: i32| {
        let base = 20.0 * 1.5_f64.powi(number);
        format!(
            "P{number},{base},{}\n",
            times * base.powf(power) * (1.0 + 0.02 * f64::from(number % 3))
        )
    };
    "project,base_hours,actual_hours\n".to_owned() + &(0..12).map(row).collect::<String>()
}

fn calibrated(power: f64) -> Repo {
    let spec = SETTINGS.to_owned() + &use_cases(1..4);
    Repo::new(&[("spec/project.req", &spec), ("data/past.csv", &table(2.0, power))])
}

fn total(repo: &Repo) -> f64 {
    number(&repo.estimate()["hours"]["estimate"])
}

#[test]
fn a_changed_table_is_a_calibration_row() {
    let repo = calibrated(1.0);
    let before = total(&repo);
    repo.write("data/past.csv", table(3.0, 1.0));
    let after = total(&repo);
    assert!(after > 1.3 * before, "{before} {after}");
    repo.commit("Correct the hours");
    repo.write("data/past.csv", table(9.0, 1.0));
    let diff = repo.diff(&["HEAD~1", "HEAD"]);
    assert_eq!(outline(&diff), ["calibration"]);
    assert_eq!(reasons(&diff["rows"][0])[0], "the history table changed");
    assert_near(&diff["before"], before, 1e-6);
    assert_near(&diff["after"], after, 1e-6);
}

#[test]
fn a_rate_that_moves_with_size_is_a_scale_row() {
    let repo = calibrated(1.3);
    repo.write("spec/more.req", use_case(4));
    let diff = repo.diff(&[]);
    assert_eq!(outline(&diff), ["added UC-4", "scale"]);
    let share = USE_CASE / (3.0 * USE_CASE + ACTOR);
    assert_near(&diff["rows"][0]["delta"], share * number(&diff["before"]), 1e-6);
    assert!(number(&diff["rows"][1]["delta"]) > 0.0);
}

#[test]
fn a_table_kept_out_of_git_or_in_lfs_is_no_change() {
    let repo = calibrated(1.0);
    let id = "ab".repeat(32);
    repo.write(
        "data/past.csv",
        format!("version https://git-lfs.github.com/spec/v1\noid sha256:{id}\nsize 1\n"),
    );
    repo.commit("Point to it");
    for path in [&format!(".git/lfs/objects/ab/ab/{id}"), "data/past.csv"] {
        repo.write(path, table(2.0, 1.0));
    }
    assert_eq!(outline(&repo.diff(&[])), [""; 0]);
    repo.git(&["rm", "-qf", "--cached", "data/past.csv"]);
    repo.write(".gitignore", "data/\n");
    repo.commit("Keep it private");
    assert_eq!(outline(&repo.diff(&[])), [""; 0]);
}

#[test]
fn a_table_outside_the_repository_is_read_at_no_revision() {
    let outside = crate::common::Sandbox::new(&[("past.csv", &table(5.0, 1.0))]);
    let spec =
        format!("Project: P\n  History: {}/past.csv\n{}", outside.path().display(), use_case(1));
    let repo = Repo::new(&[("project.req", &spec)]);
    assert_near(&repo.diff(&["HEAD", "HEAD"])["after"], USE_CASE + ACTOR, 1e-9);
}
