use super::{View, group_heading};
use crate::estimate::{Forecast, Row, Subject};
use crate::size::Measure;
use crate::text::escape::cell;
use crate::text::number::decimal;

const PRICES: [&str; 5] = ["hours", "low", "high", "cost", "currency"];

/// One line a row or, with groups, one a group. There is no line for the total, so that a sum
/// over the column is right.
pub fn csv(views: &[View]) -> Result<String, ::csv::Error> {
    let mut writer = ::csv::Writer::from_writer(Vec::new());
    let by = views
        .first()
        .and_then(|view| view.groups.as_ref())
        .map(|(by, _)| group_heading(*by).to_lowercase());
    let fits = views.iter().any(|view| view.fit.is_some()).then_some("fits");
    match &by {
        Some(by) => writer.write_record(["project", by].into_iter().chain(PRICES))?,
        None => {
            let first = ["project", "kind", "id", "title", "file", "line", "release", "priority"];
            let first = first.into_iter().chain(Measure::ALL.map(Measure::key));
            writer.write_record(first.chain(PRICES).chain(["note"]).chain(fits))?;
        }
    }
    for record in views.iter().flat_map(records) {
        writer.write_record(record.iter().map(|text| cell(text).into_owned()))?;
    }
    writer.flush()?;
    Ok(String::from_utf8_lossy(writer.get_ref()).into_owned())
}

fn records(view: &View) -> Vec<Vec<String>> {
    let analysis = view.located.analysis;
    match (&view.groups, &view.fit) {
        (Some((_, groups)), _) => {
            let named = groups.iter().map(|group| {
                (
                    vec![analysis.project.name.clone(), group.name.clone().unwrap_or_default()],
                    group.hours,
                )
            });
            named.map(|(names, hours)| [names, prices(view, &hours)].concat()).collect()
        }
        (None, Some(fit)) => {
            let rows = fit
                .inside
                .iter()
                .map(|row| (row, "yes"))
                .chain(fit.outside.iter().map(|row| (row, "no")));
            rows.map(|(row, fits)| [record(view, row), vec![fits.to_owned()]].concat()).collect()
        }
        (None, None) => analysis.estimate.rows.iter().map(|row| record(view, row)).collect(),
    }
}

fn record(view: &View, row: &Row) -> Vec<String> {
    let analysis = view.located.analysis;
    let kind = match row.subject {
        Subject::Sized(_) => "use case",
        Subject::Work(_) => "work",
        Subject::Actors => "actors",
    };
    let (id, title) = view.name(row);
    let mut cells = [&analysis.project.name, kind, id, title].map(str::to_owned).to_vec();
    cells.extend(row.subject.block().map_or_else(Default::default, |id| {
        let placed = analysis.project.placed(id);
        let planning = placed.block().planning();
        let value =
            |span: Option<_>| span.map(|span| placed.block().prose(span)).unwrap_or_default();
        [
            view.located.path(id.file),
            placed.spot(Default::default()),
            value(planning.and_then(|it| it.release)),
            value(planning.and_then(|it| it.priority)),
        ]
    }));
    cells.extend(view.points(row, |points| decimal(points, 4)));
    cells.extend(prices(view, &analysis.estimate.forecast([row])));
    cells.push(view.note(row));
    cells
}

fn prices(view: &View, hours: &Forecast) -> Vec<String> {
    let mut cells =
        [hours.estimate, hours.low(), hours.high()].map(|hours| decimal(hours, 4)).to_vec();
    let hourly = view.located.analysis.project.settings.hourly_cost.as_ref();
    cells.extend(
        hourly
            .map(|hourly| [decimal(hours.estimate * hourly.amount, 2), hourly.currency.clone()])
            .unwrap_or_default(),
    );
    cells
}
