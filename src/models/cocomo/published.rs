//! COCOMO as published. It learns nothing, so it needs no history.

use super::equations::{self, Estimate};
use super::project::{self, Columns};
use crate::drivers::cocomo::{Edition, FactorId, Ratings};
use crate::history::{Case, Dataset};
use crate::models::{Fitted, Lack, Model, Prediction};
use crate::text::number::decimal;

/// Boehm gives neither edition for anything smaller.
const LEAST_KLOC: f64 = 2.0;

pub struct Published(pub Edition);

struct Equation {
    edition: Edition,
    columns: Columns,
}

impl Model for Published {
    fn fit(&self, data: &Dataset, _seed: u64) -> Result<Box<dyn Fitted>, Lack> {
        Ok(Box::new(Equation { edition: self.0, columns: Columns::of(data)? }))
    }
}

impl Fitted for Equation {
    fn predict(&self, case: &Case) -> Result<Prediction, Lack> {
        let (kloc, ratings) = (project::kloc(case)?, self.columns.ratings(case));
        let effort = equations::estimate(self.edition, kloc, &ratings).person_months;
        let warning = self.warning(kloc, &ratings).map(str::to_owned);
        Prediction { warning, ..Prediction::new(effort * self.columns.person_month) }.checked()
    }

    fn learns(&self) -> bool {
        false
    }

    fn schedule(&self, case: &Case) -> Option<f64> {
        let kloc = project::kloc(case).ok()?;
        Some(equations::estimate(self.edition, kloc, &self.columns.ratings(case)).months)
    }

    fn describe(&self, case: &Case) -> Vec<String> {
        let Ok(kloc) = project::kloc(case) else { return Vec::new() };
        let ratings = self.columns.ratings(case);
        let estimate = equations::estimate(self.edition, kloc, &ratings);
        let schedule = format!(
            "COCOMO's schedule is {} months, with {} people on average.",
            decimal(estimate.months, 1),
            decimal(estimate.person_months / estimate.months, 1),
        );
        let mut lines = vec![working(kloc, &estimate), schedule];
        lines.extend(rated(&ratings, self.edition));
        lines
    }
}

impl Equation {
    fn warning(&self, kloc: f64, ratings: &Ratings) -> Option<&'static str> {
        if kloc < LEAST_KLOC {
            Some("COCOMO is not meant for projects under 2 KLOC.")
        } else if FactorId::of(self.edition).all(|(id, _)| ratings.known(id).is_none()) {
            Some("No factor is rated, so all are nominal; add ratings such as `RELY: high`.")
        } else if self.edition == Edition::Cocomo81 && ratings.mode.is_none() {
            Some("No mode is given, so it is semidetached; add `Mode: organic` or another.")
        } else {
            None
        }
    }
}

/// The effort equation with its numbers filled in.
pub fn working(kloc: f64, estimate: &Estimate) -> String {
    format!(
        "{} x {} KLOC^{} x {} for the ratings = {} person-months of 152 h.",
        decimal(estimate.coefficient, 3),
        decimal(kloc, 3),
        decimal(estimate.exponent, 4),
        decimal(estimate.multiplier, 3),
        decimal(estimate.person_months, 2),
    )
}

/// The ratings that count, and those that this edition has no place for.
pub fn rated(ratings: &Ratings, edition: Edition) -> Vec<String> {
    let (mut used, mut unused) = (Vec::new(), Vec::new());
    for id in FactorId::all() {
        let Some(rating) = ratings.known(id) else { continue };
        match id.factor().scale(edition) {
            Some(scale) => {
                used.push(format!("{} {}", scale.acronym, decimal(rating.value(scale), 3)))
            }
            None if id.counterpart().is_some() => {}
            None => unused.extend(id.factor().scales().map(|scale| scale.acronym.to_owned())),
        }
    }
    let lists = [("Rated", used), ("Not in this edition, so left out", unused)];
    let lists = lists.into_iter().filter(|(_, list)| !list.is_empty());
    lists.map(|(title, list)| format!("{title}: {}.", list.join(", "))).collect()
}
