//! A block, and where in its file it stands.

use std::sync::Arc;

use super::Counted;
use crate::import::{Document, Item};
use crate::size::Size;
use crate::spec::Block;
use crate::text::{Diagnostic, Span};

#[derive(Clone, Debug)]
pub struct Placed {
    /// Where it starts in the file.
    pub offset: u32,
    /// From 0.
    pub line: u32,
    pub counted: Arc<Counted>,
    /// The document that it is read from, and which of its items it is, if any.
    pub(super) origin: Option<(Arc<Document>, Option<u32>)>,
}

impl Placed {
    pub fn block(&self) -> &Block {
        &self.counted.block
    }

    pub fn size(&self) -> Option<&Size> {
        self.counted.size.as_ref()
    }

    /// The actors that it lists and the glossary lacks.
    pub fn undeclared_actors(&self) -> impl Iterator<Item = &str> {
        self.size().into_iter().flat_map(Size::undeclared_actors).map(|it| self.block().slice(it))
    }

    /// The document's item that it is.
    pub fn item(&self) -> Option<&Item> {
        let (document, at) = self.origin.as_ref()?;
        Some(&document.items[(*at)? as usize])
    }

    /// Where a span of the block lies in the file. A document's item is gathered from many places.
    pub fn in_file(&self, span: Span) -> Span {
        self.item().map_or(span.shifted(self.offset), |item| item.text.source_of(span))
    }

    /// The reverse of [`in_file`](Self::in_file). A document's markup is in no block.
    pub fn in_block(&self, offset: u32) -> Option<u32> {
        match &self.origin {
            Some(_) => self.item()?.text.offset_of(offset),
            None => offset.checked_sub(self.offset),
        }
    }

    /// One of its findings, with the file's offsets.
    pub fn finding_in_file(&self, finding: &Diagnostic) -> Diagnostic {
        Diagnostic { span: self.in_file(finding.span), ..finding.clone().shifted(self.offset) }
    }

    /// The line of the file, from 1, that a span of the block starts on. Word and PDF have none.
    pub fn line_of(&self, span: Span) -> Option<u32> {
        let line = match &self.origin {
            Some((document, _)) => document.lines.as_ref()?.line(self.in_file(span).start),
            None => self.line + self.block().tree.line_at(span.start) as u32,
        };
        Some(line + 1)
    }

    /// The line, or else such as "step 2".
    pub fn spot(&self, span: Span) -> String {
        self.line_of(span).map_or_else(|| self.block().whereabouts(span), |line| line.to_string())
    }

    /// `path:12`, or only the path where there are no lines.
    pub fn place(&self, path: &str, span: Span) -> String {
        self.line_of(span).map_or(path.to_owned(), |line| format!("{path}:{line}"))
    }
}
