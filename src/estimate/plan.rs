//! Rows grouped for planning, and the team that builds them.

use rustc_hash::FxHashMap;

use super::{Estimate, Forecast, Row};
use crate::language::planning::Priority;
use crate::project::Project;
use crate::spec::Settings;
use crate::spec::values::HOURS_A_MONTH;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum GroupBy {
    Release,
    Priority,
    Status,
    // An item with two tags is in both groups, so these can add up to more than the total.
    Tag,
    File,
}

#[derive(Debug)]
pub struct Group {
    /// `None` holds the items without a value, and the actors.
    pub name: Option<String>,
    /// What the name means, in groups by priority.
    pub priority: Option<Priority>,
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
    let priority = Priority::among(found.iter().flat_map(|it| it.0.as_deref()));
    let group = |(name, rows): (Option<String>, Vec<Row>)| Group {
        priority: name.as_deref().filter(|_| by == GroupBy::Priority).map(priority),
        hours: estimate.forecast(&rows),
        name,
        rows,
    };
    let mut groups: Vec<Group> = found.into_iter().map(group).collect();
    groups
        .sort_by_cached_key(|it| (it.name.is_none(), it.priority, it.name.as_deref().map(natural)));
    groups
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
