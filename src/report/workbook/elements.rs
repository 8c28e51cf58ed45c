//! Everything that earns USP, a row each, in the order of the use cases.

use super::sheet::{Cell, Sheet, Shown, formula, input, text};
use super::{Result, weights};
use crate::analysis::Analysis;
use crate::report::breakdown::element_name;
use crate::size::ElementKind;

pub fn sheet(analysis: &Analysis) -> Result<Sheet> {
    let about = "Each count, and the line of the use case's file that it comes from.";
    let mut sheet = Sheet::new("Elements", "Elements", about, &[46, 30, 15, 8, 8, 15, 12, 12])?;
    sheet.list_headings(&[
        "Use case",
        "Element",
        "Table",
        ">Line",
        ">Count",
        ">Further steps",
        ">Crisp USP",
        ">Fuzzy USP",
    ])?;
    for (placed, size) in super::counted(analysis) {
        let block = placed.block();
        let Some(use_case) = block.use_case() else { continue };
        for element in &size.elements {
            let (scale, points) = (element.kind.scale(), element.points());
            let (further, fuzzy_count) = match element.kind {
                ElementKind::Exception(_) => {
                    (input(f64::from(element.fuzzy_count() - element.count())), "(E#+F#)")
                }
                _ => (Cell::Blank, "E#"),
            };
            sheet.row([
                text(block.name()),
                text(element_name(block, use_case, size, element)),
                text(weights::key(scale)),
                placed.line_of(element.span).map_or(Cell::Blank, |line| Cell::Number(line.into())),
                input(f64::from(element.count())),
                further,
                formula(weights::crisp(scale, "E#"), points.crisp, Shown::Points),
                formula(weights::fuzzy(scale, fuzzy_count), points.fuzzy, Shown::Points),
            ])?;
        }
    }
    sheet.name_columns(&[("Element_table", 'C'), ("Element_count", 'E'), ("Element_crisp", 'G')]);
    Ok(sheet)
}
