//! Lenses, hints, the breakdown and the overview.

use serde_json::json;

use crate::client::{self, cursor};
use crate::common::{Sandbox, WORKED_EXAMPLE};
use crate::{BORROW, editor, find};

const UC3: &str = "93 h (21-260) · 19.1 USP · 6.4 UCP";

fn worked_example() -> Sandbox {
    Sandbox::new(&[("project.req", WORKED_EXAMPLE)])
}

#[test]
fn the_worked_example_has_its_figures_as_lenses_and_as_hints() {
    let sandbox = worked_example();
    let (mut client, uri) = sandbox.edit("project.req");
    let hints = client.fresh_diagnostics(&uri);
    let lenses = client.lenses(&uri);
    assert!(lenses[0].starts_with("Library lending: 119 h ("), "{lenses:?}");
    assert!(lenses[0].ends_with("chance of staying within 900 h"), "{lenses:?}");
    assert_eq!(lenses[1..], [UC3]);
    assert_eq!(hints.iter().map(|hint| &hint["message"]).collect::<Vec<_>>(), [&lenses[0], UC3]);
    assert_eq!(hints[1]["severity"], 4);
    assert_eq!(hints[1]["range"]["start"]["line"], find(WORKED_EXAMPLE, "Use case UC-3").0);
}

#[test]
fn one_more_step_moves_the_lens() {
    let sandbox = worked_example();
    let (mut client, uri) = sandbox.edit("project.req");
    let at = find(WORKED_EXAMPLE, "  Alternatives");
    client.edit(&uri, at, at, "    6. The system beeps.\n");
    // A step is 0.4 USP, at 2.4 h each, times the drivers' 1.098.
    assert!(client.lenses(&uri)[1].starts_with("94 h ("));
    assert!(client.lenses(&uri)[1].ends_with("19.5 USP · 6.4 UCP"));
}

#[test]
fn a_setting_picks_lenses_or_hints() {
    let sandbox = worked_example();
    let mut client = sandbox.serve_with(json!({"display": "lens"}));
    let uri = sandbox.open(&mut client, "project.req");
    assert_eq!((client.fresh_diagnostics(&uri).len(), client.lenses(&uri).len()), (0, 2));
    client.configure(json!({"display": "diagnostic"}));
    client.expect(|client| (client.diagnostics(&uri).len(), client.lenses(&uri).len()), (2, 0));
    client.configure(json!({"display": 7, "git": "maybe"}));
    assert_eq!(client.lenses(&uri).len(), 0);
}

#[test]
fn a_header_s_hover_and_a_click_on_its_lens_show_the_breakdown() {
    let sandbox = worked_example();
    let (mut client, uri) = sandbox.edit("project.req");
    let header = cursor(&uri, find(WORKED_EXAMPLE, "Use case UC-3"));
    let hover = client.request("textDocument/hover", header)["contents"].take();
    assert_eq!(hover["kind"], "markdown");
    assert!(hover["value"].as_str().unwrap().contains("| 19.133 |"), "{hover}");

    let command = client.about("codeLens", &uri)[1]["command"].take();
    client.request("workspace/executeCommand", command);
    client.expect(|client| client.count("window/showMessage"), 1);
    let shown = client.heard["window/showMessage"].0["message"].as_str().unwrap();
    assert!(
        shown.contains("92.74 h") && sandbox.run(&["explain", "UC-3"]).stdout.starts_with(shown)
    );
}

#[test]
fn an_editor_that_cannot_draw_a_table_gets_aligned_text() {
    let sandbox = worked_example();
    for (formats, kind, has_fence) in
        [(json!(["markdown"]), "markdown", true), (json!(["plaintext"]), "plaintext", false)]
    {
        let mut client = sandbox.spawn();
        client.initialize(
            json!({"capabilities": {"textDocument": {"hover": {"contentFormat": formats}}}}),
        );
        let header = cursor(
            &sandbox.open(&mut client, "project.req"),
            find(WORKED_EXAMPLE, "Use case UC-3"),
        );
        let hover = client.request("textDocument/hover", header)["contents"].take();
        let text = hover["value"].as_str().unwrap();
        assert_eq!((hover["kind"].as_str(), text.contains("```")), (Some(kind), has_fence));
        assert!(text.contains("19  19.133"), "{text}");
    }
}

#[test]
fn a_plugin_that_handles_the_click_is_not_offered_the_command() {
    let sandbox = worked_example();
    let (click, other) = ("reqlens.showBreakdown", "reqlens.goTo");
    for (own, commands) in [(true, json!([other])), (false, json!([click, other]))] {
        let capabilities = sandbox.spawn().initialize(editor(&[], json!({"clientCommands": own})));
        assert_eq!(capabilities["executeCommandProvider"]["commands"], commands);
    }
}

#[test]
fn the_overview_lists_use_cases_by_release_with_no_file_open() {
    let sandbox = worked_example();
    let overview = sandbox.serve().request("reqlens/overview", json!({}));
    let project = &overview["projects"][0];
    assert_eq!(project["root"], client::uri(sandbox.path()));
    assert_eq!(project["summary"], sandbox.total());
    assert_eq!(project["releases"][0]["name"], "1.0");
    let line = find(WORKED_EXAMPLE, "Use case UC-3").0;
    assert_eq!(
        project["releases"][0]["items"],
        json!([{"name": "UC-3 Borrow a book", "uri": sandbox.uri("project.req"), "line": line, "summary": "93 h (21-260)"}])
    );
    assert_eq!(project["releases"][1]["items"][0]["name"], "Actors");
}

#[test]
fn a_change_in_another_file_refreshes_lenses_and_hints() {
    let sandbox = Sandbox::new(&[("project.req", "Project: P\n"), ("a.req", BORROW)]);
    let (mut client, a) = sandbox.edit("a.req");
    let settings = sandbox.open(&mut client, "project.req");
    let before = client.lenses(&a);
    client.expect(|client| client.count("workspace/codeLens/refresh") > 0, true);
    client.heard.clear();

    client.edit(&settings, (1, 0), (1, 0), "  Rate: 100 h per UCP\n");
    client.expect(|client| client.count("workspace/codeLens/refresh") > 0, true);
    assert!(client.count("reqlens/changed") > 0);
    let after = client.lenses(&a);
    assert_ne!(after[0], before[0]);
    client.expect(|client| client.diagnostics(&a).iter().any(|it| it["message"] == after[0]), true);
}

#[test]
fn each_lens_opens_its_own_figures_in_plain_words() {
    let sandbox = Sandbox::new(&[("project.req", "Project: Library\n"), ("a.req", BORROW)]);
    let (mut client, uri) = sandbox.edit("a.req");
    let lenses = client.about("codeLens", &uri);
    let [own, total] = [0, 1].map(|index| {
        let arguments = &lenses[index]["command"]["arguments"];
        let params =
            json!({"textDocument": {"uri": uri}, "line": arguments[1], "of": arguments[2]});
        client.request("reqlens/breakdown", params)["value"].as_str().unwrap().to_owned()
    });
    assert!(own.starts_with("### UC-1 Borrow") && total.starts_with("### Library"), "{own}{total}");
    for term in ["USP", "UCP", "Crisp", "Fuzzy", "Base hours", "Transaction"] {
        assert!(own.split_once("words mean").unwrap().1.contains(&format!("**{term}:**")), "{own}");
    }
    assert!(total.contains("add a “Rate”") && !total.contains("Crisp"), "{total}");
}

#[test]
fn the_overview_titles_releases_and_tells_saved_changes_from_typed_ones() {
    let sandbox = Sandbox::new(&[("a.req", &format!("{BORROW}  Release: Release 2\n"))]);
    let (mut client, uri) = sandbox.edit("a.req");
    let project = |client: &mut client::Client| {
        client.request("reqlens/overview", json!({}))["projects"][0].take()
    };
    let first = project(&mut client);
    assert_eq!(first["releases"][0]["title"], "Release 2");
    client.edit(&uri, (5, 11), (5, 19), "");
    let typed = project(&mut client);
    assert_eq!(typed["releases"][0]["title"], "Release 2");
    assert_eq!(typed["diskVersion"], first["diskVersion"]);
    sandbox.write("a.req", BORROW);
    client.expect(|client| project(client)["diskVersion"] == first["diskVersion"], false);
}
