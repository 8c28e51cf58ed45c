//! How far each cost driver moves the total.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Estimate, Learned};
use crate::drivers::DriverId;
use crate::project::Project;

/// What one driver's rating does to the total, with everything else as it is.
#[derive(Clone, Copy, Debug)]
pub struct Swing {
    pub driver: DriverId,
    /// The change in hours with the rating one point lower, but not below 0.
    pub lower: f64,
    /// The same with it one point higher, but not above 5.
    pub higher: f64,
}

impl Swing {
    pub fn largest(&self) -> f64 {
        self.lower.abs().max(self.higher.abs())
    }
}

/// The drivers that move the total, those that move it most first. Each figure is a whole new
/// estimate, so it holds whatever the calibration has learned about the driver.
pub fn swings(project: &Project, learned: &Learned, estimate: &Estimate) -> Vec<Swing> {
    let change = |driver: DriverId, points: f64| {
        let mut changed = project.clone();
        let ratings = &mut Arc::make_mut(&mut changed.settings).ratings;
        ratings.set(driver, (ratings.get(driver) + points).clamp(0.0, 5.0));
        Estimate::new(&changed, learned).total.estimate - estimate.total.estimate
    };
    let drivers: Vec<DriverId> = DriverId::all().collect();
    let mut swings: Vec<Swing> = drivers
        .into_par_iter()
        .map(|driver| Swing { driver, lower: change(driver, -1.0), higher: change(driver, 1.0) })
        .filter(|swing| swing.largest() >= 0.05)
        .collect();
    // Drivers of equal weight differ by rounding error only, and keep their published order.
    swings.sort_by_key(|swing| std::cmp::Reverse((swing.largest() * 1e3).round() as u64));
    swings
}
