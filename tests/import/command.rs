//! The command, as a user runs it.

use crate::common::Sandbox;

const HIRE: &str = "# Use case 1: Hire
Actor: Rider

Main flow:
1. The rider selects a bicycle.
2. Velo checks the bicycle.
3. Velo shows the price.
";

#[test]
fn a_folder_becomes_a_formatted_project_with_a_glossary() {
    let sandbox = Sandbox::new(&[
        ("docs/hire.md", HIRE),
        ("docs/project.md", "# UC2 Map\n## Basic flow\n![](map.png)"),
        ("docs/README.md", "Hello"),
    ]);
    let run = sandbox.run(&["import", "docs", "--out", "spec"]);
    assert_eq!(run.status, 0, "{run:?}");
    assert!(
        run.stdout.contains("only a picture: UC2 Map") && run.stderr.contains("README.md"),
        "{run:?}"
    );
    assert_eq!(sandbox.read("spec/project.req"), "Project: spec\n  Language: en\n  System: Velo\n");
    let glossary = sandbox.read("spec/glossary.req");
    assert!(
        glossary.contains("  Actor: Rider\n") && glossary.contains("// Entity: Bicycle\n"),
        "{glossary}"
    );
    assert_eq!(sandbox.run(&["fmt", "--check", "spec"]).status, 0);
    let use_cases = sandbox.estimate()["use_cases"].take();
    assert_eq!((&use_cases[0]["assumed"], &use_cases[1]["assumed"]), (&false.into(), &true.into()));
}

#[test]
fn bad_files_are_named_and_the_others_go_on() {
    let sandbox = Sandbox::new(&[
        ("hire.md", HIRE),
        ("torn.docx", "PK"),
        ("empty.txt", ""),
        ("old.doc", "x"),
    ]);
    std::fs::File::create(sandbox.path().join("huge.txt")).unwrap().set_len(33 << 20).unwrap();
    let run = sandbox.run(&[
        "import",
        "torn.docx",
        "empty.txt",
        "old.doc",
        "huge.txt",
        "gone.md",
        "hire.md",
        "--out",
        "spec",
    ]);
    assert_eq!(run.status, 2);
    for message in [
        "torn.docx: is not a readable Word",
        "empty.txt: has no use case",
        "old.doc: is in a format",
        "huge.txt: is larger",
        "gone.md: no such file",
    ] {
        assert!(run.stderr.contains(message), "{message} in {}", run.stderr);
    }
    assert!(sandbox.read("spec/hire.req").contains("Use case 1: Hire"));
}

#[test]
fn nothing_is_overwritten_and_an_existing_project_is_joined() {
    let project = "Projekt: Räder\n  Sprache: de\n\nGlossar:\n  Akteur: Rider\n";
    let sandbox = Sandbox::new(&[
        ("a.md", HIRE),
        ("b.md", HIRE),
        ("spec/a.req", "// mine"),
        ("spec/project.req", project),
    ]);
    let run = sandbox.run(&["import", "a.md", "b.md", "--out", "spec"]);
    assert!(run.status == 2 && run.stderr.contains("a.req: already exists"), "{run:?}");
    assert_eq!(
        (sandbox.read("spec/a.req").as_str(), sandbox.read("spec/project.req").as_str()),
        ("// mine", project)
    );
    assert!(sandbox.read("spec/b.req").contains("Standardablauf:"));
    assert!(!sandbox.path().join("spec/glossary.req").exists(), "Rider is defined already");
}

#[test]
fn the_language_is_detected() {
    for (name, setting) in [
        ("de.md", "Sprache: de"),
        ("es.html", "Idioma: es"),
        ("fr.txt", "Langue: fr"),
        ("it.md", "Lingua: it"),
        ("pt.md", "Idioma: pt"),
        ("zh.txt", "语言: zh"),
    ] {
        let sandbox = Sandbox::new(&[]);
        let path = format!("{}/tests/import/layouts/{name}", env!("CARGO_MANIFEST_DIR"));
        assert_eq!(sandbox.run(&["import", &path, "--out", "."]).status, 0);
        assert!(sandbox.read("project.req").contains(setting), "{name}");
    }
}
