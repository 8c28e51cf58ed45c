//! Jang's adaptive neuro-fuzzy inference system (1993), with its hybrid learning.
//!
//! Jang's network is one [`Unit`]. A grid of rules grows exponentially with its inputs, so many
//! inputs are given a unit each and the outputs are summed.

mod examples;
mod unit;

use nalgebra::{DMatrix, DVector};

pub use examples::Examples;
pub use unit::{Order, Unit};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Training {
    pub epochs: usize,
    /// How far the premises move in the first epoch.
    pub step: f64,
    /// How strongly consequents are held at 0. It must be positive.
    pub ridge: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Anfis {
    pub units: Vec<Unit>,
}

impl Anfis {
    /// Each epoch solves the consequents by least squares, then moves the premises down the
    /// gradient. The best epoch is kept. Returns every epoch's sum of squared errors.
    pub fn train(&mut self, examples: &Examples, training: Training) -> Vec<f64> {
        let mut errors = Vec::new();
        let mut step = Step { length: training.step, errors: Vec::new() };
        let mut best = (f64::INFINITY, self.clone());
        for _ in 0..training.epochs {
            let Some(residuals) = self.solve_consequents(examples, training.ridge) else { break };
            let error = residuals.norm_squared();
            let coefficients = self.units.iter().flat_map(|unit| &unit.coefficients);
            let loss = error + training.ridge * coefficients.map(|c| c * c).sum::<f64>();
            if loss < best.0 {
                best = (loss, self.clone());
            }
            errors.push(error);
            self.move_premises(examples, residuals.as_slice(), step.after(loss));
        }
        *self = best.1;
        errors
    }

    /// Returns each example's output less its target, or `None` if there is no solution.
    fn solve_consequents(&mut self, examples: &Examples, ridge: f64) -> Option<DVector<f64>> {
        let mut starts = vec![0];
        for unit in &self.units {
            starts.push(starts[starts.len() - 1] + unit.coefficients.len());
        }
        let size = starts[self.units.len()];
        let bases: Vec<(usize, Vec<f64>)> = examples
            .points
            .iter()
            .map(|(unit, inputs)| (starts[*unit], self.units[*unit].basis(inputs)))
            .collect();
        let mut cells = vec![0.0; size * examples.rows.len()];
        for (column, row) in cells.chunks_mut(size.max(1)).zip(&examples.rows) {
            for &(point, weight) in row {
                let (start, basis) = &bases[point];
                column[*start..].iter_mut().zip(basis).for_each(|(cell, x)| *cell += weight * x);
            }
        }
        let design = DMatrix::from_vec(size, examples.rows.len(), cells);
        let targets = DVector::from_column_slice(&examples.targets);
        let normal = &design * design.transpose() + DMatrix::identity(size, size) * ridge;
        let solution = normal.cholesky()?.solve(&(&design * &targets));
        for (unit, span) in self.units.iter_mut().zip(starts.windows(2)) {
            unit.coefficients.copy_from_slice(&solution.as_slice()[span[0]..span[1]]);
        }
        Some(design.tr_mul(&solution) - targets)
    }

    fn move_premises(&mut self, examples: &Examples, residuals: &[f64], distance: f64) {
        let mut blame = vec![0.0; examples.points.len()];
        for (row, residual) in examples.rows.iter().zip(residuals) {
            row.iter().for_each(|&(point, weight)| blame[point] += weight * residual);
        }
        let mut gradients: Vec<_> =
            self.units.iter().map(|unit| vec![[0.0; 3]; unit.term_count()]).collect();
        for ((unit, inputs), blame) in examples.points.iter().zip(blame) {
            self.units[*unit].add_gradient(inputs, blame, &mut gradients[*unit]);
        }
        let norm = gradients.iter().flatten().flatten().map(|g| g * g).sum::<f64>().sqrt();
        if norm.is_normal() {
            for (unit, gradient) in self.units.iter_mut().zip(&gradients) {
                unit.shift(gradient, -distance / norm);
            }
        }
    }
}

/// Jang's step rule: 10% longer after four falls, 10% shorter after two rise-fall pairs.
struct Step {
    length: f64,
    /// The errors since the length last changed.
    errors: Vec<f64>,
}

impl Step {
    fn after(&mut self, error: f64) -> f64 {
        self.errors.push(error);
        let factor = match self.errors[..] {
            [.., a, b, c, d, e] if a > b && b > c && c > d && d > e => 1.1,
            [.., a, b, c, d, e] if a < b && b > c && c < d && d > e => 0.9,
            _ => return self.length,
        };
        self.length *= factor;
        self.errors = vec![error];
        self.length
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_step_follows_the_course_of_the_error() {
        let length = |errors: [f64; 5]| {
            let mut step = Step { length: 1.0, errors: Vec::new() };
            errors.map(|error| step.after(error))[4]
        };
        assert_eq!(length([5.0, 4.0, 3.0, 2.0, 1.0]), 1.1);
        assert_eq!(length([3.0, 4.0, 2.0, 3.0, 1.0]), 0.9);
        assert_eq!(length([5.0, 4.0, 3.0, 4.0, 1.0]), 1.0);
    }
}
