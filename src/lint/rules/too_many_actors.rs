use crate::lint::{BlockView, Check, Findings, Rule};
use crate::size::MOST_ACTORS;
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "too-many-actors",
    severity: Some(Severity::Error),
    summary: "A use case lists more actors than are counted.",
    help: "The first 50 actors of a use case are counted. List roles rather than people, or \
           split the use case.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    let Some((use_case, size)) = view.sized else { return };
    let Some(last) = size.actors.get(MOST_ACTORS - 1) else { return };
    if let Some(&name) = use_case.actors.last().filter(|name| name.end != last.name.end) {
        let message = format!(
            "only the first {MOST_ACTORS} actors are counted; list roles, or split the use case"
        );
        findings.add(name, message);
    }
}

#[test]
fn the_limit_itself_is_allowed() {
    let names: String = (1..MOST_ACTORS).map(|number| format!("Role{number}, ")).collect();
    let full = format!("Use case: A\nActors: {names}Last\n");
    RULE.assert_finds(&full);
    RULE.assert_finds(&format!("{full}Actor: Extra\n       ^^^^^"));
}
