//! Which files count, and changes that reach the server through the disk.

use std::fs;

use serde_json::json;

use crate::client::{Client, cursor};
use crate::common::Sandbox;
use crate::{BORROW, editor};

fn numbered(number: usize) -> String {
    BORROW.replace("UC-1: Borrow a book", &format!("UC-{number}: Borrow book {number}"))
}

#[test]
fn with_no_workspace_folder_only_an_open_file_s_own_project_is_read() {
    let sandbox = Sandbox::new(&[
        ("one/a.req", BORROW),
        ("one/b.req", BORROW),
        ("one/sub/c.req", BORROW),
        ("d.req", "x"),
    ]);
    let mut client = sandbox.spawn();
    client.initialize(json!({"capabilities": {}, "rootUri": null}));
    assert!(client.totals().is_empty());
    let uri = sandbox.open(&mut client, "one/a.req");
    client.expect(|client| client.shows(&sandbox.uri("one/b.req"), "duplicate-id"), true);
    assert_eq!((client.totals().len(), client.published.len()), (1, 2));
    client.close(&uri);
    client.expect(|client| client.diagnostics(&sandbox.uri("one/b.req")).len(), 0);
    assert!(client.totals().is_empty());
}

#[test]
fn two_roots_keep_their_own_settings_and_ids() {
    let rated = |hours| {
        Sandbox::new(&[(
            "project.req",
            &format!("Project: P\n  Rate: {hours} h per UCP\n{BORROW}"),
        )])
    };
    let (one, other) = (rated(10), rated(30));
    let mut client = one.spawn();
    client.initialize(editor(&[one.uri(""), other.uri("")], json!({})));
    for sandbox in [&one, &other] {
        let uri = sandbox.open(&mut client, "project.req");
        assert_eq!(client.fresh_diagnostics(&uri).len(), 2);
        assert_eq!(client.lenses(&uri)[0], format!("P: {}", sandbox.total()));
        client.close(&uri);
    }
    let removed = json!({"added": [], "removed": [{"uri": one.uri(""), "name": "one"}]});
    client.notify("workspace/didChangeWorkspaceFolders", json!({"event": removed}));
    client.expect(Client::totals, [other.total()]);
}

#[test]
fn a_file_that_changed_on_disk_is_picked_up_by_the_next_open_or_save() {
    let sandbox = Sandbox::new(&[("a.req", BORROW), ("b.req", ""), ("c.req", "")]);
    let (mut client, a) = sandbox.edit("a.req");
    client.fresh_diagnostics(&a);
    sandbox.write("b.req", numbered(2));
    client.save(&a);
    assert_eq!(client.totals(), [sandbox.total()]);
    sandbox.write("new.req", numbered(3));
    sandbox.open(&mut client, "c.req");
    assert_eq!(client.totals(), [sandbox.total()]);
}

#[test]
fn with_no_word_from_the_editor_a_change_on_disk_is_still_noticed() {
    let sandbox = Sandbox::new(&[("a.req", BORROW)]);
    let (mut client, a) = sandbox.edit("a.req");
    client.fresh_diagnostics(&a);
    sandbox.write("b.req", numbered(2));
    client.expect(Client::totals, [sandbox.total()]);
}

#[test]
fn a_deleted_file_s_diagnostics_are_cleared() {
    let sandbox = Sandbox::new(&[("a.req", BORROW), ("b.req", BORROW)]);
    let (mut client, b) = (sandbox.serve(), sandbox.uri("b.req"));
    client.expect(|client| client.count("client/registerCapability"), 1);
    client.expect(|client| client.shows(&b, "duplicate-id"), true);
    assert!(!client.shows(&b, "estimate"), "hints are for open files");
    fs::remove_file(sandbox.path().join("b.req")).unwrap();
    client.watched(&b, 3);
    client.expect(|client| client.diagnostics(&b).len(), 0);
    assert_eq!(client.totals(), [sandbox.total()]);
}

#[test]
fn an_edit_mends_a_closed_file_and_closing_unsaved_breaks_it_again() {
    let sandbox = Sandbox::new(&[("a.req", BORROW), ("b.req", BORROW)]);
    let ((mut client, a), b) = (sandbox.edit("a.req"), sandbox.uri("b.req"));
    client.expect(|client| client.shows(&b, "duplicate-id"), true);
    client.edit(&a, (0, 12), (0, 13), "2");
    client.expect(|client| client.shows(&b, "duplicate-id"), false);
    client.close(&a);
    client.expect(
        |client| (client.shows(&b, "duplicate-id"), client.shows(&a, "estimate")),
        (true, false),
    );
}

#[test]
fn a_project_file_that_comes_or_goes_regroups_open_and_closed_files() {
    let sandbox = Sandbox::new(&[("a/a.req", BORROW), ("b/b.req", BORROW)]);
    let (mut client, _) = sandbox.edit("a/a.req");
    let state = |client: &mut Client| {
        (client.totals().len(), client.shows(&sandbox.uri("b/b.req"), "duplicate-id"))
    };
    client.expect(state, (2, false));
    sandbox.write("project.req", "Project: Both\n");
    client.expect(state, (1, true));
    fs::remove_file(sandbox.path().join("project.req")).unwrap();
    client.expect(state, (2, false));
}

#[test]
fn a_file_that_cannot_be_read_is_named_and_the_total_says_so() {
    let sandbox = Sandbox::new(&[("a.req", BORROW)]);
    sandbox.write("b.req", b"Use case: Caf\xe9\n");
    let ((mut client, a), b) = (sandbox.edit("a.req"), sandbox.uri("b.req"));
    client.expect(|client| client.shows(&b, "unreadable-file"), true);
    assert!(client.lenses(&a)[1].ends_with("1 unreadable file left out"));
    sandbox.write("b.req", "");
    client.watched(&b, 2);
    client.expect(|client| client.shows(&b, "unreadable-file"), false);
}

#[test]
fn a_large_project_is_recounted_after_edits_to_its_glossary() {
    let use_cases: String = (1..=400).map(numbered).collect();
    let sandbox =
        Sandbox::new(&[("a.req", &use_cases), ("project.req", "Glossary:\n  Entity: \n")]);
    let (mut client, uri) = sandbox.edit("project.req");
    let before = client.totals();
    for (column, letter) in (10..).zip("Loan, Books".chars()) {
        client.edit(&uri, (1, column), (1, column), &letter.to_string());
        client.lenses(&uri);
    }
    sandbox.write("project.req", "Glossary:\n  Entity: Loan, Books\n");
    assert_ne!(before, [sandbox.total()]);
    client.expect(Client::totals, [sandbox.total()]);
    client.expect(|client| client.count("workspace/semanticTokens/refresh") > 0, true);

    // A rename must not miss a name that the recount has yet to reach.
    client.edit(&uri, (2, 0), (2, 0), "  Actor: Member\n");
    let mut params = cursor(&uri, (2, 10));
    params["newName"] = json!("Reader");
    let edits =
        client.request("textDocument/rename", params)["changes"][sandbox.uri("a.req")].take();
    assert_eq!(edits.as_array().unwrap().len(), 800);
}
