//! Any document is refused, or becomes exactly as many use cases as were found in it.
#![no_main]

use reqlens::import::{Document, Format};
use reqlens::language::BlockKind;
use reqlens::syntax::split;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for format in [Format::Markdown, Format::Text, Format::Html, Format::Word, Format::Pdf] {
        let Ok(document) = Document::read(bytes, format, "fuzz") else { continue };
        let blocks = split(&document.write("fuzz", document.language).text);
        let kinds =
            blocks.iter().map(|block| block.kind).filter(|&kind| kind != BlockKind::Preamble);
        assert_eq!(kinds.collect::<Vec<_>>(), vec![BlockKind::UseCase; document.items.len()]);
    }
});
