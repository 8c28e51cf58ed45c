//! `+12 h since main`, and the two sides of a diff view.

use std::process::Command;
use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::json;

use crate::BORROW;
use crate::client::Client;
use crate::common::{Run, Sandbox};

const MORE: &str = "    3. The Member confirms.\n";

impl Sandbox {
    pub fn git(&self, arguments: &str) {
        let mut git = Command::new("git");
        git.args([
            "-c",
            "user.name=Test",
            "-c",
            "user.email=test@example.invalid",
            "-c",
            "commit.gpgsign=false",
        ]);
        git.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE");
        let run = Run::of(git.args(arguments.split(' ')).current_dir(self.path()));
        assert_eq!(run.status, 0, "{run:?}");
    }

    pub fn commit(&self) {
        self.git("add -A");
        self.git("commit -qm change");
    }

    /// As VS Code names one side of a diff view.
    pub fn revision(&self, path: &str, name: &str) -> String {
        let query = json!({"path": self.path().join(path), "ref": name}).to_string();
        let path = self.uri(path).replace("file://", "");
        format!("git:{path}?{}", utf8_percent_encode(&query, NON_ALPHANUMERIC))
    }
}

fn repository() -> Sandbox {
    let sandbox = Sandbox::new(&[("project.req", "Project: P\n"), ("cases/a.req", BORROW)]);
    sandbox.git("init -qb main");
    sandbox.commit();
    sandbox
}

/// What follows the sizes on the first lens.
fn since(client: &mut Client, uri: &str) -> String {
    client.lenses(uri)[0].split_once(" UCP").unwrap().1.to_owned()
}

#[test]
fn the_lens_follows_typing_commits_and_checkouts() {
    let sandbox = repository();
    sandbox.git("checkout -qb topic");
    let (mut client, uri) = sandbox.edit("cases/a.req");
    assert_eq!(since(&mut client, &uri), "");
    client.edit(&uri, (5, 0), (5, 0), MORE);
    // One step is 0.4 USP at 2.4 h, and one transaction 1.43 UCP at 6 h.
    client.expect(|client| since(client, &uri), " · +9.5 h since main");
    sandbox.write("cases/a.req", [BORROW, MORE].concat());
    let row =
        sandbox.run(&["diff", "main", "--format", "json"]).json()["projects"][0]["rows"][0].take();
    crate::common::assert_near(&row["delta"], 9.5, 0.05);

    sandbox.commit();
    client.save(&uri);
    assert_eq!(since(&mut client, &uri), " · +9.5 h since main");
    sandbox.git("branch -f main topic");
    client.expect(|client| since(client, &uri), "");
    sandbox.git("checkout -q --detach HEAD~1");
    client.expect(|client| since(client, &uri), " · +9.5 h since main");
}

#[test]
fn a_setting_names_the_branch_or_turns_the_comparison_off() {
    let sandbox = repository();
    sandbox.git("branch v1");
    sandbox.write("cases/a.req", [BORROW, MORE].concat());
    sandbox.commit();
    let mut client = sandbox.serve_with(json!({"since": "v1"}));
    let uri = sandbox.open(&mut client, "cases/a.req");
    client.expect(|client| since(client, &uri), " · +9.5 h since v1");
    client.configure(json!({"since": "off"}));
    assert_eq!(since(&mut client, &uri), "");
    client.configure(json!({"since": "v2"}));
    client.expect(|client| client.lenses(&uri)[1].contains("`v2`"), true);
    client.configure(json!({"since": "v1"}));
    client.expect(|client| since(client, &uri), " · +9.5 h since v1");
}

#[cfg(unix)]
#[test]
fn git_is_not_run_until_it_is_allowed_and_never_fetches() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = repository();
    sandbox.write("cases/a.req", [BORROW, MORE].concat());
    // Only git can say whether an ignored file is tracked.
    sandbox.write(".gitignore", "ignored.req\n");
    sandbox.write("ignored.req", "");
    let path = std::env::var("PATH").unwrap();
    let tools = Sandbox::new(&[("log", "")]);
    let log = tools.path().join("log");
    tools.write(
        "git",
        format!(
            "#!/bin/sh\necho \"$GIT_NO_LAZY_FETCH $*\" >> '{}'\nPATH='{path}' exec git \"$@\"\n",
            log.display()
        ),
    );
    std::fs::set_permissions(tools.path().join("git"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut client = Client::spawn(sandbox.command(&["lsp"]).env("PATH", tools.path()));
    client.initialize(crate::editor(&[], json!({"git": false})));
    let (uri, old) =
        (sandbox.open(&mut client, "cases/a.req"), sandbox.revision("cases/a.req", "HEAD"));
    client.open(&old, BORROW);
    while client.receive(Duration::from_millis(500)).is_some() {}
    assert_eq!((tools.read("log"), client.lenses(&old).len()), (String::new(), 0));

    client.configure(json!({"git": true}));
    client.expect(|client| (since(client, &uri).is_empty(), client.lenses(&old).len()), (false, 2));
    let log = tools.read("log");
    assert!(
        log.contains("cat-file")
            && log.lines().all(|run| run.starts_with("1 ") && !run.contains(" fetch ")),
        "{log}"
    );
}

#[test]
fn a_table_that_git_cannot_show_is_named_and_adds_no_hours() {
    let rows: String = (1..9).map(|row| format!("P{row},{row}00,{}1{row}\n", row * 3)).collect();
    let sandbox = repository();
    sandbox.write("project.req", "Project: P\n  History: past.csv\n");
    sandbox.write("past.csv", format!("project,base_hours,actual_hours\n{rows}"));
    sandbox.write(".gitattributes", "past.csv filter=hide\n");
    sandbox.git("config filter.hide.clean base64");
    sandbox.commit();
    let (mut client, uri) = sandbox.edit("cases/a.req");
    client.expect(|client| client.lenses(&uri)[1].contains("past.csv"), true);
    assert_eq!(since(&mut client, &uri), "");
}

#[test]
fn each_side_of_a_diff_view_has_its_own_revision_s_figures() {
    let sandbox = repository();
    let first = sandbox.total();
    sandbox.write("project.req", "Project: P\n  Rate: 50 h per UCP\n");
    sandbox.commit();
    let second = sandbox.total();
    sandbox.write("project.req", "Project: P\n  Rate: 90 h per UCP\n");
    let (mut client, uri) = sandbox.edit("cases/a.req");
    for (name, total) in [("HEAD~1", &first), ("HEAD", &second), ("~", &second), ("", &second)] {
        let old = sandbox.revision("cases/a.req", name);
        client.open(&old, BORROW);
        client.expect(
            |client| {
                client.lenses(&old).get(1).is_some_and(|it| it.starts_with(&format!("P: {total}")))
            },
            true,
        );
        assert!(!client.shows(&old, "duplicate-id") && !client.shows(&uri, "duplicate-id"));
    }
    assert_eq!(client.totals(), [sandbox.total()]);

    sandbox.commit();
    let head = sandbox.revision("cases/a.req", "HEAD");
    client.expect(|client| client.lenses(&head).remove(1), format!("P: {}", sandbox.total()));
}

#[test]
fn a_deleted_file_s_last_revision_still_has_figures() {
    let sandbox = repository();
    let total = sandbox.total();
    std::fs::remove_dir_all(sandbox.path().join("cases")).unwrap();
    let (mut client, old) = (sandbox.serve(), sandbox.revision("cases/a.req", "HEAD"));
    client.open(&old, BORROW);
    client.expect(|client| client.lenses(&old).get(1).is_some_and(|it| it.contains(&total)), true);
}

#[test]
fn the_total_s_lens_has_the_headline_of_diff_so_a_deleted_use_case_shows() {
    let sandbox = repository();
    sandbox.write("cases/b.req", BORROW.replace("UC-1: Borrow", "UC-2: Renew"));
    sandbox.commit();
    let (mut client, uri) = sandbox.edit("cases/a.req");
    std::fs::remove_file(sandbox.path().join("cases/b.req")).unwrap();
    let diff = sandbox.run(&["diff", "main", "--format", "json"]).json();
    let scope = diff["projects"][0]["scope"].as_f64().unwrap();
    assert!(scope < -10.0);
    let change = format!(" · {} h since main", reqlens::text::number::signed(scope));
    client.expect(|client| client.lenses(&uri)[1].contains(&change), true);
    let is_total = |hint: &serde_json::Value| hint["message"].as_str().unwrap().contains(&change);
    client.expect(|client| client.diagnostics(&uri).iter().any(is_total), true);
    sandbox.git("checkout -q .");
    client.expect(|client| client.lenses(&uri)[1].contains("since"), false);
}

#[test]
fn the_base_is_named_with_no_file_open() {
    let sandbox = repository();
    sandbox.git("branch -m trunk");
    let root = json!({"root": crate::client::uri(sandbox.path())});
    assert_eq!(sandbox.serve().request("reqlens/base", root.clone())["name"], "trunk");
    assert!(sandbox.serve_with(json!({"git": false})).request("reqlens/base", root).is_null());
}
