//! Adds a finished project to a CSV table, in the table's own style.

use csv::{Terminator, WriterBuilder};

use super::cell::{Mark, unambiguous};
use super::inputs::label_key;
use super::measure_columns::{class_names, counts_name, size_factor};
use super::roles::Counted;
use super::table::{Format, Table};
use super::{Element, Fault, Measures, Problem, Selection, SizeUnit, Total, UnitSource};
use crate::drivers::DriverId;
use crate::drivers::cocomo::FactorId;
use crate::text::{LineIndex, escape, number::decimal};

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Number(f64),
    Text(String),
}

/// A finished project, as it is to be written.
#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    pub hours: f64,
    pub measures: Measures,
    /// Ratings and attributes, by the name of their column.
    pub inputs: Vec<(String, Cell)>,
}

impl Entry {
    fn measured(&self) -> Vec<(String, Cell)> {
        let totals = Total::all().filter_map(|measure| {
            Some((measure.column(), Cell::Number(self.measures.get(measure)?)))
        });
        let classes =
            class_names().zip(self.measures.classes.into_iter().flatten().map(Cell::Number));
        let counts = self.measures.counts.iter().flat_map(|counts| {
            Element::ALL.map(|element| {
                let pairs: Vec<String> = counts
                    .of(element)
                    .iter()
                    .map(|&(count, times)| format!("{count}x{}", decimal(times, 4)))
                    .collect();
                (counts_name(element), Cell::Text(pairs.join(" ")))
            })
        });
        totals.chain(classes).chain(counts).collect()
    }

    /// A new table that holds this project alone.
    pub fn table(&self) -> Vec<u8> {
        let first = [
            ("project".to_owned(), Cell::Text(self.name.clone())),
            ("actual_hours".to_owned(), Cell::Number(self.hours)),
        ];
        let cells = first.into_iter().chain(self.measured()).chain(self.inputs.iter().cloned());
        let (names, cells): (Vec<Cell>, Vec<Cell>) =
            cells.map(|(name, cell)| (Cell::Text(name), cell)).unzip();
        [names, cells].map(|cells| row(&cells, b',', Mark::Point) + "\n").concat().into_bytes()
    }

    /// The table with this project as its last row. The header gains what columns it lacks for the
    /// project's name and for inputs that say something, and no other line changes.
    pub fn appended(&self, bytes: &[u8], selection: &Selection) -> Result<Vec<u8>, Problem> {
        let table = Table::read(bytes)?;
        let (Format::Delimited(separator), Ok(text)) = (table.format, std::str::from_utf8(bytes))
        else {
            return Err(Fault::NotAppendable.into());
        };
        if let Some(line) = table.open_quote {
            return Err(Fault::OpenQuote.at(line));
        }
        let name_column = table.name_column();
        let own = label_key(&escape::cell(&self.name));
        if let Some(earlier) = table
            .records
            .iter()
            .find(|record| name_column.is_some_and(|column| label_key(record.get(column)) == own))
        {
            return Err(Fault::AlreadyRecorded(self.name.clone()).at(earlier.line));
        }
        let mut cells = self.in_columns_of(&table, selection)?;
        let name =
            (name_column.is_none()).then(|| ("project".to_owned(), Cell::Text(self.name.clone())));
        let is_unrated = |(name, cell): &&(String, Cell)| {
            DriverId::named(name).is_some_and(|id| *cell == Cell::Number(id.driver().unrated()))
        };
        let lacking = self
            .inputs
            .iter()
            .filter(|input| !is_unrated(input) && column_for(&table, &input.0).is_none())
            .cloned();
        let (names, added): (Vec<Cell>, Vec<Cell>) =
            name.into_iter().chain(lacking).map(|(name, cell)| (Cell::Text(name), cell)).unzip();
        cells.extend(added);

        let mut text = text.to_owned();
        let line_end = ["\r\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
        if !names.is_empty() {
            let breaks = table.header.cells.as_slice().matches('\n').count();
            let line =
                LineIndex::new(&text).line_span(&text, (table.header.line - 1 + breaks) as u32);
            let end = line.start as usize + line.of(&text).trim_end_matches(['\r', '\n']).len();
            text.insert_str(
                end,
                &format!("{}{}", separator as char, row(&names, separator, Mark::Point)),
            );
        }
        if !text.ends_with(['\n', '\r']) {
            text.push_str(line_end);
        }
        Ok((text + &row(&cells, separator, table.written_mark()) + line_end).into_bytes())
    }

    fn in_columns_of(&self, table: &Table, selection: &Selection) -> Result<Vec<Cell>, Problem> {
        let mut cells = vec![Cell::Text(String::new()); table.header.cells.len()];
        for (name, cell) in self.measured().iter().chain(&self.inputs) {
            if let Some(column) = column_for(table, name) {
                cells[column] = cell.clone();
            }
        }
        let size = table.size_column(selection.size.as_deref())?;
        let counted = table.named().map(|(column, name)| {
            (column, if column == size.column { size.counted } else { Counted::named(name) })
        });
        for (column, counted) in counted.filter_map(|(column, counted)| Some((column, counted?))) {
            if let Some(total) = self.measures.get(counted.total()) {
                cells[column] = Cell::Number(total / size_factor(table, column, counted));
            }
        }
        if !matches!(cells[size.column], Cell::Number(_)) {
            let place =
                if matches!(size.unit, SizeUnit::Other(_)) { "Attributes" } else { "COCOMO" };
            return Err(Fault::SizeNotStated { unit: size.unit.name(), place }.into());
        }
        let loaded = table.load(selection)?;
        let (figure, unit) = (self.hours / loaded.hours_a_unit()?, loaded.columns.unit.in_full());
        let effort = table.effort_column(selection.effort.as_deref())?;
        cells[effort.column] = Cell::Number(figure);
        if let Some(column) = effort.unit_column {
            cells[column] = Cell::Text(unit.to_owned());
        } else if loaded.columns.unit_source == UnitSource::Rows {
            cells[effort.column] =
                Cell::Text(format!("{} {unit}", number(figure, table.written_mark())));
        }
        if let Some(column) = table.name_column() {
            cells[column] = Cell::Text(self.name.clone());
        }
        Ok(cells)
    }
}

/// The column with this name, or with another name of the same cost driver.
fn column_for(table: &Table, name: &str) -> Option<usize> {
    let meaning = |name: &str| (DriverId::named(name).map(Ok)).or(FactorId::named(name).map(Err));
    let alike = |wanted| table.column_where(|other| meaning(other) == Some(wanted));
    table.position(name).or_else(|| alike(meaning(name)?))
}

impl Table {
    fn written_mark(&self) -> Mark {
        let usual = if self.format == Format::Delimited(b';') { Mark::Comma } else { Mark::Point };
        self.decimal_mark().unwrap_or(usual)
    }
}

fn number(figure: f64, mark: Mark) -> String {
    unambiguous((figure * 1e4).round() / 1e4)
        .replace('.', if mark == Mark::Comma { "," } else { "." })
}

fn row(cells: &[Cell], separator: u8, mark: Mark) -> String {
    let text = |cell: &Cell| match cell {
        Cell::Text(text) => escape::cell(text).into_owned(),
        Cell::Number(figure) => number(*figure, mark),
    };
    let mut writer = WriterBuilder::new()
        .delimiter(separator)
        .terminator(Terminator::Any(b'\n'))
        .from_writer(Vec::new());
    // Writing to memory cannot fail.
    let _ = writer.write_record(cells.iter().map(text));
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default())
        .trim_end_matches('\n')
        .to_owned()
}
