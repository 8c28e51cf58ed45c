//! What each method does.

use lsp_types::MessageType;
use serde_json::{Value, json};

use super::message::{Failure, Message};
use super::options::Abilities;
use super::requests::{
    actions, completion, edits, figures, navigation, overview, sources, structure, typing,
};
use super::state::{Needs, State};
use super::view::View;
use super::{capabilities, convert, logger};

const URI: &str = "/textDocument/uri";

pub fn handle(state: &mut State, message: &Message) -> Result<Value, Failure> {
    match message.id {
        None => notice(state, message).map(|()| Value::Null),
        Some(_) if message.method == "initialize" => Ok(initialize(state, &message.params)),
        Some(_) if message.params["command"] == sources::GO_TO => sources::show(state, message),
        Some(_) => {
            state.catch_up(Needs::of(&message.method));
            if sources::is_left_alone(state, message) {
                return Ok(Value::Null);
            }
            match message.method.as_str() {
                typing::TYPED | typing::ON_TYPE => typing::answer(state, message),
                _ => answer(state, message),
            }
        }
    }
}

fn uris(folders: &Value) -> Vec<&str> {
    folders.as_array().into_iter().flatten().filter_map(|it| it["uri"].as_str()).collect()
}

fn initialize(state: &mut State, params: &Value) -> Value {
    logger::set_trace(params["trace"].as_str());
    state.abilities = Abilities::of(params["capabilities"].clone());
    state.configure(&params["initializationOptions"]);
    let folders = match &params["workspaceFolders"] {
        Value::Null => Vec::from_iter(params["rootUri"].as_str()),
        folders => uris(folders),
    };
    state.folders.change(&folders, &[]);
    let version = env!("CARGO_PKG_VERSION");
    log::info!("reqlens {version} serves {folders:?}");
    json!({
        "capabilities": capabilities::of_server(&state.abilities, &state.options),
        "serverInfo": {"name": "reqlens", "version": version},
    })
}

fn notice(state: &mut State, message: &Message) -> Result<(), Failure> {
    let params = &message.params;
    let version = params["textDocument"]["version"].as_i64().and_then(|it| it.try_into().ok());
    match message.method.as_str() {
        "initialized" if state.abilities.watches_files() => {
            state.outbox.request("client/registerCapability", Some(capabilities::file_watchers()));
        }
        "initialized" => {}
        "$/setTrace" => logger::set_trace(params["value"].as_str()),
        "textDocument/didOpen" => {
            let language = params["textDocument"]["languageId"].as_str();
            let text = Some(message.get("/textDocument/text")?);
            state.open(message.get(URI)?, language, version, text);
        }
        "textDocument/didChange" => {
            let edited = state.edit(message.get(URI)?, version, message.get("/contentChanges")?);
            edited.ok_or(Failure::UnknownDocument)?;
        }
        "textDocument/didSave" => state.save(message.get(URI)?, params["text"].as_str()),
        "textDocument/didClose" => state.close(message.get(URI)?),
        "workspace/didChangeWatchedFiles" => state.notice_files(message.get("/changes")?),
        "workspace/didChangeConfiguration" => state.configure(&params["settings"]),
        "workspace/didChangeWorkspaceFolders" => {
            let event = &params["event"];
            state.folders.change(&uris(&event["added"]), &uris(&event["removed"]));
        }
        _ => return Err(Failure::UnknownMethod),
    }
    Ok(())
}

fn answer(state: &State, message: &Message) -> Result<Value, Failure> {
    let view = || View::of(state, message.get(URI)?);
    let offset = || message.get("/position").and_then(|position| Ok(view()?.offset(position)));
    let span = || message.get("/range").and_then(|range| Ok(view()?.span(range)));
    let context = &message.params["context"];
    Ok(match message.method.as_str() {
        "reqlens/overview" => overview::overview(state, message.params["totalsOnly"] == true),
        "reqlens/projectsOf" => sources::projects_of(state, message.get("/uris")?),
        "reqlens/base" => json!(overview::base(state, message.get("/root")?)),
        "reqlens/breakdown" => {
            let found = figures::breakdown(view()?, message.get("/line")?, &message.params["of"]);
            json!(found.map(|document| convert::markup(document, state.abilities.markup)))
        }
        "workspace/symbol" => structure::workspace_symbols(state, message.get("/query")?),
        "workspace/executeCommand" if message.params["command"] == figures::SHOW_BREAKDOWN => {
            let view = View::of(state, message.get("/arguments/0")?)?;
            let (line, of) = (message.get("/arguments/1")?, &message.params["arguments"][2]);
            if let Some(document) = figures::breakdown(view, line, of) {
                state.outbox.show(MessageType::Info, &document.text());
            }
            Value::Null
        }
        "workspace/executeCommand" => return Err(Failure::Parameter("/command")),
        "textDocument/codeLens" => json!(figures::lenses(view()?)),
        "textDocument/hover" => json!(figures::hover(view()?, offset()?)),
        "textDocument/inlayHint" => figures::inlay_hints(view()?, span()?),
        "textDocument/completion" => json!(completion::complete(view()?, offset()?, context)),
        "textDocument/definition" => json!(navigation::definition(view()?, offset()?)),
        "textDocument/references" => json!(navigation::references(view()?, offset()?, context)),
        "textDocument/documentHighlight" => json!(navigation::highlights(view()?, offset()?)),
        "textDocument/documentSymbol" => structure::document_symbols(view()?),
        "textDocument/foldingRange" => json!(structure::folds(view()?)),
        "textDocument/semanticTokens/full" => structure::tokens(view()?, None),
        "textDocument/semanticTokens/range" => structure::tokens(view()?, Some(span()?)),
        "textDocument/prepareRename" => json!(edits::prepare_rename(view()?, offset()?)?),
        "textDocument/rename" => edits::rename(view()?, offset()?, message.get("/newName")?)?,
        "textDocument/formatting" => json!(edits::format(view()?)),
        "textDocument/codeAction" => json!(actions::code_actions(view()?, span()?, context)),
        _ => return Err(Failure::UnknownMethod),
    })
}
