//! From a table and a choice of its columns to the rows that models learn from.

use std::sync::Arc;

use super::cell::{self, Numbers};
use super::effort_column::EffortColumn;
use super::effort_unit::UsualRates;
use super::inputs::{self, Input, Vocabulary};
use super::measure_columns::{MeasureColumns, size_factor};
use super::problem::Skip;
use super::screening::{self, Project};
use super::table::{Format, Record, Table};
use super::{Case, Dataset, EffortUnit, Fault, Problem, Row, SizeUnit, UnitSource};
use crate::language::history::STATUS_COLUMNS;
use crate::spec::{Settings, Stated};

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

impl Selection {
    /// The two columns that a project names.
    pub fn of(settings: &Settings) -> Self {
        let written = |field: &Option<Stated<String>>| field.as_ref().map(|it| it.value.clone());
        let (effort, size) = (written(&settings.effort_column), written(&settings.size_column));
        Self { effort, size, ..Self::default() }
    }
}

/// Which columns were read, and in which units.
#[derive(Clone, Debug, PartialEq)]
pub struct Columns {
    pub effort: String,
    pub unit: EffortUnit,
    pub unit_source: UnitSource,
    pub size: String,
    pub size_unit: SizeUnit,
}

#[derive(Clone, Debug)]
pub struct Loaded {
    pub data: Dataset,
    pub columns: Columns,
    /// What to ask the user, if the unit of effort is not known.
    question: Option<Fault>,
    /// What the size column's figures were multiplied by, such as 0.001 for lines of code.
    pub size_factor: f64,
    /// The columns that no model sees.
    pub left_out: Vec<String>,
    /// Rows that were skipped and cells that were passed over, in the order of their lines.
    pub warnings: Vec<Problem>,
}

impl Loaded {
    /// Models can be compared in any unit, but an estimate needs hours.
    pub fn hours_a_unit(&self) -> Result<f64, Problem> {
        match &self.question {
            Some(question) => Err(question.clone().into()),
            None => Ok(self.columns.unit.hours().unwrap_or(1.0)),
        }
    }
}

impl Table {
    pub fn load(&self, selection: &Selection) -> Result<Loaded, Problem> {
        let effort = self.effort_column(selection.effort.as_deref())?;
        let size = self.size_column(selection.size.as_deref())?;
        if effort.column == size.column {
            return Err(Fault::EffortIsSize(self.name(size.column).into()).into());
        }
        let vocabulary = Vocabulary::of(self);
        let usual = UsualRates::beside(&size.unit, vocabulary.rates_cocomo(self));
        let factor = size.counted.map_or(1.0, |counted| size_factor(self, size.column, counted));
        let mut warnings = Vec::from_iter(self.open_quote.map(|line| Fault::OpenQuote.at(line)));
        let mut projects = self.projects(&effort, size.column, factor, &mut warnings)?;
        if let Some(status) = self.first_of(STATUS_COLUMNS) {
            screening::drop_unfinished(&mut projects, status, &mut warnings);
        }
        screening::drop_misread_thousands(&mut projects, &effort, &usual, &mut warnings);
        let found = self.effort_unit(&effort, &projects, &usual, &mut warnings);
        let (unit, unit_source) = match &found {
            Ok(found) => *found,
            // Rows with a unit and rows without could not even be compared with each other.
            Err(question) if projects.iter().any(|project| project.unit.is_some()) => {
                return Err(question.clone().into());
            }
            Err(_) => (EffortUnit::Unknown, UnitSource::Assumed),
        };
        projects.iter_mut().for_each(|project| project.convert_to(unit));
        screening::screen(&mut projects, &mut warnings);

        let records: Vec<&Record> = projects.iter().map(|project| project.record).collect();
        let mut inputs =
            self.inputs(selection, &vocabulary, &records, effort.column, size.column)?;
        warnings.extend(inputs.iter_mut().flat_map(|(_, input)| input.warnings.drain(..)));
        let columns = inputs.iter().map(|(_, input)| input.column.clone()).collect();
        let mut data = Dataset::new(size.unit.clone(), unit, columns, []);
        let measures = MeasureColumns::of(self, &size);
        for (index, project) in projects.iter().enumerate() {
            let values = inputs.iter().map(|(_, input)| input.values[index]).collect();
            let mut case = Case { size: project.size, values, ..Case::default() };
            case.measures = measures.read(project.record, &data.ratings(&case));
            let (name, line) = (project.name(), project.record.line);
            data.rows.push(Arc::new(Row { name, line, effort: project.effort, case }));
        }

        let named =
            [Some(effort.column), effort.unit_column, Some(size.column), self.name_column()];
        let is_used = |column| {
            named.contains(&Some(column))
                || measures.holds(column)
                || inputs.iter().any(|&(used, _)| used == column)
        };
        let mut left_out = Vec::new();
        for (column, name) in self.named().filter(|&(column, _)| !is_used(column)) {
            left_out.push(name.to_owned());
            if let Some(driver) = vocabulary.misspelt(self, &records, column) {
                let fault = Fault::MisspeltDriver { column: name.into(), driver };
                warnings.push(fault.at(self.header.line));
            }
        }
        warnings.sort_by_key(|warning| warning.line);
        let columns = Columns {
            effort: effort.name,
            unit,
            unit_source,
            size: self.name(size.column).into(),
            size_unit: size.unit,
        };
        Ok(Loaded { data, columns, question: found.err(), size_factor: factor, left_out, warnings })
    }

    /// The rows with a usable effort and size.
    fn projects(
        &self,
        effort: &EffortColumn,
        size: usize,
        size_factor: f64,
        warnings: &mut Vec<Problem>,
    ) -> Result<Vec<Project<'_>>, Problem> {
        let (efforts, sizes) = (Numbers::of(self, effort.column), Numbers::of(self, size));
        let name_column = self.name_column();
        let mut projects = Vec::with_capacity(self.records.len());
        for record in &self.records {
            let label = name_column.map(|column| record.get(column));
            let worked = efforts.effort(record.get(effort.column), record.line)?;
            let worked = worked.filter(|&(effort, _)| is_amount(effort));
            let sized = sizes.read(record.get(size), record.line)?.filter(|&size| is_amount(size));
            let skip = match (self.misshapen(record), worked, sized, effort.unit_in(record)) {
                (Some(skip), ..) => skip,
                (_, None, ..) => self.unusable(record, effort.column),
                (_, _, None, _) => self.unusable(record, size),
                (.., Err(skip)) => skip,
                (None, Some((effort, own)), Some(size), Ok(beside)) => {
                    let (unit, size) = (own.or(beside), size * size_factor);
                    projects.push(Project { record, label, effort, unit, size });
                    continue;
                }
            };
            let row = screening::row_name(label).unwrap_or("this row".into());
            warnings.push(Fault::Skipped { row, skip }.at(record.line));
        }
        Ok(projects)
    }

    fn misshapen(&self, record: &Record) -> Option<Skip> {
        let (cells, columns) = (record.width(), self.header.cells.len());
        if cells > columns && self.format != Format::Workbook {
            Some(Skip::TooManyCells { cells, columns })
        } else if record.cells.len() < columns && self.format == Format::Arff {
            Some(Skip::TooFewCells { cells, columns })
        } else {
            None
        }
    }

    fn unusable(&self, record: &Record, column: usize) -> Skip {
        let (text, column) = (record.get(column), self.name(column).to_owned());
        if cell::is_missing(text) {
            Skip::Lacks(column)
        } else {
            Skip::NoAmount { text: text.into(), column }
        }
    }

    /// Each input, with its column in the table.
    fn inputs(
        &self,
        selection: &Selection,
        vocabulary: &Vocabulary,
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
            return Err(Fault::EffortIsInput(self.name(effort).into()).into());
        }
        let mut inputs = Vec::new();
        for (column, name) in self.named().filter(|&(column, _)| column != effort && column != size)
        {
            if asked.contains(&column) || (selection.inputs.is_none() && vocabulary.may_rate(name))
            {
                let input = inputs::read(
                    self,
                    records,
                    self.only(column)?,
                    vocabulary,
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
