//! Each use case, from its points to its hours.

use super::sheet::{Cell, Sheet, Shown, formula, input, optional, text};
use super::{Result, weights};
use crate::estimate::{Estimate, Forecast, Item, LEAST_LEFT, Row, Subject};
use crate::language::BlockKind;
use crate::project::{BlockId, Placed};
use crate::report::estimate::View;
use crate::size::{Measure, Origin, Points, Scale, Size};

pub fn sheet(view: &View) -> Result<Sheet> {
    let estimate = &view.located.analysis.estimate;
    let about = "Hours = base hours × drivers × calibration, or the actual hours. Spent is for an unfinished use case. Low and high bound the 80% range. Learned is 1 unless finished use cases taught the team's own weights.";
    let widths = [10, 38, 9, 16, 13, 11, 11, 11, 11, 7, 9, 8, 12, 10, 8, 8, 11, 10, 9];
    let mut sheet = Sheet::new("Use cases", "Use cases", about, &widths)?;
    let headings = [
        ">Transactions",
        ">Crisp UCP",
        ">Fuzzy UCP",
        ">Crisp USP",
        ">Fuzzy USP",
        ">Share",
        ">Learned",
        ">Actual",
        ">Base hours",
        ">Hours",
        ">Low",
        ">High",
        ">Cost",
        ">To come",
        ">Spent",
    ];
    let mut next_element = Sheet::FIRST_ENTRY;
    list(&mut sheet, view, BlockKind::UseCase, &headings, |placed, item, row| {
        let Some(size) = placed.size() else { return Vec::new() };
        let mut cells = Vec::from(points(placed, size, &mut next_element));
        cells.extend(hours(estimate, size, item, row));
        cells.extend(cost_and_rest(view, &estimate.forecast([row]), 'N', 'L', 'S'));
        cells.push(spent(item));
        cells
    })?;
    sheet.name_columns(&[
        ("Case_release", 'C'),
        ("Case_transactions", 'E'),
        ("Case_UCP_crisp", 'F'),
        ("Case_UCP_fuzzy", 'G'),
        ("Case_USP_crisp", 'H'),
        ("Case_USP_fuzzy", 'I'),
        ("Case_hours", 'N'),
        ("Case_to_come", 'R'),
    ]);
    let all = estimate.scope.points;
    let (usp, ucp) =
        (all[Measure::Usp], all[Measure::Ucp] + Points::exactly(-estimate.scope.actor_points));
    let rows = estimate.rows.iter().filter(|row| matches!(row.subject, Subject::Sized(_)));
    let hours = estimate.forecast(rows).estimate;
    sheet.totals(&[
        ('F', ucp.crisp),
        ('G', ucp.fuzzy),
        ('H', usp.crisp),
        ('I', usp.fuzzy),
        ('N', hours),
    ])?;
    Ok(sheet)
}

/// A row for each block of one kind: four cells that say what it is, and then its figures.
/// A dropped one has none.
pub fn list(
    sheet: &mut Sheet,
    view: &View,
    kind: BlockKind,
    headings: &[&str],
    mut figures: impl FnMut(&Placed, &Item, &Row) -> Vec<Cell>,
) -> Result<()> {
    let (project, estimate) = (&view.located.analysis.project, &view.located.analysis.estimate);
    sheet.list_headings(&[&["Id", "Title", "Release", "Note"], headings].concat())?;
    let is_listed = |(_, placed): &(BlockId, &Placed)| placed.block().tree.kind == kind;
    for (id, placed) in project.blocks().filter(is_listed) {
        let block = placed.block();
        let release = block.planning().and_then(|it| it.release).map(|span| block.prose(span));
        let (note, figures) = match estimate.scope.position(id) {
            Some(at) => {
                let row = &estimate.rows[at];
                (view.note(row), figures(placed, &estimate.scope.items[at], row))
            }
            None => ("dropped".to_owned(), Vec::new()),
        };
        let id = block.id().unwrap_or_default();
        let names = [text(id), text(block.title()), text(release.unwrap_or_default()), text(note)];
        sheet.row(names.into_iter().chain(figures))?;
    }
    Ok(())
}

/// The hours so far on an unfinished item.
pub fn spent(item: &Item) -> Cell {
    input(Some(item.spent).filter(|&hours| hours > 0.0))
}

/// The formula for a row's hours, from its estimate and its columns of actual and spent hours.
pub fn hours_formula(estimate: &str, actual: char, spent: char) -> String {
    format!("IF(ISNUMBER({actual}#),{actual}#,MAX({estimate},N({spent}#)+{LEAST_LEFT}*{estimate}))")
}

/// A row's cost, and its hours to come. The letters name its columns.
pub fn cost_and_rest(
    view: &View,
    forecast: &Forecast,
    hours: char,
    actual: char,
    spent: char,
) -> [Cell; 2] {
    let hourly = view.located.analysis.project.settings.hourly_cost.as_ref();
    let cost = hourly.map(|hourly| forecast.estimate * hourly.amount);
    let to_come = format!("IF(ISNUMBER({actual}#),0,{hours}#-N({spent}#))");
    [
        optional("Hourly_cost", &format!("{hours}#*Hourly_cost"), cost, Shown::Whole),
        formula(to_come, forecast.estimate - forecast.spent, Shown::Tenths),
    ]
}

/// Columns E to I. `next_element` is the first row of Elements that no use case has claimed yet.
fn points(placed: &Placed, size: &Size, next_element: &mut u32) -> [Cell; 5] {
    let stated = placed.block().use_case().and_then(|use_case| use_case.size);
    let transactions = super::transactions(placed, size);
    let of = |text: &str, points: f64| formula(text, points, Shown::Points);
    let given = |points: f64| Cell::Input(Some(points), Shown::Points);
    let (usp, ucp) = (size.points[Measure::Usp], size.points[Measure::Ucp]);
    if stated.is_some_and(|stated| stated.measure == Measure::Usp) {
        let [crisp, fuzzy] = [of("H#/USP_per_UCP", ucp.crisp), of("I#/USP_per_UCP", ucp.fuzzy)];
        return [Cell::Blank, crisp, fuzzy, of("I#", usp.crisp), given(usp.fuzzy)];
    }
    let [count, ucp_crisp, ucp_fuzzy] = match transactions {
        Some(count) => [
            input(f64::from(count)),
            of(&weights::crisp(Scale::Transactions, "E#"), ucp.crisp),
            of(&weights::fuzzy(Scale::Transactions, "E#"), ucp.fuzzy),
        ],
        None => [Cell::Blank, of("G#", ucp.crisp), given(ucp.fuzzy)],
    };
    let [usp_crisp, usp_fuzzy] = if size.origin == Origin::Counted {
        let first = *next_element;
        *next_element += size.elements.len() as u32;
        ['G', 'H'].map(|column| {
            format!("SUM(Elements!${column}${first}:${column}${})", *next_element - 1)
        })
    } else {
        ['F', 'G'].map(|column| format!("{column}#*USP_per_UCP"))
    };
    [count, ucp_crisp, ucp_fuzzy, of(&usp_crisp, usp.crisp), of(&usp_fuzzy, usp.fuzzy)]
}

/// Columns J to P.
fn hours(estimate: &Estimate, size: &Size, item: &Item, row: &Row) -> [Cell; 7] {
    let share = size.share_to_build();
    let published = estimate.scope.pricing.base_hours(size.points.fuzzy()) * share;
    // It differs from 1 where the team's own weights are learned from finished use cases.
    let learned = if published > 0.0 { item.base / published } else { 1.0 };
    let forecast = estimate.forecast([row]);
    [
        Cell::Input(Some(share), Shown::Percent),
        Cell::Input(Some(learned), Shown::Points),
        input(item.actual),
        formula("(G#*Base_per_UCP+I#*Base_per_USP)*J#*K#", item.base, Shown::Tenths),
        formula(hours_formula("M#*Drivers*Calibration", 'L', 'S'), row.hours, Shown::Tenths),
        formula("N#-R#+R#*Item_low", forecast.low(), Shown::Whole),
        formula("N#-R#+R#*Item_high", forecast.high(), Shown::Whole),
    ]
}
