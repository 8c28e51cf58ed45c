//! What a `Status`, a `Priority` and the title of a `Work` block mean, as people write them.

mod words;

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use crate::text::words::{plain_key, words as word_spans};
use words::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Done,
    /// The only status that is left out of the totals.
    Dropped,
    /// `draft`, `in progress`, `partly done`
    Open,
    /// `postponed`, `on hold`
    Deferred,
    /// `to be removed`, `cancelled?`
    PerhapsDropped,
    /// A value of the team's own.
    Unknown,
}

/// The most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    Must,
    High,
    Should,
    Medium,
    Could,
    Low,
    Lowest,
    Wont,
}

struct Word {
    key: String,
    /// The spaces and punctuation up to the next word.
    gap: String,
}

fn split(text: &str) -> Vec<Word> {
    let text = text.replace(['\'', '’', '´'], "");
    let word = |span: crate::text::Span| {
        let after = &text[span.end as usize..];
        let gap = &after[..after.find(char::is_alphanumeric).unwrap_or(after.len())];
        Word { key: plain_key(span.of(&text)), gap: gap.to_owned() }
    };
    word_spans(&text).map(word).collect()
}

fn joined(words: &[Word]) -> String {
    words.iter().map(|word| word.key.as_str()).collect::<Vec<_>>().join(" ")
}

/// Phrases with commas between them.
struct Words {
    written: &'static str,
    keys: OnceLock<FxHashSet<String>>,
}

impl Words {
    const fn new(written: &'static str) -> Self {
        Self { written, keys: OnceLock::new() }
    }

    /// How many of `words` the longest phrase that opens them takes.
    fn opening(&self, words: &[Word]) -> Option<usize> {
        const LONGEST: usize = 5;
        const ENDINGS: &[&str] = &["", "a", "e", "i", "o", "s", "as", "es", "os"];
        let forms = |phrase: &str| {
            let (stem, count) =
                (joined(&split(phrase)), if phrase.ends_with('+') { ENDINGS.len() } else { 1 });
            ENDINGS[..count].iter().map(move |ending| format!("{stem}{ending}"))
        };
        let keys = self.keys.get_or_init(|| self.written.split(',').flat_map(forms).collect());
        (1..=words.len().min(LONGEST)).rev().find(|&count| keys.contains(&joined(&words[..count])))
    }

    /// What follows the opening phrase or, where there is none, all of `words`.
    fn skip<'a>(&self, words: &'a [Word]) -> &'a [Word] {
        &words[self.opening(words).unwrap_or(0)..]
    }

    /// Whether a phrase stands anywhere in `words`, with no `not` before it.
    fn is_asserted(&self, words: &[Word]) -> bool {
        let is_negated =
            |at| (0..at).any(|from| NEGATIONS.opening(&words[from..at]) == Some(at - from));
        (0..words.len()).any(|at| self.opening(&words[at..]).is_some() && !is_negated(at))
    }

    /// What follows the opening phrase, if that is only a remark. `Dropped in v2` and
    /// `dropped // too dear` have one, and `Complete rewrite` has not.
    fn remark<'a>(&self, words: &'a [Word]) -> Option<&'a [Word]> {
        let (phrase, rest) = words.split_at(self.opening(words)?);
        let gap = phrase.last()?.gap.trim();
        let is_date_or_version = |word: &Word| word.key.contains(|c: char| c.is_ascii_digit());
        let is_remark = !gap.is_empty()
            || HEDGES.opening(rest).is_some()
            || rest.first().is_none_or(is_date_or_version)
            || LINKS.opening(rest).is_some();
        (is_remark && !gap.starts_with(['?', '？']) && !gap.starts_with("(?")).then_some(rest)
    }
}

impl Status {
    pub fn of(text: &str) -> Self {
        const MOST_WORDS: usize = 24;
        // `cancelled -> approved` and `~~cancelled~~ approved` end with the status that holds.
        let latest = text.rsplit(['>', '→', '~']).next().unwrap_or(text);
        let mut all = split(latest);
        if ![&OPEN, &DONE, &DROPPED].iter().any(|it| it.opening(&all) == Some(all.len())) {
            all = split(text);
        }
        all.truncate(MOST_WORDS);
        // Workflows number their states: `5 - Done`.
        let numbers = all.iter().take_while(|word| word.key.parse::<u32>().is_ok()).count();
        let words = LEADS.skip(&all[numbers..]);
        let is_open = OPEN.opening(words).is_some() || REVIVALS.is_asserted(words);
        // `dropped (maybe later)` is dropped, but `dropped (partly)` and `dropped except export` are not.
        let is_hedged = |remark: &[Word]| {
            let is_unmarked = words[words.len() - remark.len() - 1].gap.trim().is_empty();
            HEDGES.opening(remark).is_some_and(|count| is_unmarked || count == remark.len())
        };
        if !is_open && DROPPED.remark(words).is_some_and(|remark| !is_hedged(remark)) {
            return Self::Dropped;
        }
        if let Some(remark) = DONE.remark(words).filter(|_| !is_open) {
            return Self::of_done(&all, remark);
        }
        if DROPPED.is_asserted(words) && DEFERRED.opening(words).is_none() {
            Self::PerhapsDropped
        } else if DEFERRED.is_asserted(words) {
            Self::Deferred
        } else if is_open || NEGATIONS.opening(words).or(HEDGES.opening(words)).is_some() {
            Self::Open
        } else {
            Self::Unknown
        }
    }

    /// A remark can undo a word for finished: `closed as duplicate`, `done (80%)`, `done except export`.
    fn of_done(all: &[Word], remark: &[Word]) -> Self {
        let reason = LINKS.skip(remark);
        let is_part =
            |word: &Word| word.gap.trim_start().starts_with(['%', '％']) && word.key != "100";
        // In `done (20% over)` the percentage is about something else.
        let is_about_progress = DONE.skip(reason.get(1..).unwrap_or_default()).is_empty();
        let is_partial = all
            .first()
            .into_iter()
            .chain(reason.first().filter(|_| is_about_progress))
            .any(is_part);
        let ends_reason =
            |count: usize| count == reason.len() || !reason[count - 1].gap.trim().is_empty();
        if DROPPED.opening(reason).is_some_and(ends_reason) {
            Self::Dropped
        } else if is_partial || HEDGES.opening(remark).is_some() {
            Self::Open
        } else {
            Self::Done
        }
    }

    /// The words for done and dropped that an unknown status may be a misspelling of.
    pub fn spellings() -> impl Iterator<Item = &'static str> {
        let phrases = [&DONE, &DROPPED].into_iter().flat_map(|words| words.written.split(','));
        phrases.map(str::trim).filter(|phrase| !phrase.ends_with('+'))
    }
}

impl Priority {
    /// A word decides (`2 - High`), and else a number (`P1`, `Prio 2`). Any other value is medium.
    pub fn of(text: &str) -> Self {
        let words = split(text);
        let named = |from: usize| {
            let found = PRIORITIES
                .iter()
                .filter_map(|(rank, list)| Some((list.opening(&words[from..])?, *rank)));
            let (length, rank) = found.max()?;
            let is_negated = from > 0 && NEGATIONS.opening(&words[from - 1..]).is_some();
            // A letter counts only at the start, or `Prio 2 (a wish)` would be an A.
            let is_stray = from > 0 && length == 1 && words[from].key.len() < 3;
            (!is_stray).then_some(if is_negated { Self::Low } else { rank })
        };
        let number =
            text.split(|c: char| !c.is_ascii_digit()).find_map(|it| it.parse::<u32>().ok());
        let numbered = number.map(|number| match number {
            0 | 1 => Self::Must,
            2 => Self::Should,
            3 => Self::Could,
            4 => Self::Low,
            _ => Self::Lowest,
        });
        if DROPPED.opening(&words).is_some() {
            return Self::Wont;
        }
        (0..words.len().min(3)).find_map(named).or(numbered).unwrap_or(Self::Medium)
    }

    /// Reads one of a project's priorities. Beside the letters for high and low, `M` is no must.
    pub fn among<'a>(mut all: impl Iterator<Item = &'a str>) -> fn(&str) -> Self {
        match all.any(|value| ["h", "l", "n", "a", "b"].contains(&plain_key(value).as_str())) {
            true => |text| if matches!(text, "m" | "M") { Self::Medium } else { Self::of(text) },
            false => Self::of,
        }
    }
}

/// Whether a title names management or testing as such: `Testing of R1` does, and
/// `Test data migration` and `User management` do not.
pub fn is_overhead(title: &str) -> bool {
    let words = split(title);
    let is_and =
        |word: &Word| super::LANGUAGES.iter().any(|it| it.conjunctions.contains(&&*word.key));
    let opens_part = |at: usize| {
        at == 0 || words[at - 1].gap.contains([',', '&', '/', '+', '、']) || is_and(&words[at - 1])
    };
    (0..words.len()).any(|at| opens_part(at) && OVERHEADS.remark(&words[at..]).is_some())
}
