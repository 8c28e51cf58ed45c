//! Counts of distinct things in prose. Each comes with the words that were counted.

use rustc_hash::FxHashSet;

use crate::language::Language;
use crate::spec::{Mention, Vocabulary};
use crate::text::{Span, words};

/// The first mention of each distinct entity and field.
pub fn information<'a>(mentions: impl Iterator<Item = &'a Mention>) -> Vec<Span> {
    let mut seen = FxHashSet::default();
    let is_new = |mention: &&Mention| match (mention.meaning.entity, mention.meaning.field) {
        (None, None) => false,
        (Some(entity), _) => seen.insert((true, entity)),
        (None, Some(field)) => seen.insert((false, field)),
    };
    mentions.filter(is_new).map(|mention| mention.span).collect()
}

/// One mention for each distinct entity that is named directly or by a field.
pub fn entities<'a>(
    mentions: impl Iterator<Item = &'a Mention>,
    vocabulary: &Vocabulary,
) -> Vec<Span> {
    let mut named = FxHashSet::default();
    let mut counted = Vec::new();
    let mut shared: Vec<(u32, Span)> = Vec::new();
    for mention in mentions {
        let entity = match (mention.meaning.entity, mention.meaning.field) {
            (Some(entity), _) => entity,
            (None, Some(field)) => match vocabulary.fields[field as usize].1[..] {
                [owner] => owner,
                _ => {
                    shared.push((field, mention.span));
                    continue;
                }
            },
            (None, None) => continue,
        };
        if named.insert(entity) {
            counted.push(mention.span);
        }
    }
    shared.sort();
    shared.dedup_by_key(|(field, _)| *field);
    let owners = |field: u32| vocabulary.fields[field as usize].1.as_slice();
    shared.retain(|&(field, _)| !owners(field).iter().any(|owner| named.contains(owner)));
    let needed = fewest_owners(&shared.iter().map(|&(field, _)| owners(field)).collect::<Vec<_>>());
    counted.extend(shared.iter().take(needed).map(|&(_, span)| span));
    counted
}

/// The fewest entities that account for fields which several entities share. Taking the true
/// minimum keeps the promise that one more step never lowers a count.
fn fewest_owners(fields: &[&[u32]]) -> usize {
    const MOST_SEARCHED: usize = 12;
    if fields.len() <= 1 {
        return fields.len();
    }
    let searched = &fields[..fields.len().min(MOST_SEARCHED)];
    let covered_by = |owner: &u32| {
        let has = |(_, owners): &(usize, &&[u32])| owners.binary_search(owner).is_ok();
        searched.iter().enumerate().filter(has).map(|(bit, _)| 1_usize << bit).sum::<usize>()
    };
    let covers: FxHashSet<usize> = searched.iter().copied().flatten().map(covered_by).collect();
    let mut fewest = vec![0; 1 << searched.len()];
    for open in 1..fewest.len() {
        let helpful = covers.iter().filter(|&&cover| cover & open != 0);
        fewest[open] = 1 + helpful.map(|cover| fewest[open & !cover]).min().unwrap_or(0);
    }
    fewest[fewest.len() - 1] + fields.len() - searched.len()
}

/// Each "and" or "or" outside names and parentheses, and each comma of such a list.
pub fn joints(source: &str, text: Span, names: &[Mention], language: &Language) -> Vec<Span> {
    let mut found = Vec::new();
    let mut commas = Vec::new();
    let mut names = names.iter().peekable();
    let (mut depth, mut read) = (0_u32, text.start);
    for word in words::words(text.of(source)).map(|word| word.shifted(text.start)) {
        if word.start < read {
            continue;
        }
        let gap = Span { start: read, end: word.start };
        let before_gap = commas.len();
        read_gap(source, gap, &mut depth, &mut commas);
        read = word.end;
        while names.next_if(|name| name.span.end <= word.start).is_some() {}
        if let Some(name) = names.peek().filter(|name| name.span.contains(word)) {
            read = name.span.end;
        } else if let Some(rest) = words::strip_phrase(
            &source[word.start as usize..text.end as usize],
            language.conjunctions,
        )
        .filter(|_| depth == 0)
        {
            let joint = Span::locate(
                words::trim(&source[word.start as usize..text.end as usize - rest.len()]),
                source,
            );
            // The comma of ", and" joins nothing of its own.
            commas.truncate(before_gap);
            found.append(&mut commas);
            found.push(joint);
            read = joint.end;
        }
    }
    found
}

/// Follows the punctuation between two words.
fn read_gap(source: &str, gap: Span, depth: &mut u32, commas: &mut Vec<Span>) {
    let text = gap.of(source);
    let in_number =
        text.len() == 1 && source[gap.end as usize..].starts_with(|c: char| c.is_ascii_digit());
    let before_comment = text.split_once("//").map_or(text, |(before, _)| before);
    for (at, character) in before_comment.char_indices().filter(|_| !in_number || text == "(") {
        match character {
            '(' | '（' => *depth += 1,
            ')' | '）' => *depth = depth.saturating_sub(1),
            ',' | '，' | '、' if *depth == 0 => {
                commas.push(Span::new(at, at + character.len_utf8()).shifted(gap.start))
            }
            '.' | ';' | ':' | '。' | '；' if *depth == 0 => commas.clear(),
            _ => {}
        }
    }
}
