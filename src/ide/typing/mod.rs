//! Help with lists while someone types: numbers, bullets and indentation.
//!
//! An editor may ask late, when more keys have been pressed. So what was typed is taken out and
//! typed again, with the help after each key, and the text is the same at any speed.

mod colon;
mod draft;
mod enter;
mod list;
mod marker;
mod numbers;
#[cfg(test)]
mod tests;

use crate::lint::conflicts;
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

/// The help for the text under `typed`, which ends at the cursor. Each edit comes with its file.
pub fn help(project: &Project, file: u32, typed: Span) -> Vec<(u32, Edit)> {
    let source = &project.files[file as usize];
    if source.document.is_some() || !conflicts(project, file).is_empty() {
        return Vec::new();
    }
    let mut draft = Draft::new(project, file, typed.end);
    draft.type_over(typed, "");
    let keys = typed.of(&source.text);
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
    draft.edits_since(project, typed.end)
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
