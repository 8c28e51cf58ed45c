//! A history and actual hours move the lenses, and nothing waits for a fit.

use std::fmt::Write;

use crate::BORROW;
use crate::client::Client;
use crate::common::Sandbox;

const SETTINGS: &str = "Project: P\n  History: past.csv\n";

fn history(rows: u32, rate: u32) -> String {
    let mut table = "project,base_hours,actual_hours,security\n".to_owned();
    for row in 0..rows {
        let base = 100 + row * 37 % 900;
        writeln!(table, "P{row},{base},{},{}", base * rate + row * 13 % 90, row % 6).unwrap();
    }
    table
}

#[test]
fn saving_the_history_table_moves_the_lenses_with_no_word_from_the_editor() {
    let sandbox = Sandbox::new(&[
        ("project.req", SETTINGS),
        ("a.req", BORROW),
        ("past.csv", &history(12, 1)),
    ]);
    let (mut client, uri) = sandbox.edit("a.req");
    client.expect(Client::totals, [sandbox.total()]);
    let before = client.lenses(&uri);
    sandbox.write("past.csv", history(12, 3));
    client.expect(Client::totals, [sandbox.total()]);
    assert_ne!(client.lenses(&uri)[0], before[0]);
}

#[test]
fn naming_a_history_or_typing_an_actual_moves_the_other_lenses() {
    let sandbox = Sandbox::new(&[
        ("project.req", "Project: P\n"),
        ("a.req", BORROW),
        ("past.csv", &history(12, 3)),
    ]);
    let (mut client, a) = sandbox.edit("a.req");
    let settings = sandbox.open(&mut client, "project.req");
    let mut text = "Project: P\n".to_owned();
    for typed in
        ["  History: past.csv\n", "Use case UC-2: Done\n  1. The user waits.\n  Actual: 30 h\n"]
    {
        let before = client.lenses(&a).remove(0);
        client.edit(&settings, (99, 0), (99, 0), typed);
        text += typed;
        sandbox.write("project.req", &text);
        client.expect(Client::totals, [sandbox.total()]);
        assert_ne!(client.lenses(&a)[0], before);
    }
}

#[test]
fn edits_are_answered_while_a_slow_model_is_fitted() {
    let settings = format!("{SETTINGS}  Model: analogy-firefly\n");
    let sandbox = Sandbox::new(&[
        ("project.req", &settings),
        ("a.req", BORROW),
        ("past.csv", &history(5000, 2)),
    ]);
    let (mut client, uri) = sandbox.edit("a.req");
    let before = client.lenses(&uri);
    client.edit(&uri, (5, 0), (5, 0), "    3. The Member leaves.\n");
    let after = client.lenses(&uri);
    assert_ne!(after[0], before[0]);
    assert!(after[1].ends_with("calibrating…"), "{after:?}");
}
