//! What the other models make of the project.

use minijinja::{Value, context};

use super::hours::{longest, priced};
use crate::estimate::Source;
use crate::models::catalogue;
use crate::report::estimate::View;

/// A model that is further above the estimate than this gets no bar, which would dwarf the rest.
const MOST_TIMES: f64 = 5.0;

/// `None` for a finished project, on which they all agree.
pub fn of(view: &View) -> Option<Value> {
    let analysis = view.located.analysis;
    let total = &analysis.estimate.total;
    if total.is_certain() {
        return None;
    }
    let (mut given, mut lacking) = (Vec::new(), Vec::new());
    for opinion in analysis.learned.opinions(&analysis.project) {
        match opinion.outcome {
            Ok((hours, calibration)) => given.push((opinion.model, hours, calibration)),
            Err(_) => lacking.push(opinion.model),
        }
    }
    given.sort_by(|(_, one, _), (_, other, _)| one.estimate.total_cmp(&other.estimate));
    let all = given.iter().map(|(_, hours, _)| *hours).chain([*total]);
    let longest = longest(all.filter(|hours| hours.high() <= MOST_TIMES * total.high()));
    let rows = given.iter().map(|(name, hours, calibration)| {
        context! {
            name => *name,
            summary => catalogue().find(|entry| entry.name == *name).map(|entry| entry.summary),
            untested => matches!(calibration.source, Source::Model | Source::Uncalibrated),
            price => priced(view, hours, Some(longest)),
        }
    });
    Some(
        context! { rows => Value::from_iter(rows), lacking, total => priced(view, total, Some(longest)) },
    )
}
