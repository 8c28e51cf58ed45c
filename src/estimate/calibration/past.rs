//! The history's rows, with the inputs for which this project has a value.

use std::sync::Arc;

use super::HistoryFile;
use crate::drivers::DriverId;
use crate::drivers::cocomo::{Edition, FactorId, Mode, parse_level};
use crate::history::{
    Case, Column, Columns, Dataset, EffortUnit, Kind, Measures, Selection, SizeUnit, Table, Total,
    Value, is_mode, label_key,
};
use crate::models::Lack;
use crate::project::Project;
use crate::spec::{Settings, Stated, values};
use crate::text::words;

const WARNINGS_KEPT: usize = 20;

#[derive(Clone, Debug)]
pub struct Past {
    pub data: Dataset,
    /// `None` where no table was read.
    pub columns: Option<Columns>,
    /// What a figure of the size column is multiplied by to give the data's unit.
    size_factor: f64,
    /// Whether a row was left out for having this project's name.
    pub holds_own_row: bool,
    /// Each with its file and line.
    pub warnings: Vec<String>,
    /// Attributes that the table has no column for.
    pub unknown: Vec<String>,
    /// Why the table could not be used. There are no rows then.
    pub error: Option<String>,
}

impl Past {
    pub fn new(project: &Project, history: Option<&HistoryFile>) -> Self {
        let none = |error| Self {
            data: Dataset::new(
                SizeUnit::Total(Total::BaseHours),
                EffortUnit::Hours,
                Vec::new(),
                [],
            ),
            columns: None,
            size_factor: 1.0,
            holds_own_row: false,
            warnings: Vec::new(),
            unknown: Vec::new(),
            error,
        };
        let mut past = match project.settings.history.as_ref().zip(history) {
            Some((path, history)) => {
                Self::read(project, &path.value, history).unwrap_or_else(|error| none(Some(error)))
            }
            None => none(None),
        };
        let rows = past.data.rows.len();
        past.data = usable(&past.data, project);
        past.holds_own_row = past.data.rows.len() < rows;
        past
    }

    fn read(project: &Project, path: &str, history: &HistoryFile) -> Result<Self, String> {
        let bytes = history.as_ref().map_err(|problem| format!("{path}: {problem}"))?;
        let table = Table::read(bytes).map_err(|problem| problem.in_file(path))?;
        let settings = &project.settings;
        let (also, unknown) = settings
            .attributes
            .iter()
            .map(|(name, _)| name.value.clone())
            .partition(|name| table.position(name).is_some());
        let selection = Selection { also, ..Selection::of(settings) };
        let loaded = table.load(&selection).map_err(|problem| problem.in_file(path))?;
        loaded.hours_a_unit().map_err(|problem| problem.in_file(path))?;
        let warnings = loaded.warnings.iter().map(|warning| warning.in_file(path));
        let rest = |more| format!("{path}: {more} more rows or cells were passed over");
        let warnings = words::first_few(warnings, WARNINGS_KEPT, rest);
        Ok(Self {
            data: loaded.data,
            columns: Some(loaded.columns),
            size_factor: loaded.size_factor,
            holds_own_row: false,
            warnings,
            unknown,
            error: None,
        })
    }

    /// The project's size in the table's unit.
    pub fn size(&self, project: &Project, measures: &Measures) -> Result<f64, Lack> {
        let column = self.columns.as_ref().map_or("", |columns| &columns.size);
        let stated = attribute(&project.settings, column)
            .and_then(|size| values::number(&size.value, project.context.language()).ok())
            .filter(|&size| size > 0.0)
            .map(|size| size * self.size_factor);
        match &self.data.size_unit {
            SizeUnit::Total(Total::Kloc) => measures.get(Total::Kloc).or(stated).ok_or_else(|| {
                Lack::new(
                    "this project's size in KLOC, which is the history's unit",
                    "add `KLOC` or `Lines per point` under `COCOMO`",
                )
            }),
            SizeUnit::Total(measure) => Ok(measures.get(*measure).unwrap_or_default()),
            SizeUnit::Other(unit) => stated.ok_or_else(|| {
                Lack::new(
                    format!("this project's size in `{unit}`, which is the history's unit"),
                    format!("add `{column}: NUMBER` under `Attributes`, or name the unit as in `Size column: {column} in UCP`"),
                )
            }),
        }
    }

    /// The project in the table's terms.
    pub fn case(&self, project: &Project, mut measures: Measures, size: f64) -> Case {
        if self.data.size_unit == SizeUnit::Total(Total::Kloc)
            && let Ok(kloc) = self.size(project, &measures)
        {
            measures.set(Total::Kloc, kloc);
        }
        let values = self.data.columns.iter().map(|column| self.value(column, project)).collect();
        Case { size, values, measures }
    }

    pub fn value(&self, column: &Column, project: &Project) -> Value {
        let settings = &project.settings;
        let written = attribute(settings, &column.name).map(|value| value.value.as_str());
        let number = || {
            written
                .and_then(|text| signed(text, project).or_else(|| Some(parse_level(text)? + 1.0)))
        };
        let value = match &column.kind {
            Kind::Number => number().map(Value::Number),
            Kind::Driver(id) => Some(Value::Number(
                settings
                    .ratings
                    .stated(*id)
                    .or(number())
                    .unwrap_or(id.driver().unrated())
                    .clamp(0.0, 5.0),
            )),
            Kind::Cocomo(acronym) => self.rating(acronym, written, settings),
            Kind::Category(labels) => {
                let is_written = |label: &String| {
                    written.is_some_and(|text| label_key(text) == label_key(label))
                };
                let is_own_mode = |label: &String| {
                    is_mode(&column.name)
                        && settings.cocomo.mode.is_some()
                        && Mode::parse(label) == settings.cocomo.mode
                };
                labels
                    .iter()
                    .position(|label| is_written(label) || is_own_mode(label))
                    .map(Value::Category)
            }
        };
        value.unwrap_or(Value::Missing)
    }

    fn rating(&self, acronym: &str, written: Option<&str>, settings: &Settings) -> Option<Value> {
        let id = FactorId::named(acronym)?;
        let mut ratings = settings.cocomo.clone();
        if let Some(text) = written {
            ratings.set(acronym, text).ok()?;
        }
        let is_old = ["turn", "modp", "virt", "aexp", "vexp", "lexp"]
            .iter()
            .any(|name| self.data.column(name).is_some());
        let scale = id
            .factor()
            .scale(if is_old { Edition::Cocomo81 } else { Edition::Cocomo2 })
            .or_else(|| id.factor().scales().next())?;
        Some(Value::Rating {
            level: ratings.get(id).level(scale),
            multiplier: ratings.get(id).value(scale),
        })
    }
}

fn signed(text: &str, project: &Project) -> Option<f64> {
    let text = text.trim_end_matches('%').trim();
    let (sign, digits) = text.strip_prefix('-').map_or((1.0, text), |digits| (-1.0, digits));
    Some(sign * values::number(digits, project.context.language()).ok()?)
}

pub fn attribute<'a>(settings: &'a Settings, column: &str) -> Option<&'a Stated<String>> {
    let key = words::key(column);
    settings
        .attributes
        .iter()
        .find(|(name, _)| words::key(&name.value) == key)
        .map(|(_, value)| value)
}

/// Drops the project's own row, and COCOMO's columns where the project does not use them. Adds the
/// cost drivers that the table lacks, as unrated, so that the project's ratings keep their effect.
fn usable(data: &Dataset, project: &Project) -> Dataset {
    let settings = &project.settings;
    let is_stated = |column: &Column| match column.kind {
        _ if attribute(settings, &column.name).is_some() => true,
        Kind::Cocomo(_) => !settings.cocomo.is_unrated(),
        Kind::Category(_) => settings.cocomo.mode.is_some(),
        Kind::Driver(_) | Kind::Number => true,
    };
    let kept: Vec<usize> =
        (0..data.columns.len()).filter(|&column| is_stated(&data.columns[column])).collect();
    let lacking = DriverId::all()
        .filter(|&id| data.columns.iter().all(|column| column.kind != Kind::Driver(id)));
    let added =
        lacking.map(|id| Column { name: id.driver().name.to_owned(), kind: Kind::Driver(id) });
    let columns: Arc<[Column]> =
        kept.iter().map(|&column| data.columns[column].clone()).chain(added).collect();
    let own = label_key(&project.name);
    let rows = data.rows.iter().filter(|row| label_key(&row.name) != own).map(|row| {
        let mut row = (**row).clone();
        row.case.values = kept.iter().map(|&column| row.case.values[column]).collect();
        row.case.values.resize(columns.len(), Value::Missing);
        Arc::new(row)
    });
    Dataset { rows: rows.collect(), columns: columns.clone(), ..data.subset([]) }
}
