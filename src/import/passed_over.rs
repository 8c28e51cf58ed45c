//! What is in no use case and looks like one, so that its author can be told.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::item::Item;
use super::line::Line;
use super::names;
use super::sections::Section;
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

/// Adds the use cases that the document gives a number and a title, and describes nowhere.
pub fn add_named(
    found: &mut Vec<Traced>,
    sections: &[Section],
    items: &[Item],
    taken: &[Range<usize>],
    lines: &[Line],
) {
    let is_named = |it: &&Section| {
        it.title_says_so
            && !it.is_among_tests
            && !it.name.id.is_empty()
            && !it.name.title.is_empty()
    };
    let is_taken =
        |it: &&Section| taken.binary_search_by_key(&it.lines.start, |it| it.start).is_ok();
    let mut left = sections.iter().filter(is_named).filter(|it| !is_taken(it)).peekable();
    if left.peek().is_none() {
        return;
    }
    // A list of contents may spell an id another way, so its number is enough.
    let number = |id: &str| id.trim_start_matches(|c| !matches!(c, '1'..='9')).to_owned();
    let keys = |id: &str, title: &str| [number(id), words::key(title)];
    let names = items.iter().map(|it| keys(it.block.id().unwrap_or(""), it.block.title()));
    let mut known: FxHashSet<String> = names.flatten().collect();
    let groups: FxHashSet<usize> = sections.iter().filter_map(|it| it.parent).collect();
    for section in left.filter(|it| !groups.contains(&it.lines.start)) {
        let is_new = keys(&section.name.id, &section.name.title).map(|key| known.insert(key));
        let line = &lines[section.lines.start];
        if is_new == [true; 2] && !found.iter().any(|it| &**it == line.written()) {
            found.push(line.text.part(line.written()));
        }
    }
}

/// Adds each chapter such as "New use cases" that has several titled parts, and gave no use case.
pub fn add_chapters(
    found: &mut Vec<Traced>,
    items: &[Item],
    taken: &[Range<usize>],
    lines: &[Line],
) {
    const FEWEST_PARTS: usize = 3;
    let is_chapter =
        |&at: &usize| lines[at].level().is_some() && names::heads_several(lines[at].words());
    let mut titles = None;
    for start in (0..lines.len()).filter(is_chapter) {
        let level = lines[start].level();
        let is_inside = |line: &&Line| line.level().is_none() || line.level() > level;
        let next_taken = taken.get(taken.partition_point(|it| it.end <= start));
        let before_taken =
            &lines[start + 1..next_taken.map_or(lines.len(), |it| it.start.max(start + 1))];
        let inside = &before_taken[..before_taken.iter().take_while(is_inside).count()];
        let has_use_case = next_taken
            .is_some_and(|it| is_inside(&&lines[it.start]) && inside.len() == before_taken.len());
        if has_use_case {
            continue;
        }
        // They may be spelled out in another chapter.
        let titles: &FxHashSet<String> = titles
            .get_or_insert_with(|| items.iter().map(|it| words::key(it.block.title())).collect());
        let is_part = |two: &&[Line]| {
            let is_new_title =
                two[0].level().is_some() && !titles.contains(&words::key(two[0].words()));
            is_new_title
                && two[0].label().is_none()
                && two[1].level().is_none()
                && !two[1].is_aside()
        };
        if inside.windows(2).filter(is_part).count() >= FEWEST_PARTS {
            found.push(lines[start].text.part(lines[start].words()));
        }
    }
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

/// Numbered steps in which an actor and the system take turns, or an actor takes several.
fn starts_dialogue(lines: &[Line], language: &Language) -> bool {
    const REACH: usize = 24;
    if lines[0].step_label().number() != Some(1) {
        return false;
    }
    let below = lines[1..].iter().take(REACH).take_while(|it| it.step_label().number() != Some(1));
    let steps = lines[..1].iter().chain(below).filter(|it| it.step_label().number().is_some());
    let doers: Vec<Option<Doer>> = steps.map(|step| doer(step, language)).collect();
    let by_actor = doers.iter().filter(|&&it| it == Some(Doer::Actor)).count();
    (by_actor > 2 || by_actor > 0 && doers.contains(&Some(Doer::System)))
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
