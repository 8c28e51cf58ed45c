//! Order, back-pressure, cancelling and leaving.

use std::time::Duration;

use serde_json::{Value, json};

use crate::BORROW;
use crate::common::{Sandbox, WORKED_EXAMPLE};

fn borrow() -> Sandbox {
    Sandbox::new(&[("a.req", BORROW)])
}

#[test]
fn the_process_ends_on_exit_with_its_input_still_open() {
    let sandbox = borrow();
    for (shuts_down, status) in [(true, 0), (false, 1)] {
        let (mut client, uri) = sandbox.edit("a.req");
        client.fresh_diagnostics(&uri);
        if shuts_down {
            client.request("shutdown", Value::Null);
        }
        client.notify("exit", Value::Null);
        assert_eq!(client.exit_status().code(), Some(status));
    }
}

#[test]
fn the_process_ends_when_the_editor_is_gone() {
    let sandbox = borrow();
    let (mut client, _) = sandbox.edit("a.req");
    client.close_input();
    assert_eq!(client.exit_status().code(), Some(1));
}

#[test]
fn each_request_in_a_burst_sees_exactly_the_edits_before_it() {
    let sandbox = Sandbox::new(&[("a.req", "Use case: ")]);
    let (mut client, uri) = sandbox.edit("a.req");
    let mut title = String::new();
    let mut expected = std::collections::BTreeMap::new();
    for letter in ('a'..='z').cycle().take(200) {
        let end = (0, 10 + title.len() as u32);
        client.edit(&uri, end, end, &letter.to_string());
        title.push(letter);
        let id = client.ask("textDocument/documentSymbol", json!({"textDocument": {"uri": uri}}));
        expected.insert(id, title.clone());
    }
    while !expected.is_empty() {
        let answer = client.wait_for(|message| message["result"].is_array());
        assert_eq!(
            answer["result"][0]["name"],
            expected.remove(&answer["id"].as_u64().unwrap()).unwrap()
        );
    }
}

#[test]
fn a_burst_of_500_edits_is_answered_by_a_client_that_neither_reads_nor_replies() {
    let sandbox = Sandbox::new(&[("a.req", WORKED_EXAMPLE), ("b.req", "")]);
    let (mut client, uri) = sandbox.edit("b.req");
    client.answers_requests = false;
    let mut last = 0;
    // Nothing is read until all is written, which is more than the pipes and queues hold.
    for line in 0..500 {
        client.edit(&uri, (line, 0), (line, 0), &format!("Work W-{line}: {}\n", "x".repeat(200)));
        for _ in 0..3 {
            last = client.ask("reqlens/overview", json!({"totalsOnly": true}));
        }
    }
    assert!(client.response(last)["result"].is_object());
    assert_eq!(client.lenses(&uri).len(), 501);
    let is_estimate = |diagnostic: &&Value| diagnostic["code"] == "estimate";
    assert_eq!(client.fresh_diagnostics(&uri).iter().filter(is_estimate).count(), 501);
    assert!(client.count("workspace/codeLens/refresh") < 100, "refreshes are gathered");
}

#[test]
fn a_refresh_that_is_never_answered_does_not_stop_the_next() {
    let sandbox = borrow();
    let (mut client, uri) = sandbox.edit("a.req");
    client.answers_requests = false;
    client.expect(|client| client.count("workspace/codeLens/refresh"), 1);
    client.edit(&uri, (5, 0), (5, 0), "    3. The Member leaves.\n");
    client.expect(|client| client.count("workspace/codeLens/refresh"), 2);
}

#[test]
fn cancelled_unknown_and_malformed_requests_get_an_answer_and_do_no_harm() {
    let sandbox = borrow();
    let (mut client, uri) = sandbox.edit("a.req");
    for _ in 0..50 {
        let id = client.ask("textDocument/codeLens", json!({"textDocument": {"uri": uri}}));
        client.notify("$/cancelRequest", json!({"id": id}));
        let answer = client.response(id);
        assert!(answer["result"].is_array() || answer["error"]["code"] == -32800, "{answer}");
    }
    for (method, code) in
        [("no/such", -32601), ("textDocument/hover", -32602), ("workspace/executeCommand", -32602)]
    {
        let id = client.ask(method, json!({"command": "other"}));
        assert_eq!(client.response(id)["error"]["code"], code);
    }
    client.edit(&sandbox.uri("never-opened.txt"), (0, 0), (0, 0), "x");
    assert_eq!(client.about("codeLens", &sandbox.uri("never-opened.txt")), Value::Null);
    assert_eq!(client.lenses(&uri).len(), 2);
}

#[test]
fn a_client_that_states_no_abilities_is_asked_for_nothing() {
    let sandbox = borrow();
    let mut client = sandbox.spawn();
    client.initialize(json!({"capabilities": {}}));
    let uri = sandbox.open(&mut client, "a.req");
    client.expect(|client| client.count("reqlens/changed") > 0, true);
    while client.receive(Duration::from_millis(200)).is_some() {}
    assert_eq!(client.heard.keys().collect::<Vec<_>>(), ["reqlens/changed"]);
    assert_eq!(client.about("documentSymbol", &uri)[0]["location"]["uri"], uri);
}

#[test]
fn shutdown_takes_any_parameters_and_ends_the_service() {
    let sandbox = borrow();
    for params in ["", r#","params":null"#, r#","params":{}"#, r#","params":[]"#] {
        let (mut client, uri) = sandbox.edit("a.req");
        client.write(format!(r#"{{"jsonrpc":"2.0","id":"last","method":"shutdown"{params}}}"#));
        let answer = client.wait_for(|message| message["id"] == "last");
        assert_eq!(answer, json!({"jsonrpc": "2.0", "id": "last", "result": null}));
        let id = client.ask("textDocument/codeLens", json!({"textDocument": {"uri": uri}}));
        assert_eq!(client.response(id)["error"]["code"], -32600);
        client.write(format!(r#"{{"jsonrpc":"2.0","method":"exit"{params}}}"#));
        assert_eq!(client.exit_status().code(), Some(0));
    }
}

#[test]
fn initialize_comes_first_and_once_and_may_hold_anything() {
    let sandbox = borrow();
    let mut client = sandbox.spawn();
    let uri = sandbox.open(&mut client, "a.req");
    for method in ["reqlens/overview", "shutdown"] {
        let id = client.ask(method, json!({}));
        assert_eq!(client.response(id)["error"]["code"], -32002);
    }
    // Lua has one empty table, which some clients write as a list.
    let capabilities = json!({"workspace": [], "general": {"positionEncodings": 7}});
    client.initialize(json!({"capabilities": capabilities, "rootUri": sandbox.uri("")}));
    assert_eq!(
        client.request("reqlens/overview", Value::Null)["projects"][0]["summary"],
        sandbox.total()
    );
    assert!(!client.shows(&uri, "estimate"), "what came too early is dropped");
    for (method, code) in [("initialize", -32600), ("$/unknown", -32601)] {
        let id = client.ask(method, json!({"capabilities": {}}));
        assert_eq!(client.response(id)["error"]["code"], code);
    }
}

#[test]
fn a_script_that_sends_everything_and_hangs_up_gets_its_answers() {
    let sandbox = borrow();
    let mut client = sandbox.spawn();
    client.ask("initialize", json!({"rootUri": sandbox.uri("")}));
    let overview = client.ask("reqlens/overview", json!({}));
    client.ask("shutdown", Value::Null);
    client.notify("exit", Value::Null);
    client.close_input();
    assert_eq!(client.response(overview)["result"]["projects"][0]["summary"], sandbox.total());
    assert_eq!(client.exit_status().code(), Some(0));
}
