//! A table's cells as text, whatever file they came from.

use csv::StringRecord;

use super::{arff, cell, delimited, workbook};
use crate::text::{closest, decode_legacy, words};

/// The largest file that is read.
pub const MAX_BYTES: u64 = 32 << 20;
const MAX_ROWS: usize = 100_000;
pub(super) const MAX_COLUMNS: usize = 500;
const MAX_CELLS: usize = 5_000_000;
/// The header must be among this many rows from the top.
pub(super) const TOP_ROWS: usize = 50;

/// What is wrong with a table or one of its rows, and what to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub line: Option<usize>,
    pub message: String,
}

impl Problem {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self { line: None, message: message.into() }
    }

    pub(super) fn at(line: usize, message: impl Into<String>) -> Self {
        Self { line: Some(line), message: message.into() }
    }

    /// `file:line: message`.
    pub fn in_file(&self, file: &str) -> String {
        match self.line {
            Some(line) => format!("{file}:{line}: {}", self.message),
            None => format!("{file}: {}", self.message),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Delimited(u8),
    Workbook,
    Arff,
}

#[derive(Clone, Debug)]
pub(super) struct Record {
    pub line: usize,
    pub cells: StringRecord,
}

impl Record {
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
    pub fn push(&mut self, line: usize, cells: StringRecord) -> Result<(), Problem> {
        let record = Record { line, cells };
        let width = record.width();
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

pub(super) fn too_large(line: usize, limit: usize, what: &str) -> Problem {
    Problem::at(
        line,
        format!("the table passes the limit of {limit} {what} here; keep the ones that matter"),
    )
}

#[derive(Clone, Debug)]
pub struct Table {
    pub(super) format: Format,
    pub(super) header: Record,
    pub(super) records: Vec<Record>,
    /// The columns that the file itself declares to be categories.
    pub(super) nominal: Vec<usize>,
}

impl Table {
    /// Reads CSV, `.xlsx` or ARFF, which it tells apart by their content.
    pub fn read(bytes: &[u8]) -> Result<Self, Problem> {
        if bytes.starts_with(b"PK\x03\x04") {
            return workbook::read(bytes);
        } else if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(Problem::new(
                "is an old or encrypted Excel file; save it as .xlsx or CSV, with no password",
            ));
        }
        let text = decode_legacy(bytes);
        if text.contains('\0') {
            return Err(Problem::new("is not text; save the table as CSV in UTF-8, or as .xlsx"));
        }
        if arff::is_arff(&text) { arff::read(&text) } else { delimited::read(&text) }
    }

    /// Drops whatever stands above the header.
    pub(super) fn below_title(format: Format, mut rows: Vec<Record>) -> Result<Self, Problem> {
        let Some(at) = header_among(&rows) else {
            return Err(Problem::new(
                "has no header; name the columns in a row above the projects, such as `project,ucp,actual_hours`",
            ));
        };
        let records = rows.split_off(at + 1);
        Ok(Self { format, header: rows.swap_remove(at), records, nominal: Vec::new() })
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
        let exact = self.named().find(|&(_, other)| other == name);
        let alike = || self.named().find(|(_, other)| !key.is_empty() && words::key(other) == key);
        exact.or_else(alike).map(|(column, _)| column)
    }

    /// The same, or a problem that lists the columns.
    pub(super) fn find(&self, name: &str) -> Result<usize, Problem> {
        let name = words::trim(name);
        let column = self.position(name).ok_or_else(|| {
            Problem::new(match closest(name, self.names()) {
                Some(close) => format!("has no column `{name}`; did you mean `{close}`?"),
                None => format!("has no column `{name}`; it has {}", self.listed()),
            })
        })?;
        self.only(column)
    }

    /// Refuses a column whose name stands twice, since either could be meant.
    pub(super) fn only(&self, column: usize) -> Result<usize, Problem> {
        let name = self.name(column);
        if self.names().filter(|&other| other == name).count() > 1 {
            return Err(Problem::at(
                self.header.line,
                format!("two columns are named `{name}`; rename one"),
            ));
        }
        Ok(column)
    }

    pub(super) fn listed(&self) -> String {
        self.names().collect::<Vec<_>>().join(", ")
    }
}

/// The header is the row with the most words, since a project's row holds at least two figures.
/// Of equals it is the last before the figures start, since a title stands above it.
pub(super) fn header_among(rows: &[Record]) -> Option<usize> {
    let mut best: Option<(usize, usize)> = None;
    let mut figures_seen = false;
    for (at, row) in rows.iter().take(TOP_ROWS).enumerate() {
        let figures = row.texts().filter(|text| cell::opens_with_figure(text)).count();
        let names = row.texts().filter(|text| !cell::is_missing(text)).count() - figures;
        let better = best.is_none_or(|(_, most)| names > most || (names == most && !figures_seen));
        if names >= 2 && names > figures && better {
            best = Some((at, names));
        }
        figures_seen |= figures >= 2;
    }
    best.map(|(at, _)| at)
}
