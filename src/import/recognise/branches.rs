//! Reads a section of branches. Its first branch shows how the document introduces the others.

use super::prose;
use super::steps::{self, List, position, shape};
use crate::import::recognise::old::{Kind, Line};
use crate::import::use_case::{Branch, Step};
use crate::language::{Label, Language};
use crate::syntax::StepLabel;
use crate::text::words::strip_phrase;

pub struct Reader<'a> {
    pub language: &'a Language,
    pub actors: &'a [String],
    pub section: Label,
    /// The section's label as written, which heads steps that have no condition.
    pub written: &'a str,
}

/// A branch's first line, and the lines under it.
struct Group<'a> {
    head: &'a Line,
    body: Vec<&'a Line>,
    /// For a branch that is indented under another, that one's index.
    parent: Option<usize>,
}

fn is_titled(line: &Line) -> bool {
    line.level().is_some() || line.is_bold()
}

fn has_branch_label(line: &Line) -> bool {
    let label = StepLabel(&line.label);
    label.leaves_a_step()
        || label.is_named()
        || shape(line).ends_with("1a1") && line.label.contains(['E', 'A'])
}

fn parent(groups: &[Group], head: &Line) -> Option<usize> {
    let last = groups.len().checked_sub(1)?;
    let index = groups[last].parent.unwrap_or(last);
    let above = &groups[index];
    let is_among_steps = above.body.first().is_some_and(|step| step.number().is_some());
    let is_inside = is_among_steps && head.indent > above.head.indent + 1;
    (is_inside && shape(head) == "1a" && shape(above.head) == "1a" && !head.label.contains('*'))
        .then_some(index)
}

impl Reader<'_> {
    /// The lines that are in no branch go to `remarks`.
    pub fn read(&self, lines: &[Line], remarks: &mut Vec<Line>) -> Vec<Branch> {
        let (asides, lines): (Vec<&Line>, Vec<&Line>) =
            lines.iter().partition(|line| line.is_aside() || prose::is_placeholder(&line.text));
        remarks.extend(asides.into_iter().cloned());
        let mut groups: Vec<Group> = Vec::new();
        for (at, &line) in lines.iter().enumerate() {
            let next = lines.get(at + 1).copied();
            if self.only_introduces(line, next, groups.is_empty()) {
                remarks.push(line.clone());
                continue;
            }
            // After a nested branch, a step such as `2a3` goes back to its own.
            let is_owner = |group: &Group| {
                position(line).is_some()
                    && !group.head.label.is_empty()
                    && StepLabel(StepLabel(&line.label).stem()) == StepLabel(&group.head.label)
            };
            let owner = groups
                .iter()
                .rev()
                .take(8)
                .position(is_owner)
                .filter(|_| !is_titled(line))
                .map(|back| groups.len() - 1 - back);
            let last = groups
                .len()
                .checked_sub(1)
                .filter(|&last| !self.is_head(line, next, &groups[0], &groups[last]));
            let outer = groups.last().and_then(|open| {
                let is_outdented = open.body.first().is_none_or(|step| line.indent < step.indent);
                open.parent.filter(|_| is_outdented && line.number() > Some(1))
            });
            match owner.or(outer).or(last) {
                Some(index) => groups[index].body.push(line),
                None => groups.push(Group {
                    head: line,
                    body: Vec::new(),
                    parent: parent(&groups, line),
                }),
            }
        }
        let mut branches: Vec<Branch> = Vec::new();
        for group in &groups {
            let mut branch = self.branch(group);
            // `3a` under `2b` leaves the third step of `2b`.
            if let Some(parent) = group.parent.map(|parent| &branches[parent]) {
                let letter = &branch.label[StepLabel(&branch.label).stem().len()..];
                let step: String = branch.label.chars().take_while(char::is_ascii_digit).collect();
                branch.label = format!("{}{step}{letter}", parent.label);
            }
            branches.push(branch);
        }
        branches
    }

    /// "These may happen at any time:", or a heading over a group of branches.
    fn only_introduces(&self, line: &Line, next: Option<&Line>, is_first: bool) -> bool {
        let Some(next) = next.filter(|_| !has_branch_label(line)) else { return false };
        let is_plain = !line.is_item() && !is_titled(line);
        let heads_branches = has_branch_label(next)
            && (StepLabel(&next.label).leaves_a_step() || is_titled(next) || is_plain);
        let leads_list = is_plain
            && next.bullet
            && line.text.ends_with(':')
            && prose::is_condition(&next.text, self.language);
        is_first
            && is_plain
            && (heads_branches && shape(next) != "1a1" || next.level().is_some() || leads_list)
            || line.level().is_some() && heads_branches && is_titled(next)
    }

    fn is_head(&self, line: &Line, next: Option<&Line>, first: &Group, open: &Group) -> bool {
        let (head, language) = (open.head, self.language);
        let label = StepLabel(&line.label);
        let is_like = |other: &Line| {
            shape(other) == shape(line)
                && is_titled(other) == is_titled(line)
                && line.indent <= other.indent + 1
        };
        if line.kind == Kind::Trigger
            || prose::is_control(&line.text, language) && !has_branch_label(line)
        {
            return false;
        }
        if has_branch_label(line) {
            let is_lettered_step = !is_titled(line)
                && label.after(StepLabel(&head.label)).is_some_and(|added| added.count() == 1);
            // Under a title, `A1` and `A2` number its steps.
            let has_title = is_titled(head) && (!has_branch_label(head) || head.level().is_some());
            let is_step = is_lettered_step || has_title && label.is_named() && !is_titled(line);
            return !is_step;
        }
        if is_titled(line)
            && (is_like(head)
                || line.level().is_some()
                || !line.is_item() && next.is_some_and(Line::is_item) && !open.body.is_empty())
        {
            return true;
        }
        if !is_like(head) && !is_like(first.head) {
            let is_outdented = open.body.first().is_some_and(|step| line.indent < step.indent);
            if line.bullet && first.head.bullet && line.indent <= first.head.indent && is_outdented
            {
                return true;
            }
            // A plain line between two lists heads the second.
            let restarts = next.is_some_and(|next| position(next) == Some(1))
                && open.body.iter().any(|above| {
                    position(above) == Some(1)
                        && next.is_some_and(|next| next.indent <= above.indent)
                });
            return !line.is_item() && restarts && head.level().is_none();
        }
        self.is_next_entry(line, next, open)
    }

    /// For a line that looks just like the open branch's first line.
    fn is_next_entry(&self, line: &Line, next: Option<&Line>, open: &Group) -> bool {
        let (head, language) = (open.head, self.language);
        let has_children = next.is_some_and(|next| {
            next.indent > line.indent + 1
                || next.is_item() && shape(next) != shape(line) && !has_branch_label(next)
        });
        let steps_differ = open
            .body
            .first()
            .is_some_and(|step| shape(step) != shape(head) || step.indent > head.indent + 1);
        if line.bullet
            || line.kind == Kind::Row
            || has_children
            || steps_differ && line.is_item()
            || prose::opens_with_clause(&line.text, language)
        {
            return true;
        }
        let acts = line.side.is_some()
            || prose::has_subject(&line.text, self.actors, language)
                && !prose::is_condition(&line.text, language);
        let previous = open.body.last().unwrap_or(&head);
        match position(line) {
            Some(1)
                if open.body.is_empty() && line.number().is_some() && position(head) != Some(1) =>
            {
                false
            }
            Some(number) => {
                let follows = position(previous) == number.checked_sub(1)
                    && StepLabel(&previous.label).stem() == StepLabel(&line.label).stem();
                !follows
                    || !acts && (open.body.is_empty() || prose::is_condition(&line.text, language))
                    || open.body.is_empty() && split(&head.text, language).is_some()
            }
            None => {
                line.is_item()
                    || !acts && !steps_differ
                    || split(&line.text, language).is_some()
                    || !line.wrapped && previous.wrapped
            }
        }
    }

    fn branch(&self, group: &Group) -> Branch {
        let (head, language) = (group.head, self.language);
        let mut branch = Branch {
            section: self.section,
            label: head.label.clone(),
            heading: head.text.clone(),
            trigger: String::new(),
            steps: Vec::new(),
        };
        let is_list_of_steps = position(head).is_some()
            && group.body.first().is_some_and(|step| {
                shape(step) == shape(head)
                    && step.indent <= head.indent + 1
                    && position(step) > Some(1)
            })
            && self.is_system_or_plain_action(head);
        let mut list = List::default();
        if is_list_of_steps {
            (branch.label, branch.heading) = (String::new(), self.written.to_owned());
            list.push(head, language);
        }
        let first_item = group.body.iter().position(|line| line.is_item()).unwrap_or(0);
        for (at, line) in group.body.iter().enumerate() {
            if line.kind == Kind::Trigger
                || at < first_item
                    && !prose::is_control(&line.text, language)
                    && (is_titled(head) || prose::opens_with_clause(&line.text, language))
            {
                branch.trigger = [branch.trigger.as_str(), &line.text].join(" ").trim().to_owned();
            } else {
                list.push(line, language);
            }
        }
        let is_prose = list.last_item().is_none();
        branch.steps = list.steps;
        if is_prose {
            self.split_prose(&mut branch, is_titled(head));
        }
        let has_steps = branch.steps.iter().any(|step| !step.is_unnumbered);
        if let Some((condition, handling)) =
            split(&branch.heading, language).filter(|_| !has_steps && !is_titled(head))
        {
            branch.steps.splice(0..0, steps::from_prose(handling, language));
            branch.heading = condition.to_owned();
        }
        branch
    }

    fn is_system_or_plain_action(&self, line: &Line) -> bool {
        line.side.is_some()
            || !is_titled(line)
                && prose::has_subject(&line.text, &[], self.language)
                && !prose::is_condition(&line.text, self.language)
    }

    /// Under a title, "If the card is lost, the system says so. The member leaves." is all of a branch.
    fn split_prose(&self, branch: &mut Branch, is_titled: bool) {
        let paragraphs = std::mem::take(&mut branch.steps);
        let sentences = |step: &Step| {
            steps::from_prose(&step.text, self.language)
                .into_iter()
                .map(|it| Step { side: step.side, ..it })
                .collect::<Vec<_>>()
        };
        branch.steps = paragraphs.iter().flat_map(sentences).collect();
        if let Some(first) = branch.steps.first_mut().filter(|first| {
            is_titled
                && branch.trigger.is_empty()
                && prose::opens_with_clause(&first.text, self.language)
        }) && let Some((condition, handling)) = split(&first.text, self.language)
        {
            (branch.trigger, first.text) = (condition.to_owned(), handling.to_owned());
        }
    }
}

/// Parts a branch that was written on one line into its condition and its handling.
fn split<'a>(text: &'a str, language: &Language) -> Option<(&'a str, &'a str)> {
    let marks = [": ", "：", " -> ", " => ", " → ", "→", " - ", " – ", " — "];
    let commas = if prose::opens_with_clause(text, language) { &[", ", "，"][..] } else { &[] };
    let sentence = prose::sentences(text).first().map_or(text.len(), |first| first.len());
    let names_step =
        |before: &str| before.len() < 16 && before.ends_with(|c: char| c.is_ascii_digit());
    let cuts = marks.iter().chain(commas).flat_map(|mark| text.match_indices(mark).take(2));
    let cut = cuts
        .filter(|&(at, _)| {
            at < sentence
                && !names_step(&text[..at])
                && text[..at].matches('"').count().is_multiple_of(2)
        })
        .min();
    let (at, mark) = cut.unwrap_or((sentence, ""));
    let (condition, handling) = (text.get(..at)?.trim(), text.get(at + mark.len()..)?.trim());
    let handling = strip_phrase(handling, language.value("then")).unwrap_or(handling);
    [condition, handling]
        .iter()
        .all(|part| part.contains(char::is_alphanumeric))
        .then_some((condition, handling))
}
