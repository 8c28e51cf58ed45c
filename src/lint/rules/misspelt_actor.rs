use crate::lint::{BlockView, Check, Findings, Rule, respell};
use crate::size::Doer;
use crate::spec::UseCase;
use crate::text::{Severity, Span, closest, words};

pub static RULE: Rule = Rule {
    name: "misspelt-actor",
    severity: Some(Severity::Warning),
    summary: "A name is a slip away from an actor's.",
    help: "In `Actors:`, it counts as one more person. As the subject of a step, it makes that \
           step the system's. If it is another actor, define it in the glossary.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    let Some((_, size)) = view.sized else { return };
    let in_list =
        size.undeclared_actors().filter_map(|name| Some((name, in_glossary(view, name)?)));
    let unnamed =
        size.steps.iter().filter(|step| step.doer == Doer::System && step.subject.is_empty());
    let in_steps = unnamed.filter_map(|step| {
        let text = view.tree.slice(step.text);
        let text = words::strip_phrase(text, view.language.articles).unwrap_or(text);
        among_listed(view, Span::locate(text, &view.tree.text))
    });
    for (span, likely) in in_list.chain(in_steps) {
        let advice = format!("is not a known actor; did you mean `{likely}`?");
        // A Shipper may be no Shopper, so the choice is the author's.
        findings.add_about(view, span, &advice).fixes.push(respell(span, likely, false));
    }
}

fn likely<'a>(
    view: &BlockView,
    written: &str,
    names: impl Iterator<Item = &'a str>,
) -> Option<&'a str> {
    let first = written.bytes().next()?;
    let is_near = |name: &&str| {
        name.len().abs_diff(written.len()) <= 2
            && name.bytes().next().is_some_and(|it| it.eq_ignore_ascii_case(&first))
    };
    let mut near = names.filter(is_near).peekable();
    near.peek()?;
    // "Player 2" and "Player B" are numbered, not misspelt.
    let is_numbered = |name: &str| {
        name.contains(|c: char| c.is_ascii_digit()) || name.split(' ').any(|it| it.len() == 1)
    };
    closest(written, near).filter(|name| {
        !view.language.same_word(name, written) && !is_numbered(name) && !is_numbered(written)
    })
}

pub fn in_glossary<'a>(view: &BlockView<'a>, name: Span) -> Option<&'a str> {
    let name = view.tree.slice(name);
    likely(view, name, view.context.actors_near(name))
}

/// The words that open `text`, if they are nearly a listed actor's name.
fn among_listed<'a>(view: &BlockView<'a>, text: Span) -> Option<(Span, &'a str)> {
    let prose = view.tree.slice(text);
    view.sized?.1.actors.iter().find_map(|actor| {
        let name = view.tree.slice(actor.name);
        name.bytes().next().filter(|first| {
            prose.bytes().next().is_some_and(|it| it.eq_ignore_ascii_case(first))
        })?;
        let written = &prose
            [..words::words(prose).nth(words::words(name).count().checked_sub(1)?)?.end as usize];
        let likely = likely(view, written, [name].into_iter())?;
        is_slip_inside(written, name).then_some(())?;
        Some((Span::locate(written, &view.tree.text), likely))
    })
}

/// Another ending is grammar, not a slip: "Manage" for "Manager", "aktive" for "aktiver".
fn is_slip_inside(written: &str, name: &str) -> bool {
    let (written, name) = (written.to_lowercase(), name.to_lowercase());
    let keeps_stem = |(word, known): (&str, &str)| {
        word.starts_with(&known[..known.char_indices().next_back().map_or(0, |(last, _)| last)])
    };
    !written.split(' ').zip(name.split(' ')).all(keeps_stem)
}

/// Whether a subject is unlisted only through a slip, in the step or in the list.
pub fn explains(view: &BlockView, use_case: &UseCase, subject: Span, defined: Option<u32>) -> bool {
    match defined.map(|id| &view.context.rules.vocabulary.actors[id as usize].0) {
        Some(name) => {
            let mut listed = use_case.actors.iter().map(|&actor| view.tree.slice(actor));
            listed.any(|written| likely(view, written, [name.as_str()].into_iter()).is_some())
        }
        None => among_listed(view, subject).is_some(),
    }
}

#[test]
fn lists_and_subjects_are_checked() {
    RULE.assert_finds(
        "
Glossary:
  Actor: Librarian
Use case: A
  Actors: Libarian, Manager
          ^^^^^^^^
  Steps:
    1. The Manger asks.
           ^^^^^^
    2. Manage the list.
    3. The Manager's desk is cleared.",
    );
}
