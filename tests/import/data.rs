//! Scores the import on public documents, against model-labelled counts.

use reqlens::import::{Document, Format, Item};
use reqlens::syntax::{Segment, StepLabel};
use serde_json::{Map, Value};

use crate::assert_reads_back;
use crate::common::data;

/// The labels count numbered steps as written, and only the branches that leave the main flow.
fn counts(item: &Item) -> (Value, Value) {
    let use_case = item.use_case();
    let is_outer = |label| {
        StepLabel(label).segments().filter(|part| matches!(part, Segment::Letters(_))).count() <= 1
    };
    let steps =
        use_case.main.entries.iter().filter(|step| step.counts || !step.label.is_empty()).count();
    (
        steps.into(),
        use_case
            .branches
            .iter()
            .filter(|branch| is_outer(item.block.slice(branch.label)))
            .count()
            .into(),
    )
}

#[test]
#[ignore = "needs REQLENS_DATA"]
fn labelled_use_cases_have_their_steps_and_branches_and_none_is_invented() {
    let folder = data().join("usecases");
    let labels: Map<String, Value> =
        serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    let (mut right, mut total) = (0, 0);
    for (name, label) in labels {
        let format = Format::of_extension(name.rsplit('.').next().unwrap()).unwrap();
        let document =
            Document::read(&std::fs::read(folder.join(&name)).unwrap(), format, "untitled")
                .unwrap();
        assert_reads_back(&document);
        assert_eq!(label["use_cases"], document.items.len(), "{name}");
        for (index, use_case) in document.items.iter().enumerate() {
            let (found, wanted) = (
                counts(use_case),
                (label["main_steps"][index].clone(), label["branches"][index].clone()),
            );
            total += 1;
            if found == wanted {
                right += 1;
            } else {
                println!("{name}, {}: found {found:?}, labelled {wanted:?}", use_case.block.name());
            }
        }
    }
    println!("{right} of {total} are right");
    assert!(total > 0 && 100 * right >= 95 * total);
}
