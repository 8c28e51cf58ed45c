use proptest::prelude::*;
use proptest::sample::select as one_of;

use crate::common::{Sandbox, WORKED_EXAMPLE, seeded};
use crate::{COCOMO, MIXED, html_of, page_of, select, texts};

#[test]
fn with_no_team_the_duration_is_that_of_cocomo() {
    let card = &texts(&page_of(COCOMO), ".cards div")[1];
    assert!(card.starts_with("Duration 16 months"), "{card}");
    assert!(card.ends_with("with 8.6 people, by COCOMO's schedule"), "{card}");
}

#[test]
fn the_worked_example_shows_its_figures() {
    let page = page_of(WORKED_EXAMPLE);
    let cards = texts(&page, ".cards div");
    // By hand: 119.09 h * exp(-0.3316 / 2 ± 1.2816 * sqrt(0.71² + 0.3316)).
    assert_eq!(cards[0], "Effort 119 h 80% range 31–326");
    assert!(cards[1].starts_with("Cost 11\u{202f}313 EUR"), "{cards:?}");
    assert_eq!(
        texts(&page, "article header p"),
        ["93 h (21–260) · 19.1 USP · 6.4 UCP · 3 transactions"]
    );
    let counts = [
        "Member: 5 data items 2.8",
        "Payment gateway: 1 data item 1.2",
        "2 expressions 1.7",
        "5 steps + 4 entities 6.4",
        "3 steps + 1 entity 4.4",
        "2 expressions 1.7",
        "2 entities 1",
    ];
    assert_eq!(texts(&page, "article li"), counts);
    assert_eq!(texts(&page, "article .opens"), ["1", "4", "2a2"]);
}

#[test]
fn a_driver_moves_the_total_by_its_published_weight() {
    // Stable requirements weigh 2, so a point moves ECF by 0.06: 119.09 h * 0.06 / 0.965 = 7.4 h.
    let rows = texts(&page_of(WORKED_EXAMPLE), "#drivers tbody tr");
    assert_eq!(rows[0], "Stable requirements how settled the requirements are 2 +7.4 h −7.4 h");
}

#[test]
fn releases_have_the_hours_of_the_estimate() {
    let sandbox = Sandbox::new(&[("project.req", MIXED)]);
    let estimate = sandbox.run(&["estimate", "--by", "release", "--format", "json"]).json();
    let groups = estimate["projects"][0]["groups"].as_array().unwrap();
    let hours = groups.iter().map(|it| format!("{:.0}", it["hours"]["estimate"].as_f64().unwrap()));
    let shown = texts(&page_of(MIXED), "#hours .group td:nth-child(2)");
    assert_eq!((shown.len(), shown), (4, hours.collect()));
}

#[test]
fn the_specification_keeps_unknown_fields_and_leaves_out_comments() {
    let html = html_of(&Sandbox::new(&[("project.req", MIXED)]));
    assert!(html.contains("and room, earliest first:\n- mornings\n- afternoons"));
    assert!(!html.contains("discount") && !html.contains("long-scenario"));
    let page = page_of(MIXED);
    assert!(texts(&page, ".row").contains(&"Frequency forty times a day".to_owned()));
    assert_eq!(texts(&page, ".about"), ["Description Appointments for three sites."]);
    assert_eq!(texts(&page, ".dropped h3"), ["UC-7 Print a badge", "W-4 Write a brochure"]);
}

#[test]
fn users_text_stays_text_and_nothing_is_fetched() {
    let page = page_of(MIXED);
    assert_eq!(texts(&page, "h1"), ["Clinic <b>&</b> \"Sons\""]);
    assert!(select(page.root_element(), "script, img, iframe, link, [src]").is_empty());
    for link in select(page.root_element(), "[href]") {
        let target = link.attr("href").unwrap();
        assert!(target.starts_with('#'));
        assert_eq!(select(page.root_element(), target).len(), 1, "{target}");
    }
}

#[test]
fn a_finished_project_has_no_chance_and_no_range() {
    let page = page_of("Use case UC-1: Pay\n  Actual: 42 h\n");
    assert_eq!(texts(&page, ".cards div")[0], "Effort 42 h 42 h are spent");
    assert!(texts(&page, "#chance, #drivers").is_empty());
}

#[test]
fn no_figure_is_lost_to_a_division_by_zero() {
    for text in ["Use case UC-1: Pay\n  Share: 0%\n", "Work W-1: Manage\n  Effort: 10%\n"] {
        let html = html_of(&Sandbox::new(&[("a.req", text)]));
        assert!(!html.contains("NaN") && !html.contains("inf\""), "{text}");
    }
}

#[test]
fn every_run_writes_the_same_page() {
    let sandbox = Sandbox::new(&[("project.req", MIXED)]);
    assert_eq!(html_of(&sandbox), html_of(&sandbox));
}

/// Lines of a use case in the layouts that people paste. `@` stands for a word of its own.
#[rustfmt::skip]
const LINES: &[&str] = &[
    "", "Actors: @", "Primary actor: @ (main)", "Preconditions:", "Preconditions: @", "Main scenario:",
    "Main scenario: @", "Extensions:", "Exceptions:", "Postconditions:", "Trigger: @", "Flow:", "Flow: @",
    "Owner: @", "Notes", "1. The user @.", "2) The system @", "3.", "2a. If @ fails: @.", "2a. @", "2a1. @.",
    "A1. @", "E1: @", "- @", "* @: @", "@ goes on", "Resume at step 1 with @.", "---", "Includes: @",
];

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn no_word_of_a_use_case_is_lost(
        use_cases in prop::collection::vec(prop::collection::vec((0..4usize, one_of(LINES)), 0..14), 60)
    ) {
        let mut text = String::new();
        for lines in use_cases {
            text += "Use case: Any\n";
            text.extend(lines.iter().map(|(depth, line)| format!("{}{line}\n", "  ".repeat(*depth))));
        }
        let words: Vec<String> = (0..text.matches('@').count()).map(|n| format!("w{n}w")).collect();
        let text = words.iter().fold(text, |text, word| text.replacen('@', word, 1));
        let sandbox = Sandbox::new(&[("a.req", &text)]);
        for out in ["out.xlsx", "out.html"] {
            let run = sandbox.run(&["report", "--out", out]);
            prop_assert!(run.status < 2, "{run:?}");
        }
        let html = sandbox.read("out.html");
        let (_, specification) = html.split_once("<h2>Specification").unwrap();
        for word in words {
            prop_assert!(specification.contains(&word), "{word} is lost from\n{text}");
        }
    }
}

fn with_history() -> Sandbox {
    let row = |n: u32| format!("Secret {n},{},{}\n", (40 + 9 * n) * (14 + n % 5), 40 + 9 * n);
    let table =
        "project,actual_hours,ucp_fuzzy\n".to_owned() + &(0..12).map(row).collect::<String>();
    let project = MIXED.replace("  Team: 2\n", "  Team: 2\n  History: past.csv\n");
    Sandbox::new(&[("project.req", &project), ("past.csv", &table)])
}

#[test]
fn past_projects_are_drawn_and_never_named() {
    let html = html_of(&with_history());
    assert_eq!(html.matches("<circle class=\"past\"").count(), 12);
    assert!(!html.contains("Secret"));
    assert!(texts(&page_of(MIXED), "#past").is_empty());
}

#[test]
fn another_model_has_the_hours_that_estimate_gives_it() {
    let sandbox = with_history();
    let estimate = sandbox.run(&["estimate", "--model", "karner", "--format", "json"]).json();
    let hours = format!("{:.0}", estimate["projects"][0]["hours"]["estimate"].as_f64().unwrap());
    let page = scraper::Html::parse_document(&html_of(&sandbox));
    let row =
        texts(&page, "#models td:first-child").iter().position(|it| it.starts_with("karner "));
    assert_eq!(texts(&page, "#models td:nth-child(2)")[row.unwrap()], hours);
}
