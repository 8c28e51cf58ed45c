//! The lines that give a use case its name: "Use case 3: Pay", `ID` and `Name`.

use super::titles::comes_after;
use super::{Field, Finder, REACH, Section, is_name, rank};
use crate::import::line::{Line, Origin};
use crate::import::names::{self, Name};
use crate::language::Label;
use crate::syntax::{is_placeholder, is_short};
use crate::text::words;

impl Finder<'_> {
    /// The part of the name that the line above is the bare label of.
    pub(super) fn awaited(&self) -> Option<Label> {
        let is_bare = |it: &Field| it.line + 1 == self.at && self.lines[it.line].value().is_empty();
        self.last_field().filter(is_bare)?.label.filter(|&label| is_name(label))
    }

    /// The name in a field is more exact than the heading above it.
    pub(super) fn take_name(&mut self, line: &Line, value: &str) {
        let Some((open, field)) =
            self.open.as_mut().and_then(|open| open.fields.last().copied().map(|it| (open, it)))
        else {
            return;
        };
        let name = match field.label {
            // An id with no number, such as `payFee`, is a title until a better one comes.
            Some(Label::UseCaseId) => Name::of_id(&line.text, value)
                .or_else(|| open.name.title.is_empty().then(|| Name::of_title(&line.text, value))),
            _ => Some(Name::of_title(&line.text, names::keyword(value).unwrap_or(value))),
        };
        let Some(mut name) =
            name.filter(|name| !is_placeholder(&name.title) || open.name.title.is_empty())
        else {
            return;
        };
        let is_replaced = !name.title.is_empty()
            && !words::key(&name.title).contains(&words::key(&open.name.title));
        open.naming.retain(|_| !is_replaced);
        name.take_from(&open.name);
        open.name = name;
        open.naming.extend([field.line, self.at]);
    }

    /// In "Use case 3" over a line of its own, that line is the title.
    pub(super) fn take_title_below(&mut self, line: &Line) {
        let awaits_title = |open: &&mut Section| {
            open.is_declared && open.name.title.is_empty() && open.lines.len() == 1
        };
        if let Some(open) = self
            .open
            .as_mut()
            .filter(awaits_title)
            .filter(|_| is_short(line.words()) && !line.is_item())
        {
            open.name.take_from(&Name::of_title(&line.text, line.words()));
            open.naming.push(self.at);
        }
    }

    /// "UC-4 Pay" as a step, a condition or the value of a field refers to a use case, and starts none.
    pub(super) fn is_list_entry(&self, line: &Line) -> bool {
        let is_use_case = |open: &Section| {
            open.is_declared
                || open.has(|it| it.is_core() && it != Label::Actors)
                || open.fields.len() > 1
        };
        let Some(last) = self.last_field().filter(|_| {
            line.origin == Origin::Value || self.open.as_ref().is_some_and(is_use_case)
        }) else {
            return false;
        };
        let lists_others =
            matches!(last.label, Some(Label::Includes | Label::Extends | Label::Note));
        if self.is_next_title(line) && (line.stands_out() || !lists_others) {
            return false;
        }
        // "9. Use case: Pay" after step 4 is the next part of the document.
        let above = self.lines[last.line..self.at]
            .iter()
            .rev()
            .take(REACH)
            .find_map(|it| it.step_label().number());
        let is_out_of_turn = above
            .zip(line.step_label().number())
            .is_some_and(|(above, own)| own > above.saturating_add(1) || own > 1 && own < above);
        if is_out_of_turn && line.origin == Origin::Text && names::keyword(line.words()).is_some() {
            return false;
        }
        let is_plain =
            !line.stands_out() && (lists_others || names::keyword(line.words()).is_none());
        // One table may hold several use cases, each under a row with its title.
        let is_title_row = line.stands_out()
            && !lists_others
            && last.line + 1 < self.at
            && self.fields_start_anew();
        line.level().is_none()
            && (line.origin == Origin::Value && !is_title_row
                || (is_plain || line.is_item()) && !self.fields_start_anew())
    }

    /// Whether a name outside any list is a title by its place in the document's numbering, as UC-3
    /// is after UC-2, or as the first that stands out.
    fn is_next_title(&self, line: &Line) -> bool {
        let (Some(open), Some(name)) = (&self.open, &self.names[self.at]) else { return false };
        let is_named = |at: usize| self.names.get(at).is_some_and(Option::is_some);
        let is_in_list = is_named(self.at - 1) || is_named(self.at + 1);
        if line.origin != Origin::Text || !line.lexed.bullet.is_empty() {
            return false;
        }
        let title = &self.lines[open.lines.start];
        let is_due = names::follows(&open.name.id, &name.id)
            || comes_after(title.step_label(), line.step_label());
        if line.stands_out() {
            return !open.is_declared || is_due;
        }
        let is_alike = title.look(self.language) == line.look(self.language)
            && title.lexed.bold == line.lexed.bold
            && title.indent == line.indent;
        let is_value = self.last_field().is_some_and(|it| it.line + 1 == self.at)
            && self.lines[self.at - 1].value().is_empty();
        is_alike && !is_in_list && !is_value && is_due
    }

    pub(super) fn declared(&mut self, name: &Name, line: &Line) {
        let is_said_again = self.is_said_again(name, line);
        match self.open.as_mut().filter(|_| is_said_again) {
            Some(open) => {
                let heading = std::mem::replace(&mut open.name, name.clone());
                open.name.take_from(&heading);
                open.naming.push(self.at);
                open.is_declared = true;
            }
            None => self.start(name.clone(), true, line),
        }
        // After a bare "Use case:" the name is on the next line.
        if let Some(open) = self.open.as_mut().filter(|_| name.is_empty()) {
            open.fields.push(Field {
                label: Some(Label::UseCaseName),
                line: self.at,
                rank: rank(line),
            });
        }
    }

    /// A heading's name is often said again, in full, right below it.
    fn is_said_again(&self, name: &Name, line: &Line) -> bool {
        let Some(open) =
            self.open.as_ref().filter(|open| open.stands_out && rank(line) > open.scope)
        else {
            return false;
        };
        let agree = |one: &str, other: &str| {
            one.is_empty() || other.is_empty() || words::key(one) == words::key(other)
        };
        let has_same_id = !name.id.is_empty() && words::key(&name.id) == words::key(&open.name.id);
        let is_bare_heading = open.lines.len() <= 2
            && name.summary.is_empty()
            && line.level().is_none()
            && !open.is_declared
            && !names::is_about_use_cases(&open.name.title);
        let is_same = has_same_id
            || agree(&open.name.id, &name.id)
                && (agree(&open.name.title, &name.title) || is_bare_heading);
        is_same
            && !open.is_chapter()
            && !self.has_flow()
            && (!open.has(Label::is_core) || open.is_declared && !name.title.is_empty())
    }
}
