use calamine::{Data, DataType, Range, Reader, Xlsx};

use crate::common::{Sandbox, WORKED_EXAMPLE};
use crate::{COCOMO, MIXED};

fn sheet_of(text: &str, name: &str) -> Range<Data> {
    let sandbox = Sandbox::new(&[("project.req", text)]);
    let run = sandbox.run(&["report", "--out", "out.xlsx"]);
    assert_eq!(run.status, 0, "{run:?}");
    let mut book: Xlsx<_> = calamine::open_workbook(sandbox.path().join("out.xlsx")).unwrap();
    book.worksheet_range(name).unwrap()
}

/// The numbers of the row with this label, to two decimals.
fn row(sheet: &Range<Data>, label: &str) -> Vec<f64> {
    let row = sheet.rows().find(|row| row[0].to_string().starts_with(label)).unwrap();
    row.iter().filter_map(Data::get_float).map(|it| (it * 100.0).round() / 100.0).collect()
}

#[test]
fn stored_results_are_those_of_the_worked_example() {
    assert_eq!(row(&sheet_of(WORKED_EXAMPLE, "Estimate"), "Effort")[0], 119.09);
    assert_eq!(row(&sheet_of(WORKED_EXAMPLE, "USP"), "Unadjusted"), [19.0, 19.13]);
    assert_eq!(row(&sheet_of(WORKED_EXAMPLE, "UCP"), "Unadjusted (UUCP)"), [9.0, 10.43]);
}

#[test]
fn with_no_team_the_duration_is_that_of_cocomo() {
    let sheet = sheet_of(COCOMO, "Estimate");
    assert_eq!(row(&sheet, "Duration")[0], 16.35);
    assert_eq!(row(&sheet, "Team"), [8.57]);
}

#[test]
fn a_dropped_use_case_is_listed_with_no_figure() {
    assert!(row(&sheet_of(MIXED, "Use cases"), "UC-7").is_empty());
}

#[test]
fn text_that_no_cell_holds_is_cut_or_disarmed() {
    let text = format!("Use case UC-1: \u{1}=1+1 {}\n", "🙂".repeat(20_000));
    let title = sheet_of(&text, "Use cases").get_value((4, 1)).unwrap().to_string();
    assert!(title.starts_with("\u{fffd}=1+1 🙂") && title.encode_utf16().count() <= 32_767);
}
