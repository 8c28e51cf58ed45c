use proptest::prelude::*;
use proptest::sample::select;
use reqlens::analysis::Analysis;
use reqlens::analysis::fix::fix_all;
use reqlens::text::{Severity, apply_edits, lines};

use crate::common::{Sandbox, WORKED_EXAMPLE, seeded};
use crate::messy::{self, analyse};

fn errors(analysis: &Analysis, rule: &str) -> usize {
    let found = analysis.diagnostics(0);
    found.iter().filter(|it| it.rule == rule && it.severity == Severity::Error).count()
}

fn fixed(text: &str) -> String {
    let after = fix_all(&analyse(text), |_| true);
    after.map_or(text.to_owned(), |after| after.project.files[0].text.to_string())
}

/// Sentences with names and numbers that look like slips, some wrapped just before a number.
const SENTENCES: &[&str] = &[
    "The Shopper orders.",
    "The Shipper collects the parcel.",
    "The Shoper pays.",
    "The system stores it.",
    "The system allows up to five\n(5) attempts.",
    "The system answers with status\n404. Nothing is stored.",
    "The system answers with this code:\n7. Nothing is stored.",
    "The lift goes to floor\n6. It waits there.",
    "The system waits approx.\n3. seconds.",
    "The system needs version\n3.1 of the driver.",
    "The Shopper fills in form\n4a. It is blue.",
    "The Shopper sets the salary to grade B step 3.",
    "The system shows \"Step 4\" in the title.",
    "The system shows \"Done, go to step 3\".",
    "The system lists all\nExceptons: late and lost.",
    "The Shopper reads the\nGlosary: terms and names.",
];

/// A use case with steps numbered at random, and each line's prose: all but the label of a step.
fn misnumbered() -> impl Strategy<Value = (String, Vec<String>)> {
    let steps = prop::collection::vec((0..3_u32, select(SENTENCES)), 2..6);
    (steps, select(&["", "    "][..]), select(&["", "   "][..])).prop_map(
        |(steps, indent, hang)| {
            let mut text =
                "Glossary:\nActor: Shopper\nUse case: Buy\nActors: Shopper, Shipper\nSteps:\n"
                    .to_owned();
            let mut prose: Vec<String> = text.lines().map(str::to_owned).collect();
            let mut number = 0;
            for (gap, sentence) in steps {
                number += gap.max(1);
                let step = format!(". {}", sentence.replace('\n', &format!("\n{indent}{hang}")));
                text += &format!("{indent}{number}{step}\n");
                prose.extend(step.lines().map(str::to_owned));
            }
            (text, prose)
        },
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn safe_fixes_change_no_word_or_number_of_prose((text, prose) in misnumbered()) {
        for (line, prose) in fixed(&text).lines().zip(&prose) {
            let unlabelled = line.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
            prop_assert_eq!(if prose.starts_with(". ") { unlabelled } else { line }, prose);
        }
    }

    #[test]
    fn safe_fixes_settle_keep_every_line_and_add_no_error(text in messy::text()) {
        let once = fixed(&text);
        prop_assert_eq!(&fixed(&once), &once);
        prop_assert_eq!(lines(&once).count(), lines(&text).count());
        let (before, after) = (analyse(&text), analyse(&once));
        for finding in after.diagnostics(0) {
            prop_assert!(errors(&after, finding.rule) <= errors(&before, finding.rule));
        }
    }

    #[test]
    fn renumbering_changes_no_figure_and_loses_no_step(text in messy::text()) {
        let before = analyse(&text);
        for finding in before.diagnostics(0).iter().filter(|it| it.rule == "misnumbered-step") {
            let Some(fix) = finding.fixes.first() else { continue };
            let after = analyse(&apply_edits(&text, &fix.edits));
            prop_assert_eq!(after.estimate.total, before.estimate.total);
            prop_assert!(errors(&after, "missing-step") <= errors(&before, "missing-step"));
        }
    }
}

#[test]
fn slips_and_numbers_are_mended_in_the_file() {
    let clean = format!("\u{feff}{}", WORKED_EXAMPLE.replace('\n', "\r\n"));
    let mut broken = clean.clone();
    for (right, wrong) in [
        ("Main scenario", "Main scenaro"),
        ("security", "secuirty"),
        ("Glossary", "Glosary"),
        (" 5. The", " 9. The"),
        (" 4. The", " 7. The"),
        (" 3. The", " 6. The"),
        ("step 3", "step 6"),
    ] {
        broken = broken.replacen(right, wrong, 1);
    }
    let sandbox = Sandbox::new(&[("a/project.req", &broken), ("a/other.req", "Glosary:\n")]);
    let run = sandbox.run(&["check", "--fix", "a/project.req"]);
    assert_eq!(sandbox.read("a/project.req"), clean, "{run:?}");
    assert_eq!((run.status, sandbox.read("a/other.req").as_str()), (0, "Glosary:\n"));
    let listed = "a/project.req:27: changed `Main scenaro:` to `Main scenario:`";
    assert!(run.stderr.contains(listed) && run.stderr.contains("7 lines in 1 file"), "{run:?}");
}

#[test]
fn a_check_that_could_not_read_a_file_does_not_report_success() {
    let sandbox = Sandbox::new(&[]);
    sandbox.write("a.req", b"// caf\xe9\n");
    let run = sandbox.run(&["check", "--fix"]);
    assert!(run.stderr.ends_with("Checked 0 files: 1 file could not be read.\n"), "{run:?}");
}

#[test]
fn what_may_mean_two_things_is_left_to_the_author() {
    for body in [
        "Steps:\n1. A.\n2. B.\n2. C.\n3. D.\nErrors:\n2a. Which of them?",
        "Steps:\n1. A.\n2. B.\n4. C.\nErrors:\n3a. Its step was removed.",
        "Steps:\n1. A.\n3. B.\n4. C as in steps 1, 3 and 4.",
        "Steps:\n1. A.\n3. B.\n4. C as in step 3 of the wizard.",
        "Steps:\n1. A.\n3. B.\nErrors:\n1a. X\n3a1. Whose step?",
        "Steps:\n1. A.\n3. B.\nUse case UC-2: B\nSteps:\n1. Go to step 3 of UC-1.",
        "Steps:\n1. A.\n2. B.\n1. C.\n2. D.",
        "Actor: Employer\nGlossary:\nActor: Employee",
        "Steps:\n1. A.\n3. B.\n4. C, as in 3 above.",
        "Steps:\n1. A.\n3. B.\n// Ask about 3.",
        "Steps:\n1. A.\n3. B.\nUse case UC-2: B\nExtends: UC-1\nTrigger: It rains at step 3.",
        "Steps:\n1. A.\n3. B.\nUse case UC-2: B\nSteps:\n1. Do step 3 of A.",
        "Steps:\n1. A.\n3. B.\n4. C, as in the 3rd.",
        "Steps:\n1. A.\n3. B.\n4. C.\nBusiness rules:\n- Step three is logged.",
        "Steps:\n1. A.\n3. B.\n4. C.\nErrors:\nE1. At S3 it rains.",
        "Steps:\n1. A.\n3. B.\nUse case UC-2: B\nSteps:\n1. Do UC-1.3.",
        "Steps:\n1. A.\n3. B.\nUse case UC-2: B\nSteps:\n1. Go on at UC-1 (3).",
        "Steps:\n1. A.\n3. B.\nUse case UC-2: B\nSteps:\n1. Do step three of UC-1.",
        "Released: May\nShared: no\nIncluded: tax\nReconditions: tyres",
        "Allow: no-actor-stop",
        "Steps:\n4. It goes on from elsewhere.\n5. B.",
    ] {
        let text = format!("Use case UC-1: A\n{body}\n");
        assert_eq!(fixed(&text), text);
    }
}

#[test]
fn a_use_case_that_is_named_whole_is_renumbered() {
    let text =
        "Use case UC-3: Pay\nSteps:\n1. A.\n3. B.\nUse case UC-2: Buy\nSteps:\n1. Do UC-3.\n";
    assert_eq!(fixed(text), text.replace("3. B", "2. B"));
}
