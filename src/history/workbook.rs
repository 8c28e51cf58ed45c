//! Excel's `.xlsx`.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::heading::{CURRENCY_SIGNS, Heading};
use super::table::{Format, MAX_COLUMNS, Record, Records, Table, too_large};
use super::{EffortUnit, Fault, Problem};
use crate::language::history::Term;

/// The most that a workbook may unpack to.
const MAX_UNPACKED: u64 = 128 << 20;

fn damaged(error: impl Display) -> Problem {
    Fault::DamagedWorkbook(error.to_string()).into()
}

/// Reads the first visible sheet that has a column of effort, or else the first with a table.
pub fn read(bytes: &[u8]) -> Result<Table, Problem> {
    check_unpacked_size(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let sheets = workbook.sheets_metadata().iter();
    let shown = sheets.filter(|sheet| {
        sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
    });
    let mut first = Err(Fault::NoSheet.into());
    for name in shown.map(|sheet| sheet.name.clone()).take(MAX_SHEETS).collect::<Vec<_>>() {
        let table = Table::below_title(Format::Workbook, sheet(&mut workbook, &name)?.rows);
        let table = table.map(|mut table| {
            table.remarks.push(name);
            table
        });
        if table.as_ref().is_ok_and(Table::may_hold_effort) {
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
        left = left.checked_sub(size).ok_or(Fault::UnpacksTooLarge(MAX_UNPACKED >> 20))?;
    }
    Ok(())
}

/// Goes cell by cell, since one stray cell far from the rest would make a full grid huge.
fn sheet(workbook: &mut Xlsx<Cursor<&[u8]>>, name: &str) -> Result<Records, Problem> {
    let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    let mut records = Records::default();
    let code = |style: &calamine::Style| {
        Some(NumberFormat::read(&style.number_format.as_ref()?.format_code))
    };
    let formats: Vec<_> = reader.styles().iter().map(code).collect();
    let (mut record, mut bytes) = (Record::default(), 0);
    while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)? {
        let format = formats.get(style).copied().flatten().unwrap_or_default();
        let text = text(cell.get_value(), format);
        if text.is_empty() {
            continue;
        }
        let (line, column) = (cell.get_position().0 as usize + 1, cell.get_position().1 as usize);
        if line != record.line {
            records.push(std::mem::replace(&mut record, Record { line, ..Record::default() }))?;
        }
        // Many cells may point at one long shared string.
        bytes += text.len();
        if column >= MAX_COLUMNS {
            return Err(too_large(line, MAX_COLUMNS, "columns"));
        } else if bytes as u64 > super::MAX_BYTES {
            return Err(too_large(line, super::MAX_BYTES as usize >> 20, "MiB of text"));
        }
        (record.cells.len()..column).for_each(|_| record.cells.push_field(""));
        record.cells.push_field(&text);
        if matches!(cell.get_value(), DataRef::Int(_) | DataRef::Float(_)) {
            record.formats.extend(format.shows.map(|term| (column, term)));
        }
    }
    records.push(record)?;
    Ok(records)
}

/// What a format such as `0 "days"`, `#,##0 [$€-407]` or `h:mm` says about its number.
#[derive(Clone, Copy, Default)]
struct NumberFormat {
    /// A unit of effort, or money.
    shows: Option<Term>,
    /// Hours and minutes with no date. Excel keeps those as a number of days.
    is_clock: bool,
}

impl NumberFormat {
    fn read(code: &str) -> Self {
        let (mut shown, mut placeholders) = (String::new(), String::new());
        // The sections after the first are for negative numbers, zero and text.
        let mut letters = code.split(';').next().unwrap_or_default().chars();
        while let Some(letter) = letters.next() {
            match letter {
                '"' => shown.extend(letters.by_ref().take_while(|&next| next != '"')),
                '\\' => shown.extend(letters.next()),
                '_' | '*' => drop(letters.next()),
                '[' => {
                    // `[$€-407]` is a currency, `[$-407]` a language and `[Red]` a colour.
                    let inside: String = letters.by_ref().take_while(|&next| next != ']').collect();
                    if inside.starts_with('$') && !inside.starts_with("$-") {
                        shown.push('$');
                    }
                }
                _ if !letter.is_ascii() || CURRENCY_SIGNS.contains(&letter) => shown.push(letter),
                _ => placeholders.push(letter.to_ascii_lowercase()),
            }
        }
        let is_money = Heading::read(&shown).has(&[Term::Money]);
        Self {
            shows: if is_money { Some(Term::Money) } else { EffortUnit::term_named(&shown) },
            is_clock: placeholders.contains(['h', 's']) && !placeholders.contains(['d', 'y']),
        }
    }
}

fn text(value: &DataRef, format: NumberFormat) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => super::cell::unambiguous(*number),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::DateTime(time) if time.is_duration() || format.is_clock => {
            format!("{} h", super::cell::unambiguous(time.as_f64() * 24.0))
        }
        DataRef::DateTime(time) => {
            let (year, month, day, ..) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        DataRef::Error(error) => error.to_string(),
    }
}
