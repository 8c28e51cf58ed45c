//! Tells a report, which may be replaced by a newer one, from a file that holds someone's work.

use std::io::{Cursor, Read};

use crate::text::words;

const GENERATOR: &str = r#"<meta name="generator" content="reqlens "#;
const SEAL: &str = "<!-- reqlens checksum ";

pub fn is_report(bytes: &[u8]) -> bool {
    is_page(bytes) || is_workbook(bytes).unwrap_or(false)
}

/// Ends a page in a checksum, by which a later edit shows.
pub(super) fn sealed(page: &str) -> String {
    // Git and its hooks may change the white space.
    let checksum = words::fingerprint(&page.replace(char::is_whitespace, ""));
    format!("{page}\n{SEAL}{checksum:016x} -->\n")
}

fn is_page(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    match text.split_once(SEAL) {
        Some((page, _)) => sealed(page).split_whitespace().eq(text.split_whitespace()),
        None => text.lines().take(20).any(|line| line.starts_with(GENERATOR)),
    }
}

/// It has the report's sheets, and the build number that `rust_xlsxwriter` stamps on it. A
/// spreadsheet program that saves someone's own inputs into it writes its own number.
fn is_workbook(bytes: &[u8]) -> Option<bool> {
    const SIGNS: [&str; 5] = [
        r#"rupBuild="4505""#,
        r#"<sheet name="Estimate""#,
        r#"<sheet name="UCP""#,
        r#"<sheet name="USP""#,
        r#"<sheet name="Weights""#,
    ];
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).ok()?;
    let mut index = String::new();
    archive.by_name("xl/workbook.xml").ok()?.take(1 << 20).read_to_string(&mut index).ok()?;
    Some(SIGNS.iter().all(|sign| index.contains(sign)))
}
