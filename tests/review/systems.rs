//! One repository gives one result, whichever system wrote it or checked it out.

use std::fs;

use crate::common::assert_near;
use crate::history::table;
use crate::repository::*;

#[test]
fn line_ends_and_encodings_of_a_checkout_are_no_change() {
    let spec = format!("Project: P\n  History: past.csv\n{}", use_case(1).replace("thing", "café"));
    let past = table(2.0, 1.0).replace('P', "Dépôt général ");
    let encodings =
        ["UTF-16", "UTF-16LE", "windows-1252"].map(|name| format!("working-tree-encoding={name}"));
    for attribute in ["", "text eol=crlf", &encodings[0], &encodings[1], &encodings[2]] {
        let repo = Repo::new(&[("project.req", &spec), ("past.csv", &past)]);
        repo.git(&["config", "core.autocrlf", if attribute.is_empty() { "true" } else { "false" }]);
        repo.write(".gitattributes", format!("p* {attribute}\n"));
        for file in ["project.req", "past.csv"] {
            repo.remove(file);
            repo.git(&["checkout", "--", file]);
        }
        assert_ne!(fs::read(repo.path().join("project.req")).unwrap(), spec.as_bytes());
        let run = repo.run(&["diff"]);
        assert!(
            run.status == 0 && run.stdout.starts_with("P: no change\n"),
            "{attribute}: {run:?}"
        );
    }
}

#[test]
fn a_project_file_counts_in_any_letter_case() {
    let repo = Repo::new(&[
        ("a.req", "Project: Not the settings\n"),
        ("pRoject.REQ", "Project: Outer\n"),
        ("sub/a.req", &use_case(1)),
        ("inner/Project.req", &format!("Project: Inner\n{}", use_cases(1..3))),
    ]);
    for args in [&[][..], &["HEAD", "HEAD"]] {
        let found = projects(&repo, args);
        assert_eq!(found.iter().map(|it| &it["name"]).collect::<Vec<_>>(), ["Outer", "Inner"]);
        for side in ["before", "after"] {
            assert_near(&found[0][side], USE_CASE + ACTOR, 1e-9);
        }
    }
    assert!(repo.run(&["init", "inner"]).stderr.contains("Project.req: already exists"));
}

#[test]
fn a_history_is_found_however_its_path_is_spelled() {
    let hours = |written: &str| {
        let spec = format!("Project: P\n  History: {written}\n{}", use_case(1));
        let repo =
            Repo::new(&[("spec/project.req", &spec), ("données/past.csv", &table(2.0, 1.0))]);
        repo.write("données/past.csv", table(3.0, 1.0));
        let diff = repo.diff(&[]);
        // Only git has the table now.
        fs::remove_dir_all(repo.path().join("données")).unwrap();
        [&diff["before"], &diff["after"], &repo.diff(&["HEAD", "HEAD"])["after"]].map(number)
    };
    let plain = hours("../données/past.csv");
    assert!(plain[1] > 1.3 * plain[0] && plain[0] == plain[2], "{plain:?}");
    for written in
        ["..\\données\\past.csv", "../DONNÉES/Past.CSV", ".\\..\\donne\u{301}es/past.csv"]
    {
        assert_eq!(hours(written), plain, "{written}");
    }
}

#[test]
fn a_folder_that_the_disk_spells_otherwise_is_the_same_project() {
    for on_disk in ["cafe\u{301}", "CAFÉ"] {
        let repo = Repo::new(&[("café/a.req", &use_case(1))]);
        fs::rename(repo.path().join("café"), repo.path().join(on_disk)).unwrap();
        repo.write(&format!("{on_disk}/a.req"), longer(1).replace("Goal", "Aim"));
        let found = projects(&repo, &["--project", on_disk]);
        assert_eq!(found.iter().map(outline).collect::<Vec<_>>(), [["changed UC-1"]]);
        assert_eq!(found[0]["name"].as_str().unwrap().to_lowercase(), "café");
    }
}

#[test]
fn a_tracked_file_counts_though_it_matches_gitignore() {
    let repo = Repo::new(&[("project.req", &use_case(1)), ("build/deep/a.req", &use_case(2))]);
    repo.write(".gitignore", "build/\n");
    repo.write("build/deep/untracked.req", use_case(3));
    assert_eq!(outline(&repo.diff(&[])), [""; 0]);
    repo.commit("Ignore it");
    repo.write("build/deep/a.req", longer(2));
    assert_eq!(outline(&repo.diff(&[])), ["changed UC-2"]);
    assert_near(&repo.estimate()["hours"]["estimate"], 2.0 * USE_CASE + STEP + ACTOR, 1e-9);
}

#[test]
fn a_project_in_an_ignored_folder_is_what_git_tracks_of_it() {
    let repo = Repo::new(&[("out/spec/project.req", &use_case(1))]);
    repo.write(".gitignore", "out/\n");
    repo.write("out/spec/draft.req", use_case(2));
    repo.write("out/trial/a.req", use_case(3));
    assert_eq!(projects(&repo, &[]).iter().map(outline).collect::<Vec<_>>(), [[""; 0]]);
    assert!(repo.run(&["estimate", "out/trial"]).stdout.contains("UC-3"));
}
