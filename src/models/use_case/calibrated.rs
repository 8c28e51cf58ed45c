//! The two models whose weights are learned from finished projects.

use super::basis::{Basis, Part, total};
use super::formulas::HOURS_PER_USP;
use super::trapezoids;
use super::weights::{self, Observation, Terms, Weights};
use crate::fuzzy::{Mamdani, Shape};
use crate::history::{Case, Dataset, Element, Row};
use crate::models::statistics::mean;
use crate::models::{Fitted, Lack, Model, Prediction};
use crate::text::number::{counted, decimal};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Calibrated {
    Nfusp,
    Anfusp(Shape),
}

struct FittedWeights {
    basis: Basis,
    weights: Weights,
    /// NFUSP's system for each kind of element. ANFUSP uses the weights as they are.
    mamdani: Option<[Mamdani; Element::ALL.len()]>,
    /// Effort for each adjusted point.
    rate: f64,
    projects: usize,
    data: Dataset,
}

impl Model for Calibrated {
    fn fit(&self, data: &Dataset, _seed: u64) -> Result<Box<dyn Fitted>, Lack> {
        let basis = Basis::of(data);
        let observe = |row: &Row| {
            let effort = row.effort / basis.adjustment(data, &row.case);
            Some(Observation { parts: basis.parts(&row.case).ok()?, effort })
        };
        let observations: Vec<Observation> =
            data.rows.iter().filter_map(|row| observe(row)).collect();
        let terms = match *self {
            Self::Nfusp => Terms::Trapezoids,
            Self::Anfusp(shape) => {
                basis.unless_projects(data, observations.len(), 3)?;
                Terms::Adaptive(shape)
            }
        };
        let weights = Weights::learn(terms, &observations.iter().collect::<Vec<_>>());
        let system = |element: Element| {
            let classes = element.scale().classes().iter();
            let peaks: Vec<f64> = classes.map(|class| weights.of(element, class.0)).collect();
            trapezoids::mamdani(element.scale(), &peaks)
        };
        let mamdani = (*self == Self::Nfusp).then(|| Element::ALL.map(system));
        let (projects, data) = (observations.len(), data.subset([]));
        let mut fitted = FittedWeights { basis, weights, mamdani, rate: 1.0, projects, data };
        let log_rate = |seen: &Observation| (seen.effort / fitted.points(&seen.parts)).ln();
        fitted.rate = match projects {
            0 => HOURS_PER_USP / Lack::unless_effort_unit(&fitted.data)?,
            _ => mean(&observations.iter().map(log_rate).collect::<Vec<_>>()).exp(),
        };
        Ok(Box::new(fitted))
    }
}

impl FittedWeights {
    fn points(&self, parts: &[Part]) -> f64 {
        total(parts, |element, count| {
            let system = self.mamdani.as_ref().map(|systems| &systems[element as usize]);
            let inferred = system.and_then(|system| system.infer(&[count.into()]));
            inferred.unwrap_or_else(|| self.weights.of(element, count))
        })
    }

    fn adjusted_points(&self, case: &Case) -> Result<f64, Lack> {
        Ok(self.points(&self.basis.parts(case)?) * self.basis.adjustment(&self.data, case))
    }
}

impl Fitted for FittedWeights {
    fn predict(&self, case: &Case) -> Result<Prediction, Lack> {
        Prediction::new(self.adjusted_points(case)? * self.rate).checked()
    }

    fn learns(&self) -> bool {
        self.projects > 0
    }

    fn describe(&self, case: &Case) -> Vec<String> {
        let Ok(points) = self.adjusted_points(case) else { return Vec::new() };
        let (points, rate) = (decimal(points, 1), decimal(self.rate, 3));
        let sum =
            format!("{points} adjusted points at {rate} {} each", self.data.effort_unit.name());
        if self.projects == 0 {
            return vec![format!("{sum}, as published: no past project has element counts.")];
        }
        let source = format!("{sum}, learned from {}.", counted(self.projects, "past project"));
        [vec![source], weights::describe(self.basis.elements(), &self.weights)].concat()
    }
}
