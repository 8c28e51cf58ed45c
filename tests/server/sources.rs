//! Which documents are part of a project, as they and its `Sources` change.

use serde_json::json;

use crate::client::Client;
use crate::common::Sandbox;
use crate::samples::{markdown, word};
use crate::{BORROW, find};

const SETTINGS: &str = "Project: P\n  Sources: docs\n";

fn repository(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new(files);
    sandbox.git("init -qb main");
    sandbox
}

/// Each diagnostic of this rule as "line:column message".
fn shown(client: &Client, uri: &str, rule: &str) -> Vec<String> {
    let all = client.diagnostics(uri).into_iter().filter(|it| it["code"] == rule);
    all.map(|it| {
        let start = &it["range"]["start"];
        format!("{}:{} {}", start["line"], start["character"], it["message"].as_str().unwrap())
    })
    .collect()
}

#[test]
fn the_total_is_the_command_lines_as_sources_come_change_and_go() {
    let sandbox = Sandbox::new(&[("project.req", SETTINGS), ("docs/a.md", &markdown([1]))]);
    let mut client = sandbox.serve();
    let mut totals = vec![sandbox.total()];
    assert_eq!(client.totals(), totals);
    let html = "<h2>Use case UC-8: Pay</h2><p>Main flow:</p><ol><li>The Member pays.</li></ol>";
    for (path, bytes, change) in [
        ("docs/a.md", markdown(1..=2).into_bytes(), 2),
        ("docs/b.docx", word(&BORROW.replace("UC-1", "UC-6")), 1),
        ("docs/c.txt", BORROW.replace("UC-1", "UC-7").into_bytes(), 1),
        ("docs/more/d.html", html.into(), 1),
    ] {
        sandbox.write(path, bytes);
        client.watched(&sandbox.uri(path), change);
        assert_eq!(client.totals(), [sandbox.total()], "{path}");
        assert!(!totals.contains(&sandbox.total()), "{path}");
        totals.push(sandbox.total());
    }
    std::fs::remove_dir_all(sandbox.path().join("docs/more")).unwrap();
    client.watched(&sandbox.uri("docs/more"), 3);
    assert_eq!(client.totals(), [totals[3].clone()]);
}

#[test]
fn an_unsaved_source_counts_until_it_is_closed() {
    let sandbox = Sandbox::new(&[("project.req", SETTINGS), ("docs/a.md", &markdown([1]))]);
    let (mut client, uri) = sandbox.edit("docs/a.md");
    let saved = sandbox.total();
    // A picture may be written out in a line that no `.req` file could have.
    let picture = format!("![](data:image/png;base64,{})\n", "A".repeat(200_000));
    client.edit(&uri, (7, 0), (7, 0), &(markdown([2]) + &picture));
    let new = sandbox.uri("docs/new.md");
    client.open(&new, &markdown([3]));
    let edited = client.totals();
    client.close(&uri);
    client.close(&new);
    assert_eq!(client.totals(), [saved]);
    sandbox.write("docs/a.md", markdown(1..=3));
    assert_eq!(edited, [sandbox.total()]);
}

#[test]
fn an_open_document_joins_and_leaves_as_the_setting_is_typed() {
    let faulty = markdown([2]) + "**Extensions**\n\n9a. It fails.\n";
    let files = [("project.req", SETTINGS), ("docs/a.md", &markdown([1])), ("b.md", &faulty)];
    let sandbox = Sandbox::new(&[&files[..], &[("c.md", &faulty.replace('2', "3"))]].concat());
    let (mut client, settings) = sandbox.edit("project.req");
    let (open, closed) = (sandbox.open(&mut client, "b.md"), sandbox.uri("c.md"));
    let before = client.totals();
    assert_eq!(client.about("codeLens", &open), json!(null));
    client.edit(&open, (0, 0), (0, 0), "# Loans\n\n");

    client.edit(&settings, (1, 15), (1, 15), ", *.md");
    assert_eq!(client.about("codeLens", &open)[0]["range"]["start"]["line"], 2);
    let faults = |client: &mut Client| [&open, &closed].map(|it| client.shows(it, "missing-step"));
    client.expect(faults, [true; 2]);

    client.edit(&settings, (1, 15), (1, 21), "");
    assert_eq!((client.about("codeLens", &open), client.totals()), (json!(null), before));
    client.expect(faults, [false; 2]);
}

#[test]
fn markdown_that_is_no_source_loads_no_project_and_gets_no_answer() {
    let text = markdown([1]);
    let sandbox = repository(&[
        ("project.req", SETTINGS),
        (".gitignore", "draft.md"),
        ("README.md", &text),
        ("docs/a.md", &text),
        ("docs/draft.md", &text),
    ]);
    let mut client = sandbox.spawn();
    client.initialize(crate::editor(&[], json!({})));
    let readme = sandbox.open(&mut client, "README.md");
    client.edit(&readme, (0, 0), (0, 0), "# Read me\n");
    assert_eq!((client.about("codeLens", &readme), client.totals()), (json!(null), vec![]));
    assert!(client.published.is_empty() && !client.has_logged("following"));

    // The command line passes over what git ignores.
    let [source, draft] = ["docs/a.md", "docs/draft.md"].map(|it| sandbox.open(&mut client, it));
    assert_eq!(client.totals(), [sandbox.total()]);
    let homes = client.request("reqlens/projectsOf", json!({"uris": [readme, source, draft]}));
    assert_eq!(homes, json!([null, crate::client::uri(sandbox.path()), null]));
    let folder_of = |path| sandbox.run(&["lsp", "--project-of", path]).stdout;
    assert_eq!(folder_of("docs/a.md").trim(), sandbox.path().to_str().unwrap());
    assert_eq!(folder_of("README.md"), "");
}

#[test]
fn a_source_beside_its_project_finds_it() {
    let sandbox = repository(&[
        ("spec/project.req", "Project: P\n  Sources: ../docs, ../work, own.md\n"),
        ("spec/own.md", &markdown([1])),
        ("docs/a b.md", &markdown([2])),
        ("work/twin.md", &markdown([1]).replace("Goal 1", "Pay")),
    ]);
    for folders in [vec![], vec![crate::client::uri(sandbox.path())]] {
        let mut client = sandbox.spawn();
        client.initialize(crate::editor(&folders, json!({})));
        let uri = sandbox.open(&mut client, "docs/a b.md");
        assert!(client.lenses(&uri)[1].starts_with(&format!("P: {}", sandbox.total())));
        // Of two use cases with one id, the same one comes second as on the command line.
        client.expect(|client| client.shows(&sandbox.uri("work/twin.md"), "duplicate-id"), true);
    }
    let check = sandbox.run(&["check", "--format", "json"]).json();
    let mut all = check["diagnostics"].as_array().unwrap().iter();
    assert_eq!(all.find(|it| it["rule"] == "duplicate-id").unwrap()["file"], "work/twin.md");
}

#[test]
fn what_sources_names_in_vain_is_shown_at_its_entry() {
    let settings = "Project: P\n  Sources: docs, tender.docx, *.pdf\n";
    let sandbox = Sandbox::new(&[
        ("project.req", settings),
        ("docs/a.md", &markdown([1])),
        ("docs/old.odt", ""),
        ("tender.docx", "no Word file"),
    ]);
    let (mut client, uri) = (sandbox.serve(), sandbox.uri("project.req"));
    let starts = |client: &mut Client| {
        let all = shown(client, &uri, "unreadable-file").into_iter();
        Vec::from_iter(all.map(|it| it.split_once(": ").unwrap().0.to_owned()))
    };
    let at = |entry, path| format!("1:{} {path}", find(settings, entry).1);
    let (idle, skipped) = (at("*.pdf", "*.pdf"), at("docs", "docs/old.odt"));
    client.expect(starts, [idle.clone(), at("tender", "tender.docx"), skipped.clone()]);
    assert!(client.totals()[0].ends_with(" · incomplete: 2 sources not fully read"));

    sandbox.write("tender.docx", word(&BORROW.replace("UC-1", "UC-2")));
    client.watched(&sandbox.uri("tender.docx"), 2);
    client.expect(starts, [idle, skipped]);
    assert!(client.totals()[0].ends_with(" · incomplete: 1 source not fully read"));
}

/// A PDF with these lines on its first page, and a picture for its second.
fn partly_scanned(text: &str) -> String {
    let typed: String =
        text.lines().map(|line| format!("({}) Tj 0 -30 Td ", line.trim())).collect();
    let stream = |it: &str| format!("<</Length {}>>stream\n{it}\nendstream", it.len());
    let objects = [
        "<</Type/Catalog/Pages 2 0 R>>".to_owned(),
        "<</Type/Pages/Kids[3 0 R 4 0 R]/MediaBox[0 0 600 800]/Resources<</Font<</F 7 0 R>>>>>>"
            .into(),
        "<</Type/Page/Parent 2 0 R/Contents 5 0 R>>".into(),
        "<</Type/Page/Parent 2 0 R/Contents 6 0 R>>".into(),
        stream(&format!("BT /F 10 Tf 72 600 Td {typed}ET")),
        stream("600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"),
        "<</Type/Font/Subtype/Type1/BaseFont/Courier>>".into(),
    ];
    let (mut file, mut offsets) = ("%PDF-1.4\n".to_owned(), String::new());
    for (id, object) in (1..).zip(objects) {
        offsets += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{id} 0 obj\n{object}\nendobj\n");
    }
    format!("{file}xref\n1 7\n{offsets}trailer<</Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", file.len())
}

#[test]
fn a_pdf_counts_and_its_scanned_page_is_named() {
    let sandbox =
        Sandbox::new(&[("project.req", SETTINGS), ("docs/a.pdf", &partly_scanned(BORROW))]);
    let (mut client, uri) = sandbox.edit("project.req");
    let total = Sandbox::new(&[("a.req", BORROW)]).total();
    assert_eq!(client.totals(), [format!("{total} · incomplete: 1 source not fully read")]);
    client.fresh_diagnostics(&uri);
    let found = shown(&client, &uri, "unreadable-file");
    assert!(found[0].starts_with("1:11 docs/a.pdf: ") && found[0].contains("page 2"), "{found:?}");
}

#[test]
fn a_source_of_two_projects_counts_in_both_and_has_one_list_of_findings() {
    let faulty = markdown([1]) + "**Extensions**\n\n9a. It fails.\n";
    let sandbox = repository(&[
        ("a/project.req", "Project: A\n  Sources: ../b/docs\n  Rules:\n    missing-step: off\n"),
        ("b/project.req", SETTINGS),
        ("b/docs/a.md", &faulty),
    ]);
    let (mut client, uri) = (sandbox.serve(), sandbox.uri("b/docs/a.md"));
    assert_eq!(client.totals(), [sandbox.total(), sandbox.total()]);
    client.expect(|client| client.shows(&uri, "missing-step"), true);
    sandbox.open(&mut client, "b/docs/a.md");
    assert!(client.lenses(&uri)[1].starts_with("P: "));
}

#[test]
fn a_finding_in_word_names_its_use_case_and_place() {
    let sandbox = Sandbox::new(&[("project.req", SETTINGS)]);
    sandbox.write("docs/a.docx", word(&format!("{BORROW}Extensions:\n9a. It fails.")));
    let (mut client, uri) = (sandbox.serve(), sandbox.uri("docs/a.docx"));
    client.expect(|client| client.shows(&uri, "missing-step"), true);
    let found = shown(&client, &uri, "missing-step");
    assert!(found[0].starts_with("0:0 UC-1 Borrow a book, branch 9a: "), "{found:?}");
}

#[test]
fn a_source_shows_its_change_since_main_and_its_earlier_revision() {
    let text = markdown([1]);
    let settings = "Project: P\n  Sources: ../docs\n  Rate: 40 h per UCP\n";
    let sandbox = repository(&[("spec/project.req", settings), ("docs/a.md", &text)]);
    sandbox.commit();
    let (mut client, uri) = sandbox.edit("docs/a.md");
    let committed = client.lenses(&uri);
    client.edit(&uri, (6, 0), (6, 0), "3. The Member confirms.\n");
    client.expect(|client| client.lenses(&uri).iter().all(|it| it.contains("since main")), true);
    let earlier = sandbox.revision("docs/a.md", "HEAD");
    client.open(&earlier, &text);
    client.expect(|client| client.lenses(&earlier), committed);
}
