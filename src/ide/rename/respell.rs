//! Writes a new name in the manner of the mention that it replaces.

use crate::language::{BlockKind, ENGLISH, Language, inflect};
use crate::spec::Block;
use crate::syntax::NodeKind;
use crate::text::{Edit, Span, words};

pub struct Respelling<'a> {
    /// As it is defined.
    pub old: &'a str,
    pub new: &'a str,
    pub language: &'a Language,
}

/// `eBook` and `ATM` are spelled one way only.
fn has_own_case(word: &str) -> bool {
    word.chars().skip(1).any(char::is_uppercase)
}

/// As a name is written at the start of a sentence.
fn raised(text: &str) -> String {
    let is_fixed = text.split(' ').next().is_some_and(has_own_case);
    if is_fixed { text.to_owned() } else { words::capitalised(text) }
}

/// As a name is written inside a sentence.
pub fn lowered(text: &str) -> String {
    each_word(text, |word| if has_own_case(word) { word.to_owned() } else { word.to_lowercase() })
}

fn each_word(text: &str, change: impl Fn(&str) -> String) -> String {
    text.split(' ').map(change).collect::<Vec<_>>().join(" ")
}

fn is_shouted(text: &str) -> bool {
    has_own_case(text) && !text.contains(char::is_lowercase)
}

fn is_title_case(text: &str) -> bool {
    text.contains(' ') && text.split(' ').all(|word| word.starts_with(char::is_uppercase))
}

/// Whether a capital here may be the sentence's and not the name's.
fn opens_sentence(block: &Block, at: u32) -> bool {
    let tree = &block.tree;
    let is_value = |kind| matches!(kind, NodeKind::Field(_)) || tree.kind == BlockKind::Glossary;
    at == tree.title.start
        || at == tree.planned_title().start
        || tree.text[..at as usize].trim_end().ends_with(['.', '!', '?'])
        || tree.nodes.iter().any(|node| node.text.start == at && !is_value(node.kind))
}

impl Respelling<'_> {
    pub fn edit(&self, block: &Block, span: Span) -> Edit {
        let written = block.prose(span);
        let (text, is_plural) = self.in_number_of(&written);
        let mut text = self.in_case_of(&written, &text);
        if written.starts_with(char::is_uppercase) && opens_sentence(block, span.start) {
            text = raised(&text);
        }
        let mut edit = Edit::new(span, wrapped_like(block.slice(span), text));
        if self.language == ENGLISH {
            mend_possessive(&block.tree.text, &mut edit, is_plural);
            mend_article(&block.tree.text, &mut edit);
        }
        edit
    }

    /// The new name, and whether it was made plural.
    fn in_number_of(&self, written: &str) -> (String, bool) {
        let lower = |text| words::words(text).map(move |word| word.of(text).to_lowercase());
        match lower(written).zip(lower(self.old)).find(|(written, old)| written != old) {
            None => (self.new.to_owned(), false),
            Some((written, old)) if inflect::is_plural_of(&written, &old, self.language) => {
                (inflect::plural(self.new, self.language), true)
            }
            Some(_) => (inflect::singular(self.new, self.language), false),
        }
    }

    fn in_case_of(&self, written: &str, text: &str) -> String {
        let is_capital = |text: &str| text.starts_with(char::is_uppercase);
        if is_shouted(written) && !is_shouted(self.old) {
            text.to_uppercase()
        } else if is_title_case(written) && !is_title_case(self.old) {
            each_word(text, raised)
        } else if written.starts_with(char::is_lowercase) && is_capital(self.old) {
            lowered(text)
        } else if is_capital(written) && !is_capital(self.old) {
            raised(text)
        } else {
            text.to_owned()
        }
    }
}

/// Keeps a line break inside the mention, and any comment line that stands in it.
fn wrapped_like(written: &str, text: String) -> String {
    let (Some(first), Some(last)) = (written.find(['\n', '\r']), written.rfind(['\n', '\r']))
    else {
        return text;
    };
    let gap = &written[first..written.len() - written[last..].trim_start().len()];
    match text.split_once(' ') {
        Some((start, rest)) => [start, gap, rest].concat(),
        None if gap.contains("//") => [gap, &text].concat(),
        None => text,
    }
}

/// "the members' books" and "the people's books".
fn mend_possessive(source: &str, edit: &mut Edit, is_plural: bool) {
    const APOSTROPHES: [char; 2] = ['\'', '’'];
    let after = &source[edit.span.end as usize..];
    let Some(rest) = after.strip_prefix(APOSTROPHES) else { return };
    let mark = &after[..after.len() - rest.len()];
    let suffix = &rest[..rest.find(|c| !words::joins_word(c)).unwrap_or(rest.len())];
    let line = source[..edit.span.start as usize].rsplit(['\n', '\r']).next().unwrap_or_default();
    let is_quote = line.contains('‘') || line.contains(" '");
    let wanted = inflect::other_possessive(suffix, edit.span.of(source), &edit.text, is_plural);
    let Some(wanted) = wanted.filter(|_| !(is_quote && suffix.is_empty())) else { return };
    edit.span.end += (mark.len() + suffix.len()) as u32;
    edit.text.extend([mark, wanted]);
}

/// "a book" and "an item".
fn mend_article(source: &str, edit: &mut Edit) {
    let before = source[..edit.span.start as usize].trim_end();
    let article = before.rsplit(|c: char| c.is_whitespace() || c == '(').next().unwrap_or_default();
    let is_shouted = is_shouted(edit.span.of(source)) && is_shouted(&edit.text);
    let Some(mended) = inflect::other_article(article, &edit.text, is_shouted) else { return };
    edit.text = [mended, &source[before.len()..edit.span.start as usize], &edit.text].concat();
    edit.span.start = (before.len() - article.len()) as u32;
}
