use crate::lint::{Check, Findings, ProjectView, Rule, conflicts};
use crate::project::BlockId;
use crate::text::{Severity, Span};

pub static RULE: Rule = Rule {
    name: "merge-conflict",
    severity: Some(Severity::Error),
    summary: "A merge left two versions of some lines in the file.",
    help: "git marks them with `<<<<<<<`, `=======` and `>>>>>>>`. Keep the lines that you want, \
           and delete the others and the markers. Until then the commands give no figures for the \
           project, and the file is not checked further, formatted, fixed or renumbered. Neither \
           `Allow` nor `Rules` turns this rule off.",
    check: Check::Project(check),
};

fn check(view: &ProjectView, findings: &mut Findings) {
    let project = view.project;
    for file in 0..project.files.len() as u32 {
        for marker in conflicts(project, file) {
            let Some(block) = project.block_at(file, marker.start) else { continue };
            let is_item = project.placed(block).item().is_some();
            let block = if is_item { BlockId { file, block: 0 } } else { block };
            let offset = project.placed(block).offset;
            let span = Span { start: marker.start - offset, end: marker.end - offset };
            let message = "a merge conflict is not resolved, so both versions are counted; keep \
                           one and delete the markers. Until then this file is not formatted, \
                           fixed or renumbered";
            findings.add_in(block, span, message);
        }
    }
}

#[test]
fn it_cannot_be_turned_off() {
    RULE.assert_finds(
        "
Project: P
  Rules: merge-conflict: off
Use case: A
  Allow: merge-conflict
<<<<<<< HEAD
^^^^^^^^^^^^
Use case: B
=======
Use case: C
>>>>>>> other",
    );
}
