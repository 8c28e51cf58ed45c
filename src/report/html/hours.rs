//! Hours by release, by priority and by use case, as tables with bars.

use minijinja::{Value, context};

use super::anchor;
use super::axis::percent;
use crate::estimate::plan::{self, Group, GroupBy};
use crate::estimate::{Forecast, Row, Subject};
use crate::report::estimate::View;
use crate::report::figures;
use crate::size::Measure;
use crate::text::number::{counted, rounded};

/// A longer list no longer shows its largest use cases at a glance, so they get a table of their own.
const LONG_LIST: usize = 30;
const LARGEST_SHOWN: usize = 10;

pub fn of(view: &View) -> Value {
    let (project, estimate) = (&view.located.analysis.project, &view.located.analysis.estimate);
    let releases = plan::groups(project, estimate, GroupBy::Release);
    let priorities = plan::groups(project, estimate, GroupBy::Priority);
    let mut largest = estimate.rows.clone();
    largest.retain(|row| matches!(row.subject, Subject::Sized(_)));
    largest.sort_by(|one, other| other.hours.total_cmp(&one.hours));
    // Work that is a part of all use cases' hours can dwarf each of them, and then gets no bar.
    let limit = largest.first().map_or(f64::INFINITY, |row| 2.0 * row.hours);
    let to_scale = estimate.rows.iter().filter(|row| row.hours <= limit);
    let longest = longest(to_scale.map(|row| estimate.forecast([row])));
    let items = |rows: &[Row]| Value::from_iter(rows.iter().map(|row| item(view, row, longest)));
    let lists = releases.iter().map(|group| {
        let name = is_used(&releases).then(|| group_name(group, "release"));
        // A heading over the actors alone would only repeat their row.
        let rows = if name.is_some() && item_count(group) == 0 { &[][..] } else { &group.rows };
        context! { name, items => items(rows), sum => priced(view, &group.hours, None) }
    });
    context! {
        cost_heading => figures::cost_heading(&project.settings),
        measures => Value::from_iter(Measure::ALL.map(Measure::name)),
        releases => groups(view, &releases, "release"),
        priorities => groups(view, &priorities, "priority"),
        largest => (largest.len() > LONG_LIST).then(|| items(&largest[..LARGEST_SHOWN])),
        lists => Value::from_iter(lists),
        spent => estimate.total.spent > 0.0,
        total => priced(view, &estimate.total, None),
    }
}

fn is_used(groups: &[Group]) -> bool {
    groups.iter().any(|group| group.name.is_some())
}

/// The hours at which a table's bars end.
pub fn longest(hours: impl Iterator<Item = Forecast>) -> f64 {
    hours.map(|hours| hours.high().max(hours.estimate)).fold(0.0, f64::max)
}

fn item_count(group: &Group) -> usize {
    group.rows.iter().filter(|row| row.subject.block().is_some()).count()
}

fn group_name(group: &Group, noun: &str) -> String {
    match &group.name {
        Some(name) if noun == "release" => figures::release(name),
        Some(name) => name.clone(),
        None if item_count(group) == 0 => "Actors, shared by all".to_owned(),
        None => format!("No {noun}"),
    }
}

fn groups(view: &View, groups: &[Group], noun: &str) -> Option<Value> {
    let longest = longest(groups.iter().map(|group| group.hours));
    let row = |group: &Group| {
        context! {
            name => group_name(group, noun),
            items => Some(item_count(group)).filter(|&items| items > 0).map(|items| counted(items, "item")),
            price => priced(view, &group.hours, Some(longest)),
        }
    };
    is_used(groups).then(|| groups.iter().map(row).collect())
}

fn item(view: &View, row: &Row, longest: f64) -> Value {
    let (id, title) = view.name(row);
    context! {
        id, title,
        anchor => row.subject.block().map(anchor),
        points => view.points(row, |points| format!("{points:.1}")),
        note => view.note(row),
        price => priced(view, &view.located.analysis.estimate.forecast([row]), Some(longest)),
    }
}

/// A row's hours, range and cost, and its bar where one is wanted.
pub fn priced(view: &View, hours: &Forecast, longest: Option<f64>) -> Value {
    let hourly = view.located.analysis.project.settings.hourly_cost.as_ref();
    let bar = |longest: f64| {
        let [spent, estimate, low, high] = [hours.spent, hours.estimate, hours.low(), hours.high()]
            .map(|hours| percent(hours, longest));
        context! { spent, estimate, low, high, fits => estimate.max(high) <= 100.0 }
    };
    context! {
        hours => rounded(hours.estimate),
        range => figures::range(hours, rounded).unwrap_or_default(),
        cost => hourly.map(|hourly| rounded(hours.estimate * hourly.amount)),
        bar => longest.map(bar),
    }
}
