use crate::lint::renumber::is_compound;
use crate::lint::steps::Steps;
use crate::lint::{BlockView, Check, Findings, MOST_WITH_FIX, Rule, renumber};
use crate::spec::Flow;
use crate::syntax::StepLabel;
use crate::text::{Severity, Span};

pub static RULE: Rule = Rule {
    name: "misnumbered-step",
    severity: Some(Severity::Warning),
    summary: "A step's number is repeated, skipped or out of order.",
    help: "Every step is counted whatever its number, but branches and resumes find steps by it. \
           The fix renumbers the use case, with every branch label, resume and \"step 3\" that \
           points into it. Where something points to a number that two steps have, it asks which is \
           meant. A list in which every step is `1.` is fine. In a document this is a hint \
           where the numbers seem to follow a scheme of their own.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    let Some(steps) = view.steps() else { return };
    let mut slips = Vec::new();
    find_slips(steps, &steps.use_case.main, None, &mut slips);
    for branch in &steps.use_case.branches {
        find_slips(steps, &branch.flow, Some(steps.label(branch.label)), &mut slips);
    }
    let fixes = if slips.is_empty() { Vec::new() } else { renumber(view.block, view.language) };
    let count = slips.len();
    for (index, (label, due)) in slips.into_iter().enumerate() {
        let message = format!(
            "this step is numbered {} where `{due}` is due; renumber the flow",
            view.quote(label)
        );
        findings
            .add_graded(view.may_mean_number(label, &due, count), label, message)
            .fixes
            .extend(fixes.iter().filter(|_| index < MOST_WITH_FIX).cloned());
    }
}

fn find_slips(
    steps: &Steps,
    flow: &Flow,
    branch: Option<StepLabel>,
    slips: &mut Vec<(Span, String)>,
) {
    // After a slip the list may go on from it, or from what was due.
    let mut next: Option<(u64, u64)> = None;
    let mut last_stem = branch.map_or("", |branch| branch.0);
    for step in &flow.entries {
        let label = steps.label(step.label);
        let (prefix, digits) =
            label.0.split_at(label.0.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let Ok(number) = digits.parse::<u32>().map(u64::from) else { continue };
        let owner = branch.filter(|&branch| is_compound(label, branch));
        let first = match (prefix.is_empty(), branch, owner) {
            (true, ..) if next.is_none() && steps.is_all_ones(flow) => return,
            (true, None, _) => number.min(1),
            (true, Some(_), _) => number,
            (false, _, Some(_)) => 1,
            (false, _, None) => continue,
        };
        let (following, due) = next.unwrap_or((first, first));
        let is_in_order = number == following || number == due;
        let stem = StepLabel(label.stem());
        let has_new_stem = owner.is_some_and(|owner| {
            stem.0 != last_stem && stem != owner && !is_in_doubt(steps, owner)
        });
        if !is_in_order || has_new_stem {
            let prefix =
                owner.map_or(String::new(), |owner| [owner.0, &prefix[stem.0.len()..]].concat());
            slips.push((step.label, format!("{prefix}{following}")));
        }
        last_stem = stem.0;
        next = Some((number + 1, if is_in_order { number } else { following } + 1));
    }
}

/// A branch's label that is repeated, or names no step, is the slip, and is reported itself.
fn is_in_doubt(steps: &Steps, branch: StepLabel) -> bool {
    let leaves_one_step = branch.leaves_a_step() && !branch.0.contains(['*', '-', '–']);
    steps.find(branch, 0).is_some_and(|found| found.is_ambiguous)
        || leaves_one_step && steps.find(StepLabel(branch.stem()), 0).is_none()
}

#[test]
fn each_slip_is_reported_once() {
    RULE.assert_finds(
        "
Use case: A
  Steps:
    1. The user asks.
    22. The system answers.
    ^^
    3. The user pays.
    3. The system thanks.
    ^
    4. The user leaves.
  Extensions:
    1a. It is late.
      1a1. The system waits.
      1a3. The system warns.
      ^^^
    4a. It is early.
      3a1. The system waits.
      ^^^
      3a2. The system warns.
    A1: It rains.
      1. The system waits.
      1. The system warns.",
    );
}

#[test]
fn the_fix_asks_which_of_two_steps_a_branch_belongs_to() {
    use crate::project::{Project, SourceFile};
    let text = "Use case UC-1: A\n1. Ask.\n2. Wait.\n2. Pay.\nErrors:\n2a. No card.\nUse case: B\n1. See step 2 of UC-1.";
    let project = Project::new("", &[SourceFile::new("a.req", text)], None);
    let ways = crate::lint::renumberings(&project, project.with_id("UC-1").unwrap());
    let shown = |way: &crate::lint::Renumbered| {
        let branch =
            crate::text::apply_edits(text, &way.fix.edits).lines().nth(5).unwrap().to_owned();
        format!("{}; {branch} {}", way.fix.title, way.elsewhere.len())
    };
    assert_eq!(
        ways.iter().map(shown).collect::<Vec<_>>(),
        [
            "Renumber the steps: step 2 meant \"Wait.\"; 2a. No card. 0",
            "Renumber the steps: step 2 meant \"Pay.\"; 3a. No card. 1"
        ]
    );
    assert!(ways.iter().all(|way| !way.fix.safe));
}

#[test]
fn labels_and_references_follow_their_steps() {
    RULE.assert_fixes(
        "Use case: A
  Steps:
    1. The user asks.
    3. The system answers.
       3.1 In full.
    4. The user repeats steps 1-3, as in step 3 of UC-2.
  Extensions:
    3-4a. It is late.
      3-4a2. Resume at 4.
    4a. It is early.
      4a.1 The system waits.
      4a1a. It rains: Resume at step 4a.1.
    E1: At step 3.1 it snows.",
        "Use case: A
  Steps:
    1. The user asks.
    2. The system answers.
       2.1 In full.
    3. The user repeats steps 1-2, as in step 3 of UC-2.
  Extensions:
    2-3a. It is late.
      2-3a1. Resume at 3.
    3a. It is early.
      3a.1 The system waits.
      3a1a. It rains: Resume at step 3a.1.
    E1: At step 2.1 it snows.",
    );
}
