//! The labels that steps and branches are written with. The document's own are kept where the
//! language can read them, since its prose refers to them.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::import::use_case::{Step, UseCase};
use crate::language::{Label, Language};
use crate::syntax::{Segment, StepLabel, step_references};
use crate::text::Span;

/// A number for each step that has one.
pub fn of_main(steps: &[Step]) -> Vec<Option<u32>> {
    let written: Vec<Option<u32>> =
        steps.iter().filter(|step| !step.is_unnumbered).map(Step::number).collect();
    let is_sound =
        written.iter().all(Option::is_some) && written.is_sorted_by(|one, next| one < next);
    let mut count = 0;
    let number = |step: &Step| {
        count += u32::from(!step.is_unnumbered);
        (!step.is_unnumbered).then(|| step.number().filter(|_| is_sound).unwrap_or(count))
    };
    steps.iter().map(number).collect()
}

pub fn of_branches(use_case: &UseCase, language: &Language) -> Vec<String> {
    let own: Vec<Option<String>> =
        use_case.branches.iter().map(|branch| readable(&branch.label)).collect();
    let mut taken: FxHashSet<String> = own.iter().flatten().cloned().collect();
    let mut used = FxHashSet::default();
    // Branches numbered 1, 2, 3 are only counted off, while 2, 2, 5 name the steps that they leave.
    let counted_off = |section| {
        let labels = use_case
            .branches
            .iter()
            .filter(move |branch| branch.section == section)
            .map(|branch| StepLabel(&branch.label));
        labels.zip(1..).take(3).all(|(label, count)| {
            label.number() == Some(count)
                || !label.stem().is_empty()
                    && label.0.ends_with(&format!(".{count}"))
                    && label.0.len() > 3
        })
    };
    let sections = [Label::Alternatives, Label::Exceptions, Label::Extensions]
        .map(|section| (section, counted_off(section)));
    let numbered = use_case
        .main
        .iter()
        .zip(of_main(&use_case.main))
        .filter_map(|(step, number)| Some((step, number?)));
    let steps: FxHashMap<String, u32> = numbered
        .map(|(step, number)| {
            (if step.label.is_empty() { number.to_string() } else { step.label.clone() }, number)
        })
        .collect();
    // In a list of all "1." the labels say nothing, and a branch names a step by its place.
    let is_placed = |step: &u32| steps.len() == 1 && *step as usize <= use_case.main.len();
    let mut counts = [0, 0];
    let mut labels = Vec::new();
    for (branch, own) in use_case.branches.iter().zip(own) {
        let first = branch.label.split('.').next().unwrap_or_default();
        let by_place = first.parse().ok().filter(is_placed);
        let leaves = by_place
            .or(steps.get(&branch.label).or(steps.get(first)).copied())
            .filter(|_| !sections.contains(&(branch.section, true)));
        let names_step =
            |text: &str| step_references(text, Span::new(0, text.len()), language).next().is_some();
        let leaves =
            leaves.filter(|_| !names_step(&branch.heading) && !names_step(&branch.trigger));
        let lettered = leaves
            .into_iter()
            .flat_map(|step| ('a'..='z').map(move |letter| format!("{step}{letter}")));
        let prefix = if branch.section == Label::Exceptions { 'E' } else { 'A' };
        let count = &mut counts[usize::from(prefix == 'E')];
        let named = std::iter::repeat_with(|| {
            *count += 1;
            format!("{prefix}{count}")
        });
        let own = own.filter(|label| used.insert(label.clone()));
        labels.push(
            own.or_else(|| lettered.chain(named).find(|label| taken.insert(label.clone())))
                .unwrap_or_default(),
        );
    }
    labels
}

/// `2.A` as `2a`, `AF-3` as it is, and nothing for a label that is not a branch's.
fn readable(written: &str) -> Option<String> {
    let label = StepLabel(written);
    let letters = written.chars().take_while(char::is_ascii_alphabetic).count();
    if label.is_named() && letters <= 4 && !written.contains('.') {
        return Some(written.to_owned());
    }
    let mut text = String::new();
    for segment in label.segments() {
        match segment {
            Segment::Number(number) if !text.ends_with(|c: char| c.is_ascii_digit()) => {
                text += &number.to_string()
            }
            Segment::Through(number) if text.parse::<u32>().is_ok() => {
                text += &format!("-{number}")
            }
            Segment::Letters([letter, 0, ..])
                if !text.is_empty() && !text.ends_with(char::is_alphabetic) =>
            {
                text.push(letter.into())
            }
            Segment::Any if text.is_empty() => text.push('*'),
            _ => return None,
        }
    }
    label.leaves_a_step().then_some(text)
}
