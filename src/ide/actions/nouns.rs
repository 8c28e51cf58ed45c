//! Guesses at the things that English steps are about.

use rustc_hash::FxHashMap;

use crate::language::{ENGLISH, Language, Phrases, english, inflect};
use crate::project::Project;
use crate::size::Size;
use crate::spec::Block;
use crate::text::{Span, words};

fn is_among(word: &str, list: Phrases) -> bool {
    list.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// The last word of each phrase such as "the overdue invoice" that is no subject and no known name.
pub fn in_text<'a>(
    block: &'a Block,
    size: &'a Size,
    text: Span,
    language: &Language,
) -> impl Iterator<Item = Span> + 'a {
    const LONGEST: usize = 3;
    let prose = if language == ENGLISH { block.slice(text) } else { "" };
    let all: Vec<Span> = words::words(prose).map(|word| word.shifted(text.start)).collect();
    let heads = (1..all.len()).filter_map(move |at| {
        is_among(block.slice(all[at]), ENGLISH.noun_words().determiners).then_some(())?;
        let carries_on = |(index, pair): &(usize, &[Span])| {
            let (gap, word) =
                (Span { start: pair[0].end, end: pair[1].start }, block.slice(pair[1]));
            let is_verb = *index > 0 && english::is_past_or_adverb(word);
            words::trim(block.slice(gap)).is_empty()
                && !is_verb
                && !is_among(word, english::PHRASE_ENDS)
                && !is_among(word, ENGLISH.noun_words().determiners)
        };
        all[at..]
            .windows(2)
            .take(LONGEST)
            .enumerate()
            .take_while(carries_on)
            .last()
            .map(|(_, pair)| pair[1])
    });
    heads.filter(move |&head| {
        let word = singular(block.slice(head));
        let next = size.mentions.partition_point(|mention| mention.span.end < head.end);
        let is_known = size.mentions.get(next).is_some_and(|mention| mention.span.contains(head))
            || size
                .actors
                .iter()
                .any(|actor| block.slice(actor.name).to_lowercase().ends_with(&word));
        word.len() > 2
            && word.chars().all(char::is_alphabetic)
            && !is_known
            && !is_among(&word, english::GENERAL_NOUNS)
    })
}

/// In lower case.
pub fn singular(word: &str) -> String {
    inflect::singular(&word.to_lowercase(), ENGLISH)
}

/// The nouns that the most steps share, most frequent first.
pub fn recurring(project: &Project) -> Vec<String> {
    const FEWEST_USES: usize = 3;
    const MOST_OFFERED: usize = 8;
    /// An even sample of about this many use cases keeps it quick in any project.
    const SAMPLE: usize = 100;
    const MOST_STEPS: usize = 100;
    let blocks: usize = project.files.iter().map(|file| file.blocks.len()).sum();
    let mut uses: FxHashMap<String, usize> = FxHashMap::default();
    for (_, placed) in project.blocks().step_by(blocks / SAMPLE + 1) {
        let (block, Some(size)) = (placed.block(), placed.size()) else { continue };
        for step in size.steps.iter().take(MOST_STEPS) {
            for noun in in_text(block, size, step.text, project.context.language()) {
                *uses.entry(singular(block.slice(noun))).or_default() += 1;
            }
        }
    }
    let mut nouns: Vec<_> = uses.into_iter().filter(|&(_, uses)| uses >= FEWEST_USES).collect();
    nouns.sort_by(|(one, ones), (other, others)| others.cmp(ones).then(one.cmp(other)));
    nouns.iter().take(MOST_OFFERED).map(|(noun, _)| words::capitalised(noun)).collect()
}
