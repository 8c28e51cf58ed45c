//! Which column holds the work that was really done.

use super::cell::Numbers;
use super::heading::Heading;
use super::problem::Skip;
use super::table::{Record, Table};
use super::{EffortUnit, Fault, Problem, UnitSource};
use crate::language::history::Term;
use crate::learn::vector::upper_median;

pub struct EffortColumn {
    pub column: usize,
    pub name: String,
    /// The unit that the user or the header gives it.
    pub stated: Option<(EffortUnit, UnitSource)>,
    /// The column that holds each row's unit.
    pub unit_column: Option<usize>,
}

impl EffortColumn {
    /// The unit that the cell's format or the column of units gives one row.
    pub fn unit_in(&self, record: &Record) -> Result<Option<EffortUnit>, Skip> {
        let is_confirmed = matches!(self.stated, Some((_, UnitSource::Setting)));
        let beside = self.unit_column.map(|column| record.get(column));
        match (record.format(self.column), beside.filter(|text| !super::cell::is_missing(text))) {
            (Some(Term::Money), _) if is_confirmed => Ok(None),
            (Some(term), _) => EffortUnit::of(term).map(Some).ok_or(Skip::Money),
            (None, Some(text)) => {
                let unknown = || Skip::Cell(Fault::NoUnit(text.into()).into());
                EffortUnit::named(text).map(Some).ok_or_else(unknown)
            }
            (None, None) => Ok(None),
        }
    }
}

/// A column that could be the effort, and what speaks for it.
struct Candidate {
    column: usize,
    says_actual: bool,
    /// It says `effort`, `hours` or `person-days`. `days` alone is as often a duration.
    says_work: bool,
    /// `Total hours`, rather than `Testing hours`.
    is_plain: bool,
    unit: Option<EffortUnit>,
}

impl Candidate {
    fn new(column: usize, heading: &Heading) -> Option<Self> {
        let (unit, is_plain) = (heading.unit(), heading.is_plain());
        let says_actual = heading.has(&[Term::Actual]);
        let says_work = heading.has(&[Term::Effort])
            || unit.is_some_and(|unit| unit == EffortUnit::Hours || heading.has(&[Term::Person]));
        // `Actual` and `Actual days` may be effort, but not `Actual defects` or `Actual team`.
        let is_bare_actual = says_actual && is_plain && !heading.has(&[Term::Person]);
        let is_other = heading.rules_out_effort() || heading.has(&[Term::Size, Term::Points]);
        ((says_work || is_bare_actual) && !is_other).then_some(Self {
            column,
            says_actual,
            says_work,
            is_plain,
            unit,
        })
    }

    /// Whether all that speaks for the other speaks for this one too, and something more.
    fn beats(&self, other: &Self) -> bool {
        let merits = |it: &Self| [it.says_actual, it.says_work, it.is_plain];
        if merits(self) != merits(other) {
            return merits(self).iter().zip(merits(other)).all(|(&own, other)| own || !other);
        }
        // `Effort (h)` and `Effort (days)` are one figure. `hours` and `effort` need not be.
        let in_hours = |it: &Self| it.unit == Some(EffortUnit::Hours);
        in_hours(self) && !in_hours(other) && (other.unit.is_some() || self.says_actual)
    }
}

impl Table {
    pub(super) fn effort_column(&self, written: Option<&str>) -> Result<EffortColumn, Problem> {
        let (column, unit) = match written {
            Some(written) => self.column_with_unit(written)?,
            None => (self.likely_effort()?, None),
        };
        let name = self.name(column).to_owned();
        let stated = match unit {
            Some(unit) => Some((
                EffortUnit::named(unit).ok_or(Fault::NoUnit(unit.into()))?,
                UnitSource::Setting,
            )),
            None if self.is_money(column) => return Err(Fault::MayBeMoney(name).into()),
            None => self.heading(column).unit().map(|unit| (unit, UnitSource::Header)),
        };
        // A stated unit gives way only to a column that is meant for units, unlike `billed by`.
        let unit_column = self.unit_column(column).filter(|&it| {
            stated.is_none() || self.name(it).is_empty() || self.heading(it).has(&[Term::Unit])
        });
        Ok(EffortColumn { column, name, stated, unit_column })
    }

    fn candidates(&self) -> impl Iterator<Item = Candidate> {
        let all =
            self.named().filter_map(|(column, _)| Candidate::new(column, &self.heading(column)));
        all.filter(|it| self.holds_figures(it.column))
    }

    pub(super) fn may_hold_effort(&self) -> bool {
        self.candidates().next().is_some()
    }

    fn likely_effort(&self) -> Result<usize, Problem> {
        let (money, work): (Vec<_>, Vec<_>) = self.candidates().partition(|it| {
            self.is_money(it.column)
                || !it.says_work && it.unit.is_none() && self.is_like_money(it.column)
        });
        let unbeaten = work.iter().filter(|it| !work.iter().any(|other| other.beats(it)));
        let best: Vec<usize> = unbeaten.map(|it| self.only(it.column)).collect::<Result<_, _>>()?;
        let only_saying = |term| {
            let says_only = move |heading: Heading| {
                heading.has(&[term]) && heading.without(&[term, Term::Size]).is_empty()
            };
            let columns = self.named().map(|(column, _)| column);
            columns.filter(move |&it| says_only(self.heading(it)) && self.holds_figures(it))
        };
        // Beside `Team size`, `Actual days` may be those of the calendar.
        let may_be_duration = work.iter().all(|it| !it.says_work && it.unit.is_some())
            && only_saying(Term::Person).next().is_some();
        match (&best[..], money.first()) {
            ([_], _) if may_be_duration => Err(self.ask_for("Effort", [].into_iter()).into()),
            ([column], _) => Ok(*column),
            ([], Some(it)) => Err(Fault::MayBeMoney(self.name(it.column).into()).into()),
            _ => Err(self
                .ask_for(
                    "Effort",
                    best.into_iter().chain(only_saying(Term::Total).filter(|_| !work.is_empty())),
                )
                .into()),
        }
    }

    /// By its name, or by a currency in most of its cells, their formats or their column of units.
    fn is_money(&self, column: usize) -> bool {
        const SAMPLE: usize = 200;
        let heading = self.heading(column);
        let unit_column = self.unit_column(column);
        let has_currency = |text: &str| Heading::read(text).has(&[Term::Money]);
        let is_money = |record: &&Record| {
            record.format(column) == Some(Term::Money)
                || [Some(column), unit_column]
                    .iter()
                    .flatten()
                    .any(|&at| has_currency(record.get(at)))
        };
        let filled = || self.records.iter().filter(|it| !it.get(column).is_empty()).take(SAMPLE);
        heading.has(&[Term::Money]) && heading.unit().is_none()
            || 2 * filled().filter(is_money).count() > filled().count()
    }

    /// Whether its figures are about those of a column of money (`actual` beside `budget`), or the
    /// table speaks of a currency and no other column is in it.
    fn is_like_money(&self, column: usize) -> bool {
        let typical = |column| {
            let numbers = Numbers::of(self, column);
            let figures =
                self.filled(column).map(|text| text.trim_matches(|c: char| !c.is_ascii_digit()));
            upper_median(figures.filter_map(|figure| numbers.read(figure, 0).ok()?))
        };
        let money = self.named().filter(|&(other, _)| other != column && self.is_money(other));
        let amounts: Vec<f64> = money.filter_map(|(other, _)| typical(other)).collect();
        if amounts.is_empty() {
            let mut texts = self.remarks.iter().map(String::as_str).chain(self.names());
            return texts.any(|text| {
                let heading = Heading::read(text);
                heading.has(&[Term::Money]) && heading.unit().is_none()
            });
        }
        typical(column)
            .is_some_and(|own| amounts.iter().any(|it| own < 3.0 * it && *it < 3.0 * own))
    }

    /// A column of units that is named `unit` or stands next to the effort. In
    /// `effort, duration, unit` it belongs to the duration.
    fn unit_column(&self, effort: usize) -> Option<usize> {
        let others = [Term::OtherFigure, Term::Money, Term::Size, Term::Points];
        let is_unit = |text: &str| EffortUnit::named(text).is_some();
        let is_it = |&column: &usize| {
            let heading = self.heading(column);
            let mut cells = self.filled(column).peekable();
            if heading.has(&others) || cells.peek().is_none() {
                return false;
            } else if !heading.has(&[Term::Unit]) && !self.name(column).is_empty() {
                // Short cells may be something else: `h` is also a rating, and `PT` a country.
                return column == effort + 1 && cells.all(|text| text.len() > 2 && is_unit(text));
            }
            let follows_other = column > 0 && self.heading(column - 1).has(&others[..2]);
            let is_for_effort = column == effort + 1
                || heading.has(&[Term::Effort, Term::Actual])
                || heading.has(&[Term::Unit]) && heading.is_plain() && !follows_other;
            let suits = |text: &str| is_unit(text) || Heading::read(text).has(&[Term::Money]);
            // One `PM` under `Business unit` makes no column of units.
            is_for_effort && if heading.is_plain() { cells.any(suits) } else { cells.all(suits) }
        };
        // Those to its right come first: `plan, unit, actual, unit`.
        (effort + 1..self.header.cells.len()).chain(0..effort).find(is_it)
    }
}
