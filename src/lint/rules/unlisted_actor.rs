use rustc_hash::FxHashSet;

use crate::language::{ENGLISH, Label, english};
use crate::lint::{BlockView, Check, Findings, Rule};
use crate::size::{Doer, StepCount};
use crate::text::{Edit, Fix, Severity, Span, line_end, words};

pub static RULE: Rule = Rule {
    name: "unlisted-actor",
    severity: Some(Severity::Warning),
    summary: "An actor takes a step but is not among the use case's actors.",
    help: "Only listed actors earn points, so add it to `Actors:`. A capitalised subject that the \
           glossary lacks gets a hint, because its step is counted as the system's: list it, or \
           add it to `System:` in the `Project:` block if it is a name for the system. In a \
           document this is always a hint.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    let Some((use_case, size)) = view.flows().filter(|(it, _)| !it.actors.is_empty()) else {
        return;
    };
    let is_unsure =
        !view.misreading.labels.is_empty() || size.actors.len() >= crate::size::MOST_ACTORS;
    let mut seen = FxHashSet::default();
    for step in size.steps.iter().filter(|_| !is_unsure) {
        let (name, defined) = match step.doer {
            Doer::Unlisted(defined) => (step.subject, defined),
            _ => match unknown_subject(view, step) {
                Some(name) => (name, None),
                None => continue,
            },
        };
        let is_new = seen.insert(defined.ok_or_else(|| words::key(view.tree.slice(name))));
        if !is_new || super::misspelt_actor::explains(view, use_case, name, defined) {
            continue;
        }
        let advice =
            if defined.is_some() { "" } else { ", or to `System:` if it names the system" };
        let message = format!(
            "{} acts here but is not listed; add it to `Actors:`{advice}",
            view.quote(name)
        );
        // In a document, who is an actor is only guessed.
        let mild = view.block.is_from_document || is_loose(view, name);
        findings.add_graded(mild, name, message).fixes.extend(listing(view, name));
    }
}

/// Whether the subject may well be another word for a listed actor, or for the system.
fn is_loose(view: &BlockView, subject: Span) -> bool {
    let name = view.tree.slice(subject);
    // "Clerk: one who serves" describes an actor, and "Nurse Ann" is an example.
    let rest = &view.tree.text[subject.end as usize..];
    let is_title =
        rest.starts_with(':') || rest.trim_start_matches(' ').starts_with(char::is_uppercase);
    let is_general = |list| words::strip_phrase(name, list).is_some();
    view.context.rules.vocabulary.lookup(name).is_none_or(|meaning| meaning.actor.is_none())
        || is_general(view.language.pronouns)
        || is_general(view.language.system)
        || is_title
        || view.sized.is_some_and(|(_, size)| {
            size.actors.iter().any(|it| view.tree.slice(it.name).ends_with(name))
        })
}

/// The name in "The Head Clerk signs", when nobody is known by it.
fn unknown_subject(view: &BlockView, step: &StepCount) -> Option<Span> {
    const LONGEST: usize = 4;
    let is_unknown = step.subject.is_empty() && view.language == ENGLISH;
    let text = view.tree.slice(step.text).strip_prefix(english::THE).filter(|_| is_unknown)?;
    let is_name =
        |word: &&str| word.starts_with(char::is_uppercase) && word.chars().all(char::is_alphabetic);
    let last = text.split(' ').take(LONGEST).take_while(is_name).last()?;
    let name = Span::locate(text, &view.tree.text).to(Span::locate(last, &view.tree.text));
    let verb = text[name.len()..].split([' ', '.', ',']).nth(1)?;
    english::is_action(verb).then_some(name)
}

/// The fix that adds a name to the use case's actors.
pub fn listing(view: &BlockView, name: Span) -> Option<Fix> {
    let (tree, (use_case, _)) = (view.tree, view.sized?);
    let vocabulary = &view.context.rules.vocabulary;
    let defined = vocabulary.lookup(tree.slice(name)).and_then(|meaning| meaning.actor);
    let name = defined
        .map_or_else(|| view.block.prose(name), |id| vocabulary.actors[id as usize].0.clone());
    let line_of = |span: Span| tree.lines[tree.line_at(span.start)];
    let edit = match use_case.actors.last() {
        Some(&last) if line_of(last).content.end == last.end => {
            Edit::new(Span::at(last.end), format!(", {name}"))
        }
        listed => {
            let label = if listed.is_some() { Label::SecondaryActors } else { Label::Actors };
            let line = line_of(use_case.main_label?);
            let indent = tree.slice(Span { start: line.span.start, end: line.content.start });
            let field = format!(
                "{indent}{}: {name}{}",
                view.language.spelling(label),
                line_end(&tree.text)
            );
            Edit::new(Span::at(line.span.start), field)
        }
    };
    Some(Fix { title: format!("List `{name}` as an actor"), edits: vec![edit], safe: false })
}

#[test]
fn each_is_reported_at_its_first_step() {
    RULE.assert_finds(
        "
Glossary:
  Actor: Bank
Use case: A
  Actors: Clerk
  Steps:
    1. The Clerk asks.
    2. The bank answers.
           ^^^^
    3. The Bank pays.
    4. The Head Porter signs.
           ^^^^^^^^^^^
    5. The Receipt is printed.",
    );
}
