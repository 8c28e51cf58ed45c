//! Diagnostics: at once for the document that was edited, and in a sweep for all other files.

use std::collections::BTreeMap;
use std::sync::Arc;

use tower_lsp_server::ls_types::{self as lsp, Uri};

use super::convert;
use super::engine::{Needs, guarded};
use super::outbox::Outbox;
use super::place::Home;
use super::state::State;
use super::view::View;
use crate::project::{BlockId, File};
use crate::text::{Diagnostic, Severity};

/// What the client has been told about one project.
#[derive(Default)]
pub struct Published {
    /// By each file's path in the project.
    files: BTreeMap<Arc<str>, Shown>,
    /// How many turns the sweep has had, while there is one.
    sweep: Option<usize>,
}

struct Shown {
    uri: Uri,
    diagnostics: Vec<lsp::Diagnostic>,
    grounds: Option<Grounds>,
}

/// What a closed file's diagnostics follow from: its blocks, and the findings across blocks.
type Grounds = (Arc<File>, Vec<(BlockId, Diagnostic)>);

impl Published {
    pub fn start_sweep(&mut self) {
        self.sweep = Some(0);
    }

    pub fn is_sweeping(&self) -> bool {
        self.sweep.is_some()
    }

    pub fn withdraw(&mut self, outbox: &Outbox, is_gone: impl Fn(&str) -> bool) {
        for (_, shown) in self.files.extract_if(.., |path, _| is_gone(path)) {
            shown.clear(outbox);
        }
    }

    /// `is_awaited` sends it also when it is what the client already has.
    fn show(
        &mut self,
        outbox: &Outbox,
        path: Arc<str>,
        new: Shown,
        version: Option<i32>,
        is_awaited: bool,
    ) {
        let mut old = self.files.remove(&path);
        if let Some(respelled) = old.take_if(|old| old.uri != new.uri) {
            respelled.clear(outbox);
        }
        if is_awaited || old.as_ref().map_or(&[][..], |old| &old.diagnostics) != new.diagnostics {
            outbox.publish(new.uri.clone(), new.diagnostics.clone(), version);
        }
        self.files.insert(path, new);
    }
}

impl Shown {
    fn clear(self, outbox: &Outbox) {
        if !self.diagnostics.is_empty() {
            outbox.publish(self.uri, Vec::new(), None);
        }
    }
}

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
            guarded(|| self.publish(&place.home, self.view_at(&place)?.file, true));
        }
    }

    /// One turn of the sweep: the open documents first, and then one file a turn. Says whether
    /// there was a turn to take.
    pub fn sweep_next(&mut self) -> bool {
        let Some(tracked) = self.projects.values_mut().find(|it| it.published.is_sweeping()) else {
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
            .and_then(|shown| shown.grounds.as_ref())
            .is_some_and(|(before, found)| Arc::ptr_eq(before, source) && found == across);
        if is_as_it_was && view.document.is_none() {
            return None;
        }
        let shown = Shown {
            uri: view.uri()?,
            diagnostics: diagnostics(&view),
            grounds: view.document.is_none().then(|| (source.clone(), across.to_vec())),
        };
        let (path, version) = (source.path.clone(), view.document.map(|open| open.version));
        self.projects.get_mut(home)?.published.show(&self.outbox, path, shown, version, is_awaited);
        Some(())
    }

    fn publish_unreadable(&mut self, home: &Home) -> Option<()> {
        let tracked = self.projects.get(home)?;
        let shown = self.left_out(tracked).filter_map(|(path, problem)| {
            let (uri, diagnostics) = (tracked.uri(path)?, vec![unreadable(problem)]);
            Some((path.as_str().into(), Shown { uri, diagnostics, grounds: None }))
        });
        for (path, shown) in shown.collect::<Vec<_>>() {
            self.projects.get_mut(home)?.published.show(&self.outbox, path, shown, None, false);
        }
        Some(())
    }
}
