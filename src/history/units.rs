use super::Measure;
use crate::spec::values::{HOURS_A_DAY, HOURS_A_MONTH};
use crate::text::words;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum EffortUnit {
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
    /// Reads a unit such as `h`, `person-days` or `PM`.
    pub fn named(name: &str) -> Option<Self> {
        let key = words::key(name);
        let unit = ["person", "man", "staff"].iter().find_map(|who| key.strip_prefix(who));
        match unit.unwrap_or(&key) {
            "h" | "hr" | "hrs" | "hour" | "hours" | "ph" => Some(Self::Hours),
            "d" | "day" | "days" | "pd" => Some(Self::Days),
            "month" | "months" | "pm" | "mm" => Some(Self::Months),
            "mins" | "minutes" => Some(Self::Minutes),
            "week" | "weeks" | "wks" => Some(Self::Weeks),
            "years" | "yrs" => Some(Self::Years),
            "year" if unit.is_some() => Some(Self::Years),
            _ => None,
        }
    }

    /// Hours in one of this unit.
    pub fn hours(self) -> Option<f64> {
        match self {
            Self::Hours => Some(1.0),
            Self::Days => Some(HOURS_A_DAY),
            Self::Months => Some(HOURS_A_MONTH),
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
            Self::Minutes => "minutes",
            Self::Weeks => "weeks",
            Self::Years => "years",
            Self::Unknown => "units of effort",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum SizeUnit {
    /// One that a project's text or settings give.
    Measure(Measure),
    /// Any other, such as function points, by the name of its column.
    Other(String),
}

impl SizeUnit {
    pub fn name(&self) -> &str {
        match self {
            Self::Measure(measure) => measure.unit(),
            Self::Other(name) => name,
        }
    }
}
