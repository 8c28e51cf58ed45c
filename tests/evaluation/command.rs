use crate::common::{Run, Sandbox};

fn table(effort: impl Fn(usize) -> usize) -> Sandbox {
    let rows: String = (1..=24)
        .map(|row| format!("{},{},{},{}\n", 20 * row, effort(row), row % 6, row % 7))
        .collect();
    Sandbox::new(&[("t.csv", &format!("ucp,effort,security,duration\n{rows}"))])
}

#[test]
fn one_thread_or_two_give_the_same_figures() {
    let sandbox = table(|row| 200 * row + 90 * (row % 5));
    let [one, two] = ["1", "2"].map(|threads| {
        let run = Run::of(
            sandbox
                .command(&["evaluate", "t.csv", "--cv", "5x2", "--format", "json"])
                .env("RAYON_NUM_THREADS", threads),
        );
        run.stdout.lines().filter(|line| !line.contains("\"seconds\"")).collect::<String>()
    });
    assert!(one == two && one.contains("\"recommended\": \"neuro-fuzzy\""), "{one}");
}

#[test]
fn efforts_unrelated_to_size_get_a_verdict_of_no() {
    let text = table(|row| 1000 + 100 * (row * 11 % 24)).run(&["evaluate", "t.csv"]).stdout;
    assert!(
        text.contains("predicts no better than guessing") && text.contains("Left out: duration."),
        "{text}"
    );
}

#[test]
fn mistakes_in_the_request_are_named() {
    let sandbox = table(|row| 200 * row);
    for (option, value, message) in [
        ("--model", "neuro-fuzy", "did you mean `neuro-fuzzy`?"),
        ("--model", "median:k=2", "median has no option `k`"),
        ("--model", "cocomo81", "cocomo81 needs lines of code"),
        ("--inputs", "effort", "cannot be an input too"),
        ("--size", "ucpp", "has no column `ucpp`"),
    ] {
        let run = sandbox.run(&["evaluate", "t.csv", option, value]);
        assert!(run.status == 2 && run.stderr.contains(message), "{}", run.stderr);
    }
}

#[test]
fn a_count_of_warnings_comes_with_an_example() {
    let sandbox = Sandbox::new(&[("t.csv", "ucp,hours\n10,200\n12,250\n90,1700\n")]);
    let text = sandbox.run(&["evaluate", "t.csv"]).stdout;
    assert!(text.contains("1 of its 3 estimates, first with: This project lies outside"), "{text}");
}

#[test]
fn the_text_holds_no_timing() {
    let sandbox = table(|row| 200 * row + 90 * (row % 5));
    let text = || sandbox.run(&["evaluate", "t.csv", "--model", "mlp"]).stdout;
    assert!(text() == text() && text().contains("High/low\n"), "{}", text());
}
