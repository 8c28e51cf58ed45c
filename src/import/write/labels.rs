//! The labels that steps and branches are written with. The document's own are kept where a `.req`
//! file usually has such labels, since its prose refers to them.

use rustc_hash::FxHashSet;

use crate::language::Label;
use crate::spec::{Block, Branch, Step, UseCase};
use crate::syntax::{Segment, StepLabel};

/// A number for each entry of the main scenario, but for a control phrase that has none.
pub fn of_main(block: &Block, use_case: &UseCase) -> Vec<Option<u32>> {
    let is_numbered = |step: &&Step| step.counts || !step.label.is_empty();
    let own = |step: &Step| StepLabel(block.slice(step.label)).number();
    let written = || use_case.main.entries.iter().filter(is_numbered).map(own);
    let is_sound =
        written().all(|it| it.is_some()) && written().is_sorted_by(|one, next| one < next);
    let mut count = 0;
    let number = |step: &Step| {
        count += u32::from(is_numbered(&step));
        is_numbered(&step).then(|| own(step).filter(|_| is_sound).unwrap_or(count))
    };
    use_case.main.entries.iter().map(number).collect()
}

/// A branch among the main steps is an extension.
pub fn section(branch: &Branch) -> Label {
    Some(branch.section).filter(|it| it.holds_branches()).unwrap_or(Label::Extensions)
}

pub fn of_branches(block: &Block, use_case: &UseCase) -> Vec<String> {
    let label = |branch: &Branch| StepLabel(block.slice(branch.label));
    let own: Vec<Option<String>> = use_case.branches.iter().map(|it| usual(label(it))).collect();
    let mut taken: FxHashSet<String> = own.iter().flatten().cloned().collect();
    let mut used = FxHashSet::default();
    // Branches numbered 1, 2, 3 are only counted off, while 2, 2, 5 name the steps that they leave.
    let is_counted_off = |own| {
        let alike = use_case.branches.iter().filter(|it| section(it) == own);
        alike.zip(1..).take(3).all(|(it, count)| label(it).position() == Some(count))
    };
    let sections = [Label::Alternatives, Label::Exceptions, Label::Extensions];
    let counted_off = sections.map(|it| is_counted_off(it).then_some(it));
    let steps: FxHashSet<u32> = of_main(block, use_case).into_iter().flatten().collect();
    let mut counts = [0, 0];
    let mut labels = Vec::new();
    for (branch, own) in use_case.branches.iter().zip(own) {
        let is_free = branch.from.is_empty() && !counted_off.contains(&Some(section(branch)));
        let leaves = label(branch).number().filter(|step| is_free && steps.contains(step));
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
        labels.extend(
            own.or_else(|| lettered.chain(named).find(|label| taken.insert(label.clone()))),
        );
    }
    labels
}

/// `2.A` as `2a`, `AF-3` and `2.0.E1` as they are, and nothing for a label that is not a branch's.
fn usual(label: StepLabel) -> Option<String> {
    if label.is_named() && label.0.contains(char::is_uppercase) && !label.0.contains(' ') {
        return Some(label.0.to_owned());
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
