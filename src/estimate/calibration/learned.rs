//! The slow part of calibrating, which is kept from one edit to the next.

use std::fmt;
use std::sync::Arc;

use rayon::prelude::*;

use super::opinion::{Opinion, Trained};
use super::past::{Past, attribute};
use super::{Calibration, Note, SettingProblem, Weights, weights};
use crate::estimate::{Estimate, Pricing, Scope};
use crate::history::{Dataset, Kind, Value};
use crate::models::use_case::FinishedUseCase;
use crate::models::{Choice, DEFAULT, Lack, catalogue};
use crate::project::Project;
use crate::spec::{Basis, Counting, Rate, Settings, Stated};

/// The bytes of the table that `History` names, or why they could not be read.
pub type HistoryFile = Result<Arc<[u8]>, String>;

/// All that a fit depends on, besides the table's bytes.
#[derive(Clone, Debug, Default, PartialEq)]
struct Key {
    /// The project's name, the table, its two columns, the model and the attributes' names.
    names: Vec<Option<String>>,
    uses_cocomo: (bool, bool),
    rate: Option<Rate>,
    basis: Basis,
    counting: Option<Counting>,
    finished: Vec<FinishedUseCase>,
}

impl Key {
    fn of(project: &Project) -> Self {
        let settings = &project.settings;
        let fields =
            [&settings.history, &settings.effort_column, &settings.size_column, &settings.model];
        let names = fields.into_iter().map(|field| field.as_ref().map(|field| field.value.clone()));
        let attributes = settings.attributes.iter().map(|(name, _)| Some(name.value.clone()));
        Self {
            names: names
                .chain([settings.history.as_ref().map(|_| project.name.clone())])
                .chain(attributes)
                .collect(),
            uses_cocomo: (!settings.cocomo.is_unrated(), settings.cocomo.mode.is_some()),
            rate: settings.rate,
            basis: settings.basis(),
            counting: settings.counting,
            finished: weights::finished(project),
        }
    }
}

/// What is slow to learn about a team. It outlives edits, for as long as it [suits](Self::suits).
#[derive(Clone, Default)]
pub struct Learned {
    key: Key,
    history: Option<HistoryFile>,
    /// `None` where the project names neither a history nor a model.
    past: Option<Past>,
    trained: Option<Arc<Trained>>,
    /// Why the model that the project names could not be fitted.
    unfit: Option<String>,
    weights: Option<(Weights, Vec<String>)>,
}

impl fmt::Debug for Learned {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Learned").field("key", &self.key).finish_non_exhaustive()
    }
}

impl Learned {
    pub fn new(project: &Project, history: Option<&HistoryFile>) -> Self {
        let (settings, key) = (&project.settings, Key::of(project));
        let weights = Weights::learn(&key.finished, &Pricing::of(settings));
        let mut learned = Self { key, history: history.cloned(), weights, ..Self::default() };
        if settings.history.is_none() && settings.model.is_none() {
            return learned;
        }
        let (past, scope) = (Past::new(project, history), learned.scope(project));
        // A model that cannot be fitted gives way to the default. A lint reports an unknown name.
        let names = settings.model.iter().map(|model| model.value.as_str()).chain([DEFAULT]);
        for choice in names.flat_map(Choice::parse) {
            match Trained::new(&choice, &past, project, &scope) {
                Ok(trained) => {
                    learned.trained = trained.map(Arc::new);
                    break;
                }
                Err(lack) => {
                    learned.unfit = learned.unfit.or(Some(format!("{} {lack}", choice.name)))
                }
            }
        }
        Self { past: Some(past), ..learned }
    }

    pub fn suits(&self, project: &Project, history: Option<&HistoryFile>) -> bool {
        let same_table = match (&self.history, history) {
            (Some(Ok(own)), Some(Ok(other))) => Arc::ptr_eq(own, other) || own == other,
            (own, other) => own.as_ref() == other,
        };
        same_table && self.key == Key::of(project)
    }

    /// The history that it learned from.
    pub fn table(&self) -> Option<&HistoryFile> {
        self.history.as_ref()
    }

    pub fn pricing(&self, settings: &Settings) -> Pricing {
        Pricing {
            weights: self.weights.as_ref().map(|(weights, _)| *weights),
            ..Pricing::of(settings)
        }
    }

    fn scope(&self, project: &Project) -> Scope {
        Scope::new(project, self.pricing(&project.settings))
    }

    /// Quick, and total also for a project that this no longer suits.
    pub fn calibrate(&self, project: &Project, scope: &Scope) -> Calibration {
        let settings = &project.settings;
        let mut lack = self.unfit.clone();
        let by_model = self.trained.as_ref().zip(self.past.as_ref()).and_then(|(trained, past)| {
            trained
                .calibrate(past, project, scope)
                .map_err(|error| lack = Some(format!("{} {error}", trained.name)))
                .ok()
        });
        let mut calibration = by_model.unwrap_or_else(|| Calibration::prior(project, scope));
        calibration
            .errors
            .extend(problem(settings.model.as_ref().or(settings.history.as_ref()), lack.as_ref()));
        if let Some(past) = &self.past {
            calibration.errors.extend(problem(settings.history.as_ref(), past.error.as_ref()));
            let doubt = |warning| problem(settings.history.as_ref(), Some(warning));
            calibration.doubts.extend(past.warnings.iter().flat_map(doubt));
            calibration.doubts.extend(unused_attributes(past, project));
            let columns = past.columns.clone().filter(|_| !past.data.rows.is_empty());
            calibration.notes.extend(columns.map(Note::Columns));
            if past.holds_own_row {
                calibration.notes.push(Note::OwnRowLeftOut);
            }
        }
        calibration.update_with_actuals(scope);
        if let Some((_, sentences)) =
            self.weights.as_ref().filter(|_| scope.pricing.weights.is_some())
        {
            calibration.notes.push(Note::LearnedWeights);
            calibration.details.extend(sentences.iter().cloned());
        }
        calibration
    }

    /// The same history under another model.
    pub fn with_model(&self, project: &Project, choice: &Choice) -> Result<Self, Lack> {
        let past = self.past.clone().unwrap_or_else(|| Past::new(project, None));
        let scope = self.scope(project);
        let trained = Trained::new(choice, &past, project, &scope)?;
        if let Some(trained) = &trained {
            trained.calibrate(&past, project, &scope)?;
        }
        Ok(Self { past: Some(past), trained: trained.map(Arc::new), unfit: None, ..self.clone() })
    }

    /// Every model's total, in the order of the catalogue.
    pub fn opinions(&self, project: &Project) -> Vec<Opinion> {
        let choices: Vec<_> = catalogue()
            .filter_map(|entry| Some((entry.name, Choice::parse(entry.name).ok()?)))
            .collect();
        let opinion = |(model, choice): (&'static str, Choice)| {
            let outcome = self.with_model(project, &choice).map(|mut learned| {
                // What is wrong with the table is said once, not for each model.
                learned.past.iter_mut().for_each(|past| past.warnings.clear());
                let estimate = Estimate::new(project, &learned);
                (estimate.total, estimate.calibration)
            });
            Opinion { model, outcome }
        };
        choices.into_par_iter().map(opinion).collect()
    }

    /// The past projects, and this project's size in their unit.
    pub fn past(&self, project: &Project, scope: &Scope) -> Option<(&Dataset, f64)> {
        let past = self.past.as_ref().filter(|past| !past.data.rows.is_empty())?;
        Some((&past.data, past.size(project, &super::facts::measures(project, scope)).ok()?))
    }
}

fn problem(field: Option<&Stated<String>>, message: Option<&String>) -> Option<SettingProblem> {
    Some(SettingProblem { span: field?.span, message: message?.clone() })
}

/// Attributes that teach nothing, since the table lacks their column or their value.
fn unused_attributes(past: &Past, project: &Project) -> Vec<SettingProblem> {
    let settings = &project.settings;
    if past.data.rows.is_empty() {
        return Vec::new();
    }
    let unknown = settings.attributes.iter().filter(|(name, _)| past.unknown.contains(&name.value));
    let unknown = unknown.map(|(Stated { value: name, span }, _)| SettingProblem {
        span: *span,
        message: format!(
            "the history has no column `{name}`, so it changes nothing; check its spelling"
        ),
    });
    let unread = past.data.columns.iter().filter_map(|column| {
        let name = &column.name;
        let Stated { value, span } =
            attribute(settings, name).filter(|_| past.value(column, project) == Value::Missing)?;
        let message = match column.kind {
            Kind::Category(_) => {
                format!("no past project has `{value}` under `{name}`; check its spelling")
            }
            _ => format!("`{value}` is not a figure like the history's under `{name}`; correct it"),
        };
        Some(SettingProblem { span: *span, message })
    });
    unknown.chain(unread).collect()
}
