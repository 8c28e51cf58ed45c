//! One model's view of a project.

use super::past::Past;
use super::{Calibration, Evidence, Note, SettingProblem, Source, facts};
use crate::estimate::{Forecast, Scope, Z80};
use crate::history::{SizeUnit, Total};
use crate::models::neuro_fuzzy::{HOURS_PER_UCP, NeuroFuzzy};
use crate::models::range::Errors;
use crate::models::{Choice, DEFAULT, Fitted, Lack, Model};
use crate::project::Project;
use crate::spec::values::HOURS_A_MONTH;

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
    /// Out of sample. The default model has ranges of its own.
    errors: Option<Errors>,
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
                errors: Some(Errors::measure(choice.model.as_ref(), data, SEED)),
            }));
        } else if data.rows.is_empty() {
            return Ok(None);
        }
        // Counting steps gives more UCP, each worth fewer hours.
        let per_point = match data.size_unit {
            SizeUnit::Total(Total::Points { measure, .. }) => {
                scope.pricing.hours_per(measure) / (HOURS_PER_UCP / measure.per_ucp())
            }
            _ => 1.0,
        };
        let model = NeuroFuzzy { expected: Calibration::prior(project, scope).factor * per_point };
        Ok(Some(Self { name, fitted: model.fit(data, SEED)?, errors: None }))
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
        let base = scope.base_hours();
        // A published formula has no use for the size in the history's unit.
        let size = past.size(project, &measures);
        let size = if self.fitted.learns() { size? } else { size.unwrap_or(base) };
        let case = past.case(project, measures, size);
        if base <= 0.0 || case.size <= 0.0 {
            let mut calibration = Calibration::prior(project, scope);
            calibration.notes.push(Note::NoUseCase(self.name.clone()));
            return Ok(calibration);
        }
        let prediction = self.fitted.predict(&case)?.checked()?;
        let hours = prediction.effort * Lack::unless_effort_unit(&past.data)?;
        let factor = hours / (base * scope.pricing.drivers);
        let spread = prediction
            .range
            .map(|range| (range.high / range.low).ln() / 2.0)
            .or(self.errors.as_ref().map(Errors::spread))
            .unwrap_or_default();
        let (source, evidence) = self.evidence(past);
        let note = Note::Model { name: self.name.clone(), evidence, factor };
        let mut calibration = Calibration::new(factor, (spread / Z80).powi(2), source, note);
        calibration.model = (self.name != DEFAULT).then(|| self.name.clone());
        calibration.people =
            self.fitted.schedule(&case).map(|months| hours / HOURS_A_MONTH / months);
        if project.settings.rate.is_some() {
            let is_heeded = self.name == DEFAULT && NeuroFuzzy::heeds_expected(&past.data);
            calibration.notes.push(if is_heeded { Note::RateBlended } else { Note::RateReplaced });
        }
        calibration.details = self.fitted.describe(&case);
        if let Some(message) = prediction.warning {
            let settings = &project.settings;
            let span =
                settings.history.as_ref().or(settings.model.as_ref()).map(|field| field.span);
            calibration.notes.push(Note::ModelWarning(message.clone()));
            calibration.doubts.extend(span.map(|span| SettingProblem { span, message }));
        }
        Ok(calibration)
    }

    fn evidence(&self, past: &Past) -> (Source, Evidence) {
        let (rows, tested) = (past.data.rows.len(), self.errors.as_ref().map_or(0, Errors::count));
        if rows > 0 && self.fitted.learns() {
            (Source::History, Evidence::LearnedFrom(rows))
        } else if tested > 0 {
            (Source::TestedModel, Evidence::TestedOn(tested))
        } else {
            (Source::Model, Evidence::None)
        }
    }
}
