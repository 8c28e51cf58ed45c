//! Which columns hold the name and the size.

use super::cell::opens_with_figure;
use super::table::Table;
use super::{Fault, Problem, SizeUnit, Total};
use crate::language::history::*;
use crate::learn::vector::upper_median;
use crate::size::Measure;
use crate::text::words;

/// What a size column counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Counted {
    Total(Total),
    Lines,
    /// Columns named `loc` hold lines in some tables and thousands of them in others.
    LinesOrKloc,
}

impl Counted {
    /// `UCP` and `USP` alone are adjusted, as their methods define them.
    pub fn named(name: &str) -> Option<Self> {
        let key = words::key(name);
        if let Some(total) = Total::all().find(|total| words::key(&total.column()) == key) {
            return Some(Self::Total(total));
        }
        let key = without_size(&key);
        let is = |names: &str| names.split(' ').any(|name| name == key);
        let [usp, ucp] = [Measure::Usp, Measure::Ucp].map(Total::fuzzy);
        Some(Self::Total(match key {
            _ if is(ADJUSTED_UCP) => ucp.adjusted(),
            _ if is(ADJUSTED_USP) => usp.adjusted(),
            _ if is(UNADJUSTED_USP) => usp,
            _ if is(UNADJUSTED_UCP) || key.starts_with("uucp") => ucp,
            _ if ["kloc", "ksloc", "kdsi"].iter().any(|unit| key.ends_with(unit)) => Total::Kloc,
            _ if is(LINES) => return Some(Self::Lines),
            "loc" | "sloc" => return Some(Self::LinesOrKloc),
            _ => return None,
        }))
    }

    pub fn total(self) -> Total {
        match self {
            Self::Total(total) => total,
            Self::Lines | Self::LinesOrKloc => Total::Kloc,
        }
    }

    /// What a column with these figures is multiplied by to give its measure.
    pub fn factor(self, sizes: &[f64]) -> f64 {
        let least_lines = if sizes.iter().all(|size| size.fract() == 0.0) { 200.0 } else { 1000.0 };
        let are_lines = upper_median(sizes.iter().copied()).is_some_and(|it| it >= least_lines);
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
    pub(super) fn column_with_unit<'a>(
        &self,
        written: &'a str,
    ) -> Result<(usize, Option<&'a str>), Problem> {
        let split =
            written.to_ascii_lowercase().rfind(" in ").filter(|_| self.position(written).is_none());
        match split {
            Some(at) => Ok((self.find(&written[..at])?, Some(written[at + 4..].trim()))),
            None => Ok((self.find(written)?, None)),
        }
    }

    pub(super) fn first_of(&self, names: &str) -> Option<usize> {
        names.split(' ').find_map(|name| self.position(name))
    }

    pub(super) fn size_column(&self, written: Option<&str>) -> Result<SizeColumn, Problem> {
        let (column, unit) = match written {
            Some(written) => self.column_with_unit(written)?,
            None => (self.only(self.likely_size()?)?, None),
        };
        let name = unit.unwrap_or(self.name(column));
        // `Project size (UCP)` counts what `UCP` does.
        let around = [Term::Size, Term::Name, Term::Total, Term::In, Term::Actual, Term::Planned];
        let within = || Counted::named(&self.heading(column).without(&around));
        let counted = Counted::named(name).or_else(|| within().filter(|_| unit.is_none()));
        let unit = counted.map_or_else(
            || SizeUnit::Other(name.to_owned()),
            |counted| SizeUnit::Total(counted.total()),
        );
        Ok(SizeColumn { column, counted, unit })
    }

    /// Points come before lines of code, which are known only once a project is done.
    fn likely_size(&self) -> Result<usize, Problem> {
        let holding = |total| {
            self.column_where(|name| Counted::named(name).is_some_and(|it| it.total() == total))
        };
        let plain = Measure::ALL.into_iter().rev().map(Total::fuzzy);
        let points = plain.clone().map(Total::adjusted).chain(plain);
        ([Total::BaseHours].into_iter().chain(points))
            .find_map(|total| holding(total).or_else(|| holding(total.twin())))
            .or_else(|| self.first_of(SIZE_COLUMNS))
            .or_else(|| holding(Total::Kloc))
            .map_or_else(|| self.only_size(), Ok)
    }

    /// The one column with a name such as `Functional_size_FP`. `Team size` is no size.
    fn only_size(&self) -> Result<usize, Problem> {
        let is_size = |&(column, _): &(usize, &str)| {
            let heading = self.heading(column);
            let others = [Term::Person, Term::Per, Term::Effort, Term::Money, Term::OtherFigure];
            (heading.has(&[Term::Points]) || heading.has(&[Term::Size]) && heading.is_plain())
                && !heading.has(&others)
                && self.holds_figures(column)
        };
        let found: Vec<_> = self.named().filter(is_size).collect();
        match found[..] {
            [(column, _)] => Ok(column),
            _ => Err(self.ask_for("Size", found.iter().map(|found| found.0)).into()),
        }
    }

    /// True also of a column that is still empty.
    pub(super) fn holds_figures(&self, column: usize) -> bool {
        self.filled(column).next().is_none() || self.filled(column).any(opens_with_figure)
    }

    pub(super) fn filled(&self, column: usize) -> impl Iterator<Item = &str> {
        let texts = self.records.iter().map(move |record| record.get(column));
        texts.filter(|text| !super::cell::is_missing(text))
    }

    /// A column that is called a name, or else a first column of words.
    pub(super) fn name_column(&self) -> Option<usize> {
        let worded = |&column: &usize| {
            self.records.iter().all(|record| !opens_with_figure(record.get(column)))
        };
        self.first_of(NAME_COLUMNS)
            .or_else(|| self.named().next().map(|(column, _)| column).filter(worded))
    }

    pub(super) fn ask_for(&self, role: &'static str, likely: impl Iterator<Item = usize>) -> Fault {
        let likely: Vec<String> = likely.map(|column| self.name(column).to_owned()).collect();
        if likely.is_empty() {
            Fault::NoColumnFor { role, columns: self.listed() }
        } else {
            Fault::WhichColumn { role, likely }
        }
    }
}
