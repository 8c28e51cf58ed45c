//! What git holds as a pointer, as cipher text, or not at all.

use crate::common::assert_near;
use crate::history::table;
use crate::repository::*;

const SETTINGS: &str = "Project: P\n  History: past.csv\n";
/// Each way to hide a file, with what is said about it.
const FILTERS: [(&str, &str); 3] = [
    (
        "printf 'version https://git-lfs.github.com/spec/v1\\noid sha256:%064d\\nsize 1\\n' $(cksum | cut -d ' ' -f 1)",
        "is in Git LFS and not downloaded",
    ),
    ("printf '\\0GITCRYPT\\0'; base64", "is encrypted by git-crypt"),
    ("base64", "is encrypted or encoded by a git filter"),
];

fn filtered(pattern: &str, clean: &str) -> Repo {
    let repo = Repo::empty();
    repo.git(&["config", "filter.hide.clean", clean]);
    repo.write(".gitattributes", format!("{pattern} filter=hide\n"));
    repo.write("project.req", SETTINGS);
    repo.write("a.req", use_cases(1..4));
    repo.write("past.csv", table(2.0, 1.0));
    repo.commit("Start");
    repo
}

fn total(repo: &Repo) -> f64 {
    number(&repo.estimate()["hours"]["estimate"])
}

/// Adds a use case, and expects `diff` and `trend` to give what `estimate` gave at each time.
#[track_caller]
fn assert_priced_as_on_disk(repo: &Repo, said: &str) {
    let before = total(repo);
    assert!(before > 1.5 * (3.0 * USE_CASE + ACTOR), "the table is used");
    repo.write("b.req", use_case(4));
    repo.commit("Add one");
    for args in [&["HEAD~"][..], &["HEAD~", "HEAD"]] {
        let diff = repo.diff(args);
        assert_near(&diff["before"], before, 1e-6);
        assert_near(&diff["after"], total(repo), 1e-6);
        assert!(!outline(&diff).contains(&"calibration".to_owned()), "{diff}");
        assert!(diff["warnings"].to_string().contains(said), "{diff}");
        assert_eq!(repo.run(&[&["diff"], args].concat()).status, 0);
    }
    let trend = repo.run(&["trend", "--format", "json"]);
    assert!(trend.status == 0 && trend.stderr.contains(said), "{trend:?}");
    assert_near(&trend.json()["projects"][0]["points"][0]["hours"]["estimate"], before, 1e-6);
}

#[test]
fn a_hidden_table_or_file_is_priced_from_its_readable_copy() {
    for (clean, said) in FILTERS {
        for file in ["past.csv", "project.req", "a.req"] {
            assert_priced_as_on_disk(&filtered(file, clean), &format!("{file}: {said}"));
        }
    }
}

#[test]
fn a_table_that_git_lacks_or_lacked_prices_every_version() {
    for (is_added, said) in [(false, "is not in git"), (true, "cannot be read in the older")] {
        let repo = Repo::new(&[("project.req", &(SETTINGS.to_owned() + &use_cases(1..4)))]);
        repo.write("past.csv", table(2.0, 1.0));
        repo.write(".gitignore", if is_added { "" } else { "*.csv" });
        assert_priced_as_on_disk(&repo, said);
    }
}

#[test]
fn a_change_inside_a_hidden_file_never_passes() {
    for (clean, said) in FILTERS {
        let repo = filtered("a.req", clean);
        repo.write("a.req", use_cases(1..9));
        assert_eq!(repo.run(&["diff"]).status, 2, "before it is staged");
        repo.commit("Add five");
        for args in [&["diff", "HEAD~"][..], &["diff", "HEAD~", "HEAD"], &["trend"]] {
            let run = repo.run(args);
            let named = format!("a.req: {said}, so a change to it is not priced");
            assert!(run.status == 2 && run.stderr.contains(&named), "{run:?}");
            assert!(!run.stdout.contains("no change\n"), "{run:?}");
        }
    }
}

#[test]
fn an_unstaged_edit_that_keeps_a_hidden_file_s_length_never_passes() {
    for (clean, said) in FILTERS {
        let repo = filtered("a.req", clean);
        repo.write("a.req", use_cases(1..4) + "  Size: 10 UCP\n");
        repo.commit("State a size");
        assert_eq!(repo.run(&["diff"]).status, 0);
        repo.write("a.req", use_cases(1..4) + "  Size: 90 UCP\n");
        let run = repo.run(&["diff"]);
        assert!(run.status == 2 && run.stderr.contains(said), "{run:?}");
    }
}

#[test]
fn a_filter_that_only_tidies_hides_nothing() {
    let repo = filtered("*", "tr -d '\\r'");
    repo.write("a.req", use_cases(1..5));
    repo.write("past.csv", table(3.0, 1.0));
    let outline = outline(&repo.diff(&[]));
    assert!(["added UC-4", "calibration"].iter().all(|row| outline.contains(&row.to_string())));
}

#[test]
fn a_pointer_or_cipher_text_on_the_disk_is_named() {
    for (clean, said) in &FILTERS[..2] {
        for (file, status) in [("past.csv", 1), ("a.req", 2)] {
            let run = filtered(file, clean).cloned(&[]).run(&["check"]);
            assert_eq!(run.status, status, "{run:?}");
            assert!((run.stdout + &run.stderr).contains(&format!("{file}: {said}")));
        }
    }
}

#[test]
fn a_changed_submodule_that_is_not_checked_out_never_passes() {
    let shared = Repo::new(&[("a.req", &use_case(2))]);
    let origin = Repo::new(&[("spec/project.req", &use_case(1)), ("other/a.req", &use_case(1))]);
    origin.git(&["submodule", "-q", "add", shared.path().to_str().unwrap(), "spec/shared"]);
    origin.commit("Share");
    shared.write("a.req", longer(2));
    shared.commit("Lengthen");
    origin.git(&["submodule", "-q", "update", "--remote"]);
    origin.commit("Follow");
    let repo = origin.cloned(&[]);
    let said = "spec/shared: this submodule changed and is not checked out";
    for args in [&["HEAD~"][..], &["HEAD~", "HEAD"], &["HEAD~2", "HEAD~", "--project", "spec"]] {
        let run = repo.run(&[&["diff"], args].concat());
        assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains(said), "{run:?}");
    }
    assert!(repo.run(&["trend"]).stderr.contains(said));
    for args in [&["diff"][..], &["diff", "HEAD~", "--project", "other"]] {
        assert_eq!(repo.run(args).status, 0);
    }
    repo.git(&["rm", "-q", "spec/shared"]);
    assert!(repo.run(&["diff"]).stderr.contains("this submodule was removed"));
    repo.git(&["reset", "-q", "--hard"]);
    repo.git(&["submodule", "-q", "update", "--init"]);
    assert_eq!(outline(&repo.diff(&["HEAD~", "--project", "spec"])), ["changed UC-2"]);
}
