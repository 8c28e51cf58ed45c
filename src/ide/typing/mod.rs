//! Help with lists while someone types: numbers, bullets and indentation.
//!
//! An editor may ask late, when more keys have been pressed. So what was typed is taken out and
//! typed again, with the help after each key, and the text is the same at any speed.

mod colon;
mod draft;
mod enter;
mod in_front;
mod list;
mod marker;
mod numbers;
#[cfg(test)]
mod tests;

use super::may_change;
use crate::project::{File, Project};
use crate::text::words::COLONS;
use crate::text::{Edit, Span, lines};
use draft::Draft;

/// The keys that may call for help.
pub const KEYS: [&str; 4] = ["\n", " ", ":", "："];

/// Where a key starts that has left the cursor at `offset`. Enter comes with the editor's indentation.
pub fn start_of_key(file: &File, key: &str, offset: u32) -> Option<u32> {
    let before = &file.text[..offset as usize];
    let rest = match key {
        "\n" => {
            let above = before.trim_end_matches([' ', '\t']);
            ["\r\n", "\n", "\r"].iter().find_map(|end| above.strip_suffix(end))
        }
        _ => before.strip_suffix(key),
    };
    Some(rest?.len() as u32)
}

#[derive(Default)]
pub struct Help {
    /// Each with the index of its file.
    pub edits: Vec<(u32, Edit)>,
    /// A sentence for each file that names a moved step, and that we do not change.
    pub warnings: Vec<String>,
}

/// The help for the text under `typed`, which ends at the cursor. `earlier_lines` are the lines
/// that were lately changed, as they were before, the latest first.
pub fn help(project: &Project, file: u32, typed: Span, earlier_lines: &[String]) -> Help {
    if !may_change(project, file) {
        return Help::default();
    }
    let mut draft = Draft::new(project, file, typed.end, earlier_lines);
    draft.type_over(typed, "");
    let keys = typed.of(&project.files[file as usize].text);
    let mut rest = keys;
    while let Some(line) = lines(rest).next().map(|line| line.of(rest)) {
        let is_first_key = rest.len() == keys.len() && line.starts_with(['\n', '\r']);
        rest = &rest[line.len()..];
        let text = line.trim_end_matches(['\n', '\r']);
        type_in_line(&mut draft, text);
        if text.len() < line.len() {
            let indent;
            (indent, rest) = rest.split_at(rest.len() - rest.trim_start_matches([' ', '\t']).len());
            // For a later Enter, the editor went by a line that had not had its help.
            enter::press(&mut draft, if is_first_key { indent } else { "" });
        }
    }
    let warning = |&file: &u32| {
        let path = &project.files[file as usize].path;
        format!("`{path}` names a step that has moved. Correct its number there.")
    };
    let warnings = draft.left_alone.iter().map(warning).collect();
    Help { edits: draft.edits_since(project, typed.end), warnings }
}

fn type_in_line(draft: &mut Draft, text: &str) {
    for part in text.split_inclusive(|key| key == ' ' || COLONS.contains(&key)) {
        draft.insert(part);
        if part.ends_with(' ') {
            marker::after_space(draft);
        } else if part.ends_with(COLONS) {
            colon::after_colon(draft);
        }
    }
}
