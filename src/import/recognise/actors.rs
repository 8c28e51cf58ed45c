//! The names in a list of actors.

use super::prose;
use crate::language::{ENGLISH, Language};
use crate::text::words::{self, COLONS, strip_phrase};

/// The names on a line, and whether the line says nothing else.
pub fn names(text: &str, language: &Language) -> (Vec<String>, bool) {
    const MOST_WORDS: usize = 5;
    let leads = |text| {
        [language, ENGLISH].iter().find_map(|it| strip_phrase(text, it.document.actor_leads))
    };
    let is_role =
        |role| leads(role).is_some() || super::labels::meaning(role, true, language).is_some();
    let text =
        text.split_once(COLONS).filter(|(role, _)| is_role(*role)).map_or(text, |(_, names)| names);
    let end =
        [":", "：", " - ", " – ", " — ", " | "].iter().filter_map(|mark| text.find(mark)).min();
    let mut is_all = end.is_none() && !text.contains('(');
    let mut found = Vec::new();
    for part in crate::spec::split_list(&text[..end.unwrap_or(text.len())])
        .flat_map(|part| joined(part, language))
    {
        let name = words::trim(part.split(['(', '（']).next().unwrap_or(part))
            .trim_end_matches(['.', '。']);
        let name = leads(name)
            .filter(|rest| name[..name.len() - rest.len()].trim().contains(' '))
            .unwrap_or(name);
        let name = prose::without_article(name, language);
        if name.split_whitespace().count() > MOST_WORDS {
            is_all = false;
        } else if prose::is_filled(name, language) {
            found.push(words::one_line(name));
        }
    }
    (found, is_all)
}

/// "Member and Clerk", "Member/Clerk".
fn joined<'a>(text: &'a str, language: &Language) -> Vec<&'a str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    let searched = text.split(['(', '（']).next().unwrap_or(text);
    for joint in words::find_phrases(searched, language.conjunctions) {
        if let Some(part) = searched
            .get(start..joint.start as usize)
            .filter(|part| !part.trim().is_empty() || joint.end > 2)
        {
            parts.push(part);
            start = joint.end as usize;
        }
    }
    parts.push(&searched[start..]);
    parts.into_iter().flat_map(|part| part.split(['/', '&'])).collect()
}
