use crate::common::{Sandbox, WORKED_EXAMPLE};

#[track_caller]
fn assert_refused(sandbox: &Sandbox, out: &str, reason: &str) {
    let before = std::fs::read(sandbox.path().join(out)).ok();
    let run = sandbox.run(&["report", "--out", out]);
    assert!(run.status == 2 && run.stderr.contains(reason), "{run:?}");
    assert_eq!(std::fs::read(sandbox.path().join(out)).ok(), before);
}

#[test]
fn the_name_must_be_that_of_a_page_or_a_workbook() {
    let sandbox = Sandbox::new(&[("a.req", WORKED_EXAMPLE), ("folder.html/note", "")]);
    for out in ["estimate.docx", "estimate", "a.req"] {
        assert_refused(&sandbox, out, "`.html` for a page or `.xlsx`");
    }
    assert_refused(&sandbox, "estimate.pdf", "print it from a browser");
    assert_refused(&sandbox, "folder.html", "is a folder");
    assert_eq!(sandbox.run(&["report", "--out", "ESTIMATE.HTML"]).status, 0);
}

#[test]
fn a_place_that_cannot_be_written_is_named() {
    let sandbox = Sandbox::new(&[("a.req", WORKED_EXAMPLE), ("kept.html", "signed")]);
    assert_refused(&sandbox, "missing/out.html", "missing/out.html: no such file or folder");
    let kept = sandbox.path().join("kept.html");
    let mut permissions = kept.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(kept, permissions).unwrap();
    assert_refused(&sandbox, "kept.html", "read-only");
}

#[test]
fn the_history_is_never_replaced() {
    let project = "Project: P\n  History: data/past.xlsx\nUse case UC-1: Pay\n";
    let sandbox = Sandbox::new(&[("project.req", project), ("data/past.xlsx", "years of work")]);
    assert_refused(&sandbox, "data/../data/past.xlsx", "is the project's history");
}

#[cfg(unix)]
#[test]
fn a_link_to_the_specification_is_never_replaced() {
    let sandbox = Sandbox::new(&[("a.req", WORKED_EXAMPLE)]);
    std::os::unix::fs::symlink("a.req", sandbox.path().join("out.html")).unwrap();
    assert_refused(&sandbox, "out.html", "leads to a `.req` file");
}

#[test]
fn there_must_be_something_to_estimate() {
    assert_refused(&Sandbox::new(&[]), "out.html", "holds no `.req` file");
    for text in ["", "Project: Soon\n", "Use case UC-1: Pay\n  Status: dropped\n"] {
        assert_refused(&Sandbox::new(&[("a.req", text)]), "out.xlsx", "nothing to estimate");
    }
}

#[test]
fn one_of_several_projects_must_be_named() {
    let sandbox = Sandbox::new(&[("one/a.req", WORKED_EXAMPLE), ("two/a.req", WORKED_EXAMPLE)]);
    assert_refused(&sandbox, "out.html", "name one of these folders: one, two");
    assert_eq!(sandbox.run(&["report", "two", "--out", "out.html"]).status, 0);
}

#[test]
fn naming_a_file_reports_on_its_whole_project() {
    let sandbox = Sandbox::new(&[("a.req", WORKED_EXAMPLE), ("b.req", "Use case UC-9: Renew\n")]);
    let run = sandbox.run(&["report", "a.req", "--out", "out.html"]);
    assert!(run.stderr.contains("the whole project"), "{run:?}");
    assert!(sandbox.read("out.html").contains("Renew"));
}

#[test]
fn an_unreadable_file_stops_the_report() {
    let sandbox = Sandbox::new(&[("a.req", WORKED_EXAMPLE)]);
    sandbox.write("b.req", b"Use case UC-9: Caf\xe9\n");
    assert_refused(&sandbox, "out.html", "would leave out part of the project");
}

#[test]
fn errors_are_declared_on_the_page_and_by_the_status() {
    let sandbox = Sandbox::new(&[("a.req", "Use case UC-1: Pay\n  Share: half\n")]);
    assert_eq!(sandbox.run(&["report", "--out", "out.html"]).status, 1);
    assert!(sandbox.read("out.html").contains("may be wrong.</b> They are in UC-1 Pay."));
}

#[test]
fn only_a_report_is_replaced() {
    let sandbox = Sandbox::new(&[("a.req", WORKED_EXAMPLE), ("empty.html", "")]);
    sandbox.write("spec.html", "<h2>UC-1 Pay</h2><p>To be priced with reqlens.</p>");
    let mut own = rust_xlsxwriter::Workbook::new();
    own.add_worksheet().set_name("Estimate").unwrap();
    sandbox.write("own.xlsx", own.save_to_buffer().unwrap());
    for out in ["spec.html", "own.xlsx"] {
        assert_refused(&sandbox, out, "is not a report as reqlens wrote it");
    }
    for out in ["empty.html", "empty.html", "new.xlsx", "new.xlsx"] {
        assert_eq!(sandbox.run(&["report", "--out", out]).status, 0, "{out}");
    }
}

#[test]
fn a_page_that_someone_has_edited_is_kept() {
    let sandbox = Sandbox::new(&[("a.req", WORKED_EXAMPLE)]);
    sandbox.run(&["report", "--out", "out.html"]);
    let page = sandbox.read("out.html");
    for edited in [page.replace("<footer>", "<p>Agreed.</p><footer>"), page.clone() + "Agreed."] {
        sandbox.write("out.html", edited);
        assert_refused(&sandbox, "out.html", "is not a report as reqlens wrote it");
    }
    sandbox.write("out.html", page.replace('\n', "\r\n"));
    assert_eq!(sandbox.run(&["report", "--out", "out.html"]).status, 0);
}
