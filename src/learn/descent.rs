//! Gradient descent with the step direction of L-BFGS, which needs no learning rate.

use std::collections::VecDeque;

use super::vector::{add_scaled, dot};

const MEMORY: usize = 6;
const HALVINGS: usize = 30;
/// Descent stops once a step gains less than this share of the cost.
const TOLERANCE: f64 = 1e-7;

/// One past step: how the position and the gradient changed.
struct Step {
    moved: Vec<f64>,
    turned: Vec<f64>,
    curvature: f64,
}

/// Moves `position` downhill for at most `steps` steps and returns its cost, which never rises.
/// `cost` is given a position and a zeroed gradient to fill.
pub fn minimise(
    position: &mut [f64],
    steps: usize,
    mut cost: impl FnMut(&[f64], &mut [f64]) -> f64,
) -> f64 {
    let mut gradient = vec![0.0; position.len()];
    let mut current = cost(position, &mut gradient);
    let (mut trial, mut trial_gradient) = (position.to_vec(), gradient.clone());
    let mut past = VecDeque::with_capacity(MEMORY);
    for _ in 0..steps {
        let uphill = direction(&gradient, &past);
        let slope = dot(&uphill, &gradient);
        let lengths = std::iter::successors(Some(1.0), |length| Some(length / 2.0));
        let reached = lengths.take(if slope > 0.0 { HALVINGS } else { 0 }).find_map(|length| {
            trial.copy_from_slice(position);
            add_scaled(&mut trial, -length, &uphill);
            trial_gradient.fill(0.0);
            let reached = cost(&trial, &mut trial_gradient);
            (reached <= current - 1e-4 * length * slope).then_some(reached)
        });
        let Some(reached) = reached else { break };
        remember(&mut past, difference(&trial, position), difference(&trial_gradient, &gradient));
        position.copy_from_slice(&trial);
        gradient.copy_from_slice(&trial_gradient);
        if std::mem::replace(&mut current, reached) - reached <= TOLERANCE * reached.abs() {
            break;
        }
    }
    current
}

fn difference(a: &[f64], b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a - b).collect()
}

fn remember(past: &mut VecDeque<Step>, moved: Vec<f64>, turned: Vec<f64>) {
    let curvature = dot(&moved, &turned);
    // Where the cost curves downward, the remembered steps no longer describe it.
    if curvature <= 0.0 {
        return past.clear();
    }
    past.truncate(MEMORY - 1);
    past.push_front(Step { moved, turned, curvature });
}

/// The gradient, corrected for the curvature that past steps showed (the two-loop recursion).
fn direction(gradient: &[f64], past: &VecDeque<Step>) -> Vec<f64> {
    let mut direction = gradient.to_vec();
    let mut shares = [0.0; MEMORY];
    for (step, share) in past.iter().zip(&mut shares) {
        *share = dot(&step.moved, &direction) / step.curvature;
        add_scaled(&mut direction, -*share, &step.turned);
    }
    let scale = match past.front() {
        Some(last) => last.curvature / dot(&last.turned, &last.turned),
        None => 1.0 / dot(gradient, gradient).sqrt().max(1.0),
    };
    direction.iter_mut().for_each(|part| *part *= scale);
    for (step, share) in past.iter().zip(shares).rev() {
        let correction = share - dot(&step.turned, &direction) / step.curvature;
        add_scaled(&mut direction, correction, &step.moved);
    }
    direction
}

/// The largest gap between the gradient that `cost` reports and central differences.
#[cfg(test)]
pub fn gradient_error(at: &[f64], mut cost: impl FnMut(&[f64], &mut [f64]) -> f64) -> f64 {
    let mut gradient = vec![0.0; at.len()];
    cost(at, &mut gradient);
    let mut shifted = |index: usize, by: f64| {
        let mut position = at.to_vec();
        position[index] += by;
        cost(&position, &mut vec![0.0; at.len()])
    };
    let gaps = gradient.iter().enumerate();
    gaps.map(|(i, slope)| ((shifted(i, 1e-6) - shifted(i, -1e-6)) / 2e-6 - slope).abs())
        .max_by(f64::total_cmp)
        .unwrap()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_floor_of_rosenbrocks_valley() {
        let mut position = [-1.2, 1.0];
        minimise(&mut position, 200, |at, gradient| {
            let (x, off) = (at[0], at[1] - at[0] * at[0]);
            gradient.copy_from_slice(&[-2.0 * (1.0 - x) - 400.0 * x * off, 200.0 * off]);
            (1.0 - x).powi(2) + 100.0 * off * off
        });
        assert!(position.iter().all(|x| (x - 1.0).abs() < 1e-6), "{position:?}");
    }

    #[test]
    fn a_cost_that_is_no_number_moves_nothing() {
        let mut position = [1.0];
        minimise(&mut position, 10, |_, gradient| {
            gradient[0] = 1.0;
            f64::NAN
        });
        assert_eq!(position, [1.0]);
    }
}
