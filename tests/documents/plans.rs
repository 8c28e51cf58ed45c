//! `Plan for` blocks.

use std::sync::Arc;

use reqlens::analysis::Analysis;
use reqlens::import::{Document, Format};
use reqlens::project::{Project, SourceFile};
use serde_json::json;

use crate::common::{Sandbox, assert_near};
use crate::repository::{Repo, USE_CASE, outline, projects, use_cases};
use crate::{each, findings, markdown, word};

fn planned(plans: &str) -> Sandbox {
    let document = markdown(1..=3).replacen("\n\n", "\n\n**Priority:** low\n\n", 1);
    let settings = "Project: P\n  Sources: a.md";
    Sandbox::new(&[("project.req", settings), ("a.md", &document), ("plans.req", plans)])
}

#[test]
fn a_plan_overrules_the_document() {
    let sandbox = planned(
        "Plan for uc1:\n  Priority: must\n  Release: 1.0\n  Share: 50%\n\
         Plan for Goal 2:\n  Status: dropped\nPlan for UC-3: Goal 3\n  Release: 2.0\n",
    );
    let estimate = sandbox.estimate();
    assert_eq!(each(&estimate, "release"), json!(["1.0", "2.0"]));
    assert_eq!(each(&estimate, "priority"), json!(["must", null]));
    assert_near(&estimate["use_cases"][0]["hours"]["estimate"], USE_CASE / 2.0, 1e-3);
    assert_eq!(findings(&sandbox, &[]), [""; 0]);
}

#[test]
fn a_finding_about_a_planned_field_is_shown_in_the_plan() {
    let sandbox = planned("Plan for UC-1:\n  Status: canceld\n  Size: hueg\nPlan for UC-7:\n");
    assert_eq!(
        findings(&sandbox, &[]),
        [
            "plans.req:2:11 misspelt-status",
            "plans.req:3:9 invalid-value",
            "plans.req:4:10 unmatched-plan"
        ]
    );
}

#[test]
fn a_plan_outlives_a_new_version_of_its_document() {
    let settings = "Project: P\n  Sources: v1.docx\nPlan for UC-1:\n  Size: 90 USP\n";
    let sandbox = Sandbox::new(&[("project.req", settings)]);
    sandbox.write("v1.docx", word(&use_cases(1..=2)));
    sandbox.write("v2.docx", word(&use_cases([3, 2, 1])));
    let diff = projects(&sandbox, &["v1.docx", "v2.docx"]).remove(0);
    assert_eq!(outline(&diff), ["added UC-3"]);
    assert_near(&diff["before"], sandbox.estimate()["hours"]["estimate"].as_f64().unwrap(), 1e-3);
    assert_near(&diff["delta"], USE_CASE, 1e-3);
}

#[test]
fn a_project_that_is_edited_equals_one_that_is_built_afresh() {
    let plans = [
        "",
        "Plan for UC-1:\nShare: 10%",
        "Plan for UC-2:\nStatus: dropped",
        "Plan for UC-4:\nSize: 9 UCP",
    ];
    let texts = [markdown(1..=2), markdown(2..=3), markdown([1]).replace("Member", "Clerk")];
    let figures = |project: &Project| {
        let analysis = Analysis::new(project.clone(), Arc::default());
        (analysis.estimate.total.estimate, [0, 1, 2].map(|file| analysis.diagnostics(file)))
    };
    let mut previous = None;
    // Every pair of a plan and a text, with now one, now the other and now both changing.
    for turn in 0..48 {
        let text = texts[turn / 2 % 3].as_str().into();
        let sources = [
            SourceFile::new("plans.req", plans[turn / 3 % 4]),
            SourceFile::new("own.req", use_cases([4])),
            SourceFile::of_document(
                "a.md",
                Document::of_text(text, Format::Markdown, "a").unwrap(),
            ),
        ];
        let edited = Project::new("", &sources, previous.as_ref());
        assert_eq!(figures(&edited), figures(&Project::new("", &sources, None)), "{turn}");
        previous = Some(edited);
    }
}

#[test]
fn a_plan_follows_its_use_case_to_a_new_number_or_title() {
    let settings = "Project: P\n  Sources: v1.md\nWork: Train\n  Effort: 50%\n\
                    Plan for UC-1:\n  Status: dropped\nPlan for Goal 2:\n  Size: 90 USP\n";
    let renumbered = markdown([1]).replace("UC-1", "UC-7") + &markdown([2]).replace("Goal", "Aim");
    let second = markdown([3]).replace("UC-3", "UC-1") + &renumbered;
    let repo = Repo::new(&[("project.req", settings), ("v1.md", &markdown(1..=2))]);
    repo.write("v2.md", &second);
    let run = repo.run(&["diff", "v1.md", "v2.md"]);
    assert!(run.stdout.contains("is about `UC-1 Goal 1`, which is now `UC-7 Goal 1`"), "{run:?}");
    assert_near(&repo.diff(&["v1.md", "v2.md"])["scope"], 1.5 * USE_CASE, 1e-3);
    // Once the new version is the source, nothing but the plans can say what is meant.
    repo.write("v1.md", second.replace("Aim", "Goal"));
    let run = repo.run(&["diff"]);
    assert!(run.status == 1 && run.stderr.contains("which is now `UC-7 Goal 1`"), "{run:?}");
    repo.replace("project.req", "for UC-1", "for UC-7");
    assert_eq!(repo.run(&["diff"]).status, 0);
}
