//! What a Markdown source gets, where in its text, and what is never done to it.

use serde_json::{Value, json};

use crate::client::{Client, cursor, range};
use crate::common::Sandbox;
use crate::samples::word;
use crate::{apply, find};

const SETTINGS: &str = "\
Project: P
  Sources: loans.md, *.docx

Glossary:
  Actor: Member
  Entity: Book

Plan for Borrow a book:
  Release: 1.0
";

const LOANS: &str = "\
# Loans 📚

Every book is lent for a month.

## Use case UC-1: Borrow a *book*

**Actors:** Member

**Main flow**

1. The **Member** scans 📚 a [book](https://example.org) &amp; a card.
2. The system records the loan.

**Extensions**

- **9a.** The card is invalid.

## Use case UC-2: Renew

| | |
|---|---|
| Actors | Clerk |
| Main flow | 1. The Clerk does UC-1.<br>2. The system renews it. |

# Appendix

Nothing here is a use case.
";

fn library() -> (Sandbox, Client, String) {
    let sandbox = Sandbox::new(&[("project.req", SETTINGS), ("loans.md", LOANS)]);
    let text = "Use case UC-3: Return\nActors: Member\nMain flow:\n1. The Member returns a book.";
    sandbox.write("tender.docx", word(text));
    let (client, uri) = sandbox.edit("loans.md");
    (sandbox, client, uri)
}

/// The range of `part`, which follows `before` in the source.
fn range_of(before: &str, part: &str) -> Value {
    let (line, start) = find(LOANS, &[before, part].concat());
    let [before, part] = [before, part].map(|it| it.encode_utf16().count() as u32);
    range((line, start + before), (line, start + before + part))
}

fn actions(client: &mut Client, uri: &str, at: (u32, u32), context: Value) -> Vec<Value> {
    let params = json!({"textDocument": {"uri": uri}, "range": range(at, at), "context": context});
    client.request("textDocument/codeAction", params).as_array().cloned().unwrap_or_default()
}

#[test]
fn lenses_and_findings_stand_at_their_words() {
    let (_sandbox, mut client, uri) = library();
    let lenses = client.about("codeLens", &uri);
    let ranges = Vec::from_iter(lenses.as_array().unwrap().iter().map(|it| it["range"].clone()));
    let first = range_of("case ", "UC-1: Borrow a *book");
    assert_eq!(ranges, [first.clone(), first, range_of("case ", "UC-2: Renew")]);
    let found = client.fresh_diagnostics(&uri);
    let missing = found.iter().find(|it| it["code"] == "missing-step").unwrap();
    assert_eq!(missing["range"]["start"], range_of("- **", "9")["start"]);
}

#[test]
fn the_breakdown_is_of_the_use_case_around_a_line() {
    let (_sandbox, mut client, uri) = library();
    for (part, opening) in [
        ("Every book", "P"),
        ("## Use case UC-1", "UC-1 Borrow a book"),
        ("**Main flow**", "UC-1 Borrow a book"),
        ("## Use case UC-2", "UC-2 Renew"),
        ("Nothing here", "P"),
    ] {
        let params = json!({"textDocument": {"uri": uri}, "line": find(LOANS, part).0});
        let found = client.request("reqlens/breakdown", params);
        let heading = found["value"].as_str().unwrap().lines().next().unwrap().replace('\\', "");
        assert!(heading.trim_start_matches(['#', '*', ' ']).starts_with(opening), "{heading}");
    }
}

#[test]
fn hovers_and_hints_see_through_the_markup() {
    let (_sandbox, mut client, uri) = library();
    let mut hover = |part| client.request("textDocument/hover", cursor(&uri, find(LOANS, part)));
    let says = |hover: &Value, text| hover["contents"]["value"].as_str().unwrap().contains(text);
    assert!(says(&hover("## Use case UC-1"), "main scenario"));
    let book = hover("ook](");
    assert!(says(&book, "Entity: Book"));
    assert_eq!(book["range"], range_of("[", "book"));
    for outside in ["book is lent", "example.org", "Appendix"] {
        assert_eq!(hover(outside), json!(null), "{outside}");
    }

    let params = json!({"textDocument": {"uri": uri}, "range": range((0, 0), (99, 0))});
    let hints = client.request("textDocument/inlayHint", params);
    let insert = |hint: &Value| {
        let label = hint["label"].as_str().unwrap();
        let text = format!("«{}»", if label.ends_with("USP") { "USP" } else { label });
        json!({"range": {"start": hint["position"], "end": hint["position"]}, "newText": text})
    };
    let hinted = apply(LOANS, &hints.as_array().unwrap().iter().map(insert).collect());
    for part in ["Member«USP»\n", "**Main flow**«USP»\n", "card.«transaction 1»\n", "Actors«USP» |"]
    {
        assert!(hinted.contains(part), "{part} in {hinted}");
    }
}

#[test]
fn definitions_and_references_lead_into_a_source_and_out_of_it() {
    let (sandbox, mut client, uri) = library();
    let mut ask = |method: &str, part| {
        client.request(&format!("textDocument/{method}"), cursor(&uri, find(LOANS, part)))
    };
    assert_eq!(
        ask("definition", "UC-1."),
        json!([{"uri": uri, "range": range_of("case ", "UC-1")}])
    );
    let entry = json!({"uri": sandbox.uri("project.req"), "range": range((4, 9), (4, 15))});
    assert_eq!(ask("definition", "Member**"), json!([entry]));
    let uses = [range_of(":** ", "Member"), range_of("The **", "Member")];
    assert_eq!(
        ask("references", "Member**"),
        json!(uses.map(|it| json!({"uri": uri, "range": it})))
    );
}

#[test]
fn no_request_edits_a_source_or_takes_over_its_editing() {
    let (sandbox, mut client, uri) = library();
    let mut params = cursor(&uri, find(LOANS, "Member**"));
    (params["ch"], params["newName"]) = (json!("\n"), json!("Reader"));
    for method in [
        "formatting",
        "onTypeFormatting",
        "prepareRename",
        "rename",
        "completion",
        "documentSymbol",
        "foldingRange",
        "semanticTokens/full",
    ] {
        assert_eq!(client.request(&format!("textDocument/{method}"), params.clone()), json!(null));
    }
    let mut edited = std::collections::BTreeSet::new();
    for (line, text) in (0..).zip(LOANS.lines()) {
        for column in (0..=text.len() as u32).step_by(3) {
            let context = json!({"only": ["quickfix", "refactor", "source"]});
            let all = actions(&mut client, &uri, (line, column), context);
            let changes = all.iter().filter_map(|it| it["edit"]["changes"].as_object());
            edited.extend(changes.flat_map(|it| it.keys().cloned()));
            client.request("textDocument/hover", cursor(&uri, (line, column)));
        }
    }
    assert_eq!(Vec::from_iter(edited), [sandbox.uri("project.req")]);
}

#[test]
fn only_a_use_cases_first_line_has_a_light_bulb() {
    let (_sandbox, mut client, uri) = library();
    let mut has_any = |part, trigger: u8| {
        !actions(&mut client, &uri, find(LOANS, part), json!({"triggerKind": trigger})).is_empty()
    };
    assert!(has_any("## Use case UC-2", 2) && !has_any("renews", 2) && has_any("renews", 1));
}

#[test]
fn a_word_of_a_source_can_be_added_to_the_glossary() {
    let (sandbox, mut client, uri) = library();
    let all = actions(&mut client, &uri, find(LOANS, "oan.\n"), json!({}));
    let add =
        all.iter().find(|it| it["title"] == "Add `Loan` to the glossary as an entity").unwrap();
    let edited = apply(SETTINGS, &add["edit"]["changes"][sandbox.uri("project.req")]);
    assert_eq!(edited, SETTINGS.replace("Book\n", "Book\n  Entity: Loan\n"));
}

#[test]
fn a_rename_lists_what_it_left_in_sources_and_keeps_the_plan_for_their_title() {
    let (sandbox, mut client, _) = library();
    let settings = sandbox.open(&mut client, "project.req");
    let mut params = cursor(&settings, find(SETTINGS, "Book"));
    params["newName"] = json!("Volume");
    let changes = client.request("textDocument/rename", params)["changes"].take();
    assert_eq!(changes.as_object().unwrap().len(), 1);
    assert_eq!(apply(SETTINGS, &changes[&settings]), SETTINGS.replace("Book", "Volume"));
    let message = client.heard["window/showMessage"].0["message"].as_str().unwrap();
    assert!(message.contains("loans.md:5, loans.md:11, tender.docx (UC-3 Return)."), "{message}");
}
