//! One file as a request sees it: its analysis, and its offsets as the client's positions.

use lsp_types::{self as lsp, Uri};

use super::convert;
use super::message::Failure;
use super::place::{Home, Key, Place};
use super::state::State;
use super::stored::by_path;
use super::tracked::Tracked;
use crate::analysis::Analysis;
use crate::ide::lens::{self, Lens};
use crate::project::File;
use crate::text::{Diagnostic, Edit, Position, Span};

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
        let place = state.open.get(&key).cloned().unwrap_or_else(|| Place::of(&key));
        let tracked = state.projects.get(&place.home).filter(|_| !is_lost);
        tracked.and_then(|it| Self::at(state, it, &place.path)).ok_or(Failure::UnknownDocument)
    }

    pub fn at(state: &'a State, tracked: &'a Tracked, path: &str) -> Option<Self> {
        let analysis = tracked.analysis.as_ref()?;
        let file = analysis.project.files.binary_search_by(|it| by_path(&it.path, path)).ok()?;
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

    pub fn position(&self, offset: u32) -> lsp::Position {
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
        convert::diagnostic(self.range(found.span), found.severity, found.rule, found.message)
    }

    /// Whether the editor holds changes to the file that the disk lacks.
    pub fn is_unsaved(&self) -> bool {
        let source = self.source();
        !self.tracked.stored.files.iter().any(|it| it.path == source.path && it.text == source.text)
    }

    pub fn is_revision(&self) -> bool {
        matches!(self.tracked.home, Home::Revision(..))
    }

    /// Without its own glossary and settings, a revision's figures would be wrong.
    pub fn has_figures(&self) -> bool {
        !self.is_revision() || self.state.options.git && self.tracked.watch.commit.is_some()
    }

    pub fn lenses(&self) -> Vec<Lens> {
        if !self.has_figures() {
            return Vec::new();
        }
        let change = Vec::from_iter(self.tracked.change_in_words());
        let remarks = [change, self.tracked.caveats(), self.tracked.git_caveats.clone()].concat();
        lens::lenses(self.analysis, self.file, self.tracked.since.as_deref(), &remarks)
    }
}
