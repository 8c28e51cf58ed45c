//! Phrases that steer a flow and are not steps: "Use case ends", "Resume at step 3".

use crate::language::{ENGLISH, Language, strip_value};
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
        let text = span.of(source).trim_start_matches(['(', '[']);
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
    let mut parts = rest.split(words::is_space).filter(|part| !part.is_empty());
    let last = parts.next_back()?;
    let label = label_at(last).filter(|label| last.len() <= label.len() + 1)?;
    (parts.count() <= 1).then(|| Span::locate(label, source))
}

/// The step label that `text` opens with.
fn label_at(text: &str) -> Option<&str> {
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '.').unwrap_or(text.len());
    let label = text[..end].trim_end_matches('.');
    label.bytes().take(2).any(|byte| byte.is_ascii_digit()).then_some(label)
}

/// The labels that the text under `span` names: the 3 of "step 3", and both of "steps 2-4".
pub fn step_references<'a>(
    source: &'a str,
    span: Span,
    language: &'a Language,
) -> impl Iterator<Item = Span> + 'a {
    let text = span.of(source);
    let searched = if text.bytes().any(|byte| byte.is_ascii_digit()) { text } else { &text[..0] };
    let starts = words::words(searched).filter_map(move |word| {
        let from = &text[word.start as usize..];
        strip_phrase(from, language.step_words).or_else(|| strip_phrase(from, ENGLISH.step_words))
    });
    starts.flat_map(move |rest| {
        let rest = rest.trim_start_matches('#');
        // 第3步 is step 3, while 第3次 is the third time.
        let counts_other = |label: &&str| rest[label.len()..].starts_with(['次', '个', '天', '页']);
        let first = label_at(rest).filter(|label| !counts_other(label));
        let labels = std::iter::successors(first, move |label| {
            let after =
                source[Span::locate(label, source).end as usize..span.end as usize].trim_start();
            let joined = after
                .strip_prefix(['-', '–'])
                .or_else(|| strip_phrase(after, language.conjunctions));
            label_at(joined.or_else(|| strip_value(after, "to"))?.trim_start())
        });
        labels.map(move |label| Span::locate(label, source))
    })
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
        let text = "Steps 2-4 repeat, as in step 6.";
        let found = step_references(text, Span::new(0, text.len()), ENGLISH);
        assert_eq!(found.map(|span| span.of(text)).collect::<Vec<_>>(), ["2", "4", "6"]);
    }
}
