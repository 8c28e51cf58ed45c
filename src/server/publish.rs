//! Diagnostics: at once for the document that was edited, and in a sweep for all other files.

use std::sync::Arc;

use lsp_types as lsp;

use super::convert;
use super::job::guarded;
use super::place::Home;
use super::published::Shown;
use super::state::{Needs, State};
use super::view::View;
use crate::text::Severity;

fn unreadable(problem: &str) -> lsp::Diagnostic {
    let message = format!("the figures leave this file out: {problem}");
    convert::diagnostic(lsp::Range::default(), Severity::Error, "unreadable-file", message)
}

fn diagnostics(view: &View) -> Vec<lsp::Diagnostic> {
    if let Some(Err(problem)) = view.document.map(|document| document.buffer.text()) {
        return vec![unreadable(problem)];
    }
    let mut all = Vec::new();
    // Nobody can mend an old revision, and its problems would be listed beside today's.
    if !view.is_revision() {
        let found = view.analysis.diagnostics(view.file);
        all.extend(found.into_iter().map(|finding| view.diagnostic(finding)));
    }
    if view.document.is_some() && view.state.options.hints {
        all.extend(view.lenses().into_iter().map(|lens| {
            convert::diagnostic(view.range(lens.span), Severity::Hint, "estimate", lens.text)
        }));
    }
    all
}

impl State {
    pub fn publish_edited(&mut self) {
        self.catch_up(Needs::Edits);
        let edited = self.documents.values_mut().filter_map(|document| {
            std::mem::take(&mut document.is_edited).then(|| document.place.clone())
        });
        for place in edited.collect::<Vec<_>>() {
            let _ = guarded(|| self.publish(&place.home, self.view_at(&place)?.file, true));
        }
    }

    /// One turn of the sweep: the open documents first, and then one file a turn. Says whether
    /// there was a turn to take.
    pub fn sweep_next(&mut self) -> bool {
        let Some(tracked) = self.projects.values_mut().find(|it| it.published.sweep.is_some())
        else {
            return false;
        };
        let files = tracked.analysis.as_ref().map_or(0, |analysis| analysis.project.files.len());
        let turn = tracked.published.sweep.unwrap_or_default();
        tracked.published.sweep = Some(turn + 1).filter(|_| turn < files);
        let home = tracked.home.clone();
        if let Some(file) = turn.checked_sub(1) {
            self.publish(&home, file as u32, false);
            return true;
        }
        let open = self.documents.values().filter(|document| document.place.home == home);
        let files: Vec<u32> = open.filter_map(|it| Some(self.view_at(&it.place)?.file)).collect();
        for file in files {
            self.publish(&home, file, false);
        }
        self.publish_unreadable(&home);
        true
    }

    fn publish(&mut self, home: &Home, file: u32, is_awaited: bool) -> Option<()> {
        let view = self.view_of(self.projects.get(home)?, file)?;
        let source = &view.analysis.project.files[file as usize];
        let across = view.analysis.findings_across_blocks(file);
        let known = view.tracked.published.files.get(&source.path);
        let is_as_it_was = known
            .and_then(|shown| shown.made_from.as_ref())
            .is_some_and(|(before, found)| Arc::ptr_eq(before, source) && found == across);
        if is_as_it_was && view.document.is_none() {
            return None;
        }
        let shown = Shown {
            uri: view.uri()?,
            diagnostics: diagnostics(&view),
            made_from: view.document.is_none().then(|| (source.clone(), across.to_vec())),
        };
        let (path, version) = (source.path.clone(), view.document.and_then(|open| open.version));
        self.projects.get_mut(home)?.published.show(&self.outbox, path, shown, version, is_awaited);
        Some(())
    }

    fn publish_unreadable(&mut self, home: &Home) -> Option<()> {
        let tracked = self.projects.get(home)?;
        let closed =
            self.left_out(tracked).filter(|(path, _)| self.document_at(home, path).is_none());
        let shown = closed.filter_map(|(path, problem)| {
            let (uri, diagnostics) = (tracked.uri(path)?, vec![unreadable(problem)]);
            Some((path.into(), Shown { uri, diagnostics, made_from: None }))
        });
        for (path, shown) in shown.collect::<Vec<_>>() {
            self.projects.get_mut(home)?.published.show(&self.outbox, path, shown, None, false);
        }
        Some(())
    }
}
