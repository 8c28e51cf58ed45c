//! What reading a block ran into. `lint` puts it into words.

use super::Basis;
use super::values::ValueError;
use crate::drivers::cocomo::RatingError;
use crate::language::Label;
use crate::text::Span;

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub span: Span,
    pub cause: Cause,
}

/// Each `name` is the span of a field's label, or of the name in a pair.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    BadValue {
        name: Span,
        error: ValueError,
    },
    BadSeverity {
        name: Span,
        error: ValueError,
    },
    BadDriverRating {
        name: Span,
    },
    BadCocomoRating {
        name: Span,
        value: Span,
        error: RatingError,
    },
    UnknownDriver {
        likely: Option<&'static str>,
    },
    Repeated,
    SecondMainScenario,
    /// A glossary entry's detail, such as `Kind`, with no entry above it that takes one.
    StrayDetail(Label),
    WorkWithoutEffort,
    BudgetWithoutHourlyCost,
    CurrenciesDiffer {
        budget: String,
        hourly_cost: String,
    },
    /// `Size basis` names another basis than this one, which `Rate` sets.
    BasisSetByRate(Basis),
}
