//! Finds the part of a document that each use case takes up. What its lines mean is left to the
//! recogniser; labels are looked at here only to see where one use case ends and the next begins.

mod alike;
mod declared;
mod fields;
mod titles;

use std::ops::Range;

use super::line::{Line, Origin};
use super::names::{self, Name};
use crate::language::{Label, Language};
use crate::syntax::{is_short, is_use_case_id};
use fields::field;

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
    /// Whether its first line does.
    pub title_says_so: bool,
    /// Whether its title is a heading or the like, and not an entry in a list.
    pub stands_out: bool,
    /// Whether it is under a heading such as "Use cases".
    pub is_listed: bool,
    /// Whether the file's name says that it holds use cases.
    pub is_in_own_file: bool,
    /// Whether it is under a heading such as "Test cases" instead.
    pub is_among_tests: bool,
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

    /// Whether it is the opening of a chapter such as "Use cases".
    fn is_chapter(&self) -> bool {
        !self.is_declared && names::heads_several(&self.name.title)
    }

    fn field_rank(&self) -> Option<u8> {
        self.fields.iter().take(REACH).map(|field| field.rank).min()
    }
}

struct Finder<'a> {
    language: &'a Language,
    lines: &'a [Line],
    names: &'a [Option<Name>],
    /// The lines that an earlier pass has shown to be titles, in order.
    titles: &'a [usize],
    /// Those that it has shown to be labels.
    labels: &'a [usize],
    file_name: &'a str,
    /// Whether the whole document is about use cases.
    is_listed: bool,
    at: usize,
    /// The headings above the line in hand, outermost first.
    headings: Vec<usize>,
    /// Whether a plain line such as "Use cases" has come since the last of them.
    is_listing: bool,
    done: Vec<Section>,
    open: Option<Section>,
}

/// The file's name may say what the whole document is about.
pub fn find(lines: &[Line], file_name: &str, language: &Language) -> Vec<Section> {
    let names: Vec<_> = lines.iter().map(|line| Name::declared(line, language)).collect();
    let is_listed = names::is_about_use_cases(file_name);
    let pass = |titles, labels| {
        let (headings, done) = (Vec::new(), Vec::new());
        let (names, at, is_listing, open) = (&names, 0, false, None);
        Finder {
            language,
            lines,
            names,
            titles,
            labels,
            file_name,
            is_listed,
            at,
            headings,
            is_listing,
            done,
            open,
        }
        .run()
    };
    let sections = pass(&[], &[]);
    let labels = alike::false_titles(&sections, lines);
    let sections = if labels.is_empty() { sections } else { pass(&[], &labels) };
    let mut titles = alike::overlooked_titles(&sections, lines, language);
    titles.retain(|at| labels.binary_search(at).is_err());
    if titles.is_empty() { sections } else { pass(&titles, &labels) }
}

/// The whole of a file that is named for one use case, under its first heading.
pub fn whole(lines: &[Line], file_name: &str, language: &Language) -> Option<Section> {
    if !names::is_file_of_one(file_name) || names::is_about_tests(file_name, language) {
        return None;
    }
    let start = lines.iter().position(|line| !line.is_aside())?;
    let title = Some(&lines[start]).filter(|it| it.stands_out() && field(it).is_none());
    Some(Section {
        name: title.map(|it| Name::of_title(&it.text, it.words())).unwrap_or_default(),
        lines: start..lines.len(),
        naming: title.map(|_| start).into_iter().collect(),
        is_declared: true,
        ..Section::default()
    })
}

fn rank(line: &Line) -> u8 {
    line.level().unwrap_or(if line.origin == Origin::Caption { CAPTION } else { PROSE })
}

fn is_name(label: Label) -> bool {
    matches!(label, Label::UseCaseId | Label::UseCaseName)
}

impl Finder<'_> {
    fn run(mut self) -> Vec<Section> {
        for (at, line) in self.lines.iter().enumerate() {
            self.at = at;
            self.read(line);
            if let Some(open) = &mut self.open {
                open.lines.end = at + 1;
            }
            self.note_heading(line);
        }
        self.close();
        self.done
    }

    fn note_heading(&mut self, line: &Line) {
        if let Some(level) = line.level() {
            self.headings.retain(|&above| rank(&self.lines[above]) < level);
            self.headings.push(self.at);
            self.is_listing = false;
        } else if !self.is_listing && !line.is_aside() && self.names[self.at].is_none() {
            self.is_listing = is_short(line.words())
                && field(line).is_none_or(|label| label == Label::Description)
                && names::is_about_use_cases(line.words());
        }
    }

    fn read(&mut self, line: &Line) {
        match (&self.names[self.at], field(line)) {
            _ if line.is_aside() => {}
            _ if line.origin == Origin::Record => self.start(Name::default(), false, line),
            _ if self.awaited().is_some()
                && (field(line).is_none() || line.origin == Origin::Value) =>
            {
                self.take_name(line, line.written())
            }
            (Some(name), _) if !self.is_list_entry(line) => self.declared(name, line),
            (_, Some(label)) => self.field(label, line),
            _ if self.labels.binary_search(&self.at).is_ok() => {}
            _ if self.titles.binary_search(&self.at).is_ok() => self.title(line),
            _ if line.level().is_some() => self.heading(line),
            _ if self.is_title(line) || self.is_next_section(line) => self.title(line),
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
            lines: self.at..self.at,
            naming: vec![self.at],
            is_declared,
            title_says_so: is_declared || is_use_case_id(&name.id),
            name,
            stands_out: title.stands_out() || title.origin == Origin::Record,
            scope: title
                .level()
                .or(parent.map(|parent| rank(&self.lines[parent])))
                .unwrap_or(CAPTION - 1),
            is_listed: self.is_listed(title) || names::is_about_use_cases(title.words()),
            is_in_own_file: self.is_listed,
            is_among_tests: self.is_among_tests(title),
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
        self.is_listed
            || self.is_listing && title.level().is_none()
            || above.any(|above| names::is_about_use_cases(above.words()))
    }

    /// The nearest title that speaks of use cases or of tests decides.
    fn is_among_tests(&self, title: &Line) -> bool {
        let above = self
            .headings
            .iter()
            .rev()
            .map(|&at| &self.lines[at])
            .filter(|it| rank(it) < rank(title));
        let mut titles =
            [title.words()].into_iter().chain(above.map(Line::words)).chain([self.file_name]);
        let is_about_tests = |title| names::is_about_tests(title, self.language);
        titles
            .find(|title| is_about_tests(title) || names::is_about_use_cases(title))
            .is_some_and(is_about_tests)
    }

    /// The lines after the one in hand that say something.
    fn below(&self) -> impl Iterator<Item = &Line> + Clone {
        self.lines[self.at + 1..].iter().take(REACH).filter(|line| !line.is_aside())
    }

    fn last_field(&self) -> Option<Field> {
        self.open.as_ref()?.fields.last().copied()
    }

    fn has_flow(&self) -> bool {
        let is_filled = |it: &Field| {
            it.line + 1 < self.at
                && field(&self.lines[it.line + 1]).is_none_or(|it| !it.holds_branches())
                || !self.lines[it.line].value().is_empty()
        };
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
}
