//! A project's text while keys are typed into one of its files.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::ide::may_change;
use crate::ide::rewrite::edits_between;
use crate::language::Language;
use crate::project::{Project, SourceFile};
use crate::text::{Edit, Span, apply_edits, line_end, words};

#[derive(Clone)]
pub struct Draft {
    pub file: u32,
    pub cursor: u32,
    /// The files that edits were meant for, and that may not change.
    pub left_alone: BTreeSet<u32>,
    /// Lines as they were before something was typed into them, the latest first.
    pub earlier_lines: Vec<String>,
    sources: Vec<SourceFile>,
    /// Of some earlier text. It is brought up to date on demand, since most keys need no parse.
    parsed: Project,
}

impl Draft {
    pub fn new(project: &Project, file: u32, cursor: u32, earlier_lines: &[String]) -> Self {
        Self {
            file,
            cursor,
            left_alone: BTreeSet::new(),
            earlier_lines: earlier_lines.to_vec(),
            sources: project.sources(),
            parsed: project.clone(),
        }
    }

    pub fn project(&mut self) -> Project {
        self.parsed = self.parsed.edited(&self.parsed.name, &self.sources).0;
        self.parsed.clone()
    }

    pub fn language(&self) -> &'static Language {
        self.parsed.context.language()
    }

    fn text(&self) -> &str {
        &self.sources[self.file as usize].text
    }

    pub fn line_end(&self) -> &'static str {
        line_end(self.text())
    }

    /// The cursor's line, up to the cursor.
    pub fn before(&self) -> &str {
        self.text()[..self.cursor as usize].rsplit(['\n', '\r']).next().unwrap_or_default()
    }

    /// The rest of that line.
    pub fn after(&self) -> &str {
        self.text()[self.cursor as usize..].split(['\n', '\r']).next().unwrap_or_default()
    }

    /// The last so many bytes before the cursor.
    pub fn back(&self, length: usize) -> Span {
        Span { start: self.cursor - length as u32, end: self.cursor }
    }

    pub fn insert(&mut self, text: &str) {
        self.earlier_lines.insert(0, [self.before(), self.after()].concat());
        self.type_over(Span::at(self.cursor), text);
    }

    pub fn insert_above(&mut self, line: &str) {
        let start = Span::at(self.back(self.before().len()).start);
        self.apply(&[(self.file, Edit::new(start, [line, self.line_end()].concat()))]);
    }

    /// The space that follows the cursor.
    pub fn space_after(&self) -> Span {
        let space = self.after().len() - self.after().trim_start_matches(words::is_space).len();
        Span { start: self.cursor, end: self.cursor + space as u32 }
    }

    /// The nearest line above the cursor's that is not blank.
    pub fn line_above(&self) -> &str {
        let above = self.text()[..self.cursor as usize].rsplit(['\n', '\r']).skip(1);
        above.map(words::trim).find(|line| !line.is_empty()).unwrap_or_default()
    }

    /// Leaves the cursor behind the new text.
    pub fn type_over(&mut self, span: Span, text: &str) {
        self.apply(&[(self.file, Edit::new(span, text))]);
        self.cursor = span.start + text.len() as u32;
    }

    /// Replaces the cursor's line, up to the cursor.
    pub fn retype_line(&mut self, text: &str) {
        self.type_over(self.back(self.before().len()), text);
    }

    /// The cursor keeps its place among the text around it.
    pub fn apply(&mut self, edits: &[(u32, Edit)]) {
        let mut edits = edits.to_vec();
        edits.sort_by_key(|(file, _)| *file);
        for in_file in edits.chunk_by(|(one, _), (other, _)| one == other) {
            let (file, edits): (_, Vec<_>) =
                (in_file[0].0, in_file.iter().map(|it| it.1.clone()).collect());
            if file != self.file && !may_change(&self.parsed, file) {
                self.left_alone.insert(file);
                continue;
            }
            let source = &mut self.sources[file as usize];
            source.text = apply_edits(&source.text, &edits).into();
            let cursor = self.cursor;
            for edit in edits.iter().filter(|edit| file == self.file && edit.span.end <= cursor) {
                self.cursor = self.cursor + edit.text.len() as u32 - edit.span.len() as u32;
            }
        }
    }

    /// What turns `project` into this text. No edit reaches across the cursor, so an editor keeps
    /// it in its place.
    pub fn edits_since(&self, project: &Project, cursor: u32) -> Vec<(u32, Edit)> {
        let mut all = Vec::new();
        for (file, (old, new)) in (0..).zip(project.files.iter().zip(&self.sources)) {
            let (from, to) = if file == self.file { (cursor, self.cursor) } else { (0, 0) };
            let is_same = Arc::ptr_eq(&old.text, &new.text) || old.text == new.text;
            if is_same && from == to {
                continue;
            }
            let (old, new) = (old.text.split_at(from as usize), new.text.split_at(to as usize));
            let behind = edits_between(old.1, new.1).into_iter().map(|edit| edit.shifted(from));
            all.extend(
                edits_between(old.0, new.0).into_iter().chain(behind).map(|edit| (file, edit)),
            );
        }
        all
    }
}
