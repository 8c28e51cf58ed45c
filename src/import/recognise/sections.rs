//! Finds where each use case starts and ends, and which lines belong to which of its fields.

use super::labels::{self, Field, Name, Sign};
use super::marks;
use crate::import::outline::{Kind, Line};
use crate::language::{Label, Language};
use crate::syntax::StepLabel;
use crate::text::words;

/// How many lines ahead a title's fields are looked for.
const REACH: usize = 80;
/// A line's rank is its heading's level, or one of these.
const CAPTION: u8 = 7;
const PROSE: u8 = 8;

#[derive(Debug, Default)]
pub struct Section {
    pub label: Option<Label>,
    /// Empty for the text right under the title.
    pub written: String,
    pub lines: Vec<Line>,
    /// The line that opened it.
    head: Line,
}

/// What may turn out to be a use case.
#[derive(Debug, Default)]
pub struct Draft {
    pub name: Name,
    /// Whether the document calls it a use case.
    pub is_declared: bool,
    /// Whether its title is a heading or the like, and not an entry in a list.
    pub stands_out: bool,
    /// Whether it is a subheading of "Use cases".
    pub is_listed: bool,
    pub sections: Vec<Section>,
    /// A heading of this level or above ends it.
    scope: u8,
}

impl Section {
    pub fn is_main(&self) -> bool {
        matches!(self.label, Some(Label::MainScenario | Label::Flow))
    }

    pub fn holds_branches(&self) -> bool {
        self.label.is_some_and(Label::holds_branches)
    }
}

impl Draft {
    pub fn has(&self, label: Label) -> bool {
        self.sections.iter().rev().take(REACH).any(|section| section.label == Some(label))
    }

    fn has_flow(&self) -> bool {
        self.sections
            .iter()
            .rev()
            .take(REACH)
            .any(|section| section.is_main() && !section.lines.is_empty())
    }

    /// Whether a line among its first fields only says its title again.
    fn is_renamed_by(&self, name: &Name, line: &Line) -> bool {
        let is_same = name.id.is_empty()
            && !name.title.is_empty()
            && words::key(&name.title) == words::key(&self.name.title);
        is_same
            && self.is_declared
            && self.stands_out
            && line.level().is_none()
            && self.has_fields()
            && !self.has_flow()
    }

    fn has_core(&self) -> bool {
        self.sections.iter().take(REACH).any(|section| section.label.is_some_and(is_core))
    }

    fn has_fields(&self) -> bool {
        self.sections.len() > 1
    }
}

struct Splitter<'a> {
    language: &'a Language,
    lines: &'a [Line],
    signs: &'a [Sign],
    at: usize,
    /// The headings above the line in hand, outermost first.
    headings: Vec<&'a Line>,
    done: Vec<Draft>,
    open: Option<Draft>,
}

pub fn split(lines: &[Line], language: &Language) -> Vec<Draft> {
    let signs: Vec<Sign> = lines.iter().map(|line| labels::sign(line, language)).collect();
    let mut splitter = Splitter {
        language,
        lines,
        signs: &signs,
        at: 0,
        headings: Vec::new(),
        done: Vec::new(),
        open: None,
    };
    for (at, (line, sign)) in lines.iter().zip(&signs).enumerate() {
        splitter.at = at;
        splitter.line(line, sign);
        if let Some(level) = line.level() {
            splitter.headings.retain(|above| rank(above) < level);
            splitter.headings.push(line);
        }
    }
    splitter.close();
    splitter.done
}

fn rank(line: &Line) -> u8 {
    line.level().unwrap_or(if line.kind == Kind::Caption { CAPTION } else { PROSE })
}

fn is_core(label: Label) -> bool {
    use Label::*;
    matches!(label, Actors | Preconditions | Postconditions | MainScenario | Flow)
        || label.holds_branches()
}

impl Splitter<'_> {
    fn line(&mut self, line: &Line, sign: &Sign) {
        match sign {
            _ if line.kind == Kind::Record => self.start(Name::default(), true, line),
            _ if line.kind == Kind::Dialogue => self.dialogue(line),
            Sign::Name(name)
                if self.open.as_ref().is_some_and(|open| open.is_renamed_by(name, line)) => {}
            Sign::Name(name) if !self.is_list_entry(line) => self.name(name, line),
            Sign::Field(field) if field.label.is_some() => self.field(field, line),
            _ if self.is_title(line) => self.title(line),
            _ if line.level().is_some() => self.heading(line),
            Sign::Field(field) if self.ends_section(line, field) => self.open_section(field, line),
            _ => self.content(line.clone()),
        }
    }

    fn close(&mut self) {
        self.done.extend(self.open.take());
    }

    fn start(&mut self, name: Name, is_declared: bool, line: &Line) {
        self.close();
        let parent = self.headings.iter().rfind(|above| rank(above) < rank(line));
        self.open = Some(Draft {
            name,
            is_declared,
            stands_out: line.stands_out() || line.kind == Kind::Record,
            is_listed: self
                .headings
                .iter()
                .filter(|above| rank(above) < rank(line))
                .any(|above| labels::is_about_use_cases(&above.text)),
            sections: vec![Section::default()],
            scope: line.level().or(parent.map(|parent| rank(parent))).unwrap_or(CAPTION - 1),
        });
    }

    fn section(&self) -> Option<&Section> {
        self.open.as_ref()?.sections.last()
    }

    fn content(&mut self, line: Line) {
        if let Some(section) = self.open.as_mut().and_then(|draft| draft.sections.last_mut()) {
            section.lines.push(line);
        }
    }

    /// "UC-4 Pay" as a step, a condition or the value of a field refers to a use case, and starts none.
    fn is_list_entry(&self, line: &Line) -> bool {
        let Some(section) = self.section().filter(|section| !section.written.is_empty()) else {
            return false;
        };
        let is_value = section.lines.is_empty() && section.head.kind == Kind::Caption;
        let awaits_name = section.lines.is_empty()
            && matches!(section.label, Some(Label::UseCaseId | Label::UseCaseName));
        line.level().is_none()
            && (is_value
                || awaits_name
                || (!line.stands_out() || line.is_item()) && !self.repeats_ahead())
    }

    fn name(&mut self, name: &Name, line: &Line) {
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

    fn title(&mut self, line: &Line) {
        let mut name = labels::title(&line.text, self.language);
        if name.id.is_empty() && StepLabel(&line.label).is_named() {
            name.id.clone_from(&line.label);
        }
        self.start(name, false, line);
    }

    /// The known fields after the line in hand, up to the next line that could be a title.
    fn fields_ahead(&self) -> impl Iterator<Item = (usize, &Line, Label)> {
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
    fn repeats_ahead(&self) -> bool {
        const NEAR: usize = 3;
        let near = if self.lines[self.at].stands_out() { NEAR } else { 0 };
        let Some((_, _, first)) = self.fields_ahead().next().filter(|field| field.0 <= near) else {
            return false;
        };
        let Some(open) = self.open.as_ref().filter(|open| open.has_fields()) else { return true };
        let may_open = match first {
            Label::Postconditions | Label::BusinessRules => false,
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
    fn is_title(&self, line: &Line) -> bool {
        let is_short = line.text.split_whitespace().count() <= 10
            && !line.text.ends_with(['.', '。', ';', '；']);
        let is_alone = line.stands_out()
            || !line.wrapped && !line.bullet && !line.text.contains(labels::COLONS);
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
                            && section.head.text.trim_end_matches(labels::COLONS)
                                == section.written)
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
    fn heading(&mut self, line: &Line) {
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

    fn dialogue(&mut self, line: &Line) {
        let continues =
            self.section().is_some_and(|section| section.holds_branches() || section.is_main());
        if !continues {
            let written = self.language.spelling(Label::MainScenario).to_owned();
            let field = Field {
                label: Some(Label::MainScenario),
                written,
                tag: String::new(),
                value: String::new(),
            };
            self.field(&field, &Line { kind: Kind::Caption, ..line.clone() });
        }
    }

    fn field(&mut self, field: &Field, line: &Line) {
        let is_chapter = labels::keyword(&field.written).is_some()
            && field.label == Some(Label::Description)
            && line.level().is_some_and(|level| {
                self.open.as_ref().is_none_or(|open| !open.is_declared || level < open.scope)
            });
        if is_chapter {
            return self.title(line);
        }
        if self.is_stray(field, line) {
            return self.content(Line { kind: Kind::Text, ..line.clone() });
        }
        if self.section().is_some() && !self.ends_section(line, field) {
            return self.inner_field(field, line);
        }
        if self.leaves_use_case(field, line) {
            return self.close();
        }
        if self.open.is_none() || self.starts_another(field) {
            self.start(Name::default(), false, &Line::default());
        }
        self.open_section(field, line);
    }

    /// After the flow, "Name" may be in a table of data, and "Scenario 2" an acceptance test.
    fn is_stray(&self, field: &Field, line: &Line) -> bool {
        let Some(section) =
            self.section().filter(|_| self.open.as_ref().is_some_and(Draft::has_flow))
        else {
            return false;
        };
        match field.label {
            Some(Label::UseCaseId | Label::UseCaseName) => {
                labels::keyword(&field.written).is_none()
                    && !self.fields_ahead().any(|ahead| is_core(ahead.2))
            }
            Some(Label::Flow) => {
                !section.is_main()
                    && !section.holds_branches()
                    && rank(line) > rank(&section.head)
                    && section.head.level().is_some()
            }
            _ => false,
        }
    }

    /// "Business rules" as a chapter of the document is no field of its last use case.
    fn leaves_use_case(&self, field: &Field, line: &Line) -> bool {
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
    fn starts_another(&self, field: &Field) -> bool {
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
    fn ends_section(&self, line: &Line, field: &Field) -> bool {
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

    /// A label inside a section: a branch's `Trigger:` or `Flow:`, or a remark.
    fn inner_field(&mut self, field: &Field, line: &Line) {
        let in_branches = self.section().is_some_and(Section::holds_branches);
        let in_flow = in_branches || self.section().is_some_and(Section::is_main);
        let value =
            |kind| Line { kind, text: field.value.clone(), indent: line.indent, ..Line::default() };
        match field.label {
            _ if !line.label.is_empty() && line.level().is_none() => self.content(line.clone()),
            Some(Label::Trigger | Label::Preconditions)
                if in_branches && !field.value.is_empty() =>
            {
                self.content(value(Kind::Trigger))
            }
            Some(Label::Flow) if in_branches && !field.tag.is_empty() => self.content(line.clone()),
            Some(Label::Flow | Label::Trigger | Label::Description) if in_branches => {
                self.value(value(Kind::Text))
            }
            Some(Label::Actors) => self.content(line.clone()),
            _ if in_flow && (in_branches || !line.bullet) => {
                self.content(Line { kind: Kind::Aside, ..line.clone() })
            }
            _ => self.content(line.clone()),
        }
    }

    fn open_section(&mut self, field: &Field, line: &Line) {
        let Some(open) = &mut self.open else { return };
        // A numbered scenario after the main one is another way through.
        let label = if field.label == Some(Label::Flow) && !field.tag.is_empty() && open.has_flow()
        {
            Some(Label::Extensions)
        } else {
            field.label
        };
        open.sections.push(Section {
            label,
            written: field.written.clone(),
            lines: Vec::new(),
            head: line.clone(),
        });
        let has_own_label =
            StepLabel(&line.label).leaves_a_step() || StepLabel(&line.label).is_named();
        if label.is_some_and(Label::holds_branches)
            && (!field.tag.is_empty() || has_own_label && !field.value.is_empty())
        {
            let text = if field.value.is_empty() { &field.written } else { &field.value };
            let tag = if has_own_label { &line.label } else { &field.tag };
            let label = if StepLabel(tag).number().is_some() { String::new() } else { tag.clone() };
            let kind = if text.ends_with('.') { Kind::Text } else { Kind::Heading(CAPTION) };
            return self.content(Line { label, ..Line::new(kind, text) });
        }
        self.value(Line { text: field.value.clone(), indent: line.indent, ..Line::default() });
    }

    /// What follows a label's colon is a line like any other.
    fn value(&mut self, line: Line) {
        let is_list = self.section().is_some_and(|section| {
            section.label.is_some_and(|label| is_core(label) || label == Label::BusinessRules)
        });
        let mut lines = Vec::new();
        match line.text.is_empty() {
            true => {}
            false if is_list => marks::read(line, self.language, &mut lines),
            false => lines.push(line),
        }
        lines.into_iter().for_each(|line| self.content(line));
    }
}

impl Name {
    /// Fills in what is missing.
    pub fn take_from(&mut self, other: &Self) {
        if self.id.is_empty() {
            self.id.clone_from(&other.id);
        }
        if self.title.is_empty() {
            self.title.clone_from(&other.title);
        }
    }
}
