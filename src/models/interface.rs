use crate::history::{Case, Dataset};
use crate::text::number::counted;

/// A method with its parameters. It has learned nothing, so it cannot predict.
pub trait Model: Send + Sync {
    /// Learns from these rows alone. The same rows and seed give the same model.
    /// A published formula fits on no rows at all.
    fn fit(&self, data: &Dataset, seed: u64) -> Result<Box<dyn Fitted>, Lack>;
}

pub trait Fitted: Send + Sync {
    /// The case has the columns and units of the data that the model was fitted on.
    fn predict(&self, case: &Case) -> Result<Prediction, Lack>;

    /// Plain sentences on what was learned, and which past projects bear on this case.
    fn describe(&self, case: &Case) -> Vec<String>;

    /// False for a published formula, whose estimates no row changes.
    fn learns(&self) -> bool {
        true
    }

    /// The calendar months that this project takes, for a model with a schedule of its own.
    fn schedule(&self, _case: &Case) -> Option<f64> {
        None
    }
}

impl Dataset {
    /// The unit of a rate: `h per UCP`.
    pub(super) fn rate_unit(&self) -> String {
        format!("{} per {}", self.effort_unit.name(), self.size_unit.name())
    }
}

/// An 80% range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Prediction {
    /// In the dataset's unit.
    pub effort: f64,
    /// Without one, callers take a range from the model's out-of-sample errors.
    pub range: Option<Range>,
    /// Why this figure deserves less trust than the model's others, as a sentence.
    pub warning: Option<String>,
}

impl Prediction {
    pub fn new(effort: f64) -> Self {
        Self { effort, range: None, warning: None }
    }

    /// Refuses a figure that is no effort, so that none reaches a report.
    pub fn checked(self) -> Result<Self, Lack> {
        if self.effort.is_finite() && self.effort > 0.0 {
            return Ok(self);
        }
        Err(Lack::new("values within its reach", "check the size and inputs for a slip"))
    }
}

/// Why a model cannot run. It reads `needs lines of code; add ...` after the model's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("needs {needs}; {remedy}")]
pub struct Lack {
    pub needs: String,
    pub remedy: String,
}

impl Lack {
    pub fn new(needs: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { needs: needs.into(), remedy: remedy.into() }
    }

    /// Fails unless the data has at least this many rows.
    pub fn unless_rows(data: &Dataset, least: usize) -> Result<(), Self> {
        if data.rows.len() >= least {
            return Ok(());
        }
        let needs = format!("{} and has {}", counted(least, "finished project"), data.rows.len());
        Err(Self::new(needs, "add rows to the `History` table"))
    }

    /// Hours in one unit of the data's effort, which a published formula must know.
    pub fn unless_effort_unit(data: &Dataset) -> Result<f64, Self> {
        data.effort_unit.hours().ok_or_else(|| {
            Self::new(
                "the unit of effort",
                "name the effort column as `NAME in hours` or `NAME in months`",
            )
        })
    }
}
