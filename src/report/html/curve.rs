//! The chance of finishing within a given effort.

use minijinja::{Value, context};

use super::axis::{Axis, tenths};
use crate::analysis::Analysis;
use crate::estimate::{Estimate, plan};
use crate::report::figures;
use crate::spec::Settings;
use crate::text::number::{decimal, rounded};

/// Leaves room for `100%` in the larger type of a narrow page.
const LEFT: f64 = 64.0;
const RIGHT: f64 = 684.0;
const TOP: f64 = 14.0;
const BOTTOM: f64 = 214.0;

/// `None` when the project is finished, and nothing is left to chance.
pub fn of(analysis: &Analysis) -> Option<Value> {
    let (total, settings) = (&analysis.estimate.total, &analysis.project.settings);
    if total.is_certain() {
        return None;
    }
    // A budget far beyond the curve would squeeze it into a corner.
    let budget = settings.budget_hours().filter(|&hours| hours <= 2.0 * total.quantile(0.97));
    let largest = total.quantile(0.97).max(total.estimate).max(budget.unwrap_or(0.0));
    let axis = Axis::up_to(largest, [LEFT, RIGHT]);
    let height = |chance: f64| tenths(BOTTOM - (BOTTOM - TOP) * chance);
    let point = |hours: f64| (axis.place(hours), height(total.chance_within(hours)));
    let line: Vec<String> = (0..=240)
        .map(|step| point(axis.end() * f64::from(step) / 240.0))
        .map(|(x, y)| format!("{x},{y}"))
        .collect();
    let mark = |kind: &str, name: &str, hours: f64| {
        let (x, y) = point(hours);
        let label = format!("{name} {} h: {}", rounded(hours), figures::chance(total, hours));
        context! { kind, x, y, label }
    };
    let levels = [0, 25, 50, 75, 100].map(|percent: u32| {
        context! { at => height(f64::from(percent) / 100.0), label => format!("{percent}%") }
    });
    let marks = [mark("estimate", "Estimate", total.estimate)]
        .into_iter()
        .chain(budget.map(|hours| mark("budget", "Budget", hours)));
    Some(context! {
        left => LEFT, right => RIGHT, top => TOP, bottom => BOTTOM, levels,
        line => line.join(" "),
        ticks => axis.ticks(),
        low => axis.place(total.low()),
        high => axis.place(total.high()),
        marks => Value::from_iter(marks),
        quotes => [50, 80, 90, 95].map(|percent| quote(&analysis.estimate, settings, percent)),
    })
}

fn quote(estimate: &Estimate, settings: &Settings, percent: u32) -> Value {
    let total = &estimate.total;
    // The range is drawn with a rounded constant, and its end must read the same everywhere.
    let hours =
        if percent == 90 { total.high() } else { total.quantile(f64::from(percent) / 100.0) };
    let months = plan::Team::of(estimate, settings).months(hours);
    let cost = figures::money(hours, settings, rounded);
    context! {
        percent, cost,
        hours => rounded(hours),
        months => if months < 1.0 { decimal(months, 2) } else { rounded(months) },
    }
}
