//! Tells the lines that name a use case or one of its fields.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::marks;
use crate::import::recognise::old::{Kind, Line};
use crate::language::{BlockKind, ENGLISH, LANGUAGES, Label, Language};
use crate::syntax::Control;
use crate::text::Span;
use crate::text::words::{self, COLONS, strip_phrase};

#[derive(Clone, Debug, Default)]
pub struct Name {
    pub id: String,
    pub title: String,
}

#[derive(Clone, Debug)]
pub struct Field {
    /// `None` for a label that no table has.
    pub label: Option<Label>,
    pub written: String,
    /// The 2 of `Alternative flow 2`.
    pub tag: String,
    pub value: String,
}

#[derive(Clone, Debug)]
pub enum Sign {
    Name(Name),
    Field(Field),
    None,
}

struct Lexicon {
    language: &'static Language,
    labels: FxHashMap<String, Label>,
    /// Every word that a label may hold.
    words: FxHashSet<String>,
}

static LEXICONS: LazyLock<Vec<Lexicon>> = LazyLock::new(|| {
    let lexicon = |&language: &&'static Language| {
        let own = language.labels.iter().filter(|row| BlockKind::UseCase.labels().contains(&row.0));
        let rows = language.document.labels.iter().chain(own);
        let spellings =
            rows.flat_map(|&(label, all)| all.iter().map(move |&spelling| (spelling, label)));
        let phrases = spellings
            .clone()
            .map(|(spelling, _)| spelling)
            .chain(language.document.fillers.iter().copied());
        let words = phrases.flat_map(|phrase| {
            words::words(phrase).map(|word| language.label_key(word.of(phrase)))
        });
        let labels =
            spellings.map(|(spelling, label)| (language.label_key(spelling), label)).collect();
        Lexicon { language, labels, words: words.collect() }
    };
    LANGUAGES.iter().map(lexicon).collect()
});

/// Templates are often in another language than the prose that fills them, so English is tried too.
fn lexicons(language: &Language) -> impl Iterator<Item = &'static Lexicon> {
    let own = LEXICONS.iter().filter(move |it| it.language == language);
    own.chain(LEXICONS.iter().filter(move |it| it.language == ENGLISH && language != ENGLISH))
}

/// What `written` means as a label. One that `stands_out` may be spelled more freely.
pub fn meaning(written: &str, stands_out: bool, language: &Language) -> Option<Label> {
    const LONGEST: usize = 80;
    let written = words::trim(written).trim_end_matches(COLONS);
    if written.len() > LONGEST || written.contains(COLONS) {
        return None;
    }
    let exact = |text: &str| {
        lexicons(language).find_map(|it| it.labels.get(&it.language.label_key(text)).copied())
    };
    let before_remark =
        written.split(['(', '（', '/']).next().filter(|_| stands_out).unwrap_or(written);
    let after_keyword =
        || keyword(written).filter(|_| stands_out).and_then(exact).filter(|it| *it != Label::Note);
    let loose =
        || lexicons(language).filter(|_| stands_out).find_map(|it| it.loosely(before_remark));
    exact(written).or_else(|| exact(before_remark)).or_else(after_keyword).or_else(loose)
}

impl Lexicon {
    fn loosely(&self, written: &str) -> Option<Label> {
        const SHORTEST_MISSPELLED: usize = 7;
        let is_known = |word: Span| {
            let key = self.language.label_key(word.of(written));
            let close = |known: &String| {
                key.len() >= SHORTEST_MISSPELLED && strsim::osa_distance(known, &key) <= 1
            };
            self.words.contains(&key) || self.words.iter().any(close)
        };
        let key = words::plain_key(written);
        let cues = self.language.document.cues;
        let has = |label| {
            cues.iter().any(|row| row.0 == label && row.1.iter().any(|cue| key.contains(cue)))
        };
        // "Main" alone could be the main anything, and "Failure" a postcondition.
        let fits = |label: &Label| match label {
            Label::MainScenario => has(Label::Flow),
            Label::Actors => !key.contains("action") && !key.contains("step"),
            Label::Exceptions => words::words(written).nth(1).is_some(),
            _ => true,
        };
        let label = cues.iter().map(|row| row.0).filter(|&label| has(label)).find(fits)?;
        words::words(written).all(is_known).then_some(label)
    }
}

fn keywords() -> impl Iterator<Item = &'static [&'static str]> {
    let headers = LANGUAGES.iter().flat_map(|language| language.headers);
    headers.filter(|row| row.0 == BlockKind::UseCase).map(|row| row.1)
}

/// What follows "Use case", in any language.
pub fn keyword(text: &str) -> Option<&str> {
    let text = strip_phrase(text, &["system", "business"]).unwrap_or(text);
    keywords().find_map(|phrases| strip_phrase(text, phrases))
}

/// Whether a heading is "Use cases" or the like.
pub fn is_about_use_cases(heading: &str) -> bool {
    let bare = |text: &str| words::plain_key(text).replace('s', "");
    let heading = bare(heading);
    keywords().flatten().any(|keyword| heading.contains(&bare(keyword)))
}

pub fn sign(line: &Line, language: &Language) -> Sign {
    if line.is_aside() || line.kind == Kind::Row || line.side.is_some() {
        return Sign::None;
    }
    // Headings are often decorated with emoji.
    let text = line
        .text
        .trim_start_matches(|c: char| !c.is_alphanumeric() && !matches!(c, '<' | '"' | '“'));
    let field = field(line, text, language);
    let is_known = field.as_ref().is_some_and(|field| field.label.is_some());
    match (name(line, text, language), field) {
        (Some(name), Some(field))
            if field.label == Some(Label::Description)
                && line.level().is_some()
                && !name.title.is_empty() =>
        {
            Sign::Name(name)
        }
        (Some(name), _) if !is_known => Sign::Name(name),
        (_, Some(field)) => Sign::Field(field),
        _ => Sign::None,
    }
}

fn field(line: &Line, text: &str, language: &Language) -> Option<Field> {
    let bold = line.bold.trim_end_matches(|c: char| !c.is_alphanumeric() && c != ')');
    let bold = marks::typed_label(bold, language).map_or(bold, |(_, rest)| rest);
    let after_bold = text
        .strip_prefix(bold)
        .filter(|rest| !bold.is_empty() && !rest.starts_with(char::is_alphanumeric))
        // One bold word that a sentence goes on from is only stressed.
        .filter(|rest| {
            bold.contains(' ')
                || !rest.trim_start().starts_with(|c: char| c.is_lowercase() || c == '(')
        });
    let by_colon = text.split_once(COLONS).filter(|(_, value)| !value.starts_with("//"));
    let dashes = ["\t", " - ", " – ", " — "].map(|mark| text.split_once(mark));
    let splits =
        [by_colon, after_bold.map(|value| (bold, value))].into_iter().chain(dashes).flatten();
    let whole =
        (!text.ends_with('.') || line.stands_out()).then_some((text, "", line.stands_out()));
    let known = splits.map(|(written, value)| (written, value, true)).chain(whole).find_map(
        |(written, value, stands_out)| {
            let written = words::trim(written);
            let (label, tag) = tagged(written, language)
                .or_else(|| Some((meaning(written, stands_out, language)?, "")))?;
            Some((Some(label), written, tag, value))
        },
    );
    let unknown = by_colon
        .or((line.kind == Kind::Caption).then_some((text, "")))
        .filter(|(written, _)| is_short(written));
    let (label, written, tag, value) = known
        .or_else(|| run_together(line, text, language))
        .or(unknown.map(|(written, value)| (None, written, "", value)))?;
    let value = value.trim_start_matches(|c| words::is_space(c) || COLONS.contains(&c));
    let value = value.strip_prefix("- ").or(value.strip_prefix("– ")).unwrap_or(value);
    Some(Field {
        label,
        written: words::trim(written).to_owned(),
        tag: tag.to_owned(),
        value: value.to_owned(),
    })
}

/// `Alternative flow 2`, `Exception (E1)`, `Extension 3a`.
fn tagged<'a>(written: &'a str, language: &Language) -> Option<(Label, &'a str)> {
    let (name, tag) = written
        .rsplit_once(' ')
        .or_else(|| Some(written.split_at(written.find(|c: char| c.is_ascii_digit())?)))?;
    let tag = tag.trim_matches(|c: char| !c.is_alphanumeric());
    let is_tag = tag.len() <= 6 && tag.contains(|c: char| c.is_ascii_digit())
        || tag.len() == 1 && tag != "s";
    let label = is_tag.then(|| meaning(name, true, language))??;
    (label.holds_branches() || label == Label::Flow).then_some((label, tag))
}

/// A table that was flattened to text has nothing between a label and its value.
fn run_together<'a>(
    line: &Line,
    text: &'a str,
    language: &Language,
) -> Option<(Option<Label>, &'a str, &'a str, &'a str)> {
    const MOST_WORDS: usize = 4;
    if line.is_item() || !text.starts_with(char::is_uppercase) {
        return None;
    }
    let splits =
        text.match_indices(' ').take(MOST_WORDS).map(|(at, _)| (&text[..at], &text[at + 1..]));
    let found = splits.filter_map(|(written, value)| {
        let label = tagged(written.trim_end_matches('.'), language)
            .or_else(|| Some((meaning(written, false, language)?, "")))?;
        let is_bulleted = value.starts_with('•');
        let is_plain = !value.starts_with(char::is_lowercase)
            && written.contains(' ')
            && label.0 != Label::Note;
        (is_bulleted || is_plain).then_some((Some(label.0), written, label.1, value))
    });
    found.last()
}

/// Whether text is short enough for a label.
pub fn is_short(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
        && !text.contains(['.', ',', '"', '“', '，', '。'])
        && text.split_whitespace().count() <= 5
        && text.chars().filter(|&c| words::is_unspaced(c)).count() <= 8
}

fn name(line: &Line, text: &str, language: &Language) -> Option<Name> {
    const LONGEST: usize = 200;
    if text.len() > LONGEST {
        return None;
    }
    let Some(rest) = keyword(text) else {
        let name = split_id(text, language).filter(|name| marks::is_id(&name.id, language));
        let is_sentence = |name: &Name| {
            name.title.starts_with(char::is_lowercase)
                && !line.stands_out()
                && !text.contains(COLONS)
        };
        return name.filter(|name| !is_sentence(name)).or_else(|| {
            trailing_id(text, language).filter(|_| !line.is_item() || line.stands_out())
        });
    };
    let is_control = Control::parse(text, Span::new(0, text.len()), language).is_some();
    // In "Use case specification: Log in", the title comes after the word about it.
    let about = [language, ENGLISH].iter().find_map(|it| strip_phrase(rest, it.document.about));
    let rest = about.unwrap_or(rest);
    let value = rest.trim_start_matches(is_separator);
    let is_marked = rest.starts_with(is_separator);
    let name = split_id(value, language).filter(|_| !is_control);
    match name {
        Some(name)
            if line.stands_out()
                || is_marked
                || !name.title.starts_with(char::is_lowercase)
                || rest.contains(COLONS) =>
        {
            Some(name)
        }
        _ if about.is_some() && (!is_marked || value.is_empty()) || is_control => None,
        _ if is_marked
            || line.stands_out() && (!value.is_empty() || line.kind == Kind::Caption) =>
        {
            Some(title(value, language))
        }
        _ => None,
    }
}

fn is_separator(character: char) -> bool {
    words::is_space(character)
        || matches!(character, ':' | '：' | '-' | '–' | '—' | '.' | '|' | '、')
}

/// A title, with the id that it may open or end with.
pub fn title(text: &str, language: &Language) -> Name {
    let leading = split_id(text, language)
        .filter(|name| marks::is_id(&name.id, language) || name.title.is_empty());
    leading
        .or_else(|| trailing_id(text, language))
        .unwrap_or(Name { id: String::new(), title: tidy(text) })
}

/// `UC-3: Title`, `UC 3 Title`, `#3. Title`, `[UC3] Title`, `No. 3 - Title`.
pub fn split_id(text: &str, language: &Language) -> Option<Name> {
    let text = strip_phrase(text, &["no.", "nr.", "n°", "nº", "id"]).unwrap_or(text);
    let text = text.trim_start_matches(['#', '[', '(', ' ', ':']);
    let in_id = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.' | '#');
    let end_from =
        |from: usize| text[from..].find(|c| !in_id(c)).map_or(text.len(), |end| from + end);
    let mut end = end_from(0);
    if marks::is_id(text, language) && !text[..end].contains(|c: char| c.is_ascii_digit()) {
        end = end_from(text.len() - text[end..].trim_start_matches([' ', '-', '–']).len());
    }
    // In `UC1-Login` and `UC1.Login` the id stops at its last digit.
    let last_digit = text[..end].rfind(|c: char| c.is_ascii_digit())? + 1;
    let end = if end - last_digit > 2 { last_digit } else { end };
    let rest = &text[end..];
    if rest.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return None;
    }
    let parts: Vec<&str> =
        text[..end].split([' ', '#', '-', '–']).filter(|part| !part.is_empty()).collect();
    let id = parts.join("-").trim_end_matches(['.', '_']).to_owned();
    Some(Name { id, title: tidy(rest.trim_start_matches([']', ')', '_'])) })
}

/// `Add a donor (Use case #1)`, `Log in [UC-2]`.
fn trailing_id(text: &str, language: &Language) -> Option<Name> {
    let (title, inside) = text.strip_suffix([')', ']', '）'])?.rsplit_once(['(', '[', '（'])?;
    let inside = keyword(inside).or(marks::is_id(inside, language).then_some(inside))?;
    let name = split_id(inside, language).filter(|name| name.title.is_empty())?;
    (title.split_whitespace().count() <= 8).then(|| Name { title: tidy(title), ..name })
}

fn tidy(title: &str) -> String {
    let title = title.trim_matches(is_separator);
    let unquoted = title
        .strip_prefix(['"', '“', '«', '„'])
        .and_then(|rest| rest.strip_suffix(['"', '”', '»', '“']));
    words::one_line(unquoted.unwrap_or(title))
}
