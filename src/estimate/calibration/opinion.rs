//! One model's view of a project.

use super::past::Past;
use super::{Calibration, Source, Trouble, facts};
use crate::estimate::{Forecast, Scope, Subject, Z80};
use crate::history::{Measure, SizeUnit};
use crate::models::neuro_fuzzy::{HOURS_PER_UCP, NeuroFuzzy};
use crate::models::range::Errors;
use crate::models::{Choice, DEFAULT, Fitted, Lack, Model};
use crate::project::Project;
use crate::text::number::{counted, decimal};

const SEED: u64 = 0;

/// A model's total for a project, or what it lacks.
#[derive(Clone, Debug)]
pub struct Opinion {
    pub model: &'static str,
    pub outcome: Result<(Forecast, Calibration), Lack>,
}

pub struct Trained {
    pub name: String,
    fitted: Box<dyn Fitted>,
    /// From its out-of-sample errors. The default model has ranges of its own.
    spread: Option<f64>,
}

impl Trained {
    /// `None` where the default model has no history, and the settings alone decide.
    pub fn new(
        choice: &Choice,
        past: &Past,
        project: &Project,
        scope: &Scope,
    ) -> Result<Option<Self>, Lack> {
        let (name, data) = (choice.name.clone(), &past.data);
        if name != DEFAULT {
            let fitted = choice.model.fit(data, SEED)?;
            return Ok(Some(Self {
                name,
                fitted,
                spread: Some(Errors::measure(choice.model.as_ref(), data, SEED).spread()),
            }));
        } else if data.rows.is_empty() {
            return Ok(None);
        }
        // Counting steps gives more UCP, each worth fewer hours.
        let in_ucp = matches!(
            data.size_unit,
            SizeUnit::Measure(
                Measure::UcpCrisp
                    | Measure::UcpFuzzy
                    | Measure::UcpAdjustedCrisp
                    | Measure::UcpAdjustedFuzzy
            )
        );
        let per_point = if in_ucp { scope.pricing.hours_per_ucp() / HOURS_PER_UCP } else { 1.0 };
        let model = NeuroFuzzy { expected: Calibration::prior(project, scope).factor * per_point };
        Ok(Some(Self { name, fitted: model.fit(data, SEED)?, spread: None }))
    }

    /// The factor that shares the model's total among use cases by their base hours.
    pub fn calibrate(
        &self,
        past: &Past,
        project: &Project,
        scope: &Scope,
    ) -> Result<Calibration, Lack> {
        let mut measures = facts::measures(project, scope);
        if self.name != DEFAULT {
            measures.set_counts(facts::counts(project));
        }
        let use_cases = scope.items.iter().filter(|item| item.subject != Subject::Actors);
        let base = use_cases.map(|item| item.base).sum::<f64>()
            + scope.pricing.base_hours(0.0, scope.actor_points);
        let case = past.case(project, measures)?;
        if base <= 0.0 || case.size <= 0.0 {
            return Ok(Calibration::prior(project, scope));
        }
        let prediction = self.fitted.predict(&case)?.checked()?;
        let hours = prediction.effort * Lack::unless_effort_unit(&past.data)?;
        let factor = hours / (base * scope.pricing.drivers);
        let spread = prediction
            .range
            .map(|range| (range.high / range.low).ln() / 2.0)
            .or(self.spread)
            .unwrap_or_default();
        let (source, basis) = match past.data.rows.len() {
            0 => (Source::Model, "with no history to test it on".to_owned()),
            rows => (Source::History, format!("with a history of {}", counted(rows, "project"))),
        };
        let note = format!(
            "The {} model, {basis}, gives {} times the default hours.",
            self.name,
            decimal(factor, 2)
        );
        let mut calibration = Calibration::new(factor, (spread / Z80).powi(2), source, vec![note]);
        calibration.details = self.fitted.describe(&case);
        if let Some(message) = prediction.warning {
            let settings = &project.settings;
            let span =
                settings.history.as_ref().or(settings.model.as_ref()).map(|field| field.span);
            calibration.notes.push(message.clone());
            calibration.doubts.extend(span.map(|span| Trouble { span, message }));
        }
        Ok(calibration)
    }
}
