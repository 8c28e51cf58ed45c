use serde_json::Value;

use crate::common::{Sandbox, assert_near};
use crate::repository::*;

fn grown() -> Repo {
    let repo = Repo::new(&[("notes.txt", "")]);
    (1..=5).for_each(|number| repo.write(&format!("spec/{number}.req"), use_case(number)));
    repo.write("spec/project.req", "Project: Shop\n");
    repo.commit("Write five");
    repo.write("notes.txt", "Unrelated");
    repo.commit("Take notes");
    repo.git(&["tag", "-a", "v1", "-m", "One"]);
    repo.git(&["mv", "spec", "requirements"]);
    repo.commit("Move it");
    repo.git(&["switch", "-qc", "feature"]);
    repo.write("requirements/1.req", longer(1));
    repo.commit("Log one");
    repo.write("requirements/2.req", longer(2));
    repo.commit("Log two");
    repo.git(&["switch", "-q", "main"]);
    repo.git(&["merge", "-q", "--no-ff", "-m", "=Merge logging", "feature"]);
    repo.remove("requirements/5.req");
    repo.commit("Drop five");
    repo.git(&["tag", "v2"]);
    repo
}

fn column(repo: &Repo, args: &[&str], name: &str) -> Vec<Value> {
    let json = repo.run(&[&["trend", "--format", "json"], args].concat()).json();
    json["projects"][0]["points"]
        .as_array()
        .unwrap()
        .iter()
        .map(|point| point[name].clone())
        .collect()
}

#[test]
fn each_commit_that_changed_the_project_is_a_point_and_only_its_files_are_recounted() {
    let repo = grown();
    assert_eq!(column(&repo, &[], "subject"), ["Write five", "=Merge logging", "Drop five"]);
    let five = 5.0 * USE_CASE + ACTOR;
    let expected = [five, five + 2.0 * STEP, five + 2.0 * STEP - USE_CASE];
    for (hours, expected) in column(&repo, &[], "hours").iter().zip(expected) {
        assert_near(&hours["estimate"], expected, 1e-9);
    }
    assert_eq!(column(&repo, &[], "recounted_files"), [2, 1, 5]);
    assert_eq!(column(&repo, &["--limit", "2"], "use_cases"), [5, 4]);
    assert_eq!(column(&repo, &["--until", "feature", "--limit", "1"], "subject"), ["Log two"]);
    assert_eq!(column(&repo, &["--by", "tag"], "tag"), ["v1", "v2"]);
}

#[test]
fn the_chart_and_the_csv_read_well() {
    let repo = grown();
    insta::assert_snapshot!(repo.run(&["trend", "--by", "tag"]).stdout);
    let csv = repo.run(&["trend", "--format", "csv"]).stdout;
    assert!(csv.starts_with("project,commit,date,tag,subject,use_cases,usp,ucp,hours,low,high\n"));
    assert!(csv.contains(",2026-03-04,,'=Merge logging,5,24.8,20.857,184.663,"), "{csv}");
}

#[test]
fn what_it_cannot_show_is_said() {
    let said = |sandbox: &Sandbox, args: &[&str], advice: &str| {
        let run = sandbox.run(&[&["trend"], args].concat());
        assert!(run.status == 2 && run.stderr.contains(advice), "{run:?}");
    };
    said(&Sandbox::new(&[]), &[], "no git repository");
    said(&Repo::empty(), &[], "no commit yet");
    said(&Repo::new(&[("a.txt", "")]), &[], "holds no `.req` file");
    said(&Repo::new(&[("a.req", &use_case(1))]), &["--by", "tag"], "no tag");
    said(&grown().cloned(&["--depth=1"]), &[], "--unshallow");
}
