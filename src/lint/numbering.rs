//! A document numbers its steps as its author likes. These tell a slip from a scheme of its own.

use rustc_hash::FxHashSet;

use super::BlockView;
use crate::syntax::{Segment, StepLabel};
use crate::text::Span;

impl BlockView<'_> {
    /// Whether a step numbered `label` where `due` is due may be meant so. A slip is a number that
    /// is a little off, in a use case with few of them. `8a`, `8b`, `9` skips nothing.
    pub(super) fn may_mean_number(&self, label: Span, due: &str, slips: usize) -> bool {
        const MOST: u32 = 2;
        if !self.block.is_from_document {
            return false;
        }
        let last = |label| match StepLabel(label).segments().last() {
            Some(Segment::Number(number)) => number,
            _ => 0,
        };
        let (number, due) = (last(self.tree.slice(label)), last(due));
        let is_taken = || self.numbered().any(|(other, it)| it == due && other.start < label.start);
        slips > MOST as usize || number.abs_diff(due) > MOST || number > due && is_taken()
    }

    /// The steps that the main scenario lacks and that may be there after all: in a branch, or as a
    /// choice of `8a` and `8b` that stands in the place of step 8.
    pub(super) fn steps_in_doubt(&self) -> FxHashSet<u32> {
        let labels = || self.numbered().filter(|_| self.block.is_from_document);
        let plain = labels().filter_map(|(label, _)| StepLabel(self.tree.slice(label)).number());
        let (next, mut seen) = (plain.max().unwrap_or(0).saturating_add(1), FxHashSet::default());
        labels().map(|(_, number)| number).filter(|&it| it <= next && !seen.insert(it)).collect()
    }

    /// The labels such as `8`, `8a` and `8.1`, each with its first number.
    fn numbered(&self) -> impl Iterator<Item = (Span, u32)> {
        self.tree.nodes.iter().filter_map(|node| {
            let mut segments = StepLabel(self.tree.slice(node.label)).segments();
            let Segment::Number(number) = segments.next()? else { return None };
            (segments.count() <= 1).then_some((node.label, number))
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::lint::Rule;
    use crate::text::Severity::{self, Error, Hint, Warning};

    fn severities(rule: &str, labels: &[&str]) -> Vec<Severity> {
        let steps: String = labels.iter().map(|it| format!("{it}. The user asks.\n\n")).collect();
        Rule::named(rule)
            .unwrap()
            .severities_in_document(&format!("# UC-1 Pay\nMain flow:\n\n{steps}"))
    }

    #[test]
    fn a_slip_is_reported_and_a_choice_in_the_place_of_a_step_is_not() {
        assert_eq!(severities("misnumbered-step", &["1", "2", "2", "3"]), [Warning]);
        assert_eq!(severities("misnumbered-step", &["1", "2", "4"]), [Warning]);
        assert_eq!(severities("misnumbered-step", &["1", "2a", "2b", "3"]), [Hint]);
        assert_eq!(severities("missing-step", &["1", "2a", "2b", "3"]), []);
        assert_eq!(severities("missing-step", &["1", "2", "7a", "7b"]), [Error, Error]);
    }
}
