//! Text as it arrives from Word, a wiki or a chat, pasted into a `.req` file.

use serde_json::{Value, json};

use crate::common::Sandbox;

const STEPS: &str = "1. The Rider picks a dock.\n2. The system shows its bicycles.\n3. The Rider confirms.\n4. The system frees one.\n";
const SECOND: &str = "1. The Rider docks it.\n2. The system stops the clock.\n";

fn estimate(body: &str) -> Value {
    Sandbox::new(&[("a.req", &format!("Use case UC-1: Hire\n{body}"))]).estimate()
}

/// Each use case's main steps, branches and transactions.
fn counts(body: &str) -> Value {
    let estimate = estimate(body);
    let of = |it: &Value| {
        let count = |name: &str| it["counts"][name].as_u64().unwrap();
        json!([
            count("main_steps"),
            count("alternatives") + count("exceptions"),
            count("transactions")
        ])
    };
    estimate["use_cases"].as_array().unwrap().iter().map(of).collect()
}

#[test]
fn four_steps_count_as_four_however_they_are_laid_out() {
    let unnumbered = || STEPS.lines().map(|line| &line[3..]);
    let lettered: String =
        ('a'..).zip(unnumbered()).map(|(it, step)| format!("{it}. {step}\n")).collect();
    let doubled: String = STEPS.lines().map(|line| format!("{}{line}\n", &line[..3])).collect();
    for body in [
        format!("Actors: Rider\nHappy path:\n{STEPS}"),
        format!("Actors: Rider\nMain scenario:\n{doubled}"),
        format!("Actors: Rider\nMain scenario:\n{}", unnumbered().collect::<Vec<_>>().join(" ")),
        format!("Actors: Rider\nMain scenario:\n{}", STEPS.replace(".\n", " ")),
        format!(
            "1. Description: A hire.\n2. Actors: Rider\n3. Main flow:\n{lettered}4. Postconditions: It is hired."
        ),
        format!(
            "1. Brief Description\nA hire.\n2. Actors\nRider\n3. Basic Flow of Events\n{STEPS}4. Postconditions\n•\tIt is hired."
        ),
    ] {
        assert_eq!(counts(&body), json!([[4, 0, 2]]), "{body}");
    }
}

#[test]
fn branches_are_found_under_a_numbered_heading_and_on_one_line() {
    let after_steps = |rest| counts(&format!("Actors: Rider\nMain scenario:\n{STEPS}{rest}"));
    assert_eq!(
        after_steps("5. Alternative Flows\n3a. It is bent.\n3a1. The system warns."),
        json!([[4, 1, 2]])
    );
    assert_eq!(
        after_steps("Alternatives:\n2a. If it is bent, the Rider picks another."),
        json!([[4, 1, 3]])
    );
}

#[test]
fn a_header_may_have_a_bullet_or_a_section_number() {
    for header in ["- Use case UC-2: Return", "3.2 Use Case: Return", "## UC-2 Return"] {
        let body = format!(
            "Actors: Rider\nMain scenario:\n{STEPS}{header}\n3.2.1 Actors\nRider\n3.2.2 Main Flow\n{SECOND}"
        );
        assert_eq!(counts(&body), json!([[4, 0, 2], [2, 0, 1]]), "{header}");
    }
}

#[test]
fn a_line_with_another_marker_never_lowers_the_hours() {
    let hours = |body: String| estimate(&body)["hours"]["estimate"].as_f64().unwrap();
    let plain = "The Rider is known.\nThe dock is open.\nThe system is up.\n";
    let bullets: String = STEPS.lines().map(|line| format!("- {}\n", &line[3..])).collect();
    for (above, added, list) in [
        (
            format!("Actors: Rider\nMain scenario:\n{STEPS}Preconditions:\n"),
            "- The card is valid.\n",
            plain,
        ),
        ("Actors: Rider\nMain scenario:\n".to_owned(), "1. The system greets.\n", &bullets),
    ] {
        assert!(
            hours(format!("{above}{added}{list}")) > hours(format!("{above}{list}")),
            "{added}"
        );
    }
}

#[test]
fn explain_shows_what_was_not_counted() {
    let text =
        format!("Use case UC-1: Hire\nOwner: Depot\nMain scenario:\nIt goes like this.\n{STEPS}");
    let shown = Sandbox::new(&[("a.req", &text)]).run(&["explain", "UC-1"]).stdout;
    let uncounted = shown.split_once("Not counted").unwrap().1;
    assert!(
        uncounted.contains("2  Owner: Depot") && uncounted.contains("4  It goes like this."),
        "{shown}"
    );
}

#[test]
fn a_detail_or_a_later_field_that_sounds_like_a_flow_is_none() {
    let (first, rest) = STEPS.split_at(STEPS.find("3.").unwrap());
    for body in [
        format!("Main scenario:\n{first}   - Errors\n{rest}"),
        format!("Main scenario:\n{first}   - Errors: none so far\n{rest}"),
        format!("Main scenario:\n{STEPS}Next steps:\n1. Ask the depot.\n2. Agree a price."),
        format!("Main scenario:\n{STEPS}Error log:\n- The depot keeps it."),
        format!("Main scenario:\n{STEPS}User story: As a Rider I want a bicycle."),
        format!("Normal Workflow – 1.a\n{STEPS}"),
    ] {
        assert_eq!(counts(&format!("Actors: Rider\n{body}")), json!([[4, 0, 2]]), "{body}");
    }
}

#[test]
fn an_abbreviation_ends_no_step() {
    let flow = "The Rider asks J. Smith of Acme Inc. Europe. The system opens at 9 a.m. Monday.";
    assert_eq!(counts(&format!("Actors: Rider\nMain scenario: {flow}")), json!([[2, 0, 1]]));
}

#[test]
fn an_item_that_is_only_an_id_counts() {
    let size = |rule| {
        let body = format!("Main scenario:\n{STEPS}Business rules:\n- {rule}");
        estimate(&body)["usp"]["crisp"].clone()
    };
    assert_eq!(size("BR-4"), size("One at a time"));
}
