use super::{View, group_heading};
use crate::estimate::plan::{Group, GroupBy};
use crate::estimate::{Fit, Forecast, Row};
use crate::report::{Align, Document, Table, breakdown, figures, notes, remarks};
use crate::size::Measure;
use crate::text::number::{counted, decimal, rounded};
use crate::text::words::first_few;

/// The estimate as a manager reads it.
pub fn page(view: &View) -> Document {
    let analysis = view.located.analysis;
    let mut document = Document::default();
    document.heading(&analysis.project.name);
    let mut facts = breakdown::headline(analysis);
    facts.extend(view.confidence.map(|confidence| ("To quote", quote(view, confidence))));
    if !view.located.covers_all() {
        let named = analysis.estimate.rows.iter().filter(|row| view.located.covers(row));
        facts.push(("Named files", figures::hours(&analysis.estimate.forecast(named))));
    }
    if !view.located.unreadable.is_empty() {
        let files = view.located.unreadable.join(", ");
        facts
            .push(("Incomplete", format!("the figures leave out what could not be read: {files}")));
    }
    document.facts(facts);
    if !view.opinions.is_empty() {
        add_opinions(view, &mut document);
        document.heading("The estimate");
    }
    if let Some((by, groups)) = &view.groups {
        document.table(group_table(view, *by, groups));
        if *by == GroupBy::Tag {
            document.lines(["An item with several tags is counted under each."]);
        }
    }
    match &view.fit {
        Some(fit) => add_fit(view, fit, &mut document),
        None if view.groups.is_none() => document.table(all_rows(view)),
        None => {}
    }
    add_errors(view, &mut document);
    document.heading("What this rests on");
    document.lines(breakdown::assumptions(analysis));
    breakdown::add_learned(analysis, &mut document);
    document
}

fn add_opinions(view: &View, document: &mut Document) {
    document.heading("Every model");
    let mut table =
        Table::new(&[("Model", Align::Left), ("Effort", Align::Right), ("Rests on", Align::Left)]);
    let (mut doubts, mut lacks) = (Vec::new(), Vec::new());
    for opinion in &view.opinions {
        match &opinion.outcome {
            Ok((total, calibration)) => {
                let rests_on = notes::rests_on(calibration).join(", ");
                table.push([opinion.model, &figures::hours(total), &rests_on]);
                let said = calibration.doubts.iter();
                doubts.extend(said.map(|doubt| (opinion.model, doubt.message.clone())));
            }
            Err(lack) => lacks.push((opinion.model, lack)),
        }
    }
    document.table(table);
    let doubts = remarks::grouped(doubts).into_iter();
    document.lines(doubts.map(|(models, doubt)| format!("{}: {doubt}", models.join(", "))));
    document.lines(remarks::lacks(lacks));
}

fn quote(view: &View, confidence: f64) -> String {
    let analysis = view.located.analysis;
    let hours = analysis.estimate.total.quantile(confidence);
    let cost = figures::money(hours, &analysis.project.settings, rounded);
    let cost = cost.map(|cost| format!(" or {cost}")).unwrap_or_default();
    format!(
        "{} h{cost}, enough with {}% confidence",
        rounded(hours),
        decimal(confidence * 100.0, 1)
    )
}

/// A table that opens with `first` columns and ends in hours, range and cost.
fn priced_table(view: &View, first: &[(&str, Align)], last: &[(&str, Align)]) -> Table {
    let hourly = view.located.analysis.project.settings.hourly_cost.as_ref();
    let cost = hourly.map(|hourly| format!("Cost {}", hourly.currency));
    let mut columns = [first, &[("Hours", Align::Right), ("80% range", Align::Right)]].concat();
    columns.extend(cost.as_deref().map(|cost| (cost.trim_end(), Align::Right)));
    Table::new(&[&columns, last].concat())
}

fn prices(view: &View, hours: &Forecast) -> impl Iterator<Item = String> {
    let hourly = view.located.analysis.project.settings.hourly_cost.as_ref();
    let cost = hourly.map(|hourly| rounded(hours.estimate * hourly.amount));
    [rounded(hours.estimate), figures::range(hours, rounded).unwrap_or_default()]
        .into_iter()
        .chain(cost)
}

fn row_table<'a>(
    view: &View,
    rows: impl Iterator<Item = &'a Row>,
    sums: &[(&str, Forecast)],
) -> Table {
    let mut first = vec![("Id", Align::Left), ("Title", Align::Left)];
    first.extend(Measure::ALL.map(|measure| (measure.name(), Align::Right)));
    let mut table = priced_table(view, &first, &[("Note", Align::Left)]);
    for row in rows {
        let (id, title) = view.name(row);
        let hours = view.located.analysis.estimate.forecast([row]);
        let cells = [id.to_owned(), title.to_owned()].into_iter();
        let cells = cells.chain(view.points(row, |points| format!("{points:.1}")));
        table.push(cells.chain(prices(view, &hours)).chain([view.note(row)]));
    }
    for (name, hours) in sums {
        let cells = ["", name].into_iter().chain(Measure::ALL.map(|_| "")).map(str::to_owned);
        table.push(cells.chain(prices(view, hours)).chain([String::new()]));
    }
    table
}

fn all_rows(view: &View) -> Table {
    let estimate = &view.located.analysis.estimate;
    let covers_all = view.located.covers_all();
    let (shown, rest): (Vec<&Row>, Vec<&Row>) =
        estimate.rows.iter().partition(|row| covers_all || view.located.covers(row));
    let mut sums = Vec::from_iter(
        (!rest.is_empty()).then(|| ("The rest of the project", estimate.forecast(rest))),
    );
    sums.push(("Total", estimate.total));
    row_table(view, shown.into_iter(), &sums)
}

fn group_table(view: &View, by: GroupBy, groups: &[Group]) -> Table {
    let mut table =
        priced_table(view, &[(&group_heading(by), Align::Left), ("Items", Align::Right)], &[]);
    for group in groups {
        let items = group.rows.iter().filter(|row| row.subject.block().is_some()).count();
        let unnamed = if items == 0 { "(actors)" } else { "(none)" };
        let name = group.name.clone().unwrap_or_else(|| unnamed.to_owned());
        table.push([name, items.to_string()].into_iter().chain(prices(view, &group.hours)));
    }
    table.push(
        ["Total".to_owned(), String::new()]
            .into_iter()
            .chain(prices(view, &view.located.analysis.estimate.total)),
    );
    table
}

fn add_fit(view: &View, fit: &Fit, document: &mut Document) {
    let analysis = view.located.analysis;
    document.heading("What fits the budget, by priority");
    document.table(row_table(view, fit.inside.iter(), &[("Total", fit.hours)]));
    let with_spent = fit.hours.plus_spent(fit.spent_outside);
    let counting = (fit.spent_outside > 0.0)
        .then(|| format!(", and the {} h spent on the others", rounded(fit.spent_outside)));
    let chance = figures::budget(&with_spent, &analysis.project.settings)
        .map(|chance| format!("With only these{}: {chance}.", counting.unwrap_or_default()));
    document.lines(chance.into_iter().chain(view.misfits()));
    if !fit.outside.is_empty() {
        document.heading("What does not fit");
        document.table(row_table(
            view,
            fit.outside.iter(),
            &[("Total", analysis.estimate.forecast(&fit.outside))],
        ));
    }
}

fn add_errors(view: &View, document: &mut Document) {
    const MOST_LISTED: usize = 20;
    if view.errors.is_empty() {
        return;
    }
    let project = &view.located.analysis.project;
    let affected = view.errors.iter().map(|&block| {
        let figures = match project.block(block).planning() {
            Some(_) => format!("the figures of {}, and the total,", project.block(block).name()),
            None => "any figure".to_owned(),
        };
        format!("{}: {figures} may be wrong.", view.located.place(block))
    });
    let blocks = counted(view.errors.len(), "block");
    document.heading(format!("Errors in {blocks}; `reqlens check` shows them"));
    document.lines(first_few(affected, MOST_LISTED, |more| format!("And {more} more.")));
}
