//! Positions, line ends and URIs.

use serde_json::{Value, json};

use crate::client::{self, Client, range};
use crate::common::Sandbox;
use crate::{BORROW, editor};

fn range_of(client: &mut Client, uri: &str, rule: &str) -> Value {
    let found = client.fresh_diagnostics(uri).into_iter().find(|it| it["code"] == rule);
    found.unwrap_or_else(|| panic!("no {rule}"))["range"].take()
}

#[test]
fn columns_are_utf16_unless_the_client_offers_utf8() {
    let text = "Use case: 😀借书\n  Includes: 😀借书, Lost\n";
    let sandbox = Sandbox::new(&[("a.req", text)]);
    for (offered, agreed, column) in
        [(json!(null), "utf-16", 18), (json!(["utf-8", "utf-16"]), "utf-8", 24)]
    {
        let mut client = sandbox.spawn();
        let capabilities =
            client.initialize(json!({"capabilities": {"general": {"positionEncodings": offered}}}));
        assert_eq!(capabilities["positionEncoding"], agreed);
        let uri = sandbox.open(&mut client, "a.req");
        assert_eq!(
            range_of(&mut client, &uri, "undefined-use-case"),
            range((1, column), (1, column + 4))
        );
        client.edit(&uri, (1, column), (1, column + 3), "");
        assert_eq!(
            range_of(&mut client, &uri, "undefined-use-case"),
            range((1, column), (1, column + 1))
        );
    }
}

#[test]
fn only_lf_crlf_and_cr_end_lines() {
    let sandbox = Sandbox::new(&[]);
    let (mut client, uri) = (sandbox.serve(), sandbox.uri("a.req"));
    for end in ["\n", "\r\n", "\r"] {
        client.open(
            &uri,
            &format!("// a\u{c}b\u{2028}c\u{85}d{end}Use case: A{end}  Includes: Lost{end}"),
        );
        assert_eq!(range_of(&mut client, &uri, "undefined-use-case"), range((2, 12), (2, 16)));
        client.edit(&uri, (1, 10), (1, 99), "B");
        assert_eq!(client.titles(&uri), ["B"]);
        assert_eq!(range_of(&mut client, &uri, "undefined-use-case"), range((2, 12), (2, 16)));
    }
}

#[test]
fn a_byte_order_mark_takes_a_column_and_changes_no_figure() {
    let marked = format!("\u{feff}{BORROW}");
    let sandbox = Sandbox::new(&[("a.req", &marked)]);
    let (mut client, uri) = sandbox.edit("a.req");
    assert_eq!(range_of(&mut client, &uri, "estimate")["start"]["character"], 1);
    assert_eq!(client.totals(), [sandbox.total()]);
}

#[test]
fn ranges_that_are_reversed_past_the_end_or_inside_a_character_are_taken_kindly() {
    let sandbox = Sandbox::new(&[("a.req", "Use case: a😀bcd")]);
    let (mut client, uri) = sandbox.edit("a.req");
    client.edit(&uri, (0, 15), (0, 13), "X");
    client.edit(&uri, (0, 12), (0, 12), "Y");
    client.edit(&uri, (7, 0), (u32::MAX, u32::MAX), "Z");
    assert_eq!(client.titles(&uri), ["aY😀XdZ"]);
    let changes =
        json!([{"text": "Use case: New"}, {"range": range((0, 13), (0, 13)), "text": "er"}]);
    client.change(&uri, changes);
    assert_eq!(client.titles(&uri), ["Newer"]);
    assert!(client.request("textDocument/hover", client::cursor(&uri, (9, 9))).is_object());
}

#[test]
fn a_drive_is_one_in_any_spelling_and_answers_keep_the_client_s() {
    let sandbox = Sandbox::new(&[]);
    let mut client = sandbox.serve();
    let opened = "file:///c%3A/reqlens-test/a.req";
    client.open(opened, BORROW);
    client.edit("file:///C:/reqlens-test/a.req", (0, 15), (0, 21), "Lend");
    assert!(!client.fresh_diagnostics(opened).is_empty());
    assert_eq!(client.titles("file:///c:/reqlens-test/a.req"), ["UC-1 Lend a book"]);
    assert_eq!(client.published.keys().collect::<Vec<_>>(), [opened]);
    client.open("file:///C:/reqlens-test/b.req", BORROW);
    client.expect(|client| client.shows("file:///C:/reqlens-test/b.req", "duplicate-id"), true);
}

#[test]
fn folders_may_have_a_space_a_hash_a_percent_sign_and_an_accent() {
    let folder = "my #1 100%25 café";
    let (a, b) = (format!("{folder}/a.req"), format!("{folder}/b.req"));
    let sandbox = Sandbox::new(&[(&a, BORROW), (&b, BORROW)]);
    let (mut client, _) = sandbox.edit(&a);
    assert!(sandbox.uri(&b).ends_with("/my%20%231%20100%2525%20caf%C3%A9/b.req"));
    client.expect(|client| client.shows(&sandbox.uri(&b), "duplicate-id"), true);
    assert_eq!(client.totals(), [sandbox.total()]);

    // Neovim writes its escapes in lower case. The old spelling must not keep a second copy.
    let respelled = sandbox.uri(&b).replace("%C3%A9", "%c3%a9");
    client.open(&respelled, BORROW);
    let shown = |client: &mut Client| {
        [&respelled, &sandbox.uri(&b)].map(|uri| client.shows(uri, "duplicate-id"))
    };
    client.expect(shown, [true, false]);
}

#[cfg(unix)]
#[test]
fn a_workspace_behind_a_link_is_named_through_the_link() {
    let sandbox = Sandbox::new(&[("real/a.req", BORROW), ("real/b.req", BORROW)]);
    std::os::unix::fs::symlink("real", sandbox.path().join("link")).unwrap();
    let mut client = sandbox.spawn();
    client.initialize(editor(&[sandbox.uri("link")], json!({})));
    sandbox.open(&mut client, "link/a.req");
    client.expect(|client| client.shows(&sandbox.uri("link/b.req"), "duplicate-id"), true);
    assert_eq!(client.totals(), [sandbox.total()]);
}

#[test]
fn untitled_and_nameless_documents_are_checked_alone() {
    let sandbox = Sandbox::new(&[("a.req", BORROW)]);
    let (mut client, _) = sandbox.edit("a.req");
    for uri in ["untitled:Untitled-1", "untitled:Untitled-2", "file://", &sandbox.uri("notes.txt")]
    {
        client.open(uri, BORROW);
        assert_eq!(
            client.fresh_diagnostics(uri).iter().map(|it| &it["code"]).collect::<Vec<_>>(),
            ["estimate"; 2]
        );
        assert!(client.lenses(uri)[1].starts_with(&format!("Untitled: {}", sandbox.total())));
    }
    assert_eq!(client.totals(), [sandbox.total()]);
    client.close("untitled:Untitled-1");
    client.expect(|client| client.diagnostics("untitled:Untitled-1").len(), 0);
}

#[test]
fn a_document_past_a_limit_is_refused_with_the_reason_until_it_is_mended() {
    let sandbox = Sandbox::new(&[]);
    let (mut client, uri) = (sandbox.serve(), sandbox.uri("a.req"));
    for (length, reason) in [(32 << 20, "limit of 32 MiB"), (200_000, "line 6 is longer")] {
        client.open(&uri, &format!("{BORROW}{}", "x".repeat(length)));
        assert!(client.fresh_diagnostics(&uri)[0]["message"].as_str().unwrap().contains(reason));
        assert!(client.lenses(&uri).is_empty());
        assert!(client.totals()[0].ends_with("1 unreadable file left out"));
    }
    client.edit(&uri, (5, 0), (6, 0), "");
    assert_eq!(client.lenses(&uri).len(), 2);
}
