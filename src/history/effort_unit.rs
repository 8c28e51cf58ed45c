//! The unit of the efforts that do not carry their own.

use std::ops::RangeInclusive;

use super::effort_column::EffortColumn;
use super::heading::Heading;
use super::screening::Project;
use super::table::Table;
use super::{EffortUnit, Fault, Problem, SizeUnit, Total, UnitSource};
use crate::language::history::Term;
use crate::learn::vector::upper_median;
use crate::size::Measure;

/// What efforts are like beside one kind of size.
pub struct UsualRates {
    /// COCOMO's tables are in months, and the use-case methods' in hours.
    pub unit: Option<EffortUnit>,
    /// Hours for each unit of size. Below 4 h a UCP, a fast team's hours look just like the days of
    /// a team that takes up to 32 h. Above 100 h they look like minutes or money.
    hours: Option<RangeInclusive<f64>>,
    per: String,
}

impl UsualRates {
    pub fn beside(size: &SizeUnit, has_cocomo: bool) -> Self {
        use Total::*;
        let hours = Some(EffortUnit::Hours);
        let (unit, hours) = match size {
            SizeUnit::Other(_) => (None, None),
            SizeUnit::Total(Kloc) => {
                (has_cocomo.then_some(EffortUnit::Months), Some(15.0..=6000.0))
            }
            SizeUnit::Total(BaseHours) => (hours, Some(0.5..=15.0)),
            SizeUnit::Total(Points { measure: Measure::Usp, .. }) => (hours, Some(1.5..=40.0)),
            SizeUnit::Total(_) => (hours, Some(4.0..=100.0)),
        };
        Self { unit, hours, per: size.name() }
    }

    fn include(&self, rate: f64) -> bool {
        self.hours.as_ref().is_none_or(|hours| hours.contains(&rate))
    }

    /// Under a tenth of the usual range, or of an hour a point where none is known.
    pub fn are_far_above(&self, rate: f64) -> bool {
        rate < self.hours.as_ref().map_or(1.0, |hours| *hours.start()) / 10.0
    }

    /// Whether even a unit that the table states is to be doubted.
    fn rule_out(&self, rate: f64) -> bool {
        self.hours.as_ref().is_some_and(|hours| self.are_far_above(rate) || rate > *hours.end())
    }
}

impl Table {
    /// The unit of the effort column, or the question to ask about it.
    pub(super) fn effort_unit(
        &self,
        effort: &EffortColumn,
        projects: &[Project],
        usual: &UsualRates,
        warnings: &mut Vec<Problem>,
    ) -> Result<(EffortUnit, UnitSource), Fault> {
        // The cell of a total often lacks the format of those above it.
        let bare = projects.iter().filter(|it| it.unit.is_none() && !it.is_labelled(Term::Total));
        let bare = upper_median(bare.map(Project::rate));
        let rate_in = |unit: EffortUnit| Some(bare? * unit.hours()?);
        let own =
            upper_median(projects.iter().filter_map(|it| Some(it.rate() * it.unit?.hours()?)));
        let of_rows = projects.iter().find_map(|it| it.unit).filter(|_| bare.is_none());
        if let Some((unit, source)) = effort.stated.or(of_rows.zip(Some(UnitSource::Rows))) {
            if let Some(rate) = rate_in(unit).or(own).filter(|&rate| usual.rule_out(rate))
                && source != UnitSource::Setting
            {
                let (column, per) = (effort.name.clone(), usual.per.clone());
                warnings.push(Fault::OddRate { column, unit, rate, per }.at(self.header.line));
            }
            return Ok((unit, source));
        }
        // In `250 days, 412, 512` the bare figures would be far too small for hours.
        let is_like_own = |rate: f64| own.is_none_or(|own| rate < 4.0 * own && own < 4.0 * rate);
        let suits =
            |unit| rate_in(unit).is_none_or(|rate| usual.include(rate) && is_like_own(rate));
        match (&self.remarked_units()[..], usual.unit) {
            (&[unit], _) if rate_in(unit).is_none_or(|rate| !usual.rule_out(rate)) => {
                Ok((unit, UnitSource::Remark))
            }
            ([], Some(unit)) if suits(unit) && !self.hints_at_other(effort.column, unit) => {
                Ok((unit, UnitSource::Assumed))
            }
            _ => {
                use EffortUnit::*;
                let other = [Days, Months, Seconds, Minutes].into_iter().find(|&unit| suits(unit));
                let likely = [Hours, other.unwrap_or(Days)];
                Err(Fault::WhichUnit { column: effort.name.clone(), likely })
            }
        }
    }

    /// The unit that titles, remarks and the sheet's name give the effort, or several if they disagree.
    fn remarked_units(&self) -> Vec<EffortUnit> {
        // An abbreviation counts where it is all that is said, as in a sheet named `PT`.
        let alone = self.remarks.iter().filter_map(|remark| Heading::read(remark).only_unit());
        let mut units: Vec<EffortUnit> = alone.filter_map(EffortUnit::of).collect();
        let sentences = self.remarks.iter().flat_map(|remark| remark.split(". "));
        for sentence in sentences {
            // `Duration in months, effort in days` is two statements, and `Duration, months` one.
            let mut clause = String::new();
            for part in sentence.split([',', ';', '，', '；']) {
                clause = format!("{clause} {part}");
                let heading = Heading::read(&clause);
                units.extend(heading.unit_of_effort());
                if heading.unit().is_some() || part.trim().contains(' ') {
                    clause.clear();
                }
            }
        }
        units.dedup();
        units
    }

    /// `Effort (sprints)` does, and so does `Actual` beside `Estimate (days)`.
    fn hints_at_other(&self, effort: usize, usual: EffortUnit) -> bool {
        let plans_in_other = |heading: Heading| {
            heading.has(&[Term::Planned])
                && !heading.has(&[Term::OtherFigure])
                && heading.unit().is_some_and(|unit| unit != usual)
        };
        self.heading(effort).has_unknown_in_brackets()
            || self.named().any(|(column, _)| plans_in_other(self.heading(column)))
    }
}
