use super::Total;
use super::heading::Heading;
use crate::language::history::{Term, UNITS_AFTER_A_FIGURE};
use crate::spec::values::{HOURS_A_DAY, HOURS_A_MONTH};
use crate::text::words;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum EffortUnit {
    Seconds,
    Minutes,
    Hours,
    Days,
    Weeks,
    /// Person-months.
    Months,
    Years,
    /// Neither the table nor the user says.
    #[default]
    Unknown,
}

impl EffortUnit {
    /// Reads a unit such as `h`, `person-days` or `PM`, in any language.
    pub fn named(name: &str) -> Option<Self> {
        Self::of(Self::term_named(name)?)
    }

    pub(super) fn term_named(name: &str) -> Option<Term> {
        let key = words::key(name);
        match UNITS_AFTER_A_FIGURE.iter().find(|(_, word)| *word == key) {
            Some(&(term, _)) => Some(term),
            None => Heading::read(&name.replace("(s)", "")).only_unit(),
        }
    }

    pub(super) fn of(term: Term) -> Option<Self> {
        Some(match term {
            Term::Seconds => Self::Seconds,
            Term::Minutes => Self::Minutes,
            Term::Hours => Self::Hours,
            Term::Days => Self::Days,
            Term::Weeks => Self::Weeks,
            Term::Months => Self::Months,
            Term::Years => Self::Years,
            _ => return None,
        })
    }

    /// Hours in one of this unit.
    pub fn hours(self) -> Option<f64> {
        match self {
            Self::Hours => Some(1.0),
            Self::Days => Some(HOURS_A_DAY),
            Self::Months => Some(HOURS_A_MONTH),
            Self::Seconds => Some(1.0 / 3600.0),
            Self::Minutes => Some(1.0 / 60.0),
            Self::Weeks => Some(5.0 * HOURS_A_DAY),
            Self::Years => Some(12.0 * HOURS_A_MONTH),
            Self::Unknown => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Hours => "h",
            Self::Days => "days",
            Self::Months => "months",
            Self::Seconds => "seconds",
            Self::Minutes => "minutes",
            Self::Weeks => "weeks",
            Self::Years => "years",
            Self::Unknown => "units of effort",
        }
    }

    /// Its name in a sentence or a setting.
    pub fn in_full(self) -> &'static str {
        if self == Self::Hours { "hours" } else { self.name() }
    }
}

/// Where the unit of effort was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnitSource {
    /// `Effort column` or `--effort`.
    Setting,
    Header,
    /// A title, a remark or the sheet's name.
    Remark,
    /// Each row has its own.
    Rows,
    /// Nowhere. It is the usual one beside this size, and the figures suit it.
    Assumed,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum SizeUnit {
    /// One that a project's text or settings give.
    Total(Total),
    /// Any other, such as function points, by the name of its column.
    Other(String),
}

impl SizeUnit {
    pub fn name(&self) -> String {
        match self {
            Self::Total(total) => total.unit(),
            Self::Other(name) => name.clone(),
        }
    }
}
