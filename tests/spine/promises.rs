//! The promises of `docs/method.md`, on random projects.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use reqlens::analysis::Analysis;
use reqlens::project::{Project, SourceFile};
use reqlens::report::figures;

use crate::common::{Run, Sandbox, seeded};

const GLOSSARY: &str = "Project: P\n  Cost drivers:\n    security: 5\nGlossary:\n  Actor: Member\n  Actor: Bank\n    Kind: api
  Entity: Book\n    Fields: title, year\n  Entity: Film\n    Fields: title, length\n  Entity: Song\n    Fields: year, length
  Entity: Loan\n    Fields: due date\n";

#[derive(Clone, Debug)]
struct UseCase {
    preconditions: Vec<String>,
    main: Vec<String>,
    /// Alternatives and then exceptions, each a condition and its steps.
    branches: [Vec<(String, Vec<String>)>; 2],
    postconditions: Vec<String>,
}

fn sentence() -> impl Strategy<Value = String> {
    let subjects = &["The Member", "The system", "The Bank", "She", "The clerk", "A receipt"][..];
    let things = &[
        "the book",
        "a film and a loan",
        "the title",
        "the year",
        "its length",
        "songs",
        "the due date",
        "it",
    ][..];
    (select(subjects), select(things))
        .prop_map(|(subject, thing)| format!("{subject} handles {thing}."))
}

fn use_case() -> impl Strategy<Value = UseCase> {
    let some = |range| prop::collection::vec(sentence(), range);
    let branches = || prop::collection::vec((sentence(), some(0..4)), 0..3);
    (some(0..3), some(1..9), [branches(), branches()], some(0..3)).prop_map(
        |(preconditions, main, branches, postconditions)| UseCase {
            preconditions,
            main,
            branches,
            postconditions,
        },
    )
}

impl UseCase {
    fn text(&self, id: usize, title: &str) -> String {
        let bullets = |items: &[String]| -> String {
            items.iter().map(|item| format!("    - {item}\n")).collect()
        };
        let steps = |stem: &str, steps: &[String]| -> String {
            (1..)
                .zip(steps)
                .map(|(number, step)| format!("      {stem}{number}. {step}\n"))
                .collect()
        };
        let mut text = format!(
            "Use case UC-{id}: {title}\n  Actors: Member, Bank, Clerk\n  Preconditions:\n{}",
            bullets(&self.preconditions)
        );
        text += &format!("  Main scenario:\n{}", steps("", &self.main));
        let mut letters = 'a'..;
        for (section, branches) in ["Alternatives", "Exceptions"].iter().zip(&self.branches) {
            text += &format!("  {section}:\n");
            for ((condition, handling), letter) in branches.iter().zip(&mut letters) {
                text += &format!(
                    "    1{letter}. {condition}\n{}",
                    steps(&format!("1{letter}"), handling)
                );
            }
        }
        text + "  Postconditions:\n" + &bullets(&self.postconditions)
    }
}

fn analyse(texts: &[String], previous: Option<&Analysis>) -> Analysis {
    let texts = [GLOSSARY].into_iter().chain(texts.iter().map(String::as_str));
    let sources: Vec<_> =
        (0..).zip(texts).map(|(at, text)| SourceFile::new(format!("{at}.req"), text)).collect();
    Analysis::new(
        Project::new("test", &sources, previous.map(|previous| &previous.project)),
        Arc::default(),
    )
}

/// Each row's id and lens, and then the total's range.
fn shown(analysis: &Analysis) -> (Vec<(String, Option<String>)>, String) {
    let use_cases = analysis.project.blocks().filter_map(|(id, placed)| {
        Some((placed.block().id()?.to_owned(), figures::lens(analysis, id)))
    });
    let mut rows: Vec<_> = use_cases.collect();
    rows.sort();
    let total = analysis.estimate.total;
    (rows, format!("{:.6} {:.6} {:.6}", total.estimate, total.low(), total.high()))
}

fn texts(use_cases: &[UseCase]) -> Vec<String> {
    use_cases.iter().enumerate().map(|(id, use_case)| use_case.text(id, "Title")).collect()
}

fn use_cases() -> impl Strategy<Value = Vec<UseCase>> {
    prop::collection::vec(use_case(), 1..5)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn more_text_never_costs_less(before in use_case(), added in sentence(), place in 0..7, branch: Index, at: Index) {
        let mut after = before.clone();
        let insert = |list: &mut Vec<String>| list.insert(at.index(list.len() + 1), added.clone());
        let sort = place as usize % 2;
        let mut in_scenario = false;
        match place {
            0 => insert(&mut after.preconditions),
            1 => insert(&mut after.postconditions),
            2 | 3 => after.branches[sort].push((added.clone(), Vec::new())),
            4 | 5 if !after.branches[sort].is_empty() => {
                insert(&mut branch.get_mut(&mut after.branches[sort]).1);
                in_scenario = sort == 0;
            }
            _ => {
                insert(&mut after.main);
                in_scenario = true;
            }
        }
        let [before, after] = [before, after].map(|use_case| analyse(&texts(&[use_case]), None).estimate.rows[0].hours);
        prop_assert!(after >= before && (after > before || !in_scenario), "{before} became {after}");
    }

    #[test]
    fn titles_layout_order_and_files_change_no_figure(use_cases in use_cases(), layout in 0..4) {
        let moved: String = use_cases.iter().enumerate().rev().map(|(id, use_case)| use_case.text(id, "The book and the loan")).collect();
        let reformatted = match layout {
            0 => moved.lines().map(|line| line.trim().to_owned() + "\r\n").collect(),
            1 => moved.replace(" handles ", "\n          // a film, and a song\n          handles "),
            2 => moved.replace("  ", "\t").replace('\n', "\n\n"),
            _ => moved.to_uppercase(),
        };
        prop_assert_eq!(shown(&analyse(&[reformatted], None)), shown(&analyse(&texts(&use_cases), None)));
    }

    #[test]
    fn rows_add_up_and_each_has_its_unit_and_range(use_cases in use_cases()) {
        let mut files = texts(&use_cases);
        files.push("Work W-1: A\nEffort: 10-30 h\nWork W-2: B\nEffort: 15%".to_owned());
        let analysis = analyse(&files, None);
        let estimate = &analysis.estimate;
        prop_assert!((estimate.rows.iter().map(|row| row.hours).sum::<f64>() - estimate.total.estimate).abs() < 1e-9);
        for row in &estimate.rows {
            let hours = estimate.forecast([row]);
            prop_assert!(0.0 < hours.low() && hours.low() < hours.estimate && hours.estimate < hours.high());
        }
        for (_, lens) in shown(&analysis).0 {
            let shape: String = lens.unwrap().chars().filter(|c| !c.is_ascii_digit() && *c != '.').collect();
            prop_assert!([" h (-)", " h (-) ·  USP ·  UCP"].contains(&shape.as_str()), "{shape}");
        }
    }

    #[test]
    fn an_edited_project_equals_a_fresh_one(use_cases in use_cases(), edits in prop::collection::vec((any::<Index>(), any::<Index>(), 0..30_usize, 0..6_usize), 1..6)) {
        let typed = ["", "\n", "\nUse case UC-1: Twin\n", "\nGlossary:\nEntity: Receipt\n", "\n9. The Bank pays.\n", "\nProject: Q\nCount transactions as: steps\n"];
        let mut files = texts(&use_cases);
        let mut live = analyse(&files, None);
        for (file, at, length, text) in edits {
            live.check_all();
            let file = file.get_mut(&mut files);
            let start = at.index(file.len() + 1);
            file.replace_range(start..file.len().min(start + length), typed[text]);
            live = analyse(&files, Some(&live));
            let fresh = analyse(&files, None);
            prop_assert_eq!(shown(&live), shown(&fresh));
            for file in 0..=files.len() as u32 {
                prop_assert_eq!(live.diagnostics(file), fresh.diagnostics(file));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn any_number_of_threads_gives_the_same_bytes(use_cases in prop::collection::vec(use_case(), 40)) {
        let sandbox = Sandbox::new(&[("project.req", GLOSSARY)]);
        for (at, text) in texts(&use_cases).iter().enumerate() {
            sandbox.write(&format!("{at}.req"), text);
        }
        let run = |threads| Run::of(sandbox.command(&["estimate", "--format", "json"]).env("RAYON_NUM_THREADS", threads));
        let one = run("1");
        prop_assert_eq!(one.json()["projects"][0]["use_cases"].as_array().map(Vec::len), Some(40));
        prop_assert_eq!(one.stdout, run("5").stdout);
    }
}
