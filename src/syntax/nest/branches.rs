//! Branches: an item that states a condition, and then its steps.

use super::fields::Candidate;
use super::flow::Steps;
use super::{Nester, Open, Section, Shape};
use crate::language::Label;
use crate::syntax::lexer::{Lexed, trimmed};
use crate::syntax::{NodeKind, Segment, StepLabel};
use crate::text::{Span, words};

/// Branches nested deeper than this are read as if they stood side by side.
const DEEPEST: usize = 16;

#[derive(Clone, Copy)]
pub struct OpenBranch {
    node: u32,
    indent: u32,
    head: Head,
    pub steps: Steps,
}

/// How a branch was introduced, which tells its steps from the next branch.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Head {
    /// `2a.`, `A1:`, `Exception 2:`
    Lettered,
    /// `3.`
    Numbered,
    /// `a.`
    Letter,
    Bullet,
    /// A plain line.
    Heading,
    /// Steps with no condition above them.
    Missing,
}

/// Where an item goes.
enum Place {
    /// Into the open branch at this depth.
    Step(usize),
    Branch(Head),
}

impl Nester<'_> {
    pub(super) fn branch_line(&mut self, section: Section, line: &Lexed) {
        let steps = self.branches.last().map(|branch| branch.steps).unwrap_or_default();
        let line = &self.checked_label(steps, line);
        if self.branches.is_empty() && self.language.is_nothing(self.slice(line.content)) {
            return self.aside();
        }
        let place = if line.is_item() { self.place_item(line) } else { self.place_text(line) };
        match place {
            Some(Place::Branch(head)) => self.open_branch(section, head, line),
            Some(Place::Step(depth)) => {
                self.branches.truncate(depth + 1);
                self.branch_step(line);
            }
            None => self.extend(line),
        }
    }

    fn branch_step(&mut self, line: &Lexed) {
        if let Some(mut branch) = self.branches.pop() {
            branch.steps = self.step(branch.node, branch.steps, line);
            self.branches.push(branch);
        }
    }

    /// A plain line: a heading, a control phrase, a step, or (`None`) more of the condition.
    fn place_text(&self, line: &Lexed) -> Option<Place> {
        let Some(depth) = self.branches.len().checked_sub(1) else {
            return Some(Place::Branch(Head::Heading));
        };
        if self.control(line.content).is_some() {
            let encloses = |branch: &OpenBranch| branch.indent < line.indent;
            return Some(Place::Step(self.branches.iter().rposition(encloses).unwrap_or(depth)));
        }
        let branch = self.branches[depth];
        let is_next_entry = branch.head == Head::Heading
            && line.indent <= branch.indent
            && self.open.is_some_and(|open| {
                open.node == branch.node && self.starts_new_sentence(open, line)
            })
            && self.reads_as_condition(line.content);
        if self.heads_branch(line) || is_next_entry {
            return Some(Place::Branch(Head::Heading));
        }
        let in_condition =
            self.open.is_some_and(|open| self.node(open.node).kind != NodeKind::Step);
        let introduced = self.after_blank()
            || self.slice(self.lexed[self.at - 1].content).ends_with([':', '：']);
        (!in_condition || introduced || self.starts_handling(branch, line))
            .then_some(Place::Step(depth))
    }

    /// "The system says so", under a labelled condition that has no marked steps.
    fn starts_handling(&self, branch: OpenBranch, line: &Lexed) -> bool {
        const LINES_AHEAD: usize = 32;
        let has_marked_steps = || {
            let ahead = self.lexed[self.at + 1..].iter().take(LINES_AHEAD);
            let mut marked = ahead.filter(|it| it.is_item() || !it.label.is_empty());
            marked.next().is_some_and(|next| {
                let label = self.step_label(next);
                let field = self.language.label(self.slice(next.label), self.tree.kind);
                next.is_item() && !label.leaves_a_step() && !label.is_named()
                    || matches!(field, Some(Label::Trigger | Label::Flow))
            })
        };
        branch.head == Head::Lettered
            && self.opens_with_subject(line)
            && self.open.is_some_and(|open| {
                let condition = self.node(open.node).text;
                !condition.is_empty() && !self.breaks_off(condition)
            })
            && !self.reads_as_condition(line.content)
            && !has_marked_steps()
    }

    /// Whether a plain line stands between one branch's steps and a new list of steps.
    pub(super) fn heads_branch(&self, line: &Lexed) -> bool {
        let Some(branch) = self.branches.last().filter(|branch| branch.steps.last.is_some()) else {
            return false;
        };
        let restarts = self.next_line().is_some_and(|next| {
            self.step_label(next).number() == Some(1)
                && next.indent <= branch.steps.last.map_or(0, |last| last.indent)
        });
        let like_its_siblings = branch.head == Head::Heading
            || self.section.is_some_and(|section| line.indent > section.indent);
        restarts && like_its_siblings && line.indent <= branch.indent
    }

    fn place_item(&self, line: &Lexed) -> Option<Place> {
        let label = self.step_label(line);
        if label.leaves_a_step() && !self.is_lettered_step(line) {
            return Some(Place::Branch(Head::Lettered));
        }
        if let Some(depth) =
            self.branches.iter().rposition(|branch| self.numbers_a_step_of(branch, label))
        {
            return Some(Place::Step(depth));
        }
        if label.is_named() {
            return Some(Place::Branch(Head::Lettered));
        }
        let Some(depth) = self.branches.len().checked_sub(1) else {
            return Some(Place::Branch(self.head_of(line)));
        };
        let is_step =
            self.is_step_of(self.branches[depth], line) || self.control(line.text).is_some();
        Some(if is_step { Place::Step(depth) } else { Place::Branch(self.head_of(line)) })
    }

    /// `A1a.` under `A1.`, or an indented `6a.` under `6.`
    fn is_lettered_step(&self, line: &Lexed) -> bool {
        self.branches.last().is_some_and(|branch| {
            let own = StepLabel(self.slice(self.node(branch.node).label));
            own == StepLabel(self.step_label(line).stem())
                && (own.is_named() || line.indent > branch.indent)
        })
    }

    fn numbers_a_step_of(&self, branch: &OpenBranch, label: StepLabel) -> bool {
        let added = label.after(StepLabel(self.slice(self.node(branch.node).label)));
        added
            .and_then(|mut added| added.next())
            .is_some_and(|part| matches!(part, Segment::Number(_)))
    }

    /// For an item whose label does not say where it belongs.
    fn is_step_of(&self, branch: OpenBranch, line: &Lexed) -> bool {
        let label = self.step_label(line);
        let (is_numbered, is_bullet) = (label.number().is_some(), label.0.is_empty());
        match branch.head {
            Head::Missing => self.continues_bare_steps(branch, line),
            _ if line.indent > branch.indent => true,
            Head::Numbered if is_numbered => self.is_step_of_numbered(branch, line),
            _ if is_numbered => true,
            Head::Letter if label.is_letter() => false,
            Head::Bullet if is_bullet => false,
            Head::Heading if is_bullet => !self.reads_as_head(line),
            // A bullet level with a bulleted `2a.` is its sibling, unless the steps are level too.
            _ if is_bullet => self.lexed[self.node(branch.node).line as usize].bullet.is_empty(),
            // A wrong label, such as `3a1.` under `2a.`, is still a step, unless it starts anew.
            _ => {
                let starts_anew = is_first(label) && branch.steps.last.is_some();
                let is_lettered =
                    branch.head == Head::Lettered || label.0.contains(char::is_alphabetic);
                label.is_letter() || is_lettered && !starts_anew
            }
        }
    }

    /// Steps with no condition above them run until the numbering restarts or a condition comes.
    fn continues_bare_steps(&self, branch: OpenBranch, line: &Lexed) -> bool {
        let Some(last) = branch.steps.last.filter(|last| line.indent <= last.indent) else {
            return true;
        };
        let restarts = is_first(self.step_label(line)) && last.number != Some(1);
        !restarts && !self.introduces_steps(line)
    }

    /// Whether `2.`, level with the condition `1.`, is a step of it and not the next condition.
    fn is_step_of_numbered(&self, branch: OpenBranch, line: &Lexed) -> bool {
        match branch.steps.last {
            None if is_first(self.step_label(line)) => true,
            _ if self.reads_as_head(line) => false,
            None => self.opens_with_clause(self.node(branch.node).text),
            Some(last) => last.indent <= branch.indent,
        }
    }

    fn reads_as_head(&self, line: &Lexed) -> bool {
        self.introduces_steps(line) || self.reads_as_condition(line.text)
    }

    fn head_of(&self, line: &Lexed) -> Head {
        let label = self.step_label(line);
        let is_step_label = label.0.contains(char::is_alphabetic) && label.0.len() > 1;
        if label.0.is_empty() {
            Head::Bullet
        } else if label.is_letter() {
            Head::Letter
        } else if !is_step_label && (self.reads_as_head(line) || !self.is_followed_by_sibling(line))
        {
            Head::Numbered
        } else {
            Head::Missing
        }
    }

    /// A lone numbered sentence that opens with a subject is a step; anything else lone is a condition.
    fn is_followed_by_sibling(&self, line: &Lexed) -> bool {
        let text = self.slice(line.text);
        let text = words::strip_phrase(text, self.language.articles).unwrap_or(text);
        words::strip_phrase(text, self.language.system).is_some()
            || self.next_line().is_some_and(|next| self.step_label(next).number().is_some())
    }

    /// Whether the item ends in a colon or has items indented under it.
    fn introduces_steps(&self, line: &Lexed) -> bool {
        self.slice(line.text).ends_with([':', '：'])
            || self.next_line().is_some_and(|next| {
                next.is_item() && (next.indent > line.indent || self.step_label(next).is_letter())
            })
    }

    fn opens_with_clause(&self, span: Span) -> bool {
        words::strip_phrase(self.slice(span), self.language.clauses).is_some()
    }

    /// "If the card is lost", "Wrong PIN", "The card has expired"; but not "The system says so".
    fn reads_as_condition(&self, span: Span) -> bool {
        const VERB_WITHIN: usize = 5;
        let text = self.slice(span);
        let subject = words::strip_phrase(text, self.language.articles).unwrap_or(text);
        let early = |word: Span| {
            words::strip_phrase(&subject[word.start as usize..], self.language.states).is_some()
        };
        self.opens_with_clause(span)
            || words::strip_phrase(text, self.language.failures).is_some()
            || words::words(subject).take(VERB_WITHIN - 1).any(early)
    }

    fn open_branch(&mut self, section: Section, head: Head, line: &Lexed) {
        let label = self.step_label(line);
        let encloses = |branch: &OpenBranch| self.numbers_a_step_of(branch, label);
        let kept = self.branches.iter().rposition(encloses).map_or(0, |depth| depth + 1);
        self.branches.truncate(kept.min(DEEPEST));
        if head == Head::Missing {
            let stem = Span::locate(label.stem(), self.source);
            self.push_branch(section, head, line, stem, Span::at(line.content.start));
            return self.branch_step(line);
        }
        let text = if line.is_item() { line.text } else { line.content };
        let (condition, handling) = self.split_handling(text);
        self.push_branch(section, head, line, line.step_label, condition);
        if !handling.is_empty() {
            self.branch_step(&line.inner(self.source, handling));
            if let Some(open) = &mut self.open {
                open.marked = line.is_item();
            }
            // The handling has no indent of its own, so whatever follows is a step beside it.
            if let Some(last) =
                self.branches.last_mut().and_then(|branch| branch.steps.last.as_mut())
            {
                last.indent = u32::MAX;
            }
        }
    }

    fn push_branch(
        &mut self,
        section: Section,
        head: Head,
        line: &Lexed,
        label: Span,
        condition: Span,
    ) {
        let node = self.push(NodeKind::Branch, Some(section.node), label, condition);
        self.open = Some(Open { node, indent: line.indent, marked: line.is_item() });
        self.branches.push(OpenBranch { node, indent: line.indent, head, steps: Steps::default() });
    }

    /// Splits `Condition: handling`. The colon of `10:30` or of an address splits nothing.
    fn split_handling(&self, text: Span) -> (Span, Span) {
        let whole = self.slice(text);
        let (condition, handling) = whole
            .match_indices([':', '：'])
            .map(|(at, colon)| (&whole[..at], colon, &whole[at + colon.len()..]))
            .find(|&(before, colon, after)| {
                let only_names_step = words::strip_phrase(before, self.language.step_words)
                    .is_some()
                    && before.len() < 12;
                !only_names_step && (colon != ":" || after.starts_with(words::is_space))
            })
            .map_or((whole, &whole[whole.len()..]), |(before, _, after)| (before, after));
        let span = |part| trimmed(self.source, Span::locate(part, self.source));
        (span(condition), span(handling))
    }

    /// Labels with a meaning of their own among branches: `Trigger:`, `Flow:`, `Exception 2:`.
    pub(super) fn branch_field(&mut self, line: &Lexed, candidate: &Candidate) -> bool {
        let stepless = self
            .branches
            .last()
            .filter(|branch| branch.steps.last.is_none())
            .map(|branch| branch.node);
        match (candidate.known, stepless) {
            (Some(Label::Trigger), Some(branch)) => {
                let node =
                    self.push(NodeKind::Trigger, Some(branch), candidate.label, candidate.value);
                self.open = Some(Open { node, indent: line.indent, marked: true });
            }
            (Some(Label::Flow), Some(_)) => {
                self.aside();
                if !candidate.value.is_empty() {
                    self.branch_step(&line.inner(self.source, candidate.value));
                }
            }
            (None, _) if !line.is_item() => return self.numbered_section(line, candidate),
            _ => return false,
        }
        true
    }

    /// `Alternative flow 2: Wrong PIN` opens a section and its one branch.
    fn numbered_section(&mut self, line: &Lexed, candidate: &Candidate) -> bool {
        let Some((label, name, number)) = self.numbered_label(candidate.label) else {
            return false;
        };
        self.open_section(NodeKind::Field(label), line, name);
        if let Some(section) = self.section.filter(|section| section.shape == Shape::Branches) {
            self.push_branch(section, Head::Lettered, line, number, candidate.value);
        }
        true
    }
}

/// `1`, `2a1` or `2.1`
fn is_first(label: StepLabel) -> bool {
    label.segments().last() == Some(Segment::Number(1))
}
