//! The fields that use cases and work share, and `Work` blocks.

use super::reader::{Field, Reader, choose};
use super::values::{self, Interval};
use super::{ProblemKind, Stated};
use crate::language::Label;
use crate::text::Span;

#[derive(Debug, Default)]
pub struct Planning {
    pub release: Option<Span>,
    pub priority: Option<Span>,
    pub tags: Vec<Span>,
    pub status: Option<Stated<Status>>,
    /// In hours.
    pub actual: Option<Stated<f64>>,
    /// The rules to silence in this block.
    pub allow: Vec<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Done,
    Dropped,
    /// `draft`, `approved` or a free value.
    Open,
}

#[derive(Debug)]
pub struct Work {
    pub effort: Option<WorkEffort>,
    pub planning: Planning,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WorkEffort {
    Hours(Interval),
    /// A part of the use cases' hours: 0.15 for `15%`.
    Part(Interval),
}

impl Planning {
    pub fn is_dropped(&self) -> bool {
        self.status.is_some_and(|status| status.value == Status::Dropped)
    }

    /// An `Actual` implies it.
    pub fn is_done(&self) -> bool {
        self.actual.is_some() || self.status.is_some_and(|status| status.value == Status::Done)
    }

    pub(super) fn read(&mut self, reader: &mut Reader, field: Field) {
        let language = reader.language;
        match field.label {
            Label::Release => reader.set(&mut self.release, field, |_, span| Ok(span)),
            Label::Priority => reader.set(&mut self.priority, field, |_, span| Ok(span)),
            Label::Tags => self.tags.extend(reader.list(field)),
            Label::Allow => self.allow.extend(reader.list(field)),
            Label::Status => reader.set(&mut self.status, field, |text, span| {
                // A reason may follow: `dropped (out of scope)`.
                let word = text.split(['(', ',', ';', ':', '-', '–']).next().unwrap_or(text);
                let known = [(Status::Done, &["done"][..]), (Status::Dropped, &["dropped"])];
                Ok(Stated { value: choose(word, &known).unwrap_or(Status::Open), span })
            }),
            Label::Actual => reader.set(&mut self.actual, field, |text, span| {
                Ok(Stated { value: values::effort(text, language)?, span })
            }),
            _ => {}
        }
    }
}

pub(super) fn read_work(reader: &mut Reader) -> Work {
    let mut work = Work { effort: None, planning: Planning::default() };
    let language = reader.language;
    for field in reader.fields() {
        match field.label {
            Label::Effort => reader.set(&mut work.effort, field, |text, _| {
                match values::leading_interval(text, language)? {
                    (Interval { low, high }, "%") => {
                        Ok(WorkEffort::Part(Interval { low: low / 100.0, high: high / 100.0 }))
                    }
                    _ => values::efforts(text, language).map(WorkEffort::Hours),
                }
            }),
            _ => work.planning.read(reader, field),
        }
    }
    let has_figure =
        work.effort.is_some() || work.planning.actual.is_some() || work.planning.is_dropped();
    if !has_figure && reader.problems.is_empty() {
        let message =
            "this work counts as 0 h; add `Effort: 40 h`, `Effort: 30-80 h` or `Effort: 15%`";
        reader.problem(ProblemKind::InvalidValue, reader.tree.header(), message.to_owned());
    }
    work
}
