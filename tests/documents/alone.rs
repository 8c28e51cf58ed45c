//! Commands on a document, with no project and no import.

use serde_json::{Value, json};

use crate::common::{Sandbox, assert_near};
use crate::repository::{ACTOR, USE_CASE, outline, projects, use_cases};
use crate::{each, findings, markdown, word};

fn estimate(sandbox: &Sandbox, path: &str) -> Value {
    sandbox.run(&["estimate", "--format", "json", path]).json()["projects"][0].take()
}

#[test]
fn a_document_costs_what_its_text_costs_in_a_req_file() {
    let sandbox = Sandbox::new(&[("docs/a.md", &markdown(1..=2)), ("other.req", &use_cases([9]))]);
    sandbox.write("tender.docx", word(&use_cases(1..=2)));
    for (path, file, lines) in
        [("docs", "docs/a.md", json!([1, 8])), ("tender.docx", "tender.docx", json!([null, null]))]
    {
        let project = estimate(&sandbox, path);
        assert_near(&project["hours"]["estimate"], 2.0 * USE_CASE + ACTOR, 1e-3);
        assert_eq!((each(&project, "file"), each(&project, "line")), (json!([file, file]), lines));
    }
}

#[test]
fn each_document_counts_as_its_import_does_in_its_own_language() {
    let english = "Use case 1: Hire\nMain flow:\n1. Rider selects a dock.\n2. Kiosk displays a price.\n\
                   3. Rider enters a card.\n4. Kiosk displays a code.\n";
    let spanish = "Caso de uso 2: Pagar\nActores: Socio\nFlujo principal:\n1. El socio elige la cuota.\n\
                   2. El sistema muestra el precio.\n3. Luego el socio paga.\n4. El sistema guarda el pago.\n";
    let sandbox = Sandbox::new(&[("docs/en.txt", english), ("docs/es.txt", spanish)]);
    let together = estimate(&sandbox, "docs");
    for (at, name) in ["en", "es"].into_iter().enumerate() {
        sandbox.run(&["import", &format!("docs/{name}.txt"), "--out", name]);
        let imported = &estimate(&sandbox, name)["use_cases"][0];
        assert_eq!(imported["counts"]["transactions"], 2);
        for field in ["counts", "hours"] {
            assert_eq!(together["use_cases"][at][field], imported[field], "{name}");
        }
    }
}

#[test]
fn a_finding_has_its_line_and_column_or_else_its_use_case_and_step() {
    let text = markdown([1]).replace("system answers.", "**system** answers &amp; TBD.");
    let sandbox = Sandbox::new(&[("a.md", &text)]);
    assert_eq!(findings(&sandbox, &["a.md"]), ["a.md:6:33 placeholder-text"]);
    sandbox.write("a.docx", word(&use_cases(1..=2).replace("thing 2", "TBD")));
    let shown = sandbox.run(&["check", "a.docx"]).stdout;
    assert!(
        shown.contains("UC-2 Goal 2, step 1: `TBD`") && shown.contains("--> a.docx\n"),
        "{shown}"
    );
}

#[test]
fn two_versions_differ_by_what_was_added() {
    let sandbox = Sandbox::new(&[("v1.md", &markdown(1..=2))]);
    sandbox.write("v1.docx", word(&use_cases(1..=2)));
    sandbox.write("new/v2.docx", word(&use_cases(1..=3)));
    for base in ["v1.docx", "v1.md"] {
        let diff = projects(&sandbox, &[base, "new/v2.docx"]).remove(0);
        assert_eq!(outline(&diff), ["added UC-3"]);
        assert_near(&diff["delta"], USE_CASE, 1e-3);
    }
}

#[test]
fn explain_and_report_work_and_the_report_is_never_read_as_a_document() {
    let sandbox = Sandbox::new(&[("a.md", &markdown(1..=2))]);
    let shown = sandbox.run(&["explain", "UC-2", "a.md"]).stdout;
    assert!(shown.contains("It is written at a.md:8."), "{shown}");
    assert_eq!(sandbox.run(&["report", "a.md", "--out", "estimate.html"]).status, 0);
    assert!(sandbox.read("estimate.html").contains("asks for thing 2"));
    assert_eq!(each(&sandbox.estimate(), "id"), json!(["UC-1", "UC-2"]));
}

#[test]
fn what_gives_no_use_case_is_named() {
    let sandbox = Sandbox::new(&[("docs/notes.md", "# Notes"), ("docs/old.doc", "?")]);
    for (path, problem) in [
        ("docs", "docs: holds no `.req` file and no document with a use case"),
        ("docs/notes.md", "docs/notes.md: has no use case"),
        ("docs/old.doc", "docs/old.doc: is in a format that is not read"),
    ] {
        let run = sandbox.run(&["estimate", path]);
        assert!(run.status == 2 && run.stderr.contains(problem), "{run:?}");
    }
    sandbox.write("docs/a.md", markdown([1]));
    let run = sandbox.run(&["estimate", "docs"]);
    let names = |file| run.stderr.contains(file);
    assert!(run.status == 0 && names("docs/notes.md") && names("docs/old.doc"), "{run:?}");
}

#[test]
fn a_copy_in_the_same_folder_is_an_error() {
    let text = markdown([1]).replace("UC-1", "Use case:");
    let sandbox = Sandbox::new(&[("a.md", &text), ("b.md", &text)]);
    assert_eq!(findings(&sandbox, &[]), ["b.md:1:14 repeated-use-case"]);
    assert_eq!(sandbox.run(&["estimate"]).status, 1);
}

#[test]
fn a_document_that_is_no_source_takes_the_settings_and_no_item_or_plan() {
    let project = format!(
        "Project: P\n  Rate: 1 h per USP\n{}Plan for UC-1:\n  Size: 50 USP",
        use_cases([1])
    );
    let sandbox = Sandbox::new(&[("project.req", &project), ("other.md", &markdown([1]))]);
    let twin = Sandbox::new(&[("project.req", project.split("Plan").next().unwrap())]);
    assert_eq!(estimate(&sandbox, "other.md")["hours"], twin.estimate()["hours"]);
}

#[test]
fn two_versions_in_one_folder_are_errors_with_or_without_titles() {
    let second = markdown(1..=3).replace("answers", "answers at once");
    let sandbox = Sandbox::new(&[("v1.md", &markdown(1..=2)), ("v2.md", &second)]);
    assert_eq!(
        findings(&sandbox, &[]),
        ["v2.md:1:9 repeated-use-case", "v2.md:8:9 repeated-use-case"]
    );
    assert_eq!(sandbox.run(&["estimate"]).status, 1);
    let untitled =
        markdown(1..=2).replace("UC-", "Use case ").replace(" Goal 1", "").replace(" Goal 2", "");
    let sandbox = Sandbox::new(&[("v1.md", &untitled), ("v2.md", &untitled)]);
    assert!(sandbox.run(&["check"]).stdout.contains("repeated-use-case"));
}

#[test]
fn use_cases_that_were_numbered_anew_are_paired_by_title() {
    let second = markdown([2]).replace("UC-2", "UC-1") + &markdown([1]).replace("UC-1", "UC-2");
    let sandbox = Sandbox::new(&[
        ("v1.md", &markdown([1])),
        ("v2.md", &second.replace("answers", "replies")),
    ]);
    let diff = projects(&sandbox, &["v1.md", "v2.md"]).remove(0);
    assert_eq!(outline(&diff), ["added UC-1", "changed UC-2"]);
}

#[test]
fn a_document_beside_a_req_file_is_named() {
    let sandbox = Sandbox::new(&[("docs/a.md", &markdown([1])), ("docs/b.req", &use_cases([2]))]);
    let run = sandbox.run(&["estimate"]);
    assert!(run.stderr.contains("docs/a.md: has 1 use case that no figure counts"), "{run:?}");
}

#[test]
fn a_chapter_of_use_cases_that_gives_none_is_named() {
    let part = |title| {
        format!(
            "### {title}\n\nIt would be good to have.\n\n| Need | Text |\n|-|-|\n| N1 | Speed |\n\n"
        )
    };
    let later: String = ["Sharing", "Games", "Sensors"].map(part).concat();
    let text =
        format!("# Use cases\n{}# Later use cases\n\nThese come next.\n\n{later}", markdown(1..=2));
    let sandbox = Sandbox::new(&[("a.md", &text)]);
    assert_eq!(findings(&sandbox, &[]), ["a.md:16:3 unread-text"]);
}

#[test]
fn a_chapter_number_and_a_listing_of_code_are_no_references() {
    let code: String = (0..30).map(|at| format!("- value{at} matches\n")).collect();
    let rest =
        format!("### 7) Error flows\n#### 7a) No key\n- The system stops.\n### Includes\n{code}");
    let sandbox = Sandbox::new(&[("a.md", &(markdown([1]) + &rest))]);
    assert_eq!(findings(&sandbox, &[]), [""; 0]);
}
