use lsp_types::*;
use serde_json::Value;

use crate::ide::completion::{self, Completion, Kind};
use crate::server::convert;
use crate::server::view::View;

const SNIPPETS: &str = "/textDocument/completion/completionItem/snippetSupport";

pub fn complete(view: View, offset: u32, context: &Value) -> CompletionList {
    let is_unasked = context["triggerKind"] == u32::from(CompletionTriggerKind::TriggerCharacter);
    let found = completion::complete(&view.analysis.project, view.file, offset, is_unasked);
    // The list fits what is typed so far, so the editor must ask again as that grows.
    let is_incomplete = !found.is_empty();
    let items = found.into_iter().enumerate().map(|(rank, offer)| item(view, rank, offer));
    CompletionList { is_incomplete, items: items.collect(), ..CompletionList::default() }
}

fn item(view: View, rank: usize, offer: Completion) -> CompletionItem {
    let abilities = &view.state.abilities;
    let kind = match offer.kind {
        Kind::Label => CompletionItemKind::Keyword,
        Kind::Snippet => CompletionItemKind::Snippet,
        Kind::Actor => CompletionItemKind::Class,
        Kind::Entity => CompletionItemKind::Variable,
        Kind::Field => CompletionItemKind::Property,
        Kind::UseCase => CompletionItemKind::Function,
        Kind::Step => CompletionItemKind::Reference,
        Kind::Value => CompletionItemKind::EnumMember,
    };
    let snippet = offer.snippet.filter(|_| abilities.has(SNIPPETS));
    let markup =
        |document| Documentation::MarkupContent(convert::markup(document, abilities.markup));
    CompletionItem {
        kind: Some(kind),
        detail: Some(offer.detail).filter(|detail| !detail.is_empty()),
        documentation: offer.documentation.map(markup),
        sort_text: Some(format!("{rank:03}")),
        // Neovim keeps only items that start with what is typed, and a later word may have matched.
        filter_text: Some(offer.span.of(&view.source().text))
            .filter(|typed| !offer.label.to_lowercase().starts_with(&typed.to_lowercase()))
            .map(|typed| format!("{typed} {}", offer.label)),
        insert_text_format: snippet.is_some().then_some(InsertTextFormat::Snippet),
        text_edit: Some(
            TextEdit::new(view.range(offer.span), snippet.unwrap_or(offer.text)).into(),
        ),
        label: offer.label,
        ..CompletionItem::default()
    }
}
