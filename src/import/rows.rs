//! The lines that one row of a table gives: an entry of a list, or the turns of a dialogue.

use super::line::{Line, Origin};
use super::names;
use super::outline::LEVEL;
use super::tables::Filled;
use crate::language::{Label, Language};
use crate::syntax::is_short;
use crate::text::Traced;
use crate::text::words::{self, COLONS};

/// "2a | The card is lost | The system refuses" is `2a. The card is lost: The system refuses`.
pub fn read(cells: &[Filled], language: &Language) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let opens_with_field = cells.first().is_some_and(|cell| holds_field(&cell.lines[0]));
    for (_, mut own) in numbered(cells, language) {
        let joins =
            !own[0].is_item() && !own[0].is_aside() && !holds_field(&own[0]) && !opens_with_field;
        // A cell may open with its own title, such as "System".
        let has_title = own.len() > 1 && own[0].stands_out();
        if let Some(last) = lines.last_mut().filter(|last| joins && !has_title && !last.is_aside())
        {
            *last = join(last, &own.remove(0), language);
            own.iter_mut().for_each(|line| line.indent += LEVEL);
        } else if has_title {
            own.iter_mut().for_each(|line| line.indent = line.indent.min(LEVEL / 2));
        }
        lines.append(&mut own);
    }
    lines
}

/// Some templates put a label and its value in one cell, and several such cells in a row.
fn holds_field(line: &Line) -> bool {
    line.text.contains(COLONS) && (line.label().is_some() || names::keyword(line.words()).is_some())
}

fn join(first: &Line, second: &Line, language: &Language) -> Line {
    let mut text = Traced::ours(if first.is_item() { "" } else { "- " });
    let plain = if first.lexed.bullet.is_empty() { first.written() } else { &first.text };
    plain.trim_end_matches(COLONS).split("**").for_each(|part| text.push_from(&first.text, part));
    text.push_ours(if first.origin == Origin::Row { " | " } else { ": " });
    text.push_from(&second.text, second.written());
    first.with_text(text, Origin::Row, language)
}

/// The lines of each cell with text. A cell that holds only numbers gives them to the text beside it.
fn numbered<'a>(cells: &'a [Filled], language: &Language) -> Vec<(&'a Filled, Vec<Line>)> {
    let (numbers, texts): (Vec<&Filled>, Vec<&Filled>) =
        cells.iter().partition(|cell| cell.is_only_labels());
    let mut all: Vec<_> = texts.iter().map(|&cell| (cell, cell.lines.clone())).collect();
    for cell in numbers {
        let beside = texts
            .iter()
            .position(|text| text.column > cell.column)
            .or((texts.len() == 1).then_some(0));
        match beside.filter(|&at| !all[at].1[0].is_item() && cell.lines.len() <= all[at].1.len()) {
            Some(at) => all[at]
                .1
                .iter_mut()
                .zip(&cell.lines)
                .for_each(|(line, number)| *line = with_number(line, number, language)),
            None => all.insert(0, (cell, cell.lines.clone())),
        }
    }
    all
}

fn with_number(line: &Line, number: &Line, language: &Language) -> Line {
    let mut text = number.text.part(number.step_label().0);
    text.push_ours(". ");
    text.push_from(&line.text, &line.text);
    line.with_text(text, line.origin, language)
}

/// The columns of a dialogue.
pub struct Sides {
    actor: usize,
    system: usize,
    /// The actors as the document has last listed them.
    actors: String,
    turns: usize,
}

impl Sides {
    pub fn new(actor: &Filled, system: &Filled, above: &[Line]) -> Self {
        const REACH: usize = 60;
        let near = &above[above.len().saturating_sub(REACH)..];
        let field = near.iter().rposition(|line| {
            line.label() == Some(Label::Actors)
                && line.text.contains(COLONS)
                && line.origin != Origin::Row
        });
        let listed = field.and_then(|at| {
            Some(near[at].value()).filter(|it| !it.is_empty()).or(near.get(at + 1).map(Line::words))
        });
        let actors = listed.unwrap_or_default().to_owned();
        Self { actor: actor.column, system: system.column, actors, turns: 0 }
    }

    /// Each turn is a step however it is numbered, so each gets a bullet.
    pub fn turns(&mut self, cells: &[Filled], language: &Language) -> Vec<Line> {
        let covers =
            |cell: &Filled, column| (cell.column..cell.column + cell.width).contains(&column);
        let opens_branch = cells.first().is_some_and(|it| {
            it.lines[0].label().is_some_and(Label::holds_branches) && !it.lines[0].is_item()
        });
        if opens_branch
            || cells.iter().any(|cell| covers(cell, self.actor) && covers(cell, self.system))
        {
            self.turns = 0;
            return read(cells, language);
        }
        if let Some(step) = self.numbered_row(cells, language) {
            return step;
        }
        // Two cells side by side may hold steps 1, 3 and 2, 4.
        let (mut keyed, mut number) = (Vec::new(), 0);
        for (cell, lines) in numbered(cells, language) {
            let is_system = self.is_system(cell);
            for line in lines.iter().filter(|line| !line.words().is_empty() || line.is_aside()) {
                number = line.step_label().number().filter(|_| line.indent == 0).unwrap_or(number);
                let is_turn = is_turn(line, &lines[0], language);
                keyed.push((
                    number,
                    if is_turn {
                        self.turn(line, is_system, language)
                    } else {
                        Line { indent: line.indent + LEVEL, ..line.clone() }
                    },
                ));
            }
        }
        keyed.sort_by_key(|&(number, _)| number);
        keyed.into_iter().map(|(_, line)| line).collect()
    }

    fn is_system(&self, cell: &Filled) -> bool {
        (cell.column >= self.system.max(self.actor)) == (self.system > self.actor)
    }

    /// A row with one number is one step. The system's answer stands under it, after an arrow.
    fn numbered_row(&mut self, cells: &[Filled], language: &Language) -> Option<Vec<Line>> {
        let [number, texts @ ..] = cells else { return None };
        let is_numbered = |cell: &Filled| cell.lines.iter().any(|it| !it.step_label().0.is_empty());
        let has_one_number =
            number.is_only_labels() && number.lines.len() == 1 && !texts.iter().any(is_numbered);
        if !has_one_number || !texts.iter().skip(1).all(|it| self.is_system(it)) {
            return None;
        }
        let mut lines = Vec::new();
        for (cell, own) in numbered(cells, language) {
            lines.push(match lines.is_empty() {
                true => self.turn(&own[0], self.is_system(cell), language),
                false => answer(&own[0], language),
            });
            lines
                .extend(own[1..].iter().map(|it| Line { indent: it.indent + LEVEL, ..it.clone() }));
        }
        Some(lines)
    }

    /// Only the column says whose step it is, so that has to be put in words.
    fn turn(&mut self, line: &Line, is_system: bool, language: &Language) -> Line {
        let lexer = line.lexer(language);
        let text = line.lexed.text;
        let subject = lexer.without_article(text);
        let first = words::words(subject).next().map_or("", |word| word.of(subject));
        let is_listed =
            words::words(&self.actors).any(|word| language.same_word(word.of(&self.actors), first));
        let names_actor = is_listed || lexer.is_about(text, &[]);
        self.turns += 1;
        let mut turn = Traced::ours("- ");
        match line.step_label().0 {
            "" => turn.push_ours(&self.turns.to_string()),
            label => turn.push_from(&line.text, label),
        }
        turn.push_ours(". ");
        if is_system == names_actor
            && lexer.control(text).is_none()
            && !line.step_label().is_of_branch()
        {
            let name =
                Some(self.actors.as_str()).filter(|name| is_short(name) && !name.contains(' '));
            let doer =
                if is_system { language.system[0] } else { name.unwrap_or(language.pronouns[0]) };
            turn.push_ours(&format!("{}: ", words::capitalised(doer)));
        }
        turn.push_from(&line.text, line.words());
        Line { indent: 0, ..line.with_text(turn, Origin::Row, language) }
    }
}

/// A line of a cell is a turn where it is written as the first is, and otherwise a detail.
fn is_turn(line: &Line, first: &Line, language: &Language) -> bool {
    let is_wrapped =
        line.wrapped && !line.is_item() && line.words().starts_with(char::is_lowercase);
    let is_alike = line.look(language) == first.look(language);
    !line.is_aside()
        && !is_wrapped
        && line.indent <= first.indent
        && (is_alike || line.step_label().number().is_some())
}

fn answer(line: &Line, language: &Language) -> Line {
    let mut text = Traced::ours("→ ");
    text.push_from(&line.text, line.words());
    Line { indent: LEVEL, ..line.with_text(text, Origin::Row, language) }
}
