//! Which language a document is in.

use rustc_hash::FxHashMap;

use super::outline::{Block, Kind};
use crate::language::{BlockKind, ENGLISH, LANGUAGES, Language};
use crate::text::words::{self, COLONS};

/// The language whose common words and labels the document uses most. A tie goes to English.
pub fn language(blocks: &[Block]) -> &'static Language {
    const SAMPLE: usize = 1000;
    const LABEL_WEIGHT: usize = 3;
    let mut lines = Vec::new();
    prose_lines(blocks, &mut lines);
    let sample: Vec<&str> = lines.iter().copied().step_by(lines.len() / SAMPLE + 1).collect();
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

fn prose_lines<'a>(blocks: &'a [Block], out: &mut Vec<&'a str>) {
    for block in blocks {
        match block {
            Block::Line(line)
                if matches!(line.kind, Kind::Picture | Kind::Unread | Kind::Aside) => {}
            Block::Line(line) => out.push(&line.text),
            Block::Table(rows) => {
                rows.iter().flatten().for_each(|cell| prose_lines(&cell.blocks, out))
            }
        }
    }
}
