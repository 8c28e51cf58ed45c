//! Cross-validation: every project is estimated by a model that did not learn from it.

use std::time::Instant;

use rayon::prelude::*;

use super::folds::{Fold, Scheme};
use super::metrics::{Guessing, Metrics, Trial};
use super::range::Errors;
use super::{Choice, Lack, Model, Prediction, Range};
use crate::history::Dataset;

/// With fewer, no project is left to learn from that could not also be the guess.
const LEAST_ROWS: usize = 3;

#[derive(Clone, Debug)]
pub struct Score {
    pub name: String,
    pub metrics: Metrics,
    /// Spent fitting and predicting, added over all threads.
    pub seconds: f64,
    pub trials: Vec<Trial>,
    /// How many estimates came with a warning.
    pub warned: usize,
    pub first_warning: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Evaluation {
    pub scheme: Scheme,
    pub seed: u64,
    pub guessing: Guessing,
    /// In the order in which the models were given.
    pub scores: Vec<Score>,
    /// The models that could not run, by name.
    pub skipped: Vec<(String, Lack)>,
}

/// Runs the folds in parallel, and calls `done` with a model's name after each of its folds.
pub fn evaluate(
    data: &Dataset,
    models: &[Choice],
    scheme: Scheme,
    seed: u64,
    done: &(dyn Fn(&str) + Sync),
) -> Result<Evaluation, Lack> {
    Lack::unless_rows(data, LEAST_ROWS)
        .map_err(|lack| Lack::new(lack.needs, "add rows to the table"))?;
    let efforts: Vec<f64> = data.rows.iter().map(|row| row.effort).collect();
    let guessing = Guessing::new(&efforts, seed);
    let folds = scheme.split(efforts.len(), seed);
    let mut evaluation =
        Evaluation { scheme, seed, guessing, scores: Vec::new(), skipped: Vec::new() };
    for Choice { name, model } in models {
        let run = |fold| {
            let tested = test(model.as_ref(), data, fold, seed);
            done(name);
            tested
        };
        // Every fold runs, so that the lack reported does not depend on which thread came first.
        let tested: Vec<Result<Tested, Lack>> = folds.par_iter().map(run).collect();
        match tested.into_iter().collect::<Result<Vec<_>, _>>() {
            Ok(tested) => evaluation.scores.push(score(name, &efforts, &tested, &guessing)),
            Err(lack) => evaluation.skipped.push((name.clone(), lack)),
        }
    }
    Ok(evaluation)
}

/// One fold's predictions, each with its row.
pub(super) struct Tested {
    pub predictions: Vec<(usize, Prediction)>,
    seconds: f64,
}

pub(super) fn test(
    model: &dyn Model,
    data: &Dataset,
    fold: &Fold,
    seed: u64,
) -> Result<Tested, Lack> {
    let start = Instant::now();
    let fitted = model.fit(&fold.training(data), seed)?;
    let predict = |&row: &usize| Ok((row, fitted.predict(&data.rows[row].case)?.checked()?));
    let predictions = fold.test.iter().map(predict).collect::<Result<_, _>>()?;
    Ok(Tested { predictions, seconds: start.elapsed().as_secs_f64() })
}

/// A model with no range of its own gets, for each project, one from its errors on the others.
fn score(name: &str, efforts: &[f64], tested: &[Tested], guessing: &Guessing) -> Score {
    let predictions = || tested.iter().flat_map(|fold| &fold.predictions);
    let errors = Errors::new(
        efforts.len(),
        predictions().map(|(row, prediction)| (*row, efforts[*row] / prediction.effort)),
    );
    let trial = |&(row, ref prediction): &(usize, Prediction)| {
        let range = prediction
            .range
            .unwrap_or_else(|| Range::around(prediction.effort, errors.spread_without(row)));
        Trial { row, actual: efforts[row], estimate: prediction.effort, range }
    };
    let trials: Vec<Trial> = predictions().map(trial).collect();
    Score {
        name: name.to_owned(),
        metrics: Metrics::new(&trials, guessing),
        seconds: tested.iter().map(|fold| fold.seconds).sum(),
        warned: predictions().filter(|(_, prediction)| prediction.warning.is_some()).count(),
        first_warning: predictions().find_map(|(_, prediction)| prediction.warning.clone()),
        trials,
    }
}
