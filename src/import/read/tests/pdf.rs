//! PDFs, drawn here in Courier, whose letters at 10 points are each 6 points wide.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Block, Format, Kind, shown};
use crate::import::Document;
use crate::import::read::Refusal;
use crate::import::read::pdf::Unreadable;
use crate::text::Span;

/// With pages of 600 by 800 points.
fn file(pages: &[Vec<u8>], filter: &str, trailer: &str) -> Vec<u8> {
    let font = |name| format!("<</Type/Font/Subtype/Type1/BaseFont/{name}>>");
    let bitmap = format!(
        "<</Type/Font/Subtype/Type3/FontMatrix[.001 0 0 .001 0 0]/FontBBox[0 0 600 800]/CharProcs<<>>\
         /Encoding<</Differences[]>>/FirstChar 0/LastChar 255/Widths[{}]>>",
        "600 ".repeat(256)
    );
    let fonts =
        format!("/Font<</plain{}/bold{}/bitmap{bitmap}>>", font("Courier"), font("Courier-Bold"));
    let kids: String = (0..pages.len()).map(|index| format!("{} 0 R ", 3 + 2 * index)).collect();
    let tree = format!("<</Type/Pages/Kids[{kids}]/MediaBox[0 0 600 800]/Resources<<{fonts}>>>>");
    let mut objects = vec![b"<</Type/Catalog/Pages 2 0 R>>".to_vec(), tree.into_bytes()];
    for content in pages {
        let page = format!("<</Type/Page/Parent 2 0 R/Contents {} 0 R>>", objects.len() + 2);
        let head = format!("<</Length {}{filter}>>stream\n", content.len());
        objects.extend([page.into_bytes(), [head.as_bytes(), content, b"\nendstream"].concat()]);
    }
    let (mut file, mut offsets) = (b"%PDF-1.4\n".to_vec(), String::new());
    for (object, id) in objects.iter().zip(1..) {
        offsets += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{id} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
    }
    let (count, start) = (objects.len(), file.len());
    writeln!(file, "xref\n1 {count}\n{offsets}trailer<</Root 1 0 R{trailer}>>").unwrap();
    writeln!(file, "startxref\n{start}\n%%EOF").unwrap();
    file
}

fn read(pages: &[&[String]]) -> Vec<Block> {
    let pages: Vec<_> = pages.iter().map(|page| page.concat().into_bytes()).collect();
    Format::Pdf.read(&file(&pages, "", "")).unwrap()
}

/// Places count from the top left.
fn styled(font: &str, size: u32, left: u32, top: u32, text: &str) -> String {
    format!("BT /{font} {size} Tf {left} {} Td ({text}) Tj ET\n", 800 - top)
}

fn text(left: u32, top: u32, text: &str) -> String {
    styled("plain", 10, left, top, text)
}

/// A box around each cell between these edges.
fn grid(columns: &[u32], rows: &[u32]) -> String {
    let cells = rows.windows(2).flat_map(|y| columns.windows(2).map(move |x| (x, y)));
    cells
        .map(|(x, y)| format!("{} {} {} {} re S\n", x[0], 800 - y[1], x[1] - x[0], y[1] - y[0]))
        .collect()
}

/// As wide as the page's text.
const FULL: &str = "The clerk enters the name and the address and each other piece of the infor";

#[test]
fn headings_lists_and_wrapped_lines_are_found() {
    let blocks = read(&[&[
        styled("bold", 16, 72, 150, "Pay"),
        styled("bold", 10, 72, 170, "Actor:") + &text(114, 170, "Clerk with information"),
        text(72, 182, &format!("{FULL}-")),
        text(72, 194, "mation. \\256ne."),
        text(72, 206, &format!("1. {}", &FULL[..72])),
        text(90, 218, "And more"),
        text(108, 230, "\\267 a detail"),
    ]]);
    let expected = format!(
        "# Pay\nActor: Clerk with information\n{FULL}mation. fine.\n1. {} And more\n<-> a detail",
        &FULL[..72]
    );
    assert_eq!(shown(&blocks), expected);
    let [_, Block::Line(actor), .., Block::Line(detail)] = &blocks[..] else { panic!() };
    assert_eq!((actor.bold, detail.indent), ("Actor:".len(), 4));
}

#[test]
fn struck_text_and_powers_keep_their_meaning() {
    let blocks = read(&[&[
        text(72, 200, "gives 105% of 10") + &styled("plain", 6, 168, 196, "3"),
        text(72, 212, "2. Sign"),
        "108 603 m 120 603 l S 72 591 m 114 591 l S".to_owned(),
    ]]);
    assert_eq!(shown(&blocks), "gives 5% of 10³\n// 2. Sign");
}

#[test]
fn headers_page_numbers_contents_and_watermarks_are_dropped() {
    let page = |number: u32| {
        [
            text(72, 40, &format!("Tender, page {number}")),
            styled("bold", 10, 72, 82, &format!("Use case {number}")),
            text(72, 110, "Main flow"),
            text(72, 130, &format!("Pay {} 7", ".".repeat(60))),
            "BT /plain 60 Tf .7 .7 -.7 .7 200 300 Tm (DRAFT) Tj ET\n".to_owned(),
            text(290, 720, &format!("- {number} -")),
        ]
    };
    let blocks = read(&[&page(1), &page(2)]);
    assert_eq!(shown(&blocks), "Use case 1\nMain flow\nUse case 2\nMain flow");
    let Block::Line(line) = &blocks[2] else { panic!() };
    assert_eq!(line.text.source_of(Span::new(0, 3)), Span::at(2));
}

#[test]
fn a_header_that_names_its_chapter_is_known_by_its_page_number() {
    let page =
        |chapter, number| [text(72, 90, chapter) + &text(510, 90, number), text(72, 130, "Pay")];
    assert_eq!(shown(&read(&[&page("Scope", "7"), &page("Use cases", "8")])), "Pay\nPay");
}

#[test]
fn a_ruled_table_goes_on_over_the_page() {
    let head = |top| text(76, top, "Field") + &text(160, top, "Value");
    let blocks = read(&[
        &[
            grid(&[72, 156, 400], &[600, 620, 650, 670]),
            head(612),
            text(76, 632, "Precondition") + &text(76, 644, "s"),
            text(76, 662, "Flow") + &text(160, 662, "1. Ask"),
        ],
        &[grid(&[72, 156, 400], &[150, 170, 190]), head(162), text(160, 182, "2. Pay")],
    ]);
    assert_eq!(shown(&blocks), "[Field | Value]\n[Preconditions | ]\n[Flow | 1. Ask; 2. Pay]");
}

#[test]
fn fields_in_two_columns_are_a_table_and_a_list_is_not() {
    let blocks = read(&[&[
        text(72, 150, "1a.") + &text(140, 150, "No cash"),
        text(72, 162, "1b.") + &text(140, 162, "No card"),
        text(72, 200, "Actor") + &text(140, 200, "Clerk"),
        text(72, 212, "Main") + &text(72, 224, "scenario"),
        text(140, 212, "1. Ask") + &text(140, 224, "2. Pay"),
    ]]);
    let expected = "1a.\tNo cash\n1b.\tNo card\n[Actor | Clerk]\n[Main scenario | 1. Ask; 2. Pay]";
    assert_eq!(shown(&blocks), expected);
}

#[test]
fn a_rule_that_runs_on_past_the_text_strikes_nothing_out() {
    let blocks =
        read(&[&[text(72, 200, "Pay"), "60 603 m 500 603 l S 60 599 m 500 599 l S".into()]]);
    let [Block::Line(line)] = &blocks[..] else { panic!() };
    assert_eq!((line.kind, line.bold), (Kind::Text, 0));
}

#[test]
fn tags_tell_paragraphs_and_footers() {
    let tagged = |tag: &str, text: String| format!("{tag} BDC {text} EMC\n");
    let full = format!("{FULL}.");
    let blocks = read(&[&[
        tagged("/P<</MCID 1>>", text(72, 200, &full) + &text(72, 212, &full)),
        tagged("/P<</MCID 2>>", text(72, 224, "Then more")),
        tagged("/Artifact<<>>", text(72, 400, "In a box") + &text(72, 720, "Our firm")),
    ]]);
    assert_eq!(shown(&blocks), format!("{full} {full}\n+ Then more\nIn a box"));
}

#[test]
fn an_earlier_number_goes_on_with_its_sentence() {
    let (first, last) = (format!("5. {}", &FULL[..72]), format!("{} step", &FULL[..70]));
    let page = |number: u32| {
        let rest = format!("{number}. Then stop");
        shown(&read(&[&[
            text(72, 200, &first),
            text(72, 212, &last.to_lowercase()),
            text(72, 224, &rest),
        ]]))
    };
    assert!(page(3).ends_with("step 3. Then stop"));
    assert!(page(6).ends_with("step\n+ 6. Then stop"));
}

#[test]
fn colour_and_size_make_a_title_and_large_prose_does_not() {
    let blue = |text: String| format!("0 0 1 rg {text} 0 g\n");
    let prose = |size, top| styled("plain", size, 72, top, "It ends.");
    let mut page = vec![
        blue(styled("plain", 11, 72, 150, "Pay")),
        text(72, 170, &FULL[..60]) + &text(72, 182, &FULL[..60]),
        blue(text(72, 200, "Main flow")),
        text(72, 220, &FULL[..60]) + &text(72, 232, &FULL[..60]),
        styled("plain", 14, 72, 280, "Large"),
    ];
    page.extend((0..4).map(|row| prose(14, 300 + 20 * row)));
    let look = |block: &Block| match block {
        Block::Line(line) => (line.kind, line.bold > 0),
        Block::Table(_) => panic!(),
    };
    let looks: Vec<_> = read(&[&page]).iter().map(look).collect();
    assert_eq!(looks[0].0, Kind::Heading(1));
    assert_eq!([looks[3], looks[6]], [(Kind::Text, true), (Kind::Text, false)]);
}

#[test]
fn a_sentence_goes_on_from_one_column_to_the_next() {
    let blocks = read(&[&[
        text(72, 200, &FULL[..36]),
        text(72, 212, "Smith and the Town of each Customer"),
        text(320, 100, "List and then the name of each Shop"),
        text(320, 112, "Owner."),
        text(320, 124, "Next"),
    ]]);
    let rest = "Smith and the Town of each Customer List and then the name of each Shop Owner.";
    assert_eq!(shown(&blocks), format!("{} {rest}\nNext", FULL[..36].trim()));
    assert!(matches!(&blocks[1], Block::Line(next) if next.indent == 0));
}

#[test]
fn the_bitmap_fonts_of_tex_are_read_by_their_codes() {
    let page = [styled("bitmap", 10, 72, 200, "\\034ll the caf\\351").into_bytes()];
    let made_by = |name: &str| {
        let file = file(&page, "", &format!("/Info<</Producer({name})>>"));
        Format::Pdf.read(&file).map(|blocks| shown(&blocks))
    };
    assert_eq!(made_by("pdfTeX-1.40").as_deref(), Ok("fill the café"));
    assert_eq!(made_by("Other"), Err(Refusal::Pdf(Unreadable::UnknownLetters)));
}

const SCANNED: &str = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n";

#[test]
fn a_scanned_page_among_others_is_marked_and_a_cover_is_not() {
    let (scan, typed) = ([SCANNED.to_owned(), text(72, 300, "Received")], [text(72, 200, "Pay")]);
    assert_eq!(shown(&read(&[&scan[..1], &typed, &scan])), "! page 1\nPay\n? page 3");
    let pages = [&typed[0], SCANNED, SCANNED, &typed[0], SCANNED].map(|page| page.into());
    let gap = Document::read(&file(&pages, "", ""), Format::Pdf, "spec").unwrap().gap();
    assert!(gap.unwrap().contains("on pages 2-3, 5,"));
    let whole = file(&[typed.concat().into(), typed.concat().into()], "", "");
    let lost = String::from_utf8_lossy(&whole).replace("/Contents 6", "/Cont---- 6");
    assert_eq!(shown(&Format::Pdf.read(lost.as_bytes()).unwrap()), "Pay\n? page 2");
}

#[test]
fn what_cannot_be_read_says_why() {
    let assert_refused =
        |file: &[u8], why| assert_eq!(Format::Pdf.read(file).unwrap_err(), Refusal::Pdf(why));
    let page = [text(72, 200, "Pay").into_bytes()];
    let whole = file(&page, "", "");
    assert_refused(&whole[..whole.len() - 30], Unreadable::Damaged);
    assert_refused(&file(&page, "/Filter/FlateDecode", ""), Unreadable::Damaged);
    let lost_page = String::from_utf8_lossy(&whole).replace("/Type/Pages", "/Count 2   ");
    assert_refused(lost_page.as_bytes(), Unreadable::Damaged);
    assert_refused(&file(&[SCANNED.into()], "", ""), Unreadable::Scan);
    assert_refused(&file(&vec![Vec::new(); 2001], "", ""), Unreadable::TooLarge);
    let key = "ab".repeat(32);
    let lock = format!("/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>");
    assert_refused(&file(&page, "", &lock), Unreadable::Locked);
    let mut spaces = ZlibEncoder::new(Vec::new(), Compression::fast());
    spaces.write_all(&vec![b' '; 1 << 20]).unwrap();
    let packed = vec![spaces.finish().unwrap(); 257];
    assert_refused(&file(&packed, "/Filter/FlateDecode", ""), Unreadable::TooLarge);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn every_word_comes_out_in_order(
        lines in prop::collection::vec((0..40_u32, "[A-Za-z][a-z]{3,8}( {1,4}[a-z0-9]{1,6}\\.?){0,5}"), 1..30),
        is_ruled: bool,
    ) {
        let tops = (200..).step_by(12);
        let mut page: Vec<_> = lines.iter().zip(tops).map(|(it, top)| text(76 + it.0, top, &it.1)).collect();
        page.extend(is_ruled.then(|| grid(&[72, 560], &[190, 251, 600])));
        let words = |text: &str| -> Vec<String> {
            crate::text::words::words(text).map(|word| word.of(text).to_owned()).collect()
        };
        let expected: Vec<String> = lines.iter().flat_map(|it| words(&it.1)).collect();
        prop_assert_eq!(words(&shown(&read(&[&page]))), expected);
    }
}
