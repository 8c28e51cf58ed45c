//! Whatever a document says, its text parses back to what was recognised.

use proptest::prelude::*;
use reqlens::import::{Document, Format};

use crate::assert_reads_back;
use crate::common::seeded;

#[rustfmt::skip]
const MARKS: &[&str] = &[
    "", "", "", "1. ", "2. ", "3) ", "- ", "   - ", "   1. ", "2a. ", "2a1. ", "*a. ", "A1: ", "2.1 ", "a) ", "## ",
    "#### ", "| ", "\n", "// ", "- 3. ", "1-2b. ", "Note: ", "\t", "（1）",
];

#[rustfmt::skip]
const TEXTS: &[&str] = &[
    "The rider pays.", "The system says: no", "Use case ends.", "Use case UC-9: Other", "Project: X", "Glossary",
    "Work W-1: More", "Size: complex", "Share: 0%", "Actual: 3 h", "Priority:", "Main flow:", "Extensions", "Exceptions:",
    "Trigger: rain", "Flow:", "Preconditions: None", "Actors: A, B", "If it rains, wait.", "Exception 2: Late", "**Bold**",
    "Use case name: B2B order", "a | b |", "用例结束", "é: ü", "Allow: all", "\u{1b}[2J", "![x](y)", "Includes:", "3D view",
];

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn prose_never_turns_into_structure(
        lines in prop::collection::vec((prop::sample::select(MARKS), prop::sample::select(TEXTS)), 0..14),
        format in prop::sample::select(&[Format::Text, Format::Markdown][..]),
    ) {
        let rest: String = lines.iter().flat_map(|&(mark, text)| [mark, text, "\n"]).collect();
        let source = format!("Use case 1: Hire\n\nActors: Rider\n\nMain flow:\n1. The rider pays.\n{rest}");
        if let Ok(document) = Document::read(source.as_bytes(), format, "untitled") {
            assert_reads_back(&document);
        }
    }
}
