//! `Sources` on the disk.

use serde_json::json;

use crate::common::{Sandbox, assert_near};
use crate::repository::{ACTOR, Repo, USE_CASE, use_cases};
use crate::{each, findings, markdown, word};

fn project(sources: &str) -> Sandbox {
    let sandbox = Sandbox::new(&[
        ("project.req", &format!("Project: P\n  Sources:{sources}\n  Team: 1\n{}", use_cases([1]))),
        ("docs/a/b.md", &markdown([2])),
        ("docs/old/b.md", &markdown([8])),
        ("README.txt", &use_cases([9])),
    ]);
    sandbox.write("Tender, final.docx", word(&use_cases([3])));
    sandbox
}

#[test]
fn sources_are_listed_in_any_usual_way() {
    for sources in [
        r#" docs/a/, "Tender, final.docx""#,
        " **/*.md; *.docx, !docs/old // not yet agreed",
        "\n    - .\\Docs\\A\\b.md\n    // docs/old\n    - *.{docx,pdf}",
        "\n    **/a/*.md\n    *.docx\n    *.docx",
        " ., !README.txt, !**/old",
    ] {
        let sandbox = project(sources);
        let estimate = sandbox.estimate();
        assert_eq!(each(&estimate, "id"), json!(["UC-1", "UC-3", "UC-2"]), "{sources}");
        assert_near(&estimate["hours"]["estimate"], 3.0 * USE_CASE + ACTOR, 1e-3);
        assert_eq!(findings(&sandbox, &[]), [""; 0], "{sources}");
    }
}

#[test]
fn a_source_that_is_missing_or_damaged_makes_the_total_incomplete() {
    let sandbox = project(" docs/a, *.docx, dcos/*.md");
    sandbox.write("Tender, final.docx", "PK?");
    let run = sandbox.run(&["estimate"]);
    assert!(run.stderr.contains("dcos/*.md: is under `Sources`, and matches no"), "{run:?}");
    assert!(run.stderr.contains("Tender, final.docx: is not a readable Word"), "{run:?}");
    assert!(run.status == 2 && run.stdout.contains("Incomplete"), "{run:?}");
    assert_eq!(sandbox.estimate()["unreadable"], json!(["dcos/*.md", "Tender, final.docx"]));
}

#[test]
fn a_source_beside_the_project_leads_to_it() {
    let repo = Repo::new(&[
        ("spec/project.req", "Project: P\n  Sources: ../docs\n  Rate: 1 h per USP"),
        ("docs/a.md", &markdown([1])),
    ]);
    for path in ["docs", "docs/a.md", "spec", "."] {
        let estimate = &repo.run(&["estimate", "--format", "json", path]).json()["projects"][0];
        assert_eq!(
            (&estimate["name"], each(estimate, "file")),
            (&json!("P"), json!(["docs/a.md"]))
        );
    }
}

#[test]
fn a_source_must_lie_in_the_repository() {
    let sandbox = Sandbox::new(&[
        ("spec/project.req", "Project: P\n  Sources: ../secret/*.md, docs"),
        ("spec/docs/a.md", &markdown([1])),
        ("secret/a.md", &markdown([2])),
    ]);
    #[cfg(unix)]
    std::os::unix::fs::symlink("../../secret/a.md", sandbox.path().join("spec/docs/b.md")).unwrap();
    let run = sandbox.run(&["estimate", "spec"]);
    assert!(run.status == 2 && run.stderr.contains("secret: lies outside"), "{run:?}");
    assert!(run.stdout.contains("Goal 1") && !run.stdout.contains("Goal 2"), "{run:?}");
}

#[test]
fn fmt_and_fix_leave_a_source_as_it_is() {
    let sandbox = project(" docs/a");
    let text = markdown([2]).replace("2. The", "7.    The").replace("Actors", "Actros");
    sandbox.write("docs/a/b.md", &text);
    for command in [&["fmt"][..], &["check", "--fix"], &["check", "--fix", "docs/a/b.md"]] {
        assert_ne!(sandbox.run(command).status, 2);
    }
    assert_eq!(sandbox.run(&["fmt", "docs/a/b.md"]).status, 2);
    assert_eq!(sandbox.read("docs/a/b.md"), text);
}

#[test]
fn init_proposes_the_documents_that_hold_use_cases() {
    let sandbox = Sandbox::new(&[
        ("docs/a.md", &markdown([1])),
        ("docs/more/b.md", &markdown([2])),
        ("README.md", "# Hello"),
    ]);
    sandbox.write("Tender, final.docx", word(&use_cases([3])));
    sandbox.run(&["init"]);
    let settings = sandbox.read("project.req");
    assert!(settings.contains("- docs/**/*.md\n\n") && !settings.contains("README"), "{settings}");
    assert_eq!(each(&sandbox.estimate(), "id"), json!(["UC-3", "UC-1", "UC-2"]));
    assert_eq!(sandbox.run(&["fmt", "--check"]).status, 0);
}

#[test]
fn an_exclusion_that_leaves_nothing_out_is_named() {
    let run = project(" docs, !docs/olt").run(&["estimate"]);
    assert!(run.stderr.contains("`!docs/olt` under `Sources` leaves no document out"), "{run:?}");
}
