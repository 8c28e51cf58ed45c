//! Every request, timed from a keystroke just before it, so each includes the new analysis.

use reqlens::models::statistics::quantile;
use serde_json::{Value, json};

use crate::client::{cursor, range};
use crate::session::{Folder, Session, Setup};
use crate::{GAP, large};

const ROUNDS: usize = 15;
/// In every use case, a name follows these words.
const NAME: &str = "is signed in and the ";

/// A row's name, the method, and the words that the cursor follows.
const IN_USE_CASES: [(&str, &str, &str); 20] = [
    ("Lenses", "textDocument/codeLens", ""),
    ("Completion", "textDocument/completion", NAME),
    ("Hover on a header", "textDocument/hover", "Use case UC-"),
    ("Hover on a name", "textDocument/hover", NAME),
    ("Highlight", "textDocument/documentHighlight", NAME),
    ("Definition", "textDocument/definition", NAME),
    ("Document symbols", "textDocument/documentSymbol", ""),
    ("Folding", "textDocument/foldingRange", ""),
    ("Semantic tokens, whole file", "textDocument/semanticTokens/full", ""),
    ("Semantic tokens, 100 lines", "textDocument/semanticTokens/range", ""),
    ("Inlay hints, 100 lines", "textDocument/inlayHint", ""),
    ("Code actions", "textDocument/codeAction", NAME),
    ("Enter", "textDocument/onTypeFormatting", "is recorded.\n"),
    ("Project total", "reqlens/overview", "totals"),
    ("Format (on demand)", "textDocument/formatting", ""),
    ("Workspace symbols (on demand)", "workspace/symbol", ""),
    ("References (on demand)", "textDocument/references", NAME),
    ("Prepare rename (on demand)", "textDocument/prepareRename", NAME),
    ("Rename (on demand)", "textDocument/rename", NAME),
    ("Tree of use cases (on demand)", "reqlens/overview", ""),
];

/// Each method reads its own part of these.
fn params(session: &Session, at: (u32, u32)) -> Value {
    let mut params = cursor(&session.uri, at);
    params["context"] = json!({"includeDeclaration": true, "triggerKind": 1, "diagnostics": []});
    params["options"] = json!({"tabSize": 2, "insertSpaces": true});
    (params["ch"], params["newName"], params["query"]) =
        (json!("\n"), json!("new name"), json!("invoice 7"));
    params
}

fn time(session: &mut Session, method: &str, words: &str) -> f64 {
    let totals_only = words == "totals";
    let (_, at) = session.after(if totals_only { "" } else { words });
    let mut params = params(session, at);
    params["range"] = range(at, if words.is_empty() { (at.0 + 100, 0) } else { at });
    params["totalsOnly"] = json!(totals_only);
    let once = |_| {
        session.client.pause(GAP);
        let start = session.type_letter();
        session.client.request(method, params.clone());
        session.client.milliseconds_since(start)
    };
    quantile(&(0..ROUNDS).map(once).collect::<Vec<_>>(), 0.5)
}

fn typing(session: &mut Session) -> f64 {
    let once = |_| {
        session.client.pause(GAP);
        session.keystroke()
    };
    quantile(&(0..ROUNDS).map(once).collect::<Vec<_>>(), 0.5)
}

fn column(use_cases: usize) -> Vec<(&'static str, f64)> {
    let folder = Folder::new(Setup { use_cases, has_history: true, ..large() });
    let mut session = folder.open();
    session.client.pause(2000);
    session.move_after("Release: ");
    let mut rows = vec![
        ("Start to first diagnostics", session.start_up),
        ("Edit to diagnostics", typing(&mut session)),
    ];
    rows.extend(
        IN_USE_CASES.map(|(name, method, words)| (name, time(&mut session, method, words))),
    );
    session.move_after("Use case UC-");
    rows.push(("Edit to diagnostics, in an id", typing(&mut session)));
    (session.uri, session.text) = folder.glossary();
    session.client.open(&session.uri, &session.text);
    session.move_after("Entity: ");
    rows.push(("Edit to diagnostics, in the glossary", typing(&mut session)));
    rows
}

pub fn print(sizes: &[usize]) {
    let columns: Vec<_> = sizes.iter().map(|&size| column(size)).collect();
    let heads: String = sizes.iter().map(|size| format!(" {size} |")).collect();
    println!(
        "| Median ms, by use cases in the project |{heads}\n|---|{}",
        "--:|".repeat(sizes.len())
    );
    for (row, (name, _)) in columns[0].iter().enumerate() {
        let cells: String =
            columns.iter().map(|column| format!(" {:.1} |", column[row].1)).collect();
        println!("| {name} |{cells}");
    }
}
