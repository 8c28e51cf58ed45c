//! The titles that do not call themselves use cases: headings, bold lines and short lines.

use super::fields::field;
use super::{Field, Finder, REACH, Section, rank};
use crate::import::line::{Line, Origin};
use crate::import::names::Name;
use crate::language::Label;
use crate::syntax::is_finished;
use crate::text::words::COLONS;

impl Finder<'_> {
    pub(super) fn title(&mut self, line: &Line) {
        let is_id = line.step_label().is_named();
        let name = is_id.then(|| Name::of_id(&line.text, line.written())).flatten();
        self.start(name.unwrap_or_else(|| Name::of_title(&line.text, line.words())), false, line);
    }

    /// Whether a line that is not a heading names a use case, as only the fields below it show.
    pub(super) fn is_title(&self, line: &Line) -> bool {
        const MOST_WORDS: usize = 10;
        let is_like_one =
            line.words().split_whitespace().nth(MOST_WORDS).is_none() && !is_finished(line.words());
        let is_alone = line.stands_out()
            || (!line.wrapped || self.open.is_none())
                && line.lexed.bullet.is_empty()
                && !line.text.contains(COLONS);
        let has_title = self
            .open
            .as_ref()
            .is_some_and(|open| open.fields.is_empty() && (open.is_declared || !line.stands_out()));
        let could_be = line.origin == Origin::Text
            && is_like_one
            && is_alone
            && !line.step_label().leaves_a_step();
        could_be
            && (self.heads_bare_flow(line)
                || !has_title && !self.goes_on_with_field(line) && self.fields_start_anew())
    }

    /// Under "Use cases", each may be only a title and its steps, with no label at all.
    fn heads_bare_flow(&self, line: &Line) -> bool {
        let starts_list = |next: &Line| match line.is_item() {
            true => {
                next.is_item() && next.indent > line.indent && line.step_label().number().is_some()
            }
            false => next.step_label().number() == Some(1),
        };
        let is_step = |next: &Line| next.lexer(self.language).is_action(next.lexed.text, &[]);
        let lexer = line.lexer(self.language);
        let is_free = |open: &Section| {
            let title = &self.lines[open.lines.start];
            let is_alike = title.lexer(self.language).look(&title.lexed) == lexer.look(&line.lexed)
                && title.indent >= line.indent;
            !open.is_declared && !open.has(Label::is_main) && (is_alike || !open.is_listed)
        };
        self.below().next().is_some_and(|next| starts_list(next) && field(next).is_none())
            && self.open.as_ref().is_none_or(is_free)
            && self.below().take(2).any(is_step)
            && !lexer.is_condition(line.lexed.text)
            && !lexer.is_about(line.lexed.text, &[])
            && !lexer.is_about_system(line.lexed.text)
            && self.is_listed(line)
    }

    /// Whether both actors and a main scenario stand under the heading in hand.
    fn heads_whole_use_case(&self) -> bool {
        let own = rank(&self.lines[self.at]);
        let under = || self.fields_ahead().take_while(|it| it.rank > own).filter_map(|it| it.label);
        let opens_with_field = self
            .below()
            .take(4)
            .take_while(|line| field(line).is_some() || line.level().is_none())
            .any(|line| field(line).is_some());
        opens_with_field
            && under().take_while(|it| !it.is_main()).any(|it| it == Label::Actors)
            && under().any(Label::is_main)
    }

    /// The first line under a label, or the next number of its list.
    fn goes_on_with_field(&self, line: &Line) -> bool {
        let Some(last) = self.last_field().filter(|_| !line.stands_out()) else { return false };
        let number = |line: &Line| line.step_label().number();
        let is_before = |above: &Line| {
            above.indent == line.indent
                && number(above).is_some_and(|it| it.checked_add(1) == number(line))
        };
        let is_first = last.line + 1 == self.at && self.lines[last.line].value().is_empty();
        is_first || self.lines[last.line + 1..self.at].iter().rev().take(REACH).any(is_before)
    }

    /// A heading that is neither a name nor a known label.
    pub(super) fn heading(&mut self, line: &Line) {
        let Some(open) = &self.open else { return self.title(line) };
        if (self.has_flow() || !open.is_declared)
            && !self.in_branches()
            && self.heads_whole_use_case()
        {
            return self.title(line);
        }
        let (level, above) = (rank(line), self.outer_rank());
        let has_steps = self.below().take(2).any(|next| next.step_label().number() == Some(1));
        let is_branch = level > above
            || (line.step_label().is_of_branch() || has_steps)
                && (level > open.scope || level == above);
        if self.in_branches() && is_branch && (level > open.scope || !self.fields_start_anew()) {
            return;
        }
        let is_beside_fields = open.field_rank().is_some_and(|fields| fields <= level);
        let is_empty = open.fields.is_empty()
            && self.lines[open.lines.clone()].iter().skip(1).all(Line::is_aside);
        let ends = match () {
            _ if open.is_declared && is_empty && level >= open.scope => false,
            _ if !open.is_declared && !open.has(Label::is_core) => {
                !is_beside_fields || self.fields_ahead().next().is_some_and(|it| it.rank > level)
            }
            _ if level <= open.scope && !is_beside_fields => true,
            _ => !open.fields.is_empty() && level <= above && self.fields_start_anew(),
        };
        if ends {
            return self.title(line);
        }
        self.take_title_below(line);
        let is_field = |open: &&mut Section| level <= above && !open.naming.contains(&self.at);
        if let Some(open) = self.open.as_mut().filter(is_field) {
            open.fields.push(Field { label: None, line: self.at, rank: level });
        }
    }
}
