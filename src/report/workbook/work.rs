//! Work that no use case describes.

use super::Result;
use super::sheet::{Cell, Sheet, Shown, formula, input};
use super::use_cases::{cost_and_rest, hours_formula, list, spent};
use crate::estimate::{ITEM_NOISE, Item, Row, Subject, log_variance};
use crate::language::BlockKind;
use crate::report::estimate::View;
use crate::spec::WorkEffort;
use crate::spec::values::Interval;

pub fn sheet(view: &View) -> Result<Sheet> {
    let about = "Effort is in hours, or in percent of the hours of its release's use cases (with no release, of all). From and to bound an 80% range, whose mean is the estimate.";
    let widths = [9, 40, 9, 14, 9, 9, 7, 9, 10, 9, 9, 12, 10, 10, 9];
    let mut sheet = Sheet::new("Work", "Other work", about, &widths)?;
    let headings = [
        ">From",
        ">To",
        ">Unit",
        ">Actual",
        ">Hours",
        ">Low",
        ">High",
        ">Cost",
        ">To come",
        ">Variance",
        ">Spent",
    ];
    list(&mut sheet, view, BlockKind::Work, &headings, |_, item, row| figures(view, item, row))?;
    sheet.name_columns(&[
        ("Work_unit", 'G'),
        ("Work_hours", 'I'),
        ("Work_to_come", 'M'),
        ("Work_variance", 'N'),
    ]);
    let estimate = &view.located.analysis.estimate;
    let rows = estimate.rows.iter().filter(|row| matches!(row.subject, Subject::Work(_)));
    sheet.totals(&[('I', estimate.forecast(rows).estimate)])?;
    Ok(sheet)
}

/// Columns E to O.
fn figures(view: &View, item: &Item, row: &Row) -> Vec<Cell> {
    let (stated, scale, unit) = match item.effort {
        Some(WorkEffort::Hours(hours)) => (hours, 1.0, "h"),
        Some(WorkEffort::Part(part)) => (part, 100.0, "%"),
        None => (Interval { low: 0.0, high: 0.0 }, 1.0, "h"),
    };
    let forecast = view.located.analysis.estimate.forecast([row]);
    let use_cases =
        "IF(C#=\"\",SUM(Case_hours),SUMPRODUCT(--(LOWER(Case_release)=LOWER(C#)),Case_hours))";
    let mean = format!("IF(F#>E#,SQRT(E#*F#)*EXP(N#/2),E#)*IF(G#=\"%\",{use_cases}/100,1)");
    let end = |sign: char| {
        format!("I#-M#+M#*EXP(-N#/2{sign}Range_width*SQRT(N#+IF(G#=\"%\",Calibration_variance,0)))")
    };
    let variance = "IF(F#>E#,(LN(F#/MAX(E#,F#/100000))/2/Range_width)^2,LN(1+Item_noise))";
    let mut cells = vec![
        input(stated.low * scale),
        input(stated.high * scale),
        Cell::Choice(unit, &["h", "%"]),
        input(item.actual),
        formula(hours_formula(&mean, 'H', 'O'), row.hours, Shown::Tenths),
        formula(end('-'), forecast.low(), Shown::Whole),
        formula(end('+'), forecast.high(), Shown::Whole),
    ];
    cells.extend(cost_and_rest(view, &forecast, 'I', 'H', 'O'));
    cells.push(formula(
        variance,
        log_variance(stated).unwrap_or(ITEM_NOISE.ln_1p()),
        Shown::Factor,
    ));
    cells.push(spent(item));
    cells
}
