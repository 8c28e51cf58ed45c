//! The fields that use cases and work share, and `Work` blocks.

use super::reader::{Field, FieldReader};
use super::values::{self, Interval, ValueError};
use super::{Cause, Stated};
use crate::language::Label;
use crate::language::planning::Priority;
pub use crate::language::planning::Status;
use crate::text::{Span, words};

#[derive(Debug, Default)]
pub struct Planning {
    pub release: Option<Span>,
    /// Equal for items of one release, such as `R1` and `r1`.
    pub release_key: Option<u64>,
    pub priority: Option<Span>,
    pub(super) is_wont_have: bool,
    pub tags: Vec<Span>,
    pub status: Option<Stated<Status>>,
    /// In hours, as written. The status says whether they are all that it took.
    pub actual: Option<Stated<f64>>,
    /// The rules to silence in this block.
    pub allow: Vec<Span>,
}

#[derive(Debug)]
pub struct Work {
    pub effort: Option<WorkEffort>,
    pub planning: Planning,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WorkEffort {
    Hours(Interval),
    /// A part of the hours of its release's use cases or, with no release, of all: 0.15 for `15%`.
    Part(Interval),
}

impl Planning {
    pub fn is_dropped(&self) -> bool {
        self.status.is_some_and(|status| status.value == Status::Dropped)
    }

    /// With no `Status`, an `Actual` implies it.
    pub fn is_done(&self) -> bool {
        self.status.map_or(self.actual.is_some(), |status| status.value == Status::Done)
    }

    /// What it took, once it is finished.
    pub fn final_hours(&self) -> Option<f64> {
        self.actual.filter(|_| self.is_done()).map(|actual| actual.value)
    }

    /// The hours so far, while it is not finished.
    pub fn spent_hours(&self) -> f64 {
        self.actual.filter(|_| !self.is_done()).map_or(0.0, |actual| actual.value)
    }

    /// Whether its status or its priority puts it off: `postponed`, `won't have`.
    pub fn is_for_later(&self) -> bool {
        let is_deferred = self.status.is_some_and(|status| status.value == Status::Deferred);
        is_deferred || self.is_wont_have && !self.is_done() && !self.is_dropped()
    }

    pub(super) fn read(&mut self, reader: &mut FieldReader, field: Field) {
        let language = reader.language;
        match field.label {
            Label::Release => reader.set(&mut self.release, field, |text, span| {
                self.release_key = Some(words::fingerprint(text));
                Ok(span)
            }),
            Label::Priority => reader.set(&mut self.priority, field, |text, span| {
                self.is_wont_have = Priority::of(text) == Priority::Wont;
                Ok(span)
            }),
            Label::Tags => self.tags.extend(reader.list(field)),
            Label::Allow => self.allow.extend(reader.list(field)),
            Label::Status => reader.set(&mut self.status, field, |text, span| {
                Ok(Stated { value: Status::of(text), span })
            }),
            Label::Actual => reader.set(&mut self.actual, field, |text, span| {
                Ok(Stated { value: values::effort(text, language)?, span })
            }),
            _ => {}
        }
    }
}

pub(super) fn read_work(reader: &mut FieldReader) -> Work {
    let mut work = Work { effort: None, planning: Planning::default() };
    let language = reader.language;
    for field in reader.fields() {
        match field.label {
            Label::Effort => {
                reader.set(&mut work.effort, field, |text, _| {
                    match values::fractions(text, language) {
                        Err(ValueError::Not(_)) => {
                            values::efforts(text, language).map(WorkEffort::Hours)
                        }
                        part => part.map(WorkEffort::Part),
                    }
                })
            }
            _ => work.planning.read(reader, field),
        }
    }
    let has_figure =
        work.effort.is_some() || work.planning.actual.is_some() || work.planning.is_dropped();
    if !has_figure && reader.problems.is_empty() {
        reader.problem(reader.tree.header(), Cause::WorkWithoutEffort);
    }
    work
}
