//! Which labels end a field or a use case, and which are only text inside one.

use super::{Draft, REACH, Section, Splitter, is_core, rank};
use crate::import::recognise::labels::{self, Field, Sign};
use crate::import::recognise::old::{Kind, Line};
use crate::language::Label;
use crate::syntax::StepLabel;

impl Splitter<'_> {
    /// After the flow, "Name" may be in a table of data, and "Scenario 2" an acceptance test.
    pub(super) fn is_stray(&self, field: &Field, line: &Line) -> bool {
        let Some(section) =
            self.section().filter(|_| self.open.as_ref().is_some_and(Draft::has_flow))
        else {
            return false;
        };
        match field.label {
            Some(Label::UseCaseId | Label::UseCaseName) => {
                let mut beside = self
                    .fields_ahead()
                    .take_while(|ahead| ahead.1.level().is_none() || line.level().is_some());
                labels::keyword(&field.written).is_none() && !beside.any(|ahead| is_core(ahead.2))
            }
            Some(Label::Flow | Label::MainScenario) => {
                self.open.as_ref().is_some_and(|open| open.is_declared)
                    && !section.is_main()
                    && !section.holds_branches()
                    && rank(line) > rank(&section.head)
                    && section.head.level().is_some()
            }
            _ => false,
        }
    }

    /// "Business rules" as a chapter of the document is no field of its last use case.
    pub(super) fn leaves_use_case(&self, field: &Field, line: &Line) -> bool {
        self.open.as_ref().is_some_and(|open| {
            let above_fields = open
                .sections
                .iter()
                .skip(1)
                .take(REACH)
                .all(|section| rank(&section.head) > rank(line));
            rank(line) <= open.scope
                && above_fields
                && open.has_flow()
                && !field.label.is_some_and(|label| is_core(label) && label != Label::Actors)
        })
    }

    /// With no title between them, a second name or a second list of actors starts the next use case.
    pub(super) fn starts_another(&self, field: &Field) -> bool {
        let (Some(open), Some(label)) = (&self.open, field.label) else { return false };
        let is_repeated = open
            .sections
            .iter()
            .rev()
            .take(REACH)
            .any(|section| section.label == Some(label) && section.written == field.written);
        match label {
            Label::UseCaseId | Label::UseCaseName => {
                is_repeated || open.has_flow() && self.fields_ahead().any(|ahead| is_core(ahead.2))
            }
            Label::Actors => is_repeated && open.has_flow(),
            _ => false,
        }
    }

    /// Whether a field ends the open section, and is not just text with a colon inside it.
    pub(super) fn ends_section(&self, line: &Line, field: &Field) -> bool {
        let Some(section) = self.section() else { return false };
        let (head, in_flow) = (&section.head, section.is_main() || section.holds_branches());
        let is_flow =
            field.label.is_some_and(|label| label == Label::MainScenario || label.holds_branches());
        let is_peer = line.is_item() == head.is_item()
            && line.bullet == head.bullet
            && line.indent <= head.indent
            && rank(line) <= rank(head);
        let is_like_head = is_peer && line.bold.is_empty() == head.bold.is_empty();
        if line.kind == Kind::Caption || line.level().is_some() {
            let is_branch = section.holds_branches()
                && field.label.is_none()
                && self.lines.get(self.at + 1).is_some_and(|next| next.number() == Some(1));
            return !is_branch
                && (rank(line) <= rank(head)
                    || is_flow
                    || !in_flow
                    || section.is_main()
                        && (line.number().is_none() || line.kind == Kind::Caption)
                    || line.kind == Kind::Caption
                        && field.label.is_some_and(|label| {
                            label == Label::UseCaseId || label == Label::UseCaseName
                        }));
        }
        let Some(label) = field.label else {
            let is_list = in_flow
                || matches!(
                    section.label,
                    Some(
                        Label::Preconditions
                            | Label::Postconditions
                            | Label::Actors
                            | Label::BusinessRules
                    )
                );
            let leads_list = self.lines.get(self.at + 1).is_some_and(|next| {
                next.is_item() && (in_flow || field.value.is_empty() && section.lines.is_empty())
            });
            return if is_list {
                is_like_head
                    && !leads_list
                    && !section.lines.is_empty()
                    && (!in_flow || !line.bold.is_empty())
            } else {
                is_peer || section.label.is_none() && !line.is_item()
            };
        };
        if head.kind == Kind::Caption && section.lines.is_empty() && !is_flow {
            return false;
        }
        if !in_flow {
            let is_list = section.label.is_some_and(is_core)
                && (section.lines.is_empty() || section.lines.last().is_some_and(Line::is_item));
            return !line.is_item()
                || is_peer
                || !is_list
                || is_core(label) && (!line.bold.is_empty() || field.value.is_empty());
        }
        let is_new = !self.open.as_ref().is_some_and(|open| open.has(label));
        match label {
            _ if line.is_item() && !is_like_head => {
                is_core(label)
                    && (field.value.is_empty() || line.is_bold())
                    && label != Label::Flow
                    && (is_flow || is_new)
            }
            Label::Flow | Label::Trigger | Label::Description if section.holds_branches() => false,
            Label::Preconditions | Label::Postconditions if section.holds_branches() => {
                // A branch may have conditions of its own, which are then written less prominently.
                let is_alike = |it: &Section| {
                    it.label == Some(Label::Preconditions) && rank(&it.head) == rank(line)
                };
                let like_fields = rank(head) == rank(line)
                    || self.open.iter().flat_map(|open| &open.sections).take(REACH).any(is_alike);
                let more_follow = self
                    .lines
                    .get(self.at + 1)
                    .is_some_and(|next| StepLabel(&next.label).leaves_a_step());
                is_new && like_fields && !more_follow && line.indent <= head.indent
            }
            Label::Actors => {
                !field.value.starts_with(char::is_lowercase)
                    && (is_like_head && !line.bold.is_empty()
                        || field.value.split_whitespace().count() <= 3)
            }
            _ if is_core(label) || matches!(label, Label::UseCaseId | Label::UseCaseName) => true,
            _ => is_peer && !self.flow_goes_on(section),
        }
    }

    /// A note between step 2 and step 3, or between two branches, does not end them.
    fn flow_goes_on(&self, section: &Section) -> bool {
        let last = section.lines.iter().rev().take(REACH).find_map(Line::number);
        self.lines.get(self.at + 1).is_some_and(|next| {
            next.number().is_some_and(|number| last == number.checked_sub(1))
                && matches!(self.signs[self.at + 1], Sign::None)
                || StepLabel(&next.label).leaves_a_step()
        })
    }
}
