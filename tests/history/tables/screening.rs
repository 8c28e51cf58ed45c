//! Rows and columns that are not what they seem.

use reqlens::history::Kind;

use super::load;

const FOUR: &str = "project,ucp,effort\nA,100,2000\nB,150,3300\nC,220,4100\nD,80,1700\n";

/// The number of rows that are learned from, and the warnings.
fn screened(table: &str) -> (usize, String) {
    let loaded = load(table).unwrap();
    let warnings: Vec<_> = loaded.warnings.iter().map(|warning| warning.in_file("t")).collect();
    (loaded.data.rows.len(), warnings.join("\n"))
}

#[test]
fn a_summary_is_known_by_its_label_or_its_figures() {
    for row in [
        "Total 2024,500,9000",
        "Summe,550,11100",
        "Total général,1,1",
        "合计,550,11100",
        "Ø,138,2775",
        "Media,137.5,2775",
        "Total for Lisbon,9,11100",
        "Everything,550,11100",
        "Typical,138,2775",
        "Toplam,137.5,11100",
        "Firm,550,12000",
        "Max,220,4100",
        ",550,11100",
    ] {
        let (rows, warning) = screened(&format!("{FOUR}{row}\n"));
        assert!(
            rows == 4 && warning.starts_with("t:6:") && warning.ends_with("sums up other rows"),
            "{row}: {warning}"
        );
    }
    let grouped = FOUR.replace("C,", "North,250,5300\nC,") + "South,300,5800\nFirm,550,11100\n";
    assert_eq!(screened(&grouped).0, 4);
    assert_eq!(screened(&FOUR.replace("A,", "Firm,550,11100\nA,")).0, 4);
}

#[test]
fn a_project_is_no_summary_for_its_name_alone() {
    for name in ["Total Recall", "Summer camp", "Media"] {
        assert_eq!(screened(&format!("{FOUR}{name},120,2500\n")), (5, String::new()));
    }
    assert_eq!(screened("project,ucp,effort\nA,10,200\nB,20,400\nC,30,600\n"), (3, String::new()));
}

#[test]
fn a_doubled_row_counts_once() {
    assert!(screened(&format!("{FOUR}B (copy),150,3300\n")).1.contains("same figures as line 3"));
    assert_eq!(
        screened(&format!("{FOUR}b,150,3300\n")),
        (4, "t:6: b is skipped: it repeats line 3".into())
    );
}

#[test]
fn a_total_without_a_unit_leaves_the_other_rows_theirs() {
    assert_eq!(screened("project,ucp,effort\nA,100,250 d\nB,150,400 d\nTotal,250,650\n").0, 2);
}

#[test]
fn a_slipped_digit_is_named() {
    // The median rate is 21.25 h a point in the first table, and 20 in the second.
    let (rows, warning) = screened(&format!("{FOUR}E,100,21250\n"));
    assert!(rows == 5 && warning.starts_with("t:6: E took 10 times the usual effort"), "{warning}");
    let (rows, warning) = screened(&format!("{FOUR}E,100,20\n"));
    assert!(rows == 4 && warning.starts_with("t:6: E is skipped: it took 1/100 of"), "{warning}");
    let (rows, warning) = screened("project,ucp,hours\nA,100,2.000\nB,150,3.300\nD,40,850\n");
    assert!(
        rows == 1 && warning.starts_with("t:2: A is skipped: `2.000` could be 2 or 2000"),
        "{warning}"
    );
    let (_, warning) = screened("project,ucp,hours\nA,100,7200000\n");
    assert!(warning.contains("72000 h per adjusted UCP"), "{warning}");
}

#[test]
fn a_misspelt_driver_is_named_if_it_holds_ratings() {
    let warning = |cell| screened(&format!("project,ucp,hours,securty\nA,100,2000,{cell}\n")).1;
    assert!(warning("3").contains("`securty` is not used; if it is the cost driver `security`"));
    assert_eq!(warning("Ann"), "");
}

#[test]
fn a_category_is_the_same_with_its_accent_joined_or_apart() {
    let table = "project,ucp,hours,stack\nA,100,2000,Café\nB,150,3300,Cafe\u{301}\n";
    let selection =
        reqlens::history::Selection { also: vec!["stack".into()], ..Default::default() };
    let loaded = reqlens::history::Table::read(table.as_bytes()).unwrap().load(&selection).unwrap();
    assert_eq!(loaded.data.columns[0].kind, Kind::Category(vec!["Café".into()]));
}

#[test]
fn a_unit_in_the_rows_is_doubted_like_one_in_the_header() {
    // 2,000 days of 8 h for 100 points.
    let (_, warning) = screened("project,ucp,effort,billing\nA,100,2000,day\n");
    assert!(warning.contains("in days, `effort` comes to 160 h per adjusted UCP"), "{warning}");
}

#[test]
fn a_project_that_is_not_finished_teaches_nothing() {
    let table = |first, second| {
        format!("project,ucp,hours,Status\nA,100,2000,{first}\nB,150,900,{second}\nC,80,1700,\n")
    };
    for (done, other) in [("Closed", "in progress"), ("done", "Cancelled"), ("fertig", "pausiert")]
    {
        let said =
            format!("t:3: B is skipped: its status is `{other}`; write `done` if it is finished");
        assert_eq!(screened(&table(done, other)), (2, said));
    }
    assert_eq!(screened(&table("Active", "Active")), (3, String::new()));
    assert_eq!(screened(&table("done", "invoiced")), (3, String::new()));
}
