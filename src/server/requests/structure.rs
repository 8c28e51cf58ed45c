//! Symbols, folds and semantic tokens.

use tower_lsp_server::ls_types::*;

use crate::ide::outline::{self, Heading, Kind};
use crate::ide::tokens;
use crate::language::BlockKind;
use crate::server::state::State;
use crate::server::view::View;
use crate::spec::EntryKind;
use crate::text::Span;

/// More results than anyone scrolls through. The editor asks again with each letter.
const MOST_FOUND: usize = 200;

/// In the order of [`tokens::Token`]. They are standard types, which every theme colours.
pub const TOKEN_TYPES: [SemanticTokenType; 6] = [
    SemanticTokenType::CLASS,
    SemanticTokenType::VARIABLE,
    SemanticTokenType::PROPERTY,
    SemanticTokenType::FUNCTION,
    SemanticTokenType::NUMBER,
    SemanticTokenType::KEYWORD,
];

fn kind(kind: Kind) -> SymbolKind {
    match kind {
        Kind::Block(BlockKind::UseCase) => SymbolKind::FUNCTION,
        Kind::Block(BlockKind::Work) => SymbolKind::METHOD,
        Kind::Block(_) => SymbolKind::MODULE,
        Kind::Flow => SymbolKind::EVENT,
        Kind::Entry(EntryKind::Actor) => SymbolKind::CLASS,
        Kind::Entry(EntryKind::Entity) => SymbolKind::VARIABLE,
    }
}

#[expect(deprecated, reason = "the type has no default for the field")]
fn nested(view: View, heading: Heading) -> DocumentSymbol {
    let children: Vec<_> = heading.children.into_iter().map(|child| nested(view, child)).collect();
    DocumentSymbol {
        name: heading.name,
        detail: heading.detail,
        kind: kind(heading.kind),
        tags: None,
        deprecated: None,
        range: view.range(heading.span),
        selection_range: view.range(heading.focus),
        children: Some(children).filter(|children| !children.is_empty()),
    }
}

#[expect(deprecated, reason = "the type has no default for the field")]
fn flat(view: View, heading: &Heading, container: &str) -> Option<SymbolInformation> {
    Some(SymbolInformation {
        name: heading.name.clone(),
        kind: kind(heading.kind),
        tags: None,
        deprecated: None,
        location: Location::new(view.uri()?, view.range(heading.span)),
        container_name: Some(container.to_owned()),
    })
}

pub fn document_symbols(view: View) -> Option<DocumentSymbolResponse> {
    let headings = outline::headings(view.analysis, view.file);
    if view.state.abilities.nests_symbols {
        return Some(
            headings.into_iter().map(|heading| nested(view, heading)).collect::<Vec<_>>().into(),
        );
    }
    let mut all = Vec::new();
    for heading in &headings {
        all.extend(flat(view, heading, &view.analysis.project.name));
        all.extend(heading.children.iter().filter_map(|child| flat(view, child, &heading.name)));
    }
    Some(all.into())
}

pub fn workspace_symbols(state: &State, query: &str) -> Option<WorkspaceSymbolResponse> {
    let on_disk = state.projects.values().filter(|tracked| tracked.home.root().is_some());
    let analysed =
        on_disk.filter_map(|tracked| Some((tracked, &tracked.analysis.as_ref()?.project)));
    let found = analysed.flat_map(|(tracked, project)| {
        outline::search(project, query).filter_map(|(file, heading)| {
            flat(state.view_of(tracked, file)?, &heading, &project.name)
        })
    });
    Some(WorkspaceSymbolResponse::Flat(found.take(MOST_FOUND).collect()))
}

pub fn folds(view: View) -> Option<Vec<FoldingRange>> {
    let folds =
        outline::folds(&view.analysis.project, view.file).into_iter().map(|fold| FoldingRange {
            start_line: fold.first,
            end_line: fold.last,
            kind: fold.is_comment.then_some(FoldingRangeKind::Comment),
            ..FoldingRange::default()
        });
    Some(folds.collect())
}

/// With no range, the whole file's.
pub fn semantic_tokens<T: From<SemanticTokens>>(view: View, range: Option<Range>) -> Option<T> {
    let within = range.map_or(Span::new(0, view.source().text.len()), |range| view.span(range));
    let mut last = Position::default();
    let data = tokens::tokens(&view.analysis.project, view.file, within).into_iter().map(
        |(span, token)| {
            let Range { start, end } = view.range(span);
            let before = std::mem::replace(&mut last, start);
            SemanticToken {
                delta_line: start.line - before.line,
                delta_start: start.character
                    - if start.line == before.line { before.character } else { 0 },
                length: end.character - start.character,
                token_type: token as u32,
                token_modifiers_bitset: 0,
            }
        },
    );
    Some(SemanticTokens { result_id: None, data: data.collect() }.into())
}
