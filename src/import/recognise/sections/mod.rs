//! Finds where each use case starts and ends, and which lines belong to which of its fields.

mod limits;
mod titles;

use super::labels::{self, Field, Name, Sign};
use super::marks;
use crate::import::recognise::old::{Kind, Line};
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
    let signs = signs(lines, language);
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
        if let Some(above) = at.checked_sub(1).filter(|&above| splitter.leads_name(above)) {
            splitter.content(Line { kind: Kind::Aside, ..lines[above].clone() });
        }
        if let Some(level) = line.level() {
            splitter.headings.retain(|above| rank(above) < level);
            splitter.headings.push(line);
        }
    }
    splitter.close();
    splitter.done
}

/// The "UC-3" beside a label is that field's value, and starts nothing.
fn signs(lines: &[Line], language: &Language) -> Vec<Sign> {
    let mut signs: Vec<Sign> = lines.iter().map(|line| labels::sign(line, language)).collect();
    for at in 1..signs.len() {
        let [Sign::Field(field), sign @ Sign::Name(_)] = &mut signs[at - 1..=at] else { continue };
        if matches!(field.label, Some(Label::UseCaseId | Label::UseCaseName))
            && field.value.is_empty()
        {
            *sign = Sign::None;
        }
    }
    signs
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
            _ if self.leads_name(self.at) => {}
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

    /// A label inside a section: a branch's `Trigger:` or `Flow:`, or a remark.
    fn inner_field(&mut self, field: &Field, line: &Line) {
        let in_branches = self.section().is_some_and(Section::holds_branches);
        let in_flow = in_branches || self.section().is_some_and(Section::is_main);
        let value =
            |kind| Line { kind, text: field.value.clone(), indent: line.indent, ..Line::default() };
        match field.label {
            _ if !line.label.is_empty() && (line.level().is_none() || !in_branches) => {
                self.content(line.clone())
            }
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
