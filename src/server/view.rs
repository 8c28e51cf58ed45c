//! One file as a request sees it: its analysis, and its offsets as the client's positions.

use std::path::Path;

use lsp_types::{self as lsp, Uri};

use super::convert;
use super::message::Failure;
use super::place::{Home, Key, Place};
use super::sources::Candidate;
use super::state::State;
use super::stored::by_path;
use super::tracked::Tracked;
use crate::analysis::Analysis;
use crate::ide::lens::{self, Lens};
use crate::project::File;
use crate::report::findings::item_without_lines;
use crate::text::{Diagnostic, Edit, Position, Span};
use crate::workspace::is_req;

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub state: &'a State,
    pub tracked: &'a Tracked,
    pub analysis: &'a Analysis,
    pub file: u32,
}

impl<'a> View<'a> {
    /// An open document, or a closed file of a project that is loaded.
    pub fn of(state: &'a State, uri: &str) -> Result<Self, Failure> {
        let key = Key::of(uri);
        let is_lost = state.document(&key).is_some_and(|document| document.buffer.is_lost());
        let source = || state.place_of_source(&Candidate::of(&key)?);
        let place =
            state.open.get(&key).cloned().or_else(source).unwrap_or_else(|| Place::of(&key));
        let tracked = state.projects.get(&place.home).filter(|_| !is_lost);
        tracked.and_then(|it| Self::at(state, it, &place.path)).ok_or(Failure::UnknownDocument)
    }

    pub fn at(state: &'a State, tracked: &'a Tracked, path: &str) -> Option<Self> {
        let analysis = tracked.analysis.as_ref()?;
        let (files, root) = (&analysis.project.files, tracked.home.root());
        let file = files.binary_search_by(|it| by_path(root, &it.path, path)).ok()?;
        Some(Self { state, tracked, analysis, file: file as u32 })
    }

    pub fn source(&self) -> &'a File {
        &self.analysis.project.files[self.file as usize]
    }

    pub fn uri(&self) -> Option<Uri> {
        self.tracked.uri(&self.source().path)
    }

    pub fn offset(&self, position: lsp::Position) -> u32 {
        let position = Position { line: position.line, column: position.character };
        self.source().lines().offset(&self.source().text, position, self.state.abilities.unit)
    }

    pub fn span(&self, range: lsp::Range) -> Span {
        let (one, other) = (self.offset(range.start), self.offset(range.end));
        Span { start: one.min(other), end: one.max(other) }
    }

    /// Everything in a Word or PDF file is at its start.
    pub fn position(&self, offset: u32) -> lsp::Position {
        let offset = if self.source().has_lines() { offset } else { 0 };
        let Position { line, column } = self.source().position(offset, self.state.abilities.unit);
        lsp::Position::new(line, column)
    }

    pub fn range(&self, span: Span) -> lsp::Range {
        lsp::Range::new(self.position(span.start), self.position(span.end))
    }

    pub fn edit(&self, edit: Edit) -> lsp::TextEdit {
        lsp::TextEdit::new(self.range(edit.span), edit.text)
    }

    pub fn diagnostic(&self, found: Diagnostic) -> lsp::Diagnostic {
        let message = match item_without_lines(&self.analysis.project, self.file, found.span) {
            Some(item) => format!("{item}: {}", found.message),
            None => found.message,
        };
        convert::diagnostic(self.range(found.span), found.severity, found.rule, message)
    }

    /// Whether the editor holds changes to the file that the disk lacks.
    pub fn is_unsaved(&self) -> bool {
        let source = self.source();
        !self.tracked.stored.files.iter().any(|it| it.path == source.path && it.text == source.text)
    }

    /// Whether it is one of the project's `Sources`, which are never changed.
    pub fn is_source(&self) -> bool {
        !is_req(Path::new(&*self.source().path))
    }

    pub fn is_revision(&self) -> bool {
        matches!(self.tracked.home, Home::Revision { .. })
    }

    /// Without its own glossary and settings, a revision's figures would be wrong.
    pub fn has_figures(&self) -> bool {
        !self.is_revision() || self.state.options.git && self.tracked.watch.commit.is_some()
    }

    pub fn lenses(&self) -> Vec<Lens> {
        if !self.has_figures() {
            return Vec::new();
        }
        let change = self.tracked.change_in_words();
        let caveats = [self.tracked.caveats(), self.tracked.git_caveats.clone()].concat();
        lens::lenses(
            self.analysis,
            self.file,
            self.tracked.since.as_deref(),
            change.as_deref(),
            &caveats,
        )
    }
}
