//! Importing documents, and the languages that they are written in.

mod command;
#[path = "../common/mod.rs"]
mod common;
mod data;
mod languages;
mod layouts;
mod round_trip;
mod word;

use reqlens::import::{Document, Format};
use reqlens::spec::Block;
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

/// Asserts that the text says just what was recognised.
#[track_caller]
fn assert_reads_back(document: &Document) {
    let blocks = parsed(document);
    assert_eq!(blocks.len(), document.use_cases.len());
    for (block, recognised) in blocks.iter().zip(&document.use_cases) {
        let (use_case, text) = (block.use_case().unwrap(), &block.tree.text);
        let numbered = |steps: &[reqlens::import::Step]| {
            steps.iter().filter(|step| !step.is_unnumbered).count()
        };
        let labelled = use_case.main.entries.iter().filter(|step| !step.label.is_empty()).count();
        assert_eq!(labelled, numbered(&recognised.main), "{text}");
        let mut found: Vec<usize> =
            use_case.branches.iter().map(|it| it.flow.entries.len()).collect();
        let mut wanted: Vec<usize> = recognised.branches.iter().map(|it| it.steps.len()).collect();
        found.sort();
        wanted.sort();
        assert_eq!(found, wanted, "{text}");
        let planning = &use_case.planning;
        assert!(
            use_case.size.is_none() && use_case.share.is_none() && use_case.transactions.is_none(),
            "{text}"
        );
        assert!(planning.actual.is_none() && planning.allow.is_empty(), "{text}");
    }
}
