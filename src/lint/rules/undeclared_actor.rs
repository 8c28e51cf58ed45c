use crate::lint::{BlockView, Check, Findings, Rule};
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "undeclared-actor",
    severity: Some(Severity::Hint),
    summary: "A use case lists an actor that the glossary lacks.",
    help: "It counts as a person, which weighs more than an `api` or a `protocol`. Add `Actor: \
           Name` to the glossary; the editor offers to. A project whose glossary has no actors is \
           not checked, and neither is a document.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    let has_actors = !view.context.rules.vocabulary.actors.is_empty();
    let Some((_, size)) = view.sized.filter(|_| has_actors && !view.block.is_from_document) else {
        return;
    };
    for name in size.undeclared_actors() {
        if super::misspelt_actor::in_glossary(view, name).is_none() {
            let problem = "is not in the glossary, so it counts as a person; declare it there";
            findings.add_about(view, name, problem);
        }
    }
}

#[test]
fn only_missing_actors_are_reported() {
    RULE.assert_finds(
        "
Glossary:
  Actor: Clerk
Use case: A
  Actors: clerks, Bank
                  ^^^^",
    );
}
