//! CSV, with any usual separator.

use std::io::Read;

use csv::{ReaderBuilder, StringRecord};

use super::cell::opens_with_figure;
use super::header::{TOP_ROWS, header_among};
use super::table::{Format, Record, Records, Table};
use super::{Fault, Problem};
use crate::language::history::COUNT_OF;
use crate::text::LineIndex;

/// In rising order of preference, where several would do.
const SEPARATORS: [u8; 4] = *b"|,\t;";

/// Read as a line after the last. It comes out as a row of its own unless a quote is still open.
const END: &str = "\0";

pub fn read(text: &str) -> Result<Table, Problem> {
    let lines = LineIndex::new(text);
    let fit = |&separator: &u8| {
        let rows = records(text, &lines, separator).filter(|row| !is_comment(&row.cells));
        fit(&rows.filter(|row| row.width() > 0).take(TOP_ROWS).collect::<Vec<_>>())
    };
    let separator = SEPARATORS.into_iter().max_by_key(fit).unwrap_or(b',');
    let (mut all, mut comments, mut open_quote) = (Records::default(), Vec::new(), None);
    for mut record in records(text, &lines, separator) {
        if let Some(rest) = record.cells.as_slice().strip_suffix(END) {
            if rest.trim_end().contains(['\n', '\r']) {
                return Err(Fault::OpenQuote.at(record.line));
            }
            open_quote = Some(record.line);
            record.cells = record.cells.iter().map(|cell| cell.trim_end_matches(END)).collect();
        }
        let width = all.rows.last().map_or(0, |row| row.cells.len());
        if record.cells.iter().any(|cell| swallows_row(cell, separator, width)) {
            return Err(Fault::OpenQuote.at(record.line));
        } else if is_comment(&record.cells) {
            comments.extend(record.texts().map(str::to_owned));
        } else {
            all.push(record)?;
        }
    }
    let mut table = Table::below_title(Format::Delimited(separator), all.rows)?;
    table.remarks.extend(comments);
    Ok(Table { open_quote, ..table })
}

/// Text in quotes may span lines, but not lines that are rows of the table. That happens when a
/// stray quotation mark is closed by another further down.
fn swallows_row(cell: &str, separator: u8, width: usize) -> bool {
    cell.lines().skip(1).any(|line| {
        let cells = || line.split(separator as char);
        cells().count() == width && cells().filter(|cell| opens_with_figure(cell)).count() >= 2
    })
}

/// How well a separator splits the top rows: into a header, and rows as wide as it.
fn fit(top: &[Record]) -> Option<(usize, usize)> {
    let at = header_among(top)?;
    let width = top[at].width();
    let as_wide = |row: &&Record| row.cells.len() >= width && row.width() <= top[at].cells.len();
    Some((top[at + 1..].iter().filter(as_wide).count(), width))
}

fn records<'a>(
    text: &'a str,
    lines: &'a LineIndex,
    separator: u8,
) -> impl Iterator<Item = Record> + 'a {
    let reader = ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes().chain(&b"\n"[..]).chain(END.as_bytes()));
    // Text split at ASCII bytes stays UTF-8, and rows may differ in length, so no row can fail.
    reader.into_records().flatten().filter(|cells| *cells != [END][..]).map(move |cells| {
        let from = cells.position().map_or(0, |position| position.byte() as usize);
        let start = text.len() - text[from..].trim_start_matches(['\r', '\n']).len();
        Record::new(lines.line(start as u32) as usize + 1, cells)
    })
}

/// A remark such as `# made-up figures`. A column named `#` or a project `#12` is none.
fn is_comment(cells: &StringRecord) -> bool {
    let remark = cells.get(0).is_some_and(|it| it.starts_with("# ") && !it.starts_with(COUNT_OF));
    remark && cells.iter().skip(1).filter(|cell| opens_with_figure(cell.trim())).count() < 2
}
