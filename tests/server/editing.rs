//! Each writing aid, once through the protocol. `src/ide` tests what they find.

use serde_json::{Value, json};

use crate::client::{cursor, range};
use crate::common::Sandbox;
use crate::{BORROW, apply, find};

const GLOSSARY: &str = "Glossary:\n  Actor: Member\n  Entity: Book\n";

fn library() -> Sandbox {
    Sandbox::new(&[("project.req", GLOSSARY), ("a.req", BORROW)])
}

fn with(mut params: Value, name: &str, value: Value) -> Value {
    params[name] = value;
    params
}

#[test]
fn completion_writes_a_snippet_only_for_an_editor_that_expands_them() {
    let sandbox = library();
    let mut plain = sandbox.spawn();
    plain.initialize(json!({"capabilities": {}}));
    for (mut client, format, text) in [
        (sandbox.serve(), json!(2), "Postconditions:\n\t- $0"),
        (plain, Value::Null, "Postconditions:"),
    ] {
        let uri = sandbox.open(&mut client, "a.req");
        client.edit(&uri, (5, 0), (5, 0), "  post");
        let item =
            client.request("textDocument/completion", cursor(&uri, (5, 6)))["items"][0].take();
        assert_eq!(item["textEdit"], json!({"range": range((5, 2), (5, 6)), "newText": text}));
        assert_eq!(item["insertTextFormat"], format);
    }
}

#[test]
fn enter_numbers_the_next_step() {
    let sandbox = library();
    let (mut client, uri) = sandbox.edit("a.req");
    client.edit(&uri, (4, 99), (4, 99), "\n    ");
    let params = with(cursor(&uri, (5, 4)), "options", json!({"tabSize": 2, "insertSpaces": true}));
    let edits = client.request("textDocument/onTypeFormatting", with(params, "ch", json!("\n")));
    assert_eq!(apply(&format!("{BORROW}    \n"), &edits), format!("{BORROW}    3. \n"));
}

#[test]
fn navigation_reaches_files_that_are_not_open() {
    let sandbox = library();
    let (mut client, uri) = sandbox.edit("a.req");
    let on_book = cursor(&uri, find(BORROW, "book."));
    let entry = json!({"uri": sandbox.uri("project.req"), "range": range((2, 10), (2, 14))});
    assert_eq!(client.request("textDocument/definition", on_book.clone()), json!([entry]));
    for (declaration, count) in [(true, 3), (false, 2)] {
        let params = with(on_book.clone(), "context", json!({"includeDeclaration": declaration}));
        assert_eq!(
            client.request("textDocument/references", params).as_array().unwrap().len(),
            count
        );
    }
    assert_eq!(
        client.request("textDocument/documentHighlight", on_book)[0]["range"],
        range((0, 24), (0, 28))
    );
    let found = client.request("workspace/symbol", json!({"query": "book"}));
    assert_eq!((&found[0]["name"], &found[1]["location"]), (&json!("UC-1 Borrow a book"), &entry));
}

#[test]
fn rename_edits_closed_files_as_they_are_now_and_explains_a_refusal() {
    let sandbox = library();
    let (mut client, uri) = sandbox.edit("project.req");
    let on_book = cursor(&uri, (2, 11));
    assert_eq!(
        client.request("textDocument/prepareRename", on_book.clone())["placeholder"],
        "Book"
    );
    let moved = format!("// 😀\r\n{}", BORROW.replace('\n', "\r\n"));
    sandbox.write("a.req", &moved);
    let changes = client
        .request("textDocument/rename", with(on_book.clone(), "newName", json!("Item")))["changes"]
        .take();
    assert_eq!(apply(GLOSSARY, &changes[&uri]), GLOSSARY.replace("Book", "Item"));
    assert_eq!(apply(&moved, &changes[sandbox.uri("a.req")]), moved.replace("a book", "an item"));

    let id = client.ask("textDocument/rename", with(on_book, "newName", json!("Member")));
    assert!(client.response(id)["error"]["message"].as_str().unwrap().contains("already names"));
}

#[test]
fn folds_tokens_and_hints_have_the_protocol_s_form() {
    let sandbox = library();
    let (mut client, uri) = sandbox.edit("a.req");
    assert_eq!(
        client.about("foldingRange", &uri),
        json!([{"startLine": 0, "endLine": 4}, {"startLine": 2, "endLine": 4}])
    );
    let tokens = client.about("semanticTokens/full", &uri)["data"].take();
    let (actor, use_case, keyword) = (0, 3, 5);
    let expected =
        [0, 0, 8, keyword, 0, 0, 9, 4, use_case, 0, 1, 2, 6, keyword, 0, 0, 8, 6, actor, 0];
    assert_eq!(tokens.as_array().unwrap()[..20], expected);
    let step = json!({"textDocument": {"uri": uri}, "range": range((3, 0), (4, 0))});
    assert_eq!(client.request("textDocument/semanticTokens/range", step.clone())["data"], tokens);
    let hint = json!({"position": {"line": 3, "character": 31}, "label": "transaction 1", "paddingLeft": true});
    assert_eq!(client.request("textDocument/inlayHint", step), json!([hint]));
}

#[test]
fn formatting_keeps_comments_unknown_lines_and_line_ends_and_equals_the_command() {
    let text = "Use case UC-1: 😀\r\n// why\r\nMood:   calm\r\nSteps:\r\n1.   The user waits.\r\nUse case UC-2: B";
    let sandbox = Sandbox::new(&[("a.req", text)]);
    let (mut client, uri) = sandbox.edit("a.req");
    let params =
        json!({"textDocument": {"uri": uri}, "options": {"tabSize": 4, "insertSpaces": false}});
    let formatted = apply(text, &client.request("textDocument/formatting", params));
    sandbox.run(&["fmt"]);
    assert_eq!(formatted, sandbox.read("a.req"));
    assert_ne!(formatted, text);
    assert!(
        formatted.contains("// why\r\n  Mood:") && !formatted.replace("\r\n", "").contains('\n')
    );
}

#[test]
fn a_colon_moves_a_label_out_of_the_list_above() {
    let text = format!("{BORROW}    Release:");
    let sandbox = Sandbox::new(&[("a.req", &text)]);
    let (mut client, uri) = sandbox.edit("a.req");
    let params =
        with(cursor(&uri, (5, 12)), "options", json!({"tabSize": 2, "insertSpaces": true}));
    let edits = client.request("textDocument/onTypeFormatting", with(params, "ch", json!(":")));
    assert_eq!(apply(&text, &edits), format!("{BORROW}  Release:"));
}

#[test]
fn code_actions_are_a_line_s_fixes_a_place_s_actions_and_all_safe_fixes() {
    let text = BORROW.replace("2. The", "4. The");
    let sandbox = Sandbox::new(&[("project.req", GLOSSARY), ("a.req", &text)]);
    let (mut client, uri) = sandbox.edit("a.req");
    let mut ask = |range: Value, only: Value| {
        let params = json!({"textDocument": {"uri": uri}, "range": range, "context": {"diagnostics": [], "only": only}});
        client.request("textDocument/codeAction", params).as_array().unwrap().clone()
    };
    for only in ["quickfix", "source.fixAll"] {
        let found = ask(range((4, 0), (4, 0)), json!([only]));
        assert_eq!(found.len(), 1, "{found:?}");
        assert!(found[0]["kind"].as_str().unwrap().starts_with(only));
        assert_eq!(apply(&text, &found[0]["edit"]["changes"][&uri]), BORROW);
    }
    let (line, column) = find(&text, "loan");
    let found = ask(range((line, column), (line, column + 4)), json!(["refactor"]));
    let glossary = |action: &Value| {
        action["edit"]["changes"].get(sandbox.uri("project.req")).map(|it| apply(GLOSSARY, it))
    };
    assert!(
        found.iter().filter_map(glossary).any(|text| text.contains("Entity: Loan")),
        "{found:?}"
    );
}

#[test]
fn doubtful_mentions_are_offered_where_the_editor_can_ask_and_otherwise_listed() {
    let text = format!("{BORROW}    3. The system books a courier.\n");
    let sandbox = Sandbox::new(&[("project.req", GLOSSARY), ("a.req", &text)]);
    let rename = with(cursor(&sandbox.uri("project.req"), (2, 11)), "newName", json!("Item"));
    let (mut client, _) = sandbox.edit("project.req");
    let edits = client.request("textDocument/rename", rename.clone())["changes"].take();
    assert_eq!(apply(&text, &edits[sandbox.uri("a.req")]), text.replace("a book", "an item"));
    assert!(client.heard["window/showMessage"].0["message"].as_str().unwrap().contains("a.req:6"));

    let mut client = sandbox.spawn();
    client.initialize(json!({"capabilities": {
        "workspace": {"workspaceEdit": {"documentChanges": true, "changeAnnotationSupport": {}}},
        "textDocument": {"rename": {"honorsChangeAnnotations": true}},
    }}));
    sandbox.open(&mut client, "project.req");
    let answer = client.request("textDocument/rename", rename);
    let [closed, open] = &answer["documentChanges"].as_array().unwrap()[..] else { panic!() };
    assert_eq!(closed["textDocument"], json!({"uri": sandbox.uri("a.req"), "version": null}));
    assert_eq!(open["textDocument"]["version"], 1);
    let is_ticked = |edit: &&Value| {
        answer["changeAnnotations"][edit["annotationId"].as_str().unwrap()]["needsConfirmation"]
            != true
    };
    let ticked = closed["edits"].as_array().unwrap().iter().filter(is_ticked).cloned().collect();
    assert_eq!(apply(&text, &ticked), text.replace("a book", "an item"));
    assert!(apply(&text, &closed["edits"]).contains("system items a courier"));
}

#[test]
fn a_merge_conflict_is_named_by_the_total_and_by_a_refusal_to_rewrite() {
    let text =
        format!("{BORROW}<<<<<<< ours\n3. It ends.\n=======\n3. It stops.\n>>>>>>> theirs\n");
    let sandbox = Sandbox::new(&[("a.req", &text)]);
    let (mut client, uri) = sandbox.edit("a.req");
    assert!(client.totals()[0].ends_with("counts both sides of a merge conflict"));
    assert_eq!(client.about("formatting", &uri), json!([]));
    let params = json!({"textDocument": {"uri": uri}, "range": range((0, 0), (0, 0))});
    let fix_all = with(params, "context", json!({"only": ["source.fixAll"]}));
    assert_eq!(client.request("textDocument/codeAction", fix_all), json!([]));
    let (shown, count) = &client.heard["window/showMessage"];
    assert!(shown["message"].as_str().unwrap().contains("conflict at line 6") && *count == 2);
}

#[test]
fn a_name_enters_the_glossary_in_the_singular_and_its_file_is_saved_unless_the_user_is_at_it() {
    let text = BORROW.replace("scans a book", "scans the gift cards");
    let sandbox = Sandbox::new(&[("project.req", GLOSSARY), ("a.req", &text)]);
    let mut client = sandbox.serve_with(json!({"clientCommands": true}));
    let uri = sandbox.open(&mut client, "a.req");
    let glossary = sandbox.open(&mut client, "project.req");
    let selection = range(find(&text, "gift"), find(&text, ".\n    2."));
    let params = json!({"textDocument": {"uri": uri}, "range": selection, "context": {}});
    let action = client.request("textDocument/codeAction", params.clone())[0].take();
    assert_eq!(action["title"], "Add `Gift card` to the glossary as an entity");
    assert_eq!(action["command"]["arguments"], json!([glossary]));
    client.edit(&glossary, (0, 0), (0, 0), "// Not ready.\n");
    assert!(client.request("textDocument/codeAction", params)[0]["command"].is_null());
}

#[test]
fn a_new_step_moves_what_another_file_says_of_later_ones() {
    let other = "Use case UC-2: Renew\n  1. The Member does step 2 of UC-1.\n";
    let text = BORROW.replace("book.\n", "book.\n    \n");
    let sandbox = Sandbox::new(&[("a.req", &text), ("b.req", other)]);
    let mut client = sandbox.spawn();
    client.initialize(json!({"capabilities": {"workspace": {"applyEdit": true}}}));
    let uri = sandbox.open(&mut client, "a.req");
    let params = with(cursor(&uri, (4, 4)), "ch", json!("\n"));
    let edits = client.request("textDocument/onTypeFormatting", params.clone());
    assert!(apply(&text, &edits).ends_with("    2. \n    3. The system records the loan.\n"));
    let asked =
        client.heard["workspace/applyEdit"].0["edit"]["changes"][sandbox.uri("b.req")].clone();
    assert_eq!(apply(other, &asked), other.replace("step 2", "step 3"));

    let answer = client.request("reqlens/typed", params);
    assert_eq!((&answer["edits"], &answer["elsewhere"][sandbox.uri("b.req")]), (&edits, &asked));
    assert_eq!(client.count("workspace/applyEdit"), 1);
}

#[test]
fn a_document_that_names_a_moved_step_is_left_to_the_user_with_a_warning() {
    let text = BORROW.replace("book.\n", "book.\n    \n");
    let document =
        "# Use case UC-2: Renew\n\nMain scenario:\n\n1. The Member does step 2 of UC-1.\n";
    let settings = "Project: P\n  Sources: b.md\n";
    let sandbox = Sandbox::new(&[("project.req", settings), ("a.req", &text), ("b.md", document)]);
    let (mut client, uri) = sandbox.edit("a.req");
    let answer = client.request("reqlens/typed", with(cursor(&uri, (4, 4)), "ch", json!("\n")));
    assert!(
        apply(&text, &answer["edits"]).contains("3. The system") && answer["elsewhere"].is_null()
    );
    let shown = client.heard["window/showMessage"].0["message"].as_str().unwrap();
    assert!(shown.starts_with("`b.md` names a step that has moved"), "{shown}");
}
