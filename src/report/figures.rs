//! Figures in words. Each has its unit, and each estimate its 80% range.

use crate::analysis::Analysis;
use crate::estimate::plan::Team;
use crate::estimate::{Forecast, Source};
use crate::project::BlockId;
use crate::size::{Origin, Size, Sizes};
use crate::spec::values::{HOURS_A_DAY, HOURS_A_MONTH, Money};
use crate::spec::{Budget, Settings};
use crate::text::number::{decimal, rounded};

/// `21-260`, or nothing when no hours are left to be unsure of.
pub fn range(hours: &Forecast, show: impl Fn(f64) -> String) -> Option<String> {
    (!hours.is_certain()).then(|| format!("{}-{}", show(hours.low()), show(hours.high())))
}

fn ranged(hours: &Forecast, unit: &str, show: impl Fn(f64) -> String) -> String {
    let figure = format!("{} {unit}", show(hours.estimate));
    match range(hours, show) {
        Some(range) => format!("{} ({range})", figure.trim_end()),
        None => figure.trim_end().to_owned(),
    }
}

/// `93 h (21-260)`
pub fn hours(hours: &Forecast) -> String {
    ranged(hours, "h", rounded)
}

/// That of the hourly cost, or else of the budget. Empty where neither names one.
fn currency(settings: &Settings) -> &str {
    let stated = settings.hourly_cost.iter().chain(budget_in_money(settings));
    stated.map(|money| &*money.currency).find(|it| !it.is_empty()).unwrap_or_default()
}

fn amount(figure: String, settings: &Settings) -> String {
    format!("{figure} {}", currency(settings)).trim_end().to_owned()
}

/// `Cost, EUR`, when the project has an hourly cost.
pub fn cost_heading(settings: &Settings) -> Option<String> {
    settings.hourly_cost.as_ref()?;
    Some(match currency(settings) {
        "" => "Cost".to_owned(),
        currency => format!("Cost, {currency}"),
    })
}

/// `8811 EUR`, when the project has an hourly cost.
pub fn money(hours: f64, settings: &Settings, show: fn(f64) -> String) -> Option<String> {
    Some(amount(show(hours * settings.hourly_cost.as_ref()?.amount), settings))
}

/// `8811 EUR (1966-24680)`, when the project has an hourly cost.
pub fn cost(hours: &Forecast, settings: &Settings) -> Option<String> {
    let hourly = settings.hourly_cost.as_ref()?;
    Some(ranged(hours, currency(settings), |hours| rounded(hours * hourly.amount)))
}

fn budget_in_money(settings: &Settings) -> Option<&Money> {
    match &settings.budget.as_ref()?.value {
        Budget::Money(money) => Some(money),
        Budget::Hours(_) => None,
    }
}

/// Hours in the budget's own unit: `900 h`, or `85500 EUR`.
pub fn like_budget(hours: f64, settings: &Settings) -> String {
    let in_money = budget_in_money(settings).and_then(|_| money(hours, settings, rounded));
    in_money.unwrap_or_else(|| format!("{} h", decimal(hours, 1)))
}

/// `Release 1.0`. A name such as `Release 2` or `Pilot` speaks for itself.
pub fn release(name: &str) -> String {
    let is_number = name.starts_with(|c: char| c.is_ascii_digit());
    if is_number { format!("Release {name}") } else { name.to_owned() }
}

/// `2.1 months (0.9-4.3)` and ` with 4 people`
pub fn duration(hours: &Forecast, team: Team) -> [String; 2] {
    let people = if team.people == 1.0 {
        "one person".to_owned()
    } else {
        format!("{} people", decimal(team.people, 1))
    };
    let source = if team.is_scheduled { ", by COCOMO's schedule" } else { "" };
    // A tenth of a month is three days, too coarse for small projects.
    let (unit, per_month) = if team.months(hours.estimate) < 1.0 {
        ("working days", HOURS_A_MONTH / HOURS_A_DAY)
    } else {
        ("months", 1.0)
    };
    let time = ranged(hours, unit, |hours| rounded(team.months(hours) * per_month));
    [time, format!(" with {people}{source}")]
}

/// A model is never sure, so only a finished project gets 0% or 100%.
pub fn chance(hours: &Forecast, limit: f64) -> String {
    match hours.chance_within(limit) * 100.0 {
        percent if percent > 99.0 && !hours.is_certain() => "over 99%".to_owned(),
        percent if percent < 1.0 && hours.spent < limit && !hours.is_certain() => {
            "under 1%".to_owned()
        }
        percent => format!("{percent:.0}%"),
    }
}

/// `72% chance of staying within 900 h`, when the project has a budget.
pub fn budget(hours: &Forecast, settings: &Settings) -> Option<String> {
    let limit = settings.budget_hours()?;
    Some(format!(
        "{} chance of staying within {}",
        chance(hours, limit),
        like_budget(limit, settings)
    ))
}

/// `19.1 USP`, and so on for each measure.
pub fn points(points: Sizes) -> Vec<String> {
    points.iter().map(|(measure, it)| format!("{} {measure}", decimal(it.fuzzy, 1))).collect()
}

/// `19.1 USP · 6.4 UCP`
pub fn size(size: &Size) -> String {
    let mark = if size.origin == Origin::Assumed { " · assumed" } else { "" };
    points(size.points).join(" · ") + mark
}

/// The line above a use case or work: `93 h (21-260) · 19.1 USP · 6.4 UCP`.
pub fn lens(analysis: &Analysis, block: BlockId) -> Option<String> {
    let placed = analysis.project.placed(block);
    placed.block().planning()?;
    let effort = match analysis.estimate.row(block) {
        Some(row) if row.is_actual() => format!("{} h actual", rounded(row.hours)),
        Some(row) => hours(&analysis.estimate.forecast([row])),
        None => "dropped".to_owned(),
    };
    Some(match placed.size() {
        Some(own) => format!("{effort} · {}", size(own)),
        None => effort,
    })
}

/// `Library lending: 119 h (32-310) · uncalibrated · 98% chance of staying within 900 h`
pub fn total(analysis: &Analysis, change: Option<&str>) -> String {
    let (project, estimate) = (&analysis.project, &analysis.estimate);
    let mut parts = vec![format!("{}: {}", project.name, hours(&estimate.total))];
    // An editor cuts a long lens off at its end.
    parts.extend(change.map(str::to_owned));
    if estimate.calibration.source == Source::Uncalibrated {
        parts.push(Source::Uncalibrated.name().to_owned());
    }
    parts.extend(budget(&estimate.total, &project.settings));
    parts.join(" · ")
}

#[test]
fn a_budget_is_said_as_it_was_given_and_money_needs_no_currency() {
    use crate::project::{Project, SourceFile};
    for (stated, limit, cost) in [
        ("Budget: 9000 EUR\nHourly cost: 90 EUR", "9000 EUR", "900 EUR"),
        ("Budget: 9000 EUR\nHourly cost: 90", "9000 EUR", "900 EUR"),
        ("Budget: 100 h\nHourly cost: 90", "100 h", "900"),
    ] {
        let text = format!("Project: P\n{stated}");
        let project = Project::new("", &[SourceFile::new("a.req", text)], None);
        let settings = &project.settings;
        assert_eq!(like_budget(settings.budget_hours().unwrap(), settings), limit);
        assert_eq!(money(10.0, settings, rounded).unwrap(), cost);
    }
}
