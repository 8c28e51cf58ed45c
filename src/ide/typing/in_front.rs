//! Text that is typed in front of an item, and parted from it with Enter.
//!
//! In `3. It beeps. |The user pays.` only the line's past tells whether step 3 was the beep, and is
//! being split, or was the payment, and is moving down.

use super::draft::Draft;
use super::enter::push_down;
use super::marker::{Marker, lexed};
use crate::language::Language;
use crate::syntax::{Header, is_finished};
use crate::text::Span;
use crate::text::words::{self, COLONS};

/// Makes the new text an item above the old one, which keeps all that names it.
pub fn make_item(draft: &mut Draft) -> Option<()> {
    let (written, old_text) = (words::trim(draft.before()), words::trim(draft.after()));
    let (head, new_text) = draft.earlier_lines.iter().find_map(|line| {
        let head = line.trim_end().strip_suffix(old_text)?;
        let new_text = match head.trim_start_matches(words::is_space) {
            "" => before_marker(written, old_text, draft.language()),
            _ if Marker::opens(old_text, draft.language()) => None,
            marker => behind_marker(written, marker, draft.language()),
        };
        Some((head, new_text?))
    })?;
    let mut trial = draft.clone();
    let start = draft.back(draft.before().len()).start;
    trial.type_over(Span { start, end: draft.space_after().end }, head);
    push_down(&mut trial, new_text)?;
    *draft = trial;
    Some(())
}

/// The sentence of `3. It beeps. |`. An unfinished one is only being wrapped.
fn behind_marker<'a>(written: &'a str, marker: &str, language: &Language) -> Option<&'a str> {
    Marker::of(marker, language)?;
    written.strip_prefix(marker).map(words::trim).filter(|text| is_finished(text))
}

/// The sentence of `It beeps.|3. Pay` or `3. It beeps.|3. Pay`. A label or a comment is no item.
fn before_marker<'a>(written: &'a str, item: &str, language: &Language) -> Option<&'a str> {
    let (old, _) = Marker::opening(item, language)?;
    if Marker::opens(written, language) {
        let (own, length) = Marker::opening(written, language)?;
        return written.get(length..).filter(|_| own.label == old.label);
    }
    let line = lexed(written, language);
    let is_label = line.label().is_some() || written.ends_with(COLONS);
    let is_other = is_label || line.is_comment || Header::parse(written).is_some();
    (!is_other).then_some(written)
}
