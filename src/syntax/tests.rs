use proptest::prelude::*;

use super::*;
use crate::language::ENGLISH;
use crate::text::words;

/// The tree of a use case's body on one line: `Field[child, child]`.
fn outline(body: &str) -> String {
    fn node(tree: &Tree, index: u32) -> String {
        let own = &tree.nodes[index as usize];
        let text = words::one_line(tree.slice(own.text));
        let head = match own.kind {
            NodeKind::Field(label) if text.is_empty() => format!("{label:?}"),
            NodeKind::Field(label) => format!("{label:?}={text}"),
            NodeKind::UnknownField => format!("?{}", tree.slice(own.label)),
            NodeKind::Pair => format!("{}={text}", tree.slice(own.label)),
            _ => text,
        };
        let children = (0..).zip(&tree.nodes).filter(|(_, child)| child.parent == Some(index));
        let children: Vec<String> = children.map(|(child, _)| node(tree, child)).collect();
        if children.is_empty() { head } else { format!("{head}[{}]", children.join(" | ")) }
    }
    let text = if Header::parse(body.lines().next().unwrap()).is_some() {
        body.to_owned()
    } else {
        format!("Use case: T\n{body}")
    };
    let tree = Tree::parse(&text, ENGLISH);
    tree.fields().map(|(index, _)| node(&tree, index)).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check(body: &str, expected: &str) {
    assert_eq!(outline(body), expected);
}

#[test]
fn a_wrapped_line_may_open_with_a_keyword() {
    check("MSS\n1. Name the\nproject: any.\n2. Two", "MainScenario[Name the project: any. | Two]");
    check("MSS\n1. One.\n   Project: any\n2. Two", "MainScenario[One. Project: any | Two]");
}

#[test]
fn wrapped_lines_and_details_belong_to_their_step() {
    check(
        "Steps:\n  1. One\n     Status: more\n     - detail\n  2. Two\nStatus: done",
        "Flow[One Status: more - detail | Two] Status=done",
    );
    check(
        "MSS\n1. One\na. detail\n1.1 Finer\n2) Two\n 3. Three",
        "MainScenario[One a. detail 1.1 Finer | Two | Three]",
    );
    check("MSS\n1. One\n   1. x\n   2. y\n2. Two", "MainScenario[One 1. x 2. y | Two]");
}

#[test]
fn pasted_lists_keep_their_steps() {
    for steps in [
        "1- Ask\n2- Buy",
        "i. Ask\nii. Buy",
        "Step1: Ask\nStep2: Buy",
        "\u{f0b7}\tAsk\n➢ Buy",
        "o\tAsk\no\tBuy",
        "1\nAsk\n2\nBuy",
        "Step\tAction\n1\tAsk\n2\tBuy",
        "- Ask\nNote: politely\n- Buy",
        "Ask\nBuy",
    ] {
        check(&format!("Main flow:\n{steps}"), "MainScenario[Ask | Buy]");
    }
    check(
        "MSS:\n1 user asks\n2 system lends\n5 books",
        "MainScenario[user asks | system lends 5 books]",
    );
    check("MSS:\n1. Wait\n2- 3 days", "MainScenario[Wait 2- 3 days]");
    check("MSS:\n1.User asks\n2.A list is shown", "MainScenario[User asks | A list is shown]");
    check("MSS: 1. Ask for 2. 2. Buy; 3) Go.", "MainScenario[Ask for 2. | Buy; | Go.]");
}

#[test]
fn entries_need_no_stop_and_wrapped_ones_stay_whole() {
    check(
        "MSS:\nUser asks\n\nSystem answers\n\nUser pays",
        "MainScenario[User asks | System answers | User pays]",
    );
    check(
        "MSS:\nUser asks the\nClerk\nThe Clerk calls\nHead Office.",
        "MainScenario[User asks the Clerk | The Clerk calls Head Office.]",
    );
    check(
        "Guarantees:\nOrder is stored\nMail is sent",
        "Postconditions[Order is stored | Mail is sent]",
    );
    check(
        "MSS:\n1. Set a high\npriority\n2. List the\nerrors",
        "MainScenario[Set a high priority | List the errors]",
    );
    check(
        "MSS:\n1. Do as in\nstep 2.\n2. Do as in step\n1.",
        "MainScenario[Do as in step 2. | Do as in step 1.]",
    );
}

#[test]
fn a_labelled_branch_may_have_plain_steps() {
    check(
        "Exceptions:\n1a. Card refused\nThe system says so.\nClerk retries.\n1b. Slow\nThe user waits.\n1b1. Retry",
        "Exceptions[Card refused[The system says so. | Clerk retries.] | Slow The user waits.[Retry]]",
    );
}

#[test]
fn a_dialogue_may_be_flush_left() {
    check(
        "MSS:\nActor: asks.\nSystem: Answers.\nActor: Pays.\nOwner: Sales",
        "MainScenario[Actor: asks. | System: Answers. | Actor: Pays.] ?Owner",
    );
}

#[test]
fn labels_may_be_qualified_or_end_in_a_tab_or_a_dash() {
    check("Precondition 1: A\nPostconditions (success): B", "Preconditions[A] Postconditions[B]");
    check("Actor\tClerk\nPreconditions - Open: yes", "Actors=Clerk Preconditions[Open: yes]");
    check("**Actor:** Clerk", "Actors=Clerk");
    check(
        "MSS\t1. Show\nStatus - open\nAlternate flow A - Closed\n1. Say so",
        "MainScenario[Show Status - open] Extensions[Closed[Say so]]",
    );
}

#[test]
fn steps_are_found_in_every_usual_numbering() {
    for steps in
        ["1. A\n1. B", "(1) A\n(2) B", "Step 1: A\nStep 2: B", "1 A\n2 B", "- A\n• B", "1.A\n2.B"]
    {
        let text = format!("Main flow:\n{}", steps.replace('A', "Ask").replace('B', "Buy"));
        check(&text, "MainScenario[Ask | Buy]");
    }
    check(
        "Main flow:\nThe user asks.\nThe system\nanswers.",
        "MainScenario[The user asks. | The system answers.]",
    );
    check("Actor: Clerk\n1. Ask\n2. Buy", "Actors=Clerk MainScenario[Ask | Buy]");
}

#[test]
fn a_note_between_steps_does_not_end_the_flow() {
    check("MSS\n1. Ask\nNote: rarely\n2. Buy\nNote: often", "MainScenario[Ask | Buy] Note=often");
}

#[test]
fn a_control_phrase_never_continues_the_text_above() {
    check("MSS\n1. Ask\n   Use case ends.", "MainScenario[Ask | Use case ends.]");
    check(
        "Extensions\n* 2a. Empty.\n\n  Use case ends.\n* 3a. Bad.",
        "Extensions[Empty.[Use case ends.] | Bad.]",
    );
}

#[test]
fn a_branch_takes_the_steps_that_extend_its_label() {
    check(
        "Extensions:\n2a. X\n2a1. One\n2a.2 Two\n2a2a. Y\n2a2a1. Deep\n2a3. Three\n*a. Z\n*a1. Any",
        "Extensions[X[One | Two | Three] | Y[Deep] | Z[Any]]",
    );
    check(
        "Extensions:\n2a. X\n3a1. Mislabelled\n2-4b. Y: Handled",
        "Extensions[X[Mislabelled] | Y[Handled]]",
    );
}

#[test]
fn a_branch_takes_indented_or_plainly_numbered_steps() {
    check(
        "Errors:\nE1: X\nTrigger: t (step 2)\nFlow:\n\n1. One\n2. Two\n\nE2: Y\n1. Three",
        "Exceptions[X[t (step 2) | One | Two] | Y[Three]]",
    );
    check(
        "Extensions:\n6. Alarm\n  a. One\n  b. Two\n7. Fire:\n  1. Three",
        "Extensions[Alarm[One | Two] | Fire:[Three]]",
    );
    check("Extensions:\n- X\n  - One\n- Y", "Extensions[X[One] | Y]");
    check(
        "Alternate flow 1: X\n1. One\nAlternate flow 2: Y\n1. Two",
        "Extensions[X[One]] Extensions[Y[Two]]",
    );
    check(
        "Extensions\n\nBad PIN\n1. One\n\nLost card\n1. Two",
        "Extensions[Bad PIN[One] | Lost card[Two]]",
    );
}

#[test]
fn numbered_steps_with_no_condition_are_one_branch() {
    check(
        "Alternatives:\n1. The user cancels.\n2. The system stops.",
        "Alternatives[[The user cancels. | The system stops.]]",
    );
    check(
        "Exceptions:\n1. The card is lost.\n2. The line is down.",
        "Exceptions[The card is lost. | The line is down.]",
    );
}

#[test]
fn a_branch_written_among_the_steps_is_still_a_branch() {
    check("MSS\n1. One\n1a. X\n1a1. Handled\n2. Two", "MainScenario[One | X[Handled] | Two]");
}

#[test]
fn conditions_are_one_an_item_and_commas_do_not_split_them() {
    check("Preconditions: a, b and c", "Preconditions[a, b and c]");
    check(
        "Preconditions\n\nUser is known\n\nRelated things\n- x",
        "Preconditions[User is known] ?Related things[x]",
    );
    check(
        "Business rules\nBR-1: Limit\n\nFive at most.\n\nBR-2: Age",
        "BusinessRules[Limit Five at most. | Age]",
    );
    check("Preconditions: None\nTrigger: A call", "Preconditions=None Trigger=A call");
}

#[test]
fn a_label_means_what_the_open_section_says() {
    check(
        "Project: P\nCost drivers:\nE1: 4\nsecurity 5\nCOCOMO:\nTEAM: high\nTeam: 3",
        "CostDrivers[E1=4 | security=5] Cocomo[TEAM=high] Team=3",
    );
    check(
        "Project: P\n Attributes:\n   Language: C, mostly\n Language: en",
        "Attributes[Language=C, mostly] Language=en",
    );
    check(
        "Glossary:\nActor: A\nKind: api\nEntity: B\nFields:\n- x\n- y",
        "Actors=A[Kind=api] Entity=B[Fields[x | y]]",
    );
}

#[test]
fn fields_may_be_written_as_a_bulleted_list() {
    check(
        "- Actor: Clerk\n- Main flow:\n  1. Ask\n- Release: 1.0",
        "Actors=Clerk MainScenario[Ask] Release=1.0",
    );
}

const PARTS: &[&str] = &[
    "\n",
    "\n",
    "\r\n",
    "\r",
    "  ",
    "\t",
    "\u{a0}",
    "\u{feff}",
    "Use case UC-1:",
    "Use case ID:",
    "Project:",
    "Glossary:",
    "Main scenario:",
    "Extensions",
    "Cost drivers:",
    "Actor:",
    "Trigger:",
    "Flow:",
    "Exception 2",
    "1.",
    "2a.",
    "2a1.",
    "E1:",
    "- ",
    "*",
    "(",
    ":",
    "：",
    "//",
    "Resume at step 3",
    "word",
    "借",
    "😀",
    ",",
    "None",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_parses_and_every_byte_is_kept(parts in prop::collection::vec(prop::sample::select(PARTS), 0..60)) {
        let text = format!("Use case: T\n{}", parts.concat());
        let mut rebuilt = String::new();
        for piece in split(&text) {
            let tree = Tree::parse(piece.span.of(&text), ENGLISH);
            prop_assert_eq!(tree.kind, piece.kind);
            rebuilt.extend(tree.lines.iter().map(|line| tree.slice(line.span)));
            for node in &tree.nodes {
                prop_assert!(tree.text.get(node.text.range()).is_some() && tree.text.get(node.label.range()).is_some());
            }
        }
        prop_assert_eq!(rebuilt, text);
    }
}
