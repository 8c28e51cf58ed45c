//! A fully connected feed-forward network: tanh in the hidden layers, and one linear output.

use rand::RngExt;

use super::vector::{add_scaled, dot};
use super::{Random, descent};

/// What a network is trained on, and how.
#[derive(Clone, Copy, Debug)]
pub struct Training<'a> {
    pub inputs: &'a [Vec<f64>],
    pub targets: &'a [f64],
    /// How much each row counts. Without it, each counts once.
    pub importance: Option<&'a [f64]>,
    /// The cost of a squared weight, against the sum of squared errors.
    pub decay: f64,
    pub steps: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    layers: Vec<Layer>,
    /// Layer by layer and unit by unit: a unit's incoming weights, then its bias.
    weights: Vec<f64>,
}

/// Where a layer's weights and its inputs begin, in their flat lists.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Layer {
    inputs: usize,
    units: usize,
    first_weight: usize,
    first_input: usize,
}

impl Layer {
    fn weights_of(&self, unit: usize) -> std::ops::Range<usize> {
        let first = self.first_weight + unit * (self.inputs + 1);
        first..first + self.inputs + 1
    }

    /// Every layer's inputs are followed by a constant 1, which the bias weighs.
    fn first_output(&self) -> usize {
        self.first_input + self.inputs + 1
    }
}

impl Network {
    /// A network with small random weights, and `hidden[i]` units in hidden layer `i`.
    pub fn new(inputs: usize, hidden: &[usize], random: &mut Random) -> Self {
        let (mut layers, mut weights) = (Vec::new(), Vec::new());
        let (mut inputs, mut first_input) = (inputs, 0);
        for &units in hidden.iter().chain(&[1]) {
            let layer = Layer { inputs, units, first_weight: weights.len(), first_input };
            let reach = (inputs as f64 + 1.0).sqrt().recip();
            weights.extend((0..units * (inputs + 1)).map(|_| random.random_range(-reach..reach)));
            layers.push(layer);
            (inputs, first_input) = (units, layer.first_output());
        }
        Self { layers, weights }
    }

    pub fn predict(&self, input: &[f64]) -> f64 {
        self.forward(&self.weights, input, &mut self.signals())
    }

    /// Trains by back-propagation, with weights decaying toward zero. Returns the final cost.
    pub fn train(&mut self, training: &Training) -> f64 {
        // The output's bias is the level of the targets, which should not shrink.
        self.descend(training, &vec![0.0; self.weights.len() - 1])
    }

    /// Trains further, with weights decaying toward where they now stand.
    pub fn refine(&mut self, training: &Training) -> f64 {
        self.descend(training, &self.weights.clone())
    }

    fn descend(&mut self, training: &Training, anchor: &[f64]) -> f64 {
        let mut weights = self.weights.clone();
        let cost = descent::minimise(&mut weights, training.steps, |weights, gradient| {
            self.cost(weights, gradient, training, anchor)
        });
        self.weights = weights;
        cost
    }

    /// Half the sum of squared errors and decay. Its gradient is added to `gradient`.
    fn cost(&self, weights: &[f64], gradient: &mut [f64], on: &Training, anchor: &[f64]) -> f64 {
        let (mut signals, mut blame) = (self.signals(), self.signals());
        let mut cost = 0.0;
        for (row, (input, target)) in on.inputs.iter().zip(on.targets).enumerate() {
            let importance = on.importance.map_or(1.0, |importance| importance[row]);
            if importance > 0.0 {
                let error = self.forward(weights, input, &mut signals) - target;
                cost += importance * error * error;
                self.backward(weights, &signals, importance * error, &mut blame, gradient);
            }
        }
        for ((slope, weight), anchor) in gradient.iter_mut().zip(weights).zip(anchor) {
            cost += on.decay * (weight - anchor).powi(2);
            *slope += on.decay * (weight - anchor);
        }
        cost / 2.0
    }

    /// Room for every layer's inputs, and the output.
    fn signals(&self) -> Vec<f64> {
        vec![1.0; self.layers.last().map_or(0, Layer::first_output) + 1]
    }

    fn forward(&self, weights: &[f64], input: &[f64], signals: &mut [f64]) -> f64 {
        signals[..self.layers[0].inputs].copy_from_slice(input);
        for (depth, layer) in self.layers.iter().enumerate() {
            let (before, outputs) = signals.split_at_mut(layer.first_output());
            let hidden = depth + 1 < self.layers.len();
            for (unit, output) in outputs[..layer.units].iter_mut().enumerate() {
                let sum = dot(&weights[layer.weights_of(unit)], &before[layer.first_input..]);
                *output = if hidden { tanh(sum) } else { sum };
            }
        }
        signals[signals.len() - 1]
    }

    fn backward(
        &self,
        weights: &[f64],
        signals: &[f64],
        error: f64,
        blame: &mut [f64],
        gradient: &mut [f64],
    ) {
        blame[signals.len() - 1] = error;
        for (depth, layer) in self.layers.iter().enumerate().rev() {
            let inputs = &signals[layer.first_input..layer.first_output()];
            let (before, of_units) = blame.split_at_mut(layer.first_output());
            let of_inputs = &mut before[layer.first_input..];
            // The network's own inputs have no weights before them, so they need no blame.
            let of_inputs = &mut of_inputs[..if depth == 0 { 0 } else { layer.inputs }];
            of_inputs.fill(0.0);
            for (unit, &blame) in of_units[..layer.units].iter().enumerate() {
                add_scaled(&mut gradient[layer.weights_of(unit)], blame, inputs);
                add_scaled(of_inputs, blame, &weights[layer.weights_of(unit)]);
            }
            for (blame, signal) in of_inputs.iter_mut().zip(inputs) {
                *blame *= 1.0 - signal * signal;
            }
        }
    }
}

/// Through `exp`, which takes a fraction of the time of the standard library's `tanh`.
fn tanh(x: f64) -> f64 {
    1.0 - 2.0 / ((2.0 * x).exp() + 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::seeded;

    fn corners() -> Vec<Vec<f64>> {
        vec![vec![0.0, 0.0], vec![0.0, 1.0], vec![1.0, 0.0], vec![1.0, 1.0]]
    }

    const XOR: [f64; 4] = [0.0, 1.0, 1.0, 0.0];

    #[test]
    fn back_propagation_agrees_with_numerical_gradients() {
        let (inputs, importance) = (&corners(), Some(&[1.0, 0.5, 0.0, 2.0][..]));
        let training = Training { inputs, targets: &XOR, importance, decay: 0.3, steps: 0 };
        for hidden in [&[][..], &[3], &[5, 2]] {
            let network = Network::new(2, hidden, &mut seeded(1));
            let anchor = vec![0.1; network.weights.len()];
            let error = descent::gradient_error(&network.weights, |weights, gradient| {
                network.cost(weights, gradient, &training, &anchor)
            });
            assert!(error < 1e-7, "{hidden:?}: {error}");
        }
    }

    #[test]
    fn learns_exclusive_or() {
        let inputs = &corners();
        let mut network = Network::new(2, &[4], &mut seeded(1));
        network.train(&Training {
            inputs,
            targets: &XOR,
            importance: None,
            decay: 0.0,
            steps: 200,
        });
        for (input, target) in inputs.iter().zip(XOR) {
            assert!((network.predict(input) - target).abs() < 1e-3);
        }
    }
}
