//! Questions about sentences.

use crate::import::recognise::old::{Kind, Line};
use crate::language::Language;
use crate::syntax::Control;
use crate::text::Span;
use crate::text::words::{self, strip_phrase};

const STOPS: [char; 8] = ['.', '!', '?', ':', ';', '。', '：', '；'];

pub fn is_control(text: &str, language: &Language) -> bool {
    Control::parse(text, Span::new(0, text.len()), language).is_some()
}

/// `<step 1>` or `[Describe the flow]`, left over from a template.
pub fn is_placeholder(text: &str) -> bool {
    let text = text.trim_end_matches(['.', '…', ' ']);
    let pairs = [('<', '>'), ('[', ']'), ('{', '}')];
    pairs.iter().any(|&(open, close)| text.starts_with(open) && text.ends_with(close))
}

/// Whether a value says anything.
pub fn is_filled(text: &str, language: &Language) -> bool {
    !is_placeholder(text) && !language.is_nothing(text)
}

/// Joins the lines of a wrapped sentence, and drops those that say "None".
pub fn unwrapped(lines: &[Line], language: &Language) -> Vec<Line> {
    // A line this long was ended by the margin, and a shorter one by its author.
    const FULL: usize = 64;
    let mut joined: Vec<Line> = Vec::new();
    let mut width = 0;
    for line in lines.iter().filter(|line| {
        line.is_aside()
            || !language.is_nothing(&line.text)
            || line.text.is_empty() && line.is_item()
    }) {
        let is_plain = line.kind == Kind::Text && !line.is_item();
        let goes_on = |above: &&mut Line| {
            let is_lower = line.text.starts_with(char::is_lowercase);
            let is_open =
                !above.text.ends_with(STOPS) && (is_lower || width >= FULL && line.bold.is_empty());
            above.kind == Kind::Text
                && (above.text.is_empty()
                    || line.wrapped && is_open && (is_lower || !is_control(&line.text, language)))
        };
        match joined.last_mut().filter(|_| is_plain).filter(goes_on) {
            Some(above) if above.text.is_empty() => above.text.clone_from(&line.text),
            Some(above) => above.text.extend([" ", &line.text]),
            None => joined.push(line.clone()),
        }
        width = line.text.chars().count();
    }
    joined.retain(|line| line.kind != Kind::Text || !line.text.is_empty());
    joined
}

pub fn sentences(text: &str) -> Vec<&str> {
    let (mut found, mut start, mut depth, mut quoted) = (Vec::new(), 0, 0_u32, false);
    for (at, character) in text.char_indices() {
        let end = at + character.len_utf8();
        match character {
            '(' | '[' | '“' => depth += 1,
            ')' | ']' | '”' => depth = depth.saturating_sub(1),
            '"' => quoted = !quoted,
            '.' | '。' if depth == 0 && !quoted => {
                let opens = text[end..]
                    .strip_prefix(' ')
                    .is_some_and(|next| next.starts_with(char::is_uppercase));
                let is_short_form = ["e.g", "i.e", " vs", " Dr", " Mr", "z.B"]
                    .iter()
                    .any(|form| text[..at].ends_with(form));
                if character == '。' || opens && !is_short_form {
                    found.push(text[start..end].trim());
                    start = end;
                }
            }
            _ => {}
        }
    }
    found.push(text[start..].trim());
    found.retain(|sentence| sentence.contains(char::is_alphanumeric));
    found
}

pub fn opens_with_clause(text: &str, language: &Language) -> bool {
    strip_phrase(text, language.clauses).is_some()
}

/// "If the card is lost", "Wrong PIN", "In step 3 the card has expired"; but not "The system says so".
pub fn is_condition(text: &str, language: &Language) -> bool {
    const VERB_WITHIN: usize = 4;
    let subject = strip_phrase(text, language.articles).unwrap_or(text);
    let marks_state = |word: Span| {
        let from = &subject[word.start as usize..];
        [language.states, language.step_words]
            .iter()
            .any(|phrases| strip_phrase(from, phrases).is_some())
    };
    !is_control(text, language)
        && (opens_with_clause(text, language)
            || strip_phrase(text, language.failures).is_some()
            || words::words(subject).take(VERB_WITHIN).any(marks_state))
}

/// Whether it opens with the system, "the user" or one of `actors`.
pub fn has_subject(text: &str, actors: &[String], language: &Language) -> bool {
    strip_phrase(without_article(text, language), language.system).is_some()
        || opens_with_actor(text, actors, language)
}

pub fn opens_with_actor(text: &str, actors: &[String], language: &Language) -> bool {
    let text = without_article(text, language);
    let first = words::words(text).next().map_or("", |word| word.of(text));
    let names =
        |actor: &String| words::words(actor).any(|word| language.same_word(word.of(actor), first));
    strip_phrase(text, language.pronouns).is_some() || actors.iter().any(names)
}

/// Whether one of its first words is a thing that people do to a system.
pub fn has_actor_verb(text: &str, language: &Language) -> bool {
    let is_verb = |word: Span| {
        language
            .document
            .actor_verbs
            .iter()
            .any(|verb| text[word.start as usize..].starts_with(verb))
    };
    words::words(text).take(5).any(is_verb)
}

pub fn without_article<'a>(text: &'a str, language: &Language) -> &'a str {
    strip_phrase(text, language.articles).filter(|rest| !rest.is_empty()).unwrap_or(text)
}
