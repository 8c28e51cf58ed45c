//! What fits a budget.

use rustc_hash::FxHashSet;

use super::forecast::Sums;
use super::plan::{GroupBy, groups};
use super::{Estimate, Forecast, Row, Subject, UseCaseHours};
use crate::language::planning::Priority;
use crate::project::{BlockId, Project};
use crate::text::Span;

/// The items in order of priority, cut where the budget runs out.
#[derive(Debug)]
pub struct Fit {
    pub inside: Vec<Row>,
    pub outside: Vec<Row>,
    /// Of the rows inside.
    pub hours: Forecast,
    /// What was spent on the rows outside. It is gone from the budget all the same.
    pub spent_outside: f64,
    /// The items of the highest priorities that are outside, each with what it still needed.
    pub musts_outside: Vec<(BlockId, Vec<BlockId>)>,
}

/// Running sums over the rows that are taken.
#[derive(Clone, Default)]
struct Taken {
    sums: Sums,
    use_cases: UseCaseHours,
}

impl Taken {
    fn with(mut self, estimate: &Estimate, places: &[usize]) -> Self {
        for &at in places {
            self.sums = self.sums.with(&estimate.rows[at]);
            self.use_cases.add(&estimate.scope.items[at], estimate.rows[at].hours);
        }
        self
    }

    /// The rows of percent work, as a part of the use cases that are taken.
    fn parts(&self, estimate: &Estimate, places: &[usize]) -> impl Iterator<Item = Row> {
        let items = places.iter().map(|&at| &estimate.scope.items[at]);
        items.map(|item| Row::new(item, estimate.factor(), self.use_cases.under(item)))
    }
}

impl Fit {
    /// With a `confidence`, the hours that are enough with that probability must fit, and not only
    /// the estimate. Finished items and the actors come first, since they cannot be left out.
    pub fn new(
        project: &Project,
        estimate: &Estimate,
        budget: f64,
        confidence: Option<f64>,
    ) -> Self {
        let (rows, items) = (&estimate.rows, &estimate.scope.items);
        let planning = |at: usize| project.block(rows[at].subject.block()?).planning();
        let is_for_later = |at| planning(at).is_some_and(|it| it.is_for_later());
        let order = by_priority(project, estimate);
        let (parts, others): (Vec<usize>, Vec<usize>) = (order.iter().map(|&(at, _)| at))
            .partition(|&at| items[at].is_percent_work() && !is_for_later(at));
        let is_fixed = |at: &usize| planning(*at).is_none_or(|it| it.is_done());
        let mut inside: Vec<usize> = others.iter().copied().filter(is_fixed).collect();
        let mut is_inside = vec![false; rows.len()];
        inside.iter().chain(&parts).for_each(|&at| is_inside[at] = true);

        let mut taken = Taken::default().with(estimate, &inside);
        let fits = |taken: &Taken| {
            let sums = taken.parts(estimate, &parts).fold(taken.sums, |sums, row| sums.with(&row));
            let hours = sums.forecast(estimate.calibration.variance);
            let hours = hours.plus_spent(estimate.total.spent - hours.spent);
            confidence.map_or(hours.estimate, |confidence| hours.quantile(confidence)) <= budget
        };
        let (mut is_full, mut musts) = (false, Vec::new());
        for &(at, priority) in &order {
            // After a must that is too large, other musts are still tried, but nothing lower.
            let is_tried = !is_full || priority == Some(Priority::Must);
            if is_tried && !is_inside[at] && !is_for_later(at) {
                let bundle = with_included(project, estimate, at, &is_inside);
                let larger = taken.clone().with(estimate, &bundle);
                if fits(&larger) {
                    bundle.iter().for_each(|&at| is_inside[at] = true);
                    inside.extend(bundle);
                    taken = larger;
                } else {
                    is_full = true;
                }
            }
            if priority.is_some_and(|it| it <= Priority::High) && !is_for_later(at) {
                musts.push(at);
            }
        }

        let misfit = |&at: &usize| {
            let bundle = with_included(project, estimate, at, &is_inside);
            let mut blocks = bundle.into_iter().filter_map(|at| rows[at].subject.block());
            Some((blocks.next()?, blocks.collect()))
        };
        let inside: Vec<Row> =
            inside.iter().map(|&at| rows[at]).chain(taken.parts(estimate, &parts)).collect();
        let outside: Vec<Row> =
            others.iter().filter(|&&at| !is_inside[at]).map(|&at| rows[at]).collect();
        Self {
            hours: estimate.forecast(&inside),
            spent_outside: estimate.forecast(&outside).spent,
            musts_outside: musts.iter().filter(|&&at| !is_inside[at]).filter_map(misfit).collect(),
            inside,
            outside,
        }
    }
}

/// Each row's place and priority, the most urgent first.
fn by_priority(project: &Project, estimate: &Estimate) -> Vec<(usize, Option<Priority>)> {
    let place = |row: &Row| match row.subject {
        Subject::Actors => Some(estimate.rows.len() - 1),
        Subject::Sized(id) | Subject::Work(id) => estimate.scope.position(id),
    };
    let groups = groups(project, estimate, GroupBy::Priority);
    let rows = groups.iter().flat_map(|group| group.rows.iter().map(|row| (row, group.priority)));
    rows.filter_map(|(row, priority)| Some((place(row)?, priority))).collect()
}

/// A row's place, and then those of all that it includes, however indirectly, and are not inside.
fn with_included(
    project: &Project,
    estimate: &Estimate,
    at: usize,
    is_inside: &[bool],
) -> Vec<usize> {
    let (mut bundle, mut next) = (vec![at], 0);
    let mut seen = FxHashSet::from_iter([at]);
    while let Some(block) = bundle.get(next).and_then(|&at| estimate.rows[at].subject.block()) {
        let included = included_by(project, block).into_iter();
        let places = included.filter_map(|other| estimate.scope.position(other));
        bundle.extend(places.filter(|&at| !is_inside[at] && seen.insert(at)));
        next += 1;
    }
    bundle
}

/// The use cases that one includes: under `Includes`, or by naming their id in a step.
pub fn included_by(project: &Project, id: BlockId) -> Vec<BlockId> {
    let block = project.block(id);
    let Some(use_case) = block.use_case() else { return Vec::new() };
    let resolve = |&name: &Span| project.resolve(block.slice(name));
    let extended: Vec<BlockId> = use_case.extends.iter().filter_map(resolve).collect();
    let named = use_case.ids_in_steps.iter().filter_map(|&id| project.with_id(block.slice(id)));
    let all = (use_case.includes.iter().filter_map(resolve))
        .chain(named.filter(|it| !extended.contains(it)));
    all.filter(|&other| project.block(other).use_case().is_some()).collect()
}
