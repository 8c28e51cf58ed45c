//! Past projects against this one. They stay unnamed, since they are other clients' projects.

use minijinja::{Value, context};

use super::axis::Axis;
use crate::analysis::Analysis;
use crate::estimate::Subject;
use crate::report::figures;
use crate::text::number::{counted, rounded};

const LEFT: f64 = 76.0;
const RIGHT: f64 = 684.0;
const TOP: f64 = 14.0;
const BOTTOM: f64 = 264.0;

pub fn of(analysis: &Analysis) -> Option<Value> {
    let estimate = &analysis.estimate;
    let (data, size) = analysis.learned.past(&analysis.project, &estimate.scope)?;
    let in_hours = data.effort_unit.hours()?;
    // A history calibrates what has a size, so stated work is no part of the comparison.
    let sized = estimate.rows.iter().filter(|row| !matches!(row.subject, Subject::Work(_)));
    let hours = Some(estimate.forecast(sized)).filter(|hours| hours.low() > 0.0 && size > 0.0)?;
    let past = data.rows.iter().map(|row| (row.case.size, row.effort * in_hours));
    let all = past.clone().chain([(size, hours.low()), (size, hours.high().max(hours.estimate))]);
    let across = Axis::around(all.clone().map(|(size, _)| size), [LEFT, RIGHT]);
    let up = Axis::around(all.map(|(_, hours)| hours), [BOTTOM, TOP]);
    Some(context! {
        left => LEFT, right => RIGHT, top => TOP, bottom => BOTTOM,
        count => counted(data.rows.len(), "finished project"),
        unit => data.size_unit.name(),
        sizes => across.ticks(),
        efforts => up.ticks(),
        dots => Value::from_iter(past.map(|(size, hours)| [across.place(size), up.place(hours)])),
        x => across.place(size),
        y => up.place(hours.estimate),
        low => up.place(hours.low()),
        high => up.place(hours.high()),
        size => rounded(size),
        hours => figures::hours(&hours),
        without_work => hours.estimate < estimate.total.estimate - 1e-6,
    })
}
