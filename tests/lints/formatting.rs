use std::fs;

use proptest::prelude::*;
use reqlens::language::ENGLISH;
use reqlens::syntax::format;
use reqlens::text::{lines, words};

use crate::common::{Sandbox, WORKED_EXAMPLE, seeded};
use crate::messy::{self, analyse};

/// Each line that says something, without white space but with its line end.
fn written_lines(text: &str) -> Vec<String> {
    let kept = |c: &char| !words::is_space(*c) || matches!(c, '\n' | '\r');
    let written = lines(text).map(|line| line.of(text)).filter(|it| !words::trim(it).is_empty());
    written.map(|line| line.chars().filter(kept).collect()).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn formatting_settles_and_keeps_every_line_shape_and_figure(text in messy::text()) {
        let formatted = format(&text, ENGLISH);
        prop_assert_eq!(&format(&formatted, ENGLISH), &formatted);
        prop_assert_eq!(written_lines(&formatted), written_lines(&text));
        let (before, after) = (analyse(&text), analyse(&formatted));
        prop_assert_eq!(before.estimate.total, after.estimate.total);
        let trees = [&before, &after].map(|it| {
            let trees = it.project.blocks().map(|(_, placed)| &placed.block().tree);
            trees.filter(|tree| !tree.header().is_empty()).collect::<Vec<_>>()
        });
        for (one, other) in trees[0].iter().rev().zip(trees[1].iter().rev()) {
            prop_assert!(one.has_shape_of(other));
        }
    }
}

#[test]
fn the_worked_example_is_restored_from_flush_left_text() {
    let flush: String = WORKED_EXAMPLE.lines().flat_map(|line| [line.trim(), "  \n"]).collect();
    assert_eq!(format(&flush, ENGLISH), WORKED_EXAMPLE);
}

#[test]
fn wrapped_text_details_comments_and_nested_branches_find_their_place() {
    let before = "\n\nUse case  1:Pay\nOwner :  Ann\nSteps:\n1.The user\npays:\n   - by card\n\n\n// why\n2.   The system agrees.\n\
                  Extensions:\n2a. Late.\n2a1. Wait.\n2a1a. Later.\n2a1a1. Stop.\n// next\nWork: W";
    let after = "\
Use case 1: Pay
  Owner :  Ann
  Steps:
    1. The user
       pays:
          - by card

    // why
    2. The system agrees.
  Extensions:
    2a. Late.
      2a1. Wait.
        2a1a. Later.
          2a1a1. Stop.

// next
Work: W
";
    assert_eq!(format(before, ENGLISH), after);
}

#[test]
fn a_file_keeps_its_encoding_mark_and_line_ends() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let sandbox = Sandbox::new(&[]);
        sandbox.write("a.req", encode("Use case: Café 😀\r\nActor:Clerk"));
        assert_eq!(sandbox.run(&["fmt"]).status, 0);
        let written = fs::read(sandbox.path().join("a.req")).unwrap();
        assert_eq!(written, encode("Use case: Café 😀\r\n  Actor: Clerk\r\n"));
    }
}

#[test]
fn check_lists_files_and_only_named_files_change() {
    let untidy = "Use case: A\nActor: Clerk\n";
    let sandbox = Sandbox::new(&[("a.req", untidy), ("b.req", untidy)]);
    let run = sandbox.run(&["fmt", "--check"]);
    assert_eq!((run.status, run.stdout.as_str()), (1, "a.req\nb.req\n"));
    assert_eq!(sandbox.run(&["fmt", "a.req"]).status, 0);
    assert_eq!(sandbox.run(&["fmt", "--check", "a.req"]).status, 0);
    assert_eq!(sandbox.read("b.req"), untidy);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_never_leads_a_write_outside() {
    let untidy = "Use case: A\nActor: Clerk\n";
    let files = [("out.txt", untidy), ("in/project.req", ""), ("in/real.txt", untidy)];
    let sandbox = Sandbox::new(&files);
    for (target, link) in [("../out.txt", "in/a.req"), ("real.txt", "in/b.req")] {
        std::os::unix::fs::symlink(target, sandbox.path().join(link)).unwrap();
    }
    let run = sandbox.run(&["fmt", "in"]);
    assert!(run.status == 2 && run.stderr.contains("outside the repository"), "{run:?}");
    assert_eq!(sandbox.read("out.txt"), untidy);
    assert_eq!(sandbox.read("in/real.txt"), "Use case: A\n  Actor: Clerk\n");
    assert!(sandbox.path().join("in/b.req").is_symlink());
}

#[test]
fn what_the_project_ships_is_formatted_and_clean() {
    let sandbox = Sandbox::new(&[("worked/project.req", WORKED_EXAMPLE)]);
    assert_eq!(sandbox.run(&["init", "new"]).status, 0);
    for folder in ["worked", "new", concat!(env!("CARGO_MANIFEST_DIR"), "/examples")] {
        for command in [&["fmt", "--check", folder][..], &["check", "--fail-on", "hint", folder]] {
            let run = sandbox.run(command);
            assert_eq!(run.status, 0, "{}", run.stdout);
        }
    }
}
