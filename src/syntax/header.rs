//! The lines that start a block, and the ids in them.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::caption::starts_small;
use super::grammar::{Rule, parts};
use super::{Caption, Lexed, Lexer, Mark};
use crate::language::{BlockKind, ENGLISH, LANGUAGES, Label};
use crate::text::{Span, words};

/// A line that may start a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header<'a> {
    pub kind: BlockKind,
    /// Empty when there is none. Like `title`, it is a slice of the line.
    pub id: &'a str,
    pub title: &'a str,
    /// Set for `Use case ID:` and `Use case name:`, which may complete the block that is open.
    pub part: Option<Label>,
    /// `- Use case 2: Pay` and `UC-2: Pay` may as well be entries of a list.
    pub may_be_entry: bool,
}

/// An id is one word with a digit in it.
pub fn is_id(word: &str) -> bool {
    split_id(word).is_some_and(|(id, _)| id == word) && !word.contains(' ')
}

/// Whether an id opens with letters that stand for "use case" in some language, as `UC-3` does.
pub fn is_use_case_id(id: &str) -> bool {
    static PREFIXES: LazyLock<FxHashSet<u64>> = LazyLock::new(|| {
        let all = LANGUAGES.iter().flat_map(|language| language.document.id_prefixes);
        all.map(|prefix| words::fingerprint(prefix)).collect()
    });
    let letters = id.bytes().take_while(u8::is_ascii_alphabetic).count();
    PREFIXES.contains(&words::fingerprint(&id[..letters]))
}

/// The id and the title of `UC-3: Title`, `UC-3 - Title`, `#3. Title` or `UC 3 Title`.
pub fn split_id(text: &str) -> Option<(&str, &str)> {
    let mut found = parts(Rule::titled, text, Span::new(0, text.len()));
    Some((found.next()?.1.of(text), words::trim(found.next()?.1.of(text))))
}

impl<'a> Header<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        // Blocks are found before the project's language is known.
        let lexer = Lexer { source: line, kind: BlockKind::Preamble, language: ENGLISH };
        Self::of(&lexer.line(Span::new(0, line.len())), line)
    }

    pub fn of(line: &Lexed, source: &'a str) -> Option<Self> {
        let named = line.caption.and_then(|caption| Self::after_keyword(&caption, source));
        let written = line.written.of(source);
        let plan = || (!line.is_item()).then(|| Self::plan(written))?;
        let header = named.or_else(|| Self::bare(written)).or_else(plan)?;
        let is_marked = line.is_item() || line.is_title();
        // `## Glossary` and `- Project: Clinic` are a document's own, and hold nothing of ours.
        let is_ours = !is_marked || header.kind == BlockKind::UseCase;
        let may_be_entry = header.may_be_entry || line.is_item() && line.level == 0;
        (is_ours && !line.is_comment).then_some(Self { may_be_entry, ..header })
    }

    /// `UC-3: Title`
    fn bare(text: &'a str) -> Option<Self> {
        let (id, title) =
            is_use_case_id(text.trim_start_matches('[')).then(|| split_id(text))??;
        Some(Self { kind: BlockKind::UseCase, id, title, part: None, may_be_entry: true })
    }

    /// `Plan for UC-3:`. Its title is the id or the title of what it plans.
    fn plan(text: &'a str) -> Option<Self> {
        let rows = LANGUAGES.iter().flat_map(|language| language.headers);
        let mut keywords = rows.filter(|row| row.0 == BlockKind::Plan);
        let rest = keywords.find_map(|row| words::strip_phrase(text, row.1))?;
        let (_, target) = parts(Rule::planned, rest, Span::new(0, rest.len())).next()?;
        let title = words::trim(target.of(rest));
        Some(Self {
            kind: BlockKind::Plan,
            id: &title[..0],
            title,
            part: None,
            may_be_entry: false,
        })
    }

    fn after_keyword(caption: &Caption, source: &'a str) -> Option<Self> {
        let name = caption.name.of(source);
        let (kind, part) = keyword(name).filter(|it| it.0 != BlockKind::Plan)?;
        let tag = caption.tag.of(source).trim_start_matches(['#', ' ']);
        let value = if caption.remark.is_empty() {
            caption.value
        } else {
            caption.remark.to(caption.value.or(caption.remark))
        };
        let value = value.of(source);
        let has_colon =
            caption.mark == Mark::Colon || caption.mark == Mark::Tab && kind == BlockKind::UseCase;
        let has_id = matches!(kind, BlockKind::UseCase | BlockKind::Work);
        let none = &value[..0];
        let (id, title) = match part {
            _ if tag.contains(|c: char| c.is_ascii_digit()) && has_id => {
                // Without a colon the line could be wrapped prose: "use case UC-4 is started".
                let ends_sentence =
                    value.is_empty() && source[caption.tag.end as usize..].starts_with('.');
                let is_prose = starts_small(name) || starts_small(value) || ends_sentence;
                (has_colon || kind == BlockKind::UseCase && !is_prose).then_some((tag, value))?
            }
            _ if !tag.is_empty() || !caption.remark.is_empty() => return None,
            Some(Label::UseCaseId) if has_colon => split_id(value).unwrap_or((value, none)),
            None if has_colon && has_id => split_id(value).unwrap_or((none, value)),
            _ if has_colon => (none, value),
            None if kind == BlockKind::Glossary
                && caption.mark == Mark::End
                && !starts_small(name) =>
            {
                (none, none)
            }
            _ => return None,
        };
        Some(Self { kind, id, title, part: part.filter(|_| tag.is_empty()), may_be_entry: false })
    }
}

/// The block that a keyword opens, and the part of its header that it gives.
type Meaning = (BlockKind, Option<Label>);

/// In any language. It has a small table of its own, so that no language's whole index is built to
/// find a block.
fn keyword(name: &str) -> Option<Meaning> {
    static KEYS: LazyLock<Vec<(String, Meaning)>> = LazyLock::new(|| {
        keywords().map(|(spelling, meaning)| (words::plain_key(spelling), meaning)).collect()
    });
    let key = words::plain_key(name);
    KEYS.iter().find(|known| known.0 == key).map(|known| known.1)
}

pub(super) fn keywords() -> impl Iterator<Item = (&'static str, Meaning)> {
    LANGUAGES.iter().flat_map(|language| {
        let blocks = language
            .headers
            .iter()
            .flat_map(|&(kind, all)| all.iter().map(move |&it| (it, (kind, None))));
        let parts = language
            .labels
            .iter()
            .filter(|row| matches!(row.0, Label::UseCaseId | Label::UseCaseName));
        blocks.chain(parts.flat_map(|&(part, all)| {
            all.iter().map(move |&it| (it, (BlockKind::UseCase, Some(part))))
        }))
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
            ("Use case UC1-pay: Borrow", "UC1-pay", "Borrow"),
            ("Use case: 2FA login", "", "2FA login"),
            ("Use case ID: UC-3", "UC-3", ""),
            ("Use Case Name: Borrow", "", "Borrow"),
            ("Use case no. 3: Borrow", "3", "Borrow"),
            ("## 3.2 **Use Case: Borrow**", "", "Borrow"),
            ("UC-3 Borrow", "UC-3", "Borrow"),
            ("Work W-1: Migrate", "W-1", "Migrate"),
            ("Project: X1 rocket", "", "X1 rocket"),
            ("Plan for UC-3:", "", "UC-3"),
            ("plan for UC 3: Borrow", "", "UC 3"),
            ("Plan for Admin: add a user:", "", "Admin: add a user"),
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
            "- Project: Clinic",
            "用例从第3步继续",
        ] {
            assert_eq!(Header::parse(line), None, "{line}");
        }
    }
}
