//! The figures that open the page, and what they rest on.

use minijinja::{Value, context};

use crate::estimate::{Estimate, Source, plan};
use crate::report::estimate::View;
use crate::report::{breakdown, figures};
use crate::spec::Settings;
use crate::text::number::{counted, decimal, rounded};

pub fn of(view: &View) -> Value {
    let analysis = view.located.analysis;
    let (project, estimate) = (&analysis.project, &analysis.estimate);
    let scope = &estimate.scope;
    let errors = view.errors.iter().map(|&block| match project.block(block).planning() {
        Some(_) => project.block(block).name(),
        None => view.located.place(block),
    });
    context! {
        use_cases => counted(scope.use_cases, "use case"),
        sizes => Value::from_iter(scope.points.iter().map(|(measure, it)| context! { measure => measure.name(), points => decimal(it.fuzzy, 1) })),
        uncalibrated => estimate.calibration.source == Source::Uncalibrated,
        cards => cards(estimate, &project.settings),
        grounds => breakdown::assumptions(analysis),
        errors => Value::from_iter(errors),
    }
}

fn cards(estimate: &Estimate, settings: &Settings) -> Vec<Value> {
    let total = &estimate.total;
    let spent = (total.spent > 0.0).then(|| format!("{} h are spent", rounded(total.spent)));
    let mut cards = vec![card("Effort", &figures::hours(total), spent)];
    if let Some((cost, hourly)) = figures::cost(total, settings).zip(settings.hourly_cost.as_ref())
    {
        let rate = format!("at {} {} an hour", decimal(hourly.amount, 2), hourly.currency);
        cards.push(card("Cost", &cost, Some(rate)));
    }
    let [time, team] = figures::duration(total, plan::Team::of(estimate, settings));
    cards.push(card("Duration", &time, Some(team)));
    cards.extend(settings.budget_hours().map(|limit| {
        context! {
            name => "Budget",
            figure => figures::chance(total, limit),
            note => format!("chance of staying within {}", figures::like_budget(limit, settings)),
        }
    }));
    cards
}

/// Sets the parts of `93 h (21-260)` apart.
fn card(name: &str, text: &str, note: Option<String>) -> Value {
    let parted = text.strip_suffix(')').and_then(|text| text.rsplit_once(" ("));
    let (amount, range) = parted.map_or((text, None), |(amount, range)| (amount, Some(range)));
    let (figure, unit) = amount.split_once(' ').unwrap_or((amount, ""));
    context! { name, figure, unit, range, note }
}
