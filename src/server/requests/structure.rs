//! Symbols, folds and semantic tokens.

use lsp_types::*;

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
pub const TOKEN_TYPES: [&str; 6] =
    ["class", "variable", "property", "function", "number", "keyword"];

fn kind(kind: Kind) -> SymbolKind {
    match kind {
        Kind::Block(BlockKind::UseCase) => SymbolKind::Function,
        Kind::Block(BlockKind::Work) => SymbolKind::Method,
        Kind::Block(_) => SymbolKind::Module,
        Kind::Flow => SymbolKind::Event,
        Kind::Entry(EntryKind::Actor) => SymbolKind::Class,
        Kind::Entry(EntryKind::Entity) => SymbolKind::Variable,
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

fn flat(view: View, heading: &Heading, container: &str) -> Option<SymbolInformation> {
    let container = Some(container.to_owned());
    let symbol =
        BaseSymbolInformation::new(heading.name.clone(), kind(heading.kind), None, container);
    Some(SymbolInformation::new(None, Location::new(view.uri()?, view.range(heading.span)), symbol))
}

pub fn document_symbols(view: View) -> DocumentSymbolResponse {
    let headings = outline::headings(view.analysis, view.file);
    if view.state.abilities.has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport") {
        return headings
            .into_iter()
            .map(|heading| nested(view, heading))
            .collect::<Vec<_>>()
            .into();
    }
    let mut all = Vec::new();
    for heading in &headings {
        all.extend(flat(view, heading, &view.analysis.project.name));
        all.extend(heading.children.iter().filter_map(|child| flat(view, child, &heading.name)));
    }
    all.into()
}

pub fn workspace_symbols(state: &State, query: &str) -> Vec<SymbolInformation> {
    let on_disk = state.projects.values().filter(|tracked| tracked.home.root().is_some());
    let analysed = on_disk.filter_map(|tracked| Some((tracked, tracked.analysis.as_deref()?)));
    let found = analysed.flat_map(|(tracked, analysis)| {
        outline::search(&analysis.project, query).filter_map(move |(file, heading)| {
            flat(View { state, tracked, analysis, file }, &heading, &analysis.project.name)
        })
    });
    found.take(MOST_FOUND).collect()
}

pub fn folds(view: View) -> Vec<FoldingRange> {
    let folds = outline::folds(&view.analysis.project, view.file).into_iter();
    let folds = folds.map(|fold| FoldingRange {
        start_line: fold.first,
        end_line: fold.last,
        kind: fold.is_comment.then_some(FoldingRangeKind::Comment),
        ..FoldingRange::default()
    });
    folds.collect()
}

/// With no span, the whole file's.
pub fn tokens(view: View, within: Option<Span>) -> SemanticTokens {
    let within = within.unwrap_or(Span::new(0, view.source().text.len()));
    let mut last = Position::default();
    let found = tokens::tokens(&view.analysis.project, view.file, within).into_iter();
    let data = found.map(|(span, token)| {
        let Range { start, end } = view.range(span);
        let before = std::mem::replace(&mut last, start);
        let from = if start.line == before.line { before.character } else { 0 };
        SemanticToken {
            delta_line: start.line - before.line,
            delta_start: start.character - from,
            length: end.character - start.character,
            token_type: token as u32,
            token_modifiers_bitset: 0,
        }
    });
    SemanticTokens { result_id: None, data: data.collect() }
}
