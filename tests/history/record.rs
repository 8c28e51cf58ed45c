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

#[test]
fn work_in_percent_is_taken_off_the_actual_hours() {
    let work = "Work W-1: Manage\n  Effort: 25%\nWork W-2: Move\n  Effort: 50 h";
    let sandbox = Sandbox::new(&[("project.req", &spec("Kiosk", work))]);
    // (175 - 50) / 1.25, although a quarter of the estimate is more than that.
    let said = sandbox.run(&["record", "--actual", "175h"]).stdout;
    assert!(said.contains("100 h (175 h less 75 h of `Work`)"), "{said}");
    assert!(sandbox.read("past.csv").contains("\nKiosk,100,"));
}

#[test]
fn a_row_carries_its_unit_where_the_others_do() {
    for (before, added) in [
        ("project,uucp,effort,unit\nA,50,100,days\n", "Kiosk,43,100,days\n"),
        ("project,uucp,effort\nA,50,100 days\n", "Kiosk,43,100 days\n"),
        ("In days\nproject,uucp,effort\nA,50,100\n", "Kiosk,43,100\n"),
    ] {
        let sandbox = Sandbox::new(&[("project.req", &spec("Kiosk", "")), ("past.csv", before)]);
        sandbox.run(&["record", "--actual", "800h"]);
        assert_eq!(sandbox.read("past.csv"), format!("{before}{added}"));
    }
}

#[test]
fn nothing_is_added_inside_an_open_quote() {
    let before = "project,ucp,actual_hours,note\nA,100,2000,\"big one\n";
    let sandbox = Sandbox::new(&[("project.req", &spec("Kiosk", "")), ("past.csv", before)]);
    let message = "past.csv:2: a quotation mark is never closed";
    assert!(sandbox.run(&["check"]).stdout.contains(message));
    assert!(sandbox.run(&["record", "--actual", "900h"]).stderr.contains(message));
    assert_eq!(sandbox.read("past.csv"), before);
}

#[test]
fn projects_that_are_recorded_at_once_all_get_their_row() {
    let sandbox = Sandbox::new(&[(".git/HEAD", "")]);
    let names = ["A", "B", "C", "D", "E", "F"];
    for name in names {
        sandbox
            .write(&format!("{name}/project.req"), spec(name, "").replace("past", "../team/past"));
    }
    std::fs::create_dir(sandbox.path().join("team")).unwrap();
    std::thread::scope(|threads| {
        for name in names {
            let sandbox = &sandbox;
            threads.spawn(move || {
                let run = sandbox.run(&["record", name, "--actual", "500h"]);
                assert_eq!(run.status, 0, "{}", run.stderr);
            });
        }
    });
    assert_eq!(sandbox.read("team/past.csv").lines().count(), 1 + names.len());
    assert_eq!(std::fs::read_dir(sandbox.path().join("team")).unwrap().count(), 1);
}

#[test]
fn what_was_postponed_is_no_part_of_the_recorded_project() {
    let later = "Use case: Export\n  Size: complex\n  Status: postponed\n\
                 Use case: Print\n  Priority: won't\nWork: Move\n  Effort: 90 h\n  Status: on hold\n";
    let [plain, with_later] = ["", later].map(|later| {
        let sandbox = Sandbox::new(&[("project.req", &spec("Kiosk", "")), ("later.req", later)]);
        (sandbox.run(&["record", "--actual", "800h"]).stdout, sandbox.read("past.csv"))
    });
    assert_eq!(with_later, (plain.0 + "Left out as postponed: 3 items.\n", plain.1));
}
