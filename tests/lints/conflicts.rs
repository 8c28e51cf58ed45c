//! A file that a merge has left in two versions is neither priced nor rewritten.

use reqlens::ide::actions::actions;
use reqlens::ide::{rename, rewrite, typing};
use reqlens::text::Span;

use crate::common::Sandbox;
use crate::messy::analyse;

const CONFLICT: &str = "Project: P
History: past.csv
Use case UC-1: Pay
Actors: Clerk
Main scenaro:
1. The Clerk gives a card.

<<<<<<< HEAD
2. The Clerk signs.
=======
2. The Clerk types a PIN.
>>>>>>> pin
3. The system stores it.
";

fn forms() -> [String; 6] {
    [
        CONFLICT.to_owned(),
        CONFLICT.replace('\n', "\r\n"),
        CONFLICT.replace("=======", "||||||| base\n2. The Clerk nods.\n======="),
        CONFLICT.replace("<<<<<<<", "<<<<<<<<<<<<").replace(">>>>>>>", ">>>>>>>>>>>>"),
        CONFLICT.replace("\n<<<", "\n     <<<").replace("\n>>>", "\n     >>>"),
        format!("\u{feff}<<<<<<< HEAD\n{}", CONFLICT.replace("<<<<<<< HEAD\n", "Work: W\n")),
    ]
}

#[test]
fn it_is_one_error_and_no_command_prices_or_rewrites_the_file() {
    for text in forms() {
        let sandbox = Sandbox::new(&[("a.req", &text), ("past.csv", "name,ucp,hours\nA,50,900\n")]);
        let check = sandbox.run(&["check", "--fix"]);
        assert!(check.status == 1 && check.stdout.contains("merge-conflict"), "{check:?}");
        assert!(check.stderr.contains("1 file: 1 error."), "{check:?}");
        for command in [
            "fmt",
            "fmt --check",
            "estimate",
            "explain UC-1",
            "report -o r.html",
            "record --actual 90h",
        ] {
            let run = sandbox.run(&Vec::from_iter(command.split(' ')));
            assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{command}");
            assert!(run.stderr.contains("a.req: line ") && run.stderr.contains("merge conflict"));
        }
        assert_eq!(sandbox.read("a.req"), text);
    }
}

#[test]
fn the_editor_leaves_the_file_alone() {
    let text = CONFLICT.replace("scenaro", "scenario").replace("3. The", "4. The");
    let at = |words: &str| text.find(words).unwrap() as u32;
    let analysis = analyse(&text);
    let project = &analysis.project;
    let refusal = "`a.req` has a merge conflict at line 8; resolve it first.";
    assert_eq!(rewrite::refusal(project, 0).unwrap(), refusal);
    assert_eq!(rename::plan(project, 0, at("Clerk"), "Teller").unwrap_err(), refusal);
    assert_eq!((rewrite::format(project, 0), rewrite::fix(&analysis, 0)), (vec![], vec![]));
    assert_eq!(actions(&analysis, 0, Span::at(at("4. The"))), []);
    assert_eq!(
        typing::help(project, 0, Span { start: at("<<<") - 1, end: at("<<<") }, &[]).edits,
        []
    );
}

#[test]
fn an_underline_is_no_conflict() {
    let text = "Use case UC-1: Pay\n=======\n  Actors: Clerk\n  Size: simple\n";
    assert_eq!(Sandbox::new(&[("a.req", text)]).run(&["estimate"]).status, 0);
}
