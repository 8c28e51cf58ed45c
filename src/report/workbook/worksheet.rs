//! What the worksheets of all measures share.

use super::Result;
use super::sheet::{Cell, Sheet, Shown, formula, text};
use crate::analysis::Analysis;
use crate::size::Measure;

/// A size's label, and the formulas of its crisp and its fuzzy points.
pub type SizeRow<'a> = [&'a str; 3];

/// A sheet that opens with the project's size, unadjusted and adjusted.
pub fn open(
    analysis: &Analysis,
    measure: Measure,
    [title, about]: [&str; 2],
    [unadjusted, adjusted]: [SizeRow; 2],
) -> Result<Sheet> {
    let mut sheet = Sheet::new(measure.name(), title, about, &[52, 12, 12, 12])?;
    sheet.worksheet.set_print_fit_to_pages(1, 1);
    sheet.headings(&["Size", "", ">Crisp", ">Fuzzy"])?;
    let adjustment = analysis.project.settings.ratings.adjustment(measure);
    let rows = [(unadjusted, 1.0, ""), (adjusted, adjustment, "_adjusted")];
    for ([label, crisp, fuzzy], factor, suffix) in rows {
        let points = analysis.estimate.scope.points[measure] * factor;
        let cell = |text, result| formula(text, result, Shown::Points);
        sheet.total([
            text(label),
            Cell::Blank,
            cell(crisp, points.crisp),
            cell(fuzzy, points.fuzzy),
        ])?;
        sheet.name_cell(&format!("{measure}{suffix}_crisp"), 'C');
        sheet.name_cell(&format!("{measure}{suffix}_fuzzy"), 'D');
    }
    Ok(sheet)
}

/// The row that closes a table.
pub fn result_row(sheet: &mut Sheet, label: &str, result: Cell, name: &str) -> Result<()> {
    sheet.total([text(label), Cell::Blank, Cell::Blank, result])?;
    sheet.name_cell(name, 'D');
    Ok(())
}
