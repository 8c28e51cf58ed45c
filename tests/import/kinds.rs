//! Where use cases start and end, and what is none. Each result is a name, steps + branches.

use reqlens::import::{Document, Format};

use crate::import;
use crate::layouts::outline;

const STEPS: &str = "1. The user taps a card.\n2. The system frees a bicycle.\n";

/// `STEPS` stands for two steps.
#[track_caller]
fn check(source: &str, expected: &str) {
    let source = source.replace("STEPS", STEPS);
    assert_eq!(outline(source.as_bytes(), Format::Markdown), expected, "in\n{source}");
}

fn passed_over(source: &str) -> Vec<String> {
    let source = source.replace("STEPS", STEPS);
    let document = Document::read(source.as_bytes(), Format::Markdown, "untitled").unwrap();
    document.passed_over.iter().map(|line| line.to_string()).collect()
}

#[test]
fn a_title_and_steps_are_enough_under_use_cases() {
    check(
        "# Use cases\nCase 1: Hire\nSTEPS\nCase 2: Swap\nSTEPS",
        "Case 1: Hire 2+0; Case 2: Swap 2+0",
    );
    check(
        "# Use cases\n## Scenario 1: Hire\nSTEPS## Scenario 2: Swap\nSTEPS",
        "Scenario 1: Hire 2+0; Scenario 2: Swap 2+0",
    );
    let flush_left = format!("Use cases\n\n1. Hire\n{STEPS}\n2. Swap\n{STEPS}");
    assert_eq!(outline(flush_left.as_bytes(), Format::Text), "Hire 2+0; Swap 2+0");
}

#[test]
fn a_file_s_name_may_say_that_it_holds_use_cases() {
    let source = format!("## Hire\n{STEPS}## Swap\n{STEPS}");
    let count =
        |name| Document::read(source.as_bytes(), Format::Markdown, name).unwrap().items.len();
    assert_eq!([count("use-cases"), count("notes")], [2, 0]);
}

#[test]
fn a_stub_or_a_paragraph_among_use_cases_is_one() {
    let full = "Actor: Rider\n\nMain flow:\nSTEPS";
    check(
        &format!(
            "# Use cases\n## Cover\nBy the depot.\n## Hire\n{full}## Swap\nTo do\n## Return\n{full}## Team\nAnn and Bo."
        ),
        "Hire 2+0; Swap 0+0; Return 2+0",
    );
    check(&format!("## UC-1 Hire\n{full}## UC-2 Swap\n"), "UC-1 Hire 2+0; UC-2 Swap 0+0");
    check(
        &format!("## UC-1 Hire\n{full}## UC-2 Upkeep\n### UC-3 Oil\n{full}"),
        "UC-1 Hire 2+0; UC-3 Oil 2+0",
    );
}

#[test]
fn paragraphs_alone_are_use_cases_if_an_actor_acts_in_them() {
    check(
        "# Use cases\n**Hire**\n\nThe user taps a card.\n\n**Swap**\n\nThe user picks another.",
        "Hire 0+0; Swap 0+0",
    );
    check("# Use cases\n## Fleets\nGood for large cities.\n## Campuses\nCheap to run.", "");
}

#[test]
fn a_list_of_summaries_counts_only_where_nothing_is_spelled_out() {
    let list = "- **UC-1: Hire**: A rider takes a bicycle from a dock.\n- **UC-2: Swap**: A rider trades it for another one.\n";
    let table = "| Use case | Description |\n|-|-|\n| Hire | Takes one |\n| Swap | Trades it |\n";
    check(list, "UC-1 Hire 0+0; UC-2 Swap 0+0");
    check(table, "Hire 0+0; Swap 0+0");
    check(&format!("{table}\n## UC-1 Hire\nActor: Rider\n\nSTEPS"), "UC-1 Hire 2+0");
}

#[test]
fn a_section_unlike_the_named_use_cases_is_none() {
    let full = "Actor: Rider\n\nMain flow:\nSTEPS";
    check(
        &format!("# Use cases\n## UC-1 Hire\n{full}## UC-2 Swap\n{full}## Wiring\nSTEPS"),
        "UC-1 Hire 2+0; UC-2 Swap 2+0",
    );
}

#[test]
fn a_use_case_starts_where_the_fields_of_the_last_come_again() {
    let fields = "Precondition: It is open.\n\nMain flow:\nSTEPS\nErrors:\n- It is bent.\n\n";
    check(
        &format!("**Hire one.**\n\n{fields}**Swap it.**\n\n{fields}"),
        "Hire one 2+1; Swap it 2+1",
    );
    check(
        &format!("## Hire\n{fields}## Error case: Swap\n{fields}"),
        "Hire 2+1; Error case: Swap 2+1",
    );
}

#[test]
fn words_that_head_every_use_case_are_not_its_title() {
    let one =
        |title: &str| format!("## {title}\n**Cost in days**\n\nActor: Rider\n\nMain flow:\nSTEPS");
    check(&["Hire", "Swap", "Return"].map(one).concat(), "Hire 2+0; Swap 2+0; Return 2+0");
}

#[test]
fn what_follows_a_use_case_is_no_branch_of_it() {
    let hire = "**3.4 Use case: Hire**\n\nMain flow:\nSTEPS\nErrors:\n- It is bent.\n\n";
    for after in [
        "Figure 3: Hiring",
        "US 4.1",
        "3.5 MESSAGES\n\n- It is late.",
        "**4. Class diagram**\n\n- It is new.",
    ] {
        check(&format!("{hire}{after}"), "Hire 2+1");
    }
    check(
        "# Use case: Hire\nMain flow:\nSTEPS\n| Input | Result |\n|-|-|\n| The user taps twice | Pass |",
        "Hire 2+0",
    );
}

#[test]
fn rows_under_a_label_that_spans_the_table_are_its_entries() {
    let rows = "<tr><td>Name<td>Hire<tr><td>Main flow<td>1. The user taps.<tr><td colspan=2>Alternative flows\
                <tr><td>Title<td>Description<tr><td>Bent wheel<td>Another is freed.<tr><td>Flat tyre<td>It stays.";
    assert_eq!(outline(format!("<table>{rows}</table>").as_bytes(), Format::Html), "Hire 1+2");
}

#[test]
fn a_numbered_row_is_one_step_with_its_answer() {
    let source = "# Use case: Hire\n| Step | User | System |\n|-|-|-|\n| 1 | Taps | Lights up |\n| 2 | Pulls | Lets go |";
    let text = import(source.as_bytes(), Format::Markdown);
    assert!(
        text.contains("1. User: Taps\n") && text.contains("→ Lights up\n    2. User: Pulls"),
        "{text}"
    );
}

#[test]
fn a_main_scenario_may_only_point_to_its_table() {
    let scenario = |number| {
        format!(
            "### Scenario {number}\n| Scenario {number} | Card |\n|-|-|\n| Precondition | Open |\n| Step | Description |\n| 1 | User: Tap |\n| 2 | System: Free it |\n\n"
        )
    };
    let head = "## Use case 1: Hire\n| Actors | Rider |\n|-|-|\n| Nominal scenario | Scenario 1.1 |\n| Exceptions | Scenario 1.2 |\n\n";
    check(&format!("{head}{}{}", scenario("1.1"), scenario("1.2")), "1 Hire 2+1");
}

#[test]
fn only_a_size_that_would_change_a_figure_is_commented_out() {
    let source = "# Use case: Hire\nPreconditions:\n- It is open.\n- Size: small\n\nMain flow:\n1. The user picks.\n2. Size: the user picks one.\n\nSize: large";
    let text = import(source.as_bytes(), Format::Markdown);
    for kept in ["\n    - Size: small", "\n    2. Size: the user picks one.", "// Size: large"] {
        assert!(text.contains(kept), "{kept} in {text}");
    }
}

#[test]
fn a_branch_with_no_title_keeps_the_name_that_it_has() {
    let source = format!(
        "# Use case: Hire\n## Main flow\n{STEPS}## Alternate workflow 2a -\n{STEPS}## Exceptions\n{STEPS}"
    );
    let text = import(source.as_bytes(), Format::Markdown);
    assert!(text.contains("2a. Alternate workflow 2a\n") && text.contains("E1.\n"), "{text}");
    check(&source, "Hire 2+2");
}

#[test]
fn steps_outside_any_use_case_are_passed_over_aloud() {
    assert_eq!(passed_over("# Notes\nRead on.\n## Night hire\nSTEPS"), ["Night hire"]);
    for quiet in [
        "# Use case: Hire\nSTEPS",
        "# Contents\n1. User guide\n2. System overview",
        "# Build\n1. Run make.\n2. Wait.",
        "# Test case 4\nSTEPS",
        "# Rules\n1. The user must pay.\n2. The system shall log it.",
    ] {
        assert_eq!(passed_over(quiet), [""; 0], "{quiet}");
    }
}

#[test]
fn tests_guides_and_contracts_are_no_use_cases() {
    check("# Test plan\n## Hiring\nPreconditions: Open\n\nSteps:\nSTEPS\nResult: Free", "");
    check("# Keeper\nRole: keeper\n\n- Add docks\n- Remove docks", "");
    check(
        "# Start\n## Prerequisites\n- A compiler\n## Typical workflow\n1. Build it\n2. Ship it",
        "",
    );
    let conditions = "Notes: Rare\n\nPreconditions: Open\n\nPostconditions: Free\n\n";
    check(
        &format!(
            "## Hire\nActor: Rider\n\n{conditions}Main flow:\nSTEPS## Contract for unlock\n{conditions}"
        ),
        "Hire 2+0",
    );
}

#[test]
fn a_title_may_be_plain_or_end_in_use_case() {
    check(
        "Use case 1: Hire\n\nA rider takes a bicycle from any dock in the town.\n\nUse case 2: Swap\n",
        "1 Hire 0+0",
    );
    check(
        "## Hire use case\nSTEPS## Member use cases\n1. The user hires.\n2. The user swaps.",
        "Hire use case 2+0",
    );
}

#[test]
fn a_template_s_empty_numbers_count_for_nothing() {
    check(
        "| Use case | Hire |\n|-|-|\n| Main flow | 1. Tap<br>2. Pull<br>3. |\n| Exceptions | 1.1 |\n| Notes | Rare |",
        "Hire 2+0",
    );
}

#[test]
fn more_steps_under_a_title_are_another_way_through() {
    check(
        "# Use case: Hire\n**Actor:** Rider\n\n**Steps:**\nSTEPS\n**By phone**\n\n**Steps:**\nSTEPS",
        "Hire 2+1",
    );
    check(
        "# Use case: Hire\n**Main flow (by card)**\nSTEPS\n**Main flow (by phone)**\nSTEPS",
        "Hire 2+1",
    );
    check(
        "# Use case: Hire\nMain flow:\nSTEPS\nExceptions:\n\n1.1 It is bent.\n\n2.1 It is stuck.",
        "Hire 2+2",
    );
}

fn found_in(name: &str, source: &str) -> usize {
    Document::read(source.as_bytes(), Format::Markdown, name).unwrap().items.len()
}

#[test]
fn the_next_number_starts_a_use_case_whatever_follows_it() {
    let hire = "Actor: Rider\n\nMain flow:\nSTEPS\n";
    check(
        &format!("**UC-1 : Hire**\n\n{hire}**UC-2 : Swap**\n\nA rider trades it."),
        "UC-1 Hire 2+0; UC-2 Swap 0+0",
    );
    check(
        &format!("UC1: Hire\n\n{hire}UC2: Swap\n\nA rider trades it.\n\n{hire}"),
        "UC1 Hire 2+0; UC2 Swap 2+0",
    );
    check(&format!("UC1: Hire\n\n{hire}Includes:\n\nUC2: Swap\n\nIt is optional."), "UC1 Hire 2+0");
}

#[test]
fn an_id_may_stand_apart_from_its_title() {
    check("## CU 01\nHire\nSTEPS## CU 02\nSwap\nSTEPS", "CU-01 Hire 2+0; CU-02 Swap 2+0");
    check(
        "**Docks**\n\n| Use case # | D1 |\n|-|-|\n| Use case name | Hire |\n| Main flow | 1. Tap<br>2. Pull |",
        "D1 Hire 2+0",
    );
    check("- **Use case 1 - Hire**: A rider takes a bicycle from a dock.", "1 Hire 0+0");
}

#[test]
fn paragraphs_in_a_file_named_for_use_cases_are_use_cases_unless_they_show_code() {
    let three =
        |text: &str| ["Hire", "Swap", "Return"].map(|it| format!("## {it}\n{text}\n")).concat();
    let (prose, code) = (three("Done at any dock."), three("Call it so:\n```sh\ndock go\n```"));
    assert_eq!(found_in("use-cases", &prose), 3);
    assert_eq!(found_in("use-cases", &code), 0);
    assert_eq!(found_in("README", &format!("# Use cases\n{prose}")), 0);
}

#[test]
fn a_trigger_and_conditions_make_a_use_case() {
    check(
        "## Close the day\nTrigger: Midnight\n\nPrecondition: Open\n\nPostcondition: Closed",
        "Close the day 0+0",
    );
}

#[test]
fn a_blank_form_with_a_name_counts_beside_a_filled_one() {
    let blank = "Name: Swap\n\nActors:\n\nMain flow:\n\n";
    check(
        &format!("Name: Hire\n\nActors: Rider\n\nMain flow:\nSTEPS\n{blank}"),
        "Hire 2+0; Swap 0+0",
    );
    check(blank, "");
}

#[test]
fn the_other_chapters_of_a_single_use_case_are_none() {
    check(
        "# Use cases\n## UC-1 Hire\nActor: Rider\n\nMain flow:\nSTEPS\n## Wiring\nSteps:\nSTEPS",
        "UC-1 Hire 2+0",
    );
}

#[test]
fn a_comment_that_is_never_closed_hides_only_its_line() {
    check(
        "## UC-1 Hire\nSTEPS\n<!-- ask Bo\n\n## UC-2 Swap\nSTEPS",
        "UC-1 Hire 2+0; UC-2 Swap 2+0",
    );
    check("## UC-1 Hire\nSTEPS\n<!-- ask Bo\n\n## UC-2 Swap\nSTEPS-->", "UC-1 Hire 2+0");
}

#[test]
fn a_file_named_for_one_use_case_is_one() {
    let source = "# Night hire\nDocks stay open late.\n";
    assert_eq!(["uc04_night", "Use case 4", "ucl-notes"].map(|it| found_in(it, source)), [1, 1, 0]);
}

#[test]
fn a_chapter_of_use_cases_may_open_with_their_actors_and_group_them() {
    let brief = "Started by a rider, this use case frees a bicycle.";
    check(
        &format!(
            "# Use cases\n## Actors\n### Rider\nHas a card.\n## Docks\n{brief}\n### Hire\n{brief}\n### Swap\n{brief}"
        ),
        "Hire 0+0; Swap 0+0",
    );
}

#[test]
fn a_use_case_that_is_listed_and_never_described_is_passed_over_aloud() {
    assert_eq!(passed_over("- UC-01 Hire\n- UC-02 Swap\n\n# UC1 Hire\nSTEPS"), ["UC-02 Swap"]);
    let alone = "# Night hire\n1. The user taps a card.\n2. The user picks a dock.\n3. The user pulls it out.";
    assert_eq!(passed_over(alone), ["Night hire"]);
}

#[test]
fn the_scenario_that_is_called_nominal_is_the_main_one() {
    check(
        "## UC1: Hire\n| Actors | Rider |\n|-|-|\n| Nominal scenario | The rider hires one |\n\n\
         ### Scenario 1.1\n| Scenario 1.1 | Nominal case |\n|-|-|\n| Precondition | Open |\n\
         | Step | Description |\n| 1 | The rider taps |\n| 2 | The system unlocks |",
        "UC1 Hire 2+0",
    );
}

#[test]
fn any_style_of_title_will_do_in_a_later_chapter() {
    let titles = ["**%. @**", "**@**", "**@ use case**", "3.% @", "@", "## Use case %"];
    let bodies = ["STEPS", "The user taps card %.\n", "Actor: Rider\n\nDescription: At a dock.\n"];
    for (title, body) in titles.iter().flat_map(|title| bodies.map(|body| (title, body))) {
        let one = |number: &str, name| {
            format!("{title}\n\n{body}\n").replace('%', number).replace('@', name)
        };
        let source =
            format!("# Docks\nIn town.\n# Use cases\n{}{}", one("1", "Hire"), one("2", "Swap"));
        assert_eq!(found_in("untitled", &source.replace("STEPS", STEPS)), 2, "{source}");
    }
}

#[test]
fn the_next_bold_number_is_a_title_unless_steps_are_bold_too() {
    let hire = "# Use cases\n**1. Hire**\n\nActor: Rider\n\nMain flow:\n\n";
    check(&format!("{hire}STEPS\n**2. Swap**\n\nSTEPS"), "Hire 2+0; Swap 2+0");
    check(&format!("{hire}**1. Tap**\n\n**2. Pull**\n"), "Hire 2+0");
}
