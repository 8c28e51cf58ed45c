//! The USP paper's feed-forward network: 17 class counts, FTA, FAA and 19 ratings.

use super::basis::Basis;
use crate::drivers::{DriverId, Ratings};
use crate::history::{Case, Dataset, Row};
use crate::learn::vector::index_of_least;
use crate::learn::{Network, Training, seeded};
use crate::models::statistics::mean;
use crate::models::{Fitted, Lack, Model, Prediction};
use crate::text::number::{counted, decimal};

const LEAST_PROJECTS: usize = 10;
/// The training rows choose among these, by the error on each third when it is left out.
const DECAYS: [f64; 3] = [3.0, 0.3, 0.03];
const FOLDS: usize = 3;

pub(super) struct UspNetwork {
    pub hidden: usize,
}

struct FittedNetwork {
    network: Network,
    basis: Basis,
    /// The mean logarithm of effort for each adjusted point. The network adds to it.
    log_rate: f64,
    projects: usize,
    data: Dataset,
}

/// A case's inputs and its adjusted points.
///
/// Class counts enter as shares of the points and the output is a rate. A network that saturates
/// could otherwise never estimate a project larger than those it has seen.
fn read(basis: Basis, data: &Dataset, case: &Case) -> Result<(Vec<f64>, f64), Lack> {
    let points = basis.crisp_points(case)?;
    let shares = basis.classes(case)?.into_iter().map(|(number, weight)| number * weight / points);
    let (ratings, unrated) = (data.ratings(case), Ratings::default());
    let factors = [ratings.fta() - unrated.fta(), ratings.faa() - unrated.faa()];
    let drivers = DriverId::all().filter(|id| id.driver().usp.is_some());
    let drivers = drivers.map(|id| (ratings.get(id) - unrated.get(id)) / 10.0);
    let inputs = shares.chain(factors).chain(drivers).collect();
    Ok((inputs, points * basis.adjustment(data, case)))
}

impl Model for UspNetwork {
    fn fit(&self, data: &Dataset, seed: u64) -> Result<Box<dyn Fitted>, Lack> {
        let basis = Basis::of(data);
        let example = |row: &Row| {
            let (inputs, points) = read(basis, data, &row.case).ok()?;
            Some((inputs, (row.effort / points).ln()))
        };
        let (inputs, log_rates): (Vec<Vec<f64>>, Vec<f64>) =
            data.rows.iter().filter_map(|row| example(row)).unzip();
        let projects = inputs.len();
        basis.unless_projects(data, projects, LEAST_PROJECTS)?;
        let log_rate = mean(&log_rates);
        let (inputs, targets) =
            (&inputs, &log_rates.iter().map(|l| l - log_rate).collect::<Vec<_>>());

        let train = |decay: f64, left_out: Option<usize>| {
            let used = |row: usize| f64::from(Some(row % FOLDS) != left_out);
            let importance: Vec<f64> = (0..projects).map(used).collect();
            let importance = Some(&importance[..]);
            let mut network = Network::new(inputs[0].len(), &[self.hidden], &mut seeded(seed));
            network.train(&Training { inputs, targets, importance, decay, steps: 50 });
            network
        };
        let left_out_error = |decay: f64| {
            let networks: Vec<Network> = (0..FOLDS).map(|fold| train(decay, Some(fold))).collect();
            let error = |row: usize| networks[row % FOLDS].predict(&inputs[row]) - targets[row];
            (0..projects).map(|row| error(row).abs()).sum::<f64>()
        };
        let network = train(DECAYS[index_of_least(DECAYS.map(left_out_error))], None);
        Ok(Box::new(FittedNetwork { network, basis, log_rate, projects, data: data.subset([]) }))
    }
}

impl Fitted for FittedNetwork {
    fn predict(&self, case: &Case) -> Result<Prediction, Lack> {
        let (inputs, points) = read(self.basis, &self.data, case)?;
        Prediction::new(points * (self.log_rate + self.network.predict(&inputs)).exp()).checked()
    }

    fn describe(&self, case: &Case) -> Vec<String> {
        let Ok((inputs, points)) = read(self.basis, &self.data, case) else { return Vec::new() };
        vec![format!(
            "{} adjusted points at {} {} each. A network on {} inputs, trained on {}, puts this \
             mix of classes and ratings at {} times their usual rate.",
            decimal(points, 1),
            decimal((self.log_rate + self.network.predict(&inputs)).exp(), 3),
            self.data.effort_unit.name(),
            inputs.len(),
            counted(self.projects, "past project"),
            decimal(self.network.predict(&inputs).exp(), 2),
        )]
    }
}
