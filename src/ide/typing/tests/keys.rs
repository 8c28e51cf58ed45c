use super::typed;

#[track_caller]
fn check(before: &str, keys: &str, after: &str) {
    let whole = |text| format!("Use case UC-1: Pay\n{text}");
    assert_eq!(typed(&whole(before), keys), whole(after));
}

#[test]
fn a_list_goes_on_in_its_own_style() {
    for (text, expected) in [
        ("  Main scenario:", "    1. "),
        ("\tMain scenario:", "\t\t1. "),
        ("  Steps:\n    9) Go\n       on.", "    10) "),
        ("Step 1: Go.", "Step 2: "),
        ("  1. Go.\n  1. Stop.", "  1. "),
        ("  Preconditions:", "    - "),
        ("  Preconditions:\n    * Ready.", "    * "),
        ("  Exceptions:\n    2a. No card.", "      2a1. "),
        ("  Exceptions:\n    E1: No card.", "      1. "),
        ("  Exceptions:\n    2a. No card.\n      2a.1. Say so.", "      2a.2. "),
        ("  Exceptions:\n    2a. No card.\n      2a1. Use case ends.", "    "),
        ("  Exceptions:", "    "),
        ("  Actors: Member", "  "),
        ("  Description: Some\n    words", "    "),
        ("  1. Go.\n  // note", "  "),
    ] {
        check(&format!("{text}|"), "\n", &format!("{text}\n{expected}|"));
    }
}

#[test]
fn one_lost_number_does_not_lose_the_rest() {
    let (lost, found) = ("  1. Go.\n  The user waits.", "  1. Go.\n  2. The user waits.\n  3. ");
    check(&format!("{lost}|"), "\n", &format!("{found}|"));
}

#[test]
fn a_sentence_can_be_wrapped() {
    check("  1. Go| on.\n  2. Stop.", "\n", "  1. Go\n  |on.\n  2. Stop.");
    check("  1. Go|\n     on.\n  2. Stop.", "\n", "  1. Go\n  |\n     on.\n  2. Stop.");
    check("  Errors:|  1a. Late.", "\n", "  Errors:\n    |1a. Late.");
    check("  1. Go.| 2. Stop.", "\n", "  1. Go.\n  |2. Stop.");
}

#[test]
fn a_marker_of_one_s_own_replaces_the_one_from_enter() {
    check("  Steps:|", "\n1. Go.\n2. Stop.", "  Steps:\n    1. Go.\n    2. Stop.|");
    check("  Steps:|", "\n    1) Go.\n", "  Steps:\n    1) Go.\n    2) |");
    check("  Preconditions:|", "\n- Open.\n- Paid.", "  Preconditions:\n    - Open.\n    - Paid.|");
    check("  Preconditions:|", "\n1. A.\n", "  Preconditions:\n    1. A.\n    2. |");
    check("Step 1: Go.|", "\nStep 2: Stop.", "Step 1: Go.\nStep 2: Stop.|");
    check("  1. Show:|\n  2. Stop.", "\n- a name", "  1. Show:\n  - a name|\n  2. Stop.");
    check("  1. Go.|\n  2. Stop.", "\n// why", "  1. Go.\n  // why|\n  2. Stop.");
    check(
        "  Errors:\n    1a. Lost.|",
        "\n1a1. Say so.\n1b. Bent.\n",
        "  Errors:\n    1a. Lost.\n      1a1. Say so.\n    1b. Bent.\n      1b1. |",
    );
}

#[test]
fn an_item_may_open_with_what_looks_like_a_marker_or_a_label() {
    for text in
        ["5 books are lent.", "A. Smith signs.", "UC-2: Pay.", "Actor: pays.", "System: lends."]
    {
        check("  1. Go.|", &format!("\n{text}"), &format!("  1. Go.\n  2. {text}|"));
    }
    assert!(typed("Use case: Pay\n  Preconditions:|", "\nA.\n").contains("- A.\n"));
    check("  Business rules:|", "\nBR-1: Five.", "  Business rules:\n    - BR-1: Five.|");
    check("  1. Go.|\n  2. Stop.", "\nStatus: x", "  1. Go.\n  2. Status: x|\n  3. Stop.");
}

#[test]
fn a_label_or_a_header_after_a_list_loses_the_marker_and_moves_out() {
    let conditions = "  Preconditions:\n    - Ready.";
    let steps = "  Steps:\n    1. Go.";
    let branch = "  Alternatives:\n    1a. Late.\n      1a1. Wait.";
    for (above, keys, depth) in [
        (conditions, "Main scenario:", 2),
        (conditions, "Trigger: A call", 2),
        (steps, "Release: 1.0", 2),
        (steps, "Use case UC-2: Pay", 0),
        (steps, "Glossary:", 0),
        (branch, "Exceptions:", 2),
        (branch, "Note: rare", 6),
    ] {
        check(
            &format!("{above}|"),
            &format!("\n{keys}"),
            &format!("{above}\n{:depth$}{keys}|", ""),
        );
    }
}

#[test]
fn headers_and_labels_with_no_marker_find_their_depth_and_other_lines_keep_theirs() {
    let flow = "Use case: A\n  Actors: X\n  Steps:\n    1. Go.";
    let cocomo = "Project: P\n  COCOMO:\n    RELY: high";
    let glossary = "Glossary:\n  Actor: X\n    Kind: api";
    for (above, keys, depth) in [
        (flow, "Use case UC-2:", 0),
        (flow, "Release:", 2),
        (flow, "exceptions:", 2),
        (flow, "Note:", 6),
        (flow, "Actor:", 6),
        (flow, "- Status:", 6),
        (flow, "as follows:", 6),
        (cocomo, "Budget:", 2),
        (cocomo, "TEAM:", 6),
        (glossary, "Entity:", 2),
        (glossary, "Aliases:", 4),
    ] {
        assert_eq!(
            typed(&format!("{above}\n      |"), keys),
            format!("{above}\n{:depth$}{keys}|", "")
        );
    }
}

#[test]
fn wherever_a_step_is_opened_it_has_a_number_and_branches_stay_with_theirs() {
    let with = |steps: &str, branch| format!("  Steps:{steps}\n  Errors:\n    {branch}. Late.");
    for (before, after, branch) in [
        ("|\n    1. Go. Run.", "\n    1. |\n    2. Go. Run.", "2a"),
        ("\n    1. |Go. Run.", "\n    1. \n    2. |Go. Run.", "2a"),
        ("\n    |1. Go. Run.", "\n    1. \n    |2. Go. Run.", "2a"),
        ("\n    1. Go.| Run.", "\n    1. Go.\n    2. |Run.", "1a"),
        ("| Go.", "\n    1. |Go.", "1a"),
        ("|\n    1. Go.\n    1. Run.", "\n    1. |\n    1. Go.\n    1. Run.", "2a"),
        ("|\n    - Go.", "\n    - |\n    - Go.", "2a"),
    ] {
        check(&with(before, "1a"), "\n", &with(after, branch));
    }
}

#[test]
fn text_typed_in_front_of_a_step_becomes_a_step_and_references_stay_with_the_old_one() {
    let with = |steps: &str, number| {
        format!(
            "  Steps:\n    1. Go.\n{steps}\n  Errors:\n    {number}a. Late.\n\
            ====\nUse case UC-2: B\n  1. Do step {number} of UC-1."
        )
    };
    for (before, keys, after, number) in [
        ("    2. |Pay.", "It beeps. \n", "    2. It beeps.\n    3. |Pay.", 3),
        ("    2. |Pay.", "Ask.\nSign.\n", "    2. Ask.\n    3. Sign.\n    4. |Pay.", 4),
        ("    |2. Pay.", "Ask.\nSign\n", "    2. Ask.\n    3. Sign\n    |4. Pay.", 4),
        ("|    2. Pay.", "Ask.\nSign.\n", "    2. Ask.\n    3. Sign.\n    |4. Pay.", 4),
        ("    |2. Pay.", "2. Ask.\n", "    2. Ask.\n    |3. Pay.", 3),
        ("    |2. Pay.", "// Why.\n", "    // Why.\n    |2. Pay.", 2),
        ("    2. Pay. |Sign.", "\n", "    2. Pay. \n    3. |Sign.", 2),
        ("    2. Pay. |Sign.", "Ask.\n", "    2. Pay. Ask.\n    3. |Sign.", 2),
    ] {
        check(&with(before, 2), keys, &with(after, number));
    }
}

#[test]
fn a_label_needs_no_colon_to_leave_the_list() {
    let steps = "  Steps:\n    1. Go.";
    for label in ["Postconditions", "**Postconditions**", "**Postconditions:**"] {
        let after = format!("{steps}\n  {label}\n    - It is paid.|");
        check(&format!("{steps}|"), &format!("\n{label}\nIt is paid."), &after);
    }
    check(&format!("{steps}|"), "\nStatus\n", &format!("{steps}\n    2. Status\n    3. |"));
}

#[test]
fn a_note_among_steps_takes_no_number() {
    let with =
        |note: &str| format!("  Steps:\n    1. Go.{note}\n    2. Pay.\n  Errors:\n    2a. Late.");
    check(&with("|"), "\nNote: four digits.", &with("\n    Note: four digits.|"));
}

#[test]
fn a_numbered_flow_s_title_leaves_the_list_above_alone() {
    let steps = "  Steps:\n    1. Go.\n    2. Pay.";
    check(
        &format!("{steps}|"),
        "\nAlternative flow 1: No money\n1. Say so.\n2. Wait.\nAlternative flow 2: Late\nAsk.",
        &format!(
            "{steps}\n  Alternative flow 1: No money\n    1. Say so.\n    2. Wait.\n  \
            Alternative flow 2: Late\n    1. Ask.|"
        ),
    );
}

#[test]
fn a_detail_has_one_marker_and_a_quantity_is_none() {
    let with = |more: &str, next| format!("  1. Go.{more}\n  {next}. Stop.");
    check(&with("|", 2), "\n1.1 Ask.\n1.2 Sign.", &with("\n  1.1 Ask.\n  1.2 Sign.|", 2));
    for text in ["3 - 5 notes come out.", "2 - 5 notes come out.", "2.5 litres flow."] {
        check(&with("|", 2), &format!("\n{text}"), &with(&format!("\n  2. {text}|"), 3));
    }
    check("  Steps:|", "\n1 - Go.\n2 - Stop.", "  Steps:\n    1 - Go.\n    2 - Stop.|");
}

#[test]
fn bold_text_is_no_part_of_the_next_marker() {
    for (line, next) in [("1. **Go on**", "2. "), ("**1.** Go.", "**2.** "), ("- **Go** on.", "- ")]
    {
        check(
            &format!("  Steps:\n    {line}|"),
            "\n",
            &format!("  Steps:\n    {line}\n    {next}|"),
        );
    }
}

const NAMED: &str = "  Steps:
    1. Go.|
    2. Wait.
       2.1 Long.
    3. Repeat steps 1, 2 and 3, but not step 2 of UC-2.
  Extensions:
    1a. Early.
      1. Wait.
      2. Resume at step 2.
    2-3a. Late.
      2-3a1. Repeat steps 1-3.
Use case UC-2: B
  1. Do step 2 of UC-1.
  2. Stop.
====
Use case UC-3: C
  Preconditions: UC-1, step 3 and steps 1-2 of Pay are done.";

#[test]
fn a_step_in_the_middle_moves_all_that_names_later_steps_and_enter_again_undoes_it() {
    let after = "  Steps:
    1. Go.
    2. |
    3. Wait.
       3.1 Long.
    4. Repeat steps 1, 3 and 4, but not step 2 of UC-2.
  Extensions:
    1a. Early.
      1. Wait.
      2. Resume at step 3.
    3-4a. Late.
      3-4a1. Repeat steps 1-4.
Use case UC-2: B
  1. Do step 3 of UC-1.
  2. Stop.
====
Use case UC-3: C
  Preconditions: UC-1, step 4 and steps 1-3 of Pay are done.";
    check(NAMED, "\n", after);
    check(NAMED, "\n\n", &NAMED.replace('|', "\n  |"));
    let whole = |text: &str| {
        format!("Use case UC-1: Pay\n{text}").replace('\n', "\r\n").replace("====\r", "====")
    };
    assert_eq!(typed(&whole(NAMED), "\n"), whole(after));
}

#[test]
fn a_branch_s_steps_are_followed_under_either_numbering() {
    for (first, second, third) in [("1a1", "1a2", "1a3"), ("1", "2", "3")] {
        let branch = format!("  1. Go.\n  Errors:\n    1a. Late.\n      {first}. Wait.");
        check(
            &format!("{branch}|\n      {second}. Ask.\n    1a2a. No. Resume at step 1a2."),
            "\n",
            &format!(
                "{branch}\n      {second}. |\n      {third}. Ask.\n    1a3a. No. Resume at step 1a3."
            ),
        );
    }
}

#[test]
fn a_deleted_step_s_number_stays_free_while_something_names_it_unless_one_types_it() {
    let with = |steps: &str| format!("  Steps:\n{steps}\n  Errors:\n    2a. Late.");
    check(
        &with("    1. Go.\n    2. |\n    3. Stop."),
        "\n",
        &with("    1. Go.\n  |\n    3. Stop."),
    );
    let gap = with("    1. Go.|\n    3. Stop.");
    check(&gap, "\n", &with("    1. Go.\n    3. |\n    4. Stop."));
    check(&gap, "\n2. Wait.", &with("    1. Go.\n    2. Wait.|\n    3. Stop."));
    check(
        &with("    1. Go.\n    1. |\n    1. Stop."),
        "\n",
        &with("    1. Go.\n    1. \n  |\n    1. Stop."),
    );
    check(
        &with("    - Go.\n    - |\n    - Stop."),
        "\n",
        &with("    - Go.\n    2. \n  |\n    - Stop."),
    );
    check("  1. If late, go to step 2.|", "\n", "  1. If late, go to step 2.\n  2. |");
}

#[test]
fn a_rule_keeps_its_name() {
    let rules = |more: &str| format!("  Business rules:\n    BR-1: Five.{more}\n    BR-2: Adults.");
    check(&rules("|"), "\n", &rules("\n    BR-3: |"));
}

#[test]
fn a_whole_use_case_comes_out_laid_out() {
    let keys = "Use case UC-4: Renew\nPreconditions:\nIt is lent.\nMain scenario:\nThe Member asks.\n\
        The system agrees.\n\nExceptions:\n1a. No loan.\nUse case ends.\nRelease: 2\n\nUse case UC-5: Pay\n";
    let laid_out = "Use case UC-4: Renew
  Preconditions:
    - It is lent.
  Main scenario:
    1. The Member asks.
    2. The system agrees.
  Exceptions:
    1a. No loan.
      1a1. Use case ends.
  Release: 2

Use case UC-5: Pay
  |";
    assert_eq!(typed("|", keys), laid_out);
}
