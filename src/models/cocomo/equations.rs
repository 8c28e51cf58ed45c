//! Boehm's equations for effort and schedule.

use crate::drivers::cocomo::{Edition, FactorId, Mode, Ratings};

/// COCOMO II.2000's coefficient, its least exponent, and what a scale factor's unit adds to that.
pub(super) const A: f64 = 2.94;
pub(super) const B: f64 = 0.91;
pub(super) const SCALE_WEIGHT: f64 = 0.01;

/// The schedule at each level of SCED, as a share of the nominal one.
const STRETCH: [f64; 5] = [0.75, 0.85, 1.0, 1.3, 1.6];

/// `person_months = coefficient * KLOC^exponent * multiplier`
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub coefficient: f64,
    pub exponent: f64,
    pub multiplier: f64,
    pub person_months: f64,
    /// The schedule, in calendar months.
    pub months: f64,
}

/// Intermediate COCOMO 81. A project with no mode is semidetached.
pub fn cocomo81(kloc: f64, ratings: &Ratings) -> Estimate {
    let (coefficient, exponent, schedule_exponent) = match ratings.mode.unwrap_or_default() {
        Mode::Organic => (3.2, 1.05, 0.38),
        Mode::Semidetached => (3.0, 1.12, 0.35),
        Mode::Embedded => (2.8, 1.20, 0.32),
    };
    let multiplier = ratings.multiplier(Edition::Cocomo81);
    let person_months = coefficient * kloc.powf(exponent) * multiplier;
    let months = 2.5 * person_months.powf(schedule_exponent);
    Estimate { coefficient, exponent, multiplier, person_months, months }
}

/// The post-architecture model of COCOMO II.2000.
pub fn cocomo2(kloc: f64, ratings: &Ratings) -> Estimate {
    let exponent = B + SCALE_WEIGHT * ratings.scale_sum();
    let multiplier = ratings.multiplier(Edition::Cocomo2);
    let person_months = A * kloc.powf(exponent) * multiplier;
    let (pressure, stretch) = schedule_effects(ratings);
    let months = 3.67 * (person_months / pressure).powf(0.28 + 0.2 * (exponent - B)) * stretch;
    Estimate { coefficient: A, exponent, multiplier, person_months, months }
}

/// What SCED multiplies effort by, and what it multiplies the schedule by.
fn schedule_effects(ratings: &Ratings) -> (f64, f64) {
    let Some(scale) = FactorId::SCED.factor().scale(Edition::Cocomo2) else { return (1.0, 1.0) };
    let rating = ratings.get(FactorId::SCED);
    let level = rating.level(scale).clamp(0.0, 4.0);
    let (below, above) = (STRETCH[level as usize], STRETCH[level.ceil() as usize]);
    (rating.value(scale), below + (above - below) * level.fract())
}

pub(super) fn estimate(edition: Edition, kloc: f64, ratings: &Ratings) -> Estimate {
    match edition {
        Edition::Cocomo81 => cocomo81(kloc, ratings),
        Edition::Cocomo2 => cocomo2(kloc, ratings),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rated(name: &str, value: &str) -> Ratings {
        let mut ratings = Ratings::default();
        ratings.set(name, value).unwrap();
        ratings
    }

    fn figures(estimate: Estimate) -> String {
        format!("{:.4} {:.4}", estimate.person_months, estimate.months)
    }

    #[test]
    fn nominal_cocomo2_gives_the_published_figures() {
        assert_eq!(figures(cocomo2(8.0, &Ratings::default())), "28.9385 10.6986");
        assert_eq!(figures(cocomo2(100.0, &Ratings::default())), "465.3153 25.8732");
    }

    #[test]
    fn a_tight_schedule_costs_effort_and_saves_time() {
        for (rating, effort, time) in [("vl", 1.43, 0.75), ("l-n", 1.07, 0.925), ("vh", 1.0, 1.6)] {
            let estimate = cocomo2(100.0, &rated("SCED", rating));
            assert!((estimate.person_months - 465.3153 * effort).abs() < 1e-3);
            assert!((estimate.months - 25.8732 * time).abs() < 1e-3);
        }
    }

    #[test]
    fn each_mode_of_cocomo81_has_its_own_constants() {
        let at_32_kloc = |mode| figures(cocomo81(32.0, &rated("Mode", mode)));
        assert_eq!(at_32_kloc("organic"), "121.7748 15.5043");
        assert_eq!(at_32_kloc("semi-detached"), "145.5088 14.2873");
        assert_eq!(at_32_kloc("embedded"), "179.2000 13.1525");
    }
}
