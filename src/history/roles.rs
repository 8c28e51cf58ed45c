//! Which columns hold the name, the effort and the size, and in which units.

use super::table::{Problem, Table};
use super::{EffortUnit, Measure, SizeUnit};
use crate::text::words;

const EFFORT_NAMES: [&str; 8] = [
    "actualhours",
    "actualeffort",
    "acteffort",
    "effort",
    "effortinhours",
    "efforthours",
    "actual",
    "actuals",
];
const SIZE_NAMES: [&str; 8] =
    ["size", "adjfp", "afp", "fp", "functionpoints", "storypoints", "points", "cfp"];
const NAME_NAMES: [&str; 8] =
    ["project", "name", "projectname", "projectid", "projectno", "title", "id", "num"];
/// Words that mark a figure as made beforehand, or as something other than work.
const NOT_EFFORT: [&str; 10] = [
    "base", "estimate", "plan", "budget", "quote", "forecast", "duration", "schedule", "rate",
    "predict",
];
const CALENDAR: [&str; 7] = ["day", "week", "wks", "month", "year", "yrs", "min"];

/// What a size column counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Counted {
    Measure(Measure),
    Lines,
    /// Columns named `loc` hold lines in some tables and thousands of them in others.
    LinesOrKloc,
}

impl Counted {
    /// `UCP` and `USP` alone are adjusted, as their methods define them.
    pub fn named(name: &str) -> Option<Self> {
        let key = words::key(name);
        if let Some(measure) =
            Measure::ALL.into_iter().find(|measure| words::key(measure.column()) == key)
        {
            return Some(Self::Measure(measure));
        }
        let key =
            key.strip_prefix("size").map_or(&*key, |unit| unit.strip_prefix("in").unwrap_or(unit));
        Some(Self::Measure(match key {
            "ucp" | "aucp" | "adjusteducp" | "usecasepoints" => Measure::UcpAdjustedFuzzy,
            "usp" | "adjustedusp" | "usecasesizepoints" => Measure::UspAdjustedFuzzy,
            "uusp" | "unadjustedusp" => Measure::UspFuzzy,
            _ if key.starts_with("uucp") || key == "unadjusteducp" => Measure::UcpFuzzy,
            _ if ["kloc", "ksloc", "kdsi"].iter().any(|unit| key.ends_with(unit)) => Measure::Kloc,
            "lines" | "linesofcode" => return Some(Self::Lines),
            "loc" | "sloc" => return Some(Self::LinesOrKloc),
            _ => return None,
        }))
    }

    pub fn measure(self) -> Measure {
        match self {
            Self::Measure(measure) => measure,
            Self::Lines | Self::LinesOrKloc => Measure::Kloc,
        }
    }

    /// What a column with these figures, in rising order, is multiplied by to give its measure.
    pub fn factor(self, sizes: &[f64]) -> f64 {
        let least_lines = if sizes.iter().all(|size| size.fract() == 0.0) { 200.0 } else { 1000.0 };
        let are_lines = sizes.get(sizes.len() / 2).is_some_and(|&median| median >= least_lines);
        if self == Self::Lines || (self == Self::LinesOrKloc && are_lines) { 0.001 } else { 1.0 }
    }
}

pub struct SizeColumn {
    pub column: usize,
    pub counted: Option<Counted>,
    pub unit: SizeUnit,
}

impl Table {
    /// Reads `NAME` or `NAME in UNIT`.
    fn column_with_unit<'a>(&self, written: &'a str) -> Result<(usize, Option<&'a str>), Problem> {
        let split =
            written.to_ascii_lowercase().rfind(" in ").filter(|_| self.position(written).is_none());
        match split {
            Some(at) => Ok((self.find(&written[..at])?, Some(written[at + 4..].trim()))),
            None => Ok((self.find(written)?, None)),
        }
    }

    fn first_of(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.position(name))
    }

    pub(super) fn effort_column(
        &self,
        written: Option<&str>,
    ) -> Result<(usize, Option<EffortUnit>), Problem> {
        let (column, unit) = match written {
            Some(written) => self.column_with_unit(written)?,
            None => (self.only(self.likely_effort()?)?, None),
        };
        let Some(unit) = unit else { return Ok((column, unit_in(self.name(column)))) };
        let unknown =
            || Problem::new(format!("`{unit}` is no unit of effort; write hours, days or months"));
        Ok((column, Some(EffortUnit::named(unit).ok_or_else(unknown)?)))
    }

    fn likely_effort(&self) -> Result<usize, Problem> {
        if let Some(column) = self.first_of(&EFFORT_NAMES) {
            return Ok(column);
        }
        let only = |says: &dyn Fn(&str) -> bool| {
            let is_actual =
                |name: &str| !NOT_EFFORT.iter().any(|word| words::key(name).contains(word));
            let found: Vec<_> =
                self.named().filter(|&(_, name)| says(name) && is_actual(name)).collect();
            (found.len() == 1).then(|| found[0].0)
        };
        // Days, weeks, months and years alone are as often the project's duration.
        let is_work = |name: &str| {
            let key = words::key(name);
            unit_in(name).is_some_and(|unit| {
                unit == EffortUnit::Hours
                    || !CALENDAR.iter().any(|word| key.contains(word))
                    || key.contains("person")
                    || key.contains("man")
            })
        };
        only(&|name| words::key(name).contains("effort"))
            .or_else(|| only(&is_work))
            .ok_or_else(|| self.unnamed("effort", "Effort"))
    }

    pub(super) fn size_column(&self, written: Option<&str>) -> Result<SizeColumn, Problem> {
        let (column, unit) = match written {
            Some(written) => self.column_with_unit(written)?,
            None => (self.only(self.likely_size()?)?, None),
        };
        let name = unit.unwrap_or(self.name(column));
        let counted = Counted::named(name);
        let unit = counted.map_or_else(
            || SizeUnit::Other(name.to_owned()),
            |counted| SizeUnit::Measure(counted.measure()),
        );
        Ok(SizeColumn { column, counted, unit })
    }

    /// Points come before lines of code, which are known only once a project is done.
    fn likely_size(&self) -> Result<usize, Problem> {
        let holding = |measure| {
            self.named()
                .find(|(_, name)| {
                    Counted::named(name).is_some_and(|counted| counted.measure() == measure)
                })
                .map(|(column, _)| column)
        };
        let points = [
            Measure::BaseHours,
            Measure::UcpAdjustedFuzzy,
            Measure::UspAdjustedFuzzy,
            Measure::UcpFuzzy,
            Measure::UspFuzzy,
        ];
        let points = points
            .into_iter()
            .find_map(|measure| holding(measure).or_else(|| holding(measure.twin())));
        points
            .or_else(|| self.first_of(&SIZE_NAMES))
            .or_else(|| holding(Measure::Kloc))
            .ok_or_else(|| self.unnamed("size", "Size"))
    }

    /// A column that is called a name, or else a first column of words.
    pub(super) fn name_column(&self) -> Option<usize> {
        let worded = |&column: &usize| {
            self.records.iter().all(|record| !super::cell::opens_with_figure(record.get(column)))
        };
        self.first_of(&NAME_NAMES)
            .or_else(|| self.named().next().map(|(column, _)| column).filter(worded))
    }

    fn unnamed(&self, role: &str, field: &str) -> Problem {
        Problem::new(format!(
            "no column is plainly the {role}; name one of {} with `--{role}` or `{field} column`",
            self.listed()
        ))
    }
}

/// The unit in a name such as `Effort (h)`, `actual_days` or `EffortMM`.
fn unit_in(name: &str) -> Option<EffortUnit> {
    let units = || {
        let each = words::words(name).map(|word| word.of(name));
        each.filter_map(|word| Some((word, EffortUnit::named(word)?)))
    };
    // In `Effort (days of 8 h)` or `Hours this month`, the first plural is the unit.
    let word = units().find(|(word, _)| word.ends_with(['s', 'S'])).or_else(|| units().last());
    let key = words::key(name);
    word.map(|(_, unit)| unit).or_else(|| {
        ["effort", "actual", "total"]
            .iter()
            .find_map(|word| EffortUnit::named(key.rsplit_once(word)?.1))
    })
}
