//! Tests type keys at the `|` of a text, as an editor would.

mod keys;
mod series;

use super::help;
use crate::project::{Project, SourceFile};
use crate::text::{Edit, Span, apply_edits};

/// A line of `====` starts the next file.
const NEXT_FILE: &str = "====\n";

fn project(text: &str) -> Project {
    let source = |(number, text)| SourceFile::new(format!("{number}.req"), text);
    Project::new("test", &text.split(NEXT_FILE).enumerate().map(source).collect::<Vec<_>>(), None)
}

fn edited(project: &Project, edits: &[(u32, Edit)]) -> String {
    let texts = (0..).zip(&project.files).map(|(index, file)| {
        let own = edits.iter().filter(|(file, _)| *file == index).map(|(_, edit)| edit.clone());
        apply_edits(&file.text, &own.collect::<Vec<_>>())
    });
    texts.collect::<Vec<_>>().join(NEXT_FILE)
}

/// All keys are in before the editor asks. Enter keeps the line's indentation.
fn typed_at_once(text: &str, keys: &str, earlier_lines: &mut Vec<String>) -> String {
    let (before, after) = text.split_once('|').unwrap();
    let line = before.rsplit('\n').next().unwrap();
    earlier_lines.insert(0, [line, after.lines().next().unwrap_or_default()].concat());
    let indent = &line[..line.len() - line.trim_start().len()];
    let end = if text.contains('\r') { "\r\n" } else { "\n" };
    let keys = keys.replace('\n', &[end, indent].concat());
    let project = project(&[before, &keys, after].concat());
    let typed = Span::new(before.len(), before.len() + keys.len());
    let mut edits = help(&project, 0, typed, earlier_lines).edits;
    let behind = edits.partition_point(|(file, edit)| *file == 0 && edit.span.end <= typed.end);
    edits.insert(behind, (0, Edit::new(Span::at(typed.end), "|")));
    edited(&project, &edits)
}

/// The text after these keys, which must be the same whether the help comes after each or at the end.
#[track_caller]
fn typed(text: &str, keys: &str) -> String {
    let mut earlier_lines = Vec::new();
    let press =
        |text: String, key: char| typed_at_once(&text, &key.to_string(), &mut earlier_lines);
    let slowly = keys.chars().fold(text.to_owned(), press);
    assert_eq!(
        typed_at_once(text, keys, &mut Vec::new()),
        slowly,
        "typing {keys:?} fast, in\n{text}"
    );
    slowly
}
