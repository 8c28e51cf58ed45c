//! What stands around a line that could open a field.

use super::{Entry, Nester, Section};
use crate::language::Label;
use crate::syntax::{Caption, Lexed};
use crate::text::words;

/// How many lines or fields around a doubtful one are looked at, which keeps the work linear.
pub const REACH: usize = 24;

/// A line that could open a field, and what stands above it.
pub struct Candidate<'a> {
    pub nester: &'a Nester<'a>,
    pub at: usize,
    pub entry: &'a Entry,
    /// The open field is the last.
    pub sections: &'a [Section],
    pub open: &'a Section,
}

impl Candidate<'_> {
    pub fn body(&self) -> &[Entry] {
        &self.nester.entries[self.open.body.clone()]
    }

    pub fn next(&self) -> Option<&Entry> {
        self.nester.entries.get(self.at + 1)
    }

    pub fn heads(&self) -> impl Iterator<Item = &Entry> {
        self.sections.iter().rev().take(REACH).filter_map(|section| section.head.as_ref())
    }

    pub fn has(&self, is_it: impl Fn(Label) -> bool) -> bool {
        self.sections.iter().take(REACH).any(|it| it.label.is_some_and(&is_it) && !it.is_empty())
    }

    /// Whether it is written as an earlier field's label is: numbered, bulleted, bold or plain.
    pub fn is_like_a_head(&self) -> bool {
        let own = &self.entry.line;
        self.heads().any(|head| {
            let has_marks = head.line.bullet.is_empty() == own.bullet.is_empty()
                && (own.level > 0 || head.line.step_label.is_empty() == own.step_label.is_empty());
            has_marks && own.rank() <= head.line.rank() && own.indent <= head.line.indent
        })
    }

    /// Whether both it and the open field's label are in bold, and it is no item.
    pub fn is_bold_like_head(&self) -> bool {
        let is_bold = |it: &Entry| it.line.rank() == Lexed::BOLD;
        is_bold(self.entry) && !self.entry.is_item() && self.open.head.as_ref().is_some_and(is_bold)
    }

    /// Whether it stands under the open field's label: indented, or as a lesser heading.
    pub fn is_under_head(&self) -> bool {
        let own = &self.entry.line;
        self.open.head.is_some_and(|head| match (head.line.level, own.level) {
            (0, 0) => own.indent > head.line.indent,
            (outer, inner) => 0 < outer && outer < inner,
        })
    }

    /// The last item of the open field that is level with its first.
    pub fn last_step(&self) -> Option<&Entry> {
        let first = self.body().iter().take(REACH).find(|it| it.is_item())?;
        let is_level = |it: &&Entry| {
            self.nester.looks_like(it, first) && it.line.indent <= first.line.indent + 1
        };
        self.body().iter().rev().take(REACH).find(is_level)
    }

    /// The lines below, up to one that surely opens a field.
    pub fn ahead(&self) -> impl Iterator<Item = &Entry> {
        let is_field = |it: &Entry| {
            let is_part = |caption: Caption| {
                caption.label.is_some_and(|it| it.holds_branches() || it == Label::MainScenario)
            };
            let outranks = self
                .open
                .head
                .is_some_and(|head| it.line.level > 0 && it.line.level <= head.line.level);
            it.line.caption.is_some_and(is_part) && !self.nester.label(it).is_of_branch()
                || outranks
        };
        self.nester.entries[self.at + 1..].iter().take(REACH).take_while(move |it| !is_field(it))
    }

    /// Whether the next numbered line has the number that is due.
    pub fn steps_go_on(&self) -> bool {
        let nester = self.nester;
        let next = self
            .ahead()
            .take(4)
            .find(|it| nester.label(it).position().is_some() || it.line.label().is_some());
        let mut above =
            self.body().iter().rev().take(REACH).filter(|it| nester.label(it).position().is_some());
        let is_detail = |last: &Entry, next: &Entry| {
            nester.label(next).number().is_some() && nester.label(last).0.contains('.')
        };
        next.filter(|it| it.line.label().is_none()).is_some_and(|next| {
            above
                .find(|last| !last.is_deeper_than(next) && !is_detail(last, next))
                .is_some_and(|last| nester.follows(last, next))
        })
    }

    /// Whether a label with this name has stood in the open field already.
    pub fn is_repeated(&self, caption: &Caption) -> bool {
        let key = |it: &Caption| words::key(self.nester.lexer.slice(it.name));
        let is_same = |it: &Entry| {
            it.line.caption.is_some_and(|it| it.label == caption.label && key(&it) == key(caption))
        };
        let is_titled = self.open.head.is_some_and(|head| head.line.is_title());
        self.body().iter().rev().take(4 * REACH).any(is_same)
            || is_titled && self.heads().any(is_same)
    }
}
