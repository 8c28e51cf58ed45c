use std::sync::LazyLock;

use crate::language::{BlockKind, ENGLISH, LANGUAGES, Label};
use crate::text::words::{self, COLONS};

/// A line that may start a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header<'a> {
    pub kind: BlockKind,
    /// Empty when there is none. Like `title`, it is a slice of the line.
    pub id: &'a str,
    pub title: &'a str,
    /// Set for `Use case ID:` and `Use case name:`, which may complete the block that is open.
    pub part: Option<Label>,
}

/// An id is one word with a digit in it.
pub fn is_id(word: &str) -> bool {
    word.bytes().any(|byte| byte.is_ascii_digit())
        && !word.contains(|c| words::is_space(c) || words::is_unspaced(c))
}

impl<'a> Header<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let line = words::trim(line);
        let headers = LANGUAGES.iter().flat_map(|language| language.headers);
        headers
            .filter_map(|&(kind, phrases)| Some((kind, words::strip_phrase(line, phrases)?)))
            .find_map(|(kind, rest)| Self::after_keyword(kind, line, rest))
            .or_else(|| Self::part(line))
    }

    fn after_keyword(kind: BlockKind, line: &'a str, rest: &'a str) -> Option<Self> {
        let header = |(id, title)| Self { kind, id, title, part: None };
        let has_id = matches!(kind, BlockKind::UseCase | BlockKind::Work);
        if let Some(value) = rest.strip_prefix(COLONS).map(words::trim) {
            return Some(header(
                leading_id(value).filter(|_| has_id).unwrap_or((&value[..0], value)),
            ));
        }
        // Without a colon the line could be wrapped prose: "use case UC-4 is started".
        let capital = !line.starts_with(char::is_lowercase);
        if !has_id {
            return (kind == BlockKind::Glossary && capital && rest.is_empty())
                .then(|| header((rest, rest)));
        }
        let (id, title) = split_id(rest)?;
        let after_id = rest.split_once(id)?.1.trim_start_matches(words::is_space);
        let is_sentence = title.starts_with(char::is_lowercase) || after_id == ".";
        let unmistakable = kind == BlockKind::UseCase && capital && !is_sentence;
        (after_id.starts_with(COLONS) || unmistakable).then(|| header((id, title)))
    }

    fn part(line: &'a str) -> Option<Self> {
        let (written, value) = line.split_once(COLONS)?;
        let value = words::trim(value);
        let part = part_label(written)?;
        let (id, title) = match part {
            Label::UseCaseId => split_id(value).unwrap_or((value, &value[..0])),
            _ => (&value[..0], value),
        };
        Some(Self { kind: BlockKind::UseCase, id, title, part: Some(part) })
    }
}

/// Has a small table of its own, so that no language's whole index is built to find a block.
fn part_label(written: &str) -> Option<Label> {
    static KEYS: LazyLock<Vec<(String, Label)>> = LazyLock::new(|| {
        let rows = LANGUAGES.iter().flat_map(|language| language.labels);
        rows.filter(|row| matches!(row.0, Label::UseCaseId | Label::UseCaseName))
            .flat_map(|&(label, all)| all.iter().map(move |it| (ENGLISH.label_key(it), label)))
            .collect()
    });
    let key = ENGLISH.label_key(written);
    KEYS.iter().find(|known| known.0 == key).map(|known| known.1)
}

/// Splits `UC-3: Title`, `UC-3 - Title`, `#3. Title` or `UC 3 Title`.
fn split_id(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches('#');
    let word_end = |from: usize| {
        let end = text[from..].find(|c| words::is_space(c) || COLONS.contains(&c));
        end.map_or(text.len(), |end| from + end)
    };
    let first = &text[..word_end(0)];
    let spaced = first.eq_ignore_ascii_case("uc") && text[first.len()..].starts_with(' ');
    let end = if spaced { word_end(first.len() + 1) } else { first.len() };
    let id = text[..end].trim_end_matches(['.', ',', ')']);
    let separator = |c| words::is_space(c) || COLONS.contains(&c) || matches!(c, '-' | '–' | '—');
    is_id(id.rsplit(' ').next()?).then(|| (id, text[end..].trim_start_matches(separator)))
}

/// The id in `Use case: UC-3 Title`. In `Use case: 2FA login` or `3D preview` there is none.
fn leading_id(value: &str) -> Option<(&str, &str)> {
    split_id(value).filter(|(id, _)| {
        !id.starts_with(|c: char| c.is_ascii_digit()) || !id.contains(|c: char| c.is_uppercase())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_and_titles_are_found_in_the_usual_spellings() {
        for (line, id, title) in [
            ("Use case UC-3: Borrow: a book", "UC-3", "Borrow: a book"),
            ("USE CASE: UC03 - Borrow", "UC03", "Borrow"),
            ("  Use-case 3. Borrow", "3", "Borrow"),
            ("Use case UC 3: Borrow", "UC 3", "Borrow"),
            ("Use case: 2FA login", "", "2FA login"),
            ("Use case ID: UC-3", "UC-3", ""),
            ("Use Case Name: Borrow", "", "Borrow"),
            ("Work W-1: Migrate", "W-1", "Migrate"),
            ("Project: X1 rocket", "", "X1 rocket"),
        ] {
            let header = Header::parse(line).expect(line);
            assert_eq!((header.id, header.title), (id, title), "{line}");
        }
    }

    #[test]
    fn prose_is_no_header() {
        for line in [
            "Use case ends.",
            "Use case UC-4 is started",
            "Work hours: 9-5",
            "Use case resumes at 3: retry",
            "Workflow: x",
            "用例从第3步继续",
        ] {
            assert_eq!(Header::parse(line), None, "{line}");
        }
    }
}
