//! Definitions, references and highlights.

use lsp_types::{DocumentHighlight, DocumentHighlightKind, Location};
use serde_json::Value;

use crate::ide::navigation::{self, Reference};
use crate::server::view::View;

fn locations(view: View, found: &[Reference]) -> Vec<Location> {
    let in_file = |found: &[Reference]| -> Option<Vec<Location>> {
        let view = View { file: found[0].file, ..view };
        // An editor cannot show a place in Word or PDF.
        let uri = view.uri().filter(|_| view.source().has_lines())?;
        Some(found.iter().map(|it| Location::new(uri.clone(), view.range(it.span))).collect())
    };
    found.chunk_by(|one, other| one.file == other.file).filter_map(in_file).flatten().collect()
}

pub fn definition(view: View, offset: u32) -> Vec<Location> {
    locations(view, &navigation::definitions(&view.analysis.project, view.file, offset))
}

pub fn references(view: View, offset: u32, context: &Value) -> Vec<Location> {
    let mut found = navigation::references(&view.analysis.project, view.file, offset);
    found.retain(|reference| context["includeDeclaration"] == true || !reference.is_definition);
    locations(view, &found)
}

pub fn highlights(view: View, offset: u32) -> Vec<DocumentHighlight> {
    let highlight = |found: Reference| DocumentHighlight {
        range: view.range(found.span),
        kind: found.is_definition.then_some(DocumentHighlightKind::Write),
    };
    let found = navigation::highlights(&view.analysis.project, view.file, offset);
    found.into_iter().map(highlight).collect()
}
