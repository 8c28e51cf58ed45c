//! This project, as a row of a history would describe it.

use crate::drivers::DriverId;
use crate::drivers::cocomo::{FactorId, LEVELS, Rating};
use crate::estimate::{Pricing, Scope};
use crate::history::{Cell, Counts, Element, Entry, Measures, Total};
use crate::project::Project;
use crate::size::{ElementKind, Measure, Origin};
use crate::spec::values;

/// The whole project's totals, finished use cases too, by the published weights.
pub fn measures(project: &Project, scope: &Scope) -> Measures {
    let points = scope.to_build;
    let settings = &project.settings;
    let mut measures = Measures::default();
    measures.set(Total::BaseHours, scope.pricing.base_hours(points.fuzzy()));
    for (measure, plain) in points.iter() {
        let fuzzy = Total::fuzzy(measure);
        let adjusted = plain * settings.ratings.adjustment(measure);
        for (total, points) in [(fuzzy, plain), (fuzzy.adjusted(), adjusted)] {
            measures.set(total, points.fuzzy);
            measures.set(total.twin(), points.crisp);
        }
    }
    let by_lines = |lines| lines * points[Measure::Ucp].fuzzy / 1000.0;
    if let Some(kloc) = settings.kloc.or(settings.lines_per_point.map(by_lines)) {
        measures.set(Total::Kloc, kloc);
    }
    measures.cocomo = Some(settings.cocomo.clone());
    measures
}

/// A use case that is not counted stands as typical elements worth its points.
pub fn counts(project: &Project) -> Counts {
    const TYPICAL_SCENARIO: u32 = 8;
    let mut counts = Counts::default();
    for (size, _) in project.sized() {
        let share = size.share_to_build();
        if size.origin != Origin::Counted {
            for (element, count) in [(Element::Scenario, TYPICAL_SCENARIO), (Element::UseCase, 2)] {
                let scale = element.scale();
                let points = size.points[scale.measure()].crisp;
                counts.add(element, count, share * points / scale.crisp(count));
            }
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
