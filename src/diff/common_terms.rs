//! Measures both sides alike: with one glossary, and at the base's settings and rate.

use std::sync::Arc;

use crate::analysis::Analysis;
use crate::estimate::{Estimate, Item, Row, Scope};
use crate::project::{BlockId, Context, Counted, Project};
use crate::spec::{Definitions, Guesses, Settings};

pub const BEFORE: usize = 0;
pub const AFTER: usize = 1;

/// What each side is counted with. The glossary holds the names of both sides, so a new use case
/// counts its new entities, a removed one its old ones, and renaming an entity costs nothing.
/// The two differ only where the project's language does.
#[derive(Clone, Debug)]
pub struct CommonTerms(pub [Arc<Context>; 2]);

impl CommonTerms {
    pub fn new(before: &Project, after: &Project) -> Self {
        let sides = [before, after];
        let (old, new) = (&before.context, &after.context);
        if old.definitions == new.definitions && old.rules.counting == new.rules.counting {
            return Self([old.clone(), new.clone()]);
        }
        let system = sides.map(|side| &side.settings.system[..]).concat();
        let guessed = |names: fn(&Guesses) -> &[String]| {
            sides.map(|side| names(side.context.definitions.guesses())).concat()
        };
        let guesses =
            Guesses { actors: guessed(|it| &it.actors), system: guessed(|it| &it.system) };
        let settings = Settings { counting: Some(old.rules.counting), ..Settings::default() };
        let context = |side: &Project| {
            let blocks = sides
                .into_iter()
                .flat_map(|side| side.definitions.iter().map(|&id| side.block(id)));
            Context::new(
                side.context.language(),
                Definitions::new(blocks, &system, &guesses),
                &settings,
                None,
            )
        };
        let first = context(before);
        let second = if old.language() == new.language() { first.clone() } else { context(after) };
        Self([first, second])
    }

    pub fn count(&self, side: usize, project: &Project, id: BlockId) -> Arc<Counted> {
        let (counted, context) = (&project.placed(id).counted, &self.0[side]);
        if Arc::ptr_eq(context, &project.context) {
            counted.clone()
        } else {
            context.count(counted.block.clone())
        }
    }

    /// What these blocks alone have to build.
    pub fn scope(&self, side: usize, base: &Analysis, blocks: Vec<Arc<Counted>>) -> Scope {
        Scope::new(&base.project.with_blocks(&self.0[side], blocks), base.estimate.scope.pricing)
    }
}

pub fn at_rate_of(base: &Analysis, scope: Scope) -> Estimate {
    Estimate::priced(scope, base.estimate.calibration.clone())
}

/// The hours of one use case or work. All are 0 for one that is absent or dropped.
#[derive(Clone, Copy, Default)]
pub struct Price {
    /// As the estimate has it.
    pub hours: f64,
    /// Were nothing done on it yet.
    pub planned: f64,
    pub spent: f64,
}

impl Price {
    /// `use_cases` are the hours that work stated in percent is a part of.
    pub fn of(item: &Item, base: &Analysis, use_cases: f64) -> Self {
        let row = |item| Row::new(item, base.estimate.factor(), use_cases);
        let untouched = Item { actual: None, spent: 0.0, ..*item };
        let Row { hours, spent, .. } = row(item);
        // Work that states only its actual hours has no other size.
        let has_size = item.effort.is_some() || item.base > 0.0;
        Self { hours, spent, planned: if has_size { row(&untouched).hours } else { hours } }
    }
}
