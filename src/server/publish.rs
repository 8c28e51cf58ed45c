//! Diagnostics: at once for the document that was edited, and in a sweep for all other files.

use std::sync::Arc;

use lsp_types as lsp;

use super::convert;
use super::job::guarded;
use super::place::Home;
use super::state::{Needs, State};
use super::tracked::{Shown, Tracked};
use super::view::View;
use crate::project::BlockId;
use crate::text::{Diagnostic, Severity};

pub fn edited(state: &mut State) {
    state.catch_up(Needs::Edits);
    for place in std::mem::take(&mut state.edited) {
        let _ = guarded(|| publish(state, &place.home, place.path, true));
    }
}

/// Takes one file of a sweep, and says whether there was one.
pub fn sweep_next(state: &mut State) -> bool {
    let next =
        state.projects.iter_mut().find_map(|(home, it)| Some((it.sweep.pop()?, home.clone())));
    next.map(|(path, home)| publish(state, &home, path, false)).is_some()
}

/// `is_awaited` sends them also when they are what the client already has.
fn publish(state: &mut State, home: &Home, path: Arc<str>, is_awaited: bool) -> Option<()> {
    let new = outdated(state, state.projects.get(home)?, &path)?;
    let tracked = state.projects.get_mut(home)?;
    let old = tracked.shown.remove(&path).filter(|old| {
        if old.uri != new.uri {
            old.withdraw(&state.outbox);
        }
        old.uri == new.uri
    });
    if is_awaited || old.map(|old| old.diagnostics).unwrap_or_default() != new.diagnostics {
        let version = tracked.documents.get(&path).and_then(|document| document.version);
        state.outbox.publish(new.uri.clone(), new.diagnostics.clone(), version);
    }
    tracked.shown.insert(path, new);
    Some(())
}

/// What a file is to show, unless it is closed and nothing that this follows from has changed.
fn outdated(state: &State, tracked: &Tracked, path: &str) -> Option<Shown> {
    if let Some((_, problem)) = tracked.left_out().find(|(left_out, _)| *left_out == path) {
        let message = format!("the figures leave this file out: {problem}");
        let error =
            convert::diagnostic(Default::default(), Severity::Error, "unreadable-file", message);
        return Some(Shown { uri: tracked.uri(path)?, diagnostics: vec![error], made_from: None });
    }
    let view = View::at(state, tracked, path)?;
    let source = &view.analysis.project.files[view.file as usize];
    if is_shown_by_another(view) {
        return None;
    }
    let across = [view.analysis.findings_across_blocks(view.file), &gaps(view)].concat();
    let is_open = tracked.documents.contains_key(path);
    let known = tracked.shown.get(path).and_then(|it| it.made_from.as_ref()).filter(|_| !is_open);
    if known.is_some_and(|(before, found)| Arc::ptr_eq(before, source) && *found == across) {
        return None;
    }
    let made_from = (!is_open).then(|| (source.clone(), across));
    Some(Shown { uri: view.uri()?, diagnostics: diagnostics(view, is_open), made_from })
}

/// A file has one list of diagnostics, also when it is a source of two projects.
fn is_shown_by_another(view: View) -> bool {
    let Some(root) = view.tracked.home.root().filter(|_| view.is_source()) else { return false };
    view.state.home_of_source(&root.absolute(&view.source().path)).is_some_and(|it| it != root)
}

/// What `Sources` names in vain, if this file holds that setting.
fn gaps(view: View) -> Vec<(BlockId, Diagnostic)> {
    let project = &view.analysis.project;
    match project.settings_block.is_some_and(|settings| settings.file == view.file) {
        true => view.tracked.gaps().filter_map(|gap| gap.finding(project)).collect(),
        false => Vec::new(),
    }
}

fn diagnostics(view: View, is_open: bool) -> Vec<lsp::Diagnostic> {
    // Nobody can mend an old revision, and its problems would be listed beside today's.
    let mut found =
        if view.is_revision() { Vec::new() } else { view.analysis.diagnostics(view.file) };
    let in_file = |(id, gap): &(_, _)| view.analysis.project.placed(*id).finding_in_file(gap);
    found.extend(gaps(view).iter().map(in_file));
    let lenses = if is_open && view.state.options.hints { view.lenses() } else { Vec::new() };
    let hints = lenses.into_iter().map(|lens| {
        convert::diagnostic(view.range(lens.span), Severity::Hint, "estimate", lens.text)
    });
    found.into_iter().map(|finding| view.diagnostic(finding)).chain(hints).collect()
}
