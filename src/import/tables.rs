//! Unrolls tables into the lines that a reader would say aloud, so that nothing else knows of them.

use super::line::{Line, Origin};
use super::names::{self, Name};
use super::outline::{Block, Cell, LEVEL};
use super::rows::{self, Sides};
use crate::language::{ENGLISH, Label, Language, Phrases};
use crate::syntax::is_short;
use crate::text::Traced;
use crate::text::words::{self, COLONS};

/// A cell that is not empty.
pub struct Filled {
    pub column: usize,
    pub width: usize,
    pub lines: Vec<Line>,
    /// All of it, when that is short enough to be a label or a column's head.
    short: Traced,
    label: Option<Label>,
}

type Row = Vec<Filled>;

/// Tables inside cells are no deeper than the readers' limit on nesting.
pub fn unroll(blocks: &[Block], language: &Language) -> Vec<Line> {
    let mut out = Vec::with_capacity(blocks.len());
    for block in blocks {
        match block {
            Block::Line(line) => out.push(Line::of(line, language)),
            Block::Table(rows) => {
                let filled =
                    |row: &Vec<Cell>| row.iter().filter_map(|cell| fill(cell, language)).collect();
                let rows: Vec<Row> =
                    rows.iter().map(filled).filter(|row: &Row| !row.is_empty()).collect();
                Table {
                    language,
                    sides: None,
                    has_caption: false,
                    is_under_banner: false,
                    out: &mut out,
                }
                .read(&rows);
            }
        }
    }
    out
}

fn fill(cell: &Cell, language: &Language) -> Option<Filled> {
    const LONGEST_LABEL: usize = 80;
    let mut lines = unroll(&cell.blocks, language);
    let margin = lines.iter().map(|line| line.indent).min()?;
    lines.iter_mut().for_each(|line| line.indent -= margin);
    lines[0].wrapped = false;
    let mut short = Traced::default();
    if lines.len() <= 2
        && lines.iter().all(|line| line.text.len() <= LONGEST_LABEL && !line.is_aside())
    {
        for line in &lines {
            short.push_ours(if short.is_empty() { "" } else { " " });
            short.push_from(&line.text, line.words().trim_end_matches(COLONS).trim_end());
        }
    }
    let is_keyword = names::keyword(&short).is_some_and(|rest| words::key(rest).is_empty());
    let as_caption = Some(caption(&short, language)).filter(|it| it.value().is_empty());
    let label = match is_keyword {
        true if short.ends_with('#') => Some(Label::UseCaseId),
        true => Some(Label::UseCaseName),
        false => as_caption.and_then(|it| it.label()),
    };
    Some(Filled { column: cell.column, width: cell.width, lines, short, label })
}

fn caption(name: &Traced, language: &Language) -> Line {
    let mut text = Traced::ours("**");
    text.push_from(name, name);
    text.push_ours(":**");
    Line::new(text, Origin::Caption, language)
}

impl Filled {
    /// Whether it holds nothing but numbers such as `3` or `2a`.
    pub fn is_only_labels(&self) -> bool {
        self.lines.iter().all(|line| line.words().is_empty() && !line.is_aside())
    }

    /// Whether it could name a column or a field.
    fn is_name(&self) -> bool {
        is_short(&self.short) && !self.lines[0].is_item()
    }

    fn mentions(&self, language: &Language, pick: fn(&Language) -> Phrases) -> bool {
        let has =
            |language: &Language| words::find_phrases(&self.short, pick(language)).next().is_some();
        self.is_name() && (has(language) || has(ENGLISH))
    }
}

struct Table<'a> {
    language: &'a Language,
    sides: Option<Sides>,
    /// Whether a caption has come, which the cells after it are indented under.
    has_caption: bool,
    /// Whether that caption spans the table, so that the rows below it are the entries of its list.
    is_under_banner: bool,
    out: &'a mut Vec<Line>,
}

impl Table<'_> {
    fn read(&mut self, rows: &[Row]) {
        let opens_field = |row: &Row| row[0].label.is_some() && row[0].column == 0;
        let has_fields = rows.iter().skip(1).any(opens_field);
        let mut at = 0;
        while let Some(row) = rows.get(at) {
            at += 1;
            if self.is_under_banner && heads_entries(row) {
                self.keep(row);
                continue;
            }
            let is_head = rows.get(at).is_some_and(|next| !opens_field(next));
            if is_head && self.heads_steps(row) {
                continue;
            }
            if is_head && heads_records(row) {
                return self.records(row, &rows[at..]);
            }
            if is_head && heads_fields(row, has_fields) && !self.ends_in_steps(row) {
                let count = rows[at..].iter().take_while(|row| !opens_field(row)).count();
                self.columns(row, &rows[at..at + count]);
                at += count;
            } else if at == 1 && is_head && !has_fields && self.heads_list(row) {
                self.keep(row);
                row.iter()
                    .take(1)
                    .filter(|cell| cell.label.is_some_and(Label::holds_branches))
                    .for_each(|cell| self.caption(cell));
            } else if at == 1 && has_fields && row[0].label.is_none() {
                self.title_row(row);
            } else {
                self.fields(row, has_fields);
            }
        }
    }

    /// In "Extensions, Step, Branching action" only the first is a field.
    fn ends_in_steps(&self, row: &Row) -> bool {
        matches!(&row[..], [_, step, action]
            if step.mentions(self.language, |it| it.step_words)
                && action.mentions(self.language, |it| it.document.actions))
    }

    /// "Condition, Handling" or "Actor, Role" only names the columns of a list.
    fn heads_list(&self, row: &Row) -> bool {
        let is_word = |cell: &Filled| {
            cell.label.is_some() || cell.is_name() && cell.short.split(' ').count() <= 3
        };
        let is_known = |cell: &Filled| {
            cell.label.is_some() || cell.mentions(self.language, |it| it.document.actions)
        };
        row.len() > 1
            && row.iter().filter(|cell| !cell.short.is_empty()).all(is_word)
            && row.iter().any(is_known)
            && !row[0].is_only_labels()
    }

    /// Keeps the names of columns, which count for nothing.
    fn keep(&mut self, cells: &[Filled]) {
        self.out.push(Line::new(joined(cells, " | "), Origin::Heads, self.language));
    }

    /// The first row of a table of fields is its title, or only says "Field" and "Value".
    fn title_row(&mut self, row: &Row) {
        let mut text = Traced::ours("**");
        let all = joined(row, " ");
        text.push_from(&all, &all);
        text.push_ours("**");
        let line = Line::new(text, Origin::Text, self.language);
        if row.len() == 1 && row[0].lines.len() > 1 {
            self.values(row);
        } else if row.len() == 1 || Name::declared(&line, self.language).is_some() {
            self.out.push(line);
        } else if row.iter().any(|cell| cell.short.is_empty() || cell.short.contains(' ')) {
            self.fields(row, true);
        } else {
            self.keep(row);
        }
    }

    fn is_caption(&self, cell: &Filled, has_fields: bool) -> bool {
        match cell.label {
            Some(label) => {
                self.sides.is_none() || label != Label::Actors && !cell.lines[0].is_item()
            }
            None => {
                has_fields
                    && !self.is_under_banner
                    && self.sides.is_none()
                    && cell.column == 0
                    && cell.is_name()
                    && !cell.short.contains(COLONS)
            }
        }
    }

    fn fields(&mut self, mut cells: &[Filled], has_fields: bool) {
        while let [first, rest @ ..] = cells {
            if self.has_caption && rest.len() == 1 && self.heads_steps(cells) {
                return;
            }
            if !self.is_caption(first, has_fields) || first.label.is_none() && rest.is_empty() {
                return self.values(cells);
            }
            self.caption(first);
            let holds_list = |label: Label| label.holds_steps() || label.holds_conditions();
            self.is_under_banner =
                rest.is_empty() && first.width > 1 && first.label.is_some_and(holds_list);
            if self.heads_steps(rest) {
                return;
            }
            // A row may hold several fields: label, value, label, value.
            let is_next =
                |at: &usize| rest[*at].label.is_some() && (*at > 0 || rest.len() % 2 == 0);
            let end = (0..rest.len().saturating_sub(1)).find(is_next).unwrap_or(rest.len());
            self.values(&rest[..end]);
            cells = &rest[end..];
        }
    }

    fn caption(&mut self, cell: &Filled) {
        if !cell.label.is_some_and(Label::holds_branches) {
            self.sides = None;
        }
        let name = match cell.label {
            Some(label @ (Label::UseCaseName | Label::UseCaseId))
                if names::keyword(&cell.short).is_some() =>
            {
                &Traced::ours(ENGLISH.spelling(label))
            }
            _ => &cell.short,
        };
        self.out.push(caption(name, self.language));
        self.has_caption = true;
    }

    /// Takes a row such as "Step, Action" or "Actor, System".
    fn heads_steps(&mut self, cells: &[Filled]) -> bool {
        let language = self.language;
        let is_action = |cell: &Filled| cell.mentions(language, |it| it.document.actions);
        let is_bare = |cell: &Filled| {
            is_action(cell) || !cell.short.contains(' ') && cell.short.chars().count() <= 12
        };
        let is_system = |cell: &Filled| cell.mentions(language, |it| it.system) && is_bare(cell);
        let is_step = |cell: &Filled| cell.mentions(language, |it| it.step_words);
        let is_number = |cell: &Filled| {
            is_step(cell) && !cell.mentions(language, |it| it.pronouns) && !is_system(cell)
                || cell.label == Some(Label::UseCaseId)
        };
        let named: Vec<&Filled> = cells.iter().filter(|cell| !is_number(cell)).collect();
        let could_be_actor = |cell: &&&Filled| {
            let is_other = |label: Label| {
                label.holds_branches()
                    || matches!(
                        label,
                        Label::Note | Label::UseCaseName | Label::MainScenario | Label::Trigger
                    )
            };
            !is_system(cell) && cell.is_name() && !cell.label.is_some_and(is_other)
        };
        let sides = named
            .iter()
            .find(could_be_actor)
            .zip(named.iter().find(|cell| is_system(cell)))
            .filter(|_| named.len() <= 3);
        let opens_with_step = cells.first().is_some_and(|cell| is_step(cell) && is_bare(cell));
        let is_list = opens_with_step
            && named.iter().any(|cell| is_action(cell))
            && named.iter().all(|cell| is_short(&cell.short));
        let has_number = cells.iter().any(Filled::is_only_labels);
        if has_number || sides.is_none() && !is_list {
            return false;
        }
        self.sides =
            sides.map(|(actor, system)| Sides::new(actor, system, self.out)).or(self.sides.take());
        self.keep(cells);
        let label = Traced::ours(&format!("{}:", language.spelling(Label::Flow)));
        self.push([Line::new(label, Origin::Steps, language)]);
        true
    }

    fn values(&mut self, cells: &[Filled]) {
        let lines = match &mut self.sides {
            Some(sides) => sides.turns(cells, self.language),
            None => rows::read(cells, self.language),
        };
        self.push(lines);
    }

    fn push(&mut self, lines: impl IntoIterator<Item = Line>) {
        for mut line in lines {
            if self.has_caption {
                line.indent += LEVEL;
                line.origin = if line.origin == Origin::Text { Origin::Value } else { line.origin };
            }
            self.out.push(line);
        }
    }

    /// Each column is one field, with its label on top.
    fn columns(&mut self, heads: &Row, rows: &[Row]) {
        for (index, head) in heads.iter().enumerate() {
            let end = heads.get(index + 1).map_or(usize::MAX, |next| next.column);
            let mut cells = rows
                .iter()
                .flatten()
                .filter(|cell| (head.column..end).contains(&cell.column))
                .peekable();
            if cells.peek().is_some() {
                self.caption(head);
                self.push(cells.flat_map(|cell| cell.lines.iter().cloned()));
            }
        }
    }

    /// A row is a use case. One with no name carries on the row above.
    fn records(&mut self, heads: &Row, rows: &[Row]) {
        for record in
            rows.chunk_by(|_, next| next[0].column > heads[0].column && !names_record(heads, next))
        {
            self.out.push(Line::new(Traced::default(), Origin::Record, self.language));
            self.columns(heads, record);
        }
    }
}

fn joined(cells: &[Filled], joint: &str) -> Traced {
    let mut text = Traced::default();
    for line in cells.iter().flat_map(|cell| &cell.lines) {
        text.push_ours(if text.is_empty() { "" } else { joint });
        text.push_from(&line.text, line.written());
    }
    text
}

fn names_record(heads: &Row, row: &Row) -> bool {
    let mut names = heads.iter().filter(|head| head.label == Some(Label::UseCaseName));
    names.any(|head| row.iter().any(|cell| cell.column == head.column))
}

/// "Title, Description" over the rows of a list.
fn heads_entries(row: &Row) -> bool {
    let is_head = |cell: &Filled| {
        matches!(
            cell.label,
            Some(Label::UseCaseName | Label::UseCaseId | Label::Description | Label::Trigger)
        )
    };
    row.len() > 1 && row.iter().all(is_head)
}

/// Labels side by side, with their values in the rows below.
fn heads_fields(row: &Row, has_fields: bool) -> bool {
    use Label::*;
    let has = |label| row.iter().any(|cell| cell.label == Some(label));
    row.len() > 1
        && row.iter().all(|cell| cell.label.is_some())
        && row[0].label != row[1].label
        && (has_fields || has(MainScenario) || has(Preconditions))
}

/// Each row says something about one use case. A table of names alone is a list of contents.
fn heads_records(row: &Row) -> bool {
    use Label::*;
    let has = |labels: &[Label]| {
        row.iter().any(|cell| cell.label.is_some_and(|label| labels.contains(&label)))
    };
    let names_use_cases = row.iter().any(|cell| names::keyword(&cell.short).is_some());
    row.iter().all(|cell| !cell.short.is_empty())
        && (has(&[UseCaseName]) || has(&[UseCaseId]) && row.len() > 3)
        && (names_use_cases || has(&[MainScenario, Flow, Preconditions, Postconditions]))
        && has(&[MainScenario, Flow, Preconditions, Postconditions, Description])
}
