//! One text in every format: each counts the same, and no word is lost.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use reqlens::import::{Document, Format};
use reqlens::language::ENGLISH;
use reqlens::spec::Block;
use reqlens::syntax::split;
use reqlens::text::{Span, words};

use crate::common::seeded;
use crate::word::{docx, paragraph};
use crate::{assert_reads_back, counts, parsed};

/// Each field in several spellings, with lists as people type them. `@` becomes a word of its own.
#[rustfmt::skip]
const FIELDS: &[&[&str]] = &[
    &["", "The @ is hired daily.", "Description: It is about @.", "1. Brief Description\nIt is about @."],
    &["Actors: Rider, Dock", "Primary actor - Rider", "2. Actors\nRider", ""],
    &["", "Owner: @", "Notes:\n- Ask @.", "Trigger: The @ rings."],
    &[
        "", "Preconditions: The @ is free.", "Entry conditions:\n- The @ is free.\nThe @ is open.",
        "3. Preconditions\n• The @ is free.", "Pre-condition(s):\nThese must hold:\n1. The @ is free.\n2. The @ is open.",
    ],
    &[
        "Main scenario:\n1. The Rider picks @.\n2. The system shows @.\n3. The Rider pays @.",
        "Happy path:\nStep 1: The Rider picks @.\nStep 2: The system shows @.",
        "4. Basic Flow of Events\n1) The Rider picks @.\nNote: mind @\n2) The system shows @.",
        "Main flow:\nThe Rider picks @. The system shows @. The Rider pays @.",
        "Main flow:\n1. The Rider picks @ 2. The system shows @ 3. The Rider pays @",
        "Normal flow:\n- The Rider picks @\n- The system shows @\nUse case ends.",
        "Steps:\n1. The Rider picks @.\n1a. The @ is lost.\n1a1. The system says @.\n2. The system shows @.",
        "MSS:\nRider: picks @\nSystem: shows @",
    ],
    &[
        "", "Extensions:\n1a. The @ is lost.\n1a1. The system says @.\n1a2. Use case ends.\n2a. The Rider wants @.",
        "Alternatives:\n2a. If the @ is old, the Rider picks @.", "5. Alternative Flows\nA1: Second @\nTrigger: The @ rings.\n1. The system frees @.",
        "Alternative flow 1: Second @\n1. The system frees @.\nAlternative flow 2: Third @\n1. The Rider pays @.",
        "Alternatives:\nRider wants @\nRider returns @", "Exceptions: None",
    ],
    &["", "Exceptions:\n- Blocked @: the system refuses @.\n- Stuck @ -> the system frees @.", "Errors:\n1. The @ is lost.\n2. The @ is down."],
    &["", "Postconditions:\n- The @ is stored.", "Result: The @ is stored.", "Business rules:\nBR-1: Five @ at most."],
];

fn use_case() -> impl Strategy<Value = String> {
    let fields: Vec<_> = FIELDS.iter().map(|&spellings| select(spellings)).collect();
    (fields, select(&["\n", "\n\n"][..])).prop_map(|(fields, gap)| {
        let fields: Vec<&str> = fields.into_iter().filter(|field| !field.is_empty()).collect();
        format!("Use case UC-1: Hire{gap}{}", fields.join(gap))
    })
}

fn with_own_words(text: &str) -> String {
    let own = |at: usize| format!("zq{}", (b'a' + at as u8 % 26) as char).repeat(1 + at / 26);
    let mut parts = text.split('@');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.enumerate().fold(first, |all, (at, part)| all + &own(at) + part)
}

/// As a word processor or a browser would save the same lines.
fn documents(text: &str) -> [(Format, Vec<u8>); 4] {
    let escaped = text.replace('>', "&gt;");
    let html: String = escaped.lines().map(|line| format!("<p>{line}</p>")).collect();
    let word: String = escaped.lines().map(|line| paragraph("", line)).collect();
    [
        (Format::Text, text.into()),
        (Format::Markdown, text.into()),
        (Format::Html, html.into()),
        (Format::Word, docx(&word)),
    ]
}

/// The words that are counted, or shown as not counted.
fn accounted_for(block: &Block) -> BTreeSet<&str> {
    let it = block.use_case().unwrap();
    let steps = it.flows().flat_map(|flow| &flow.entries).map(|step| step.text);
    let branches = it.branches.iter().flat_map(|branch| [branch.heading, branch.condition]);
    let lists = [&it.actors, &it.preconditions, &it.postconditions, &it.business_rules];
    let counted = steps.chain(branches).chain(lists.into_iter().flatten().copied());
    counted.chain(block.uncounted()).flat_map(|span| own_words(block.slice(span))).collect()
}

fn own_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| word.starts_with("zq"))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_format_counts_alike_and_accounts_for_every_word(text in use_case()) {
        let text = with_own_words(&text);
        prop_assert_eq!(split(&text).len(), 1);
        let pasted = Block::parse(&text, ENGLISH);
        let all: BTreeSet<&str> = own_words(&text).collect();
        prop_assert!(pasted.use_case().unwrap().main.steps().count() >= 2);
        prop_assert_eq!(&accounted_for(&pasted), &all);
        for (format, bytes) in documents(&text) {
            let document = Document::read(&bytes, format, "untitled").unwrap();
            prop_assert_eq!(document.items.len(), 1, "{:?}", format);
            let item = &document.items[0];
            prop_assert_eq!(counts(&item.block), counts(&pasted), "{:?}\n{}", format, &*item.text);
            prop_assert_eq!(&accounted_for(&item.block), &all, "{:?}", format);
            assert_reads_back(&document);
            let imported = parsed(&document);
            prop_assert_eq!(&accounted_for(&imported[0]), &all, "{:?}, imported", format);
        }
    }

    #[test]
    fn each_word_of_an_item_leads_back_to_its_place(text in use_case()) {
        let text = with_own_words(&text);
        for (format, bytes) in documents(&text).into_iter().take(3) {
            let item = Document::read(&bytes, format, "untitled").unwrap().items.remove(0);
            let is_own = |word: &Span| word.of(&item.text).starts_with("zq");
            for word in words::words(&item.text).filter(is_own) {
                prop_assert_eq!(&bytes[item.text.source_of(word).range()], word.of(&item.text).as_bytes());
            }
        }
    }
}
