//! Excel's `.xlsx`.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use csv::StringRecord;

use super::table::{Format, MAX_COLUMNS, Problem, Records, Table, too_large};

/// The most that a workbook may unpack to.
const MAX_UNPACKED: u64 = 128 << 20;

fn damaged(error: impl Display) -> Problem {
    Problem::new(format!("cannot be read as a workbook ({error}); save it again as .xlsx or CSV"))
}

/// Reads the first visible sheet that has a column of effort, or else the first with a table.
pub fn read(bytes: &[u8]) -> Result<Table, Problem> {
    check_unpacked_size(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let sheets = workbook.sheets_metadata().iter();
    let shown = sheets.filter(|sheet| {
        sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
    });
    let mut first = Err(Problem::new("has no visible sheet; unhide the one with the projects"));
    for name in shown.map(|sheet| sheet.name.clone()).take(MAX_SHEETS).collect::<Vec<_>>() {
        let table = Table::below_title(Format::Workbook, sheet(&mut workbook, &name)?.rows);
        if table.as_ref().is_ok_and(|table| table.effort_column(None).is_ok()) {
            return table;
        }
        first = first.or(table);
    }
    first
}

/// Sheets may share one part of the archive, so the bound on its size does not bound their number.
const MAX_SHEETS: usize = 20;

/// Unpacks every part to nowhere, since the sizes that an archive declares may be false.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), Problem> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut left = MAX_UNPACKED;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut part.take(left + 1), &mut io::sink()).map_err(damaged)?;
        left = left.checked_sub(size).ok_or_else(|| {
            let limit = MAX_UNPACKED >> 20;
            Problem::new(format!(
                "unpacks to more than the limit of {limit} MiB; save the projects' sheet as CSV"
            ))
        })?;
    }
    Ok(())
}

/// Goes cell by cell, since one stray cell far from the rest would make a full grid huge.
fn sheet(workbook: &mut Xlsx<Cursor<&[u8]>>, name: &str) -> Result<Records, Problem> {
    let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    let mut records = Records::default();
    let (mut line, mut cells) = (0, StringRecord::new());
    let mut bytes = 0;
    while let Some(cell) = reader.next_cell().map_err(damaged)? {
        let text = text(cell.get_value());
        if text.is_empty() {
            continue;
        }
        let (row, column) = (cell.get_position().0 as usize + 1, cell.get_position().1 as usize);
        if row != line {
            records.push(line, std::mem::take(&mut cells))?;
            line = row;
        }
        // Many cells may point at one long shared string.
        bytes += text.len();
        if column >= MAX_COLUMNS {
            return Err(too_large(line, MAX_COLUMNS, "columns"));
        } else if bytes as u64 > super::MAX_BYTES {
            return Err(too_large(line, super::MAX_BYTES as usize >> 20, "MiB of text"));
        }
        (cells.len()..column).for_each(|_| cells.push_field(""));
        cells.push_field(&text);
    }
    records.push(line, cells)?;
    Ok(records)
}

fn text(value: &DataRef) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => super::cell::unambiguous(*number),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::DateTime(time) if time.is_duration() => {
            format!("{} h", super::cell::unambiguous(time.as_f64() * 24.0))
        }
        DataRef::DateTime(time) => {
            let (year, month, day, ..) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        DataRef::Error(error) => error.to_string(),
    }
}
