//! One model's view of a project.

use super::past::Past;
use super::{Calibration, Source, Trouble, facts};
use crate::estimate::{Forecast, Scope, Subject, Z80};
use crate::history::{Measure, SizeUnit};
use crate::models::neuro_fuzzy::{HOURS_PER_UCP, NeuroFuzzy};
use crate::models::range::Errors;
use crate::models::{Choice, DEFAULT, Fitted, Lack, Model};
use crate::project::Project;
use crate::spec::values::HOURS_A_MONTH;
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
        let use_cases = scope.items.iter().filter(|item| item.subject != Subject::Actors);
        let base = use_cases.map(|item| item.base).sum::<f64>()
            + scope.pricing.base_hours(0.0, scope.actor_points);
        // A published formula has no use for the size in the history's unit.
        let size = past.size(project, &measures);
        let size = if self.fitted.learns() { size? } else { size.unwrap_or(base) };
        let case = past.case(project, measures, size);
        if base <= 0.0 || case.size <= 0.0 {
            let mut calibration = Calibration::prior(project, scope);
            let note = format!("The {} model needs a use case to put its hours on.", self.name);
            calibration.notes.insert(0, note);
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
        let (source, basis) = self.basis(past);
        let note = format!(
            "The {} model, {basis}, gives {} times this project's uncalibrated hours.",
            self.name,
            decimal(factor, 2)
        );
        let mut calibration = Calibration::new(factor, (spread / Z80).powi(2), source, vec![note]);
        calibration.model = (self.name != DEFAULT).then(|| self.name.clone());
        calibration.people =
            self.fitted.schedule(&case).map(|months| hours / HOURS_A_MONTH / months);
        if project.settings.rate.is_some() {
            self.note_rate(past, &mut calibration);
        }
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

    /// Says what became of the project's stated rate.
    fn note_rate(&self, past: &Past, calibration: &mut Calibration) {
        let note = if self.name == DEFAULT && NeuroFuzzy::heeds_expected(&past.data) {
            calibration.rests_on.insert(0, "stated rate");
            "The history's rate is drawn toward your `Rate`, and its scatter sets the range."
        } else {
            "That takes the place of your `Rate`."
        };
        calibration.notes.push(note.to_owned());
    }

    /// What the history did for this model, also in words.
    fn basis(&self, past: &Past) -> (Source, String) {
        let (rows, tested) = (past.data.rows.len(), self.errors.as_ref().map_or(0, Errors::count));
        if rows > 0 && self.fitted.learns() {
            (Source::History, format!("with a history of {}", counted(rows, "project")))
        } else if tested > 0 {
            let projects = counted(tested, "past project");
            (
                Source::TestedModel,
                format!("as published, with a range from its errors on {projects}"),
            )
        } else {
            (Source::Model, "with no history to test it on".to_owned())
        }
    }
}
