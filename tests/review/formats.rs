//! `check` for CI services. `.ci/integrations` also holds SARIF against its published schema.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::common::{Run, Sandbox};
use crate::repository::*;

const PATH: &str = "spec/ä b,#%.req";

/// An error at UTF-16 columns 17 to 22 of line 6, after a character of two units.
fn faulty() -> Repo {
    Repo::new(&[(PATH, &(use_cases([1]) + "  Includes: 😀, UC-99\n  Share: 5 [a](b) {0}\n"))])
}

fn check(repo: &Repo, format: &str) -> Run {
    let run =
        Run::of(repo.command(&["check", "--format", format]).current_dir(repo.path().join("spec")));
    assert_eq!(run.status, 1, "{run:?}");
    run
}

#[test]
fn sarif_has_whole_regions_encoded_paths_and_documented_rules() {
    let log = check(&faulty(), "sarif").json();
    let run = &log["runs"][0];
    assert_eq!(run["columnKind"], "utf16CodeUnits");
    let results = run["results"].as_array().unwrap();
    let result = results
        .iter()
        .find(|it| it["message"]["text"].as_str().unwrap().contains("UC-99"))
        .unwrap();
    let expected = json!({
        "artifactLocation": {"uri": "spec/%C3%A4%20b%2C%23%25.req"},
        "region": {"startLine": 6, "startColumn": 17, "endLine": 6, "endColumn": 22},
    });
    assert_eq!(result["locations"][0]["physicalLocation"], expected);
    let rules = run["tool"]["driver"]["rules"].as_array().unwrap();
    assert!(results.iter().all(|result| rules.iter().any(|rule| rule["id"] == result["ruleId"])));
    for rule in rules {
        let length = |field: &str| rule[field]["text"].as_str().unwrap().len();
        assert!(length("help") > 0, "{rule}");
        assert!(
            ["shortDescription", "fullDescription"]
                .iter()
                .all(|it| (1..=1024).contains(&length(it)))
        );
    }
}

#[test]
fn sarif_keeps_to_the_most_results_that_github_takes() {
    let names: String = (0..25_010).map(|number| format!("    - X-{number}\n")).collect();
    let sandbox = Sandbox::new(&[("a.req", &format!("{}  Includes:\n{names}", use_case(1)))]);
    let run = sandbox.run(&["check", "--format", "sarif"]);
    assert_eq!(run.json()["runs"][0]["results"].as_array().unwrap().len(), 25_000);
    assert!(run.stderr.contains("25000 most severe"));
}

#[test]
fn github_annotations_are_escaped_and_put_errors_first() {
    let repo = faulty();
    repo.write(
        "spec/a.req",
        "Project: P\n  Rules:\n    duplicate-id: hint\n".to_owned() + &use_cases([2, 2]),
    );
    repo.write("spec/b.req", use_case(3) + "  Share:\n    - a\n    - b\n");
    let printed = check(&repo, "github").stdout;
    let place = "file=spec/ä b%2C#%25.req,line=6,endLine=6,col=16,endColumn=21::";
    assert!(
        printed.contains(&format!("::error title=reqlens (undefined-use-case),{place}")),
        "{printed}"
    );
    assert!(printed.contains("file=spec/b.req,line=7,endLine=8::"), "{printed}");
    assert!(printed.contains("`0%25` to `100%25`"), "{printed}");
    let rank = |line: &str| {
        ["::error ", "::warning ", "::notice "].iter().position(|it| line.starts_with(it))
    };
    let ranks: Vec<usize> = printed.lines().map(|line| rank(line).unwrap()).collect();
    assert!(ranks.is_sorted() && ranks.contains(&2), "{printed}");
}

#[test]
fn gitlab_fingerprints_are_distinct_and_survive_added_lines() {
    let repo = faulty();
    repo.write(PATH, repo.read(PATH).repeat(2));
    let issues = || check(&repo, "gitlab").json().as_array().unwrap().clone();
    let prints = |issues: &[Value]| -> HashSet<String> {
        issues.iter().map(|it| it["fingerprint"].to_string()).collect()
    };
    let before = issues();
    assert_eq!(prints(&before).len(), before.len());
    let issue = before.iter().find(|it| it["check_name"] == "undefined-use-case").unwrap();
    assert_eq!(issue["location"], json!({"path": PATH, "lines": {"begin": 6, "end": 6}}));
    assert!(issue["severity"] == "major" && issue["description"].is_string());
    repo.write(PATH, format!("\n\n{}", repo.read(PATH)));
    assert_eq!(prints(&issues()), prints(&before));
}

#[test]
fn completions_know_the_commands_and_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Sandbox::new(&[]).run(&["completions", shell]).stdout;
        assert!(script.contains("trend") && script.contains("max-increase"), "{shell}");
    }
}
