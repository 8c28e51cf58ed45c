//! Labels as templates and pasted tables write them: `Precondition 2:`, `Actors - Clerk`.

use super::fields::Candidate;
use super::{Nester, Shape};
use crate::language::{BlockKind, Label};
use crate::syntax::NodeKind;
use crate::syntax::lexer::{Lexed, trimmed};
use crate::text::{Span, words};

impl Nester<'_> {
    /// `Postconditions (success)` or `Precondition 2`
    pub(super) fn qualified_label(&self, written: &str) -> Option<Label> {
        let (name, is_numbered) = match written.strip_suffix(')') {
            Some(open) => (open.split_once('(')?.0, false),
            None => (written.strip_suffix(|c: char| c.is_ascii_digit())?, true),
        };
        let name = name.trim_end_matches(|c: char| c.is_ascii_digit());
        self.language.label(name, self.tree.kind).filter(|&label| match shape_of(label) {
            Shape::Conditions => true,
            Shape::Main | Shape::Branches => !is_numbered,
            _ => matches!(label, Label::Actors | Label::SecondaryActors),
        })
    }

    /// A label with a tab or a dash for its colon.
    pub(super) fn label_without_colon(&self, line: &Lexed) -> Option<Candidate> {
        if self.tree.kind != BlockKind::UseCase || line.is_item() {
            return None;
        }
        let text = self.slice(line.content);
        let is_separator = |&(at, mark): &(usize, &str)| {
            mark == "\t" || text[..at].ends_with(' ') && text[at + mark.len()..].starts_with(' ')
        };
        let (at, mark) = text.match_indices(['\t', '-', '–', '—']).find(is_separator)?;
        let span = |part| trimmed(self.source, Span::locate(part, self.source));
        let (label, value) = (span(&text[..at]), span(&text[at + mark.len()..]));
        let known = self.language.label(self.slice(label), self.tree.kind);
        let in_list =
            self.section.is_some_and(|it| !matches!(it.shape, Shape::Values | Shape::Prose));
        let is_label = match known {
            Some(Label::UseCaseId | Label::UseCaseName) => false,
            // In a step, "Status - open" is more likely one of the things that it lists.
            Some(known) => !in_list || !matches!(shape_of(known), Shape::Values | Shape::Prose),
            None => self.numbered_label(label).is_some(),
        };
        (is_label && !self.slice(label).contains([':', '：', '.'])).then_some(Candidate {
            label,
            value,
            known,
            has_colon: true,
        })
    }

    /// The label, name and number of `Alternative flow 2`.
    pub(super) fn numbered_label(&self, written: Span) -> Option<(Label, Span, Span)> {
        let (name, number) = self.slice(written).rsplit_once(words::is_space)?;
        let is_number =
            number.len() == 1 || number.len() <= 4 && number.contains(|c: char| c.is_ascii_digit());
        let label = is_number.then(|| self.language.label(name, BlockKind::UseCase))??;
        let span = |part| Span::locate(part, self.source);
        (label.holds_branches() && self.tree.kind == BlockKind::UseCase)
            .then(|| (label, span(words::trim(name)), span(number)))
    }

    /// The first row of a pasted table of steps: `Step`, a tab and `Action`.
    pub(super) fn heads_table(&self, candidate: &Candidate) -> bool {
        candidate.known == Some(Label::Flow)
            && self.source[candidate.label.end as usize..].starts_with('\t')
            && self.section.is_some_and(|it| matches!(it.shape, Shape::Main | Shape::Branches))
            && self.slice(candidate.value).starts_with(char::is_alphabetic)
    }

    /// `System: shows the total`, in a flow that is written as a dialogue.
    pub(super) fn is_turn(&self, candidate: &Candidate) -> bool {
        let Some(section) =
            self.section.filter(|it| matches!(it.shape, Shape::Main | Shape::Branches))
        else {
            return false;
        };
        if candidate.value.is_empty() || !matches!(candidate.known, None | Some(Label::Actors)) {
            return false;
        }
        let speaker = self.slice(candidate.label);
        let steps = self.tree.nodes[section.node as usize..].iter().rev().take(RECENT_TURNS);
        let mut speakers = steps
            .filter(|node| node.kind == NodeKind::Step)
            .map(|step| self.slice(self.lexed[step.line as usize].label))
            .peekable();
        let opens_with_verb = self.slice(candidate.value).starts_with(char::is_lowercase);
        match speakers.peek() {
            None => section.shape == Shape::Main && opens_with_verb,
            Some(&"") => false,
            Some(_) => {
                opens_with_verb
                    || words::strip_phrase(speaker, self.language.system).is_some()
                    || speakers.any(|earlier| earlier == speaker)
            }
        }
    }
}

/// How far back a speaker is looked for, so that a long flow takes no quadratic time.
const RECENT_TURNS: usize = 16;

fn shape_of(label: Label) -> Shape {
    Shape::of(NodeKind::Field(label))
}
