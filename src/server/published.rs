//! The diagnostics that the client has for one project.

use std::collections::BTreeMap;
use std::sync::Arc;

use lsp_types::{self as lsp, Uri};

use super::outbox::Outbox;
use crate::project::{BlockId, File};
use crate::text::Diagnostic;

#[derive(Default)]
pub struct Published {
    /// By each file's path in the project.
    pub files: BTreeMap<Arc<str>, Shown>,
    /// How many turns the sweep has had, while there is one.
    pub sweep: Option<usize>,
}

pub struct Shown {
    pub uri: Uri,
    pub diagnostics: Vec<lsp::Diagnostic>,
    /// What a closed file's diagnostics follow from: its blocks, and the findings across blocks.
    pub made_from: Option<(Arc<File>, Vec<(BlockId, Diagnostic)>)>,
}

impl Published {
    pub fn withdraw(&mut self, outbox: &Outbox, is_gone: impl Fn(&str) -> bool) {
        for (_, shown) in self.files.extract_if(.., |path, _| is_gone(path)) {
            shown.clear(outbox);
        }
    }

    /// `is_awaited` sends it also when it is what the client already has.
    pub fn show(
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
