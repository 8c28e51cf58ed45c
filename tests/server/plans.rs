//! `Plan for` blocks: writing one, and what the editor shows for it.

use serde_json::{Value, json};

use crate::client::{Client, cursor, range};
use crate::common::Sandbox;
use crate::samples::{markdown, word};
use crate::{BORROW, apply, find};

const SETTINGS: &str = "Project: P\n  Sources: a.md\n";

/// The action about the plan of the use case at a line.
fn plan_action(client: &mut Client, uri: &str, line: u32) -> Option<Value> {
    let params = json!({"textDocument": {"uri": uri}, "range": range((line, 0), (line, 0))});
    let all = client.request("textDocument/codeAction", params);
    all.as_array().unwrap().iter().find(|it| it["command"]["command"] == "reqlens.goTo").cloned()
}

/// Where an action takes the user.
fn destination(client: &mut Client, action: &Value) -> (Value, Value) {
    client.request("workspace/executeCommand", action["command"].clone());
    let shown = &client.heard["window/showDocument"].0;
    (shown["uri"].clone(), shown["selection"].clone())
}

#[test]
fn an_action_writes_the_first_plan_below_the_settings_and_then_goes_to_it() {
    let text = format!("# Loans\n\n{}", markdown([1]));
    let sandbox = Sandbox::new(&[("project.req", SETTINGS), ("a.md", &text)]);
    let (mut client, uri) = sandbox.edit("a.md");
    assert_eq!(plan_action(&mut client, &uri, 0), None);
    let (action, settings) =
        (plan_action(&mut client, &uri, 2).unwrap(), sandbox.uri("project.req"));
    assert_eq!(action["title"], "Write \"Plan for UC-1: Goal 1\" in project.req");
    let written = apply(SETTINGS, &action["edit"]["changes"][&settings]);
    assert_eq!(written, format!("{SETTINGS}\nPlan for UC-1: Goal 1\n  Release: \n"));
    assert_eq!(destination(&mut client, &action), (json!(settings), range((4, 11), (4, 11))));

    client.open(&settings, &written);
    assert!(client.fresh_diagnostics(&settings).iter().all(|it| it["code"] == "estimate"));
    let action = plan_action(&mut client, &uri, 6).unwrap();
    assert_eq!(
        (&action["title"], &action["edit"]),
        (&json!("Go to its plan in project.req"), &json!(null))
    );
    assert_eq!(destination(&mut client, &action), (json!(settings), range((3, 0), (3, 0))));
}

#[test]
fn a_plan_joins_the_others_in_their_language_and_by_a_name_that_is_unique() {
    let text = markdown([1, 2, 2, 3, 3]).replacen("Goal 2", "Pay", 1);
    let plans = "Plan für UC-1:\r\n  Release: 1\r\n\r\n// Later\r\nGlossar:\r\n";
    let settings = format!("{SETTINGS}  Language: de\n");
    let sandbox =
        Sandbox::new(&[("project.req", &settings), ("plans.req", plans), ("a.md", &text)]);
    let (mut client, uri) = sandbox.edit("a.md");
    let action = plan_action(&mut client, &uri, 7).unwrap();
    let written = apply(plans, &action["edit"]["changes"][sandbox.uri("plans.req")]);
    assert!(written.contains("1\r\n\r\nPlan für Pay:\r\n  "), "{written}");
    assert!(written.ends_with(": \r\n\r\n// Later\r\nGlossar:\r\n"), "{written}");
    assert_eq!(plan_action(&mut client, &uri, 21), None);
}

/// What each offer at the end of `text` writes.
fn offered(client: &mut Client, uri: &str, text: &str) -> Vec<String> {
    client.open(uri, text);
    let found =
        client.request("textDocument/completion", cursor(uri, find(&format!("{text}^"), "^")));
    let items = found["items"].as_array().unwrap().iter();
    items.map(|it| it["textEdit"]["newText"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn completion_offers_the_items_with_no_plan_and_then_a_plans_fields() {
    let settings =
        "Project: P\n  Sources: a.docx\nUse case UC-5: Own\nPlan for UC-2:\n  Release: 1.0\n";
    let sandbox = Sandbox::new(&[("project.req", settings)]);
    let others = [("UC-1: Borrow", "UC-2: Read"), (" UC-1: Borrow", ": Return")];
    let [second, third] = others.map(|(old, new)| BORROW.replace(old, new));
    sandbox.write("a.docx", word(&[BORROW, &second, &third].concat()));
    let (mut client, uri) = (sandbox.serve(), sandbox.uri("plans.req"));
    for (text, expected) in [
        ("Plan for ", &["UC-1: Borrow a book", "Return a book:", "UC-5: Own"][..]),
        ("Plan for borr", &["UC-1: Borrow a book"]),
        ("Plan f", &["Plan for $1:\n\tRelease: $0"]),
        ("Plan for UC-1:\n  Sha", &["Share: "]),
        ("Work: Move\n  Effort: 9 h\n\nPlan for Return a book:\n  Sha", &["Share: "]),
        ("Plan for UC-1:\n  Release: 1", &["1.0"]),
    ] {
        assert_eq!(offered(&mut client, &uri, text), expected, "{text}");
    }
}

#[test]
fn a_plan_shows_its_items_figures_and_each_leads_to_the_other() {
    let plans =
        "Plan for UC-2:\n  Share: 50%\n  Allow: missing-step\n\nPlan for Goal 1:\n  Release: 1\n";
    let text = markdown(1..=2);
    let sandbox = Sandbox::new(&[("project.req", SETTINGS), ("plans.req", plans), ("a.md", &text)]);
    let (mut client, source) = sandbox.edit("a.md");
    let uri = sandbox.open(&mut client, "plans.req");
    let [whole, total, half] = client.lenses(&source).try_into().unwrap();
    assert_ne!(whole, half);
    assert_eq!(client.lenses(&uri), [half.clone(), total, whole]);
    let outline = client.about("documentSymbol", &uri);
    assert_eq!(client.titles(&uri), ["Plan for UC-2", "Plan for Goal 1"]);
    assert!(half.starts_with(outline[0]["detail"].as_str().filter(|it| !it.is_empty()).unwrap()));
    for (at, part) in [((0, 2), "Goal 2"), ((1, 3), "still to build"), ((2, 12), "missing")] {
        let hover = client.request("textDocument/hover", cursor(&uri, at));
        assert!(hover["contents"]["value"].as_str().unwrap().contains(part), "{hover}");
    }
    let params = json!({"textDocument": {"uri": uri}, "range": range((0, 0), (9, 0))});
    let hints = client.request("textDocument/inlayHint", params);
    assert_eq!((&hints[0]["label"], &hints[1]), (&json!("Goal 2"), &json!(null)));

    let mut definition = |uri, at| client.request("textDocument/definition", cursor(uri, at));
    assert_eq!(definition(&uri, (0, 10)), json!([{"uri": source, "range": range((7, 3), (7, 7))}]));
    assert_eq!(definition(&source, (0, 9)), json!([{"uri": uri, "range": range((4, 9), (4, 15))}]));
}

#[test]
fn a_plan_follows_a_rename_and_an_id_in_a_source_is_reported() {
    let own = "Glossary:\n  Entity: Book\nUse case UC-5: Book a room\nUse case UC-6: Lend a book\n\
               Plan for UC-5: Book a room\nPlan for Lend a book:\n  Release: 1\n\
               Use case UC-7: Shelve a book\nPlan for UC-7: Shelve a book\nPlan for UC-1:\n";
    let sandbox =
        Sandbox::new(&[("project.req", SETTINGS), ("b.req", own), ("a.md", &markdown([1]))]);
    let (mut client, uri) = sandbox.edit("b.req");
    for (part, new, expected) in [
        ("UC-5", "UC-50", own.replace("UC-5", "UC-50")),
        ("Lend", "Hand out", own.replace("Lend a book", "Hand out")),
        ("Shelve", "Store", own.replace("Shelve a book", "Store")),
        ("Book", "Tome", own.replace("Book\n", "Tome\n").replace("a book", "a tome")),
        ("UC-1", "UC-9", own.replace("UC-1", "UC-9")),
    ] {
        assert!(!client.heard.values().any(|it| it.0.to_string().contains("a.md")));
        let mut params = cursor(&uri, find(own, part));
        params["newName"] = json!(new);
        let changes = client.request("textDocument/rename", params)["changes"].take();
        assert_eq!((apply(own, &changes[&uri]), changes.as_object().unwrap().len()), (expected, 1));
    }
    let message = client.heard["window/showMessage"].0["message"].as_str().unwrap();
    assert!(message.contains("`UC-1` was left in a.md:1. Change it there too"), "{message}");
}
