//! One file as a request sees it: its analysis, and its offsets as the client's positions.

use lsp_types::{self as lsp, Uri};

use super::convert;
use super::message::Failure;
use super::place::{Home, Key, Place};
use super::state::{Document, State};
use super::stored::by_path;
use super::tracked::Tracked;
use crate::analysis::Analysis;
use crate::ide::lens::{self, Lens};
use crate::project::File;
use crate::text::number::counted;
use crate::text::{Diagnostic, Edit, Position, Span};

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub state: &'a State,
    pub tracked: &'a Tracked,
    pub analysis: &'a Analysis,
    pub file: u32,
    /// Set while the file is open.
    pub document: Option<&'a Document>,
}

impl State {
    /// An open document, or a closed file of a project that is loaded.
    pub fn view(&self, uri: &str) -> Result<View<'_>, Failure> {
        let key = Key::of(uri);
        let view = match self.documents.get(&key) {
            Some(document) => self.view_at(&document.place).filter(|_| !document.buffer.is_lost()),
            None => self.view_at(&Place::of(&key)),
        };
        view.ok_or(Failure::UnknownDocument)
    }

    pub fn view_at(&self, place: &Place) -> Option<View<'_>> {
        let tracked = self.projects.get(&place.home)?;
        let files = &tracked.analysis.as_ref()?.project.files;
        let file = files.binary_search_by(|file| by_path(&file.path, &place.path)).ok()?;
        self.view_of(tracked, file as u32)
    }

    pub fn view_of<'a>(&'a self, tracked: &'a Tracked, file: u32) -> Option<View<'a>> {
        let analysis = tracked.analysis.as_ref()?;
        let path = &analysis.project.files.get(file as usize)?.path;
        let document = self.document_at(&tracked.home, path);
        Some(View { state: self, tracked, analysis, file, document })
    }

    /// The path of each file, open or closed, that could not be read, with what is wrong.
    pub fn left_out<'a>(
        &'a self,
        tracked: &'a Tracked,
    ) -> impl Iterator<Item = (&'a str, &'a str)> {
        let closed = tracked.stored.unreadable.iter().map(|(path, why)| (&**path, &**why));
        let closed = closed.filter(|(path, _)| self.document_at(&tracked.home, path).is_none());
        let open = self.documents.values().filter(|document| document.place.home == tracked.home);
        closed.chain(
            open.filter_map(|it| Some((&*it.place.path, &**it.buffer.text().as_ref().err()?))),
        )
    }

    /// What a reader of the project's total must know besides.
    pub fn caveats(&self, tracked: &Tracked) -> Vec<String> {
        let left_out = self.left_out(tracked).count();
        let calibrating = tracked.is_calibrating().then(|| "calibrating…".to_owned());
        let unreadable =
            (left_out > 0).then(|| format!("{} left out", counted(left_out, "unreadable file")));
        calibrating.into_iter().chain(unreadable).collect()
    }
}

impl<'a> View<'a> {
    pub fn source(&self) -> &'a File {
        &self.analysis.project.files[self.file as usize]
    }

    pub fn uri(&self) -> Option<Uri> {
        match self.document {
            Some(document) => Some(document.uri.clone()),
            None => self.tracked.uri(&self.source().path),
        }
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

    /// Another file of the same project.
    pub fn of_file(&self, file: u32) -> Option<Self> {
        self.state.view_of(self.tracked, file)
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
        let options = &self.state.options;
        let since = self.tracked.since.as_ref().filter(|_| options.git && options.since != "off");
        let mut caveats = self.state.caveats(self.tracked);
        caveats.extend(since.and_then(|since| Some(since.as_ref().err()?.to_string())));
        lens::lenses(
            self.analysis,
            self.file,
            since.and_then(|since| since.as_ref().ok()),
            &caveats,
        )
    }
}
