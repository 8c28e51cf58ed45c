//! The steps of the main scenario, and what all lists of steps share.

use super::fields::Candidate;
use super::{Nester, Section, Shape};
use crate::language::{BlockKind, Label};
use crate::syntax::NodeKind;
use crate::syntax::lexer::Lexed;
use crate::text::{Span, words};

/// Where a list of steps has got to.
#[derive(Clone, Copy, Default)]
pub struct Steps {
    pub last: Option<LastStep>,
    /// The number of the last numbered detail under that step.
    detail: Option<u32>,
}

#[derive(Clone, Copy)]
pub struct LastStep {
    node: u32,
    pub indent: u32,
    pub number: Option<u32>,
}

impl Steps {
    fn next_number(&self) -> u32 {
        self.last.and_then(|last| last.number).map_or(1, |number| number.saturating_add(1))
    }

    /// Whether the steps are numbered, and this number is their next.
    fn go_on_at(&self, number: Option<u32>) -> bool {
        self.last.is_some_and(|last| last.number.is_some()) && number == Some(self.next_number())
    }
}

impl Nester<'_> {
    /// Steps that start at `1.` with no label above them are the main scenario.
    pub(super) fn starts_unlabelled_flow(&self, line: &Lexed) -> bool {
        let nothing_awaits_a_list = |section: Section| {
            let field = self.node(section.node);
            field.label.is_empty() && section.shape == Shape::Prose
                || section.shape == Shape::Values && !field.text.is_empty()
        };
        self.tree.kind == BlockKind::UseCase
            && line.closed
            && self.step_label(line).number() == Some(1)
            && self.section.is_none_or(nothing_awaits_a_list)
    }

    /// A note between step 2 and step 3 does not end the flow.
    pub(super) fn interrupts_flow(&self, candidate: &Candidate) -> bool {
        let is_note = matches!(
            candidate.known,
            None | Some(Label::Note | Label::Description | Label::Trigger)
        );
        let (Some(section), Some(next)) = (self.section.filter(|_| is_note), self.next_line())
        else {
            return false;
        };
        let label = self.step_label(next);
        let follows = |steps: &Steps| steps.go_on_at(label.number());
        let is_remark = !candidate.value.is_empty();
        match section.shape {
            Shape::Main => follows(&self.main) || is_remark && self.is_next_bullet(section, next),
            Shape::Branches => {
                self.branches.last().is_some_and(|branch| follows(&branch.steps))
                    || is_remark && !label.0.is_empty() && label.number().is_none()
            }
            _ => false,
        }
    }

    /// Whether the next line is the main scenario's next numbered step.
    pub(super) fn main_flow_goes_on(&self) -> bool {
        self.next_line().is_some_and(|next| self.main.go_on_at(self.step_label(next).number()))
    }

    /// Whether a line has the bullet and the indent of the last step, which has no number.
    fn is_next_bullet(&self, section: Section, line: &Lexed) -> bool {
        let Some(last) = self.main.last else { return false };
        let last = &self.lexed[self.node(last.node).line as usize];
        let is_alike = last.step_label.is_empty()
            && last.indent == line.indent
            && self.slice(last.bullet) == self.slice(line.bullet);
        !section.bulleted && !line.bullet.is_empty() && is_alike
    }

    /// Where the numbers have no punctuation, "3 customer pays" or a lone "3" is step 3.
    fn with_bare_number(&self, line: &Lexed) -> Option<Lexed> {
        let is_bare = |last: LastStep| {
            last.number.is_some() && !self.lexed[self.node(last.node).line as usize].closed
        };
        if line.is_item() || !self.main.last.is_none_or(is_bare) {
            return None;
        }
        let content = self.slice(line.content);
        let number = content.split(words::is_space).next()?;
        let span = |part| Span::locate(words::trim(part), self.source);
        (number.parse() == Ok(self.main.next_number())).then(|| Lexed {
            step_label: span(number),
            text: span(&content[number.len()..]),
            ..*line
        })
    }

    /// Splits "1. Ask. 2. Pay.", a whole flow on one line, before the step that is next.
    fn split_run_on(&self, line: &Lexed) -> Option<(Lexed, Lexed)> {
        let due = self.step_label(line).number()?.checked_add(1)?;
        let text = self.slice(line.text);
        let starts_due_step = |&at: &usize| {
            let rest = text[at + 1..].trim_start();
            let (number, after) =
                rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
            number.parse() == Ok(due) && (after.starts_with(". ") || after.starts_with(") "))
        };
        let mut stops = memchr::memchr2_iter(b'.', b';', text.as_bytes());
        let stop = stops.find(|&at| text[at + 1..].starts_with(' ') && starts_due_step(&at))?;
        let span = |part| Span::locate(words::trim(part), self.source);
        let first = Lexed { text: span(&text[..=stop]), ..*line };
        // Only the label is lexed, so that a long line is not read again for each step.
        let rest = words::trim(&text[stop + 1..]);
        let (number, after) = rest.split_once(['.', ')'])?;
        Some((
            first,
            Lexed { content: span(rest), step_label: span(number), text: span(after), ..*line },
        ))
    }

    pub(super) fn main_line(&mut self, section: Section, line: &Lexed) {
        let mut line =
            self.with_bare_number(line).unwrap_or_else(|| self.checked_label(self.main, line));
        if self.main.last.is_none() {
            while let Some((first, rest)) = self.split_run_on(&line) {
                self.main = self.step(section.node, self.main, &first);
                line = rest;
            }
        }
        let line = &line;
        let label = self.step_label(line);
        let level = self.main.last.is_some_and(|last| line.indent <= last.indent);
        // "2a." level with the steps is a branch that was written without a section.
        let resumes_main = label.number().is_some() && level;
        let in_branch = !self.branches.is_empty() && !resumes_main;
        if in_branch || label.leaves_a_step() && level {
            return self.branch_line(section, line);
        }
        self.branches.clear();
        if !line.is_item()
            && self.main.last.is_none()
            && self.next_line().is_some_and(Lexed::is_item)
        {
            return self.aside();
        }
        self.main = self.step(section.node, self.main, line);
    }

    /// "3 The user pays", with no punctuation, is a step only where a 3 is due.
    pub(super) fn checked_label(&self, steps: Steps, line: &Lexed) -> Lexed {
        match self.step_label(line).number() {
            Some(number) if !line.closed && number != steps.next_number() => {
                line.unlabelled(self.source)
            }
            Some(_) if self.is_wrapped_reference(line) => line.unlabelled(self.source),
            _ => *line,
        }
    }

    /// Adds the line to a list of steps: as a step, or as more of the last one.
    pub(super) fn step(&mut self, parent: u32, steps: Steps, line: &Lexed) -> Steps {
        let number = self.step_label(line).number();
        if self.is_more_of_last_step(steps, line)
            && self.control(line.after_bullet(self.source)).is_none()
        {
            self.extend(line);
            return Steps { detail: number.or(steps.detail), ..steps };
        }
        let node = self.tree.nodes.len() as u32;
        self.item(NodeKind::Step, parent, line);
        if !line.is_item() && self.control(line.content).is_some() {
            return steps;
        }
        Steps { last: Some(LastStep { node, indent: line.indent, number }), detail: None }
    }

    fn is_more_of_last_step(&self, steps: Steps, line: &Lexed) -> bool {
        if !line.is_item() {
            return match self.open {
                Some(open) => {
                    let above = self.node(open.node);
                    // No step follows "Use case ends", so what does is a remark on it.
                    let is_remark = || self.control(above.text).is_some();
                    above.kind == NodeKind::Step
                        && (!self.starts_new_sentence(open, line) || is_remark())
                }
                None => steps.last.is_some(),
            };
        }
        let Some(last) = steps.last else { return false };
        let (label, last_label) = (
            self.step_label(line),
            crate::syntax::StepLabel(self.slice(self.node(last.node).label)),
        );
        if let Some(number) = label.number() {
            // The number that is due is a step even when it is indented by a slip.
            let due = last.number.is_some()
                && number == steps.next_number()
                && steps.detail != number.checked_sub(1);
            return line.indent > last.indent && !due;
        }
        let is_sibling = !label.0.is_empty()
            && !last_label.0.is_empty()
            && !label.is_letter()
            && label.stem().eq_ignore_ascii_case(last_label.stem());
        // Pasted flush left, a numbered step's details still show by their bullets, letters or `2.1`.
        let is_sub_item = !last_label.0.is_empty()
            && (label.0.is_empty()
                || label.is_letter() && !last_label.is_letter()
                || label.after(last_label).is_some_and(|mut added| added.next().is_some()));
        !is_sibling && (line.indent > last.indent || is_sub_item)
    }
}
