//! No message ends the server, or leaves it with another text than the editor's unawares.

use serde_json::{Value, json};

use crate::BORROW;
use crate::client::{Client, range};
use crate::common::Sandbox;

impl Client {
    /// An edit in the first line whose text goes into the message as it is.
    fn edit_raw(&mut self, uri: &str, (start, end): (u32, u32), text: &[u8]) {
        let changes = json!([{"range": range((0, start), (0, end)), "text": "TEXT"}]);
        let params = json!({"textDocument": {"uri": uri, "version": 9}, "contentChanges": changes});
        let body = json!({"jsonrpc": "2.0", "method": "textDocument/didChange", "params": params});
        let body = body.to_string();
        let (before, after) = body.split_once("TEXT").unwrap();
        self.write([before.as_bytes(), text, after.as_bytes()].concat());
    }
}

#[test]
fn half_an_emoji_takes_one_column_and_joins_its_other_half() {
    let sandbox = Sandbox::new(&[("a.req", "Use case: ab")]);
    let (mut client, uri) = sandbox.edit("a.req");
    for (columns, text, title) in [
        ((11, 11), r"\ud83d", "a\u{fffd}b"),
        ((12, 13), "c", "a\u{fffd}c"),
        ((12, 12), r"\uDE00", "a😀c"),
        ((12, 13), r"\ude01", "a😁c"),
        ((12, 13), "", "a\u{fffd}c"),
        ((12, 13), "d", "a\u{fffd}d"),
        ((11, 12), r"\ude00\ud83d\ud83d\ude00é", "a\u{fffd}\u{fffd}😀éd"),
        ((11, 16), r"\\ud83d\udc00", "a\\ud83d\u{fffd}d"),
    ] {
        client.edit_raw(&uri, columns, text.as_bytes());
        assert_eq!(client.titles(&uri), [title], "after {text}");
    }
}

#[test]
fn a_byte_that_is_not_utf8_takes_one_column() {
    let sandbox = Sandbox::new(&[("a.req", "Use case: Caf bar")]);
    for encoding in ["utf-8", "utf-16"] {
        let mut client = sandbox.spawn();
        client.initialize(json!({"capabilities": {"general": {"positionEncodings": [encoding]}}}));
        let uri = sandbox.open(&mut client, "a.req");
        client.edit_raw(&uri, (13, 13), b"\xe9\xa9");
        client.edit(&uri, (0, 16), (0, 17), "c");
        assert_eq!(client.titles(&uri), ["Caf?? car"]);
    }
}

#[test]
fn what_is_no_message_gets_an_error_and_the_next_is_served() {
    let sandbox = Sandbox::new(&[("a.req", BORROW)]);
    let (mut client, uri) = sandbox.edit("a.req");
    let deep = "[".repeat(100_000);
    for (body, id, code) in [
        (&b"{not json"[..], json!(null), -32700),
        (b"", json!(null), -32700),
        (b"\xff\xfe\\", json!(null), -32700),
        (br#"{"a":"\ud8"#, json!(null), -32700),
        (deep.as_bytes(), json!(null), -32700),
        (b"[]", json!(null), -32600),
        (b"{}", json!(null), -32600),
        (br#"{"id":70,"method":5}"#, json!(70), -32600),
        (br#"{"id":"x","method":"textDocument/hover","params":7}"#, json!("x"), -32602),
    ] {
        client.write(body);
        let answer = client.wait_for(|message| message["error"].is_object());
        assert_eq!((&answer["id"], &answer["error"]["code"]), (&id, &json!(code)));
        assert_eq!(client.lenses(&uri).len(), 2);
    }
}

#[test]
fn odd_headers_are_read_and_a_wrong_length_costs_no_later_message() {
    let sandbox = Sandbox::new(&[("a.req", BORROW)]);
    let (mut client, uri) = sandbox.edit("a.req");
    let body = r#"{"jsonrpc":"2.0","id":"odd","method":"reqlens/overview"}"#;
    let (length, kind) = (body.len(), "Content-Type: application/vscode-jsonrpc; charset=utf8");
    for (header, is_read) in [
        (format!("content-length:{length}\r\n\r\n"), true),
        (format!("Content-Length:  {length} \n\n"), true),
        (format!("{kind}\r\nContent-Length: {length}\r\nX-Other: é\r\n\r\n"), true),
        (format!("\u{feff}\r\nhello\r\nContent-Length: {length}\r\n{kind}\r\n\r\n"), true),
        (format!("{kind}\r\n\r\n"), true),
        ("Content-Length: -1\r\n\r\n".to_owned(), true),
        ("Content-Length: 99999999999999999999\r\n\r\n".to_owned(), true),
        (format!("Content-Length: {}\r\n\r\n", length - 5), false),
        (format!("Content-Length: {}\r\n\r\n", length + 5), false),
    ] {
        client.write_raw(header.clone() + body);
        client.notify("$/nothing", Value::Null);
        let next = client.ask("textDocument/codeLens", json!({"textDocument": {"uri": uri}}));
        let first = client.wait_for(|message| message["method"].is_null());
        assert_eq!(first["result"].is_object(), is_read, "{header}");
        assert!(client.response(next)["result"].is_array(), "{header}");
    }
}

#[test]
fn a_document_whose_edit_cannot_be_read_is_left_out_until_its_text_comes_again() {
    let sandbox = Sandbox::new(&[("a.req", BORROW), ("b.req", "Work W-1: Move\n  Effort: 5 h\n")]);
    let (mut client, uri) = sandbox.edit("a.req");
    let other = sandbox.open(&mut client, "b.req");
    let faults: [&dyn Fn(&mut Client); 4] = [
        &|client| client.edit_raw(&uri, (0, 0), br#"a " b"#),
        &|client| client.change(&uri, json!([{"range": {"start": 3}, "text": "x"}])),
        &|client| client.change(&uri, json!([{"range": range((0, 0), (0, 0))}])),
        &|client| client.notify("textDocument/didOpen", json!({"textDocument": {"uri": uri}})),
    ];
    let saved = json!({"textDocument": {"uri": uri}, "text": BORROW});
    let remedies: [&dyn Fn(&mut Client); 3] = [
        &|client| client.notify("textDocument/didSave", saved.clone()),
        &|client| client.change(&uri, json!([{"text": BORROW}])),
        &|client| client.open(&uri, BORROW),
    ];
    for (fault, remedy) in faults.iter().zip(remedies.iter().cycle()) {
        fault(&mut client);
        client.edit(&uri, (0, 0), (0, 0), "Use case: Wrong\n");
        client.expect(|client| client.shows(&uri, "unreadable-file"), true);
        assert!(client.totals()[0].ends_with("1 unreadable file left out"));
        assert_eq!(client.about("formatting", &uri), Value::Null);
        let mut rename = crate::client::cursor(&other, (0, 6));
        rename["newName"] = json!("W-2");
        let id = client.ask("textDocument/rename", rename);
        assert!(client.response(id)["error"]["message"].as_str().unwrap().contains("`a.req`"));
        remedy(&mut client);
        client.expect(|client| client.shows(&uri, "unreadable-file"), false);
        assert_eq!(client.totals(), [sandbox.total()]);
    }
    client.write(r#"{"method":"textDocument/didChange","params":{"textDoc"#);
    assert!(client.totals()[0].ends_with("2 unreadable files left out"));
}
