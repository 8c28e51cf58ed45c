//! What the server does for a project's sources, and what it leaves to the editor.

use lsp_types::{CodeAction, CodeActionKind, Command, Position, Range};
use serde_json::{Value, json};

use super::edits::workspace_edit;
use crate::ide::{cursor, plans};
use crate::server::message::{Failure, Message};
use crate::server::place::{Home, Key};
use crate::server::sources::Candidate;
use crate::server::state::State;
use crate::server::view::View;
use crate::text::lines;

pub const GO_TO: &str = "reqlens.goTo";

/// A source keeps the formatter, completion, outline and colours of its own language.
const SERVED: [&str; 8] = [
    "reqlens/breakdown",
    "textDocument/codeAction",
    "textDocument/codeLens",
    "textDocument/definition",
    "textDocument/documentHighlight",
    "textDocument/hover",
    "textDocument/inlayHint",
    "textDocument/references",
];

/// Whether a request is about a file for which it has no answer.
pub fn is_left_alone(state: &State, message: &Message) -> bool {
    let Ok(uri) = message.get("/textDocument/uri") else { return false };
    let is_source = || View::of(state, uri).is_ok_and(|view| view.is_source());
    state.bystanders.contains_key(&Key::of(uri))
        || !SERVED.contains(&&*message.method) && is_source()
}

/// For each URI, that of the folder of the project whose source it is.
pub fn projects_of(state: &State, uris: Vec<&str>) -> Value {
    let project = |uri| {
        let place = state.place_of_source(&Candidate::of(&Key::of(uri))?)?;
        state.projects.get(&Home::Disk(place.home.root()?.clone()))?.uri("")
    };
    json!(Vec::from_iter(uris.into_iter().map(project)))
}

/// A light bulb must not follow someone who writes Markdown, so only an item's first line has one.
pub fn is_quiet(view: View, offset: u32) -> bool {
    let project = &view.analysis.project;
    let is_on_header = |id| cursor::is_on_header(project, id, offset);
    view.is_source() && !cursor::block_around(project, view.file, offset).is_some_and(is_on_header)
}

/// On a use case of a source: writes its plan, or goes to the one that it has.
pub fn plan_action(view: View, offset: u32) -> Option<CodeAction> {
    let project = &view.analysis.project;
    let item = cursor::block_around(project, view.file, offset).filter(|_| view.is_source())?;
    project.block(item).planning()?;
    let kind = Some(CodeActionKind::RefactorRewrite);
    if let Some(plan) = plans::plan_of(project, item) {
        let view = View { file: plan.file, ..view };
        let command = Some(go_to(view, view.position(cursor::header(project, plan).start))?);
        let title = format!("Go to its plan in {}", view.source().path);
        return Some(CodeAction { title, kind, command, ..CodeAction::default() });
    }
    let plans::NewPlan { header, file, edit } = plans::new_plan(project, item)?;
    let view = View { file, ..view };
    let (lines_down, last) = lines(&edit.text).enumerate().last()?;
    let column: usize =
        last.of(&edit.text).chars().map(|it| view.state.abilities.unit.width(it)).sum();
    let end = Position::new(view.position(edit.span.start).line + lines_down as u32, column as u32);
    Some(CodeAction {
        title: format!("Write \"{header}\" in {}", view.source().path),
        kind,
        edit: Some(workspace_edit(view, vec![(file, edit)])?),
        command: go_to(view, end),
        ..CodeAction::default()
    })
}

fn go_to(view: View, position: Position) -> Option<Command> {
    view.state.abilities.has("/window/showDocument/support").then_some(())?;
    let arguments = vec![json!(view.uri()?), json!(position)];
    Some(Command::new("Go to the plan".to_owned(), None, GO_TO.to_owned(), Some(arguments)))
}

/// Carries out [`GO_TO`]. A code action cannot move the cursor by itself.
pub fn show(state: &mut State, message: &Message) -> Result<Value, Failure> {
    let uri = View::of(state, message.get("/arguments/0")?)?.uri();
    let position = message.get("/arguments/1")?;
    let params =
        json!({"uri": uri, "takeFocus": true, "selection": Range::new(position, position)});
    state.outbox.request("window/showDocument", Some(params));
    Ok(Value::Null)
}
