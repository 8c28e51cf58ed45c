//! Finds the use cases in an outline, whatever format it came from.

mod actors;
mod branches;
mod fields;
mod labels;
mod marks;
pub(super) mod old;
pub(super) mod prose;
mod sections;
mod steps;
mod tables;

use rustc_hash::{FxHashMap, FxHashSet};

use self::old::{Block, Line};
use super::use_case::UseCase;
use crate::language::{BlockKind, ENGLISH, LANGUAGES, Language};
use crate::spec::NameKey;
use crate::text::words::{self, COLONS};

/// `untitled` names a use case that the document gives no name.
pub fn use_cases(blocks: Vec<Block>, untitled: &str, language: &Language) -> Vec<UseCase> {
    let lines = tables::unroll(blocks, language);
    let drafts = sections::split(&lines, language);
    let mut found: Vec<UseCase> =
        drafts.into_iter().filter_map(|draft| fields::use_case(draft, language)).collect();
    if let [only] = &mut found[..] {
        let name = labels::title(untitled, language);
        if only.id.is_empty() && only.title.is_empty() {
            (only.id, only.title) = (name.id, name.title);
        }
    }
    merge_summaries(found)
}

/// A document may sum a use case up in one chapter and spell it out in another.
fn merge_summaries(all: Vec<UseCase>) -> Vec<UseCase> {
    let key = |use_case: &UseCase| {
        NameKey::of(if use_case.title.is_empty() { &use_case.id } else { &use_case.title })
    };
    let full: FxHashSet<NameKey> = all.iter().filter(|it| !it.main.is_empty()).map(key).collect();
    let is_summary = |it: &UseCase| {
        it.main.is_empty()
            && it.branches.is_empty()
            && !it.name().is_empty()
            && full.contains(&key(it))
    };
    let (summaries, mut kept): (Vec<UseCase>, Vec<UseCase>) = all.into_iter().partition(is_summary);
    let places: FxHashMap<NameKey, usize> = kept.iter().map(key).zip(0..).collect();
    for summary in summaries {
        let full = &mut kept[places[&key(&summary)]];
        full.remarks.extend(summary.fields.iter().flat_map(|field| {
            field.entries.iter().map(|entry| format!("{}: {entry}", field.written))
        }));
        full.remarks.extend(summary.remarks);
        if full.actors.is_empty() {
            full.actors = summary.actors;
        }
    }
    kept
}

/// The language whose common words and labels the document uses most. A tie goes to English.
pub fn language(blocks: &[Block]) -> &'static Language {
    const SAMPLE: usize = 1000;
    const LABEL_WEIGHT: usize = 3;
    let mut lines = Vec::new();
    prose_lines(blocks, &mut lines);
    let sample: Vec<&str> =
        lines.iter().step_by(lines.len() / SAMPLE + 1).map(|line| line.text.as_str()).collect();
    let mut counts: FxHashMap<String, usize> = FxHashMap::default();
    for word in sample.iter().flat_map(|text| words::words(text).map(|word| word.of(text))) {
        *counts.entry(word.to_lowercase()).or_default() += 1;
    }
    let openings = || sample.iter().filter_map(|text| text.split(COLONS).next());
    let score = |language: &&'static Language| {
        let is_own = |written: &&str| {
            let is_label = |it: &Language| it.label(written, BlockKind::UseCase).is_some();
            is_label(language) && (*language == ENGLISH || !is_label(ENGLISH))
        };
        let common = language.document.common.iter().chain(language.system);
        common.filter_map(|&word| counts.get(word)).sum::<usize>()
            + LABEL_WEIGHT * openings().filter(is_own).count()
    };
    LANGUAGES.iter().copied().rev().max_by_key(score).unwrap_or(ENGLISH)
}

fn prose_lines<'a>(blocks: &'a [Block], out: &mut Vec<&'a Line>) {
    for block in blocks {
        match block {
            Block::Line(line) => out.extend(Some(line).filter(|line| !line.is_aside())),
            Block::Table(rows) => {
                rows.iter().flatten().for_each(|cell| prose_lines(&cell.blocks, out))
            }
        }
    }
}
