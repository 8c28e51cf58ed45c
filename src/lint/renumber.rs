//! Numbers a use case's steps in order, with every label and reference that points at them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::mentions::{self, Mention, Purpose};
use super::misreading::{Misreading, ends_sentence, text_above};
use super::steps::{Place, Steps, label_key};
use crate::language::Language;
use crate::project::{BlockId, Project};
use crate::spec::{Block, Branch, Flow, Step, ids_in};
use crate::syntax::{Control, Role, StepLabel, Tree, step_references};
use crate::text::{Edit, Fix, Span, apply_edits, words};

/// A number that is further than this from the one that is due may be a year or a status code.
const WIDEST_SLIP: u64 = 5;
/// Nobody reads a longer menu.
const MOST_WAYS: usize = 8;
const TITLE: &str = "Renumber the steps";

/// A label of one of its steps, and where in the project that stands.
type Inbound<'a> = (BlockId, Span, StepLabel<'a>);

struct Renumbering<'a> {
    steps: Steps<'a>,
    /// The label that each numbered step and each branch ends up with.
    labels: FxHashMap<Place, String>,
    /// The keys of the branches' labels as written, and as given out so far.
    written: FxHashSet<u64>,
    given: FxHashSet<u64>,
    /// The keys of references to nothing.
    dangling: Vec<u64>,
    /// For each reference to a repeated label, the steps that have it. And those that are `meant`.
    doubts: Vec<Vec<Place>>,
    meant: Vec<Place>,
    edits: Vec<Edit>,
    elsewhere: Vec<(BlockId, Edit)>,
    is_certain: bool,
}

/// One way to renumber a use case.
pub struct Renumbered {
    pub fix: Fix,
    /// The edits to "step 4 of UC-2", each with its block.
    pub elsewhere: Vec<(BlockId, Edit)>,
}

/// The ways to renumber a block that is seen by itself.
pub fn renumber(block: &Block, language: &'static Language) -> Vec<Fix> {
    ways(block, language, &[]).into_iter().map(|way| way.fix).collect()
}

/// The same, with what other use cases say about its steps.
pub fn renumberings(project: &Project, id: BlockId) -> Vec<Renumbered> {
    let labelled = |(from, span)| (from, span, StepLabel(project.block(from).slice(span)));
    let inbound: Vec<_> = mentions::inbound(project, id).into_iter().map(labelled).collect();
    ways(project.block(id), project.context.language(), &inbound)
}

pub fn is_renumbering(fix: &Fix) -> bool {
    fix.title.starts_with(TITLE)
}

/// None when the numbers are in order, or when a reference to a missing step would come to name
/// another one. Where a reference names two steps, only the writer knows which it means, so there
/// is a way for each.
fn ways(block: &Block, language: &'static Language, inbound: &[Inbound]) -> Vec<Renumbered> {
    let Some(first) = Renumbering::run(block, language, inbound, Vec::new()) else {
        return Vec::new();
    };
    if first.doubts.is_empty() {
        return Vec::from_iter(first.finish());
    }
    let mut choices = vec![Vec::new()];
    for namesakes in &first.doubts {
        let with = |chosen: &Vec<Place>, place| [&chosen[..], &[place]].concat();
        let longer = choices.iter().flat_map(|it| namesakes.iter().map(move |&at| with(it, at)));
        choices = longer.take(MOST_WAYS + 1).collect();
    }
    let way = |meant| Renumbering::run(block, language, inbound, meant)?.finish();
    if choices.len() > MOST_WAYS {
        Vec::new()
    } else {
        choices.into_iter().filter_map(way).collect()
    }
}

fn key(label: &str) -> u64 {
    label_key(StepLabel(label).segments())
}

/// Whether a step's label is made of its branch's and a number, rightly or not: `2a1`, `A1.2`.
pub fn is_compound(step: StepLabel, branch: StepLabel) -> bool {
    let stem = StepLabel(step.stem());
    step.0.ends_with(|c: char| c.is_ascii_digit())
        && !stem.0.is_empty()
        && (stem.0 == branch.0 || stem == branch || stem.leaves_a_step() && branch.leaves_a_step())
}

impl<'a> Renumbering<'a> {
    fn run(
        block: &'a Block,
        language: &'static Language,
        inbound: &[Inbound],
        meant: Vec<Place>,
    ) -> Option<Self> {
        let use_case =
            block.use_case().filter(|_| !Misreading::of(block, language).affects_flows)?;
        let mut work = Self {
            steps: Steps::new(&block.tree, use_case, language),
            written: use_case.branches.iter().map(|it| key(block.slice(it.label))).collect(),
            labels: FxHashMap::default(),
            given: FxHashSet::default(),
            dangling: Vec::new(),
            doubts: Vec::new(),
            meant,
            edits: Vec::new(),
            elsewhere: Vec::new(),
            is_certain: true,
        };
        work.number_flow(0, &use_case.main, None);
        let main_moved = !work.edits.is_empty();
        for (flow, branch) in (1..).zip(&use_case.branches) {
            // A branch that is headed `3.` may be the third, or leave from step 3.
            let label = block.slice(branch.label);
            work.is_certain &=
                !main_moved || label.is_empty() || label.contains(char::is_alphabetic);
            work.label_branch(flow, branch);
            work.number_flow(flow, &branch.flow, Some(branch));
        }
        (!work.edits.is_empty()).then_some(())?;
        work.follow_references(block, inbound);
        Some(work)
    }

    fn replace(&mut self, span: Span, label: &str) {
        if self.steps.label(span) != StepLabel(label) {
            self.edits.push(Edit::new(span, label));
        }
    }

    fn number_flow(&mut self, flow: usize, steps: &Flow, branch: Option<&Branch>) {
        let own = self.steps.label(branch.map(|branch| branch.label).unwrap_or_default());
        let stem = self.labels.get(&Place::Branch { flow }).cloned().unwrap_or_default();
        let mut due = None;
        for (entry, step) in steps.entries.iter().enumerate() {
            let old = self.steps.label(step.label);
            let (prefix, first) = match old.number() {
                Some(_) if due.is_none() && self.steps.is_all_ones(steps) => return,
                // A branch may carry on the main scenario's numbers.
                Some(number) => (String::new(), if flow == 0 { number.min(1) } else { number }),
                None if is_compound(old, own) => {
                    self.is_certain &= StepLabel(old.stem()) == own;
                    let dot = if old.0[old.stem().len()..].starts_with('.') { "." } else { "" };
                    (format!("{stem}{dot}"), 1)
                }
                None => continue,
            };
            // A list that starts again may be another flow that has lost its label.
            self.is_certain &= old.number() != Some(1) || due.is_none_or(|due| due <= 2);
            let number = due.unwrap_or(u64::from(first));
            due = Some(number + 1);
            if let Some(slip) = old.number().map(|written| number.abs_diff(written.into())) {
                self.is_certain &= match entry.checked_sub(1).map(|at| steps.entries[at].label) {
                    Some(before) => slip <= WIDEST_SLIP && self.opens_step(step.label, before),
                    // A flow that starts at 4 may carry on from step 3 of another use case.
                    None => slip == 0,
                };
            }
            let label = format!("{prefix}{number}");
            self.replace(step.label, &label);
            self.number_details(step.label.to(step.text), old, &label);
            self.labels.insert(Place::Step { flow, entry }, label);
        }
    }

    /// Whether a number surely opens a step, and does not carry on a sentence as in "up to five /
    /// (5) attempts". It must follow a full stop, and be written like the step `before` it.
    fn opens_step(&self, label: Span, before: Span) -> bool {
        let tree = self.steps.tree;
        let form = |label: Span| {
            let line = tree.lines[tree.line_at(label.start)].span;
            let mark = tree.text[label.end as usize..].chars().next();
            (tree.slice(Span { end: label.start, ..line }).trim_start(), mark)
        };
        let rest =
            tree.text[label.end as usize..].trim_start_matches(|c: char| !c.is_alphanumeric());
        self.follows_sentence(label)
            && form(before) == form(label)
            && !rest.starts_with(char::is_lowercase)
    }

    fn follows_sentence(&self, label: Span) -> bool {
        let tree = self.steps.tree;
        let above = text_above(tree, tree.line_at(label.start));
        above.is_none_or(|above| {
            let is_heading = matches!(above.role, Role::Starts(node) if tree.nodes[node as usize].text.is_empty());
            let text = tree.slice(above.content);
            let last = text.trim_end_matches('.').rsplit(' ').next().unwrap_or(text);
            is_heading || ends_sentence(text) && !self.steps.language.is_short_form(last)
        })
    }

    /// The `2.1` and `2.2` under step 2.
    fn number_details(&mut self, step: Span, old: StepLabel, new: &str) {
        let tree = self.steps.tree;
        for line in tree.lines[tree.line_at(step.start)
            ..=tree.line_at(step.end.max(1) - 1).max(tree.line_at(step.start))]
            .iter()
            .skip(1)
        {
            let rest =
                tree.slice(line.content).strip_prefix(old.0).and_then(|it| it.strip_prefix('.'));
            if rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) {
                self.replace(Span::new(0, old.0.len()).shifted(line.content.start), new);
            }
        }
    }

    fn label_branch(&mut self, flow: usize, branch: &Branch) {
        let old = self.steps.label(branch.label);
        let mut moved = Vec::new();
        for &from in branch.from.iter().filter(|&&from| branch.label.contains(from)) {
            let inside =
                Span { start: from.start - branch.label.start, end: from.end - branch.label.start };
            moved.extend(
                self.new_name(self.steps.label(from), 0).map(|name| Edit::new(inside, name)),
            );
        }
        let mut label = apply_edits(old.0, &moved);
        if super::steps::is_unique(branch, self.steps.tree) && !self.given.insert(key(&label)) {
            // The second `2a` may be a `2b`, or a slip for `3a`.
            self.is_certain = false;
            label = self.free_label(old, &label).unwrap_or(label);
            self.given.insert(key(&label));
        }
        // A branch with no condition takes its label from its first step's.
        if branch.flow.entries.first().is_none_or(|step| step.label.start != branch.label.start) {
            self.is_certain &= old == StepLabel(&label) || self.follows_sentence(branch.label);
            self.replace(branch.label, &label);
        }
        self.labels.insert(Place::Branch { flow }, label);
    }

    fn free_label(&self, old: StepLabel, new: &str) -> Option<String> {
        let letters = if new.ends_with(char::is_uppercase) { 'A'..='Z' } else { 'a'..='z' };
        let mut endings: Box<dyn Iterator<Item = String>> = match old.is_named() {
            true => Box::new((1..100).map(|number: u32| number.to_string())),
            false => Box::new(letters.map(String::from)),
        };
        let new_stem = StepLabel(new).stem();
        let gap = if new[new_stem.len()..].starts_with('.') { "." } else { "" };
        endings.find_map(|ending| {
            let label = format!("{new_stem}{gap}{ending}");
            let is_taken = self.given.contains(&key(&label))
                || self.written.contains(&key(&format!("{}{ending}", old.stem())));
            (!is_taken).then_some(label)
        })
    }

    fn entries(&self, flow: usize) -> &'a [Step] {
        self.steps.use_case.flows().nth(flow).map_or(&[], |flow| &flow.entries)
    }

    /// Which of the steps that share the label of the `first` is meant.
    fn choose(&mut self, first: Place) -> Place {
        let Place::Step { flow, entry } = first else { return first };
        let label = |entry: usize| self.steps.label(self.entries(flow)[entry].label);
        let alike = (0..self.entries(flow).len()).filter(|&other| label(other) == label(entry));
        let namesakes: Vec<Place> = alike.map(|entry| Place::Step { flow, entry }).collect();
        let meant = self.meant.iter().copied().find(|place| namesakes.contains(place));
        if namesakes.len() > 1 && !self.doubts.contains(&namesakes) {
            self.doubts.push(namesakes);
        }
        meant.unwrap_or(first)
    }

    /// What a reference has to become, written in the same form.
    fn new_name(&mut self, written: StepLabel, flow: usize) -> Option<String> {
        let Some(found) = mentions::target(&self.steps, written, flow) else {
            self.dangling.push(key(written.0));
            return None;
        };
        self.is_certain &= !found.is_ambiguous && !self.steps.may_be_own(written, flow);
        let place = if found.is_ambiguous { self.choose(found.place) } else { found.place };
        let label = self.labels.get(&place);
        match place {
            Place::Step { flow: 0, .. } if written.number().is_none() => {
                Some(format!("{}{}", label?, &written.0[written.0.find('.')?..]))
            }
            Place::Step { flow, .. } if flow > 0 && written.number().is_none() => {
                let stem = self.labels.get(&Place::Branch { flow })?;
                let ending = &written.0[written.stem().len()..];
                let dot = if ending.starts_with('.') { "." } else { "" };
                Some(match label {
                    Some(label) if StepLabel(label).number().is_none() => {
                        let number = label[StepLabel(label).stem().len()..].trim_start_matches('.');
                        format!("{stem}{dot}{number}")
                    }
                    Some(number) if self.steps.starts_at_one(flow) => {
                        format!("{stem}{dot}{number}")
                    }
                    _ => format!("{stem}{ending}"),
                })
            }
            _ => label.cloned(),
        }
    }

    fn follow_references(&mut self, block: &Block, inbound: &[Inbound]) {
        let branches = &self.steps.use_case.branches;
        // A branch's own label has followed its step already.
        let is_in_label = |it: &Mention| {
            it.purpose == Purpose::Leaves
                && it.flow > 0
                && branches[it.flow - 1].label.contains(it.label)
        };
        let all = mentions::mentions(block, self.steps.language);
        for mention in all.iter().filter(|it| it.is_own() && !is_in_label(it)) {
            if let Some(name) = self.new_name(self.steps.label(mention.label), mention.flow) {
                self.replace(mention.label, &name);
            }
        }
        for &(id, span, written) in inbound {
            let name = self.new_name(written, 0).filter(|name| StepLabel(name) != written);
            self.elsewhere.extend(name.map(|name| (id, Edit::new(span, name))));
        }
    }

    /// Whether only labels and lines such as "Resume at step 3" change, and no other text has a
    /// number that moves. "Grade B step 3" may name no step, and "see 3 above" may name one.
    fn spares_prose(&self) -> bool {
        let (tree, use_case) = (self.steps.tree, self.steps.use_case);
        let entries = use_case.flows().flat_map(|flow| &flow.entries).filter(|entry| !entry.counts);
        let resumes = entries.filter_map(|entry| match entry.control {
            Some(Control::Resume(Some(target))) => {
                let rest =
                    tree.slice(Span { start: target.end, end: entry.text.end.max(target.end) });
                words::words(rest).next().is_none().then_some(target)
            }
            _ => None,
        });
        let labels = tree.nodes.iter().map(|node| node.label);
        let ids = tree.nodes.iter().flat_map(|node| ids_in(tree, node.text));
        // `UC-3` names no step, but `S3` may.
        let ids = ids.filter(|&id| {
            self.steps.find(self.steps.label(id), 0).is_none()
                && tree.slice(id).chars().nth(1).is_some_and(|second| !second.is_ascii_digit())
        });
        let mut structure: Vec<Span> =
            labels.chain(resumes).chain(ids).chain([tree.header()]).collect();
        structure.retain(|span| !span.is_empty());
        structure.sort();
        let is_prose = |span: &Span| {
            let above = structure.partition_point(|it| it.start <= span.start);
            structure[..above].last().is_none_or(|it| !it.contains(*span))
        };
        let first_word =
            |span: Span| words::words(tree.slice(span)).next().map(|it| it.shifted(span.start));
        let fingerprint = |word: Span| words::fingerprint(tree.slice(word));
        let changed = || self.edits.iter().map(|edit| edit.span);
        let moved: FxHashSet<u64> = changed().filter_map(first_word).map(fingerprint).collect();
        let mut all = tree.lines.iter().flat_map(|line| {
            words::words(tree.slice(line.content)).map(|word| word.shifted(line.content.start))
        });
        let is_moved = |word: Span| {
            let digits = tree.slice(word).trim_matches(char::is_alphabetic);
            moved.contains(&fingerprint(word)) || moved.contains(&words::fingerprint(digits))
        };
        !changed().any(|span| is_prose(&span)) && !all.any(|word| is_moved(word) && is_prose(&word))
    }

    /// "step four", "the third step"
    fn names_step_in_words(&self) -> bool {
        let (tree, language) = (self.steps.tree, self.steps.language);
        tree.nodes.iter().any(|node| {
            words::find_phrases(tree.slice(node.text), language.step_words).count()
                > step_references(&tree.text, node.text, language).count()
        })
    }

    fn title(&self) -> String {
        const LONGEST: usize = 40;
        let choice = |place: &Place| {
            let Place::Step { flow, entry } = *place else { return None };
            let (step, tree) = (self.entries(flow)[entry], self.steps.tree);
            let text = words::shortened(&words::one_line(tree.slice(step.text)), LONGEST);
            Some(format!("step {} meant \"{text}\"", tree.slice(step.label)))
        };
        match self.meant.iter().filter_map(choice).collect::<Vec<_>>().join(", ") {
            choices if choices.is_empty() => format!("{TITLE} and what refers to them"),
            choices => format!("{TITLE}: {choices}"),
        }
    }

    /// The fix is safe when each reference had one meaning, and no prose is affected.
    fn finish(self) -> Option<Renumbered> {
        let tree = self.steps.tree;
        let names = self.labels.iter().filter_map(|(place, label)| match *place {
            Place::Step { flow, .. } if flow > 0 && StepLabel(label).number().is_some() => None,
            _ => Some(key(label)),
        });
        let names: FxHashSet<u64> = names.collect();
        let captures = self.dangling.iter().any(|reference| names.contains(reference));
        let after = Tree::parse(&apply_edits(&tree.text, &self.edits), self.steps.language);
        (!captures && tree.has_shape_of(&after)).then_some(())?;
        let safe = self.is_certain && self.spares_prose() && !self.names_step_in_words();
        let fix =
            Fix { title: self.title(), safe: safe && self.elsewhere.is_empty(), edits: self.edits };
        Some(Renumbered { fix, elsewhere: self.elsewhere })
    }
}
