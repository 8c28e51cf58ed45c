//! Bad input gets a clear message, and the rest is still sized.

use crate::common::{Sandbox, WORKED_EXAMPLE, assert_near};

#[test]
fn a_broken_line_costs_one_diagnostic_and_is_shown_under_its_source() {
    let sandbox =
        Sandbox::new(&[("a.req", &WORKED_EXAMPLE.replace("Release: 1.0", "Share: lots"))]);
    let found = sandbox.run(&["check", "--format", "json"]).json()["diagnostics"].take();
    assert_eq!(found.as_array().unwrap().len(), 1);
    assert_eq!((&found[0]["line"], &found[0]["column"]), (&24.into(), &10.into()));
    assert!(sandbox.run(&["check"]).stdout.contains("24 |   Share: lots\n   |          ^^^^"));
    let run = sandbox.run(&["estimate"]);
    assert_eq!(run.status, 1);
    assert!(run.stdout.contains("a.req:22: the figures of UC-3 Borrow a book"), "{run:?}");
    assert_near(&sandbox.estimate()["hours"]["estimate"], 119.09, 5e-3);
}

#[test]
fn a_path_that_cannot_be_used_is_named_with_what_to_do() {
    let sandbox = Sandbox::new(&[("empty/notes.txt", ""), ("p/good.req", "Use case: A")]);
    sandbox.write("p/latin.req", b"Use case: B\n  Actors: Caf\xe9");
    for (path, message) in [
        ("nowhere", "nowhere: no such file or folder; check the path"),
        ("empty", "empty: holds no `.req` file"),
        ("empty/notes.txt", "empty/notes.txt: has no use case"),
        ("p", "p/latin.req: line 2 is not UTF-8; save the file again as UTF-8"),
    ] {
        for command in ["check", "estimate"] {
            let run = sandbox.run(&[command, path]);
            assert!(run.status == 2 && run.stderr.contains(message), "{run:?}");
        }
    }
    assert_eq!(sandbox.estimate()["use_cases"][0]["title"], "A");
}

#[test]
fn an_empty_file_is_an_empty_project() {
    let sandbox = Sandbox::new(&[("a.req", "")]);
    assert_eq!(sandbox.run(&["estimate"]).status, 0);
    assert_near(&sandbox.estimate()["hours"]["high"], 0.0, 0.0);
}
