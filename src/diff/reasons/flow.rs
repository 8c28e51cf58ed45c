//! Changes to steps and branches.

use super::{Sized, gist, quoted};
use crate::diff::matching::Matching;
use crate::spec::{Block, Branch, Flow, Sort, Step};
use crate::syntax::Control;
use crate::text::{Span, words};

/// A step or a branch, with what is compared of it.
struct Read<'a, T> {
    side: Sized<'a>,
    thing: &'a T,
    /// Its place among its like.
    at: usize,
    gist: String,
}

fn read<'a, T: 'a>(
    side: Sized<'a>,
    things: impl Iterator<Item = &'a T>,
    gist: fn(&Block, &T) -> String,
) -> Vec<Read<'a, T>> {
    let read = |(at, thing)| Read { side, thing, at, gist: gist(side.block, thing) };
    things.enumerate().map(read).collect()
}

/// Renumbering turns "resume at step 3" into "resume at step 4", and that is no change.
fn gist_without(block: &Block, text: Span, labels: &[Span]) -> String {
    let inside = labels.iter().copied().filter(|&label| text.contains(label));
    let cut = inside.reduce(Span::to).unwrap_or(Span::at(text.end));
    let around = [Span { end: cut.start, ..text }, Span { start: cut.end, ..text }];
    gist(&around.map(|span| block.slice(span)).concat())
}

fn step_gist(block: &Block, step: &Step) -> String {
    gist_without(block, step.text, target(step).as_slice())
}

fn branch_gist(block: &Block, branch: &Branch) -> String {
    gist_without(block, branch.condition, &branch.from)
}

fn target(step: &Step) -> Option<Span> {
    match step.control? {
        Control::Resume(label) => label,
        Control::End => None,
    }
}

pub fn changes(before: Sized, after: Sized) -> Vec<String> {
    let mut reasons = Vec::new();
    let [old, new] =
        [before, after].map(|side| read(side, side.use_case.branches.iter(), branch_gist));
    let mut matching = Matching::new(&old, &new);
    let steps = |it: &Read<Branch>| -> String {
        it.thing.flow.steps().map(|step| step_gist(it.side.block, step)).collect()
    };
    let mut kept = matching.by(|it| Some((&it.gist, steps(it))));
    kept.extend(matching.by(|it| Some(&it.gist)));
    kept.extend(matching.by(|it| Some(steps(it)).filter(|steps| !steps.is_empty())));
    kept.extend(
        matching.by(|it| Some(it.side.block.slice(it.thing.label)).filter(|it| !it.is_empty())),
    );
    kept.sort_by_key(|(_, new)| new.at);
    reasons.extend(matching.after.iter().map(|it| format!("{} added", name(it))));
    reasons.extend(matching.before.iter().map(|it| format!("{} removed", name(it))));
    reasons.extend(flow(
        [before, after],
        [before, after].map(|it| &it.use_case.main),
        "the main scenario",
    ));
    for &(old, new) in &kept {
        if old.thing.sort != new.thing.sort {
            reasons.push(format!("{} is now an {}", name(old), noun(new.thing.sort)));
        }
        if old.gist != new.gist {
            reasons.push(format!("the condition of {} reworded", name(new)));
        }
        reasons.extend(flow([before, after], [&old.thing.flow, &new.thing.flow], &name(new)));
    }
    // Any change to the steps also changes what the jumps lead to, so these are told only alone.
    if reasons.is_empty() {
        let rerouted = kept.iter().filter(|(old, new)| route(old) != route(new));
        reasons.extend(rerouted.map(|(_, new)| format!("{} starts or ends elsewhere", name(new))));
    }
    reasons
}

fn noun(sort: Sort) -> &'static str {
    match sort {
        Sort::Alternative => "alternative",
        Sort::Exception => "exception",
    }
}

fn name(branch: &Read<Branch>) -> String {
    let (block, branch) = (branch.side.block, branch.thing);
    match block.slice(branch.label) {
        "" => format!("{} {}", noun(branch.sort), quoted(&block.prose(branch.heading))),
        label => format!("{} {label}", noun(branch.sort)),
    }
}

/// The texts of the steps that a branch leaves from and resumes at. `None` is the use case's end.
fn route(branch: &Read<Branch>) -> Vec<Option<String>> {
    let Sized { block, use_case, .. } = branch.side;
    let step = |label: Span| {
        let found = use_case.find_step(block.slice(label), &block.tree);
        found.map(|step| step_gist(block, step)).unwrap_or_default()
    };
    let controls = branch.thing.flow.entries.iter().filter(|entry| entry.control.is_some());
    let exits = controls.map(|entry| target(entry).map(step));
    branch.thing.from.iter().map(|&label| Some(step(label))).chain(exits).collect()
}

fn flow(sides: [Sized; 2], flows: [&Flow; 2], place: &str) -> Vec<String> {
    let [old, new] = [0, 1].map(|side| read(sides[side], flows[side].steps(), step_gist));
    // Each step with its side, so that a key can look at its neighbours.
    let lists = [&old, &new];
    let mut matching =
        Matching::new(old.iter().map(|step| (0, step)), new.iter().map(|step| (1, step)));
    let previous = |side: usize, at: usize| Some(&lists[side][at.checked_sub(1)?].gist);
    matching.by(|(side, step)| Some((&step.gist, previous(side, step.at))));
    matching.by(|(_, step)| Some(&step.gist));
    // A step that stands between the same kept steps as a lost one is that step reworded.
    let unmatched = [&matching.before, &matching.after]
        .map(|steps| -> Vec<usize> { steps.iter().map(|(_, step)| step.at).collect() });
    let gap = |side: usize, at: usize| at - unmatched[side].partition_point(|&other| other < at);
    let opening = |step: &Read<Step>| step.gist.chars().take(16).collect::<String>();
    let mut reworded = matching.by(|(side, step)| Some((gap(side, step.at), opening(step))));
    reworded.extend(matching.by(|(side, step)| Some(gap(side, step.at))));
    let mut reworded: Vec<_> = reworded.into_iter().map(|(_, new)| new).collect();
    reworded.sort_by_key(|(_, step)| step.at);

    let mut reasons = Vec::new();
    for (how, steps) in [("more", &matching.after), ("fewer", &matching.before)] {
        match &steps[..] {
            [] => {}
            [(_, step)] => {
                let text = quoted(&step.side.block.prose(step.thing.text));
                reasons.push(format!("1 {how} step in {place} ({} {text})", label(step)));
            }
            _ => {
                reasons.push(format!("{} {how} steps in {place} ({})", steps.len(), labels(steps)))
            }
        }
    }
    if !reworded.is_empty() {
        let noun = if reworded.len() == 1 { "step" } else { "steps" };
        reasons.push(format!("{noun} {} of {place} reworded", labels(&reworded)));
    }
    if reasons.is_empty() && !old.iter().map(|it| &it.gist).eq(new.iter().map(|it| &it.gist)) {
        reasons.push(format!("steps of {place} reordered"));
    }
    reasons
}

/// Its written label, or its position where all are bullets or all are `1.`.
fn label(step: &Read<Step>) -> String {
    match step.side.block.slice(step.thing.label) {
        "" | "1" => (step.at + 1).to_string(),
        label => label.to_owned(),
    }
}

fn labels(steps: &[(usize, &Read<Step>)]) -> String {
    const MOST: usize = 8;
    words::first_few(steps.iter().map(|(_, step)| label(step)), MOST, |_| "…".to_owned()).join(", ")
}
