use std::cell::LazyCell;

use crate::lint::mentions::{Mention, Owner, Purpose, target};
use crate::lint::{BlockView, Check, Findings, Place, Rule, Steps};
use crate::syntax::StepLabel;
use crate::text::{Severity, words};

pub static RULE: Rule = Rule {
    name: "missing-step",
    severity: Some(Severity::Error),
    summary: "A branch leaves from, or resumes at, a step that does not exist.",
    help: "This is usually left over from adding or removing a step. Name the step that is meant. \
           A branch that can leave from any step is labelled `*a`. This is a warning for a step \
           that is empty, and for one that a sentence only mentions, which in a document is a \
           hint.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    let Some(steps) = view.steps().filter(|steps| !steps.use_case.main.entries.is_empty()) else {
        return;
    };
    // Both ends of `7-9a` are one slip.
    let mut last_line = None;
    let in_doubt = LazyCell::new(|| view.steps_in_doubt());
    for mention in view.mentions.iter().filter(|it| is_checked(steps, it)) {
        let label = steps.label(mention.label);
        let Some(lack) = lack(steps, label, mention.flow) else { continue };
        let line = view.tree.line_at(mention.label.start);
        let is_in_doubt =
            lack == Lack::Step && label.number().is_some_and(|it| in_doubt.contains(&it));
        if last_line.replace(line) == Some(line) || is_in_doubt || is_of_chapter(view, mention) {
            continue;
        }
        let step = view.quote(mention.label);
        let what = match mention.purpose {
            Purpose::Leaves => " for this branch to leave from",
            Purpose::Resumes => " to resume at",
            Purpose::Prose => "",
        };
        let message = match lack {
            Lack::Text => format!("step {step} is empty; write it, or name another"),
            Lack::Step => format!("there is no step {step}{what}; {}", advice(steps, label)),
        };
        let is_mild = lack == Lack::Text || mention.purpose == Purpose::Prose;
        let finding = findings.add_graded(is_mild, mention.label, message);
        // A document's notes and tables speak of the steps of any of its flows.
        if view.block.is_from_document && mention.purpose == Purpose::Prose {
            finding.severity = Severity::Hint;
        }
    }
}

/// Under `7. Error flows`, the 7 of `7a` is the heading's number.
fn is_of_chapter(view: &BlockView, mention: &Mention) -> bool {
    let tree = view.tree;
    let field = tree.fields().take_while(|(_, it)| it.label.start < mention.label.start).last();
    let heading = field.map_or("", |(_, it)| tree.slice(tree.lines[it.line as usize].content));
    let number = words::words(heading).next().map(|word| word.of(heading));
    mention.purpose == Purpose::Leaves && number == Some(tree.slice(mention.label))
}

/// Beside `Extends: UC-2`, a sentence's "step 7" may well be that one's.
fn is_checked(steps: &Steps, mention: &Mention) -> bool {
    match mention.purpose {
        Purpose::Prose => mention.owner == Owner::Own && steps.use_case.extends.is_empty(),
        _ => mention.is_own(),
    }
}

#[derive(PartialEq)]
pub enum Lack {
    Step,
    Text,
}

pub fn lack(steps: &Steps, label: StepLabel, flow: usize) -> Option<Lack> {
    let Some(found) = target(steps, label, flow) else { return Some(Lack::Step) };
    let Place::Step { flow, entry } = found.place else { return None };
    let flow =
        flow.checked_sub(1).map_or(&steps.use_case.main, |at| &steps.use_case.branches[at].flow);
    flow.entries[entry].text.is_empty().then_some(Lack::Text)
}

fn advice(steps: &Steps, label: StepLabel) -> String {
    let main = &steps.use_case.main.entries;
    let last = main.iter().rev().take(2).find_map(|step| steps.label(step.label).number());
    let last = last.filter(|&last| last > 1).unwrap_or(main.len() as u32);
    match label.number() {
        Some(number) if number > last => format!("the main scenario ends at step {last}"),
        _ => "name one that exists".to_owned(),
    }
}

#[test]
fn sentences_and_empty_steps_are_checked_too() {
    RULE.assert_finds(
        "
Use case: A
  Steps:
    1. The user asks, as in step 9 of the wizard.
    3.
    4. The user repeats steps 1, 2 and 4.
                                 ^
  Extensions:
    3a. It is late.
    ^
      1. The system waits.
      2. Resume at step 2.
                        ^",
    );
}

#[test]
fn labels_conditions_and_resumes_are_followed() {
    RULE.assert_finds(
        "
Use case: A
  Steps:
    1. The user asks.
    2. The system answers.
    4. The user leaves.
  Extensions:
    2a. It is late.
      1. The system waits.
      2. Resume at step 2a1.
    3a. It is early.
    ^
      3a1. Resume at step 9.
                          ^
    A1: At step 7 it rains.
                ^
      Resume at step 8 of UC-2.
    2a1a. It is later.
    *a. It ends.",
    );
}

#[test]
fn unnumbered_steps_go_by_position() {
    RULE.assert_finds(
        "
Use case: A
  Steps:
    1. The user asks.
    1. The system answers.
  Extensions:
    2a. It is late.
    3a. It is early.
    ^",
    );
}
