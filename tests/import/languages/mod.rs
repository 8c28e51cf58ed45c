//! The worked example counts the same in every language.

use reqlens::project::{Project, SourceFile};
use reqlens::spec::Budget;

use crate::common::{Sandbox, WORKED_EXAMPLE};

#[track_caller]
fn counts_like_english(text: &str) {
    let use_case = |text| Sandbox::new(&[("project.req", text)]).estimate()["use_cases"][0].take();
    let (found, english) = (use_case(text), use_case(WORKED_EXAMPLE));
    for key in ["id", "counts", "usp", "ucp"] {
        assert!(!english[key].is_null());
        assert_eq!(found[key], english[key], "{key}");
    }
    let source = SourceFile::new("project.req", text);
    let budget = Project::new("", &[source], None).settings.budget.clone();
    assert_eq!(budget.map(|budget| budget.value), Some(Budget::Hours(1200.0)));
    let check = Sandbox::new(&[("project.req", text)]).run(&["check", "--fail-on", "warning"]);
    assert_eq!(check.status, 0, "{}", check.stdout);
}

#[test]
fn german() {
    counts_like_english(include_str!("de.req"));
}

#[test]
fn spanish() {
    counts_like_english(include_str!("es.req"));
}

#[test]
fn french() {
    counts_like_english(include_str!("fr.req"));
}

#[test]
fn italian() {
    counts_like_english(include_str!("it.req"));
}

#[test]
fn portuguese() {
    counts_like_english(include_str!("pt.req"));
}

#[test]
fn chinese() {
    counts_like_english(include_str!("zh.req"));
}
