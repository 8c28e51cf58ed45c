use super::{plan, subject};
use crate::ide::testing::Fixture;
use crate::language::{ENGLISH, inflect};
use crate::text::Edit;

/// With the doubtful mentions accepted. Also checks that no figure moves.
#[track_caller]
fn check(new: &str, before: &str, after: &str) {
    let fixture = Fixture::new(before);
    let renaming = plan(fixture.project(), fixture.file, fixture.offset, new).unwrap();
    assert_eq!(fixture.edited(&[renaming.certain, renaming.doubtful].concat()), after);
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
        assert!(plan(fixture.project(), 0, fixture.offset, new).is_err(), "{new}");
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

/// In `text`, «a mention» must be changed and ‹one› offered. Everything else must stay.
#[track_caller]
fn check_senses(definitions: &str, name: &str, text: &str) {
    let marked = format!("\nGlossary:\n  {definitions}\n{text}");
    let plain = Fixture::new(&marked.replace(['«', '»', '‹', '›'], ""));
    let offset = plain.project().files[0].text.find(name).unwrap() as u32;
    let renaming = plan(plain.project(), 0, offset, "Zone").unwrap();
    let mark = |edits: &[(u32, Edit)], open, close| -> Vec<_> {
        let elsewhere = edits.iter().filter(|(_, edit)| edit.span.start != offset);
        let marked = |span| format!("{open}{}{close}", plain.slice(0, span));
        elsewhere.map(|(file, edit)| (*file, Edit::new(edit.span, marked(edit.span)))).collect()
    };
    let marks = [mark(&renaming.certain, '«', '»'), mark(&renaming.doubtful, '‹', '›')];
    assert_eq!(plain.edited(&marks.concat()), marked);
    assert_eq!(renaming.left_alone(plain.project()).is_some(), text.contains('‹'));
}

#[test]
fn addresses_code_and_idioms_stay_and_verbs_and_quotations_are_offered() {
    check_senses(
        "Entity: Order",
        "Order",
        r#"Use case UC-1: ‹Order› a meal
  Main scenario:
    1. The user signs in in order to pay the «order».
    2. The system calls https://shop.example/order/1 with `order_id` and `the order`.
    3. It mails order@shop.example the file order.pdf from C:\order\out or /var/order.
    4. It sets order_id, {order} and order=1, and calls order().
    5. The user ‹orders› tea, clicks "Place the ‹order›" and reads 'No ‹orders›'.
    6. The user's «order» joins a list of «orders», the selected «order» and the «Order»'s lines.
    7. They go in the ‹order› of arrival, in alphabetical ‹order›, or out of order.
    8. The user may re-‹order›, sends a Money ‹Order›, and opens the ‹Order› Desk.
    9. ‹Order› the cake. «Order» is paid. The **«order»** stays."#,
    );
}

#[test]
fn a_capital_or_a_pronoun_makes_no_noun_of_a_verb() {
    check_senses(
        "Entity: Record",
        "Record",
        "Use case UC-1: Sell
  Main scenario:
    1. The system opens the «record»
       - ‹Records› sales
       - Medical ‹Record›
    2. This ‹records› the sale, and the other ‹records› it.
    3. The System ‹Records› A Sale. If «Record» is empty, it stops.",
    );
}

#[test]
fn other_actors_keep_their_names_wherever_they_are_listed() {
    check_senses(
        "Actor: Customer\n  Actor: Customer manager",
        "Customer",
        "Use case UC-1: Call
  Actors: «Customer», Customer service agent
  1. «Customer» calls the Customer service agent.
Use case UC-2: Pay
  Actors: Key customer
  1. The «customer» pays, and the customer service agents tell the Customer manager.
  2. The ‹customer› support desk thanks the key customer.",
    );
}

#[test]
fn a_title_and_the_references_to_it_change_together() {
    let text = "Use case: Lend a «Book»\nUse case: Renew ‹Book›\nUse case: B\n  Includes: lend a «book», renew ‹book›";
    check_senses("Entity: Book", "Book", text);
}

#[test]
fn verbs_and_idioms_are_known_in_other_languages() {
    for (code, name, step) in [
        ("de", "Fall", "Im Falle eines Fehlers schließt das System den «Fall»."),
        (
            "es",
            "Reserva",
            "El sistema ‹reserva› la sala y guarda la «reserva». El sistema la ‹reserva›.",
        ),
        (
            "fr",
            "Compte",
            "Le système ‹compte› les pages, les prend en compte et ferme le «compte».",
        ),
        ("it", "Ordine", "Il sistema li mette in ordine e salva l'«ordine»."),
        ("pt", "Conta", "O sistema ‹conta› os itens, leva em conta o total e fecha a «conta»."),
        ("zh", "图书", "用户在‹图书›馆借«图书»。"),
    ] {
        let text = format!("Project: P\n  Language: {code}\nUse case: A\n  1. {step}");
        check_senses(&format!("Entity: {name}"), name, &text);
    }
}

#[test]
fn an_id_in_an_address_stays() {
    let before = "\nUse case UC-1: A\n          ^\nUse case UC-2: B\n  1. Do UC-1 (https://wiki.example/UC-1).";
    check(
        "UC-7",
        before,
        "\nUse case UC-7: A\nUse case UC-2: B\n  1. Do UC-7 (https://wiki.example/UC-1).",
    );
}
