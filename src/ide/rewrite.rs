//! Formatting and fixing a whole file, as small edits that leave the cursor and folds in place.

use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

use crate::analysis::Analysis;
use crate::analysis::fix::fix_all;
use crate::lint::conflicts;
use crate::project::Project;
use crate::syntax;
use crate::text::{Edit, Span, lines};

/// After this long the comparison settles for larger edits, which give the same text.
const PATIENCE: Duration = Duration::from_millis(200);

/// Why a file must be left as it is, as a sentence for the user.
pub fn refusal(project: &Project, file: u32) -> Option<String> {
    let (marker, source) = (conflicts(project, file).first()?, &project.files[file as usize]);
    let line = source.lines().line(marker.start) + 1;
    Some(format!("`{}` has a merge conflict at line {line}; resolve it first.", source.path))
}

pub fn format(project: &Project, file: u32) -> Vec<Edit> {
    if refusal(project, file).is_some() {
        return Vec::new();
    }
    let text = &project.files[file as usize].text;
    edits_between(text, &syntax::format(text, project.context.language()))
}

/// What `check --fix` does to this file.
pub fn fix(analysis: &Analysis, file: u32) -> Vec<Edit> {
    let text = |analysis: &Analysis| analysis.project.files[file as usize].text.clone();
    let fixed = fix_all(analysis, |other| other == file);
    fixed.map(|fixed| edits_between(&text(analysis), &text(&fixed))).unwrap_or_default()
}

pub(super) fn edits_between(old: &str, new: &str) -> Vec<Edit> {
    let starts = |text: &str| {
        lines(text).map(|line| line.start as usize).chain([text.len()]).collect::<Vec<_>>()
    };
    let (old_starts, new_starts) = (starts(old), starts(new));
    // Lines pair by their words, so a file whose every indent changes still pairs line by line.
    let [old_words, new_words] =
        [old, new].map(|text| lines(text).map(|line| line.of(text).trim()).collect::<Vec<_>>());
    let deadline = Some(Instant::now() + PATIENCE);
    let mut edits: Vec<Edit> = Vec::new();
    let mut replace = |from: std::ops::Range<usize>, to: std::ops::Range<usize>| {
        let span = Span::new(old_starts[from.start], old_starts[from.end]);
        edits.extend(narrowed(old, span, &new[new_starts[to.start]..new_starts[to.end]]));
    };
    for operation in
        capture_diff_slices_deadline(Algorithm::Myers, &old_words, &new_words, deadline)
    {
        match operation.as_tag_tuple() {
            (DiffTag::Equal, from, to) => {
                from.zip(to).for_each(|(from, to)| replace(from..from + 1, to..to + 1))
            }
            (_, from, to) => replace(from, to),
        }
    }
    // Editors disagree on the order of two edits at one place.
    edits.dedup_by(|later, earlier| {
        let touches = later.span.start == earlier.span.end;
        if touches {
            *earlier =
                Edit::new(earlier.span.to(later.span), [&*earlier.text, &later.text].concat());
        }
        touches
    });
    edits
}

/// Without what both texts open and close with. No position lies inside a CRLF.
fn narrowed(source: &str, span: Span, new: &str) -> Option<Edit> {
    fn shared(pairs: impl Iterator<Item = (char, char)>) -> usize {
        pairs.take_while(|(one, other)| one == other).map(|(one, _)| one.len_utf8()).sum()
    }
    let old = Some(span.of(source)).filter(|old| *old != new)?;
    let start = old[..shared(old.chars().zip(new.chars()))].trim_end_matches('\r').len();
    let mut end = shared(old[start..].chars().rev().zip(new[start..].chars().rev()));
    end -= usize::from(
        end > 0
            && old[..old.len() - end].ends_with('\r')
            && old[old.len() - end..].starts_with('\n'),
    );
    Some(Edit::new(
        Span::new(start, old.len() - end).shifted(span.start),
        &new[start..new.len() - end],
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::apply_edits;

    #[test]
    fn only_what_differs_is_replaced() {
        let (old, new) =
            ("é\r\n1. Go.  \r\n\r\n\r\nUse case: B", "é\r\n  1. Go.\r\n\r\nUse case: B\r\n");
        let edits = edits_between(old, new);
        assert_eq!(apply_edits(old, &edits), new);
        assert!(edits.iter().all(|edit| !edit.span.of(old).contains(['é', 'B'])), "{edits:?}");
        assert_eq!(edits_between(new, new), []);
    }
}
