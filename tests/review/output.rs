//! What a reviewer reads.

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::common::WORKED_EXAMPLE;
use crate::repository::*;

#[test]
fn the_text_and_the_comment_read_well() {
    let repo = Repo::new(&[("project.req", WORKED_EXAMPLE), ("a.req", &use_case(7))]);
    repo.write("a.req", use_case(9).replace("Goal 9", "Renew a loan").replace("thing 9", "a loan"));
    let branch =
        "    4a. The Member wants a receipt.\n      4a1. The system prints it.\n  Exceptions:";
    repo.replace("project.req", "  Exceptions:", branch);
    repo.replace("project.req", "performance: 4", "performance: 5");
    let [text, markdown] =
        ["text", "markdown"].map(|it| repo.run(&["diff", "--format", it]).stdout);
    insta::assert_snapshot!(format!("{text}\n{markdown}"));
}

#[test]
fn four_thousand_rows_fit_a_comment_with_the_total_intact() {
    let repo = Repo::new(&[("a.req", &use_case(1))]);
    repo.write("b.req", use_cases(2..4001) + &use_case(4001) + "  Size: 1000 UCP\n");
    let comment = repo.run(&["diff", "--format", "markdown"]).stdout;
    assert!((60_000..=65_536).contains(&comment.chars().count()), "{}", comment.len());
    let total = 3999.0 * USE_CASE + 12_000.0;
    assert!(comment.lines().next().unwrap().contains(&format!("(+{total:.0} h,")));
    let rows: Vec<&str> = comment.lines().filter(|line| line.starts_with("| +")).collect();
    assert!(rows[0].contains("UC-4001") && rows.iter().all(|row| row.ends_with(" |")));
    let left = 4000 - (rows.len() - 1);
    let rest = format!("| +{:.0} h |  | {left} smaller rows |", left as f64 * USE_CASE);
    assert!(rows.last().unwrap().starts_with(&rest), "{:?}", rows.last());
}

#[test]
fn hundreds_of_projects_fit_a_comment_too() {
    let repo = Repo::empty();
    (0..400).for_each(|number| repo.write(&format!("p{number}/a.req"), use_case(1)));
    let comment = repo.run(&["diff", "--format", "markdown"]).stdout;
    assert!(comment.len() <= 65_536);
    assert!(comment.contains(&format!("All 400 projects: +{:.0} h", 400.0 * (USE_CASE + ACTOR))));
}

const TITLE: &str =
    "a ::error::x ##[error] @all <img src=x> | **b** [a](http://e.x) `c` #1 \x1b[2J";

#[test]
fn a_title_full_of_markup_stays_text() {
    let repo = Repo::empty();
    let text = |step: &str| {
        format!("Project: {TITLE}\nUse case UC-1: {TITLE}\n  Main scenario:\n    1. Go.\n{step}")
    };
    repo.write("project.req", text(""));
    repo.commit(TITLE);
    repo.write("project.req", text(&format!("    2. {TITLE}\n")));
    assert_eq!(repo.diff(&[])["rows"][0]["title"], TITLE);
    for command in ["diff", "trend"] {
        let log = repo.run(&[command]).stdout;
        assert!(log.contains("@all") && !log.contains('\x1b') && !log.contains("##["), "{log}");
        assert!(log.lines().all(|line| !line.trim_start().starts_with("::")), "{log}");
    }
    let comment = repo.run(&["diff", "--format", "markdown"]).stdout;
    repo.write("a.req", format!("Use case UC-1: {TITLE}\n"));
    let findings = repo.run(&["check"]).stdout;
    assert!(findings.contains("@all") && !findings.contains("##["), "{findings}");
    let (mut shown, mut cells) = (String::new(), 0);
    for event in Parser::new_ext(&comment, Options::all() - Options::ENABLE_SMART_PUNCTUATION) {
        match event {
            Event::Text(text) => shown += &text,
            Event::Start(Tag::TableCell) => cells += 1,
            Event::Start(Tag::Heading { .. } | Tag::Table(_) | Tag::TableHead | Tag::TableRow) => {}
            Event::Start(Tag::List(None) | Tag::Item) | Event::End(_) => {}
            markup => panic!("{markup:?} in {comment}"),
        }
    }
    assert_eq!(cells, 8);
    assert!(["@all", "#1", "http://"].iter().all(|live| !shown.contains(live)), "{shown}");
    assert!(
        shown
            .replace('\u{2060}', "")
            .contains(&format!("UC-1 {}", TITLE.replace('\x1b', "\u{fffd}")))
    );
}

#[cfg(unix)]
#[test]
fn a_name_that_opens_a_line_is_no_workflow_command() {
    let repo = Repo::new(&[("::error::x/a.req", &use_case(1))]);
    for command in ["diff", "trend"] {
        assert!(repo.run(&[command]).stdout.starts_with(":\u{2060}:error::x: "));
    }
}
