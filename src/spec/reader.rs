//! Takes values and lists out of a tree's fields, and notes those that cannot be read.

use super::values::ValueError;
use super::{Cause, Problem};
use crate::language::{Label, Language, shape};
use crate::syntax::{Node, NodeKind, Tree};
use crate::text::{Span, words};

#[derive(Clone, Copy)]
pub struct Field {
    pub index: u32,
    pub label: Label,
    pub node: Node,
}

pub struct FieldReader<'a> {
    pub tree: &'a Tree,
    pub language: &'static Language,
    pub problems: Vec<Problem>,
}

impl<'a> FieldReader<'a> {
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

    pub fn problem(&mut self, span: Span, cause: Cause) {
        self.problems.push(Problem { span, cause });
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
        let parts = self.texts(field).flat_map(|text| shape::items(self.tree.slice(text)));
        parts.map(|part| self.tidy(part)).filter(|part| !part.is_empty()).collect()
    }

    /// The names in a list, less what is said about each: `Clerk (primary)`, `Cart - holds items`.
    pub fn names(&self, field: Field) -> Vec<Span> {
        let mut names = Vec::new();
        for text in self.texts(field) {
            let mut in_remark = false;
            for entry in shape::names(self.tree.slice(text)) {
                let (name, has_remark) = match entry.before_colon {
                    Some(name) if !self.is_role(name) => (name, true),
                    _ => (entry.name, entry.has_remark),
                };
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

    /// True for the `Primary` of `Primary: Clerk`.
    fn is_role(&self, text: &str) -> bool {
        words::strip_phrase(text, self.language.document.actor_leads) == Some("")
    }

    fn tidy(&self, text: &str) -> Span {
        Span::locate(words::trim(words::trim(text).trim_end_matches(['.', '。'])), &self.tree.text)
    }

    /// Reads a field that may be given once into `slot`.
    pub fn set<T>(
        &mut self,
        slot: &mut Option<T>,
        field: Field,
        parse: impl FnOnce(&str, Span) -> Result<T, ValueError>,
    ) {
        let Some(span) = self.value(field) else { return };
        if slot.is_some() {
            return self.problem(field.node.label, Cause::Repeated);
        }
        match parse(&words::one_line(self.tree.slice(span)), span) {
            Ok(value) => *slot = Some(value),
            Err(error) => self.problem(span, Cause::BadValue { name: field.node.label, error }),
        }
    }
}
