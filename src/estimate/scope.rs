//! What there is to build, in points and base hours.

use super::actors::Gathered;
use super::{ProjectActor, Weights};
use crate::drivers::Ratings;
use crate::models::neuro_fuzzy::HOURS_PER_UCP;
use crate::project::{Amount, BlockId, Posting, Project};
use crate::size::{ByMeasure, Measure, Origin, Points, Size, Sizes, actor_points, of_actors};
use crate::spec::{Basis, Counting, Settings, WorkEffort};

/// The median of Ochodek's 27 projects, with each step as a transaction.
const HOURS_PER_UCP_OF_STEPS: f64 = 6.6;

/// The settings that turn points into uncalibrated hours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pricing {
    pub basis: Basis,
    pub counting: Counting,
    /// What the cost drivers multiply hours by.
    pub drivers: f64,
    /// What each element costs this team, once its finished use cases show that.
    pub weights: Option<Weights>,
}

impl Pricing {
    pub fn of(settings: &Settings) -> Self {
        let Settings { rate, ratings, .. } = settings;
        Self {
            weights: None,
            basis: settings.basis(),
            counting: settings.counting.unwrap_or_default(),
            drivers: rate.map_or(ratings.multiplier(), |rate| ratings.multiplier_per(rate.per)),
        }
    }

    pub fn hours_per(&self, measure: Measure) -> f64 {
        match (measure, self.counting) {
            (Measure::Ucp, Counting::Steps) => HOURS_PER_UCP_OF_STEPS,
            _ => HOURS_PER_UCP / measure.per_ucp(),
        }
    }

    /// The calibration factor of a rate of one hour a point. A rate is per adjusted point, and
    /// `drivers` is 1 when nothing is rated, so the factor carries the adjustment of unrated drivers.
    pub fn factor_per_hour(&self, measure: Measure) -> f64 {
        Ratings::default().adjustment(measure) / self.hours_per(measure)
    }

    /// The points that an item is priced at, where learned costs replace the published ones.
    pub fn learned_points(&self, size: &Size) -> Option<ByMeasure<f64>> {
        let weights = self.weights.as_ref().filter(|_| size.origin == Origin::Counted)?;
        Some(weights.points(size))
    }

    /// The base hours of fuzzy points.
    pub fn base_hours(&self, points: ByMeasure<f64>) -> f64 {
        let measures = self.basis.measures();
        measures.iter().map(|&it| self.hours_per(it) * points[it]).sum::<f64>()
            / measures.len() as f64
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Subject {
    /// An item with a size, such as a use case.
    Sized(BlockId),
    Work(BlockId),
    /// UCP's actor points.
    #[default]
    Actors,
}

impl Subject {
    pub fn block(self) -> Option<BlockId> {
        match self {
            Self::Sized(block) | Self::Work(block) => Some(block),
            Self::Actors => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Item {
    pub subject: Subject,
    /// Base hours times the share still to build. 0 for work.
    pub base: f64,
    /// Work's stated effort.
    pub effort: Option<WorkEffort>,
    /// What it took, once it is finished.
    pub actual: Option<f64>,
    /// The hours so far, while it is not.
    pub spent: f64,
    /// Equal for items of one release.
    pub release: Option<u64>,
}

impl Item {
    /// Whether it is work whose hours are still a part of the use cases'.
    pub fn is_percent_work(&self) -> bool {
        self.actual.is_none() && matches!(self.effort, Some(WorkEffort::Part(_)))
    }
}

#[derive(Clone, Debug)]
pub struct Scope {
    pub pricing: Pricing,
    /// Use cases and work in the order of the files, less the dropped, and then the actors.
    pub items: Vec<Item>,
    pub actors: Vec<ProjectActor>,
    /// Unadjusted, with the actors.
    pub points: Sizes,
    /// The same, with each item's points times its share.
    pub to_build: Sizes,
    pub actor_points: f64,
    pub use_cases: usize,
    /// How many of them are taken to be typical.
    pub assumed: usize,
}

impl Scope {
    pub fn new(project: &Project, pricing: Pricing) -> Self {
        let mut scope = Self {
            pricing,
            items: Vec::new(),
            actors: Vec::new(),
            points: Default::default(),
            to_build: Default::default(),
            actor_points: 0.0,
            use_cases: 0,
            assumed: 0,
        };
        let mut actors = Gathered::new(project.vocabulary());
        scope.items.reserve(project.files.iter().map(|file| file.blocks.len()).sum::<usize>() + 1);
        for (file, ledger) in (0..).zip(project.files.iter().map(|file| file.ledger())) {
            for posting in &ledger.postings {
                scope.add(project, BlockId { file, block: posting.block }, posting);
            }
            ledger.actors.iter().for_each(|(actor, is_open)| actors.add(actor, *is_open));
        }
        scope.add_actors(actors.distinct(project.vocabulary(), project.context.language()));
        scope
    }

    fn add(&mut self, project: &Project, id: BlockId, posting: &Posting) {
        let (subject, base, effort) = match posting.amount {
            Amount::Work(effort) => (Subject::Work(id), 0.0, effort),
            Amount::Sized { points, origin, share } => {
                self.points = self.points + points;
                self.to_build = self.to_build + points.map(|points| points * share);
                self.use_cases += 1;
                self.assumed += usize::from(origin == Origin::Assumed);
                let reweighed =
                    self.pricing.weights.as_ref().and_then(|_| project.placed(id).size());
                let learned = reweighed.and_then(|size| self.pricing.learned_points(size));
                let base = self.pricing.base_hours(learned.unwrap_or(points.fuzzy()));
                (Subject::Sized(id), base * share, None)
            }
        };
        let Posting { actual, spent, release, .. } = *posting;
        self.items.push(Item { subject, base, effort, actual, spent, release });
    }

    /// An actor whose use cases are all built has no hours left: their actual hours cover it.
    fn add_actors(&mut self, actors: Vec<ProjectActor>) {
        let points = |only_open: bool| {
            actors
                .iter()
                .filter(|actor| actor.is_open || !only_open)
                .fold(0.0, |sum, actor| sum + actor_points(actor.kind))
        };
        self.actor_points = points(false);
        let added = of_actors(Points::exactly(self.actor_points));
        (self.points, self.to_build) = (self.points + added, self.to_build + added);
        let base = self.pricing.base_hours(of_actors(points(true)));
        if base > 0.0 {
            self.items.push(Item { subject: Subject::Actors, base, ..Item::default() });
        }
        self.actors = actors;
    }

    /// The base hours of the whole project, with what is finished.
    pub fn base_hours(&self) -> f64 {
        let use_cases = self.items.iter().filter(|item| item.subject != Subject::Actors);
        use_cases.map(|item| item.base).sum::<f64>()
            + self.pricing.base_hours(of_actors(self.actor_points))
    }

    /// Where a block is among the items.
    pub fn position(&self, block: BlockId) -> Option<usize> {
        self.items
            .binary_search_by(|item| {
                item.subject.block().map_or(std::cmp::Ordering::Greater, |own| own.cmp(&block))
            })
            .ok()
    }
}
