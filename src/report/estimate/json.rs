use serde::Serialize;
use serde_json::{Value, json};

use super::View;
use crate::estimate::plan;
use crate::estimate::{Fit, Forecast, Row, Subject};
use crate::project::BlockId;
use crate::report::notes;
use crate::size::{ByMeasure, Measure, Origin, Sizes};
use crate::spec::Sort;

#[derive(Serialize)]
struct Output<'a> {
    version: u32,
    projects: Vec<Project<'a>>,
}

#[derive(Serialize)]
struct Project<'a> {
    #[serde(flatten)]
    summary: Value,
    use_cases: Vec<Entry<'a>>,
    work: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    id: Option<&'a str>,
    title: &'a str,
    file: String,
    line: Option<u32>,
    release: Option<String>,
    priority: Option<String>,
    done: bool,
    has_errors: bool,
    #[serde(flatten)]
    sized: Option<Sized>,
    hours: Range,
}

#[derive(Serialize)]
struct Sized {
    assumed: bool,
    counts: Counts,
    #[serde(flatten)]
    points: Sizes,
}

#[derive(Serialize)]
struct Counts {
    main_steps: usize,
    alternatives: usize,
    exceptions: usize,
    transactions: u32,
}

#[derive(Serialize)]
struct Range {
    estimate: f64,
    low: f64,
    high: f64,
}

/// Hours, or what they come to in another unit.
fn range(hours: &Forecast, per_hour: f64) -> Range {
    Range {
        estimate: hours.estimate * per_hour,
        low: hours.low() * per_hour,
        high: hours.high() * per_hour,
    }
}

pub fn json(views: &[View]) -> serde_json::Result<String> {
    Ok(serde_json::to_string_pretty(&Output {
        version: 1,
        projects: views.iter().map(project).collect(),
    })? + "\n")
}

fn project<'a>(view: &'a View) -> Project<'a> {
    let rows = view.located.analysis.estimate.rows.iter();
    let entries = rows.filter_map(|row| Some(entry(view, row.subject.block()?, row)));
    let (use_cases, work) = entries.partition(|entry| entry.sized.is_some());
    Project { summary: summary(view), use_cases, work }
}

fn summary(view: &View) -> Value {
    let (project, estimate) = (&view.located.analysis.project, &view.located.analysis.estimate);
    let (settings, scope, total) = (&project.settings, &estimate.scope, &estimate.total);
    let (ratings, calibration) = (&settings.ratings, &estimate.calibration);
    let (usp, ucp) = (scope.points[Measure::Usp], scope.points[Measure::Ucp]);
    let adjusted = ByMeasure::new(|measure| scope.points[measure] * ratings.adjustment(measure));
    let actors = estimate.rows.last().filter(|row| row.subject == Subject::Actors);
    json!({
        "name": project.name,
        "root": view.located.root,
        "basis": scope.pricing.basis.name(),
        "transactions": scope.pricing.counting.name(),
        "drivers": scope.pricing.drivers,
        "calibration": {"factor": calibration.factor, "source": calibration.source.name(), "notes": notes::sentences(calibration),
                        "learned": calibration.details},
        "models": (!view.opinions.is_empty()).then(|| view.opinions.iter().map(opinion).collect::<Value>()),
        "usp": {"crisp": usp.crisp, "fuzzy": usp.fuzzy, "fta": ratings.fta(), "faa": ratings.faa(),
                "adjusted_crisp": adjusted[Measure::Usp].crisp, "adjusted_fuzzy": adjusted[Measure::Usp].fuzzy},
        "ucp": {"actors": scope.actor_points, "crisp": ucp.crisp, "fuzzy": ucp.fuzzy, "tcf": ratings.tcf(),
                "ecf": ratings.ecf(), "adjusted_crisp": adjusted[Measure::Ucp].crisp, "adjusted_fuzzy": adjusted[Measure::Ucp].fuzzy},
        "hours": range(total, 1.0),
        "spent": total.spent,
        "cost": settings.hourly_cost.as_ref().map(|hourly| range(total, hourly.amount)),
        "currency": settings.hourly_cost.as_ref().map(|hourly| &hourly.currency),
        "months": range(total, plan::Team::of(estimate, settings).months(1.0)),
        "budget": settings.budget_hours().map(|hours| json!({"hours": hours, "chance": 100.0 * total.chance_within(hours)})),
        "quote": view.confidence.map(|confidence| json!({"confidence": 100.0 * confidence, "hours": total.quantile(confidence)})),
        "groups": view.groups.as_ref().map(|(_, groups)| {
            groups.iter().map(|group| json!({"name": group.name, "hours": range(&group.hours, 1.0)})).collect::<Value>()
        }),
        "fit": view.fit.as_ref().map(|fit| fitting(view, fit)),
        "errors": view.errors.iter().map(|&block| view.located.place(block)).collect::<Value>(),
        "unreadable": view.located.unreadable,
        "actors": {"names": scope.actors.iter().map(|actor| actor.name.as_str()).collect::<Value>(),
                   "hours": range(&estimate.forecast(actors), 1.0)},
    })
}

fn opinion(opinion: &crate::estimate::Opinion) -> Value {
    match &opinion.outcome {
        Ok((total, calibration)) => {
            json!({"name": opinion.model, "hours": range(total, 1.0), "rests_on": notes::rests_on(calibration),
                   "learned": calibration.details})
        }
        Err(lack) => {
            json!({"name": opinion.model, "hours": null, "needs": lack.needs, "remedy": lack.remedy})
        }
    }
}

fn fitting(view: &View, fit: &Fit) -> Value {
    let names = |rows: &[Row]| -> Value {
        let named =
            rows.iter().filter(|row| row.subject != Subject::Actors).map(|row| view.name(row));
        named.map(|(id, title)| if id.is_empty() { title } else { id }).collect()
    };
    let estimate = &view.located.analysis.estimate;
    let musts: Vec<Row> =
        fit.musts_outside.iter().filter_map(|it| estimate.row(it.0).copied()).collect();
    json!({"hours": range(&fit.hours, 1.0), "inside": names(&fit.inside), "outside": names(&fit.outside),
           "musts_outside": names(&musts)})
}

fn entry<'a>(view: &'a View, id: BlockId, row: &Row) -> Entry<'a> {
    let placed = view.located.analysis.project.placed(id);
    let (block, planning) = (placed.block(), placed.block().planning());
    let sized = block.use_case().zip(placed.size()).map(|(use_case, size)| {
        let branches = |sort| use_case.branches.iter().filter(|branch| branch.sort == sort).count();
        let counts = Counts {
            main_steps: use_case.main.steps().count(),
            alternatives: branches(Sort::Alternative),
            exceptions: branches(Sort::Exception),
            transactions: size.transactions,
        };
        Sized { assumed: size.origin == Origin::Assumed, counts, points: size.points }
    });
    Entry {
        id: block.id(),
        title: block.title(),
        file: view.located.path(id.file),
        line: placed.line_of(Default::default()),
        release: planning.and_then(|planning| planning.release).map(|span| block.prose(span)),
        priority: planning.and_then(|planning| planning.priority).map(|span| block.prose(span)),
        done: planning.is_some_and(|planning| planning.is_done()),
        has_errors: view.has_error(id),
        sized,
        hours: range(&view.located.analysis.estimate.forecast([row]), 1.0),
    }
}
