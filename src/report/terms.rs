//! The method's terms in everyday words, so that a breakdown needs no manual.

use super::Document;

/// Each term, the letters that show its use, and what it means.
#[rustfmt::skip]
const TERMS: &[(&str, &str, &str)] = &[
    ("USP", "usp", "Use case size points. They grow with the actors, steps, conditions and things that are named."),
    ("UCP", "ucp", "Use case points, a second measure of size. They grow with the transactions."),
    ("Transaction", "transaction", "One round trip: an actor does something, and the system answers."),
    ("Entity", " entit", "A thing that the glossary lists, such as an invoice."),
    ("Expression", " expression", "One part of a condition. \"It is late and unpaid\" has two."),
    ("Crisp", "crisp", "Points from the published table, which jump from one class to the next. For comparison only."),
    ("Fuzzy", "fuzzy", "The same points without the jumps, so that every step counts. Hours follow these."),
    ("Base hours", "base hours", "Points times the usual hours for a point, before anything about this project is known."),
    ("Drivers", "driver", "Your ratings of what makes this project harder or easier, such as security."),
    ("Calibration", "calibration", "The correction for your team, from its own rate, past projects or actual hours."),
    ("80% range", "an 80% range", "The real hours should fall inside it 8 times in 10."),
];

/// Ends a document with the meaning of each term that it uses.
pub fn explain(document: &mut Document) {
    let text = document.text().to_lowercase();
    let used = TERMS.iter().filter(|(_, letters, _)| text.contains(letters));
    let facts: Vec<_> = used.map(|&(term, _, meaning)| (term, meaning.to_owned())).collect();
    if !facts.is_empty() {
        document.heading("What the words mean");
        document.facts(facts);
    }
}
