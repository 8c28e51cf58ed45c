//! An editor reports a folder that is renamed, moved or deleted by the folder's name alone.

use std::fs;

use serde_json::json;

use crate::BORROW;
use crate::client::Client;
use crate::common::Sandbox;

const CREATED: u8 = 1;
const DELETED: u8 = 3;

impl Sandbox {
    fn rename(&self, from: &str, to: &str) {
        fs::rename(self.path().join(from), self.path().join(to)).unwrap();
    }
}

/// The files that have a second `UC-1`.
fn doubled(client: &mut Client) -> Vec<String> {
    client.published.keys().filter(|uri| client.shows(uri, "duplicate-id")).cloned().collect()
}

#[test]
fn a_folder_that_is_renamed_deleted_or_moved_in_is_seen_with_no_file_open() {
    for settings in ["project.req", "v1.0/project.req", "no-project.txt"] {
        let files = [(settings, "Project: P\n"), ("v1.0/a.req", BORROW), ("v1.0/b.req", BORROW)];
        let (sandbox, outside) = (Sandbox::new(&files), Sandbox::new(&[]));
        let mut client = sandbox.serve();
        client.expect(doubled, [sandbox.uri("v1.0/b.req")]);
        let registered = &client.heard["client/registerCapability"].0["registrations"][0];
        assert_eq!(registered["registerOptions"]["watchers"], json!([{"globPattern": "**/*"}]));

        sandbox.rename("v1.0", "new");
        client.watched(&sandbox.uri("v1.0"), DELETED);
        client.watched(&sandbox.uri("new"), CREATED);
        client.expect(doubled, [sandbox.uri("new/b.req")]);
        client.expect(Client::totals, [sandbox.total()]);

        fs::rename(sandbox.path().join("new"), outside.path().join("away")).unwrap();
        client.watched(&sandbox.uri("new"), DELETED);
        client.expect(|client| doubled(client).len(), 0);

        fs::rename(outside.path().join("away"), sandbox.path().join("back")).unwrap();
        client.watched(&sandbox.uri("back"), CREATED);
        client.expect(doubled, [sandbox.uri("back/b.req")]);
    }
}

#[test]
fn with_no_word_from_the_editor_a_renamed_folder_is_still_seen() {
    let sandbox = Sandbox::new(&[("a.req", ""), ("old/a.req", BORROW), ("old/b.req", BORROW)]);
    let (mut client, _) = sandbox.edit("a.req");
    client.expect(doubled, [sandbox.uri("old/b.req")]);
    sandbox.rename("old", "new");
    client.expect(doubled, [sandbox.uri("new/b.req")]);
}

#[test]
fn a_file_that_stays_open_under_its_folder_s_old_name_is_not_counted_twice() {
    let sandbox = Sandbox::new(&[("project.req", "Project: P\n"), ("old/a.req", BORROW)]);
    let (mut client, uri) = sandbox.edit("old/a.req");
    client.fresh_diagnostics(&uri);
    sandbox.rename("old", "new");
    client.watched(&sandbox.uri("old"), DELETED);
    client.expect(Client::totals, [sandbox.total()]);
    sandbox.rename("new", "old");
    client.watched(&sandbox.uri("old"), CREATED);
    assert!(client.lenses(&uri)[1].starts_with(&format!("P: {}", sandbox.total())));
}

#[test]
fn the_history_table_is_followed_with_no_file_open() {
    let table = |rate: u32| {
        let rows = (1..9).map(|row| format!("P{row},{},{}\n", row * 100, row * 100 * rate + row));
        format!("project,base_hours,actual_hours\n{}", rows.collect::<String>())
    };
    let settings = "Project: P\n  History: data/PAST.CSV\n";
    let sandbox =
        Sandbox::new(&[("project.req", settings), ("a.req", BORROW), ("data/PAST.CSV", &table(2))]);
    let mut client = sandbox.serve();
    let mut totals = vec![sandbox.total()];
    client.expect(Client::totals, totals.clone());
    sandbox.write("data/PAST.CSV", table(3));
    client.watched(&sandbox.uri("data/PAST.CSV"), 2);
    totals.push(sandbox.total());
    client.expect(Client::totals, [sandbox.total()]);
    sandbox.rename("data", "other");
    client.watched(&sandbox.uri("data"), DELETED);
    client.expect(|client| totals.contains(&client.totals()[0]), false);
    assert_ne!(totals[0], totals[1]);
}
