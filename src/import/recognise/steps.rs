//! Reads a list of steps, and tells them from their details.

use super::prose;
use crate::import::recognise::old::{Kind, Line};
use crate::import::use_case::Step;
use crate::language::Language;
use crate::syntax::{Segment, StepLabel};

/// What sort of list a line is in: `1` for a number, `1a` for `12b`, `-` for a bullet.
pub fn shape(line: &Line) -> String {
    let class = |segment| match segment {
        Segment::Number(_) | Segment::Any => Some('1'),
        Segment::Letters(_) => Some('a'),
        Segment::Through(_) => None,
    };
    let shape: String = StepLabel(&line.label).segments().filter_map(class).collect();
    if shape.is_empty() && line.bullet { "-".to_owned() } else { shape }
}

/// The last number of a line's label.
pub fn position(line: &Line) -> Option<u32> {
    match StepLabel(&line.label).segments().last()? {
        Segment::Number(number) => Some(number),
        _ => None,
    }
}

/// A list that is being read.
#[derive(Default)]
pub struct List {
    pub steps: Vec<Step>,
    /// The line of the last step that had a bullet or a label.
    last: Option<Line>,
    /// The number of the last detail under it.
    detail: Option<u32>,
}

impl List {
    pub fn last_item(&self) -> Option<&Line> {
        self.last.as_ref()
    }

    pub fn push(&mut self, line: &Line, language: &Language) {
        let is_control = prose::is_control(&line.text, language);
        let is_step = self.is_step(line);
        match self.steps.last_mut() {
            Some(step) if !is_step && !is_control => {
                self.detail = position(line).or(self.detail);
                step.details.push(line.text.clone());
            }
            _ => {
                let is_unnumbered = is_control && (!is_step || !line.is_item());
                self.steps.push(Step {
                    label: line.label.clone(),
                    side: line.side,
                    is_unnumbered,
                    ..Step::new(&line.text)
                });
                if line.is_item() && !is_unnumbered {
                    (self.last, self.detail) = (Some(line.clone()), None);
                }
            }
        }
    }

    pub fn is_step(&self, line: &Line) -> bool {
        let Some(last) = &self.last else { return true };
        // In a dialogue each turn is a step, however it is numbered.
        if line.side.is_some() && self.steps.last().is_some_and(|step| step.side != line.side) {
            return true;
        }
        let is_due = position(line).is_some_and(|number| {
            position(last) == number.checked_sub(1) && self.detail != number.checked_sub(1)
        });
        shape(line) == shape(last) && (line.indent <= last.indent + 1 || is_due)
    }
}

/// Steps that were written as one paragraph.
pub fn from_prose(text: &str, language: &Language) -> Vec<Step> {
    let step = |text| Step { is_unnumbered: prose::is_control(text, language), ..Step::new(text) };
    prose::sentences(text).into_iter().map(step).collect()
}

/// A main scenario, and what stands in it without being part of it.
#[derive(Default)]
pub struct Main {
    pub steps: Vec<Step>,
    pub branches: Vec<Line>,
    pub remarks: Vec<Line>,
}

pub fn main(lines: &[Line], language: &Language) -> Main {
    let (mut main, mut list) = (Main::default(), List::default());
    // A sentence beside a picture is its caption, and no flow.
    let is_prose = |line: &&Line| line.kind == Kind::Text && !line.is_bold();
    if lines.iter().any(|line| line.kind == Kind::Picture)
        && lines.iter().filter(is_prose).count() <= 2
        && !lines.iter().filter(is_prose).any(Line::is_item)
    {
        return Main { remarks: lines.to_vec(), ..main };
    }
    if let Some(steps) = headings_as_steps(lines) {
        return Main {
            steps,
            remarks: lines.iter().filter(|line| line.is_aside()).cloned().collect(),
            ..main
        };
    }
    let first = first_step(lines);
    let is_numbered = lines.get(first).is_some_and(|line| !line.label.is_empty());
    let mut in_branch = false;
    for (at, line) in lines.iter().enumerate() {
        let next = lines.get(at + 1);
        let is_title = line.level().is_some() && !(is_numbered && line.is_item())
            || line.is_bold() && !line.is_item() && !prose::is_control(&line.text, language);
        if at < first || line.is_aside() {
            main.remarks.push(line.clone());
        } else if at > first && starts_second_list(line, next, &list) {
            main.branches.extend_from_slice(&lines[at..]);
            break;
        } else if is_title {
            main.remarks.push(line.clone());
        } else if opens_branch(line, next, &list, language) || in_branch && !list.is_step(line) {
            in_branch = true;
            main.branches.push(line.clone());
        } else {
            in_branch = false;
            list.push(line, language);
        }
    }
    main.steps = match &list.steps[..] {
        [only] if list.last.is_none() && only.side.is_none() => from_prose(&only.text, language),
        _ => list.steps,
    };
    main
}

/// "Step 1" and "Step 2" may be headings, each with its details below.
fn headings_as_steps(lines: &[Line]) -> Option<Vec<Step>> {
    let is_step = |line: &Line| line.level().is_some() && line.number().is_some();
    let headings = lines.iter().filter(|line| is_step(line)).count();
    let numbered = lines.iter().filter(|line| line.number().is_some()).count();
    if headings < 2 || numbered > 2 * headings || !is_step(&lines[0]) {
        return None;
    }
    let step = |lines: &[Line]| {
        let details =
            lines[1..].iter().filter(|line| !line.is_aside()).map(|line| line.text.clone());
        Step {
            label: lines[0].label.clone(),
            details: details.collect(),
            ..Step::new(&lines[0].text)
        }
    };
    Some(lines.chunk_by(|_, next| !is_step(next)).map(step).collect())
}

/// What stands above a list introduces it.
fn first_step(lines: &[Line]) -> usize {
    let is_text = |line: &Line| !line.is_aside() && line.level().is_none();
    let item = lines.iter().position(|line| line.is_item() && is_text(line));
    let Some(item) = item else {
        return lines.iter().position(|line| line.number().is_some()).unwrap_or(0);
    };
    // The flow may have a numbered title of its own: "4.0 Hire one bicycle".
    let is_title = lines[item].number().is_none()
        && (lines[item].is_bold() || lines[item].label.ends_with(".0"));
    if is_title && lines.get(item + 1).is_some_and(|next| next.number() == Some(1)) {
        return item + 1;
    }
    let above = lines[..item].iter().filter(|line| is_text(line)).count();
    // Paragraphs that are steps may have a list of details under one of them.
    let are_steps = lines[item].bullet && (above > 1 || lines[0].side.is_some());
    if are_steps { 0 } else { item }
}

/// A title with a new step 1 under it: another way through the use case.
fn starts_second_list(line: &Line, next: Option<&Line>, list: &List) -> bool {
    let restarts = |(next, last): (&Line, &Line)| {
        next.number() == Some(1) && last.number().is_some() && next.indent <= last.indent
    };
    (line.level().is_some() || !line.is_item())
        && line.side.is_none()
        && next.zip(list.last_item()).is_some_and(restarts)
}

/// `3a.` among the steps is a branch, unless it only spells out step 3.
fn opens_branch(line: &Line, next: Option<&Line>, list: &List, language: &Language) -> bool {
    let label = StepLabel(&line.label);
    let Some(last) = list.last_item().filter(|last| shape(last) != shape(line)) else {
        return false;
    };
    let has_steps = next.is_some_and(|next| {
        StepLabel(&next.label).after(label).is_some() || next.is_item() && next.indent > line.indent
    });
    let looks_back = last.label != label.stem();
    let has_handling = line.kind == Kind::Row || line.text.contains(": ");
    label.leaves_a_step()
        && (has_steps || looks_back || has_handling || prose::is_condition(&line.text, language))
}
