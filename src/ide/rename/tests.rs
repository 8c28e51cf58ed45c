use super::{inflect, rename, subject};
use crate::ide::testing::Fixture;
use crate::language::ENGLISH;

/// Also checks that no figure moves.
#[track_caller]
fn check(new: &str, before: &str, after: &str) {
    let fixture = Fixture::new(before);
    let edits = rename(fixture.project(), fixture.file, fixture.offset, new).unwrap();
    assert_eq!(fixture.edited(&edits), after);
    assert_eq!(Fixture::new(after).analysis.estimate.total, fixture.analysis.estimate.total);
}

#[test]
fn mentions_keep_their_number_case_and_article() {
    check(
        "Item copy",
        "
Glossary:
  Entity: Book
    Aliases: volume
  Entity: Book list
====
Use case: Lend a book
  1. The user scans the books' labels, a volume and the book list.
                         ^
  2. Books show the BOOK's title.",
        "
Glossary:
  Entity: Item copy
    Aliases: volume
  Entity: Book list
====
Use case: Lend an item copy
  1. The user scans the item copies' labels, a volume and the book list.
  2. Item copies show the ITEM COPY's title.",
    );
}

#[test]
fn possessives_follow_an_irregular_plural() {
    let members =
        "\nUse case: A\n  Actors: Member\n  1. The members' guide opens the 'members' page.";
    let people =
        "\nUse case: A\n  Actors: Person\n  1. The people's guide opens the 'people' page.";
    let with_caret = |text: &str| text.replace("\n  1.", "\n           ^\n  1.");
    check("Person", &with_caret(members), people);
    check("Member", &with_caret(people), members);
}

#[test]
fn an_actor_s_last_word_follows_and_an_alias_is_renamed_alone() {
    let before = "
Glossary:
  Actor: Payment gateway
    Aliases: bank
Use case: Pay
  Actors: Payment gateway
  1. The gateway asks the Payment
     // which one?
     Gateway.
  2. The system thanks the banks.";
    let on_name = before.replace("\n    Aliases", "\n          ^\n    Aliases");
    let renamed = before.replace("Payment", "Card").replace("gateway", "provider");
    check("Card provider", &on_name, &renamed.replace("Gateway", "Provider"));
    let on_alias = before.replace("\nUse case", "\n              ^\nUse case");
    check("PSP", &on_alias, &before.replace("bank", "PSP"));
}

#[test]
fn ids_and_titles_are_renamed_apart() {
    let before = "
Use case UC-1: Sign in
====
Use case UC-10: Pay
  Includes: UC-1 Sign in, Sign in
  1. The user does UC-1.";
    let at =
        |column: usize| before.replacen("\n====", &format!("\n{}^\n====", " ".repeat(column)), 1);
    check("A-7", &at(10), &before.replace("UC-1", "A-7").replace("A-70", "UC-10"));
    check("Log in", &at(16), &before.replace("Sign in", "Log in"));
}

#[test]
fn a_name_that_would_merge_or_split_is_refused() {
    let name = Fixture::new("Glossary:\n  Entity: Book\n           ^\n  Entity: Loan");
    let id = Fixture::new("Use case UC-1: A\n          ^\nUse case UC-2: B");
    for (fixture, new) in [
        (&name, "loans"),
        (&name, "System"),
        (&name, "a, b"),
        (&name, " "),
        (&id, "uc2"),
        (&id, "first"),
    ] {
        assert!(rename(fixture.project(), 0, fixture.offset, new).is_err(), "{new}");
    }
}

#[test]
fn the_name_offered_for_editing_is_the_defined_one() {
    let fixture =
        Fixture::new("Glossary:\n  Entity: Copy\nUse case: Lend copies\n                 ^");
    let subject = subject(fixture.project(), 0, fixture.offset).unwrap();
    assert_eq!((fixture.slice(0, subject.span), subject.name.as_str()), ("copies", "Copy"));
}

#[test]
fn english_plurals_are_the_usual_ones() {
    for (one, many) in [
        ("Key", "Keys"),
        ("Policy", "Policies"),
        ("Photo", "Photos"),
        ("Address", "Addresses"),
        ("Case", "Cases"),
        ("Status", "Statuses"),
        ("Box", "Boxes"),
        ("Proof", "Proofs"),
        ("Human", "Humans"),
        ("Child", "Children"),
        ("ATM", "ATMs"),
        ("Letter of credit", "Letters of credit"),
    ] {
        assert_eq!([inflect::plural(one, ENGLISH), inflect::singular(many, ENGLISH)], [many, one]);
    }
    assert_eq!(inflect::plural("Shelf", ENGLISH), "Shelves");
    assert_eq!(inflect::plural("Goods", ENGLISH), "Goods");
}
