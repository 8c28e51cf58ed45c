//! Which lines start a use case.

use super::{REACH, Section, Splitter, is_core, rank};
use crate::import::recognise::labels::{self, Field, Name, Sign};
use crate::import::recognise::old::{Kind, Line};
use crate::language::Label;
use crate::syntax::StepLabel;
use crate::text::words::{self, COLONS};

impl Splitter<'_> {
    /// "UC-4 Pay" as a step, a condition or the value of a field refers to a use case, and starts none.
    pub(super) fn is_list_entry(&self, line: &Line) -> bool {
        let Some(section) = self.section().filter(|section| !section.written.is_empty()) else {
            return false;
        };
        let is_value = section.lines.is_empty() && section.head.kind == Kind::Caption;
        let awaits_name = section.lines.is_empty()
            && matches!(section.label, Some(Label::UseCaseId | Label::UseCaseName));
        let lists_others =
            matches!(section.label, Some(Label::Includes | Label::Extends | Label::Note));
        let is_plain =
            !line.stands_out() && (lists_others || labels::keyword(&line.text).is_none());
        line.level().is_none()
            && (is_value || awaits_name || (is_plain || line.is_item()) && !self.repeats_ahead())
    }

    pub(super) fn name(&mut self, name: &Name, line: &Line) {
        // A heading's name is often said again, in full, right below it.
        if let Some(open) =
            self.open.as_mut().filter(|open| open.stands_out && rank(line) > open.scope)
        {
            let agree = |one: &str, other: &str| {
                one.is_empty() || other.is_empty() || words::key(one) == words::key(other)
            };
            let is_early = !open.has_core();
            let same_id = !name.id.is_empty() && words::key(&name.id) == words::key(&open.name.id);
            let is_bare = open.sections.len() == 1
                && open.sections[0].lines.len() <= 1
                && line.level().is_none();
            if is_early
                && (same_id
                    || agree(&open.name.id, &name.id)
                        && (agree(&open.name.title, &name.title)
                            || is_bare
                                && !open.is_declared
                                && !labels::is_about_use_cases(&open.name.title)))
            {
                if !open.is_declared {
                    open.name.title.clear();
                }
                open.name.take_from(name);
                open.is_declared = true;
                return self.await_name(name, line);
            }
        }
        self.start(name.clone(), true, line);
        self.await_name(name, line);
    }

    /// After a bare "Use case:" the name is on the next line.
    fn await_name(&mut self, name: &Name, line: &Line) {
        if let Some(open) =
            self.open.as_mut().filter(|_| name.id.is_empty() && name.title.is_empty())
        {
            open.sections.push(Section {
                label: Some(Label::UseCaseName),
                written: line.text.clone(),
                head: line.clone(),
                lines: Vec::new(),
            });
        }
    }

    pub(super) fn title(&mut self, line: &Line) {
        let mut name = labels::title(&line.text, self.language);
        if name.id.is_empty() && StepLabel(&line.label).is_named() {
            name.id.clone_from(&line.label);
        }
        self.start(name, false, line);
    }

    /// The known fields after the line in hand, up to the next line that could be a title.
    pub(super) fn fields_ahead(&self) -> impl Iterator<Item = (usize, &Line, Label)> {
        let own = rank(&self.lines[self.at]);
        let ahead = self.lines.iter().zip(self.signs).skip(self.at + 1).take(REACH).enumerate();
        let within = ahead.take_while(move |(_, (line, sign))| match sign {
            Sign::Field(field) if field.label.is_some() => true,
            Sign::Name(_) => line.is_item() && !line.stands_out(),
            _ => line.level().is_none_or(|level| level > own),
        });
        within.filter_map(|(distance, (line, sign))| match sign {
            Sign::Field(field) => Some((distance, line, field.label?)),
            _ => (line.kind == Kind::Dialogue).then_some((distance, line, Label::MainScenario)),
        })
    }

    /// Whether the fields that follow open a use case, and cannot be more of the open one.
    pub(super) fn repeats_ahead(&self) -> bool {
        const NEAR: usize = 3;
        let near = if self.lines[self.at].stands_out() { NEAR } else { 0 };
        let Some((_, _, first)) = self.fields_ahead().next().filter(|field| field.0 <= near) else {
            return false;
        };
        let Some(open) = self.open.as_ref().filter(|open| open.has_fields()) else { return true };
        let may_open = match first {
            Label::Postconditions | Label::BusinessRules => false,
            Label::Note => open.sections[1].label == Some(Label::Note),
            Label::Flow => {
                !self.section().is_some_and(Section::holds_branches)
                    || open.has(Label::Flow) && !open.has(Label::MainScenario)
            }
            _ => !first.holds_branches(),
        };
        let mut labels = self.fields_ahead().map(|field| field.2);
        let is_main = |label| matches!(label, Label::MainScenario | Label::Flow);
        may_open
            && if open.has_flow() {
                (open.has(first) || is_main(first) || first == Label::Actors)
                    && labels.any(|label| is_main(label) || label == Label::Actors)
            } else {
                is_core(first) && open.has(first) && !is_main(first)
            }
    }

    /// Whether a line that is not a heading names a use case, as only the fields below it show.
    pub(super) fn is_title(&self, line: &Line) -> bool {
        let is_short = line.text.split_whitespace().count() <= 10
            && !line.text.ends_with(['.', '。', ';', '；']);
        let is_alone =
            line.stands_out() || !line.wrapped && !line.bullet && !line.text.contains(COLONS);
        let is_value = self.section().is_some_and(|section| {
            let in_table = section.head.kind == Kind::Caption
                && (section.lines.is_empty() || !line.stands_out() && line.is_item());
            let continues = line.number().is_some()
                && section.lines.iter().rev().take(REACH).any(|above| {
                    above.indent == line.indent
                        && above.number().map(|it| it.saturating_add(1)) == line.number()
                });
            in_table
                || !line.stands_out()
                    && (continues
                        || section.lines.is_empty()
                            && section.head.text.trim_end_matches(COLONS) == section.written)
        });
        let has_title = self
            .open
            .as_ref()
            .is_some_and(|open| !open.has_fields() && (open.is_declared || !line.stands_out()));
        let is_branch = StepLabel(&line.label).leaves_a_step();
        line.kind == Kind::Text
            && line.side.is_none()
            && is_short
            && is_alone
            && !is_value
            && !has_title
            && !is_branch
            && self.repeats_ahead()
    }

    /// A heading that is neither a name nor a known label.
    pub(super) fn heading(&mut self, line: &Line) {
        let level = rank(line);
        let Some((open, section)) = self.open.as_ref().zip(self.section()) else {
            return self.title(line);
        };
        let field_level =
            open.sections.iter().skip(1).take(REACH).map(|section| rank(&section.head)).min();
        let label = StepLabel(&line.label);
        let is_branch = label.leaves_a_step()
            || label.is_named()
            || self.lines.iter().skip(self.at + 1).take(2).any(|next| next.number() == Some(1));
        let in_branches = section.holds_branches()
            && (level > rank(&section.head)
                || is_branch && (level > open.scope || level == rank(&section.head)));
        if in_branches && (level > open.scope || !self.repeats_ahead()) {
            return self.content(line.clone());
        }
        let is_peer_of_fields = field_level.is_some_and(|fields| fields <= level);
        let is_empty = !open.has_fields() && section.lines.iter().all(Line::is_aside);
        let ends = match field_level {
            None if open.is_declared && is_empty && level >= open.scope => false,
            _ if !open.is_declared && !open.has_core() => {
                !is_peer_of_fields
                    || self.fields_ahead().next().is_some_and(|(_, field, _)| rank(field) > level)
            }
            _ if level <= open.scope && !is_peer_of_fields => true,
            _ => open.has_fields() && level <= rank(&section.head) && self.repeats_ahead(),
        };
        let is_deeper = level > rank(&section.head);
        let is_its_title = open.is_declared && is_empty && open.name.title.is_empty();
        if ends {
            self.title(line);
        } else if let Some(open) = self.open.as_mut().filter(|_| is_its_title) {
            open.name.title.clone_from(&line.text);
        } else if is_deeper {
            self.content(line.clone());
        } else {
            self.open_section(
                &Field {
                    label: None,
                    written: line.text.clone(),
                    tag: String::new(),
                    value: String::new(),
                },
                line,
            );
        }
    }

    /// "System: Kiosk" in one paragraph with the name below it belongs to that use case.
    pub(super) fn leads_name(&self, at: usize) -> bool {
        let is_pair = matches!(
            self.signs.get(at..at + 2),
            Some([Sign::Field(Field { label: None, .. }), Sign::Name(_)])
        );
        is_pair && !self.lines[at].wrapped && self.lines[at + 1].wrapped
    }
}
