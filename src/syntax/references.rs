//! The steps that a sentence names: "Repeat steps 2, 3 and 5".

use super::grammar::Rule;
use super::openings::parts;
use crate::language::{ENGLISH, Language, inflect, strip_value};
use crate::text::Span;
use crate::text::words::{self, strip_phrase};

/// The labels that the text under `span` names: the 3 of "step 3", and each of "steps 2, 4-5".
pub fn step_references<'a>(
    source: &'a str,
    span: Span,
    language: &'a Language,
) -> impl Iterator<Item = Span> + 'a {
    let text = span.of(source);
    // Without an early exit the compiler tests many bytes at a time.
    let has_digit = text.bytes().fold(false, |found, byte| found | byte.is_ascii_digit());
    let searched = if has_digit { text } else { &text[..0] };
    let starts = words::words(searched).filter_map(move |word| {
        let from = &text[word.start as usize..];
        [language].into_iter().chain((language != ENGLISH).then_some(ENGLISH)).find_map(|it| {
            let inflected = || strip_phrase(from, it.inflected_step_words());
            let rest = strip_phrase(from, it.step_words).or_else(inflected)?;
            let is_plural_of =
                |one: &&str| inflect::is_plural_of(&word.of(text).to_lowercase(), one, it);
            let is_plural = rest.starts_with("(s)") || it.step_words.iter().any(is_plural_of);
            let rest = rest.trim_start_matches("(s)").trim_start();
            let leads = [it.document.number_words, it.before_step_number()];
            let rest = leads.iter().find_map(|lead| strip_phrase(rest, lead)).unwrap_or(rest);
            Some((Span::locate(rest, source), is_plural))
        })
    });
    starts.flat_map(move |(rest, is_plural)| labels_in(source, rest, is_plural, language))
}

/// The labels that the text under `span` opens with.
fn labels_in(source: &str, span: Span, is_plural: bool, language: &Language) -> Vec<Span> {
    let (mut labels, mut sure) = (Vec::new(), 0);
    let mut after_comma = false;
    // "Repeat steps 2, 3 until it is paid" is a list to its last number.
    let mut is_comma_list = is_plural;
    for (rule, part) in parts(Rule::references, source, span) {
        let rest = Span { start: part.end, end: span.end }.of(source);
        match rule {
            Rule::reference if strip_phrase(rest, language.document.other_counters).is_some() => {
                break;
            }
            // "In step 3 and 5 minutes later"
            Rule::reference
                if !labels.is_empty() && !is_plural && opens_with_things(rest, language) =>
            {
                break;
            }
            Rule::reference => {
                labels.push(part);
                // The 3 of "At step 2, 3 more are left" is no step, unless the list goes on.
                if !after_comma
                    || is_comma_list
                    || !rest.trim_start().starts_with(char::is_alphabetic)
                {
                    sure = labels.len();
                }
            }
            Rule::joining_word if !joins(part.of(source), language) => break,
            _ => {
                after_comma = rule == Rule::comma;
                is_comma_list &= after_comma;
            }
        }
    }
    labels.truncate(sure);
    labels
}

/// "and", ", or", "up to", "hasta el"
fn joins(written: &str, language: &Language) -> bool {
    let text = written.trim_start_matches([',', ' ']);
    let rest = strip_phrase(text, language.between_step_numbers())
        .or_else(|| strip_phrase(text, language.conjunctions))
        .or_else(|| strip_value(text, "to"));
    rest.is_some_and(|rest| strip_phrase(rest, language.articles).unwrap_or(rest).is_empty())
}

/// Whether a number before this text counts something: "minutes", "Versuche".
fn opens_with_things(text: &str, language: &Language) -> bool {
    let word = text.strip_prefix(' ').and_then(|it| it.split(|c: char| !c.is_alphabetic()).next());
    let word = word.unwrap_or_default();
    let others =
        [language.document.common, language.articles, language.clauses, language.resume_verbs];
    let is_noun = match language.capitalises_nouns() {
        true => word.starts_with(char::is_uppercase),
        false => word.len() > 3 && language.other_forms(word).any(|form| form.len() < word.len()),
    };
    is_noun && others.iter().all(|phrases| strip_phrase(word, phrases).is_none())
}

#[test]
fn lists_and_ranges_of_steps_are_read_to_their_last_number() {
    for (code, text, expected) in [
        ("en", "Steps 2-4 repeat, as in steps 6, 7a and 9.", "2 4 6 7a 9"),
        ("en", "At step 1, 3 tries are left. At step 2, 3 more.", "1 2"),
        ("en", "Do steps 5, 8 again.", "5 8"),
        ("en", "Steps 3, 4, and 5; steps 4. and 5. Then 6.", "3 4 5 4 5"),
        ("en", "Step(s) 3 & 5, step 3/4, step 3 thru 5, step 3 up to 5", "3 5 3 4 3 5 3 5"),
        ("en", "Step **3**, step no. 4, step number 5 or step (6)", "3 4 5 6"),
        (
            "en",
            "In step 3 and 5 minutes later; step 2 until 4 items are in; step 1 and pay 7",
            "3 2 1",
        ),
        ("en", "Step 3 and 5 are the same. This step (2 tries) is short.", "3 5"),
        (
            "de",
            "Schritt 2 bzw. 3, Schritt Nr. 4, des Schritts 6a/7a, Schritt 1 und 3 Versuche",
            "2 3 4 6a 7a 1",
        ),
        ("es", "Desde el paso 2 hasta el 4, los pasos del 5 al 7, el paso número 8", "2 4 5 7 8"),
    ] {
        let found = step_references(text, Span::new(0, text.len()), Language::named(code).unwrap());
        assert_eq!(
            found.map(|span| span.of(text)).collect::<Vec<_>>().join(" "),
            expected,
            "{text}"
        );
    }
}
