//! A table's cells as text, whatever file they came from.

use csv::StringRecord;

use super::{Fault, Problem, arff, delimited, workbook};
use crate::language::history::Term;
use crate::text::{LineIndex, closest, decode_legacy, merge_conflicts, words};

/// The largest file that is read.
pub const MAX_BYTES: u64 = 32 << 20;
const MAX_ROWS: usize = 100_000;
pub(super) const MAX_COLUMNS: usize = 500;
const MAX_CELLS: usize = 5_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Delimited(u8),
    Workbook,
    Arff,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    pub line: usize,
    pub cells: StringRecord,
    /// The unit or currency that a workbook shows beside a number, by column.
    pub formats: Vec<(usize, Term)>,
}

impl Record {
    pub fn new(line: usize, cells: StringRecord) -> Self {
        Self { line, cells, formats: Vec::new() }
    }

    pub fn format(&self, column: usize) -> Option<Term> {
        self.formats.iter().find(|format| format.0 == column).map(|format| format.1)
    }

    pub fn get(&self, column: usize) -> &str {
        words::trim(self.cells.get(column).unwrap_or_default())
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(words::trim)
    }

    /// The number of cells up to the last one that holds something.
    pub fn width(&self) -> usize {
        (0..self.cells.len())
            .rfind(|&column| !self.get(column).is_empty())
            .map_or(0, |last| last + 1)
    }
}

/// Collects the rows that hold something, up to the limits.
#[derive(Default)]
pub(super) struct Records {
    pub rows: Vec<Record>,
    cells: usize,
}

impl Records {
    pub fn push(&mut self, record: Record) -> Result<(), Problem> {
        let (line, width) = (record.line, record.width());
        if width == 0 {
            return Ok(());
        }
        self.cells += record.cells.len();
        if width > MAX_COLUMNS {
            return Err(too_large(line, MAX_COLUMNS, "columns"));
        } else if self.rows.len() > MAX_ROWS {
            return Err(too_large(line, MAX_ROWS, "rows"));
        } else if self.cells > MAX_CELLS {
            return Err(too_large(line, MAX_CELLS, "cells"));
        }
        self.rows.push(record);
        Ok(())
    }
}

pub(super) fn too_large(line: usize, limit: usize, what: &'static str) -> Problem {
    Fault::TooLarge { limit, what }.at(line)
}

#[derive(Clone, Debug)]
pub struct Table {
    pub(super) format: Format,
    pub(super) header: Record,
    pub(super) records: Vec<Record>,
    /// The columns that the file itself declares to be categories.
    pub(super) nominal: Vec<usize>,
    /// The words of both rows for each column, where the header has two.
    pub(super) headings: Vec<String>,
    /// Titles, comments and the sheet's name.
    pub(super) remarks: Vec<String>,
    /// The last line, if it leaves a quotation mark open.
    pub(super) open_quote: Option<usize>,
}

impl Table {
    /// Reads CSV, `.xlsx` or ARFF, which it tells apart by their content.
    pub fn read(bytes: &[u8]) -> Result<Self, Problem> {
        if bytes.starts_with(b"PK\x03\x04") {
            return workbook::read(bytes);
        } else if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(Fault::OldWorkbook.into());
        }
        let text = decode_legacy(bytes);
        if text.contains('\0') {
            return Err(Fault::NotText.into());
        }
        // A line of bars may be an empty row.
        if let Some(marker) =
            merge_conflicts(&text).iter().find(|it| !it.of(&text).starts_with('|'))
        {
            let line = LineIndex::new(&text).line(marker.start) as usize + 1;
            return Err(Fault::MergeConflict.at(line));
        }
        if arff::is_arff(&text) { arff::read(&text) } else { delimited::read(&text) }
    }

    pub(super) fn new(format: Format, header: Record, records: Vec<Record>) -> Self {
        let (nominal, headings, remarks, open_quote) = Default::default();
        Self { format, header, records, nominal, headings, remarks, open_quote }
    }

    pub(super) fn name(&self, column: usize) -> &str {
        self.header.get(column)
    }

    /// Each column that has a name, with its index.
    pub(super) fn named(&self) -> impl Iterator<Item = (usize, &str)> {
        self.header.texts().enumerate().filter(|(_, name)| !name.is_empty())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.named().map(|(_, name)| name)
    }

    /// The column with this name, whatever its case and spacing.
    pub fn position(&self, name: &str) -> Option<usize> {
        let key = words::key(name);
        let alike = || self.column_where(|other| !key.is_empty() && words::key(other) == key);
        self.column_where(|other| other == name).or_else(alike)
    }

    pub(super) fn column_where(&self, has_name: impl Fn(&str) -> bool) -> Option<usize> {
        self.named().find(|(_, name)| has_name(name)).map(|(column, _)| column)
    }

    /// The column with this name, or a problem that lists the columns.
    pub(super) fn find(&self, name: &str) -> Result<usize, Problem> {
        let name = words::trim(name);
        let column = self.position(name).ok_or_else(|| match closest(name, self.names()) {
            Some(close) => Fault::MisspeltColumn { name: name.into(), close: close.into() },
            None => Fault::NoSuchColumn { name: name.into(), columns: self.listed() },
        })?;
        self.only(column)
    }

    /// Refuses a column whose name stands twice, since either could be meant.
    pub(super) fn only(&self, column: usize) -> Result<usize, Problem> {
        let name = self.name(column);
        if self.names().filter(|&other| other == name).count() > 1 {
            return Err(Fault::TwoColumns(name.into()).at(self.header.line));
        }
        Ok(column)
    }

    pub(super) fn listed(&self) -> Vec<String> {
        self.names().map(str::to_owned).collect()
    }
}
