//! Lenses, hovers and inlay hints.

use lsp_types::{CodeLens, Command, Hover, Position};
use serde_json::{Value, json};

use crate::ide;
use crate::report::{Document, breakdown};
use crate::server::convert;
use crate::server::view::View;
use crate::text::Span;

pub const SHOW_BREAKDOWN: &str = "reqlens.showBreakdown";
/// What the total's lens asks for.
const PROJECT: &str = "project";

pub fn lenses(view: View) -> Option<Vec<CodeLens>> {
    let uri = view.uri()?;
    let shown = if view.state.options.lenses { view.lenses() } else { Vec::new() };
    let lenses = shown.into_iter().map(|lens| {
        let range = view.range(lens.span);
        let mut arguments = vec![json!(uri), json!(range.start.line)];
        arguments.extend(lens.is_total.then(|| json!(PROJECT)));
        let command = Command::new(lens.text, None, SHOW_BREAKDOWN.to_owned(), Some(arguments));
        CodeLens { range, command: Some(command), data: None }
    });
    Some(lenses.collect())
}

/// What a click on a lens shows: the figures `of` the project, or else of the block at this line.
pub fn breakdown(view: View, line: u32, of: &Value) -> Option<Document> {
    view.has_figures().then_some(())?;
    if of == PROJECT {
        return Some(breakdown::project(view.analysis));
    }
    let project = &view.analysis.project;
    let block = ide::cursor::block_around(project, view.file, view.offset(Position::new(line, 0)))?;
    Some(breakdown::block(view.analysis, ide::plans::subject(project, block)))
}

pub fn hover(view: View, offset: u32) -> Option<Hover> {
    let (span, document) =
        ide::hover::hover(view.analysis, view.file, offset).filter(|_| view.has_figures())?;
    let contents = convert::markup(document, view.state.abilities.markup);
    Some(Hover { contents: contents.into(), range: Some(view.range(span)) })
}

pub fn inlay_hints(view: View, span: Span) -> Value {
    let hints = ide::inlay::hints(&view.analysis.project, view.file, span).into_iter();
    let hints = hints.filter(|_| view.has_figures()).map(|it| (view.position(it.offset), it.text));
    hints.map(|(at, label)| json!({"position": at, "label": label, "paddingLeft": true})).collect()
}
