use proptest::prelude::*;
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
    let after = fix_all(&analyse(text), |_| true).analysis;
    after.map_or(text.to_owned(), |after| after.project.files[0].text.to_string())
}

proptest! {
    #![proptest_config(seeded(300))]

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
}

#[test]
fn what_may_mean_two_things_is_left_to_the_author() {
    for body in [
        "Steps:\n1. A\n2. B\n2. C\n3. D\nErrors:\n2a. Which of them?",
        "Steps:\n1. A\n2. B\n4. C\nErrors:\n3a. Its step was removed.",
        "Steps:\n1. A\n3. B\n4. C as in steps 1, 3 and 4.",
        "Steps:\n1. A\n3. B\n4. C as in step 3 of the wizard.",
        "Steps:\n1. A\n3. B\nErrors:\n1a. X\n3a1. Whose step?",
        "Steps:\n1. A\n3. B\nUse case UC-2: B\nSteps:\n1. Go to step 3 of UC-1.",
        "Steps:\n1. A\n2. B\n1. C\n2. D",
        "Actor: Employer\nGlossary:\nActor: Employee",
    ] {
        let text = format!("Use case UC-1: A\n{body}\n");
        assert_eq!(fixed(&text), text);
    }
}
