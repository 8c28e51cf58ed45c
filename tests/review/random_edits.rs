//! Whatever is edited, the rows add up, and each lens equals its row.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use reqlens::diff::{Baseline, Diff, Kind};
use reqlens::workspace::git::{Fetch, Repository};
use reqlens::workspace::versions;

use crate::common::{assert_near, seeded};
use crate::repository::*;

#[rustfmt::skip]
const LINES: &[&str] = &[
    "    3. The system stores the thing.", "    4. The Clerk signs the form.", "    5. The Member nods.",
    "  Alternatives:\n    1a. It is late.\n      1a1. The Member waits.",
    "  Exceptions:\n    2b. It fails or jams.\n      2b1. The system says so.",
    "  Preconditions: It is open and staffed.", "  Secondary actors: Clerk, Bank", "  Share: 30%",
    "  Status: done", "  Status: dropped", "  Actual: 25 h", "  Actual: 70 h", "  Size: complex",
    "  Status: in progress\n  Actual: 20 h", "  Release: R1", "Work: Manual\n  Effort: 10%\n  Release: r1",
    "Use case UC-2: Goal 7", "Use case: Goal 1", "Use case UC-8: Another\n  Steps:\n    1. The Bank calls.",
    "Work W-1: Manage\n  Effort: 10-20%", "Work W-2: Migrate\n  Effort: 30-80 h", "Work: Test\n  Effort: 15%",
    "Glossary:\n  Entity: Thing", "Glossary:\n  Entity: Form\n  Actor: Bank\n    Kind: api",
];

#[rustfmt::skip]
const SETTINGS: &[&str] = &[
    "  Size basis: usp", "  Count transactions as: steps", "  Rate: 15-25 h per UCP", "  Rate: 4 h per USP",
    "  Cost drivers:\n    security: 5", "  System: Clerk", "  History: past.csv", "  Language: de",
];

/// What to do to which file, where, and with which line.
type Edit = (u8, &'static str, Index, &'static str, &'static str);

fn edits(most: usize) -> impl Strategy<Value = Vec<Edit>> {
    let file = select(&["a.req", "b.req"][..]);
    vec((0..8_u8, file, any::<Index>(), select(LINES), select(SETTINGS)), 1..most)
}

fn apply(repo: &Repo, edits: &[Edit]) {
    for &(what, file, at, line, setting) in edits {
        let text = repo.read(file);
        let mut lines: Vec<&str> = text.lines().collect();
        match what {
            0 => repo.write("project.req", format!("Project: P\n{setting}\n")),
            1 | 2 if !lines.is_empty() => drop(lines.remove(at.index(lines.len()))),
            _ => lines.insert(at.index(lines.len() + 1), line),
        }
        repo.write(file, lines.join("\n") + "\n");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn rows_add_up_to_the_change_in_the_estimate(earlier in edits(10), later in edits(8)) {
        let repo = Repo::empty();
        repo.write("project.req", "Project: P\n");
        repo.write("past.csv", crate::history::table(1.0, 1.2));
        repo.write("a.req", use_cases(1..4));
        repo.write("b.req", use_cases(4..6));
        apply(&repo, &earlier);
        repo.commit("Start");
        let before = number(&repo.estimate()["hours"]["estimate"]);
        apply(&repo, &later);
        let after = number(&repo.estimate()["hours"]["estimate"]);
        let printed = repo.diff(&[]);
        assert_near(&printed["before"], before, 1e-6);
        assert_near(&printed["after"], after + number(&printed["not_refunded"]), 1e-6);
        assert_near(&printed["scope"], rows(&printed).iter().map(|row| number(&row["scope"])).sum(), 1e-5);
        // The last rows take up what is left, so a wrong row would show as one with no cause.
        for row in rows(&printed).iter().filter(|row| row["kind"] != "added" && row["kind"] != "removed") {
            let told = reasons(row);
            prop_assert!(told.iter().any(|it| !it.starts_with("factor")), "{:#}", printed);
        }

        let repository = Repository::find(repo.path(), Fetch::Never).unwrap();
        let base = repository.base("").unwrap().commit;
        let [old, new] = versions::of_revisions(&repository, [Some(&base), None], &[]).unwrap().remove(0).map(Option::unwrap);
        let diff = Diff::new(Some(old.version()), Some(new.version()));
        let baseline = Baseline::new(Some(old.analysis));
        let changes = baseline.changes(&new.analysis);
        for (id, _) in new.analysis.project.blocks() {
            let row = diff.rows.iter().find(|row| row.kind < Kind::Actors && row.blocks[1] == Some(id));
            prop_assert_eq!(changes.delta(id).unwrap_or(0.0), row.map_or(0.0, |row| row.scope));
        }
    }
}
