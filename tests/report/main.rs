//! `reqlens report`. `.ci/reports` also opens its files in Chromium and LibreOffice.

#[path = "../common/mod.rs"]
mod common;

mod command;
mod diagram;
mod page;
mod workbook;

use common::Sandbox;

/// One of everything: sizes counted, stated and assumed, work, a share, and text that is markup.
const MIXED: &str = include_str!("mixed.req");

/// By hand: 3.2 * 32^1.05 * 1.15 = 140.04 person-months, over 2.5 * 140.04^0.38 = 16.35 months.
const COCOMO: &str = "Project: Kiosk\n  Model: cocomo81\n  COCOMO:\n    KLOC: 32\n    Mode: organic\n    \
                      RELY: high\nUse case: Pay\n  Steps:\n    1. The user pays.\n";

fn html_of(sandbox: &Sandbox) -> String {
    let run = sandbox.run(&["report", "--out", "out.html"]);
    assert_eq!(run.status, 0, "{run:?}");
    sandbox.read("out.html")
}

fn page_of(text: &str) -> scraper::Html {
    scraper::Html::parse_document(&html_of(&Sandbox::new(&[("project.req", text)])))
}

fn select<'a>(within: scraper::ElementRef<'a>, selector: &str) -> Vec<scraper::ElementRef<'a>> {
    within.select(&scraper::Selector::parse(selector).unwrap()).collect()
}

/// The words of each element that a selector finds.
fn texts(page: &scraper::Html, selector: &str) -> Vec<String> {
    let words = |element: scraper::ElementRef| {
        element.text().flat_map(str::split_ascii_whitespace).collect::<Vec<_>>().join(" ")
    };
    select(page.root_element(), selector).into_iter().map(words).collect()
}
