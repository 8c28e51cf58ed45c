//! Definitions, references and highlights.

use tower_lsp_server::ls_types::*;

use crate::ide::navigation::{self, Reference};
use crate::server::view::View;

fn locations(view: View, found: &[Reference]) -> Vec<Location> {
    let in_file = |found: &[Reference]| {
        let view = view.of_file(found[0].file)?;
        let uri = view.uri()?;
        Some(
            found
                .iter()
                .map(|it| Location::new(uri.clone(), view.range(it.span)))
                .collect::<Vec<_>>(),
        )
    };
    found.chunk_by(|one, other| one.file == other.file).filter_map(in_file).flatten().collect()
}

pub fn definition(view: View, offset: u32) -> Option<GotoDefinitionResponse> {
    Some(
        locations(view, &navigation::definitions(&view.analysis.project, view.file, offset)).into(),
    )
}

pub fn references(view: View, offset: u32, context: ReferenceContext) -> Option<Vec<Location>> {
    let mut found = navigation::references(&view.analysis.project, view.file, offset);
    found.retain(|reference| context.include_declaration || !reference.is_definition);
    Some(locations(view, &found))
}

pub fn highlights(view: View, offset: u32) -> Option<Vec<DocumentHighlight>> {
    let highlight = |found: Reference| DocumentHighlight {
        range: view.range(found.span),
        kind: found.is_definition.then_some(DocumentHighlightKind::WRITE),
    };
    Some(
        navigation::highlights(&view.analysis.project, view.file, offset)
            .into_iter()
            .map(highlight)
            .collect(),
    )
}
