//! Phrases that steer a flow and are not steps: "Use case ends", "Resume at step 3".

use super::grammar::Rule;
use super::openings::parts;
use crate::language::{ENGLISH, Language, inflect, strip_value};
use crate::text::Span;
use crate::text::words::{self, strip_phrase};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    End,
    /// The label of the step to go on at, when one is named.
    Resume(Option<Span>),
}

impl Control {
    /// Reads the control phrase that opens the text under `span`.
    pub fn parse(source: &str, span: Span, language: &Language) -> Option<Self> {
        // English labels work in every project, and so do the phrases that go with them.
        Self::parse_in(source, span, language)
            .or_else(|| (language != ENGLISH).then(|| Self::parse_in(source, span, ENGLISH))?)
    }

    fn parse_in(source: &str, span: Span, language: &Language) -> Option<Self> {
        let skip = |text, phrases| strip_phrase(text, phrases).unwrap_or(text);
        let text = span.of(source).trim_start_matches(['(', '[', '*']);
        let text = skip(skip(text, language.openers), language.articles);
        let after_subject = strip_phrase(text, language.flow_subjects);
        let text = after_subject.map_or(text, |rest| skip(rest, language.openers));
        let is_bare = |rest: &str| words::words(rest).next().is_none();
        if let Some(rest) = strip_phrase(text, language.end_verbs) {
            let names_flow = || {
                words::find_phrases(rest, language.flow_subjects)
                    .any(|found| is_bare(&rest[found.end as usize..]))
                    && words::words(rest).count() <= 6
            };
            return (after_subject.is_some() || is_bare(rest) || names_flow()).then_some(Self::End);
        }
        let rest = strip_phrase(text, language.resume_verbs)?;
        let target = step_references(source, Span::locate(rest, source), language)
            .next()
            .or_else(|| bare_target(source, rest));
        // With no subject, "Return the book" is something that an actor does.
        let names_flow = || words::find_phrases(rest, language.flow_subjects).next().is_some();
        (after_subject.is_some() || target.is_some() || is_bare(rest) || names_flow())
            .then_some(Self::Resume(target))
    }

    /// The control phrase that a step's last sentence holds: "The system warns. Use case ends."
    pub fn trailing(source: &str, span: Span, language: &Language) -> Option<Self> {
        const STOPS: [char; 6] = ['.', ';', ',', '。', '，', '；'];
        let text = span.of(source).trim_end_matches(STOPS);
        // Most steps are one short sentence, which a byte search shows soonest.
        if text.is_ascii() && memchr::memchr3(b'.', b';', b',', text.as_bytes()).is_none() {
            return None;
        }
        let (_, last) = text.rsplit_once(STOPS)?;
        let last = words::trim(last);
        let last = strip_phrase(last, language.conjunctions).unwrap_or(last);
        Self::parse(source, Span::locate(last, source), language)
    }
}

/// The 3 of "Resume at 3".
fn bare_target(source: &str, rest: &str) -> Option<Span> {
    let mut all = rest.split(words::is_space).filter(|part| !part.is_empty());
    let last = Span::locate(all.next_back()?, source);
    let (_, label) = parts(Rule::references, source, last).next()?;
    (all.count() <= 1 && last.end <= label.end + 1).then_some(label)
}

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
            let rest = strip_phrase(from, it.step_words)?;
            let is_plural_of =
                |one: &&str| inflect::is_plural_of(&word.of(text).to_lowercase(), one, it);
            Some((Span::locate(rest, source), it.step_words.iter().any(is_plural_of)))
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
        let word = part.of(source).trim_start_matches([',', ' ']);
        match rule {
            Rule::reference if strip_phrase(rest, language.document.other_counters).is_some() => {
                break;
            }
            Rule::reference => {
                labels.push(part);
                // The 3 of "At step 2, 3 tries are left" is no step, unless the list goes on.
                if !after_comma
                    || is_comma_list
                    || !rest.trim_start().starts_with(char::is_alphabetic)
                {
                    sure = labels.len();
                }
            }
            Rule::joining_word
                if strip_phrase(word, language.conjunctions)
                    .or(strip_value(word, "to"))
                    .is_none() =>
            {
                break;
            }
            _ => {
                after_comma = rule == Rule::comma;
                is_comma_list &= after_comma;
            }
        }
    }
    labels.truncate(sure);
    labels
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Option<&str> {
        Control::parse(text, Span::new(0, text.len()), ENGLISH).map(|control| match control {
            Control::End => "end",
            Control::Resume(target) => target.map_or("resume", |target| target.of(text)),
        })
    }

    #[test]
    fn a_control_phrase_has_the_use_case_as_its_subject_or_none() {
        assert_eq!(read("The use case terminates with a failure."), Some("end"));
        assert_eq!(read("End of use case"), Some("end"));
        assert_eq!(read("RESUME AT STEP 3."), Some("3"));
        assert_eq!(read("Go back to 2a1."), Some("2a1"));
        assert_eq!(read("Use case continues for the other tables."), Some("resume"));
        for step in [
            "The system returns to the list.",
            "Return the book.",
            "Return 3 books.",
            "End the session.",
        ] {
            assert_eq!(read(step), None, "{step}");
        }
    }

    #[test]
    fn ranges_of_steps_name_both_ends() {
        let text = "Steps 2-4 repeat, as in steps 6, 7a and 9. At step 1, 3 tries are left. Do steps 5, 8 again.";
        let found = step_references(text, Span::new(0, text.len()), ENGLISH);
        assert_eq!(
            found.map(|span| span.of(text)).collect::<Vec<_>>(),
            ["2", "4", "6", "7a", "9", "1", "5", "8"]
        );
    }
}
