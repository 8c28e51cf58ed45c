//! Which column is the effort, and in which unit.

use reqlens::history::{Selection, Table};
use rust_xlsxwriter::{Format, Workbook};

use super::load;

/// Every table here holds these two projects, of 100 and 150 points.
const HOURS: [f64; 2] = [2000.0, 3300.0];

fn hours(table: impl AsRef<[u8]>) -> Result<Vec<f64>, String> {
    let loaded = load(table)?;
    let unit = loaded.hours_a_unit().map_err(|problem| problem.in_file("t"))?;
    assert_eq!(loaded.warnings, []);
    Ok(loaded.data.rows.iter().map(|row| (row.effort * unit * 1e6).round() / 1e6).collect())
}

/// A table with these further columns, and their cells in each row.
fn table(header: &str, first: &str, second: &str) -> String {
    format!("project,ucp,{header}\nA,100,{first}\nB,150,{second}\n")
}

#[track_caller]
fn assert_read(table: &str) {
    assert_eq!(hours(table), Ok(HOURS.to_vec()), "{table}");
}

#[track_caller]
fn assert_asks(table: &str, line: &str) {
    let answer = hours(table);
    assert!(answer.as_ref().is_err_and(|message| message.contains(line)), "{table}{answer:?}");
}

#[test]
fn the_header_gives_the_unit_in_any_language() {
    for (hours_in_one, names) in [
        (
            1.0,
            "effort|R&D effort (h)|PM effort (h)|Effort incl. PM|PM effort|Hours to date|Hours (all years)|Actual hours (last month)|Iststunden|Horas reales|ore|实际工时|Time spent",
        ),
        (
            8.0,
            "Effort PT|effort_pd|EffortMD|Effort (days of 8 h)|man-days|actual_days|Effort day(s)",
        ),
        (8.0, "Istaufwand (Personentage)|Charge (j/h)|Charge réelle h/j|Esfuerzo (días)"),
        (8.0, "Impegno gg/uu|Effort / days|Esforço (homens-dia)|工作量（人天）|工时/人天"),
        (40.0, "Effort (weeks)|person-weeks|Aufwand in Wochen"),
        (152.0, "EffortMM|PM|Aufwand Personenmonate|人月"),
        (1824.0, "effort in person-years"),
        (1.0 / 60.0, "Effort (minutes)"),
        (1.0 / 3600.0, "Time spent (seconds)"),
    ] {
        let [first, second] = HOURS.map(|hours| (hours / hours_in_one).to_string());
        names.split('|').for_each(|name| assert_read(&table(name, &first, &second)));
    }
}

#[test]
fn a_title_a_remark_or_a_second_row_gives_the_unit() {
    let days = table("effort", "250", "412.5");
    for above in [
        "Effort in person-days",
        "# all figures are in days",
        "Finished projects (days)",
        "Aufwand in PT",
        "单位：人天",
        "Unit,days",
        "Planned and actual effort in days and cost in EUR",
        ",,days",
        "Duration in months, effort in days",
        "Effort in days (1 day = 8 h)",
    ] {
        assert_read(&format!("{above}\n{days}"));
    }
    assert_read(&format!("{days}\nNote: effort is in days\n"));
    for below in [",,days", ",points,(PT)", "name,UCP,days"] {
        assert_read(&table(&format!("effort\n{below}"), "250", "412.5"));
    }
    assert_read(&table("Effort (h),\n,,Plan,Actual", "9,2000", "9,3300"));
    assert_read(&format!(
        ",,Effort (days),,Cost,\n{}",
        table("plan,actual,plan,actual", "9,250,7,8", "9,412.5,7,8")
    ));
    assert_read(
        "% Effort is in days\n@relation r\n@attribute ucp real\n@attribute effort real\n@data\n100,250\n150,412.5",
    );
}

#[test]
fn a_title_about_something_else_gives_no_unit() {
    for above in [
        "Projects of the last 5 years",
        "Effort by month",
        "Year 2024",
        "Duration,months",
        "Lisbon (PT)",
        "Saved at 3 PM",
        "Kept by J. Smith",
        "Effort per month",
    ] {
        assert_read(&format!("{above}\n{}", table("effort", "2000", "3300")));
    }
}

#[test]
fn a_unit_in_a_row_is_that_rows_alone() {
    assert_read(&table("effort,measured in", "250,days", "3300,hours"));
    assert_read(&table("hours,billed by", "2000,day", "3300,month"));
    assert_read(&table("effort,business unit", "2000,PM", "3300,Retail"));
    assert_read(&table("effort,unit of measure", "250,d", "3300,h"));
    assert_read(&table("effort,country", "2000,PT", "3300,PT"));
    assert_read(&table("effort,unit", "250,days", "3300,h"));
    assert_read(&table("Aufwand,note,Einheit", "250,x,PT", "412.5,y,PT"));
    assert_read(&table("effort,duration,unit", "2000,5,months", "3300,8,months"));
    for first in [
        "250 days",
        "250 PT",
        "250人天",
        "２５０人天",
        "49w 4d 7h 60m",
        "\"49 weeks, 5 days\"",
        "1999h60",
        "7200000s",
    ] {
        assert_read(&table("effort", first, "3300"));
    }
    assert_read(&table("effort (days)", "2000:00", "412.5"));
    assert_asks(&table("effort", "250 days", "412.5"), "`Effort column: effort in days`");
}

#[test]
fn a_workbook_gives_the_unit_by_format_or_by_the_name_of_its_sheet() {
    let workbook = |sheet_name: &str, format: &str, hours_in_one: f64| {
        let mut workbook = Workbook::new();
        let sheet = workbook.add_worksheet().set_name(sheet_name).unwrap();
        sheet.write_row(0, 0, ["ucp", "actual"]).unwrap().write_column(1, 0, [100, 150]).unwrap();
        let format = Format::new().set_num_format(format);
        sheet
            .write_column_with_format(1, 1, HOURS.map(|hours| hours / hours_in_one), &format)
            .unwrap();
        hours(workbook.save_to_buffer().unwrap())
    };
    for (sheet, format, hours_in_one) in [
        ("Data", "0 \"days\"", 8.0),
        ("Data", "#,##0.0\\ \\P\\T;[Red]-0", 8.0),
        ("Data", "[$-804]0\"人天\"", 8.0),
        ("Data", "h:mm", 24.0),
        ("Data", "[h]:mm", 24.0),
        ("Data", "#,##0_);(#,##0)", 1.0),
        ("Effort in days", "0", 8.0),
    ] {
        assert_eq!(workbook(sheet, format, hours_in_one), Ok(HOURS.to_vec()), "{format}");
    }
    for format in ["#,##0 [$€-407]", "$#,##0", "0 \"EUR\""] {
        assert!(
            workbook("Data", format, 1.0).unwrap_err().contains("looks like money"),
            "{format}"
        );
    }
}

#[test]
fn figures_that_do_not_suit_hours_are_asked_about_and_can_be_confirmed() {
    let fast = table("effort", "250", "412.5");
    assert_asks(&fast, "`Effort column: effort in hours` or `Effort column: effort in days`");
    assert_asks(&table("effort", "13", "22"), "`Effort column: effort in months`");
    assert_asks(&table("Time Spent", "7200000", "11880000"), "Time Spent in seconds`");
    assert_asks(&table("Effort (sprints)", "2000", "3300"), "is not known");
    assert_asks(&table("Estimate (days),Actual", "500,600", "700,800"), "is not known");
    assert_asks(&format!("In days\nIn hours\n{fast}"), "is not known");

    let selection = Selection { effort: Some("effort in hours".into()), ..Selection::default() };
    let confirmed = Table::read(fast.as_bytes()).unwrap().load(&selection).unwrap();
    assert_eq!((confirmed.hours_a_unit(), confirmed.warnings), (Ok(1.0), vec![]));
    let billed = table("effort,billed by", "2000,day", "3300,day");
    let confirmed = Table::read(billed.as_bytes()).unwrap().load(&selection).unwrap();
    assert_eq!(confirmed.data.rows[0].effort, 2000.0);
    assert_eq!(hours(table("hours", "250", "412.5")), Ok(vec![250.0, 412.5]));
}

#[test]
fn money_plans_and_parts_are_not_the_effort() {
    assert_read(&table("budget,actual,hours", "180000,190000,2000", "297000,313500,3300"));
    assert_read(&table("actual,cost", "2000,190000", "3300,313500"));
    assert_read(&table("actual,effort", "€900,2000", "€950,3300"));
    for header in [
        "Effort,Actual effort (h)",
        "Planned hours,Actual",
        "Soll-Aufwand,Ist-Aufwand",
        "Actual cost,effort",
        "Actual (EUR),hours",
        "Testing hours,Total hours",
        "hours per point,hours",
        "months,effort",
        "计划工时,实际工时",
    ] {
        assert_read(&table(header, "12,2000", "15,3300"));
    }
}

#[test]
fn a_doubtful_column_is_asked_about() {
    let both = |header| table(header, "1800,2000", "3000,3300");
    assert_asks(&both("Effort,Actual"), "`Effort column: Effort` or `Effort column: Actual`");
    assert_asks(&both("Coding hours,Testing hours"), "`Effort column: Coding hours` or");
    assert_asks(&table("Dev hours,Test hours,Total", "1,2,3", "4,5,9"), "`Effort column: Total`");
    assert_asks(&table("Team size,Actual days", "4,62", "5,82"), "no column is plainly the effort");
    assert_read(&table("Team size,Actual person-days", "4,250", "5,412.5"));
    assert_asks(&both("budget,actual"), "`actual` looks like money");
    assert_asks(&table("actual,currency", "9000,EUR", "9900,EUR"), "looks like money");
    assert_asks(
        &format!("Amounts in EUR\n{}", table("actual", "9000", "9900")),
        "looks like money",
    );
    assert_asks(&both("Estimated hours,Cost"), "no column is plainly the effort");
}

#[test]
fn a_size_is_found_within_a_longer_name() {
    for (name, unit) in [
        ("Functional_size_FP", "Functional_size_FP"),
        ("Size (COSMIC CFP)", "Size (COSMIC CFP)"),
        ("Größe", "Größe"),
        ("Project size (UCP)", "adjusted UCP"),
        ("Total unadjusted UCP", "UCP"),
    ] {
        let loaded = load(format!("project,Team size,{name},hours\nA,4,100,2000\n")).unwrap();
        assert_eq!(
            (loaded.columns.size.as_str(), loaded.data.size_unit.name().as_str()),
            (name, unit)
        );
    }
}
