use crate::language::Label;
use crate::lint::{BlockView, Check, Findings, MOST_WITH_FIX, Rule, refile};
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "failure-as-alternative",
    severity: Some(Severity::Hint),
    summary: "A branch under `Alternatives` reads as a failure.",
    help: "An alternative reaches the goal another way and is sized like a scenario. A branch \
           that handles a failure is an exception, which weighs less. The fix moves it to \
           `Exceptions`.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    let Some((use_case, _)) = view.flows() else { return };
    let filed =
        use_case.branches.iter().enumerate().filter(|(_, it)| it.section == Label::Alternatives);
    let failures = filed.filter_map(|(index, branch)| Some((index, branch.failure?)));
    // A bare "no" or "not" is too little to overrule an author who has filed the branch.
    let is_telling =
        |word| view.tree.slice(word).len() > 3 && !view.tree.slice(word).contains(['\'', '’']);
    for (count, (index, word)) in failures.filter(|&(_, word)| is_telling(word)).enumerate() {
        let section = view.language.spelling(Label::Exceptions);
        let advice = format!("suggests a failure; if so, file this branch under `{section}`");
        let fix = (count < MOST_WITH_FIX)
            .then(|| refile(view.block, view.language, index, Label::Exceptions));
        findings.add_about(view, word, &advice).fixes.extend(fix.flatten());
    }
}

#[test]
fn the_branch_moves_with_its_comment() {
    RULE.assert_fixes(
        "Use case: A
  Alternatives:
    // Seen often.
    1a. The PIN is wrong.
      1a1. Use case ends.
    1b. The user has no card.",
        "Use case: A
  Alternatives:
    1b. The user has no card.
  Exceptions:
    // Seen often.
    1a. The PIN is wrong.
      1a1. Use case ends.
",
    );
}
