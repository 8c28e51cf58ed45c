//! Keeps the table and the pages in `docs/rules.md` equal to the rules' definitions.

use std::fs;

use reqlens::lint::{RULES, Rule};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules.md");
const MARK: &str =
    "<!-- The rest is generated: UPDATE_DOCS=1 cargo test --test lints reference -->\n";

fn generated() -> String {
    let level = |rule: &Rule| rule.severity.map_or("off", |severity| severity.name());
    let mut page = "\n## All rules\n\n| Rule | Default | Finds |\n|---|---|---|\n".to_owned();
    for rule in RULES {
        page += &format!("| [`{0}`](#{0}) | {1} | {2} |\n", rule.name, level(rule), rule.summary);
    }
    for rule in RULES {
        page += &format!("\n### {}\n\n{}\n\n{}\n", rule.name, rule.summary, rule.help);
    }
    page
}

#[test]
fn the_page_is_up_to_date() {
    let written = fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    let due = [written.split_once(MARK).unwrap().0, MARK, &generated()].concat();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return fs::write(PAGE, due).unwrap();
    }
    assert!(written == due, "docs/rules.md is stale; {MARK}");
}

#[test]
fn every_rule_file_is_registered_and_documented() {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/lint/rules")).unwrap();
    let files = folder.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    for file in files.filter(|file| file != "mod.rs") {
        let rule = Rule::named(file.trim_end_matches(".rs")).expect(&file);
        assert!(rule.summary.ends_with(['.', '"']) && rule.help.len() > 40, "{file}");
    }
}
