//! What is in no use case and looks like one, so that its author can be told.

use std::ops::Range;

use super::line::Line;
use super::names;
use crate::language::{Label, Language};
use crate::text::{Traced, words};

/// One line for each such part of the document: its title, or else where its steps start.
/// `taken` are the lines of the use cases, in order.
pub fn find(lines: &[Line], taken: &[Range<usize>], language: &Language) -> Vec<Traced> {
    let starts = [0].into_iter().chain(taken.iter().map(|it| it.end));
    let ends = taken.iter().map(|it| it.start).chain([lines.len()]);
    let is_inside = |_: &Line, next: &Line| next.level().is_none() || next.label().is_some();
    let parts = starts.zip(ends).flat_map(|(start, end)| lines[start..end].chunk_by(is_inside));
    let found = parts.filter_map(|part| telling_line(part, language));
    found.map(|line| line.text.part(line.written())).collect()
}

fn telling_line<'a>(part: &'a [Line], language: &Language) -> Option<&'a Line> {
    const NEAR: usize = 4;
    let is_start = |&at: &usize| {
        starts_labelled_flow(&part[at..], language) || starts_dialogue(&part[at..], language)
    };
    let start = (0..part.len()).find(is_start)?;
    let is_title =
        |line: &&Line| line.stands_out() && line.label().is_none() && !line.words().is_empty();
    let title = part[..start].iter().rev().take(NEAR).find(is_title);
    let is_test = [&part[0]]
        .into_iter()
        .chain(title)
        .any(|it| it.stands_out() && names::is_about_tests(it.words(), language));
    (!is_test).then(|| title.unwrap_or(&part[start]))
}

/// "Main flow" or "Alternative flows", and a numbered step under it.
fn starts_labelled_flow(lines: &[Line], language: &Language) -> bool {
    let names_flow = lines[0].label().is_some_and(|it| it.holds_steps() && it != Label::Flow)
        && language.names_flow(lines[0].words());
    let is_step = |line: &Line| !line.step_label().0.is_empty() && doer(line, language).is_some();
    names_flow && lines[1..].iter().take(3).any(is_step)
}

/// Numbered steps in which an actor and the system take turns.
fn starts_dialogue(lines: &[Line], language: &Language) -> bool {
    const REACH: usize = 24;
    if lines[0].step_label().number() != Some(1) {
        return false;
    }
    let below = lines[1..].iter().take(REACH).take_while(|it| it.step_label().number() != Some(1));
    let steps = lines[..1].iter().chain(below).filter(|it| it.step_label().number().is_some());
    let doers: Vec<Option<Doer>> = steps.map(|step| doer(step, language)).collect();
    doers.contains(&Some(Doer::Actor))
        && doers.contains(&Some(Doer::System))
        && 2 * doers.iter().flatten().count() >= doers.len()
}

#[derive(Clone, Copy, PartialEq)]
enum Doer {
    Actor,
    System,
}

/// Who acts in a step. Nobody does in "User guide" or "The system shall log it".
fn doer(line: &Line, language: &Language) -> Option<Doer> {
    let (lexer, text) = (line.lexer(language), line.lexed.text);
    let is_sentence = words::words(line.words()).nth(2).is_some() && !line.stands_out();
    match () {
        _ if !is_sentence || !lexer.is_action(text, &[]) => None,
        _ if lexer.is_about_system(text) => Some(Doer::System),
        _ if lexer.is_about(text, &[]) || lexer.has_verb(text, language.document.actor_verbs) => {
            Some(Doer::Actor)
        }
        _ => None,
    }
}
