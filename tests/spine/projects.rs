//! Which files make a project.

use serde_json::json;

use crate::common::Sandbox;

fn files_by_project(sandbox: &Sandbox, path: &str) -> serde_json::Value {
    let output = sandbox.run(&["estimate", path, "--format", "json"]).json();
    let files = |project: &serde_json::Value| -> Vec<_> {
        project["use_cases"].as_array().unwrap().iter().map(|it| it["file"].clone()).collect()
    };
    output["projects"].as_array().unwrap().iter().map(files).collect()
}

#[test]
fn a_project_takes_what_is_below_it_less_nested_projects_and_ignored_files() {
    let one = "Use case: A";
    let sandbox = Sandbox::new(&[
        (".git/HEAD", ""),
        (".gitignore", "old/\n"),
        ("loose/a.req", one),
        ("loose/deeper/b.req", one),
        ("p/project.req", one),
        ("p/inner/project.req", one),
        ("p/old/c.req", one),
        ("p/sub/D.REQ", one),
    ]);
    let all = json!([
        ["loose/a.req"],
        ["loose/deeper/b.req"],
        ["p/project.req", "p/sub/D.REQ"],
        ["p/inner/project.req"]
    ]);
    assert_eq!(files_by_project(&sandbox, "."), all);
    assert_eq!(files_by_project(&sandbox, "p/sub/D.REQ"), json!([all[2]]));
}

#[test]
fn checking_a_file_loads_its_project_and_reports_on_that_file() {
    let sandbox = Sandbox::new(&[
        ("project.req", "Use case UC-1: A\n  Share: lots"),
        ("sub/b.req", "Use case UC-2: B\n  Includes: UC-1"),
    ]);
    assert_eq!(sandbox.run(&["check", "sub/b.req"]).status, 0);
    assert_eq!(sandbox.run(&["check"]).status, 1);
}

#[cfg(unix)]
#[test]
fn links_neither_loop_nor_lead_out_of_the_repository() {
    use std::os::unix::fs::symlink;
    let sandbox = Sandbox::new(&[("secret.txt", "hunter2"), ("p/project.req", "Use case: A")]);
    symlink(sandbox.path().join("p"), sandbox.path().join("p/loop")).unwrap();
    assert_eq!(files_by_project(&sandbox, "p"), json!([["p/project.req"]]));
    symlink(sandbox.path().join("secret.txt"), sandbox.path().join("p/leak.req")).unwrap();
    let run = sandbox.run(&["check", "p"]);
    assert_eq!(run.status, 2);
    assert!(
        run.stderr.contains("p/leak.req: links to a file outside")
            && !run.stdout.contains("hunter2"),
        "{run:?}"
    );
}
