//! How figures arise, line by line: what `explain` prints and a hover shows.

use super::{Align, Document, Table, figures, notes, terms};
use crate::analysis::Analysis;
use crate::drivers::DriverId;
use crate::drivers::cocomo::FactorId;
use crate::estimate::{Pricing, Row, plan};
use crate::project::{BlockId, Placed};
use crate::size::{Doer, Element, ElementKind, Measure, Origin, Points, Scale, Size};
use crate::spec::{Block, Content, UseCase, WorkEffort};
use crate::text::number::{counted, decimal, rounded};
use crate::text::words;

/// A use case's or work's breakdown or, for any other block, the project's.
pub fn block(analysis: &Analysis, id: BlockId) -> Document {
    let placed = analysis.project.placed(id);
    let Some(lens) = figures::lens(analysis, id) else { return project(analysis) };
    let mut document = Document::default();
    document.heading(format!("{}: {lens}", placed.block().name()));
    if let Some((use_case, size)) = placed.block().use_case().zip(placed.size()) {
        match size.origin {
            Origin::Counted => document.table(counts(placed, use_case, size)),
            Origin::Stated => document.lines([format!(
                "Its size is stated, not counted. One UCP is taken as {} USP.",
                Measure::Usp.per_ucp()
            )]),
            Origin::Assumed => document
                .lines(["It has no main scenario yet, so it is assumed to be of typical size."]),
        }
    }
    add_uncounted(placed, &mut document);
    match analysis.estimate.row(id) {
        Some(row) => document.facts(arithmetic(analysis, placed, row)),
        None => document.lines(["It is dropped, and left out of every total."]),
    }
    document.lines(notes::sentences(&analysis.estimate.calibration));
    document.lines(&analysis.estimate.calibration.details);
    terms::explain(&mut document);
    document
}

/// What a use case says that adds nothing to its size.
fn add_uncounted(placed: &Placed, document: &mut Document) {
    const LONGEST: usize = 72;
    let block = placed.block();
    let mut table = Table::new(&[("Line", Align::Right), ("Not counted", Align::Left)]);
    let uncounted = block.uncounted();
    for &span in &uncounted {
        let lines = block.slice(span).split(['\n', '\r']).map(words::trim);
        let text = lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
        table.push([placed.spot(span), words::shortened(&text, LONGEST)]);
    }
    if !uncounted.is_empty() {
        document.table(table);
    }
}

pub fn project(analysis: &Analysis) -> Document {
    let mut document = Document::default();
    document.heading(&analysis.project.name);
    document.facts(headline(analysis));
    document.lines(assumptions(analysis));
    add_learned(analysis, &mut document);
    terms::explain(&mut document);
    document
}

/// What the model learned, with the names of past projects.
pub fn add_learned(analysis: &Analysis, document: &mut Document) {
    let details = &analysis.estimate.calibration.details;
    if !details.is_empty() {
        document.heading("What was learned");
        document.lines(details);
    }
}

/// Hours, cost, duration, budget and size.
pub fn headline(analysis: &Analysis) -> Vec<(&'static str, String)> {
    let (settings, total, scope) =
        (&analysis.project.settings, &analysis.estimate.total, &analysis.estimate.scope);
    let spent = if total.spent > 0.0 {
        format!(", of which {} h are spent", rounded(total.spent))
    } else {
        String::new()
    };
    let size = figures::points(scope.points).join(" and ");
    let duration = figures::duration(total, plan::Team::of(&analysis.estimate, settings));
    let facts = [
        ("Effort", Some(figures::hours(total) + &spent)),
        ("Cost", figures::cost(total, settings)),
        ("Duration", Some(duration.concat())),
        ("Budget", figures::budget(total, settings)),
        ("Size", Some(format!("{size}, in {}", counted(scope.use_cases, "use case")))),
    ];
    facts.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

/// What the estimate rests on and assumes.
pub fn assumptions(analysis: &Analysis) -> Vec<String> {
    let (estimate, scope) = (&analysis.estimate, &analysis.estimate.scope);
    let names: Vec<&str> = scope.pricing.basis.measures().iter().map(|it| it.name()).collect();
    let follows = names.join(" and ") + if names.len() > 1 { " equally" } else { "" };
    let mut lines = notes::sentences(&estimate.calibration);
    lines.push(format!(
        "Hours follow {follows}. Transactions are counted as {}.",
        scope.pricing.counting.name()
    ));
    lines.extend(ratings(analysis));
    if scope.assumed > 0 {
        lines.push(format!(
            "A typical size is assumed for {} with no main scenario.",
            counted(scope.assumed, "use case")
        ));
    }
    lines.extend(notes::doubts_about_scope(analysis));
    lines.push(
        "Figures in parentheses are 80% ranges: they aim to hold the real effort 8 times in 10."
            .to_owned(),
    );
    lines
}

/// What is rated, and what that does to the hours.
fn ratings(analysis: &Analysis) -> Vec<String> {
    let estimate = &analysis.estimate;
    let drivers = rated_drivers(analysis).map(|rated| match &estimate.calibration.model {
        Some(model) => format!("Cost drivers count as far as {model} uses them: {rated}."),
        None => format!(
            "Cost drivers multiply hours by {}: {rated}.",
            decimal(estimate.scope.pricing.drivers, 3)
        ),
    });
    let cocomo = &analysis.project.settings.cocomo;
    let factors = FactorId::all()
        .filter(|&id| cocomo.stated(id).is_some())
        .filter_map(|id| Some(id.factor().scales().next()?.acronym.to_uppercase()));
    let factors = (!cocomo.is_unrated()).then(|| {
        format!(
            "COCOMO's ratings count in its own models, and with a history that has them: {}.",
            list(factors)
        )
    });
    let lines: Vec<String> = drivers.into_iter().chain(factors).collect();
    if lines.is_empty() { vec!["No cost driver is rated.".to_owned()] } else { lines }
}

fn rated_drivers(analysis: &Analysis) -> Option<String> {
    let ratings = &analysis.project.settings.ratings;
    let rated = DriverId::all()
        .filter_map(|id| Some(format!("{} {}", id.driver().name, decimal(ratings.stated(id)?, 2))));
    Some(rated.collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty())
}

/// Each counted line, its count and its weight.
pub fn counts(placed: &Placed, use_case: &UseCase, size: &Size) -> Table {
    let block = placed.block();
    let mut table = Table::new(&[
        ("Line", Align::Right),
        ("Element", Align::Left),
        ("Count", Align::Right),
        ("Crisp", Align::Right),
        ("Fuzzy", Align::Right),
        ("What is counted", Align::Left),
    ]);
    let mut push = |line: String, name: String, count: String, points: Points, what: String| {
        table.push([line, name, count, decimal(points.crisp, 3), decimal(points.fuzzy, 3), what]);
    };
    for element in &size.elements {
        let name = element_name(block, use_case, size, element);
        push(
            placed.spot(element.span),
            name,
            element.count().to_string(),
            element.points(),
            evidence(block, element),
        );
    }
    for (measure, points) in size.points.iter() {
        let (count, what) = match measure {
            Measure::Usp => Default::default(),
            Measure::Ucp => (size.transactions.to_string(), transactions(placed, use_case, size)),
        };
        push(String::new(), measure.to_string(), count, points, what);
    }
    table
}

/// `actor Member`, `alternative 2a`, `precondition`
pub fn element_name(block: &Block, use_case: &UseCase, size: &Size, element: &Element) -> String {
    let own = match element.kind {
        ElementKind::Actor(index) => size.actors[index as usize].name,
        ElementKind::Alternative(index) | ElementKind::Exception(index) => {
            use_case.branches[index as usize].label
        }
        _ => return element.kind.name().to_owned(),
    };
    format!("{} {}", element.kind.name(), block.prose(own)).trim_end().to_owned()
}

fn list(items: impl Iterator<Item = String>) -> String {
    const MOST_SHOWN: usize = 40;
    let mut shown: Vec<String> = items.take(MOST_SHOWN + 1).collect();
    if let Some(over) = shown.get_mut(MOST_SHOWN) {
        *over = "…".to_owned();
    }
    shown.join(", ")
}

fn evidence(block: &Block, element: &Element) -> String {
    let words = || element.words.iter().map(|&word| block.prose(word));
    let named =
        if element.words.is_empty() { String::new() } else { format!(": {}", list(words())) };
    let found = element.words.len();
    match element.kind.scale() {
        Scale::Scenario => format!(
            "{} + {}{named}",
            counted(element.steps as usize, "step"),
            counted(found, "entity")
        ),
        Scale::Condition => {
            let mut text = counted(found + 1, "expression");
            if found > 0 {
                text += &format!(", joined by {}", list(words().map(|word| format!("\"{word}\""))));
            }
            match (element.fuzzy_count() - element.count()) as usize {
                0 => text,
                further => format!("{text}; fuzzy adds {}", counted(further, "further step")),
            }
        }
        _ if found == 0 => "names nothing from the glossary, so 1 entity is assumed".to_owned(),
        _ => list(words()),
    }
}

fn transactions(placed: &Placed, use_case: &UseCase, size: &Size) -> String {
    if use_case.transactions.is_some() {
        return "transactions, as stated".to_owned();
    }
    let starts = size.steps.iter().filter(|step| step.starts_transaction).map(|step| {
        let who = if step.doer == Doer::System {
            "system".to_owned()
        } else {
            placed.block().prose(step.subject)
        };
        format!("{} ({who})", placed.spot(step.text))
    });
    let lines = if placed.line_of(Default::default()).is_some() { "lines " } else { "" };
    format!("transactions, from {lines}{}", list(starts))
}

fn base_hours(pricing: &Pricing, size: &Size) -> String {
    let learned = pricing.learned_points(size);
    let points = learned.unwrap_or(size.points.fuzzy());
    let term =
        |&it| format!("{} h × {} {it}", decimal(pricing.hours_per(it), 2), decimal(points[it], 3));
    let sum = match &pricing.basis.measures().iter().map(term).collect::<Vec<_>>()[..] {
        [only] => only.clone(),
        terms => format!("({}) / {}", terms.join(" + "), terms.len()),
    };
    let weights = if learned.is_some() { ", with this team's learned weights" } else { "" };
    format!("{sum} = {} h{weights}", decimal(pricing.base_hours(points), 2))
}

fn arithmetic(analysis: &Analysis, placed: &Placed, row: &Row) -> Vec<(&'static str, String)> {
    let (estimate, pricing) = (&analysis.estimate, &analysis.estimate.scope.pricing);
    let mut facts = Vec::new();
    match (&placed.block().content, placed.size()) {
        _ if row.is_actual() => {
            return vec![("Hours", format!("{} h, as it actually took", decimal(row.hours, 2)))];
        }
        (_, Some(size)) => {
            facts.push(("Base hours", base_hours(pricing, size)));
            facts.extend(size.share.map(|share| {
                ("Share", format!("× {}% still to build", decimal(share * 100.0, 1)))
            }));
            let none = if analysis.project.settings.cocomo.is_unrated() {
                "none rated"
            } else {
                "none rated besides COCOMO's"
            };
            let rated = rated_drivers(analysis).unwrap_or_else(|| none.to_owned());
            facts.push(("Drivers", format!("× {} ({rated})", decimal(pricing.drivers, 3))));
            let calibration = &estimate.calibration;
            facts.push((
                "Calibration",
                format!("× {} ({})", decimal(calibration.factor, 3), calibration.source.name()),
            ));
        }
        (Content::Work(work), _) => {
            let release = work.planning.release.map(|span| placed.block().prose(span));
            facts.extend(work.effort.map(|effort| ("Stated", stated_effort(effort, release))))
        }
        _ => {}
    }
    if row.spent > 0.0 {
        let (spent, left) = (decimal(row.spent, 2), decimal(row.hours - row.spent, 2));
        facts.push(("Spent", format!("{spent} h so far, with {left} h to come")));
    }
    let forecast = estimate.forecast([row]);
    let range =
        figures::range(&forecast, rounded).map(|range| format!(", with an 80% range of {range} h"));
    facts.push(("Hours", format!("{} h{}", decimal(row.hours, 2), range.unwrap_or_default())));
    facts.extend(figures::cost(&forecast, &analysis.project.settings).map(|cost| ("Cost", cost)));
    facts
}

fn stated_effort(effort: WorkEffort, release: Option<String>) -> String {
    let within =
        release.map(|release| format!(" in {}", figures::release(&release))).unwrap_or_default();
    let (interval, scale, unit) = match effort {
        WorkEffort::Hours(hours) => (hours, 1.0, " h".to_owned()),
        WorkEffort::Part(part) => (part, 100.0, format!("% of the use cases' hours{within}")),
    };
    let (low, high) = (decimal(interval.low * scale, 2), decimal(interval.high * scale, 2));
    if low == high {
        format!("{low}{unit}")
    } else {
        format!("{low}-{high}{unit}; the estimate is the mean of that range")
    }
}
