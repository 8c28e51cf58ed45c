//! One use case's text.

use super::{capitalised, clean, comment, keyword, numbers};
use crate::import::outline::Side;
use crate::import::recognise::prose;
use crate::import::use_case::{Branch, Field, Step, UseCase};
use crate::language::{BlockKind, Label, Language};
use crate::syntax::{Header, NodeKind, Tree, split};
use crate::text::words;

const SECTIONS: [Label; 3] = [Label::Alternatives, Label::Extensions, Label::Exceptions];

pub struct Written {
    pub text: String,
    /// How many lines had no place but a comment.
    pub comments: usize,
    /// The labels of the fields that are kept and not counted.
    pub uncounted: Vec<String>,
}

struct Writer<'a> {
    use_case: &'a UseCase,
    language: &'a Language,
    /// Whether all prose that is no step, condition or name goes into comments.
    is_cautious: bool,
    written: Written,
    /// The fields, branches and steps that the text should parse to.
    expected: Vec<NodeKind>,
}

/// Free text can look like a step or a field. The parser is the judge of whether any here does.
pub fn use_case(use_case: &UseCase, language: &Language) -> Written {
    let write = |is_cautious| {
        let written = Written { text: String::new(), comments: 0, uncounted: Vec::new() };
        let mut writer = Writer { use_case, language, is_cautious, written, expected: Vec::new() };
        writer.block();
        writer
    };
    let writer = write(false);
    if writer.reads_back() { writer.written } else { write(true).written }
}

impl Writer<'_> {
    fn reads_back(&self) -> bool {
        let text = &self.written.text;
        let kinds = Tree::parse(text, self.language).nodes.into_iter().map(|node| node.kind);
        split(text).len() == 1
            && kinds.filter(|&kind| kind != NodeKind::Item).eq(self.expected.iter().copied())
    }

    fn line(&mut self, depth: usize, text: &str) {
        self.written.text.extend([&"  ".repeat(depth), &clean(text), "\n"]);
    }

    fn comment(&mut self, depth: usize, text: &str) {
        self.written.text.extend(["  ".repeat(depth), comment(text)]);
        self.written.comments += 1;
    }

    fn label(&mut self, label: Label, value: &str) {
        self.expected.push(NodeKind::Field(label));
        self.line(1, &format!("{}: {value}", self.language.spelling(label)));
    }

    fn block(&mut self) {
        let use_case = self.use_case;
        self.header();
        use_case.remarks.iter().for_each(|remark| self.comment(1, remark));
        self.free_text(Label::Description);
        if !use_case.actors.is_empty() {
            self.label(Label::Actors, &use_case.actors.join(", "));
        }
        use_case.fields.iter().for_each(|field| self.other_field(field));
        self.free_text(Label::Trigger);
        self.conditions(Label::Preconditions);
        if !use_case.main.is_empty() {
            self.label(Label::MainScenario, "");
        }
        for (step, number) in use_case.main.iter().zip(numbers::of_main(&use_case.main)) {
            self.step(2, number.map(|number| number.to_string()), step);
        }
        let labels = numbers::of_branches(use_case, self.language);
        for section in SECTIONS {
            let mut branches = use_case
                .branches
                .iter()
                .zip(&labels)
                .filter(|(it, _)| it.section == section)
                .peekable();
            if branches.peek().is_some() {
                self.label(section, "");
            }
            branches.for_each(|(branch, label)| self.branch(branch, label));
        }
        self.conditions(Label::Postconditions);
        self.conditions(Label::BusinessRules);
    }

    fn header(&mut self) {
        let keyword = keyword(BlockKind::UseCase, self.language);
        let (id, title) = (clean(&self.use_case.id), clean(&self.use_case.title));
        let line = format!("{}: {title}", format!("{keyword} {id}").trim_end());
        if Header::parse(&line).is_some_and(|header| header.id == id && header.title == title) {
            return self.line(0, &line);
        }
        // A title such as "B2B order" would be read as an id and a title.
        self.line(0, &format!("{keyword}:"));
        self.label(Label::UseCaseName, &self.use_case.name());
    }

    fn entries(&self, label: Label) -> Vec<String> {
        let fields = self.use_case.fields.iter().filter(|field| field.label == Some(label));
        fields.flat_map(|field| field.entries.iter().cloned()).collect()
    }

    fn free_text(&mut self, label: Label) {
        let entries = self.entries(label);
        self.prose(NodeKind::Field(label), self.language.spelling(label), &entries);
    }

    fn prose(&mut self, kind: NodeKind, label: &str, entries: &[String]) {
        let Some((first, rest)) = entries.split_first() else { return };
        if self.is_cautious {
            return entries.iter().for_each(|entry| self.comment(1, &format!("{label}: {entry}")));
        }
        self.expected.push(kind);
        self.line(1, &format!("{label}: {first}"));
        for entry in rest {
            // A numbered list under a note would be reported as steps that are not counted.
            match entry.starts_with(|c: char| c.is_ascii_digit()) {
                true => self.comment(2, entry),
                false => self.line(2, &format!("- {entry}")),
            }
        }
    }

    /// A document's `Size` or `Share` is not ours, and must not change a figure.
    fn other_field(&mut self, field: &Field) {
        use Label::*;
        let written = capitalised(&clean(&field.written));
        let ours = self.language.label(&written, BlockKind::UseCase);
        let is_first = |label| {
            self.use_case
                .fields
                .iter()
                .find(|it| it.label == Some(label))
                .is_some_and(|it| std::ptr::eq(it, field))
        };
        match (field.label, &field.entries[..]) {
            (Some(Description | Trigger | Preconditions | Postconditions | BusinessRules), _) => {}
            (Some(label @ (Priority | Release | Status | Tags)), [value]) if is_first(label) => {
                self.label(label, value)
            }
            (Some(label @ (Includes | Extends)), names) if !self.is_cautious => {
                self.label(label, &names.join(", "))
            }
            (Some(Note) | None, entries)
                if ours == Some(Note) || ours.is_none() && is_plain_label(&written) =>
            {
                self.prose(ours.map_or(NodeKind::UnknownField, NodeKind::Field), &written, entries);
                self.written.uncounted.push(written);
            }
            (_, entries) => {
                entries.iter().for_each(|entry| self.comment(1, &format!("{written}: {entry}")))
            }
        }
    }

    fn conditions(&mut self, label: Label) {
        let entries = self.entries(label);
        if !entries.is_empty() {
            self.label(label, "");
        }
        entries.iter().for_each(|entry| self.line(2, &format!("- {entry}")));
    }

    fn branch(&mut self, branch: &Branch, label: &str) {
        // A colon would make a first step of the rest of the condition.
        let heading = clean(&branch.heading)
            .trim_end_matches([':', '：', ' '])
            .replace(" : ", ": ")
            .replace(": ", " - ")
            .replace('：', " - ");
        self.expected.push(NodeKind::Branch);
        self.line(2, &format!("{label}. {}", if heading.is_empty() { "?" } else { &heading }));
        if !branch.trigger.is_empty() {
            self.expected.push(NodeKind::Trigger);
            self.line(
                3,
                &format!("{}: {}", self.language.spelling(Label::Trigger), branch.trigger),
            );
        }
        let joint = if label.ends_with(|c: char| c.is_ascii_digit()) { "." } else { "" };
        for (step, number) in branch.steps.iter().zip(1..) {
            self.step(3, Some(format!("{label}{joint}{number}")), step);
        }
    }

    fn step(&mut self, depth: usize, label: Option<String>, step: &Step) {
        let text = self.with_doer(step);
        match label {
            None if self.is_cautious => self.comment(depth, &text),
            _ => {
                self.expected.push(NodeKind::Step);
                self.line(depth, &label.map_or(text.clone(), |label| format!("{label}. {text}")));
            }
        }
        for detail in &step.details {
            match self.is_cautious || step.is_unnumbered {
                true => self.comment(depth + 1, detail),
                false => self.line(depth + 1, &format!("- {detail}")),
            }
        }
    }

    /// In a dialogue only the column says whose step it is, so that has to be put in words.
    fn with_doer(&self, step: &Step) -> String {
        let (language, actors) = (self.language, &self.use_case.actors);
        let doer = match (step.side, prose::opens_with_actor(&step.text, actors, language)) {
            _ if prose::is_control(&step.text, language) => return step.text.clone(),
            (Some(Side::Actor), false) => {
                actors.first().map_or(language.pronouns[0], String::as_str)
            }
            (Some(Side::System), true) => language.system[0],
            _ => return step.text.clone(),
        };
        format!("{}: {}", capitalised(doer), step.text)
    }
}

/// Whether a label that we do not know will be read as just that.
fn is_plain_label(label: &str) -> bool {
    label.starts_with(char::is_alphabetic)
        && label.chars().all(|c| c.is_alphabetic() || matches!(c, ' ' | '-'))
        && words::words(label).count() <= 5
        && Header::parse(&format!("{label}:")).is_none()
}
