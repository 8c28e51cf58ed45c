use crate::estimate::{Item, Subject};
use crate::lint::{Check, Findings, ProjectView, Rule};
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "doubtful-work",
    severity: Some(Severity::Warning),
    summary: "`Work` may count twice, or is a percentage of nothing.",
    help: "The default rate covers a whole project: analysis, building, testing and management. \
           A `Rate` and `Actual` hours are taken to cover the same. So `Work` for management or \
           testing counts them again: remove it or, if it is extra, add `Allow: doubtful-work`. \
           Work in percent is a part of the use cases of its `Release`, so that release needs some.",
    check: Check::Project(check),
};

fn check(view: &ProjectView, findings: &mut Findings) {
    let (project, items) = (view.project, &view.estimate.scope.items);
    for id in view.estimate.overheads(project) {
        let message = "the rate is taken to cover management and testing already; remove this \
                       work or, if it is extra, add `Allow: doubtful-work`";
        findings.add_in(id, project.block(id).tree.header(), message);
    }
    for work in items.iter().filter(|item| item.is_percent_work()) {
        let is_under =
            |it: &Item| matches!(it.subject, Subject::Sized(_)) && it.release == work.release;
        if let Some(id) = work.subject.block()
            && let Some(release) = project.block(id).planning().and_then(|it| it.release)
            && !items.iter().any(is_under)
        {
            let message = "no use case has this release, so the percentage comes to 0 h; correct \
                           the release, or remove it to mean the whole project";
            findings.add_in(id, release, message);
        }
    }
}

#[test]
fn overheads_and_empty_releases_are_reported() {
    RULE.assert_finds(
        "
Use case: A
  Release: R1
Work: Project management
^^^^^^^^^^^^^^^^^^^^^^^^
  Effort: 15%
  Release: r1
Work: Test data migration
  Effort: 5%
  Release: R2
           ^^",
    );
}
