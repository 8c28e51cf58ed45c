mod effort;
mod screening;

use reqlens::history::{EffortUnit, Kind, Loaded, Selection, Table, Value};

fn load(bytes: impl AsRef<[u8]>) -> Result<Loaded, String> {
    Table::read(bytes.as_ref())
        .and_then(|table| table.load(&Selection::default()))
        .map_err(|problem| problem.in_file("t"))
}

fn rows(loaded: &Loaded) -> Vec<(&str, f64, f64)> {
    loaded.data.rows.iter().map(|row| (row.name.as_str(), row.case.size, row.effort)).collect()
}

const ROWS: [(&str, f64, f64); 2] = [("Café", 80.5, 1200.0), ("Depot", 40.0, 610.5)];

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let saved: [&[u8]; 6] = [
        "project,ucp,effort\nCafé,80.5,1200\nDepot,40,610.5\n".as_bytes(),
        "\u{feff}sep=;\r\nOur projects;2026\r\n\r\nProject;UCP;Effort\r\nCafé;80,5;1.200\r\n;;\r\nDepot;40;610,5\r\nTotal;120,5;1.810,5\r\n".as_bytes(),
        "project\tucp\teffort\nCafé\t80.5\t150 days\nDepot\t40\t610:30".replace("effort", "Effort (h)").leak().as_bytes(),
        b"project,ucp,effort\rCaf\xe9,80.5,\"1,200\"\rDepot,40,610.5\r",
        "# Made up, all of it\nproject|ucp|effort\nCafé|80.5|1 200\nDepot|40|610.5".as_bytes(),
        "@relation r\n@attribute project string\n@attribute 'ucp ' real\n@attribute effort real\n@data\n'Café',80.5,1200 % first\nDepot 40 610.5".as_bytes(),
    ];
    for bytes in saved {
        let loaded = load(bytes).unwrap();
        assert_eq!((rows(&loaded), loaded.data.effort_unit), (ROWS.to_vec(), EffortUnit::Hours));
    }
}

#[test]
fn a_workbook_is_read_from_the_sheet_with_the_projects() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write_row(0, 0, ["Read", "me"]).unwrap();
    let sheet = workbook.add_worksheet();
    sheet
        .write(0, 0, "Finished projects")
        .unwrap()
        .write_row(2, 1, ["Project", "UCP", "Effort"])
        .unwrap();
    for (row, (name, size, effort)) in (3..).zip(ROWS) {
        sheet.write(row, 1, name).unwrap().write_row(row, 2, [size, effort]).unwrap();
    }
    let loaded = load(workbook.save_to_buffer().unwrap()).unwrap();
    assert_eq!((rows(&loaded), loaded.data.rows[0].line), (ROWS.to_vec(), 4));
}

#[test]
fn a_skipped_row_is_named_with_its_line() {
    let loaded =
        load("project,ucp,effort\r\n\r\nA,10,\r\nB,ten,5\r\nC,10,5,5\r\nD,10,5\r\n").unwrap();
    let warnings: Vec<String> =
        loaded.warnings.iter().map(|warning| warning.in_file("t")).collect();
    assert_eq!(
        warnings[..2],
        [
            "t:3: A is skipped: it has no `effort`",
            "t:4: B is skipped: `ten` under `ucp` is not a number above zero"
        ]
    );
    assert!(warnings[2].starts_with("t:5: C is skipped: it has 4 cells for 3 columns"));
    assert_eq!(rows(&loaded), [("D", 10.0, 5.0)]);
}

#[test]
fn an_empty_row_between_bars_is_no_merge_conflict() {
    let loaded = load("name|ucp|hours|a|b|c|d|e\n|||||||\nA|10|200|||||\n").unwrap();
    assert_eq!(rows(&loaded), [("A", 10.0, 200.0)]);
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    let wide = format!("{}effort\n", "name,".repeat(600));
    for (table, cause) in [
        ("", "has no header"),
        ("ucp;effort\n10;1.200\n", "t:2: `1.200` could be 1.2 or 1200"),
        ("ucp,effort,effort\n1,2,3\n", "two columns are named `effort`"),
        ("ucp,cost\n1,2\n", "no column is plainly the effort"),
        ("name,ucp,effort\n\"A,1,2\nB,3,4\n", "t:2: a quotation mark is never closed"),
        ("name,ucp,effort\n\"A,1,2\nB,3,4\n\"C,5,6\n", "t:2: a quotation mark is never closed"),
        (
            "ucp,effort\n1,20\n<<<<<<< HEAD\n2,40\n=======\n2,90\n>>>>>>> x\n",
            "t:3: a merge conflict",
        ),
        ("<<<<<<< HEAD\r\nucp;effort\r\n1;20\r\n=======\r\n>>>>>>> x", "t:1: a merge conflict"),
        ("PK\u{3}\u{4}cut short", "cannot be read as a workbook"),
        (&wide, "limit of 500 columns"),
    ] {
        let message = load(table).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn drivers_are_recognised_and_other_columns_left_out() {
    let loaded =
        load("kloc,effort,RELY,T11,Team,Duration\n10,40,Very_High,4,6,9\n20,90,low,2,8,12\n")
            .unwrap();
    assert_eq!(loaded.left_out, ["Team", "Duration"]);
    assert_eq!(loaded.data.columns[0].kind, Kind::Cocomo("rely".into()));
    assert_eq!(
        loaded.data.rows[0].case.values,
        [Value::Rating { level: 4.0, multiplier: 1.26 }, Value::Number(4.0)]
    );
}

#[test]
#[ignore = "needs REQLENS_DATA"]
fn every_public_table_opens() {
    let folder = crate::common::data().join("effort");
    let files = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let tables: Vec<_> = files
        .filter(|path| path.extension().is_some_and(|end| end == "csv" || end == "arff"))
        .collect();
    assert!(tables.len() >= 12);
    for path in tables {
        assert!(Table::read(&std::fs::read(&path).unwrap()).is_ok(), "{}", path.display());
    }
    for (file, unit) in [
        ("cocomo81.arff", EffortUnit::Months),
        ("nasa93.arff", EffortUnit::Months),
        ("albrecht.arff", EffortUnit::Unknown),
    ] {
        assert_eq!(load(std::fs::read(folder.join(file)).unwrap()).unwrap().data.effort_unit, unit);
    }
    let damaged = load(std::fs::read(folder.join("coc81-dem.arff")).unwrap()).unwrap();
    assert_eq!(
        damaged.warnings[0].in_file("t"),
        "t:79: project 40 is skipped: `n` under `kloc` is not a number above zero"
    );
}
