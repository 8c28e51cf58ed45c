//! Word files, built here from their XML.

use std::io::{Cursor, Write};

use reqlens::import::{Document, Format, Refusal};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::import;

const NUMBERING: &str = r#"<w:abstractNum w:abstractNumId="0">
<w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>
<w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="lowerLetter"/><w:lvlText w:val="%1%2."/></w:lvl>
</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
<w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>"#;

const STYLES: &str = r#"<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>
<w:style w:styleId="Verzeichnis1"><w:name w:val="toc 1"/></w:style>"#;

pub fn docx(body: &str) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in [("document", body), ("numbering", NUMBERING), ("styles", STYLES)] {
        let options = SimpleFileOptions::default().compression_level(Some(1));
        archive.start_file(format!("word/{name}.xml"), options).unwrap();
        write!(archive, r#"<w:{name} xmlns:w="urn:word">{content}</w:{name}>"#).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn paragraph(properties: &str, text: &str) -> String {
    format!("<w:p><w:pPr>{properties}</w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>")
}

fn styled(style: &str, text: &str) -> String {
    paragraph(&format!(r#"<w:pStyle w:val="{style}"/>"#), text)
}

fn item(list: u8, depth: u8, text: &str) -> String {
    paragraph(
        &format!(r#"<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list}"/></w:numPr>"#),
        text,
    )
}

#[test]
fn styles_automatic_numbers_and_tables_are_read() {
    let body = [
        styled("Verzeichnis1", "Use case 1: Hire"),
        styled("berschrift1", "Hire"),
        paragraph("", "Main flow"),
        item(1, 0, "The rider taps a card."),
        item(1, 1, "The card is blocked: the system refuses."),
        item(1, 0, "The system frees a bicycle."),
        styled("berschrift1", "Return"),
        format!(
            "<w:tbl><w:tr><w:tc>{}</w:tc><w:tc>{}</w:tc></w:tr></w:tbl>",
            paragraph("", "Main flow"),
            item(2, 0, "The rider docks it.")
        ),
    ];
    let expected = "// Imported from source

Use case: Hire
  Main scenario:
    1. The rider taps a card.
    2. The system frees a bicycle.
  Extensions:
    1a. The card is blocked
      1a1. the system refuses.

Use case: Return
  Main scenario:
    1. The rider docks it.
";
    assert_eq!(import(&docx(&body.concat()), Format::Word), expected);
}

#[test]
fn documents_past_a_limit_are_refused() {
    let refusal = |bytes: &[u8], format| Document::read(bytes, format, "").unwrap_err();
    assert_eq!(refusal(&docx(&" ".repeat(33 << 20)), Format::Word), Refusal::TooLarge);
    assert_eq!(refusal(&docx(&"<w:sdt>".repeat(100_000)), Format::Word), Refusal::TooDeep);
    assert_eq!(refusal("<div>".repeat(100_000).as_bytes(), Format::Html), Refusal::TooDeep);
    assert_eq!(
        refusal(format!("{}a", "- ".repeat(5000)).as_bytes(), Format::Markdown),
        Refusal::TooDeep
    );
}
