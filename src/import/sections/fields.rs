//! What a document's labels say about where one use case ends and the next begins.

use super::{CAPTION, Field, Finder, REACH, Section, is_name, rank};
use crate::import::line::{Line, Origin};
use crate::import::names::{self, Name};
use crate::language::Label;
use crate::syntax::Mark;
use crate::text::words;

/// The field that a line clearly opens. `2. Actor: pays` is a step, and a lone "User" a value.
pub(super) fn field(line: &Line) -> Option<Label> {
    let caption = line
        .lexed
        .caption
        .filter(|_| line.origin != Origin::Row && !line.step_label().is_of_branch())?;
    let is_loose_step =
        !caption.is_exact && line.step_label().number().is_some() && !line.value().is_empty();
    let is_turn = line.is_item()
        && line.level().is_none()
        && (line.value().starts_with(char::is_lowercase)
            || is_loose_step && caption.label == Some(Label::Actors));
    let is_word = caption.mark == Mark::End
        && !line.stands_out()
        && (line.origin == Origin::Value || !caption.is_exact && !line.words().contains(' '));
    caption.label.filter(|_| !is_turn && !is_word)
}

impl Finder<'_> {
    pub(super) fn field(&mut self, label: Label, line: &Line) {
        let is_of_use_case = names::keyword(line.words()).is_some();
        let heads_title = line.value().is_empty()
            && self.below().next().is_some_and(|it| it.stands_out() && field(it).is_none())
            && self.open.as_ref().is_none_or(|open| !open.is_declared);
        if is_of_use_case
            && label == Label::Description
            && (self.outranks_open(line) || heads_title)
        {
            return self.title(line);
        }
        if is_name(label) && !is_of_use_case && self.is_name_of_data() {
            return;
        }
        if self.is_sibling_title(line) || self.is_scenario_of_nothing(line) {
            return self.title(line);
        }
        if self.is_next_chapter(label, line) {
            return self.close();
        }
        if self.open.is_none() || self.starts_another(label, line) {
            self.start_at_field(label, line);
        }
        let Some(open) = &mut self.open else { return };
        open.fields.push(Field { label: Some(label), line: self.at, rank: rank(line) });
        let is_empty = line.value().is_empty()
            && self
                .lines
                .get(self.at + 1)
                .is_none_or(|it| field(it).is_some() && it.origin != Origin::Value);
        open.is_declared |= is_of_use_case && !is_empty;
        if is_name(label) && !line.value().is_empty() {
            self.take_name(line, line.value());
        }
    }

    fn outranks_open(&self, line: &Line) -> bool {
        line.level().is_some_and(|level| {
            self.open.as_ref().is_none_or(|open| !open.is_declared || level < open.scope)
        })
    }

    /// Starts a use case whose title has not been noticed. It may stand right above.
    fn start_at_field(&mut self, label: Label, line: &Line) {
        const NEAR: usize = 3;
        let after_last = self
            .last_field()
            .map_or(0, |it| it.line + 1)
            .max(self.open.as_ref().map_or(0, |it| it.lines.start + 1));
        let is_title = |&at: &usize| {
            let above = &self.lines[at];
            above.stands_out()
                && above.origin == Origin::Text
                && self.labels.binary_search(&at).is_err()
        };
        let title =
            (after_last..self.at).rev().take(NEAR).find(is_title).filter(|_| !is_name(label));
        let Some(title) = title else {
            self.start(Name::default(), false, line);
            return self
                .open
                .iter_mut()
                .for_each(|open| (open.naming, open.stands_out) = (Vec::new(), false));
        };
        self.open.iter_mut().for_each(|open| open.lines.end = title);
        let at = std::mem::replace(&mut self.at, title);
        self.title(&self.lines[title]);
        self.at = at;
    }

    /// The heading "Error case: No signal" is a use case's title where such fields follow as did the last one.
    fn is_sibling_title(&self, line: &Line) -> bool {
        self.open.as_ref().is_some_and(|open| {
            let is_above_fields = open.field_rank().is_some_and(|fields| fields > rank(line));
            line.level() == Some(open.scope) && is_above_fields && self.repeats_opening(open)
        })
    }

    /// Right under "Use cases", "Scenario 1: Pay" is one of them.
    fn is_scenario_of_nothing(&self, line: &Line) -> bool {
        let names_scenario = |it: &Line| {
            it.label() == Some(Label::Flow) && it.stands_out() && !it.value().is_empty()
        };
        let is_free = |open: &Section| {
            let title = &self.lines[open.lines.start];
            let lists = !open.is_declared
                && open.fields.is_empty()
                && names::is_about_use_cases(title.words());
            lists || open.stands_out && names_scenario(title) && rank(title) == rank(line)
        };
        names_scenario(line) && self.open.as_ref().is_some_and(is_free)
    }

    /// After the flow, "Name" may be in a table of data.
    fn is_name_of_data(&self) -> bool {
        let is_heading = self.lines[self.at].level().is_some();
        let mut beside =
            self.fields_ahead().take_while(|ahead| is_heading || ahead.rank >= CAPTION);
        self.has_flow() && !beside.any(|ahead| ahead.label.is_some_and(Label::is_core))
    }

    /// "Business rules" as a chapter of the document is no field of its last use case.
    fn is_next_chapter(&self, label: Label, line: &Line) -> bool {
        self.open.as_ref().is_some_and(|open| {
            let is_above_fields = open.field_rank().is_some_and(|fields| fields > rank(line));
            rank(line) <= open.scope
                && is_above_fields
                && self.has_flow()
                && (label == Label::Actors || !label.is_core())
        })
    }

    /// With no title between them, a second name or a second list of actors starts the next use case.
    fn starts_another(&self, label: Label, line: &Line) -> bool {
        let name = |line: &Line| line.lexed.caption.map(|it| words::key(it.name.of(&line.text)));
        let is_same = |it: &Field| {
            it.label == Some(label)
                && name(&self.lines[it.line]) == name(line)
                && rank(line) <= it.rank
        };
        let is_repeated =
            || self.open.iter().flat_map(|open| &open.fields).take(REACH).any(is_same);
        let has_ahead =
            |is_it: fn(Label) -> bool| self.fields_ahead().any(|it| it.label.is_some_and(is_it));
        match label {
            _ if is_name(label) => is_repeated() || self.has_flow() && has_ahead(Label::is_core),
            Label::Actors => {
                self.has_flow() && is_repeated() && has_ahead(Label::is_main) && !self.in_branches()
            }
            _ if !self
                .open
                .as_ref()
                .is_some_and(|open| open.fields.first().is_some_and(is_same)) =>
            {
                false
            }
            // `Main flow (by phone)` is a second way through.
            Label::MainScenario => {
                self.has_flow() && line.lexed.caption.is_some_and(|it| it.whole() == it.name)
            }
            // The field that this one began with, and then another flow.
            _ => {
                let is_own_flow = |it: Field| {
                    it.label == Some(Label::MainScenario)
                        || it.label == Some(Label::Flow)
                            && !self.in_branches()
                            && self.lines[it.line].lexed.caption.is_some_and(|it| it.tag.is_empty())
                };
                !label.holds_steps() && self.has_flow() && self.fields_ahead().any(is_own_flow)
            }
        }
    }

    /// The known fields after the line in hand, up to the next line that could be a title.
    pub(super) fn fields_ahead(&self) -> impl Iterator<Item = Field> {
        let own = rank(&self.lines[self.at]);
        let ahead = (self.at + 1..self.lines.len()).take(REACH).map(|at| (at, &self.lines[at]));
        let within = ahead.take_while(move |&(at, line)| match self.names[at] {
            Some(_) => line.is_item() && !line.stands_out() || line.origin == Origin::Value,
            None => field(line).is_some() || line.level().is_none_or(|level| level > own),
        });
        within.filter_map(|(at, line)| {
            Some(Field { label: Some(field(line)?), line: at, rank: rank(line) })
        })
    }

    /// Whether the next two core fields are those that the open use case began with, and no branch's.
    fn repeats_opening(&self, open: &Section) -> bool {
        let core = |it: Field| it.label.filter(|it| it.is_core());
        let ahead = || self.fields_ahead().filter_map(core).take(2);
        let own = open.fields.iter().take(REACH).copied().filter_map(core).take(2);
        let starts_alike =
            self.fields_ahead().next().is_some_and(|first| open.has(|it| Some(it) == first.label));
        starts_alike
            && ahead().count() == 2
            && ahead().eq(own)
            && ahead().any(|it| matches!(it, Label::MainScenario | Label::Actors))
    }

    /// Whether the fields that follow open a use case, and cannot be more of the open one.
    pub(super) fn fields_start_anew(&self) -> bool {
        const NEAR: usize = 4;
        let near = if self.lines[self.at].stands_out() { NEAR } else { 1 };
        let is_near = self.below().take(near).any(|line| field(line).is_some());
        let own = rank(&self.lines[self.at]);
        let is_under = |first: &Field| first.rank >= own.min(CAPTION);
        let Some(first) =
            is_near.then(|| self.fields_ahead().next().filter(is_under)?.label).flatten()
        else {
            return false;
        };
        let Some(open) = self.open.as_ref().filter(|open| !open.fields.is_empty()) else {
            return true;
        };
        if self.repeats_opening(open) {
            return true;
        }
        let has = |label| open.has(|own| own == label);
        let may_open = match first {
            Label::Postconditions | Label::BusinessRules => false,
            Label::Note => open.fields[0].label == Some(Label::Note),
            // A lesser title over nothing but steps is one more way through.
            Label::Flow
                if open.is_declared
                    && has(Label::Actors)
                    && self.fields_ahead().all(|it| it.label != Some(Label::Actors))
                    && self.names[self.at].is_none() =>
            {
                false
            }
            Label::Flow => !self.in_branches() || has(Label::Flow) && !has(Label::MainScenario),
            Label::Trigger | Label::Description | Label::Preconditions if self.in_branches() => {
                self.fields_ahead()
                    .any(|it| matches!(it.label, Some(Label::MainScenario | Label::Actors)))
                    || !has(Label::MainScenario)
            }
            _ => !first.holds_branches(),
        };
        let starts_flow = |label: Label| label.is_main() || label == Label::Actors;
        may_open
            && match self.has_flow() {
                // A flow on one line, as in "Happy path: it works", starts nothing by itself.
                true if first.is_main() && !has(first) => self
                    .fields_ahead()
                    .next()
                    .is_some_and(|it| self.lines[it.line].value().is_empty()),
                true => {
                    (has(first) || starts_flow(first))
                        && self.fields_ahead().any(|it| it.label.is_some_and(starts_flow))
                }
                false => {
                    (first.is_core() || first == Label::Description)
                        && has(first)
                        && !first.is_main()
                }
            }
    }
}
