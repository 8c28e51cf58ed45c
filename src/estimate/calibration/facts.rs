//! This project, as a row of a history would describe it.

use crate::drivers::DriverId;
use crate::drivers::cocomo::{FactorId, LEVELS, Rating};
use crate::estimate::{Pricing, Scope};
use crate::history::{Cell, Counts, Element, Entry, Measure, Measures};
use crate::project::Project;
use crate::size::{ElementKind, Origin, Points, Size};
use crate::spec::values;

/// Each use case that is built, with the share of it.
fn built(project: &Project) -> impl Iterator<Item = (&Size, f64)> {
    project.blocks().filter_map(|(_, placed)| {
        placed.block().planning().filter(|planning| !planning.is_dropped())?;
        Some((placed.size()?, placed.block().use_case()?.share.unwrap_or(1.0)))
    })
}

/// The whole project's totals, finished use cases too, by the published weights.
pub fn measures(project: &Project, scope: &Scope) -> Measures {
    let (usp, ucp) = (scope.to_build.0, scope.to_build.1 + Points::exactly(scope.actor_points));
    let settings = &project.settings;
    let mut measures = Measures::default();
    measures.set(Measure::BaseHours, scope.pricing.base_hours(usp.fuzzy, ucp.fuzzy));
    for (fuzzy, points) in [
        (Measure::UcpFuzzy, ucp),
        (Measure::UcpAdjustedFuzzy, ucp * settings.ratings.ucp_adjustment()),
        (Measure::UspFuzzy, usp),
        (Measure::UspAdjustedFuzzy, usp * settings.ratings.usp_adjustment()),
    ] {
        measures.set(fuzzy, points.fuzzy);
        measures.set(fuzzy.twin(), points.crisp);
    }
    if let Some(kloc) =
        settings.kloc.or(settings.lines_per_point.map(|lines| lines * ucp.fuzzy / 1000.0))
    {
        measures.set(Measure::Kloc, kloc);
    }
    measures.cocomo = Some(settings.cocomo.clone());
    measures
}

/// A use case that is not counted stands as typical elements worth its points.
pub fn counts(project: &Project) -> Counts {
    const TYPICAL_SCENARIO: u32 = 8;
    let mut counts = Counts::default();
    for (size, share) in built(project) {
        if size.origin != Origin::Counted {
            let times = |element: Element, count, points: f64| {
                share * points / element.scale().crisp(count)
            };
            counts.add(
                Element::Scenario,
                TYPICAL_SCENARIO,
                times(Element::Scenario, TYPICAL_SCENARIO, size.usp.crisp),
            );
            counts.add(Element::UseCase, 2, times(Element::UseCase, 2, size.ucp.crisp));
            continue;
        }
        counts.add(Element::UseCase, size.transactions, share);
        for element in &size.elements {
            let kind = match element.kind {
                ElementKind::Actor(_) => Element::Actor,
                ElementKind::Precondition | ElementKind::BusinessRule => Element::Precondition,
                ElementKind::MainScenario | ElementKind::Alternative(_) => Element::Scenario,
                ElementKind::Exception(_) => Element::Exception,
                ElementKind::Postcondition => Element::Postcondition,
            };
            counts.add(kind, element.count(), share);
        }
    }
    counts
}

/// The row for a finished project whose use cases took these hours.
pub fn record(project: &Project, hours: f64) -> Entry {
    let settings = &project.settings;
    let mut measures = measures(project, &Scope::new(project, Pricing::of(settings)));
    measures.set_counts(counts(project));
    let drivers = DriverId::all()
        .map(|id| (id.driver().name.to_owned(), Cell::Number(settings.ratings.get(id))));
    let factors = FactorId::all().filter_map(|id| {
        let cell = match settings.cocomo.stated(id)? {
            Rating::Value(value) => Cell::Number(value),
            Rating::Level(level) if level.fract() == 0.0 => {
                Cell::Text(LEVELS[level as usize].to_owned())
            }
            Rating::Level(level) => {
                Cell::Text(format!("{}+{:.0}%", LEVELS[level as usize], 100.0 * level.fract()))
            }
        };
        Some((id.factor().scales().next()?.acronym.to_owned(), cell))
    });
    let mode =
        settings.cocomo.mode.map(|mode| ("mode".to_owned(), Cell::Text(mode.name().to_owned())));
    let attributes = settings.attributes.iter().map(|(name, value)| {
        let number = values::number(&value.value, project.context.language());
        (name.value.clone(), number.map_or_else(|_| Cell::Text(value.value.clone()), Cell::Number))
    });
    Entry {
        name: project.name.clone(),
        hours,
        measures,
        inputs: attributes.chain(drivers).chain(factors).chain(mode).collect(),
    }
}
