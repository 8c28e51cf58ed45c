use std::sync::Arc;

use proptest::prelude::*;
use reqlens::analysis::Analysis;
use reqlens::ide::actions::actions;
use reqlens::project::{Project, SourceFile};
use reqlens::text::{Span, apply_edits, lines};

use crate::common::seeded;
use crate::messy::{self, analyse};

/// Runs the action with `title` on the «selection» in the first file, and gives every file's text.
#[track_caller]
fn run(title: &str, files: &[&str]) -> Vec<String> {
    let start = files[0].find('«').unwrap();
    let end = files[0].replace('«', "").find('»').unwrap_or(start);
    let source = |(at, text): (usize, &&str)| {
        SourceFile::new(format!("{at}.req"), text.replace(['«', '»'], ""))
    };
    let sources: Vec<_> = files.iter().enumerate().map(source).collect();
    let analysis = Analysis::new(Project::new("test", &sources, None), Arc::default());
    let offered = actions(&analysis, 0, Span::new(start, end));
    let action = offered.iter().find(|it| it.title.contains(title));
    let edits = &action.unwrap_or_else(|| panic!("{offered:#?}")).edits;
    let of =
        |file| edits.iter().filter(|it| it.0 == file).map(|it| it.1.clone()).collect::<Vec<_>>();
    (0..).zip(&sources).map(|(file, source)| apply_edits(&source.text, &of(file))).collect()
}

#[test]
fn an_actor_is_declared_in_the_glossary_of_another_file() {
    let glossary = "Glossary:\r\n\tEntity: Book\r\n\r\n// Next.\r\nWork: W";
    let after = run("Declare", &["Use case: A\n  Actors: Cl«erk", glossary]);
    assert_eq!(after[1], glossary.replace("Book", "Book\r\n\tActor: Clerk"));
}

#[test]
fn selected_words_start_a_glossary() {
    let text = "Use case: A\n  Steps:\n    1. The user pays «the late fe»e.\n";
    assert!(run("as an entity", &[text])[0].ends_with("fee.\n\nGlossary:\n  Entity: Late fee\n"));
}

#[test]
fn nouns_that_recur_are_suggested_and_interface_words_are_not() {
    let steps = "1. The user adds a parcel to the list.\n1. The system weighs the new parcels on a scale.\n";
    let text = format!("«Glossary:\n  Entity: Scale\nUse case: A\nSteps:\n{}", steps.repeat(3));
    assert!(run("recurring", &[&text])[0].contains("Scale\n  Entity: Parcel\nUse case"));
}

#[test]
fn an_extension_is_filed_with_the_branches_that_leave_it() {
    let (first, second) = ("  1a. It fails.\n    1a1. Stop.\n  1a1a. Again.\n", "  1b. By post.\n");
    let text = format!("Use case: A\nExtensions:\n«{first}{second}Errors:\n  1c. Lost.");
    let after = format!("Use case: A\nExtensions:\n{second}Errors:\n  1c. Lost.\n{first}");
    assert_eq!(run("`Exceptions`", &[&text]), [after]);
    let alone = run("`Alternatives`", &["Use case: A\nExtensions:\n  «1b. By post."]);
    assert_eq!(alone, ["Use case: A\nAlternatives:\n  1b. By post."]);
}

#[test]
fn a_header_gets_the_next_free_id() {
    let after = run("id", &["Use case: «Pay", "Use case LIB-09: A\nWork W-40: B"]);
    assert_eq!(after[0], "Use case LIB-10: Pay");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn no_action_loses_a_word(text in messy::text()) {
        let analysis = analyse(&text);
        let words = |text: &str| text.split_whitespace().count();
        for line in lines(&text) {
            for action in actions(&analysis, 0, line).into_iter().filter(|it| !it.title.starts_with("File")) {
                let edits: Vec<_> = action.edits.into_iter().map(|(_, edit)| edit).collect();
                prop_assert!(words(&apply_edits(&text, &edits)) >= words(&text));
            }
        }
    }
}
