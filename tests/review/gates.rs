use crate::repository::*;

#[test]
fn an_increase_is_limited_in_hours_or_percent() {
    let repo = Repo::new(&[("a.req", &use_case(1))]);
    repo.write("a.req", use_cases([1, 2]));
    // It adds 32.9 h to 50.9 h, which is 64.7%.
    let limits = [
        ("33h", 0),
        ("32h", 1),
        ("4 days", 1),
        ("65%", 0),
        ("64 %", 1),
        ("0", 1),
        ("40", 2),
        ("x", 2),
    ];
    for (limit, status) in limits {
        assert_eq!(repo.run(&["diff", "--max-increase", limit]).status, status, "{limit}");
    }
    let run = repo.run(&["diff", "--max-increase", "32h", "--format", "markdown"]);
    let sentence = "the change adds 32.9 h, more than the limit of 32 h";
    assert!(run.stdout.contains(sentence) && run.stderr.contains(sentence), "{run:?}");
    assert_eq!(repo.diff(&["--max-increase", "5%"])["failed_gates"][0]["gate"], "max-increase");
}

#[test]
fn the_budget_fails_a_change_that_breaks_it_or_adds_to_an_overrun() {
    let repo = Repo::new(&[
        ("project.req", "Project: P\n  Budget: 6000 EUR\n  Hourly cost: 100 EUR\n"),
        ("a.req", &use_case(1)),
    ]);
    let status = |text: String| {
        repo.write("a.req", text);
        repo.run(&["diff"]).status
    };
    assert_eq!([status(longer(1)), status(use_cases(1..4))], [0, 1]);
    assert!(repo.run(&["diff"]).stderr.contains(" EUR is over the budget of 6000 EUR"));
    assert_eq!(repo.run(&["diff", "--ignore-budget"]).status, 0);
    repo.commit("Overrun");
    assert_eq!(
        [status(use_cases(1..3)), status(use_cases(1..4)), status(use_cases(1..5))],
        [0, 0, 1]
    );
}
