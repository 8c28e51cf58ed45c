//! Takes values and lists out of a tree's fields, and notes those that cannot be read.

use crate::language::{Label, Language, in_english};
use crate::syntax::{Node, NodeKind, Tree};
use crate::text::{Span, words};

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub kind: ProblemKind,
    pub span: Span,
    pub message: String,
    /// What was most likely meant in place of the span.
    pub likely: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProblemKind {
    InvalidValue,
    UnknownDriver,
    RatingOutOfRange,
    RepeatedField,
}

#[derive(Clone, Copy)]
pub struct Field {
    pub index: u32,
    pub label: Label,
    pub node: Node,
}

pub struct Reader<'a> {
    pub tree: &'a Tree,
    pub language: &'static Language,
    pub problems: Vec<Problem>,
}

impl<'a> Reader<'a> {
    pub fn new(tree: &'a Tree, language: &'static Language) -> Self {
        Self { tree, language, problems: Vec::new() }
    }

    /// Every known field, also those under a glossary entry.
    pub fn fields(&self) -> impl Iterator<Item = Field> + use<'a> {
        (0..).zip(&self.tree.nodes).filter_map(|(index, &node)| match node.kind {
            NodeKind::Field(label) => Some(Field { index, label, node }),
            _ => None,
        })
    }

    pub fn problem(&mut self, kind: ProblemKind, span: Span, message: String) -> &mut Problem {
        self.problems.push_mut(Problem { kind, span, message, likely: None })
    }

    /// The field's own text and that of each item under it, less any that say "None".
    pub fn texts(&self, field: Field) -> impl Iterator<Item = Span> + use<'a> {
        let (tree, language) = (self.tree, self.language);
        let items = tree.children(field.index).filter(|(_, node)| node.kind == NodeKind::Item);
        let texts = [field.node.text].into_iter().chain(items.map(|(_, item)| item.text));
        texts.filter(move |&text| !language.is_nothing(tree.slice(text)))
    }

    /// A field's one value, without a closing full stop.
    pub fn value(&self, field: Field) -> Option<Span> {
        let mut texts = self.texts(field);
        let first = texts.next()?;
        Some(self.tidy(self.tree.slice(first.to(texts.last().unwrap_or(first)))))
    }

    /// The names in a list that is comma-separated, bulleted, or both.
    pub fn list(&self, field: Field) -> Vec<Span> {
        let parts = self.texts(field).flat_map(|text| split_list(self.tree.slice(text)));
        parts.map(|part| self.tidy(part)).filter(|part| !part.is_empty()).collect()
    }

    /// The names in a list, less what is said about each: `Clerk (primary)`, `Cart - holds items`.
    pub fn names(&self, field: Field) -> Vec<Span> {
        let mut names = Vec::new();
        for text in self.texts(field) {
            let mut in_remark = false;
            for part in split_list(self.tree.slice(text)) {
                let (name, has_remark) = name_in(self.without_role(words::trim(part)));
                // A remark has commas of its own, so after one only `Bank - pays` is a new name.
                if !in_remark || has_remark && !name.starts_with(char::is_lowercase) {
                    let listed = words::strip_phrase(name, self.language.conjunctions);
                    names.push(self.tidy(listed.unwrap_or(name)));
                }
                in_remark |= has_remark && field.label != Label::Fields;
            }
        }
        names.retain(|&name| !self.language.is_nothing(self.tree.slice(name)));
        names
    }

    /// The `Clerk` of `Primary: Clerk`.
    fn without_role<'t>(&self, text: &'t str) -> &'t str {
        let after_role = words::strip_phrase(text, self.language.document.actor_leads);
        after_role.and_then(|rest| rest.strip_prefix([':', '：'])).map_or(text, words::trim)
    }

    pub fn tidy(&self, text: &str) -> Span {
        Span::locate(words::trim(words::trim(text).trim_end_matches(['.', '。'])), &self.tree.text)
    }

    /// Reads a field that may be given once into `slot`.
    pub fn set<T>(
        &mut self,
        slot: &mut Option<T>,
        field: Field,
        parse: impl FnOnce(&str, Span) -> Result<T, String>,
    ) {
        let Some(span) = self.value(field) else { return };
        if slot.is_some() {
            return self.repeated(field.node.label);
        }
        match parse(&words::one_line(self.tree.slice(span)), span) {
            Ok(value) => *slot = Some(value),
            Err(advice) => {
                let label = self.tree.slice(field.node.label);
                self.problem(
                    ProblemKind::InvalidValue,
                    span,
                    format!("`{label}` is left out: {advice}"),
                );
            }
        }
    }

    pub fn repeated(&mut self, label: Span) {
        let message = format!(
            "`{}` is given twice, and the first is used; remove one",
            self.tree.slice(label)
        );
        self.problem(ProblemKind::RepeatedField, label, message);
    }
}

/// The name that opens `text`, and whether a remark follows it outside parentheses.
fn name_in(text: &str) -> (&str, bool) {
    let remark_in = |text: &str| {
        [":", "：", " - ", " – ", " — "].iter().filter_map(|mark| text.find(mark)).min()
    };
    let before = text.split(['(', '（']).next().unwrap_or(text);
    let after = text.rsplit([')', '）']).next().unwrap_or(text);
    let cut = remark_in(before);
    (
        words::trim(&before[..cut.unwrap_or(before.len())]),
        cut.or_else(|| remark_in(after)).is_some(),
    )
}

/// Splits at commas and semicolons that are outside parentheses.
pub fn split_list(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_u32;
    text.split(move |character| {
        match character {
            '(' | '（' => depth += 1,
            ')' | '）' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && matches!(character, ',' | ';' | '，' | '、' | '；')
    })
}

/// Picks the value whose words were written, or says which there are.
pub fn choose<T: Copy>(written: &str, choices: &[(T, &[&str])]) -> Result<T, String> {
    let find = |written| {
        let key = words::key(written);
        choices.iter().find(|(_, names)| names.iter().any(|name| words::key(name) == key))
    };
    let found = find(written).or_else(|| find(in_english(written)));
    found.map(|&(value, _)| value).ok_or_else(|| {
        let names: Vec<String> =
            choices.iter().map(|(_, names)| format!("`{}`", names[0])).collect();
        format!("write one of {}", names.join(", "))
    })
}
