use super::*;
use crate::language::ENGLISH;
use crate::spec::{Block, Definitions};

const GLOSSARY: &str = "Glossary:
Actor: Member
  Aliases: borrower
Actor: Payment gateway
Actor: System administrator
Entity: Member card
Entity: Terms and conditions
Entity: Book - a work, in print
  Fields: title: text, year (of print), ISBN
Entity: Film
  Fields: title, year";

fn size(body: &str) -> Size {
    let glossary = Block::parse(GLOSSARY, ENGLISH);
    let definitions =
        Definitions::new([&glossary].into_iter(), &["kiosk".to_owned()], &Default::default());
    let rules = Rules {
        language: ENGLISH,
        vocabulary: Vocabulary::new(&definitions, ENGLISH),
        counting: Counting::RoundTrips,
    };
    let block = Block::parse(&format!("Use case: T\n{body}"), ENGLISH);
    Size::of(&block, &rules).unwrap()
}

fn count(body: &str, kind: ElementKind) -> u32 {
    size(body).elements.iter().find(|element| element.kind == kind).unwrap().count()
}

#[test]
fn a_remark_is_no_part_of_a_name() {
    for actors in [
        "Member - borrows, often, Clerk - lends",
        "Primary: Member, Secondary: Clerk",
        "Member (role: reader), Clerk",
        "Member & Clerk",
    ] {
        let body = format!("Actors: {actors}\nSteps:\n1. The Clerk lends.");
        let text = format!("Use case: T\n{body}");
        let names: Vec<_> = size(&body).actors.iter().map(|actor| actor.name.of(&text)).collect();
        assert_eq!(names, ["Member", "Clerk"], "{actors}");
    }
}

#[test]
fn a_step_is_an_actors_when_it_opens_with_one() {
    for (step, doer) in [
        ("The borrower pays.", Doer::Listed(0)),
        ("She pays.", Doer::Listed(0)),
        ("A logged-in member pays.", Doer::Listed(0)),
        ("This use case begins when a user arrives.", Doer::Listed(0)),
        ("If the system agrees, the Member pays.", Doer::Listed(0)),
        ("The gateway answers.", Doer::Listed(1)),
        ("Desk clerks stamp it.", Doer::Listed(2)),
        ("Clerk: the system is restarted.", Doer::Listed(2)),
        ("Pay: the Member pays.", Doer::Listed(0)),
        ("Courier: collects it.", Doer::Unlisted(None)),
        ("The system administrator agrees.", Doer::Unlisted(Some(2))),
        ("System: the Member is told.", Doer::System),
        ("When the Member pays, the kiosk prints.", Doer::System),
        ("The Member's fine is paid.", Doer::System),
        ("The member card is read.", Doer::System),
        ("A receipt is printed.", Doer::System),
        ("The Member is then shown the list.", Doer::System),
        ("The Member is satisfied.", Doer::Listed(0)),
        ("Member: is asked to wait.", Doer::Listed(0)),
        ("From step 2, press Back.", Doer::Listed(0)),
        ("Selects a film.", Doer::Listed(0)),
        ("Clicks are logged.", Doer::System),
    ] {
        let found =
            size(&format!("Actors: Member, Payment gateway and the Desk clerk\nSteps:\n1. {step}"));
        assert_eq!(found.steps[0].doer, doer, "{step}");
    }
}

#[test]
fn the_system_is_never_an_actor_and_none_is_listed_twice() {
    assert_eq!(size("Actors: The kiosk, Member (primary), borrowers, System").actors.len(), 1);
    assert!(size("Actors: System").actors[0].name.is_empty());
}

#[test]
fn each_run_of_one_actors_steps_is_a_round_trip() {
    let steps = "Actors: Member, Clerk\nSteps:\n1. The system greets.\n2. Member asks.\n3. Member pays.\n4. Clerk nods.";
    assert_eq!(size(steps).transactions, 3);
    assert_eq!(
        size(&format!("{steps}\nErrors:\n2a. No.\n2a1. The system warns.\n2a2. Member retries."))
            .transactions,
        4
    );
    assert_eq!(size(&format!("Transactions: 9\n{steps}")).points[Measure::Ucp].crisp, 15.0);
}

#[test]
fn an_answer_after_an_arrow_ends_a_round_trip() {
    let steps = "Steps:\n1. The Member asks.\n   → A list opens.\n2. The Member picks.";
    assert_eq!(size(steps).transactions, 2);
    assert_eq!(size(&steps.replace('→', "-")).transactions, 1);
    for (first, transactions) in [("asks → the system agrees", 2), ("picks File → Save", 1)] {
        let steps = format!("Steps:\n1. The Member {first}.\n2. The Member pays.");
        assert_eq!(size(&steps).transactions, transactions, "{first}");
    }
}

#[test]
fn expressions_are_joined_by_and_or_and_list_commas() {
    for (condition, expected) in [
        ("If known, the Member is signed in", 1),
        ("a, b and c", 3),
        ("a, b, or c, as agreed", 3),
        ("a and/or b (x or y, z)", 2),
        ("The terms and conditions are signed", 1),
        ("1,000 is paid and noted", 2),
    ] {
        assert_eq!(
            count(&format!("Preconditions: {condition}"), ElementKind::Precondition),
            expected,
            "{condition}"
        );
    }
}

#[test]
fn a_shared_field_counts_once() {
    for (step, entities) in [
        ("the title", 1),
        ("the title and year", 1),
        ("the film's title", 1),
        ("the ISBN, book and film", 2),
    ] {
        assert_eq!(
            count(&format!("Steps:\n1. Show {step}."), ElementKind::MainScenario),
            1 + entities,
            "{step}"
        );
    }
}

#[test]
fn an_extension_with_a_failure_word_is_an_exception() {
    let body = "Steps:\n1. Go.\nExtensions:\n1a. It rains.\n1a1. The system warns.\n1a2. It waits.\n1b. It is sunny.";
    let found = size(body);
    let [.., exception, alternative] = &found.elements[..] else { panic!("{found:?}") };
    assert_eq!(
        (exception.kind, exception.count(), exception.fuzzy_count()),
        (ElementKind::Exception(0), 1, 2)
    );
    assert_eq!(alternative.kind, ElementKind::Alternative(1));
}

#[test]
fn a_stated_or_assumed_size_gives_both_units() {
    for (body, origin, usp, ucp) in [
        ("", Origin::Assumed, 15.0, 6.0),
        ("Size: Average", Origin::Stated, 25.0, 10.0),
        ("Size: 14 USP", Origin::Stated, 14.0, 5.6),
    ] {
        let found = size(body);
        assert_eq!(found.origin, origin);
        assert_eq!(Measure::ALL.map(|it| found.points[it].fuzzy), [usp, ucp]);
    }
}
