//! A document lays its use cases out alike, so those that were found show what the rest look like.

use rustc_hash::FxHashMap;

use super::Section;
use super::fields::field;
use super::titles::is_worded_as_title;
use crate::import::line::Line;
use crate::language::{Label, Language};
use crate::syntax::Look;

/// How a title is written, and the first two fields under it.
type Opening = (Look, u32, [Label; 2]);

/// The lines that open no section, though they and the fields below them are written just as two
/// or more use cases open.
pub fn overlooked_titles(sections: &[Section], lines: &[Line], language: &Language) -> Vec<usize> {
    let opening = |at| opening(lines, at, language);
    let mut counts: FxHashMap<Opening, usize> = FxHashMap::default();
    for section in sections.iter().filter(|it| !it.is_declared && it.has(Label::is_core)) {
        opening(section.lines.start).inspect(|&it| *counts.entry(it).or_default() += 1);
    }
    counts.retain(|_, count| *count > 1);
    if counts.is_empty() {
        return Vec::new();
    }
    let undeclared = sections
        .iter()
        .flat_map(|it| it.lines.clone().skip(1).filter(|at| !it.naming.contains(at)));
    undeclared.filter(|&at| opening(at).is_some_and(|it| counts.contains_key(&it))).collect()
}

/// The lines that opened a section with the words of two others. No three use cases have one name,
/// so those words are a label, such as "Feature summary".
pub fn false_titles(sections: &[Section], lines: &[Line]) -> Vec<usize> {
    let titles = || {
        let named = sections.iter().filter(|it| !it.title_says_so && it.has(Label::is_core));
        named
            .map(|it| it.lines.start)
            .filter(|&at| field(&lines[at]).is_none() && !lines[at].words().is_empty())
    };
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    titles().for_each(|at| *counts.entry(lines[at].words()).or_default() += 1);
    let total: usize = counts.values().sum();
    titles().filter(|&at| counts[lines[at].words()] > 2.max(total / 2)).collect()
}

fn opening(lines: &[Line], at: usize, language: &Language) -> Option<Opening> {
    const NEAR: usize = 8;
    let (title, below) = (&lines[at], &lines[at + 1..]);
    let first = field(below.first()?)?;
    if field(title).is_some() || !is_worded_as_title(title) {
        return None;
    }
    let second = below[1..].iter().take(NEAR).find_map(field)?;
    Some((title.look(language), title.indent, [first, second]))
}
