//! The log says what the server does and why something failed, in none of the user's words.

use serde_json::json;

use crate::client::cursor;
use crate::common::Sandbox;

#[test]
fn the_log_names_what_happened_and_quotes_no_text() {
    let text = "Use case UC-1: Secret\nUse case UC-2: Other secret\n";
    let sandbox = Sandbox::new(&[("a.req", text)]);
    let (mut client, uri) = sandbox.edit("a.req");
    client.lenses(&uri);
    client.notify("$/setTrace", json!({"value": "verbose"}));
    let mut rename = cursor(&uri, (0, 16));
    rename["newName"] = json!("Other secret");
    let id = client.ask("textDocument/rename", rename);
    assert!(client.response(id)["error"]["message"].as_str().unwrap().contains("secret"));
    client.change(&uri, json!("secret"));
    client.write(r#"{"secret"#);
    for line in [
        concat!("reqlens ", env!("CARGO_PKG_VERSION")),
        "searching for projects took",
        "files on the disk: 1",
        "textDocument/rename took",
        "textDocument/didChange failed: the parameter `/contentChanges` is missing or wrong",
        "a.req is left out",
        "a message was skipped: it is not JSON",
    ] {
        client.expect(|client| client.has_logged(line), true);
    }
    assert!(!client.has_logged("ecret") && !client.has_logged("codeLens"), "{:?}", client.log);
}
