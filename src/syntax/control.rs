//! Phrases that steer a flow and are not steps: "Use case ends", "Resume at step 3".

use super::grammar::Rule;
use super::openings::parts;
use super::step_references;
use crate::language::{ENGLISH, Language};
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
}
