//! What the server sends unasked. Nothing waits for the client: newer news replaces older.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde_json::{Value, json};
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};
use tower_lsp_server::Client;
use tower_lsp_server::ls_types::notification::Notification;
use tower_lsp_server::ls_types::{Diagnostic, Uri};

use super::options::Abilities;

/// Changes within this time make one refresh.
const GATHER: Duration = Duration::from_millis(100);
/// A client that leaves a refresh unanswered for this long still gets the next one.
const PATIENCE: Duration = Duration::from_secs(2);

type Waiting = BTreeMap<Uri, (Vec<Diagnostic>, Option<i32>)>;

#[derive(Default)]
pub struct Outbox {
    diagnostics: Mutex<Waiting>,
    has_diagnostics: Notify,
    /// Lenses and the overview are out of date.
    pub figures: Notify,
    /// Semantic tokens and inlay hints are, also in files that were not edited.
    pub names: Notify,
}

enum Changed {}

impl Notification for Changed {
    type Params = Value;
    const METHOD: &'static str = "reqlens/changed";
}

impl Outbox {
    pub fn publish(&self, uri: Uri, diagnostics: Vec<Diagnostic>, version: Option<i32>) {
        self.waiting().insert(uri, (diagnostics, version));
        self.has_diagnostics.notify_one();
    }

    fn waiting(&self) -> MutexGuard<'_, Waiting> {
        self.diagnostics.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts the tasks that empty it.
    pub fn deliver(self: &Arc<Self>, client: &Client, abilities: Abilities) {
        tokio::spawn(self.clone().send_diagnostics(client.clone()));
        tokio::spawn(self.clone().refresh_figures(client.clone(), abilities));
        tokio::spawn(self.clone().refresh_names(client.clone(), abilities));
    }

    async fn send_diagnostics(self: Arc<Self>, client: Client) {
        loop {
            self.has_diagnostics.notified().await;
            let waiting = std::mem::take(&mut *self.waiting());
            for (uri, (diagnostics, version)) in waiting {
                client.publish_diagnostics(uri, diagnostics, version).await;
            }
        }
    }

    async fn refresh_figures(self: Arc<Self>, client: Client, abilities: Abilities) {
        loop {
            gathered(&self.figures).await;
            client.send_notification::<Changed>(json!({})).await;
            if abilities.refreshes_lenses {
                let _ = timeout(PATIENCE, client.code_lens_refresh()).await;
            }
        }
    }

    async fn refresh_names(self: Arc<Self>, client: Client, abilities: Abilities) {
        loop {
            gathered(&self.names).await;
            if abilities.refreshes_tokens {
                let _ = timeout(PATIENCE, client.semantic_tokens_refresh()).await;
            }
            if abilities.refreshes_hints {
                let _ = timeout(PATIENCE, client.inlay_hint_refresh()).await;
            }
        }
    }
}

async fn gathered(signal: &Notify) {
    signal.notified().await;
    sleep(GATHER).await;
    // Takes the signal that came meanwhile, if one did.
    std::pin::pin!(signal.notified()).enable();
}
