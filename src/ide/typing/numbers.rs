//! Moves the numbers of a list, in every label and sentence that names them, as an item comes or
//! goes. This is the one moment at which it is certain which step each of those means.

use super::list::Item;
use crate::ide::in_file;
use crate::lint::mentions::{self, Mention};
use crate::lint::{Place, Steps};
use crate::project::BlockId;
use crate::syntax::{Lexer, Node, NodeKind, Role, StepLabel};
use crate::text::{Edit, Span};

/// Each with the index of its file.
type Edits = Vec<(u32, Edit)>;

/// Digits that stand for an item of the list: the 3 of `3.`, `3a`, `3a1` or "step 3 of UC-2".
#[derive(Clone, Copy)]
struct Number {
    block: BlockId,
    span: Span,
    value: u32,
    /// False in the item's own label, and in those of its details.
    is_reference: bool,
}

impl<'a> Item<'a> {
    /// The number in its label. `None` under bullets, and in a list of all `1.`.
    fn written_number(&self) -> Option<u32> {
        let mut labels = self.siblings().map(|node| self.tree.slice(node.label));
        let is_all_ones = labels.clone().nth(1).is_some() && labels.all(|label| label == "1");
        self.label().position().filter(|_| !is_all_ones)
    }

    /// What references call it.
    fn number(&self) -> u32 {
        let position = || self.siblings().take_while(|it| !std::ptr::eq(*it, self.node())).count();
        self.written_number().unwrap_or_else(|| position() as u32 + 1)
    }

    /// `BR-2` is a name, which other use cases and other documents may use.
    fn is_name(&self) -> bool {
        self.node().kind == NodeKind::Item && self.label().is_named()
    }

    fn highest(&self) -> u32 {
        let numbers =
            self.siblings().filter_map(|it| StepLabel(self.tree.slice(it.label)).position());
        numbers.max().unwrap_or(0)
    }

    /// The opening of a new item above this one, and the edits that make room for it.
    pub fn room_above(&self) -> (String, Edits) {
        match self.is_name() {
            true => (self.opening(Some(self.highest().saturating_add(1))), Vec::new()),
            false => (self.opening(None), self.moved(&self.numbers(), self.number(), 1)),
        }
    }

    /// The same for a new item below it. `None` in a list of letters.
    pub fn room_below(&self) -> Option<(String, Edits)> {
        if self.is_name() {
            return Some(self.room_above());
        }
        let numbers = self.numbers();
        let Some(own) = self.written_number() else {
            let edits = if self.is_last() {
                Vec::new()
            } else {
                self.moved(&numbers, self.number() + 1, 1)
            };
            return matches!(self.label().0, "" | "1").then(|| (self.opening(None), edits));
        };
        let is_taken = |value| numbers.iter().any(|it| it.value == value && !it.is_reference);
        // Were a deleted step's number given out again, its branches would pass to a stranger.
        let is_lost = |value| {
            let is_left_over = |it: &Number| it.value == value && !self.looks_ahead(it);
            !is_taken(value) && numbers.iter().any(is_left_over)
        };
        let next = (own.checked_add(1)?..u32::MAX).find(|&value| !is_lost(value))?;
        let edits = if is_taken(next) { self.moved(&numbers, next, 1) } else { Vec::new() };
        Some((self.opening(Some(next)), edits))
    }

    /// The "go to step 6" of a flow that has not got that far yet.
    fn looks_ahead(&self, number: &Number) -> bool {
        let is_in_list =
            number.block == self.id && self.siblings().any(|it| it.text.contains(number.span));
        is_in_list && number.value > self.highest()
    }

    /// The edits that close the gap when it goes. `None` if something names it, which must then be
    /// reported, and not pass to the next step.
    pub fn closed_up(&self) -> Option<Edits> {
        let (numbers, own) = (self.numbers(), self.number());
        if numbers.iter().any(|it| it.is_reference && it.value == own) {
            return None;
        }
        let has_namesake = numbers.iter().filter(|it| it.value == own).nth(1).is_some();
        let leaves_gap = !self.is_last() && !self.is_name() && !has_namesake;
        Some(if leaves_gap { self.moved(&numbers, own.saturating_add(1), -1) } else { Vec::new() })
    }

    /// The line that keeps its place when it is emptied, where no gap in the numbers can.
    pub fn place_holder(&self) -> Option<String> {
        let indent = super::list::indent(self.tree, self.node());
        match self.label().0 {
            "" => Some(format!("{indent}{}. ", self.number())),
            _ => self.written_number().is_none().then(|| self.opening(None)),
        }
    }

    /// Whether a label that is typed in the place of its own makes it a detail, or fills a gap above it.
    pub fn gives_up_number_for(&self, typed: StepLabel) -> bool {
        let Some(own) = self.written_number() else { return false };
        let is_taken = self.siblings().any(|it| StepLabel(self.tree.slice(it.label)) == typed);
        typed.position().is_none_or(|number| self.is_in_series(typed) && number < own && !is_taken)
    }

    fn moved(&self, numbers: &[Number], from: u32, by: i32) -> Edits {
        let later = numbers.iter().filter(|it| it.value >= from);
        let edit = |it: &Number| {
            (it.block, Edit::new(it.span, it.value.saturating_add_signed(by).to_string()))
        };
        later.map(|it| in_file(self.project, edit(it))).collect()
    }

    fn numbers(&self) -> Vec<Number> {
        let own_stem = self.label().stem();
        let siblings = self.siblings().filter(|_| self.written_number().is_some());
        let labels = siblings.flat_map(|node| self.with_details(node));
        let mut found: Vec<_> =
            labels.flat_map(|it| self.read(self.id, it, own_stem, false)).collect();
        if self.node().kind == NodeKind::Step {
            found.extend(self.references());
        }
        found.sort_by_key(|it| (it.block, it.span));
        found.dedup_by_key(|it| (it.block, it.span));
        found
    }

    fn references(&self) -> Vec<Number> {
        let (block, language) = (self.project.block(self.id), self.project.context.language());
        let Some(use_case) = block.use_case() else { return Vec::new() };
        let steps = Steps::new(self.tree, use_case, language);
        // The plain number of a branch's own step means nothing outside that branch.
        let owning_branch = |mention: &Mention| {
            let label = Some(steps.label(mention.label)).filter(|it| it.number().is_some())?;
            match mentions::target(&steps, label, mention.flow)?.place {
                Place::Step { flow: flow @ 1.., .. } => Some(use_case.branches[flow - 1].node),
                _ => None,
            }
        };
        let (mut found, mut labels) = (Vec::new(), mentions::inbound(self.project, self.id));
        for mention in mentions::mentions(block, language).iter().filter(|it| it.is_own()) {
            match owning_branch(mention) {
                None => labels.push((self.id, mention.label)),
                own if own == self.node().parent => {
                    found.extend(self.read(self.id, mention.label, "", true))
                }
                Some(_) => {}
            }
        }
        let derived = self.tree.nodes.iter().filter(|node| self.is_derived(node));
        labels
            .extend(derived.flat_map(|node| self.with_details(node)).map(|label| (self.id, label)));
        if let Some(stem) = self.stem() {
            found.extend(
                labels.into_iter().flat_map(|(id, label)| self.read(id, label, stem, true)),
            );
        }
        found
    }

    /// What a reference has before the number: nothing in the main scenario, and `2a` in that
    /// branch, also where its steps are plainly numbered.
    fn stem(&self) -> Option<&'a str> {
        let (own, branch) = (self.label().stem(), StepLabel(self.tree.slice(self.parent().label)));
        if self.parent().kind != NodeKind::Branch || !own.is_empty() {
            return Some(own);
        }
        let goes_by_position =
            self.siblings().next().is_some_and(|it| matches!(self.tree.slice(it.label), "" | "1"));
        (branch.is_of_branch() && goes_by_position).then_some(branch.0)
    }

    /// Whether a label is made from a step's, as `3a` and `3a1` are.
    fn is_derived(&self, node: &Node) -> bool {
        let label = |node: &Node| StepLabel(self.tree.slice(node.label));
        let leaves_a_step = |it: &Node| it.kind == NodeKind::Branch && label(it).leaves_a_step();
        let branch = node
            .parent
            .filter(|_| node.parent != self.node().parent)
            .map(|it| &self.tree.nodes[it as usize]);
        leaves_a_step(node) || branch.is_some_and(leaves_a_step) && label(node).number().is_none()
    }

    /// A node's label, and those of the `2.1` and `2.2` under step 2.
    fn with_details(&self, node: &'a Node) -> impl Iterator<Item = Span> + use<'a> {
        let (tree, language) = (self.tree, self.project.context.language());
        let lexer = Lexer { source: &tree.text, kind: tree.kind, language };
        let below = tree.lines[node.line as usize + 1..].iter();
        let below = below.take_while(|line| !matches!(line.role, Role::Starts(_)));
        let labels = below.map(move |line| lexer.line(line.span).step_label);
        let extends_own = move |label: &Span| {
            lexer
                .label(*label)
                .after(lexer.label(node.label))
                .is_some_and(|mut added| added.next().is_some())
        };
        [node.label].into_iter().chain(labels.filter(extends_own))
    }

    /// The number that follows `stem` in a label, and the other end of a range such as `2-4a`.
    fn read(&self, block: BlockId, label: Span, stem: &str, is_reference: bool) -> Vec<Number> {
        let text = &self.project.block(block).tree.text;
        let written = label.of(text);
        let runs = written.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
        let follows_stem = |run: &&str| {
            let before = &written[..Span::locate(run, written).start as usize];
            let range_start = before
                .strip_suffix(['-', '–'])
                .filter(|it| it.ends_with(|c: char| c.is_ascii_digit()));
            StepLabel(range_start.map_or(before, |it| StepLabel(it).stem())) == StepLabel(stem)
        };
        let number = |run: &str| {
            Some(Number {
                block,
                span: Span::locate(run, text),
                value: run.parse().ok()?,
                is_reference,
            })
        };
        runs.filter(follows_stem).filter_map(number).collect()
    }
}
