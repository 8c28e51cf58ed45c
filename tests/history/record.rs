use reqlens::history::{Element, Selection, Table};

use crate::common::Sandbox;
use crate::use_cases;

fn spec(name: &str, more: &str) -> String {
    format!("Project: {name}\n  History: past.csv\n{more}\n{}", use_cases(&[], 4))
}

#[test]
fn the_first_record_makes_a_table_that_the_next_project_learns_from() {
    let sandbox =
        Sandbox::new(&[("project.req", &spec("Kiosk", "Work W-1: Move\n  Effort: 100 h"))]);
    assert_eq!(sandbox.run(&["record", "--actual", "1100h"]).status, 0);
    let table = sandbox.read("past.csv");
    let data = Table::read(table.as_bytes()).unwrap().load(&Selection::default()).unwrap().data;
    // 40 UCP and 100 USP at 6 and 2.4 h, and the 3 points of one person.
    assert_eq!((data.rows[0].effort, data.rows[0].case.size), (1000.0, 498.0));
    assert_eq!(
        data.rows[0].case.measures.counts.as_ref().unwrap().of(Element::UseCase),
        [(2, 8.0)]
    );

    let again = sandbox.run(&["record", "--actual", "900h"]);
    assert!(
        again.status == 2 && again.stderr.contains("past.csv:2: Kiosk is already recorded"),
        "{}",
        again.stderr
    );
    assert_eq!(sandbox.read("past.csv"), table);
    sandbox.write("project.req", spec("Depot", ""));
    assert_eq!(sandbox.estimate()["calibration"]["source"], "history");
}

#[test]
fn a_row_is_added_in_the_tables_own_style() {
    let before = "Ours\r\nName;UUCP;Effort (days)\r\nA;50,5;100";
    let sandbox = Sandbox::new(&[
        ("project.req", &spec("=Kiosk", "  Attributes:\n    stack: Go")),
        ("past.csv", before),
    ]);
    assert_eq!(sandbox.run(&["record", "--actual", "100h"]).status, 0);
    assert_eq!(
        sandbox.read("past.csv"),
        "Ours\r\nName;UUCP;Effort (days);stack\r\nA;50,5;100\r\n'=Kiosk;43;12,5;Go\r\n"
    );
}
