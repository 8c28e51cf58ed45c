//! Limits that a change must keep to.

use std::str::FromStr;

use super::{Diff, NOISE};
use crate::language::ENGLISH;
use crate::spec::{Settings, values};

/// The most that a change may add to a project's scope.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    Hours(f64),
    Percent(f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Breach {
    Increase(Limit),
    /// The budget, in hours.
    Budget(f64),
}

impl FromStr for Limit {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if values::number(text, ENGLISH) == Ok(0.0) {
            return Ok(Self::Hours(0.0));
        }
        (values::percentage(text, ENGLISH).map(Self::Percent))
            .or_else(|_| values::effort(text, ENGLISH).map(Self::Hours))
            .map_err(|_| "write a number and its unit, such as `40h`, `5 days` or `5%`")
    }
}

impl Diff {
    pub fn exceeds(&self, limit: Limit) -> Option<Breach> {
        let allowed = match limit {
            Limit::Hours(hours) => hours,
            Limit::Percent(percent) => self.before * percent / 100.0,
        };
        (self.scope() > allowed + NOISE).then_some(Breach::Increase(limit))
    }

    /// A project that was over its budget already fails only a change that adds to it.
    pub fn overruns(&self, before: Option<&Settings>, after: &Settings) -> Option<Breach> {
        let budget = after.budget_hours().filter(|budget| self.after > budget + NOISE)?;
        let was_over = before.and_then(Settings::budget_hours).is_some_and(|old| self.before > old);
        (!was_over || self.delta() > 0.0).then_some(Breach::Budget(budget))
    }
}
