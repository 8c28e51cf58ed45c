//! From a table and a choice of its columns to the rows that models learn from.

use std::sync::Arc;

use super::cell::{self, Numbers};
use super::inputs::{self, Input, Vocabulary};
use super::measure_columns::{MeasureColumns, size_factor};
use super::table::{Format, Problem, Record, Table};
use super::{Case, Dataset, EffortUnit, Kind, Measure, Row, SizeUnit};
use crate::text::words;

/// Names of rows that sum up the others.
const SUMMARIES: [&str; 9] =
    ["total", "totals", "grandtotal", "subtotal", "sum", "average", "avg", "mean", "median"];

/// The columns to use, as the user wrote them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Selection {
    /// `NAME` or `NAME in UNIT`. Without it, the column is found by its name.
    pub effort: Option<String>,
    pub size: Option<String>,
    /// Without a list, the inputs are the cost drivers that a published method knows.
    pub inputs: Option<Vec<String>>,
    /// Further inputs, on top of those.
    pub also: Vec<String>,
    /// Inputs whose cells are labels even where they look like numbers.
    pub categorical: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Loaded {
    pub data: Dataset,
    pub effort_column: String,
    pub size_column: String,
    /// What that column's figures were multiplied by, such as 0.001 for lines of code.
    pub size_factor: f64,
    /// The columns that no model sees.
    pub left_out: Vec<String>,
    /// Rows that were skipped and cells that were passed over, in the order of their lines.
    pub warnings: Vec<Problem>,
}

/// A row with a usable effort and size.
struct Project<'a> {
    record: &'a Record,
    name: String,
    effort: f64,
    /// The unit that its effort cell names.
    unit: Option<EffortUnit>,
    size: f64,
}

impl Table {
    pub fn load(&self, selection: &Selection) -> Result<Loaded, Problem> {
        let (effort, stated_unit) = self.effort_column(selection.effort.as_deref())?;
        let size = self.size_column(selection.size.as_deref())?;
        if effort == size.column {
            return Err(Problem::new(format!(
                "`{}` cannot be both the effort and the size; name two columns",
                self.name(effort)
            )));
        }
        let mut warnings = Vec::new();
        let projects = self.projects(effort, size.column, &mut warnings)?;
        let records: Vec<&Record> = projects.iter().map(|project| project.record).collect();
        let mut inputs = self.inputs(selection, &records, effort, size.column)?;
        warnings.extend(inputs.iter_mut().flat_map(|(_, input)| input.warnings.drain(..)));
        warnings.sort_by_key(|warning| warning.line);

        let columns = inputs.iter().map(|(_, input)| input.column.clone()).collect();
        let mut data = Dataset {
            size_unit: size.unit.clone(),
            effort_unit: EffortUnit::Unknown,
            columns,
            rows: Vec::new(),
        };
        data.effort_unit = stated_unit
            .or_else(|| projects.iter().find_map(|project| project.unit))
            .unwrap_or_else(|| customary_unit(&data, self.name(effort), &projects));
        let measures = MeasureColumns::of(self, &size);
        let factor = size.counted.map_or(1.0, |counted| size_factor(self, size.column, counted));
        for (index, project) in projects.into_iter().enumerate() {
            let values = inputs.iter().map(|(_, input)| input.values[index]).collect();
            let mut case = Case { size: project.size * factor, values, ..Case::default() };
            case.measures = measures.read(project.record, &data.ratings(&case));
            let to_unit =
                project.unit.and_then(|unit| Some(unit.hours()? / data.effort_unit.hours()?));
            let effort = project.effort * to_unit.unwrap_or(1.0);
            data.rows.push(Arc::new(Row {
                name: project.name,
                line: project.record.line,
                effort,
                case,
            }));
        }

        let named = [Some(effort), Some(size.column), self.name_column()];
        let is_used = |column| {
            named.contains(&Some(column))
                || measures.holds(column)
                || inputs.iter().any(|&(used, _)| used == column)
        };
        let left_out = self
            .named()
            .filter(|&(column, _)| !is_used(column))
            .map(|(_, name)| name.to_owned())
            .collect();
        Ok(Loaded {
            data,
            effort_column: self.name(effort).to_owned(),
            size_column: self.name(size.column).to_owned(),
            size_factor: factor,
            left_out,
            warnings,
        })
    }

    fn projects(
        &self,
        effort: usize,
        size: usize,
        warnings: &mut Vec<Problem>,
    ) -> Result<Vec<Project<'_>>, Problem> {
        let (efforts, sizes) = (Numbers::of(self, effort), Numbers::of(self, size));
        let name_column = self.name_column();
        let mut projects = Vec::with_capacity(self.records.len());
        for record in &self.records {
            let written =
                name_column.map(|column| record.get(column)).filter(|name| !name.is_empty());
            let name = match written {
                Some(name) if name.bytes().all(|byte| byte.is_ascii_digit()) => {
                    format!("project {name}")
                }
                Some(name) => name.to_owned(),
                None => format!("line {}", record.line),
            };
            let (figure, unit) = cell::with_unit(record.get(effort));
            let worked = clock_hours(figure).map(|hours| (hours, Some(EffortUnit::Hours)));
            let worked = worked
                .or(efforts.read(figure, record.line)?.map(|effort| (effort, unit)))
                .filter(|&(effort, _)| is_amount(effort));
            let sized = sizes.read(record.get(size), record.line)?.filter(|&size| is_amount(size));
            let fault = match (self.fault(record), worked, sized) {
                (Some(fault), ..) => fault,
                (_, None, _) => self.unusable(record, effort),
                (_, _, None) => self.unusable(record, size),
                (None, Some((effort, unit)), Some(size)) => {
                    projects.push(Project { record, name, effort, unit, size });
                    continue;
                }
            };
            let subject = if written.is_some() { &name } else { "this row" };
            warnings.push(Problem::at(record.line, format!("{subject} is skipped: {fault}")));
        }
        Ok(projects)
    }

    /// Why a row is no project, whatever its effort and size.
    fn fault(&self, record: &Record) -> Option<String> {
        let (cells, columns) = (record.width(), self.header.cells.len());
        let first = record.texts().find(|text| !text.is_empty()).unwrap_or_default();
        let first = words::key(first);
        // `average` is also a rating, so it is a summary only at the foot of the table.
        let at_foot = || self.records.iter().rev().take(2).any(|last| last.line == record.line);
        if SUMMARIES.contains(&first.as_str()) && (first != "average" || at_foot()) {
            Some("it sums up other rows".to_owned())
        } else if cells > columns && self.format != Format::Workbook {
            Some(format!(
                "it has {cells} cells for {columns} columns; put quotes around a cell that holds the separator"
            ))
        } else if record.cells.len() < columns && self.format == Format::Arff {
            Some(format!(
                "it has {cells} cells for {columns} columns; write `?` for a missing value"
            ))
        } else {
            None
        }
    }

    fn unusable(&self, record: &Record, column: usize) -> String {
        let (text, name) = (record.get(column), self.name(column));
        if cell::is_missing(text) {
            format!("it has no `{name}`")
        } else {
            format!("`{text}` under `{name}` is not a number above zero")
        }
    }

    /// Each input, with its column in the table.
    fn inputs(
        &self,
        selection: &Selection,
        records: &[&Record],
        effort: usize,
        size: usize,
    ) -> Result<Vec<(usize, Input)>, Problem> {
        let find = |names: &[String]| -> Result<Vec<usize>, Problem> {
            names
                .iter()
                .filter(|name| !name.trim().is_empty())
                .map(|name| self.find(name))
                .collect()
        };
        let categorical = find(&selection.categorical)?;
        let asked = [
            find(selection.inputs.as_deref().unwrap_or_default())?,
            find(&selection.also)?,
            categorical.clone(),
        ]
        .concat();
        if asked.contains(&effort) {
            return Err(Problem::new(format!(
                "`{}` is the effort, so it cannot be an input too; leave it out",
                self.name(effort)
            )));
        }
        let vocabulary = Vocabulary::of(self);
        let mut inputs = Vec::new();
        for (column, name) in self.named().filter(|&(column, _)| column != effort && column != size)
        {
            if asked.contains(&column) || (selection.inputs.is_none() && vocabulary.may_rate(name))
            {
                let input = inputs::read(
                    self,
                    records,
                    self.only(column)?,
                    &vocabulary,
                    categorical.contains(&column),
                )?;
                if asked.contains(&column) || input.is_published() {
                    inputs.push((column, input));
                }
            }
        }
        Ok(inputs)
    }
}

fn is_amount(number: f64) -> bool {
    number > 1e-9
}

/// Hours as a timesheet writes them: `1240:30`.
fn clock_hours(text: &str) -> Option<f64> {
    let (hours, rest) = text.split_once(':')?;
    let minutes: u8 = rest.split(':').next()?.parse().ok().filter(|&minutes| minutes < 60)?;
    Some(f64::from(hours.parse::<u32>().ok()?) + f64::from(minutes) / 60.0)
}

/// COCOMO's tables are in months, and the use-case methods' in hours. That is not assumed where the
/// column names some other unit, as `Effort (PT)` does, or its figures are too small to be hours.
fn customary_unit(data: &Dataset, column: &str, projects: &[Project]) -> EffortUnit {
    let has_cocomo = data.columns.iter().any(|column| matches!(column.kind, Kind::Cocomo(_)));
    let is_mostly_under = |rate: f64| {
        let under = projects.iter().filter(|project| project.effort < rate * project.size);
        2 * under.count() > projects.len()
    };
    match data.size_unit {
        _ if column.contains(['(', '[']) => EffortUnit::Unknown,
        SizeUnit::Measure(Measure::Kloc) if has_cocomo => EffortUnit::Months,
        SizeUnit::Measure(Measure::Kloc) | SizeUnit::Other(_) => EffortUnit::Unknown,
        SizeUnit::Measure(measure) => {
            let least = if measure == Measure::BaseHours { 0.1 } else { 1.0 };
            if is_mostly_under(least) { EffortUnit::Unknown } else { EffortUnit::Hours }
        }
    }
}
