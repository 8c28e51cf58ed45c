//! One small document a layout. `layouts.expected` gives each use case's name, steps + branches.

use std::path::Path;

use reqlens::import::{Document, Format};

use crate::{assert_reads_back, import, parsed};

pub fn outline(bytes: &[u8], format: Format) -> String {
    let document = Document::read(bytes, format, "untitled").unwrap();
    assert_reads_back(&document);
    let blocks = parsed(&document);
    let counts = blocks.iter().map(|block| {
        let use_case = block.use_case().unwrap();
        format!("{} {}+{}", block.name(), use_case.main.steps().count(), use_case.branches.len())
    });
    counts.collect::<Vec<_>>().join("; ")
}

#[test]
fn each_layout_gives_its_steps_and_branches_with_any_line_end() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/import/layouts");
    let expected = include_str!("layouts.expected");
    assert_eq!(expected.lines().count(), folder.read_dir().unwrap().count());
    for (name, wanted) in expected.lines().map(|line| line.split_once(": ").unwrap()) {
        let format = Format::of_extension(name.rsplit('.').next().unwrap()).unwrap();
        let text = std::fs::read_to_string(folder.join(name)).unwrap().replace('\r', "");
        for line_end in ["\n", "\r\n", "\r"] {
            assert_eq!(outline(text.replace('\n', line_end).as_bytes(), format), wanted, "{name}");
        }
    }
}

#[test]
fn a_dialogue_says_whose_each_step_is() {
    let text = import(include_bytes!("layouts/separate-tables.html"), Format::Html);
    assert!(text.contains("1. Rider: Taps a card\n    2. Frees a bicycle\n"), "{text}");
}

#[test]
fn what_has_no_place_is_kept_and_changes_no_figure() {
    let source = "Use case 1: Hire\nSize: complex\nProject: Bicycles\nOwner: Depot\nDate: 4 May\nMain flow:\n1. The rider pays.\n   - by card";
    let text = import(source.as_bytes(), Format::Text);
    for kept in
        ["// Size: complex", "// Project: Bicycles", "\n  Owner: Depot", "Date: 4 May", "- by card"]
    {
        assert!(text.contains(kept), "{kept} in {text}");
    }
}

#[test]
fn lists_of_contents_templates_and_instructions_are_no_use_cases() {
    for source in [
        "# Use cases\n- UC-1 Hire\n- UC-2 Return\n",
        "| ID | Use case | Actor |\n|-|-|-|\n| UC-1 | Hire | Rider |\n| UC-2 | Return | Rider |\n",
        "# Use case: [Name]\n## Basic flow\n1. [First event]\n2. The use case ends\n",
        "# Build\nPrerequisites: a compiler\n\nSteps:\n1. Run make.\n2. Wait.\n",
        "| Layout | Good for |\n|-|-|\n| Normal flow | Long text |\n| Grid | Forms |\n",
    ] {
        let found = Document::read(source.as_bytes(), Format::Markdown, "untitled");
        assert!(found.as_ref().unwrap().items.is_empty(), "{source} gave {found:?}");
    }
}
