//! Code actions: the fixes of diagnostics, the actions of a place, and all safe fixes at once.

use std::collections::BTreeSet;

use lsp_types::{CodeAction, CodeActionKind, Command};
use serde_json::{Value, json};

use super::edits::{explain_refusal, workspace_edit};
use super::sources::{is_quiet, plan_action};
use crate::ide::{self, blocks_within};
use crate::server::view::View;
use crate::text::{Edit, Span};

pub const KINDS: [CodeActionKind; 3] =
    [CodeActionKind::QuickFix, CodeActionKind::RefactorRewrite, FIX_ALL];
const FIX_ALL: CodeActionKind = CodeActionKind::new("source.fixAll.reqlens");
const SAVE: &str = "reqlens.save";

/// Selecting a whole file must not build a menu of thousands.
const MOST_FIXES: usize = 50;
/// The user asked for the menu.
const INVOKED: u8 = 1;
/// The editor asks whether to show a light bulb.
const AUTOMATIC: u8 = 2;

fn action(
    view: View,
    title: String,
    kind: CodeActionKind,
    edits: Vec<(u32, Edit)>,
) -> Option<CodeAction> {
    let command = save_others(view, &edits);
    let edit = Some(workspace_edit(view, edits)?);
    Some(CodeAction { title, kind: Some(kind), edit, command, ..CodeAction::default() })
}

/// An edit to another file, such as the glossary's, would wait unseen for someone to save it. A
/// file with changes of the user's own is left to the user.
fn save_others(view: View, edits: &[(u32, Edit)]) -> Option<Command> {
    let files: BTreeSet<u32> = edits.iter().map(|(file, _)| *file).collect();
    let others =
        files.into_iter().filter(|&file| file != view.file).map(|file| View { file, ..view });
    let uris: Vec<Value> = others.filter(|it| !it.is_unsaved()).map(|it| json!(it.uri())).collect();
    let is_wanted = view.state.options.client_commands && !uris.is_empty();
    is_wanted.then(|| Command::new("Save".to_owned(), None, SAVE.to_owned(), Some(uris)))
}

pub fn code_actions(view: View, selection: Span, context: &Value) -> Option<Vec<CodeAction>> {
    let is_named = |kind: &CodeActionKind| {
        let covers = |only: &str| format!("{kind}.").starts_with(&format!("{only}."));
        context["only"].as_array().map(|only| only.iter().filter_map(Value::as_str).any(covers))
    };
    if view.is_revision() || context["triggerKind"] == AUTOMATIC && is_quiet(view, selection.start)
    {
        return None;
    }
    let mut all = Vec::new();
    if is_named(&CodeActionKind::QuickFix) != Some(false) && !view.is_source() {
        all = quick_fixes(view, selection);
    }
    // Fixing a file is too slow for every move of the cursor, so it waits to be asked for.
    let is_beside_one =
        context["triggerKind"] == INVOKED && all.iter().any(|it| it.is_preferred.is_some());
    if is_named(&CodeActionKind::RefactorRewrite) != Some(false) {
        all.extend(plan_action(view, selection.start));
        for found in ide::actions::actions(view.analysis, view.file, selection) {
            let new = action(view, found.title, CodeActionKind::RefactorRewrite, found.edits);
            all.extend(new.filter(|new| all.iter().all(|old| old.edit != new.edit)));
        }
    }
    if is_named(&FIX_ALL).unwrap_or(is_beside_one) && !view.is_source() {
        explain_refusal(view);
        let edits = ide::rewrite::fix(view.analysis, view.file).into_iter();
        let edits: Vec<_> = edits.map(|edit| (view.file, edit)).collect();
        if !edits.is_empty() {
            let title = "Apply every safe fix in this file".to_owned();
            all.extend(action(view, title, FIX_ALL, edits));
        }
    }
    Some(all)
}

/// For anywhere on the selection's lines, so that nobody has to aim at a squiggle.
fn quick_fixes(view: View, selection: Span) -> Vec<CodeAction> {
    let source = view.source();
    let line = |offset| source.lines().line_span(&source.text, source.lines().line(offset));
    let lines = line(selection.start).to(line(selection.end));
    let found = blocks_within(&view.analysis.project, view.file, lines).flat_map(|(id, placed)| {
        let fixable = view.analysis.findings(id).filter(|finding| !finding.fixes.is_empty());
        let is_here = move |span: Span| span.start <= lines.end && lines.start <= span.end;
        let here = fixable.filter(move |finding| is_here(finding.span.shifted(placed.offset)));
        here.map(move |finding| (id, finding.clone().shifted(placed.offset)))
    });
    let mut all: Vec<CodeAction> = Vec::new();
    for (id, mut finding) in found.take(MOST_FIXES) {
        let fixes = std::mem::take(&mut finding.fixes);
        let diagnostic = view.diagnostic(finding);
        for (fix, is_safe) in ide::actions::of_fixes(&view.analysis.project, id, fixes) {
            let new = action(view, fix.title, CodeActionKind::QuickFix, fix.edits);
            let Some(new) = new.filter(|new| all.iter().all(|old| old.edit != new.edit)) else {
                continue;
            };
            all.push(CodeAction {
                diagnostics: Some(vec![diagnostic.clone()]),
                is_preferred: is_safe.then_some(true),
                ..new
            });
        }
    }
    all
}
