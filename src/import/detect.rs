//! Which language a document is in.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::outline::{Block, Kind};
use crate::language::{BlockKind, ENGLISH, LANGUAGES, Language};
use crate::syntax::is_short;
use crate::text::words::{self, COLONS};

/// The language whose common words and labels the document uses most. A tie goes to English.
pub fn language(blocks: &[Block]) -> &'static Language {
    const SMALL_SAMPLE: usize = 24;
    const SAMPLE: usize = 1000;
    let mut lines = Vec::new();
    prose_lines(blocks, &mut lines);
    let ranked = |most: usize| {
        let sample: Vec<&str> = lines.iter().copied().step_by(lines.len() / most + 1).collect();
        let mut scores = scores(&sample);
        scores.sort_by_key(|&(score, _)| std::cmp::Reverse(score));
        scores
    };
    // A few lines from all over the document mostly settle it.
    match ranked(SMALL_SAMPLE)[..] {
        [(best, language), (next, _), ..] if best >= 20 + 2 * next => language,
        _ => ranked(SAMPLE)[0].1,
    }
}

fn scores(lines: &[&str]) -> Vec<(usize, &'static Language)> {
    const LABEL_WEIGHT: usize = 3;
    static COMMON: LazyLock<Vec<FxHashSet<u64>>> = LazyLock::new(|| {
        let of = |it: &&Language| {
            it.document.common.iter().chain(it.system).map(|it| words::fingerprint(it)).collect()
        };
        LANGUAGES.iter().map(of).collect()
    });
    let all = lines.iter().flat_map(|text| words::words(text).map(|word| word.of(text)));
    let all: Vec<u64> = all.map(words::fingerprint).collect();
    let mut openings: FxHashMap<&str, usize> = FxHashMap::default();
    for opening in lines.iter().filter_map(|text| text.split(COLONS).next()) {
        if is_short(opening) {
            *openings.entry(opening).or_default() += 1;
        }
    }
    let is_label = |it: &Language, written| it.label(written, BlockKind::UseCase).is_some();
    let (english, others): (Vec<_>, Vec<_>) =
        openings.into_iter().partition(|it| is_label(ENGLISH, it.0));
    let score = |(&language, common): (&&'static Language, &FxHashSet<u64>)| {
        let labels: usize = match language == ENGLISH {
            true => english.iter().map(|it| it.1).sum(),
            false => others.iter().filter(|it| is_label(language, it.0)).map(|it| it.1).sum(),
        };
        (all.iter().filter(|word| common.contains(word)).count() + LABEL_WEIGHT * labels, language)
    };
    LANGUAGES.iter().zip(&*COMMON).map(score).collect()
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
