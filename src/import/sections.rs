//! Finds the part of a document that each use case takes up. What its lines mean is left to the
//! recogniser; labels are looked at here only to see where one use case ends and the next begins.

use std::ops::Range;

use super::line::{Line, Origin};
use super::names::{self, Name};
use crate::language::{Label, Language};
use crate::syntax::{Mark, is_finished, is_placeholder, is_short};
use crate::text::words::{self, COLONS};

/// How many lines ahead a title's fields are looked for.
const REACH: usize = 80;
/// A line's rank is its heading's level, or one of these.
const CAPTION: u8 = 7;
const PROSE: u8 = 8;

/// What may turn out to be a use case.
#[derive(Debug, Default)]
pub struct Section {
    pub name: Name,
    pub lines: Range<usize>,
    /// The lines that have gone into its name.
    pub naming: Vec<usize>,
    /// Whether the document calls it a use case.
    pub is_declared: bool,
    /// Whether its title is a heading or the like, and not an entry in a list.
    pub stands_out: bool,
    /// Whether it is under a heading such as "Use cases".
    pub is_listed: bool,
    /// The line of the heading that it stands under.
    pub parent: Option<usize>,
    /// A heading of this level or above ends it.
    scope: u8,
    fields: Vec<Field>,
}

#[derive(Clone, Copy, Debug)]
struct Field {
    /// `None` for a heading that no table has.
    label: Option<Label>,
    line: usize,
    rank: u8,
}

impl Section {
    pub fn has(&self, is_it: impl Fn(Label) -> bool) -> bool {
        self.fields.iter().take(REACH).any(|field| field.label.is_some_and(&is_it))
    }

    fn field_rank(&self) -> Option<u8> {
        self.fields.iter().take(REACH).map(|field| field.rank).min()
    }
}

struct Finder<'a> {
    language: &'a Language,
    lines: &'a [Line],
    names: &'a [Option<Name>],
    at: usize,
    /// The headings above the line in hand, outermost first.
    headings: Vec<usize>,
    /// Whether a plain line such as "Use cases" has come since the last of them.
    is_listing: bool,
    done: Vec<Section>,
    open: Option<Section>,
}

pub fn find(lines: &[Line], language: &Language) -> Vec<Section> {
    let names: Vec<_> = lines.iter().map(|line| Name::declared(line, language)).collect();
    let mut finder = Finder {
        language,
        lines,
        names: &names,
        at: 0,
        headings: Vec::new(),
        is_listing: false,
        done: Vec::new(),
        open: None,
    };
    for (at, line) in lines.iter().enumerate() {
        finder.at = at;
        finder.read(line);
        if let Some(open) = &mut finder.open {
            open.lines.end = at + 1;
        }
        if let Some(level) = line.level() {
            finder.headings.retain(|&above| rank(&lines[above]) < level);
            finder.headings.push(at);
            finder.is_listing = false;
        } else if !finder.is_listing
            && !line.is_aside()
            && is_short(line.words())
            && names[at].is_none()
        {
            finder.is_listing = field(line).is_none_or(|label| label == Label::Description)
                && names::is_about_use_cases(line.words());
        }
    }
    finder.close();
    finder.done
}

fn rank(line: &Line) -> u8 {
    line.level().unwrap_or(if line.origin == Origin::Caption { CAPTION } else { PROSE })
}

/// The field that a line clearly opens. `2. Actor: pays` is a step, and a lone "User" a value.
fn field(line: &Line) -> Option<Label> {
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

fn is_name(label: Label) -> bool {
    matches!(label, Label::UseCaseId | Label::UseCaseName)
}

impl Finder<'_> {
    fn read(&mut self, line: &Line) {
        match (&self.names[self.at], field(line)) {
            _ if line.is_aside() => {}
            _ if line.origin == Origin::Record => self.start(Name::default(), true, line),
            _ if self.awaited().is_some()
                && (field(line).is_none() || line.origin == Origin::Value) =>
            {
                self.take_name(line, line.written())
            }
            (Some(name), _) if !self.is_list_entry(line) => self.declared(name, line),
            (_, Some(label)) => self.field(label, line),
            _ if line.level().is_some() => self.heading(line),
            _ if self.is_title(line) => self.title(line),
            _ => self.take_title_below(line),
        }
    }

    fn close(&mut self) {
        self.done.extend(self.open.take());
    }

    fn start(&mut self, name: Name, is_declared: bool, title: &Line) {
        self.close();
        let parent =
            self.headings.iter().copied().rfind(|&above| rank(&self.lines[above]) < rank(title));
        self.open = Some(Section {
            name,
            lines: self.at..self.at,
            naming: vec![self.at],
            is_declared,
            stands_out: title.stands_out() || title.origin == Origin::Record,
            scope: title
                .level()
                .or(parent.map(|parent| rank(&self.lines[parent])))
                .unwrap_or(CAPTION - 1),
            is_listed: self.is_listed(title),
            parent,
            fields: Vec::new(),
        });
    }

    fn is_listed(&self, title: &Line) -> bool {
        let mut above = self
            .headings
            .iter()
            .map(|&at| &self.lines[at])
            .filter(|above| rank(above) < rank(title));
        self.is_listing && title.level().is_none()
            || above.any(|above| names::is_about_use_cases(above.words()))
    }

    fn title(&mut self, line: &Line) {
        let is_id = line.step_label().is_named();
        let name = is_id.then(|| Name::of_id(&line.text, line.written())).flatten();
        self.start(name.unwrap_or_else(|| Name::of_title(&line.text, line.words())), false, line);
    }

    /// The lines after the one in hand that say something.
    fn below(&self) -> impl Iterator<Item = &Line> + Clone {
        self.lines[self.at + 1..].iter().take(REACH).filter(|line| !line.is_aside())
    }

    fn last_field(&self) -> Option<Field> {
        self.open.as_ref()?.fields.last().copied()
    }

    fn has_flow(&self) -> bool {
        let is_filled =
            |it: &Field| it.line + 1 < self.at || !self.lines[it.line].value().is_empty();
        let mut fields = self.open.iter().flat_map(|open| &open.fields).take(REACH);
        fields.any(|it| it.label.is_some_and(Label::is_main) && is_filled(it))
    }

    fn in_branches(&self) -> bool {
        let mut fields = self.open.iter().flat_map(|open| open.fields.iter().rev()).take(REACH);
        // "Scenario 2" is a branch too.
        let is_tagged =
            |it: &Field| self.lines[it.line].lexed.caption.is_some_and(|it| !it.tag.is_empty());
        let holds_branches = |it: &Field| {
            it.label.is_some_and(|label| {
                label.holds_branches() || label == Label::Flow && is_tagged(it)
            })
        };
        let outer = fields.find(|it| {
            it.rank < CAPTION || holds_branches(it) || it.label == Some(Label::MainScenario)
        });
        outer.is_some_and(holds_branches)
    }

    /// The rank of the last field, or of the heading that it stands under.
    fn outer_rank(&self) -> u8 {
        let fields = self.open.iter().flat_map(|open| open.fields.iter().rev()).take(REACH);
        fields
            .map(|field| field.rank)
            .find(|&rank| rank < CAPTION)
            .or(self.last_field().map(|it| it.rank))
            .unwrap_or(PROSE)
    }

    /// The part of the name that the line above is the bare label of.
    fn awaited(&self) -> Option<Label> {
        let is_bare = |it: &Field| it.line + 1 == self.at && self.lines[it.line].value().is_empty();
        self.last_field().filter(is_bare)?.label.filter(|&label| is_name(label))
    }

    /// The name in a field is more exact than the heading above it.
    fn take_name(&mut self, line: &Line, value: &str) {
        let Some((open, field)) =
            self.open.as_mut().and_then(|open| open.fields.last().copied().map(|it| (open, it)))
        else {
            return;
        };
        let name = match field.label {
            Some(Label::UseCaseId) => Name::of_id(&line.text, value),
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
    fn take_title_below(&mut self, line: &Line) {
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
    fn is_list_entry(&self, line: &Line) -> bool {
        let Some(last) = self.last_field() else { return false };
        let lists_others =
            matches!(last.label, Some(Label::Includes | Label::Extends | Label::Note));
        let is_plain =
            !line.stands_out() && (lists_others || names::keyword(line.words()).is_none());
        line.level().is_none()
            && (line.origin == Origin::Value
                || (is_plain || line.is_item()) && !self.fields_start_anew())
    }

    fn declared(&mut self, name: &Name, line: &Line) {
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
            && line.level().is_none()
            && !open.is_declared
            && !names::is_about_use_cases(&open.name.title);
        let is_same = has_same_id
            || agree(&open.name.id, &name.id)
                && (agree(&open.name.title, &name.title) || is_bare_heading);
        is_same
            && !self.has_flow()
            && (!open.has(Label::is_core) || open.is_declared && !name.title.is_empty())
    }

    fn field(&mut self, label: Label, line: &Line) {
        let is_of_use_case = names::keyword(line.words()).is_some();
        if is_of_use_case && label == Label::Description && self.outranks_open(line) {
            return self.title(line);
        }
        if is_name(label) && !is_of_use_case && self.is_name_of_data() {
            return;
        }
        if self.is_next_chapter(label, line) {
            return self.close();
        }
        if self.open.is_none() || self.starts_another(label, line) {
            self.start(Name::default(), false, line);
            self.open
                .iter_mut()
                .for_each(|open| (open.naming, open.stands_out) = (Vec::new(), false));
        }
        let Some(open) = &mut self.open else { return };
        open.fields.push(Field { label: Some(label), line: self.at, rank: rank(line) });
        open.is_declared |= is_of_use_case;
        if is_name(label) && !line.value().is_empty() {
            self.take_name(line, line.value());
        }
    }

    fn outranks_open(&self, line: &Line) -> bool {
        line.level().is_some_and(|level| {
            self.open.as_ref().is_none_or(|open| !open.is_declared || level < open.scope)
        })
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
            _ => false,
        }
    }

    /// The known fields after the line in hand, up to the next line that could be a title.
    fn fields_ahead(&self) -> impl Iterator<Item = Field> {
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

    /// Whether the fields that follow open a use case, and cannot be more of the open one.
    fn fields_start_anew(&self) -> bool {
        const NEAR: usize = 4;
        let near = if self.lines[self.at].stands_out() { NEAR } else { 1 };
        let is_near = self.below().take(near).any(|line| field(line).is_some());
        let Some(first) = is_near.then(|| self.fields_ahead().next()?.label).flatten() else {
            return false;
        };
        let Some(open) = self.open.as_ref().filter(|open| !open.fields.is_empty()) else {
            return true;
        };
        let has = |label| open.has(|own| own == label);
        let may_open = match first {
            Label::Postconditions | Label::BusinessRules => false,
            Label::Note => open.fields[0].label == Some(Label::Note),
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

    /// Whether a line that is not a heading names a use case, as only the fields below it show.
    fn is_title(&self, line: &Line) -> bool {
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
    fn heading(&mut self, line: &Line) {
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
