//! The id and the title that a document gives a use case.

use std::sync::LazyLock;

use super::line::{Line, Origin};
use crate::language::{BlockKind, ENGLISH, LANGUAGES, Language, Order};
use crate::syntax::{Bold, Header, Mark, is_finished, is_use_case_id, split_id};
use crate::text::words::{self, COLONS, strip_phrase};
use crate::text::{Span, Traced};

#[derive(Clone, Debug, Default)]
pub struct Name {
    pub id: Traced,
    pub title: Traced,
    /// The sentence that follows the title on its line, in a list of brief use cases.
    pub summary: Traced,
}

impl Name {
    /// `id` and `title` are slices of `text`.
    fn new(text: &Traced, id: &str, title: &str) -> Self {
        let mut joined = Traced::default();
        // `UC 3` and `UC - 3` are `UC-3`.
        for part in id.split([' ', '#', '-', '–']).filter(|part| !part.is_empty()) {
            joined.push_ours(if joined.is_empty() { "" } else { "-" });
            joined.push_from(text, part);
        }
        let (title, summary) = split_summary(title);
        let title = title.trim_matches(|c| is_separator(c) || matches!(c, '*' | ','));
        let unquoted = title
            .strip_prefix(['"', '“', '«', '„'])
            .and_then(|rest| rest.strip_suffix(['"', '”', '»', '“']));
        Self {
            id: joined,
            title: text.part(unquoted.unwrap_or(title)),
            summary: text.part(summary),
        }
    }

    /// A title, with the id that it may open or end with. `part` is a slice of `text`.
    pub fn of_title(text: &Traced, part: &str) -> Self {
        let leading = split_id(part).filter(|(id, title)| is_use_case_id(id) || title.is_empty());
        let (id, title) = leading.or_else(|| trailing_id(part)).unwrap_or((&part[..0], part));
        Self::new(text, id, title)
    }

    /// The value of a field such as `ID`, which may hold the title too.
    pub fn of_id(text: &Traced, part: &str) -> Option<Self> {
        split_id(keyword(part).unwrap_or(part)).map(|(id, title)| Self::new(text, id, title))
    }

    /// The name on a line that calls itself a use case.
    pub fn declared(line: &Line, language: &Language) -> Option<Self> {
        const LONGEST: usize = 200;
        let is_long = line.text.len() > LONGEST && line.lexed.bold != Bold::Start;
        let is_field = line.label().is_some() && !line.value().is_empty() && line.level().is_none();
        if line.is_aside() || line.origin == Origin::Row || is_long {
            return None;
        }
        let (id, title) = match Header::of(&line.lexed, &line.text) {
            Some(header) if header.kind != BlockKind::UseCase || header.part.is_some() => {
                return None;
            }
            Some(header) if header.may_be_entry && is_sentence(line, header.title) => return None,
            Some(header) if header.id.is_empty() => {
                return Some(Self::of_title(&line.text, header.title));
            }
            Some(header) => (header.id, header.title),
            None if is_field => return None,
            None => after_keyword(line, language)
                .or_else(|| after_plural(line))
                .or_else(|| after_remark(line))
                .or_else(|| spaced_id(line))
                .or_else(|| {
                    trailing_id(line.words()).filter(|_| !line.is_item() || line.stands_out())
                })?,
        };
        Some(Self::new(&line.text, id, title))
    }

    pub fn is_empty(&self) -> bool {
        self.id.is_empty() && self.title.is_empty()
    }

    /// Fills in what is missing.
    pub fn take_from(&mut self, other: &Self) {
        if self.id.is_empty() {
            self.id.clone_from(&other.id);
        }
        if self.title.is_empty() {
            self.title.clone_from(&other.title);
        }
        if self.summary.is_empty() {
            self.summary.clone_from(&other.summary);
        }
    }
}

/// "UC-4 is started"
fn is_sentence(line: &Line, title: &str) -> bool {
    let is_long = title.split(' ').nth(8).is_some();
    let is_set_off = line.text[..Span::locate(title, &line.text).start as usize]
        .trim_end()
        .ends_with(is_separator);
    title.starts_with(char::is_lowercase)
        && (!line.stands_out() && !line.text.contains(COLONS) || is_long && !is_set_off)
}

/// `Pay: The member hands over the fee.` is a title and a sentence about it.
fn split_summary(text: &str) -> (&str, &str) {
    const FEWEST_WORDS: usize = 5;
    const LONGEST_TITLE: usize = 60;
    let start = text.len() - text.trim_start_matches(|c| is_separator(c) || c == '*').len();
    let cut = ["**", ": ", "：", " - ", " – ", " — "]
        .iter()
        .filter_map(|it| text[start..].find(it))
        .min();
    let (title, rest) = text.split_at(cut.map_or(text.len(), |at| start + at));
    let summary = rest.trim_start_matches(|c| is_separator(c) || c == '*');
    let is_sentence = words::words(summary).nth(FEWEST_WORDS - 1).is_some()
        && (is_finished(summary) || rest.starts_with("**"));
    if is_sentence && title.len() <= LONGEST_TITLE { (title, summary) } else { (text, &text[..0]) }
}

/// The spellings that a `.req` file does not take: "Use case specification: Log in", "System use
/// case 3 Log in", and a heading "Use case Log in".
fn after_keyword<'a>(line: &'a Line, language: &Language) -> Option<(&'a str, &'a str)> {
    let rest = keyword(line.words())?;
    let about = [language, ENGLISH].iter().find_map(|it| strip_phrase(rest, it.document.about));
    let rest = about.unwrap_or(rest);
    let value = rest.trim_start_matches(|c| is_separator(c) || c == '*');
    let is_marked = rest.trim_start_matches('*').starts_with(is_separator);
    let is_other_field = line.lexed.caption.is_some_and(|it| it.mark == Mark::Colon) && !is_marked
        || line.label().is_some() && about.is_none();
    // "Cas d'utilisation principaux" heads several.
    let is_adjective = value.starts_with(char::is_lowercase) && language.order == Order::NounFirst;
    let number =
        [language, ENGLISH].iter().find_map(|it| strip_phrase(value, it.document.number_words));
    match split_id(number.unwrap_or(value)) {
        _ if line.lexer(language).control(line.lexed.text).is_some() => None,
        Some((id, title)) if !is_sentence(line, title) => Some((id, title)),
        _ if is_lettered(value) => Some((&value[..0], value)),
        _ if is_other_field
            || about.is_some()
                && (!is_marked
                    || value.is_empty()
                    || line.label().is_some() && line.level().is_none()) =>
        {
            None
        }
        _ if is_marked || line.stands_out() && !value.is_empty() && !is_adjective => {
            Some(trailing_id(value).unwrap_or((&value[..0], value)))
        }
        _ => None,
    }
}

/// The `B: Pay` of "Use case B: Pay", or `IV. Pay`. With no digit it is no id, and stays in the title.
fn is_lettered(text: &str) -> bool {
    text.split_once([':', '.']).is_some_and(|(mark, title)| {
        let is_roman = mark.bytes().all(|it| b"IVX".contains(&it));
        let is_mark = mark.starts_with(char::is_uppercase) && (mark.len() == 1 || is_roman);
        is_mark && title.starts_with(' ')
    })
}

/// "Use cases 2: Pay" is one, in spite of its plural.
fn after_plural(line: &Line) -> Option<(&str, &str)> {
    let caption = line.lexed.caption.filter(|it| it.mark == Mark::Colon && !it.tag.is_empty())?;
    let name = caption.name.of(&line.text);
    let is_keyword = name.contains(' ') && BARE_KEYWORDS.contains(&bare(name));
    is_keyword.then(|| split_id(caption.tag.to(caption.value).of(&line.text)))?
}

/// A title such as `CDU 04` or `CU 4 Pagar`.
fn spaced_id(line: &Line) -> Option<(&str, &str)> {
    let text = line.stands_out().then(|| line.words()).filter(|it| is_use_case_id(it))?;
    let number = text.trim_start_matches(char::is_alphabetic).strip_prefix(' ')?;
    let (id, title) = split_id(number).filter(|_| number.starts_with(char::is_numeric))?;
    Some((&text[..Span::locate(id, text).end as usize], title))
}

/// Whether one id is the next after another, as UC-10 is after UC-09.
pub fn follows(last: &str, own: &str) -> bool {
    let parts = |id: &str| {
        let stem = id.trim_end_matches(|c: char| c.is_ascii_digit());
        Some((words::key(stem), id[stem.len()..].parse::<u32>().ok()?))
    };
    parts(last)
        .zip(parts(own))
        .is_some_and(|(last, own)| last.0 == own.0 && last.1.checked_add(1) == Some(own.1))
}

/// `[Done] UC-3: Pay`
fn after_remark(line: &Line) -> Option<(&str, &str)> {
    let (_, rest) = line.words().strip_prefix('[')?.split_once("] ")?;
    split_id(rest).filter(|(id, _)| is_use_case_id(id) && line.stands_out())
}

/// `Add a donor (Use case #1)`, `Log in [UC-2]`
fn trailing_id(text: &str) -> Option<(&str, &str)> {
    const MOST_WORDS: usize = 8;
    let (title, inside) = text.strip_suffix([')', ']', '）'])?.rsplit_once(['(', '[', '（'])?;
    let inside = keyword(inside).or(is_use_case_id(inside).then_some(inside))?;
    let (id, _) = split_id(inside).filter(|(_, rest)| rest.is_empty())?;
    title.split_whitespace().nth(MOST_WORDS).is_none().then_some((id, title))
}

fn is_separator(character: char) -> bool {
    words::is_space(character)
        || matches!(character, ':' | '：' | '-' | '–' | '—' | '.' | '|' | '、')
}

fn keywords() -> impl Iterator<Item = &'static [&'static str]> {
    let headers = LANGUAGES.iter().flat_map(|language| language.headers);
    headers.filter(|row| row.0 == BlockKind::UseCase).map(|row| row.1)
}

/// What follows "Use case", in any language.
pub fn keyword(text: &str) -> Option<&str> {
    // Every line of a document is asked, and few open with the right letter.
    static INITIALS: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let all = keywords().chain(LANGUAGES.iter().map(|it| it.document.qualifiers)).flatten();
        all.filter_map(|phrase| phrase.bytes().next()).collect()
    });
    let initial = text.bytes().next()?.to_ascii_lowercase();
    if initial.is_ascii() && !INITIALS.contains(&initial) {
        return None;
    }
    let qualified = LANGUAGES.iter().find_map(|it| strip_phrase(text, it.document.qualifiers));
    keywords().find_map(|phrases| strip_phrase(qualified.unwrap_or(text), phrases))
}

/// Whether text opens as "Use case 3" does.
pub fn opens_with_number(text: &str) -> bool {
    keyword(text).is_some_and(|rest| rest.trim_start().starts_with(char::is_numeric))
}

/// The letters that a singular and its plural share.
fn bare(text: &str) -> String {
    let mut key = words::plain_key(text);
    key.retain(|letter| letter != 's');
    key
}

static BARE_KEYWORDS: LazyLock<Vec<String>> =
    LazyLock::new(|| keywords().flatten().map(|keyword| bare(keyword)).collect());

/// Whether a heading is "Use cases" or the like.
pub fn is_about_use_cases(heading: &str) -> bool {
    let heading = bare(heading);
    BARE_KEYWORDS.iter().any(|keyword| heading.contains(keyword))
}

/// "Login use case" names one, while "Member use cases" heads several.
pub fn ends_with_keyword(title: &str) -> bool {
    let ends = |found: Span| found.start > 0 && found.end as usize == title.len();
    keywords().any(|phrases| words::find_phrases(title, phrases).any(ends))
}

/// Whether text speaks of one use case, as "This use case lets a member pay" does.
pub fn mentions_one(text: &str) -> bool {
    keywords().any(|phrases| words::find_phrases(text, phrases).next().is_some())
}

/// "Use cases" and "Member use cases", but not "Use case description".
pub fn heads_several(title: &str) -> bool {
    is_about_use_cases(title) && !mentions_one(title)
}

/// `uc04_pay` and `Use case 4` are the names of files that hold one.
pub fn is_file_of_one(name: &str) -> bool {
    let name = name.replace(['_', '-'], " ");
    let rest = name.trim_start_matches(|c: char| c.is_ascii_alphabetic()).trim_start();
    opens_with_number(&name) || is_use_case_id(&name) && rest.starts_with(char::is_numeric)
}

/// The steps of a test read just like those of a use case.
pub fn is_about_tests(title: &str, language: &Language) -> bool {
    let key = words::plain_key(title);
    language.document.tests.iter().chain(ENGLISH.document.tests).any(|it| key.contains(it))
}

/// "Use cases", "Class diagram" and "Introduction" are parts of the document.
pub fn is_chapter(title: &str, language: &Language) -> bool {
    let is_in = |language: &Language| {
        let words = &language.document;
        let is_head = |it: Span| match language.order {
            Order::NounFirst => it.start == 0,
            _ => it.end as usize == title.len(),
        };
        words::find_phrases(title, words.documents).any(is_head)
            || strip_phrase(title, words.chapters).is_some()
    };
    is_about_use_cases(title) || is_in(language) || is_in(ENGLISH)
}

#[test]
fn a_document_may_name_a_use_case_more_freely_than_a_req_file() {
    for (written, expected) in [
        ("Use-Case Specification: Hire", Some(("", "Hire"))),
        ("## 2. Use-case Hire", Some(("", "Hire"))),
        ("System use case UC 3 - Hire", Some(("UC-3", "Hire"))),
        ("Hire (Use case #1)", Some(("1", "Hire"))),
        ("[UC3] “Hire”", Some(("UC3", "Hire"))),
        ("Use case B: Hire", Some(("", "B: Hire"))),
        ("Use cases 2: Hire", Some(("2", "Hire"))),
        ("## CDU 04", Some(("CDU-04", ""))),
        ("## Use case diagram", None),
        ("Use case type: brief", None),
        ("UC-4 is started", None),
    ] {
        let name =
            Name::declared(&Line::new(Traced::ours(written), Origin::Text, ENGLISH), ENGLISH);
        assert_eq!(name.as_ref().map(|name| (&*name.id, &*name.title)), expected, "{written}");
    }
}
