//! The two models that train COCOMO II's network on a history.

use super::equations::cocomo2;
use super::network::{Examples, Network};
use super::project::{self, Columns};
use crate::history::{Case, Dataset};
use crate::learn::swarm::Swarm;
use crate::models::{BadModel, Fitted, Lack, Model, Options, Prediction};
use crate::text::number::{counted, decimal};

const LEAST_ROWS: usize = 5;

pub struct CocomoNetwork {
    /// Whether the weights are held near their published values. The paper's are not.
    decays: bool,
    swarm: Option<Swarm>,
}

impl CocomoNetwork {
    pub fn by_descent(options: &mut Options) -> Result<Self, BadModel> {
        Ok(Self {
            decays: options.choice("decay", &[("auto", true), ("none", false)])?,
            swarm: None,
        })
    }

    pub fn by_swarm(options: &mut Options) -> Result<Self, BadModel> {
        let particles = options.number("particles", 30, 10..=200)?;
        let generations = options.number("generations", 30, 1..=1000)?;
        let elite = options.number("elite", particles / 10, 0..=particles / 10)?;
        let swarm = Swarm { particles, generations, elite, reach: 1.0 };
        Ok(Self { swarm: Some(swarm), ..Self::by_descent(options)? })
    }
}

struct Trained {
    network: Network,
    columns: Columns,
    rows: usize,
}

impl Model for CocomoNetwork {
    fn fit(&self, data: &Dataset, seed: u64) -> Result<Box<dyn Fitted>, Lack> {
        let data = project::rows_with_kloc(data, LEAST_ROWS)?;
        let columns = Columns::of(&data)?;
        let (mut examples, mut unrated) = (Examples::default(), true);
        for row in &data.rows {
            let ratings = columns.ratings(&row.case);
            unrated &= ratings.is_unrated();
            examples.add(project::kloc(&row.case)?, &ratings, row.effort / columns.person_month);
        }
        if unrated {
            let remedy = "add columns such as `rely` and `cplx` to the table, or use cocomo-local";
            return Err(Lack::new("COCOMO ratings of finished projects", remedy));
        }
        let decay = if self.decays { examples.best_decay() } else { 0.0 };
        let network = match &self.swarm {
            Some(swarm) => examples.by_swarm(decay, swarm, seed),
            None => examples.by_descent(decay),
        };
        Ok(Box::new(Trained { network, columns, rows: data.rows.len() }))
    }
}

impl Fitted for Trained {
    fn predict(&self, case: &Case) -> Result<Prediction, Lack> {
        let (kloc, ratings) = (project::kloc(case)?, self.columns.ratings(case));
        if self.network.exponent(&ratings) <= 0.0 {
            let needs = "a history in which effort grows with lines of code";
            return Err(Lack::new(needs, "check the table's sizes, or use cocomo-local"));
        }
        Prediction::new(self.network.person_months(kloc, &ratings) * self.columns.person_month)
            .checked()
    }

    fn schedule(&self, case: &Case) -> Option<f64> {
        let kloc = project::kloc(case).ok()?;
        Some(cocomo2(kloc, &self.columns.ratings(case)).months)
    }

    fn describe(&self, case: &Case) -> Vec<String> {
        let Ok(kloc) = project::kloc(case) else { return Vec::new() };
        let ratings = self.columns.ratings(case);
        let published = cocomo2(kloc, &ratings);
        let mut lines = vec![format!(
            "Trained on {}, the network gives {} person-months with an exponent of {}; \
             COCOMO II gives {} with {}.",
            counted(self.rows, "past project"),
            decimal(self.network.person_months(kloc, &ratings), 2),
            decimal(self.network.exponent(&ratings), 2),
            decimal(published.person_months, 2),
            decimal(published.exponent, 2),
        )];
        let change = |&(_, power): &(&str, f64)| (power - 1.0).abs();
        let mut powers: Vec<_> =
            self.network.powers().filter(|power| change(power) > 0.2).collect();
        powers.sort_by(|a, b| change(b).total_cmp(&change(a)));
        let most =
            powers.iter().take(5).map(|(name, power)| format!("{name}^{}", decimal(*power, 2)));
        if !powers.is_empty() {
            let most = most.collect::<Vec<_>>().join(", ");
            lines.push(format!("The multipliers that the history changed most: {most}."));
        }
        lines
    }
}
