//! A revision has the projects and files that the disk would have.

use crate::common::assert_near;
use crate::repository::*;

fn names(repo: &Repo, args: &[&str]) -> Vec<String> {
    let line =
        |it: &serde_json::Value| format!("{} {:?}", it["root"].as_str().unwrap(), outline(it));
    projects(repo, args).iter().map(line).collect()
}

#[test]
fn each_project_of_a_repository_is_compared_by_itself() {
    let repo = Repo::new(&[
        ("shop/project.req", &use_case(1)),
        ("shop/inner/project.req", &use_case(1)),
        ("loose/a.req", &use_case(5)),
    ]);
    repo.write("shop/inner/project.req", longer(1));
    repo.remove("loose/a.req");
    repo.write("fresh/a.req", use_case(6));
    let expected = [
        r#"fresh ["added UC-6", "actors"]"#,
        "shop []",
        r#"shop/inner ["changed UC-1"]"#,
        r#"loose ["removed UC-5", "actors"]"#,
    ];
    assert_eq!(names(&repo, &[]), expected);
    assert_eq!(names(&repo, &["--project", "shop/inner"]), expected[2..3]);
    assert!(repo.run(&["diff"]).stdout.ends_with("All 4 projects: +1 h\n"));
}

#[test]
fn moving_or_declaring_a_project_costs_nothing() {
    let repo = Repo::new(&[("spec/a.req", &use_cases(1..4)), ("other/a.req", &use_cases(1..4))]);
    repo.git(&["mv", "spec", "requirements"]);
    repo.write("other/project.req", "Project: Other\n");
    assert_eq!(names(&repo, &[]), ["other []", "requirements []"]);
}

#[test]
fn a_commit_has_the_same_files_as_its_checkout() {
    let repo = Repo::empty();
    let files = [
        "project.req",
        "A.REQ",
        "ü ber/#1.req",
        ".dotted/a.req",
        "drafts/keep.req",
        "ok/old.req",
        "drafts/a.req",
        "build/a.req",
        "old.req",
        "._a.req",
        "a.txt",
    ];
    (1..).zip(files).for_each(|(number, path)| repo.write(path, use_case(number)));
    let utf16 = format!("\u{feff}{}", use_case(20))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect::<Vec<_>>();
    repo.write("wide.req", utf16);
    repo.write(".gitignore", "build/\r\nold.req\n");
    repo.write("drafts/.gitignore", "*.req\n!keep.req\n");
    repo.write("ok/.gitignore", "!old.req\n");
    repo.git(&["add", "--force", "old.req"]);
    repo.commit("Start");
    let diff = repo.diff(&[]);
    assert_eq!(outline(&diff), [""; 0]);
    assert_near(&diff["before"], 8.0 * USE_CASE + ACTOR, 1e-9);
}

#[test]
fn a_submodule_is_read_at_the_commit_that_the_base_names() {
    let shared = Repo::new(&[("a.req", &use_case(2))]);
    let repo = Repo::new(&[("project.req", &use_case(1))]);
    repo.git(&["submodule", "-q", "add", shared.path().to_str().unwrap(), "shared"]);
    repo.commit("Share");
    repo.write("shared/a.req", longer(2));
    assert_eq!(outline(&repo.diff(&[])), ["changed UC-2"]);
}

#[test]
fn files_left_out_of_a_sparse_checkout_are_not_removed() {
    let files =
        [("spec/project.req", 1), ("spec/in/a.req", 2), ("spec/out/b.req", 3), ("other/c.req", 4)];
    let texts = files.map(|(path, number)| (path, use_case(number)));
    for patterns in [["--cone", "spec/in"], ["--no-cone", "/spec/in/"]] {
        let repo = Repo::new(&texts.each_ref().map(|(path, text)| (*path, text.as_str())));
        repo.write("spec/out/b.req", longer(3));
        repo.commit("Lengthen");
        repo.git(&["sparse-checkout", "set", patterns[0], patterns[1]]);
        assert!(!repo.path().join("spec/out").exists());
        repo.write("spec/in/a.req", longer(2));
        let changes = |args| projects(&repo, args).iter().flat_map(outline).collect::<Vec<_>>();
        assert_eq!(changes(&[]), ["changed UC-2"]);
        assert_eq!(changes(&["HEAD~"]), ["changed UC-2", "changed UC-3"]);
        repo.remove("spec/in/a.req");
        assert_eq!(changes(&[]), ["removed UC-2"]);
    }
}

#[test]
fn errors_are_named_and_fail_the_head_but_not_the_base() {
    let broken = use_case(1) + "  Share: most\n";
    let repo = Repo::new(&[("a.req", &use_case(1))]);
    repo.write("a.req", &broken);
    let run = repo.run(&["diff"]);
    assert_eq!(run.status, 1);
    assert!(
        run.stdout.contains("Errors may affect the figures of UC-1 Goal 1 (a.req:1)"),
        "{run:?}"
    );
    repo.write("b.req", b"Use case UC-2: Caf\xe9\n");
    assert_eq!(repo.run(&["diff"]).status, 2);
    repo.commit("Break it");
    repo.write("a.req", longer(1));
    repo.write("b.req", "Use case UC-2: Café\n");
    let run = repo.run(&["diff"]);
    assert_eq!(run.status, 0);
    assert!(run.stdout.contains("counted despite errors"), "{run:?}");
    assert!(run.stderr.contains("in the base, b.req: line 1 is not UTF-8"), "{run:?}");
}

#[test]
fn a_merge_conflict_gives_no_figure_in_the_head_and_is_named_in_the_base() {
    let repo = Repo::new(&[("a.req", &use_case(1))]);
    let text = format!("<<<<<<< HEAD\n{}=======\n{}>>>>>>> other\n", use_case(1), use_case(2));
    repo.write("a.req", text);
    let run = repo.run(&["diff"]);
    assert_eq!((run.status, &*run.stdout), (2, ""));
    assert!(run.stderr.contains("a.req: line 1 has a merge conflict marker"), "{run:?}");
    repo.commit("Merge badly");
    let said = "counts both sides of a merge conflict in a.req";
    assert!(repo.run(&["trend"]).stderr.contains(said));
    repo.write("a.req", use_case(1));
    let run = repo.run(&["diff", "--format", "markdown"]);
    assert!(run.status == 0 && run.stdout.contains(said), "{run:?}");
    repo.commit("Resolve it");
    assert_eq!(repo.run(&["trend"]).stderr.matches(said).count(), 1);
}
