//! Importing documents, and the languages that they are written in.

mod command;
#[path = "../common/mod.rs"]
mod common;
mod data;
mod kinds;
mod languages;
mod layouts;
mod round_trip;
mod same_text;
mod word;

use reqlens::import::{Document, Format};
use reqlens::spec::{Block, Branch, Sort};
use reqlens::syntax::split;

/// A document as `.req` text.
fn import(bytes: &[u8], format: Format) -> String {
    let document = Document::read(bytes, format, "untitled").unwrap();
    document.write("source", document.language).text
}

/// The blocks that a document's `.req` text parses to, after its opening comment.
fn parsed(document: &Document) -> Vec<Block> {
    let text = document.write("source", document.language).text;
    split(&text)
        .iter()
        .skip(1)
        .map(|piece| Block::parse(piece.span.of(&text), document.language))
        .collect()
}

/// All that a use case's size follows from, but for its words.
fn counts(block: &Block) -> (usize, Vec<(bool, usize)>, [usize; 4]) {
    let it = block.use_case().unwrap();
    let branch = |branch: &Branch| (branch.sort == Sort::Exception, branch.flow.steps().count());
    let mut branches: Vec<_> = it.branches.iter().map(branch).collect();
    branches.sort();
    let lists = [&it.actors, &it.preconditions, &it.postconditions, &it.business_rules];
    (it.main.steps().count(), branches, lists.map(Vec::len))
}

/// Asserts that the imported text counts as the document does.
#[track_caller]
fn assert_reads_back(document: &Document) {
    let blocks = parsed(document);
    assert_eq!(blocks.len(), document.items.len());
    for (block, item) in blocks.iter().zip(&document.items) {
        let (use_case, text) = (block.use_case().unwrap(), &block.tree.text);
        assert_eq!(counts(block), counts(&item.block), "{text}\nfrom\n{}", &*item.text);
        assert!(
            use_case.size.is_none() && use_case.share.is_none() && use_case.transactions.is_none(),
            "{text}"
        );
        assert!(use_case.planning.actual.is_none() && use_case.planning.allow.is_empty(), "{text}");
    }
}
