//! Unrolls tables into the lines that a reader would say aloud, so that nothing else knows of them.

use super::labels;
use super::marks;
use crate::import::recognise::old::{Block, Cell, Kind, Line, Side};
use crate::language::{ENGLISH, Label, Language};
use crate::text::words::{self, COLONS};

/// A cell that is not empty.
struct Filled {
    column: usize,
    width: usize,
    lines: Vec<Line>,
    /// All of it, when that is short enough to be a label or a column's head.
    short: String,
    label: Option<Label>,
}

type Row = Vec<Filled>;

/// The columns of a dialogue.
#[derive(Clone, Copy)]
struct Sides {
    actor: usize,
    system: usize,
}

/// Tables inside cells are no deeper than the readers' limit on nesting.
pub fn unroll(blocks: Vec<Block>, language: &Language) -> Vec<Line> {
    let mut out = Vec::new();
    for block in blocks {
        match block {
            Block::Line(line) => marks::read(line, language, &mut out),
            Block::Table(rows) => {
                let filled = |row: Vec<Cell>| {
                    row.into_iter().filter_map(|cell| fill(cell, language)).collect()
                };
                let rows: Vec<Row> =
                    rows.into_iter().map(filled).filter(|row: &Row| !row.is_empty()).collect();
                Table { language, sides: None, out: &mut out }.read(&rows);
            }
        }
    }
    out
}

fn fill(cell: Cell, language: &Language) -> Option<Filled> {
    let mut lines = unroll(cell.blocks, language);
    let margin = lines.iter().map(|line| line.indent).min()?;
    lines.iter_mut().for_each(|line| line.indent -= margin);
    let is_short =
        lines.len() <= 2 && lines.iter().all(|line| line.text.len() <= 80 && !line.is_aside());
    let parts: Vec<&str> =
        lines.iter().filter(|_| is_short).map(|line| line.text.as_str()).collect();
    let short = parts.join(" ").trim_end_matches(COLONS).trim().to_owned();
    let is_keyword = labels::keyword(&short).is_some_and(|rest| words::key(rest).is_empty());
    let label =
        if is_keyword { Some(Label::UseCaseName) } else { labels::meaning(&short, true, language) };
    Some(Filled { column: cell.column, width: cell.width, lines, short, label })
}

impl Filled {
    fn is_only_labels(&self) -> bool {
        self.lines.iter().all(|line| line.text.is_empty())
    }

    fn text(&self) -> String {
        self.lines.iter().map(Line::whole).collect::<Vec<_>>().join(" ")
    }
}

struct Table<'a> {
    language: &'a Language,
    sides: Option<Sides>,
    out: &'a mut Vec<Line>,
}

impl Table<'_> {
    fn read(&mut self, rows: &[Row]) {
        let opens_field = |row: &Row| row[0].label.is_some() && row[0].column == 0;
        let has_fields = rows.iter().skip(1).any(opens_field);
        let mut at = 0;
        while let Some(row) = rows.get(at) {
            at += 1;
            let is_head = rows.get(at).is_some_and(|next| !opens_field(next));
            if is_head && self.heads_steps(row) {
                continue;
            }
            if is_head && heads_records(row) {
                return self.records(row, &rows[at..]);
            }
            if is_head && heads_fields(row, has_fields) {
                let count = rows[at..].iter().take_while(|row| !opens_field(row)).count();
                self.columns(row, &rows[at..at + count]);
                at += count;
            } else if at == 1 && is_head && !has_fields && self.heads_list(row) {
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

    /// "Condition, Handling" or "Actor, Role" only names the columns of a list.
    fn heads_list(&self, row: &Row) -> bool {
        let is_word = |cell: &Filled| {
            !cell.lines[0].is_item()
                && labels::is_short(&cell.short)
                && cell.short.split(' ').count() <= 3
        };
        let is_known = |cell: &Filled| {
            cell.label.is_some()
                || words::find_phrases(&cell.short, self.language.document.actions).next().is_some()
        };
        row.len() > 1 && row.iter().all(is_word) && row.iter().any(is_known)
    }

    /// The first row of a table of fields is its title, or only says "Field" and "Value".
    fn title_row(&mut self, row: &Row) {
        let text = row.iter().map(Filled::text).collect::<Vec<_>>().join(" ");
        let line = Line { bold: text.clone(), ..Line::new(Kind::Text, &text) };
        if row.len() == 1 && row[0].lines.len() > 1 {
            self.values(row);
        } else if row.len() == 1
            || matches!(labels::sign(&line, self.language), labels::Sign::Name(_))
        {
            self.out.push(line);
        } else if row.iter().any(|cell| cell.short.is_empty() || cell.short.contains(' ')) {
            self.fields(row, true);
        }
    }

    fn fields(&mut self, mut cells: &[Filled], has_fields: bool) {
        let is_caption = |cell: &Filled, sides: Option<Sides>| match cell.label {
            Some(label) => sides.is_none() || label != Label::Actors && !cell.lines[0].is_item(),
            None => {
                has_fields
                    && sides.is_none()
                    && cell.column == 0
                    && !cell.lines[0].is_item()
                    && !cell.short.contains(COLONS)
                    && labels::is_short(&cell.short)
            }
        };
        while let [first, rest @ ..] = cells {
            if !is_caption(first, self.sides) || first.label.is_none() && rest.is_empty() {
                return self.values(cells);
            }
            self.caption(first);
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
        let is_keyword =
            labels::keyword(&cell.short).is_some_and(|rest| words::key(rest).is_empty());
        let written = if is_keyword { ENGLISH.spelling(Label::UseCaseName) } else { &cell.short };
        self.out.push(Line::new(Kind::Caption, written));
    }

    /// Takes a row such as "Step, Action" or "Actor, System".
    fn heads_steps(&mut self, cells: &[Filled]) -> bool {
        let languages = [self.language, ENGLISH];
        let has = |cell: &Filled, pick: fn(&Language) -> &'static [&'static str]| {
            let is_head = labels::is_short(&cell.short) && !cell.lines[0].is_item();
            is_head
                && languages
                    .iter()
                    .any(|it| words::find_phrases(&cell.short, pick(it)).next().is_some())
        };
        let is_number = |cell: &Filled| {
            has(cell, |it| it.step_words)
                && !has(cell, |it| it.pronouns)
                && !has(cell, |it| it.system)
                || cell.label == Some(Label::UseCaseId)
        };
        let is_action = |cell: &Filled| has(cell, |it| it.document.actions);
        let is_bare = |cell: &Filled| {
            is_action(cell) || !cell.short.contains(' ') && cell.short.chars().count() <= 12
        };
        let named: Vec<&Filled> = cells.iter().filter(|cell| !is_number(cell)).collect();
        let system = named.iter().find(|cell| {
            has(cell, |it| it.system) && is_bare(cell)
                || words::key(&cell.short).starts_with("system") && is_bare(cell)
        });
        let is_other = |cell: &&&Filled| {
            system.is_some_and(|system| system.column != cell.column)
                && labels::is_short(&cell.short)
        };
        let actor = named.iter().find(is_other).filter(|cell| {
            cell.label.is_none_or(|label| !matches!(label, Label::Note | Label::UseCaseName))
        });
        let actor = actor.filter(|cell| {
            !cell.label.is_some_and(|label| label.holds_branches() || label == Label::MainScenario)
        });
        if let (Some(actor), Some(system), ..=3) = (actor, system, named.len()) {
            self.sides = Some(Sides { actor: actor.column, system: system.column });
            self.out.push(Line::new(Kind::Dialogue, ""));
            return true;
        }
        let is_step_word =
            cells.first().is_some_and(|cell| has(cell, |it| it.step_words) && is_bare(cell));
        let heads_list = is_step_word
            && named.iter().any(|cell| is_action(cell))
            && named.iter().all(|cell| labels::is_short(&cell.short));
        if heads_list {
            self.out.push(Line::new(Kind::Dialogue, ""));
        }
        heads_list
    }

    fn values(&mut self, cells: &[Filled]) {
        let mut lines: Vec<Line> = Vec::new();
        let mut numbers: &[Line] = &[];
        let texts = cells.iter().filter(|cell| !cell.is_only_labels()).count();
        for cell in cells {
            if cell.is_only_labels() && texts > 0 {
                numbers = &cell.lines;
                continue;
            }
            let mut own = cell.lines.clone();
            for (line, number) in own.iter_mut().zip(std::mem::take(&mut numbers)) {
                line.text = line.whole();
                line.label.clone_from(&number.label);
            }
            let spans_both = |sides: &Sides| {
                [sides.actor, sides.system]
                    .iter()
                    .all(|side| (cell.column..cell.column + cell.width).contains(side))
            };
            let joins = !own[0].is_item()
                && !own[0].is_aside()
                && !self.holds_field(cell)
                && !self.holds_field(&cells[0]);
            match (self.sides.filter(|sides| !spans_both(sides)), lines.last_mut()) {
                (Some(sides), _) => {
                    let is_system = (cell.column >= sides.system.max(sides.actor))
                        == (sides.system > sides.actor);
                    let side = if is_system { Side::System } else { Side::Actor };
                    own.iter_mut().for_each(|line| line.side = Some(side));
                    own[0].wrapped = false;
                }
                (None, Some(last)) if joins => {
                    let joint = if last.kind == Kind::Row { " | " } else { ": " };
                    last.text =
                        [last.text.trim_end_matches(COLONS), joint, &own.remove(0).text].concat();
                    last.kind = Kind::Row;
                }
                _ => {}
            }
            lines.append(&mut own);
        }
        if self.sides.is_some() {
            interleave(&mut lines);
        }
        self.out.append(&mut lines);
    }

    /// Some templates put a label and its value in one cell, and several such cells in a row.
    fn holds_field(&self, cell: &Filled) -> bool {
        let written = cell.lines[0].text.split_once(COLONS).map(|(written, _)| written);
        written.is_some_and(|written| {
            labels::keyword(written).is_some()
                || labels::meaning(written, true, self.language).is_some()
        })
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
                self.out.extend(cells.flat_map(|cell| cell.lines.iter().cloned()));
            }
        }
    }

    /// A row is a use case. One with no name carries on the row above.
    fn records(&mut self, heads: &Row, rows: &[Row]) {
        for record in
            rows.chunk_by(|_, next| next[0].column > heads[0].column && !names_record(heads, next))
        {
            self.out.push(Line::new(Kind::Record, ""));
            self.columns(heads, record);
        }
    }
}

fn names_record(heads: &Row, row: &Row) -> bool {
    let mut names = heads.iter().filter(|head| head.label == Some(Label::UseCaseName));
    names.any(|head| row.iter().any(|cell| cell.column == head.column))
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

/// A table of names and descriptions alone is a list of contents.
fn heads_records(row: &Row) -> bool {
    use Label::*;
    let has = |labels: &[Label]| {
        row.iter().any(|cell| cell.label.is_some_and(|label| labels.contains(&label)))
    };
    row.iter().all(|cell| !cell.short.is_empty())
        && (has(&[UseCaseName]) || has(&[UseCaseId]) && row.len() > 3)
        && has(&[MainScenario, Flow, Preconditions, Postconditions])
}

/// Two cells side by side may hold steps 1, 3 and 2, 4.
fn interleave(lines: &mut Vec<Line>) {
    let mut number = 0;
    let mut keyed: Vec<(u32, Line)> = Vec::new();
    for line in lines.drain(..) {
        number = line.number().filter(|_| line.indent == 0).unwrap_or(number);
        keyed.push((number, line));
    }
    keyed.sort_by_key(|&(number, _)| number);
    lines.extend(keyed.into_iter().map(|(_, line)| line));
}
