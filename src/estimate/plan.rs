//! Rows grouped for planning, and what fits a budget.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::forecast::Sums;
use super::{Estimate, Forecast, Row};
use crate::project::Project;
use crate::spec::values::HOURS_A_MONTH;
use crate::spec::{Settings, WorkEffort};
use crate::text::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroupBy {
    Release,
    Priority,
    Status,
    /// An item with two tags is in both groups, so these can add up to more than the total.
    Tag,
    File,
}

#[derive(Debug)]
pub struct Group {
    /// `None` holds the items without a value, and the actors.
    pub name: Option<String>,
    pub rows: Vec<Row>,
    pub hours: Forecast,
}

/// The full-time people that every duration is given for.
#[derive(Clone, Copy, Debug)]
pub struct Team {
    pub people: f64,
    /// Whether they are the staff of COCOMO's own schedule.
    pub is_scheduled: bool,
}

impl Team {
    /// The stated `Team`, or else the staff of the model's schedule, or else one person.
    pub fn of(estimate: &Estimate, settings: &Settings) -> Self {
        let scheduled = estimate.calibration.people.filter(|_| settings.team.is_none());
        Self {
            people: settings.team.or(scheduled).unwrap_or(1.0),
            is_scheduled: scheduled.is_some(),
        }
    }

    /// Calendar months.
    pub fn months(self, hours: f64) -> f64 {
        hours / (self.people * HOURS_A_MONTH)
    }
}

fn values(project: &Project, row: &Row, by: GroupBy) -> Vec<String> {
    let Some(id) = row.subject.block() else { return Vec::new() };
    let block = project.block(id);
    let Some(planning) = block.planning() else { return Vec::new() };
    let spans = match by {
        GroupBy::File => return vec![project.file(id).path.to_string()],
        GroupBy::Status if planning.is_done() => return vec!["done".to_owned()],
        GroupBy::Status => planning.status.map(|status| status.span).into_iter().collect(),
        GroupBy::Release => planning.release.into_iter().collect(),
        GroupBy::Priority => planning.priority.into_iter().collect(),
        GroupBy::Tag => planning.tags.clone(),
    };
    spans.into_iter().map(|span| block.prose(span)).collect()
}

/// Values that differ only in case are one group. Groups come in their natural order.
pub fn groups(project: &Project, estimate: &Estimate, by: GroupBy) -> Vec<Group> {
    let mut places: FxHashMap<Option<String>, usize> = FxHashMap::default();
    let mut found: Vec<(Option<String>, Vec<Row>)> = Vec::new();
    for row in &estimate.rows {
        let names = values(project, row, by);
        let unnamed = names.is_empty().then_some(None);
        for name in names.into_iter().map(Some).chain(unnamed) {
            let key = name
                .as_ref()
                .map(|name| if by == GroupBy::File { name.clone() } else { name.to_lowercase() });
            let place = *places.entry(key).or_insert_with(|| {
                found.push((name, Vec::new()));
                found.len() - 1
            });
            let rows = &mut found[place].1;
            if rows.last().is_none_or(|last| last.subject != row.subject) {
                rows.push(*row);
            }
        }
    }
    found.sort_by(|(one, _), (other, _)| order(one.as_deref(), other.as_deref(), by));
    found
        .into_iter()
        .map(|(name, rows)| Group { name, hours: estimate.forecast(&rows), rows })
        .collect()
}

fn order(one: Option<&str>, other: Option<&str>, by: GroupBy) -> Ordering {
    let key = |name: Option<&str>| {
        let rank = name.filter(|_| by == GroupBy::Priority).map(urgency);
        (name.is_none(), rank, name.map(natural))
    };
    key(one).cmp(&key(other))
}

/// Sorts `1.9` before `1.10`.
fn natural(name: &str) -> Vec<(String, u64)> {
    let lower = name.to_lowercase();
    let runs: Vec<&[u8]> =
        lower.as_bytes().chunk_by(|a, b| !a.is_ascii_digit() || b.is_ascii_digit()).collect();
    let part = |run: &[u8]| {
        let digits = run.iter().position(u8::is_ascii_digit).unwrap_or(run.len());
        let number = String::from_utf8_lossy(&run[digits..]).parse().unwrap_or(0);
        (String::from_utf8_lossy(&run[..digits]).into_owned(), number)
    };
    runs.into_iter().map(part).collect()
}

/// The usual words, most urgent first. Other values, such as `P1` or `2`, sort as "medium" does.
fn urgency(priority: &str) -> usize {
    const MEDIUM: usize = 2;
    let ranks: [&[&str]; 6] = [
        &[
            "must",
            "critical",
            "blocker",
            "highest",
            "very high",
            "essential",
            "urgent",
            "mandatory",
        ],
        &["high", "should", "major", "important"],
        &["medium", "normal"],
        &["low", "could", "minor", "optional", "nice"],
        &["lowest", "very low", "trivial"],
        &["won't", "wont", "will not"],
    ];
    let priority = crate::language::in_english(priority);
    ranks.iter().position(|words| words::strip_phrase(priority, words).is_some()).unwrap_or(MEDIUM)
}

/// The items in order of priority, cut where the budget runs out.
#[derive(Debug)]
pub struct Fit {
    pub inside: Vec<Row>,
    pub outside: Vec<Row>,
    pub hours: Forecast,
}

/// With a `confidence`, the hours that are enough with that probability must fit, and not only
/// the estimate. Finished items and the actors come first, since they cannot be left out, and
/// work that is a part of the use cases' hours grows with those that are taken.
pub fn fit(project: &Project, estimate: &Estimate, budget: f64, confidence: Option<f64>) -> Fit {
    let is_part = |row: &Row| {
        let item = row.subject.block().and_then(|block| estimate.scope.position(block));
        !row.is_actual()
            && item.is_some_and(|at| {
                matches!(estimate.scope.items[at].effort, Some(WorkEffort::Part(_)))
            })
    };
    let is_fixed = |row: &Row| {
        row.subject
            .block()
            .is_none_or(|id| project.block(id).planning().is_some_and(|it| it.is_done()))
    };
    let ordered =
        groups(project, estimate, GroupBy::Priority).into_iter().flat_map(|group| group.rows);
    let (parts, rest): (Vec<Row>, Vec<Row>) = ordered.partition(is_part);
    let (mut inside, mut outside): (Vec<Row>, Vec<Row>) = rest.into_iter().partition(is_fixed);
    let use_case_hours =
        |row: &Row| if matches!(row.subject, super::Subject::UseCase(_)) { row.hours } else { 0.0 };
    let all: f64 = estimate.rows.iter().map(use_case_hours).sum();
    let scaled = |taken: f64| {
        parts.iter().map(move |part| Row {
            hours: if all > 0.0 { part.hours * taken / all } else { 0.0 },
            ..*part
        })
    };
    let mut sums = inside.iter().fold(Sums::default(), Sums::with);
    let mut taken: f64 = inside.iter().map(use_case_hours).sum();
    let mut fitting = 0;
    for row in &outside {
        let with_parts =
            scaled(taken + use_case_hours(row)).fold(sums.with(row), |sums, part| sums.with(&part));
        let hours = with_parts.forecast(estimate.calibration.variance);
        if confidence.map_or(hours.estimate, |confidence| hours.quantile(confidence)) > budget {
            break;
        }
        (sums, taken, fitting) = (sums.with(row), taken + use_case_hours(row), fitting + 1);
    }
    inside.extend(outside.drain(..fitting));
    inside.extend(scaled(taken));
    Fit { hours: estimate.forecast(&inside), inside, outside }
}
