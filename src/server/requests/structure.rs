//! Symbols, folds and semantic tokens.

use lsp_types::{FoldingRange, FoldingRangeKind, Position, Range, SymbolKind};
use serde_json::{Value, json};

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

fn nested(view: View, heading: Heading) -> Value {
    let mut symbol = json!({
        "name": heading.name,
        "detail": heading.detail.unwrap_or_default(),
        "kind": kind(heading.kind),
        "range": view.range(heading.span),
        "selectionRange": view.range(heading.focus),
    });
    symbol["children"] = heading.children.into_iter().map(|child| nested(view, child)).collect();
    symbol
}

fn flat(view: View, heading: &Heading, container: &str) -> Option<Value> {
    let (name, kind) = (&heading.name, kind(heading.kind));
    let uri = view.uri().filter(|_| view.source().has_lines())?;
    let location = json!({"uri": uri, "range": view.range(heading.span)});
    Some(json!({"name": name, "kind": kind, "location": location, "containerName": container}))
}

pub fn document_symbols(view: View) -> Value {
    let headings = outline::headings(view.analysis, view.file);
    if view.state.abilities.has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport") {
        return headings.into_iter().map(|heading| nested(view, heading)).collect();
    }
    let mut all = Vec::new();
    for heading in &headings {
        all.extend(flat(view, heading, &view.analysis.project.name));
        all.extend(heading.children.iter().filter_map(|child| flat(view, child, &heading.name)));
    }
    all.into()
}

pub fn workspace_symbols(state: &State, query: &str) -> Value {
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
pub fn tokens(view: View, within: Option<Span>) -> Value {
    let within = within.unwrap_or(Span::new(0, view.source().text.len()));
    let mut last = Position::default();
    let found = tokens::tokens(&view.analysis.project, view.file, within).into_iter();
    let data = found.flat_map(|(span, token)| {
        let Range { start, end } = view.range(span);
        let before = std::mem::replace(&mut last, start);
        let from = if start.line == before.line { before.character } else { 0 };
        let (lines_down, length) = (start.line - before.line, end.character - start.character);
        [lines_down, start.character - from, length, token as u32, 0]
    });
    Value::from_iter([("data", Value::from_iter(data))])
}
