//! What is in no use case and looks like one, so that its author can be told.

use std::ops::Range;

use super::line::Line;
use super::names;
use super::sections::Section;
use crate::language::{Label, Language};
use crate::text::Traced;

/// One line for each such part: its title, or else its first step. `taken` are the use cases' lines.
pub fn find(
    lines: &[Line],
    sections: &[Section],
    taken: &[Range<usize>],
    language: &Language,
) -> Vec<Traced> {
    let starts =
        [0].into_iter().chain(sections.iter().flat_map(|it| [it.lines.start, it.lines.end]));
    let mut cuts: Vec<usize> = starts.chain([lines.len()]).collect();
    cuts.dedup();
    let is_taken = |start: usize| taken.binary_search_by_key(&start, |it| it.start).is_ok();
    let parts = cuts.windows(2).filter(|cut| !is_taken(cut[0])).map(|cut| &lines[cut[0]..cut[1]]);
    let found = parts.filter_map(|part| telling_line(part, language));
    found.map(|line| line.text.part(line.written())).collect()
}

fn telling_line<'a>(part: &'a [Line], language: &Language) -> Option<&'a Line> {
    const NEAR: usize = 3;
    let title = &part[0];
    if title.stands_out() && names::is_about_tests(title.words(), language) {
        return None;
    }
    let start = (0..part.len()).find(|&at| starts_flow(&part[at..], language))?;
    let has_title = title.stands_out() && !title.words().is_empty() && start <= NEAR;
    Some(if has_title { title } else { &part[start] })
}

/// Whether these lines open with numbered steps in which an actor and the system take turns, or
/// with the label of a main scenario and steps under it.
fn starts_flow(lines: &[Line], language: &Language) -> bool {
    const REACH: usize = 24;
    let acts =
        |line: &&Line| line.is_item() && line.lexer(language).is_action(line.lexed.text, &[]);
    if lines[0].label().is_some_and(|it| it == Label::MainScenario || it.holds_branches())
        && lines[0].lexed.caption.is_some_and(|it| it.is_exact)
        && language.names_flow(lines[0].words())
    {
        let mut below = lines[1..].iter().take(3);
        return below
            .any(|it| acts(&it) && !it.step_label().0.is_empty() && names_doer(it, language));
    }
    if lines[0].step_label().number() != Some(1) {
        return false;
    }
    let list = || {
        let goes_on = |it: &&Line| it.level().is_none() && it.step_label().number() != Some(1);
        lines[..1]
            .iter()
            .chain(lines[1..].iter().take(REACH).take_while(goes_on))
            .filter(|it| it.step_label().number().is_some())
    };
    let by_system =
        list().filter(acts).filter(|it| it.lexer(language).is_about_system(it.lexed.text)).count();
    let by_actor =
        list().filter(acts).filter(|it| it.lexer(language).is_about(it.lexed.text, &[])).count();
    by_actor > 0 && by_system > 0 && 2 * list().filter(acts).count() >= list().count()
}

fn names_doer(line: &Line, language: &Language) -> bool {
    let lexer = line.lexer(language);
    lexer.is_about_system(line.lexed.text) || lexer.is_about(line.lexed.text, &[])
}
