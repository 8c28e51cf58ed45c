//! What opens an item: `3. `, `- `, `Step 3: `. One that the user types replaces the one from Enter.

use super::draft::Draft;
use super::list::{Item, indent};
use crate::language::{BlockKind, Language};
use crate::syntax::{Lexed, Lexer, NodeKind, StepLabel, is_use_case_id};
use crate::text::{Span, words};

/// Stands in for an item's text, since an empty bullet is no item to the parser.
pub const SOME_TEXT: &str = "Text.";

pub struct Marker<'a> {
    /// Empty for a bullet.
    pub label: StepLabel<'a>,
    /// False for the `3` of "3 The user pays", which may as well open a sentence.
    is_sure: bool,
}

/// As a line of a use case.
pub fn lexed(source: &str, language: &Language) -> Lexed {
    Lexer { source, kind: BlockKind::UseCase, language }.line(Span::new(0, source.len()))
}

impl<'a> Marker<'a> {
    /// The one that `text` opens with, and its length.
    pub fn opening(text: &'a str, language: &Language) -> Option<(Self, usize)> {
        let line = lexed(&[text, SOME_TEXT].concat(), language);
        let label = StepLabel(text.get(line.step_label.range()).unwrap_or_default());
        let marker = Self { label, is_sure: line.closed || label.0.is_empty() };
        line.is_item().then_some((marker, line.text.start as usize))
    }

    /// The one that is all of `text`.
    pub fn of(text: &'a str, language: &Language) -> Option<Self> {
        Self::opening(text, language).filter(|(_, length)| *length == text.len()).map(|it| it.0)
    }

    pub fn opens(text: &str, language: &Language) -> bool {
        Marker::opening(text, language).is_some_and(|(marker, _)| marker.is_sure)
    }
}

/// Each way to read a line as a marker and what was typed after it, the longest marker first.
pub fn typed_after_marker<'a>(line: &'a str, language: &Language) -> impl Iterator<Item = &'a str> {
    const LONGEST: usize = 32;
    let line = line.trim_start_matches(words::is_space);
    let spaces = line.rmatch_indices(' ').filter(|(at, _)| *at < LONGEST);
    let parts = spaces.map(|(at, _)| line.split_at(at + 1));
    let is_pair = move |(marker, rest): &(&str, &str)| {
        rest.starts_with(|it| it != ' ') && Marker::of(marker, language).is_some()
    };
    parts.filter(is_pair).map(|(_, rest)| rest)
}

/// The draft with [`SOME_TEXT`] for its last bytes, so that its line can be looked at as an item.
pub fn filled(draft: &Draft, length: usize) -> Draft {
    let mut trial = draft.clone();
    trial.type_over(trial.back(length), SOME_TEXT);
    trial
}

pub fn after_space(draft: &mut Draft) -> Option<()> {
    const COMMENT: &str = "// ";
    let language = draft.language();
    let above = draft.line_above().to_owned();
    let above = StepLabel(lexed(&above, language).step_label.of(&above));
    let is_meant = |marker: Marker| marker.is_sure || is_next_detail(marker.label, above);
    let is_marker = |own: &&str| *own == COMMENT || Marker::of(own, language).is_some_and(is_meant);
    let own = typed_after_marker(draft.before(), language).find(is_marker)?.to_owned();
    let label = Marker::of(&own, language).map_or(StepLabel(""), |marker| marker.label);
    let mut trial = filled(draft, own.len());
    let project = trial.project();
    let item = Item::starting_at(&project, trial.file, trial.cursor)?;
    if opens_sentence(label, &item) || opens_range(&own, label, &item) {
        return None;
    }
    let opens_branch = label.is_of_branch() && !item.is_in_series(label);
    let is_in_branch = item.parent().kind == NodeKind::Branch;
    let depth =
        indent(item.tree, if opens_branch && is_in_branch { item.parent() } else { item.node() });
    let is_detail = is_next_detail(label, above) && !item.is_in_series(label);
    if opens_branch || is_detail || own == COMMENT || item.gives_up_number_for(label) {
        trial.apply(&item.closed_up().unwrap_or_default());
    }
    trial.retype_line(&[depth, &own].concat());
    *draft = trial;
    Some(())
}

/// `3.1` below `3.`, or `3.2` below `3.1`. Any other, such as "2.5 litres", may open a sentence.
fn is_next_detail(label: StepLabel, above: StepLabel) -> bool {
    let Some(position) = label.position().filter(|_| !label.stem().is_empty()) else {
        return false;
    };
    let stem = StepLabel(label.stem());
    match position {
        1 => stem == above,
        _ => stem == StepLabel(above.stem()) && above.position() == position.checked_sub(1),
    }
}

/// "3 - 5 notes come out", unless the `3 - ` repeats the item's number in a list that may be of that style.
fn opens_range(typed: &str, label: StepLabel, item: &Item) -> bool {
    let has_dash = |marker: &str| marker.trim_end().ends_with(['-', '–', '—']);
    let may_be_style = has_dash(&item.opening(None)) || item.siblings().count() == 1;
    let is_own = may_be_style && (label == item.label() || item.label().0.is_empty());
    label.number().is_some() && has_dash(typed) && !is_own
}

/// "3. A. Smith signs", "3. UC-2: Pay" and "- BR-1: Limit" have one marker each.
fn opens_sentence(label: StepLabel, item: &Item) -> bool {
    if label.is_letter() {
        return label.0.contains(char::is_uppercase);
    }
    let may_name_branch = item.parent().kind == NodeKind::Branch && !is_use_case_id(label.0);
    label.is_named() && !may_name_branch && !item.is_in_series(label)
}
