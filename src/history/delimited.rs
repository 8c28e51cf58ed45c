//! CSV, with any usual separator.

use csv::{ReaderBuilder, StringRecord};

use super::table::{Format, Problem, Record, Records, TOP_ROWS, Table, header_among};
use crate::text::LineIndex;

/// In rising order of preference, where several would do.
const SEPARATORS: [u8; 4] = *b"|,\t;";

pub fn read(text: &str) -> Result<Table, Problem> {
    let lines = LineIndex::new(text);
    let fit = |&separator: &u8| {
        let top: Vec<Record> =
            records(text, &lines, separator).filter(|row| row.width() > 0).take(TOP_ROWS).collect();
        fit(&top)
    };
    let separator = SEPARATORS.into_iter().max_by_key(fit).unwrap_or(b',');
    let mut all = Records::default();
    for record in records(text, &lines, separator) {
        // Text in quotes may span lines, but not lines that are rows of the table.
        let swallows_rows = |cell: &str| {
            let width = all.rows.last().map_or(0, |row| row.cells.len());
            width > 2
                && cell.lines().skip(1).any(|line| line.split(separator as char).count() == width)
        };
        if record.cells.iter().any(swallows_rows) && text.matches('"').count() % 2 == 1 {
            return Err(Problem::at(
                record.line,
                "a quotation mark is never closed; close or remove it",
            ));
        }
        all.push(record.line, record.cells)?;
    }
    Table::below_title(Format::Delimited(separator), all.rows)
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
        .from_reader(text.as_bytes());
    // Text split at ASCII bytes stays UTF-8, and rows may differ in length, so no row can fail.
    reader.into_records().flatten().filter(|cells| !is_comment(cells)).map(move |cells| {
        let from = cells.position().map_or(0, |position| position.byte() as usize);
        let start = text.len() - text[from..].trim_start_matches(['\r', '\n']).len();
        Record { line: lines.line(start as u32) as usize + 1, cells }
    })
}

/// A remark such as `# made-up figures`. A column named `#` or a project `#12` is none.
fn is_comment(cells: &StringRecord) -> bool {
    let is_figure = super::cell::opens_with_figure;
    let remark =
        cells.get(0).is_some_and(|first| first.starts_with("# ") && !first.starts_with("# of "));
    remark && cells.iter().skip(1).filter(|cell| is_figure(cell.trim())).count() < 2
}
