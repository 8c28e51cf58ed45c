//! Tells the header from the titles above it and the projects below.

use super::cell::{is_missing, opens_with_figure};
use super::heading::Heading;
use super::table::{Format, Record, Table};
use super::{Fault, Problem};
use crate::language::history::Term;

/// The header must be among this many rows from the top.
pub const TOP_ROWS: usize = 50;

/// The header is the row with the most words, since a project's row holds at least two figures.
/// Of equals it is the last before the figures start, since a title stands above it.
pub fn header_among(rows: &[Record]) -> Option<usize> {
    let mut best: Option<(usize, usize)> = None;
    let mut figures_seen = false;
    for (at, row) in rows.iter().take(TOP_ROWS).enumerate() {
        let figures = row.texts().filter(|text| opens_with_figure(text)).count();
        let names = row.texts().filter(|text| !is_missing(text)).count() - figures;
        let better = best.is_none_or(|(_, most)| names > most || (names == most && !figures_seen));
        if names >= 2 && names > figures && better {
            best = Some((at, names));
        }
        figures_seen |= figures >= 2;
    }
    best.map(|(at, _)| at)
}

/// Whether a row could be half of a header, as `,,days`, `,,Plan,Actual` and `,Size,Effort` could.
fn is_header_row(row: &Record) -> bool {
    let terms = [Term::Effort, Term::Actual, Term::Planned, Term::Money, Term::Points];
    let describes = |text| {
        let heading = Heading::read(text);
        heading.is_plain() && (heading.unit().is_some() || heading.has(&terms))
    };
    !row.texts().any(opens_with_figure)
        && (is_missing(row.get(0)) || Heading::read(row.get(0)).is_plain())
        && row.texts().skip(1).any(describes)
}

/// A note under the header or the last project, such as `Effort is in days`.
fn is_note_on_unit(row: &Record) -> bool {
    let note = Heading::read(&row.texts().collect::<Vec<_>>().join(" "));
    note.has(&[Term::Effort, Term::In, Term::Unit]) && note.unit_of_effort().is_some()
}

impl Table {
    pub(super) fn below_title(format: Format, mut rows: Vec<Record>) -> Result<Self, Problem> {
        let at = header_among(&rows).ok_or(Fault::NoHeader)?;
        let mut records = rows.split_off(at + 1);
        let header = rows.remove(at);
        let below = records.first().is_some_and(is_header_row).then(|| records.remove(0));
        let has_figure = |row: &Record| row.texts().any(opens_with_figure);
        let foot = records.iter().rposition(has_figure).map_or(0, |last| last + 1);
        let mut notes: Vec<_> = records.extract_if(foot.., |row| is_note_on_unit(row)).collect();
        let top = records.iter().position(has_figure).unwrap_or(0);
        notes.extend(records.extract_if(..top, |row| is_note_on_unit(row)));
        let mut table = Self::new(format, header.clone(), records);
        if let Some(below) = &below {
            table.join_header(&header, below);
        } else if let Some(above) = rows.last().filter(|row| is_header_row(row)) {
            table.join_header(above, &header);
        }
        let joined = |row: &Record| row.texts().collect::<Vec<_>>().join(",");
        table.remarks = rows.iter().chain(&notes).map(joined).collect();
        Ok(table)
    }

    /// A column keeps its name, unless it has none of its own and needs the words of both rows.
    fn join_header(&mut self, upper: &Record, lower: &Record) {
        let (mut group, mut names) = ("", Vec::new());
        for column in 0..upper.cells.len().max(lower.cells.len()) {
            // A merged `Effort` above `Plan` and `Actual` is saved in the first of its cells only.
            let part = Heading::read(lower.get(column));
            let continues = part.is_plain() && part.has(&[Term::Planned, Term::Actual]);
            if !upper.get(column).is_empty() || !continues {
                group = upper.get(column);
            }
            let both = format!("{group} {}", lower.get(column)).trim().to_owned();
            let name = self.name(column);
            let is_own = self.names().filter(|&other| other == name).count() == 1;
            names.push(if is_own { name.to_owned() } else { both.clone() });
            self.headings.push(both);
        }
        self.header.cells = names.into();
    }

    /// What the header says about a column, in one row or two.
    pub(super) fn heading(&self, column: usize) -> Heading {
        Heading::read(self.headings.get(column).map_or(self.name(column), String::as_str))
    }
}
