//! The titles that do not call themselves use cases: headings, bold lines and short lines.

use super::fields::field;
use super::{Field, Finder, REACH, Section, rank};
use crate::import::line::{Line, Origin};
use crate::import::names::{self, Name};
use crate::language::Label;
use crate::syntax::{Segment, StepLabel, is_finished};
use crate::text::words::COLONS;

/// A few words that are no sentence, outside any table.
pub(super) fn is_worded_as_title(line: &Line) -> bool {
    let most_words = if line.stands_out() { 24 } else { 10 };
    line.origin == Origin::Text
        && !is_finished(line.words())
        && line.words().split_whitespace().nth(most_words).is_none()
        && !line.step_label().leaves_a_step()
}

/// In an outline, 5.7 and 6 may come after 5.6.
pub(super) fn comes_after(last: StepLabel, own: StepLabel) -> bool {
    let mut pairs = last.segments().zip(own.segments()).enumerate();
    let differs = pairs.find(|(_, (last, own))| last != own);
    last.0.contains('.') && differs.is_some_and(|(at, pair)| {
        matches!(pair, (Segment::Number(last), Segment::Number(own)) if last.checked_add(1) == Some(own))
            && at + 1 == own.segments().count()
    })
}

impl Finder<'_> {
    pub(super) fn title(&mut self, line: &Line) {
        let is_id = line.step_label().is_named();
        let name = is_id.then(|| Name::of_id(&line.text, line.written())).flatten();
        // The 2 of "2-factor login" may be a number, and may be a word.
        let is_joined =
            line.text[..line.lexed.text.start as usize].ends_with('-') && !line.lexed.closed;
        let words = if is_joined { line.written() } else { line.words() };
        self.start(name.unwrap_or_else(|| Name::of_title(&line.text, words)), false, line);
    }

    /// Whether a line that is not a heading names a use case, as only the lines below it show.
    pub(super) fn is_title(&self, line: &Line) -> bool {
        if !is_worded_as_title(line) {
            return false;
        }
        let is_tagged = line.lexed.caption.is_some_and(|it| !it.tag.is_empty());
        let has_value = !is_tagged && line.text.trim_end_matches(COLONS).contains(COLONS);
        if !line.stands_out() && (has_value || !line.lexed.bullet.is_empty()) {
            return false;
        }
        let is_wrapped =
            line.wrapped && !line.stands_out() && self.open.is_some() && self.ends_line_above(line);
        let has_title = self.open.as_ref().is_some_and(|open| {
            open.fields.is_empty() && (open.is_declared || !line.stands_out() && !open.is_chapter())
        });
        self.heads_bare_flow(line)
            || self.heads_paragraph(line)
            || !is_wrapped
                && !has_title
                && !self.goes_on_with_field(line)
                && self.fields_start_anew()
    }

    /// Whether it could be the end of a sentence that was wrapped.
    fn ends_line_above(&self, line: &Line) -> bool {
        const FULL_LINE: usize = 50;
        let above = self.lines[self.at - 1].words();
        line.text.starts_with(char::is_lowercase) || above.len() > FULL_LINE && !is_finished(above)
    }

    /// Under "Use cases", each may be only a title in bold and a paragraph.
    fn heads_paragraph(&self, line: &Line) -> bool {
        let is_free = |open: &Section| {
            let title = &self.lines[open.lines.start];
            let is_like = title.look(self.language) == line.look(self.language);
            !open.is_declared
                && (is_like && open.fields.is_empty()
                    || names::is_about_use_cases(title.words()) && !open.has(Label::is_core))
        };
        let is_prose = |next: &Line| !next.is_item() && !next.stands_out() && field(next).is_none();
        let is_whole = |next: &Line| is_finished(next.words()) || next.words().ends_with(COLONS);
        (line.stands_out() || line.is_plain_title() && self.below().next().is_some_and(is_whole))
            && self.below().next().is_some_and(is_prose)
            && self.open.as_ref().is_some_and(is_free)
            && self.is_listed(line)
    }

    /// A document with no headings may still number its parts: after "5.6 Pay" come "5.7 Messages"
    /// and "6. Class diagram".
    pub(super) fn is_next_section(&self, line: &Line) -> bool {
        let Some(open) = self.open.as_ref().filter(|open| !open.fields.is_empty()) else {
            return false;
        };
        if !is_worded_as_title(line) || !line.lexed.bullet.is_empty() {
            return false;
        }
        let title = &self.lines[open.lines.start];
        let is_capitals =
            line.words().contains(char::is_uppercase) && !line.words().contains(char::is_lowercase);
        let is_marked = line.stands_out() || is_capitals;
        let is_like_title = is_marked == title.stands_out()
            && line.indent <= title.indent
            && line.step_label().0.contains('.');
        let is_chapter =
            is_marked && line.is_item() && names::is_chapter(line.words(), self.language);
        let goes_on =
            (is_marked || is_like_title) && comes_after(title.step_label(), line.step_label());
        (is_chapter || goes_on || self.is_next_in_bold(open, line))
            && open.has(Label::is_core)
            && !self.goes_on_with_field(line)
    }

    /// A bold "3. Pay" follows a bold "2. Order", unless steps or branches are written so too.
    fn is_next_in_bold(&self, open: &Section, line: &Line) -> bool {
        let title = &self.lines[open.lines.start];
        let is_alike = |it: &Line| it.look(self.language) == line.look(self.language);
        let due = title.step_label().number().and_then(|it| it.checked_add(1));
        line.stands_out()
            && due.is_some_and(|due| line.step_label().number() == Some(due))
            && is_alike(title)
            && !self.lines[open.lines.start + 1..self.at].iter().rev().take(REACH).any(is_alike)
    }

    /// Under "Use cases", each may be only a title and its steps, with no label at all.
    fn heads_bare_flow(&self, line: &Line) -> bool {
        if !self.heads_list(line) || !self.is_listed(line) {
            return false;
        }
        let lexer = line.lexer(self.language);
        let is_step = |next: &Line| next.lexer(self.language).is_action(next.lexed.text, &[]);
        let is_sentence = lexer.is_condition(line.lexed.text)
            || lexer.is_about(line.lexed.text, &[]) && line.words().split(' ').nth(2).is_some()
            || lexer.is_about_system(line.lexed.text);
        let has_steps = !is_sentence && self.below().take(4).any(is_step);
        let Some(open) = &self.open else { return has_steps };
        let title = &self.lines[open.lines.start];
        // A title may be indented by a slip, while its list stands where the last one did.
        let list_indent = |at: usize| self.lines.get(at + 1).map(|it| it.indent);
        let is_level = title.indent >= line.indent
            || !line.is_item() && list_indent(open.lines.start) == list_indent(self.at);
        let is_alike = title.look(self.language) == line.look(self.language) && is_level;
        match is_alike {
            _ if open.is_declared => false,
            true => {
                let is_sentence = is_sentence && !line.stands_out();
                let numbers = title.step_label().number().zip(line.step_label().number());
                let is_due = numbers.is_none_or(|(last, own)| last < own && open.lines.len() > 1);
                is_due && !is_sentence && !open.has(Label::is_main)
            }
            false => {
                let is_free = !open.is_listed || self.done.is_empty() || open.is_chapter();
                let is_first = open.is_chapter() && line.stands_out();
                (has_steps || is_first) && !open.has(Label::is_main) && is_free
            }
        }
    }

    /// Whether a list starts below the line. In "1. Pay / 1. Ask / 2. Answer" it does.
    fn heads_list(&self, line: &Line) -> bool {
        let mut below = self.below();
        let Some(next) = below.next().filter(|next| field(next).is_none()) else { return false };
        let starts = next.step_label().number() == Some(1);
        match line.is_item() {
            _ if line.stands_out() && line.lexed.bullet.is_empty() && next.is_item() => {
                starts || next.step_label().0.is_empty() || next.indent > line.indent
            }
            false => starts,
            true if line.step_label().0.is_empty() && !line.stands_out() => false,
            true if next.indent > line.indent => next.is_item(),
            true => {
                starts
                    && below
                        .find(|it| it.indent <= next.indent)
                        .is_some_and(|it| it.step_label().number() == Some(2))
            }
        }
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
        if level <= open.scope
            && !open.is_declared
            && names::is_about_use_cases(line.words())
            && !self.has_flow()
        {
            return self.title(line);
        }
        // A chapter of use cases may open with the actors of them all.
        if open.is_chapter() && level <= above && !self.has_flow() {
            return self.title(line);
        }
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
            _ if open.is_declared
                && is_empty
                && level >= open.scope
                && open.name.summary.is_empty() =>
            {
                false
            }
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
