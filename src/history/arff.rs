//! Weka's format, in which the public effort data is published.

use csv::StringRecord;

use super::heading::Heading;
use super::table::{Format, Record, Records, Table};
use super::{Fault, Problem};
use crate::language::history::Term;
use crate::text::{lines, words};

/// Each line's number and its text, less blank lines and comments.
fn content(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let numbered =
        (1..).zip(lines(text)).map(|(number, line)| (number, words::trim(line.of(text))));
    numbered.filter(|(_, line)| !line.is_empty() && !line.starts_with('%'))
}

pub fn is_arff(text: &str) -> bool {
    content(text)
        .next()
        .is_some_and(|(_, line)| words::strip_phrase(line, &["@relation", "@attribute"]).is_some())
}

pub fn read(text: &str) -> Result<Table, Problem> {
    let mut header = Record::new(1, StringRecord::new());
    let mut nominal = Vec::new();
    let mut content = content(text);
    loop {
        let (number, line) = content.next().ok_or(Fault::NoData)?;
        if words::strip_phrase(line, &["@data"]).is_some() {
            break;
        }
        let Some(declared) = words::strip_phrase(line, &["@attribute", "@class"]) else { continue };
        let (name, kind) = token(declared, |c| c.is_whitespace() || c == '{');
        if kind.trim_start().starts_with('{') {
            nominal.push(header.cells.len());
        }
        header.line = number;
        header.cells.push_field(name);
        if header.cells.len() > super::table::MAX_COLUMNS {
            return Err(super::table::too_large(number, super::table::MAX_COLUMNS, "columns"));
        }
    }
    let mut records = Records::default();
    for (number, line) in content {
        if line.starts_with('{') {
            return Err(Fault::SparseRow.at(number));
        }
        records.push(Record::new(number, cells(line)))?;
    }
    let comments = lines(text).filter_map(|line| words::trim(line.of(text)).strip_prefix('%'));
    // These files open with pages of description, most of it about other columns.
    let on_effort = |comment: &&str| Heading::read(comment).has(&[Term::Effort, Term::Unit]);
    let remarks = comments.filter(on_effort).map(str::to_owned).collect();
    Ok(Table { nominal, remarks, ..Table::new(Format::Arff, header, records.rows) })
}

/// Commas separate the cells of a row, or spaces where it has no comma.
fn cells(mut line: &str) -> StringRecord {
    let by_comma = line.split('%').next().is_some_and(|values| values.contains(','));
    let separates = |c: char| if by_comma { c == ',' } else { c.is_whitespace() };
    let mut cells = StringRecord::new();
    loop {
        let (cell, rest) = token(line, |c| separates(c) || c == '%');
        cells.push_field(cell);
        let rest = rest.trim_start();
        if rest.is_empty() || rest.starts_with('%') {
            return cells;
        }
        line = rest.strip_prefix(',').unwrap_or(rest).trim_start();
    }
}

/// The first value of `text`, without its quotes, and what follows it.
fn token(text: &str, ends: impl Fn(char) -> bool) -> (&str, &str) {
    let Some(quote) = text.chars().next().filter(|c| matches!(c, '\'' | '"')) else {
        return text.split_at(text.find(ends).unwrap_or(text.len()));
    };
    let inside = &text[1..];
    let close =
        inside.match_indices(quote).map(|(at, _)| at).find(|&at| !inside[..at].ends_with('\\'));
    close.map_or((inside, ""), |at| (&inside[..at], &inside[at + 1..]))
}
