//! Singulars and plurals of a new name.
//!
//! A language's table lists every ending that a plural may have, which is enough to recognise one.
//! Writing one takes a choice: the longest ending that fits, less English's common exceptions.

use super::{ENGLISH, Language, Order};
use crate::text::words;

type Ending = (&'static str, &'static str);

pub fn is_plural_of(word: &str, singular: &str, language: &Language) -> bool {
    let gives = |&(one, many): &Ending| {
        word.strip_suffix(many).is_some_and(|stem| singular.strip_suffix(one) == Some(stem))
    };
    language.plurals.iter().any(gives)
}

fn ends_with_any(word: &str, endings: &[&str]) -> bool {
    endings.iter().any(|ending| word.ends_with(ending))
}

fn is_plural(word: &str, language: &Language) -> bool {
    word.ends_with('s') && !ends_with_any(word, language.not_plural)
}

pub fn plural(name: &str, language: &Language) -> String {
    with_head(name, language, |word| {
        let applies = |&(one, _): &Ending| match one {
            _ if language != ENGLISH => true,
            "y" => !ends_with_any(word, &["ay", "ey", "oy", "uy"]),
            "o" => ends_with_any(word, &["hero", "echo", "ato", "veto"]),
            "f" | "fe" => ends_with_any(word, &["alf", "elf", "eaf", "ife", "thief"]),
            "man" => !ends_with_any(word, &["human", "german"]),
            _ => true,
        };
        let endings = language.plurals.iter().copied().filter(applies);
        longest(word, endings).filter(|_| !is_plural(word, language))
    })
}

pub fn singular(name: &str, language: &Language) -> String {
    with_head(name, language, |word| {
        let applies = |&(one, _): &Ending| match one {
            _ if language != ENGLISH => true,
            "s" => ends_with_any(word, &["sses", "tuses"]),
            "sis" | "z" | "o" | "f" | "fe" | "dex" => false,
            _ => true,
        };
        let endings =
            language.plurals.iter().copied().filter(applies).map(|(one, many)| (many, one));
        longest(word, endings).filter(|_| !ends_with_any(word, language.not_plural))
    })
}

/// The pair with the longest first ending that the word has. Of equals, the table's first.
fn longest(word: &str, endings: impl Iterator<Item = Ending>) -> Option<Ending> {
    endings.filter(|(from, _)| word.ends_with(from)).min_by_key(|(from, _)| word.len() - from.len())
}

/// Swaps the ending of the word that shows a name's number: "letters of credit", "due dates".
fn with_head(name: &str, language: &Language, swap: impl Fn(&str) -> Option<Ending>) -> String {
    let all: Vec<_> = words::words(name).collect();
    let before_of = all.windows(2).find(|pair| pair[1].of(name).eq_ignore_ascii_case("of"));
    let noun_leads = language.order == Order::NounFirst;
    let head = before_of.map(|pair| &pair[0]).or(if noun_leads { all.first() } else { all.last() });
    let swapped = head.and_then(|head| {
        let (from, to) = swap(&head.of(name).to_lowercase())?;
        // What both endings share keeps its case: "Person" and "People".
        let shared = from.bytes().zip(to.bytes()).take_while(|(from, to)| from == to).count();
        let kept = name.get(..(head.end as usize + shared).checked_sub(from.len())?)?;
        Some([kept, to.get(shared..)?, &name[head.end as usize..]].concat())
    });
    swapped.unwrap_or_else(|| name.to_owned())
}

/// What "a" or "an" must become before a name, when it is the wrong one of the two.
pub fn other_article(article: &str, name: &str, is_shouted: bool) -> Option<&'static str> {
    match (article, takes_an(name)) {
        ("a", true) => Some("an"),
        ("A", true) => Some(if is_shouted { "AN" } else { "An" }),
        ("an", false) => Some("a"),
        ("An" | "AN", false) => Some("A"),
        _ => None,
    }
}

/// Whether English puts "an" before it, which goes by sound.
fn takes_an(name: &str) -> bool {
    let word = name.split([' ', '-']).next().unwrap_or(name);
    let is_spelled_out = word.len() <= 3 && !word.contains(char::is_lowercase);
    let word = word.to_lowercase();
    let starts_with_any = |starts: &[&str]| starts.iter().any(|start| word.starts_with(start));
    if is_spelled_out {
        return word.starts_with(['a', 'e', 'f', 'h', 'i', 'l', 'm', 'n', 'o', 'r', 's', 'x']);
    }
    starts_with_any(&["hour", "honest", "honor", "honour", "heir"])
        || word.starts_with(['a', 'e', 'i', 'o', 'u'])
            && !starts_with_any(&[
                "use", "usa", "usu", "unit", "univ", "unio", "uniq", "uti", "eu", "one",
            ])
}

/// Whether the text after a name makes it an owner: "the Clerk's desk", "会员的卡".
pub fn is_possessive(after: &str, name: &str) -> bool {
    match after.strip_prefix(['\'', '’']) {
        Some(rest) => {
            words::strip_phrase(rest, &["s"]).is_some()
                || name.ends_with(['s', 'S']) && rest.starts_with(' ')
        }
        None => after.starts_with('的'),
    }
}

/// What must follow the apostrophe after a new name, in place of `ending`: "the members' books"
/// and "the people's books".
pub fn other_possessive(
    ending: &str,
    old: &str,
    new: &str,
    is_plural: bool,
) -> Option<&'static str> {
    let ends_in_s = |text: &str| text.ends_with(['s', 'S']);
    match ending {
        "s" | "S" if is_plural && ends_in_s(new) => Some(""),
        "" if ends_in_s(old) && !ends_in_s(new) => Some("s"),
        _ => None,
    }
}
