//! Fuzzy analogy: find the most similar past projects, and adapt their rates to this size.

use super::inputs::{Inputs, em_clusters, log_rates};
use super::retrieval::{Analogue, adapt, keep_nearest};
use super::similarity::{Attributes, Comparison, Profile};
use super::tuning::{Rules, Search};
use crate::history::{Case, Dataset};
use crate::learn::firefly::Fireflies;
use crate::learn::seeded;
use crate::models::{BadModel, Fitted, Lack, Model, Options, Prediction};
use crate::text::number::{counted, decimal};
use crate::text::words::first_few;

const LEAST_ROWS: usize = 3;
const LEAST_ROWS_TO_SEARCH: usize = 10;
/// When many past projects tie, only this many are named.
const MOST_NAMED: usize = 20;

pub struct Analogy {
    neighbours: usize,
    terms: usize,
    alpha: f64,
    /// The search, and the number of clusters.
    search: Option<(Fireflies, usize)>,
}

impl Analogy {
    pub fn plain(options: &mut Options) -> Result<Self, BadModel> {
        Ok(Self {
            neighbours: options.number("k", 8, 1..=MOST_NAMED)?,
            terms: options.number("terms", 3, 2..=9)?,
            alpha: options.number("alpha", 2.0, 0.1..=10.0)?,
            search: None,
        })
    }

    pub fn searched(options: &mut Options) -> Result<Self, BadModel> {
        let count = options.number("fireflies", 12, 2..=100)?;
        let generations = options.number("generations", 15, 1..=500)?;
        let clusters = options.number("clusters", 3, 1..=20)?;
        Ok(Self {
            search: Some((Fireflies { count, generations }, clusters)),
            ..Self::plain(options)?
        })
    }
}

struct CaseBase {
    attributes: Attributes,
    profiles: Vec<Profile>,
    log_rates: Vec<f64>,
    rules: Rules,
    /// The MMRE on the past projects before and after a search.
    searched: Option<(f64, f64)>,
    data: Dataset,
}

impl Model for Analogy {
    fn fit(&self, data: &Dataset, seed: u64) -> Result<Box<dyn Fitted>, Lack> {
        Lack::unless_rows(data, self.search.map_or(LEAST_ROWS, |_| LEAST_ROWS_TO_SEARCH))?;
        let (inputs, log_rates, mut random) = (Inputs::fit(data), log_rates(data), seeded(seed));
        let clusters =
            self.search.map(|(_, wanted)| em_clusters(&inputs.points(data), wanted, &mut random));
        let attributes = Attributes::fit(data, inputs, self.terms, clusters);
        let profiles: Vec<_> = data.rows.iter().map(|row| attributes.profile(&row.case)).collect();
        let mut rules =
            Rules::all(profiles.len(), attributes.names.len(), self.alpha, self.neighbours);
        let mut searched = None;
        if let Some((fireflies, _)) = self.search {
            let (chosen, mmre) =
                Search::new(&rules, &profiles, &log_rates).run(fireflies, &mut random);
            (rules, searched) = (chosen, Some(mmre));
        }
        Ok(Box::new(CaseBase {
            attributes,
            profiles,
            log_rates,
            rules,
            searched,
            data: data.clone(),
        }))
    }
}

impl CaseBase {
    /// The most similar first.
    fn analogues(&self, case: &Case) -> Vec<Analogue> {
        let own = self.attributes.profile(case);
        let past = self.profiles.iter().enumerate();
        let fired =
            past.filter_map(|(row, past)| self.rules.fire(row, &Comparison::of(&own, past)));
        let mut analogues = fired.collect();
        keep_nearest(&mut analogues, self.rules.neighbours);
        analogues.sort_by(|a, b| b.similarity.total_cmp(&a.similarity).then(a.row.cmp(&b.row)));
        analogues
    }

    fn named(&self, analogue: &Analogue) -> String {
        let row = &self.data.rows[analogue.row];
        format!(
            "{}% from {} (line {}): {} {} for {} {}, similarity {}.",
            decimal(100.0 * analogue.weight, 0),
            row.name,
            row.line,
            decimal(row.effort, 1),
            self.data.effort_unit.name(),
            decimal(row.case.size, 1),
            self.data.size_unit.name(),
            decimal(analogue.similarity, 2),
        )
    }

    fn search_summary(&self, (before, after): (f64, f64)) -> [String; 2] {
        let mut shares: Vec<_> = self.attributes.names.iter().zip(&self.rules.shares).collect();
        shares.sort_by(|a, b| b.1.total_cmp(a.1));
        let most =
            shares.iter().take(5).map(|(name, share)| format!("{name} {:.0}%", 100.0 * *share));
        let kept = self.rules.dropped.iter().filter(|&&dropped| !dropped).count();
        [
            format!("What counts most in similarity: {}.", most.collect::<Vec<_>>().join(", ")),
            format!(
                "The search kept {kept} of {} as rules. Its own MMRE, which flatters it, went from \
                 {before:.2} to {after:.2}.",
                counted(self.profiles.len(), "past project"),
            ),
        ]
    }
}

impl Fitted for CaseBase {
    fn predict(&self, case: &Case) -> Result<Prediction, Lack> {
        let analogues = self.analogues(case);
        let effort = case.size * adapt(&analogues, &self.log_rates).exp();
        let unlike = analogues.iter().all(|analogue| analogue.similarity == 0.0);
        let warning =
            unlike.then(|| "No past project is like this one, so all count alike.".into());
        Prediction { warning, ..Prediction::new(effort) }.checked()
    }

    fn describe(&self, case: &Case) -> Vec<String> {
        let analogues = self.analogues(case);
        let mut lines = vec![format!(
            "The {} most like this one give {} {}:",
            counted(analogues.len(), "past project"),
            decimal(adapt(&analogues, &self.log_rates).exp(), 2),
            self.data.rate_unit(),
        )];
        let named = analogues.iter().map(|analogue| self.named(analogue));
        lines.extend(first_few(named, MOST_NAMED, |more| {
            format!("{more} more are just as similar.")
        }));
        lines.extend(self.searched.into_iter().flat_map(|mmre| self.search_summary(mmre)));
        lines
    }
}
