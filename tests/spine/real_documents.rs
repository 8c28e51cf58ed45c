//! Use cases that other people wrote, pasted in with only their Markdown marks taken out.

use std::fs;

use reqlens::language::ENGLISH;
use reqlens::spec::Block;
use reqlens::syntax::{StepLabel, split};
use serde_json::{Value, json};

use crate::common::data;

fn counts(text: &str) -> Value {
    let blocks: Vec<Block> =
        split(text).iter().map(|piece| Block::parse(piece.span.of(text), ENGLISH)).collect();
    let use_cases: Vec<_> =
        blocks.iter().filter_map(|block| Some((block, block.use_case()?))).collect();
    let top_level = use_cases.iter().map(|(block, use_case)| {
        use_case
            .branches
            .iter()
            .filter(|branch| StepLabel(block.slice(branch.label)).segments().count() <= 2)
            .count()
    });
    let steps = use_cases.iter().map(|(_, use_case)| use_case.main.steps().count());
    json!([steps.collect::<Vec<_>>(), top_level.collect::<Vec<_>>()])
}

#[test]
#[ignore = "needs REQLENS_DATA"]
fn pasted_documents_give_the_expected_steps_and_branches() {
    let folder = data().join("usecases");
    let expected: Value =
        serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    for file in [
        "seedu-2020-t12/DeveloperGuide.md",
        "seedu-ab3/DeveloperGuide.md",
        "cockburn-cms/UseCases.md",
        "cockburn-elevator/UseCases.md",
        "cockburn-napier/use-case-4.md",
        "aiup-schematic/UC-002.md",
        "aiup-konzertmeister/UC-003-create-appointment.md",
    ] {
        let markdown = fs::read_to_string(folder.join(file))
            .unwrap()
            .replace("**", "")
            .replace("<u>", "")
            .replace("</u>", "")
            .replace('`', "");
        let unmarked = markdown.lines().map(|line| {
            if line.starts_with('#') { line.trim_start_matches(['#', ' ']) } else { line }
        });
        let lines: Vec<&str> = unmarked.collect();
        let wanted = json!([expected[file]["main_steps"], expected[file]["branches"]]);
        assert_eq!(counts(&lines.join("\n")), wanted, "{file}");
        let flush: Vec<&str> = lines.iter().map(|line| line.trim()).collect();
        assert_eq!(counts(&flush.join("\n")), wanted, "{file}, flush left");
    }
}
